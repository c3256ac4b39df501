"""Rows of separated cells: the body of CSV files, Zeek logs and ARFF files.

A row of the wrong width must never pass unseen, and no cell is ever moved. Polars parses a block where a
count of its separators proves every row's width. Otherwise pyarrow does, which checks each row. A block that
holds anything but rows goes line by line through Python's csv module, to skip and count those lines or to
name the damaged one.
"""

import copy
import csv
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import polars as pl

from attackmap.core.errors import AttackmapError
from attackmap.io import limits, part
from attackmap.io.cells import number_columns
from attackmap.io.formats.lines import count_byte, end_of_rows, first_lines, line_at, line_chunks
from attackmap.io.part import LINE, NOTE, SAMPLE_ROWS, Chunk, Part, stacked
from attackmap.io.sources import FETCH_AGAIN, Source, as_text

csv.field_size_limit(max(csv.field_size_limit(), limits.LONGEST_LINE))

# An untidy block is halved down to this size, so that one odd line does not slow all those around it.
_CAREFUL_BYTES = 1 << 16
# A transfer that was given up leaves the rest of a file as zeros.
_ZERO_RUN = bytes(16)
# nfdump ends its CSV with three lines of totals.
_SUMMARY = re.compile(rb"(?m)^Summary\r?\nflows,bytes,packets,.*\n.*\n\s*\Z")
_MEND = "Mend or delete the line."


@dataclass(frozen=True)
class Dialect:
    separator: str = ","
    quoted: bool = True
    newline: str = "\n"

    def records(self, lines: Sequence[bytes]) -> Iterator[tuple[list[str], int]]:
        """Each record's cells, and its number of lines."""
        at = 0
        while at < len(lines):
            cells, count = self._record(lines, at)
            yield cells, count
            at += count

    def _record(self, lines: Sequence[bytes], at: int) -> tuple[list[str], int]:
        text = as_text(lines[at]).rstrip("\r\n")
        if not self.quoted or '"' not in text:
            return text.split(self.separator), 1
        padded = f'{self.separator} "' in text
        following = (as_text(lines[place]) for place in range(at, len(lines)))
        reader = csv.reader(following, delimiter=self.separator, skipinitialspace=padded, strict=True)
        with suppress(csv.Error):
            return next(reader), reader.line_num
        # A quote that nothing closes is plain text.
        if text.count('"') % 2 or "\r" in text:
            return text.split(self.separator), 1
        return next(csv.reader([text], delimiter=self.separator, skipinitialspace=padded)), 1


