"""The report of `attackmap coverage`."""

from collections.abc import Sequence

from attackmap.commands.audit.result import weight_unit
from attackmap.commands.audit.view.cells import visibility_text
from attackmap.commands.coverage.result import Coverage, Crossed, Evidence, Reach, Row, Unassessed
from attackmap.core import phrases
from attackmap.core.document import TacticRef
from attackmap.report import plots
from attackmap.report.blocks import (
    Block,
    Bullets,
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
)

_EVIDENCE: dict[Evidence, State] = {
    "testable": State("testable", "good"),
    "too_few": State("too few rows", "unsure"),
    "contested": State("contested", "mixed"),
    "absent": State("absent", "absent"),
}


def view(document: Coverage) -> Report:
    one = document.categories[0] if len(document.categories) == 1 else None
    title = f"{one.id} {one.name}" if one else "Kinds of detector over ATT&CK"
    crossed = document.dataset
    if crossed:
        sections = [
            _tested(document, crossed),
            _held(document, crossed),
            _matrix(document),
            _paper(document, True),
        ]
    elif one:
        sections = [_paper(document, False), _matrix(document)]
    else:
        sections = [_summary(document), _matrix(document), _paper(document, True)]
    explained = _explained(document, detail=not one or bool(crossed))
    sections.insert(len(sections) if explained.detail else 0, explained)
    return Report(
        title=f"{title}, against {crossed.name}" if crossed else title,
        subtitle=f"After {document.citation.short}",
        verdict=document.verdict,
        sections=[*sections, _project(document)],
        notes=[
            document.caveat,
            f"It leaves out {document.not_assessed} techniques. They are not assessed, which does not make "
            "them undetectable.",
        ],
        caveat=document.caveat,
    )


def _reach_chart(counts: dict[str, dict[str, int]], tactics: Sequence[TacticRef]) -> plots.Spec:
    """For each category, a bar of its techniques in each tactic, coloured by stage."""
    rows = [
        {"category": category, "stage": tactic.stage, "place": place, "techniques": by_tactic[tactic.id]}
        for category, by_tactic in counts.items()
        for place, tactic in enumerate(tactics)
        if by_tactic.get(tactic.id)
    ]
    encoding = {
        "y": plots.names("category", list(counts)),
        "x": plots.amounts("techniques", "Techniques under each tactic, in lifecycle order"),
        "color": plots.by_stage(),
        "order": {"field": "place"},
    }
    mark = {"type": "bar", "stroke": plots.PAPER, "strokeWidth": 0.6}
    return plots.plot(rows, bands=len(counts) + 1, mark=mark, encoding=encoding)


def _category(reach: Reach) -> Link:
    return Link(reach.id, "category", reach.id)


def _technique(technique: str | None, name: str) -> Cell:
    # As a run of text, unlike a bare link, it may wrap in a narrow terminal.
    return [Link(f"{technique} {name}", "technique", technique)] if technique else name


def _tactic(document: Coverage, id: str) -> Link:
    return Link(next(tactic.name for tactic in document.tactics if tactic.id == id), "tactic", id)


def _summary(document: Coverage) -> Section:
    columns: list[str | Column] = [
        "Category",
        "Name",
        Column("Looks at", minor=True),
        "Techniques",
        "Tactics",
        "Studies",
    ]
    rows: list[list[Cell]] = [
        [
            _category(reach),
            reach.name,
            reach.looks_at,
            len(reach.techniques),
            len(reach.tactics),
            reach.studies,
        ]
        for reach in document.categories
    ]
    hint = Text("`attackmap coverage --inputs` finds a model's category from its input.", quiet=True)
    return Section("categories", "Categories", [Table("categories", columns, rows), hint])


def _matrix(document: Coverage) -> Section:
    named = [row for row in document.assessments if row.by == "paper" and row.technique]
    counts = {
        reach.id: {
            tactic.id: sum(row.tactic == tactic.id and reach.id in row.categories for row in named)
            for tactic in document.tactics
        }
        for reach in document.categories
    }
    assessed = {row.tactic for row in document.assessments if row.by == "paper"}

    heads = (Column(reach.id, link=_category(reach)) for reach in document.categories)
    rows: list[list[Cell]] = [
        [
            *(_tactic(document, tactic.id), tactic.stage),
            *(by_tactic[tactic.id] if tactic.id in assessed else None for by_tactic in counts.values()),
        ]
        for tactic in document.tactics
    ]
    general = [
        f"The paper marks {_tactic(document, row.tactic).text} for {phrases.listed(row.categories)} "
        "in general, and names no technique."
        for row in _shown(document, "paper")
        if not row.technique
    ]
    spec = _reach_chart(counts, document.tactics)
    blocks: list[Block] = [
        Table("tactics", ["Tactic", "Stage", *heads], rows),
        Text(" ".join(["A dash means not assessed.", *general]), quiet=True),
        Chart("reach", "Techniques that each category could see", spec, export_only=True),
    ]
    detail = len(document.categories) == 1 or bool(document.dataset)
    return Section("tactics", "Techniques within reach, by tactic", blocks, detail)


def _marks(row: Row) -> str:
    return " ".join(row.categories) or "none (on host)"


