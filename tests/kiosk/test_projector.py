import csv
import re
from base64 import b64decode
from collections import Counter
from io import StringIO

from tests.kiosk.serving import new_key, serving
from tests.support import bet
from tui_casino.games.receipt import to_json
from tui_casino.house.preferences import Preferences
from tui_casino.house.roster import KEY, Roster
from tui_casino.kiosk import classroom


def enrol(house, name, **progress):
    with house.ledger.transaction():
        player = Roster(house).admit(KEY, name)
        house.ledger.accounts.rename(player, name)
        house.ledger.accounts.set_preferences(player, to_json(Preferences(**progress)))
    return player


def a_class(house):
    return (
        enrol(house, "=1+1", lessons={"commit": 0}, tricks=("short",)),
        enrol(house, "Ada", lessons={"commit": 2, "catch": 1}, tricks=("swap", "void")),
    )


async def test_the_projector_over_ssh(house, tmp_path):
    for student in a_class(house) * 10:
        bet(house, student, "dice")
    (admin := new_key()).write_public_key(tmp_path / "admins")
    async with serving(house, admin_keys=tmp_path / "admins") as served:
        player = await served.enter("dice", key=new_key())
        await player.does(" ", "Round 0")
        console = await served.start(key=admin, user="admin")
        await console.sees("p Projector")
        await console.does("p", "The class's 21 rolls at Dice")
        await console.until(lambda: re.search(r"7 Catch the house +■+·+ +1", console.text))
        assert "Lessons, of 3 students" in console.text
        assert re.search(r"1 Commit and reveal +■+·+ +2 +1 Ada +★ ★ ☆ ☆ ☆", console.text)
        assert re.search(r"2 =1\+1 +★ ☆", console.text) and "127.0.0.1" not in console.text

        await console.does("xc", "went to the clipboard")
        copied = b64decode(re.search(rb"\x1b\]52;c;(.*?)\a", console.output)[1]).decode()
        assert [row[0] for row in csv.reader(StringIO(copied))][:3] == ["name", "Ada", "'=1+1"]
        await console.does("z", "Play Dice, and your rolls land here")
        await console.does("p", "p Projector")
        assert "Type yes" not in console.text
        assert "its only commands are" in (await served.run("results", key=new_key()))[1]


async def test_the_teacher_sees_who_is_in_a_lesson_and_what_its_houses_did(house, tmp_path):
    (admin := new_key()).write_public_key(tmp_path / "admins")
    async with serving(house, admin_keys=tmp_path / "admins") as served:
        student, other = [await served.enter(key=new_key()) for _ in range(2)]
        await other.does("b", "A crowd on auto")
        await student.does("e", "Begin")
        await student.does("7", "House 1 of 6")
        await student.does("b", "200 rounds")
        console = await served.start(key=admin, user="admin")
        await console.sees("key   Lesson 7")
        assert "key   Lab" in console.text
        await console.does("p", "Tricks caught")
        await console.until(lambda: re.search(r"7 Catch the house +·+ +0 +1", console.text))
        await console.does("j", f"ssh -p {served.port} 127.0.0.1")
        await console.does("\x1b[C", "Pays short")
        assert "won in full" not in console.text, "it would give the house away"
        await student.does("a", "You have one try")
        await student.does("\r", "Go on")
        await console.does("\x1b[C\x1b[C", "of 200 won in full")
        await console.does("z", "Pays short")
        await console.until(lambda: console.text.count("No rolls yet") == 6)


def test_the_pool_counts_each_roll_once(house, player, monkeypatch):
    monkeypatch.setattr(classroom, "SPAN", 7)
    pool, expected = classroom.Pool(), Counter()
    for _ in range(2):
        for _ in range(15):
            bet(house, player, "limbo")
            expected[int(bet(house, player, "dice").receipt.outcome.roll)] += 1
        while pool.read_on(house):
            pass
        assert pool.rolls == expected


def test_the_results_as_csv_hold_no_formula(house, casino):
    a_class(house)
    with casino.start("results", stdout=-1, text=True) as process:
        ada, other = csv.DictReader(process.stdout)
    assert (other["name"], other["lesson_commit"], other["lesson_catch"]) == ("'=1+1", "0", "")
    assert (ada["tricks_caught"], ada["lessons_finished"]) == ("2", "2")
    assert (ada["caught_swap"], ada["caught_short"]) == ("1", "0")


def test_a_closed_account_keeps_its_results_and_nothing_else(house, casino):
    ada = enrol(house, "Ada", lessons={"commit": 2}, tricks=("swap",), loss_limit=5_00)
    idler = enrol(house, "Idler", theme="light")
    with house.ledger.transaction():
        for player in ada, idler:
            Roster(house).dismiss(player)
        assert '"loss_limit":null' in house.ledger.accounts.preferences(ada)
    ((row,),) = casino.json("results")
    assert (row["name"], row["lesson_commit"], row["caught_swap"]) == ("Ada", 2, 1)
