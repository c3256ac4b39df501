"""A sensor's evaluation, from its alerts and either kind of truth, or from the catalogue's facts."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import polars as pl

from attackmap.commands.evaluate.evaluation import EvaluatedModel, Judged, evaluation
from attackmap.commands.evaluate.options import EvaluateOptions, JudgingOptions
from attackmap.commands.evaluate.predictions import PredictedRows, evaluate_rows
from attackmap.commands.evaluate.result import Evaluation, Publication
from attackmap.commands.evaluate.results import columns
from attackmap.commands.evaluate.results.arrays import is_vector
from attackmap.commands.evaluate.sensor.alerts import AlertLog, read_alerts
from attackmap.commands.evaluate.sensor.by_flows import LabelledFlows, id_column
from attackmap.commands.evaluate.sensor.by_schedule import RUN_ROWS, match_runs
from attackmap.commands.evaluate.sensor.joining import CONNECTION
from attackmap.commands.evaluate.sensor.summary import FiredRule, Outcome, summarise, techniques_of
from attackmap.commands.evaluate.sensor_result import SensorRun
from attackmap.commands.evaluate.tally import Tally
from attackmap.commands.label.schedule import Schedule, require_same_clock
from attackmap.commands.label.schedule_files import read_schedule
from attackmap.commands.rules.command import already_counted, read_tagged
from attackmap.commands.rules.coverage import counted_again, of_rule_set
from attackmap.commands.rules.rule import Tags
from attackmap.commands.rules.tags import OwnTags
from attackmap.core.errors import AttackmapError, option
from attackmap.core.phrases import counted
from attackmap.io.formats import is_file, open_parts
from attackmap.io.part import NoTable, Part
from attackmap.io.roles import candidates
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.meaning import RawLabel
from attackmap.knowledge.sensors import SensorFacts


def evaluate_sensors(targets: Sequence[Any], options: EvaluateOptions) -> tuple[list[Judged], list[Any]]:
    """Each sensor's evaluation, and the targets that hold models' results to set beside them."""
    knowledge = options.knowledge
    schedule = None if options.schedule is None else read_schedule(options.schedule, knowledge, options)
    capture, models = _capture(targets, schedule, options)
    if capture is None and schedule is None:
        raise AttackmapError(
            "Alerts need a truth: a schedule, or labelled flows with their ids or addresses.",
            fix=f"Name the flows, or give {option('schedule')}. One without rows says that nothing was run.",
        )
    if capture and options.sensor_off:
        raise AttackmapError(
            f"{option('sensor_off')} goes with a schedule alone.",
            fix="Leave out the flows that the sensor did not see.",
        )
    for name in ("train", "validation", "threshold") if not models else ():
        if getattr(options, name) is not None:
            raise AttackmapError(
                f"{option(name)} is for a model, and there is only a sensor.", fix="Leave it out."
            )
    rules = _Rules(options)
    span = capture.span if capture else None
    if schedule and schedule.runs:
        span = min(run.start for run in schedule.runs), max(run.end for run in schedule.runs)
    sensors = [options.alerts] if options.pool else [[one] for one in options.alerts]
    logs = (read_alerts(files, span, options.alerts_timezone or options.timezone) for files in sensors)
    judged = [_judged(log, capture, schedule, rules, options) for log in logs]
    names = Counter(one.evaluation.model for one in judged)
    for one, files in zip(judged, sensors, strict=True):
        # Every Suricata calls its log eve.json.
        if names[one.evaluation.model] > 1:
            one.evaluation.model = "/".join(Path(files[0]).absolute().parts[-2:])
    return judged, models


def _capture(
    targets: Sequence[Any], schedule: Schedule | None, options: EvaluateOptions
) -> tuple[LabelledFlows | None, list[Any]]:
    """The flows among the targets, and the targets that `evaluate` should read for models."""
    with ExitStack() as stack:
        tables: dict[int, list[Part]] = {}
        for place, target in enumerate(targets):
            with suppress(*[NoTable] * (len(targets) > 1)):
                if is_file(target) or hasattr(target, "columns"):
                    tables[place] = stack.enter_context(open_parts(target))
        outputs = {place: _outputs(parts[0], options) for place, parts in tables.items()}
        flows = [place for place, parts in tables.items() if _holds_flows(parts[0], options)]
        if not flows:
            return None, list(targets)
        # Each model's file may hold the same flows again.
        flows = flows[:1] if outputs[flows[0]] else flows
        capture = LabelledFlows(
            [part for place in flows for part in tables[place]], outputs[flows[0]], schedule, options
        )
        lone = any(len(columns.value_columns(parts[0])) == 1 for parts in tables.values())
    given = options.predicted is not None or options.score is not None or any(map(is_vector, targets))
    # Predictions take their truth from the flows, while a report or a matrix has its own.
    needs_flows = given or lone or any(outputs.values())
    return capture, [target for place, target in enumerate(targets) if needs_flows or place not in flows]


def _holds_flows(part: Part, options: EvaluateOptions) -> bool:
    layout = options.own_mapping and options.own_mapping.layout
    has_addresses = any(candidates(part, "source", [layout.roles] if layout else []))
    # A dataset without a header gets its columns' names only once it is recognised.
    return (
        has_addresses
        or id_column(part) is not None
        or (part.headerless and len(part.columns) > len(CONNECTION))
    )


def _outputs(part: Part, options: EvaluateOptions) -> list[str]:
    """A score that the user did not name may be one of the flows' features."""
    given = (
        one for own in (options.predicted, options.score) for one in (own if isinstance(own, list) else [own])
    )
    named = [found for name in given if isinstance(name, str) and (found := part.lookup(name))]
    return named or [*columns.predictions_and_scores(part)[0], *columns.probabilities(part)]


