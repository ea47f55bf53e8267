import asyncio
import csv
import errno
import json
from pathlib import Path

import pytest
from textual import events

from tests.company import join
from tests.support import bet, hidden_mines, move
from tests.ui.driving import LARGE, SMALL, STILL, TICKS, Driver
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import GAMES, SOLO
from tui_casino.games.round import story
from tui_casino.games.totals import Totals
from tui_casino.house.preferences import Preferences
from tui_casino.house.slips import Purse, Seal, Summary
from tui_casino.ledger.marks import Mark
from tui_casino.ui import errands, logbook
from tui_casino.ui.art.chart import Band, Chart, Curve
from tui_casino.ui.art.palette import PALETTES
from tui_casino.ui.screens import lobby
from tui_casino.ui.screens.help import HelpPage
from tui_casino.ui.tables.registry import LISTINGS, Listing
from tui_casino.ui.venue import Venue
from tui_casino.ui.widgets.hall_plan import plan
from tui_casino.ui.widgets.tile import Tile

FELT = PALETTES["felt"]


@pytest.fixture
def played(house, player, monkeypatch):
    """Plays so many rounds of Dice, to be read back in short pages."""
    monkeypatch.setattr(logbook, "PAGE", 7)
    return lambda rounds: [bet(house, player, "dice") for _ in range(rounds)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "out").mkdir()
    monkeypatch.chdir(folder)
    return folder


def nonces(driver):
    return [int(line[2:].split()[3]) for line in driver.lines if line[2:].startswith("2027-")]


def notices(driver):
    return [f"{notice.title} {notice.message}" for notice in driver.app._notifications]


async def export_to(driver, name):
    driver.app.screen.query_one("Input").value = name
    await driver.press("enter")


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_the_lobby_names_every_table_at_once_and_the_arrows_reach_them_all(at, size):
    async with at(None, size=size) as driver:
        assert all(game.title in driver.text for game in GAMES.values())
        assert driver.text.count("Returns") == (4 if size == SMALL else len(GAMES) - 1)
        hall, reached = driver.app.screen.hall, []
        for _ in GAMES:
            reached.append(hall.chosen.listing.game)
            await driver.press("right")
        assert reached == list(GAMES)
        await driver.press("down", "up")
        assert hall.chosen.title == "Dice"
        await driver.click("Mines")
        assert "♠ Mines" in driver.lines[0]


async def test_no_odds_are_computed_before_the_lobby_is_painted(at, monkeypatch):
    order, paint, odds_of = [], lobby.Hall.paint, lobby.odds_of
    monkeypatch.setattr(lobby.Hall, "paint", lambda *a: order.append("paint") or paint(*a))
    monkeypatch.setattr(lobby, "odds_of", lambda *a: order.append("odds") or odds_of(*a))
    async with at(None) as driver:
        assert order[0] == "paint" and "Returns 98.99%" in driver.text


@pytest.mark.parametrize("size", [(80, 22), (100, 28), (120, 35), (140, 38), (250, 68)])
def test_nineteen_tables_in_five_groups_fit_without_overlap(size):
    more = [("Poker", "Hold'em")] * 3 + [("Shared", "Live Blackjack")] * 3
    tiles = [Tile(each, GAMES[each.game].title) for each in LISTINGS[:13]]
    tiles += [Tile(Listing("dice", group, ""), title) for group, title in more]
    layout = plan(tiles, 18, *size)
    regions = [*layout.cards.values(), *layout.chips.values()]
    assert len(layout.places) == 19 and 18 in layout.cards and layout.sign >= 4
    assert all(chip.width > len(tiles[index].title) for index, chip in layout.chips.items())
    assert all(each.right <= size[0] and each.bottom < size[1] for each in regions)
    assert not any(a.overlaps(b) for n, a in enumerate(regions) for b in regions[:n])
    assert len(layout.cards) == 19 or size < (140, 38)


@pytest.mark.parametrize("key", "ht")
async def test_a_page_with_no_rounds_says_so_and_takes_any_key(at, key):
    async with at(None) as driver:
        await driver.press(key, "down", "left", "end", "home", *"vprxa")
        assert "No rounds yet" in driver.text


