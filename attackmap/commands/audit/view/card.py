"""A dataset as its authors would present it: what it holds, how it was labelled, and what to beware of."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from attackmap.commands.audit.result import Audit, weight_unit
from attackmap.commands.audit.view import hygiene, labels, subtitle
from attackmap.commands.audit.view.cells import EVIDENCE_NAMES
from attackmap.core.phrases import counted, listed
from attackmap.knowledge.models import Citation
from attackmap.report.bibtex import bibliography
from attackmap.report.blocks import (
    Bar,
    Block,
    Bullets,
    Cell,
    Code,
    Column,
    Facts,
    Inline,
    Link,
    Number,
    Report,
    Section,
    Table,
    Text,
    rows_column,
)
from attackmap.report.formats import origin

_MOST_LABELS, _MOST_FINDINGS = 100, 6
_LACKS = {
    "absent": "No label stands for {}.",
    "contested": "Only another mapping of a label reaches {}.",
    "too_few": "There are too few rows to test {}.",
}


class Description(Struct, kw_only=True):
    """What the rows cannot tell. The names are those of the catalogue's files."""

    summary: str | None = None
    ground_truth: str | None = None
    licence: str | None = None
    url: str | None = None
    citation: Citation | None = None


def described(audit: Audit) -> Description:
    """As far as the catalogue knows the dataset."""
    return Description(**{name: getattr(audit.about, name, None) for name in Description.__struct_fields__})


def card_report(audit: Audit, about: Description, more: Sequence[Section] = ()) -> Report:
    """`more` has what an audit alone does not know."""
    facts: list[tuple[str, Inline | None]] = [
        ("Data", Link(about.url, "url", about.url) if about.url else None),
        ("Licence", about.licence),
    ]
    known = [(name, fact) for name, fact in facts if fact]
    opening: list[Block] = [Text(about.summary)] if about.summary else []
    citing = bibliography([(audit.name, about.citation)]).decode() if about.citation else ""
    sections = [
        Section("about", "About", [*opening, *[Facts(known)] * bool(known)]),
        Section("holds", "MITRE ATT&CK coverage", _coverage(audit)),
        Section("by-label", "How it was labelled", _labelling(audit, about)),
        Section("limits", "Before you train on it", _limits(audit)),
        *more,
        Section("citation", "Citation", [Code(citing)] if citing else []),
    ]
    return Report(
        title=audit.name,
        # How the files were recognised is for whoever ran the audit, not for those who read the card.
        subtitle=subtitle(replace(audit, recognised=None)),
        verdict=audit.verdict,
        sections=[section for section in sections if section.blocks],
        origin=origin(audit),
    )


def _coverage(audit: Audit) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            Link(f"{tactic.name} ({tactic.id})", "tactic", tactic.id),
            tactic.stage,
            Number(tactic.rows, "count"),
            Bar(tactic.share, tactic.share_min, tactic.share_max, tactic.stage),
        ]
        for tactic in audit.tactics
        if tactic.presence != "absent"
    ]
    if audit.unmapped_share:
        unmapped = audit.kind_rows.get("unmapped") if audit.kind_rows else None
        rows.append(["Unmapped", None, unmapped, Bar(audit.unmapped_share)])
    columns: list[str | Column] = [
        "Tactic",
        Column("Stage", minor=True),
        rows_column(audit.row_unit),
        "Share",
    ]
    caption = f"Shares are of {weight_unit(audit.weighting, audit.row_unit)}s."
    if any(tactic.share_max > tactic.share_min for tactic in audit.tactics):
        caption += " A range spans the other mappings of the labels."
    lacks = " ".join(
        wording.format(listed(names, "or"))
        for presence, wording in _LACKS.items()
        if (names := [one.name for one in audit.tactics if one.presence == presence and one.visible])
    )
    return [Table("tactics", columns, rows, caption), *[Text(lacks)] * bool(lacks)]


def _labelling(audit: Audit, about: Description) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            labels.explained(audit, label),
            label.rows,
            labels.counts_as(audit, label),
            label.confidence,
            EVIDENCE_NAMES.get(label.evidence) if label.readings else None,
        ]
        for label in audit.labels
    ]
    columns = [
        *(Column("Label"), rows_column(audit.row_unit), Column("Mapping")),
        *(Column(title, minor=True) for title in ("Confidence", "Evidence")),
    ]
    said = " ".join(filter(None, [about.ground_truth, labels.credit(audit)]))
    return [*[Text(said)] * bool(said), Table("labels", columns, rows, limit=_MOST_LABELS)]


def _limits(audit: Audit) -> list[Block]:
    items: list[Inline] = []
    if audit.hygiene:
        items += [audit.hygiene.verdict, *islice(hygiene.findings(audit, audit.hygiene), _MOST_FINDINGS)]
    if rare := [label.label for label in audit.labels if label.too_few]:
        least = counted(audit.rows_to_test, audit.row_unit)
        items.append(f"Too rare for a recall of their own, with under {least}: {listed(rare, most=4)}.")
    items += [*labels.error_list(audit.about.known_errors if audit.about else []).items, *audit.notes]
    return [Bullets(items)] if items else []
