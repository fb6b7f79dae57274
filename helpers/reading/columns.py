"""`read_columns`: from a file to a table of numbers and dates."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa

from helpers.reading import dates, header, kinds, numbers, summaries, text, workbook
from helpers.reading.cells import Cells
from helpers.reading.extent import Extent
from helpers.reading.request import SKIP, Array, Request
from helpers.reading.table import Table

LARGEST_FILE = 10**9  # bytes


def read_columns(
    path: str | os.PathLike[str],
    *names: str,
    decimal: Literal[".", ","] | None = None,
    dayfirst: bool | None = None,
    date_format: str | None = None,
    missing: Iterable[str | float] = (),
    skip_lines: Iterable[int] = (),
    keep_totals: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read the named columns of a CSV, TSV, space-aligned or xlsx file.

    Each column comes back as floats or dates, under the name you gave, with
    NaN or NaT where a value is missing. Nothing doubtful is guessed: the error
    names the lines, the cell and the option that settles it.

    Args:
        path: The file.
        *names: Column names. The header is the row that holds them all,
            ignoring case and surrounding spaces.
        decimal: The decimal mark, "." or ",", if no cell shows which it is.
        dayfirst: Whether 03/04/2026 is in April (True) or in March (False).
        date_format: A spelling such as "%d/%m/%y", for unusual dates.
        missing: More marks for a missing value, such as [-999, "n.d."].
        skip_lines: Lines that are not data, numbered from 1 as in an editor.
        keep_totals: Read a row that looks like a total or a comment as data.
        sheet: The sheet to read, if several have these columns.
        encoding: Needed only if not UTF-8, UTF-16, GB2312 or Windows-1252.

    Raises:
        FileNotFoundError: If there is no such file.
        ValueError: If the file is malformed, ambiguous or larger than 1 GB.
    """
    if not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise TypeError('Give each column name as text: read_columns(path, "x", "y").')
    if len(set(names)) < len(names):
        raise ValueError(f"A name is asked for twice in {names}.")
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if isinstance(skip_lines, int | str):
        raise TypeError("skip_lines takes a list of line numbers, such as [2].")
    marks = list([missing] if isinstance(missing, str | int | float) else missing)
    skip = np.sort(np.fromiter(skip_lines, np.int64))
    request = Request(names, decimal, dayfirst, date_format, marks, skip, keep_totals)
    path = Path(path).expanduser()
    _check_file(path)
    with path.open("rb") as file:  # since a file's extension can be wrong
        if file.read(4) in workbook.SIGNATURES:
            return _read(workbook.sheets(path, sheet), request)
    guess = "" if encoding else text.guess_encoding(path)
    try:
        return _read({"": text.decode(path, encoding or guess)}, request)
    except ValueError as error:
        if guess in ("gb2312", "cp1252") or re.search(r"\ufffd|\\x00", str(error)):
            error.args = (f"{error}\n{text.ADVICE}",)
        raise


@contextmanager
def _returning_memory() -> Iterator[None]:
    """Arrow's usual pool would hold on to tens of megabytes for each thread."""
    usual = pa.default_memory_pool()
    pa.set_memory_pool(pa.system_memory_pool())
    try:
        yield
    finally:
        pa.set_memory_pool(usual)


def _check_file(path: Path) -> None:
    if not path.is_file():
        folder = path.resolve().parent
        likely = sorted(each.name for each in folder.glob("*.[ctx][sxl][vts]*"))[:20]
        raise FileNotFoundError(
            f"No {path.name!r} in {folder}. Data files there: {likely}."
        )
    sizes = [part.file_size for part in workbook.parts(path)] or [path.stat().st_size]
    if sum(sizes) > LARGEST_FILE:
        raise ValueError(
            "The file holds over 1 GB. To fit it in chunks, see chapter 14."
        )


@_returning_memory()
def _read(sheets: dict[str, bytearray], request: Request) -> pd.DataFrame:
    for sheet in sheets.values() if request.skip_lines.size else []:
        text.blank_out(sheet, request.skip_lines)
    table = Table(*header.find(sheets, request.names), request)
    columns = _data_in(table)
    # A column that cannot decide its own mark follows the others, if they agree.
    proven = {cells.name: numbers.proven_mark(cells) for cells in columns}
    marks = set(proven.values()) - {None}
    shared = marks.pop() if len(marks) == 1 else None
    values = {}
    for name, own in proven.items():  # each column goes, to make room for the next
        pa.default_memory_pool().release_unused()
        values[name] = _convert(columns.pop(0), request.decimal or own or shared)
    if not request.keep_totals:
        floats = [each for each in values.values() if isinstance(each, np.ndarray)]
        table.doubt(
            summaries.find(table, floats),
            f"the row looks like a total or another summary. Pass {SKIP} to leave it "
            "out, or keep_totals=True if it is data.",
        )
    request.raise_troubles()
    return pd.DataFrame(values, copy=False)


def _data_in(table: Table) -> list[Cells]:
    """Cut the table down to its rows of data, and return the wanted columns."""
    columns = [Cells(name, table) for name in table.request.names]
    if spelling := table.request.date_format:
        dates.apply_format(columns, spelling)
    if not (data := Extent(table, columns).data()).any():
        table.request.raise_troubles()
    table.firsts, table.widths = table.firsts[data], table.widths[data]
    for cells in columns:
        cells.codes, cells.kinds = cells.codes[data], cells.kinds[data]
        cells.refuse_if_text()
    return columns


def _convert(cells: Cells, mark: str | None) -> Array:
    """Return a column as dates or as numbers, whichever most of its figures are."""
    rows = cells.kinds == kinds.FIGURE
    if not cells.spelling:
        dates.doubt_periods(cells, rows)
    is_other = cells.where(lambda shape: shape and not kinds.decimal_marks(shape))
    votes = 2 * np.count_nonzero(rows & is_other) + is_other[rows.argmax()]
    if cells.spelling or 0 < np.count_nonzero(rows) < votes:  # the first breaks a tie
        cells.doubt_text(cells.kinds >= kinds.MARKED, "a date")
        return dates.to_dates(cells, rows)
    rows &= ~is_other
    if (is_text := ~rows & (cells.kinds >= kinds.FIGURE)).any():
        cells.doubt_text(is_text, "a number")
    return numbers.to_numbers(cells, rows, mark)
