"""A schedule's text as runs. All its faults are reported together."""

from functools import cache
from itertools import pairwise

import polars as pl

from attackmap.commands.label.endpoints import parse_hosts, parse_ports, parse_protocols
from attackmap.commands.label.options import ScheduleOptions
from attackmap.commands.label.schedule import (
    AMBIGUOUS,
    BENIGN,
    UNLABELLED,
    Ranges,
    Run,
    Schedule,
    WrittenRun,
    WrittenSchedule,
    on_one_axis,
)
from attackmap.core.errors import AttackmapError, option
from attackmap.core.names import fold
from attackmap.core.phrases import counted, duration, listed
from attackmap.io.clock import TimeReader
from attackmap.io.timestamps import SECOND
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.models import Clock
from attackmap.mitre.release import parent_of

# Invoke-AtomicRedTeam's default timeout.
LOG_RUN_SECONDS = 120
_FAULTS_SHOWN = 8


def to_schedule(
    draft: WrittenSchedule, name: str, knowledge: Knowledge, options: ScheduleOptions
) -> Schedule:
    numbered = [(number, entry, _victim(entry, options)) for number, entry in enumerate(draft.entries, 1)]
    kept = [(number, entry, victim) for number, entry, victim in numbered if victim.casefold() != "none"]
    if not kept:
        return Schedule(name=name, runs=[], zoned=False, scale="calendar", read_as=[], notes=draft.notes)
    written = pl.Series([text for _, entry, _ in numbered for text in (entry.start, entry.end)])
    # People who write schedules use 24 hours, or AM and PM.
    clock = TimeReader(
        name,
        day_first=options.day_first,
        clock=Clock(afternoon_before=0),
        zone=draft.zone or options.schedule_timezone or options.timezone,
    )
    settled = clock.settle(clock.read(written))
    times = on_one_axis(settled.values, settled.scale).to_list()
    builder = _Builder(knowledge, draft, options, times[0::2], times[1::2])
    runs: list[Run] = []
    faults: dict[str, str] = {}
    for number, entry, victim in kept:
        if not victim.strip(" ,;|"):
            faults.setdefault(_no_victim(), entry.place)
        try:
            runs.append(builder.run(number, entry, victim))
        except ValueError as fault:
            faults.setdefault(str(fault), entry.place)
    if faults:
        lines = [f"{place}: {fault}." for fault, place in faults.items()]
        more = [f"And {len(lines) - _FAULTS_SHOWN:,} more."] if len(lines) > _FAULTS_SHOWN else []
        raise AttackmapError("\n  ".join([*lines[:_FAULTS_SHOWN], *more]), file=name)
    notes = [*draft.notes, *clock.format.notes, *builder.notes()]
    if left_out := len(numbered) - len(kept):
        notes.append(f"Left out {counted(left_out, 'run')} whose victim is `none`.")
    asked = {key for entry in draft.entries if not entry.victim for key in _victim_keys(entry)}
    if idle := [key or "ADDRESSES" for key in options.victim if key not in asked]:
        notes.append(f"--victim {listed(idle)} had no effect: it fits no run that lacks a victim.")
    return Schedule(
        name=name, runs=runs, zoned=settled.zoned, scale=settled.scale, read_as=settled.read_as, notes=notes
    )


def _no_victim() -> str:
    return (
        f"it names no victim; add {option('victim', 'ADDRESSES')} for all runs or "
        f"{option('victim', 'TECHNIQUE=ADDRESSES')}, where `any` takes all of the attacker's flows and "
        "`none` "
        "leaves the runs out"
    )


def _victim(entry: WrittenRun, options: ScheduleOptions) -> str:
    return entry.victim or next(filter(None, map(options.victim.get, _victim_keys(entry))), "")


def _victim_keys(entry: WrittenRun) -> tuple[str, str, str]:
    technique = entry.technique.upper()
    return technique, parent_of(technique), ""


