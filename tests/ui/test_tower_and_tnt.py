from collections import deque
from fractions import Fraction
from statistics import median

import pytest

from tests.support import known_seeds
from tests.ui.driving import LARGE, STILL
from tests.ui.scenes.heights import digs, falls_on
from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import Stream
from tui_casino.games.game import NoParams, Seat
from tui_casino.games.registry import GAMES
from tui_casino.games.tnt import Block, Shaft, Stop
from tui_casino.games.tower import Floors
from tui_casino.house.slips import Seal
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.stage import Play
from tui_casino.ui.tables.tnt_timing import timing_of

BLANK = Stop(0, 0)
LEANING = ("leaning-tower",) * 15
BOOSTS = tuple(Block(row, 2, "boost") for row in range(1, 61))
BOTTOM = Shaft(BOOSTS, (Stop(10, 2), Stop(10, 2), BLANK, Stop(1, 0), BLANK))


def play_of(game, outcome, moves=()):
    state = GAMES[game].open([Seat(1_000_000_00, NoParams())], outcome)
    for move in moves:
        state = state.after(0, move)
    return Play(state.view(0), outcome if state.over else None, Seal("0" * 64, 0))


def picture(driver, landed=None, flying=None, seconds=0, size=(56, 17)):
    """The board's cells, so long after the flying play was launched."""
    board, surface = driver.app.screen.board, Surface(*size, 0)
    board.stage.landed = deque([landed] if landed else [])
    board.stage.flying = deque([flying] if flying else [])
    if flying:
        board.launch([flying])
    driver.clock.time += seconds
    board.paint(surface)
    return surface.rows


def words(cells):
    return "\n".join("".join(cell[0] for cell in row) for row in cells)


async def test_space_and_a_click_drop_the_house_that_was_offered(at, receipts):
    async with at("tower", STILL) as driver:
        await driver.rig(
            lambda floors: floors.houses[:2] == ("hut", "villa") and floors.falls_on_floor == 4
        )
        await driver.press("space")
        assert all(text in driver.text for text in ("Hut", "90% holds", "×1.10"))
        await driver.press("space")
        assert "Cash out 1.10, or drop the villa: 70.00% to reach ×1.57." in driver.text
        assert "✗" not in driver.text
        await driver.click("70% holds")
        await driver.press("c")
        assert receipts()[0].payout == 1_57
        assert "Floor 4" in driver.text and "would have" in driver.text
        assert [line[-7:-5] for line in driver.lines if line.endswith("✗")] == [" 4"]


async def test_a_key_during_a_drop_does_not_drop_the_next_house_unseen(at):
    async with at("tower") as driver:
        await falls_on(5)(driver)
        await driver.press("space", "space", "space")
        assert driver.app.screen.sitting.open.view.moves == ("drop",)


async def test_auto_bet_builds_the_planned_floors(at, receipts):
    async with at("tower") as driver:
        await falls_on(5)(driver)
        await driver.press("a")
        floors = next(line for line in driver.lines if line[2:].startswith("Floors"))
        await driver.click_at(floors.index("›"), driver.lines.index(floors))
        planned = driver.app.screen.sitting.plan.steps
        await driver.press("space")
        for _ in range(planned + 3):
            await driver.wait()
        assert planned > 1 and receipts()[0].moves.count("drop") == planned


async def test_a_drop_looks_the_same_until_it_lands_whether_or_not_it_holds(at):
    async with at("tower") as driver:

        def frames(falls):
            before, drop = (play_of("tower", Floors(LEANING, falls), ["drop"] * n) for n in (2, 3))
            shots = [picture(driver, before, drop, seconds) for seconds in (0.13, 0.26, 0.39)]
            return round(drop.lands - drop.starts, 6), shots

        holds = frames(None)
        assert holds == frames(3) and holds[1][0] != holds[1][2]


