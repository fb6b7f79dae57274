"""Decide which rows make up the table.

It runs from the first row that holds a value to the last. What lies outside that,
such as units and footnotes, is left out, and so are comments. Any other row that
is not data is put to the caller.
"""

import numpy as np
from pyarrow import compute  # type: ignore[import-untyped]

from helpers.reading.cells import Array
from helpers.reading.header import key
from helpers.reading.kinds import EXCEL_ERROR, FIGURE, MARKED, WORDS
from helpers.reading.request import SKIP, Request, mention
from helpers.reading.rows import NARROW, SHEET, WIDE
from helpers.reading.table import Table

IS_DIGIT = np.isin(np.arange(256), list(b"0123456789"))
IS_FIGURE = IS_DIGIT | np.isin(np.arange(256), list(b"-+."))


def data_rows(table: Table, kinds: Array, request: Request) -> Array:
    """Mark the rows of data, given the kind of each cell in each wanted column."""
    layout, has_figure = table.layout, (kinds == FIGURE).any(0)
    has_value = has_figure.copy()
    if not has_figure.all():  # a row of missing values counts, but not one of dashes
        has_value |= kinds.any(0) & (layout["first"] != ord("-"))
        has_value |= IS_DIGIT[layout["first"]] | IS_DIGIT[layout["last"]]
        has_value &= has_figure | ~(kinds == WORDS).any(0)
        has_value |= np.all([cells.search(r"\d") for cells in table.columns], 0)
        has_value |= IS_FIGURE[layout["extra"]]
    rows = ~_comments(table, has_value, has_figure, request)
    has_value &= rows
    # A last row that fills every column may be data gone wrong, not a footnote.
    is_full = rows & kinds.all(0) & (layout["width"] == table.header.width)
    is_full &= table.header.width > 1
    rows[: has_value.argmax()] = rows[_end(has_value | is_full) :] = False
    if (has_figure & rows).any():
        rows[_second_table(table, kinds, rows, has_value, request) :] = False
        rows &= ~_notes(table, kinds, rows, request)
    return rows & ~_slipped(table, rows, request)


def _end(marked: Array) -> int:
    """Return the index after the last marked row, or after all if there is none."""
    return len(marked) - int(marked[::-1].argmax())


def _comments(
    table: Table, has_value: Array, has_figure: Array, request: Request
) -> Array:
    has_hash: Array = table.layout["first"] == ord("#")
    if not has_hash.any():
        return has_hash
    has_hash &= ~table.labels.search(f"^{EXCEL_ERROR}")
    if not (has_value & ~has_hash).any():  # every row's label starts so
        return np.asarray(has_hash & ~has_figure)
    is_comment = has_hash & (table.labels.search(r"^##?(\s|$)") | ~has_figure)
    if request.keep_totals:
        return np.asarray(is_comment)
    request.skip(
        table.lines[has_hash & ~is_comment],
        f"the row starts with #. Pass {SKIP} if that makes it a comment, or "
        "keep_totals=True if it is data.",
    )
    return has_hash


def _second_table(
    table: Table, kinds: Array, rows: Array, has_value: Array, request: Request
) -> int:
    """Find where the header comes again, or a gap is followed by another header."""
    names, lines = set(map(key, table.header.cells)) - {""}, table.lines
    for row in np.flatnonzero(rows & (kinds >= MARKED).any(0))[:1000]:
        cells, top = {key(cells[row]) for cells in table.columns}, row
        while top and not has_value[top - 1]:  # a title goes with its table
            top -= 1
        is_set_off = lines[row] - lines[top - 1] > 1 and len(cells) == len(kinds) > 1
        if top and (cells <= names or (is_set_off and all(kinds[:, row] == WORDS))):
            again = lines[table.labels.codes == table.labels.codes[row]]
            request.skip(
                np.arange(lines[top], lines[-1] + 1),
                f"there is a second table: {'the' if cells <= names else 'a'} header "
                f"comes again on {mention(again)}. Pass {SKIP} to read the first. If "
                "it is all one table, skip only the lines that are not data.",
            )
            return int(top)
    return len(rows)


