import re
from collections import Counter
from hashlib import sha256
from itertools import product
from textwrap import wrap

import pytest

from tests.ui.driving import LARGE, SMALL, STILL
from tests.ui.scenes.lessons import to_the_end
from tui_casino.fair.seeds import Seeds
from tui_casino.fair.stream import Stream
from tui_casino.games.refusal import Refusal
from tui_casino.games.roulette import Spin
from tui_casino.ui.lessons import bias, edge, shuffle, trust_rigged
from tui_casino.ui.lessons.course import LESSONS, read_lesson, script_of

# For each step: its keys, and then what the screen must say.
WALKS = {
    "commit": [
        ("h t h", "✗ T   ✗ H   ✗ T"),
        ("h t h", "The seed is the one that was sealed"),
        ("s", sha256(b"lucky sevens").hexdigest()),
        ("space", "Cracked in 7,295 tries"),
        ("space", "No match in 10,000 tries"),
    ],
    "roll": [
        ("[ b ] backspace", "Your client seed  [b█"),
        ("space " * 4, "mod 10000 ="),
        ("space space space r", "give the same roll"),
    ],
    "bias": [
        ("space " * 4, "Results 0 to 51 have 4 words each. The rest have 3."),
        ("space", "a low result is 1.3"),
        ("space", "a low result is 1.0"),
    ],
    "shuffle": [("space " * 6, "Both look shuffled"), ("space", "27 paths")],
    "edge": [("space", "280 of 280"), ("space", "Every spin was fair")],
    "trust": [
        ("space space r", "✓ holds"),
        ("space " * 4, "✓ matches"),
        ("space", "Only now does the house commit"),
        ("space", "✓ seed matches its commitment|✓ cards|✓ payout"),
    ],
}


@pytest.mark.parametrize(("name", "size"), [*product(WALKS, [SMALL]), ("trust", LARGE)])
async def test_a_lesson_from_start_to_finish(at, name, size, receipts):
    script = script_of(name)
    async with at(f"learn/{name}", STILL, size) as driver:
        for step, (keys, said) in zip(script.steps, WALKS[name], strict=True):
            await driver.press("enter")  # It leads nowhere until the step is done.
            assert step.title in driver.text and "press → to skip it" in driver.text
            assert ("Demonstration" in driver.text) == bool(step.banner)
            await driver.press(*keys.split())
            await to_the_end(driver)
            assert all(part in driver.text for part in said.split("|")), driver.text
            await driver.press("enter")
        for question in script.questions:
            await driver.press(str(question.answer), "enter")
        assert "1 of 7 done" in driver.text
        assert (await driver.visit.preferences()).lessons == {name: 2}
    assert not receipts()


async def test_the_hand_that_is_played_is_the_one_that_the_search_found(at):
    async with at("learn/trust", STILL) as driver:
        await driver.press("right", "right")
        seeds = set()
        for _ in range(2):
            await driver.click("You")
            await to_the_end(driver)
            seeds.add(seed := re.search(r"seed (\d+)", driver.text)[1])
            assert sha256(f"selfpoker:{seed}".encode()).hexdigest() in driver.text
        await driver.press("enter", "space")
        view = driver.app.screen.slate.exhibit.verdict.view
        yours, its = trust_rigged.deal(int(seed)).hands
        assert len(seeds) == 2 and view.payout == 0
        assert driver.app.screen.slate.exhibit.verdict.outcome.hands == (yours, its)
        assert yours[0][0] == yours[1][0] != its[0][0] == its[1][0]


async def test_one_key_too_many_does_not_undo_a_step(at):
    async with at("learn/roll", STILL) as driver:
        await driver.press("right", *["space"] * 5, "enter")
        assert "Count the rounds" in driver.text
        await driver.click("← Previous")
        assert "Follow it through" in driver.text


async def test_only_a_first_try_scores(at):
    async with at(None, STILL) as driver:
        await driver.press("e", "4", "right", "right", "enter")
        assert "Not that one" in driver.text
        await driver.press("down", "enter", "enter")
        await driver.click("Yes, or some orders")
        await driver.press("enter")
        assert "✓ 1 right" in driver.text
        await driver.click("Shuffles")
        await driver.press("right", "right", "2", "enter", "1", "enter")
        assert driver.app.preferences.lessons == {"shuffle": 1}


async def test_leaving_stops_the_work_and_keeps_no_progress(at):
    async with at("learn/edge") as driver:
        crowd = driver.app.screen.slate.exhibit
        await driver.press("space", "escape")
        spins = crowd.reached
        await driver.wait()
        assert 0 < spins == crowd.reached
        assert "0 of 7 done" in driver.text


@pytest.mark.parametrize("name", WALKS)
def test_the_text_fits(name):
    script = script_of(name)
    assert all(len(wrap(step.text, 78)) <= 3 and len(step.banner) <= 80 for step in script.steps)
    assert all(len(wrap(each.ask, 74)) <= 2 for each in script.questions)


def test_a_lesson_is_found_by_number_or_name():
    assert read_lesson("3") == read_lesson("Bias") == LESSONS[2]
    with pytest.raises(Refusal, match="use 1 to 7"):
        read_lesson("8")


def test_eight_bit_words_are_rejected_from_204_up(monkeypatch):
    words = iter([*range(255, -1, -1)])
    monkeypatch.setattr(Stream, "word", lambda self: next(words))
    stream = bias.ByteStream(Seeds("", "", 0))
    assert [stream.below(68) for _ in range(204)] == [word % 68 for word in range(203, -1, -1)]


def test_the_naive_shuffle_has_the_paths_that_the_answer_gives(monkeypatch):
    picks = (pick for path in product(range(3), repeat=3) for pick in path)
    monkeypatch.setattr(Stream, "below", lambda self, n: next(picks))
    orders = Counter()
    for _ in range(27):
        shuffle.naive_shuffle(Stream(Seeds("", "", 0)), cards := list("ABC"))
        orders[tuple(cards)] += 1
    assert sorted(orders.values()) == [4, 4, 4, 5, 5, 5]


def test_a_martingale_doubles_after_a_loss_and_resets_after_a_win():
    red, black = Spin(1), Spin(2)
    assert edge.settled(100, 200_00, black) == (-200_00, 400_00)
    assert edge.settled(100, 200_00, red) == (200_00, 50_00)
    assert edge.settled(0, 50_00, black) == (-50_00, 50_00)
