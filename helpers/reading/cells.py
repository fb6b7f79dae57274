"""One wanted column, with the shape and the kind of each cell."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from helpers.reading import kinds
from helpers.reading.request import Array, Request
from helpers.reading.table import Table

has_digit = re.compile(r"\d").search


class Coded:
    """Texts with few distinct `shapes`, so that a test runs only once on each."""

    def __init__(self, blocks: Iterable[Array]) -> None:
        known: dict[str, int] = {}
        codes = []
        for block in map(compute.dictionary_encode, blocks):
            shapes = block.dictionary.to_pylist()
            own = [known.setdefault(shape, len(known)) for shape in shapes]
            narrow = np.array(own, np.min_scalar_type(len(known)))
            codes.append(narrow.take(block.indices))
        self.shapes, self.codes = list(known), np.concatenate(codes)

    def where(self, test: Callable[[str], object]) -> Array:
        """Mark the cells whose shapes pass a test."""
        passes = np.array([bool(test(shape)) for shape in self.shapes])
        return passes[self.codes] if passes.any() else np.zeros(len(self.codes), bool)

    def shapes_in(self, rows: Array) -> list[str]:
        """List the shapes of the marked rows, in order of first appearance."""
        used = compute.unique(self.codes[rows]).to_pylist()
        return [self.shapes[code] for code in used]


class Cells(Coded):
    """A view of the table. `spelling` is the caller's date_format, if it fits."""

    def __init__(self, name: str, table: Table, request: Request) -> None:
        self.name, self.table, self.request = name, table, request
        self.place = table.header.place(name)
        super().__init__(map(_shapes, table.texts(self.place)))
        self.kinds = np.array(list(map(kinds.of, self.shapes)), np.uint8)[self.codes]
        self.spelling = None
        if spelling := request.date_format:
            sample = self.sample(self.where(has_digit))
            dates = pd.to_datetime(sample, format=spelling, errors="coerce", utc=True)
            if 2 * np.sum(dates.notna()) >= len(sample):
                self.spelling = spelling
                self.kinds[self.where(has_digit)] = kinds.FIGURE
        for mark in request.missing:
            pattern = rf"(?i)[\s\pZ]*\Q{str(mark).strip()}\E[\s\pZ]*$"
            self.kinds[table.matching([self.place], pattern)] = kinds.ABSENT

    def texts(self, rows: Array) -> Iterator[Array]:
        """Yield the column in blocks, with nulls outside the marked rows."""
        for block in self.table.texts(self.place):
            own, rows = np.split(rows, [len(block)])
            yield block if own.all() else compute.if_else(own, block, None)

    def sample(self, rows: Array) -> list[str]:
        """Return the texts of the first few marked rows."""
        found = (block.drop_null()[:100].to_pylist() for block in self.texts(rows))
        texts: list[str] = next(filter(None, found), [])
        return [text.strip().replace(kinds.POINT, ".") for text in texts]

    def doubt(self, rows: Array, trouble: str) -> None:
        """Note a trouble that the marked cells share, quoting the first."""
        if rows.any():
            cell = f"column {self.name!r}: {self.sample(rows)[0][:60]!r}"
            self.request.object(self.table.lines[rows], f"{cell} {trouble}")

    def refuse_if_text(self) -> None:
        """Refuse a column with words and no figures, and say which have numbers."""
        is_words = self.kinds == kinds.WORDS
        if is_words.any() and not (self.kinds == kinds.FIGURE).any():
            first_row, names = self.table[0], self.table.header.cells
            places = [at for at in first_row if kinds.decimal_marks(first_row[at])]
            numeric = sorted(name for at, name in enumerate(names) if at in places)
            others = f" Those that hold numbers include {numeric}." if numeric else ""
            example = f"such as {self.sample(is_words)[0]!r}.{others}"
            raise ValueError(f"Column {self.name!r} holds text throughout, {example}")

    def doubt_text(self, rows: Array, what: str) -> None:
        """Object to the marked cells, offering no option that would lose a value."""
        zeros = rows & self.where(kinds.MAY_BE_ZERO.fullmatch)
        advice = "Write 0 if so, or else NA, or save the sheet in General format."
        self.doubt(zeros, f"may be zero, in Excel's Comma Style. {advice}")
        marked = rows & self.where(has_digit) & ~self.where(kinds.NO_VALUE.match)
        marks = {re.sub(r"-?\d[\d.,]*", "", s).strip() for s in self.shapes_in(marked)}
        count = f"{' or '.join(map(repr, sorted(marks)[:5]))} is in {marked.sum():,} of"
        advice = f"The mark {count} the cells. Write each as a plain value."
        self.doubt(marked, f"is not {what}. {advice}")
        words = rows & ~zeros & ~marked
        found = [shape.strip() for shape in self.shapes_in(words)[:50]]
        self.request.missing = list(dict.fromkeys(self.request.missing + found))
        advice = f"Correct the cell, or pass missing={self.request.missing} if it marks"
        self.doubt(words, f"is not {what}. {advice} a missing value.")


def _shapes(texts: Array) -> Array:
    """Turn digits into nines, in the bytes that Arrow keeps end to end."""
    _, offsets, data = texts.buffers()
    codes = np.frombuffer(data, np.uint8)
    is_digit = (codes >= ord("0")) & (codes <= ord("9"))
    follows_digit = np.append(False, is_digit)
    follows_digit[np.frombuffer(offsets, np.int32, len(texts))] = False
    is_nine = is_digit & (follows_digit[:-1] | (codes != ord("0")))
    shapes = pa.py_buffer(codes + is_nine * (ord("9") - codes))
    return pa.StringArray.from_buffers(len(texts), offsets, shapes)
