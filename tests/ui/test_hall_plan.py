import pytest

from tui_casino.games.registry import GAMES
from tui_casino.ui.tables.registry import LISTINGS
from tui_casino.ui.widgets.hall_plan import LEAST_SIGN, plan
from tui_casino.ui.widgets.tile import Tile


@pytest.mark.parametrize("more", range(6))
def test_the_smallest_lobby_has_room_for_more_tables_with_every_title_whole(more):
    listings = (*LISTINGS[:1] * more, *LISTINGS)
    tiles = [Tile(listing, GAMES[listing.game].title) for listing in listings]
    layout = plan(tiles, 0, 80, 21)
    assert layout.sign >= LEAST_SIGN and len(layout.chips) == len(tiles)
    for index, chip in layout.chips.items():
        assert chip.width > len(tiles[index].title) and chip.right <= 80 and chip.bottom < 21
