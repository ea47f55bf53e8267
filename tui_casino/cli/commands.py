"""The commands and their options. What each one does is in the module of its name."""

import gc
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from click import Argument, Option

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import quoted


def _pairs(context: click.Context, option: click.Parameter, texts: list[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in texts:
        key, equals, value = text.partition("=")
        if not equals:
            raise Refusal(f"{option.opts[0]} takes KEY=VALUE, not {quoted(text)}")
        if pairs.setdefault(key, value) != value:
            raise Refusal(f"{quoted(key)} is given twice")
    return pairs


def _key_values(flag: str, name: str, help: str) -> Option:
    return Option([flag, name], multiple=True, metavar="KEY=VALUE", callback=_pairs, help=help)


SHARED = [
    Option(["--data-dir"], type=Path, metavar="DIR", help="Where the ledger lives."),
    Option(["--player"], metavar="NAME", help="Which local player."),
    Option(["--json"], is_flag=True, help="Print JSON, where there is no screen."),
]
KIOSK = [
    Option(["--kiosk"], is_flag=True, help="A new guest for each visitor, and no way to a shell."),
    Option(
        ["--idle"],
        metavar="TIME",
        help="End a visit after so long with no input, as in 90s or 30m.",
    ),
]
TABLE = Argument(["table"])
SET = _key_values("--set", "params", "A param of the table, such as target=2.5.")
MOVES = Option(
    ["--moves"], default="", metavar="A,B,…", help="Such as A1,B2,cashout, or basic at Blackjack."
)


def _lazily(target: str) -> Callable[..., int | None]:
    def call(**given: Any) -> int | None:
        from tui_casino.cli.options import Options

        # The shared options may stand before the command or after it.
        context: click.Context | None = click.get_current_context()
        if context and context.invoked_subcommand:
            return None
        while context := context and context.parent:
            for name in context.params.keys() & given.keys():
                if given[name] in (None, False):
                    given[name] = context.params[name]
        shared = {name: given.pop(name) for name in ("data_dir", "player", "json")}
        module, function = target.split(":")
        gc.disable()  # What an import makes stays to the end, so none of it is worth a search.
        run: Callable[..., int | None] = getattr(
            import_module(f"tui_casino.cli.{module}"), function
        )
        gc.freeze()
        gc.enable()
        return run(Options(**shared), **given)

    return call


def _command(
    target: str, help: str, *params: click.Parameter, under: click.Group | None = None
) -> None:
    name = target.partition(":")[2]
    (under or casino).add_command(
        click.Command(name, callback=_lazily(target), params=[*params, *SHARED], help=help)
    )


def _group(target: str, help: str) -> click.Group:
    """A command that has others under it, and also does something by itself."""
    name, run = target.partition(":")[2], _lazily(target)
    group = click.Group(name, invoke_without_command=True, callback=run, params=SHARED, help=help)
    casino.add_command(group)
    return group


@click.group(
    invoke_without_command=True,
    params=[*KIOSK, *SHARED],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tui-casino")
@click.pass_context
def casino(context: click.Context, /, **shared: Any) -> int | None:
    """A provably fair casino. Its credits are virtual and have no value.

    With no command, it opens the lobby.
    """
    return None if context.invoked_subcommand else _lazily("play:play")(table=None, **shared)


_command("play:play", "Open the lobby, or one table.", Argument(["table"], required=False), *KIOSK)
_command(
    "play:learn",
    "Open the lessons, or one by its number or name.",
    Argument(["lesson"], required=False),
    *KIOSK,
)
_command(
    "bet:bet",
    "Play a table with no screen.",
    TABLE,
    Option(["--stake"], metavar="N", help="Credits for each round.  [default: 1.00]"),
    SET,
    MOVES,
    Option(["--rounds"], default="1", metavar="N", help="How many rounds.  [default: 1]"),
    Option(["--client-seed"], default="", help="Your own seed, for the first round only."),
    Option(["--commitment"], metavar="HASH", help="Bet only if this is the pending commitment."),
    Option(["--scheme"], default="words", help="Or floats, on the seed pair.  [default: words]"),
    Option(["--refill"], is_flag=True, help="Refill whenever that is allowed."),
)
_command("account:balance", "Show the balance, and the totals at each table.")
_command(
    "rotation:rotate",
    "Reveal the pair's server seed, check all of its bets, and begin the next pair.",
    Option(["--client-seed"], default="", help="For the next pair.  [default: a random one]"),
    Option(["--commitment"], metavar="HASH", help="Rotate only if this is the next commitment."),
    under=_group("account:seeds", "Show the commitment at each table, and the seed pair."),
)
JOURNAL = _group("journal:journal", "List the seed pairs that you have noted, here and elsewhere.")
_command(
    "journal:note",
    "Note another site's COMMITMENT, before you play on it.",
    Argument(["commitment"]),
    Option(["--client-seed"], default="", help="The one that goes with it."),
    Option(["--site"], default="", metavar="NAME", help="Whose it is."),
    under=JOURNAL,
)
_command(
    "journal:reveal",
    "Add a revealed SEED. It exits 1 if that is not the one noted.",
    Argument(["seed"]),
    Option(["--commitment"], default="", metavar="HASH", help="Whose seed: its start will do."),
    under=JOURNAL,
)
_command(
    "journal:forget",
    "Take another site's COMMITMENT out. Its start will do.",
    Argument(["commitment"]),
    under=JOURNAL,
)
_command(
    "journal:export",
    "Write the journal as CSV.",
    Option(["-o", "--output"], default="-", metavar="FILE", help="[default: standard output]"),
    under=JOURNAL,
)
_command("odds:odds", "Show a table's paytable and its exact return.", TABLE, SET)
_command(
    "simulate:simulate",
    "Play many rounds by the real rules, with no ledger.\n\n"
    "With --balance, or any option after it, a crowd also follows an auto-bet plan, "
    "which gives the chance of ruin.",
    TABLE,
    Option(["--rounds"], default="100000", metavar="N", help="[default: 100000]"),
    SET,
    MOVES,
    Option(["--steps"], metavar="N", help="Take so many of the likeliest steps, and cash out."),
    Option(["--stake"], metavar="N", help="Credits for each round.  [default: 1.00]"),
    Option(["--seed"], help="Repeats an earlier run."),
    Option(["--csv"], metavar="FILE", help="Write the curves to a new file, or - to print them."),
    Option(["--balance"], metavar="N", help="What each player brings.  [default: 1000]"),
    Option(["--players"], metavar="N", help="[default: 1000]"),
    Option(["--plan-rounds"], metavar="N", help="The most that each plays.  [default: 100]"),
    Option(["--on-win"], metavar="PERCENT", help="Raise the stake after a win.  [default: reset]"),
    Option(["--on-loss"], metavar="PERCENT", help="100 is a martingale.  [default: reset]"),
    Option(["--stop-profit"], metavar="N", help="Leave when so far ahead."),
    Option(["--stop-loss"], metavar="N", help="Leave before losing more than this."),
)
_command(
    "account:export",
    "Write the player's settled rounds as receipts.",
    Option(
        ["--format", "form"],
        type=click.Choice(["jsonl", "csv", "phh"], case_sensitive=False),
        help="phh is for Hold'em's hands.  [default: by the file's suffix, or else jsonl]",
    ),
    Option(["-o", "--output"], default="-", metavar="FILE", help="[default: standard output]"),
)
_command(
    "serve:serve",
    "Serve the casino over SSH.\n\n"
    "Any address but loopback needs one of --authorized-keys, --code and --open.",
    Option(["--host"], default="127.0.0.1", show_default=True),
    Option(
        ["--port"], type=click.IntRange(0, 65535), default=2222, metavar="N", help="[default: 2222]"
    ),
    Option(["--authorized-keys"], type=Path, metavar="FILE", help="Only these keys get in."),
    Option(
        ["--code"],
        metavar="WORD",
        envvar="TUI_CASINO_CODE",
        help="A class code that all must type.",
    ),
    Option(["--open"], is_flag=True, help="Anyone who can reach it gets in."),
    Option(["--admin-keys"], type=Path, metavar="FILE", help="These keys open the console."),
    Option(
        ["--max-connections"],
        type=click.IntRange(1),
        default=200,
        metavar="N",
        help="[default: 200]",
    ),
    *KIOSK,
)
_command(
    "backup:backup",
    "Copy the ledger, even during play, into the new folder or .sqlite3 file TARGET.",
    Argument(["target"], type=Path),
)
_command("results:results", "Write everyone's progress in the lessons as CSV.")
_command("audit:audit", "Replay every round in the ledger, and check its books.")
_command(
    "verify:verify",
    "Check the records in FILES, or one round given by options.\n\n"
    "A file is JSON Lines, JSON, CSV or Stake's bet archive, and - is standard input. It exits 0 "
    "if all holds, 1 for a mismatch, 2 for invalid input, and 3 if something could not be checked.",
    Argument(["files"], nargs=-1),
    Option(["--game"], help="Such as dice or keno. Without it, only the seed is checked."),
    Option(["--server-seed", "server_seeds"], multiple=True, help="A revealed seed."),
    Option(["--client-seed"], help="Under chain, the site's salt.  [default: empty]"),
    Option(["--nonce"], metavar="N", help="Or a range, such as 0-99, for a table.  [default: 0]"),
    Option(["--scheme"], help="words (ours), floats, deck or chain.  [default: words]"),
    Option(["--commitment"], metavar="HASH", help="The hash that was shown before the bet."),
    SET,
    _key_values("--expect", "outcome", "A claimed result, such as roll=28.02."),
)
