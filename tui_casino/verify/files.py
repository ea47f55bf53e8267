"""Splits a file into records: JSON Lines, a JSON object or array, or CSV."""

import csv
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

import msgspec

from tui_casino.games.refusal import Refusal
from tui_casino.verify.spreadsheet import gather, separator_of

LONGEST_RECORD = 2**20
LONGEST_ARRAY = 256 * 2**20
MOST_TITLE_LINES = 20
BOM = "\ufeff".encode()

_decode = msgspec.json.Decoder(float_hook=Decimal).decode
_split_array = msgspec.json.Decoder(list[msgspec.Raw]).decode


class Entry(NamedTuple):
    place: str
    """Such as `line 3`."""
    raw: object
    """The record, or a Refusal if what stands there is none."""


def entries(file: BinaryIO) -> Iterator[Entry]:
    head = [file.readline(LONGEST_RECORD + 1).removeprefix(BOM)]
    while head[-1] and len(head) <= MOST_TITLE_LINES:
        line = head[-1].strip()
        if line.startswith((b"{", b"[")) and not b"".join(head[:-1]).strip():
            if line == b"{" or (line.startswith(b"[") and not _is_whole_array(head[-1])):
                return _document(head[-1] + file.read(LONGEST_ARRAY))
            break
        if separator := separator_of(line.decode(errors="replace")):
            return _table(_lines(head, file), len(head) - 1, separator)
        head.append(file.readline(LONGEST_RECORD + 1))
    return _json_lines(_lines(head, file))


def _is_whole_array(line: bytes) -> bool:
    return line.rstrip().endswith(b"]") and len(line) <= LONGEST_RECORD


def _lines(head: list[bytes], file: BinaryIO) -> Iterator[bytes]:
    """Each line, cut off just past the limit so that none can fill the memory."""
    skipping = False
    for piece in chain(head, iter(lambda: file.readline(LONGEST_RECORD + 1), b"")):
        if not skipping:
            yield piece
        skipping = not piece.endswith(b"\n")


def _json_lines(lines: Iterable[bytes]) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            raw = _parsed(line)
            if isinstance(raw, list):
                yield from (Entry(f"record {n}", item) for n, item in enumerate(raw, 1))
            else:
                yield Entry(f"line {number}", raw)


def _document(data: bytes) -> Iterator[Entry]:
    if len(data) > LONGEST_ARRAY:
        yield Entry("the file", Refusal("a JSON array is at most 256 MB: use JSON Lines"))
    elif data.lstrip().startswith(b"{"):
        yield Entry("record 1", _parsed(data))
    else:
        try:
            items = _split_array(data)
        except (ValueError, RecursionError) as error:
            yield Entry("the file", Refusal(f"it is not a JSON array ({error})"))
        else:
            yield from (Entry(f"record {n}", _parsed(bytes(i))) for n, i in enumerate(items, 1))


def _parsed(data: bytes) -> object:
    if len(data) > LONGEST_RECORD:
        return Refusal("a record is at most 1 MB")
    try:
        return _decode(data)
    except (ValueError, ArithmeticError, RecursionError) as error:
        return Refusal(f"it is neither JSON in UTF-8 nor CSV under a header ({error})")


def _table(lines: Iterator[bytes], titles: int, separator: str) -> Iterator[Entry]:
    text = (line.decode(errors="surrogateescape") for line in islice(lines, titles, None))
    rows = csv.reader(text, delimiter=separator)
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
        elif "".join(row).strip():
            yield Entry(place, gather(header, row))
