"""Recognise the header: the row that holds the wanted names."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from helpers.reading import kinds, splitting
from helpers.reading.splitting import CELL, DELIMITERS, NARROW, NEWLINE, WIDE

SEARCHED_LINES, SEARCHED_BYTES = 1000, 2**18
Names = tuple[str, ...]


class Header(NamedTuple):
    """One way to split a line that might be the header, and where the row ends."""

    cells: list[str]
    separator: str
    source: bytes
    line: int
    end: int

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
    plain = unicodedata.normalize("NFKC", name).replace(kinds.POINT, ".")
    return " ".join(plain.replace('"', "").casefold().split())


def find(sheets: dict[str, bytearray], names: Names) -> tuple[Header, bytearray]:
    """Return the header and the text of the one sheet that has the names."""
    found: dict[str, Header] = {}
    seen = []
    for sheet, text in sheets.items():
        for row in _readings(text):
            seen.append(row)
            header = found.get(sheet)
            if header and _has_figure(row, header, names):
                break
            if all(map(row.places, names)) and not (header and header.line == row.line):
                found[sheet] = row  # the last before the data, as a title may fit too
    if not found:
        raise ValueError(_why_absent([row for row in seen if any(row.cells)], names))
    first, *others = found
    if others:
        advice = f"Choose one, as in sheet={first!r}."
        raise ValueError(f"The sheets {list(found)} all have these columns. {advice}")
    return found[first], sheets[first]


def _readings(text: bytearray) -> Iterator[Header]:
    top, start = text[:SEARCHED_BYTES].splitlines(keepends=True)[:SEARCHED_LINES], 0
    for number, line in enumerate(top, 1):
        marks = [mark for mark in (CELL, *DELIMITERS) if mark.encode() in line]
        separators = [*DELIMITERS, WIDE] if marks else [*DELIMITERS, WIDE, NARROW]
        uncommented = re.sub(rb"^#(?= *[^\s,;|])", b" ", line)  # from np.savetxt
        for source in dict.fromkeys([bytes(uncommented), bytes(line)]):
            tall = b"".join([source, *top[number : number + 4]])  # a name may be tall
            for separator in [CELL] if CELL in marks else separators:
                ends = splitting.cell_ends(tall, separator).tolist()
                if last := next((end + 1 for end in ends if tall[end] == NEWLINE), 0):
                    cells = splitting.cut(tall, [0, *(e + 1 for e in ends if e < last)])
                    yield Header(cells, separator, source, number, start + last)
        start += len(line)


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
