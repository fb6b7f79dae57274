"""Notice totals and averages, which would pass for more points.

A summary is known by its arithmetic, whatever it is called. A real row can match
by chance, so the odds against that are weighed with the row's label and place.
"""

import math
from collections.abc import Iterable
from itertools import takewhile

import numpy as np

from helpers.reading.labels import Labels, signs_in
from helpers.reading.request import Array
from helpers.reading.statistics import match
from helpers.reading.table import Table

SIGN = 30  # what a sign multiplies the odds by. The worth of two is convincing.
TALLEST_BLOCK = 12
PATIENCE = 200  # rows to try in vain before going on to the last few


@np.errstate(all="ignore")
def find(table: Table, columns: list[Array]) -> Array:
    """Mark the rows that sum up others, given the numbers of the wanted columns.

    Their numbers become NaN, so as not to count towards later summaries.
    """
    labels = Labels(table)
    data = ~labels.named_totals()
    # A grand total is a third of the column, if that has subtotals as well.
    thirds = (np.isclose(c.sum(where=c == c) / c[-1], 3, 1e-4) for c in columns)
    has_subtotals = bool(columns and labels.is_apart[6:][-1:].any() and all(thirds))
    data[-1] &= not has_subtotals
    for step in (1, -1) if columns else ():  # a total may also lead its rows
        _strike([c[::step] for c in columns], labels, data[::step], step, has_subtotals)
    return ~data


def _strike(
    columns: list[Array], labels: Labels, data: Array, step: int, has_subtotals: bool
) -> None:
    """Unmark each block of rows that sums up those before it, going down or up."""
    count, start, tries, end = len(data), 0, 0.0, len(data)
    rows, is_tried = range(count)[::step], labels.is_apart[::step].copy()
    is_tried[max(5, count - 3) :] |= len(columns) > 1 and step > 0  # even if unlabelled
    for top in map(int, np.flatnonzero(is_tried)):
        is_late = top >= count - TALLEST_BLOCK
        if top < start or (tries > PATIENCE and not is_late):
            continue
        tries += 1 + (top - start) / 1000
        # A subtotal covers the rows since the last, and a grand total covers all.
        spans = [slice(first, top) for first in {start, 0 if is_late else start}]
        below = takewhile(is_tried.item, range(top, count)[:TALLEST_BLOCK])
        matches = _matches(columns, spans, below, labels.is_apart[rows[top]])
        block, stop = {name: odds for odds, name in matches}, top + len(matches)
        if block:
            *above, own = labels.of(rows[start : top + 1][-20:])
            after = labels.of(rows[stop:][:TALLEST_BLOCK])
            # An average that closes the table takes along statistics of unknown kinds.
            is_closing = "mean" in block and is_late and set(above).isdisjoint(after)
            is_last = not after or (is_closing and len(block) > 1)
            signs = signs_in(own, above) + is_last + ({"least", "most"} <= set(block))
            if "sum" in block:
                signs += 2 * has_subtotals
            elif step < 0:
                signs = min(signs, 0)
            chances = 1 if signs > 0 or is_last else min(count, PATIENCE)
            if math.prod(block.values()) * SIGN**signs / chances >= SIGN**2:
                data[top:stop] = False
                if "mean" in block or "sum" in block:
                    end = stop if is_closing and step > 0 else count
        if not data[top]:
            start, tries = max(stop, top + 1), 0
            for column in columns:
                column[top:start] = np.nan
    data[end:] = False


def _matches(
    columns: list[Array], spans: list[slice], rows: Iterable[int], is_apart: bool
) -> list[tuple[float, str]]:
    """List the odds and the statistic of each row, while the rows go on matching."""
    found = []
    for row in rows:
        odds, name = max(match(columns, span, row) for span in spans)
        if not odds:
            break
        found.append((odds, name))
        # With no label of its own, only a sum can lead others: a real row must not.
        if not is_apart and found[0][1] != "sum":
            break
    return found
