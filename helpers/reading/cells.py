"""A column of text, judged by the shapes of its cells.

The shape of "$1,234.05" is "$9,999.99": each digit becomes 9, except for a zero
that starts a run of them. A million cells have only a few shapes, so the rules can
be plain Python and still be quick.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

Array = Any  # of NumPy, with one value or flag for each row


class Cells:
    """The texts of one column, the line of each, and a code for its shape."""

    def __init__(self, name: str, texts: Any, lines: Array) -> None:
        self.name, self.texts, self.lines = name, texts, lines
        known: dict[str, int] = {}
        codes = []
        for block in map(_shapes, texts.chunks):
            shapes = block.dictionary.to_pylist()
            own = [known.setdefault(shape, len(known)) for shape in shapes]
            codes.append(
                np.array(own, np.min_scalar_type(len(known))).take(block.indices)
            )
        self.shapes, self.codes = list(known), np.concatenate(codes)

    def __getitem__(self, row: int) -> str:
        """Return the start of one cell's text."""
        return str(self.texts[row].as_py()).strip()[:60]

    def where(self, test: Callable[[str], object]) -> Array:
        """Mark the cells whose shapes pass a test."""
        return np.array([bool(test(shape)) for shape in self.shapes])[self.codes]

    def shapes_in(self, rows: Array) -> list[str]:
        """List the shapes of the marked rows, in order of first appearance."""
        is_used = np.zeros(len(self.shapes), bool)
        is_used[self.codes[rows]] = True
        return [self.shapes[code] for code in np.flatnonzero(is_used)]

    def blocks(self, rows: Array) -> Iterator[Any]:
        """Yield the texts a little at a time, with nulls outside the marked rows."""
        start = 0
        for block in self.texts.chunks:
            own = rows[start : (start := start + len(block))]
            yield block if own.all() else compute.if_else(own, block, None)

    def sample(self, rows: Array) -> list[str]:
        """Return the texts of the marked rows among the first hundred."""
        return [self[row] for row in np.flatnonzero(rows[:100]).tolist()]


def as_bytes(texts: Any) -> tuple[Array, Array]:
    """Return the offsets and bytes of an Arrow array that is not a slice."""
    _, offsets, data = texts.buffers()
    return np.frombuffer(offsets, "i4", len(texts) + 1), np.frombuffer(data, "u1")


def _shapes(texts: Any) -> Any:
    starts, codes = as_bytes(texts)
    is_digit = (codes >= ord("0")) & (codes <= ord("9"))
    follows_digit = np.append(False, is_digit)
    follows_digit[starts] = False
    is_nine = is_digit & (follows_digit[:-1] | (codes != ord("0")))
    shapes = pa.py_buffer(codes + is_nine * (ord("9") - codes))
    shapes = pa.StringArray.from_buffers(len(texts), texts.buffers()[1], shapes)
    return shapes.dictionary_encode()
