"""What the caller asked for, and what stands in the way."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

Array = Any  # of NumPy or Arrow, with one value or flag for each row
SKIP = "\0"  # stands for skip_lines=[...], which is known only when all troubles are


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

    def object(self, lines: Array, trouble: str) -> None:
        """Note a trouble that these lines share."""
        plural = "s" if len(lines) > 1 else ""
        listed = ", ".join(map(str, lines[:8]))
        rest = f" and {len(lines) - 8:,} more" if len(lines) > 8 else ""
        self.troubles.append(f"On line{plural} {listed}{rest}, {trouble}")
        if SKIP in trouble:
            self.skip_lines = np.union1d(self.skip_lines, lines)

    def raise_troubles(self) -> None:
        """Raise one ValueError for all that has been noted."""
        if self.troubles:
            gaps = np.flatnonzero(np.diff(self.skip_lines) != 1) + 1
            runs = ", ".join(map(_as_code, np.split(self.skip_lines, gaps)))
            message = "\n".join(self.troubles)
            raise ValueError(message.replace(SKIP, f"skip_lines=[{runs}]"))


def _as_code(run: Array) -> str:
    if len(run) > 5:
        return f"*range({run[0]}, {run[-1] + 1})"
    return ", ".join(map(str, run))
