"""Recognise the header: the row that holds the wanted names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, NoReturn

from helpers.reading import rows
from helpers.reading.request import Request

SEARCHED_LINES = 1000
TALLEST = 5  # a quoted name may have line breaks in it
FIGURES = re.compile(r"[-+−]?[.,]?\d[-+\d\s.,:/eETZ]*")  # a number or a date


class Header(NamedTuple):
    """One way to split a line that might be the header."""

    cells: list[str]
    separator: str
    source: str
    line: int  # its last
    numeric: tuple[str, ...] = ()  # the names with a figure below them

    @property
    def width(self) -> int:
        """Count the columns up to the last one that has a name."""
        return max(place for place, cell in enumerate(self.cells, 1) if cell)

    def no_data(self) -> ValueError:
        """Word the error for a header with nothing below it."""
        return ValueError(f"There are no data below the header on line {self.line}.")

    def places(self, name: str) -> list[int]:
        """List the places of a name. Case decides only between `t` and `T`."""
        alike = [at for at, cell in enumerate(self.cells) if key(cell) == key(name)]
        return [at for at in alike if self.cells[at] == name.strip()] or alike

    def place(self, name: str) -> int:
        """Return the place of a name, refusing a repeated one."""
        first, *others = self.places(name)
        if others:
            raise ValueError(
                f"On line {self.line}, the name {name!r} is there twice, as "
                f"columns {first + 1} and {others[0] + 1}. Rename one of them."
            )
        return first


def choose(
    sheets: Iterable[tuple[str, Iterator[str]]], separators: list[str], request: Request
) -> tuple[Header, Iterator[str]]:
    """Return the header of the one sheet that has the names, and the text below it."""
    seen: list[Header] = []
    found = {name: _find(blocks, separators, request, seen) for name, blocks in sheets}
    if not (tables := {name: table for name, table in found.items() if table}):
        _refuse_absent(seen, request.names)
    first, *others = tables
    if others:
        raise ValueError(
            f"The sheets {list(tables)} all have these columns. "
            f"Choose one, as in sheet={first!r}."
        )
    return tables[first]


def _find(
    blocks: Iterator[str],
    separators: list[str],
    request: Request,
    seen: list[Header],
) -> tuple[Header, Iterator[str]] | None:
    """Take the last row with the names before the data: a title may have them."""
    text = ""
    for block in blocks:
        if (text := text + block).count("\n") >= SEARCHED_LINES or len(text) > 2**22:
            break
    text = rows.erase(text.encode(), 1, request.skip_lines).decode()
    *top, below = text.split("\n", SEARCHED_LINES)
    best = None
    for index in range(len(top)):
        if best and index < best.line:
            continue
        seen += (readings := list(_readings(top, index, separators)))
        if found := [each for each in readings if all(map(each.places, request.names))]:
            best = found[0]
        elif best:
            cells = _split(top, index, top[index], best.separator).cells
            pairs = zip(best.cells, cells, strict=False)
            numeric = [name for name, cell in pairs if FIGURES.fullmatch(cell)]
            best = best._replace(numeric=(*dict.fromkeys([*best.numeric, *numeric]),))
            if set(map(key, numeric)) & set(map(key, request.names)):
                break
    if not best:
        return None
    return best, chain(["\n".join([*top[best.line :], below]) or "\n"], blocks)


def _refuse_absent(seen: list[Header], names: Sequence[str]) -> NoReturn:
    """Raise a ValueError that lists the names in the row most like a header."""

    def likeness(row: Header) -> tuple[int, bool, int]:
        words = sum(bool(cell) and not FIGURES.fullmatch(cell) for cell in row.cells)
        # Any title splits into many words at its spaces, so those come last.
        is_delimited = row.separator not in (rows.WIDE, rows.NARROW) and words > 1
        return sum(bool(row.places(name)) for name in names), is_delimited, words

    if not (filled := [row for row in seen if any(row.cells)]):
        raise ValueError("The file is empty.")
    series = (row for row in filled if len([*filter(FIGURES.fullmatch, row.cells)]) > 1)
    labels = {key(row.cells[0]) for row in series}
    if labels.issuperset(map(key, names)):
        raise ValueError(
            "The table is sideways: the names start rows, not columns. In Excel, copy "
            "it and use Paste Special, Transpose. For a plain CSV file, run "
            'pd.read_csv(path, header=None).T.to_csv("turned.csv", index=False).'
        )
    row = max(filled, key=likeness)
    absent = " or ".join(repr(name) for name in names if not row.places(name))
    listed = ", ".join(repr(cell[:60]) for cell in row.cells[:100] if cell)
    raise ValueError(
        f"No column is named {absent}. The row most like a header has {listed}."
    )


def key(name: str) -> str:
    """Reduce a name to what matters when comparing it."""
    name = unicodedata.normalize("NFKC", name).replace('"', "")
    return " ".join(name.casefold().split())


def _readings(top: list[str], index: int, separators: list[str]) -> Iterator[Header]:
    line = top[index]
    is_delimited = any(delimiter in line for delimiter in rows.DELIMITERS)
    uncommented = re.sub(r"^#(?= *[^\s,;|])", " ", line)  # as np.savetxt writes it
    for source in dict.fromkeys([uncommented, line]):
        for separator in separators:
            if separator != rows.NARROW or not is_delimited:
                yield _split(top, index, source, separator)


def _split(top: list[str], index: int, source: str, separator: str) -> Header:
    below = top[index + 1 : index + TALLEST] if '"' in source else []
    found = rows.split("\n".join([source, *below, ""]).encode(), separator)
    if not found.data:
        return Header([], separator, source, index + 1)
    cells = found.cells()[: found.starts[1]].to_pylist()
    if separator == rows.SHEET:  # undo the workbook's spelling of 0.5 as 5e-1
        cells = [str(float(c)) if re.fullmatch(r"-?\d+e-\d+", c) else c for c in cells]
    return Header(cells, separator, source, index + found.lines[1] - 1)
