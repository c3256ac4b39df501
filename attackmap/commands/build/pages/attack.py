"""The pages of tactics and techniques, and their two indexes."""

from collections.abc import Iterator, Sequence

from attackmap.commands.audit.result import weight_unit
from attackmap.commands.audit.view.cells import EVIDENCE_NAMES, visibility_text
from attackmap.commands.build.pages.frame import Page, page_link, path_of
from attackmap.commands.build.result import (
    CatalogueSite,
    Holding,
    Result,
    Standing,
    TacticIndex,
    TechniqueIndex,
)
from attackmap.commands.evaluate.result import GroupResult, TechniqueResult
from attackmap.commands.evaluate.view.cells import state
from attackmap.core.phrases import counted
from attackmap.knowledge.framework import CONCEPTUAL, Assessment
from attackmap.report.blocks import (
    Bar,
    Block,
    Cell,
    Column,
    Link,
    Number,
    Report,
    Section,
    Span,
    State,
    Table,
    Text,
    joined,
)

_STANDINGS: dict[Standing, State] = {
    "testable": State("yes", "good"),
    "uncounted": State("no confirmed count", "unsure"),
    "too_few": State("too few rows", "mixed"),
    "contested": State("another mapping", "absent"),
}
_HOLDING: list[str | Column] = [
    *("Dataset", "Share", Column("Of its", minor=True), "Rows"),
    Column("In the table", optional=True),
]
_SHARES_AND_ROWS = (
    "Shares are of a dataset's first table, and split a label between its tactics. Rows count in full, in "
    "the table that has most."
)
_ASSESSOR = {"paper": "the paper", "project": "this project"}


def pages(site: CatalogueSite) -> Iterator[Page]:
    yield _page("tactic", "index", _tactics(site))
    yield _page("technique", "index", _techniques(site))
    for id, tactic in site.atlas.tactics.items():
        yield _page("tactic", id, _tactic(site, tactic), tactic)
    for id, technique in site.atlas.techniques.items():
        yield _page("technique", id, _technique(site, technique), technique)


def full_name(site: CatalogueSite, id: str) -> str:
    """'Brute Force: Password Guessing', as ATT&CK writes a sub-technique."""
    technique = site.atlas.techniques[id]
    parent = site.atlas.techniques.get(technique.parent or "")
    return f"{parent.name}: {technique.name}" if parent else technique.name


def _page(kind: str, id: str, report: Report, subject: TacticIndex | TechniqueIndex | None = None) -> Page:
    context = {"kind": kind, "subject": subject, "evidence_names": EVIDENCE_NAMES}
    # A technique's tables are a few rows that other pages offer in full.
    return Page(path_of(kind, id), report, "attack", context, plain=isinstance(subject, TechniqueIndex))


def _if_any(
    id: str, columns: Sequence[str | Column], rows: list[list[Cell]], caption: str | None = None
) -> list[Block]:
    return [Table(id, columns, rows, caption)] if rows else []


def _categories(ids: Sequence[str]) -> list[Span]:
    return joined(Link(id, "category", id) for id in ids)


def _tactic_link(site: CatalogueSite, id: str) -> Link:
    return Link(site.atlas.tactics[id].name, "tactic", id)


def _seen_by(assessment: Assessment | None) -> Cell:
    if assessment is None:
        return State("not assessed", "absent")
    return _categories(assessment.categories) or "none: it happens on the host"


def _tactics(site: CatalogueSite) -> Report:
    rows: list[list[Cell]] = [
        [
            _tactic_link(site, id),
            tactic.stage,
            Bar(tactic.testable / tactic.captures, stage=tactic.stage, of=tactic.captures),
            "yes" if tactic.visible else "seldom",
            _categories(tactic.categories) or _seen_by(None),
        ]
        for id, tactic in site.atlas.tactics.items()
    ]
    columns: list[str | Column] = [
        "Tactic",
        Column("Stage", minor=True),
        "Captures that can test it",
        Column("Seen on a network", minor=True),
        Column("Could be seen by", minor=True),
    ]
    blocks: list[Block] = [Table("tactics", columns, rows), Text(CONCEPTUAL, quiet=True)]
    return Report(
        title="Tactics",
        verdict="A tactic is what an attacker is after at one step. Here they stand in ATT&CK's order, "
        "each with the catalogued captures that can test a detector on it.",
        sections=[Section("tactics", "", blocks)],
    )


def _techniques(site: CatalogueSite) -> Report:
    rows: list[list[Cell]] = [
        [
            Link(full_name(site, id), "technique", id),
            id,
            technique.datasets,
            len(_users(site, id)),
            technique.visibility.visibility.replace("_", " "),
            joined(_tactic_link(site, tactic) for tactic in technique.tactics),
        ]
        for id, technique in site.atlas.techniques.items()
    ]
    columns: list[str | Column] = [
        *("Technique", Column("Id", minor=True), "Datasets", "Intrusions"),
        *(Column("Visibility", facet=True), Column("ATT&CK lists it under", minor=True)),
    ]
    return Report(
        title="Techniques in use",
        verdict=f"The {len(rows)} techniques that this site's labels, rules, assessments and plans name, or "
        "that a network could show of an intrusion.",
        sections=[Section("techniques", "", [Table("techniques", columns, rows)])],
    )


def _users(site: CatalogueSite, id: str) -> list[Link]:
    """The documented intrusions with a step of the technique or of one of its sub-techniques."""
    return [
        Link(one.name, "intrusion", one.name)
        for one in site.intrusions.values()
        if any(step.technique.startswith(id) for step in one.graph)
    ]


