import pytest

from tests.ui.driving import LARGE, SMALL
from tests.ui.scenes import SCENES, staged


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x40"])
@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, house, player, name, size):
    driver, play = staged(name, house, player)
    assert snap_compare(driver.app, terminal_size=size, run_before=play)
