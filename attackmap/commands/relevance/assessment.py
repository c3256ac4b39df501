"""From targets and threats to the relevance document."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from statistics import median

from msgspec.structs import asdict, replace

from attackmap.analysis.relevance import (
    Evidence,
    Outcomes,
    Use,
    VisibleSteps,
    count_outcomes,
    first_detected,
    outcome,
    together,
    uses,
    with_enough,
)
from attackmap.commands.relevance.result import (
    Addition,
    Captures,
    IntrusionResult,
    JudgedStep,
    Relevance,
    TargetResult,
    TechniqueUse,
    Variation,
    VariationId,
)
from attackmap.commands.relevance.targets import Target, catalogue
from attackmap.commands.relevance.verdict import verdict
from attackmap.core.phrases import counted, listed
from attackmap.knowledge.base import Knowledge, origin, tactic_refs
from attackmap.knowledge.intrusions import Intrusion, corpus, documented
from attackmap.knowledge.threats import ALL_FLOWS, ALL_GROUPS, Threats, named_threats
from attackmap.knowledge.visibility import technique_visibility
from attackmap.mitre.release import Release, parent_of

EvidenceOf = Callable[[Sequence[Target]], Evidence]


def assess(knowledge: Knowledge, given: Sequence[Target], threats: Threats, least: int) -> Relevance:
    """Without targets, of the whole catalogue."""
    targets, intrusions = given or catalogue(knowledge, least), threats.intrusions
    evidence, used, visible = _pooled(targets), uses(intrusions), VisibleSteps(intrusions)
    steps = [step for intrusion in intrusions for step in intrusion.steps]
    singly = [_target(target, intrusions, visible, used) for target in targets]
    wants_data = given and any(target.kind != "rules" for target in given)
    result = Relevance(
        **origin(knowledge),
        **asdict(visible.against(evidence)),
        verdict="",
        subject=listed((one.name for one in given), most=3) or f"{len(targets)} catalogued datasets",
        threat=threats.title,
        credit=corpus().credit if any(one in intrusions for one in documented(knowledge)) else None,
        min_rows=least,
        steps=len(steps),
        steps_before_damage=sum(step.before_damage for step in steps),
        outcomes=_outcomes(intrusions, evidence),
        captures=_captures(targets, visible, used),
        targets=singly,
        intrusions=[_intrusion(intrusion, evidence, knowledge.release) for intrusion in intrusions],
        techniques=_techniques(targets, evidence, used, knowledge.release),
        additions=_additions(knowledge, evidence, intrusions, least) if wants_data else [],
        variations=list(_variations(knowledge, targets, intrusions, least)),
        tactics=tactic_refs(knowledge),
        notes=[*threats.notes, *(note for target in given for note in target.notes)],
    )
    if unknown := sum(step.visibility == "unknown" for step in steps):
        result.notes.append(
            f"{counted(unknown, 'step')} of techniques of unknown visibility count as not visible."
        )
    if result.captures:
        _count_captures(result.techniques, _by_capture(targets), least)
    result.verdict = verdict(result)
    return result


def _count_captures(
    techniques: Sequence[TechniqueUse], captures: Sequence[Sequence[Target]], least: int
) -> None:
    def testing(evidence_of: Callable[[Target], Evidence]) -> Counter[str]:
        return Counter(id for group in captures for id in together(list(map(evidence_of, group))).tested)

    reported = testing(lambda one: one.evidence)
    firm = testing(lambda one: one.under_every_mapping(least))
    possible = testing(lambda one: one.under_any_mapping(least))
    for one in techniques:
        one.captures, one.captures_min, one.captures_max = reported[one.id], firm[one.id], possible[one.id]


def _pooled(targets: Sequence[Target]) -> Evidence:
    return together([target.evidence for target in targets])


def _outcomes(intrusions: Sequence[Intrusion], evidence: Evidence) -> Outcomes | None:
    return count_outcomes(intrusions, evidence) if evidence.models else None


def _intrusion(intrusion: Intrusion, evidence: Evidence, release: Release) -> IntrusionResult:
    graph = [
        JudgedStep(**asdict(step), name=release.techniques[step.technique].name, state=evidence.state(step))
        for step in intrusion.steps
    ]
    found = outcome(intrusion, evidence) if evidence.models else None
    return IntrusionResult(
        **asdict(VisibleSteps([intrusion]).against(evidence)),
        name=intrusion.name,
        id=intrusion.id,
        scope=intrusion.scope,
        author=intrusion.author,
        report=intrusion.report,
        ordered=intrusion.ordered,
        steps=len(graph),
        steps_before_damage=sum(step.before_damage for step in graph),
        outcome=found,
        undecided=found == "missed" and not any(step.state in ("missed", "partial") for step in graph),
        first_detected=first_detected(intrusion, evidence),
        graph=graph,
    )


def _target(
    target: Target, intrusions: Sequence[Intrusion], visible: VisibleSteps, used: Container[str]
) -> TargetResult:
    counts = visible.against(target.evidence)
    return TargetResult(
        **asdict(counts),
        name=target.name,
        kind=target.kind,
        dataset=target.dataset,
        capture=target.capture,
        row_unit=target.row_unit,
        uncounted_steps=counts.tested_steps - visible.against(target.counted()).tested_steps,
        unused_row_share=_unused_row_share(target, used),
        outcomes=_outcomes(intrusions, target.evidence),
    )


def _unused_row_share(target: Target, used: Container[str]) -> float | None:
    """A label that names a tactic alone may be any of its techniques, so it is not called unused."""
    labels = target.tables[0].labels if target.tables else []
    if not labels or any(label.rows is None for label in labels):
        return None
    unused = (
        label
        for label in labels
        if all(pair.technique and parent_of(pair.technique) not in used for pair in label.readings[0])
    )
    return sum(label.rows or 0 for label in unused) / sum(label.rows or 0 for label in labels)


def _by_capture(targets: Sequence[Target]) -> list[list[Target]]:
    """A capture whose labels name no technique may hold any, so it is left out rather than taken for 0."""
    groups: dict[str | int, list[Target]] = defaultdict(list)
    for place, target in enumerate(targets):
        if target.kind == "dataset":
            groups[target.capture or place].append(target)
    return [
        group
        for group in groups.values()
        if any(found.labels for one in group for found in one.rows.values())
    ]


def _capture_shares(
    captures: Sequence[Sequence[Target]], visible: VisibleSteps, evidence_of: EvidenceOf
) -> list[float]:
    """The tested share of each capture, if there are several."""
    shares = (visible.against(evidence_of(group)).tested_share for group in captures)
    return [share for share in shares if share is not None] if len(captures) > 1 else []


def _captures(targets: Sequence[Target], visible: VisibleSteps, used: Container[str]) -> Captures | None:
    if not (shares := _capture_shares(_by_capture(targets), visible, _pooled)):
        return None
    of_datasets = (
        [share for target in group if (share := _unused_row_share(target, used)) is not None]
        for group in _by_capture(targets)
    )
    unused = [median(own) for own in of_datasets if own]
    return Captures(
        count=len(shares),
        median_tested_share=median(shares),
        best_tested_share=max(shares),
        counted=len(unused),
        median_unused_row_share=median(unused) if unused else None,
        tested_shares=sorted(shares, reverse=True),
    )


def _techniques(
    targets: Sequence[Target], evidence: Evidence, used: dict[str, Use], release: Release
) -> list[TechniqueUse]:
    held = {id for target in targets for id, found in target.rows.items() if found.labels}
    held |= {*evidence.tested, *(id for model in evidence.models for id in model)}
    found = []
    for id in {parent_of(id) for id in held} | set(used):
        use, state = used.get(id, Use()), evidence.of_technique(id)
        holders = [target for target in targets if id in target.rows and target.rows[id].labels]
        best = max(
            holders,
            key=lambda target: (id in target.evidence.tested, target.rows[id].rows or 0),
            default=None,
        )
        no_rows = 0 if any(target.kind == "dataset" for target in targets) else None
        found.append(
            TechniqueUse(
                id=id,
                name=release.techniques[id].name,
                tactics=list(release.techniques[id].tactics),
                visibility=technique_visibility(id, release).visibility,
                intrusions=use.intrusions,
                steps=use.steps,
                visible_in=use.visible_in,
                before_damage_in=use.before_damage_in,
                forms=[form for form, _ in use.forms.most_common()],
                tested=state != "untested",
                state=state,
                rows=best.rows[id].rows if best else no_rows,
                rows_in=best.name if best else None,
            )
        )
    return sorted(found, key=lambda one: (-one.intrusions, -one.steps, one.id))


def _additions(
    knowledge: Knowledge, evidence: Evidence, intrusions: Sequence[Intrusion], least: int
) -> list[Addition]:
    """The best dataset of each capture, by the steps that it adds."""
    lacking = [step for one in intrusions for step in one.steps if evidence.state(step) == "untested"]
    now = VisibleSteps(intrusions).against(evidence)
    best: dict[str | None, Addition] = {}
    for other in catalogue(knowledge, least):
        tested = other.counted().tested
        gained = Counter(parent for step in lacking if (parent := parent_of(step.technique)) in tested)
        if gained.total() > (best[other.capture].steps if other.capture in best else 0):
            best[other.capture] = Addition(
                id=other.dataset or "",
                name=other.name,
                steps=gained.total(),
                tested_share=(now.tested_steps + gained.total()) / now.visible_steps,
                techniques=[id for id, _ in gained.most_common()],
            )
    return sorted(best.values(), key=lambda addition: -addition.steps)


def _variations(
    knowledge: Knowledge, targets: Sequence[Target], intrusions: Sequence[Intrusion], least: int
) -> Iterator[Variation]:
    def varied(
        id: VariationId,
        name: str,
        evidence_of: EvidenceOf = _pooled,
        against: Sequence[Intrusion] = intrusions,
    ) -> Variation:
        visible, evidence = VisibleSteps(against), evidence_of(targets)
        shares = _capture_shares(_by_capture(targets), visible, evidence_of)
        return Variation(
            **asdict(visible.against(evidence)),
            id=id,
            name=name,
            median_tested_share=median(shares) if shares else None,
            outcomes=_outcomes(against, evidence),
        )

    def each(evidence_of: Callable[[Target], Evidence]) -> EvidenceOf:
        return lambda group: together(list(map(evidence_of, group)))

    def with_one_row(target: Target) -> Evidence:
        return target.evidence._replace(tested=target.evidence.tested | with_enough(target.rows, 1))

    yield varied("reported", "As reported")
    if any(target.kind != "rules" for target in targets):
        firm, possible = (
            each(lambda one: one.under_every_mapping(least)),
            each(lambda one: one.under_any_mapping(least)),
        )
        yield varied("every_mapping", "Only what every listed mapping gives", firm)
        yield varied("any_mapping", "All that any listed mapping gives", possible)
    if any(target.kind == "dataset" for target in targets):
        yield varied("any_rows", "One row is enough", each(with_one_row))
    if any(found.rows is None for target in targets for found in target.rows.values()):
        yield varied("counted_rows", "Only labels with confirmed counts", each(Target.counted))
    yield varied("exact", "Exact sub-techniques", lambda group: _pooled(group)._replace(exact=True))
    on_network = [
        replace(one, steps=[step for step in one.steps if step.visibility == "network"]) for one in intrusions
    ]
    yield varied("network", "Only steps that always cross the network", against=on_network)
    for corpus_name in (ALL_FLOWS, ALL_GROUPS) if documented(knowledge) else (ALL_GROUPS,):
        other = named_threats(knowledge, [corpus_name])
        if other.intrusions != intrusions:
            yield varied(corpus_name, f"Against {other.title}", against=other.intrusions)
