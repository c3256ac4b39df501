"""The labels behind each figure, why each maps as it does, and what has been published of the dataset."""

import re
from collections import defaultdict
from collections.abc import Sequence

from attackmap.commands.audit.result import Audit, Label
from attackmap.commands.audit.view.cells import EVIDENCE_NAMES, cited, reading
from attackmap.core.phrases import listed
from attackmap.knowledge.models import KnownError
from attackmap.report.blocks import (
    Block,
    Bullets,
    Cell,
    Column,
    Explained,
    Facts,
    Inline,
    Link,
    Number,
    Section,
    Span,
    State,
    Table,
    Text,
    rows_column,
)
from attackmap.report.cells import linked

_CREDITS = {
    "catalogue": "attackmap's model-labelled mappings",
    "behaviour": "attackmap's model-labelled mappings",
    "authors": "the dataset's authors",
    "user": "the mapping given for this audit",
    "attack": "the ATT&CK ids and names in the data",
}


def labels(audit: Audit) -> Section:
    rows: list[list[Cell]] = [
        [
            explained(audit, label),
            label.rows,
            Number(label.share),
            counts_as(audit, label),
            label.confidence,
            EVIDENCE_NAMES.get(label.evidence),
            label.authors_stage,
        ]
        for label in audit.labels
    ]
    columns: list[str | Column] = [
        "Label",
        rows_column(audit.row_unit),
        "Share",
        "Counts as",
        Column("Confidence", minor=True),
        Column("Evidence", minor=True, optional=True),
        Column("Authors' stage", optional=True),
    ]
    blocks: list[Block] = [Table("labels", columns, rows, preview=16)]
    left = [
        label for label in audit.labels if label.kind == "unmapped" and label.basis != "none" and label.reason
    ]
    blocks += [Text(f"{label.label} is left unmapped. {label.reason}") for label in left[:3]]
    if sentence := credit(audit):
        blocks.append(Text(sentence, quiet=True))
    if audit.skipped:
        lines = listed(f"{skipped.reason} ({skipped.rows:,})" for skipped in audit.skipped)
        blocks.append(Text(f"Lines skipped as not data: {lines}.", quiet=True))
    if respelled := [label.label for label in audit.labels if len(label.spellings) > 1]:
        blocks.append(
            Text(f"Spelled in several ways, counted as one: {listed(respelled, most=5)}.", quiet=True)
        )
    return Section("by-label", "Labels", blocks)


def credit(audit: Audit) -> str:
    """Whose work the mappings are."""
    used = {label.basis for label in audit.labels if label.readings}
    credits = dict.fromkeys(credit for basis, credit in _CREDITS.items() if basis in used)
    return f"The tactics come from {listed(credits)}." if credits else ""


def label_anchor(label: str) -> str:
    return "label-" + re.sub(r"[^A-Za-z0-9 ]", lambda found: f"-{ord(found[0]):x}", label).replace(" ", "_")


def explained(audit: Audit, label: Label) -> Cell:
    """The label, which a page opens to its reason and source."""
    if not label.reason:
        return label.label
    source: list[Inline] = [["Source: ", *linked(label.source)]] if label.source else []
    return Explained(
        label.label, label_anchor(label.label), [[label.reason, *_other_readings(audit, label)], *source]
    )


def counts_as(audit: Audit, label: Label) -> Inline:
    if label.readings:
        return reading(audit, label.readings[0])
    return State("unmapped", "unsure") if label.kind == "unmapped" else label.kind


def unmapped(audit: Audit) -> Section | None:
    """The labels that a mapping file could settle."""
    unknown = [label for label in audit.labels if label.kind == "unmapped" and label.basis == "none"]
    if not unknown:
        return None
    rows: list[list[Cell]] = [
        [label.label, label.rows, ", ".join(label.suggestions) or None] for label in unknown
    ]
    advice = (
        "Give each a meaning in a mapping file, even the benign ones, and pass it as --mapping. "
        "--write-mapping mapping.yaml writes one to fill in."
    )
    table = Table("unmapped", ["Label", rows_column(audit.row_unit), "Might be"], rows, preview=16)
    return Section("unknown-labels", "Unknown labels", [table, Text(advice)])


