"""`read_columns`: from a file to a table of numbers and dates."""

import os
from collections.abc import Iterable, Iterator
from itertools import repeat
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]

from helpers.reading import dates, header, kinds, numbers, summaries, text, workbook
from helpers.reading.cells import Array
from helpers.reading.extent import data_rows
from helpers.reading.request import Request
from helpers.reading.rows import NARROW, WIDE, skipping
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
        keep_totals: Read a row that looks like a total or an average as data.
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
    _check_file(path := Path(path).expanduser())
    with path.open("rb") as file:  # since a file's extension can be wrong
        if file.read(4) in workbook.SIGNATURES:
            return _read(workbook.sheets(path, sheet), request)
    guess = "" if encoding else text.guess_encoding(path)
    try:
        return _read({"": text.blocks(path, encoding or guess)}, request)
    except ValueError as error:
        if guess in ("gb2312", "cp1252") or "\ufffd" in str(error):
            error.args = (f"{error}\n{text.ADVICE}",)
        raise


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


def _read(sheets: dict[str, Iterator[str]], request: Request) -> pd.DataFrame:
    sheets = {name: skipping(each, request.skip_lines) for name, each in sheets.items()}
    table = Table(*header.choose(sheets, request.names), request.names)
    columns, data = _convert(table, request)
    if not request.keep_totals:
        floats = [each for each in columns.values() if isinstance(each, np.ndarray)]
        summaries.object_to(floats, table, data, request)
    request.raise_troubles()
    del table
    if not data.all():  # one column at a time, to save memory
        columns = {name: columns.pop(name)[data] for name in request.names}
    return pd.DataFrame(columns, copy=False)


def _convert(table: Table, request: Request) -> tuple[dict[str, Any], Array]:
    """Return each column's values, and mark the rows that are data."""
    formats = [dates.fitting(cells, request.date_format) for cells in table.columns]
    kind = np.array([*map(kinds.of, table.columns, formats, repeat(request))])
    data, columns = data_rows(table, kind, request), {}
    del table.layout
    figures = data & (kind == kinds.FIGURE)
    proven = list(map(numbers.proven_mark, table.columns, figures))
    # A column that cannot decide its own mark follows the others, if they agree.
    shared = marks.pop() if len(marks := set(proven) - {None}) == 1 else None
    # Programs that separate with commas or spaces write decimal points.
    usual = "." if table.header.separator in (",", WIDE, NARROW) else ""
    for spelling, usable, own, mark in zip(formats, figures, kind, proven, strict=True):
        cells = table.columns.pop(0)  # which lets the last one's text go
        pa.default_memory_pool().release_unused()
        name, is_text = cells.name, data & (own >= kinds.MARKED)
        if not usable.any() and (data & (own == kinds.WORDS)).any():
            numeric = sorted(set(table.header.numeric) - {name})
            raise ValueError(
                f"The column {name!r} holds text throughout, such as "
                f"{cells[is_text.argmax()]!r}. Those that hold numbers are {numeric}."
            )
        if not spelling:
            dates.object_to_doubtful(cells, usable, request)
        is_date = usable & ~cells.where(numbers.possible_marks)
        if spelling or is_date[usable.argmax()]:
            columns[name] = dates.to_dates(cells, usable, spelling, request)
            kinds.object_to_text(cells, is_text, "a date", request)
        else:
            mark, usable = request.decimal or mark or shared, usable & ~is_date
            columns[name] = numbers.to_numbers(cells, usable, mark, usual, request)
            kinds.object_to_text(cells, is_text | is_date, "a number", request)
    return columns, data