class _Builder:
    """Turns entries into runs, raising ValueError for a fault, and remembers the rules that it applied."""

    def __init__(
        self,
        knowledge: Knowledge,
        draft: WrittenSchedule,
        options: ScheduleOptions,
        starts: list[int | None],
        ends: list[int | None],
    ):
        self._knowledge, self._reader = knowledge, knowledge.reader
        self._log, self._options = draft.log, options
        self._starts, self._ends = starts, ends
        self._seconds = options.run_seconds or (LOG_RUN_SECONDS if draft.log else None)
        self._next_start = _next_starts(draft.entries, starts) if draft.log else {}
        try:
            self._names = {name.casefold(): parse_hosts(text, {}) for name, text in options.host.items()}
        except ValueError as fault:
            raise AttackmapError(f"{option('host')}: {fault}.") from fault
        self._hosts = cache(lambda text: parse_hosts(text, self._names))
        self._reading = cache(self._read)
        self._without_end = 0
        self._moved: dict[str, str] = {}
        self._tactic_open: dict[str, None] = {}

    def run(self, number: int, entry: WrittenRun, victim: str) -> Run:
        tactics, technique = self._reading(entry.technique, entry.tactic, entry.tactic_hint)
        if fold(entry.label) in (BENIGN, AMBIGUOUS, UNLABELLED):
            raise ValueError(f"a run is an attack, and cannot be labelled {entry.label!r}")
        start, end = self._window(number - 1, entry)
        offset = round(self._options.offset * SECOND)
        return Run(
            id=entry.run or f"run-{number}",
            label=entry.label or technique or tactics[0],
            tactics=tactics,
            technique=technique,
            start=start + offset,
            end=end + offset,
            attacker=self._attacker(entry),
            victim=self._hosts(victim),
            ports=parse_ports(entry.port),
            protocols=parse_protocols(entry.protocol),
            campaign=entry.campaign or None,
        )

    def notes(self) -> list[str]:
        notes = []
        if self._without_end and self._seconds:
            sooner = ", or until its host began the next" if self._log else ""
            runs, length = counted(self._without_end, "run"), duration(self._seconds)
            notes.append(f"{runs} without an end: each is taken to last {length}{sooner} (--run-seconds).")
        if self._moved:
            moves = listed((f"{old} is {new}" for old, new in self._moved.items()), most=5)
            notes.append(f"In ATT&CK {self._reader.release.version}, {moves}.")
        if self._tactic_open:
            techniques = listed(self._tactic_open, most=5)
            notes.append(
                f"{techniques}: ATT&CK lists several tactics, so attack_tactic holds them all. "
                "A tactic column in the schedule settles which was meant."
            )
        return notes

    def _window(self, index: int, entry: WrittenRun) -> tuple[int, int]:
        start, end = self._starts[index], self._ends[index]
        if start is None or (end is None and entry.end):
            field, text = ("start", entry.start) if start is None else ("end", entry.end)
            raise ValueError(
                f"the {field} {text!r} is no time, or one that its zone skips or repeats; "
                "write it like 2026-03-02 14:30:00+01:00"
            )
        if end is None:
            if not self._seconds:
                raise ValueError(f"it has no end; fill it in, or give a length with {option('run_seconds')}")
            self._without_end += 1
            end = start + round(self._seconds * SECOND)
            return start, min(end, self._next_start.get((entry.attacker.casefold(), start), end + 1) - 1)
        if end < start:
            raise ValueError(f"it ends at {entry.end!r}, before it starts at {entry.start!r}")
        return start, end + (SECOND - 1 if self._log else 0)

    def _attacker(self, entry: WrittenRun) -> Ranges:
        named = entry.attacker.casefold() in self._names
        text = entry.attacker if named else entry.attacker_address or entry.attacker
        if hosts := self._hosts(text):
            return hosts
        raise ValueError("it names no attacker; write addresses, or `any`")

    def _read(self, technique: str, tactic: str, hint: str) -> tuple[tuple[str, ...], str | None]:
        self._reader = self._knowledge.reader_for(technique or tactic)
        reader, release = self._reader, self._reader.release
        by_id = reader.from_ids(tactic)
        named = reader.tactic_named(tactic) or (by_id[0][0].tactic if by_id else None)
        if tactic and not named and not self._is_older_name(tactic):
            raise ValueError(f"{tactic!r} is no tactic of ATT&CK {release.version}")
        if not technique:
            if named:
                return (named,), None
            raise ValueError("it names no technique; write an id such as T1046")
        under = named or reader.tactic_named(hint)
        readings = reader.from_ids(technique, under) or reader.from_name(technique, under)
        if not readings or len(readings[0]) > 1:
            # A log cannot well be edited. Caldera files manual commands under "auto-generated".
            way_out = f"; {option('victim', f'{technique}=none')} leaves such steps out" * self._log
            raise ValueError(f"{technique!r} is not one technique of ATT&CK {release.version}{way_out}")
        pair = readings[0][0]
        if pair.technique and release.resolve(technique) not in (None, technique.upper()):
            self._moved[technique] = pair.technique
        if named and pair.tactic != named:
            moved = self._after_move(named, technique, pair.technique or pair.tactic)
            return moved[:1], moved[1]
        if len(readings) > 1:
            self._tactic_open[pair.technique or technique] = None
        return tuple(reading[0].tactic for reading in readings), pair.technique

    def _is_older_name(self, tactic: str) -> bool:
        others = (other for release in self._reader.release.others() for other in release.tactics.values())
        return any(fold(other.name) == fold(tactic) for other in others)

    def _after_move(self, tactic: str, written: str, technique: str) -> tuple[str, str]:
        """A pair that only another release has, as it stands in this one."""
        release = self._reader.release
        if moved := release.resolve_pair(tactic, written.upper()):
            self._moved[f"{tactic}/{written}"] = "/".join(moved)
            return moved
        own = release.techniques[technique].tactics if technique in release.techniques else [technique]
        raise ValueError(f"{written} belongs to {listed(own, 'or')}, not to {tactic}")


def _next_starts(entries: list[WrittenRun], starts: list[int | None]) -> dict[tuple[str, int], int]:
    """For each host and start, when that host began its next step."""
    hosts = (entry.attacker.casefold() for entry in entries)
    begun = sorted({(host, at) for host, at in zip(hosts, starts, strict=True) if at is not None})
    return {step: later[1] for step, later in pairwise(begun) if step[0] == later[0]}
