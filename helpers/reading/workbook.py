"""Turn each sheet of an Excel workbook into lines of text."""

import datetime
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from helpers.reading.rows import SHEET

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, and the older xls
FILLED_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^>/]*>')
MOST_EMPTY_CELLS = 20_000_000
AS_SPACES = str.maketrans(f"\r\n{SHEET}", "   ")


def is_workbook(path: Path) -> bool:
    """Go by the first bytes, since a file's extension can be wrong."""
    with path.open("rb") as file:
        return file.read(4) in SIGNATURES


def unpacked_size(path: Path) -> int:
    """Return the bytes in a file, counting a zipped workbook at its full size."""
    if not zipfile.is_zipfile(path):
        return path.stat().st_size
    with zipfile.ZipFile(path) as archive:
        return sum(member.file_size for member in archive.infolist())


def sheets(path: Path, wanted: str | None) -> Iterator[tuple[str, Iterator[str]]]:
    """Yield each sheet's name, and its text in blocks of whole lines."""
    try:
        if zipfile.is_zipfile(path):
            _refuse_stray_cells(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            if wanted not in (None, *book.sheet_names):
                raise ValueError(
                    f"No sheet is named {wanted!r}. Choose from {book.sheet_names}."
                )
            for name in [wanted] if wanted else book.sheet_names:
                lines = _lines(book.get_sheet_by_name(name, load_merged_cells=True))
                yield name, _blocks(lines)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"The file is not a workbook that can be read ({error}). "
            "Save it again as xlsx or CSV, with no password."
        ) from None


def _refuse_stray_cells(path: Path) -> None:
    """Look first, since calamine sets aside 32 bytes for every empty cell."""
    with zipfile.ZipFile(path) as archive:
        for name in filter(re.compile(r".*worksheets/").match, archive.namelist()):
            filled, right, bottom = 0, (b"A", b"1"), (b"A", b"1")
            with archive.open(name) as sheet:
                while cells := FILLED_CELL.findall(sheet.read(1 << 24)):
                    right = max(right, *cells, key=lambda cell: int(cell[0], 36))
                    filled, bottom = filled + len(cells), cells[-1]
            width = sum((code - 64) * 26**i for i, code in enumerate(right[0][::-1]))
            if width * int(bottom[1]) > MOST_EMPTY_CELLS + 3 * filled:
                corners = sorted({b"".join(cell).decode() for cell in (right, bottom)})
                raise ValueError(
                    f"The workbook's {Path(name).stem} is nearly all empty, yet "
                    f"reaches out to {' and '.join(corners)}. Delete what is there, "
                    "perhaps just a space, or copy the table to a new workbook."
                )


def _blocks(lines: Iterator[str]) -> Iterator[str]:
    while block := "".join(islice(lines, 5000)):
        yield block


def _lines(sheet: CalamineSheet) -> Iterator[str]:
    """Yield every row, giving a merged cell's value to each row that it spans."""
    if not sheet.start:
        return
    merged = defaultdict(list)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in range(top + 1, min(bottom, sheet.total_height) + 1):
            merged[row].append(left - sheet.start[1])
    above: list[str] = []
    rows: Iterator[Iterable[object]] = sheet.iter_rows(preserve_errors=True)
    for row, cells in enumerate(rows):
        texts = list(map(_as_text, cells))
        for place in merged.get(row, []):
            if 0 <= place < len(above):
                texts[place] = above[place]
        yield SHEET.join(above := texts).rstrip(SHEET) + "\n"


def _as_text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    if not isinstance(cell, float):
        return str(cell).translate(AS_SPACES)
    if cell.is_integer():
        return str(int(cell))
    # Written as 1234e-3, a stored 1.234 has no decimal mark to be unsure about.
    digits, _, power = repr(cell).partition("e")
    whole, _, fraction = digits.partition(".")
    return f"{whole}{fraction}e{int(power or 0) - len(fraction)}"
