"""Say what kind of thing each cell is, and object to those that are not values."""

import re

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from helpers.reading import dates, numbers
from helpers.reading.cells import Array, Cells
from helpers.reading.request import Request

BLANK, ABSENT, FIGURE, MARKED, WORDS = range(5)
# Excel's #N/A means "not available", but an error such as #DIV/0! needs attention.
MISSING = (
    "na n/a n.a. #n/a <na> nan nat null none missing ? . .. ... … * ** ***".split()
)
DASHES = re.compile(r"\s*[-–—−]{0,3}\s*")
MAY_BE_ZERO = re.compile(r" - {3,}| *([$€£¥] *-|- *[$€£¥]) *")
ERROR = re.compile(r" *#[A-Z/0]+[!?] *")
MARKED_NUMBER = re.compile(r"[^\w#]*\d[\d.,]*( \w\w?)?\W*")  # <0.5, 8.0* or 9 e


def of(cells: Cells, spelling: str | None, request: Request) -> Array:
    """Return each cell's kind, given the date_format that fits the column."""

    def kind(shape: str) -> int:
        if MAY_BE_ZERO.fullmatch(shape) or ERROR.fullmatch(shape):
            return MARKED
        if DASHES.fullmatch(shape):
            return BLANK
        if shape.strip().casefold() in MISSING:
            return ABSENT
        is_date = dates.DATE.fullmatch(shape) or (spelling and re.search(r"\d", shape))
        if is_date or numbers.possible_marks(shape):
            return FIGURE
        return MARKED if MARKED_NUMBER.fullmatch(shape) else WORDS

    kinds = np.array(list(map(kind, cells.shapes)), np.uint8)[cells.codes]
    if marks := [str(mark).strip().lower() for mark in request.missing]:
        texts = compute.utf8_lower(compute.utf8_trim_whitespace(cells.texts))
        kinds[np.asarray(compute.is_in(texts, pa.array(marks)))] = ABSENT
    return kinds


def object_to_text(cells: Cells, rows: Array, what: str, request: Request) -> None:
    """Object to the marked cells, offering no option that would lose a value."""
    zeros = rows & cells.where(MAY_BE_ZERO.fullmatch)
    advice = "Write 0, or save the sheet in General format, unless it is missing=."
    request.doubt(cells, zeros, f"may be zero, in Excel's Comma Style. {advice}")
    figures = rows & cells.where(lambda s: re.search(r"\d", s) and not ERROR.match(s))
    marks = {re.sub(r"-?\d[\d.,]*", "", s).strip() for s in cells.shapes_in(figures)}
    count = f"{' or '.join(map(repr, sorted(marks)[:5]))} is in {figures.sum():,} of"
    advice = f"The mark {count} the cells. Write each as a plain value."
    request.doubt(cells, figures, f"is not {what}. {advice}")
    words = rows & ~zeros & ~figures
    found = (shape.strip() for shape in cells.shapes_in(words)[:50])
    request.missing = list(dict.fromkeys([*request.missing, *found]))
    advice = f"Correct the cell, or pass missing={request.missing} if it marks"
    request.doubt(cells, words, f"is not {what}. {advice} a missing value.")
