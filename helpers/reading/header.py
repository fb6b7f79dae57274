"""Recognise the header: the row that holds the wanted names."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, NoReturn

from helpers.reading import rows
from helpers.reading.rows import BREAK, CELL, DELIMITERS, FIGURES, NARROW, WIDE

SEARCHED_LINES = 1000


class Header(NamedTuple):
    """One way to split a line that might be the header."""

    cells: list[str]
    separator: str
    source: str
    line: int  # its last
    numeric: list[str]  # the names that have figures below them

    def places(self, name: str) -> list[int]:
        """List the places of a name. Case decides only between `t` and `T`."""
        alike = [at for at, cell in enumerate(self.cells) if key(cell) == key(name)]
        return [at for at in alike if self.cells[at] == name.strip()] or alike


Names = tuple[str, ...]
Found = tuple[Header, Iterator[str]]  # with the text below it


def key(name: str) -> str:
    """Reduce a name to what matters when comparing it."""
    if re.fullmatch(r"-?\d+e-\d+", name):  # a workbook's 0.5 arrives as 5e-1
        return str(float(name))
    name = unicodedata.normalize("NFKC", name).replace('"', "")
    return " ".join(name.casefold().split())


def choose(sheets: dict[str, Iterator[str]], names: Names) -> Found:
    """Return the header of the one sheet that has the names."""
    seen: list[Header] = []
    found = {sheet: _find(blocks, names, seen) for sheet, blocks in sheets.items()}
    if not (tables := {sheet: table for sheet, table in found.items() if table}):
        _refuse_absent([row for row in seen if any(row.cells)], names)
    first, *others = tables
    if others:
        advice = f"Choose one, as in sheet={first!r}."
        raise ValueError(f"The sheets {list(tables)} all have these columns. {advice}")
    header, below = tables[first]
    rows.refuse_joined(header.cells, header.separator, header.line)
    for name in names:
        if len(places := header.places(name)) > 1:
            columns = f"columns {places[0] + 1} and {places[1] + 1}"
            raise ValueError(f"{name!r} is there twice, as {columns}. Rename one.")
    return header, below


def _find(blocks: Iterator[str], names: Names, seen: list[Header]) -> Found | None:
    """Take the last row with the names before the data: a title may have them."""
    *top, rest = next(blocks, "").split("\n", SEARCHED_LINES)
    best = None
    for index in range(len(top)):
        if best and index < best.line:
            continue
        seen += (readings := list(_readings(top, index)))
        if found := [each for each in readings if all(map(each.places, names))]:
            best = found[0]
        elif best:
            cells = rows.uniform(top[index], best.separator).split(CELL)
            pairs = zip(best.cells, cells, strict=False)
            best.numeric.extend(name for name, cell in pairs if FIGURES.fullmatch(cell))
            if set(map(key, best.numeric)) & set(map(key, names)):
                break
    return best and (best, chain(["\n".join([*top[best.line :], rest])], blocks))


def _readings(top: list[str], index: int) -> Iterator[Header]:
    line = top[index]
    separators = [CELL] if CELL in line else [*DELIMITERS, WIDE]
    if not any(mark in line for mark in (CELL, *DELIMITERS)):
        separators.append(NARROW)
    uncommented = re.sub(r"^#(?= *[^\s,;|])", " ", line)  # as np.savetxt writes it
    for source in dict.fromkeys([uncommented, line]):
        text = "\n".join([source, *top[index + 1 : index + 5]])  # a name may be tall
        for separator in separators:
            row = rows.uniform(text, separator).partition("\n")[0]
            cells = [cell.strip() for cell in row.split(CELL)]
            yield Header(cells, separator, source, index + 1 + row.count(BREAK), [])


def _refuse_absent(seen: list[Header], names: Names) -> NoReturn:
    def likeness(row: Header) -> tuple[int, bool, int]:
        words = sum(bool(cell) and not FIGURES.fullmatch(cell) for cell in row.cells)
        # Any title splits into many words at its spaces, so those come last.
        is_delimited = row.separator not in (WIDE, NARROW) and words > 1
        return sum(bool(row.places(name)) for name in names), is_delimited, words

    if not seen:
        raise ValueError("The file is empty.")
    series = (row for row in seen if FIGURES.fullmatch(row.cells[-1]))
    if {key(row.cells[0]) for row in series}.issuperset(map(key, names)):
        raise ValueError(
            "The table is sideways: the names start rows, not columns. To turn it, "
            "copy it in Excel and use Paste Special, Transpose."
        )
    row = max(seen, key=likeness)
    absent = " or ".join(repr(name) for name in names if not row.places(name))
    listed = ", ".join(repr(cell[:60]) for cell in row.cells[:100] if cell)
    raise ValueError(f"No column is named {absent}. The likeliest header has {listed}.")
