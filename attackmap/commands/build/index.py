"""Indexes many audits and evaluations by tactic and technique, and sums up the catalogue."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import get_args

import msgspec

from attackmap.analysis.field import CaptureTally, leaders_sentence, one_per_capture, stages_sentence, tally
from attackmap.commands.audit.result import WEIGHTING_NAMES, Audit, AuditedTactic, Label, weight_unit
from attackmap.commands.build.result import (
    Atlas,
    Ground,
    Holding,
    Result,
    SiteEntry,
    Standing,
    TacticIndex,
    TechniqueIndex,
)
from attackmap.commands.evaluate.result import Evaluation
from attackmap.core.document import TacticRef
from attackmap.core.phrases import counted, listed, percent
from attackmap.knowledge.base import Knowledge, tactic_refs
from attackmap.knowledge.meaning import Pair
from attackmap.knowledge.models import Domain
from attackmap.knowledge.visibility import tactic_visibility, technique_visibility
from attackmap.mitre.release import ICS, parent_of

Datasets = Mapping[str, SiteEntry[Audit]]
Models = Mapping[str, SiteEntry[Evaluation]]

_SHORT: dict[Standing, str] = {
    "too_few": "too few",
    "uncounted": "it but no confirmed count",
    "contested": "it only under another mapping of a label",
}


def atlas(knowledge: Knowledge, datasets: Datasets, models: Models, others: Iterable[str] = ()) -> Atlas:
    """A technique is in use if a label, an assessment or a model's result names it, or `others` do."""
    knowledge, held = knowledge.both, holdings(datasets)
    assessed = knowledge.framework.paper + knowledge.framework.project
    named = {
        *held,
        *others,
        *(row.technique for row in assessed if row.technique),
        *(result.id for entry in models.values() for result in entry.document.techniques),
    }
    in_use = sorted(
        {id for name in named for id in (name, parent_of(name))} & set(knowledge.release.techniques)
    )
    techniques = {id: _technique(knowledge, id, in_use, held.get(id, []), datasets, models) for id in in_use}
    tactics = {
        tactic.id: _tactic(knowledge, tactic, held.get(tactic.id, []), techniques, datasets, models)
        for tactic in tactic_refs(knowledge)
    }
    counts = tallies(knowledge, datasets)
    return Atlas(
        finding=finding(knowledge, counts, tactics),
        tallies=counts,
        order=late_first(datasets),
        tactics=tactics,
        techniques=techniques,
    )


def _tactic(
    knowledge: Knowledge,
    tactic: TacticRef,
    held: list[Holding],
    techniques: Mapping[str, TechniqueIndex],
    datasets: Datasets,
    models: Models,
) -> TacticIndex:
    standings: dict[str, Standing] = {
        id: standing
        for id, entry in datasets.items()
        for one in entry.document.tactics
        if one.id == tactic.id and (standing := _standing(one))
    }
    domain: Domain = "ics" if knowledge.release.part_with(tactic.id).domain == ICS else "enterprise"
    by_capture: dict[str, list[Standing | None]] = defaultdict(list)
    for id, entry in datasets.items():
        about = entry.document.about
        # Alerts cannot test a network detector, but process readings are what many industrial ones see.
        fit = about is None or about.is_traffic or domain == "ics"
        if fit and not entry.own and domain in entry.document.attack_domain:
            by_capture[(about and about.capture) or id].append(standings.get(id))
    public = [min(found, key=[*get_args(Standing), None].index) for found in by_capture.values()]
    visible = tactic_visibility(tactic.id, knowledge.release).visible
    framework = knowledge.framework
    return TacticIndex(
        **msgspec.structs.asdict(tactic),
        verdict=_tactic_verdict(tactic.name, public)
        + " A network seldom shows it, so its absence is no gap." * (not visible),
        domain=domain,
        visible=visible,
        captures=len(public),
        testable=public.count("testable"),
        standings=standings,
        holdings=held,
        techniques={
            id: sum(_counts_under(holding, tactic.id) for holding in technique.holdings)
            for id, technique in techniques.items()
            if tactic.id in technique.tactics
        },
        categories=[id for id in framework.categories if tactic.id in framework.tactics_of(id)],
        results=[
            Result(model=id, result=result)
            for id, entry in models.items()
            for result in entry.document.tactics
            if result.id == tactic.id and result.state != "untested"
        ],
    )


