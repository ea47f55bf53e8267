"""The commands that the README and the docs show."""

import os
import re
import shlex
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support import COMMAND
from tui_casino.cli import commands

ROOT = Path(__file__).parent.parent
PAGES = {
    path.name: path.read_text("utf-8").replace("uv run ", "")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
pytestmark = pytest.mark.skipif(os.name != "posix", reason="the examples are for sh")


def examples(page, language):
    blocks = "".join(re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL))
    return re.findall(r"^(?:\$ )?(tui-casino .+)", blocks, re.MULTILINE)


@pytest.fixture
def shell(casino, tmp_path):
    env = {**casino.env, "PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"}
    return lambda line: subprocess.run(line, shell=True, env=env, cwd=tmp_path).returncode


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page, "sh")])
def test_the_commands_that_a_page_shows_work(shell, page):
    assert [example for example in examples(page, "sh") if shell(example)] == []


def test_the_audit_finds_the_edit_that_a_class_is_shown(shell, tmp_path):
    *before, audit = examples("ledger.md", "console")
    assert not any(map(shell, [*before, audit]))
    path, edit = shlex.split(re.search(r"\$ sqlite3 (.+)", PAGES["ledger.md"])[1])
    with closing(sqlite3.connect(tmp_path / path)) as ledger, ledger:
        ledger.execute(edit)
    assert shell(audit) == 1


def test_a_teacher_gets_the_results_from_the_folder_that_was_served(shell, tmp_path):
    serve, results = examples("teaching.md", "console")
    assert shell(f"{serve.partition(' serve ')[0]} balance") == shell(results) == 0
    assert (tmp_path / results.split()[-1]).read_text("utf-8")


@pytest.mark.parametrize("page", PAGES)
def test_even_a_command_that_needs_a_terminal_or_a_network_has_the_options_shown(page):
    for line in re.findall(r"(?:`|^\$ |^ExecStart=\S+/)tui-casino ([^`|>#\n]+)", PAGES[page], re.M):
        done = CliRunner().invoke(commands.casino, [*shlex.split(line), "--help"])
        assert done.exit_code == 0, (line, done.output)
