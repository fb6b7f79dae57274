"""Convert cells to numbers, once it is certain which mark is the decimal one."""

import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from helpers.reading.cells import Array, Cells
from helpers.reading.request import Request

OTHER = {".": ",", ",": "."}
UNIT = re.compile(r"(?:^|(?<=^[-+]))([$€£¥￥₹]) *|([$€£¥￥₹%]) *$")
CODE = re.compile(r"[-+]?\d+(\.\d*)?(e[-+]?\d+)?")
MONTH_AND_YEAR = {
    "%m.%Y": r"(?P<month>0?[1-9]|1[0-2])\.(18|19|20)\d\d",
    "%Y.%m": r"(18|19|20)\d\d\.(?P<month>0[1-9]|1[0-2])",
}


def _spelling(mark: str) -> re.Pattern[str]:
    group = f"[{OTHER[mark]} ']"
    threes = rf"[1-9]\d{{0,2}}(?P<group>{group})\d{{3}}((?P=group)\d{{3}})*"
    lakhs = rf"[1-9]\d?({group}\d\d)+{group}\d{{3}}"  # 12,34,567 in India
    unsigned = rf"(\d+|{threes}|{lakhs})([{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"[-+]?({unsigned})([eE][-+]?\d+)?", re.ASCII)


SPELLING = {mark: _spelling(mark) for mark in OTHER}


def possible_marks(shape: str) -> set[str]:
    """Return the decimal marks with which a shape is a number, if any."""
    bare = UNIT.sub("", shape, count=1).strip()
    return {mark for mark in OTHER if SPELLING[mark].fullmatch(bare)}


def proven_mark(cells: Cells, rows: Array) -> str | None:
    """Return the decimal mark of the first cell that can be read only one way."""
    each = map(possible_marks, cells.shapes_in(rows).values())
    return next((marks.pop() for marks in each if len(marks) == 1), None)


def to_numbers(
    cells: Cells, rows: Array, mark: str | None, usual: str, request: Request
) -> Any:
    """Convert the marked rows, which hold numbers, and leave the others missing.

    If nothing has decided the mark, only the file's usual one is taken on trust.
    """
    shapes = cells.shapes_in(rows).values()
    signs = set("".join(shapes)) - set("0123456789eE-+")
    if not mark and (doubtful := signs & OTHER.keys() - {usual}):
        request.doubt(
            cells,
            rows & cells.where(doubtful.intersection),
            "is ambiguous: its mark could set off decimals or thousands. "
            'Pass decimal="." or decimal="," to say which is the decimal mark.',
        )
    mark = mark or "."
    misfits = rows & cells.where(lambda shape: mark not in possible_marks(shape))
    request.doubt(
        cells,
        misfits,
        f"does not go with the decimal mark {mark!r}. Write the whole column in "
        "one style, and check decimal= if you passed it.",
    )
    if len(set(map(_unit, shapes))) > 1:
        marked = rows & cells.where(_unit)
        request.doubt(
            cells, marked, "is not a number like the rest. Give all one unit, or none."
        )
    rows = rows & ~misfits
    values, start = np.full(len(rows), np.nan), 0
    for block in cells.texts.chunks:
        span = slice(start, start := start + len(block))
        block = block if rows[span].all() else block.filter(rows[span])
        values[span][rows[span]] = _digits(block, signs, mark).cast(pa.float64())
    for code in filter(CODE.fullmatch, map(str, request.missing)):
        rows &= values != float(code)  # -999 also stands for -999.0 and -9.99e2
        values[~rows] = np.nan
    sample = cells.texts[:100].filter(rows[:100]).to_pylist()
    for spelling, pattern in MONTH_AND_YEAR.items():
        found = [re.fullmatch(pattern, text) for text in sample]
        months = {each and each["month"] for each in found}
        if not request.decimal and all(months) and len(months) > 1:
            advice = f'Pass date_format="{spelling}" for months, or decimal="." if not.'
            request.doubt(cells, rows, f"is ambiguous: it could be a month. {advice}")
    if (large := (values >= 2**53) | (values <= -(2**53))).any():
        digits = _digits(cells.texts.filter(rows), signs, mark)
        with suppress(pa.ArrowInvalid):  # unless all are integers of 64 bits
            integers = np.zeros(len(rows), np.int64)
            integers[rows] = compute.utf8_ltrim(digits, "+").cast(pa.int64())
            return pd.arrays.IntegerArray(integers, ~rows)
        large[large] = list(map(_loses_digits, digits.filter(large[rows]).to_pylist()))
        request.doubt(
            cells,
            large,
            "is too long to store exactly. Subtract a baseline or rescale.",
        )
    return values


def _unit(shape: str) -> str:
    return "".join(map("".join, UNIT.findall(shape)))


def _digits(texts: Any, signs: set[str], mark: str) -> Any:
    for sign in signs - {mark}:
        texts = compute.replace_substring(texts, sign, "")
    return texts if mark == "." else compute.replace_substring(texts, mark, ".")


def _loses_digits(text: str) -> bool:
    value = float(text)
    is_whole = text.lstrip("+-").isdigit()
    kept = Decimal(value), Decimal(repr(value))
    return bool(np.isinf(value)) or (is_whole and Decimal(text) not in kept)
