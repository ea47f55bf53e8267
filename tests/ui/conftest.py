import pytest

from tests.ui.driving import SMALL, Driver


@pytest.fixture
def at(house, player):
    """Runs the app at a table, or in the lobby."""
    return lambda table, preferences=None, size=SMALL: Driver(
        house, player, table, preferences
    ).running(size)


@pytest.fixture
def receipts(house, player):
    return lambda: list(house.archive.receipts(player))
