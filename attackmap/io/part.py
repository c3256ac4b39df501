"""What every format gives: a part is one table, cut into chunks that are parsed in parallel."""

import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, TypeVar

import polars as pl

from attackmap.core.errors import AttackmapError, did_you_mean
from attackmap.core.names import fold
from attackmap.core.numbers import NO_VALUE, is_missing
from attackmap.core.phrases import listed
from attackmap.io import limits
from attackmap.io.cells import number_columns, to_numbers, to_text
from attackmap.io.sources import Source
from attackmap.knowledge.columns import column_names

SAMPLE_ROWS = 500
BATCH_BYTES = 12 << 20
# Asked for like a column, it gives each row of a text file as it was written.
LINE = "@line"
# Why a line is not data.
EMPTY_ROW, REPEATED_HEADER, NOTE, TOTAL_ROW = "empty row", "repeated header", "note", "total row"
TITLE = "title above the header"

# Each worker holds a batch, and Polars spreads a batch over all cores anyway.
_MOST_WORKERS = 4
_LONGEST_SHOWN = 50
_UNNAMED = re.compile(r"column_\d+|Unnamed: \d+(\.\d+)?")
# How numbers, addresses and dates begin.
_VALUE_START = r"^\s*[-+.]?\d"
_TOTAL = r"(?i)^\s*(grand )?total"

Item = TypeVar("Item")
Result = TypeVar("Result")


class NoTable(AttackmapError):
    """A file that is sound but holds no table. It is passed over where it only lay in a folder."""


@dataclass
class Chunk:
    """Some rows of a part, from `offset` on. `size` is their weight in a batch and `done` in the progress.

    Parsing fills in the rest. `ragged` has the line within the chunk of each row that is "short" or "long".
    """

    part: "Part"
    data: Any
    size: int
    done: float = 0
    offset: int = 0
    rows: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    ragged: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))


