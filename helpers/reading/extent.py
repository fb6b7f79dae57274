"""Decide which rows make up the table.

It runs from the first row that holds a value to the last. What lies outside that,
such as units and footnotes, is left out. Any other row that is not data is put to
the caller.
"""

import re

import numpy as np

from helpers.reading.cells import Array
from helpers.reading.header import key
from helpers.reading.kinds import FIGURE, MARKED, WORDS
from helpers.reading.request import SKIP, Request
from helpers.reading.rows import CELL, DELIMITERS
from helpers.reading.table import LAYOUT, Table


def data_rows(table: Table, kinds: Array, request: Request) -> Array:
    """Mark the rows of data, given the kind of each cell in each wanted column."""
    filled, ends_in_figure = table.layout["filled"], table.layout["ends_in_figure"]
    has_figure = ((kinds == FIGURE) | (kinds == MARKED)).any(0)
    has_words = (kinds == WORDS).any(0)
    has_digits = [cells.where(re.compile(r"\d").search) for cells in table.columns]
    is_overrun = (filled > table.width) & ends_in_figure
    has_value = has_figure | np.all(has_digits, 0) | is_overrun
    has_value |= ~has_words & (kinds.any(0) | ends_in_figure)
    # A last row that reaches the last column may be data gone wrong, not a footnote.
    is_full = (filled == table.width) & (table.width > 1)
    rows = np.zeros(len(has_value), bool)
    rows[has_value.argmax() : _end(has_value | is_full)] = True
    rows[_second_table(table, kinds, rows & has_words, has_value, request) :] = False
    is_slipped = _slipped(table, rows)
    # Words are a note if the row has no figure, and is not all one, as n.d.,n.d. is.
    is_note = rows & ~has_figure & (has_words | is_slipped)
    for row in np.flatnonzero(is_note & ~is_slipped).tolist():
        is_note[row] = len({cells[row] for cells in table.columns}) > 1
    # Below the last sound row, it is enough to be cut short or to start with words.
    tail = slice(_end(rows & has_figure & ~has_words & ~is_slipped), None)
    is_note[tail] |= is_slipped[tail] & (kinds[:, tail] != FIGURE).any(0)
    is_note[tail] |= (kinds[np.equal(table.places, 0), tail] == WORDS).any(0)
    is_note &= rows & ~is_overrun & has_figure.any()
    request.object(
        table.lines[is_note],
        f"the row has text or too few fields. Pass {SKIP} if it holds units or a "
        "note. If another table starts there, skip its lines too.",
    )
    _object_to_slips(table, is_slipped & ~is_note, request)
    return rows & ~is_note & ~is_slipped


def _end(marked: Array) -> int:
    """Return the index after the last marked row, or after all if there is none."""
    return len(marked) - int(marked[::-1].argmax())


def _second_table(
    table: Table, kinds: Array, is_wordy: Array, has_value: Array, request: Request
) -> int:
    """Find where the header comes again, or a gap is followed by another header."""
    names, lines = set(map(key, table.header.cells)) - {""}, table.lines
    for row in np.flatnonzero(is_wordy & has_value.any())[:1000].tolist():
        cells = {key(cells[row]) for cells in table.columns}
        top = row - 1 if row and not has_value[row - 1] else row  # with its title
        is_set_off = lines[row] - lines[top - 1] > 1 and len(cells) == len(kinds) > 1
        if top and (cells <= names or (is_set_off and all(kinds[:, row] == WORDS))):
            request.object(
                np.arange(lines[top], lines[-1] + 1),
                f"there is a second table: a header comes again on line {lines[row]}. "
                f"Pass {SKIP} to read the first. If it is all one, skip just headers.",
            )
            return int(top)
    return len(lines)


def _slipped(table: Table, rows: Array) -> Array:
    """Mark the rows in which a separator may have been gained or lost.

    A row may leave off a last column of notes, or end in spare separators.
    Whether that is all it has done shows only in the other rows.
    """
    widths, filled, ends_in_figure = (table.layout[name] for name in LAYOUT)
    separator = table.header.separator
    if separator not in DELIMITERS:  # cells cannot slip in a sheet, or be blank here
        return rows & (filled != table.width) & (separator != CELL)
    ends_in_figures = (rows & (filled == table.width) & ends_in_figure).any()
    is_short = widths < (table.width if ends_in_figures else max(table.places) + 1)
    is_long = widths > len(table.header.cells)
    if separator != "|":  # which can be half of a misread Asian character
        is_long &= widths > widths.min(where=rows, initial=2**16 - 1)
        is_long &= (rows & (filled < table.width)).any()
    return rows & (is_short | is_long | (filled > table.width))


def _object_to_slips(table: Table, rows: Array, request: Request) -> None:
    widths = table.layout["width" if table.header.separator in DELIMITERS else "filled"]
    long = "Name every column in the header, and put quotes round a cell like 1,200."
    short = "Write NA in each blank cell."
    if widths.max() == 1:
        short = "The separators differ from the header's. Use the same throughout."
    for group, problem, advice in [
        (rows & (widths > table.width), "an extra field", long),
        (rows & (widths < table.width), "too few fields", short),
    ]:
        counts = f"{widths[group.argmax()]} where the header has {table.width}"
        request.object(table.lines[group], f"the row has {problem}: {counts}. {advice}")
