"""Splits a file into records: JSON Lines, a JSON object or array, or CSV."""

import csv
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import partial
from io import TextIOWrapper
from itertools import chain, islice
from typing import Any, BinaryIO, NamedTuple, TextIO, TypeAlias

import msgspec

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import folded
from tui_casino.verify.spreadsheet import gather, separator_of

LONGEST_RECORD = 2**20
LONGEST_ARRAY = 256 * 2**20
MOST_TITLE_LINES = 20
STRETCH, LEAST_SIZE = 2**20, 100
"""In bytes: what is handed to another process at once, and what even an empty piece costs."""

_decode = msgspec.json.Decoder(float_hook=Decimal).decode
_split_array = msgspec.json.Decoder(list[msgspec.Raw]).decode


class Entry(msgspec.Struct, frozen=True):
    place: str
    """Such as `line 3`."""
    raw: object
    """The record, or a Refusal if what stands there is none."""
    size: int = 0
    """Roughly, in bytes."""


Piece: TypeAlias = tuple[int, Any, int]
"""A line, a row or an array's item as it was cut from the file, with its number and its size."""
Parser: TypeAlias = Callable[[Iterable[Piece]], Iterator[Entry]]


class Cut(NamedTuple):
    """Cutting is quick and goes in order. Parsing is slow, and any process can do a part of it."""

    pieces: Iterator[Piece]
    parse: Parser


def entries(data: BinaryIO) -> Iterator[Entry]:
    pieces, parse = cut(data)
    return parse(pieces)


def cut(data: BinaryIO) -> Cut:
    # A byte that is not UTF-8 spoils only the record that it is in.
    file = TextIOWrapper(data, "utf-8-sig", "surrogateescape", newline="")
    head: list[str] = []
    while len(head) <= MOST_TITLE_LINES and (line := file.readline(LONGEST_RECORD + 1)):
        is_first = not "".join(head).strip()
        head.append(line)
        if is_first and _opens_a_document(line):
            return Cut(_document(line + file.read(LONGEST_ARRAY)), _items)
        if line.lstrip().startswith("{"):
            break
        if separator := separator_of(line):
            spaced = line.count(f"{separator} ") == line.count(separator)
            lines = (line for _, line, _ in islice(_lines(head, file), len(head) - 1, None))
            rows = _rows(lines, len(head) - 1, separator, spaced)
            return Cut(rows, _gathered)
    return Cut(_lines(head, file), _json_lines)


def stretches(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    stretch, room = list[Piece](), STRETCH
    for piece in pieces:
        stretch.append(piece)
        if (room := room - piece[2] - LEAST_SIZE) < 0:
            yield stretch
            stretch, room = [], STRETCH
    if stretch:
        yield stretch


def _opens_a_document(line: str) -> bool:
    text = line.strip()
    goes_on = not text.endswith("]") or len(line) > LONGEST_RECORD
    return text == "{" or (text.startswith("[") and goes_on)


def _lines(head: list[str], file: TextIO) -> Iterator[Piece]:
    """Each line, cut off just past the limit so that none can fill the memory."""
    number, skipping = 0, False
    for line in chain(head, iter(partial(file.readline, LONGEST_RECORD + 1), "")):
        if not skipping:
            yield (number := number + 1), line, len(line)
        skipping = line[-1] not in "\n\r"


def _json_lines(pieces: Iterable[Piece]) -> Iterator[Entry]:
    for number, line, size in pieces:
        if line.isspace():
            continue
        if isinstance(raw := _parsed(line), list):
            yield from (Entry(f"record {n}", i, size // len(raw)) for n, i in enumerate(raw, 1))
        else:
            yield Entry(f"line {number}", raw, size)


def _document(data: str) -> Iterator[Piece]:
    if len(data) > LONGEST_ARRAY:
        yield 0, Refusal("a JSON array is at most 256 MB: use JSON Lines"), 0
    elif data.lstrip().startswith("{"):
        yield 1, data, len(data)
    else:
        try:
            items = _split_array(data)
        except (ValueError, RecursionError) as error:
            yield 0, Refusal(f"it is not a JSON array ({error})"), 0
        else:
            yield from ((n, bytes(item), len(item)) for n, item in enumerate(items, 1))


def _items(pieces: Iterable[Piece]) -> Iterator[Entry]:
    for number, item, size in pieces:
        yield Entry(f"record {number}", _parsed(item), size) if number else Entry("the file", item)


def _parsed(data: str | bytes) -> object:
    if len(data) > LONGEST_RECORD:
        return Refusal("a record is at most 1 MB")
    try:
        return _decode(data)
    except (ValueError, ArithmeticError, RecursionError) as error:
        return Refusal(f"it is neither JSON in UTF-8 nor CSV under a header ({error})")


def _rows(lines: Iterator[str], titles: int, separator: str, spaced: bool) -> Iterator[Piece]:
    """If the header has a space after each separator, such a space is no part of a seed."""
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=spaced)
    header: list[str] = []
    while True:
        number = titles + rows.line_num + 1
        try:
            row = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            yield number, Refusal(f"it is not a row of CSV ({error})"), 0
            continue
        if not header or row == header:
            header, names = row, tuple(map(folded, row))
        elif "".join(row[len(header) :]).strip():
            yield number, Refusal("the row has more cells than the header"), 0
        elif text := "".join(row).strip():
            yield number, (names, row), len(text)


def _gathered(pieces: Iterable[Piece]) -> Iterator[Entry]:
    for number, row, size in pieces:
        yield Entry(f"line {number}", row if isinstance(row, Refusal) else gather(*row), size)
