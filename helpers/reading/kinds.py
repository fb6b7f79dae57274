"""Say what kind of thing each cell is, and object to those that are not values."""

import re

import numpy as np
from pyarrow import compute  # type: ignore[import-untyped]

from helpers.reading import dates, numbers
from helpers.reading.cells import Array, Cells
from helpers.reading.request import MARKS, Request
from helpers.reading.table import EXCEL_ZERO

BLANK, ABSENT, FIGURE, MARKED, WORDS = range(5)
# Compared without regard to case. Excel's #N/A means "not available", but its
# other errors, such as #DIV/0!, mean that a formula needs attention.
MISSING = frozenset(
    ["na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "none", "missing"]
    + ["-", "--", "---", "—", "?", ".", "..", "...", "…", "*", "**", "***"]
)
EXCEL_ERROR = r"#(N/A|[A-Z/0]+[!?])"
MAY_BE_ZERO = re.compile(rf"{EXCEL_ZERO}|[$€£¥] *-|- *[$€£¥]")
MARKED_NUMBER = re.compile(rf"[^\w#]*\d[\d.,]*\D{{0,6}}|{EXCEL_ERROR}")  # <0.5 or 8.0*


def of(cells: Cells, formatted: set[str]) -> Array:
    """Return each cell's kind, given the outlines that fit the caller's format."""

    def kind(shape: str) -> int:
        if MAY_BE_ZERO.fullmatch(shape):
            return MARKED
        if not (shape := shape.strip()):
            return BLANK
        if shape.casefold() in MISSING:
            return ABSENT
        is_date = dates.LIKE_A_DATE.match(shape) or dates.outline(shape) in formatted
        if is_date or numbers.possible_marks(shape):
            return FIGURE
        return MARKED if MARKED_NUMBER.fullmatch(shape) else WORDS

    return cells.spread(np.array(list(map(kind, cells.shapes.to_pylist())), np.uint8))


def object_to_text(cells: Cells, rows: Array, what: str, request: Request) -> None:
    """Object to the marked cells, offering no option that would lose a value."""
    if not rows.any():
        return
    zeros = rows & cells.where(MAY_BE_ZERO.fullmatch)
    request.doubt(
        cells,
        zeros,
        "may be zero, as Excel's Comma Style writes it. Write 0, or save the sheet "
        "again in General format. If it means a missing value, list it in missing=.",
    )
    figures = rows & cells.search(r"\d") & ~cells.search(f"^{EXCEL_ERROR}$")
    marks = {
        re.sub(r"-?\d[\d.,]*", "", each).strip()
        for each in cells.shapes_in(figures).values()
    }
    request.doubt(
        cells,
        figures,
        f"is not {what}. The mark {' or '.join(map(repr, sorted(marks)[:5]))} is in "
        f"{figures.sum():,} of the cells. Write each as a plain value.",
    )
    words = rows & ~zeros & ~figures
    distinct = compute.unique(cells.texts.filter(words))[:50].to_pylist()
    request.missing += [word for word in distinct if word not in request.missing]
    request.doubt(
        cells,
        words,
        f"is not {what}. Correct the cell, or pass {MARKS} if it marks a "
        "missing value.",
    )
