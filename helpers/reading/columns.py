"""`read_columns`: from a file to a table of numbers and dates."""

import difflib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]

from helpers.reading import dates, header, kinds, numbers, rows, text, workbook
from helpers.reading.cells import Array
from helpers.reading.extent import data_rows
from helpers.reading.request import SKIP, Request
from helpers.reading.summaries import Search
from helpers.reading.table import Table, gather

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
    if workbook.is_workbook(path):
        return _read(workbook.sheets(path, sheet), [rows.SHEET], request)
    guess = "" if encoding else text.guess_encoding(path)
    with text.doubting(guess):
        return _read(
            [("", text.blocks(path, encoding or guess))], rows.SEPARATORS, request
        )


def _check_file(path: Path) -> None:
    if not path.is_file():
        folder = path.resolve().parent
        files = sorted(each.name for each in folder.glob("*") if each.is_file())
        likely = difflib.get_close_matches(path.name, files)
        likely += [f for f in files if f.endswith((".csv", ".tsv", ".txt", ".xlsx"))]
        raise FileNotFoundError(
            f"There is no file {path.name!r} in {folder}. Likely files there: "
            f"{', '.join(list(dict.fromkeys(likely))[:10]) or 'none'}."
        )
    if (size := workbook.unpacked_size(path)) > LARGEST_FILE:
        raise ValueError(
            f"The file holds {size / 1e9:.1f} GB, and read_columns stops at 1 GB. "
            "To fit a line to it in chunks, see chapter 14."
        )


def _read(
    sheets: Iterable[tuple[str, Iterator[str]]], separators: list[str], request: Request
) -> pd.DataFrame:
    table = gather(*header.choose(sheets, separators, request), request)
    columns, data = _convert(table, request)
    if data.any() and not request.keep_totals:
        _object_to_summaries(table, list(columns.values()), data, request)
    request.raise_troubles()
    if not data.any():
        raise table.header.no_data()
    del table
    if not data.all():  # one column at a time, to save memory
        columns = {name: columns.pop(name)[data] for name in request.names}
    return pd.DataFrame(columns, copy=False)


def _convert(table: Table, request: Request) -> tuple[dict[str, Any], Array]:
    """Return each column's values, and mark the rows that are data."""
    formats = [dates.formatted_outlines(c, request.date_format) for c in table.columns]
    kind = np.array(list(map(kinds.of, table.columns, formats)))
    data, columns = data_rows(table, kind, request), {}
    del table.layout
    figures = data & (kind == kinds.FIGURE)
    proven = list(map(numbers.proven_mark, table.columns, figures))
    # A column that cannot decide its own mark follows the others, if they agree.
    shared = marks.pop() if len(marks := set(proven) - {None}) == 1 else None
    # Programs that separate with commas or spaces write decimal points.
    usual = "." if table.header.separator in (",", rows.WIDE, rows.NARROW) else ""
    for at, name in enumerate(request.names):
        cells, usable = table.columns.pop(0), figures[at]
        pa.default_memory_pool().release_unused()  # with the last column's text
        is_text = data & (kind[at] >= kinds.MARKED)
        if not usable.any() and (is_text & (kind[at] == kinds.WORDS)).any():
            raise ValueError(
                f"The column {name!r} holds text throughout, such as "
                f"{cells[is_text.argmax()]!r}. The columns that hold numbers are "
                f"{[each for each in table.header.numeric if each != name]}."
            )
        is_date = usable & ~cells.where(numbers.possible_marks)
        if formats[at] or is_date[usable.argmax()]:
            columns[name] = dates.to_dates(cells, usable, request)
            kinds.object_to_text(cells, is_text, "a date", request)
        else:
            mark = request.decimal or proven[at] or shared
            usable &= ~is_date
            columns[name] = numbers.to_numbers(cells, usable, mark, usual, request)
            kinds.object_to_text(cells, is_text | is_date, "a number", request)
    return columns, data


def _object_to_summaries(
    table: Table, columns: list[Any], data: Array, request: Request
) -> None:
    floats = [each for each in columns if isinstance(each, np.ndarray)]
    found = np.flatnonzero(data & ~Search(floats, table.labels, data).real_rows())
    labels = ", ".join(dict.fromkeys(table.labels[row] for row in found[:12]))
    labels = labels.replace("\t", " ") or "no label"
    request.skip(
        table.lines[found],
        f"the row looks like a total or another summary ({labels}). "
        f"Pass {SKIP} to leave it out, or keep_totals=True if it is data.",
    )
