"""Time `read_columns` on each style of file against pandas on the clean one."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from benchmarks.timing import duration, race
from helpers.reading import read_columns

SIZES = (100, 1_000_000)
TARGET = 5

# Arrow's memory is invisible to tracemalloc, so a fresh process reports its peak.
PEAK_MEMORY = """
import ast, re, sys
from helpers.reading import read_columns
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
for path in sys.argv[2:]:
    before = peak()
    read_columns(path, "x", "y", **ast.literal_eval(sys.argv[1]))
print((peak() - before) * 1024)
"""


def floats(rows: int) -> pd.DataFrame:
    """Two columns of random numbers, which print with up to 17 digits."""
    values = np.random.default_rng(0).normal(50, 10, size=(rows, 2))
    return pd.DataFrame(values, columns=["x", "y"])


def rounded(rows: int) -> pd.DataFrame:
    """Two columns of short numbers."""
    return floats(rows).round(2)


def dated(rows: int) -> pd.DataFrame:
    """A reading every minute."""
    return rounded(rows).assign(x=pd.date_range("2020-01-13", periods=rows, freq="min"))


def labelled(label: str, rows: int) -> pd.DataFrame:
    """Short numbers after a label, in which {} stands for the row's number."""
    labels = [label.format(row) for row in range(rows)]
    return rounded(rows).assign(label=labels)[["label", "x", "y"]]


def with_gaps(rows: int) -> pd.DataFrame:
    """Short numbers with one y in a hundred missing."""
    frame = rounded(rows)
    frame.loc[::100, "y"] = np.nan
    return frame


class Style(NamedTuple):
    """A table, and how its file differs from a clean CSV."""

    make: Callable[[int], pd.DataFrame] = rounded
    saved: dict[str, Any] = {}
    edit: Callable[[str], str] = str
    encoding: str = "utf-8"
    options: dict[str, Any] = {}


DAY_FIRST = {"date_format": "%d/%m/%Y %H:%M"}
STYLES = {
    "Two decimals": Style(),
    "17-digit floats": Style(floats),
    "Missing values": Style(with_gaps),
    "Quoted text": Style(partial(labelled, "Dream, north shore")),
    "A name for each row": Style(partial(labelled, "S{}")),
    "UTF-16": Style(encoding="utf-16"),
    "Windows-1252": Style(partial(labelled, "café"), encoding="cp1252"),
    "`skip_lines`": Style(options={"skip_lines": [2, 50, 900_000]}),
    "Units and a footnote": Style(edit=lambda s: s.replace("y", "y\ns,V") + "Source"),
    "Decimal commas": Style(saved={"sep": ";", "decimal": ","}),
    "Grouped thousands": Style(
        lambda rows: (floats(rows) * 1000).round(2),
        {"sep": ";", "float_format": "{:,.2f}".format},
    ),
    "Spaces": Style(edit=lambda text: text.replace(",", "   ")),
    "ISO dates": Style(dated),
    "Day-first dates": Style(dated, DAY_FIRST),
    "`date_format`": Style(dated, DAY_FIRST, options=DAY_FIRST),
}


def measure(style: Style, rows: int, clean: Path, path: Path) -> str:
    """Write both files, and return our time with its ratio to that of pandas."""
    frame = style.make(rows)
    frame.to_csv(clean, index=False)
    text = frame.to_csv(index=False, lineterminator="\n", **style.saved)
    path.write_text(style.edit(text), style.encoding)
    dates = ["x"] if style.make is dated else None
    best = race(
        {
            "ours": lambda: read_columns(path, "x", "y", **style.options),
            "pandas": lambda: pd.read_csv(clean, parse_dates=dates),
        }
    )
    return f"{duration(best['ours'])} | {best['ours'] / best['pandas']:.1f}"


def memory(style: Style, small: Path, large: Path) -> str:
    """Return the peak memory that the large file adds, in units of its size."""
    if sys.platform != "linux":
        return "measured on Linux only"
    command = [sys.executable, "-c", PEAK_MEMORY, repr(style.options)]
    peak = int(subprocess.check_output([*command, str(small), str(large)]))
    return f"{peak / large.stat().st_size:.1f}"


def main() -> None:
    """Print the table as Markdown."""
    print(f"Reading files (target: ratios of at most {TARGET})\n")
    sizes = "".join(f"{rows:,} rows | Ratio to pandas | " for rows in SIZES)
    print(f"| File | {sizes}Memory ÷ file size |\n{'|---' * 6}|")
    with tempfile.TemporaryDirectory() as folder:
        clean, *paths = (Path(folder, f"{name}.csv") for name in ["clean", *SIZES])
        for name, style in STYLES.items():
            pairs = zip(SIZES, paths, strict=True)
            times = [measure(style, rows, clean, path) for rows, path in pairs]
            print(f"| {name} | {' | '.join(times)} | {memory(style, *paths)} |")


if __name__ == "__main__":
    main()
