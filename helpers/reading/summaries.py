"""Notice totals and averages, which would pass for more points.

A summary is known by its arithmetic, whatever it is called. A real row can match
by chance, so a match counts only if it is too exact for that, or if the row's
label and place set it apart.
"""

from typing import Any

import numpy as np
from pyarrow import compute  # type: ignore[import-untyped]

from helpers.reading.cells import Array
from helpers.reading.request import SKIP, Request
from helpers.reading.rows import CELL
from helpers.reading.table import Table

# A total of rates, or of rows that the file leaves out, has no arithmetic to show.
SAYS_SO = (
    r"(?i)^((grand |sub-?)?(totals?|sum|mean|average|avg|median)|summe|gesamt"
    rf"|mittelwert|moyenne|totale|[合总總小][计計]|平均值?) ?[:：]?({CELL}|$)"
)
TELLING = {"sum", "mean", "deviation"}  # real rows often equal the other statistics
UNLIKELY = 50  # the odds against a match by chance, in each of two columns
TALLEST_BLOCK = 12
PATIENCE = 200  # rows to try in vain before going on to the last few
Odds = dict[str, float]  # the statistics that a row equals, and the odds against each


@np.errstate(all="ignore")
def object_to(
    columns: list[Array], table: Table, rows: Array, request: Request
) -> None:
    """Object to those of the marked rows that sum up others."""
    data, labels, named = rows.copy(), table.labels, "no label"
    last = len(rows) - 1 - int(rows[::-1].argmax())
    if not labels.null_count:
        _strike_labelled(columns, labels, data, last)
        named = ", ".join(labels.filter(rows & ~data)[:8].to_pylist()) or named
    # With no label to go by, it takes five rows and two columns to tell.
    if np.count_nonzero(data) > 5 and len(columns) > 1:
        odds = _odds(columns, data, slice(last), last)
        data[last] &= not (odds.get("sum") or odds.get("mean", 0) > UNLIKELY**2)
    request.object(
        table.lines[rows & ~data],
        f"the row looks like a total or another summary ({named.replace(CELL, ' ')}). "
        f"Pass {SKIP} to leave it out, or keep_totals=True if it is data.",
    )


def _strike_labelled(columns: list[Array], labels: Any, data: Array, last: int) -> None:
    """Try each row whose label differs from those of its neighbours."""
    changes = np.asarray(compute.not_equal(labels[1:], labels[:-1]), bool)
    is_apart = data & np.append(True, changes) & np.append(changes, True)
    is_apart &= np.asarray(compute.not_equal(labels, ""))
    suspects, at, start, tries, runs_on = np.flatnonzero(is_apart), 0, 0, 0.0, False
    while at < len(suspects):
        top, at, block = int(suspects[at]), at + 1, {}
        # A subtotal covers the rows since the last, and a grand total covers all.
        spans = [slice(start, top), slice(top)] if start else [slice(top)]
        for row in filter(data.item, range(top, last + 1)[:TALLEST_BLOCK]):
            tried = (_odds(columns, data, span, row) for span in spans if is_apart[row])
            if not (odds := next(filter(None, tried), None)):
                break
            block[row] = odds
        if top in block and _is_convincing(block, labels, data, start, last):
            data[list(block)], start, tries = False, max(block) + 1, 0
            runs_on = not all("sum" in odds for odds in block.values())
        elif (tries := tries + 1 + (top - start) / 1000) > PATIENCE:
            at = max(at, int(suspects.searchsorted(last - TALLEST_BLOCK)))
    # Statistics come in blocks, and some are of kinds that are not known here.
    if runs_on and last - start < TALLEST_BLOCK and (is_apart >= data)[start:].all():
        data[start:] = False
    if is_apart[first := int(data.argmax())] and np.count_nonzero(data) > 5:
        odds = _odds(columns, data, slice(first + 1, None), first)
        data[first] = odds.get("sum") != np.inf  # a total can also come first
    says_so = compute.match_substring_regex(labels.filter(is_apart), SAYS_SO)
    data[suspects[np.asarray(says_so, bool)]] = False


def _is_convincing(
    block: dict[int, Odds], labels: Any, data: Array, start: int, last: int
) -> bool:
    span = slice(start, min(block) + 1)
    *above, own = labels[span].filter(data[span])[-20:].to_pylist()
    are_letters = all(len(each) == 1 < len(own) for each in above)
    stands_out = len(above) > 1 and (are_letters or len(set(above)) == 1)
    stands_out |= start > 0 or any(own.startswith(f"{each} ") for each in above)
    telling = [odds[name] for odds in block.values() for name in TELLING & {*odds}]
    signs = bool(telling) + (last in block) + stands_out
    is_likely = signs > 1 or max(telling, default=0) > UNLIKELY**2
    return is_likely and own not in above and (stands_out or len(above) > 2)


def _odds(columns: list[Array], data: Array, span: slice, row: int) -> Odds:
    """Name the statistics of a span that a row equals in every column."""
    each = []
    for column in columns:
        above, is_known = column[span], data[span] & ~np.isnan(column[span])
        each.append(_matches(above if is_known.all() else above[is_known], column[row]))
    shared = {name for one in each for name in one if all(name in o for o in each)}
    odds = {name: float(np.prod([one[name] for one in each])) for name in shared}
    if not any(one[name] for one in each for name in shared):  # nothing varies
        odds = dict.fromkeys(shared & {"sum"}, 0.0)
    # A sum is seldom matched, and one column will do: the others may hold rates.
    is_sum = max(one.get("sum", 0) for one in [odds, *each]) > UNLIKELY
    return {"sum": np.inf} if is_sum else odds


def _matches(above: Array, value: float) -> Odds:
    """Name the statistics of the values above that round to this one."""
    if not (count := len(above)):
        return {}
    total = above.sum()
    spread = above[:: count // 2**20 + 1].std()  # in little memory
    deviation = spread * np.sqrt(np.divide(count, count - 1))
    statistics = {
        "mean": total / count,
        "median": np.median(above) if count < 2**16 else np.nan,
        "deviation": deviation,
        "population deviation": spread,
        "variance": deviation**2,
        "standard error": deviation / count**0.5,
        "count": count,
        "minimum": above.min(),
        "maximum": above.max(),
    }
    places = next((d for d in range(10) if round(value, d) == value), None)
    unit = abs(value) * 1e-9 if places is None else 10.0**-places
    slack = min(unit / 2, spread / 20) + abs(value) * 1e-12
    found = {k: spread / unit for k, v in statistics.items() if abs(v - value) <= slack}
    # The terms of a sum may each have been rounded, and one alone is no sum.
    if abs(total - value) < min(unit * count**0.5, abs(total) / 200):
        largest = max(statistics["maximum"], -statistics["minimum"])
        found["sum"] = abs(total) / unit * (count > 2 and abs(value) > 1.1 * largest)
    return found
