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
from helpers.reading.request import SKIP, Array
from helpers.reading.splitting import CELL, DELIMITERS
from helpers.reading.table import ALL, Table


class Extent:
    """What each row's wanted cells hold, and which rows are still taken for data."""

    def __init__(self, table: Table, columns: list[Cells]) -> None:
        self.table, self.columns, self.places = table, columns, table.wanted
        self.has_value, self.has_words = self._has(FIGURE, MARKED), self._has(WORDS)
        self.padding = rf'\s\pZ"{table.header.separator}'
        self.rows = self.has_value | self._is_filled(0, ~self.has_value)

    def data(self) -> Array:
        """Mark the rows of data, and object to any that are in doubt."""
        if b"#" in self.table.text:
            self._drop_comments()
        if not self.rows.any():
            line = self.table.header.line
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

    def _is_filled(self, place: int, rows: Array) -> Array:
        """Mark those of the marked rows that have anything from this place on."""
        return self.table.matching(f"[^{self.padding}]", ALL[place:], rows)

    def _each(self, rows: Iterable[int]) -> Iterator[tuple[int, list[str], list[str]]]:
        """Yield a few rows still taken for data, with all and the wanted cells."""
        for row in islice(filter(self.rows.item, rows), SEARCHED_LINES):
            cells = self.table[row]
            yield row, cells, [cells[place] for place in self.places]

    def _refuse(self, rows: Array, trouble: str) -> None:
        self.table.doubt(self.rows & rows, trouble)
        self.rows &= ~rows

    def _could_be_data(self, cells: list[str]) -> bool:
        """Say whether cells have enough figures, whatever they are separated by."""
        parts = re.findall(r"[^\s;,|]+", " ".join(cells))
        figures = sum(kinds.of(part.strip("*")) in (FIGURE, MARKED) for part in parts)
        return figures >= len(self.places) and len(parts) - figures <= self.table.width

    def _drop_comments(self) -> None:
        """A row with values may instead have a label such as #1 or #python."""
        start, matching = f"^[{self.padding}]*#", self.table.matching
        is_hashed = matching(start, range(2))
        is_hashed &= ~matching(f"{start}(N/A|[A-Z/0]+[!?]| of )", rows=is_hashed)
        is_labelled = is_hashed & self.has_value & (0 not in self.places)
        is_spaced = matching(rf"{start}+\s", rows=is_labelled)
        others = (self.has_value & ~is_hashed).sum()
        are_few = is_labelled.sum() <= others
        self.rows &= ~is_hashed | (is_labelled & ~(is_spaced & are_few))
        if others and not self.table.request.keep_totals:
            advice = f"Pass {SKIP} if it is a comment, or keep_totals=True if data."
            in_doubt = is_labelled if are_few else is_spaced
            self._refuse(in_doubt, f"the row starts with #. {advice}")

    def _drop_ends(self) -> None:
        """Work inwards from each end, to the first row that could be data."""
        is_data, last = self.has_value | self._has(ABSENT), self.table.width - 1
        label = self.table[self.has_value.argmax()][0]
        like_label = re.sub(r"\d", r"\\d", re.sub(r"\D", r"\\D", label))
        for step in 1, -1:
            for row, cells, wanted in self._each(range(len(self.rows))[::step]):
                # Words may be data gone wrong, beside a usual label or in a full row.
                is_listed = label and self.has_words[row] and 0 not in self.places
                is_listed = is_listed and re.fullmatch(like_label, cells[0])
                is_full = step < 0 < last and cells[last] and not any(cells[last + 1 :])
                has_figure = FIGURE in map(kinds.of, cells)
                has_figure |= all(map(has_digit, wanted)) or self._could_be_data(cells)
                if is_data[row] or is_listed or is_full or has_figure:
                    break
                self.rows[row] = False

    def _refuse_second_table(self) -> None:
        """Find where the header comes again, or a gap is followed by another."""
        names = set(map(key, self.table.header.cells)) - {""}
        for row, _, wanted in self._each(np.flatnonzero(self.has_words)):
            cells = set(map(key, wanted))
            top = row - self.has_value[: row + 1][-2:-21:-1].argmax() if row else 0
            is_set_off = not self.rows[top:row].all() and len(cells) > 1
            is_heading = is_set_off and set(map(kinds.of, cells)) == {WORDS}
            if (cells <= names or is_heading) and self.has_value[:row].any():
                first, again, last = self.table.lines([top, row, -1])
                self.table.request.object(
                    range(first, last + 1),
                    last + 1 - first,
                    f"there is a second table: a header comes again on line {again}. "
                    f"Pass {SKIP} to read the first, or skip just headers to read all.",
                )
                self.rows[top:] = False
                return

    def _refuse_notes(self, is_short: Array, is_long: Array) -> None:
        """Find rows with no figure, and those that are odd below the last whole row."""
        is_odd = ~self._has(FIGURE) & (self.has_words | is_short)
        is_whole = self.rows & ~(is_short | self.has_words | self._has(BLANK))
        end = len(is_whole) - is_whole[::-1].argmax()
        is_set_off = self.rows[end - 2 : end + 1].tolist() == [True, True, False]
        for row, cells, _ in self._each(range(end, len(is_odd))):
            is_cut = is_short[row] or is_set_off or 0 in self.places
            is_odd[row] |= is_cut and kinds.of(cells[0]) == WORDS
            is_odd[row] |= is_set_off and self.has_words[row]
        is_note = np.zeros_like(is_odd)
        for row, cells, wanted in self._each(np.flatnonzero(is_odd & ~is_long)):
            is_labelled = cells[0] and 0 not in self.places and self.has_words[row]
            marks = set(filter(None, wanted) if is_labelled else wanted)
            is_one_mark = not is_short[row] and len(marks) == 1  # as in OVER,OVER
            is_data = self._could_be_data(cells if is_short[row] else wanted)
            is_note[row] = not (is_one_mark or is_data)
        for row, cells, wanted in islice(self._each(range(len(is_odd) - 1)), 1):
            are_years = all(re.fullmatch(r"(19|20)\d\d", cell) for cell in wanted)
            is_note[row] |= are_years and not cells[0] and bool(self.table[row + 1][0])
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
        widths, last = table.widths, table.width - 1
        if separator == CELL:  # cells cannot slip in a sheet
            return np.zeros_like(rows), np.zeros_like(rows)
        is_short, is_long = widths <= last, widths > len(table.header.cells)
        if separator not in DELIMITERS:  # or be blank between spaces
            return is_short, is_long
        if (rows & is_short).any() and max(self.places) < last:
            number = r'^[ "]*[-+−]?[\d.,]+[ "]*$'
            if not table.matching(number, range(last, last + 1), rows).any():
                is_short = widths <= max(self.places)
        # A spare | can be half of a misread Asian character.
        if is_long.any() and (separator != "|" or table.text.isascii()):
            others = rows & ~is_short
            is_long &= widths > widths.min(where=others, initial=widths.max())
            is_long &= is_long.any() and (others & ~self._is_filled(last, others)).any()
        return is_short, is_long | self._is_filled(last + 1, widths > table.width)
