"""Why runs matched nothing: each is matched again in altered forms, and the form that finds flows tells."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from attackmap.commands.label.endpoints import ANY_HOST
from attackmap.commands.label.flows import Flows
from attackmap.commands.label.overlaps import RunBlocks
from attackmap.commands.label.result import UnmatchedRun
from attackmap.commands.label.schedule import Run
from attackmap.core.phrases import duration
from attackmap.io.timestamps import SECOND, YEAR_2100

MOST_EXAMINED = 1000
_SKEW_S = 600
# What a wrong zone, half of the day or date adds, likeliest first.
_HOURS = (*range(1, 15), 24, 0.5, 3.5, 4.5, 5.5, 5.75, 6.5, 9.5, 10.5)
OFFSETS_S = [int(sign * hours * 3600) for hours in _HOURS for sign in (1, -1)]


class _AlteredRuns(NamedTuple):
    """A run in its altered forms. All are matched with replies and on any overlap."""

    as_written: Run
    any_port: Run
    widened: Run
    any_time: Run
    attacker_alone: Run
    victim_alone: Run


def explain(
    runs: Sequence[Run], batches: Iterable[Flows], span: tuple[int, int] | None
) -> list[UnmatchedRun]:
    """The likely cause for each of `runs`. `span` is that of the flows."""
    trials = [_trials(run) for run in runs]
    shifted = [[_shifted(trial.as_written, offset) for offset in OFFSETS_S] for trial in trials]
    rows = _count([run for forms in (*trials, *shifted) for run in forms], batches)
    by_offset = [
        {offset: rows[run] for offset, run in zip(OFFSETS_S, forms, strict=True) if rows[run]}
        for forms in shifted
    ]
    # One wrong clock moves all runs alike, while ordinary traffic favours no offset.
    votes = Counter(offset for found in by_offset for offset in found)
    diagnoses = []
    for trial, found in zip(trials, by_offset, strict=True):
        offset = max(found, key=lambda offset: (votes[offset], found[offset]), default=None)
        if offset and found[offset] < rows[trial.widened] and votes[offset] * 2 <= max(len(runs), 2):
            offset = None
        diagnoses.append(_diagnose(trial, rows, offset, span))
    return diagnoses


def shifted_by(offset_s: int) -> str:
    """The end of a sentence on what comes at another time than the truth says."""
    hours = f"{abs(offset_s) / 3600:g} hour{'' if abs(offset_s) == 3600 else 's'}"
    side = "later" if offset_s > 0 else "earlier"
    return f"{hours} {side}: check the time zones, or add {offset_s} to --offset."


def _trials(run: Run) -> _AlteredRuns:
    # Without their names, equal forms of different runs are matched only once.
    run = replace(run, id="", label="", tactics=(), technique=None, campaign=None)
    any_port = replace(run, ports=(), protocols=())
    any_time = replace(any_port, start=-YEAR_2100, end=YEAR_2100)
    return _AlteredRuns(
        as_written=run,
        any_port=any_port,
        widened=replace(run, start=run.start - _SKEW_S * SECOND, end=run.end + _SKEW_S * SECOND),
        any_time=any_time,
        attacker_alone=replace(any_time, victim=ANY_HOST),
        victim_alone=replace(any_time, attacker=ANY_HOST),
    )


def _shifted(run: Run, seconds: int) -> Run:
    return replace(run, start=run.start + seconds * SECOND, end=run.end + seconds * SECOND)


def _count(runs: list[Run], batches: Iterable[Flows]) -> dict[Run, int]:
    distinct = list(dict.fromkeys(runs))
    blocks, rows = RunBlocks(distinct), np.zeros(len(distinct), dtype=np.int64)
    for flows in batches:
        for found in blocks.match(flows):
            own = found.rows[found.sure]
            rows += blocks.count(found.runs[found.sure], flows.end[own] + flows.slack[own], flows.start[own])
    return dict(zip(distinct, rows.tolist(), strict=True))


def _diagnose(
    trial: _AlteredRuns, rows: dict[Run, int], offset: int | None, span: tuple[int, int] | None
) -> UnmatchedRun:
    run = trial.as_written
    if rows[run]:
        return UnmatchedRun(cause="rule", explanation="Its flows are ruled out by --edges or --no-replies.")
    if rows[trial.any_port] and not offset:
        return UnmatchedRun(
            cause="port_or_protocol", explanation="Its hosts talk then, on another port or protocol."
        )
    if offset:
        return UnmatchedRun(
            cause="offset", explanation=f"Its flows come {shifted_by(offset)}", offset_s=offset
        )
    if rows[trial.widened]:
        explanation = f"Its hosts talk within {duration(_SKEW_S)} of it: if a clock is off, pass --offset."
        return UnmatchedRun(cause="skew", explanation=explanation)
    if span is None or run.end < span[0] or run.start > span[1]:
        return UnmatchedRun(
            cause="outside_capture", explanation="It lies outside the capture: check its date."
        )
    if rows[trial.any_time]:
        return UnmatchedRun(cause="other_times", explanation="Its hosts talk only at other times.")
    alone = {"attacker": trial.attacker_alone, "victim": trial.victim_alone}
    if absent := [role for role, form in alone.items() if not rows[form]]:
        explanation = f"No flow has its {' or its '.join(absent)}: is the address wrong, or behind NAT?"
        return UnmatchedRun(cause="hosts", explanation=explanation)
    return UnmatchedRun(cause="hosts", explanation="Both hosts occur, but never in one flow.")
