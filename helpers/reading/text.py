"""Turn the bytes of a text file into blocks of whole lines."""

from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

# GB2312 is the everyday part of GBK. Unlike the rest, it has no character that ends
# in an ASCII byte, so a wrong guess can never swallow a digit or a separator.
ENCODINGS = ["utf_8", "utf_16", "gb2312", "cp1252"]
BLOCK, LONGEST_LINE = 1 << 17, 10**7
ADVICE = (
    'If the text was misread, set encoding= to "cp1252" (Western), "gbk" (Chinese), '
    '"cp932" (Japanese), "cp1251" (Cyrillic) or "utf-16-le".'
)


def guess_encoding(path: Path) -> str:
    """Name the strictest of the usual encodings that fits the start of the file."""
    with path.open("rb") as file:
        start = file.read(2 * BLOCK) + file.readline(BLOCK)
    if len(start) % 2:  # UTF-16 comes in pairs of bytes
        start = start.removesuffix(b"\n")
    # Figures look like noise to the library's tests of language, so it tests one byte.
    fits = from_bytes(start, steps=1, chunk_size=1, threshold=9, cp_isolation=ENCODINGS)
    return fits[0].encoding if fits else "utf_8"


def blocks(path: Path, encoding: str) -> Iterator[str]:
    """Yield the text. A byte that does not decode matters only in a wanted cell."""
    with path.open(encoding=encoding, errors="replace") as file:
        while block := file.read(BLOCK) + file.readline(LONGEST_LINE):
            if len(block) == BLOCK + LONGEST_LINE:
                raise ValueError("The file is not a table: a line runs to over 10 MB.")
            yield block.removeprefix("\ufeff").removesuffix("\n") + "\n"
