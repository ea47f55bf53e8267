import pytest

from tests.ui.driving import Driver
from tui_casino.games.registry import GAMES
from tui_casino.ui.tables.plinko_cabinet import Pyramid
from tui_casino.ui.tables.registry import LISTINGS, art_of, help_of


def test_every_game_is_in_the_lobby_with_a_picture_and_help():
    assert [listing.game for listing in LISTINGS] == list(GAMES)
    for name, game in GAMES.items():
        assert art_of(name)["lobby"].width == 16 and game.title in help_of(name)


@pytest.mark.parametrize("rows", range(8, 17))
def test_the_pyramid_is_whole_and_clear_of_the_corner_panels(rows):
    for width, height in (80, 17), (95, 20), (80, 33), (95, 60), (200, 17), (120, 19):
        pyramid = Pyramid.fit(rows, width, height)
        assert pyramid.top >= 0 and pyramid.x(rows, 0) - pyramid.across / 2 >= 0
        beside_panels = (pyramid.peg(row, 0) for row in range(rows))
        assert all(x > 24 for x, y in beside_panels if y < 2 * 8)


@pytest.mark.parametrize("table", GAMES)
async def test_a_board_draws_at_any_size_and_moment_and_then_comes_to_rest(house, player, table):
    async with Driver(house, player, table).running() as driver:
        for size in (1, 1), (96, 27), (80, 50), (250, 70), (80, 24):
            await driver.pilot.resize_terminal(*size)
            await driver.press("space")
            for seconds in 0.01, 0.3, 0.6:
                await driver.wait(seconds)
        assert driver.app.screen.board.stage.latest
        for _ in range(2):  # A turn may have to run out, and then the round be shown.
            await driver.wait(100)
        assert not driver.app.screen.board.moving
