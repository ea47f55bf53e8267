import pytest

from tests.ui.driving import LARGE, SMALL
from tests.ui.scenes import SCENES, staged

# Every scene is kept at 80×24, and one of each screen at the large size too.
ONLY_SMALL = (
    *("-before", "-after", "-worst", "-cashed-out", "-fallen", "-burst", "-light", "-open-round"),
    *("-empty", "-export", "-tampered", "-commands", "-sealed", "-cause"),
)
SHOTS = {f"{name}-80x24": (name, SMALL) for name in SCENES} | {
    f"{name}-140x40": (name, LARGE) for name in SCENES if not name.endswith(ONLY_SMALL)
}


@pytest.mark.parametrize("shot", SHOTS)
def test_screen(snap_compare, house, player, shot):
    name, size = SHOTS[shot]
    driver, play = staged(name, house, player)
    assert snap_compare(driver.app, terminal_size=size, run_before=play)
