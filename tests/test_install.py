"""Installed outside the checkout, the casino has all its files and plays a round."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.terminal import Terminal

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.install


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def wheel(folder):
    run("uv", "build", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".*cache"))
    who = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for command in ["init"], ["add", "."], [*who, "commit", "-m", "Test"]:
        run("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}"


def files_in(package):
    files = (path for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(package): path.read_bytes() for path in files}


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_is_whole_and_plays(casino, tmp_path, source):
    venv = tmp_path / "venv"
    run("uv", "venv", "--python", sys.executable, venv)
    run("uv", "pip", "install", "--python", venv, source(tmp_path / "source"))
    (installed,) = venv.glob("lib/*/site-packages/tui_casino")
    assert files_in(installed) == files_in(ROOT / "tui_casino")

    env = {name: value for name, value in casino.env.items() if name != "PYTHONPATH"}
    command = os.fspath(venv / "bin" / "tui-casino")
    for table in "keno", "slots":
        run(command, "bet", table, env=env, cwd=tmp_path)
    with Terminal([command, "learn", "1"], env, cwd=tmp_path) as terminal:
        terminal.sees("A house that promises nothing")
    with Terminal([command, "play", "plinko"], env, cwd=tmp_path) as terminal:
        terminal.sees("Next round is sealed by")
        terminal.send(b" v")
        terminal.sees("✓ seed matches its commitment   ✓ result   ✓ payout")
        terminal.sees("esc Back")  # The last line: until then, part of the table still shows.
        terminal.send(b"\x1b")
        terminal.sees("Drop (space)")
        terminal.send(b"?")
        terminal.sees("equal chance")
