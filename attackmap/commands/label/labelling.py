"""Each flow's label, from the runs that it matches, and the report on what was given."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from attackmap.commands.label import unmatched_runs
from attackmap.commands.label.flows import Flags, FlowReader, Flows, Numbers, roles_for
from attackmap.commands.label.matching import Matches
from attackmap.commands.label.options import LabelOptions
from attackmap.commands.label.overlaps import RunBlocks
from attackmap.commands.label.result import Edges, LabelledTechnique, Labelling, RunResult
from attackmap.commands.label.schedule import (
    AMBIGUOUS,
    BENIGN,
    UNLABELLED,
    Run,
    Schedule,
    iso,
    require_same_clock,
)
from attackmap.commands.label.schedule_files import read_schedule
from attackmap.core import phrases
from attackmap.core.document import Gate
from attackmap.core.errors import AttackmapError
from attackmap.core.phrases import counted
from attackmap.io.row_writer import row_file, rows_beside
from attackmap.io.spill import SpillList
from attackmap.io.table import InputTable, open_table
from attackmap.io.timestamps import SECOND
from attackmap.knowledge.base import origin
from attackmap.mitre.release import Release

COLUMNS = ["attack_label", "attack_tactic", "attack_technique", "attack_run"]
NEAR_US = 60 * SECOND


def label_files(targets: Sequence[Any], options: LabelOptions) -> Labelling:
    knowledge = options.knowledge
    planned = read_schedule(options.schedule, knowledge, options)
    if not planned.runs:
        raise AttackmapError(
            "it holds no run.", file=planned.name, fix="Give each attack that was run a row."
        )
    knowledge = knowledge.holding(tactic for run in planned.runs for tactic in run.tactics)
    assigner = LabelAssigner(
        planned.runs, edges=options.edges, replies=options.replies, unmatched=options.unmatched
    )
    with (
        open_table(
            list(targets),
            knowledge,
            options,
            require_label=False,
        ) as table,
        row_file(options.out, table, added=COLUMNS) as file,
        closing(SpillList()) as spill,
    ):
        _refuse_labelled(table)
        reader = FlowReader(table, roles_for(planned, table), spill)
        require_same_clock(reader.clock, planned.clock)
        for batch, labels in rows_beside(table, [file], map(assigner.labels, reader.batches())):
            file.write(batch, labels)
        runs = run_results(planned, assigner, reader.batches)

    silent = list(dict.fromkeys(run.run for run in runs if not run.matched))
    detail = f"No flow matched {phrases.listed(silent, 'or', most=5)}." if silent else "Each run has flows."
    by_start = (
        []
        if reader.has_ends
        else ["The flows have no end or duration, so each is matched by its start alone."]
    )
    attack_rows, totals = int(assigner.rows.sum()), assigner.totals
    return Labelling(
        **origin(knowledge),
        inputs=[*table.inputs, planned.name],
        read_as=[
            *table.read_as(),
            *([f"the schedule's times ({', '.join(planned.read_as)})"] if planned.read_as else []),
        ],
        notes=[*notes(assigner), *planned.notes, *reader.notes, *by_start, *table.notes],
        gates=[Gate(name="every run matches", passed=not silent, detail=detail)]
        if options.require_matches
        else [],
        verdict=verdict(runs, assigner),
        output=Path(options.out).name,
        edges=options.edges,
        replies=options.replies,
        rows=attack_rows + sum(totals.values()),
        attack_rows=attack_rows,
        ambiguous_rows=totals[AMBIGUOUS],
        benign_rows=totals[BENIGN],
        unlabelled_rows=totals[UNLABELLED],
        skipped=dict(table.skipped),
        techniques=technique_results(runs, knowledge.release),
        runs=runs,
        unmatched_runs=silent,
    )


def _refuse_labelled(table: InputTable) -> None:
    if taken := [column for column in table.columns if column in COLUMNS]:
        raise AttackmapError(
            f"it already has {phrases.listed(taken)}, and no column is ever replaced.",
            file=phrases.listed(table.inputs, most=2),
            fix="Label the original capture, or rename the columns.",
        )


class LabelAssigner:
    """Labels batch after batch. Its counts by run are arrays in the order of `runs`."""

    def __init__(self, runs: Sequence[Run], *, edges: Edges, replies: bool, unmatched: str):
        self._blocks = RunBlocks(runs, replies=replies, margin_us=NEAR_US)
        self._edges = edges
        self._starts = np.array([run.start for run in runs], dtype=np.int64)
        self._ends = np.array([run.end for run in runs], dtype=np.int64)
        by_start = np.argsort(self._starts)
        self._sorted_starts = self._starts[by_start]
        self._reach = np.concatenate([[np.iinfo(np.int64).min], np.maximum.accumulate(self._ends[by_start])])
        numbers: dict[tuple[str, str | None], int] = {}
        self._readings = np.array(
            [numbers.setdefault((run.tactic, run.technique), len(numbers)) for run in runs]
        )

        # A flow's outcome is a row of this table: its run, or one of the three after the runs.
        others = [(label, None, None, None) for label in (AMBIGUOUS, BENIGN, UNLABELLED)]
        own = [(run.label, run.tactic, run.technique, run.id) for run in runs]
        self._outcomes = pl.DataFrame([*own, *others], dict.fromkeys(COLUMNS, pl.String), orient="row")
        self._ambiguous, benign, self._unlabelled = range(len(runs), len(runs) + 3)
        self._unmatched = benign if unmatched == BENIGN else self._unlabelled

        self._given = np.zeros(len(self._outcomes), dtype=np.int64)
        self.matched, self.ambiguous, self.on_edge, self.near = np.zeros((4, len(runs)), dtype=np.int64)
        self.doubts: Counter[str] = Counter()
        self.span: tuple[int, int] | None = None

    @property
    def rows(self) -> Numbers:
        return self._given[: self._ambiguous]

    @property
    def totals(self) -> dict[str, int]:
        """The rows that are ambiguous, benign and unlabelled."""
        return dict(
            zip((AMBIGUOUS, BENIGN, UNLABELLED), self._given[self._ambiguous :].tolist(), strict=True)
        )

    def labels(self, flows: Flows) -> pl.DataFrame:
        """The four label columns, a row for each flow."""
        zones = self._blocks.zones
        outcomes = np.where(flows.timed, self._unmatched, self._unlabelled)
        # Without both addresses, a flow during any run might be one of that run's.
        doubtful = ((zones.of(flows.source) == 0) | (zones.of(flows.destination) == 0)) & flows.timed
        begun = np.searchsorted(self._sorted_starts, (flows.end + flows.slack)[doubtful], side="right")
        doubtful[doubtful] = self._reach[begun] >= flows.start[doubtful]
        outcomes[doubtful] = self._unlabelled
        shared = [self._assign(flows, found, outcomes) for found in self._blocks.match(flows)]

        self._given += np.bincount(outcomes, minlength=len(self._given))
        self.doubts["time"] += int((~flows.timed).sum())
        self.doubts["address"] += int((doubtful & (outcomes == self._unlabelled)).sum())
        if flows.timed.any():
            times = [
                *(self.span or ()),
                int(flows.start[flows.timed].min()),
                int(flows.end[flows.timed].max()),
            ]
            self.span = min(times), max(times)
        labels = self._outcomes[outcomes]
        named = pl.concat(shared)
        return labels.with_columns(labels["attack_run"].scatter(named["row"], named["runs"]))

    def _assign(self, flows: Flows, found: Matches, outcomes: Numbers) -> pl.DataFrame:
        """Set the outcomes of matched flows. Returns the ambiguous ones, with a run of each technique."""
        blocks, start, end, slack = (
            found.runs,
            *(one[found.rows] for one in (flows.start, flows.end, flows.slack)),
        )
        # By when a run must have started, and from when on it must end.
        bounds = {
            "overlap": (end + slack, start),
            "start": (start + slack, start),
            "within": (start + slack, end),
        }

        def count(wanted: Flags, started_by: Numbers, ended_from: Numbers) -> Numbers:
            return self._blocks.count(blocks[wanted], started_by[wanted], ended_from[wanted])

        pairs, runs = self._blocks.nearest(blocks, start, *bounds[self._edges])
        sure = found.sure[pairs]
        taken = np.zeros(len(outcomes), dtype=bool)
        taken[found.rows[pairs[sure]]] = True
        undecided = np.unique(found.rows[pairs[~taken[found.rows[pairs]]]])
        outcomes[undecided] = self._unlabelled
        self.doubts["port"] += len(undecided)
        matched = count(found.sure, *bounds[self._edges])
        self.matched += matched
        self.on_edge += matched - count(found.sure, *bounds["within"])
        self.near += count(found.sure & ~taken[found.rows], end + slack + NEAR_US, start - NEAR_US)
        rows, runs = found.rows[pairs[sure]], runs[sure]

        # Of several runs of one technique, a flow goes to the last begun before it, else the next to begin.
        wait = self._starts[runs] - flows.start[rows]
        order = np.lexsort((runs, np.abs(wait), wait > flows.slack[rows], rows))
        best = order[np.diff(rows[order], prepend=-1) != 0]
        outcomes[rows[best]] = runs[best]
        outcomes[rows[self._readings[runs] != self._readings[outcomes[rows]]]] = self._ambiguous
        mixed = outcomes[rows] == self._ambiguous
        self.ambiguous += count(found.sure & (outcomes[found.rows] == self._ambiguous), *bounds[self._edges])
        rows, shared = rows[order[mixed[order]]], runs[order[mixed[order]]]
        ids = self._outcomes["attack_run"].gather(shared)
        named = pl.DataFrame({"row": rows, "reading": self._readings[shared], "run": shared, "runs": ids})
        named = named.unique(["row", "reading"], keep="first").sort("row", "run")
        return named.group_by("row").agg(pl.col("runs").str.join(";"))


def run_results(
    schedule: Schedule, assigner: LabelAssigner, again: Callable[[], Iterable[Flows]]
) -> list[RunResult]:
    """`again` reads the flows once more, which is needed only if a run matched nothing."""

    counts = (assigner.rows, assigner.ambiguous, assigner.on_edge, assigner.near, assigner.matched)
    results = [
        RunResult(
            run=run.id,
            label=run.label,
            tactics=list(run.tactics),
            technique=run.technique,
            start=iso(run.start, schedule.zoned),
            end=iso(run.end, schedule.zoned),
            rows=int(rows),
            ambiguous_rows=int(ambiguous),
            edge_rows=int(on_edge),
            near_rows=int(near),
            matched=bool(matched),
        )
        for run, rows, ambiguous, on_edge, near, matched in zip(schedule.runs, *counts, strict=True)
    ]
    silent = [place for place, result in enumerate(results) if not result.matched][
        : unmatched_runs.MOST_EXAMINED
    ]
    if silent:
        causes = unmatched_runs.explain([schedule.runs[place] for place in silent], again(), assigner.span)
        for place, cause in zip(silent, causes, strict=True):
            results[place].silence = cause
    return results


def technique_results(runs: list[RunResult], release: Release) -> list[LabelledTechnique]:
    """In lifecycle order. Lines of the schedule that share an id are one run."""
    grouped: dict[tuple[tuple[str, ...], str], list[RunResult]] = defaultdict(list)
    for run in runs:
        grouped[tuple(run.tactics), run.technique or ""].append(run)
    order = list(release.tactics)
    return [
        LabelledTechnique(
            tactics={id: release.tactics[id].name for id in tactics},
            technique=technique or None,
            name=release.techniques[technique].name if technique else release.tactics[tactics[0]].name,
            runs=len({run.run for run in own}),
            matched_runs=len({run.run for run in own if run.matched}),
            rows=sum(run.rows for run in own),
        )
        for (tactics, technique), own in sorted(
            grouped.items(), key=lambda item: (order.index(item[0][0][0]), item[0])
        )
    ]


def verdict(runs: list[RunResult], assigner: LabelAssigner) -> str:
    attack, totals = int(assigner.rows.sum()), assigner.totals
    others = "".join(f", {rows:,} {kind}" for kind, rows in totals.items() if rows)
    said = f"Labelled {counted(attack + sum(totals.values()), 'row')}: {attack:,} attack{others}."
    silent = [run for run in runs if not run.matched]
    if not silent:
        return f"{said} Every run matched flows."
    [(commonest, count)] = Counter(run.silence.explanation for run in silent if run.silence).most_common(1)
    cause = f" {commonest}" if len(silent) == 1 else f" Likely cause for {count:,}: {commonest}"
    return f"{len(silent):,} of {counted(len(runs), 'run')} matched nothing.{cause} {said}"


def notes(assigner: LabelAssigner) -> list[str]:
    said = []
    if rows := assigner.totals[AMBIGUOUS]:
        said.append(
            f"Ambiguous: {counted(rows, 'row')} matching runs of different techniques. "
            "Ports, protocols or tighter windows in the schedule can tell them apart."
        )
    if rows := assigner.doubts["time"]:
        said.append(f"Unlabelled: {counted(rows, 'row')} whose time cannot be read or placed.")
    if rows := assigner.doubts["address"]:
        said.append(f"Unlabelled: {counted(rows, 'row')} during a run, with an address that cannot be read.")
    if rows := assigner.doubts["port"]:
        said.append(
            f"Unlabelled: {counted(rows, 'row')} of a run's hosts, whose port or protocol cannot be read."
        )
    return said
