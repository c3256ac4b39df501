"""From what each run and rule saw to the sensor's result, with its table of rule, run and alert."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from msgspec import Struct

from attackmap.commands.evaluate.sensor_result import Case, Sensor, SensorRun, SignatureResult, TechniqueTest
from attackmap.commands.rules.result import RuleCoverage
from attackmap.commands.rules.rule import Tags
from attackmap.commands.rules.tags import TagReader, share_a_technique
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.meaning import Meaning

_DAY_S = 86_400


class Outcome(Struct, kw_only=True):
    """What matching found. The alerts are counted by rule."""

    truth: Literal["schedule", "flows"]
    runs: list[SensorRun]
    true: Mapping[str, int]
    false: Mapping[str, int]
    unjudged: Mapping[str, int] = {}
    watched_s: float | None
    clock: str | None = None
    offset_s: int | None = None
    read_as: list[str] = []
    notes: list[str] = []


class FiredRule(NamedTuple):
    message: str = ""
    tags: Tags = Tags()
    in_rules: bool | None = None


def techniques_of(meaning: Meaning) -> list[str]:
    return [pair.technique for pair in meaning.primary if pair.technique]


def summarise(
    outcome: Outcome, fired: Mapping[str, FiredRule], coverage: RuleCoverage | None, knowledge: Knowledge
) -> Sensor:
    reader = TagReader(knowledge)
    signatures = [
        SignatureResult(
            id=id,
            message=rule.message,
            techniques=list(reader.place(rule.tags).techniques),
            true_alerts=outcome.true.get(id, 0),
            false_alerts=outcome.false.get(id, 0),
            unjudged_alerts=outcome.unjudged.get(id, 0),
            in_rules=rule.in_rules,
        )
        for id, rule in fired.items()
    ]
    signatures.sort(key=lambda one: (-one.false_alerts, -one.true_alerts, one.id))
    named = {signature.id: signature.techniques for signature in signatures}
    for run in outcome.runs:
        run.signatures = dict(sorted(run.signatures.items(), key=lambda item: (-item[1], item[0])))
        run.named_alerts = sum(
            n for id, n in run.signatures.items() if share_a_technique(named[id], run.techniques)
        )
    true, false, unjudged = (sum(one.values()) for one in (outcome.true, outcome.false, outcome.unjudged))
    sensor = Sensor(
        truth=outcome.truth,
        alerts=true + false + unjudged,
        true_alerts=true,
        false_alerts=false,
        unjudged_alerts=unjudged,
        watched_s=outcome.watched_s,
        false_alerts_per_day=false * _DAY_S / outcome.watched_s if outcome.watched_s else None,
        clock=outcome.clock,
        offset_s=outcome.offset_s,
        runs=outcome.runs,
        signatures=signatures,
    )
    chances = [run.chance for run in sensor.observed_runs if run.chance is not None]
    sensor.chance_rate = fmean(chances) if chances else None
    if coverage:
        sensor.rule_set, sensor.untagged_rules = coverage.name, coverage.rules - coverage.tagged_rules
        sensor.techniques = _technique_tests(sensor.observed_runs, named, coverage, knowledge)
    return sensor


def _technique_tests(
    runs: Sequence[SensorRun], named: Mapping[str, list[str]], coverage: RuleCoverage, knowledge: Knowledge
) -> list[TechniqueTest]:
    """Those that were run, in the order of their ids, then the others, with most rules first."""
    by_technique: dict[str, list[SensorRun]] = defaultdict(list)
    for run in runs:
        for technique in run.techniques:
            by_technique[technique].append(run)
    reader = TagReader(knowledge)
    rules: Counter[tuple[str, ...]] = Counter()
    for count in coverage.tags:
        rules[tuple(reader.place(Tags((), tuple(count.techniques))).techniques)] += (
            count.active - count.noalert
        )
    untested = [
        one for one in coverage.alerting_techniques if not share_a_technique([one.id], list(by_technique))
    ]

    def test(id: str, rules_for_it: int) -> TechniqueTest:
        own = by_technique.get(id, [])
        named_runs = sum(any(share_a_technique(named[rule], [id]) for rule in run.signatures) for run in own)
        others = [
            named[rule]
            for run in own
            for rule in run.signatures
            if not share_a_technique(named[rule], run.techniques)
        ]
        holds: dict[Case, bool] = {
            "fired": named_runs > 0,
            "silent_rule": rules_for_it > 0 and named_runs < len(own),
            "no_rule": not rules_for_it and not named_runs,
            "untested_rule": not own,
            "other_rule": any(others),
            "untagged_rule": not all(others),
        }
        return TechniqueTest(
            id=id,
            name=knowledge.release.full_name(id),
            rules=rules_for_it,
            runs=len(own),
            alerted_runs=sum(run.state == "alerted" for run in own),
            named_runs=named_runs,
            other_techniques=sorted({technique for techniques in others for technique in techniques}),
            cases=[case for case, held in holds.items() if held],
        )

    tested = [
        test(id, sum(n for tags, n in rules.items() if share_a_technique(tags, [id])))
        for id in sorted(by_technique)
    ]
    return tested + [test(one.id, one.alerting_rules) for one in untested]
