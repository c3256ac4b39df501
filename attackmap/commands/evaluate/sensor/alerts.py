"""From a sensor's log files to one table of alerts. A line that cannot be read is kept with its place."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple

import polars as pl
from msgspec import Struct

from attackmap.commands.evaluate.sensor.dates import DateCompleter
from attackmap.commands.evaluate.sensor.log_files import FIELDS, Block, map_blocks
from attackmap.commands.evaluate.sensor.text_lines import CSV, FAST
from attackmap.commands.label.endpoints import ABSENT, UNKNOWN, address_number
from attackmap.commands.label.flows import endpoints, is_portless
from attackmap.commands.label.schedule import FileClock, on_one_axis
from attackmap.commands.rules.files import name_of
from attackmap.commands.rules.result import MOST_UNREADABLE, UnreadableLine, unreadable_note
from attackmap.commands.rules.rule import Tags
from attackmap.commands.rules.signatures import tags_in
from attackmap.core.errors import AttackmapError, option
from attackmap.core.forks import refuse_after_fork
from attackmap.core.phrases import listed
from attackmap.io import limits
from attackmap.io.clock import TimeFormat, TimeReader, mixed_zones
from attackmap.io.discovery import FileFinder
from attackmap.io.formats import is_file, require_text, zeek
from attackmap.io.roles import ADDRESSES, PORTS
from attackmap.io.sources import Source, TemporaryFiles, as_text
from attackmap.io.timestamps import MINUTE, TimeForm
from attackmap.knowledge.models import Clock

_UNNAMED_RULE = "unnamed"
_FORMS = (
    "Give Suricata's eve.json or fast.log, Snort's alert_json, alert_fast or alert_csv, or Zeek's notice.log."
)
# Every zone differs from UTC by a multiple of this.
_ZONE_STEP = 15 * MINUTE


class Signature(NamedTuple):
    """What the log says of a rule. The greatest is that of its highest revision."""

    revision: int
    message: str
    tags: Tags


class AlertLog(Struct, kw_only=True):
    """`alerts` has the columns of `endpoints`, with `start` in microseconds, `rule` and `flow` (its id).

    An alert that is a `copy` of another stays, since its flow's id may differ. An empty log has
    no `clock`.
    """

    name: str
    inputs: list[str]
    alerts: pl.DataFrame
    signatures: dict[str, Signature]
    clock: FileClock | None
    unreadable_lines: int
    unreadable: list[UnreadableLine]
    read_as: list[str]
    notes: list[str]


class _Piece(NamedTuple):
    alerts: pl.DataFrame
    faults: pl.DataFrame
    signatures: list[tuple[str, Signature]]
    formats: list[str]
    lines: int
    skipped: int


def read_alerts(targets: Sequence[Any], span: tuple[int, int] | None, zone: str | None) -> AlertLog:
    """The files of one sensor. `span` is that of the truth, which gives the year where the log has none."""
    refuse_after_fork("Polars")
    if not all(map(is_file, targets)):
        raise AttackmapError(f"{option('alerts')} takes files.", fix=_FORMS)
    reader = _Reader(listed(map(name_of, targets), most=2), span, zone)
    with ExitStack() as stack:
        temporary = TemporaryFiles(stack)
        finder = FileFinder(temporary)
        for target in targets:
            for source in finder.sources(target):
                reader.add(source, temporary)
    return reader.log()


class _Reader:
    def __init__(self, name: str, span: tuple[int, int] | None, zone: str | None):
        self._name, self._zone, self._dates = name, zone, DateCompleter(span)
        self._times = TimeReader(name, clock=Clock(afternoon_before=0), zone=zone, sorts_zones=True)
        self._files: list[str] = []
        self._passed_over: list[str] = []
        self._described: set[tuple[str, str | None, str | None]] = set()
        self._pieces = [_placed(self._piece(name, Block(FIELDS.to_frame(), 0)), 0, 0)]

    def add(self, source: Source, temporary: TemporaryFiles) -> None:
        pieces, first, skipped = [], 1, 0
        for piece in map_blocks(source, temporary, partial(self._piece, source.name)):
            pieces.append(_placed(piece, len(self._files), first))
            # Only a log collector's file may go on so long without an alert.
            if first == 1 and not piece.formats and (source.found or piece.faults.height):
                break
            first, skipped = first + piece.lines, skipped + piece.skipped
            limits.check_skipped(source.name, skipped, first - skipped)
        is_empty = not as_text(source.start).strip("[] \t\r\n") or (
            zeek.matches(source.start) and b"\tnote\t" in source.start
        )
        if any(piece.formats for piece in pieces) or is_empty:
            self._files.append(source.name)
            self._pieces += pieces
        elif source.found:
            self._passed_over.append(source.name)
        else:
            require_text(source)
            faults = [
                fault for piece in pieces for fault in piece.faults.sort("line").head(1).rows(named=True)
            ]
            cause = f"{faults[0]['fault']}, and no other line" if faults else "no line"
            line = faults[0]["line"] if faults else None
            raise AttackmapError(
                f"{cause} is an alert of a known format.", file=source.name, line=line, fix=_FORMS
            )

    def _piece(self, file: str, block: Block) -> _Piece:
        # Suricata's record of a dropped packet repeats its alert.
        kind = pl.col("kind").fill_null("alert")
        is_alert = (kind == "alert") | (pl.col("sid").is_not_null() & (kind != "drop"))
        others = block.fields.filter(~is_alert)["format"].unique()
        rows = _interpreted(block.fields.filter(is_alert))
        hosts = endpoints(rows.select(pl.col("protocol", *ADDRESSES, *PORTS).name.prefix("@")))
        stamps = self._times.read(self._dates.complete(rows["time"], file))
        fault = pl.coalesce(
            "fault",
            pl.when(pl.lit(stamps.struct.field("form") >= TimeForm.UNREADABLE.value)).then(
                pl.lit("it has no time that can be read")
            ),
            pl.when(pl.lit(_has_bad_address(hosts))).then(pl.lit("an address cannot be read")),
        )
        rows = rows.with_columns(fault=fault)
        is_native = rows["kind"].is_not_null() | rows["packet"].is_not_null()
        sound = rows["fault"].is_null()
        alerts = hosts.with_columns(
            # Suricata gives ICMP its type and code as ports, and Snort 0.
            *(pl.when(is_portless()).then(ABSENT).otherwise(port).alias(port) for port in PORTS),
            rows["line"],
            rows["flow"],
            rule=rows["rule"].cast(pl.Categorical),
            stamp=stamps,
            packet=rows.select(pl.struct("packet", "part").hash()).to_series(),
            exact=rows["time"].str.contains(r"\.\d{4}") | (~rows["format"].is_in([FAST, CSV]) & is_native),
            format=rows["format"].cast(pl.Categorical),
        ).filter(sound)
        return _Piece(
            alerts,
            rows.filter(~sound).select("line", "fault"),
            self._signatures(rows.filter(sound), block),
            [*others, *alerts["format"].unique()],
            block.lines,
            block.empty + rows.height - alerts.height,
        )

    def _signatures(self, rows: pl.DataFrame, block: Block) -> list[tuple[str, Signature]]:
        """A rule's message and tags are read once, from the first alert of each revision."""
        found = []
        distinct = rows.unique(["rule", "revision", "message"]).select(
            "rule", "revision", "message", "record"
        )
        for rule, revision, message, number in distinct.iter_rows():
            if (rule, revision, message) not in self._described:
                self._described.add((rule, revision, message))
                record = block.record(number) if block.record and number is not None else None
                text = record.message if record else message or ""
                tags = record.tags if record else tags_in("", (), text)
                found.append(
                    (rule, Signature(int(revision) if (revision or "").isdecimal() else 0, text, tags))
                )
        return found

    def log(self) -> AlertLog:
        if not self._files:
            raise AttackmapError("holds no log of alerts.", file=self._name, fix=_FORMS)
        alerts = pl.concat((piece.alerts for piece in self._pieces), how="diagonal")
        meant = self._times.format if alerts.height else TimeFormat(scale="calendar")
        starts = (
            on_one_axis(self._times.settle(alerts["stamp"]).values, meant.scale) if alerts.height else None
        )
        alerts = alerts.with_columns(
            start=pl.lit(starts, pl.Int64),
            zoned=(pl.col("stamp").struct.field("form") < TimeForm.LOCAL.value) | bool(self._zone),
        )
        astray = alerts.filter(pl.col("start").is_null()).select(
            "line",
            fault=pl.lit("its time lies far from all others, or its zone skips or repeats it"),
            file="file",
        )
        faults = pl.concat([*(piece.faults for piece in self._pieces), astray]).sort("file", "line")
        alerts = _with_copies(alerts.drop("stamp", "line", "file").drop_nulls("start"))
        zoned = alerts.filter(~pl.col("copy"))["zoned"]
        if zoned.n_unique() > 1:
            raise mixed_zones(self._name)
        unreadable = [
            UnreadableLine(self._files[file], line, fault)
            for line, fault, file in faults.head(MOST_UNREADABLE).iter_rows()
        ]
        signatures = dict(sorted(one for piece in self._pieces for one in piece.signatures))
        notes = unreadable_note(faults.height, unreadable)
        if self._passed_over:
            notes.append(f"Not read, as they hold no alerts: {listed(self._passed_over, most=3)}.")
        return AlertLog(
            name=self._name,
            inputs=self._files,
            alerts=alerts.drop("zoned", "packet", "exact", "format"),
            signatures=signatures,
            clock=FileClock(self._name, meant.scale, zoned.all()) if alerts.height else None,
            unreadable_lines=faults.height,
            unreadable=unreadable,
            read_as=[self._read_as(meant)],
            notes=notes,
        )

    def _read_as(self, meant: TimeFormat) -> str:
        formats = listed(sorted({format for piece in self._pieces for format in piece.formats}))
        how = [*meant.read_as, *["year from the truth"] * self._dates.took_year]
        return f"alerts from {formats or 'an empty log'}" + f" ({', '.join(how)})" * bool(how)


