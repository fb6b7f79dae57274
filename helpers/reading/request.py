"""What the caller asked for, and what stands in the way."""

from dataclasses import dataclass, field

import numpy as np

from helpers.reading.cells import Array, Cells

# Stand-ins for two options, whose values are known only when all troubles are.
SKIP, MARKS = "\0skip", "\0marks"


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
        """Note a trouble that these lines share, if there are any."""
        if lines.size:
            self.troubles.append(f"On {mention(lines)}, {trouble}")

    def doubt(self, cells: Cells, rows: Array, trouble: str) -> None:
        """Note a trouble that the marked cells share, quoting the first."""
        if rows.any():
            cell = f"column {cells.name!r}: {cells[rows.argmax()]!r}"
            self.object(cells.lines[rows], f"{cell} {trouble}")

    def skip(self, lines: Array, trouble: str) -> None:
        """Note a trouble whose remedy is to leave the lines out."""
        if lines.size:
            self.skip_lines = np.union1d(self.skip_lines, lines)
            self.object(lines, trouble)

    def raise_troubles(self) -> None:
        """Raise one ValueError for all that has been noted."""
        if self.troubles:
            message = "\n".join(self.troubles)
            message = message.replace(SKIP, f"skip_lines={_as_code(self.skip_lines)}")
            raise ValueError(message.replace(MARKS, f"missing={self.missing}"))


def mention(lines: Array) -> str:
    """Name the first few lines, and count the rest."""
    rest = f" and {len(lines) - 8:,} more" if len(lines) > 8 else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:8]))}{rest}"


def _as_code(lines: Array) -> str:
    runs = np.split(lines, np.flatnonzero(np.diff(lines) != 1) + 1)
    parts = (
        f"*range({run[0]}, {run[-1] + 1})" if len(run) > 5 else ", ".join(map(str, run))
        for run in runs
    )
    return f"[{', '.join(parts)}]"
