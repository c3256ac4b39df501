"""Alerts that have keys: JSON lines, as the sensor wrote them or inside a log collector's, and Zeek's logs.

Each reader gives a frame of text with the fields of data/sensor-formats.yaml and each alert's `line`.
"""

import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
import polars as pl

from attackmap.commands.evaluate.sensor.text_lines import FAST_RULE
from attackmap.commands.rules.rule import Tags
from attackmap.commands.rules.signatures import tags_in
from attackmap.knowledge.sensors import AlertFormat, alert_formats

_DEEPEST = 6
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")
_ZEEK_UNSET = ["-", "(empty)"]


class AlertRecord(NamedTuple):
    format: AlertFormat
    keys: Mapping[str, Any]

    def first(self, names: Sequence[str]) -> Any:
        for name in names:
            value: Any = self.keys
            for key in name.split("/"):
                value = value.get(key) if isinstance(value, Mapping) else None
            if value is not None:
                return value
        return None

    @property
    def cells(self) -> dict[str, str | None]:
        values = {field: self.first(names) for field, names in self.format.fields.items()}
        return {field: None if value is None else str(value) for field, value in values.items()}

    @property
    def message(self) -> str:
        return str(self.first(self.format.message) or "")

    @property
    def tags(self) -> Tags:
        metadata = self.first(self.format.metadata)
        pairs = metadata.items() if isinstance(metadata, Mapping) else ()
        listed = ((key, values if isinstance(values, list) else [values]) for key, values in pairs)
        return tags_in(",".join(f"{key} {one}" for key, values in listed for one in values), (), self.message)


def decode(text: str | bytes) -> Any:
    """None for what is no JSON."""
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError):
        return None


def format_of(keys: Any) -> AlertFormat | None:
    return next((one for one in alert_formats().formats if AlertRecord(one, keys).first(one.marks)), None)


def alerts_inside(value: Any, time: str = "", depth: int = 0) -> Iterator[AlertRecord | str]:
    """The records of known formats in a JSON value, and the lines of fast logs, with their wrapper's time.

    A collector may keep one alert under several keys, so only the first that holds one counts.
    """
    if depth > _DEEPEST:
        return
    if isinstance(value, str) and value.startswith("{"):
        yield from alerts_inside(decode(value), time, depth + 1)
    elif isinstance(value, str) and re.search(FAST_RULE, value):
        yield value.strip() if re.search(r"\d:\d\d.*" + FAST_RULE, value[:200]) else f"{time} {value.strip()}"
    elif isinstance(value, list):
        for item in value:
            yield from alerts_inside(item, time, depth + 1)
    elif isinstance(value, dict) and (format := format_of(value)):
        yield AlertRecord(format, value)
    elif isinstance(value, dict):
        time = str(next(filter(None, map(value.get, alert_formats().wrapper_times)), time))
        for inner in value.values():
            if found := list(alerts_inside(inner, time, depth + 1)):
                yield from found
                return


def read_plain(data: bytes, format: AlertFormat, lines: int) -> pl.DataFrame | None:
    """Quickly, or None unless every line is a whole record of the format."""
    names = dict.fromkeys([*format.marks, *(name for names in format.fields.values() for name in names)])
    schema: dict[str, Any] = {name: pl.String for name in names if "/" not in name}
    for outer in {name.partition("/")[0] for name in names if "/" in name}:
        inner = (name.partition("/")[2] for name in names if name.startswith(f"{outer}/"))
        schema[outer] = pl.Struct(dict.fromkeys(inner, pl.String))

    def first(names: Sequence[str]) -> pl.Expr:
        paths = (name.partition("/") for name in names)
        return pl.coalesce(
            pl.col(key).struct.field(inner) if inner else pl.col(key) for key, _, inner in paths
        )

    fields = {field: first(names) for field, names in format.fields.items()}
    try:
        frame = (
            pl.scan_ndjson(io.BytesIO(data), schema=schema)
            .select(**fields, mark=first(format.marks))
            .collect()
        )
    except pl.exceptions.PolarsError:
        return None
    unnamed = pl.all_horizontal(
        pl.col("^(rule|sid)$").is_null(), pl.col("^kind$").fill_null("alert") == "alert"
    )
    if frame["mark"].count() != lines or frame.select(unnamed.any()).item():
        return None
    return frame.drop("mark").with_row_index("line").with_columns(record="line", format=pl.lit(format.name))


def read_tab_separated(lines: pl.DataFrame, header: list[str]) -> pl.DataFrame:
    if (format := format_of(dict.fromkeys(header, True))) is None:
        return lines.select("line", fault=pl.lit("this Zeek log is not one of notices"))
    cells = pl.col("text").str.split("\t")
    fields = {
        field: pl.coalesce(
            *(
                cells.list.get(header.index(name), null_on_oob=True).replace(_ZEEK_UNSET, None)
                for name in names
                if name in header
            ),
            pl.lit(None, pl.String),
        )
        for field, names in format.fields.items()
    }
    fault = pl.when(cells.list.len() < len(header)).then(pl.lit("it has fewer fields than the header"))
    return lines.filter(~pl.col("text").str.starts_with("#")).select(
        "line", **fields, fault=fault, format=pl.lit(format.name)
    )


def is_indented(start: str) -> bool:
    """Whether JSON is an array, or has a line for each key, as jq prints it."""
    return bool(re.match(r"\s*(\[\s*[{\]]|\{\s*\n)", start))


def one_a_line(text: str) -> str:
    """Such JSON with each record on the line where it began. What is broken stays as it is."""
    decoder, pieces, at = json.JSONDecoder(), [], 0
    while (start := at + len((_BETWEEN_RECORDS.match(text, at) or [""])[0])) < len(text):
        pieces.append("\n" * max(text.count("\n", at, start), bool(at)))
        try:
            at = decoder.raw_decode(text, start)[1]
        except (ValueError, RecursionError):
            # To look for more records would cost a pass for each broken one.
            return "".join([*pieces, text[start:]])
        pieces.append(re.sub(r"[\r\n]", "", text[start:at]) + "\n" * text.count("\n", start, at))
    return "".join(pieces)
