"""Convert cells to dates, once it is certain which part is the day."""

import re
from typing import Any

import numpy as np
import pandas as pd

from helpers.reading.cells import Array, Cells, as_bytes, encode
from helpers.reading.request import Request

MONTHS = (
    "january february march april may june july august september october november "
    "december"
).split()
NAME = "|".join(f"{month}|{month[:3]}" for month in MONTHS) + "|sept"
GAP = "[-/., 年月]+"
YEAR, MONTH, DAY = r"(?P<year>\d{4})", rf"(?P<month>\d\d?|{NAME})", r"(?P<day>\d\d?)"
TIME = (
    r"日?([T ,]+(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(:(?P<second>\d\d)(\.(?P<fraction>\d{1,9})\d*)?)?( ?(?P<half>[ap])m)?"
    r"( ?(?P<zone>Z|UTC|[-+])((?P<hours>\d\d)(:?(?P<minutes>\d\d))?)?)?)?"
)
SPELLINGS = [
    re.compile(rf" *{days}{TIME} *", re.IGNORECASE | re.ASCII)
    for days in [
        f"{YEAR}{GAP}{MONTH}{GAP}{DAY}",
        f"(?P<month>{NAME}){GAP}({DAY}{GAP})?{YEAR}",
        f"{DAY}{GAP}{MONTH}{GAP}{YEAR}",  # or with the month first
        rf"{YEAR}([-/年]| (?=\D)){MONTH}月?",
    ]
]
LIKE_A_DATE = re.compile(
    rf"\d\d?([-/.])\d\d?\1\d|\d{{4}}([-/年]\d|\.\d\d?\.\d)|\d\d?[-/]\d{{4}}"
    rf"|[-/.\d ]*\b({NAME})[-/., ]+\d",
    re.IGNORECASE,
)
STRIDE = 1 << 17  # cells to convert at a time
STORED = re.compile(r"\d{4}-\d\d-\d\d(T[\d:.]+)?")  # a workbook's own dates


def spelling(shape: str) -> re.Match[str] | None:
    """Find the parts of a date in a shape, if it needs no date_format."""
    return next(filter(None, (each.fullmatch(shape) for each in SPELLINGS)), None)


def outline(text: str) -> str:
    """Reduce a date to its punctuation, with 9 for a number and a for a word."""
    return re.sub(r"\d+", "9", re.sub("[A-Za-z]+", "a", text.strip()))


def formatted_outlines(cells: Cells, date_format: str | None) -> set[str]:
    """Return the outlines of the first cells, if most of them fit the format."""
    if not date_format:
        return set()
    sample = cells.texts.filter(cells.search(r"\d"))[:100].combine_chunks()
    fits = by_format(sample, date_format).notna().to_numpy()
    enough = 2 * fits.sum() >= len(fits)
    return set(map(outline, sample.filter(fits).to_pylist())) if enough else set()


def by_format(texts: Any, date_format: str) -> pd.Series:
    """Parse each distinct text once, giving NaT for those spelt otherwise."""
    distinct, codes = encode(texts)
    distinct = pd.Index(distinct.to_pandas())
    # pandas would read these two words as the present moment, whatever the format.
    distinct = distinct.where(~distinct.isin(["now", "today"]))
    dates = pd.to_datetime(distinct, format=date_format, errors="coerce", utc=True)
    return pd.Series(dates.tz_localize(None).as_unit("us")[codes])


def to_dates(cells: Cells, rows: Array, request: Request) -> Any:
    """Convert the marked rows, and leave the others missing. Zones become UTC."""
    dates = np.full(len(rows), "NaT", "M8[us]")
    unread = rows
    if date_format := request.date_format:
        dates = np.concatenate([by_format(b, date_format) for b in cells.texts.chunks])
        dates[~rows] = "NaT"
        unread = rows & np.isnat(dates) & cells.where(STORED.fullmatch)
    parts = {
        code: match
        for code, shape in cells.shapes_in(unread).items()
        if (match := spelling(shape))
    }
    is_fine = any(len(match["fraction"] or "") > 6 for match in parts.values())
    dates = dates.astype(f"M8[{(unit := 'ns' if is_fine else 'us')}]", copy=False)
    # Where the month could come first, `swapped` holds that reading.
    swapped = dates.copy()
    for start in range(0, len(rows), STRIDE):
        span = slice(start, start + STRIDE)
        texts, codes = cells.texts[span].combine_chunks(), cells.codes[span]
        for code in parts.keys() & np.flatnonzero(np.bincount(codes)).tolist():
            group = np.flatnonzero(unread[span] & (codes == code))
            readings = _assemble(texts.take(group), parts[code], unit)
            dates[span][group], swapped[span][group] = readings
    if request.dayfirst is not None:
        dates = swapped = dates if request.dayfirst else swapped
    not_day_first, not_month_first = rows & np.isnat(dates), rows & np.isnat(swapped)
    failed = not_day_first & not_month_first
    month_first, day_first = not_day_first & ~failed, not_month_first & ~failed
    example = cells[rows.argmax()]
    if failed.any():
        request.doubt(cells, failed, _advice(cells, failed, rows, request))
    if month_first.any() and day_first.any():
        other = month_first.argmax()
        request.doubt(
            cells,
            day_first,
            f"has the day first, but on line {cells.lines[other]}, {cells[other]!r} "
            "has the month first. Write the whole column in one style.",
        )
    elif not (month_first | day_first).any():
        request.doubt(
            cells,
            rows & ~failed & (dates != swapped),
            "is ambiguous: the day or the month could come first. "
            "Pass dayfirst=True or dayfirst=False.",
        )
    result = pd.Series(swapped if month_first.any() else dates)
    if parts and (doubt := _other_meaning(list(parts.values()), result)):
        request.doubt(
            cells,
            rows,
            f"is ambiguous: it could be {doubt}. If so, write the start of each. If "
            f'not, pass date_format="{_as_format(example, "YmdHM")}".',
        )
    zoned = [code for code, match in parts.items() if match["zone"]]
    if zoned:
        bare = unread & ~failed & ~np.isin(cells.codes, zoned)
        request.doubt(cells, bare, "has no time zone, but other cells do.")
    has_zone = zoned or "%z" in (date_format or "").lower()
    return (result.dt.tz_localize("UTC") if has_zone else result).array