def _in_the_wild(site: CatalogueSite, id: str) -> list[Block]:
    blocks: list[Block] = []
    if users := _users(site, id):
        blocks.append(
            Text(
                [
                    f"Used in {len(users)} of {len(site.intrusions)} documented intrusions: ",
                    *joined(users),
                    ".",
                ]
            )
        )
    rows: list[list[Cell]] = [
        [page_link(entry.name, "rules", set_id), rules]
        for set_id, entry in site.rule_sets.items()
        if (rules := sum(one.alerting_rules for one in entry.document.techniques if one.id.startswith(id)))
    ]
    return blocks + _if_any("rules", ["Rule set", "Alerting rules tagged with it"], rows)


def _tactic(site: CatalogueSite, tactic: TacticIndex) -> Report:
    sections = [
        Section("datasets", "Datasets", _tactic_shares(site, tactic)),
        Section("techniques", "Techniques", _tactic_techniques(site, tactic)),
        Section("models", "Models", _results(site, tactic.results)),
    ]
    return Report(
        title=tactic.name,
        verdict=tactic.verdict,
        sections=[section for section in sections if section.blocks],
    )


def _holding(site: CatalogueSite, holding: Holding, share: Bar) -> list[Cell]:
    audit = site.datasets[holding.dataset].document
    return [
        Link(site.datasets[holding.dataset].name, "section", holding.dataset),
        share,
        f"{weight_unit(audit.weighting, audit.row_unit)}s",
        Number(holding.rows, "count"),
        holding.table,
    ]


def _tactic_shares(site: CatalogueSite, tactic: TacticIndex) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            *_holding(site, holding, Bar(held.share, held.share_min, held.share_max, tactic.stage)),
            _STANDINGS[tactic.standings[holding.dataset]],
        ]
        for holding in tactic.holdings
        for held in site.datasets[holding.dataset].document.tactics
        if held.id == tactic.id
    ]
    return _if_any("datasets", [*_HOLDING, "Enough to test"], rows, _SHARES_AND_ROWS)


def _tactic_techniques(site: CatalogueSite, tactic: TacticIndex) -> list[Block]:
    rows: list[list[Cell]] = []
    for id, datasets in tactic.techniques.items():
        technique = site.atlas.techniques[id]
        assessment = next((one for one in technique.assessments if one.tactic == tactic.id), None)
        rows.append(
            [
                Link(id, "technique", id),
                Link(full_name(site, id), "technique", id),
                datasets,
                _seen_by(assessment),
                _ASSESSOR[assessment.by] if assessment else None,
            ]
        )
    table = Table("techniques", ["Id", "Technique", "Datasets", "Could be seen by", "Says"], rows)
    note = f"A dataset counts here only where its label's mapping names this tactic. {CONCEPTUAL}"
    return [table, Text(note, quiet=True)] if rows else []


def _results(site: CatalogueSite, results: Sequence[Result]) -> list[Block]:
    rows: list[list[Cell]] = []
    for one in results:
        entry, result = site.models[one.model], one.result
        rows.append(
            [
                Link(entry.name, "model", one.model),
                _tested_as(site, result),
                Bar(result.recall, result.low, result.high),
                entry.document.judged_on,
                counted(result.support, "run" if entry.document.by_runs else "row")
                if result.support
                else None,
                state(entry.document, result.state),
                ", ".join(result.labels),
            ]
        )
    columns: list[str | Column] = [
        *("Model", Column("Technique", optional=True), "Recall, with 95% interval"),
        *(Column("Kind", minor=True), "Tested on", "State", Column("Labels", minor=True)),
    ]
    return _if_any("models", columns, rows)


def _tested_as(site: CatalogueSite, result: GroupResult) -> Cell:
    """A model has a result for each sub-technique under each tactic."""
    if not isinstance(result, TechniqueResult):
        return None
    name = site.atlas.techniques[result.id].name
    return [
        Link(f"{result.id} {name}", "technique", result.id),
        f", {site.atlas.tactics[result.tactic].name}",
    ]


def _technique(site: CatalogueSite, technique: TechniqueIndex) -> Report:
    assessments: list[list[Cell]] = [
        [
            _tactic_link(site, tactic),
            _seen_by(found := next((one for one in technique.assessments if one.tactic == tactic), None)),
            _ASSESSOR[found.by] if found else None,
            found.reason if found else None,
        ]
        for tactic in technique.tactics
    ]
    verdict = technique.visibility
    seen: list[Block] = [
        Text(f"Visibility: {visibility_text(verdict.visibility, verdict.from_parent)}. {verdict.reason}"),
        Table("categories", ["Under", "Could be seen by", "Says", "Reason or condition"], assessments),
        Text(f"{CONCEPTUAL} Not assessed does not mean undetectable.", quiet=True),
    ]
    if technique.data_components:
        seen.append(
            Text(f"ATT&CK's analytics for it read: {', '.join(technique.data_components)}.", quiet=True)
        )
    shares = [
        _holding(site, holding, Bar(holding.share))
        for holding in technique.holdings
        if not all(ground.counted_as for ground in holding.grounds)
    ]
    children: list[list[Cell]] = [
        [Link(id, "technique", id), site.atlas.techniques[id].name, site.atlas.techniques[id].datasets]
        for id in technique.children
    ]
    sections = [
        Section("datasets", "Datasets", _if_any("datasets", _HOLDING, shares, _SHARES_AND_ROWS)),
        Section("intrusions", "Intrusions and rules", _in_the_wild(site, technique.id)),
        Section("parts", "Sub-techniques in use", _if_any("parts", ["Id", "Name", "Datasets"], children)),
        Section("categories", "Which detectors could see it", seen),
        Section("models", "Models", _results(site, technique.results)),
    ]
    return Report(
        title=full_name(site, technique.id),
        subtitle="ATT&CK has deprecated this technique." if technique.deprecated else None,
        verdict=technique.verdict,
        sections=[section for section in sections if section.blocks],
    )
