from tests.ui.scenes import ROUND, TEN, scene
from tui_casino.games.tnt import dig

DROP = ("space", 5)


def falls_on(floor):
    return lambda driver: driver.rig(lambda floors: floors.falls_on_floor == floor)


def digs(rows, boost):
    def wanted(shaft):
        return any(row.row in rows and row.boost >= boost for row in dig(shaft)[-1:])

    return lambda driver: driver.rig(wanted)


THREE_FLOORS = (*TEN, falls_on(7), *ROUND, *DROP * 3)

scene("tower-before", "tower")
scene("tower-during", "tower", *THREE_FLOORS)
scene("tower-after", "tower", *THREE_FLOORS, *DROP, "c", 0.8)
scene("tower-fallen", "tower", *THREE_FLOORS, *DROP * 4)
scene("tower-worst", "tower", *TEN, falls_on(None), *ROUND, *DROP * 14)
scene("tnt-before", "tnt")
scene("tnt-during", "tnt", *TEN, digs(range(40, 55), 2), "space", 3.3)
scene("tnt-after", "tnt", *TEN, digs(range(20, 23), 2), *ROUND)
scene("tnt-worst", "tnt", *TEN, digs([79], 4), *ROUND)
