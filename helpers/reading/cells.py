"""A column of text, judged by the shapes of its cells.

The shape of "$1,234.05" is "$9,999.99": each digit becomes 9, except for a zero
that starts a run of them. A million cells have only a few shapes, so the rules can
be plain Python and still be quick.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
from numpy.typing import NDArray
from pyarrow import compute

Array = NDArray[Any]
FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}
LOOK_ALIKES = FULL_WIDTH | dict(zip("−–‐‑’\u00a0\u202f\u2009", "----'   ", strict=True))


class Cells:
    """The texts of one column, in Arrow arrays, and the shape of each."""

    def __init__(self, name: str, blocks: Sequence[Any], lines: Array) -> None:
        self.lines = lines
        self.name, self.texts = name, pa.chunked_array(blocks, pa.string())
        each = [encode(_shapes(block)) for block in blocks]
        self.shapes, codes = encode(pa.concat_arrays([shapes for shapes, _ in each]))
        starts = np.cumsum([0, *(len(shapes) for shapes, _ in each)])
        pairs = zip(starts, each, strict=False)
        self.codes = np.concatenate([codes[at:].take(own) for at, (_, own) in pairs])

    def __getitem__(self, row: int | np.integer[Any]) -> str:
        """Return the start of one cell's text."""
        return str(self.texts[int(row)].as_py()[:60])

    def make_plain(self) -> None:
        """Replace typographic signs and spaces with their keyboard forms."""
        for sign in LOOK_ALIKES.keys() & "".join(self.shapes.to_pylist()):
            self.texts = compute.replace_substring(self.texts, sign, LOOK_ALIKES[sign])
            self.shapes = compute.replace_substring(
                self.shapes, sign, LOOK_ALIKES[sign]
            )

    def where(self, test: Callable[[str], object]) -> Array:
        """Mark the cells whose shapes pass a test."""
        return self.spread([bool(test(shape)) for shape in self.shapes.to_pylist()])

    def search(self, pattern: str) -> Array:
        """Mark the cells whose shapes have a pattern, however many shapes there are."""
        return self.spread(compute.match_substring_regex(self.shapes, pattern))

    def shapes_in(self, rows: Array) -> dict[int, str]:
        """Return the shapes of the marked rows, by their codes."""
        is_used = np.zeros(len(self.shapes), bool)
        is_used[self.codes[rows]] = True
        return {at: self.shapes[at].as_py() for at in np.flatnonzero(is_used).tolist()}

    def spread(self, answers: Any) -> Array:
        """Give each cell the answer for its shape."""
        answers = np.asarray(answers)
        if (answers == answers[0]).all():
            return np.full(len(self.codes), answers[0])
        return np.asarray(answers[self.codes])


def as_bytes(texts: Any) -> tuple[Array, Array]:
    """Return the offsets and bytes of an Arrow array that is not a slice."""
    _, offsets, data = texts.buffers()
    offsets = np.frombuffer(offsets, np.int32, len(texts) + 1)
    return offsets, np.frombuffer(data or b"", np.uint8, offsets[-1])


def encode(texts: Any) -> tuple[Any, Array]:
    """Return the distinct texts in order of appearance, and each text's place there."""
    encoded = texts.dictionary_encode()
    size = np.min_scalar_type(len(encoded.dictionary))
    return encoded.dictionary, np.asarray(encoded.indices).astype(size)


def _shapes(texts: Any) -> Any:
    offsets, codes = as_bytes(texts)
    is_digit = codes - np.uint8(ord("0")) < 10
    follows_digit = np.append(False, is_digit)
    follows_digit[offsets] = False
    is_nine = is_digit & (follows_digit[:-1] | (codes != ord("0")))
    shapes = codes + is_nine * (np.uint8(ord("9")) - codes)
    buffers = pa.py_buffer(offsets), pa.py_buffer(shapes)
    return pa.StringArray.from_buffers(len(texts), *buffers)
