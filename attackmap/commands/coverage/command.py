"""`attackmap coverage`, and the two reports that it gives in its place."""

from dataclasses import dataclass
from typing import Annotated, Any

from attackmap.commands.audit.command import audit
from attackmap.commands.audit.summary import audit_catalogued
from attackmap.commands.coverage.literature import input_guide, studies_of
from attackmap.commands.coverage.reach import assessed, coverage_of
from attackmap.commands.coverage.result import Coverage, InputGuide, Studies
from attackmap.core.command import command
from attackmap.core.errors import AttackmapError, option
from attackmap.core.options import Option
from attackmap.io.options import INPUT, ReadOptions
from attackmap.knowledge.base import KnowledgeOptions
from attackmap.knowledge.catalogue import dataset_ids


@command(KnowledgeOptions)
def studies(options: KnowledgeOptions) -> Studies:
    """The studies that Parlanti and Catania review, and their figures as far as those can be recomputed.

    >>> attackmap.studies().to_frame("studies")
    """
    knowledge = options.knowledge
    return studies_of(
        knowledge, [audit_catalogued(knowledge, id) for id in assessed(knowledge).review.most_used_datasets]
    )


@command(KnowledgeOptions, without=["stages"])
def input_schemes(options: KnowledgeOptions) -> InputGuide:
    """Find a model's category from the form of its input.

    >>> attackmap.input_schemes().to_frame()
    """
    return input_guide(options.knowledge)


@dataclass(frozen=True, kw_only=True)
class CoverageOptions(KnowledgeOptions, ReadOptions):
    dataset: Annotated[
        Any,
        Option(
            "Also show what this dataset can test: anything that `audit` takes.",
            "ID|FILE",
            INPUT,
            completions=dataset_ids,
        ),
    ] = None


@command(
    CoverageOptions,
    without=["day_first", "timezone"],
    targets=Option(
        "Categories of detector (S.1, S.2, T.1, T.2, T.3), or input schemes. By default all.", "CATEGORY..."
    ),
    instead={"inputs": input_schemes, "studies": studies},
    examples=["", "T.2 --dataset cic-ids2017", "--inputs", "S.1 --format navigator --out layer.json"],
)
def coverage(options: CoverageOptions, *categories: str) -> Coverage:
    """Which tactics and techniques each category of detector could see.

    >>> attackmap.coverage("T.2", dataset="cic-ids2017").categories[0].tested.techniques
    """
    described: dict[str, Any] = {
        "variant": options.variant,
        "label_column": options.label_column,
        "mapping": options.mapping,
    }
    if options.dataset is not None:
        audited = audit(options.dataset, labels_only=True, **described, **options.same_release)
        if audited.attack_domain != options.knowledge.release.domain:
            raise AttackmapError(
                f"{audited.name} is mapped to ATT&CK for ICS, which the paper does not assess.",
                fix="`attackmap audit` shows which of its techniques a network can see.",
            )
        return coverage_of(options.knowledge, categories, audited)
    if any(described.values()):
        raise AttackmapError(
            f"{option('variant')}, {option('label_column')} and {option('mapping')} describe a dataset.",
            fix=f"Add {option('dataset')}.",
        )
    return coverage_of(options.knowledge, categories)
