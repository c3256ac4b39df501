"""The report of `attackmap coverage --studies`."""

from attackmap.commands.audit.result import weight_unit
from attackmap.commands.coverage.result import CategoryCounts, Studies
from attackmap.report import plots
from attackmap.report.blocks import (
    Bar,
    Block,
    Bullets,
    Cell,
    Chart,
    Column,
    Heat,
    Link,
    Number,
    Report,
    Section,
    State,
    Table,
    Text,
    tactic_column,
)


def view(document: Studies) -> Report:
    missing = [
        f"Figure {figure.number}, {figure.title[0].lower()}{figure.title[1:]}. {figure.missing} "
        f"It reports: {figure.reported}"
        for figure in document.unrecoverable
    ]
    return Report(
        title="The framework paper's studies and figures",
        subtitle=document.citation.short,
        verdict=document.verdict,
        sections=[
            _by_year(document),
            _impact(document),
            _balances(document),
            _reach(document),
            Section("unrecoverable", "Figures that cannot be recomputed", [Bullets(missing)]),
            _studies(document),
        ],
    )


def _category(counts: CategoryCounts) -> Link:
    return Link(counts.id, "category", counts.id)


def _by_year(document: Studies) -> Section:
    years = list(document.categories[0].by_year)
    rows: list[list[Cell]] = [
        [_category(counts), counts.name, *counts.by_year.values(), counts.studies, counts.real_time]
        for counts in document.categories
    ]
    table = Table("years", ["Category", Column("Name", minor=True), *years, "All", "Real-time"], rows)
    points = [
        {"year": year, "category": counts.id, "studies": count}
        for counts in document.categories
        for year, count in counts.by_year.items()
    ]
    encoding = {
        "x": plots.names("year", years, labelAngle=0),
        "y": plots.amounts("studies", "Studies"),
        "color": plots.by_series("category", [counts.id for counts in document.categories]),
    }
    chart = Chart(
        "figure-3", "Studies by category and year", plots.plot(points, mark="bar", encoding=encoding)
    )
    return Section("years", "Figure 3: studies by category and year", [table, chart])


def _impact(document: Studies) -> Section:
    names = {tactic.id: tactic.name for tactic in document.tactics}
    rows: list[list[Cell]] = [
        [
            Link(dataset.name, "dataset", dataset.id),
            f"{weight_unit(check.weighting, dataset.row_unit)}s",
            Bar(check.share, check.share_min, check.share_max, "late"),
            Link(names[check.largest], "tactic", check.largest) if check.largest else None,
            State("holds", "good") if check.holds else State("does not hold", "bad"),
            Number(dataset.balances[check.weighting].unmapped_share),
        ]
        for dataset in document.datasets
        for check in (dataset.claim.checks if dataset.claim else [])
    ]
    table = Table(
        "impact",
        ["Dataset", "Counting", "Impact", "Largest tactic", "The claim", Column("Unmapped", minor=True)],
        rows,
    )
    lead = Text(
        "The paper says that Impact is usually the most represented tactic in its three most used datasets."
    )
    legend = Text(
        "The paper's text gives neither values nor a mapping, so these shares come from published "
        "label counts and this project's model-labelled mapping. Ranges span the other mappings.",
        quiet=True,
    )
    return Section("impact", "Figure 6: the lean to Impact", [lead, table, legend])


def _balances(document: Studies) -> Section:
    balances = {
        f"{dataset.name}, {weighting}": balance
        for dataset in document.datasets
        for weighting, balance in dataset.balances.items()
    }
    heads = [tactic_column(tactic.id, tactic.name, tactic.stage) for tactic in document.tactics]
    rows: list[list[Cell]] = [
        [
            name,
            *(Heat(share.share or None) for share in balance.tactics),
            Heat(balance.unmapped_share or None),
        ]
        for name, balance in balances.items()
    ]
    cells = [
        {"row": name, "column": tactic.name, "value": balance.tactic(tactic.id).share}
        for name, balance in balances.items()
        for tactic in document.tactics
        if balance.tactic(tactic.id).share
    ]
    spec = plots.heat_map(
        cells, list(balances), [tactic.name for tactic in document.tactics], "Share of attacks"
    )
    blocks: list[Block] = [
        Table("balances", ["Dataset", *heads, "Unmapped"], rows),
        Chart("figure-6", "Tactics of the three most used datasets", spec, export_only=True),
    ]
    return Section("balances", "Figure 6: every tactic", blocks, detail=True)


def _reach(document: Studies) -> Section:
    rows: list[list[Cell]] = [
        [_category(counts), counts.name, counts.techniques] for counts in document.categories
    ]
    spec = plots.plot(
        [{"category": counts.id, "techniques": counts.techniques} for counts in document.categories],
        bands=len(rows),
        mark="bar",
        encoding={"y": plots.names("category"), "x": plots.amounts("techniques", "Techniques")},
    )
    legend = "Counted from Tables 6 and 7, since the text does not give the plotted values."
    legend += f" {document.caveat}"
    blocks: list[Block] = [
        Table("reach", ["Category", "Name", "Techniques"], rows),
        Chart("figure-8", "Techniques that each category could see", spec),
        Text(legend, quiet=True),
    ]
    return Section("reach", "Figure 8: techniques within each category's reach", blocks)


def _studies(document: Studies) -> Section:
    rows: list[list[Cell]] = [
        [
            *(study.authors, str(study.year), Link(study.category, "category", study.category)),
            *("real-time" if study.real_time else "offline", study.classification, study.method),
            Link(study.title, "url", study.link) if study.title and study.link else study.title,
        ]
        for study in document.studies
    ]
    facets = (Column(title, facet=True) for title in ("Year", "Category", "Mode", "Classification"))
    table = Table("studies", ["Authors", *facets, "Method", Column("Title", minor=True, optional=True)], rows)
    note = (
        "The paper's text has no reference list. A title is given where a public bibliography has a work "
        "that fits the study's citation key, first author and year."
    )
    return Section("studies", f"The {len(rows)} studies", [table, Text(note, quiet=True)], detail=True)
