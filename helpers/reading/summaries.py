"""Notice totals and averages, which would pass for more points.

A summary is known by its arithmetic, whatever it is called. A real row can match
by chance, so a match counts only if it is too exact for that, or if the row's
label or place sets it apart.
"""

import numpy as np

from helpers.reading.cells import Array, Cells

# A total of rates, or of rows that the file leaves out, has no arithmetic to show.
SAYS_SO = (
    r"(?i)^((grand |sub-?)?(totals?|sum|mean|average|avg|median)"
    r"|summe|gesamt|mittelwert|moyenne|totale|[合总總小][计計]|平均值?) ?[:：]?(\t|$)"
)
TELLING = {"sum", "mean", "deviation"}  # real rows often equal the other statistics
TALLEST_BLOCK = 12
PATIENCE = 200  # rows to try in vain before going on to the last few


@np.errstate(all="ignore")
def find(columns: list[Array], labels: Cells, rows: Array) -> Array:
    """Mark those of the marked rows that sum up others."""
    if not columns:
        return rows & labels.search(SAYS_SO)
    data, codes = rows.copy(), labels.codes
    first, last = int(rows.argmax()), len(rows) - 1 - int(rows[::-1].argmax())
    # A label seen on two rows running, or on a real row, is not a summary's.
    is_real = np.array([not shape for shape in labels.shapes.to_pylist()])
    is_real[codes[1:][(codes[1:] == codes[:-1]) & rows[1:] & rows[:-1]]] = True
    is_suspect = rows & ~is_real[codes]
    suspects, at, tries, start, runs_on = np.flatnonzero(is_suspect), 0, 0.0, 0, False
    while at < len(suspects):
        row, at = suspects[at], at + 1
        if data[row] and not is_real[codes[row]]:
            block = _block(columns, labels, data, is_suspect, start, row, last)
            data[list(block)] = False
            if block:
                runs_on = not all("sum" in each for each in block.values())
                runs_on |= not labels[first]
                start, tries = max(block) + 1, 0
            is_real[codes[row]] = not start
            tries += (row - start) / 1000
        if (tries := tries + 1) > PATIENCE:
            at = max(at, int(suspects.searchsorted(last - TALLEST_BLOCK)))
    # Statistics come in blocks, and some are of kinds that are not known here.
    if runs_on and last - start < TALLEST_BLOCK and (is_suspect >= data)[start:].all():
        data[start:] = False
    # With no label to go by, it takes five rows and two columns to rule out chance.
    if data[last] and len(columns) > 1 and np.count_nonzero(data) > 5:
        shared, exact = _compare(columns, data, slice(last), last)
        is_bare = not labels[last] and "mean" in exact
        data[last] = not ("sum" in shared or (is_bare and "mean" in shared))
    if is_suspect[first] and np.count_nonzero(data) > 5:  # a total can come first
        shared, exact = _compare(columns, data, slice(first + 1, None), first)
        data[first] = "sum" not in exact
    return rows & (~data | labels.search(SAYS_SO))


def _block(
    columns: list[Array],
    labels: Cells,
    data: Array,
    is_suspect: Array,
    start: int,
    top: int,
    last: int,
) -> dict[int, set[str]]:
    """Return the summaries from `top` on, each with the statistics that it equals."""
    group = start + np.flatnonzero(data[start:top])
    own, *above = (labels[at].rstrip("0123456789") for at in [top, *group[-20:]])
    stands_out = bool(above) and _stands_out(own, above)
    if own in above or (not start and len(group) < (1 if stands_out else 3)):
        return {}
    block, is_exact = {}, False
    for row in range(top, min(top + TALLEST_BLOCK, last + 1)):
        if not data[row]:
            continue
        if not is_suspect[row]:
            break
        shared, exact = _compare(columns, data, slice(start, top), row)
        if start and not shared | exact:  # a grand total passes over subtotals
            shared, exact = _compare(columns, data, slice(top), row)
        if not (matched := shared | (exact & {"sum"})):
            break
        block[row], is_exact = matched, is_exact or bool(exact & matched & TELLING)
    is_telling = any(TELLING & matched for matched in block.values())
    ends_table = last in block
    signs = is_telling + ends_table + (stands_out or start > 0)
    is_pair = ends_table and len(block) > 1 and bool(exact & shared)
    return block if is_exact or is_pair or signs > 1 else {}


def _stands_out(own: str, above: list[str]) -> bool:
    """Say whether a label breaks a pattern in those above it, or adds to the last."""
    if above[-1] and own.startswith(f"{above[-1]} "):  # East, then East Total
        return True
    are_letters = max(map(len, above)) == 1 < len(own)
    return len(above) > 1 and (are_letters or 2 * len(set(above)) <= len(above))


def _compare(
    columns: list[Array], data: Array, span: slice, row: int
) -> tuple[set[str], set[str]]:
    """Name the statistics of a span that a row equals.

    First come those that it equals in every column, then those that it equals to
    so many digits, in one column or more, that chance is unlikely.
    """
    matches = []
    for column in columns:
        above, value = column[span], column[row]
        if not (is_known := data[span] & ~np.isnan(above)).all():
            above = above[is_known]
        matches.append(_matches(above, value) if len(above) else {})
    shared = {name for name in matches[0] if all(name in each for each in matches)}
    if not any(odds for each in matches for odds in each.values()):
        shared &= {"sum"}  # where nothing varies, every row is the mean
    digits = {
        name: [each.get(name, 0) for each in matches] for name in {"sum", *shared}
    }
    exact = {name for name, odds in digits.items() if np.prod(odds) > 2500}
    return shared, exact | ({"sum"} if max(digits["sum"]) > 50 else set())


def _matches(above: Array, value: float) -> dict[str, float]:
    """Name the statistics that round to a value, with the odds against chance."""
    count, total, spread = len(above), above.sum(), above.std()
    places = next((d for d in range(10) if round(value, d) == value), None)
    unit = abs(value) * 1e-9 if places is None else 10.0**-places
    deviation = spread * np.sqrt(count / np.float64(count - 1))
    statistics = {
        "mean": total / count,
        "deviation": deviation,
        "population deviation": spread,
        "variance": deviation**2,
        "standard error": deviation / count**0.5,
        "count": count,
        "minimum": above.min(),
        "maximum": above.max(),
        "median": np.median(above) if count < 10**5 else np.nan,
    }
    slack = min(unit / 2, spread / 20) + abs(value) * 1e-12
    found = {k: spread / unit for k, v in statistics.items() if abs(v - value) <= slack}
    # The terms of a sum may each have been rounded.
    if abs(total - value) < min(unit * count**0.5, abs(total) / 200):
        is_large = count > 2 and abs(value) > 1.2 * np.abs(above).max()
        found["sum"] = abs(total) / unit if is_large else 0
    return found
