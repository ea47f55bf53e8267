"""What goes wrong when many Textual apps share one process, and one client misbehaves."""

import asyncio
import gc
import re
import sys
import weakref
from types import SimpleNamespace

from rich.segment import Segment
from textual._context import active_app
from textual.strip import Strip

from tests.kiosk.serving import serving
from tests.terminal import PATIENCE
from tests.ui.driving import TICKS
from tui_casino.kiosk import line, pacer
from tui_casino.kiosk.load import NEVER, Load
from tui_casino.ui.screens.table import TableScreen


async def test_a_bad_byte_an_old_mouse_report_and_a_lone_escape_are_all_borne(house):
    async with serving(house) as served:
        client = await served.enter("dice", size=(140, 40))
        await client.does(b"\xe9\x1b[M \xa0%\x1b[M#\xa0%o", "Dice · Odds")
        await client.does(b"\x1b", "Roll (space)")


async def test_keys_that_arrive_together_keep_their_order(house):
    async with serving(house) as served:
        client = await served.enter("roulette")
        await client.does("x\x1b[C\r\x1b[C\x1b[C\r\t79\x7f5\r", "75.00")
        assert served.apps[0].screen.sitting.stage.params.chips.count(":1") == 2


async def test_an_exception_ends_one_connection_and_prints_no_local_variables(
    house, monkeypatch, capfd
):
    def crash(screen):
        secret = "SECRET".lower()
        raise ZeroDivisionError(len(secret))

    monkeypatch.setattr(TableScreen, "action_halve", crash)
    async with serving(house) as served:
        unlucky, other = await served.enter("dice"), await served.enter("dice")
        unlucky.channel.write(b"-")
        status, said = await unlucky.ends()
        assert status == 1 and "met an error" in said and b"\x1b[?1049l" in unlucky.output
        await other.does(" ", TICKS)
    logged = capfd.readouterr().err
    assert "ZeroDivisionError" in logged and "'secret'" not in logged
    assert b"ZeroDivision" not in unlucky.output


async def test_a_client_that_vanishes_in_mid_animation_leaves_no_app_task_or_timer(house):
    async with serving(house) as served:
        stdout, tasks = sys.stdout, asyncio.all_tasks()
        first, second = await served.enter("plinko"), await served.enter("crash")
        await first.does("\x1b[97u\x1b[97u ", "999.00 virtual")
        await second.does(" ", "")
        clock, lines = served.apps[0].clock, served.apps[0].screen.header._styles_cache
        apps = [*map(weakref.ref, [*served.apps, lines])]
        del lines
        assert clock.running and sys.stdout is stdout
        await served.drop(first)
        await served.drop(second)
        async with asyncio.timeout(PATIENCE):
            # The loop holds a timer's context until its time, even if the timer is cancelled.
            while clock.running or any(app() for app in apps):
                await served.read(lambda: None)
                gc.collect()
        assert not served.server.floor.visits
        assert sys.stdout is stdout and asyncio.all_tasks() <= tasks


async def test_a_room_calls_each_screen_from_no_apps_context(house):
    async with serving(house) as served:
        ada, _ = await served.enter("crash"), await served.enter("crash")
        (room,), contexts = served.server.floor._rooms.values(), []
        tell = room._tell
        room._tell = lambda *news: (contexts.append(active_app.get(None)), tell(*news))
        await ada.does(" ", "Your bet is in")
        assert contexts == [None]


async def test_apps_share_their_parsed_styles_and_can_reach_no_browser_or_disk(house, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda url: 1 / 0)
    async with serving(house) as served:
        client, _ = await served.enter(), await served.enter()
        one, two = served.apps
        assert one.stylesheet.rules[-1] is two.stylesheet.rules[-1]
        one.open_url("about:blank")
        await client.does(b"\x10?", "♠ Help")
        assert len(one.screen_stack) == 2 and not one.use_command_palette


async def test_an_undivided_strip_is_no_cycle(house):
    async with serving(house):
        strip = Strip([Segment("abc")])
        references = sys.getrefcount(strip)
        strip.divide([3])
        now = sys.getrefcount(strip)
        assert now == references and strip.divide([3]) == [strip]
        assert [part.text for part in strip.divide([1, 3])] == ["a", "bc"]


