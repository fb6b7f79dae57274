"""One wanted column, with the shape and the kind of each cell."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow as pa
from pyarrow import compute

from helpers.reading import kinds
from helpers.reading.request import Array
from helpers.reading.splitting import unquoted
from helpers.reading.table import Blocks, Table

has_digit = re.compile(r"\d").search


class Coded:
    """Texts with few distinct `shapes`, so that a test runs only once on each."""

    def __init__(self, blocks: Blocks, count: int) -> None:
        known, self.codes = {"": 0}, np.zeros(count, np.uint8)
        for at, block in blocks:  # each encoded by Arrow, with its own dictionary
            shapes = block.dictionary.to_pylist()
            own = [known.setdefault(shape, len(known)) for shape in shapes]
            self.codes = self.codes.astype(np.min_scalar_type(len(known)), copy=False)
            self.codes[at] = np.array(own, self.codes.dtype).take(block.indices)
        self.shapes = list(known)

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

    def __init__(self, name: str, table: Table) -> None:
        self.name, self.table, self.request = name, table, table.request
        place = table.header.place(name)
        self.span, self.spelling = range(place, place + 1), ""
        blocks = table.map(lambda at: _shapes(table.texts(self.span, at)))
        super().__init__(blocks, len(table))
        self.padding = "".join(set(re.findall(r'[\s"]', "".join(self.shapes))))
        is_spaced = table.header.separator.startswith(" ")
        self.shapes = [unquoted(s.strip() if is_spaced else s) for s in self.shapes]
        self.kinds = np.array(list(map(kinds.of, self.shapes)), np.uint8)[self.codes]
        for mark in self.request.missing:
            pattern = rf'(?i)^[\s\pZ"]*\Q{str(mark).strip()}\E[\s\pZ"]*$'
            self.kinds[table.matching(pattern, self.span)] = kinds.ABSENT

    def texts(self, at: Array) -> Array:
        """Return the cells of these rows, with no quotes or spaces around them."""
        texts = self.table.texts(self.span, at)
        return compute.utf8_trim(texts, self.padding) if self.padding else texts

    def sample(self, rows: Array) -> list[str]:
        """Return the texts of the first few marked rows."""
        at = rows.argmax() + np.flatnonzero(rows[rows.argmax() :][:1000])[:100]
        texts = self.table.texts(self.span, at).to_pylist() if at.size else []
        return [unquoted(text).strip().replace(kinds.POINT, ".") for text in texts]

    def doubt(self, rows: Array, trouble: str) -> None:
        """Note a trouble that the marked cells share, quoting the first."""
        if rows.any():
            cell = f"column {self.name!r}: {self.sample(rows)[0][:60]!r}"
            self.table.doubt(rows, f"{cell} {trouble}")

    def refuse_if_text(self) -> None:
        """Refuse a column with words and no figures, and say which have numbers."""
        is_words = self.kinds == kinds.WORDS
        if is_words.any() and not (self.kinds == kinds.FIGURE).any():
            pairs = zip(self.table.header.cells, self.table[0], strict=False)
            numeric = sorted(name for name, cell in pairs if kinds.decimal_marks(cell))
            others = f" Those that hold numbers include {numeric}." if numeric else ""
            example = f"such as {self.sample(is_words)[0]!r}.{others}"
            example += " If it holds dates, spell them out in date_format=."
            raise ValueError(f"Column {self.name!r} holds text throughout, {example}")

    def doubt_text(self, rows: Array, what: str) -> None:
        """Object to the marked cells, offering no option that would lose a value."""
        zeros = rows & self.where(kinds.MAY_BE_ZERO.fullmatch)
        advice = "Write 0 if so, or else NA, or save the sheet in General format."
        self.doubt(zeros, f"may be zero, in Excel's Comma Style. {advice}")
        marked = rows & self.where(has_digit) & ~self.where(kinds.NO_VALUE.match)
        marks = {
            re.sub(r"(^-)?\d[\d.,]*", "", s).strip() for s in self.shapes_in(marked)
        }
        count = f"{' or '.join(map(repr, sorted(marks)[:5]))} is in {marked.sum():,} of"
        advice = f"The mark {count} the cells. Write each as a plain value."
        self.doubt(marked, f"is not {what}. {advice}")
        words = rows & ~zeros & ~marked
        found = [shape.strip() for shape in self.shapes_in(words)[:50]]
        self.request.missing = list(dict.fromkeys(self.request.missing + found))
        advice = f"Correct the cell, or pass missing={self.request.missing} if it marks"
        self.doubt(words, f"is not {what}. {advice} a missing value.")


def _shapes(texts: Array) -> Array:
    """Turn digits into nines, in the bytes that Arrow keeps end to end, and encode."""
    _, offsets, data = texts.buffers()
    codes = np.frombuffer(data, np.uint8)
    is_digit = (codes >= ord("0")) & (codes <= ord("9"))
    follows_digit = np.append(False, is_digit)
    follows_digit[np.frombuffer(offsets, np.int32, len(texts))] = False
    is_nine = is_digit & (follows_digit[:-1] | (codes != ord("0")))
    shapes = pa.py_buffer(codes + is_nine * (ord("9") - codes))
    return pa.StringArray.from_buffers(len(texts), offsets, shapes).dictionary_encode()
