"""An evaluation as a DeTT&CT technique administration file (version 1.2) or a Navigator layer."""

from attackmap.commands.evaluate.result import Evaluation, TechniqueResult
from attackmap.core import phrases
from attackmap.knowledge.meaning import Pair
from attackmap.report.dettect import BASIC, FAIR, NONE, Detection, technique_administration
from attackmap.report.navigator import AMBER, DEEP, RED, Layer, LayerCell, layer, metadata, span


def dettect(document: Evaluation) -> bytes:
    # DeTT&CT knows a technique once, whatever its tactics.
    by_id: dict[str, list[TechniqueResult]] = {}
    for result in document.techniques:
        if result.recall is not None:
            by_id.setdefault(result.id, []).append(result)
    return technique_administration(
        document,
        document.model,
        f"{'Sensor' if document.sensor else 'Model'}: {document.model}",
        f"2 detected, 1 some {_unit(document)}s caught, -1 none caught",
        (_detection(document, results) for results in by_id.values()),
    )


def _unit(document: Evaluation) -> str:
    return "run" if document.by_runs else "row"


def _detection(document: Evaluation, results: list[TechniqueResult]) -> Detection:
    caught = any(result.recall for result in results)
    return Detection(
        id=results[0].id,
        name=results[0].name,
        score=FAIR if all(result.state == "detected" for result in results) else BASIC if caught else NONE,
        finding=" ".join(_finding(document, result) for result in results),
        comment=f"Tested on {document.dataset_name}." if document.dataset_name else "",
        settled=caught or (document.judged_on == "detection" and all(r.state == "missed" for r in results)),
    )


def _finding(document: Evaluation, result: TechniqueResult) -> str:
    rows = f" on {phrases.counted(result.support, _unit(document))}" if result.support else ""
    recall = phrases.percent(result.recall or 0)
    labels = phrases.listed(result.labels, most=8)
    return f"{result.state.capitalize()}: {document.judged_on} recall {recall}{rows} ({labels})."


def navigator(document: Evaluation) -> bytes:
    return layer(document, _layer(document))


def _layer(document: Evaluation) -> Layer:
    shortnames = {tactic.id: tactic.shortname for tactic in document.tactics}
    cells = [
        LayerCell(
            id=result.id,
            tactic=shortnames[result.tactic],
            score=result.recall,
            comment=phrases.listed(result.labels, most=20),
            metadata=metadata(
                {
                    "State": result.state,
                    "Rows": result.support,
                    "95% interval": span(result.low, result.high),
                    "Missed labels": phrases.listed(result.missed_labels, most=20),
                }
            ),
        )
        for result in document.techniques
    ]
    alone = {}
    for tactic in document.tactics:
        if recalls := [
            f"{one.label} {phrases.percent(one.recall)}"
            for one in document.labels
            if one.recall is not None and Pair(tactic.id) in one.reading
        ]:
            alone[tactic.id] = (
                f"Recall on {tactic.name} without a technique: {phrases.listed(recalls, most=5)}."
            )
    return Layer(
        name=f"{document.model}: {document.judged_on} recall",
        description=f"{document.verdict} Scores are recall, from 0 to 1; an untested technique has none.",
        cells=cells,
        colours=[RED, AMBER, DEEP],
        legend={"Recall 0%": RED, "Recall 50%": AMBER, "Recall 100%": DEEP},
        notes={tactic.name: tactic.state for tactic in document.tactics},
        tactics_alone=alone,
    )
