"""Notice totals and averages, which would pass for more points.

A summary is known by its arithmetic, whatever it is called. A real row can match
by chance, so a match needs support from the row's label, place or digits. Each
step unmarks, in `data`, the summaries that it finds.
"""

import re

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from helpers.reading.kinds import POINT
from helpers.reading.request import Array
from helpers.reading.rows import CELL
from helpers.reading.statistics import LONG_SUM, Match, match, subtotals
from helpers.reading.table import Table

WORD = (
    r"(?i)(\b(grand |sub-?)?(total[es]?|sum|mean|average|avg|median|(?-i:All)|summe"
    r"|mittelwert|moyenne|gesamt|(gesamt)?ergebnis)|[合总總小] *[计計]|平均值?)"
    rf"[ .:：]*({CELL}|$)"
)
NOT_WORDS = f" \t{CELL}{POINT}0123456789.,:/-"
TELLING = ("sum", "one sum", "mean", "deviation")  # real rows often equal the others
SOME_ODDS, LONG_ODDS = 10, 2500
TALLEST_BLOCK = 12
PATIENCE = 200  # rows to try in vain before going on to the last few


@np.errstate(all="ignore")
def find(table: Table, columns: list[Array]) -> Array:
    """Mark the rows that sum up others, given the numbers of the wanted columns."""
    data, last = np.ones(len(table.lines), bool), len(table.lines) - 1
    # A row's label is all its words, from the columns that are not wanted.
    if others := sorted(set().union(*table.blocks) - set(table.wanted)):
        labels = pa.chunked_array(table.joined(others, NOT_WORDS))
        changes = np.asarray(compute.not_equal(labels[1:], labels[:-1]), bool)
        is_apart = np.append(True, changes) & np.append(changes, True)
        _strike_below(columns, labels, is_apart, data)
        if is_apart[0] and data.sum() > 3:
            odds, name = match(columns, data, slice(1, None), 0)
            enough = LONG_SUM if "sum" in name else LONG_ODDS
            data[0] = name not in TELLING or odds < enough
        _strike_by_name(table, labels, data)
        # A grand total is half of what lies above it, if that includes subtotals.
        if any(np.isclose(np.nansum(c[:last]), 2 * c[last], 1e-4, 0) for c in columns):
            rows = np.arange(last)
            found = subtotals(columns, rows) or subtotals(columns, rows[::-1])
            if 1 < len(found) < last / 2:  # and not merely pairs of equal rows
                data[[*found, last]] = False
    # With no label to go by, it takes five rows and two columns to tell.
    for row in range(max(5, last - 2), last + 1) if len(columns) > 1 else []:
        odds, name = match(columns, data, slice(row), row)
        data[row] &= not (name == "sum" or (name in TELLING and odds > LONG_ODDS))
    return ~data


def _strike_below(
    columns: list[Array], labels: Array, is_apart: Array, data: Array
) -> None:
    """Compare each row whose label differs from its neighbours' with those above."""
    start, tries, count, end = 0, 0.0, len(data), len(data)
    for top in map(int, np.flatnonzero(is_apart)):
        if top < start or (tries > PATIENCE and top < count - TALLEST_BLOCK):
            continue
        tries += 1 + (top - start) / 1000
        # A subtotal covers the rows since the last, and a grand total covers all.
        spans = [slice(first, top) for first in {start, 0}]
        block: list[Match] = []
        for row in range(top, count)[:TALLEST_BLOCK]:
            best = max(match(columns, data, span, row) for span in spans)
            if not (best.odds and is_apart[row]):
                break
            block.append(best)
        stop = top + len(block)
        *above, own = labels[start : top + 1][-20:].to_pylist()
        below = labels[stop : stop + TALLEST_BLOCK].to_pylist()
        is_closing = len(below) < TALLEST_BLOCK and set(above).isdisjoint(below)
        is_telling = any(each.name in TELLING for each in block)
        is_last = not below or (is_closing and is_telling and len(block) > 1)
        if block and _is_convincing(block, above, own, is_last):
            data[top:stop], start, tries = False, stop, 0
            # An average that closes the table takes along statistics of unknown kinds.
            if is_telling:
                end = stop if is_closing and "sum" not in block[-1].name else count
    data[end:] = False


def _is_convincing(
    block: list[Match], above: list[str], own: str, is_last: bool
) -> bool:
    """Say whether matching rows are called summaries, or show two other signs."""
    are_alike = len(set(above)) == 1 and len(above) > 1
    are_codes = len(set(map(len, above))) == 1 and len(above) > 2
    stands_out = are_alike or (are_codes and len(own) != len(above[0])) or not own
    is_telling = len(block) > 1 or block[0].name in TELLING
    odds = max(block).odds if is_telling else 0
    is_range = {"minimum", "maximum"} <= {each.name for each in block}
    signs = [stands_out, is_last, is_range, odds > SOME_ODDS, odds > LONG_ODDS]
    is_called = is_telling and re.search(WORD, own)
    return own not in above and bool(is_called or sum(signs) > 1)


def _strike_by_name(table: Table, labels: Array, data: Array) -> None:
    """A total of rates, or of rows that the file leaves out, shows no arithmetic."""
    has_word = np.asarray(compute.match_substring_regex(labels, WORD))
    if has_word.any() and (left := range(min(table.wanted))):
        data &= ~table.matching(left, WORD)
        for end in 0, len(data) - 1:  # where "Weighted mean" is enough
            words = CELL.join(table[end].get(place, "") for place in left)
            is_new = np.asarray(compute.equal(labels, labels[end])).sum() == 1
            data[end] &= not (is_new and re.search(WORD, words))