async def test_the_tallest_tower_is_whole_on_the_smallest_board(at):
    async with at("tower") as driver:
        text = words(picture(driver, play_of("tower", Floors(LEANING, None), ["drop"] * 14)))
        # 0.99 ÷ 0.55¹⁴ and 0.99 ÷ 0.55¹⁵
        assert all(part in text for part in ("Leaning tower", "×4,271.27", "×7,765.95"))
        assert text.count("✓") == 14 and "15  ▞ ◂" in text


async def test_the_shaft_shows_nothing_of_a_reel_that_still_spins(at):
    first = Stop(4, 1)
    poor, rich = (Shaft((), (first, then, then, then, then)) for then in (BLANK, Stop(10, 4)))
    async with at("tnt") as driver:
        second_stop = timing_of(poor).stops[1]
        for share in 0.2, 0.5, 0.7, 0.99, 1.1:
            pictures = []
            for shaft in poor, rich:
                driver.clock.time = 0
                pictures.append(picture(driver, None, play_of("tnt", shaft), share * second_stop))
            assert (pictures[0] == pictures[1]) == (share < 1)


async def test_only_the_blocks_within_reach_are_shown_to_go_off(at):
    blocks = Block(1, 1, "explosive"), Block(4, 2, "miner"), Block(5, 0, "boost")
    shaft = Shaft((*blocks, Block(6, 0, "miner")), (Stop(1, 0), *[BLANK] * 4))
    async with at("tnt") as driver:
        text = words(picture(driver, play_of("tnt", shaft), size=(56, 30)))
        assert all(part in text for part in ("✓+4 rows", "missed", "✓+1 boost", " 5▸", "Boost ×2"))
        assert "▼1+4" in text and "+15 rows" in text and "✓+15 rows" not in text


async def test_the_bottom_with_many_boosts_is_whole_on_the_smallest_board(at):
    async with at("tnt") as driver:
        play = play_of("tnt", BOTTOM)
        assert play.view.multiplier == Fraction("20.04") * 61
        text = words(picture(driver, play))
        assert all(part in text for part in ("×1,222.44", "Boost ×61", "79▸", "diamond ×0.25"))
        assert text.splitlines()[3].split()[:5] == ["▼45", "▼45", "blank", "▼1", "blank"]


async def test_a_click_on_the_reels_bets_and_the_quotes_are_for_the_bottom(at, receipts):
    async with at("tnt", STILL, LARGE) as driver:
        assert "Bottom   20.04" in driver.text and "Chance   0.20%" in driver.text
        await digs(range(10, 20), 1)(driver)
        await driver.click("soil")
        assert not receipts()
        await driver.click("?   ")
        assert len(receipts()) == 1 and "Dug down to stone" in driver.text


def test_a_usual_dig_takes_about_three_seconds_and_the_deepest_under_seven():
    seed = known_seeds("pace")
    shafts = (GAMES["tnt"].draw(Stream(Seeds(seed(), "", 0)), NoParams()) for _ in range(200))
    assert 2.5 < median(timing_of(shaft).length for shaft in shafts) < 3.5
    assert timing_of(Shaft((), (*[Stop(7, 0)] * 4, Stop(9, 0)))).length < 7


@pytest.mark.parametrize(
    ("game", "outcome", "moves"),
    [
        ("tower", Floors(LEANING, None), []),
        ("tower", Floors(LEANING, None), ["abandon"]),
        ("tower", Floors(LEANING, None), ["drop"] * 15),
        ("tower", Floors(LEANING, 15), ["drop"] * 15),
        ("tnt", BOTTOM, []),
        ("tnt", Shaft((), (BLANK,) * 5), []),
    ],
)
async def test_the_extremes_draw_at_any_size_and_then_stand_still(at, game, outcome, moves):
    async with at(game) as driver:
        play, linger = play_of(game, outcome, moves), driver.app.screen.board.linger
        play.outcome = outcome  # As in the verify view, even if the round is open.
        for size in (1, 1), (9, 3), (77, 17), (110, 32), (220, 62):
            picture(driver, None, play, 1, size)
            driver.clock.time = play.lands
            *_, rest, later = (
                picture(driver, play, None, seconds, size) for seconds in (0, 0.7, 0.9, linger, 9)
            )
            assert rest == later
