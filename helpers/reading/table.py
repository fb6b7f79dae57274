"""Gather the wanted cells of each row, and the few facts that show what it is."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from helpers.reading.cells import Array, Cells, as_bytes
from helpers.reading.header import Header
from helpers.reading.request import Request
from helpers.reading.rows import DELIMITERS, Rows, split_blocks

MOST_CELLS = 255_000_000  # each row's label counts as one
EXCEL_ZERO = " -   "  # as its Comma Style writes it
# Whether a cell's first byte starts a word. Those of £, − and € do not.
IS_WORD = np.array([chr(b).isalpha() and b not in b"\xc2\xe2\xef" for b in range(256)])
LAYOUT = np.dtype(
    [
        ("width", "u2"),  # how many cells a row has
        ("first", "u1"),  # the first byte of its first filled cell
        ("last", "u1"),  # that of the cell under the header's last name, or 0
        ("extra", "u1"),  # that of its last filled cell, if this is further right
    ]
)


@dataclass
class Table:
    """The rows below a header that are not empty."""

    header: Header
    columns: list[Cells]
    labels: Cells  # each row's first two cells of words, with a tab between
    lines: Array
    layout: Array


def gather(header: Header, blocks: Iterable[str], request: Request) -> Table:
    """Keep what matters of each block, and let the rest go."""
    texts: list[list[Any]] = [[] for _ in range(len(request.names) + 1)]
    lines, layout, below = bytearray(), bytearray(), header.line + 1
    for rows in split_blocks(
        blocks, header.separator, header.source, below, request.skip_lines
    ):
        *taken, more_lines, more_layout = _take(rows, header, request)
        for column, block in zip(texts, taken, strict=True):
            column.append(block)
        lines += more_lines.tobytes()
        layout += more_layout.tobytes()
        if len(layout) // LAYOUT.itemsize * len(texts) > MOST_CELLS:
            raise ValueError("The file has too many rows to hold. See chapter 14.")
    if not lines:
        raise header.no_data()
    numbers = np.frombuffer(lines, np.int32)
    *columns, labels = (Cells(n, texts.pop(0), numbers) for n in [*request.names, ""])
    for cells in columns:
        cells.make_plain()
    return Table(header, columns, labels, numbers, np.frombuffer(layout, LAYOUT))


def _take(rows: Rows, header: Header, request: Request) -> list[Any]:
    # An empty cell is added at the end, to stand for any that a row lacks.
    cells = pa.concat_arrays([rows.cells(), pa.array([""])])
    offsets, codes = as_bytes(cells)
    initials = np.append(codes, np.uint8(0)).take(offsets[:-1]) * (np.diff(offsets) > 0)
    starts, stops, lines = rows.starts[:-1], rows.starts[1:], rows.lines[:-1]
    first, last, none = starts, stops - 1, len(cells) - 1
    if not initials[:-1].all():
        filled = np.flatnonzero(initials)
        before = np.append(0, np.cumsum(initials > 0))[rows.starts]
        used = np.flatnonzero(np.diff(before))
        first, last = filled[before[used]], filled[before[used + 1] - 1]
        starts, stops, lines = starts[used], stops[used], lines[used]

    def in_row(places: Array) -> Array:
        return np.where(places < stops, places, none)

    is_word = IS_WORD.take(initials)
    is_word[first] |= initials[first] == ord("#")
    labels = _no_labels(1 << len(starts).bit_length())[: len(starts)]
    if is_word.any():
        words = np.append(np.flatnonzero(is_word), [none, none])
        before = np.append(0, np.cumsum(is_word))[starts]
        labels, second = cells.take(in_row(words[before])), in_row(words[before + 1])
        if (second < none).any():
            labels = compute.binary_join_element_wise(labels, cells.take(second), "\t")
            labels = compute.ascii_rtrim(labels, "\t")
    columns = []
    for name in request.names:
        places = in_row(starts + header.place(name))
        texts = _mark_missing(cells.take(places), request)
        if header.separator in DELIMITERS and EXCEL_ZERO.encode() in rows.data:
            padded = rows.padded.take(np.minimum(places, none - 1))
            is_zero = compute.match_substring(padded, EXCEL_ZERO)
            is_zero = compute.and_(is_zero, compute.equal(texts, "-"))
            texts = compute.if_else(is_zero, EXCEL_ZERO, texts)
        columns.append(texts)
    layout = np.empty(len(lines), LAYOUT)
    layout["width"] = np.minimum(stops - starts, 2**16 - 1)
    layout["first"] = initials[first]
    layout["last"] = initials[in_row(starts + header.width - 1)]
    layout["extra"] = initials[last] * (last - starts >= header.width)
    return [*columns, labels, lines.astype(np.int32), layout]


@cache
def _no_labels(count: int) -> Any:
    return pa.repeat("", count)


def _mark_missing(texts: Any, request: Request) -> Any:
    if not request.missing:
        return texts
    marks = pa.array(str(mark).strip().lower() for mark in request.missing)
    return compute.if_else(compute.is_in(compute.utf8_lower(texts), marks), "NA", texts)
