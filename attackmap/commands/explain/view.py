"""The report of `attackmap explain`."""

from collections.abc import Sequence

from attackmap.commands.audit.view.cells import EVIDENCE_NAMES, cited, visibility_text
from attackmap.commands.explain.command import ExplainedLabel, Explanation
from attackmap.core.phrases import listed
from attackmap.knowledge.meaning import Pair
from attackmap.report.blocks import (
    Block,
    Bullets,
    Cell,
    Column,
    Inline,
    Link,
    Report,
    Section,
    Span,
    Table,
    Text,
)

# Past this many meanings, their grounds are shown only with --all.
_MOST_IN_FULL = 6
_CREDITS = {
    "catalogue": "model-labelled",
    "behaviour": "model-labelled",
    "authors": "the dataset's authors' own",
    "user": "from your mapping",
}


def view(document: Explanation) -> Report:
    brief = len(document.meanings) > _MOST_IN_FULL
    grounds = [_grounds(document, at) for at in range(len(document.meanings))]
    return Report(
        title=document.subject,
        verdict=document.verdict,
        sections=[
            _summary(document, detail=not brief),
            *([_reasons(document)] if brief else grounds),
            *_uses(document, primary=True),
            *_uses(document, primary=False),
        ],
    )


def _reading(document: Explanation, pairs: Sequence[Pair], named: bool) -> list[Span]:
    spans: list[Span] = []
    for pair in pairs:
        spans += [" + ", Link(document.names[pair.tactic], "tactic", pair.tactic)]
        if technique := pair.technique:
            text = f"{technique} {document.names[technique]}" if named else technique
            spans += [", " if named else " ", Link(text, "technique", technique)]
    return spans[1:]


def _heading(document: Explanation, meaning: ExplainedLabel) -> str:
    """What tells a meaning from the others: its label, or else its datasets."""
    if len({tuple(one.datasets) for one in document.meanings}) == 1 and len(document.meanings) > 1:
        return meaning.label
    if meaning.datasets:
        return f"In {listed(meaning.datasets, most=3)}"
    return "In your mapping" if meaning.basis == "user" else "By name alone"


def _summary(document: Explanation, detail: bool) -> Section:
    rows: list[list[Cell]] = [
        [
            _heading(document, meaning),
            _reading(document, meaning.readings[0], named=False) if meaning.readings else meaning.kind,
            meaning.confidence,
            EVIDENCE_NAMES.get(meaning.evidence),
            meaning.authors_stage,
            document.names.get(meaning.behaviour or ""),
        ]
        for meaning in document.meanings
    ]
    columns: list[str | Column] = [
        "Label",
        "Counts as",
        "Confidence",
        Column("Evidence", minor=True, optional=True),
        Column("Authors' stage", optional=True),
        Column("Behaviour", minor=True),
    ]
    return Section("meanings", "Meanings", [Table("meanings", columns, rows)], detail=detail)


def _reasons(document: Explanation) -> Section:
    rows: list[list[Cell]] = [
        [
            _heading(document, meaning),
            [span for pairs in meaning.readings[1:] for span in ("; ", *_reading(document, pairs, False))][
                1:
            ],
            meaning.reason,
            meaning.source,
        ]
        for meaning in document.meanings
        if meaning.reason
    ]
    table = Table("reasons", ["Label", "Other mappings", "Reason", Column("Source", minor=True)], rows)
    return Section("reasons", "Other mappings, reasons and sources", [table], detail=True)


def _grounds(document: Explanation, at: int) -> Section:
    meaning = document.meanings[at]
    items: list[Inline] = [
        ["Or: " if index else "Primary: ", *_reading(document, pairs, named=True)]
        for index, pairs in enumerate(meaning.readings)
    ] or [f"It is {meaning.kind}."]
    items += [
        f"Visibility of {pair.technique}: {visibility_text(seen.visibility, seen.from_parent)}. {seen.reason}"
        for pairs in meaning.readings[:1]
        for pair in pairs
        if (seen := document.visibility.get(pair.technique or ""))
    ]
    items += [
        ["Known error: ", error.text, " (", cited(error.citation), ")"] for error in meaning.known_errors
    ]
    blocks: list[Block] = [Bullets(items)]
    if meaning.reason:
        blocks.append(Text(meaning.reason))
    facts = {
        "Behaviour": meaning.behaviour,
        "Confidence": meaning.confidence,
        "Mapping": _CREDITS.get(meaning.basis) if meaning.readings else None,
        "Authors' stage": meaning.authors_stage,
        "Evidence": EVIDENCE_NAMES.get(meaning.evidence),
        "Source": meaning.source,
    }
    if footer := " ".join(f"{name}: {fact}." for name, fact in facts.items() if fact):
        blocks.append(Text(footer, quiet=True))
    return Section(f"meaning-{at + 1}", _heading(document, meaning), blocks)


def _uses(document: Explanation, primary: bool) -> list[Section]:
    rows: list[list[Cell]] = [
        [Link(use.dataset, "dataset", use.dataset), use.label, use.rows, use.row_unit, use.variant]
        for use in document.uses
        if use.primary == primary
    ]
    if not rows:
        return []
    columns: list[str | Column] = [
        "Dataset",
        "Label",
        "Rows",
        Column("Unit", minor=True),
        Column("Variant", minor=True),
    ]
    id, title = (
        ("uses", "Labels that map to it") if primary else ("contested", "Labels that could also map to it")
    )
    return [Section(id, title, [Table(id, columns, rows, preview=20)], detail=not primary)]
