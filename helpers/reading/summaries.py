"""Notice totals and averages, which would pass for more points.

A summary is known by its arithmetic, whatever it is called. A real row can match
by chance, so a match counts only if it is too exact for that, or if the row's
label and place set it apart.
"""

import re

import numpy as np

from helpers.reading.cells import Array, Cells

# A total of rates, or of rows that the file leaves out, has no arithmetic to show.
SAYS_SO = (
    r"(?i:(grand |sub-?)?(totals?|sum|mean|average|avg|median)"
    r"|summe|gesamt|mittelwert|moyenne|totale|[合总總小][计計]|平均值?)"
)
TELLING = {"sum", "mean", "deviation"}  # real rows often equal the other statistics
BEYOND_CHANCE = 50  # the odds against a match, in each of two columns
TALLEST_BLOCK = 12
PATIENCE = 200  # rows to try in vain before going on to the last few
Odds = dict[str, float]  # the statistics that a row equals, and the odds against each


class Search:
    """A search of some columns of numbers, which strikes summaries out of `data`."""

    def __init__(self, columns: list[Array], labels: Cells, rows: Array) -> None:
        self.columns, self.labels, self.data = columns, labels, rows.copy()
        self.first, self.last = rows.argmax(), len(rows) - 1 - int(rows[::-1].argmax())
        # A label that is on two rows running belongs to real rows, as does no label.
        codes = labels.codes
        repeated = codes[1:][(codes[1:] == codes[:-1]) & rows[1:] & rows[:-1]]
        is_lone = np.ones(len(labels.shapes), bool)
        is_lone[repeated] = False
        self.is_suspect = rows & labels.search(".") & labels.spread(is_lone)

    @np.errstate(all="ignore")
    def real_rows(self) -> Array:
        """Mark the rows that do not sum up others."""
        data, first, last = self.data, self.first, self.last
        if self.columns:
            self._strike_labelled()
        # With no label to go by, it takes five rows and two columns to tell.
        if np.count_nonzero(data) > 5 and len(self.columns) > 1:
            odds = self._odds(slice(last), last)
            is_mean = odds.get("mean", 0) > BEYOND_CHANCE**2 and not self.labels[last]
            data[last] &= not ("sum" in odds or is_mean)
            if self.is_suspect[first]:  # a total can come first
                odds = self._odds(slice(first + 1, None), int(first))
                data[first] = odds.get("sum", 0) < BEYOND_CHANCE**2
        if self.is_suspect[last] and re.search(rf"\b{SAYS_SO}\b", self.labels[last]):
            data[last] = False
        return data & ~self.labels.search(rf"^{SAYS_SO} ?[:：]?(\t|$)")

    def _strike_labelled(self) -> None:
        start, tries, runs_on = 0, 0.0, False
        suspects, at = np.flatnonzero(self.is_suspect), 0
        while at < len(suspects):
            top, at = suspects[at], at + 1
            if top >= start and (block := self._block(start, top)):
                self.data[list(block)], start, tries = False, max(block) + 1, 0
                is_total = all("sum" in odds for odds in block.values())
                runs_on = not (is_total and self.labels[self.first])
            elif (tries := tries + 1 + (top - start) / 1000) > PATIENCE:
                at = max(at, int(suspects.searchsorted(self.last - TALLEST_BLOCK)))
        # Statistics come in blocks, and some are of kinds that are not known here.
        rest = self.data[start:]
        if (
            runs_on
            and rest.sum() < TALLEST_BLOCK
            and self.is_suspect[start:][rest].all()
        ):
            rest[:] = False

    def _block(self, start: int, top: int) -> dict[int, Odds]:
        """Return the rows from `top` on that sum up those from `start`, or all."""
        group = [row for row in range(max(start, top - 20), top) if self.data[row]]
        own, *above = (self.labels[row].rstrip("0123456789") for row in [top, *group])
        are_letters = all(len(each) == 1 < len(own) for each in above)
        stands_out = len(above) > 1 and (are_letters or len(set(above)) == 1)
        stands_out |= any(own.startswith(f"{each} ") for each in above)  # East Total
        if own in above or not (start or stands_out or len(group) > 2):
            return {}
        block = {}
        for row in filter(self.data.item, range(top, self.last + 1)[:TALLEST_BLOCK]):
            odds = self._odds(slice(start, top), row) if self.is_suspect[row] else {}
            if start and not odds and self.is_suspect[row]:  # a grand total
                odds = self._odds(slice(top), row)
            if not odds:
                break
            block[row] = odds
        telling = [odds[name] for odds in block.values() for name in TELLING & {*odds}]
        signs = bool(telling) + (self.last in block) + (stands_out or start > 0)
        if self.last in block and len(block) > 1:  # such as a minimum and a maximum
            telling += block[self.last].values()
        return block if signs > 1 or max(telling, default=0) > BEYOND_CHANCE**2 else {}

    def _odds(self, span: slice, row: int) -> Odds:
        """Name the statistics of a span that a row equals in every column."""
        each = []
        for column in self.columns:
            above, is_known = column[span], self.data[span] & ~np.isnan(column[span])
            each.append(
                _matches(above if is_known.all() else above[is_known], column[row])
            )
        shared = set(each[0]).intersection(*each)
        odds = {name: float(np.prod([one[name] for one in each])) for name in shared}
        if not any(one.get(name) for one in each for name in shared):
            odds = {name: 0 for name in shared & {"sum"}}  # where nothing varies
        # A sum is seldom matched, and one column will do: the others may hold rates.
        if max(one.get("sum", 0) for one in [odds, *each]) > BEYOND_CHANCE:
            odds["sum"] = np.inf
        return odds


def _matches(above: Array, value: float) -> Odds:
    """Name the statistics of the values above that round to this one."""
    if not (count := len(above)):
        return {}
    total = above.sum()
    parts = (above[at : at + 2**16] - total / count for at in range(0, count, 2**16))
    spread = np.sqrt(sum(part @ part for part in parts) / count)  # in little memory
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
    # The terms of a sum may each have been rounded.
    if abs(total - value) < min(unit * count**0.5, abs(total) / 200):
        largest = max(statistics["maximum"], -statistics["minimum"])
        found["sum"] = abs(total) / unit * (count > 2 and abs(value) > 1.2 * largest)
    return found
