"""Turn each sheet of an Excel workbook into text, a row to a line."""

import re
import zipfile
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError

from helpers.reading.kinds import POINT
from helpers.reading.splitting import CELL

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, and the older xls
FILLED_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^>/]*>')
MOST_EMPTY_CELLS = 20_000_000  # calamine sets aside 32 bytes for each


def sheets(path: Path, wanted: str | None) -> dict[str, bytearray]:
    """Return the text of the wanted sheet, or of all, by name."""
    try:
        _refuse_stray_cells(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            if wanted not in (None, *(names := book.sheet_names)):
                raise ValueError(f"No sheet is named {wanted!r}. Choose from {names}.")
            return {
                name: _as_lines(book.get_sheet_by_name(name, load_merged_cells=True))
                for name in ([wanted] if wanted else names)
            }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"The file is not a workbook that can be read ({error}). "
            "Save it again as xlsx or CSV, with no password."
        ) from None


def parts(path: Path) -> list[zipfile.ZipInfo]:
    """List the files that are zipped inside this one, if any."""
    return zipfile.ZipFile(path).infolist() if zipfile.is_zipfile(path) else []


def _refuse_stray_cells(path: Path) -> None:
    for part in (each for each in parts(path) if "worksheets/" in each.filename):
        right, row = (b"A", b"1"), b"1"
        for cell in FILLED_CELL.finditer(zipfile.ZipFile(path).read(part)):
            column, row = cell.groups()
            right = (column, row) if int(column, 36) > int(right[0], 36) else right
        width = sum((code - 64) * 26**at for at, code in enumerate(right[0][::-1]))
        if width * int(row) > MOST_EMPTY_CELLS + part.file_size / 10:
            raise ValueError(
                f"A sheet is nearly all empty, yet reaches {b''.join(right).decode()} "
                f"and row {int(row)}. Delete what is there, perhaps just a space."
            )


def _as_lines(sheet: Any) -> bytearray:
    grid = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in grid[top + 1 : bottom + 1]:
            row[left : left + 1] = grid[top][left : left + 1]
    lines = (f"{CELL.join(map(_as_text, row))}{CELL}\n".encode() for row in grid)
    return bytearray().join(lines)


def _as_text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if not isinstance(cell, float):
        return " ".join(str(cell).split())
    # With a point of its own, a stored 1.234 cannot be taken for thousands.
    return str(int(cell)) if cell.is_integer() else repr(cell).replace(".", POINT)
