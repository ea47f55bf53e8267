"""Writes receipts in a form that `files` reads again."""

import csv
from collections.abc import Callable
from typing import TextIO

from tui_casino.games.receipt import Receipt
from tui_casino.verify.histories import history_writer
from tui_casino.verify.spreadsheet import columns, spread


def receipt_writer(file: TextIO, form: str) -> Callable[[Receipt], object]:
    """`form` is a name or a file's suffix. All but CSV and PHH mean JSON Lines.

    The writer gives something false for a receipt that the form has no place for.
    """
    if form.lower().lstrip(".") in ("phh", "phhs"):
        return history_writer(file)
    if form.lower().lstrip(".") != "csv":
        return lambda receipt: file.write(f"{receipt.as_json()}\n")
    table = csv.DictWriter(file, columns())
    table.writeheader()
    return lambda receipt: table.writerow(spread(receipt))
