"""All the faults of one knowledge file, ours or a user's."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, get_args

import msgspec

from attackmap.core.errors import AttackmapError, did_you_mean
from attackmap.core.names import fold
from attackmap.core.phrases import listed
from attackmap.knowledge import checks
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.faults import Fault, located, salvage
from attackmap.knowledge.files import examine
from attackmap.knowledge.label_index import full_entries
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.models import Behaviours, Dataset, Evidence, Labels, Mapping, Stages
from attackmap.knowledge.results import PublishedResult
from attackmap.knowledge.stages import stage_faults
from attackmap.knowledge.yaml_file import Place, YamlFile

_LINK = re.compile(r"https?://\S")


def lint_file(
    path: Path, models: Sequence[type], knowledge: Knowledge, roles: Collection[str]
) -> tuple[type | None, list[Fault]]:
    """Which of the models a file is, going by its keys, and its faults. `roles` are those of columns."""
    try:
        tree = YamlFile(path)
    except AttackmapError as error:
        return None, [Fault((), error.cause, error.fix, line=error.line)]
    keys = set(tree.value) if isinstance(tree.value, dict) else set()
    model = max(
        models, key=lambda model: len(keys & {one.encode_name for one in msgspec.structs.fields(model)})
    )
    value: Any
    value, faults = examine(tree, model)
    if value is not None:
        faults += _meaning_faults(value, path, knowledge)
        faults += _role_faults(value, roles)
    elif model is Dataset and not any(fault.place == ("format",) for fault in faults):
        labels, _ = salvage(tree.value.get("labels"), Labels)
        faults += checks.label_faults(labels or {}, ("labels",), knowledge.both)
    return model, located(faults, tree)


def _meaning_faults(value: object, path: Path, knowledge: Knowledge) -> Iterator[Fault]:
    if isinstance(value, Dataset | PublishedResult) and value.id != path.stem:
        yield Fault(
            ("id",), f"the id '{value.id}' is not the file's name.", f"Name the file {value.id}.yaml."
        )
    match value:
        case Mapping():
            yield from checks.mapping_faults(value, knowledge)
            yield from _stray_overrides(value, knowledge)
        case Dataset():
            yield from _dataset_faults(value, knowledge.of_domain(value.domain))
        case Behaviours():
            yield from _behaviour_faults(value, knowledge.both)
        case Stages():
            yield from stage_faults(value, knowledge.both.reader)
        case PublishedResult():
            yield from _result_faults(value, knowledge)


def _role_faults(value: object, roles: Collection[str]) -> Iterator[Fault]:
    if isinstance(value, Mapping | Dataset) and value.layout:
        for role in (role for role in value.layout.roles if role not in roles):
            fix = did_you_mean(role, roles) or f"Choose from {', '.join(roles)}."
            yield Fault(("layout", "roles", role), f"'{role}' is not a role.", fix)


def _stray_overrides(mapping: Mapping, knowledge: Knowledge) -> Iterator[Fault]:
    if mapping.dataset and knowledge.datasets.find(mapping.dataset):
        dataset = knowledge.dataset(mapping.dataset)
        labeller = Labeller(knowledge, dataset)
        for name in full_entries(mapping.labels):
            if labeller.resolve(name).basis == "none":
                cause = f"{dataset.name} has no label '{name}'."
                yield Fault(("labels", name), cause, did_you_mean(name, dataset.labels), warning=True)


def _dataset_faults(dataset: Dataset, knowledge: Knowledge) -> Iterator[Fault]:
    tables: list[tuple[Place, Labels]] = [(("labels",), dataset.labels)]
    tables += [(("variants", at, "meanings"), one.meanings) for at, one in enumerate(dataset.variants)]
    blocking = list(checks.layout_faults(dataset.layout, knowledge))
    if dataset.labels_from and dataset.labels_from not in knowledge.datasets:
        blocking.append(checks.unknown_dataset(dataset.labels_from, ("labels_from",), knowledge))
    yield from blocking
    for place, labels in tables:
        yield from checks.label_faults(labels, place, knowledge)
        yield from _ungrounded(labels, place)
        yield from _without_evidence(labels, place, dataset.label_source)
    if not dataset.variants:
        yield Fault(("variants",), "the dataset has no variant.", "Add one with its counts or labels.")
    if not blocking:
        yield from _variant_faults(knowledge.datasets.complete(dataset), knowledge)


def _ungrounded(labels: Labels, place: Place) -> Iterator[Fault]:
    for name, entry in full_entries(labels).items():
        by_authors = entry.by_authors or entry.evidence == "authors_label"
        if entry.reading and not by_authors and not (entry.reason and entry.confidence):
            fix = "Add a reason and a confidence, or name a behaviour."
            yield Fault((*place, name), f"'{name}' has a mapping of its own without grounds.", fix)
        if entry.kind == "unmapped" and not entry.reason:
            yield Fault((*place, name), f"'{name}' is unmapped without a reason.", "Say why.")


def _without_evidence(labels: Labels, place: Place, fallback: str | None) -> Iterator[Fault]:
    for name, entry in full_entries(labels).items():
        if not entry.evidence:
            fix = f"Add evidence: {listed(get_args(Evidence), 'or')}."
            yield Fault((*place, name), f"'{name}' has no evidence.", fix)
        elif entry.evidence != "name_only" and not _LINK.search(entry.source or fallback or ""):
            fix = "Add a source: a URL, with the section, file or cell. Or grade it name_only."
            yield Fault((*place, name), f"'{name}' has evidence that a reader cannot follow.", fix)


def _variant_faults(dataset: Dataset, knowledge: Knowledge) -> Iterator[Fault]:
    # Faulty entries have been reported. Here it matters only which labels are listed.
    def bare(labels: Labels) -> Labels:
        return {
            name: msgspec.structs.replace(entry, behaviour=None, reading=[], alternatives=[], kind="attack")
            for name, entry in full_entries(labels).items()
        }

    def lacks(labeller: Labeller, name: str) -> bool:
        return labeller.resolve(name).basis not in ("catalogue", "authors")

    dataset = msgspec.structs.replace(dataset, labels=bare(dataset.labels))
    for at, variant in enumerate(dataset.variants):
        place = ("variants", at)
        if any(other.id == variant.id for other in dataset.variants[:at]):
            yield Fault((*place, "id"), f"the variant '{variant.id}' is given twice.", "Rename one.")
        if bool(variant.counts) == bool(variant.labels):
            yield Fault(
                place, f"'{variant.id}' needs either counts or labels.", "Give exactly one of the two."
            )
        if variant.rows is not None and variant.rows != variant.total:
            cause = f"the counts add up to {variant.total:,}, not {variant.rows:,}."
            yield Fault((*place, "rows"), cause, "Correct them, or give the other total as published_rows.")
        labeller = Labeller(
            knowledge, dataset, msgspec.structs.replace(variant, meanings=bare(variant.meanings))
        )
        for index, name in enumerate(variant.label_names):
            if lacks(labeller, name):
                where = (*place, "counts", name) if variant.counts else (*place, "labels", index)
                fix = f"Add it under labels. {did_you_mean(name, dataset.labels)}".strip()
                yield Fault(where, f"'{name}' has no entry.", fix)
    for at, error in enumerate(dataset.known_errors):
        for name in (name for name in error.labels if lacks(Labeller(knowledge, dataset), name)):
            cause = f"'{name}' is not one of the dataset's labels."
            yield Fault(("known_errors", at, "labels"), cause, did_you_mean(name, dataset.labels))


def _behaviour_faults(file: Behaviours, knowledge: Knowledge) -> Iterator[Fault]:
    owners = {
        fold(name): id
        for id, behaviour in knowledge.behaviours.items()
        if id not in file.behaviours
        for name in (id, behaviour.name, *behaviour.aliases)
    }
    for id, behaviour in file.behaviours.items():
        place = ("behaviours", id)
        if not behaviour.reading:
            yield Fault((*place, "reading"), f"'{id}' has an empty reading.", "Give at least a tactic.")
        yield from checks.reading_faults(behaviour.reading, behaviour.alternatives, place, knowledge.reader)
        yield from checks.reading_faults(behaviour.from_inside, [], (*place, "from_inside"), knowledge.reader)
        if ics := behaviour.ics:
            reader = knowledge.of_domain("ics").reader
            yield from checks.reading_faults(ics.reading, ics.alternatives, (*place, "ics"), reader)
        for other in (other for other in behaviour.by_position.values() if other not in file.behaviours):
            yield from checks.behaviour_id_faults(other, (*place, "by_position"), knowledge)
        for name in (id, behaviour.name, *behaviour.aliases):
            if (owner := owners.setdefault(fold(name), id)) != id:
                yield Fault(place, f"'{name}' already means {owner}.", "Keep it in one behaviour.")


def _result_faults(result: PublishedResult, knowledge: Knowledge) -> Iterator[Fault]:
    if result.dataset not in knowledge.datasets:
        yield checks.unknown_dataset(result.dataset, ("dataset",), knowledge)
        return
    dataset = knowledge.datasets[result.dataset]
    labeller = Labeller(knowledge, dataset)
    for name in (name for name in result.labels if labeller.resolve(name).basis == "none"):
        yield Fault(
            ("labels", name), f"{dataset.name} has no label '{name}'.", did_you_mean(name, dataset.labels)
        )