async def test_history_scrolls_through_every_round_from_either_end(at, played):
    played(120)
    async with at(None) as driver:
        await driver.press("h")
        assert nonces(driver) == [*range(119, 104, -1)]
        for key, way in ("pagedown", -1), ("pageup", 1):
            seen = set(nonces(driver))
            for _ in range(8):
                await driver.press(key)
                seen |= set(shown := nonces(driver))
                assert shown == [*range(shown[0], shown[0] - 15, -1)]
            assert seen == set(range(120))
            await driver.press("home", *["end"] * (way < 0))
            assert f"{120 if way < 0 else 1} of 120" in driver.text


async def test_the_end_of_history_is_reached_without_reading_the_middle(at, played, house):
    played(200)
    async with at(None) as driver:
        await driver.press("h")
        page, read = house.archive.page, []
        house.archive.page = lambda *a: read.extend(found := page(*a)) or found
        await driver.press("end")
        assert nonces(driver)[-1] == 0 and len(read) < 40


async def test_history_filters_verifies_and_copies_by_mouse(at, played, house, player, receipts):
    played(3)
    bet(house, player, "limbo")
    bet(house, player, "mines")
    async with at(None) as driver:
        await driver.click("History")
        assert nonces(driver) == [0, 2, 1, 0] and "Mines" not in driver.text
        await driver.click("Dice")
        await driver.click_at(10, 4)
        await driver.click("r Copy")
        assert nonces(driver) == [2, 1, 0] and driver.app.clipboard == receipts()[1].as_json()
        await driver.click_at(10, 4)
        assert TICKS in driver.text and receipts()[1].server_seed in driver.text


async def test_a_replay_goes_move_by_move_and_bets_nothing(at, house, player, receipts):
    turn, (mines, safe) = bet(house, player, "mines"), hidden_mines(house, player)
    move(house, player, move(house, player, turn, safe[0]), mines[0])
    async with at(None) as driver:
        await driver.press("h", "p")
        assert "REPLAY" in driver.text and "Step 0 of 3" in driver.text
        await driver.press("right", "right")
        await driver.wait()
        assert "stands at ×1.12" in driver.text and mines[0] not in driver.text
        await driver.press("space")
        for _ in range(7):
            await driver.wait()
        assert "is a mine" in driver.text and not driver.app.screen.board.moving
        await driver.press("left")
        await driver.wait()
        assert "Step 2 of 3" in driver.text
        await driver.press("space")
        assert "Step 0 of 3" in driver.text and len(receipts()) == 1


@pytest.mark.parametrize("table", [name for name in GAMES if name != "holdem"])
async def test_every_table_is_listed_and_replays_to_its_story(at, house, player, table):
    async with at(None) as driver:
        if table in SOLO:
            turn = bet(house, player, table)
            while not turn.receipt:
                name = next(name for name in turn.view.legal if name != "skip")
                turn = move(house, player, turn, name, table)
        else:
            guests = await join(driver.floor, table, "other", "player")
            for guest in guests:
                await guest.bet()
            for guest in guests:
                await guest.place.leave()
            turn = guest.scene.results[-1].punters[1]
        told = story(GAMES[table], turn.view, turn.receipt.outcome)[:70]
        await driver.press("h")
        assert told in driver.text and TICKS in driver.text
        await driver.press("p", *["right"] * (len(turn.view.moves) + 2))
        await driver.wait(60)
        assert "REPLAY" in driver.text and told in driver.text


async def test_verify_all_counts_or_leads_to_the_rounds_at_fault(at, played, house):
    played(20)
    async with at(None) as driver:
        await driver.press("h", "a")
        assert "✓ 20 rounds checked" in driver.text
        house.ledger.execute("UPDATE rounds SET server_seed = 'x' WHERE nonce IN (2, 15)")
        await driver.press("a")
        assert "2 of 20 rounds failed" in driver.text and nonces(driver) == [15, 2]
        await driver.press("down", "p")
        assert "does not replay" in driver.text
        await driver.press("v")
        assert "Verify round 2" in driver.text and "✗ seed breaks" in driver.text
        await driver.press("escape", "escape")
        assert "1 of 20" in driver.text


async def test_an_unreadable_round_hides_no_other_and_passes_no_check(at, played, house):
    played(5)
    house.ledger.execute("UPDATE rounds SET outcome = '{}' WHERE nonce = 3")
    async with at(None) as driver:
        await driver.press("h")
        assert nonces(driver) == [4, 2, 1, 0] and "✗ Cannot be read" in driver.lines[4]
        await driver.press("down", "v", "p", "r")
        assert "damaged at its round 4" in driver.text
        await driver.press("down")
        assert TICKS in driver.text
        await driver.press("a")
        assert "is damaged" in driver.text and "✓" not in driver.text


