import pytest

from tests.support import sampled, sha256, words
from tui_casino.games.registry import SOLO
from tui_casino.lab.report import as_csv
from tui_casino.lab.ruin import Crowd
from tui_casino.lab.simulation import Simulation
from tui_casino.lab.study import Study
from tui_casino.strategy.staking import Staking
from tui_casino.strategy.tactics import usual_tactic


def test_it_plays_the_real_draw_repeats_by_its_seed_and_needs_no_ledger(casino):
    (result,) = casino.json(
        "simulate", "dice", "--rounds", 5000, "--set", "target=10", "--seed", "a"
    )
    wins = sum(next(words(sha256("a"), "simulation", n)) % 10_000 < 1000 for n in range(5000))
    assert (result["rounds"], result["wins"]) == (5000, wins)
    assert result["rtp"] == pytest.approx(9.9 * wins / 5000)
    low, high = result["rtp_interval"]
    assert high - low == pytest.approx(2 * 1.96 * 9.9 * (0.1 * 0.9 / 5000) ** 0.5, rel=0.05)
    assert not casino.home.exists()


@pytest.mark.parametrize("game", SOLO.values(), ids=SOLO)
def test_every_tables_return_and_spread_agree_with_its_odds(game):
    seat = game.seat(1_00, game.params_type())
    sample = sampled(Simulation(game, seat, usual_tactic(game), "seed"), range(4000))
    low, high = sample.interval
    assert abs(sample.rtp - game.odds(seat.params).rtp) < 0.8 * (high - low)  # 3 standard errors.
    assert sample.deviation == pytest.approx((sample.variance / sample.rounds) ** 0.5, rel=0.35)


def test_a_run_that_misses_a_rare_prize_does_not_claim_certainty(casino):
    (result,) = casino.json(
        "simulate", "limbo", "--rounds", 50, "--set", "target=10000", "--seed", 1
    )
    assert result["rtp"] == 0 and result["rtp_interval"][1] > 0.99
    assert not result["rtp_interval_reliable"]


def test_moves_that_do_not_fit_a_round_are_said_to_and_bad_ones_are_refused(casino):
    done = casino("simulate", "hilo", "--rounds", 300, "--moves", "higher,cashout", "--seed", 1)
    assert done.returncode == 0 and "did not fit" in done.stderr
    assert "not a move" in casino.refuses("simulate", "hilo", "--moves", "up")


def test_many_cores_find_what_one_does_and_a_plan_leaves_the_return_alone(casino, tmp_path):
    path, game = tmp_path / "lab.csv", SOLO["dice"]
    plan = "--balance", 8, "--players", 60, "--on-loss", "x2", "--csv", path
    (result,) = casino.json("simulate", "dice", "--rounds", 4500, "--seed", "=a", *plan)
    simulation = Simulation(game, game.seat(1_00, game.params_type()), usual_tactic(game), "=a")
    alone = Study(simulation, 4500, Crowd(60, 8_00, Staking(on_loss=100)))
    list(alone.steps())
    assert path.read_bytes().decode() == as_csv(alone)
    assert "setup,seed,'=a" in path.read_text()
    assert result["rtp"] == pytest.approx(sampled(simulation, range(4500)).rtp)
    assert result["ruin_interval"][0] < result["ruin"] == alone.ruined / 60
    assert "exists already" in casino.refuses("simulate", "dice", "--csv", path)


def test_a_plan_that_cannot_make_its_first_bet_is_refused(casino):
    assert "more than the balance" in casino.refuses("simulate", "dice", "--balance", "0.5")
