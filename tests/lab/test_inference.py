import pytest
from scipy import stats

from tui_casino.lab.inference import Cell, chi_square, chi_square_tail, pooled, wilson
from tui_casino.lab.simulation import Sample


@pytest.mark.parametrize("freedom", [1, 2, 3, 8, 13, 36, 255])
def test_the_chi_square_tail_agrees_with_scipy(freedom):
    for statistic in 0, 0.01, 1, 3.84, freedom, 3 * freedom, 900, 1e7:
        expected = stats.chi2.sf(statistic, freedom)
        assert chi_square_tail(statistic, freedom) == pytest.approx(expected, rel=1e-9)


def test_rare_cells_are_pooled_and_the_test_agrees_with_scipy():
    seen, exact = [0, 50, 3, 37, 9, 1], [0.5, 55, 2, 35, 6, 1.5]
    cells = pooled([*map(Cell, "abcdef", seen, exact)])
    assert [cell[1:] for cell in cells] == [(50, 55), (37, 35), (13, 10)]
    theirs = stats.chisquare([50, 37, 13], [55, 35, 10])
    assert chi_square(cells) == pytest.approx((theirs.statistic, 2, theirs.pvalue))


def test_one_cell_is_no_test():
    assert chi_square(pooled([Cell("win", 0, 0.1), Cell("loss", 100, 99.9)])) is None


@pytest.mark.parametrize(("hits", "tries"), [(0, 1), (0, 200), (7, 40), (500, 1000), (30, 30)])
def test_the_interval_of_a_chance_agrees_with_scipy(hits, tries):
    theirs = stats.binomtest(hits, tries).proportion_ci(method="wilson")
    assert wilson(hits, tries) == pytest.approx(tuple(theirs), abs=1e-4)


def test_a_samples_skewness_and_interval_agree_with_scipy():
    nets = [-1] * 700 + [0.5] * 280 + [24] * 20
    sample = Sample(1000, 300, *(sum(net**power for net in nets) for power in (1, 2, 3)))
    assert sample.skewness == pytest.approx(stats.skew(nets))
    theirs = stats.norm.interval(0.95, 1 + stats.tmean(nets), stats.sem(nets, ddof=0))
    assert sample.interval == pytest.approx(theirs, abs=1e-4)
