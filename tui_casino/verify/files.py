"""Splits a file into records: JSON Lines, a JSON object or array, or CSV."""

import csv
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from io import StringIO, TextIOWrapper
from itertools import chain, islice
from typing import Any, BinaryIO, NamedTuple, TextIO, TypeAlias

import msgspec

from tui_casino.games.refusal import Refusal
from tui_casino.games.text import folded
from tui_casino.verify.spreadsheet import gather, separator_of

LONGEST_RECORD = 2**20
LONGEST_ARRAY = 256 * 2**20
MOST_TITLE_LINES = 20
TYPED_LINES, PASSAGE = 100, 2**14
"""So many lines are taken singly, as someone may wait for each. Then so many bytes at once."""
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
"""Some lines, a row or an array's item, as cut from the file, with its number and its size."""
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
        is_titled = line.strip() in ("[", "{") and "{" not in "".join(head)
        head.append(line)
        if is_titled or (is_first and _opens_a_document(line)):
            return Cut(_document(line + file.read(LONGEST_ARRAY)), _items)
        if line.lstrip().startswith("{"):
            break
        if separator := separator_of(line):
            spaced = line.count(f"{separator} ") == line.count(separator)
            lines = chain.from_iterable(_lines(text) for _, text, _ in _passages(head, file))
            return Cut(_rows(lines, len(head) - 1, separator, spaced), _gathered)
    return Cut(_passages(head, file), _json_lines)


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


def _passages(head: list[str], file: TextIO) -> Iterator[Piece]:
    """Whole lines, each cut off just past the limit so that none can fill the memory."""
    number, skipping, unread = 1, False, head[::-1]
    while True:
        ahead = PASSAGE if number > TYPED_LINES and not skipping else 0
        text = unread.pop() if unread else file.read(ahead) + file.readline(LONGEST_RECORD + 1)
        if not text:
            return
        if not skipping:
            yield number, text, len(text)
        number += text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)
        skipping = not text.endswith(("\n", "\r"))


def _lines(passage: str) -> Iterable[str]:
    return StringIO(passage, newline="")


def _json_lines(pieces: Iterable[Piece]) -> Iterator[Entry]:
    for first, passage, _ in pieces:
        for number, line in enumerate(_lines(passage), first):
            if line.isspace() and len(line) <= LONGEST_RECORD:  # A longer one was cut off.
                continue
            if isinstance(raw := _parsed(line), list):
                size = len(line) // max(1, len(raw))
                yield from (Entry(f"record {n}", item, size) for n, item in enumerate(raw, 1))
            else:
                yield Entry(f"line {number}", raw, len(line))


def _document(data: str) -> Iterator[Piece]:
    if len(data) > LONGEST_ARRAY:
        yield 0, Refusal("a JSON array is at most 256 MB: use JSON Lines"), 0
    elif (data := data.rstrip().removesuffix("```")).lstrip().startswith("{"):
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
    rows = csv.reader(islice(lines, titles, None), delimiter=separator, skipinitialspace=spaced)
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
