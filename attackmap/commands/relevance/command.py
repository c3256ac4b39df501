"""`attackmap relevance`."""

from dataclasses import dataclass
from typing import Annotated, Any

from attackmap.analysis.balance import ROWS_TO_TEST
from attackmap.commands.relevance import targets
from attackmap.commands.relevance.assessment import assess
from attackmap.commands.relevance.result import Relevance
from attackmap.core.command import command
from attackmap.core.errors import AttackmapError, option
from attackmap.core.options import COUNT, Option
from attackmap.core.phrases import listed
from attackmap.io.options import ReadOptions
from attackmap.knowledge.catalogue import dataset_ids
from attackmap.knowledge.threats import ThreatOptions, named_threats


@dataclass(frozen=True, kw_only=True)
class RelevanceOptions(ThreatOptions, ReadOptions):
    min_rows: Annotated[
        int, Option("The rows that a technique needs to count as tested.", "ROWS", bounds=COUNT)
    ] = ROWS_TO_TEST


@command(
    RelevanceOptions,
    without=["variant", "day_first", "timezone"],
    targets=Option(
        "Datasets (an id, a file or folder, or a saved audit), models (a saved evaluation or a published "
        "result's id) or rule sets. They count together. By default the whole catalogue.",
        "TARGET...",
        completions=dataset_ids,
    ),
    examples=[
        "",
        "cic-ids2017 unsw-nb15",
        "evaluation.json --out report.html",
        "flows.csv --threat APT29 --threat FIN7",
        "et-open-2023 --threat incident.afb",
    ],
)
def relevance(options: RelevanceOptions, *given: Any) -> Relevance:
    """How much of what real intruders do a dataset, model or rule set has tested.

    >>> attackmap.relevance("cic-ids2017").tested_share
    >>> attackmap.relevance(evaluation, threat="NotPetya").intrusions[0].outcome
    """
    reading = {name: getattr(options, name) for name in ("dataset", "label_column", "mapping")}
    if not given and (idle := [option(name) for name, value in reading.items() if value is not None]):
        raise AttackmapError(
            f"{listed(idle)}: there is no target to read.", fix="Name a file or a catalogue id."
        )
    documents = targets.documents(options, given, reading)
    knowledge = targets.shared_knowledge(options, documents)
    threats = named_threats(knowledge, options.threat)
    own = [targets.of_document(document, options.min_rows) for document in documents]
    result = assess(knowledge, own, threats, options.min_rows)
    result.inputs = list(dict.fromkeys(name for document in documents for name in document.inputs))
    audited = (document for document in documents if document.document_kind == "audit")
    result.read_as = [*dict.fromkeys(phrase for one in audited for phrase in one.read_as), *threats.read_as]
    return result
