import pytest
from scipy import stats

from tui_casino.games.fields import read_params
from tui_casino.games.registry import GAMES, SOLO
from tui_casino.lab.inference import chi_square
from tui_casino.lab.ruin import Crowd
from tui_casino.lab.simulation import Simulation
from tui_casino.lab.study import Study
from tui_casino.strategy.basic import basic
from tui_casino.strategy.staking import Staking
from tui_casino.strategy.tactics import Climber


def studied(table, rounds, crowd=None, **params):
    game = GAMES[table]
    seat = game.seat(1_00, read_params(game, params))
    tactic = basic if table == "blackjack" else Climber(3)
    study = Study(Simulation(game, seat, tactic, "seed"), rounds, crowd)
    list(study.steps())
    return study


@pytest.mark.parametrize("table", [*SOLO, "crash"])
def test_every_tables_counts_and_return_fit_its_odds(table):
    study = studied(table, 1000, **({"auto": "3"} if table == "crash" else {}))
    assert sum(cell.observed for cell in study.cells) == 1000
    assert sum(cell.expected for cell in study.cells) == pytest.approx(1000)
    assert min(cell.expected for cell in study.cells) >= 5
    assert chi_square(study.cells).p > 0.001
    last = study.course[-1]
    assert abs(last.observed - last.expected) < 2 * (last.high - last.expected)  # 4 errors.


def test_rare_prizes_make_the_interval_unreliable_whether_or_not_they_came():
    assert studied("dice", 100).reliable
    assert not studied("plinko", 100, risk="high").reliable
    assert not studied("mines", 100, mines="20").reliable
    needed = 25 * stats.bernoulli(0.0099).stats("s") ** 2
    assert studied("limbo", 1, target="100").rounds_needed == pytest.approx(needed, rel=1e-4)


def test_ruin_agrees_with_the_gamblers_ruin_formula():
    study = studied("roulette", 1, Crowd(3000, 2_00, Staking(1000, stop_profit=3_00)))
    against = 19 / 18
    exact = (against**2 - against**5) / (1 - against**5)
    assert study.ruin[-1].low < exact < study.ruin[-1].high
    assert study.ruined + study.ahead == 3000


def test_a_martingale_on_seven_credits_is_ruined_by_three_losses_even_at_its_last_round():
    study = studied("roulette", 1, Crowd(600, 7_00, Staking(3, on_loss=100)))
    assert [point.observed for point in study.ruin[:3]] == [0, 0, 0]
    assert study.ruin[-1].low < (19 / 37) ** 3 < study.ruin[-1].high


def test_a_stop_loss_prevents_ruin_and_nobody_bets_what_they_lack():
    assert not studied("dice", 1, Crowd(50, 5_00, Staking(on_loss=100, stop_loss=4_00))).ruined
    assert studied("blackjack", 1, Crowd(100, 1_00, Staking(1))).totals.wagered == 100_00
