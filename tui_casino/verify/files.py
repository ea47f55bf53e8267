"""Splits a file into records: JSON Lines, a JSON object or array, or CSV."""

import csv
from collections.abc import Iterable, Iterator
from decimal import Decimal
from io import TextIOWrapper
from itertools import chain, islice
from typing import BinaryIO, NamedTuple, TextIO

import msgspec

from tui_casino.games.refusal import Refusal
from tui_casino.verify.spreadsheet import gather, separator_of

LONGEST_RECORD = 2**20
LONGEST_ARRAY = 256 * 2**20
MOST_TITLE_LINES = 20

_decode = msgspec.json.Decoder(float_hook=Decimal).decode
_split_array = msgspec.json.Decoder(list[msgspec.Raw]).decode


class Entry(NamedTuple):
    place: str
    """Such as `line 3`."""
    raw: object
    """The record, or a Refusal if what stands there is none."""
    size: int = 0
    """Roughly, in bytes, where the file is streamed."""


def entries(data: BinaryIO) -> Iterator[Entry]:
    # A byte that is not UTF-8 spoils only the record that it is in.
    file = TextIOWrapper(data, "utf-8-sig", "surrogateescape", newline="")
    head: list[str] = []
    while len(head) <= MOST_TITLE_LINES and (line := file.readline(LONGEST_RECORD + 1)):
        is_first = not "".join(head).strip()
        head.append(line)
        if is_first and _opens_a_document(line):
            return _document(line + file.read(LONGEST_ARRAY))
        if line.lstrip().startswith("{"):
            break
        if separator := separator_of(line):
            spaced = line.count(f"{separator} ") == line.count(separator)
            return _table(_lines(head, file), len(head) - 1, separator, spaced)
    return _json_lines(_lines(head, file))


def _opens_a_document(line: str) -> bool:
    text = line.strip()
    goes_on = not text.endswith("]") or len(line) > LONGEST_RECORD
    return text == "{" or (text.startswith("[") and goes_on)


def _lines(head: list[str], file: TextIO) -> Iterator[str]:
    """Each line, cut off just past the limit so that none can fill the memory."""
    skipping = False
    for piece in chain(head, iter(lambda: file.readline(LONGEST_RECORD + 1), "")):
        if not skipping:
            yield piece
        skipping = not piece.endswith(("\n", "\r"))


def _json_lines(lines: Iterable[str]) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            raw = _parsed(line)
            if isinstance(raw, list):
                yield from (
                    Entry(f"record {n}", item, len(line) // len(raw))
                    for n, item in enumerate(raw, 1)
                )
            else:
                yield Entry(f"line {number}", raw, len(line))


def _document(data: str) -> Iterator[Entry]:
    if len(data) > LONGEST_ARRAY:
        yield Entry("the file", Refusal("a JSON array is at most 256 MB: use JSON Lines"))
    elif data.lstrip().startswith("{"):
        yield Entry("record 1", _parsed(data))
    else:
        try:
            items = _split_array(data)
        except (ValueError, RecursionError) as error:
            yield Entry("the file", Refusal(f"it is not a JSON array ({error})"))
        else:
            yield from (Entry(f"record {n}", _parsed(bytes(i))) for n, i in enumerate(items, 1))


def _parsed(data: str | bytes) -> object:
    if len(data) > LONGEST_RECORD:
        return Refusal("a record is at most 1 MB")
    try:
        return _decode(data)
    except (ValueError, ArithmeticError, RecursionError) as error:
        return Refusal(f"it is neither JSON in UTF-8 nor CSV under a header ({error})")


def _table(lines: Iterator[str], titles: int, separator: str, spaced: bool) -> Iterator[Entry]:
    """If the header has a space after each separator, such a space is no part of a seed."""
    rows = csv.reader(islice(lines, titles, None), delimiter=separator, skipinitialspace=spaced)
    header: list[str] = []
    while True:
        place = f"line {titles + rows.line_num + 1}"
        try:
            row = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            yield Entry(place, Refusal(f"it is not a row of CSV ({error})"))
            continue
        if not header or row == header:
            header = row
        elif "".join(row[len(header) :]).strip():
            yield Entry(place, Refusal("the row has more cells than the header"))
        elif text := "".join(row).strip():
            yield Entry(place, gather(header, row), len(text))
