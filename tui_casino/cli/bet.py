import re
import sys
from collections.abc import Mapping

from msgspec.structs import asdict

from tui_casino.cli.door import admitted
from tui_casino.cli.options import Options
from tui_casino.cli.output import Progress, note
from tui_casino.games.credits import MIN_STAKE, pay, plain, read_stake, shown, signed, times
from tui_casino.games.fields import read_fields, read_params, spelled
from tui_casino.games.game import AnyGame
from tui_casino.games.receipt import to_json
from tui_casino.games.refusal import Refusal
from tui_casino.games.registry import read_game
from tui_casino.games.round import SCHEME, story
from tui_casino.games.text import (
    counted,
    read_choice,
    read_commitment,
    read_own_seed,
    read_whole,
)
from tui_casino.house.batch import Plan, play
from tui_casino.house.slips import Turn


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
    read_choice(scheme, [SCHEME], "the scheme")
    plan = Plan(
        game,
        MIN_STAKE if stake is None else read_stake(stake),
        read_params(game, params),
        tuple(game.read_move(move) for move in re.split("[,;]", moves) if move.strip()),
        read_whole(rounds, "--rounds"),
        refill,
        read_own_seed(client_seed),
        "" if commitment is None else read_commitment(commitment),
    )
    if plan.rounds < 1:
        raise Refusal("--rounds must be at least 1")

    def may_resume(turn: Turn) -> None:
        """Moves meant for one bet must not be spent on another."""
        view = turn.view
        asked = read_fields(game.params_type, params, "a param")
        if (
            (stake is not None and plan.stake != view.stake)
            or not asked.items() <= asdict(view.params).items()
            or plan.client_seed not in ("", turn.client_seed)
            or plan.commitment not in ("", turn.seal.commitment)
        ):
            raise Refusal(
                f"another round is open ({shown(view.stake)} on {spelled(view.params)}): "
                f"finish it with `bet {game.name} --moves …` and no other option"
            )

    settled = profit = 0
    line = _as_json if options.json else _as_text
    with admitted(options) as (house, player):
        with Progress("rounds", plan.rounds, wanted=not sys.stdout.isatty()) as progress:
            for turns in play(house, player, plan, may_resume):
                print("".join(f"{line(game, turn)}\n" for turn in turns), end="", flush=True)
                receipts = [turn.receipt for turn in turns if turn.receipt]
                settled += len(receipts)
                profit += sum(receipt.payout - receipt.wagered for receipt in receipts)
                progress.advance(len(turns))
        if not options.json:
            with house.ledger.snapshot():
                balance = house.purse(player).balance
            so_far = f"{counted(settled, 'round')}, {signed(profit)}. " if settled else ""
            note(f"{so_far}The balance is {shown(balance)} virtual credits.")


def _as_json(game: AnyGame, turn: Turn) -> str:
    if turn.receipt:
        return turn.receipt.as_json()
    view = turn.view
    return to_json(
        {
            "open": True,
            "game": game.name,
            "commitment": turn.seal.commitment,
            "client_seed": turn.client_seed,
            "nonce": turn.seal.nonce,
            "params": view.params,
            "stake": plain(view.stake),
            "moves": view.moves,
            "multiplier": float(view.multiplier),
            "worth": plain(pay(view.stake, view.multiplier)),
            "legal": list(view.legal),
        }
    )


def _as_text(game: AnyGame, turn: Turn) -> str:
    view, name = turn.view, f"{game.title} round {turn.seal.nonce}"
    if turn.receipt:
        return f"{name}  {story(game, view, turn.receipt.outcome)}"
    return (
        f"{name} is open: {shown(view.stake)} on {spelled(view.params)}, "
        f"now at {times(view.multiplier)} after {' '.join(view.moves) or 'no moves'}.\n"
        f"Go on with `bet {game.name} --moves …`: {' '.join(view.legal)}"
    )
