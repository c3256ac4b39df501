"""JSON lines (Zeek, Suricata) and JSON arrays of rows. Nested keys become dotted column names."""

import io
import math
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any

import msgspec
import polars as pl

from attackmap.core.errors import AttackmapError
from attackmap.core.phrases import listed
from attackmap.io import limits, part
from attackmap.io.formats.columnar import counts_part
from attackmap.io.formats.lines import count_byte, first_lines, line_at, line_chunks
from attackmap.io.part import EMPTY_ROW, SAMPLE_ROWS, Chunk, NoTable, Part, text_rows
from attackmap.io.sources import BOM, FETCH_AGAIN, Source, TemporaryFiles, as_text

# A key's own keys where it holds objects; none where it holds values.
Keys = dict[str, "Keys"]
KeyPath = tuple[str, ...]
# Python's json module writes these, though JSON has no such values. Strings match first, to be kept.
_NOT_JSON = re.compile(r'("(?:\\.|[^"\\])*")|(NaN|-?Infinity)')
_DEEPEST = 8


class JsonLines(Part):
    """Any line may bring a new key, so the columns are known only after one quick pass over the file."""

    format = "JSON"
    source: Source

    def __init__(self, source: Source):
        self.source, self._start = source, len(BOM) if source.start.startswith(BOM) else 0
        self._keys: Keys = {}
        self._texts: set[KeyPath] = set()
        self._key_count, self._least_row_bytes = 0, math.inf
        # The bytes of the lines that Polars cannot take as they are, as (start, end).
        self._irregular: list[tuple[int, int]] = []
        self._learn_keys()
        paths = list(_paths(self._keys))
        if not paths:
            raise NoTable("holds no rows.", file=source.name, fix="Name a file that has rows.")
        super().__init__(source.name, [".".join(path) for path in paths], source)
        self._paths = dict(zip(self.columns, paths, strict=True))

    def _learn_keys(self) -> None:
        decoder, known = self._decoder(), (0, 0)
        # Blocks whose objects stay in the processor's cache are decoded in half the time.
        for chunk in line_chunks(self, self.source, self._start, part.BATCH_BYTES // 48 + 1):
            rows = _count_rows(decoder, chunk)
            if rows is None:
                for row in self._decoded(chunk):
                    self._learn(self._keys, row, ())
                if known != (known := (self._key_count, len(self._texts))):
                    decoder = self._decoder()
                if _count_rows(decoder, chunk) is None:
                    self._irregular.append((chunk.offset, chunk.offset + len(chunk.data)))
                rows = count_byte(chunk.data, "\n")
            self._least_row_bytes = min(self._least_row_bytes, len(chunk.data) / max(rows, 1))

    def _learn(self, keys: Keys, row: dict[str, Any], path: KeyPath) -> None:
        for key, value in row.items():
            self._key_count += key not in keys
            if self._key_count > limits.MOST_JSON_KEYS:
                raise AttackmapError(
                    f"has over {limits.MOST_JSON_KEYS:,} different keys, the limit for JSON.",
                    file=self.source.name,
                    fix="Give every row the same keys, with what varies in their values.",
                )
            inner = keys.setdefault(key, {})
            if isinstance(value, dict) and len(path) < _DEEPEST:
                self._learn(inner, value, (*path, key))
            elif value is not None and type(value) not in (int, float):
                self._texts.add((*path, key))

    def _decoder(self) -> msgspec.json.Decoder[Any]:
        """Passes only lines that are sound and hold nothing but the keys and types learnt so far."""
        try:
            return msgspec.json.Decoder(self._row_type(self._keys, ()))
        except ValueError:
            # msgspec takes no key that needs escaping; such files go line by line.
            return msgspec.json.Decoder(self._row_type({}, ()))

    def _row_type(self, keys: Keys, path: KeyPath) -> Any:
        fields = []
        for place, (key, inner) in enumerate(keys.items()):
            value = str | int | float | bool | list[Any] if (*path, key) in self._texts else int | float
            fields.append(
                (f"f{place}", (self._row_type(inner, (*path, key)) if inner else value) | None, None)
            )
        names = {f"f{place}": key for place, key in enumerate(keys)}
        return msgspec.defstruct("Row", fields, rename=names, forbid_unknown_fields=True, gc=False)

    def _decoded(self, chunk: Chunk) -> Iterator[dict[str, Any]]:
        for number, line in enumerate(chunk.data.split(b"\n")):
            if line.strip():
                row = _decode(as_text(line))
                if not isinstance(row, dict):
                    raise AttackmapError(
                        "this line is not a whole JSON object, so the file is damaged or cut off.",
                        file=self.source.name,
                        line=line_at(self.source, chunk.offset) + number,
                        fix=f"{FETCH_AGAIN} Or delete that line.",
                    )
                yield row

    @cached_property
    def head(self) -> list[list[str]]:
        data = b"".join(first_lines(self.source, self._start)[:SAMPLE_ROWS])
        chunk = Chunk(self, data, len(data), offset=self._start)
        return text_rows(self.parse(chunk, self.columns, ()))

    def chunks(self, columns: Sequence[str]) -> Iterator[Chunk]:
        # A line may have few of the keys, and still takes a cell for each once it is parsed.
        scale = min(2, max(100, self._least_row_bytes / 4) / len(columns))
        for chunk in line_chunks(self, self.source, self._start, max(int(part.BATCH_BYTES * scale), 1)):
            chunk.size = int(chunk.size / scale)
            yield chunk

    def parse(self, chunk: Chunk, columns: Sequence[str], numbers: Collection[str]) -> pl.DataFrame:
        paths = {name: self._paths[name] for name in columns}
        wanted: Keys = {}
        for path in paths.values():
            level = wanted
            for key in path:
                level = level.setdefault(key, {})
        floats = {path for name, path in paths.items() if name in numbers and path not in self._texts}
        data = chunk.data
        lines = count_byte(data, "\n") + (not data.endswith(b"\n"))
        if any(start < chunk.offset + len(data) and chunk.offset < end for start, end in self._irregular):
            data = b"\n".join(msgspec.json.encode(_fitted(row, wanted)) for row in self._decoded(chunk))
        query = pl.scan_ndjson(io.BytesIO(data or b"\n"), schema=_schema(wanted, floats))
        frame = query.select(_field(path).alias(name) for name, path in paths.items()).collect()
        if lines > frame.height:
            chunk.skipped[EMPTY_ROW] = lines - frame.height
        return frame


def _count_rows(decoder: msgspec.json.Decoder[Any], chunk: Chunk) -> int | None:
    """None where the decoder does not pass them all."""
    try:
        return len(decoder.decode_lines(chunk.data))
    except (ValueError, msgspec.MsgspecError, RecursionError):
        return None


def _decode(text: str) -> Any:
    """The JSON value in `text`, or None where there is none."""
    if "NaN" in text or "Infinity" in text:
        text = _NOT_JSON.sub(
            lambda match: match[1] or ("null" if match[2] == "NaN" else f'"{match[2]}"'), text
        )
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None


def _paths(keys: Keys) -> Iterator[KeyPath]:
    for key, inner in keys.items():
        yield from [(key, *path) for path in _paths(inner)] or [(key,)]


def _fitted(row: Any, keys: Keys) -> Any:
    """`row` with objects exactly where `keys` has them."""
    if not keys:
        return None if isinstance(row, dict) else row
    return (
        {key: _fitted(row.get(key), inner) for key, inner in keys.items()} if isinstance(row, dict) else None
    )


def _schema(keys: Keys, floats: set[KeyPath], path: KeyPath = ()) -> dict[str, pl.DataType]:
    def of(inner: Keys, place: KeyPath) -> pl.DataType:
        if inner:
            return pl.Struct(_schema(inner, floats, place))
        return pl.Float64() if place in floats else pl.String()

    return {key: of(inner, (*path, key)) for key, inner in keys.items()}


def _field(path: KeyPath) -> pl.Expr:
    field = pl.col(path[0])
    for key in path[1:]:
        field = field.struct.field(key)
    return field


def matches(start: bytes) -> bool:
    return bool(re.match(r'\s*((//|#|```).*\n\s*)?(\[\s*)?\{\s*["}]', as_text(start)))


def rows_within(whole: dict[str, Any]) -> dict[str, list[Any]]:
    """The lists of rows that an object wraps. A single event has more keys than its lists have entries."""
    lists = {
        key: value for key, value in whole.items() if isinstance(value, list) and len(value) >= len(whole)
    }
    return {key: rows for key, rows in lists.items() if all(isinstance(row, dict) for row in rows)}


def open_file(source: Source, temporary: TemporaryFiles) -> list[Part]:
    if not as_text(source.start).lstrip().startswith("["):
        lines = [line for line in first_lines(source) if line.strip()]
        if len(lines) > 1 and isinstance(_decode(as_text(lines[0])), dict):
            return [JsonLines(source)]
    whole = _decode(as_text(source.read_whole()))
    if whole is None:
        raise AttackmapError(
            "is not valid JSON: it is damaged or cut off, or holds comments.",
            file=source.name,
            fix=FETCH_AGAIN,
        )
    if isinstance(whole, dict) and whole and all(type(count) is int for count in whole.values()):
        return [counts_part(source.name, whole, source)]
    lists = (
        rows_within(whole) if isinstance(whole, dict) else {"": whole if isinstance(whole, list) else [whole]}
    )
    if len(lists) > 1:
        cause = f"holds several lists of rows: {listed(lists, most=4)}."
        raise NoTable(cause, file=source.name, fix="Save each as a file of its own.")
    rows = next(iter(lists.values()), [whole])
    if not all(isinstance(row, dict) for row in rows):
        raise NoTable(
            "is JSON, but not a list of rows.", file=source.name, fix="Give one object for each row."
        )
    return [JsonLines(source.holding(b"\n".join(map(msgspec.json.encode, rows))))]
