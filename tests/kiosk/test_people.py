"""Who you are, over SSH: keys, guests, kiosks and the operator."""

import asyncio
import json
import re

import asyncssh
import pytest

from tests.kiosk.serving import LOBBY, connect, new_key, serving
from tests.support import bet
from tests.ui.driving import TICKS
from tui_casino.house.audit import Audit
from tui_casino.house.roster import GUEST, KEY
from tui_casino.kiosk import policy, seat

ESCAPE = b"\x1b"


def code_of(client):
    return re.search(r"\w{4}-\w{4}-\w{4}", client.text)[0]


async def accounts(served, *kinds):
    return await served.read(lambda: served.server.floor.roster.accounts(*kinds))


async def test_a_long_title_gives_way_to_a_guests_code(house):
    async with serving(house) as served:
        guest = await served.enter()
        code = code_of(guest)
        await guest.does("e", "0 of 7 done")
        await guest.does("6", "Why rotate")
        assert re.search(f"♠ 6 · Seed pairs.*…  {code} 1,000.00 virtual", guest.text), guest.text


async def test_a_key_is_an_account_and_a_user_name_is_none(house, player):
    bet(house, player, "mines", 7_00)
    ada = new_key()
    async with serving(house) as served:
        first = await served.enter("mines", key=ada, user="player")
        await first.does(" ", "999.00 virtual")
        again = await served.enter("mines", key=ada, user="other")
        await again.sees("Take your first step")
        for who in (
            {"key": new_key(), "user": "player"},
            {"user": "player"},
            {"key": ada, "user": "guest"},
        ):
            stranger = await served.enter(**who)
            await stranger.sees(LOBBY)
        assert [len(await accounts(served, kind)) for kind in (KEY, GUEST)] == [2, 2]


async def test_offering_someones_public_key_without_its_proof_makes_only_a_guest(house):
    ada = new_key()
    async with serving(house) as served:
        await served.enter(key=ada)
        forged = asyncssh.load_keypairs([new_key()])[0]
        forged.public_data = ada.public_data
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(served.port, forged, preferred_auth="publickey")
        status, said, _ = await served.run("export", key=forged)
        assert status == 2 and "a guest" in said


async def test_the_same_key_twice_cannot_spend_one_seed_twice(house):
    ada = new_key()
    async with serving(house) as served:
        one, two = [await served.enter("dice", key=ada) for _ in range(2)]
        await one.does(" ", TICKS)
        await two.does(" ", "no bet was made")
        await two.does("x ", "Round 1   ✓")
        status, _, exported = await served.run("export --format csv", key=ada)
        assert (status, exported.count("\n")) == (0, 3)
    assert list(Audit(house.ledger).faults()) == []


async def test_a_guest_returns_by_the_code_within_ten_minutes_and_never_after(house):
    async with serving(house) as served:
        guest = await served.enter("mines")
        await guest.does(" ", "999.00 virtual")
        code, back = code_of(guest), await served.enter()
        await back.does("l", "Here now")
        await back.does("g", "This visit then ends")
        await back.does(f"{code}\r", "still connected")
        await served.drop(guest)
        await served.wait(599)
        await back.does(b"\x15" + code.lower().replace("-", " ").encode() + b"\r", "Round open")
        assert "999.00 virtual" in back.text and code in back.text
        (account,) = await accounts(served, GUEST)

        await served.drop(back)
        await served.wait(601)
        assert await accounts(served, GUEST) == []
        (receipt,) = await served.read(lambda: [*house.archive.receipts(account.player)])
        assert (receipt.moves, receipt.payout) == (("abandon",), 1_00)
        late = await served.enter()
        await late.does("l", "Here now")
        await late.does("g", "This visit then ends")
        await late.does(f"{code}\r", "No visit waits")
    assert list(Audit(house.ledger).faults()) == []


async def test_a_guests_code_outlasts_a_restart(house):
    async with serving(house) as served:
        code = code_of(await served.enter())
    async with serving(house) as served:
        player, _ = await served.server.guests.reclaim(code)
        assert player.name == "Guest 3"


