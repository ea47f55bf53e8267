import re
from itertools import pairwise

import pytest

from tests.company import join
from tests.support import StillClock
from tests.ui.driving import LARGE, SMALL, STILL, TICKS, Driver
from tests.ui.scenes import staged
from tests.ui.scenes.live import BLACKJACK, CROWDED_SHOE, ROULETTE, on_pocket, with_cards
from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import Stream
from tui_casino.games.cards import card_name
from tui_casino.games.game import NoParams, Seat
from tui_casino.games.registry import GAMES
from tui_casino.games.void import Voided
from tui_casino.house.floor import Floor
from tui_casino.house.paces import plain_view
from tui_casino.house.pit import Pit
from tui_casino.house.slips import Seal
from tui_casino.house.visit import Visit
from tui_casino.ui.app import Casino
from tui_casino.ui.art.surface import Surface
from tui_casino.ui.clock import FrameClock
from tui_casino.ui.stage import Play, Stage
from tui_casino.ui.tables import wheel
from tui_casino.ui.tables.registry import table_of


def painted(board, size=None):
    surface = Surface(*size or board.size, board.paper)
    board.paint(surface)
    return surface.rows


def words_on(board, size=None):
    return ["".join(cell[0] for cell in row) for row in painted(board, size)]


async def test_two_screens_see_each_others_chips_and_one_pocket(at, house):
    on_pocket(house, 32)
    with house.ledger.transaction():
        ada = house.admit("ada")
    async with at(ROULETTE) as mine:
        hers = Driver(house, ada)
        hers.floor, hers.clock, clock = mine.floor, mine.clock, FrameClock(mine.clock.now)
        hers.app = Casino(Visit(mine.floor, ada), STILL, house.purse(ada), ROULETTE, clock=clock)
        async with hers.app.run_test(size=SMALL) as pilot:
            await hers.take(pilot)
            await mine.press("x", "right", "enter", "space")
            await hers.wait(5)
            assert re.search(r"Bets close .* 15 s", hers.text)
            assert re.search(r"player +1\.00", hers.text) and "BLACK○1" in hers.text
            await hers.press("space")
            await hers.wait(2.1)
            await mine.settle()
            assert re.search(r"▸you +1\.00 \+1\.00", hers.text) and "32 red" in hers.text
        assert "32 red" not in mine.text
        await mine.wait(2.1)
        assert re.search(r"▸you +1\.00 -1\.00", mine.text) and "32 red" in mine.text
        assert TICKS in mine.text and not mine.app.screen.board.moving


async def test_chips_that_are_in_stay_put_until_they_are_taken_back(at):
    async with at(ROULETTE) as driver:
        (ada,) = await join(driver.floor, ROULETTE, "ada")
        await driver.press("space", "x")
        assert "press w to take them back" in driver.text and "999.00" in driver.lines[0]
        await driver.press("w")
        assert "1,000.00" in driver.lines[0] and not ada.scene.punters
        assert not driver.app.screen.board.moving


async def test_the_circling_ball_is_the_same_whatever_the_pocket(at, house):
    spins = []
    for pocket in 17, 0:
        on_pocket(house, pocket)
        async with at(ROULETTE) as driver:
            board, frames = driver.app.screen.board, []
            board.stage.landed.clear()
            await driver.press("space")
            for seconds in 0.1, 1, 0.91:
                await driver.wait(seconds)
                frames.append(painted(board))
            assert board.stage.flying[0].outcome.pocket == pocket
            spins.append(frames)
    assert spins[0] == spins[1]


@pytest.mark.parametrize("circled", [2.0, 2.3, 9.0])
def test_the_ball_drops_into_any_pocket_without_a_jump(circled):
    before, last = (wheel.Ball.circling(5, circled - back) for back in (0.012, 0))
    for pocket in range(37):
        balls = [before, *(last.dropped(pocket, step / 100) for step in range(101))]
        runs = [b.along - a.along for a, b in pairwise(balls)]
        assert all(0 <= faster - slower < 0.06 for faster, slower in pairwise(runs))
        assert (balls[-1].pocket, balls[-1].lift) == (pocket, 0)
        assert balls[-1].turned == pytest.approx(37 * round(balls[-1].turned / 37))


async def test_a_watcher_wins_nothing_and_can_verify_a_spin_with_a_click(at, house, receipts):
    on_pocket(house, 17)
    async with at(ROULETTE) as driver:
        (ada,) = await join(driver.floor, ROULETTE, "ada")
        await ada.bet(5_00, chips="17")
        for seconds in 21, 2.1, 2:
            await driver.wait(seconds)
        assert re.search(r"ada +5\.00 \+175\.00", driver.text) and "▸you" not in driver.text
        assert "(1)" not in driver.text and not receipts()
        await driver.press("p")
        assert "no spin to repeat" in driver.text
        await driver.click("Last", across=6)
        assert "Verify round 0" in driver.text


async def test_auto_bet_plays_spin_after_spin(at, receipts):
    async with at(ROULETTE) as driver:
        await driver.press("a", "space")
        for _ in range(8):
            await driver.wait(2.1)
        assert len(receipts()) >= 2


