"""The pages that hold the catalogue against documented intrusions: all of them, and each by itself."""

import shlex
from collections.abc import Iterator

from msgspec.structs import replace

from attackmap.commands.build.pages.downloads import of_document
from attackmap.commands.build.pages.frame import Page, path_of
from attackmap.commands.build.result import CatalogueSite
from attackmap.commands.relevance.result import IntrusionResult, JudgedStep, Relevance, TechniqueUse
from attackmap.commands.relevance.view import caveats, first_detected_cell, outcome_cell
from attackmap.core.phrases import counted, listed
from attackmap.mitre.release import parent_of
from attackmap.report import formats
from attackmap.report.blocks import Bar, Block, Cell, Column, Link, Report, Section, State, Table, Text

_MOST_USED, _MOST_HELD, _BEST_DATASETS = 8, 4, 5
_NOT_VISIBLE = State("not visible", "absent")


def pages(site: CatalogueSite) -> Iterator[Page]:
    result = site.relevance["enterprise"]
    whole = formats.report(result)
    sections = {section.id: section for section in whole.sections}
    titles = {"untested": "What no benchmark tests", "targets": "What each dataset tests", "variations": ""}
    shown = [
        replace(sections[id], title=title or sections[id].title)
        for id, title in titles.items()
        if id in sections
    ]
    report = replace(whole, title="Benchmarks against real intrusions", sections=shown)
    offered = list(of_document("intrusions/relevance", result))
    yield Page(path_of("intrusion", "index"), report, "intrusions", downloads=offered)
    for id, intrusion in site.intrusions.items():
        report = _intrusion(site, intrusion)
        yield Page(path_of("intrusion", id), report, "intrusion", {"intrusion": intrusion}, plain=True)


def use_against_captures(id: str, result: Relevance, users: str) -> Table:
    """The techniques that intruders use most, then those that most captures can test."""
    visible = [one for one in result.techniques if one.visible_in or one.visibility in ("network", "partial")]
    used = sorted(visible, key=lambda one: -one.visible_in)[:_MOST_USED]
    rest = (one for one in visible if one not in used)
    held = sorted(rest, key=lambda one: -(one.captures or 0))[:_MOST_HELD]
    total = len(result.intrusions)
    rows: list[list[Cell]] = [
        [
            Link(result.visible_name(one)[1], "technique", result.visible_name(one)[0]),
            Bar(one.visible_in / total, of=total),
            _captures(result, one),
        ]
        for one in used + sorted(held, key=lambda one: -one.visible_in)
    ]
    caption = (
        f"The {len(used)} visible techniques that intruders use most, then the {len(held)} others that most "
        "captures test"
    )
    return Table(id, ["Technique", f"{users} that use it", "Captures that test it"], rows, caption)


def _captures(result: Relevance, technique: TechniqueUse) -> Bar:
    total = result.captures.count if result.captures else 1
    value, low, high = (
        (count or 0) / total for count in (technique.captures, technique.captures_min, technique.captures_max)
    )
    return Bar(value, low, high, of=total)


def captures_note(result: Relevance) -> Text:
    return Text(
        f"A capture tests a technique with {counted(result.min_rows, 'row')} of it, or with a label whose "
        "count is unknown. Datasets drawn from the same traffic are one capture. Ranges span the listed "
        "mappings.",
        quiet=True,
    )


def projected(result: Relevance) -> Section:
    """What a model's results or a rule set's tags would mean for the intrusions."""
    covered = sorted(
        (one for one in result.intrusions if one.tested_steps), key=lambda one: one.outcome != "before_damage"
    )
    rows: list[list[Cell]] = [
        [
            Link(one.name, "intrusion", one.name),
            Bar(one.tested_share, of=one.visible_steps),
            outcome_cell(one),
            first_detected_cell(one),
        ]
        for one in covered
    ]
    columns: list[str | Column] = [
        "Intrusion",
        "Visible steps with a rule" if result.of_rules else "Visible steps tested",
        Column("Detected", optional=True),
        Column("First detected", optional=True, minor=True),
    ]
    table = Table("intrusions", columns, rows, preview=8)
    blocks: list[Block] = [
        Text(result.verdict),
        table,
        Text(" ".join([*result.notes, caveats(result)[0]]), quiet=True),
    ]
    return Section("intrusions", "Against real intrusions", blocks)


