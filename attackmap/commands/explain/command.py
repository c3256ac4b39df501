"""Why a label maps as it does, and which labels map to a behaviour, technique or tactic."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Struct
from msgspec.structs import asdict, replace

from attackmap.commands.audit.summary import published_groups
from attackmap.core.command import command
from attackmap.core.document import Document
from attackmap.core.errors import AttackmapError, did_you_mean, option
from attackmap.core.names import fold
from attackmap.core.options import Option
from attackmap.core.phrases import counted, listed
from attackmap.io.options import ReadOptions
from attackmap.knowledge.base import Knowledge, KnowledgeOptions, origin
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.meaning import Meaning, Pair
from attackmap.knowledge.models import KnownError
from attackmap.knowledge.recognition import named_dataset
from attackmap.knowledge.visibility import Visibility, technique_visibility
from attackmap.mitre.release import parent_of


class ExplainedLabel(Meaning, kw_only=True):
    """A meaning and the datasets in which the label has it. With none, it is the meaning by name alone."""

    datasets: list[str]
    known_errors: list[KnownError]


class LabelUse(Struct, kw_only=True):
    """A catalogued label that has the behaviour or id in question, by its `primary` reading or another."""

    dataset: str
    variant: str
    label: str
    rows: int | None
    row_unit: str
    primary: bool


class Seen(Struct, kw_only=True):
    """Whether a network sensor can see a technique. With `from_parent`, it was not judged by itself."""

    visibility: Visibility
    reason: str
    from_parent: bool


class Explanation(Document, tag="attackmap.explain/1", kw_only=True):
    """`names` holds the name of every tactic, technique and behaviour that is mentioned."""

    subject: str
    verdict: str
    meanings: list[ExplainedLabel]
    uses: list[LabelUse]
    names: dict[str, str]
    visibility: dict[str, Seen] = {}


def _one_text(words: str | Sequence[str] | None) -> str | None:
    return words if words is None or isinstance(words, str) else " ".join(words)


@dataclass(frozen=True)
class ExplainOptions(KnowledgeOptions, ReadOptions):
    label: Annotated[
        str | None,
        Option(
            "A label, behaviour, ATT&CK id or dataset. By default, list the behaviours.",
            "LABEL",
            argument=True,
            repeated=True,
            parse=_one_text,
        ),
    ] = None


@command(
    ExplainOptions,
    without=["label_column", "day_first", "timezone", "stages"],
    examples=["PortScan --dataset cic-ids2017", "Reconnaissance", "T1110", "unsw-nb15"],
)
def explain(options: ExplainOptions) -> Explanation:
    """Why a label maps as it does, and which labels map to a technique.

    Without `dataset`, `label` is looked up in every dataset. A dataset alone gives all its labels.

    >>> attackmap.explain("PortScan", dataset="cic-ids2017").meanings[0].reason
    """
    knowledge, own, label, dataset, variant = (
        options.knowledge,
        options.own_mapping,
        options.label,
        options.dataset,
        options.variant,
    )
    if label and not dataset and knowledge.datasets.find(label):
        label, dataset = None, label
    named = named_dataset(knowledge, dataset, own)
    if variant and not named:
        raise AttackmapError(
            f"{option('variant')} needs a catalogued dataset.", fix=f"Name one with {option('dataset')}."
        )
    labeller = Labeller(knowledge, dataset, knowledge.variant(named, variant) if named else None, own)
    if label is not None:
        return explain_label(labeller if named else labeller.fitted([label]), label)
    return explain_dataset(labeller) if named or own else explain_behaviours(knowledge)


def explain_behaviours(knowledge: Knowledge) -> Explanation:
    """Every shared behaviour."""
    labeller = Labeller(knowledge.both)
    meanings = [_explained(labeller, id) for id in knowledge.behaviours]
    verdict = f"{len(meanings)} behaviours are shared by all datasets. A mapping file may name any of them."
    return _document(knowledge, "Behaviours", verdict, meanings)


def explain_dataset(labeller: Labeller) -> Explanation:
    """Every label of the labeller's variant, or else of its mapping."""
    mapped = labeller.mapping.labels if labeller.mapping else ()
    names = labeller.variant.label_names if labeller.variant else mapped
    labeller = labeller.fitted(names) if labeller.mapping else labeller
    meanings = [_explained(labeller, group.raw[0].text) for group in labeller.group(dict.fromkeys(names, 1))]
    subject = labeller.dataset.name if labeller.dataset else "The mapping"
    contested = sum(len(meaning.readings) > 1 for meaning in meanings)
    verdict = f"{subject} has {counted(len(meanings), 'label')}, {contested} with more than one mapping."
    return _document(labeller.knowledge, subject, verdict, meanings)


def explain_label(labeller: Labeller, text: str) -> Explanation:
    """A label under the labeller's dataset or mapping. With neither, all that the text can stand for."""
    knowledge = labeller.knowledge
    meaning = _explained(labeller, text)
    general = not labeller.dataset and meaning.basis != "user"
    known = meaning.basis != "none" or meaning.kind != "unmapped"
    meanings = [*([meaning] if known else []), *(_in_each_dataset(knowledge, text) if general else [])]
    if not meanings:
        raise _unknown(labeller, text)
    uses = list(_uses(knowledge, _akin_to(meaning))) if general else []
    return _document(knowledge, text, _verdict(knowledge, meanings), meanings, uses)


