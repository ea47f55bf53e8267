import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from msgspec.structs import asdict

from tui_casino.cli.door import admitted
from tui_casino.cli.options import Options, read_rounds
from tui_casino.cli.output import Progress, note
from tui_casino.games.credits import (
    MIN_STAKE,
    check_stake,
    pay,
    plain,
    read_stake,
    shown,
    signed,
)
from tui_casino.games.deal import BlackjackView
from tui_casino.games.draw import FLOATS, WORDS
from tui_casino.games.fields import read_fields, read_params, spelled_bet
from tui_casino.games.game import AnyGame
from tui_casino.games.ladder import LadderView
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import read_game
from tui_casino.games.round import story
from tui_casino.games.schemes import PAIRED, on_a_pair
from tui_casino.games.text import counted, read_choice, read_commitment, read_own_seed
from tui_casino.house.batch import Batch
from tui_casino.house.house import House, check_solo
from tui_casino.house.slips import Turn
from tui_casino.ledger.accounts import Player
from tui_casino.strategy.staking import Run, Staking
from tui_casino.strategy.tactics import read_tactic


def bet(
    options: Options,
    table: str,
    stake: str | None,
    params: Mapping[str, str],
    moves: str,
    rounds: str,
    client_seed: str,
    commitment: str | None,
    scheme: str,
    refill: bool,
) -> None:
    game = read_game(table)
    check_solo(game)
    if read_choice(scheme, [WORDS, FLOATS], "the scheme") == FLOATS:
        game = _paired(game, client_seed)
    chosen = read_params(game, params)
    amount = (game.stake_of(chosen) or MIN_STAKE) if stake is None else read_stake(stake)
    seat = game.seat(check_stake(amount), chosen)
    first = Batch(
        Run(game, seat, Staking(read_rounds(rounds)), read_tactic(game, moves)),
        refill,
        read_own_seed(client_seed),
        "" if commitment is None else read_commitment(commitment),
    )

    def may_resume(turn: Turn) -> None:
        """Moves meant for one bet must not be spent on another."""
        view = turn.view
        asked = read_fields(game.params_type, params, "a param")
        if (
            (stake is not None and amount != view.stake)
            or not asked.items() <= asdict(view.params).items()
            or first.client_seed not in ("", turn.client_seed)
            or first.commitment not in ("", turn.seal.commitment)
        ):
            raise Refusal(
                f"another round is open ({spelled_bet(view.stake, view.params)}): "
                f"finish it with `bet {game.name} --moves …` and no other option"
            )

    settled = profit = 0
    line, total = _as_json if options.json else _as_text, first.run.staking.rounds
    with admitted(options) as (house, player):
        with Progress("rounds", total * game.salvo(chosen), not sys.stdout.isatty()) as progress:
            for batch in _stored(house, player, first, may_resume):
                print("".join(f"{line(game, turn)}\n" for turn in batch.turns), end="", flush=True)
                settled += sum(turn.receipt is not None for turn in batch.turns)
                profit = batch.run.profit
                progress.advance(len(batch.turns))
        if not options.json:
            with house.ledger.snapshot():
                balance = house.purse(player).balance
            so_far = f"{counted(settled, 'round')}, {signed(profit)}. " if settled else ""
            note(f"{so_far}The balance is {shown(balance)} virtual credits.")


def _paired(game: AnyGame, client_seed: str) -> AnyGame:
    if client_seed:
        raise Refusal("a seed pair keeps its client seed: change it with `seeds rotate`")
    if (paired := on_a_pair(game)) is None:
        raise Refusal(f"the scheme floats is played at {', '.join(g.name for g in PAIRED)} only")
    return paired


def _stored(
    house: House, player: Player, batch: Batch, may_resume: Callable[[Turn], None]
) -> Iterator[Batch]:
    while True:
        with house.ledger.transaction():
            # Looked for at each commit, as another terminal may have opened one meanwhile.
            if turn := house.standing(player, batch.run.game).open:
                may_resume(turn)
            batch.play(house, player, turn)
        yield batch
        if batch.refusal:
            raise batch.refusal
        if batch.is_last:
            return
        batch = replace(batch, turns=[], client_seed="", commitment="")


def _as_json(game: AnyGame, turn: Turn) -> str:
    if turn.receipt:
        return turn.receipt.as_json()
    view = turn.view
    board: dict[str, object] = {}
    if isinstance(view, LadderView):
        board = {
            "multiplier": float(view.multiplier),
            "worth": plain(pay(view.stake, view.multiplier)),
            "chances": {move: float(step.chance) for move, step in view.steps.items()},
            "seen": view.seen,
        }
    elif isinstance(view, BlackjackView):
        board = {"hands": [h.cards for h in view.hands], "turn": view.turn, "dealer": view.dealer}
    return to_json(
        {
            "open": True,
            "scheme": FLOATS if turn.seal.pair_seed else WORDS,
            "game": game.name,
            "commitment": turn.seal.commitment,
            "client_seed": turn.client_seed,
            "nonce": turn.seal.nonce,
            "params": view.params,
            "stake": plain(view.stake),
            "wagered": plain(view.wagered),
            "moves": view.moves,
            "legal": list(view.legal),
            **board,
        }
    )


def _as_text(game: AnyGame, turn: Turn) -> str:
    view, name = turn.view, f"{game.title} round {turn.seal.nonce}"
    name += " of the pair" * bool(turn.seal.pair_seed)
    if turn.receipt:
        return f"{name}  {story(game, view, turn.receipt.outcome)}"
    return (
        f"{name} is open: {spelled_bet(view.stake, view.params)}, "
        f"now {game.situation(view)} after {' '.join(view.moves) or 'no moves'}.\n"
        f"Go on with `bet {game.name} --moves …`: {' '.join(view.legal)}"
    )
