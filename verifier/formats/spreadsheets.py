"""Excel workbooks, through openpyxl. Each sheet that holds anything is a grid."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from verifier.formats.decoding import MOST_BYTES
from verifier.formats.grid import Grid, filled
from verifier.formats.text import Row, fault
from verifier.game.errors import InputError
from verifier.game.polling import polled
from verifier.runtime.archives import unpacking

ENDINGS = (".xlsx", ".xlsm")


def grids_in(path: str) -> list[tuple[str, Grid]]:
    import zipfile

    import openpyxl

    with open(path, "rb") as file, unpacking("the workbook"):
        if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MOST_BYTES:
            raise InputError(f"it holds more than {MOST_BYTES >> 20} MB")
        # A formula that was never worked out has no value, and only the second copy shows that it is there.
        values, formulas = (openpyxl.load_workbook(file, True, data_only=only) for only in (True, False))
        with closing(values), closing(formulas):
            sheets = [
                (f"sheet {sheet.title}", filled(Grid([], True, True), list(_rows(sheet, twin))))
                for sheet, twin in zip(values.worksheets, formulas.worksheets, strict=True)
            ]
    return [(name, grid) for name, grid in sheets if grid.rows]


def _rows(sheet: Any, formulas: Any) -> Iterator[Row]:
    for each in (sheet, formulas):
        each.reset_dimensions()  # some programs state too small a size, and rows would be lost
    for number, cells in polled(enumerate(zip(sheet.rows, formulas.rows, strict=True), 1)):
        names = [_name(cell, twin, number) for cell, twin in zip(*cells, strict=True)]
        if not (names and names[0].startswith("# ")):
            yield Row(number, names)


def _name(cell: Any, twin: Any, line: int) -> str:
    if cell.value is None and twin.value is not None:
        raise fault(line, f"the formula in {twin.coordinate} has no value: open the workbook, and save it")
    if cell.data_type in ("d", "e"):
        raise fault(line, f"{cell.coordinate} holds {'a date' if cell.is_date else cell.value}, not a point")
    is_whole = isinstance(cell.value, float) and cell.value.is_integer()
    return "" if cell.value is None else str(int(cell.value) if is_whole else cell.value).strip()
