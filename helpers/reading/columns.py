"""`read_columns`: from a file to a table of numbers and dates."""

import codecs
import difflib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from helpers.reading import (
    dates,
    extent,
    header,
    kinds,
    numbers,
    rows,
    summaries,
    text,
    workbook,
)
from helpers.reading.cells import Array
from helpers.reading.header import Header
from helpers.reading.request import SKIP, Request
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
    skipped = np.fromiter(skip_lines, np.int64)
    request = Request(
        names, decimal, dayfirst, date_format, marks, skipped, keep_totals
    )
    path = Path(path).expanduser()
    _check_file(path)
    found, body = _find_header(path, sheet, encoding, request)
    blocks = rows.split_blocks(
        body, found.separator, found.source, found.line + 1, skipped
    )
    return _convert(gather(blocks, found, request), request)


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


def _find_header(
    path: Path, sheet: str | None, encoding: str | None, request: Request
) -> tuple[Header, Iterator[str]]:
    """Use the text file, or the one sheet of a workbook, that has the names."""
    sheets, separators = workbook.sheets(path, sheet), [rows.SHEET]
    if not workbook.is_workbook(path):
        encoding = codecs.lookup(encoding or text.guess_encoding(path)).name
        sheets = iter([("", text.blocks(path, encoding))])
        separators = [*rows.DELIMITERS, rows.WIDE, rows.NARROW]
    seen: list[Header] = []
    tables = {
        name: table
        for name, blocks in sheets
        if (table := header.find(blocks, separators, request, seen))
    }
    if not tables:
        is_garbled = encoding not in (None, "utf-8") or any(
            "\0" in row.source or "\ufffd" in row.source for row in seen
        )
        header.refuse_absent(seen, request.names, text.ENCODING_ADVICE * is_garbled)
    first, *others = tables
    if others:
        raise ValueError(
            f"The sheets {list(tables)} all have these columns. "
            f"Choose one, as in sheet={first!r}."
        )
    return tables[first]


def _convert(table: Table, request: Request) -> pd.DataFrame:
    """Convert the rows of data, or raise one error for all that is in the way."""
    formats = [dates.formatted_outlines(c, request.date_format) for c in table.columns]
    kind = np.array(list(map(kinds.of, table.columns, formats)))
    data = extent.data_rows(table, kind, request)
    figures, marks = list(data & (kind == kinds.FIGURE)), {}
    for at, cells in enumerate(table.columns):
        is_number = cells.where(numbers.possible_marks)
        if not figures[at].any() and (data & (kind[at] == kinds.WORDS)).any():
            raise ValueError(
                f"The column {cells.name!r} holds text throughout, such as "
                f"{cells[(data & (kind[at] == kinds.WORDS)).argmax()]!r}. "
                f"The columns that hold numbers are {list(table.header.numeric)}."
            )
        if not formats[at] and (is_number >= figures[at])[figures[at].argmax()]:
            kind[at, figures[at] & ~is_number] = kinds.MARKED
            figures[at] &= is_number
            marks[cells.name] = request.decimal or numbers.proven_mark(
                cells, figures[at]
            )
    # A column that cannot decide its own mark follows the others, if they agree.
    proven = set(marks.values()) - {None}
    shared = proven.pop() if len(proven) == 1 else None
    # Programs that separate with commas or spaces write decimal points.
    usual = "." if table.header.separator in (",", rows.WIDE, rows.NARROW) else ""
    columns: dict[str, Any] = {}
    for cells, usable in zip(table.columns, figures, strict=True):
        if cells.name in marks:
            mark = marks[cells.name] or shared
            columns[cells.name] = numbers.to_numbers(
                cells, usable, mark, usual, request
            )
        else:
            columns[cells.name] = dates.to_dates(cells, usable, request)
    if not request.keep_totals and data.any():
        data &= ~_summaries(table, [columns[name] for name in marks], data, request)
    for cells, each in zip(table.columns, kind, strict=True):
        what = "a number" if cells.name in marks else "a date"
        kinds.object_to_text(cells, data & (each >= kinds.MARKED), what, request)
    request.raise_troubles()
    if not data.any():
        raise ValueError(
            f"There are no data below the header on line {table.header.line}."
        )
    del table, cells
    if not data.all():
        for name in columns:
            columns[name] = columns[name][data]
    return pd.DataFrame(columns, copy=False)


def _summaries(
    table: Table, columns: list[Any], data: Array, request: Request
) -> Array:
    floats = [each for each in columns if isinstance(each, np.ndarray)]
    found = summaries.find(floats, table.labels, data)
    labels = dict.fromkeys(
        table.labels[row].replace("\t", " ") for row in np.flatnonzero(found)[:12]
    )
    request.skip(
        table.lines[found],
        f"the row looks like a total or another summary of the rest "
        f"({', '.join(labels) or 'no label'}). "
        f"Pass {SKIP} to leave it out, or keep_totals=True if it is data.",
    )
    return found
