"""Excel workbooks. Each sheet is read as the CSV file that it would be saved as."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce

import polars as pl

from attackmap.core.errors import AttackmapError
from attackmap.io import limits
from attackmap.io.formats.csv_files import open_csv
from attackmap.io.part import NoTable, Part
from attackmap.io.sources import Source, TemporaryFiles, read_errors

_ZIP = b"PK\x03\x04"
_CELL_PLACE = re.compile(rb"""\sr=["']([A-Za-z]{0,4})([0-9]{1,10})["']""")


def matches(start: bytes) -> bool:
    # Other zip files have been unpacked before formats are asked.
    return start.startswith((_ZIP, b"\xd0\xcf\x11\xe0"))


def sheets(source: Source) -> Iterator[Source]:
    import fastexcel

    content = source.read_whole()
    with read_errors(source.name, fastexcel.FastExcelError):
        if content.startswith(_ZIP):
            _check_extent(source.name, content)
        workbook = fastexcel.read_excel(content)
        names = workbook.sheet_names
        for name in names:
            sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if not sheet.height or sheet.visible != "visible":
                continue
            numbers = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="float").to_polars()
            cells = pl.DataFrame(map(_as_saved, sheet.to_polars(), numbers))
            yield replace(
                source.holding(cells.write_csv(include_header=False).encode()),
                name=source.name if len(names) == 1 else f"{source.name}/{name}",
                found=source.found or len(names) > 1,
            )


def _as_saved(texts: pl.Series, numbers: pl.Series) -> pl.Series:
    # The library writes numbers with nine decimal places at most.
    rounded = (texts.cast(pl.Float64, strict=False) != numbers).fill_null(False)
    # Excel puts a time of day on its day zero.
    return numbers.cast(pl.String).zip_with(rounded, texts).str.replace(r"^1899-12-3[01] ", "")


def _check_extent(name: str, content: bytes) -> None:
    """The library sets aside memory for every cell up to the last, and aborts if there is not enough."""
    with zipfile.ZipFile(io.BytesIO(content)) as workbook:
        for member in (member for member in workbook.namelist() if "worksheets/" in member):
            rows = columns = 0
            with workbook.open(member) as sheet:
                rest = b""
                while block := sheet.read(1 << 22):
                    places = _CELL_PLACE.findall(rest + block)
                    rows = max([rows, *map(int, {row for _, row in places})])
                    columns = max([columns, *map(_column_number, {letters for letters, _ in places})])
                    rest = block[-24:]
            if rows * columns > limits.MOST_SHEET_CELLS:
                raise AttackmapError(
                    f"a sheet spans {rows:,} rows and {columns:,} columns, "
                    f"past the limit of {limits.MOST_SHEET_CELLS:,} cells.",
                    file=name,
                    fix="Delete any stray cell far from the table, or save the sheet as CSV.",
                )


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters.upper(), 0)


def open_file(source: Source, temporary: TemporaryFiles) -> list[Part]:
    parts: list[Part] = []
    for sheet in sheets(source):
        with suppress(NoTable):
            parts.append(open_csv(sheet, "Excel"))
    if not parts:
        raise NoTable("has only empty sheets.", file=source.name, fix="Name a file that has rows.")
    return parts
