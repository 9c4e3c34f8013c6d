"""The tabs of an xlsx, xls or ods workbook."""

import io
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from engine.errors import UnreadableError


def read_tabs(content: bytes, path: Path, most_rows: int) -> list[tuple[str, list[list[str]]]]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [
            tab.name for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible
        ]
        tabs = [book.get_sheet_by_name(name) for name in names]
    except CalamineError as error:
        raise UnreadableError(
            f"{path} cannot be read as a workbook ({error}). Save it again as xlsx, ods or CSV."
        ) from None
    if sum(tab.total_height for tab in tabs) > most_rows:
        raise UnreadableError(f"{path} is over the limit of {most_rows:,} rows. Split it.")
    return [
        (tab.name, [[_text(cell) for cell in row] for row in tab.to_python(skip_empty_area=False)])
        for tab in tabs
    ]


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