async def test_a_kiosk_shows_no_code_and_leaves_nothing_of_the_last_visitor(house):
    async with serving(house, kiosk=True, patience=120) as served:
        kiosk = await served.start(key=new_key())
        await kiosk.sees("Press any key to play")
        await kiosk.does(" ", "q Finish")
        await kiosk.does("l", "Here now")
        assert "earlier visit" not in kiosk.text and "code" not in kiosk.text
        await kiosk.does("n", "Your nickname")
        await kiosk.does("Ada\r", "Leaderboard  Ada")
        await kiosk.does(ESCAPE, "♠ Lobby")
        await kiosk.does("1", "Roll (space)")
        await kiosk.does("+ ", TICKS)
        await kiosk.does("v", "Each four bytes")
        await kiosk.does("r", "copies nothing")

        (app,) = served.apps
        app.idleness._last_input -= 110
        app.call_later(app.idleness.check)
        await kiosk.sees("Still there?")
        app.idleness._last_input -= 10
        app.call_later(app.idleness.check)
        await kiosk.sees("Press any key to play")
        await kiosk.does(" ", "q Finish")
        await kiosk.does("l", "Nobody has finished")
        assert "Ada" not in kiosk.text and LOBBY in kiosk.text
        await kiosk.does(ESCAPE, "♠ Lobby")
        await kiosk.does("1", "No rounds yet")
        assert re.search(r"Stake +1\.00", kiosk.text)
        assert b"\x1b]52" not in kiosk.output and b"\x1b[?1049l" not in kiosk.output


async def test_an_idle_player_is_told_and_let_go_and_a_full_house_says_so(house):
    async with serving(house, most_players=1, patience=60) as served:
        idle = await served.enter()
        assert await (await served.start()).ends() == (
            2,
            "tui-casino: the casino is full: try again in a while",
        )
        (app,) = served.apps
        app.idleness._last_input -= 60
        app.call_later(app.idleness.check)
        assert "without input" in (await idle.ends())[1]
        await served.enter()


async def test_names_stay_text_on_everyones_screen_and_local_players_are_unseen(house, player):
    bet(house, player, "dice")
    name = "[/x][b]運\\"
    async with serving(house) as served:
        ada, bob = await served.enter("dice", key=new_key()), await served.enter()
        await ada.does(" ", TICKS)
        await ada.does(ESCAPE, "♠ Lobby")
        await ada.does("l", "Here now")
        await ada.does("n", "Your nickname")
        await ada.does("\x1b[200~a\u202eb\x1b[201~\r", "printable")
        await ada.does("\x15guest 5\r", "is taken")
        await ada.does(f"\x15{name}\r", "n Choose a nickname")
        await bob.does("l", "[/x][b]")
        await bob.until(lambda: bob.text.count("[/x][b]") == 3)
        assert "player" not in bob.text
        await bob.does("n", "Your nickname")
        await bob.does(f"{name.upper()}\r", "is taken")


