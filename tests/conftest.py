import compileall
import gc
import os
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings

import tui_casino
from tests.support import Casino, known_house
from tui_casino.ledger.ledger import Ledger
from tui_casino.ui.internals.sharing import share_the_process

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Snapshots must not depend on the terminal that runs the tests.
os.environ.pop("NO_COLOR", None)
os.environ |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}


def pytest_configure(config):
    # Hundreds of tests start the command, which must not compile itself each time.
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(tui_casino.__file__).parent, quiet=1)


def pytest_collection_finish():
    gc.freeze()
    gc.set_threshold(20_000)
    share_the_process()  # So that the stylesheets are parsed once.


@pytest.fixture
def casino(tmp_path):
    return Casino(tmp_path / "home")


@pytest.fixture
def ledger(casino):
    with closing(Ledger(casino.home)) as ledger:
        yield ledger


@pytest.fixture
def house(ledger):
    return known_house(ledger)


@pytest.fixture
def player(house):
    with house.ledger.transaction():
        return house.admit("player")
