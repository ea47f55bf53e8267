import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.terminal import Terminal

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "tui_casino"]


def follow_the_page(folder):
    """Each block is the file named before it. In a diff, a line goes after the one above."""
    page = (ROOT / "docs" / "adding-a-table.md").read_text("utf-8")
    for name, kind, text in re.findall(r"(?ms)^`(tui_casino/\S+)`.*?```(\w+)\n(.*?)```", page):
        file = folder / name
        if kind == "diff":
            additions, text = re.findall(r"(?m)^ (.+\n)\+(.+\n)", text), file.read_text("utf-8")
            for above, added in additions:
                text = text.replace(above, above + added)
        file.write_text(text, "utf-8")


@pytest.mark.skipif(os.name != "posix", reason="it plays on a pseudo-terminal")
def test_the_table_that_the_manual_adds_plays_exports_verifies_and_audits(casino, tmp_path):
    assert casino("bet", "dice").returncode == 0  # The ledger is older than the table.
    shutil.copytree(ROOT / "tui_casino", tmp_path / "copy" / "tui_casino")
    follow_the_page(tmp_path / "copy")
    env = {**casino.env, "PYTHONPATH": str(tmp_path / "copy"), "PYTHONSAFEPATH": "1"}

    def run(*arguments, **options):
        return subprocess.check_output([*COMMAND, *arguments], env=env, text=True, **options)

    with Terminal([*COMMAND, "play", "die"], env) as terminal:
        terminal.sees("Will it be a 6?")
        terminal.send(b" ")
        terminal.sees("✓ payout")
        terminal.send(b"v")
        terminal.sees("Verify round 0")
    assert json.loads(run("odds", "die", "--json"))["rtp"] == 0.99
    run("bet", "die", "--set", "call=2", "--rounds", "20")
    assert run("verify", "-", input=run("export", "--format", "csv")) == "22 records: 22 ok.\n"
    assert "22 rounds replayed" in run("audit")