def _placed(piece: _Piece, file: int, first_line: int) -> _Piece:
    place = {"line": pl.col("line") + first_line, "file": pl.lit(file, pl.UInt32)}
    return piece._replace(
        alerts=piece.alerts.with_columns(**place), faults=piece.faults.with_columns(**place)
    )


def _interpreted(fields: pl.DataFrame) -> pl.DataFrame:
    """Each alert with one `rule` and `time`, and with its addresses apart from their ports."""

    def whole(name: str) -> pl.Expr:
        # A log collector may have stored a number as a float.
        return pl.col(name).str.strip_suffix(".000000").str.strip_suffix(".0")

    numbered = pl.concat_str(whole("gid").fill_null("1"), whole("sid"), separator=":")
    named = pl.when(pl.col("message") != "").then("message")
    rule = pl.col("rule").str.replace(r"^(\d+:\d+):\d+$", "$1")
    fraction = pl.col("time").str.extract(r"(\.\d+)$").fill_null("")
    fields = fields.with_columns(
        *map(whole, ("flow", *PORTS)),
        # Suricata leaves them empty for a packet that it could not decode.
        pl.col(*ADDRESSES, "protocol").replace("", None),
        rule=pl.coalesce(rule, numbered, named, pl.lit(_UNNAMED_RULE)),
        time=pl.coalesce(pl.col("seconds") + fraction, "time"),
    )
    for address, port in zip(ADDRESSES, PORTS, strict=True):
        both = pl.col(f"{address}_with_port")
        if not fields[f"{address}_with_port"].count():
            continue
        # An IPv6 address may end in digits of its own, as it does in an alert on ICMP.
        has_port = both.str.contains(r"^[\d.]*:\d*$|\]:|^([^:]+:){8}") | (
            pl.col("protocol").str.contains("(?i)^(tcp|udp|sctp)$") & pl.col(port).is_null()
        )
        parts = pl.when(has_port).then(both).str.extract_groups(r"^(.*):(\d*)$").struct
        fields = fields.with_columns(
            pl.coalesce(parts[0], both, address).replace("", None).alias(address),
            pl.coalesce(parts[1], port).alias(port),
        )
    return fields


