"""Split text into rows of cells, a whole block at a time.

The CSV readers of pandas and Arrow do not say how long each row was or which line
it came from, and those are the signs of a slipped column. Python's own does, but
takes ten times as long.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from helpers.reading.cells import Array

DELIMITERS = ("\t", ";", ",", "|")
WIDE, NARROW = "  ", " "
SEPARATORS = [*DELIMITERS, WIDE, NARROW]
SHEET = "\x1f"  # between the cells of a workbook, where quotes mean nothing
NEWLINE, QUOTE, SPACE = b'\n" '
WIDE_NAME = re.compile(r"\S+(?: \S+)*")


class Rows(NamedTuple):
    """Some rows, with all their cells in one Arrow array."""

    padded: Any  # each cell as it was written, up to the start of the next
    starts: Array  # each row's first cell, and the end of the last row
    lines: Array  # the line on which each row starts, and the one after the last
    data: bytes  # the text used, which stops short of a quotation left open

    def cells(self) -> Any:
        """Return the cells without the spaces, quotes and separator around them."""
        return compute.ascii_trim(self.padded, ' \t\n"')


def split(data: bytes, separator: str, header: str = "", line: int = 1) -> Rows:
    """Split whole lines. The header's text shows where spaced columns lie."""
    codes = np.frombuffer(data, np.uint8).copy()
    is_break = codes == NEWLINE
    if separator in (WIDE, NARROW):
        is_end = is_break | _ends_of_gaps(codes, separator, header)
    else:
        is_end = is_break | (codes == ord(separator))
    ends = np.flatnonzero(is_end)
    if separator != SHEET and QUOTE in data:
        ends = ends[~_is_quoted(codes, is_end, ends)]
    starts = np.append(0, np.flatnonzero(is_break[ends]) + 1)
    offsets = np.append(0, ends[: starts[-1]] + 1).astype(np.int32)
    lines = np.arange(len(starts))
    if np.count_nonzero(is_break) >= len(starts):  # a cell has a line break in it
        lines = np.searchsorted(np.flatnonzero(is_break), offsets[starts])
    codes[ends] = SPACE
    buffers = pa.py_buffer(offsets), pa.py_buffer(codes)
    padded = pa.StringArray.from_buffers(len(offsets) - 1, *buffers)
    return Rows(padded, starts, lines + line, data[: offsets[-1]])


def split_blocks(
    blocks: Iterable[str], separator: str, header: str, line: int, skipped: Array
) -> Iterator[Rows]:
    """Split every block, carrying an open quotation over to the next."""
    rest = b""
    for block in blocks:
        data = erase(rest + block.encode(), line, skipped)
        rows = split(data, separator, header, line)
        rest, line = data[len(rows.data) :], rows.lines[-1]
        if not rows.data:
            break
        _refuse_joined(rows, separator, header)
        yield rows
    if rest:
        raise _stray_quote(line)


def erase(data: bytes, line: int, skipped: Array) -> bytes:
    """Empty the skipped lines, which are in order, of text that starts on this one."""
    lines = skipped[slice(*skipped.searchsorted([line, line + len(data)]))] - line
    if not lines.size:
        return data
    codes = np.frombuffer(data, np.uint8)
    is_break = codes == NEWLINE
    lengths = np.diff(np.flatnonzero(is_break), prepend=-1)
    is_erased = np.repeat(np.isin(np.arange(len(lengths)), lines), lengths)
    return bytes(codes[is_break | ~is_erased])


def _is_quoted(codes: Array, is_end: Array, places: Array) -> Array:
    """Say which places lie inside quotes. Only a cell's start can open them."""
    quotes = np.flatnonzero(codes == QUOTE)
    runs = np.flatnonzero(np.diff(quotes, prepend=-2) > 1)
    quotes = quotes[runs[np.diff(runs, append=len(quotes)) % 2 == 1]]  # "" is text
    before = quotes - 1
    while (is_padding := (codes[before] == SPACE) & ~is_end[before]).any():
        before -= is_padding
    # Any other quote leaves us outside, and those that could open take turns.
    turns = np.arange(1, len(quotes) + 1)
    turns -= np.maximum.accumulate(np.where(is_end[before], 0, turns))
    spans = np.diff(quotes, prepend=0, append=len(codes))
    return np.asarray(np.repeat(np.append(False, turns % 2 == 1), spans)[places])


def _ends_of_gaps(codes: Array, gap: str, header: str) -> Array:
    """Mark the last space before each cell but the first of its line."""
    is_space = (codes == SPACE) | (codes == ord("\t")) | (codes == NEWLINE)
    words, stops = np.flatnonzero(np.diff(is_space, prepend=True)).reshape(-1, 2).T
    breaks = np.append(-1, np.flatnonzero(codes == NEWLINE))
    row = np.repeat(np.arange(len(breaks) - 1), np.diff(words.searchsorted(breaks)))
    follows = np.diff(row, prepend=-1) == 0
    splits = follows & (words - np.roll(stops, 1) >= len(gap))
    if header and (follows & ~splits).any():
        # Long values close the gaps. So in a row that is short of cells, one space
        # will do if it leads under the next name, or if the row has no wider gap.
        names = [name.start() + 1 for name in WIDE_NAME.finditer(header)]
        under = np.searchsorted(names[1:], stops - breaks[row])
        gaps = np.bincount(row, splits)[row]
        is_short = follows & (gaps < len(names) - 1)
        splits |= is_short & ((under != np.roll(under, 1)) | (gaps == 0))
    is_end = np.zeros(len(codes), bool)
    is_end[words[splits] - 1] = True
    return is_end


def _refuse_joined(rows: Rows, separator: str, header: str) -> None:
    """Refuse a cell of several lines that has a row's separators and figures."""
    tall = np.diff(rows.lines) > 1
    if tall.any():
        cells, gap = rows.padded, separator[0]
        figure = rf'[{gap}\n] *"?[-+]?[\d.][-+\d.,:/eE]* *["{gap}\n]'
        is_joined = (
            np.asarray(compute.match_substring(cells, "\n"))
            & (np.asarray(compute.count_substring(cells, gap)) >= header.count(gap))
            & np.asarray(compute.match_substring_regex(cells, figure))
        )
        if is_joined.any():
            row = np.searchsorted(rows.starts, is_joined.argmax(), "right") - 1
            raise _stray_quote(rows.lines[row])


def _stray_quote(line: int) -> ValueError:
    return ValueError(
        f"On line {line}, a cell runs on over what look like other rows. "
        'Remove the stray quotation mark (") from the file.'
    )
