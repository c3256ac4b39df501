"""The relevance document as a report."""

import re
from collections.abc import Iterator

from attackmap.analysis.relevance import Outcome, StepState, projection
from attackmap.commands.relevance import figures
from attackmap.commands.relevance.result import IntrusionResult, Relevance, TechniqueUse
from attackmap.core.phrases import counted, listed
from attackmap.report.blocks import (
    Bar,
    Block,
    Cell,
    Chart,
    Column,
    Link,
    Number,
    Report,
    Section,
    State,
    Table,
    Text,
    Tone,
    joined,
)

_OUTCOMES: dict[Outcome, State] = {
    "before_damage": State("before the damage", "good"),
    "after_damage": State("after the damage", "mixed"),
    "missed": State("missed", "bad"),
    "no_evidence": State("no evidence", "absent"),
}
_TONES: dict[StepState, Tone] = {
    "detected": "good",
    "partial": "mixed",
    "undecided": "unsure",
    "missed": "bad",
    "tested": "good",
    "untested": "absent",
    "not_visible": "absent",
}
# Past this many, a page shows no graph of its own for each intrusion. --part still draws any.
_MOST_GRAPHS = 40


def view(result: Relevance) -> Report:
    sections = [
        _targets(result),
        *([_intrusions(result)] if result.outcomes else []),
        _untested(result),
        _additions(result),
        *([] if result.outcomes else [_intrusions(result)]),
        _variations(result),
        _techniques(result),
        Section("graphs", "Each intrusion, step by step", list(_graphs(result)), detail=True),
    ]
    return Report(
        title=f"Relevance: {result.subject}",
        subtitle=(
            f"Against {result.threat}: {counted(result.steps, 'step')}, {result.steps_before_damage:,} "
            f"before the damage, {result.visible_steps:,} visible on a network."
        ),
        verdict=result.verdict,
        sections=[section for section in sections if section.blocks],
        notes=caveats(result),
        caveat=caveats(result)[0],
    )


def caveats(result: Relevance) -> list[str]:
    """What a reader must know of the method. Exports carry it too."""
    what = "rules' tags" if result.of_rules else "benchmark results" if result.outcomes else "benchmarks"
    said = [projection(what)]
    if unordered := [one.name for one in result.intrusions if not one.ordered]:
        said.append(
            f"No order is recorded for {listed(unordered, most=3)}. There each technique is one step, "
            "and counts as before the damage unless it is itself late-stage."
        )
    return said + ([f"Intrusions: {result.credit}"] if result.credit else [])


def _tested(result: Relevance) -> str:
    return "With a rule" if result.of_rules else "Tested"


def _technique(id: str, name: str) -> list[Cell]:
    return [Link(id, "technique", id), name]


def _targets(result: Relevance) -> Section:
    columns: list[str | Column] = [
        "Target",
        Column(_tested(result), name="Tested"),
        "Before the damage",
        Column("Rows on unused techniques", optional=True),
        Column("Detects before the damage", optional=True),
        Column("Capture", frame_only=True),
        Column("Tested steps", frame_only=True),
        Column("Uncounted steps", frame_only=True),
    ]
    targets = sorted(result.targets, key=lambda one: -one.tested_steps)
    rows: list[list[Cell]] = [
        [
            Link(one.name, "dataset", one.dataset) if one.dataset and one.kind == "dataset" else one.name,
            Bar(one.tested_share),
            Number(one.tested_share_before_damage),
            None if one.unused_row_share is None else Number(one.unused_row_share),
            one.outcomes.before_damage if one.outcomes else None,
            one.capture,
            one.tested_steps,
            one.uncounted_steps,
        ]
        for one in targets
    ]
    blocks: list[Block] = [Table("targets", columns, rows, preview=10)]
    if any(one.kind == "dataset" for one in targets):
        rule = f"A step is tested if one table has {counted(result.min_rows, 'row')} of its parent technique."
        if uncounted := [one.name for one in targets if one.uncounted_steps]:
            rule += f" Labels without a count are taken to have enough, in {listed(uncounted, most=3)}."
        title = "Techniques by use in intrusions and by rows"
        blocks += [Text(rule, quiet=True), Chart("techniques", title, figures.use_against_rows(result))]
    return Section(
        "targets", "Share of the visible steps", blocks, detail=len(targets) == 1 and bool(result.outcomes)
    )


def _untested(result: Relevance) -> Section:
    columns: list[str | Column] = [
        "Id",
        "Technique",
        Column("Visibility", minor=True),
        "Intrusions",
        "Before the damage",
        Column("Most rows", optional=True),
    ]
    rows: list[list[Cell]] = [
        [
            *_technique(*result.visible_name(one)),
            _visibility(result, one),
            one.visible_in,
            one.before_damage_in,
            one.rows,
        ]
        for one in result.untested
    ]
    title = f"Commonest techniques {'without a rule' if result.of_rules else 'that are untested'}"
    return Section("untested", title, [Table("untested", columns, rows, preview=8)] if rows else [])


def _visibility(result: Relevance, technique: TechniqueUse) -> str:
    id = result.visible_name(technique)[0]
    steps = (step for intrusion in result.intrusions for step in intrusion.graph if step.technique == id)
    return technique.visibility if id == technique.id else next(steps).visibility


