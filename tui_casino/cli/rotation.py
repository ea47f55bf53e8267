"""`seeds rotate`: reveals the pair's seed, begins the next pair, and checks every bet."""

from msgspec.structs import asdict

from tui_casino.cli.door import admitted
from tui_casino.cli.options import Options
from tui_casino.cli.output import Progress
from tui_casino.games.receipt import to_json
from tui_casino.games.text import printable, read_commitment, read_own_seed
from tui_casino.house.slips import PairSlip

BETS_AT_ONCE = 1000


def rotate(options: Options, client_seed: str, commitment: str | None) -> int:
    from tui_casino.house.journal import cover
    from tui_casino.verify.receipts import Reckoning

    read_own_seed(client_seed)
    noted = None if commitment is None else read_commitment(commitment)
    with admitted(options) as (house, player):
        with house.ledger.transaction():
            expected = noted or house.pairs.shown(player).next_commitment
            rotation = house.pairs.rotate(player, expected, client_seed)
        old, seed = rotation.ended, rotation.server_seed
        if not options.json:
            print(f"Revealed     {seed}\nCommitted    {old.commitment}")
            print(f"Client seed  {printable(old.client_seed)}", flush=True)
        reckoning, last = Reckoning(old.commitment, old.client_seed, old.nonce, seed), 0
        with house.ledger.snapshot(), Progress("bets", old.nonce) as progress:
            while page := house.archive.on_pair(player, old.commitment, last, BETS_AT_ONCE):
                reckoning.add(entry.receipt for entry in page)
                progress.advance(len(page))
                last = page[-1].number
        with house.ledger.transaction():
            cover(house, player, old.commitment, reckoning.held.runs())
    if options.json:
        revealed = {"server_seed": seed, **asdict(old), "checked": reckoning.seen}
        problems = [*reckoning.problems()]
        print(to_json({"revealed": revealed, "pair": rotation.begun, "problems": problems}))
    else:
        print(f"{reckoning.summary}\n")
        print_pair(rotation.begun)
    return 0 if reckoning.holds else 1


def print_pair(pair: PairSlip) -> None:
    print("The seed pair in play, for `bet --scheme floats`")
    print(f"Commitment   {pair.commitment}\nClient seed  {printable(pair.client_seed)}")
    print(f"Nonce        {pair.nonce}\nNext pair    {pair.next_commitment}")