def _has_bad_address(hosts: pl.DataFrame) -> pl.Series:
    def is_bad(text: str) -> bool:
        try:
            return address_number(text) < 0
        except ValueError:
            return True

    bad = pl.repeat(False, hosts.height, eager=True)
    for texts in hosts.select(pl.col("^other_.*$")):
        bad |= texts.is_in(list(filter(is_bad, texts.drop_nulls().unique()))).fill_null(False)
    return bad


def _with_copies(alerts: pl.DataFrame) -> pl.DataFrame:
    """A copy has the time, packet, hosts and rule of another alert, or is that alert in another format.

    Times in whole seconds, or syslog's, are not `exact` enough to tell a copy from the next alert.
    """
    same = pl.col("start", "packet", "rule", *ADDRESSES, *PORTS), pl.col("^other_.*$")
    if alerts["format"].n_unique() > 1:
        # A zone says most, and then the number of a packet. The formats may be in different zones.
        merit = pl.struct(
            "zoned", pl.col("packet").n_unique().over("format"), pl.col("format").cast(pl.String)
        )
        moment = pl.struct(pl.col("start") % _ZONE_STEP, pl.col(*PORTS).clip(UNKNOWN), "rule").hash()
        alerts = alerts.with_columns(merit=merit).with_columns(pl.col("merit").rank("dense"))
        alerts = alerts.with_columns(copy=pl.col("merit") < pl.col("merit").max().over(moment)).drop("merit")
    else:
        alerts = alerts.with_columns(copy=False)
    repeated = ~pl.struct(*same).hash().is_first_distinct()
    return alerts.with_columns(copy=pl.col("copy") | (repeated & pl.col("exact")))
