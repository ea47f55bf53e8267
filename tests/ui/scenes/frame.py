from tests.ui.scenes import ROUND, TEN, scene

SHOWER = ("space", 0.17) * 12
TURN = ("space", 1)
THREE_GEMS = (*TEN, *TURN * 2, "right", *TURN, "up", *TURN)

scene("lobby", None)
scene("settings", None, "s")
scene("lobby-light", None, "s", "right", "escape")
scene("dice", "dice", *TEN, *ROUND * 7)
scene("limbo-flying", "limbo", *TEN, *ROUND * 5, "space", 0.5)
scene("limbo", "limbo", *TEN, *ROUND * 6)
scene("plinko", "plinko", *TEN, *SHOWER * 3)
scene("mines", "mines", *THREE_GEMS, "left")
scene("mines-burst", "mines", *THREE_GEMS, "down", "left", "left", "space", 0.45)
scene("mines-cashed-out", "mines", *THREE_GEMS, "c", 5)
scene("verify", "plinko", *TEN, *ROUND, "v")
scene("verify-tampered", "dice", *TEN, *ROUND, "v", "t")
scene("verify-commands", "dice", *TEN, *ROUND, "v", "end")
scene("odds", "plinko", *TEN, "o")
scene("help", "mines", "?")
scene("own-seed", "dice", "y", *"lucky")