async def test_a_seat_that_runs_out_of_time_stands_and_the_turn_passes(at, house):
    with_cards(house, "TJQK", "TJQK", "789", "2345", "2345")
    async with at(BLACKJACK) as driver:
        (ada,) = await join(driver.floor, BLACKJACK, "ada")
        await ada.bet()
        await driver.press("space")
        await driver.wait(5)
        assert "ada's turn" in driver.text and "15 s" in driver.text
        await driver.press("h")
        assert "not your turn" in driver.text
        await driver.wait(15.1)
        assert "Your turn" in driver.text and "20 s" in driver.text
        await driver.wait(20.1)
        await driver.wait(5)
        assert "Out of time" in driver.text and not driver.app.screen.board.moving


async def test_a_watcher_sees_each_card_come_and_no_result_before_the_last(at, house):
    with_cards(house, "23", "456", "456", "23456", "789")
    async with at(BLACKJACK) as driver:
        (ada,) = await join(driver.floor, BLACKJACK, "ada")
        await ada.bet()
        await driver.press("g")
        await driver.wait(3)
        assert {*re.findall(r"#(\d+)", driver.text)} == {*"0123"} and "▸you" not in driver.text
        await ada.move("hit")
        await driver.settle()
        await driver.wait(1)
        assert "#4" in driver.text
        await ada.move("stand")
        await driver.settle()
        assert driver.app.screen.board.stage.flying
        while driver.app.screen.board.stage.flying:
            assert not re.search(r"WIN|LOSE|PUSH|Dealer had|Bets|[+-]10\.00", driver.text)
            await driver.wait(0.3)
        assert "#5" in driver.text and re.search("WIN|LOSE|PUSH", driver.text)


async def test_a_click_on_your_own_cards_hits(at, house):
    with_cards(house, "2345", "789", "2345")
    async with at(BLACKJACK) as driver:
        await driver.press("space")
        await driver.wait(3)
        await driver.click("#0")
        await driver.wait(3)
        assert driver.app.screen.board.stage.shown.view.moves == ("hit",)


async def test_seventeen_hands_show_every_card_with_its_place_in_the_shoe(house, player):
    game = GAMES[BLACKJACK]
    shoe = game.draw(Stream(Seeds(CROWDED_SHOE, game.room_seed, 0)), NoParams()).cards
    dealt = {place: card_name(card) for place, card in enumerate(shoe[:57])}
    driver, play = staged("live-blackjack-worst", house, player)
    async with driver.running():
        await play(driver.pilot)
        board = driver.app.screen.board
        seen = {
            int(notes[card.start() :].split()[0]): card[0]
            for cards, notes in pairwise(words_on(board))
            for card in re.finditer(r"\w+[♠♥♦♣]", cards)
        }
        assert seen == dealt
        assert all(name in driver.text for name in ("ada", "brian", "carmen", "farouk", "▸you"))
        large = re.findall(r"#(\d+)", " ".join(words_on(board, (LARGE[0] - 30, 32))))
        assert sorted(map(int, large)) == [*dealt]


async def test_the_largest_roulette_wins_are_whole(house, player):
    driver, play = staged("live-roulette-worst", house, player)
    async with driver.running():
        await play(driver.pilot)
        assert re.search(r"ada +1,000,000\.00 \+35,000,000\.00", driver.text)
        assert "▸you" in driver.text and "and 4 more" in driver.text


@pytest.mark.parametrize("table", [ROULETTE, BLACKJACK])
async def test_a_round_is_drawn_with_no_room_even_if_it_was_void(at, table):
    game = GAMES[table]
    seats = [game.seat(10_00, game.params_type()), Seat(5_00, game.params_type())]
    outcome = game.draw(Stream(Seeds("seed", game.room_seed, 0)), seats[0].params)
    async with at(table) as driver:
        for state, void in (
            (game.open(seats, outcome), False),
            (Voided([*map(plain_view, seats)], 2), True),
        ):
            stage = Stage(seats[0].params, 10_00)
            stage.landed.append(Play(state.view(0), outcome, Seal("", 0)))
            board = table_of(table).board(stage, driver.clock.now)
            await driver.app.screen.mount(board)
            for size in (1, 1), (20, 5), (77, 17):
                text = " ".join(words_on(board, size))
            assert bool(re.search("Void|No spin ", text)) == void and not board.moving


@pytest.mark.parametrize("table", ["live-roulette", "live-blackjack", "crash"])
async def test_the_bets_of_a_void_round_are_not_left_on_the_table(house, player, table):
    killed = Floor(house, StillClock())
    for guest in await join(killed, table, "ada", "bob"):
        await guest.bet(1_00)
    with house.ledger.transaction():
        Pit(house, house.ledger.rooms.all()[0], void=True)
    killed._rooms[table]._lock.release()
    async with Driver(house, player, table).running() as driver:
        assert TICKS in driver.text and "ada" not in driver.text
        assert "×" not in driver.lines[1][24:], "a void round is among the recent results"