class Part(ABC):
    """One table of an input: a file, an archive member, a sheet or a frame.

    `anchor` is a column, such as the label, that rows of data fill and notes and totals do not.
    `rows` and `skipped` are those of the last whole pass; `above` counts the lines above the header.
    """

    format: str
    headerless = False
    decimal_comma = False
    # The last cell of a text file that does not end in a line break.
    open_last_cell: str | None = None
    # The format has a closing line, and the file lacks it.
    unclosed = False

    def __init__(self, name: str, header: list[str], source: Source | None = None):
        limits.check_columns(name, len(header))
        self.name, self.source = name, source
        self.size = source.size if source else 0
        self.found = bool(source and source.found)
        self.rows = 0
        self.skipped: Counter[str] = Counter()
        self.above: Counter[str] = Counter()
        self.notes: list[str] = []
        self.name_columns(header)

    def name_columns(self, header: list[str]) -> None:
        self.header = header
        self.columns = _unique_names(header)
        self.places = {name: place for place, name in enumerate(self.columns)}
        self._by_key = {fold(name): name for name in reversed(self.columns)}
        self.anchor = self.columns[-1]

    @property
    @abstractmethod
    def head(self) -> list[list[str]]:
        """The first rows, as text."""

    @abstractmethod
    def chunks(self, columns: Sequence[str]) -> Iterator[Chunk]:
        """The rows in order. It does little, as it runs on one thread."""

    @abstractmethod
    def parse(self, chunk: Chunk, columns: Sequence[str], numbers: Collection[str]) -> pl.DataFrame:
        """A chunk's rows of data, with at least `columns`. `numbers` may come parsed or as text."""

    def parse_batch(self, batch: list[Chunk], columns: list[str], numbers: Collection[str]) -> pl.DataFrame:
        """Just `columns` of some chunks of this part and others like it. Each chunk gets its `rows`."""
        frames = [chunk.part.parse(chunk, columns, numbers) for chunk in batch]
        for chunk, frame in zip(batch, frames, strict=True):
            chunk.rows = frame.height
        return stacked([frame[columns] for frame in frames])

    def finish(self, chunks: list[Chunk]) -> None:
        """Called with all chunks once they have been parsed."""
        self.rows = sum(chunk.rows for chunk in chunks)
        self.skipped = sum((chunk.skipped for chunk in chunks), self.above)

    @property
    def sample(self) -> pl.DataFrame:
        """`head` as a frame, with null for empty cells."""
        rows = len(self.head)
        cells = pl.Series(
            [cell or None for one in zip(*self.head, strict=True) for cell in one], dtype=pl.String
        )
        return pl.DataFrame({name: cells.slice(place * rows, rows) for name, place in self.places.items()})

    @property
    def numbers(self) -> set[str]:
        """The columns of numbers: those that the format declares, or whose first rows mostly are."""
        return number_columns(self.sample, self.decimal_comma)

    def first_values(self, column: str) -> list[str]:
        """The distinct values of a column's first rows, but for those that stand for none."""
        distinct = dict.fromkeys(row[self.places[column]].strip() for row in self.head)
        return [value for value in distinct if not is_missing(value)]

    def find(self, *names: str) -> str | None:
        """The first of `names` that is a column here, whatever its case, blanks and punctuation."""
        found = (name if name in self.places else self._by_key.get(fold(name)) for name in names)
        return next(filter(None, found), None)

    def find_all(self, names: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self.find, names))))

    def lookup(self, name: str) -> str | None:
        """The column that the user named, by name or by its position from 0."""
        by_place = name.isdecimal() and len(name) < 6 and int(name) < len(self.columns)
        return self.find(name) or (self.columns[int(name)] if by_place else None)

    def require(self, name: str) -> str:
        if column := self.lookup(name):
            return column
        hint = did_you_mean(name, self.columns) or f"Its columns are {self.listed_columns()}."
        raise AttackmapError(f"has no column '{name}'.", file=self.name, fix=hint)

    def listed_columns(self) -> str:
        # Labels mostly stand last.
        names = self.columns if len(self.columns) <= 10 else [*self.columns[:4], "…", *self.columns[-5:]]
        return listed(name if len(name) <= _LONGEST_SHOWN else f"{name[:_LONGEST_SHOWN]}…" for name in names)

    def witnesses(self) -> list[str]:
        """The columns that `may_be_no_data` needs."""
        return list(dict.fromkeys([self.columns[0], self.anchor, self.columns[-1]]))

    def may_be_no_data(self, rows: pl.DataFrame) -> pl.Series:
        """A quick test for the rows that `why_no_data` could object to."""
        anchor = rows[self.anchor]
        odd = (anchor.fill_nan(None) if anchor.dtype.is_float() else anchor).is_null()
        own_name = odd & False
        if anchor.dtype in (pl.String, pl.Categorical):
            values = to_text(anchor.unique()).drop_nulls()
            if len(values) > SAMPLE_ROWS:
                values = values.filter(~values.str.contains(r"\d"))
            if named := [value for value in values.to_list() if self._could_head(value)]:
                odd |= to_text(anchor).is_in(named)
                own_name = to_text(anchor).is_in(
                    [value for value in named if fold(value) == fold(self.anchor)]
                )
        if not odd.any():
            return odd
        first, last = (to_text(rows[self.columns[place]]).fill_null("") for place in (0, -1))
        wordy = ~first.str.contains(_VALUE_START) & ~last.str.contains(_VALUE_START)
        return (odd & (wordy | first.str.contains(_TOTAL)) | own_name).fill_null(False)

    def why_no_data(self, cells: Sequence[str]) -> str | None:
        """The reason to skip a line, if there is one. Raises ValueError for another table's header."""
        place = self.places[self.anchor]
        anchor, first = "".join(cells[place : place + 1]).strip(), cells[0].strip()
        filled = [cell for cell in cells if cell.strip()]
        if not filled:
            return EMPTY_ROW
        if not self._could_head(anchor):
            return None
        keys = [fold(cell.lstrip("\ufeff# ")) for cell in cells]
        if all(key == fold(own) for key, own in zip_longest(keys, self.header, fillvalue="")):
            return REPEATED_HEADER
        if not any(re.match(_VALUE_START, cell) for cell in filled) and self._is_a_header(filled):
            raise ValueError("this line is a second header, so tables were joined or the rows were shuffled")
        if not anchor and re.match(_TOTAL, first):
            return TOTAL_ROW
        is_sentence = len(filled) == 1 and " " in first and not first[0].isdigit() and len(self.columns) > 2
        return NOTE if is_sentence and not anchor else None

    def _could_head(self, cell: str) -> bool:
        return not cell.strip() or fold(cell) in self._by_key or fold(cell) in column_names().label_keys

    def _is_a_header(self, cells: list[str]) -> bool:
        keys = set(map(fold, cells))
        return len(keys) > 1 and (
            keys <= self._by_key.keys() or not keys.isdisjoint(column_names().label_keys)
        )


