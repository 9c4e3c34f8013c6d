"""The tabs of an xlsx, xls or ods workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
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

_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_ODS_CONTENT = "content.xml"
_ODS_ROW_OR_CELL = re.compile(rb"<table:(table-row|table-cell|covered-table-cell)[\s/>][^<>]*")
_ODS_REPEATED = re.compile(rb'-repeated="([0-9]{1,18})"')
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')


def read_tabs(content: bytes, path: Path, most_rows: int) -> list[tuple[str, list[list[str]]]]:
    try:
        # calamine can tell merged cells in all but ods.
        merges = _ODS_CONTENT not in _checked_parts(content, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [tab for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]
        tabs = [book.get_sheet_by_name(tab.name, load_merged_cells=merges) for tab in shown]
    except UnreadableError:
        raise
    except (*_BROKEN_ZIP, CalamineError) as error:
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
                _check_extent(_xlsx_cells(archive.read(name)), path)
            elif name == _ODS_CONTENT:
                for tab in archive.read(name).split(b"</table:table>"):
                    _check_extent(_ods_cells(tab), path)
        return archive.namelist()


def _check_extent(filled: Iterable[tuple[int, int]], path: Path) -> None:
    height = width = 1
    for row, column in filled:
        if row > height or column > width:
            height, width = max(height, row), max(width, column)
            if height * width > MOST_CELLS:
                raise UnreadableError(
                    f"{path} is over the limit of {MOST_CELLS:,} cells by row {row}, column "
                    f"{column}. Delete whatever lies far from the cards, or split it."
                )


def _xlsx_cells(tab: bytes) -> Iterator[tuple[int, int]]:
    """The row and column of each cell that holds something, counting from 1."""
    return ((int(cell[2]), _column_number(cell[1])) for cell in _XLSX_CELL.finditer(tab))


def _ods_cells(tab: bytes) -> Iterator[tuple[int, int]]:
    row = column = 0
    for element in _ODS_ROW_OR_CELL.finditer(tab):
        repeated = _ODS_REPEATED.search(element[0])
        count = int(repeated[1]) if repeated else 1
        if element[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type=" in element[0]:
                yield row, column


@cache
def _column_number(letters: bytes) -> int:
    return _column_number(letters[:-1]) * 26 + letters[-1] - ord("A") + 1 if letters else 0


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
