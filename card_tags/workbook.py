"""The tabs of an xlsx, xls or ods workbook."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetVisibleEnum,
)

from engine.errors import UnreadableError

MOST_UNPACKED_BYTES = 256 * 2**20
MOST_CELLS = 10_000_000

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^>]*(?<!/)>')


def read_tabs(content: bytes, path: Path, most_rows: int) -> list[tuple[str, list[list[str]]]]:
    try:
        # calamine can tell merged cells in all but ods.
        merges = "content.xml" not in _checked_parts(content, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [tab for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]
        tabs = [book.get_sheet_by_name(tab.name, load_merged_cells=merges) for tab in shown]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise UnreadableError(
            f"{path} cannot be read as a workbook ({error}). Save it again as xlsx, ods or CSV."
        ) from None
    if sum(tab.total_height for tab in tabs) > most_rows:
        raise UnreadableError(f"{path} is over the limit of {most_rows:,} rows. Split it.")
    return [(tab.name, _rows(tab, merges)) for tab in tabs]


def _rows(tab: CalamineSheet, merges: bool) -> list[list[str]]:
    """A cell that is merged down several rows counts for each of them."""
    cells = tab.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[_text(cell) for cell in row] for row in cells]
    for (top, left), (bottom, _) in tab.merged_cell_ranges if merges else ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _checked_parts(content: bytes, path: Path) -> list[str]:
    """calamine lays out every cell up to the furthest, so one stray value can use up memory."""
    if not content.startswith(b"PK"):
        return []
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            most = MOST_UNPACKED_BYTES // 2**20
            raise UnreadableError(f"{path} is over the limit of {most} MiB unpacked. Split it.")
        for name in archive.namelist():
            if "worksheets/" in name:
                _check_corner(archive.read(name), path)
        return archive.namelist()


def _check_corner(tab: bytes, path: Path) -> None:
    widths = {b"A": 1}
    height = 1
    for cell in _FILLED_CELL.finditer(tab):
        column, row = cell[1], int(cell[2])
        if row > height or column not in widths:
            widths[column], height = _column_number(column), max(height, row)
            if max(widths.values()) * height > MOST_CELLS:
                raise UnreadableError(
                    f"{path} is over the limit of {MOST_CELLS:,} cells by {column.decode()}{row}. "
                    "Delete whatever lies far from the cards, or split it."
                )


def _column_number(letters: bytes) -> int:
    return _column_number(letters[:-1]) * 26 + letters[-1] - ord("A") + 1 if letters else 0


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
