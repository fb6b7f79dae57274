"""Bring text of every style to one form: a row to a line, with CELL between cells.

The CSV readers of pandas and Arrow do not say how long each row was or which line
it came from, and those are the signs of a slipped column.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from helpers.reading.cells import Array

CELL, BREAK = "\x1f", "\r"  # the second is a line break inside quotes
PADDING = f" \t{CELL}"
COMMENT = rf"^[{PADDING}]*#(#?[{PADDING}]|#?$|[A-Z]?[a-z])"
DELIMITERS, WIDE, NARROW = ("\t", ";", ",", "|"), "  ", " "
# Quotes count only at the start of a cell: after a separator, and perhaps padding.
QUOTED = r'"(?:(?<![^{0}\n]")|(?<=[{0} \n] "))([^"]*+(?:""[^"]*+)*+)(?:"|\Z)'
FIGURES = re.compile(r" *[-+−]?[.,]?\d[-+\d\s.,:/eETZ]*")  # a number or a date
WORD, NAME = re.compile(r"\S+"), re.compile(r"\S+(?: \S+)*")


def skipping(blocks: Iterable[str], skipped: Array) -> Iterator[str]:
    """Empty the skipped lines, which are in order, so that the count still holds."""
    first = 1
    for block in blocks:
        after = first + (block.count("\n") if len(skipped) else 0)
        if len(here := skipped[slice(*skipped.searchsorted([first, after]))]):
            lines = block.split("\n")
            for number in here:
                lines[number - first] = ""
            block = "\n".join(lines)
        yield block
        first = after


def split(
    blocks: Iterator[str], separator: str, header: str, line: int
) -> Iterator[Any]:
    """Yield the rows of each block below the header, with the lines they start on."""
    comment = ""
    for block in filter(None, blocks):
        text = uniform(block, separator, header)
        while (
            text.endswith(BREAK) and len(block) < 2**22 and (more := next(blocks, ""))
        ):
            text = uniform(block := block + more, separator, header)
        rows = compute.split_pattern(pa.array([text.removesuffix("\n")]), "\n").values
        lines = line + np.arange(1, len(rows) + 1, dtype=np.int32)
        if BREAK in text:
            breaks = np.asarray(compute.count_substring(rows, BREAK))
            lines += breaks.cumsum() - breaks
            for at in np.flatnonzero(breaks):
                refuse_joined(rows[at].as_py().split(CELL), separator, lines[at])
        line += len(rows) + (text.count(BREAK) if BREAK in text else 0)
        is_kept = (
            np.asarray(compute.binary_length(compute.ascii_rtrim(rows, PADDING))) > 0
        )
        if not comment and text.strip():  # every row may have a label such as "# 1"
            comment = (
                COMMENT if re.search(r"(?m)^[^\S\n]*[^#\s]", text) else f"^[^{CELL}]*$"
            )
        if comment and "#" in text:
            is_kept &= ~np.asarray(compute.match_substring_regex(rows, comment))
        if is_kept.any():
            yield rows if is_kept.all() else rows.filter(is_kept), lines[is_kept]


def uniform(text: str, separator: str, header: str = "") -> str:
    """Mark the cells of whole lines. A quotation left open ends in two BREAKs."""
    if separator == CELL:
        return text
    parts = re.split(QUOTED.format(separator), text.replace("\0", "\ufffd"))
    bare, quoted = "\0".join(parts[::2]), "\0".join(parts[1::2])
    if separator in DELIMITERS:
        bare = bare.replace(separator, CELL)
    else:
        bare = _mark_gaps(bare.replace("\t", WIDE), separator, header)
    parts[::2] = bare.split("\0")
    parts[1::2] = quoted.replace("\n", BREAK).split("\0")[: len(parts) // 2]
    text = "".join(parts)
    return text + BREAK if text.endswith(BREAK) else text


def refuse_joined(cells: list[str], separator: str, line: int) -> None:
    """Refuse a cell that is left open, or that holds the figures of other rows."""
    for cell in (cell for cell in cells if BREAK in cell):
        parts = re.split(f"[{separator}{BREAK}]", cell)
        is_rows = len(parts) > len(cells) and any(map(FIGURES.fullmatch, parts))
        if is_rows or cell.endswith(BREAK * 2):
            raise ValueError(
                f"On line {line}, a cell runs on over what look like other rows. "
                'Remove the stray quotation mark (") from the file.'
            )


def _mark_gaps(text: str, gap: str, header: str) -> str:
    marked = f"\n{text}".replace(f"{gap} ", CELL).replace(gap, CELL)
    for spare in (CELL * 2, f"{CELL} ", "\n ", f"\n{CELL}"):
        while spare in marked:
            marked = marked.replace(spare, spare[0])
    if " " not in (marked := marked[1:]) or not header:
        return marked
    names = list(NAME.finditer(header))
    return "\n".join(
        _loosen(line, names) or row
        if row.rstrip().count(CELL) < len(names) - 1
        else row
        for line, row in zip(text.split("\n"), marked.split("\n"), strict=True)
    )


def _loosen(line: str, names: list[re.Match[str]]) -> str:
    """Split at single spaces, if long values have closed the gaps and none is blank."""
    words = list(WORD.finditer(line))
    is_aligned = all(
        word.start() < name.end() and name.start() < word.end()
        for word, name in zip(words, names, strict=False)
    )
    is_tight = len(words) == len(names) and (is_aligned or WIDE not in line.strip())
    return CELL.join(line.split()) if is_tight else ""