@pytest.mark.parametrize("page", "ht")
async def test_the_longest_title_is_whole_in_a_list(at, page):
    async with at("live-blackjack", STILL) as driver:
        await driver.press("space")
        for _ in range(3):
            await driver.wait(60)
        await driver.press("escape", page)
        assert any("Live Blackjack" in line and "1.00" in line for line in driver.lines)


async def test_a_long_title_stays_beside_a_large_balance(at):
    async with at(None) as driver:
        driver.app.purse = Purse(1_000_000_00, 0)
        page = HelpPage()
        page.header._title = "Live Blackjack · Replay of round 1,234"
        await driver.app.push_screen(page)
        await driver.settle()
        assert "round 1,234" in driver.lines[0] and "1,000,000.00 virtual" in driver.lines[0]


@pytest.mark.parametrize("keys", [["a"], ["x", "enter"]], ids=["verify", "export"])
async def test_a_long_job_shows_progress_and_stops_leaving_no_file(at, played, folder, keys):
    played(20)
    async with at(None) as driver:
        await driver.press("h", *keys[:-1])
        history, stuck = driver.visit.history, asyncio.Event()

        async def first_page_only(table, count, beyond, newer):
            if beyond is not None:
                stuck.set()
                await asyncio.Future()
            return await history(table, count, beyond, newer)

        driver.visit.history = first_page_only
        driver.app.post_message(events.Key(keys[-1], None))
        await stuck.wait()
        await driver.pilot.pause()
        assert "35%: 7 of 20" in driver.text
        await driver.pilot.press("escape")
        await driver.settle()
        assert "Stopped" in driver.text and [*folder.iterdir()] == []


async def test_export_writes_the_filtered_receipts_in_either_form(
    at, played, house, player, folder, receipts
):
    played(10)
    bet(house, player, "limbo")
    async with at(None) as driver:
        await driver.press("h", "x", "enter")
        assert "11 receipts went to" in driver.text
        await driver.press("right", "x", *["backspace"] * 3, *"jsonl", "enter")
    seeds = [receipt.server_seed for receipt in receipts()]
    rows = csv.DictReader((folder / "casino-receipts.csv").read_text("utf-8").splitlines())
    lines = (folder / "dice-receipts.jsonl").read_text("utf-8").splitlines()
    assert [row["server_seed"] for row in rows] == seeds
    assert [json.loads(line)["server_seed"] for line in lines] == seeds[:10]
    assert len([*folder.iterdir()]) == 2


async def test_export_names_what_went_wrong_and_spoils_nothing(at, played, folder, monkeypatch):
    def full(receipt):
        raise OSError(errno.ENOSPC, "No space left on device")

    played(1)
    Path("mine.csv").write_text("precious")
    async with at(None) as driver:
        await driver.press("h", "x")
        for name, cause in {
            "mine.csv": "exists already",
            "[/x].txt": "ends in .csv or .jsonl",
            "": "ends in .csv or .jsonl",
            "nowhere/a.csv": "no such file or directory",
        }.items():
            await export_to(driver, name)
            assert cause in driver.text
        monkeypatch.setattr(errands, "receipt_writer", lambda file, form: full)
        await driver.press("x", "enter")
        assert "no space left on device" in driver.text
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"mine.csv": "precious"}


@pytest.mark.parametrize(
    ("call", "keys"),
    [("overview", "h"), ("browse", "h"), ("overview", "t"), ("course", "t")],
)
async def test_a_refusal_from_the_ledger_is_said(at, played, call, keys):
    async def refuse(*arguments):
        raise Refusal("the ledger is locked")

    played(2)
    async with at(None) as driver:
        setattr(driver.visit, call, refuse)
        await driver.press(keys, "down", "right", "end")
        assert "The ledger is locked." in driver.text + "".join(notices(driver))


