import os
from contextlib import closing

import pytest
from hypothesis import settings

from tests.support import Casino, known_house
from tui_casino.ledger.ledger import Ledger

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Snapshots must not depend on the terminal that runs the tests.
os.environ.pop("NO_COLOR", None)
os.environ |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}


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