class Delimited(Part):
    """Rows from byte `start` of a source on. `declared` tells the columns of numbers, where a format does."""

    source: Source
    header_line = b""

    def __init__(
        self,
        source: Source,
        format: str,
        dialect: Dialect,
        header: list[str],
        start: int,
        declared: Sequence[bool] = (),
    ):
        self.format, self.dialect, self.start, self._declared = format, dialect, start, declared
        # What earlier blocks have shown, which only saves time.
        self._spelled_numbers: set[str] = set()
        self._ends_empty = self._repeats_header = False
        super().__init__(source.name, header, source)

    def twin(self, source: Source) -> "Delimited | None":
        """The part for a file that starts with this one's header. It saves judging each of many files."""
        opening = self.source.start[: self.start]
        is_whole = len(opening) == self.start and opening.endswith((b"\n", b"\r"))
        # Decimal commas show only in a file's own rows.
        if not (self.header_line and is_whole and source.start.startswith(opening) and b"," in opening):
            return None
        twin = copy.copy(self)
        twin.name, twin.source, twin.size, twin.found = source.name, source, source.size, source.found
        vars(twin).pop("head", None)
        return twin

    @property
    def numbers(self) -> set[str]:
        declared = {name for name, is_number in zip(self.columns, self._declared, strict=False) if is_number}
        return declared | number_columns(self.sample, self.decimal_comma)

    @cached_property
    def head(self) -> list[list[str]]:
        lines, width = first_lines(self.source, self.start), len(self.columns)
        rows = []
        # A bad line is refused, with its number, when the rows are read.
        with suppress(ValueError):
            for cells, _ in islice(self.records(lines), SAMPLE_ROWS):
                if (
                    cells
                    and len(cells) * 2 > width
                    and not any(cells[width:])
                    and not self.why_no_data(cells)
                ):
                    rows.append((cells + [""] * width)[:width])
        return rows

    def records(self, lines: Sequence[bytes]) -> Iterator[tuple[list[str], int]]:
        """As `Dialect.records`. A line of the format's own has no cells, and a bad one raises ValueError."""
        return self.dialect.records(lines)

    def is_plain(self, data: bytes) -> bool:
        """Whether a block has nothing that only `records` can read."""
        if not self.dialect.quoted or b'"' not in data:
            return True
        return count_byte(data, '"') % 2 == 0 and f'{self.dialect.separator} "'.encode() not in data

    def chunks(self, columns: Sequence[str]) -> Iterator[Chunk]:
        # Short rows take more room parsed than as text, and each column of a batch has a fixed cost.
        row_bytes = len(self.source.start) / max(self.source.start.count(b"\n"), 1)
        scale = 2 if len(columns) > 300 else min(1, row_bytes / max(48, 4 * len(columns)))
        size = max(int(part.BATCH_BYTES * scale), 1)
        for chunk in line_chunks(
            self, self.source, self.start, size, self.dialect.newline, self.dialect.quoted
        ):
            chunk.size = int(chunk.size / scale)
            yield chunk

    def parse(self, chunk: Chunk, columns: Sequence[str], numbers: Collection[str]) -> pl.DataFrame:
        data: bytes = chunk.data
        if b"\0" in data and (zeros := data.find(_ZERO_RUN)) >= 0:
            raise self._refusal(
                "holds a run of zero bytes, so it is damaged", FETCH_AGAIN, chunk, data.count(b"\n", 0, zeros)
            )
        if summary := _SUMMARY.search(data, max(0, len(data) - 400)):
            chunk.skipped[NOTE] += 3
            data = data[: summary.start()]
        names = list(dict.fromkeys([*columns, *self.witnesses()]))
        rows = self._parsed(chunk, data, 0, names, set(numbers))
        if rows[self.columns[-1]].has_nulls():
            chunk.ragged["ends empty"].append(0)
        return rows

    def parse_batch(self, batch: list[Chunk], columns: list[str], numbers: Collection[str]) -> pl.DataFrame:
        """Small files that hold nothing but rows are parsed as one, since each call has a fixed cost."""
        if len(batch) > 1 and all(self._joins(chunk) for chunk in batch):
            names = list(dict.fromkeys([*columns, *self.witnesses()]))
            rows = self._only_rows(b"".join(chunk.data for chunk in batch), names, set(numbers))
            if rows is not None and not rows[self.columns[-1]].has_nulls():
                for chunk in batch:
                    chunk.rows = count_byte(chunk.data, "\n")
                return rows[columns]
        return super().parse_batch(batch, columns, numbers)

    def _joins(self, chunk: Chunk) -> bool:
        alike = type(chunk.part) is Delimited and chunk.part.dialect == self.dialect
        return alike and chunk.data.endswith(b"\n") and b"\0" not in chunk.data

    def _parsed(
        self, chunk: Chunk, data: bytes, above: int, names: list[str], numbers: set[str]
    ) -> pl.DataFrame:
        cut = self._header_edge(data) if self._repeats_header else 0
        if not cut and (rows := self._only_rows(data, names, numbers)) is not None:
            return rows
        if not cut and len(data) > _CAREFUL_BYTES:
            cut = self._header_edge(data)
            self._repeats_header |= cut > 0
            cut = cut or end_of_rows(data[: len(data) // 2], self.dialect.quoted)
        if cut:
            pieces = ((data[:cut], above), (data[cut:], above + count_byte(data[:cut], "\n")))
            return stacked([self._parsed(chunk, *one, names, numbers) for one in pieces])
        return self._line_by_line(chunk, data, above, names)

    def _header_edge(self, data: bytes) -> int:
        """Where to cut a large block that repeats the header, as files that were joined do. Else 0."""
        if not self.header_line or len(data) <= _CAREFUL_BYTES:
            return 0
        # The one next to the middle, so that many headers do not nest many cuts.
        at = data.find(self.header_line, len(data) // 2)
        if at < 0 and (at := data.rfind(self.header_line)) < 0:
            return 0
        # The line above a header, or else the header's own.
        end = data.rfind(b"\n", 0, at) + 1 or data.find(b"\n", at) + 1
        return end_of_rows(data[:end], self.dialect.quoted) if end < len(data) else 0

    def _only_rows(self, data: bytes, names: list[str], numbers: set[str]) -> pl.DataFrame | None:
        if not (data.endswith(b"\n") and self.is_plain(data)):
            return None
        rows = self._regular(data, [name for name in names if name != LINE], numbers)
        if rows is not None and LINE in names:
            lines = (data.replace(b"\r\n", b"\n") if b"\r" in data else data).split(b"\n")[:-1]
            rows = rows.with_columns(pl.Series(LINE, lines, pl.Binary))
        return None if rows is None else rows[names]

    def _regular(self, data: bytes, names: list[str], numbers: set[str]) -> pl.DataFrame | None:
        """The block's rows, if each of its lines is a row of the right width."""
        data = data if data.isascii() else as_text(data).encode()
        # Beside decimal commas a point may group thousands, which neither library knows.
        floats = set() if self.decimal_comma else numbers.intersection(names) - self._spelled_numbers
        rows = self._by_library(data, names, floats)
        spelled = rows is None and bool(floats)
        if spelled:
            rows = self._by_library(data, names, set())
        if rows is None or self.may_be_no_data(rows).any():
            return None
        for name in floats if spelled else ():
            if rows[name].cast(pl.Float64, strict=False).null_count() > rows[name].null_count():
                self._spelled_numbers.add(name)
        return rows

    def _by_library(self, data: bytes, names: list[str], floats: set[str]) -> pl.DataFrame | None:
        lines, separator = count_byte(data, "\n"), self.dialect.separator
        if not self._ends_empty and not (self.dialect.quoted and b'"' in data):
            if count_byte(data, separator) != lines * (len(self.columns) - 1):
                return None
            schema = {name: pl.Float64 if name in floats else pl.String for name in self.columns}
            # Polars would take text that starts with x for zlib data.
            text = b"\n" + data if data.startswith(b"x") else data
            query = pl.scan_csv(
                text,
                has_header=False,
                skip_lines=len(text) - len(data),
                schema=schema,
                separator=separator,
                quote_char=None,
            )
            try:
                rows = (query if len(names) == len(schema) else query.select(names)).collect()
            except pl.exceptions.PolarsError:
                return None
            # Every row reaches the last column, and there are no separators to spare.
            if rows.height == lines and not rows[self.columns[-1]].has_nulls():
                return rows
            self._ends_empty = True
        return self._by_pyarrow(data, names, floats, lines)

    def _by_pyarrow(self, data: bytes, names: list[str], floats: set[str], lines: int) -> pl.DataFrame | None:
        import pyarrow as pa
        from pyarrow import csv as arrow_csv

        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(data),
                arrow_csv.ReadOptions(column_names=self.columns, use_threads=False, block_size=len(data) + 1),
                arrow_csv.ParseOptions(
                    delimiter=self.dialect.separator, quote_char='"' if self.dialect.quoted else False
                ),
                arrow_csv.ConvertOptions(
                    include_columns=names,
                    column_types={name: pa.float64() if name in floats else pa.string() for name in names},
                    null_values=[""],
                    strings_can_be_null=True,
                ),
            )
        except pa.ArrowInvalid:
            return None
        return pl.DataFrame(table) if table.num_rows == lines else None

    def _line_by_line(self, chunk: Chunk, data: bytes, above: int, names: list[str]) -> pl.DataFrame:
        limits.check_skipped(self.name, chunk.skipped.total())
        lines = re.findall(rb"[^\n]*\n|[^\n]+", data.rstrip(b"\x1a"))
        separator, width = self.dialect.separator.encode(), len(self.columns)
        places = [self.places.get(name, width) for name in names]
        rows, at = [], 0
        try:
            for cells, count in self.records(lines):
                written = b"".join(lines[at : at + count])
                if cells and (reason := self._why_no_row(cells, lines[at : at + count])):
                    chunk.skipped[reason] += 1
                elif cells:
                    missing = width - len(cells)
                    if missing:
                        chunk.ragged["short" if missing > 0 else "long"].append(above + at)
                    line = (
                        written.rstrip(b"\r\n").rsplit(separator, max(-missing, 0))[0] + separator * missing
                    )
                    row: list[str | bytes] = [*cells[:width], *[""] * missing, line]
                    rows.append([row[place] or None for place in places])
                at += count
        except ValueError as fault:
            cause, fix = (*fault.args, _MEND)[:2]
            raise self._refusal(cause, fix, chunk, above + at) from None
        schema = {name: pl.Binary if name == LINE else pl.String for name in names}
        return pl.DataFrame(rows, schema, orient="row")

    def _why_no_row(self, cells: list[str], lines: list[bytes]) -> str | None:
        """As `why_no_data`, and ValueError for a record that cannot be trusted."""
        width, separator = len(self.columns), self.dialect.separator
        is_open = not lines[-1].endswith(b"\n")
        if is_open:
            self.open_last_cell = cells[-1].strip()
            if self.dialect.quoted and lines[-1].count(b'"') % 2 and any(cell[:1] == '"' for cell in cells):
                raise ValueError("the file is cut off inside a quoted cell", FETCH_AGAIN)
        # A writer that doubles its quotes has left no stray ones.
        if len(lines) > 1 < width and all(
            line.count(separator.encode()) == width - 1 and b'""' not in line for line in lines
        ):
            raise ValueError(
                f"a quote on this line runs over {len(lines)} lines that each look like a row",
                'If the quote is part of the text, write the cell in quotes with that quote doubled ("").',
            )
        # A full row may start with # and still be data.
        if len(cells) != width and cells[0].lstrip().startswith("#"):
            return NOTE
        reason = self.why_no_data(cells)
        if reason and not (is_open and reason == NOTE and re.search(r"\d", cells[0])):
            return reason
        if len(cells) > width and any(map(str.strip, cells[width:])):
            raise ValueError(*self._too_long(len(cells)))
        if len(cells) <= self.places[self.anchor] or len(cells) == 1 < width:
            raise ValueError(*self._too_short(len(cells), is_open))
        return None

    def finish(self, chunks: list[Chunk]) -> None:
        """Rows may be ragged by habit, which only the whole file shows."""
        super().finish(chunks)
        short, long, ends_empty = (
            [(chunk, line) for chunk in chunks for line in chunk.ragged.get(kind, ())]
            for kind in ("short", "long", "ends empty")
        )
        # People, and some programs, leave out the empty cells at the end. One cut-off line is no habit.
        is_cut = len(short) == 1 and self.open_last_cell is not None
        if short and (len(short) * 5 < self.rows or is_cut):
            raise self._refusal(*self._too_short(None, is_cut), *short[0])
        # A separator too many is harmless at the end, but where last cells are empty it may stand anywhere.
        if long and ends_empty:
            raise self._refusal(*self._too_long(None), *long[0])

    def _too_long(self, cells: int | None) -> tuple[str, str]:
        return (
            f"this line has {f'{cells:,}' if cells else 'more'} cells where the table has "
            f"{len(self.columns):,}",
            f"Put quotes around cells that hold {self.dialect.separator!r}, or delete the line if it is "
            "damaged.",
        )

    def _too_short(self, cells: int | None, is_open: bool) -> tuple[str, str]:
        has = f"has {f'{cells:,} of' if cells else 'fewer than'} {len(self.columns):,} cells"
        if is_open:
            return f"the file is cut off: its last line {has}", f"{FETCH_AGAIN} Or delete that line."
        return f"this line {has}, so the file is damaged or mixes tables", _MEND

    def _refusal(self, cause: str, fix: str, chunk: Chunk, line: int) -> AttackmapError:
        return AttackmapError(
            f"{cause}.", fix=fix, file=self.name, line=line_at(self.source, chunk.offset) + line
        )
