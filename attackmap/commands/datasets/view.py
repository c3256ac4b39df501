"""The report of `attackmap datasets`."""

from collections import defaultdict
from typing import get_args

from attackmap.analysis.balance import Share
from attackmap.commands.audit.view.cells import EVIDENCE_NAMES, cited
from attackmap.commands.datasets.result import DatasetRow, Datasets
from attackmap.core.phrases import listed
from attackmap.knowledge.models import Domain, Evidence
from attackmap.report import plots
from attackmap.report.blocks import (
    Cell,
    Chart,
    Column,
    Heat,
    Link,
    Number,
    Report,
    Section,
    Table,
    Text,
    tactic_column,
)


def view(document: Datasets) -> Report:
    return Report(
        title="Datasets",
        verdict=document.verdict,
        sections=[
            _overview(document),
            _shares(document, "enterprise", "tactics", "Shares by tactic"),
            *(
                [_shares(document, "ics", "ics-tactics", "Shares by ICS tactic")]
                if document.ics_tactics
                else []
            ),
            _evidence(document),
            _variants(document),
            _about(document),
        ],
    )


def _link(row: DatasetRow) -> Link:
    """A dataset as `audit` would be asked for it: with its variant, unless that is the default."""
    return Link(row.id if row.variant == row.variants[0].id else f"{row.id}:{row.variant}", "dataset", row.id)


def _overview(document: Datasets) -> Section:
    names = {tactic.id: tactic.name for tactic in (*document.tactics, *document.ics_tactics)}

    asked = [
        *(stage.capitalize() for stage in document.highlighted_stages),
        *(names[id] for id in document.highlighted),
    ]

    def figures(row: DatasetRow) -> list[Cell]:
        if asked:
            cells = [cell for stage in document.highlighted_stages for cell in _held(row, row.stage(stage))]
            for id in document.highlighted:
                # A name such as Discovery stands for the tactic of the dataset's own domain.
                own = next((share for share in row.tactics if names[share.id] == names[id]), None)
                cells += (
                    [Number(row.testable_rows.get(own.id, 0), "count"), Number(own.share)]
                    if own
                    else [None, None]
                )
            return cells
        if not row.leader:
            return [None, None, None]
        share = row.tactic(row.leader).share
        tied = sum(other.share == share for other in row.tactics) > 1
        leader = "several" if tied else Link(names[row.leader], "tactic", row.leader)
        return [leader, Number(share), Number(row.stage("early").share)]

    titles = [f"{name} {figure}" for name in asked for figure in ("rows", "share")]
    columns: list[str | Column] = [
        "Dataset",
        "Rows",
        *(titles or ["Largest tactic", "Its share", "Early share"]),
        *(
            Column(title, minor=True)
            for title in ("Times", "IPs", "Pcaps", "Year", "Tactics", "Unit", "Domain")
        ),
    ]
    rows: list[list[Cell]] = [
        [
            *(_link(row), row.rows, *figures(row)),
            *("yes" if has else None for has in (row.has_times, row.has_addresses, row.has_captures)),
            *(str(row.year), len(row.tactics_held), row.row_unit, row.domain),
        ]
        for row in document.datasets
    ]
    table = Table("datasets", columns, rows)
    return Section("datasets", "Catalogue", [table, Text(_key(document), quiet=True)] if rows else [table])


def _key(document: Datasets) -> str:
    """How to read the table. It names the units too, since a narrow terminal drops their column."""
    by_unit = defaultdict(list)
    for row in document.datasets:
        if row.rows is not None and row.row_unit != "flow":
            by_unit[row.row_unit].append(row.id)
    others = "; ".join(f"{unit}s in {listed(ids)}" for unit, ids in by_unit.items())
    by_labels = listed(row.id for row in document.datasets if row.weighting == "labels")
    return (
        f"Rows are flows{f', but {others}' if others else ''}. Shares are of attack and unmapped rows"
        f"{f', or of labels where no counts are confirmed ({by_labels})' if by_labels else ''}."
    )


def _held(row: DatasetRow, share: Share) -> list[Cell]:
    return [Number(share.weight, "count") if row.weighting == "rows" else None, Number(share.share)]


def _shares(document: Datasets, domain: Domain, id: str, title: str) -> Section:
    tactics = document.ics_tactics if domain == "ics" else document.tactics
    shown = [row for row in document.datasets if row.domain == domain]
    columns = [tactic_column(tactic.id, tactic.name, tactic.stage) for tactic in tactics]
    rows: list[list[Cell]] = [
        [_link(row), *(Heat(share.share or None) for share in row.tactics), Heat(row.unmapped_share or None)]
        for row in shown
    ]
    cells = [
        {"row": row.name, "column": tactic.name, "value": share.share}
        for row in shown
        for tactic, share in zip(tactics, row.tactics, strict=True)
        if share.share
    ]
    down, across = [row.name for row in shown], [tactic.name for tactic in tactics]
    spec = plots.heat_map(cells, down, across, "Share of attacks")
    chart = Chart(
        "ics-heat-map" if domain == "ics" else "heat-map",
        "Each dataset's attacks by tactic",
        spec,
        export_only=True,
    )
    table = Table(id, ["Dataset", *columns, "Unmapped"], rows)
    return Section(id, title, [table, chart], detail=True)


def _evidence(document: Datasets) -> Section:
    grades: tuple[Evidence, ...] = get_args(Evidence)
    rows: list[list[Cell]] = [
        [Link(row.id, "dataset", row.id), *(row.evidence.get(grade, 0) for grade in grades)]
        for row in document.datasets
        if row.evidence
    ]
    columns: list[str | Column] = ["Dataset", *(EVIDENCE_NAMES[grade].capitalize() for grade in grades)]
    table = Table("evidence", columns, rows, "Labels by what is known of them")
    return Section("evidence", "Evidence", [table], detail=True)


def _variants(document: Datasets) -> Section:
    rows: list[list[Cell]] = [
        [Link(row.id, "dataset", row.id), variant.id, variant.rows, variant.label_column, variant.note]
        for row in document.datasets
        for variant in row.variants
    ]
    columns: list[str | Column] = ["Dataset", "Variant", "Rows", "Label column", Column("Note", minor=True)]
    note = Text(
        "A dataset's first variant is its default. Variants overlap, so never add them up.", quiet=True
    )
    return Section("variants", "Variants", [Table("variants", columns, rows), note], detail=True)


def _about(document: Datasets) -> Section:
    rows: list[list[Cell]] = [
        [
            Link(row.name, "dataset", row.id),
            row.summary,
            cited(row.citation),
            row.capture,
            row.licence,
            Link(row.url, "url", row.url) if row.url else None,
        ]
        for row in document.datasets
    ]
    return Section(
        "about",
        "Descriptions",
        [
            Table(
                "about",
                [
                    "Dataset",
                    "What it is",
                    "Source",
                    *(Column(title, minor=True, optional=True) for title in ("Capture", "Licence", "Home")),
                ],
                rows,
            )
        ],
        detail=True,
    )
