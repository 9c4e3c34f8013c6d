"""The tabs of an xlsx, xls or ods workbook."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from engine.errors import UnreadableError

MOST_UNPACKED_BYTES = 256 * 2**20
MOST_CELLS = 10_000_000

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^>]*(?<!/)>')


def read_tabs(content: bytes, path: Path, most_rows: int) -> list[tuple[str, list[list[str]]]]:
    try:
        _check_extent(content, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [tab for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]
        tabs = [book.get_sheet_by_name(tab.name) for tab in shown]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise UnreadableError(
            f"{path} cannot be read as a workbook ({error}). Save it again as xlsx, ods or CSV."
        ) from None
    if sum(tab.total_height for tab in tabs) > most_rows:
        raise UnreadableError(f"{path} is over the limit of {most_rows:,} rows. Split it.")
    return [
        (tab.name, [[_text(cell) for cell in row] for row in tab.to_python(skip_empty_area=False)])
        for tab in tabs
    ]


def _check_extent(content: bytes, path: Path) -> None:
    """calamine lays out every cell up to the furthest, so one stray value can use up memory."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            most = MOST_UNPACKED_BYTES // 2**20
            raise UnreadableError(f"{path} is over the limit of {most} MiB unpacked. Split it.")
        for name in archive.namelist():
            if "worksheets/" in name:
                _check_corner(archive.read(name), path)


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
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
