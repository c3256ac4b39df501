"""A capture set beside the plan that it was made for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from attackmap.commands.audit.result import Captured, PlanProgress
from attackmap.core import saved
from attackmap.core.document import Document, TacticRef
from attackmap.core.errors import AttackmapError
from attackmap.core.phrases import counted
from attackmap.knowledge.columns import column_names
from attackmap.knowledge.meaning import LabelGroup, Pair, RawLabel
from attackmap.mitre.release import Release, parent_of

if TYPE_CHECKING:
    from attackmap.io.table import InputTable

Key = tuple[str, str]


class _PlannedRuns(msgspec.Struct):
    tactic: str
    technique: str
    name: str
    runs: int


class _Planned(msgspec.Struct):
    """What an audit needs of a plan."""

    collect: list[_PlannedRuns]
    tactics: list[TacticRef]


def progress_against(
    plan: str | Path | Document, groups: Iterable[LabelGroup], table: "InputTable | None", release: Release
) -> PlanProgress:
    """The runs that `table` holds of each planned technique. `groups` are its labels."""
    name, document = ("the plan", plan) if isinstance(plan, Document) else (Path(plan).name, saved.load(plan))
    if document.document_kind != "plan":
        raise AttackmapError(
            f"it is a result of `{document.document_kind}`, not a plan.",
            file=name,
            fix="Save one with `attackmap plan --out plan.json`.",
        )
    runs: dict[RawLabel, set[str]] = defaultdict(set)
    if table and (column := table.parts[0].find(column_names().own_labels.run)):
        for batch in table.batches(roles=["label"], columns=[column], verbatim=True):
            labels = table.codes.labels
            for code, run in batch.drop_nulls().unique().iter_rows():
                runs[labels[code]] |= {str(run).strip()} - {""}
    return _progress(msgspec.convert(document.to_dict(), _Planned), name, groups, runs, release)


def _progress(
    plan: _Planned,
    name: str,
    groups: Iterable[LabelGroup],
    runs: Mapping[RawLabel, Set[str]],
    release: Release,
) -> PlanProgress:
    """`runs` gives the run ids of each raw label. A sub-technique counts for a planned parent."""
    planned: Counter[Key] = Counter()
    for capture in plan.collect:
        key = capture.tactic, capture.technique
        planned[release.resolve_pair(*key) or key] += capture.runs
    rows: Counter[Key] = Counter()
    ids: dict[Key, set[tuple[str | None, str]]] = defaultdict(set)
    for group in groups:
        for pair in _pairs(group, planned):
            key = _planned_as(pair, planned)
            rows[key] += group.rows
            ids[key] |= {(pair.technique, id) for raw in group.raw for id in runs.get(raw, ())}
    names = {(capture.tactic, capture.technique): capture.name for capture in plan.collect}
    tactic_names = {tactic.id: tactic.name for tactic in plan.tactics}
    tactic_names |= {id: tactic.name for id, tactic in release.tactics.items()}

    def entry(key: Key) -> Captured:
        captured = len(ids[key]) if ids[key] or not rows[key] else None
        return Captured(
            tactic=key[0],
            tactic_name=tactic_names[key[0]],
            technique=key[1],
            name=names.get(key) or release.full_name(key[1]),
            planned_runs=planned[key],
            captured_runs=captured,
            left_runs=None if captured is None else max(planned[key] - captured, 0),
            rows=rows[key],
        )

    order = list(tactic_names)
    techniques = [entry(key) for key in planned]
    others = sorted(
        (key for key in rows if key not in planned), key=lambda key: (order.index(key[0]), key[1])
    )
    lefts = [technique.left_runs for technique in techniques]
    left = None if None in lefts else sum(filter(None, lefts))
    return PlanProgress(
        plan=name,
        verdict=_verdict(techniques, planned.total(), left),
        planned_runs=planned.total(),
        left_runs=left,
        techniques=techniques,
        unplanned=[entry(key) for key in others if key[1]],
    )


def _pairs(group: LabelGroup, planned: Mapping[Key, int]) -> list[Pair]:
    """The primary mapping, unless the plan settles which tactic a bare technique was run for."""
    meaning = group.meaning
    primary = meaning.primary
    if meaning.basis == "attack":
        named = [pair for reading in meaning.readings for pair in reading]
        return [pair for pair in named if _planned_as(pair, planned) in planned][:1] or primary
    return primary


def _planned_as(pair: Pair, planned: Mapping[Key, int]) -> Key:
    own = pair.tactic, pair.technique or ""
    parent = pair.tactic, parent_of(own[1])
    return parent if own not in planned and parent in planned else own


def _verdict(techniques: list[Captured], planned: int, left: int | None) -> str:
    if not techniques:
        return "The plan asks for no capture."
    begun = (
        f"{sum(bool(technique.rows) for technique in techniques)} of {counted(len(techniques), 'technique')}"
    )
    if left is None:
        return f"Rows exist for {begun}, but without an attack_run column their runs cannot be counted."
    if not left:
        return f"The plan is complete, with {counted(planned, 'run')} captured."
    return (
        f"Captured {planned - left:,} of {counted(planned, 'planned run')}, in {begun}; {left:,} left to run."
    )
