"""Gather the wanted cells of each row, and the few facts that show what it is."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from helpers.reading.cells import Array, Cells, as_bytes
from helpers.reading.header import Header
from helpers.reading.rows import CELL, PADDING, split

MOST_CELLS = 255_000_000  # each row's label counts as one
# A row's cells: all of them, and those up to the last that is filled.
LAYOUT = {"width": "u2", "filled": "u2", "ends_in_figure": "?"}
RECORD = np.dtype(list(LAYOUT.items()))


class Table:
    """The rows below a header, less those that are empty or comments."""

    def __init__(
        self, header: Header, blocks: Iterator[str], names: Iterable[str]
    ) -> None:
        self.header, self.places = header, [header.places(name)[0] for name in names]
        self.width = max(place for place, cell in enumerate(header.cells, 1) if cell)
        texts, lines, layout = [], bytearray(), bytearray()  # these grow in place
        for rows, numbers in split(
            blocks, header.separator, header.source, header.line
        ):
            cells = compute.split_pattern(rows, CELL)
            texts.append(self._take(cells))
            lines += numbers.tobytes()
            layout += _layout(rows, cells).tobytes()
            if len(lines) / 4 * len(texts[0]) > MOST_CELLS:
                raise ValueError("The file has too many rows to hold. See chapter 14.")
        if not lines:
            raise ValueError(
                f"There are no data below the header on line {header.line}."
            )
        self.lines, self.layout = (
            np.frombuffer(lines, "i4"),
            np.frombuffer(layout, RECORD),
        )
        self.labels, *columns = map(pa.chunked_array, zip(*texts, strict=True))
        self.columns = [
            Cells(*each, self.lines) for each in zip(names, columns, strict=True)
        ]

    def _take(self, cells: Any) -> list[Any]:
        """Return the rows' labels, then each wanted column."""
        offsets = np.asarray(cells.offsets)
        values = pa.concat_arrays([cells.values, pa.array([""])])  # for those left off

        def column(place: int) -> Any:
            at = offsets[:-1] + place
            return values.take(np.where(at < offsets[1:], at, len(values) - 1))

        # A label is the words in the first two columns, if they are not wanted.
        label = pa.nulls(len(cells))
        if first := [column(place) for place in range(min(2, *self.places))]:
            label = (
                compute.binary_join_element_wise(*first, CELL)
                if first[1:]
                else first[0]
            )
            label = compute.ascii_trim(label, f"{PADDING}0123456789.,:/-")
        return [label, *map(column, self.places)]


def _layout(rows: Any, cells: Any) -> Array:
    layout, offsets = np.empty(len(rows), RECORD), np.asarray(cells.offsets)
    layout["width"] = layout["filled"] = np.diff(offsets).clip(max=2**16 - 1)
    if not (trimmed := compute.ascii_rtrim(rows, PADDING)).equals(rows):
        layout["filled"] = np.asarray(compute.count_substring(trimmed, CELL)) + 1
    starts, codes = as_bytes(cells.values)
    first = codes[starts[offsets[:-1] + layout["filled"] - 1]]
    ends, codes = as_bytes(trimmed)
    last = codes[ends[1:] - 1]
    layout["ends_in_figure"] = (
        (first <= ord("9")) & (last >= ord("0")) & (last <= ord("9"))
    )
    return layout
