"""Find where each cell ends, in text of any style. This is the one parser.

The CSV readers of pandas and Arrow do not say how long each row was or which line
it came from, and those are the signs of a slipped column.
"""

import re
from itertools import pairwise

import numpy as np

from helpers.reading.request import Array

CELL = "\x1f"  # separates the cells of a workbook, which need no quotes
DELIMITERS, WIDE, NARROW = ("\t", ";", ",", "|"), "  ", " "
NEWLINE, SPACE, QUOTE = b'\n "'


def cell_ends(lines: Array, separator: str, is_quoted: bool = False) -> Array:
    """List the separators and newlines outside quotes, in the bytes of whole lines."""
    text = np.frombuffer(lines, np.uint8)
    if separator != CELL:
        text = _hide_quoted(text, ord(separator[0]), is_quoted)
    is_newline = text == NEWLINE
    if separator not in (WIDE, NARROW):
        return np.flatnonzero(is_newline | (text == ord(separator)))
    is_white = text <= SPACE
    is_gap = is_white & ~np.roll(is_white, -1)  # the last byte before a word
    if separator == WIDE:
        is_gap &= np.roll(is_white, 1) | (text != SPACE)
    marks = np.flatnonzero(is_gap | is_newline)
    is_margin = np.roll(~is_gap[marks], 1) & ~is_newline[marks]
    return marks[~is_margin]


def _hide_quoted(text: Array, separator: int, is_quoted: bool) -> Array:
    """Set the top bit of each quoted byte, so that none passes for a separator."""
    quotes = np.flatnonzero(text == QUOTE)
    if not (quotes.size or is_quoted):
        return text
    if (np.diff(quotes) == 1).any():  # pairs cancel
        runs = np.flatnonzero(np.diff(quotes, prepend=-2) > 1)
        quotes = quotes[runs[np.diff(runs, append=len(quotes)) % 2 == 1]]
    # A quote at the start of a cell opens or closes, and any other can only close.
    before = text.take(quotes - 1)
    if separator != SPACE:
        before = np.where(before == SPACE, text.take(quotes - 2), before)
    toggles = (before == separator) | (before <= SPACE)
    count = toggles.cumsum() + is_quoted
    states = np.append(is_quoted, count - np.maximum.accumulate(count * ~toggles))
    lengths = np.diff(quotes, prepend=0, append=len(text))
    return text | np.repeat(states.astype(np.uint8) << 7, lengths)


def cut(text: bytes | bytearray, starts: list[int]) -> list[str]:
    """Return the cells that lie between these positions."""
    return [unquoted(text[a : b - 1].decode()).strip() for a, b in pairwise(starts)]


def unquoted(cell: str) -> str:
    """Take the quotation marks from around a cell."""
    return re.sub(r'(?s)^\s*"(.*)"\s*$', r"\1", cell) if '"' in cell else cell


def open_gaps(line: bytearray, header: bytes) -> bytearray:
    """Turn spaces into tabs, if long values have closed the gaps of an aligned row."""
    words = list(re.finditer(r"\S+", line.decode()))
    names = list(re.finditer(r"\S+( \S+)*", header.decode()))
    pairs = zip(words, names, strict=False)
    is_aligned = all(a.start() < b.end() and b.start() < a.end() for a, b in pairs)
    is_tight = len(words) == len(names) and (is_aligned or b"  " not in line.strip())
    return line.replace(b" ", b"\t") if is_tight else line
