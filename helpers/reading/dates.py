"""Convert cells to dates, once it is certain which part is the day."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute

from helpers.reading.cells import Cells, Coded, has_digit
from helpers.reading.kinds import ABSENT, DATE, FIGURE, POINT, decimal_marks
from helpers.reading.request import Array
from helpers.reading.table import slices

YEAR_FIRST = re.compile(r"(\d{4})[-/.年 ](\d+)(?:[-/.月 ](\d+)日?|月)?")
YEAR_LAST = re.compile(r"(\d\d?)[-/. ](\d\d?)[-/. ](\d{4})")
ISO = re.compile(r"\d{4}-\d\d-\d\d")
CLOCK = re.compile(r"[T ,]+(%H:%M(:%S(\.%f)?)?( ?%z)?|%I:%M(:%S)? ?%p)$")
MONTHS = "%m", "%b", "%B"
CODES = (
    'The codes are as in "%d/%m/%Y %H:%M:%S", or "%m/%d/%y %I:%M %p" with AM and PM.'
)
SCHOOL_YEARS = "|".join(rf"\d\d{year:02}[-/]{year + 1:02}" for year in range(99))
# A column that all fits one of these patterns need not mean what the format reads.
DOUBTFUL = {
    r"(0?[1-9]|1[0-2])\.(19|20)\d\d": ("%m.%Y", "months", 'pass decimal="."'),
    rf"\d{{4}}[-/][1-4]|{SCHOOL_YEARS}": ("%Y-%m", "months", "date each period"),
    r".* \d+:\d+-\d+:\d+": ("%Y-%m-%d %H:%M%z", "zones", "keep one time in each"),
}


def apply_format(columns: list[Cells], spelling: str) -> None:
    """Give date_format to the columns that fit it best, as numbers may by chance."""
    codes = set(re.findall("%.", spelling))
    has_minutes_for_month = {"%d", "%M"} <= codes and codes.isdisjoint(MONTHS)
    if has_minutes_for_month or ("%I" in codes) != ("%p" in codes):
        raise ValueError(f"date_format={spelling!r} mixes up its codes. {CODES}")
    fits = {cells: _fit(cells, spelling) for cells in columns}
    best = [cells for cells in columns if 0 < fits[cells] == max(fits.values())]
    if len(best) > 1 and spelling in ("%Y", "%y", "%y%m", "%Y%m", "%y%m%d"):
        names = [cells.name for cells in best]
        raise ValueError(f"date_format= fits each of {names}. Read them one at a time.")
    for cells in best:
        cells.spelling = spelling
        cells.kinds[cells.where(has_digit) & (cells.kinds != ABSENT)] = FIGURE


def _fit(cells: Cells, spelling: str) -> float:
    sample = cells.sample(cells.where(has_digit) & (cells.kinds != ABSENT))
    try:
        dates = _parse(sample, spelling)
    except (re.error, ValueError) as error:
        raise ValueError(f"date_format= cannot be used: {error}. {CODES}") from None
    if not dates.notna().mean() >= 0.5:
        return 0
    is_written_so = dates.dt.strftime(spelling) == sample
    return 1 + is_written_so.mean() if all(map(decimal_marks, sample)) else 2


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
    has_zone = cells.where(lambda shape: (m := DATE.fullmatch(shape)) and m["zone"])
    is_zoned = "%z" in cells.spelling.lower() or has_zone[rows].any()
    if is_zoned and not cells.spelling:
        cells.doubt(rows & ~has_zone, "has no time zone, but others do.")
    times = np.zeros(len(rows), "m8[ns]")

    def split_off_times(at: Array) -> Array:
        days, clocks = _split(cells, at)
        times[at] = _times(clocks)
        return days.dictionary_encode()

    # Days are few, however long the file, so each is read just once.
    days = Coded(cells.table.map(split_off_times, rows), len(rows))
    unit = "ns" if (times[~np.isnat(times)].view("i8") % 1000).any() else "us"
    midnights = _midnights(cells, days)
    midnights = midnights.where(midnights.dt.year.between(1678, 2261) | (unit == "us"))
    dates = midnights.to_numpy(f"M8[{unit}]")[days.codes]
    dates += times.astype(f"m8[{unit}]")
    advice = f"Correct it, or spell it out in date_format=. {CODES}"
    failed = rows & np.isnat(dates)
    cells.doubt(failed, f"is not a date that is certain and valid. {advice}")
    return pd.DatetimeIndex(dates, tz="UTC" if is_zoned else None, copy=False).array


def _split(cells: Cells, at: Array) -> tuple[Array, Array]:
    """Cut some cells into days and times, just before the hour."""
    texts = cells.texts(at)
    _, offsets, data = texts.buffers()
    ends, text = np.frombuffer(offsets, "i4", len(at) + 1), np.frombuffer(data, "u1")
    colon = np.asarray(compute.find_substring(texts, ":"))
    has_clock = (colon > 2) & bool(not cells.spelling or CLOCK.search(cells.spelling))
    hour = np.where(has_clock, ends[:-1] + colon - 2, ends[1:])
    return slices(text, ends[:-1], hour), slices(text, hour, ends[1:])


def _times(clocks: Array) -> Array:
    """Return the time since midnight in UTC."""
    coded = clocks.dictionary_encode()
    lower = compute.ascii_lower(coded.dictionary)
    is_am, is_pm = (np.asarray(compute.ends_with(lower, each)) for each in ("am", "pm"))
    stamps = compute.binary_join_element_wise("1970-01-01", coded.dictionary, " ")
    stamps = compute.utf8_rtrim(stamps, " AaPpMm")
    try:  # Arrow is quicker, but reads only ISO
        moments = stamps.cast("timestamp[ns]")
    except pa.ArrowInvalid:
        moments = _parse(stamps.to_pylist(), "mixed")
    times, noon = np.asarray(moments, "M8[ns]").view("m8[ns]"), np.timedelta64(12, "h")
    is_impossible = (is_am | is_pm) & (times >= np.timedelta64(13, "h"))
    times = times + noon * (is_pm & (times < noon)) - noon * (is_am & (times >= noon))
    times[is_impossible] = np.timedelta64("NaT", "ns")
    return times[coded.indices]


def _midnights(cells: Cells, days: Coded) -> Array:
    texts = [
        re.sub(r"(?<=\d)T$|[ ,]+$", "", s.replace(POINT, ".")) for s in days.shapes
    ]
    if cells.spelling:  # which a workbook's own dates do not follow
        stored = _parse([day if ISO.match(day) else None for day in texts], "ISO8601")
        return _parse(texts, CLOCK.sub("", cells.spelling)).fillna(stored)
    dayfirst = _is_day_first(cells, days)
    return _parse([_as_iso(day, dayfirst) for day in texts], "mixed")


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


def _as_iso(day: str, dayfirst: bool) -> str | None:
    if not (DATE.fullmatch(day) and re.search(r"\d{4}", day)):
        return None
    day = YEAR_LAST.sub(r"\3-\2-\1" if dayfirst else r"\3-\1-\2", day)
    if found := YEAR_FIRST.fullmatch(day):  # pandas would take month 13 for a day
        return "-".join(found.groups("1")) if int(found[2]) <= 12 else None
    return day


def _parse(texts: Array, spelling: str) -> Array:
    """Return times in UTC, with no zone attached."""
    moments = pd.to_datetime(texts, "coerce", utc=True, format=spelling)
    return pd.Series(moments).dt.tz_localize(None)