def _visibility(row: Row) -> str | None:
    return (
        None if row.visibility == "unknown" else visibility_text(row.visibility, row.visibility_from_parent)
    )


def _in_dataset(row: Row, evidence: Evidence) -> Cell:
    state = _EVIDENCE[evidence]
    return [state, f" in '{row.variant}'"] if row.variant else state


def _shown(document: Coverage, by: str) -> list[Row]:
    """With a choice of categories, only the rows that concern them."""
    rows = [row for row in document.assessments if row.by == by]
    chosen = {reach.id for reach in document.categories}
    if all(chosen >= set(row.categories) for row in rows):
        return rows
    return [row for row in rows if chosen & set(row.categories)]


def _paper(document: Coverage, detail: bool) -> Section:
    columns: list[str | Column] = ["Tactic", "Technique", "Categories", Column("Condition", minor=True)]
    columns.append(Column("Visibility", minor=True, optional=True))
    columns += ["In the dataset"] if document.dataset else []
    rows: list[list[Cell]] = [
        [
            *(_tactic(document, row.tactic), _technique(row.technique, row.name), _marks(row)),
            row.reason or "",
            _visibility(row),
            *([_in_dataset(row, row.evidence)] if row.evidence else []),
        ]
        for row in _shown(document, "paper")
    ]
    return Section("techniques", "The paper's techniques", [Table("techniques", columns, rows)], detail)


def _project(document: Coverage) -> Section:
    rows: dict[str | None, list[Row]] = {}
    for row in _shown(document, "project"):
        rows.setdefault(row.technique, []).append(row)
    table = Table(
        "project",
        [
            "Technique",
            Column("Under", minor=True),
            "Categories",
            "Reason",
            Column("Visibility", minor=True, optional=True),
        ],
        [
            [
                _technique(technique, same[0].name),
                ", ".join(_tactic(document, row.tactic).text for row in same),
                _marks(same[0]),
                same[0].reason,
                _visibility(same[0]),
            ]
            for technique, same in rows.items()
        ],
        "Model-labelled by this project, not the paper's",
    )
    lead = Text("Datasets hold techniques that the paper leaves out. No figure of the paper's counts these.")
    return Section("project", "This project's assessments", [lead, table], detail=True)


def _explained(document: Coverage, detail: bool) -> Section:
    blocks: list[Block] = []
    for reach in document.categories:
        facts = [
            f"Could catch: {reach.example}",
            f"Could miss: {reach.blind_spot}",
            f"Cost, by the paper: {reach.cost}.",
        ]
        blocks += [Text([_category(reach), f" {reach.name}. {reach.explanation}"]), Bullets(facts)]
    if len(document.categories) > 1:
        options = [
            [item.name, way.name, way.explanation] for item in document.dimensions for way in item.options
        ]
        caption = "The taxonomy's other two dimensions cut across the categories."
        blocks.append(Table("dimensions", ["Dimension", "Choice", "Meaning"], options, caption))
    return Section(
        "explained", "How it works" if len(document.categories) == 1 else "How each works", blocks, detail
    )


def _tested(document: Coverage, crossed: Crossed) -> Section:
    shares = ["Reach: paper", "Reach: project", "Beyond reach", "Not assessed"]
    columns: list[str | Column] = [
        "Category",
        "Could see",
        "Can test",
        Column("Tactics tested", minor=True),
        *shares,
    ]
    rows: list[list[Cell]] = [
        [
            *(_category(reach), len(reach.techniques), len(tested.techniques)),
            f"{len(tested.tactics)} of {len(reach.tactics)}",
            *(Number(tested.share_by_paper), Number(tested.share_by_project)),
            *(Number(tested.share_beyond), Number(tested.share_not_assessed)),
        ]
        for reach in document.categories
        if (tested := reach.tested)
    ]
    unit = weight_unit(crossed.weighting, crossed.row_unit)
    legend = (
        f"Counts are of the paper's techniques. Testing one takes {crossed.rows_to_test} rows, where "
        f"counts are known. Shares are of the dataset's {unit}s."
    )
    return Section(
        "tested", "What the dataset can test", [Table("tested", columns, rows), Text(legend, quiet=True)]
    )


def _held(document: Coverage, crossed: Crossed) -> Section:
    held = [row for row in document.assessments if row.evidence in ("testable", "too_few")]
    order = [tactic.id for tactic in document.tactics]
    items: list[Row | Unassessed] = [*held, *crossed.unassessed]
    rows: list[list[Cell]] = [
        [
            *(_tactic(document, item.tactic), _technique(item.technique, item.name), item.rows),
            _marks(item) + ("*" if item.by == "project" else "") if isinstance(item, Row) else "not assessed",
            phrases.listed(item.labels, most=8),
        ]
        for item in sorted(items, key=lambda item: order.index(item.tactic))
    ]
    columns: list[str | Column] = ["Tactic", "Technique", "Rows", "In reach of", Column("Labels", minor=True)]
    blocks: list[Block] = [Table("held", columns, rows) if rows else Text("No label is mapped to ATT&CK.")]
    if any(row.by == "project" for row in held):
        blocks.append(Text("A star marks this project's assessment, where the paper has none.", quiet=True))
    return Section("held", f"The techniques of {crossed.name}", blocks)
