"""The `tui-casino` command. Each command's module is imported only when it is called."""

import gc
import os
import sys
from typing import NoReturn

import click

from tui_casino.cli.commands import casino
from tui_casino.games.refusal import Refusal
from tui_casino.games.text import printable

INTERRUPTED, PIPE_CLOSED = 130, 141


def main() -> NoReturn:
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        # Python flushes once more on its way out, and would complain of the same thing.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        about = f"{error.filename or 'the output'}: {error.strerror}"
        status = PIPE_CLOSED if isinstance(error, BrokenPipeError) else _refuse(about)
    gc.freeze()  # Or Python spends a tenth of a short command on a last search for garbage.
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    # Not click's `main`, which exits 1 on Ctrl+C or a closed pipe. Here 1 means a mismatch.
    try:
        with casino.make_context("tui-casino", arguments) as context:
            return int(casino.invoke(context) or 0)
    except click.exceptions.Exit as exit:
        return exit.exit_code
    except click.ClickException as error:
        return _refuse(error.format_message())
    except Refusal as error:
        return _refuse(str(error))


def _refuse(reason: str) -> int:
    print(f"tui-casino: {printable(reason)}", file=sys.stderr)
    return 2