def _standing(tactic: AuditedTactic) -> Standing | None:
    if tactic.presence == "present":
        return (
            "uncounted"
            if tactic.testable_rows is None and (tactic.rows is None or tactic.testable_in)
            else "testable"
        )
    return None if tactic.presence == "absent" else tactic.presence


def _tactic_verdict(name: str, standings: list[Standing | None]) -> str:
    def having(count: int) -> str:
        return "has" if count < 2 else "have"

    testable = standings.count("testable")
    others = [
        f"{count} {having(count)} {what}" for key, what in _SHORT.items() if (count := standings.count(key))
    ]
    return (
        f"Of {len(standings)} catalogued captures, {testable or 'none'} {having(testable)} enough rows "
        f"of {name} to test a detector on." + (f" Of the rest, {listed(others)}." if others else "")
    )


def _counts_under(holding: Holding, tactic: str) -> bool:
    return any(
        pair.tactic == tactic for ground in holding.grounds if not ground.counted_as for pair in ground.pairs
    )


def _technique(
    knowledge: Knowledge, id: str, in_use: list[str], held: list[Holding], datasets: Datasets, models: Models
) -> TechniqueIndex:
    technique = knowledge.release.techniques[id]
    primary = [one for one in held if not all(ground.counted_as for ground in one.grounds)]
    assessments = (knowledge.framework.assessment(tactic, id) for tactic in technique.tactics)
    return TechniqueIndex(
        id=id,
        name=technique.name,
        parent=parent_of(id) if id != parent_of(id) else None,
        children=[other for other in in_use if other != id and parent_of(other) == id],
        tactics=list(technique.tactics),
        deprecated=technique.deprecated,
        data_components=list(technique.data_components),
        visibility=technique_visibility(id, knowledge.release),
        verdict=_technique_verdict(primary, len(held) - len(primary), datasets),
        datasets=len(primary),
        holdings=held,
        assessments=[assessment for assessment in assessments if assessment],
        results=[
            Result(model=model, result=result)
            for model, entry in models.items()
            for result in entry.document.techniques
            if id in (result.id, parent_of(result.id)) and result.state != "untested"
        ],
    )


def _technique_verdict(primary: list[Holding], contested: int, datasets: Datasets) -> str:
    if not primary:
        others = f", but one in {counted(contested, 'dataset')} could be read so" if contested else ""
        return f"No label of any dataset here counts as this technique{others}."
    largest = datasets[primary[0].dataset]
    unit = weight_unit(largest.document.weighting, largest.document.row_unit)
    verb = "holds" if len(primary) == 1 else "hold"
    others = f", and {contested} more under another mapping of a label" if contested else ""
    share = f" It is largest in {largest.name}, at {percent(primary[0].share)} of its {unit}s."
    return f"{counted(len(primary), 'dataset')} {verb} this technique{others}." + share * bool(
        primary[0].share
    )


def holdings(datasets: Mapping[str, SiteEntry[Audit]]) -> dict[str, list[Holding]]:
    """By tactic or technique id, largest share first. A technique takes in its sub-techniques."""
    found = defaultdict(list)
    for dataset, entry in datasets.items():
        audit, best = entry.document, entry.document.testable()
        first = _grounds(audit, None)
        others = {other.variant: _grounds(other, other.variant) for other in entry.other_tables}
        for id in dict.fromkeys(id for table in (first, *others.values()) for id in table):
            table = best[id].variant if best[id].variant in others else None
            found[id].append(
                Holding(
                    dataset=dataset,
                    share=_share(audit, id),
                    rows=best[id].rows,
                    table=table,
                    grounds=first.get(id, []) + (others[table][id] if table else []),
                )
            )
    return {id: sorted(held, key=lambda one: (-one.share, -(one.rows or 0))) for id, held in found.items()}