def _notes(table: Table, kinds: Array, rows: Array, request: Request) -> Array:
    """Object to text in the place of a row, as distinct from text in a cell."""
    is_figure, is_misshapen = kinds == FIGURE, _misshapen(table, rows)
    has_figure, has_words = is_figure.any(0) & rows, (kinds == WORDS).any(0)
    is_note = rows & ~has_figure & (has_words | is_misshapen)
    if is_note.any():  # but n.d.,n.d. is a row of missing values
        first, *others = (cells.texts for cells in table.columns)
        are_alike = np.all([compute.equal(first, each) for each in others], 0)
        is_note &= is_misshapen | ~are_alike
    if top := has_figure.argmax():  # units can hold digits, as 1/s does
        has_letter = table.columns[0].search(r"^[^#<>≤≥]*\pL")
        is_note[:top] |= (has_letter & (kinds >= MARKED).all(0))[:top]
    # Below the last sound row, it is enough that a row starts with words.
    tail = slice(_end(has_figure & ~has_words & ~is_misshapen), None)
    leads = [table.header.place(name) == 0 for name in request.names]
    is_cut = is_misshapen[tail] & ~is_figure[:, tail].all(0)
    is_cut |= (kinds[leads, tail] == WORDS).any(0)
    is_note[tail] |= is_cut & ~IS_FIGURE[table.layout["first"][tail]]
    is_note &= rows & ~IS_FIGURE[table.layout["extra"]]
    request.skip(
        table.lines[is_note],
        f"the row has text or too few fields. Pass {SKIP} if it holds units or a "
        "note, and correct it if it is data. If another table starts there, skip "
        "its lines too.",
    )
    return np.asarray(is_note)


def _misshapen(table: Table, rows: Array) -> Array:
    """Mark the rows in which a separator may have been gained or lost.

    A row may leave off a last column of notes, or end in spare separators.
    Whether that is all it has done shows only in the other rows.
    """
    header, widths = table.header, table.layout["width"]
    if header.separator == SHEET:
        return np.zeros(len(rows), bool)
    fewest = max(header.place(cells.name) for cells in table.columns) + 1
    if header.separator in (WIDE, NARROW):
        fewest = header.width
    is_short, is_long = widths < header.width, widths > len(header.cells)
    if not (is_short.any() and (rows & IS_FIGURE[table.layout["last"]]).any()):
        is_short = widths < fewest
    if header.separator != "|":  # which can be half of a misread Asian character
        ends_blank = (rows & (table.layout["last"] == 0)).any()
        is_long &= ends_blank and widths > widths.min(where=rows, initial=2**16 - 1)
    return np.asarray(rows & (is_short | is_long | (table.layout["extra"] > 0)))


def _slipped(table: Table, rows: Array, request: Request) -> Array:
    slipped = _misshapen(table, rows)
    widths, width = table.layout["width"], table.header.width
    gained = "Name every column in the header, and put quotes round a cell like 1,200."
    lost = "Keep the separator of each blank cell."
    if table.header.separator in (WIDE, NARROW):
        gained = "Name every column in the header, and put two spaces between columns."
        lost = "Write NA in each blank cell, and put two spaces between columns."
    if widths.max(where=rows, initial=0) == 1:
        lost = (
            f"The separators differ: the header has {table.header.separator!r} "
            "between its names, and the rows do not. Use the same in both."
        )
    for group, problem, remedy in [
        (slipped & (widths > width), "an extra field", gained),
        (slipped & (widths < width), "too few fields", lost),
    ]:
        request.object(
            table.lines[group],
            f"the row has {problem}: {widths[group.argmax()]} where the header "
            f"has {width}. {remedy}",
        )
    return slipped
