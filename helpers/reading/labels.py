"""A row's label is all its words, from the columns that are not wanted."""

import re
from itertools import pairwise

import numpy as np
from pyarrow import compute

from helpers.reading.kinds import POINT
from helpers.reading.request import Array
from helpers.reading.splitting import CELL, DELIMITERS
from helpers.reading.table import Table

SEPARATORS = "".join([*DELIMITERS, CELL])
PADDING = f' "{SEPARATORS}'
NOT_WORDS = f"{PADDING}{POINT}0123456789.:/-"
TOTAL = (
    r"(?i:\b(grand |sub-?)?(total[es]?|sum|mean|average|avg|median|(?-i:All)|summe"
    r"|mittelwert|moyenne|gesamt|(gesamt)?ergebnis)|[合总總小] *[计計]|平均值?)"
    rf'[ ."：:]*([{SEPARATORS}]|  |$)'
)


class Labels:
    """`is_apart` marks the rows whose label differs from both its neighbours'."""

    def __init__(self, table: Table) -> None:
        edges = pairwise([-1, *sorted(table.wanted), int(table.widths.max())])
        self.table, self.spans = table, [range(a + 1, b) for a, b in edges if b > a + 1]
        is_new, self.has_total = np.zeros(len(table) + 1, bool), False
        for at, (changes, totals) in table.map(self._survey, bool(self.spans)):
            is_new[at], self.has_total = changes, self.has_total or totals > 0
        is_new[[0, -1]] = True
        self.is_apart = is_new[:-1] & is_new[1:]

    def _survey(self, at: Array) -> tuple[Array, int]:
        """Mark the labels that differ from the one above, and count new totals."""
        labels = self._words(np.append(max(at[0] - 1, 0), at))
        changes = np.asarray(compute.not_equal(labels[1:], labels[:-1]))
        new = labels.filter(np.append(True, changes))
        return changes, compute.match_substring_regex(new, TOTAL).true_count

    def _words(self, at: Array) -> Array:
        parts = (self.table.texts(span, at) for span in self.spans or [range(0)])
        words = (compute.ascii_trim(part, NOT_WORDS) for part in parts)
        return compute.binary_join_element_wise(*words, CELL)

    def of(self, rows: range) -> list[str]:
        """Return the labels of some rows, going down or up."""
        labels = self._words(np.sort(rows)).to_pylist() if rows else []
        return [label.strip(CELL) for label in labels[:: rows.step]]

    def named_totals(self) -> Array:
        """Mark rows that start with a word like Total, as rates show no arithmetic."""
        left, rows = range(min(self.table.wanted)), range(len(self.table))
        is_end = np.zeros(len(rows), bool)  # where "Weighted mean" is enough
        for inwards in (rows, rows[::-1]) if self.has_total else ():
            own, *others = self.of(inwards[:20])
            is_end[inwards[0]] = own not in others
        starts = self.table.matching(f"^[{PADDING}]*{TOTAL}", left, self.has_total)
        return starts | self.table.matching(TOTAL, left, is_end)


def signs_in(label: str, above: list[str]) -> int:
    """Count the signs of a summary in a label, given those of the rows above it."""
    if label in above:
        return -1
    if re.search(TOTAL, label):
        return 2
    are_alike = len(set(above)) == 1 and len(above) > 1
    are_codes = len(set(map(len, above))) == 1 and len(above) > 2
    return are_alike or (are_codes and len(label) != len(above[0])) or not label
