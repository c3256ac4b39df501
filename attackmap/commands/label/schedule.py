"""A schedule, first as its file words it and then as runs that flows can be matched against."""

from datetime import timedelta
from typing import NamedTuple

import polars as pl
from msgspec import Struct

from attackmap.core.errors import AttackmapError, option
from attackmap.io.clock import EPOCH, Scale
from attackmap.io.timestamps import DAY

# Inclusive, sorted and apart.
Ranges = tuple[tuple[int, int], ...]

# Labels that `label` gives of its own accord.
BENIGN, AMBIGUOUS, UNLABELLED = "benign", "ambiguous", "unlabelled"

_SCALES = {
    "calendar": "dates",
    "day": "times of day without a date",
    "elapsed": "seconds from an unknown start",
}


class FileClock(NamedTuple):
    """How the times of a file are meant: in UTC if `zoned`, and otherwise as written."""

    file: str
    scale: Scale
    zoned: bool


class WrittenRun(Struct, kw_only=True):
    """One run as text. `place` is where a message finds it, such as "line 4" or "step 2".

    `tactic_hint` settles a technique with several tactics but, unlike `tactic`, may be wrong.
    `attacker_address` is what a log says of the host that `attacker` names.
    """

    place: str
    start: str = ""
    end: str = ""
    attacker: str = ""
    victim: str = ""
    technique: str = ""
    tactic: str = ""
    label: str = ""
    run: str = ""
    port: str = ""
    protocol: str = ""
    campaign: str = ""
    tactic_hint: str = ""
    attacker_address: str = ""


class WrittenSchedule(Struct):
    """What a reader found in a file. A tool's `log` rounds times down to the second and may lack ends.

    `zone` is that of its times, where the format fixes it.
    """

    entries: list[WrittenRun]
    notes: list[str] = []
    log: bool = False
    zone: str | None = None


class Run(Struct, frozen=True, kw_only=True):
    """A window in microseconds since 1970, both ends included. Empty ports or protocols mean any.

    `tactics` is the one that the schedule names, else all that ATT&CK lists for the technique.
    """

    id: str
    label: str
    tactics: tuple[str, ...]
    technique: str | None
    start: int
    end: int
    attacker: Ranges
    victim: Ranges
    ports: Ranges = ()
    protocols: Ranges = ()
    campaign: str | None = None

    @property
    def tactic(self) -> str:
        """As the column attack_tactic holds it."""
        return ";".join(self.tactics)


class Schedule(Struct, kw_only=True):
    """The runs' times are UTC if `zoned`, and otherwise stand as written."""

    name: str
    runs: list[Run]
    zoned: bool
    scale: Scale
    read_as: list[str]
    notes: list[str]

    @property
    def clock(self) -> FileClock:
        return FileClock(self.name, self.scale, self.zoned)


def iso(micros: int, zoned: bool) -> str:
    return (EPOCH + timedelta(microseconds=micros)).isoformat() + "Z" * zoned


def on_one_axis(times: pl.Series, scale: Scale) -> pl.Series:
    """Microseconds since 1970, or since midnight: times of day may carry a year that a schedule lacks."""
    return times.cast(pl.Int64) % DAY if scale == "day" else times.cast(pl.Int64)


def require_same_clock(own: FileClock, truth: FileClock) -> None:
    if own.scale != truth.scale:
        raise AttackmapError(
            f"its times are {_SCALES[own.scale]}, but those of {truth.file} are {_SCALES[truth.scale]}.",
            file=own.file,
            fix=f"Write the times of {truth.file} in the same way.",
        )
    if own.zoned != truth.zoned:
        with_zone, without = (own, truth) if own.zoned else (truth, own)
        raise AttackmapError(
            f"its times state no time zone, while those of {with_zone.file} are fixed in UTC.",
            file=without.file,
            fix=f"Say which zone they are in, such as {option('timezone', 'UTC')} "
            f"or {option('timezone', 'Europe/Berlin')}.",
        )
