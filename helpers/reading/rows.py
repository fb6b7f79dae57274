"""Bring text of every style to one form: a row to a line, with CELL between cells.

The CSV readers of pandas and Arrow do not say how long each row was or which line
it came from, and those are the signs of a slipped column.
"""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from helpers.reading import kinds
from helpers.reading.request import Array

CELL, BREAK = "\x1f", "\r"  # the second is a line break inside quotes
DELIMITERS, WIDE, NARROW = ("\t", ";", ",", "|"), "  ", " "
# Quotes count only at the start of a cell: after a separator, and perhaps padding.
QUOTED = r'"(?:(?<![^{0}\n]")|(?<=[{0} \n] "))([^"]*+(?:""[^"]*+)*+)(?:"|\Z)'
LONGEST_QUOTE = 2**22


def skipping(blocks: Iterable[str], skipped: Array) -> Iterator[str]:
    """Empty the skipped lines, which are in order, so that the count still holds."""
    first = 1
    for block in blocks:
        after = first + block.count("\n")
        start, stop = skipped.searchsorted([first, after])
        if start < stop:
            lines = block.split("\n")
            for number in skipped[start:stop]:
                lines[number - first] = ""
            block = "\n".join(lines)
        yield block
        first = after


def whole_rows(blocks: Iterator[str], separator: str, header: str) -> Iterator[str]:
    """Yield each block in the one form, joined to the next if it ends inside quotes."""
    for block in blocks:
        text = uniform(block, separator, header)
        while text.endswith(BREAK) and len(block) < LONGEST_QUOTE:
            if not (more := next(blocks, "")):
                break
            block += more
            text = uniform(block, separator, header)
        yield text


def uniform(text: str, separator: str, header: str = "") -> str:
    """Mark the cells of whole lines. A quotation left open ends in BREAK."""
    if separator == CELL:
        return text
    # Every second part is quoted. Each sort is joined, to be rewritten in one go.
    parts = re.split(QUOTED.format(separator), text.replace("\0", "\ufffd"))
    bare, quoted = "\0".join(parts[::2]), "\0".join(parts[1::2])
    if separator in DELIMITERS:
        bare = bare.replace(separator, CELL)
    else:
        bare = _mark_gaps(bare.replace("\t", WIDE), separator, header)
    parts[::2] = bare.split("\0")
    if quoted:
        parts[1::2] = quoted.replace("\n", BREAK).split("\0")
    return "".join(parts)


def is_joined(row: str, separator: str) -> bool:
    """Say whether a quoted cell holds the figures of other rows."""
    cells = row.split(CELL)
    tall = (re.split(f"[{separator}{BREAK}]", cell) for cell in cells if BREAK in cell)
    wide = (parts for parts in tall if len(parts) > len(cells))
    return any(kinds.FIGURE in map(kinds.of, parts) for parts in wide)


def _mark_gaps(text: str, gap: str, header: str) -> str:
    codes = np.frombuffer(f"\n{text}".encode(), np.uint8)
    is_gap = codes == ord(" ")
    if gap == WIDE:
        is_white = is_gap | (codes == ord("\n"))
        is_gap &= np.roll(is_white, 1) | np.roll(is_white, -1)
    codes = np.where(is_gap, np.uint8(ord(CELL)), codes)[~(is_gap & np.roll(is_gap, 1))]
    marked: str = codes.tobytes().decode().replace(f"\n{CELL}", "\n").removeprefix("\n")
    if " " not in marked or not header:
        return marked
    names = list(re.finditer(r"\S+( \S+)*", header))
    rows = marked.split("\n")
    for at, line in enumerate(text.split("\n")):
        if rows[at].rstrip().count(CELL) < len(names) - 1 and _is_tight(line, names):
            rows[at] = CELL.join(line.split())
    return "\n".join(rows)


def _is_tight(line: str, names: list[re.Match[str]]) -> bool:
    """Say whether long values have closed a line's gaps, and none is blank."""
    words = list(re.finditer(r"\S+", line))
    is_aligned = all(
        word.start() < name.end() and name.start() < word.end()
        for word, name in zip(words, names, strict=False)
    )
    return len(words) == len(names) and (is_aligned or WIDE not in line.strip())
