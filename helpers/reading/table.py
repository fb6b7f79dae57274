"""The rows below the header, held as positions in the file's text."""

import re
from array import array
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

import numpy as np
import pyarrow as pa
from pyarrow import compute

from helpers.reading import kinds, splitting
from helpers.reading.header import Header
from helpers.reading.request import LISTED, SKIP, Array, Request
from helpers.reading.splitting import NEWLINE, WIDE

BLOCK, ROWS = 2**17, 2**15  # bytes to split, and rows to convert, at a time
MOST_BYTES = 4.5 * 10**9
ALL = range(2**30)  # of a row's cells
Blocks = Iterator[tuple[Array, Array]]


class Table:
    """Each cell has its place in `starts`, and each row its first cell and width."""

    def __init__(self, header: Header, text: bytearray, request: Request) -> None:
        self.text, self.header, self.request = text, header, request
        self.bytes = np.frombuffer(text, np.uint8)
        self.wanted = list(map(header.place, request.names))
        self.width = max(place for place, cell in enumerate(header.cells, 1) if cell)
        self.threads = ThreadPoolExecutor(2)  # which end with the table
        self._split()
        if header.separator == WIDE and (is_short := self.widths < self.width).any():
            for first in self.firsts[is_short]:
                line = slice(self.starts[first], text.find(NEWLINE, self.starts[first]))
                text[line] = splitting.open_gaps(text[line], header.source)
            self._split()
        if b'"' in text:
            self._refuse_stray_quote()

    def _split(self) -> None:
        start, is_quoted = self.header.end, False
        starts, firsts = array("I", [start]), array("I", [0])  # which grow in place
        while start < len(self.text):
            stop = self.text.find(NEWLINE, start + BLOCK) + 1 or len(self.text)
            block = self.bytes[start:stop]
            ends = splitting.cell_ends(block, self.header.separator, is_quoted)
            new_rows = np.flatnonzero(block.take(ends) == NEWLINE) + len(starts)
            firsts.frombytes(new_rows.astype("u4").tobytes())
            starts.frombytes((ends + (start + 1)).astype("u4").tobytes())
            start, is_quoted = stop, starts[-1] < stop
            results = 12 * (len(self.wanted) + 1) * len(firsts)
            if len(self.text) + 4 * len(starts) + results > MOST_BYTES:
                raise ValueError("The file has too many rows to hold. See chapter 14.")
        self.starts, self.firsts = np.asarray(starts), np.asarray(firsts)[:-1]
        widths = np.diff(firsts)
        self.widths = widths.astype(np.min_scalar_type(widths.max(initial=self.width)))

    def _refuse_stray_quote(self) -> None:
        """A cell may hold a line break, but not the figures of other rows."""
        stray = self.starts[self.widths.sum()]  # where an unfinished row starts
        for row in np.flatnonzero(self.matching("\n")):
            start, stop = self.starts[self.firsts[row] :][[0, self.widths[row]]]
            parts = self.text[start : stop - 1].decode().split('"')
            tall = "".join(part for part in parts if "\n" in part)
            cells = re.split(f"[{self.header.separator}\n]", tall)
            if len(cells) > self.width and kinds.FIGURE in map(kinds.of, cells):
                stray = min(stray, start)
        if stray < len(self.text):
            raise ValueError(
                f"On line {self.text.count(NEWLINE, 0, stray) + 1}, a cell runs on "
                'over other rows. Remove the stray quotation mark (") from the file.'
            )

    def __len__(self) -> int:
        return len(self.firsts)

    def __getitem__(self, row: int) -> list[str]:
        """Return the cells of one row, with blanks for any that it lacks."""
        starts = self.starts[self.firsts[row] :][: int(self.widths[row]) + 1].tolist()
        return splitting.cut(self.text, starts) + [""] * (self.width + 1 - len(starts))

    def texts(self, cells: range, at: Array) -> Array:
        """Return a span of cells from each of these rows, which are in order."""
        firsts, widths = self.firsts.take(at), self.widths.take(at)
        start, end = (
            self.starts.take(firsts + np.minimum(widths, np.uint32(place)))
            for place in (cells.start, cells.stop)
        )
        return slices(self.bytes, np.minimum(start, end - 1), end - 1)

    def map(self, work: Callable[[Array], Array], rows: Array = True) -> Blocks:
        """Yield blocks of the marked rows' numbers, and what `work` makes of them."""
        rows = rows if np.ndim(rows) else np.full(len(self), rows)

        def run(top: int) -> tuple[Array, Array]:
            at = top + np.flatnonzero(rows[top : top + ROWS])
            return at, work(at)

        tops = range(0, len(self), ROWS)
        return self.threads.map(run, [t for t in tops if rows[t : t + ROWS].any()])

    def matching(self, pattern: str, cells: range = ALL, rows: Array = True) -> Array:
        """Mark those of the marked rows in which a span of cells holds a pattern."""
        search = partial(compute.match_substring_regex, pattern=pattern)
        found = np.zeros(len(self), bool)
        for at, hits in self.map(lambda at: search(self.texts(cells, at)), rows):
            found[at] = hits
        return found

    def lines(self, at: Array) -> Array:
        """Return the line on which each of these rows starts. They are in order."""
        stretches = pairwise([0, *self.starts[self.firsts[at]].tolist()])
        return 1 + np.cumsum([self.text.count(NEWLINE, *each) for each in stretches])

    def doubt(self, rows: Array, trouble: str) -> None:
        """Note a trouble that the marked rows share, if there are any."""
        if (at := np.flatnonzero(rows)).size:
            lines = self.lines(at if SKIP in trouble else at[:LISTED])
            self.request.object(lines, len(at), trouble)


def slices(text: Array, starts: Array, ends: Array) -> Array:
    """Cut texts out of UTF-8: Arrow takes them, and the gaps between, for an array."""
    offsets = np.column_stack([starts, ends]).ravel() - starts[0]
    buffers = pa.py_buffer(offsets.astype("i4")), pa.py_buffer(text[starts[0] :])
    both = pa.StringArray.from_buffers(len(offsets) - 1, *buffers)
    return both.take(np.arange(0, len(offsets), 2))
