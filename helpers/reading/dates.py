"""Convert cells to dates, once it is certain which part is the day."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from helpers.reading.cells import Array, Cells
from helpers.reading.request import Request

MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
IN_FIGURES = r"\d+[-/. 年]\d+[-/. 月]\d+日?|\d{4}[-/年]\d\d?月?|\d\d?[-/]\d{4}"
TIME = r"([T ,]+\d\d?:[\d:.]+( ?[ap]m)?(?P<zone> ?(Z|UTC|[-+][\d:]+))?)?"
DATE = re.compile(rf"(?i)\s*({IN_FIGURES}|[-/.\d ]*{MONTH}[-/., \d]*\d){TIME}\s*")
ISO = re.compile(r"9999-\d\d-\d\d([T ]\d\d:[\d:.]+)?")
YEAR_LAST, OVER_12 = r"(\d\d?)[-/. ](\d\d?)[-/. ](\d{4})", r"(1[3-9]|[2-9]\d)\b"
SCHOOL_YEARS = "|".join(rf"\d\d{year:02}[-/]{year + 1:02}" for year in range(99))
# A column that all fits one of these patterns need not mean what the format reads.
DOUBTFUL = {
    r"(0?[1-9]|1[0-2])\.(19|20)\d\d": ("%m.%Y", "months", 'pass decimal="."'),
    rf"\d{{4}}[-/][1-4]|{SCHOOL_YEARS}": ("%Y-%m", "months", "date each period"),
    r".* \d+:\d+-\d+:\d+": ("%Y-%m-%d %H:%M%z", "zones", "keep one time in each"),
}


def fitting(cells: Cells, spelling: str | None) -> str | None:
    """Return the caller's date_format, if most of the column's first figures fit it."""
    sample = cells.sample(cells.where(re.compile(r"\d").search)) if spelling else []
    fits = spelling and 2 * _parse(sample, spelling).notna().sum() >= len(sample)
    return spelling if fits else None


def object_to_doubtful(cells: Cells, rows: Array, request: Request) -> None:
    """Object to periods that would pass for months, numbers or times."""
    sample = cells.sample(rows)
    for pattern, (spelling, meaning, otherwise) in DOUBTFUL.items():
        is_settled = not sample or (request.decimal and "decimal" in otherwise)
        if not is_settled and all(re.fullmatch(pattern, text) for text in sample):
            spelling = spelling.replace("-", "/") if "/" in sample[0] else spelling
            advice = f'Pass date_format="{spelling}" for {meaning}, or else {otherwise}'
            request.doubt(cells, rows, f"is ambiguous. {advice}.")


def to_dates(cells: Cells, rows: Array, spelling: str | None, request: Request) -> Any:
    """Convert the marked rows, and leave the others missing. Zones become UTC."""
    has_zone = cells.where(lambda shape: (m := DATE.fullmatch(shape)) and m["zone"])
    if all(ISO.fullmatch(shape) for shape in cells.shapes_in(rows)) and not spelling:
        with suppress(ValueError):
            parts = [block.cast("timestamp[us]") for block in cells.blocks(rows)]
            return pa.chunked_array(parts).to_pandas().array
    blocks: Iterator[Any] = map(compute.utf8_trim_whitespace, cells.blocks(rows))
    blocks = blocks if spelling else _year_first(blocks, cells, rows, request)
    dates = pd.concat(
        (_parse(b, spelling or "mixed") for b in blocks), ignore_index=True
    )
    is_stored = rows & dates.isna().to_numpy() & cells.where(ISO.fullmatch)
    if spelling and is_stored.any():  # a workbook's own dates have no spelling
        dates[is_stored] = _parse(cells.texts.filter(is_stored), "ISO8601").array
    is_plain = cells.where(lambda s: (m := DATE.fullmatch(s)) and "9999" in m[1])
    advice = 'Correct it, or spell it out in date_format=, as "%d/%m/%y" does 31/12/25.'
    failed = rows & (dates.isna().to_numpy() | ~(is_plain | bool(spelling)))
    request.doubt(cells, failed, f"is not a date that is certain and valid. {advice}")
    if (rows & has_zone).any():
        request.doubt(cells, rows & ~has_zone, "has no time zone, but other cells do.")
    is_zoned = (rows & has_zone).any() or "%z" in (spelling or "").lower()
    return (dates if is_zoned else dates.dt.tz_localize(None)).array


def _year_first(blocks: Any, cells: Cells, rows: Array, request: Request) -> Any:
    """Rewrite 13/02/2025 as 2025-02-13, if anything shows which part is the day."""

    def matching(pattern: str) -> Array:
        found = compute.match_substring_regex(cells.texts, rf"^\s*(?:{pattern})")
        return rows & np.asarray(found)

    is_open, dayfirst = matching(YEAR_LAST), request.dayfirst
    days, months = (is_open & matching(at + OVER_12) for at in ("", r"\d+\D"))
    if dayfirst is None and not (days | months).any():
        is_open &= ~matching("|".join(rf"0?{n}\D0?{n}\D" for n in range(1, 13)))
        trouble = "is ambiguous: the day or the month could come first."
        advice = "Pass dayfirst=True or dayfirst=False."
        request.doubt(cells, is_open, f"{trouble} {advice}")
    dayfirst = days.any() if dayfirst is None else dayfirst
    trouble = "has the day and month in another order than the rest, or than dayfirst=."
    request.doubt(cells, months if dayfirst else days, trouble)
    rewrites = {
        f"^{YEAR_LAST}": r"\3-\2-\1" if dayfirst else r"\3-\1-\2",
        r"^(\d{4})[/.年](\d+)(?:[/.月](\d+)日?)": r"\1-\2-\3",
        r"年(\d+)月": r"-\1",
        rf"^\d{{4}}\D{OVER_12}.*": "",  # pandas would take the month for the day
    }
    for block in blocks:
        for pattern, plain in rewrites.items():
            block = compute.replace_substring_regex(block, pattern, plain)
        yield block


def _parse(texts: Any, spelling: str) -> Any:
    texts = pd.Series(np.asarray(texts, object))
    dates = pd.to_datetime(texts, format=spelling, errors="coerce", utc=True)
    return dates if dates.dt.unit == "ns" else dates.dt.as_unit("us")
