"""The reach of detector categories as a Navigator layer."""

from attackmap.commands.coverage.result import Coverage, Row
from attackmap.core import phrases
from attackmap.report.navigator import AMBER, DEEP, VIOLET, WHITE, Layer, LayerCell, layer, metadata


def navigator(document: Coverage) -> bytes:
    return layer(document, _layer(document))


def _layer(document: Coverage) -> Layer:
    shortnames = {tactic.id: tactic.shortname for tactic in document.tactics}
    names = {tactic.id: tactic.name for tactic in document.tactics}
    chosen = [reach.id for reach in document.categories]

    def cell(row: Row, technique: str) -> LayerCell:
        seeing = len(set(row.categories) & set(chosen))
        untested = seeing and row.evidence not in (None, "testable")
        return LayerCell(
            id=technique,
            tactic=shortnames[row.tactic],
            score=seeing if row.by == "paper" else None,
            color=(AMBER if untested else None) if row.by == "paper" else VIOLET if seeing else None,
            comment=row.reason or "",
            metadata=metadata(
                {
                    "Categories": " ".join(row.categories) or "none",
                    "Assessed by": "the paper" if row.by == "paper" else "attackmap (model-labelled)",
                    "In the dataset": (row.evidence or "").replace("_", " "),
                    "Labels": phrases.listed(row.labels, most=20),
                }
            ),
        )

    legend = {
        "In reach by the paper": DEEP,
        "Beyond reach by the paper": WHITE,
        "In reach by attackmap": VIOLET,
    }
    against = f" against {document.dataset.name}" if document.dataset else ""
    return Layer(
        name=f"Reach of {phrases.listed(chosen)}{against}",
        description=(
            f"{document.verdict} A score counts the chosen categories that could see a technique; one "
            f"without a score is not assessed by the paper. {document.caveat}"
        ),
        cells=[cell(row, row.technique) for row in document.assessments if row.technique],
        colours=[WHITE, DEEP],
        most=len(chosen),
        legend=legend | ({"In reach by the paper, but untested": AMBER} if document.dataset else {}),
        tactics_alone={
            row.tactic: f"The paper marks {names[row.tactic]} in general for {phrases.listed(seeing)}."
            for row in document.assessments
            if not row.technique and (seeing := [id for id in chosen if id in row.categories])
        },
        notes={"Source": document.citation.short},
    )