async def test_a_remote_player_is_offered_no_file(house, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with serving(house) as served:
        guest = await served.enter("dice")
        await guest.does(" ", TICKS)
        await guest.does(ESCAPE, "♠ Lobby")
        await guest.does("h", "x Export")
        await guest.does("x", "Press r to copy a receipt: the server writes no files")
        (app,) = served.apps
        await app.screen.run_action("start_export")
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


async def test_the_console_shows_connections_and_renames_and_removes(house, tmp_path):
    admin, ada = new_key(), new_key()
    admin.write_public_key(tmp_path / "admins")
    async with serving(house, admin_keys=tmp_path / "admins") as served:
        with pytest.raises(asyncssh.PermissionDenied):
            await served.connect(ada, "admin")
        player = await served.enter("mines", key=ada)
        await player.does(" ", "999.00 virtual")
        console = await served.start(key=admin, user="admin")
        await console.sees("2 of 200; 1 playing")
        await console.until(lambda: re.search(r"Player 3 +key +Mines +127\.0\.0\.1", console.text))
        await console.does("n", "A new name for Player 3")
        await console.does("[red]Ada\r", "[red]Ada  key")
        await console.does("x", "Type yes to close [red]Ada's")
        await console.does("no\r", "Type yes, or")
        await console.does("\x15yes\r", "1 of 200; 0 playing")
        assert "operator has closed" in (await player.ends())[1]
        assert (await served.run("export", key=ada))[2] == ""
    assert house.ledger.execute("SELECT move FROM moves").fetchall() == [("abandon",)]
    assert list(Audit(house.ledger).faults()) == []


async def test_a_key_taken_out_of_the_file_is_out_at_once(house, tmp_path):
    ada, bob = new_key(), new_key()
    (keys := tmp_path / "keys").write_bytes(ada.export_public_key() + bob.export_public_key())
    async with serving(house, authorized_keys=keys) as served:
        await served.connect(ada)
        bob.write_public_key(keys)
        with pytest.raises(asyncssh.PermissionDenied):
            await served.connect(ada)


async def test_wrong_codes_slow_an_address_down_and_never_lock_it_out(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(max(0, round(seconds)))

    monkeypatch.setattr(policy.asyncio, "sleep", sleep)
    throttle = policy.Throttle()
    assert not any([await throttle.attempt("10.0.0.1", False) for _ in range(35)])
    assert await throttle.attempt("10.0.0.1", True) and await throttle.attempt("10.0.0.2", True)
    assert waits == [0] * 31 + [1, 2, 3, 4, 5, 0]


async def test_thirty_students_at_once_from_one_address_all_get_in(house):
    async def student(number):
        client = await served.start(key=new_key() if number % 2 else None)
        await client.sees("Class code")
        await client.does("typo\r", "That is not it")
        client.channel.write(b"tulip\r")
        await client.until(lambda: b"virtual credits" in client.output)

    async with serving(house, code="tulip") as served:
        await asyncio.gather(*map(student, range(30)))
        assert len(await accounts(served, KEY, GUEST)) == 30


async def test_the_bytes_that_a_client_gets_never_hold_a_seed_in_play(house):
    ada = new_key()
    async with serving(house) as served:
        client = await served.enter("mines", key=ada, size=(140, 40))
        await client.does(" ", "Take your first step")
        for key, text in {"y": "Note this", "\x1b": "Take your", "o": "long run"}.items():
            await client.does(key, text)
        roller = await served.enter("dice", key=ada, size=(140, 40))
        await roller.does(" ", TICKS)
        rider = await served.enter("crash", key=ada, size=(140, 40))
        exported = (await served.run("export", key=ada))[2]
        sql = """SELECT server_seed FROM spots WHERE server_seed != ''
                 UNION SELECT server_seed FROM rooms
                 UNION SELECT server_seed FROM rounds WHERE outcome IS NULL"""
        secrets = await served.read(lambda: house.ledger.execute(sql).fetchall())
    sent = b"".join([client.output, roller.output, rider.output, exported.encode()])
    assert json.loads(exported)["server_seed"].encode() in roller.output
    assert len(secrets) > 14 and not any(seed[:8].encode() in sent for (seed,) in secrets)


async def test_a_kiosk_whose_ledger_fails_waits_and_goes_on(house, monkeypatch):
    def once(*arguments):
        del house.ledger.commit
        raise house.ledger.trouble("cannot grow")

    monkeypatch.setattr(seat, "AFTER_A_FAILURE", 0)
    async with serving(house, kiosk=True) as served:
        house.ledger.commit = once
        await (await served.start()).sees("Press any key to play")


async def test_one_connection_holds_only_so_many_sessions(house):
    async with serving(house, code="tulip") as served:
        connection = await served.connect()
        for _ in range(10):
            await connection.open_session(term_type="xterm")
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_session(term_type="xterm")


async def test_a_student_can_connect_straight_to_a_lesson(house):
    async with serving(house) as served:
        await (await served.start("learn 3")).sees("Modulo bias")
        assert "lesson" in (await served.run("learn 99", term_type="xterm"))[1]
