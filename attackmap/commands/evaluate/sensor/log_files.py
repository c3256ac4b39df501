"""One log file as blocks of text fields, whatever its format. A line that cannot be read has a `fault`."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

import polars as pl

from attackmap.commands.evaluate.sensor import records, text_lines
from attackmap.commands.evaluate.sensor.records import AlertRecord
from attackmap.core import progress
from attackmap.io.formats import zeek
from attackmap.io.formats.lines import count_byte, line_chunks, newline_of
from attackmap.io.part import BATCH_BYTES, Chunk, Part, in_order
from attackmap.io.roles import ADDRESSES, PORTS
from attackmap.io.sources import BOM, Source, TemporaryFiles, as_text

Result = TypeVar("Result")

_TEXTS = (
    *("format", "kind", "fault", "time", "seconds", "protocol", *ADDRESSES, *PORTS),
    *("source_with_port", "destination_with_port", "rule", "gid", "sid", "revision", "message"),
    *("flow", "packet", "part"),
)
FIELDS = pl.Schema({"line": pl.UInt32, "record": pl.UInt32, **dict.fromkeys(_TEXTS, pl.String)})
# Syslog may have put its header before it, with a process id in brackets.
_JSON = r'^\{|^[^{\[]*(\[\d+\][^{\[]*)?\{\s*"'


class Block(NamedTuple):
    """`fields` count their `line` from the start of the block. `record` finds the whole of a JSON alert.

    `empty` of its `lines` hold nothing.
    """

    fields: pl.DataFrame
    lines: int
    record: Callable[[int], AlertRecord] | None = None
    empty: int = 0


def map_blocks(
    source: Source, temporary: TemporaryFiles, work: Callable[[Block], Result]
) -> Iterator[Result]:
    """`work` of each block in order, on a pool of threads."""
    start, header = as_text(source.start), []
    if zeek.matches(source.start):
        header = zeek.open_file(source, temporary)[0].header
    elif records.is_indented(start) or text_lines.is_full_log(start):
        rewrite = records.one_a_line if records.is_indented(start) else text_lines.as_fast_log
        source = source.holding(rewrite(as_text(source.read_whole())).encode())

    def run(chunk: Chunk) -> tuple[Result, float]:
        block = _parse(chunk.data.removeprefix(BOM), header)
        lacking = {name: pl.lit(None, type) for name, type in FIELDS.items() if name not in block.fields}
        return work(block._replace(fields=block.fields.with_columns(**lacking))), chunk.done

    newline = newline_of(source.start.splitlines(keepends=True)[:-1])
    with progress.step(f"Reading {source.name}", source.size or None) as advance:
        for result, done in in_order(run, line_chunks(cast(Part, None), source, 0, BATCH_BYTES, newline)):
            advance(done)
            yield result


def _parse(data: bytes, header: list[str]) -> Block:
    count = count_byte(data, "\n") + (not data.endswith(b"\n"))
    format = records.format_of(records.decode(data[: max(data.find(b"\n"), 0) or None]))
    if format and (fields := records.read_plain(data, format, count)) is not None:
        own, split = format, cache(lambda: data.split(b"\n"))
        return Block(fields, count, lambda line: AlertRecord(own, records.decode(split()[line])))
    # A crash may leave zero bytes before the next line.
    texts = pl.Series("text", as_text(data).split("\n")).str.strip_chars(" \t\r\0\ufeff")
    lines = texts.to_frame().with_row_index("line").filter(pl.col("text") != "")
    block = Block(records.read_tab_separated(lines, header), count) if header else _line_by_line(lines, count)
    return block._replace(empty=count - lines.height)


def _line_by_line(lines: pl.DataFrame, count: int) -> Block:
    is_json = lines["text"].str.contains(_JSON)
    rows: list[dict[str, Any]] = []
    found: list[AlertRecord] = []
    wrapped = []
    for line, text in lines.filter(is_json).iter_rows():
        if (value := records.decode(text[text.index("{") :].removesuffix(","))) is None:
            rows.append({"line": line, "fault": "it is not whole JSON"})
        for alert in records.alerts_inside(value):
            if isinstance(alert, str):
                wrapped.append((line, alert))
            else:
                own = {
                    "line": line,
                    "record": len(found),
                    "format": alert.format.name,
                    "message": alert.message,
                }
                rows.append(own | alert.cells)
                found.append(alert)
    plain = pl.concat([lines.filter(~is_json), pl.DataFrame(wrapped, lines.schema, orient="row")])
    fields = pl.concat([pl.DataFrame(rows, FIELDS), text_lines.read_text(plain)], how="diagonal")
    return Block(fields, count, found.__getitem__)
