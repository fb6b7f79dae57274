"""Recognise the header: the row that holds the wanted names."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from helpers.reading import kinds, rows
from helpers.reading.rows import CELL, DELIMITERS, NARROW, WIDE

SEARCHED_LINES = 1000
Names = tuple[str, ...]


class Header(NamedTuple):
    """One way to split a line that might be the header."""

    cells: list[str]
    separator: str
    source: str
    line: int

    def places(self, name: str) -> list[int]:
        """List the places of a name. Case decides only between `t` and `T`."""
        alike = [at for at, cell in enumerate(self.cells) if key(cell) == key(name)]
        return [at for at in alike if self.cells[at] == name.strip()] or alike

    def place(self, name: str) -> int:
        """Return the place of a name, if it has only one."""
        place, *others = self.places(name)
        if others:
            columns = f"columns {place + 1} and {others[0] + 1}"
            raise ValueError(f"{name!r} is there twice, as {columns}. Rename one.")
        return place


def key(name: str) -> str:
    """Reduce a name to what matters when comparing it."""
    name = (
        unicodedata.normalize("NFKC", name).replace('"', "").replace(kinds.POINT, ".")
    )
    return " ".join(name.casefold().split())


def find(
    sheets: dict[str, Iterator[str]], names: Names
) -> tuple[Header, Iterator[str]]:
    """Return the header of the one sheet that has the names, and the text from it."""
    found, seen = {}, []
    for sheet, blocks in sheets.items():
        *top, rest = "".join(islice(blocks, 2)).split("\n", SEARCHED_LINES)
        header = None
        for row in _readings(top):
            seen.append(row)
            if header and _has_figure(row, header, names):
                break
            if all(map(row.places, names)) and not (header and header.line == row.line):
                header = row  # the last before the data, as a title may have the names
        if header:
            text = "\n".join([header.source, *top[header.line :], rest])
            found[sheet] = header, chain([text], blocks)
    if not found:
        raise ValueError(_why_absent([row for row in seen if any(row.cells)], names))
    first, *others = found
    if others:
        advice = f"Choose one, as in sheet={first!r}."
        raise ValueError(f"The sheets {list(found)} all have these columns. {advice}")
    return found[first]


def _readings(top: list[str]) -> Iterator[Header]:
    for number, line in enumerate(top, 1):
        separators = [CELL] if CELL in line else [*DELIMITERS, WIDE]
        if not any(mark in line for mark in (CELL, *DELIMITERS)):
            separators.append(NARROW)
        uncommented = re.sub(r"^#(?= *[^\s,;|])", " ", line)  # as np.savetxt writes it
        for source in dict.fromkeys([uncommented, line]):
            text = "\n".join([source, *top[number : number + 4]])  # a name may be tall
            for separator in separators:
                row = rows.uniform(text, separator).partition("\n")[0]
                cells = [cell.strip() for cell in row.split(CELL)]
                yield Header(cells, separator, source, number)


def _has_figure(row: Header, header: Header, names: Names) -> bool:
    places = [header.places(name)[0] for name in names]
    cells = [cell for place, cell in enumerate(row.cells) if place in places]
    return row.separator == header.separator and kinds.FIGURE in map(kinds.of, cells)


def _why_absent(seen: list[Header], names: Names) -> str:
    def likeness(row: Header) -> tuple[int, bool, int]:
        words = list(map(kinds.of, row.cells)).count(kinds.WORDS)
        # Any title splits into many words at its spaces, so those come last.
        is_delimited = row.separator not in (WIDE, NARROW) and words > 1
        return sum(bool(row.places(name)) for name in names), is_delimited, words

    if not seen:
        return "The file is empty."
    series = (row for row in seen if kinds.FIGURE in map(kinds.of, row.cells[1:]))
    if {key(row.cells[0]) for row in series}.issuperset(map(key, names)):
        return (
            "The table is sideways: the names start rows, not columns. To turn it, "
            "copy it in Excel and use Paste Special, Transpose."
        )
    row = max(seen, key=likeness)
    absent = " or ".join(repr(name) for name in names if not row.places(name))
    listed = ", ".join(repr(cell[:60]) for cell in row.cells[:100] if cell)
    return f"No column is named {absent}. The likeliest header has {listed}."
