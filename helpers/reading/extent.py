"""Decide which rows make up the table.

It runs from the first row that could be data to the last. What lies outside that,
such as units and footnotes, is left out. Any other row that is not data is put to
the caller. Each step unmarks, in `rows`, the rows that it has dealt with.
"""

import re
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice

import numpy as np

from helpers.reading import kinds
from helpers.reading.cells import Cells, has_digit
from helpers.reading.header import SEARCHED_LINES, key
from helpers.reading.kinds import ABSENT, BLANK, FIGURE, MARKED, WORDS
from helpers.reading.request import SKIP, Array, Request
from helpers.reading.rows import CELL, DELIMITERS
from helpers.reading.table import Table


class Extent:
    """What each row's wanted cells hold, and which rows are still taken for data."""

    def __init__(self, table: Table, columns: list[Cells], request: Request) -> None:
        self.table, self.columns, self.request = table, columns, request
        self.places = table.wanted
        self.has_value, self.has_words = self._has(FIGURE, MARKED), self._has(WORDS)
        self.rows = table.filled > 0
        self.rows[0] = False  # the header

    def data(self) -> Array:
        """Mark the rows of data, and object to any that are in doubt."""
        if self.table.has_hash:
            self._drop_comments()
        if not self.rows.any():
            line = self.table.lines[0]
            raise ValueError(f"There are no data below the header on line {line}.")
        is_short, is_long = self._slipped()
        if (self.rows & self.has_value).any():
            self._drop_ends()
            self._refuse_second_table()
            self._refuse_notes(is_short, is_long)
        self._refuse(
            is_short,
            "there are too few fields. Write NA in each blank cell. If the separators "
            "differ from the header's, make them the same.",
        )
        self._refuse(
            is_long,
            "there is an extra field. Name every column in the header, notes and row "
            "names too, and put quotes round a cell like 1,200.",
        )
        return self.rows

    def _has(self, *wanted: int) -> Array:
        each = (cells.kinds == kind for cells in self.columns for kind in wanted)
        return reduce(np.logical_or, each)

    def _wanted(self, row: int) -> list[str]:
        cells = self.table[row]
        return [cells.get(place, "") for place in self.places]

    def _first(self, rows: Iterable[int]) -> Iterator[int]:
        """Yield those still taken for data, but no more than Python can look at."""
        return islice(filter(self.rows.item, rows), SEARCHED_LINES)

    def _refuse(self, rows: Array, trouble: str) -> None:
        self.request.object(self.table.lines[self.rows & rows], trouble)
        self.rows &= ~rows

    def _could_be_data(self, cells: Iterable[str]) -> bool:
        """Say whether cells have enough figures, whatever they are separated by."""
        parts = re.findall(r"[^\s;,|]+", " ".join(cells))
        figures = sum(kinds.of(part.strip("*")) in (FIGURE, MARKED) for part in parts)
        return figures >= len(self.places) and len(parts) - figures <= self.table.width

    def _drop_comments(self) -> None:
        """A row with values may instead have a label such as #1 or #python."""
        is_hashed = self.rows & self.table.matching(range(2), "#")
        is_hashed &= ~self.table.matching(range(2), "#(N/A|[A-Z/0]+[!?]| of )")
        is_spaced = self.table.matching(range(2), r"#+\s")
        is_labelled = is_hashed & self.has_value & (0 not in self.places)
        self.rows &= is_labelled | ~is_hashed
        others = (self.rows & self.has_value & ~is_hashed).sum()
        if is_labelled.sum() <= others:
            self.rows &= ~(is_labelled & is_spaced)
        else:
            is_labelled &= is_spaced
        if others and not self.request.keep_totals:
            advice = f"Pass {SKIP} if it is a comment, or keep_totals=True if data."
            self._refuse(is_labelled, f"the row starts with #. {advice}")

    def _drop_ends(self) -> None:
        """Work inwards from each end, to the first row that could be data."""
        is_data = self.has_value | self._has(ABSENT)
        # A last row that reaches the last column may be data gone wrong.
        is_full = (self.table.filled == self.table.width) & (self.table.width > 1)
        downwards = range(len(self.rows))
        for inwards, stop in (downwards, is_data), (downwards[::-1], is_data | is_full):
            for row in self._first(inwards):
                cells = self.table[row].values()
                has_figure = FIGURE in map(kinds.of, cells)
                has_figure |= all(map(has_digit, self._wanted(row)))
                if stop[row] or has_figure or self._could_be_data(cells):
                    break
                self.rows[row] = False

    def _refuse_second_table(self) -> None:
        """Find where the header comes again, or a gap is followed by another."""
        names, lines = set(map(key, self.table.header.cells)) - {""}, self.table.lines
        for row in self._first(np.flatnonzero(self.has_words)):
            cells = set(map(key, self._wanted(row)))
            top = row - self.has_value[:row][:-20:-1].argmax()  # with its title
            is_set_off = not self.rows[top:row].all() and len(cells) > 1
            is_heading = is_set_off and set(map(kinds.of, cells)) == {WORDS}
            if (cells <= names or is_heading) and self.has_value[1:row].any():
                self.request.object(
                    np.arange(lines[top], lines[-1] + 1),
                    f"there is a second table: a header comes again on line "
                    f"{lines[row]}. Pass {SKIP} to read the first. If it is all one, "
                    "skip just headers.",
                )
                self.rows[top:] = False
                return

    def _refuse_notes(self, is_short: Array, is_long: Array) -> None:
        """Find rows with no figure, and those that are odd below the last whole row."""
        is_odd = ~self._has(FIGURE) & (self.has_words | is_short)
        is_whole = self.rows & ~(is_short | self.has_words | self._has(BLANK))
        end = len(is_whole) - is_whole[::-1].argmax()
        is_set_off = self.rows[end - 2] and not self.rows[end : end + 1].any()
        for row in self._first(range(end, len(is_odd))):
            is_cut = is_short[row] or is_set_off or 0 in self.places
            is_odd[row] |= is_cut and kinds.of(self.table[row][0]) == WORDS
        is_note = np.zeros_like(is_odd)
        for row in self._first(np.flatnonzero(is_odd & ~is_long)):
            cells = self.table[row].values() if is_short[row] else self._wanted(row)
            is_one_mark = not is_short[row] and len(set(cells)) == 1  # as in OVER,OVER
            is_note[row] = not (is_one_mark or self._could_be_data(cells))
        self._refuse(
            is_note,
            f"the row has text or too few fields. Pass {SKIP} if it holds units or a "
            "note. If another table starts there, skip its lines too.",
        )

    def _slipped(self) -> tuple[Array, Array]:
        """Mark the rows that may have lost a separator, and those that may have gained.

        A row may leave off a last column of notes, or end in spare separators.
        Whether that is all it has done shows only in the other rows.
        """
        table, rows, separator = self.table, self.rows, self.table.header.separator
        if separator == CELL:  # cells cannot slip in a sheet
            return np.zeros_like(rows), np.zeros_like(rows)
        if separator not in DELIMITERS:  # or be blank between spaces
            return table.filled < table.width, table.filled > table.width
        widths = table.widths
        is_short = widths < table.width
        if (rows & is_short).any() and max(self.places) < table.width - 1:
            if not table.matching([table.width - 1], r"[-+−]?[\d.,]+$")[rows].any():
                is_short = widths <= max(self.places)
        is_long = widths > len(table.header.cells)
        # A spare | can be half of a misread Asian character.
        if is_long.any() and (separator != "|" or table.is_ascii):
            is_long &= widths > widths.min(where=rows & ~is_short, initial=widths.max())
            is_long &= (rows & ~is_short & (table.filled < table.width)).any()
        return is_short, is_long | (table.filled > table.width)