class _Rules:
    """A rule's tags come from the user's mapping, else from its alerts, else from the rule files."""

    def __init__(self, options: EvaluateOptions):
        knowledge = options.knowledge
        for counts in filter(None, (already_counted(target, knowledge) for target in options.rules)):
            raise AttackmapError(
                f"holds counts, and {option('rules')} needs each rule's sid.",
                file=counts.name,
                fix="Name the rule files.",
            )
        self.own_tags = OwnTags(options.own_mapping, knowledge)
        rule_set = read_tagged(options.rules, self.own_tags) if options.rules else None
        self.coverage = of_rule_set(rule_set, knowledge) if rule_set else None
        self._by_id = {rule.id: rule for rule in rule_set.rules} if rule_set else {}

    def fired(self, log: AlertLog) -> dict[str, FiredRule]:
        found = {}
        for id in log.alerts["rule"].unique():
            (_, message, tags), rule = log.signatures[id], self._by_id.get(id)
            if rule and not tags.techniques:
                tags = rule.tags
            in_rules = bool(rule and rule.state == "alerting") if self.coverage else None
            found[id] = FiredRule(
                message or (rule.message if rule else ""), self.own_tags.of(id, "", tags), in_rules
            )
        return found


def _judged(
    log: AlertLog,
    capture: LabelledFlows | None,
    schedule: Schedule | None,
    rules: _Rules,
    options: EvaluateOptions,
) -> Judged:
    """Where there are both, the flows give the recalls, and the schedule the runs and the false alerts."""
    knowledge = options.knowledge
    subject = EvaluatedModel(model=log.name, category=options.category, row_unit="runs", read_as=log.read_as)
    subject.inputs, subject.notes = [*log.inputs], [*log.notes]
    planned = (tactic for run in (schedule.runs if schedule else ()) for tactic in run.tactics)
    labeller = Labeller(knowledge.holding(planned), mapping=options.own_mapping)
    outcomes = []
    if schedule:
        if log.clock and schedule.runs:
            require_same_clock(log.clock, schedule.clock)
        outcome, rows, labels = match_runs(log.alerts, schedule, labeller, options)
        outcomes.append(outcome)
        subject.inputs.append(schedule.name)
        subject.dated = schedule.scale != "day"
        if options.dataset and not capture and knowledge.datasets.find(options.dataset):
            subject.dataset = knowledge.dataset(options.dataset).id
    if capture:
        outcome, rows = capture.judge(log, 0 if schedule else options.offset)
        outcomes.append(outcome)
        labels, labeller, found = capture.labels, capture.labeller, capture.recognition
        subject.dataset, subject.dated = found.dataset.id if found.dataset else None, capture.dated
        subject.row_unit = f"{labeller.row_unit.removesuffix('s')}s"
        subject.inputs += capture.inputs
        subject.read_as = [*capture.read_as, *subject.read_as]
        subject.notes += [*([found.why] if found.dataset and not options.dataset else []), *capture.notes]
    fired = rules.fired(log)
    coverage = rules.coverage and counted_again(rules.coverage, labeller.knowledge)
    subject.sensor = sensor = summarise(outcomes[0], fired, coverage, labeller.knowledge)
    sensor.clock = sensor.clock or outcomes[-1].clock
    sensor.duplicate_alerts = int(log.alerts["copy"].sum())
    sensor.unreadable_lines, sensor.unreadable = log.unreadable_lines, log.unreadable
    subject.read_as += [phrase for outcome in outcomes for phrase in outcome.read_as]
    subject.notes += [*(note for outcome in outcomes for note in outcome.notes), *rules.own_tags.notes()]
    if rules.coverage:
        subject.inputs += rules.coverage.inputs
        subject.notes += rules.coverage.notes[: bool(rules.coverage.unreadable_lines)]
    if absent := sum(rule.in_rules is False for rule in fired.values()):
        subject.notes.append(
            f"Not active in the rules given: {absent:,} of the {counted(len(fired), 'rule')} that fired. "
            "The sensor ran others too."
        )
    return _analysed(rows, labels, labeller, subject, options)