def _additions(result: Relevance) -> Section:
    rows: list[list[Cell]] = [
        [
            Link(one.name, "dataset", one.id),
            one.id,
            one.steps,
            Number(one.tested_share),
            joined(Link(id, "technique", id) for id in one.techniques),
        ]
        for one in result.additions
    ]
    columns: list[str | Column] = [
        "Dataset",
        Column("Id", minor=True),
        "Adds steps",
        "Tested with it",
        "Techniques",
    ]
    blocks: list[Block] = [
        Table("additions", columns, rows, preview=5),
        Text(
            "Each by itself, from confirmed counts. `attackmap plan` combines them, and plans the rest.",
            quiet=True,
        ),
    ]
    return Section("additions", "Datasets that would add most", blocks if rows else [])


def _intrusions(result: Relevance) -> Section:
    columns: list[str | Column] = [
        "Intrusion",
        Column("Steps", minor=True),
        Column("Before the damage", frame_only=True),
        "Visible",
        Column(_tested(result), name="Tested"),
        Column("Outcome", optional=True),
        Column("First detected", optional=True),
    ]
    outcomes = [None, *_OUTCOMES]
    intrusions = sorted(result.intrusions, key=lambda one: (outcomes.index(one.outcome), one.undecided))
    rows: list[list[Cell]] = [
        [
            Link(one.name, "url", one.report)
            if one.report and one.report.startswith(("https://", "http://"))
            else one.name,
            one.steps,
            one.steps_before_damage,
            one.visible_steps,
            one.tested_steps,
            outcome_cell(one),
            first_detected_cell(one),
        ]
        for one in intrusions
    ]
    blocks: list[Block] = [Table("intrusions", columns, rows, preview=_MOST_GRAPHS)]
    if result.outcomes:
        said = "Missed: visible steps were tested, and none is detected. No evidence: none was tested."
        blocks.append(Text(said, quiet=True))
    if len(intrusions) > 1:
        spec = figures.all_intrusions(result, intrusions)
        blocks.append(
            Chart(
                "intrusions",
                "Intrusions as graphs of steps",
                spec,
                export_only=len(intrusions) > _MOST_GRAPHS,
            )
        )
    return Section("intrusions", "Intrusions", blocks, detail=not result.outcomes and len(intrusions) > 10)


def outcome_cell(intrusion: IntrusionResult) -> Cell:
    if intrusion.undecided:
        return State("undecided", "unsure")
    return intrusion.outcome and _OUTCOMES[intrusion.outcome]


def first_detected_cell(intrusion: IntrusionResult) -> Cell:
    if intrusion.first_detected is None:
        return None
    step = intrusion.graph[intrusion.first_detected]
    return [
        f"step {step.depth + 1}: " if intrusion.ordered else "",
        Link(step.name, "technique", step.technique),
    ]


def _variations(result: Relevance) -> Section:
    columns: list[str | Column] = [
        "Assumption",
        Column("Visible steps", minor=True),
        Column(_tested(result), name="Tested"),
        "Before the damage",
        Column("Median capture", optional=True),
        Column("Detects before the damage", optional=True),
    ]
    rows: list[list[Cell]] = [
        [
            one.name,
            one.visible_steps,
            Number(one.tested_share),
            Number(one.tested_share_before_damage),
            None if one.median_tested_share is None else Number(one.median_tested_share),
            one.outcomes.before_damage if one.outcomes else None,
        ]
        for one in result.variations
    ]
    return Section("variations", "How far the answer moves", [Table("variations", columns, rows)])


def _techniques(result: Relevance) -> Section:
    def state(technique: TechniqueUse) -> State:
        unseen = not technique.tested and not technique.visible_in and technique.intrusions
        own: StepState = "not_visible" if unseen else technique.state
        return State(figures.state_name(result, own), _TONES[own])

    columns: list[str | Column] = [
        "Id",
        "Technique",
        "Visibility",
        "Intrusions",
        Column("Visible in", minor=True),
        "State",
        Column("Most rows", optional=True),
        Column("In", optional=True, minor=True),
    ]
    rows: list[list[Cell]] = [
        [
            *_technique(one.id, one.name),
            one.visibility.replace("_", " "),
            one.intrusions,
            one.visible_in,
            state(one),
            one.rows,
            one.rows_in,
        ]
        for one in result.techniques
    ]
    return Section("techniques", "All techniques", [Table("techniques", columns, rows)], detail=True)


def _graphs(result: Relevance) -> Iterator[Chart]:
    """A chart's id is its intrusion's name, such as notpetya or cisa-iranian-apt."""
    taken = {"techniques", "intrusions", "targets", "untested", "additions", "variations"}
    for number, one in enumerate(result.intrusions, 1):
        id = re.sub(r"\W+", "-", one.name.casefold()).strip("-")
        id = f"{id}-{number}" if id in taken or not id else id
        taken.add(id)
        title = f"{one.name}, drawn by {one.author}" if one.author else one.name
        spec = figures.one_intrusion(result, one)
        yield Chart(id, title, spec, export_only=len(result.intrusions) > _MOST_GRAPHS)
