"""Hold the rows as columns of text, in blocks, so that no step needs a second copy."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from helpers.reading import rows
from helpers.reading.header import Header
from helpers.reading.request import Array
from helpers.reading.rows import BREAK, CELL

PADDING = f" \t{CELL}"
LABEL_COLUMNS = 12  # of those not wanted, only the first few and the last are held
MOST_BYTES = 4.5 * 10**9


class Table:
    """The rows from the header down.

    Each has its line, its width in cells, and how many are filled, which counts up
    to the last that is not blank.
    """

    def __init__(
        self, header: Header, blocks: Iterator[str], wanted: list[int]
    ) -> None:
        self.header, self.wanted = header, wanted
        self.width = max(place for place, cell in enumerate(header.cells, 1) if cell)
        held = sorted({*range(LABEL_COLUMNS), *wanted, self.width - 1})
        self.blocks: list[dict[int, Array]] = []
        self.has_hash, self.is_ascii = False, True
        line, size = header.line, 0
        lines, widths, filled = bytearray(), bytearray(), bytearray()  # grow in place
        for text in rows.whole_rows(blocks, header.separator, header.source):
            texts = compute.split_pattern([text.removesuffix("\n")], "\n").values
            cells = compute.split_pattern(texts, CELL)
            heights = _heights(texts, text, header, line)
            lines += (line + heights.cumsum(dtype="i4") - heights).tobytes()
            line += int(heights.sum())
            block_widths = _widths(cells)
            widths += block_widths.tobytes()
            filled += _filled(texts, block_widths).tobytes()
            places = held[: np.searchsorted(held, block_widths.max())]
            self.blocks.append({place: _column(cells, place) for place in places})
            self.has_hash |= "#" in text
            self.is_ascii &= text.isascii()
            size += sum(column.nbytes for column in self.blocks[-1].values())
            size += 10 * (len(wanted) + 1) * len(texts)  # for the results
            if size > MOST_BYTES:
                raise ValueError("The file has too many rows to hold. See chapter 14.")
        self.lines = np.frombuffer(lines, "i4")
        self.widths = np.frombuffer(widths, "u2")
        self.filled = np.frombuffer(filled, "u2")

    def __getitem__(self, row: int) -> dict[int, str]:
        """Return the cells of one row, by place."""
        for block in self.blocks:
            if row < len(block[0]):
                break
            row -= len(block[0])
        return {place: str(texts[row]).strip() for place, texts in block.items()}

    def texts(self, place: int) -> Iterator[Array]:
        """Yield a column in blocks."""
        for block in self.blocks:
            yield block[place] if place in block else pa.repeat("", len(block[0]))

    def joined(self, places: Iterable[int], trimmed: str = " ") -> Iterator[Array]:
        """Yield several columns as one, with some characters trimmed from each."""
        for cells in zip(*map(self.texts, places), strict=True):
            words = [compute.ascii_trim(each, trimmed) for each in cells]
            if len(words) > 1:
                text = compute.binary_join_element_wise(*words, CELL)
                words = [compute.ascii_trim(text, PADDING)]
            yield words[0]

    def matching(self, places: Iterable[int], pattern: str) -> Array:
        """Mark the rows in which some columns start with a pattern."""
        texts = pa.chunked_array(self.joined(places), pa.string())
        return np.asarray(compute.match_substring_regex(texts, f"^(?:{pattern})"))

    def keep(self, kept: Array) -> None:
        """Drop all but the marked rows."""
        del self.widths, self.filled
        self.lines = self.lines[kept]
        for block in self.blocks:
            own, kept = np.split(kept, [len(block[0])])
            if not own.all():
                block.update({place: block[place].filter(own) for place in block})
        pa.default_memory_pool().release_unused()

    def release(self, place: int) -> None:
        """Free the text of a column, to make room for the next one's numbers."""
        for block in self.blocks:
            block[place] = pa.nulls(len(block[0]))
        pa.default_memory_pool().release_unused()


def _widths(cells: Array) -> Array:
    return np.minimum(np.diff(cells.offsets), 2**16 - 1).astype(np.uint16)


def _filled(texts: Array, widths: Array) -> Array:
    trimmed = compute.utf8_rtrim(texts, f"{PADDING}\u00a0\u3000")
    if not trimmed.equals(texts):
        widths = _widths(compute.split_pattern(trimmed, CELL))
    return widths * (np.asarray(compute.binary_length(trimmed)) > 0)


def _column(cells: Array, place: int) -> Array:
    """Take one cell from each row, or a blank if the row ends short of it."""
    offsets = np.asarray(cells.offsets)
    at = offsets[:-1] + place
    texts = cells.values.take(pa.array(at, mask=at >= offsets[1:]))
    return texts.fill_null("") if texts.null_count else texts


def _heights(texts: Array, text: str, header: Header, line: int) -> Array:
    """Count the lines of each row, and refuse one that has swallowed other rows."""
    heights = np.ones(len(texts), np.int32)
    if BREAK in text:
        heights += compute.count_substring(texts, BREAK).to_numpy()
        for at in np.flatnonzero(heights > 1):
            is_open = at == len(texts) - 1 and text.endswith(BREAK)
            if is_open or rows.is_joined(texts[at].as_py(), header.separator):
                raise ValueError(
                    f"On line {line + heights[:at].sum()}, a cell runs on over other "
                    'rows. Remove the stray quotation mark (") from the file.'
                )
    return heights