def is_unnamed(column: str) -> bool:
    return bool(_UNNAMED.fullmatch(column))


def _unique_names(header: Iterable[str]) -> list[str]:
    """Stripped names. As in pandas a repeat gets .1, .2, so a file and a frame of it agree."""
    names: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for place, written in enumerate(header):
        name = stem = written.replace("\ufeff", "").strip() or f"column_{place}"
        # Polars would take ^...$ and * for patterns.
        if name == "*" or (name.startswith("^") and name.endswith("$")):
            name = stem = f"({name})"
        while name in names:
            repeats[stem] += 1
            name = f"{stem}.{repeats[stem]}"
        names[name] = None
    return list(names)


def text_rows(frame: pl.DataFrame) -> list[list[str]]:
    columns = [to_text(cells).fill_null("").to_list() for cells in frame]
    return [list(row) for row in zip(*columns, strict=True)]


def in_order(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Parallel work with its results in order, and only a few in memory at once."""
    workers = min(pl.thread_pool_size(), _MOST_WORKERS)
    pool = ThreadPoolExecutor(workers)
    waiting: deque[Future[Result]] = deque()
    try:
        for number, item in enumerate(items):
            waiting.append(pool.submit(copy_context().run, work, item))
            # Many questions are settled by the first batch, so nothing is read ahead of that.
            if len(waiting) > workers or not number:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def read_chunks(
    parts: Sequence[Part],
    columns: Sequence[str],
    numbers: Collection[str],
    work: Callable[[pl.DataFrame, list[Chunk]], Result],
    advance: Callable[[float], None] = lambda amount: None,
) -> Iterator[Result]:
    """`work` of each batch of rows, in order. The parts have the same columns, and no batch is empty."""
    columns = list(dict.fromkeys(columns)) or parts[0].columns[:1]

    def run(batch: list[Chunk]) -> tuple[list[Result], list[Chunk]]:
        rows = batch[0].part.parse_batch(batch, columns, numbers)
        for chunk in batch:
            chunk.data = None
        return [work(rows, batch)] if rows.height else [], batch

    parsed: dict[Part, list[Chunk]] = {part: [] for part in parts}
    skipped = rows = 0
    for results, batch in in_order(run, _batches(chunk for part in parts for chunk in part.chunks(columns))):
        for chunk in batch:
            skipped, rows = skipped + chunk.skipped.total(), rows + chunk.rows
            limits.check_skipped(chunk.part.name, skipped, rows)
            parsed[chunk.part].append(chunk)
            advance(chunk.done)
        yield from results
    for part, chunks in parsed.items():
        part.finish(chunks)


def read_columns(
    parts: Sequence[Part], columns: Sequence[str], numbers: Collection[str] = ()
) -> Iterator[pl.DataFrame]:
    """Batches of some columns as text, or as Float64 for `numbers`."""

    def typed(rows: pl.DataFrame, chunks: list[Chunk]) -> pl.DataFrame:
        comma = chunks[0].part.decimal_comma
        return pl.DataFrame([to_numbers(one, comma) if one.name in numbers else to_text(one) for one in rows])

    return read_chunks(parts, columns, numbers, typed)


def distinct_values(parts: Sequence[Part], columns: Sequence[str]) -> Iterator[pl.Series]:
    """What some columns hold: first in the first rows, then batch by batch.

    A question that one value settles costs no pass in the usual file, and has one answer in any row order.
    """
    yield pl.Series([value for name in columns for value in parts[0].first_values(name)], dtype=pl.String)
    for rows in read_columns(parts, columns):
        values = pl.concat([cells.unique() for cells in rows]).str.strip_chars().drop_nulls()
        yield values.filter(~values.str.to_lowercase().is_in(sorted(NO_VALUE)))


def stacked(frames: list[pl.DataFrame]) -> pl.DataFrame:
    """A column that is parsed in one frame and text in another becomes text."""
    frames = [frame for frame in frames if frame.height] or frames
    return frames[0] if len(frames) == 1 else pl.concat(frames, how="vertical_relaxed")


def _batches(chunks: Iterable[Chunk]) -> Iterator[list[Chunk]]:
    """Small files share a batch, since each batch has a fixed cost."""
    batch: list[Chunk] = []
    size = 0
    for chunk in chunks:
        batch.append(chunk)
        if (size := size + chunk.size) * 2 > BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
