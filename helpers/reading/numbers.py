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
FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
PLAIN = FULL_WIDTH | str.maketrans("−–‐‑’\u00a0\u202f\u2009", "----'   ")
UNIT = re.compile(r"(?:^|(?<=^[-+]))([$€£¥₹￥]) *|([$€£¥₹￥%]) *$")


def _spelling(mark: str) -> re.Pattern[str]:
    group = f"[{OTHER[mark]} ']"
    threes = rf"[1-9]\d{{0,2}}(?P<group>{group})\d{{3}}((?P=group)\d{{3}})*"
    lakhs = rf"[1-9]\d?({group}\d\d)+{group}\d{{3}}"  # 12,34,567 in India
    unsigned = rf"(\d+|{threes}|{lakhs})([{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"[-+]?({unsigned})([eE][-+]?\d+)? *", re.ASCII)


SPELLING = {mark: _spelling(mark) for mark in OTHER}


def possible_marks(shape: str) -> set[str]:
    """Return the decimal marks with which a shape is a number, if any."""
    bare = UNIT.sub("", shape.translate(PLAIN).strip(), count=1)
    return {mark for mark in OTHER if SPELLING[mark].fullmatch(bare)}


def proven_mark(cells: Cells, rows: Array) -> str | None:
    """Return the decimal mark of the first cell that can be read only one way."""
    each = map(possible_marks, cells.shapes_in(rows))
    return next((marks.pop() for marks in each if len(marks) == 1), None)


def to_numbers(
    cells: Cells, rows: Array, mark: str | None, usual: str, request: Request
) -> Any:
    """Convert the marked rows. With no mark, only the usual one is taken on trust."""
    shapes = cells.shapes_in(rows)
    if not mark:
        request.doubt(
            cells,
            rows & cells.where((OTHER.keys() - {usual}).intersection),
            "is ambiguous: its mark could set off decimals or thousands. "
            'Pass decimal="." or decimal="," to say which is the decimal mark.',
        )
    mark = mark or "."
    fits = cells.where(lambda shape: mark in possible_marks(shape))
    advice = "Write the column in one style, and check decimal= if you passed it."
    request.doubt(cells, rows & ~fits, f"clashes with decimal mark {mark!r}. {advice}")
    if len(set(map(_unit, shapes))) > 1:
        trouble = "is not a number like the rest. Give all one unit, or none."
        request.doubt(cells, rows & cells.where(_unit), trouble)
    rows &= fits
    values, signs, start = np.empty(len(rows)), set("".join(shapes)), 0
    for block in cells.blocks(rows):
        floats = _digits(block, signs, mark).cast(pa.float64())
        values[start : (start := start + len(block))] = floats
    for code in request.missing:  # -999 also stands for -999.0 and -9.99e2
        with suppress(ValueError):
            values[values == float(code)] = np.nan
    if (large := (values >= 2**53) | (values <= -(2**53))).any():
        texts = _digits(cells.texts.filter(rows := ~np.isnan(values)), signs, mark)
        with suppress(pa.ArrowInvalid):  # unless all are integers of 64 bits
            integers = np.zeros(len(rows), np.int64)
            integers[rows] = texts.cast(pa.int64())
            return pd.arrays.IntegerArray(integers, ~rows)
        large[large] = list(map(_loses_digits, texts.filter(large[rows]).to_pylist()))
        request.doubt(cells, large, "is too long to store exactly. Rescale the column.")
    return values


def _unit(shape: str) -> str:
    return "".join(map("".join, UNIT.findall(shape.strip())))


def _digits(texts: Any, signs: set[str], mark: str) -> Any:
    """Rewrite numbers as Python spells them, given all the signs that they use."""
    for sign in sorted(
        signs - set("0123456789eE-"), key=lambda sign: sign != OTHER[mark]
    ):
        plain = re.sub(rf"[^-\deE{mark}]", "", sign.translate(PLAIN)).replace(",", ".")
        if plain != sign:
            texts = compute.replace_substring(texts, sign, plain)
    return texts


def _loses_digits(text: str) -> bool:
    kept = Decimal(value := float(text)), Decimal(repr(value))
    return abs(value) == np.inf or (
        text.strip("-").isdigit() and Decimal(text) not in kept
    )
