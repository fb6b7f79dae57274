"""Give the odds against a row's equalling a statistic of other rows by chance."""

import math

import numpy as np

from helpers.reading.request import Array

LONG = 2**14  # rows, beyond which a sample gives the spread and median


def match(columns: list[Array], span: slice, row: int) -> tuple[float, str]:
    """Compare a row with those in a span. Return the odds, and the statistic."""
    each = [_odds(column[span], column[row]) for column in columns]
    for name in each[0]:
        if all(name in odds for odds in each):
            return math.prod(odds[name] for odds in each), name
    # One column will do for a sum, as the others may hold rates.
    best = max(odds.get("sum", 0) for odds in each)
    return best if best > 30 else 0, "sum"


def _odds(others: Array, value: float) -> dict[str, float]:
    """Give the odds against each statistic that rounds to a value. NaN is no data."""
    is_data, step = ~np.isnan(others), len(others) // LONG + 1
    if not (sample := others[::step][is_data[::step]]).size:
        return {}
    count, spread = np.count_nonzero(is_data), sample.std()
    total = others.sum(where=is_data.all() or is_data)
    low, high = np.fmin.reduce(others), np.fmax.reduce(others)
    deviation = spread * np.sqrt(np.divide(count, count - 1))
    units = (10.0**-places for places in range(10) if round(value, places) == value)
    unit = next(units, abs(value) * 1e-9)  # of the last digit shown
    odds = {}
    # The terms of a sum may each have been rounded, and one alone is no sum.
    is_sum = abs(total - value) < min(unit * count**0.5, abs(total) / 200)
    if is_sum and abs(value) > 1.1 * max(high, -low):
        # Two small or round numbers often add up to a third.
        is_easy = count == 2 and (abs(total) < 50 * unit or total % 5 == 0)
        odds["sum"] = 1 if is_easy else abs(total) / unit * max(0.1, count - 2)
    telling = {"mean": total / count, "sample SD": deviation, "SD": spread}
    telling |= {"variance": deviation**2, "standard error": deviation / count**0.5}
    common = {"median": np.median(sample), "count": count, "least": low, "most": high}
    for name, statistic in (telling | common).items():
        if abs(statistic - value) <= min(unit / 2, spread / 20) + abs(value) * 1e-12:
            odds[name] = 1 if name in common or count < 3 else max(1, spread / unit)
    return odds