def _assemble(texts: Any, match: re.Match[str], unit: str) -> tuple[Array, Array]:
    """Read cells of one shape, with the day first and with the month first."""
    codes = as_bytes(texts)[1].reshape(len(texts), len(match.string.encode()))
    found = match.groupdict()

    def part(name: str, default: int = 0) -> Any:
        if not (text := found.get(name)):
            return default
        if text.isalpha():
            return [month[:3] for month in MONTHS].index(text[:3].lower()) + 1
        start = len(match.string[: match.start(name)].encode())
        number: Any = 0
        for place in range(start, start + len(text)):
            number = number * 10 + codes[:, place].astype(np.int64) - ord("0")
        return number

    hour, minute, second = part("hour"), part("minute"), part("second")
    is_time = (hour < (13 if found["half"] else 24)) & (minute < 60) & (second < 60)
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] in "Pp")
    zone = (part("hours") * 60 + part("minutes")) * (-1 if found["zone"] == "-" else 1)
    digits, places = len(found["fraction"] or ""), {"us": 6, "ns": 9}[unit]
    time = ((hour * 60 + minute - zone) * 60 + second) * 10**places
    time = np.asarray(time + part("fraction") * 10 ** (places - digits), f"m8[{unit}]")
    year = part("year")
    is_time &= (unit == "us") | (abs(year - 1970) < 292)  # as far as ns can count

    def moment(month: Any, day: Any) -> Array:
        start = ((year - 1970) * 12 + month - 1).astype("M8[M]")
        date = start.astype("M8[D]") + (day - 1)
        is_date = (month >= 1) & (month <= 12) & (date.astype("M8[M]") == start)
        return np.where(is_date & is_time, date + time, np.array("NaT", f"M8[{unit}]"))

    month, day = part("month"), part("day", 1)
    could_swap = match.re is SPELLINGS[2] and found["month"].isdigit()
    reading = moment(month, day)
    return reading, moment(day, month) if could_swap else reading


def _other_meaning(matches: list[re.Match[str]], dates: pd.Series) -> str | None:
    """Notice periods that would pass for months, or for times with a zone."""
    if all(re.search(r" \d\d?:\d\d ?-\d\d:\d\d$", each.string) for each in matches):
        return "a span of hours"
    if all(re.fullmatch(r"\d{4}[-/]\d\d?", each.string) for each in matches):
        years, months = dates.dropna().dt.year, dates.dropna().dt.month
        if len(years) and ((years + 1) % 100 == months).all():
            return "a year that runs into the next"
        if months.max() <= 4 and all(len(each["month"]) == 1 for each in matches):
            return "a quarter"
    return None


def _advice(cells: Cells, failed: Array, rows: Array, request: Request) -> str:
    cell = cells[failed.argmax()]
    if request.date_format or request.dayfirst is not None and spelling(cell):
        option = "date_format" if request.date_format else "dayfirst"
        return f"is not a date that fits your {option}. Correct the one or the other."
    if spelling(cell) or not failed[rows].all():
        return "is not a date, or not a valid one. Correct it in the file."
    orders = ["dmyHMS", "mdyHMS", "ymdHMS"]
    if len(re.findall(rf"(?i)\d+|{NAME}", cell)) == 2:
        orders = ["my"]
    sample = cells.texts.filter(failed)[:1000].combine_chunks()
    options = [
        f'date_format="{each}"'
        for each in dict.fromkeys(_as_format(cell, order) for order in orders)
        if by_format(sample, each).notna().all()
    ]
    options = options or ['a date_format such as "%d/%m/%y"']
    return f"is not a date that can be read unaided. Pass {' or '.join(options)}."


def _as_format(cell: str, order: str) -> str:
    """Write the date_format that reads a cell's numbers in this order."""
    cell, is_twelve_hour = re.subn(r"(?i)(?<=[\d ])[ap]m$", "%p", cell)
    order = order.replace("H", "I") if is_twelve_hour else order
    codes = iter(order.replace("m", "") if re.search(NAME, cell.lower()) else order)

    def code(part: re.Match[str]) -> str:
        if part[0].isalpha():
            return "%b" if len(part[0]) == 3 else "%B"
        letter = "z" if part[0][0] in "+-" else next(codes, "f")
        return "%Y" if len(part[0]) == 4 and letter == "y" else f"%{letter}"

    return re.sub(rf"(?i)(?<=:\d\d)[-+]\d\d:\d\d|\d+|{NAME}", code, cell)
