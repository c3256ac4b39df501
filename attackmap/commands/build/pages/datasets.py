"""The page of a dataset, and the home page of a site that is one dataset's own."""

from collections.abc import Iterator

from msgspec.structs import replace

from attackmap.commands.audit.exports import citations, hub_card
from attackmap.commands.audit.result import Audit, Label
from attackmap.commands.audit.view.card import Description, described
from attackmap.commands.audit.view.cells import EVIDENCE_NAMES
from attackmap.commands.audit.view.labels import counts_as, explained
from attackmap.commands.build.pages.downloads import EXPORTS, Download, exported
from attackmap.commands.build.pages.frame import Page, page_link, path_of
from attackmap.commands.build.pages.results import result_page
from attackmap.commands.build.result import CatalogueSite, Site, SiteEntry
from attackmap.core.names import fold
from attackmap.report.bibtex import bibliography
from attackmap.report.blocks import (
    Block,
    Cell,
    Chart,
    Column,
    Facts,
    Heat,
    Inline,
    Link,
    Number,
    Report,
    Section,
    Table,
    Text,
    joined,
    tactic_column,
)
from attackmap.report.cells import text


def pages(site: Site) -> Iterator[Page]:
    for id, entry in site.datasets.items():
        audit, stem = entry.document, path_of("dataset", id).removesuffix(".html")
        about = site.portraits[id].about if entry.own else described(audit)
        lead = _facts(site, audit, about)
        page = result_page(
            f"{stem}.html", audit, entry.name, "Dataset", entry.own, about=about, facts=lead, id=id
        )
        # Drawing a figure of each catalogued dataset would take a third of the build.
        sections = [one if entry.own else _without_charts(one) for one in page.report.sections]
        after_labels = [section.id for section in sections].index("by-label") + 1
        page.report.sections = [*sections[:after_labels], *_other_tables(entry), *sections[after_labels:]]
        if entry.own:
            kept = [
                one for one in page.downloads if one.label not in (EXPORTS["card"][0], EXPORTS["bibtex"][0])
            ]
            page.downloads = kept + _card_and_citation(site, id)
        yield page


def _without_charts(section: Section) -> Section:
    return replace(section, blocks=[block for block in section.blocks if not isinstance(block, Chart)])


def own_home(site: Site) -> Page:
    id = next(iter(site.portraits), None)
    if id is None:
        report = Report(
            title=site.config.title or "Results", verdict=site.config.description or "", sections=[]
        )
        return Page("index.html", report, "own_home", {"about": None})
    audit, about, whole = site.datasets[id].document, site.portraits[id].about, site.portraits[id].report
    report = replace(whole, sections=[section for section in whole.sections if section.id != "about"])
    context = {"about": about, "facts": _facts(site, audit, about), "files": _card_and_citation(site, id)}
    return Page("index.html", report, "own_home", context)


def _card_and_citation(site: Site, id: str) -> list[Download]:
    """The card and the BibTeX file, with what the config adds to the audit."""
    audit, portrait = site.datasets[id].document, site.portraits[id]
    stem = path_of("dataset", id).removesuffix(".html")
    cited = [(audit.name, portrait.about.citation)] if portrait.about.citation else []
    card = exported(stem, "card", hub_card(audit, portrait.about.licence, portrait.report))
    return [card, exported(stem, "bibtex", bibliography([*cited, *citations(audit)]))] if cited else [card]


def _facts(site: Site, audit: Audit, about: Description) -> Facts:
    steps, capture = audit.intrusion_steps, audit.about and audit.about.capture
    tested = (
        text(Number(steps.tested_share, digits=0))
        if steps and (not audit.about or audit.about.is_traffic)
        else None
    )
    testable = sum((tactic.testable_rows or 0) >= audit.rows_to_test for tactic in audit.tactics)
    relatives = [
        Link(entry.name, "dataset", id)
        for id, entry in site.datasets.items()
        if entry.document is not audit and entry.document.about and entry.document.about.capture == capture
    ]
    facts: list[tuple[str, Inline | None]] = [
        ("Year", str(dated.year) if (dated := audit.about or about.citation) else None),
        ("Tactics with rows to test", testable if audit.weightings.rows else None),
        (
            "Visible intrusion steps tested",
            page_link(tested, "intrusion") if tested and isinstance(site, CatalogueSite) else tested,
        ),
        ("Licence", about.licence),
        ("Same traffic as", joined(relatives) or None),
    ]
    return Facts([(name, fact) for name, fact in facts if fact is not None])


def further_labels(entry: SiteEntry[Audit]) -> list[tuple[Audit, Label]]:
    """The attack labels that the first table lacks, each with the table that has most of it."""
    first = {fold(label.label) for label in entry.document.labels}
    found: dict[str, list[tuple[Audit, Label]]] = {}
    for table in entry.other_tables:
        for label in table.labels:
            if label.kind != "benign" and fold(label.label) not in first:
                found.setdefault(fold(label.label), []).append((table, label))
    return [max(places, key=lambda place: place[1].rows or 0) for places in found.values()]


def _other_tables(entry: SiteEntry[Audit]) -> list[Section]:
    audits = [entry.document, *entry.other_tables]
    tactics = [
        one for at, one in enumerate(audits[0].tactics) if any(audit.tactics[at].share for audit in audits)
    ]
    shares: list[list[Cell]] = [
        [
            audit.variant,
            audit.rows,
            *(Heat(audit.balance.tactic(tactic.id).share or None) for tactic in tactics),
            Heat(audit.unmapped_share or None),
        ]
        for audit in audits
    ]
    heads = [tactic_column(tactic.id, tactic.name, tactic.stage) for tactic in tactics]
    caption = "Share of each table's attack rows, or of its labels where it has no counts. Tables overlap."
    blocks: list[Block] = [Table("tables", ["Table", "Rows", *heads, "Unmapped"], shares, caption)]
    labels: list[list[Cell]] = [
        [
            *(explained(table, label), table.variant, label.rows, counts_as(table, label)),
            *(label.confidence, EVIDENCE_NAMES.get(label.evidence)),
        ]
        for table, label in further_labels(entry)
    ]
    if labels:
        columns: list[str | Column] = [
            "Label",
            "Table",
            "Rows",
            "Counts as",
            *(Column(one, minor=True) for one in ("Confidence", "Evidence")),
        ]
        caption = f"Labels that '{entry.document.variant}' lacks, each in the table that has most of it"
        blocks.append(Table("further-labels", columns, labels, caption))
    command = f"`attackmap audit {entry.document.dataset}:{audits[-1].variant}` audits one table by itself."
    return (
        [Section("tables", "Other tables", [*blocks, Text(command, quiet=True)])]
        if entry.other_tables
        else []
    )
