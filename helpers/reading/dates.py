"""Convert cells to dates, once it is certain which part is the day."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from helpers.reading.cells import Cells, Coded
from helpers.reading.kinds import DATE, POINT
from helpers.reading.request import Array

YEAR_FIRST = re.compile(r"(\d{4})[-/.年 ](\d+)(?:[-/.月 ](\d+)日?|月)?")
YEAR_LAST = re.compile(r"(\d\d?)[-/. ](\d\d?)[-/. ](\d{4})")
ISO = re.compile(r"9999-\d\d-\d\d([T ]\d\d:[\d:.]+)?")
LONGEST_DAY = len("2025年12月31日")
SCHOOL_YEARS = "|".join(rf"\d\d{year:02}[-/]{year + 1:02}" for year in range(99))
# A column that all fits one of these patterns need not mean what the format reads.
DOUBTFUL = {
    r"(0?[1-9]|1[0-2])\.(19|20)\d\d": ("%m.%Y", "months", 'pass decimal="."'),
    rf"\d{{4}}[-/][1-4]|{SCHOOL_YEARS}": ("%Y-%m", "months", "date each period"),
    r".* \d+:\d+-\d+:\d+": ("%Y-%m-%d %H:%M%z", "zones", "keep one time in each"),
}


def doubt_periods(cells: Cells, rows: Array) -> None:
    """Object to periods that would pass for months, numbers or times."""
    sample = cells.sample(rows)
    for pattern, (spelling, meaning, otherwise) in DOUBTFUL.items():
        is_settled = not sample or (cells.request.decimal and "decimal" in otherwise)
        if not is_settled and all(re.fullmatch(pattern, text) for text in sample):
            spelling = spelling.replace("-", "/") if "/" in sample[0] else spelling
            advice = f'Pass date_format="{spelling}" for {meaning}, or else {otherwise}'
            cells.doubt(rows, f"is ambiguous. {advice}.")


def to_dates(cells: Cells, rows: Array) -> Array:
    """Convert the marked rows, and leave the others missing. Zones become UTC."""
    if cells.spelling:
        texts = (compute.replace_substring(b, POINT, ".") for b in _texts(cells, rows))
        dates = _parse(texts, cells.spelling)
        is_stored = rows & dates.isna().to_numpy() & cells.where(ISO.fullmatch)
        if is_stored.any():  # a workbook's own dates have no spelling
            dates = dates.fillna(_parse(cells.texts(is_stored), "mixed"))
        is_zoned = "%z" in cells.spelling.lower()
    else:
        has_year = cells.where(lambda s: DATE.fullmatch(s) and re.match("[^:]*9999", s))
        dates = _parse(_year_first(cells, rows & has_year), "mixed")
        has_zone = cells.where(lambda shape: (m := DATE.fullmatch(shape)) and m["zone"])
        is_zoned = (rows & has_zone).any()
        cells.doubt(rows & is_zoned & ~has_zone, "has no time zone, but others do.")
    advice = 'Correct it, or spell it out in date_format=, as "%d/%m/%y" does 31/12/25.'
    failed = rows & dates.isna().to_numpy()
    cells.doubt(failed, f"is not a date that is certain and valid. {advice}")
    return (dates.dt.tz_localize("UTC") if is_zoned else dates).array


def _texts(cells: Cells, rows: Array) -> Iterator[Array]:
    return map(compute.utf8_trim_whitespace, cells.texts(rows))


def _year_first(cells: Cells, rows: Array) -> Iterator[Array]:
    """Rewrite 13/2/2025 as 2025-02-13. Each day is done once, whatever its times."""
    if all(map(ISO.fullmatch, cells.shapes_in(rows))):
        yield from cells.texts(rows)
        return
    cut, start = compute.utf8_slice_codeunits, 0
    days = Coded(cut(b, 0, LONGEST_DAY).fill_null("") for b in _texts(cells, rows))
    dayfirst = _is_day_first(cells, days)
    plain = pa.array([_as_iso(day, dayfirst) for day in days.shapes], pa.string())
    for block in _texts(cells, rows):
        own = plain.take(days.codes[start : start + len(block)])
        yield compute.binary_join_element_wise(own, cut(block, LONGEST_DAY, 99), "")
        start += len(block)


def _is_day_first(cells: Cells, days: Coded) -> bool:
    def where(test: Callable[[int, int], bool]) -> Array:
        return days.where(
            lambda s: (m := YEAR_LAST.match(s)) and test(int(m[1]), int(m[2]))
        )

    day_first, month_first = where(lambda a, _: a > 12), where(lambda _, b: b > 12)
    dayfirst = cells.request.dayfirst
    if dayfirst is None and not (day_first | month_first).any():
        cells.doubt(
            where(lambda a, b: a != b),
            "is ambiguous: the day or the month could come first. "
            "Pass dayfirst=True or dayfirst=False.",
        )
    dayfirst = bool(day_first.any()) if dayfirst is None else dayfirst
    trouble = "has the day and month in another order than the rest, or than dayfirst=."
    cells.doubt(month_first if dayfirst else day_first, trouble)
    return dayfirst


def _as_iso(text: str, dayfirst: bool) -> str | None:
    text = YEAR_LAST.sub(r"\3-\2-\1" if dayfirst else r"\3-\1-\2", text)
    if not (found := YEAR_FIRST.match(text)):
        return text
    year, month, day = map(int, found.groups("1"))
    if month > 12:  # pandas would take it for the day
        return None
    return f"{year:04}-{month:02}-{day:02}{text[found.end() :]}"


def _parse(blocks: Iterable[Array], spelling: str) -> Array:
    """Return times in UTC, with no zone attached."""
    parts = []
    for block in blocks:
        if spelling == "mixed":
            with suppress(pa.ArrowInvalid):  # Arrow is quicker, but reads only ISO
                parts.append(pd.Series(np.asarray(block.cast("timestamp[us]"))))
                continue
        texts = pd.Series(np.asarray(block, object), dtype=object)
        dates = pd.to_datetime(texts, "coerce", utc=True, format=spelling)
        dates = dates if dates.dt.unit == "ns" else dates.dt.as_unit("us")
        parts.append(dates.dt.tz_localize(None))
    return pd.concat(parts, ignore_index=True)
