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
MONTH_AND_YEAR = {r"[09]?9\.9999": "%m.%Y", r"9999\.[09]9": "%Y.%m"}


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
    for shape, spelling in MONTH_AND_YEAR.items():
        if not request.decimal and all(re.fullmatch(shape, each) for each in shapes):
            if _could_be_months(values[rows], spelling):
                request.doubt(
                    cells,
                    rows,
                    f'is ambiguous. Pass date_format="{spelling}" if these are months, '
                    'or decimal="." if they are numbers.',
                )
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


def _could_be_months(values: Array, spelling: str) -> bool:
    fractions, wholes = np.modf(values)
    years, months = wholes, np.round(fractions * 100)
    if spelling.startswith("%m"):
        years, months = np.round(fractions * 10_000), wholes
    fits = (years >= 1800) & (years <= 2100) & (months >= 1) & (months <= 12)
    return bool(fits.all() and len(np.unique(months)) > 1)


def _loses_digits(text: str) -> bool:
    value = float(text)
    is_whole = text.lstrip("+-").isdigit()
    kept = Decimal(value), Decimal(repr(value))
    return bool(np.isinf(value)) or (is_whole and Decimal(text) not in kept)
