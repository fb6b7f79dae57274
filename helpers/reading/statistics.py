"""Say whether a row equals a statistic of other rows, to the digits that it shows."""

import math
from typing import NamedTuple

import numpy as np

from helpers.reading.request import Array

LONG = 2**16  # rows, beyond which a sample gives the spread
LONG_SUM = 50  # units of its last digit


class Match(NamedTuple):
    """The odds against a match by chance, and which statistic it is."""

    odds: float = 0
    name: str = ""


def match(columns: list[Array], data: Array, span: slice, row: int) -> Match:
    """Compare a row with the rows of data in a span, in every column."""
    each = []
    for column in columns:
        others = column[span]
        if not data[span].all() or np.isnan(others.sum()):
            others = others[data[span] & ~np.isnan(others)]
        each.append(_odds(others, column[row]) if len(others) else {})
    for name in each[0] if each else []:
        if all(name in odds for odds in each):
            return Match(math.prod(odds[name] for odds in each), name)
    # One column will do for a long sum, as the others may hold rates.
    best = max((odds.get("sum", 0) for odds in each), default=0)
    return Match(best, "one sum") if best > LONG_SUM else Match()


def _odds(others: Array, value: float) -> dict[str, float]:
    """Give the odds against each statistic that rounds to a value."""
    count, total = len(others), others.sum()
    spread = others[:: count // LONG + 1].std()
    units = (10.0**-places for places in range(10) if round(value, places) == value)
    unit = next(units, abs(value) * 1e-9)  # of the last digit shown
    deviation = spread * np.sqrt(np.divide(count, count - 1))
    statistics = {
        "mean": total / count,
        "deviation": deviation,
        "population deviation": spread,
        "variance": deviation**2,
        "standard error": deviation / count**0.5,
        "median": np.median(others) if count < LONG else np.nan,
        "count": count,
        "minimum": others.min(),
        "maximum": others.max(),
    }
    odds = {}
    # The terms of a sum may each have been rounded, and one alone is no sum.
    is_sum = abs(total - value) < min(unit * count**0.5, abs(total) / 200)
    if is_sum and abs(value) > 1.1 * max(statistics["maximum"], -statistics["minimum"]):
        # Two small or round numbers often add up to a third.
        is_easy = count == 2 and (abs(total) < LONG_SUM * unit or total % 5 == 0)
        odds["sum"] = 1 if is_easy else abs(total) / unit
    for name, statistic in statistics.items():
        if abs(statistic - value) <= min(unit / 2, spread / 20) + abs(value) * 1e-12:
            odds[name] = max(1, spread / unit) if count > 2 else 1
    return odds


def subtotals(columns: list[Array], rows: Array) -> list[int]:
    """Split rows into groups that each start with their sum, and list those sums."""
    found = []
    while len(rows):
        top, rest = rows[0], rows[1:1000]
        sums = [np.isclose(np.nancumsum(c[rest]), c[top], 1e-4, 0) for c in columns]
        sizes = np.flatnonzero(np.all(sums, 0)) + 1
        if not sizes.size:
            return []
        found.append(top)
        rows = rows[1 + sizes[0] :]
    return found
