"""What the caller asked for, and what stands in the way."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

Array = Any  # of NumPy or Arrow, with one value or flag for each row
SKIP = "\0"  # stands for skip_lines=[...], which is known only when all troubles are
LISTED = 8  # lines in a message


@dataclass
class Request:
    """The arguments of `read_columns`, which grow into the advice of its error."""

    names: tuple[str, ...]
    decimal: str | None
    dayfirst: bool | None
    date_format: str | None
    missing: list[str | float]
    skip_lines: Array
    keep_totals: bool
    troubles: list[str] = field(default_factory=list)
    rest: range = range(0)  # lines to skip at the end, which may be too many to list

    def object(self, lines: Array, count: int, trouble: str) -> None:
        """Note a trouble that some lines share, given the first few or all."""
        listed = ", ".join(map(str, lines[:LISTED]))
        more = f" and {count - LISTED:,} more" if count > LISTED else ""
        plural = "s" if count > 1 else ""
        self.troubles.append(f"On line{plural} {listed}{more}, {trouble}")
        if isinstance(lines, range):
            self.rest = lines
        elif SKIP in trouble:
            self.skip_lines = np.union1d(self.skip_lines, lines)

    def raise_troubles(self) -> None:
        """Raise one ValueError for all that has been noted."""
        if self.troubles:
            gaps = np.flatnonzero(np.diff(self.skip_lines) != 1) + 1
            runs = map(_as_code, [*np.split(self.skip_lines, gaps), self.rest])
            advice = f"skip_lines=[{', '.join(filter(None, runs))}]"
            raise ValueError("\n".join(self.troubles).replace(SKIP, advice))


def _as_code(run: Array) -> str:
    if len(run) > 5:
        return f"*range({run[0]}, {run[-1] + 1})"
    return ", ".join(map(str, run))
