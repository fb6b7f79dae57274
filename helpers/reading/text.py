"""Turn a text file into UTF-8, with a newline at the end of every line."""

from pathlib import Path

import numpy as np
from charset_normalizer import from_bytes

from helpers.reading.request import Array
from helpers.reading.splitting import NEWLINE, SPACE

# GB2312 is the everyday part of GBK. Unlike the rest, it has no character that ends
# in an ASCII byte, so a wrong guess can never swallow a digit or a separator.
ENCODINGS = ["utf_8", "utf_16", "gb2312", "cp1252"]
BLOCK, LONGEST_LINE = 2**18, 10**7
ADVICE = (
    'If the text was misread, set encoding= to "cp1252" (Western), "gbk" (Chinese), '
    '"cp932" (Japanese), "cp1251" (Cyrillic) or "utf-16-le".'
)


def guess_encoding(path: Path) -> str:
    """Name the strictest of the usual encodings that fits the start of the file."""
    with path.open("rb") as file:
        start = file.read(BLOCK) + file.readline(BLOCK)
    if len(start) % 2:  # UTF-16 comes in pairs of bytes
        start = start.removesuffix(b"\n")
    # Figures look like noise to the library's tests of language, so it tests one byte.
    fits = from_bytes(start, steps=1, chunk_size=1, threshold=9, cp_isolation=ENCODINGS)
    return fits[0].encoding if fits else "utf_8"


def decode(path: Path, encoding: str) -> bytearray:
    """Return the text. A byte that does not decode matters only in a wanted cell."""
    data = bytearray()
    with path.open(encoding=encoding, errors="replace") as file:
        while block := file.read(BLOCK) + file.readline(LONGEST_LINE):
            if len(block) == BLOCK + LONGEST_LINE:
                raise ValueError("The file is not a table: a line runs to over 10 MB.")
            data += block.removeprefix("\ufeff").encode()
    data += b"" if data.endswith(b"\n") else b"\n"
    return data


def blank_out(data: bytearray, lines: Array) -> None:
    """Fill some lines with spaces, so that the others keep their numbers."""
    codes = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(codes == NEWLINE)
    for at in lines[(lines > 0) & (lines <= len(ends))] - 1:
        codes[ends[at - 1] + 1 if at else 0 : ends[at]] = SPACE