def reasons(audit: Audit) -> Section | None:
    """Labels with the same grounds share a row."""
    alike: dict[tuple[tuple[Span, ...], str | None, str | None], list[str]] = defaultdict(list)
    for label in audit.labels:
        if label.kind != "benign" and label.basis != "none" and label.reason:
            reason = (label.reason, *_other_readings(audit, label))
            alike[reason, EVIDENCE_NAMES.get(label.evidence), label.source].append(label.label)
    rows: list[list[Cell]] = [
        [listed(names), list(reason), evidence, linked(source) if source else None]
        for (reason, evidence, source), names in alike.items()
    ]
    caption = "A mapping puts a label in ATT&CK's terms"
    table = Table("reasons", ["Labels", "Reason", Column("Evidence", optional=True), "Source"], rows, caption)
    return Section("why", "Why each label maps as it does", [table], detail=True) if rows else None


def _other_readings(audit: Audit, label: Label) -> list[Span]:
    others = [span for pairs in label.readings[1:] for span in ("; ", *reading(audit, pairs))]
    return [" Other mappings: ", *others[1:], "."] if others else []


def published(audit: Audit) -> Section | None:
    if not audit.published:
        return None
    return Section("published-counts", "Against the published counts", [Text(audit.published.verdict)])


def differences(audit: Audit) -> Section | None:
    if not audit.published or not audit.published.differences:
        return None
    rows: list[list[Cell]] = [
        [one.label, one.rows, one.published_rows] for one in audit.published.differences
    ]
    table = Table("published", ["Label", rows_column(audit.row_unit, "{} here"), "Published"], rows)
    return Section("count-differences", "Counts that differ from the published ones", [table], detail=True)


def known_errors(audit: Audit) -> Section | None:
    errors = audit.about.known_errors if audit.about else []
    return Section("known-errors", "Known errors", [error_list(errors)]) if errors else None


def error_list(errors: Sequence[KnownError]) -> Bullets:
    return Bullets([[f"{error.text} (", cited(error.citation), ")"] for error in errors])


def about(audit: Audit) -> Section | None:
    facts = audit.about
    if not facts:
        return None
    holds = {"times": facts.has_times, "addresses": facts.has_addresses, "captures": facts.has_captures}
    items: list[tuple[str, Inline | None]] = [
        ("Year", str(facts.year)),
        ("Row", audit.row_unit),
        ("Attacker", facts.attacker),
        ("Licence", facts.licence),
        ("Capture", facts.capture if facts.capture != audit.dataset else None),
        ("Home", Link(facts.url, "url", facts.url) if facts.url else None),
        *((name.capitalize(), "yes" if held else "no") for name, held in holds.items()),
    ]
    citation = facts.citation
    title = listed(filter(None, (citation.title, citation.venue)), "–")
    unchecked = "" if citation.checked else " Its title and authors are not checked against a source."
    rows: list[list[Cell]] = [
        [variant.id, variant.rows, variant.labels, variant.confirmed_by, variant.note]
        for variant in facts.variants
    ]
    columns: list[str | Column] = [
        "Variant",
        rows_column(audit.row_unit),
        "Labels",
        Column("Sources", minor=True),
        "Note",
    ]
    blocks: list[Block] = [
        Text(facts.summary + (f" Captured {facts.span}." if facts.span else "")),
        *([Text(f"Ground truth: {facts.ground_truth}")] if facts.ground_truth else []),
        Facts([(name, value) for name, value in items if value]),
        Text([cited(citation), f": {title}." if title else ".", unchecked]),
        Table("variants", columns, rows, "Variants overlap, so they are never added together"),
    ]
    return Section("about", f"About {facts.name}", blocks, detail=True)