async def test_a_huge_window_is_clamped_however_it_is_announced(house):
    async with serving(house) as served:
        client = await served.enter("dice", size=(3000, 3000))
        await client.does(b"\x1b[48;3000;3000;0;0to", "Dice · Odds")
        assert served.apps[0].size == line.LARGEST


async def test_a_flood_is_metered_and_a_pasted_receipts_worth_gets_through(house):
    async with serving(house) as served:
        client = await served.enter("dice")
        await client.does("y", "Note this hash")
        await client.does(f"\x1b[200~{'a' * 1500}end\x1b[201~", "aaaa")
        assert served.apps[0].focused.value == "a" * 1500 + "end"
        (session,) = served.server.sessions
        heard = []
        session._line.driver.process_message = heard.append
        session._line.received(b"x" * 100_000)
        assert len(heard) <= line.EVENTS_A_TICK
        assert len(session._line._unread) == 100_000 - line.BYTES_A_TICK


async def test_keys_lost_in_a_flood_are_told_of(house, monkeypatch):
    monkeypatch.setattr(line, "MOST_EVENTS_WAITING", 20)
    async with serving(house) as served:
        client = await served.enter("dice")
        await client.does("z" * 100, "at once")


async def test_a_client_that_does_not_read_misses_frames_and_then_gets_a_whole_picture(house):
    async with serving(house) as served:
        client = await served.enter("dice", window=16_384)
        (session,), (app,) = served.server.sessions, served.apps
        client.channel.pause_reading()
        for _ in range(100):
            session._line.draw(" " * 10_000)
        assert session._channel.get_write_buffer_size() < 100_000
        client.channel.write(b"o")
        app.screen_change_signal.subscribe(app, lambda _: changed.set())
        await (changed := asyncio.Event()).wait()
        client.channel.resume_reading()
        await client.sees("Dice · Odds")


async def test_frames_written_past_the_compositor_leave_the_picture_that_it_would_draw(house):
    def picture(client):
        client.text  # noqa: B018
        rows = client._screen.buffer
        cells = (rows[y][x] for y in range(24) for x in range(80))
        return [(cell.data, cell.bg, cell.data != " " and (cell.fg, cell.bold)) for cell in cells]

    async with serving(house) as served:
        client = await served.enter("limbo", env={"COLORTERM": "truecolor"})
        (app,) = served.apps
        app.notify("A notice covers the board.\n" * 10, timeout=600)
        await client.sees("A notice")
        await client.does("\x1b[?2026;2$y ", "Round 0")
        await client.until(lambda: not app.clock._animations)
        for _ in range(2):
            await client.connection.create_session(lambda: type(client)((1, 1)), "x", encoding=None)
        drawn, sent = picture(client), len(client.output)
        assert re.search(rb"H(\x1b\[[\d;]+m)* \x1b\[\d+;\d+H", client.output)  # One cell alone.
        app.call_later(app.refresh)
        await client.until(lambda: b"Lobby" in client.output[sent:])
        assert picture(client) == drawn


async def test_a_frame_waits_for_the_loop_to_fall_quiet(monkeypatch):
    now, done, drawn = [0.0], [], asyncio.Event()
    monkeypatch.setattr(pacer, "time", SimpleNamespace(perf_counter=lambda: now[0]))
    pacer.Pacer().when_idle(lambda: (done.append("frame"), drawn.set()))
    for _ in range(5):
        now[0] += 0.001
        done.append("key")
        await asyncio.sleep(0)
    await drawn.wait()
    assert done == ["key"] * 5 + ["frame"]


async def test_full_collections_wait_for_an_empty_house(monkeypatch):
    players, collections = [1], []
    load = Load(lambda: players[0])
    load.warmed_up()
    try:
        assert gc.get_threshold()[2] == NEVER and gc.get_freeze_count()
        monkeypatch.setattr(gc, "collect", lambda generation=2: collections.append(generation))
        load._look()
        load._timer.cancel()
        players[0] = 0
        load._look()
        assert collections == [1, 2] and load._timer is None
    finally:
        load.close()
