import os
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from tests.support import vectors, words
from tui_casino.verify.check import check
from tui_casino.verify.proof import commands
from tui_casino.verify.record import read_record
from tui_casino.verify.steps import walk

HOSTILE = "'\"; touch owned #`touch owned`$(touch owned)!!%PATH%\\ \n\x1b[2J żółć 運"


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.check_output(
        command.text, shell=True, cwd=folder, env={**os.environ, "PATH": path}, text=True
    ).strip()


def recorded(vector, **changes):
    return read_record(
        {
            **vector,
            "outcome": {},
            "rules": None,
            "params": {key: str(value) for key, value in vector["params"].items()},
            **changes,
        },
        {},
    )


@pytest.mark.parametrize("vector", vectors("edges", "receipts"), ids=lambda vector: vector["game"])
def test_the_offered_commands_print_what_the_view_shows(vector, tmp_path):
    record = recorded(vector)
    offered = commands(record)
    printed = [run(command, tmp_path) for command in offered]
    assert printed == [command.prints for command in offered]

    shown = "".join(
        text for step in walk(record, check(record)) for line in step.lines for text, _ in line
    )
    drawn = printed[1].split()
    assert printed[0] == vector["commitment"]
    assert drawn == [str(word) for word in islice(words(*record.seeds), len(drawn))]
    assert all(value in shown for value in [printed[0], *drawn, *printed[2:]])
    if vector["game"] == "dice":
        assert float(printed[2]) == vector["outcome"]["roll"]


def test_a_long_draw_folds_but_keeps_its_rejections_and_its_last_word():
    record = recorded(next(v for v in vectors("edges") if v["game"] == "blackjack"))
    lines = [
        "".join(text for text, _ in line)
        for step in walk(record, check(record), whole=False)
        for line in step.lines
    ]
    text = "\n".join(lines)
    assert "→ rejected" in text and "swap places 1 and" in text and "296 more words" in text
    assert len(lines) < 45


def test_the_commands_are_safe_to_paste_whatever_the_seeds_hold(tmp_path):
    record = recorded(vectors("edges")[0], client_seed=HOSTILE, server_seed=HOSTILE)
    for command in commands(record):
        assert run(command, tmp_path) == command.prints
        assert command.text.isascii() and command.text.isprintable()
        assert not set("$`!") & set(command.text) and command.text.count('"') == 2
    assert not list(tmp_path.iterdir())
