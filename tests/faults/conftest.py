import traceback
from contextlib import contextmanager

import pytest

from tui_casino.cli import _run
from tui_casino.games.refusal import Refusal


@pytest.fixture
def bearing():
    """A block that may be refused. Other errors fail the test at its end, each kind told once."""
    errors = {}

    @contextmanager
    def block(given):
        try:
            yield
        except Refusal:
            pass
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1][:3]
            said = f"Given {given!r:.600}\n{traceback.format_exc(-4):.2000}"
            errors.setdefault((type(error), place), said)

    yield block
    if errors:
        pytest.fail("\n".join(errors.values()), pytrace=False)


@pytest.fixture
def command(casino, capsys, monkeypatch):
    """Runs a command in this process, and gives its status and output. If it fails, it says why."""
    monkeypatch.setenv("TUI_CASINO_HOME", str(casino.home))

    def run(*arguments):
        capsys.readouterr()
        status, said = _run([*map(str, arguments)]), capsys.readouterr()
        assert status == 0 or "".join(said).strip()
        return status, said.out

    return run