def _intrusion(site: CatalogueSite, intrusion: IntrusionResult) -> Report:
    result = site.relevance["enterprise"]
    graph = shlex.join(["attackmap", "relevance", "--threat", intrusion.name, "--out", "graph.html"])
    verdict = (
        f"A network could show {intrusion.visible_steps} of its {counted(intrusion.steps, 'step')}. "
        f"All public benchmarks together test {intrusion.tested_steps} of those."
    )
    if untested := dict.fromkeys(step.name for step in intrusion.graph if step.state == "untested"):
        verdict += f" None tests {listed(untested, 'or', most=3)}."
    steps: list[Block] = [
        _steps(site, intrusion),
        captures_note(result),
        Text(f"`{graph}` draws which step leads to which.", quiet=True),
    ]
    sections = [
        Section("steps", "Step by step", steps),
        Section("datasets", "Datasets that test most of it", _best_datasets(site, intrusion)),
        Section("detectors", "Models and sensors", _detectors(site, intrusion)),
    ]
    return Report(
        title=intrusion.name,
        verdict=verdict,
        sections=[section for section in sections if section.blocks],
        notes=caveats(result),
        caveat=caveats(result)[0],
    )


def _steps(site: CatalogueSite, intrusion: IntrusionResult) -> Table:
    result = site.relevance["enterprise"]
    uses = {technique.id: technique for technique in result.techniques}
    place = result.intrusions.index(intrusion)

    def row(at: int, step: JudgedStep) -> list[Cell]:
        states = [site.projections[id].intrusions[place].graph[at].state for id in site.rule_sets]
        return [
            Link(step.name, "technique", step.technique),
            step.depth + 1,
            "before" if step.before_damage else State("at or after", "mixed"),
            _captures(result, uses[parent_of(step.technique)]) if step.visible else _NOT_VISIBLE,
            f"{states.count('tested')} of {len(states)}" if step.visible else None,
        ]

    rows = [row(at, step) for at, step in enumerate(intrusion.graph)]
    columns: list[str | Column] = [
        "Technique",
        "Step",
        Column("The damage", minor=True),
        "Captures that test it",
        Column("Rule sets that name it", minor=True),
    ]
    return Table(
        "steps",
        columns,
        rows,
        "Steps with one number run side by side. Captures and rule sets count by parent technique.",
    )


def _best_datasets(site: CatalogueSite, intrusion: IntrusionResult) -> list[Block]:
    steps = [step for step in intrusion.graph if step.visible]
    tested = {
        id: [step for step in steps if parent_of(step.technique) in own] for id, own in site.tested.items()
    }
    best: dict[str | None, str] = {}
    for id in sorted(filter(tested.get, tested), key=lambda id: -len(tested[id])):
        about = site.datasets[id].document.about
        best.setdefault(about.capture if about else None, id)
    rows: list[list[Cell]] = [
        [
            Link(site.datasets[id].name, "dataset", id),
            Bar(len(tested[id]) / len(steps), of=len(steps)),
            "yes" if site.datasets[id].document.weightings.rows else State("no", "unsure"),
        ]
        for id in list(best.values())[:_BEST_DATASETS]
    ]
    columns = ["Dataset", "Visible steps tested", "Counts confirmed"]
    return [Table("datasets", columns, rows, "The best of each capture")] if rows else []


def _detectors(site: CatalogueSite, intrusion: IntrusionResult) -> list[Block]:
    rows: list[list[Cell]] = [
        [Link(site.models[id].name, "model", id), outcome_cell(one), first_detected_cell(one)]
        for id, result in site.projections.items()
        for one in result.intrusions
        if one.name == intrusion.name and one.outcome and one.tested_steps
    ]
    columns: list[str | Column] = ["Result", "Detected, at best", Column("First detected", optional=True)]
    table = Table("detectors", columns, rows, "Those that were tested on any of its visible steps")
    return [table] if rows else [Text("No result on this site was tested on any of its visible steps.")]