def _explained(labeller: Labeller, raw: str) -> ExplainedLabel:
    dataset, identity = labeller.dataset, labeller.identity(raw)
    errors = dataset.known_errors if dataset else []
    return ExplainedLabel(
        **asdict(labeller.resolve(raw)),
        datasets=[dataset.id] if dataset else [],
        known_errors=[error for error in errors if identity in map(labeller.identity, error.labels)],
    )


def _in_each_dataset(knowledge: Knowledge, text: str) -> list[ExplainedLabel]:
    """The label's meanings in the datasets that list it. Those that agree in every respect are joined."""
    alike: dict[str, ExplainedLabel] = {}
    # Datasets that take their labels from another come after it, so that its spelling and source stand.
    for dataset in sorted(knowledge.datasets.values(), key=lambda one: bool(one.labels_from)):
        found = _explained(Labeller(knowledge.of_domain(dataset.domain), dataset), text)
        if found.basis in ("catalogue", "authors"):
            key = repr((found.kind, found.readings, found.reason, found.confidence))
            first = alike.setdefault(key, replace(found, datasets=[], known_errors=[]))
            first.datasets.append(dataset.id)
            first.known_errors += found.known_errors
    return list(alike.values())


def _akin_to(subject: Meaning) -> Callable[[Meaning], list[bool]]:
    """A test of which readings of another label have the subject's ATT&CK id, or else its behaviour."""
    if subject.basis != "attack":
        return lambda other: [subject.behaviour is not None and other.behaviour == subject.behaviour]
    ids = {pair.technique or pair.tactic for pair in subject.readings[0]}

    def has_id(pair: Pair) -> bool:
        return bool(ids & {pair.tactic, pair.technique, parent_of(pair.technique or "")})

    return lambda other: [any(map(has_id, reading)) for reading in other.readings]


def _uses(knowledge: Knowledge, akin: Callable[[Meaning], list[bool]]) -> Iterator[LabelUse]:
    """The labels that pass a test, in the first variant of each dataset that has any."""
    for dataset in knowledge.datasets.values():
        for variant in dataset.variants:
            found = [
                LabelUse(
                    dataset=dataset.id,
                    variant=variant.id,
                    label=group.meaning.label,
                    rows=group.rows if variant.counts else None,
                    row_unit=dataset.row_unit,
                    primary=readings[0],
                )
                for group in published_groups(knowledge.of_domain(dataset.domain), dataset.id, variant.id)
                if any(readings := akin(group.meaning))
            ]
            yield from found
            if found:
                break


def _unknown(labeller: Labeller, text: str) -> AttackmapError:
    knowledge, dataset = labeller.knowledge, labeller.dataset
    labels = [name for one in ([dataset] if dataset else knowledge.datasets.values()) for name in one.labels]
    names = [*labeller.suggest(text), *(() if dataset else knowledge.datasets), *reversed(labels)]
    near = did_you_mean(text, {fold(name): name for name in names}.values())
    where = dataset.name if dataset else "the catalogue"
    return AttackmapError(
        f"'{text}' is not a label of {where}, a behaviour, or in ATT&CK {knowledge.release.version}.",
        fix=near or "An audit leaves such a label unmapped until a mapping file gives it a meaning.",
    )


def _verdict(knowledge: Knowledge, meanings: list[ExplainedLabel]) -> str:
    first = meanings[0]
    where = f" in {listed(first.datasets, most=3)}" if first.datasets else ""
    if first.readings:
        names = _names(knowledge, [first])
        pairs = [
            names[pair.tactic] + (f" ({pair.technique} {names[pair.technique]})" if pair.technique else "")
            for pair in first.readings[0]
        ]
        verdict = f"'{first.label}' counts as {listed(pairs)}{where}."
    else:
        verdict = f"'{first.label}' is {first.kind}{where}."
    differing = [id for other in meanings if _outcome(other) != _outcome(first) for id in other.datasets]
    return f"{verdict} It counts otherwise in {listed(differing, most=3)}." if differing else verdict


def _outcome(meaning: Meaning) -> tuple[str, set[str]]:
    return meaning.kind, set(meaning.primary_tactics)


def _names(knowledge: Knowledge, meanings: list[ExplainedLabel]) -> dict[str, str]:
    # ICS tactics are marked as such wherever the subject is not of that domain.
    release = knowledge.both.release
    tactics = release.tactics | knowledge.release.tactics
    pairs = [pair for meaning in meanings for reading in meaning.readings for pair in reading]
    return (
        {pair.tactic: tactics[pair.tactic].name for pair in pairs}
        | {pair.technique: release.techniques[pair.technique].name for pair in pairs if pair.technique}
        | {one.behaviour: knowledge.behaviours[one.behaviour].name for one in meanings if one.behaviour}
    )


def _document(
    knowledge: Knowledge,
    subject: str,
    verdict: str,
    meanings: list[ExplainedLabel],
    uses: Sequence[LabelUse] = (),
) -> Explanation:
    return Explanation(
        **origin(knowledge),
        subject=subject,
        verdict=verdict,
        meanings=meanings,
        uses=list(uses),
        names=_names(knowledge, meanings),
        visibility={
            pair.technique: Seen(**technique_visibility(pair.technique, knowledge.both.release)._asdict())
            for meaning in meanings
            for reading in meaning.readings[:1]
            for pair in reading
            if pair.technique
        },
    )