async def test_statistics_set_the_return_against_the_odds(at, house, player, receipts):
    for _ in range(4):
        bet(house, player, "dice", 100_00)
    bet(house, player, "limbo")
    wins = sum(receipt.payout > 0 for receipt in receipts()[:4])
    async with at(None) as driver:
        await driver.press("t")
        assert "Balance" in driver.text and "401.00" in driver.lines[2]
        await driver.press("down")
        # Each round has a standard deviation of 99.00, so four have 198.00.
        assert "lose 4.00, give or take 388.08" in driver.text
        assert driver.lines[2].split()[:3] == ["Dice", "4", "400.00"]
        assert driver.lines[2].split()[4:] == [f"{49.5 * wins:.2f}%", "99.00%"]


async def test_statistics_hold_a_million_rounds_at_the_largest_amounts(at):
    def mark(rounds):
        wagered = rounds * 1_000_000_00
        return Mark(Totals(rounds, wagered, 6 * wagered, wagered / 100, rounds * 1e16), 5 * wagered)

    async def course(table):
        return [mark(rounds) for rounds in range(0, 1_000_001, 4000)]

    async def overview():
        return driver.app.purse, [Summary("tnt", Seal("", 0), None, mark(1_000_000).totals)]

    async with at(None) as driver:
        driver.visit.course, driver.visit.overview = course, overview
        await driver.press("t")
        figures = next(line for line in driver.lines if "All tables" in line)
        assert figures.split()[2:] == ["1,000,000", "1.00T", "+5.00T", "600.00%", "99.00%"]
        assert "luckier" in driver.text and "prizes.)" in driver.text and "…" not in driver.text


def test_a_chart_keeps_a_peak_narrower_than_a_column_and_draws_at_any_size():
    points = [(x, 100.0 * (x == 503)) for x in range(1001)]
    chart = Chart("Peak", [Curve(points, FELT.gem)], Band([(0, 0)], [(0, 50)]))
    rows = chart.draw(40, 12, FELT).rows
    assert sum(FELT.gem in cell[1:3] for cell in rows[1]) == 1
    assert "".join(cell[0] for cell in rows[1]).lstrip().startswith("100┤")
    for width, height in (0, 0), (1, 1), (3, 9), (300, 5):
        assert len(chart.draw(width, height, FELT).rows) == height


async def test_the_loss_limit_is_set_stored_and_enforced(at, receipts):
    async with at(None, STILL) as driver:
        await driver.press("p", *"lots", "escape")
        assert "must be a plain number" in driver.text
        await driver.press(*"0.5", "down", "right", "right", "escape", "enter", "space")
        assert "loss limit leaves 0.50" in driver.text and receipts() == []
        stored = await driver.visit.preferences()
        assert (stored.loss_limit, stored.reminder) == (50, 10)


async def test_the_visit_is_accounted_for(at):
    async with at("dice", STILL) as driver:
        await driver.press("tab", *"200", "enter")
        await driver.rig(lambda outcome: outcome.roll > 60)
        await driver.press("space", "escape")
        await driver.wait(3900)
        await driver.press("p")
        figures = next(line for line in driver.lines if "200.00" in line)
        assert figures.strip(" │").split() == ["1", "h", "5", "min", "200.00", "2.00", "200.00"]


async def test_the_reminder_rings_at_each_multiple_of_its_minutes_until_it_is_off(at):
    async with at("dice", STILL) as driver:
        await driver.rig(lambda outcome: outcome.roll > 60)
        await driver.press("space")
        await driver.wait(100)
        timers, set_timer = [], driver.app.set_timer
        driver.app.set_timer = lambda *alarm: timers.append(alarm) or set_timer(*alarm)
        driver.app.remember(Preferences(reminder=15))
        await driver.wait(799.5)
        timers[0][1]()
        await driver.settle()
        (notice,) = notices(driver)
        assert "15 minutes" in notice and "1.00 down" in notice
        driver.app.remember(Preferences())
        assert [delay for delay, _ in timers] == [800, 900.5]


@pytest.mark.parametrize("size", [SMALL, (120, 30), LARGE, (154, 40)])
async def test_a_kiosks_lobby_says_how_to_play_and_to_finish(house, player, size):
    async with Driver(house, player, venue=Venue(kiosk=True)).running(size) as driver:
        await driver.press("space")
        assert "q Finish" in driver.text
        assert "enter Play" in driver.text or size == (120, 30)


async def test_the_lobby_points_at_the_table_just_left(at):
    async with at("pump", STILL) as driver:
        await driver.press("escape")
        assert "▸Pump" in driver.text
        await driver.press("enter")
        assert "♠ Pump" in driver.lines[0]