def _share(audit: Audit, id: str) -> float:
    tactics = (tactic.share for tactic in audit.tactics if tactic.id == id)
    return sum(tactics) + sum(one.share for one in audit.techniques if id in (one.id, parent_of(one.id)))


def _ids(pair: Pair) -> set[str]:
    return {pair.tactic, pair.technique, parent_of(pair.technique)} if pair.technique else {pair.tactic}


def _reached(label: Label) -> Iterator[tuple[str, tuple[Pair, ...], tuple[Pair, ...]]]:
    """Each id that a label reaches, by which pairs, and its primary mapping where that is not among them."""
    everything = list(dict.fromkeys(pair for reading in label.readings for pair in reading))
    for id in sorted({id for pair in everything for id in _ids(pair)}):
        if primary := tuple(pair for pair in label.readings[0] if id in _ids(pair)):
            yield id, primary, ()
        else:
            yield id, tuple(pair for pair in everything if id in _ids(pair)), tuple(label.readings[0])


def _grounds(audit: Audit, table: str | None) -> dict[str, list[Ground]]:
    alike = defaultdict(list)
    for label in audit.labels:
        for reached in _reached(label):
            alike[reached, label.basis, label.confidence, label.reason, label.evidence, label.source].append(
                label
            )
    grounds = defaultdict(list)
    for ((id, pairs, counted_as), basis, confidence, reason, evidence, source), labels in alike.items():
        counts = [label.rows for label in labels]
        grounds[id].append(
            Ground(
                table=table,
                labels=[label.label for label in labels],
                rows=None if None in counts else sum(filter(None, counts)),
                pairs=list(pairs),
                counted_as=list(counted_as),
                basis=basis,
                confidence=confidence,
                reason=reason,
                evidence=evidence,
                source=source,
            )
        )
    return {id: sorted(found, key=lambda ground: bool(ground.counted_as)) for id, found in grounds.items()}


def tallies(knowledge: Knowledge, datasets: Datasets) -> list[CaptureTally]:
    """One for each weighting that the catalogue has."""
    left_out = knowledge.datasets.keys() - {dataset.id for dataset in one_per_capture(knowledge)}
    weightings = [
        entry.document.weightings for id, entry in datasets.items() if not entry.own and id not in left_out
    ]
    found = (tally(name, (one.available().get(name) for one in weightings)) for name in WEIGHTING_NAMES)
    return list(filter(None, found))


def finding(knowledge: Knowledge, counts: Sequence[CaptureTally], tactics: Mapping[str, TacticIndex]) -> str:
    first = counts[0]
    sentences = [leaders_sentence(knowledge, [first]), stages_sentence(first)]
    own = (tactic for tactic in tactics.values() if tactic.domain == knowledge.domain)
    if untestable := [tactic.name for tactic in own if tactic.visible and not tactic.testable]:
        sentences.append(
            f"None is known to have enough rows to test a detector on {listed(untestable, 'or')}."
        )
    return " ".join(filter(None, sentences))


def late_first(datasets: Mapping[str, SiteEntry[Audit]]) -> list[str]:
    """The datasets that hold attacks: the publisher's own first, and those without counts last."""

    def place(id: str) -> tuple[bool, bool, float, float]:
        audit = datasets[id].document
        early, _, late = audit.stages
        return not datasets[id].own, audit.weightings.rows is None, -round(late.share, 2), early.share

    return sorted((id for id, entry in datasets.items() if entry.document.weightings.labels.total), key=place)
