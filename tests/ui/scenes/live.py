from tests.company import join
from tests.support import rig_room, sha256
from tests.ui.scenes import TEN, scene
from tests.ui.scenes.spins import EVERY_SPOT, SPREAD, set_to
from tui_casino.games.credits import MAX_STAKE
from tui_casino.games.hands import total
from tui_casino.games.roulette import RouletteParams
from tui_casino.ledger.accounts import MINT, Cause

ROULETTE, BLACKJACK = "live-roulette", "live-blackjack"
NAMES = ("ada", "brian", "carmen", "dmitri", "evangeline", "farouk")
KEYS = {"insure": "i", "split": "p", "hit": "h", "stand": "s"}
CROWDED_SHOE = sha256("crowded 3892")
"""Seven seats that always split get 17 hands from it: too rare to search for on every run."""


def on_pocket(house, pocket=17):
    rig_room(house, ROULETTE, lambda spin: spin.pocket == pocket)


def with_cards(house, *ranks):
    """Each of the first cards is one of the ranks given for it."""

    def wanted(shoe):
        return all(card[0] in r for card, r in zip(shoe.cards, ranks, strict=False))

    rig_room(house, BLACKJACK, wanted)


def with_seed(house, seed):
    house.ledger.rooms.add(BLACKJACK, seed, sha256(seed))


def entering(table, rig, *arguments):
    """From the lobby, as a room can be rigged only before anyone is in it."""

    async def step(driver):
        rig(driver.house, *arguments)
        await driver.app.action_open_table(table)
        await driver.settle()

    return step


def company(count, rich=False):
    async def step(driver):
        table, ledger = driver.app.screen.sitting.game.name, driver.house.ledger
        driver.guests = await join(driver.floor, table, *NAMES[:count])
        with ledger.transaction():
            for guest in driver.guests * rich:
                ledger.accounts.move(MINT, guest.place.player.id, 10 * MAX_STAKE, Cause.REFILL)
        await driver.settle()

    return step


def betting(*bets):
    """For each guest in turn, a stake, or a stake and its chips."""

    async def step(driver):
        for guest, bet in zip(driver.guests, bets, strict=False):
            await (guest.bet(bet) if isinstance(bet, int) else guest.bet(bet[0], chips=bet[1]))
        await driver.settle()

    return step


def playing(until=None):
    """Every seat insures and splits where it can, and hits to 17, until it is that seat's turn."""

    async def step(driver):
        guests = {guest.place.player.id: guest for guest in driver.guests}
        await driver.wait(5)
        while mover := next((p for p in driver.guests[0].scene.punters if p.view.legal), None):
            view = mover.view
            if view.seat == until:
                break
            usual = "hit" if total(view.hands[view.turn].cards) < 17 else "stand"
            move = next((move for move in ("insure", "split") if move in view.legal), usual)
            if mover.player in guests:
                await guests[mover.player].move(move)
            else:
                await driver.settle()
                await driver.wait(5)
                await driver.press(KEYS[move])
        await driver.settle()
        await driver.wait(5)

    return step


CHIPS = (25_00, "black"), (15_00, "14:5,29-32:5,dozen3:5"), (100_00, "odd:60,17:15,column3:25")
LAID = (entering(ROULETTE, on_pocket), company(3), set_to(RouletteParams(SPREAD)))
TOP = [(MAX_STAKE, spot) for spot in ("17", "red", "0", "16-17", "dozen2", "36")]
scene("live-roulette-before", None, *LAID, betting(*CHIPS), 6, "up", "up", "up")
scene("live-roulette-during", None, *LAID, betting(*CHIPS), "space", 1.5)
scene("live-roulette-after", None, *LAID, betting(*CHIPS), "space", 2.1, 5)
scene(
    "live-roulette-worst",
    None,
    *(entering(ROULETTE, on_pocket), company(6, rich=True), set_to(RouletteParams(EVERY_SPOT))),
    *(betting(*TOP), "space", 2.1, 5),
)

STAKES = 25_00, 5_00, 100_00, 12_50, 50_00, 2_00
PAIR = (entering(BLACKJACK, with_cards, "9T", "A", "QK", "89T", "456", "789"), company(1), *TEN)
SEVEN = (entering(BLACKJACK, with_seed, sha256("crowded 0")), company(6), *TEN)
scene("live-blackjack-before", None, *SEVEN, betting(*STAKES[:2]), "space", 4)
scene("live-blackjack-during", None, *SEVEN, betting(*STAKES), "space", playing(until=6))
scene("live-blackjack-after", None, *PAIR, betting(25_00), "space", playing())
scene(
    "live-blackjack-worst",
    None,
    *(entering(BLACKJACK, with_seed, CROWDED_SHOE), company(6, rich=True), *TEN),
    *(betting(*[MAX_STAKE - 1] * 6), "space", playing()),
)
