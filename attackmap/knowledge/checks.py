"""Faults that a file's form cannot show: unknown ids, entries that contradict themselves or each other."""

from collections.abc import Iterator

from attackmap.core.errors import did_you_mean, option
from attackmap.core.names import fold
from attackmap.core.phrases import listed
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.faults import Fault, located, refusal
from attackmap.knowledge.files import MappingFile
from attackmap.knowledge.label_index import full_entries
from attackmap.knowledge.models import OWN_DATA, LabelEntry, Labels, Layout, Mapping, PairText
from attackmap.knowledge.pairs import PairReader, split_pair
from attackmap.knowledge.yaml_file import Place, YamlFile


def refuse_faulty(mapping: Mapping, knowledge: Knowledge) -> None:
    """Raise the first fault of a user's mapping, so that a mistyped id never passes as unmapped."""
    faults = [fault for fault in mapping_faults(mapping, knowledge) if not fault.warning]
    if faults and isinstance(mapping, MappingFile):
        raise refusal(located(faults, YamlFile(mapping.path)), mapping.path)
    if faults:
        raise refusal(faults, None)


def mapping_faults(mapping: Mapping, knowledge: Knowledge) -> Iterator[Fault]:
    if mapping.dataset and fold(mapping.dataset) != OWN_DATA and not knowledge.datasets.find(mapping.dataset):
        yield unknown_dataset(mapping.dataset, ("dataset",), knowledge)
    if mapping.layout:
        yield from layout_faults(mapping.layout, knowledge)
    yield from label_faults(mapping.labels, ("labels",), knowledge.both)
    for key, tags in mapping.rule_tags.items():
        # A rule, unlike a label, may serve all the tactics of its technique.
        doubtful = (tag for tag in tags if split_pair(tag)[0] or not knowledge.both.release.resolve(tag))
        yield from filter(None, (_pair_fault(tag, ("rules", key), knowledge.both.reader) for tag in doubtful))


def unknown_dataset(id: str, place: Place, knowledge: Knowledge) -> Fault:
    fix = did_you_mean(id, knowledge.datasets) or "`attackmap datasets` lists them."
    return Fault(place, f"'{id}' is not a catalogued dataset.", fix)


def layout_faults(layout: Layout, knowledge: Knowledge) -> Iterator[Fault]:
    if layout.like and layout.like not in knowledge.datasets:
        yield unknown_dataset(layout.like, ("layout", "like"), knowledge)
    for at, names in enumerate(layout.headerless):
        if layout.label_columns and not set(layout.label_columns) & set(names):
            cause = "these columns include none of the label columns."
            yield Fault(("layout", "headerless", at), cause, f"Name one {layout.label_columns[0]}.")


def label_faults(labels: Labels, place: Place, knowledge: Knowledge) -> Iterator[Fault]:
    for name, written in labels.items():
        if written is None:
            fix = "Give it a behaviour, an ATT&CK id or benign."
            yield Fault((*place, name), f"'{name}' has no meaning yet.", fix, warning=True)
    owners: dict[str, str] = {}
    for name, entry in full_entries(labels).items():
        yield from _entry_faults(name, knowledge.spelled_out(entry), (*place, name), knowledge)
        for spelling in (name, *entry.aliases):
            if (owner := owners.setdefault(fold(spelling), name)) != name:
                cause = f"'{spelling}' and '{owner}' are one label, since case and punctuation do not count."
                yield Fault((*place, name), cause, "Keep one of them.")


def _entry_faults(name: str, entry: LabelEntry, place: Place, knowledge: Knowledge) -> Iterator[Fault]:
    mapped = entry.behaviour or entry.reading
    if entry.behaviour and entry.reading:
        yield Fault(place, f"'{name}' has both a behaviour and a mapping.", "Keep one of them.")
    if mapped and entry.kind not in (None, "attack"):
        yield Fault(place, f"'{name}' is {entry.kind}, yet mapped to an attack.", "Remove one or the other.")
    if not mapped and (entry.alternatives or not entry.kind):
        yield Fault(place, f"'{name}' has no primary meaning.", "Give it a behaviour, a mapping or a kind.")
    if entry.behaviour:
        yield from behaviour_id_faults(entry.behaviour, (*place, "behaviour"), knowledge)
    yield from reading_faults(entry.reading, entry.alternatives, place, knowledge.reader)


def behaviour_id_faults(id: str, place: Place, knowledge: Knowledge) -> Iterator[Fault]:
    if id not in knowledge.behaviours:
        tactics = [tactic.name for tactic in knowledge.release.tactics.values()]
        fix = did_you_mean(id, [*knowledge.behaviours, *tactics, "benign"])
        cause = f"'{id}' is not a behaviour, a kind, or an ATT&CK id or name."
        yield Fault(place, cause, fix or "`attackmap explain` lists the behaviours.")


def reading_faults(
    reading: list[PairText], alternatives: list[list[PairText]], place: Place, reader: PairReader
) -> Iterator[Fault]:
    places: list[tuple[Place, list[PairText]]] = [((*place, "reading"), reading)]
    places += [((*place, "alternatives", at), other) for at, other in enumerate(alternatives)]
    for where, pairs in places:
        for at, text in enumerate(pairs):
            if fault := _pair_fault(text, (*where, at), reader):
                yield fault


def _pair_fault(text: PairText, place: Place, reader: PairReader) -> Fault | None:
    """Ids of another release are followed or dropped when they are read, so they only earn a warning."""
    release = reader.release
    tactic, technique = split_pair(text)
    if not tactic and not technique:
        fix = "Write a tactic and a technique as in TA0006/T1110.001, or either alone."
        return Fault(place, f"'{text}' is not an ATT&CK id.", fix)
    current = release.resolve(technique) if technique else None
    if not technique or not current:
        id = technique or tactic
        if id in release.tactics:
            return None
        elsewhere = any(id in other.tactics or id in other.techniques for other in release.others())
        fix = f"Check the id, or name its release with {option('attack')}."
        return Fault(place, f"{id} is not in ATT&CK {release.version}.", fix, warning=elsewhere)
    tactics = reader.tactics_of(current)
    choices = f"Write {listed((f'{id}/{current} ({release.tactics[id].name})' for id in tactics), 'or')}."
    if release.techniques[current].deprecated:
        return Fault(place, f"{current} is deprecated.", "Choose a current technique.", warning=bool(tactics))
    if not tactic and len(tactics) > 1:
        return Fault(place, f"{technique} serves several tactics.", choices)
    if tactic and not release.resolve_pair(tactic, technique):
        return Fault(place, f"{technique} is not under {tactic}.", choices)
    if current != technique or (tactic and tactic not in tactics):
        return Fault(place, f"ATT&CK {release.version} files {text} otherwise.", choices, warning=True)
    return None
