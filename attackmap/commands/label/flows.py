"""A table's rows in the terms of a schedule: when, between whom, and on which port and protocol."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from attackmap.commands.label.endpoints import ABSENT, ANY_HOST, ICMP, ICMPV6, UNKNOWN, flow_protocol
from attackmap.commands.label.schedule import FileClock, Schedule, on_one_axis
from attackmap.core.errors import AttackmapError, option
from attackmap.core.phrases import listed
from attackmap.io.clock import flow_ends
from attackmap.io.roles import ADDRESSES, PORTS
from attackmap.io.spill import SpillList
from attackmap.io.table import InputTable
from attackmap.io.timestamps import MINUTE
from attackmap.knowledge.network_terms import network_terms

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Addresses(NamedTuple):
    """`ipv4` is an address's number, or -1 where there is none. `others` has the text of those."""

    ipv4: Numbers
    others: pl.Series


class Flows(NamedTuple):
    """Times are on the schedule's axis, and 0 unless `timed`. A port or protocol may be UNKNOWN or ABSENT.

    A flow whose time is written to the minute began up to `slack` later, and so may have ended that much
    later.
    """

    timed: Flags
    start: Numbers
    end: Numbers
    slack: Numbers
    source: Addresses
    destination: Addresses
    source_port: Numbers
    destination_port: Numbers
    protocol: Numbers


class FlowReader:
    """Reads the `roles` of a table once, into `spill`.

    No flow can be matched before the last is read, since that may settle how the times are meant.
    """

    def __init__(self, table: InputTable, roles: Sequence[str], spill: SpillList):
        self._spill, self._times = spill, table.time_reader()
        for piece in table.map(self._compact, roles):
            spill.put(piece)
        meant = self._times.format
        self.clock, self.notes = FileClock(table.name, meant.scale, meant.zoned), meant.notes
        self.has_ends = bool({"end", "duration"} & set(roles))

    def batches(self) -> Iterator[Flows]:
        return map(as_flows, self.frames())

    def frames(self) -> Iterator[pl.DataFrame]:
        """As `as_flows` takes them."""
        return map(self._settled, self._spill)

    def _compact(self, batch: pl.DataFrame) -> pl.DataFrame:
        kept = {role: self._times.read(batch[f"@{role}"]) for role in ("time", "end") if f"@{role}" in batch}
        kept |= {"duration": batch["@duration"]} if "@duration" in batch else {}
        return endpoints(batch).with_columns(**kept)

    def _settled(self, piece: pl.DataFrame) -> pl.DataFrame:
        minutes = piece["time"].struct.field("minutes")
        piece = piece.with_columns(
            self._times.settle(piece[role]).values for role in ("time", "end") if role in piece
        )
        return piece.with_columns(
            # A date alone cannot be placed in a run.
            start=on_one_axis(piece["time"], self.clock.scale).set(minutes > 1, None),
            end=on_one_axis(piece.with_columns(flow_ends(piece, ""))["end"], self.clock.scale),
            slack=(minutes == 1).cast(pl.Int64) * (MINUTE - 1),
        ).drop("time", "duration", strict=False)


def endpoints(batch: pl.DataFrame) -> pl.DataFrame:
    """A batch's addresses, ports and protocol as numbers. An address that is not IPv4 stays as other_ROLE."""

    def cells(role: str) -> pl.Series:
        return batch.get_column(f"@{role}", default=pl.Series(dtype=pl.String).clear(batch.height))

    kept = {}
    for role in ADDRESSES:
        kept[role] = _ipv4_numbers(cells(role))
        others = (kept[role].is_null() & cells(role).is_not_null()).arg_true()
        if len(others):
            kept[f"other_{role}"] = cells(role).clear(batch.height).scatter(others, cells(role)[others])
    numbered = {name: flow_protocol(name) for name in cells("protocol").drop_nulls().unique()}
    protocol = cells("protocol").replace_strict(numbered, default=UNKNOWN, return_dtype=pl.Int16)
    if "other_source" in kept:
        protocol = protocol.set(
            (protocol == ICMP) & kept["other_source"].str.contains(":").fill_null(False), ICMPV6
        )
    portless = protocol.to_frame("protocol").select(is_portless()).to_series()
    for role in (role for role in PORTS if f"@{role}" in batch):
        ports = cells(role).cast(pl.UInt16, strict=False).cast(pl.Int32)
        kept[role] = ports.set(ports.is_null() & portless, ABSENT).fill_null(UNKNOWN)
    return pl.DataFrame({**kept, "protocol": protocol})


def is_portless() -> pl.Expr:
    terms = network_terms()
    return ~pl.col("protocol").is_in([UNKNOWN, *(terms.protocols[name] for name in terms.with_ports)])


def as_flows(piece: pl.DataFrame) -> Flows:
    """From `endpoints` with a `start` in microseconds, and perhaps an `end` and `slack`."""

    def numbers(name: str, missing: int, lacking: int) -> Numbers:
        if name not in piece:
            return np.full(piece.height, lacking)
        return piece[name].cast(pl.Int64).fill_null(missing).to_numpy()

    def addresses(role: str) -> Addresses:
        return Addresses(
            numbers(role, UNKNOWN, ABSENT), piece.get_column(f"other_{role}", default=pl.Series())
        )

    starts = numbers("start", 0, 0)
    return Flows(
        timed=piece["start"].is_not_null().to_numpy(),
        start=starts,
        end=np.maximum(starts, numbers("end", 0, 0)),
        slack=numbers("slack", 0, 0),
        source=addresses("source"),
        destination=addresses("destination"),
        source_port=numbers("source_port", UNKNOWN, ABSENT),
        destination_port=numbers("destination_port", UNKNOWN, ABSENT),
        protocol=numbers("protocol", UNKNOWN, ABSENT),
    )


def roles_for(schedule: Schedule, table: InputTable) -> list[str]:
    """The roles that matching with a schedule uses. The table must have those that it cannot do without."""
    runs = schedule.runs
    needed = {
        "time": "start time",
        "source": "source address" * any(run.attacker != ANY_HOST for run in runs),
        "destination": "destination address" * any(run.victim != ANY_HOST for run in runs),
        "destination_port": "destination port" * any(run.ports for run in runs),
        "protocol": "protocol" * any(run.protocols for run in runs),
    }
    require_roles(table, {role: words for role, words in needed.items() if words}, "the schedule needs")
    useful = ["time", "end", "duration", "source", "destination"]
    useful += ["source_port", "destination_port"] if needed["destination_port"] else []
    useful += ["protocol"] if needed["protocol"] or needed["destination_port"] else []
    return [role for role in useful if role in table.roles]


def require_roles(table: InputTable, needed: dict[str, str], purpose: str) -> None:
    """`needed` has each role in words."""
    if lacking := {role: words for role, words in needed.items() if role not in table.roles}:
        example = ", ".join(f"{role}: COLUMN" for role in lacking)
        raise AttackmapError(
            f"no column holds its {listed(lacking.values(), 'or')}, which {purpose}.",
            file=table.name,
            fix=f"If one does, pass {option('mapping')} with a file that holds 'layout: "
            f"{{roles: {{{example}}}}}'.",
        )


def _ipv4_numbers(addresses: pl.Series) -> pl.Series:
    distinct = addresses.drop_nulls().unique()
    octets = distinct.str.splitn(".", 4).struct.unnest()
    a, b, c, d = (column.cast(pl.UInt8, strict=False).cast(pl.UInt32) for column in octets)
    places = addresses.cast(pl.Enum(distinct)).to_physical()
    return (a * 2**24 + b * 2**16 + c * 2**8 + d).gather(places)
