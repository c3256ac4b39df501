"""One module for each format, with `matches(start)` and `open_file(source, temporary)`.

A file is known by its first bytes, never by its name. Text that no format claims is CSV.
"""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from attackmap.core.errors import AttackmapError
from attackmap.core.forks import refuse_after_fork
from attackmap.core.phrases import listed
from attackmap.io import limits
from attackmap.io.discovery import FileFinder
from attackmap.io.formats import arff, columnar, excel, json_lines, zeek
from attackmap.io.formats.csv_files import open_csv, sniff
from attackmap.io.formats.delimited import Delimited
from attackmap.io.part import NoTable, Part, read_columns, text_rows
from attackmap.io.sources import FETCH_AGAIN, Source, TemporaryFiles, as_text

Grid = list[list[str]]

_FORMATS = (columnar, excel, zeek, arff, json_lines)
_CAPTURES = (b"\xd4\xc3\xb2\xa1", b"\xa1\xb2\xc3\xd4", b"\x4d\x3c\xb2\xa1", b"\xa1\xb2\x3c\x4d", b"\n\r\r\n")
_NFDUMP_PRINTOUT = re.compile(rb"Date (first seen|flow start) [^,;\n]* Src IP Addr:Port ")
_CONTROL = bytes(set(range(32)) - set(b"\t\n\r"))


@contextmanager
def open_parts(*targets: Any) -> Iterator[list[Part]]:
    """The tables in files, folders, globs, archives, standard input ("-"), streams and frames.

    There is at least one. The first part's `notes` name the files of a folder that hold no table.
    """
    refuse_after_fork("Polars")
    if not targets:
        raise AttackmapError("No input was given.", fix="Name a file or folder, or pass a frame.")
    with ExitStack() as stack:
        temporary = TemporaryFiles(stack)
        finder = FileFinder(temporary)
        parts: list[Part] = []
        passed_over: list[NoTable] = []
        for target in targets:
            if not is_file(target):
                parts.append(columnar.open_frame(target))
                continue
            before = len(parts), len(passed_over)
            for source in finder.sources(target):
                twin = parts[-1].twin(source) if parts and isinstance(parts[-1], Delimited) else None
                try:
                    parts += [twin] if twin else open_file(source, temporary)
                except NoTable as error:
                    if not source.found:
                        raise
                    passed_over.append(error)
            if len(parts) == before[0] and (len(passed_over) > before[1] or not finder.repeats):
                raise passed_over[before[1]] if len(passed_over) > before[1] else _holds_nothing(target)
        if names := [*(str(error.file) for error in passed_over), *finder.documents]:
            parts[0].notes = [f"Not read, as they hold no table: {listed(names, most=3)}."]
        yield parts


def open_file(source: Source, temporary: TemporaryFiles) -> list[Part]:
    for format in _FORMATS:
        if format.matches(source.start):
            parts: list[Part] = format.open_file(source, temporary)
            return parts
    require_text(source)
    return [open_csv(source)]


@contextmanager
def open_one(target: Any) -> Iterator[Source]:
    """One small file, which may be compressed or standard input."""
    with ExitStack() as stack:
        sources = list(FileFinder(TemporaryFiles(stack)).sources(target))
        if not sources:
            raise _holds_nothing(target)
        if len(sources) > 1:
            raise AttackmapError(
                f"holds {len(sources):,} files.", file=_name(target), fix="Name one of them."
            )
        yield sources[0]


def read_grids(source: Source) -> Iterator[tuple[str, Grid]]:
    """Each small table of a file by its name, as it lies: titles and all, a row for each line."""
    if columnar.matches(source.start):
        with ExitStack() as stack:
            yield source.name, grid_of(open_file(source, TemporaryFiles(stack))[0])
        return
    for sheet in excel.sheets(source) if excel.matches(source.start) else [source]:
        require_text(sheet)
        content = sheet.read_whole()
        limits.check_grid(sheet.name, max(map(content.count, b"\r\n")), max(map(content.count, b",;|\t ")))
        lines = content.splitlines(keepends=True)
        records = sniff(lines).records(lines)
        yield (
            sheet.name,
            [row for cells, count in records for row in (cells, *([] for _ in range(count - 1)))],
        )


def grid_of(part: Part) -> Grid:
    grid = [part.header]
    for rows in read_columns([part], part.columns):
        limits.check_grid(part.name, len(grid) + rows.height, (len(grid) + rows.height) * rows.width)
        grid += text_rows(rows)
    return grid


def is_file(target: Any) -> bool:
    return isinstance(target, str | os.PathLike) or hasattr(type(target), "read")


def _name(target: Any) -> str:
    return Path(target).name or str(target) if isinstance(target, str | os.PathLike) else "stream"


def _holds_nothing(target: Any) -> AttackmapError:
    return AttackmapError(
        "holds no data files.", file=_name(target), fix="Name the files that have the rows."
    )


def require_text(source: Source) -> None:
    """Say what a file is, where it is not the text that it should be."""
    start, name = source.start, source.name
    if start.startswith(b"version https://git-lfs"):
        raise AttackmapError(
            "is a Git LFS pointer, not the data.", file=name, fix="Fetch the data with `git lfs pull`."
        )
    if start.startswith((b"/annex/objects/", b"../.git/annex/")):
        raise AttackmapError(
            "is a git-annex pointer, not the data.", file=name, fix="Fetch it with `git annex get`."
        )
    if as_text(start).lstrip().lower().startswith(("<!doctype html", "<html")):
        raise AttackmapError("is a web page, not the data.", file=name, fix="Download the raw file instead.")
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise AttackmapError(
            "is UTF-16 or UTF-32 text.", file=name, fix="Save it as UTF-8 (in Excel: CSV UTF-8)."
        )
    if start.startswith((b"7z\xbc\xaf", b"Rar!\x1a")):
        raise AttackmapError(
            "is a 7z or RAR archive.", file=name, fix="Unpack it and name the unpacked files."
        )
    if start.startswith(_CAPTURES) and b"\0" in start:
        raise NoTable(
            "is a packet capture, which has no rows or labels.",
            file=name,
            fix="Turn it into flows (Zeek, CICFlowMeter, NFStream), then label them with `attackmap label`.",
        )
    if _NFDUMP_PRINTOUT.match(start):
        raise AttackmapError(
            "is nfdump's output for the screen, whose columns have no separator.",
            file=name,
            fix="Export the flows with `nfdump -o csv`. `attackmap label` can then label them.",
        )
    if start.startswith(b"<?xml"):
        raise NoTable("is XML, which is not read.", file=name, fix="Save its rows as CSV.")
    if (len(start) - len(start.translate(None, _CONTROL))) * 25 > len(start):
        if ".csv" in name.lower().rpartition("/")[2]:
            raise AttackmapError("is a binary file, not a table in UTF-8 text.", file=name, fix=FETCH_AGAIN)
        raise NoTable(
            "is a binary file, not a table.",
            file=name,
            fix="Give CSV in UTF-8, Parquet, Arrow, ARFF, Excel, JSON lines or a Zeek log.",
        )