def _analysed(
    rows: pl.DataFrame,
    labels: Sequence[RawLabel],
    labeller: Labeller,
    subject: EvaluatedModel,
    options: JudgingOptions,
) -> Judged:
    if rows.is_empty():
        return Judged(evaluation(Tally(labels=[], trial="run"), labeller.knowledge, subject, options))
    return evaluate_rows([PredictedRows(rows)], labels, labeller, subject, options)


def evaluate_catalogued(facts: SensorFacts, knowledge: Knowledge, options: JudgingOptions) -> Evaluation:
    labeller = Labeller(knowledge, facts.dataset)
    runs, rows = [], []
    for number, run in enumerate(facts.runs):
        start, end = (datetime.fromisoformat(time).replace(tzinfo=None) for time in (run.start, run.end))
        first = None if run.first_alert_s is None else start + timedelta(seconds=run.first_alert_s)
        rows.append(
            {
                "truth": number,
                "predicted": bool(run.alerts),
                "time": start,
                "end": end,
                "alert_time": first,
                "run": run.label,
            }
        )
        runs.append(
            SensorRun(
                run=run.label,
                label=labeller.resolve(run.label).label,
                techniques=techniques_of(labeller.resolve(run.label)),
                start=run.start,
                state="alerted" if run.alerts else "silent",
                alerts=sum(run.alerts.values()),
                delay_s=run.first_alert_s,
                chance=run.chance,
                signatures=run.alerts,
            )
        )
    true = sum((Counter(run.alerts) for run in facts.runs), Counter[str]())
    outcome = Outcome(
        truth="schedule", runs=runs, true=true, false=facts.false_alerts, watched_s=facts.watched_s
    )
    fired = {
        id: FiredRule(facts.messages.get(id, ""), Tags((), tuple(facts.techniques.get(id, ()))))
        for id in (*true, *facts.false_alerts)
    }
    subject = EvaluatedModel(
        model=facts.model,
        dataset=facts.dataset,
        row_unit="runs",
        sensor=summarise(outcome, fired, already_counted(facts.rule_set, knowledge), knowledge),
        publication=Publication(
            id=facts.id, test_set=facts.test_set, source=facts.source, peer_reviewed=False
        ),
        inputs=[facts.id],
        notes=[facts.scope],
    )
    labels = [RawLabel(run.label) for run in facts.runs]
    return _analysed(pl.DataFrame(rows, RUN_ROWS), labels, labeller, subject, options).evaluation
