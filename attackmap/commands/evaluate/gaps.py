"""Why each gap is likely there, and what to do about it."""

from collections import defaultdict
from functools import lru_cache

from attackmap.analysis.balance import ROWS_TO_TEST
from attackmap.analysis.testable import published_tables, testable
from attackmap.commands.evaluate.intervals import trials_needed, unrounded
from attackmap.commands.evaluate.result import Evaluation, Gap, GapReason, LabelResult, Surprise, TacticResult
from attackmap.commands.evaluate.sensor_result import Sensor
from attackmap.core.phrases import counted, listed, percent
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.meaning import Pair
from attackmap.knowledge.visibility import tactic_visibility

_MOST_NAMED = 3


def find_gaps(result: Evaluation, knowledge: Knowledge) -> list[Gap]:
    """Misses, undecided labels (those below the target first), untested tactics; each in lifecycle order."""
    order = [tactic.id for tactic in result.tactics]
    gaps = [
        _missed(label, result, knowledge) if label.state == "missed" else _undecided(label, result, knowledge)
        for label in result.labels
        if label.reading and label.state in ("missed", "undecided")
    ]
    gaps.sort(
        key=lambda gap: (gap.state != "missed", (gap.recall or 0) >= result.target, order.index(gap.tactic))
    )
    return gaps + [_untested(tactic, result, knowledge) for tactic in result.tactics if tactic.recall is None]


def find_surprises(result: Evaluation, knowledge: Knowledge) -> list[Surprise]:
    """Only the paper's own rows count, and only where it puts every part of a mapping out of reach."""
    if result.category is None:
        return []
    surprises = []
    for label in result.labels:
        if label.state != "detected" or label.recall is None or not label.reading:
            continue
        rows = [knowledge.framework.assessment(pair.tactic, pair.technique) for pair in label.reading]
        beyond = [row for row in rows if row and row.by == "paper" and result.category not in row.categories]
        if len(beyond) == len(rows):
            first = label.reading[0]
            surprises.append(
                Surprise(
                    label=label.label,
                    tactic=first.tactic,
                    technique=first.technique,
                    recall=label.recall,
                    categories=beyond[0].categories,
                )
            )
    return surprises


def _gap(label: LabelResult, reason: GapReason, explanation: str, next_step: str) -> Gap:
    pair = label.reading[0]
    return Gap(
        tactic=pair.tactic,
        technique=pair.technique,
        label=label.label,
        state=label.state or "undecided",
        recall=label.recall,
        reason=reason,
        explanation=explanation,
        next_step=next_step,
    )


def _missed(label: LabelResult, result: Evaluation, knowledge: Knowledge) -> Gap:
    pair = label.reading[0]
    assessed = knowledge.framework.assessment(pair.tactic, pair.technique)
    reach = assessed.categories if assessed else []
    judge = "The paper" if assessed and assessed.by == "paper" else "This project"
    if assessed and result.category and not _within_reach(label.reading, result.category, knowledge):
        step = (
            f"Try category {listed(reach, 'or')}."
            if reach
            else "Add host sensors: no network category sees it."
        )
        gap = _gap(
            label,
            "beyond_category",
            f"{judge} places {_name(pair, knowledge)} beyond {result.category}.",
            step,
        )
    elif result.sensor:
        gap = _gap(label, "model_misses", *_sensor_miss(label, result.sensor))
    elif label.seen is False:
        step = "More of the same training data will not help: add an anomaly detector, or data that holds it."
        gap = _gap(label, "unseen", "It never occurs in the training data.", step)
    elif result.judged_on == "identification":
        step = "Evaluate the confusion matrix or the predictions to tell which."
        gap = _gap(label, "model_misses", "The model misses or misnames it.", step)
    else:
        explanation = "The model misses it."
        if reach and result.category:
            explanation = (
                f"The model misses it, although {result.category} can reach {_name(pair, knowledge)}."
            )
        gap = _gap(label, "model_misses", explanation, _remedy(label, result))
    gap.categories = reach
    return gap


def _sensor_miss(label: LabelResult, sensor: Sensor) -> tuple[str, str]:
    runs = [run for run in sensor.observed_runs if run.label == label.label]
    tests = [test for test in sensor.techniques if test.id in {pair.technique for pair in label.reading}]
    if runs and all(run.state == "alerted" for run in runs):
        return (
            "Most of its flows raise no alert, but each run does.",
            "Check that the first alert comes in time.",
        )
    if any("silent_rule" in test.cases for test in tests):
        return (
            "The rules for it stayed silent.",
            "Check what they match, and that the sensor sees these hosts.",
        )
    if any("no_rule" in test.cases for test in tests):
        return "No rule is tagged with it.", "Write or enable one."
    return "The sensor misses it.", "Check that it has a rule for it (--rules), and sees these hosts."


def _remedy(label: LabelResult, result: Evaluation) -> str:
    if result.curves and (label.recall_at_fpr or 0) >= result.target:
        return (
            f"Move the threshold: it reaches {percent(label.recall_at_fpr or 0)} "
            f"at {percent(result.curves.reached_fpr, 2)} false positives"
            + (", at a threshold taken from these rows." if result.curves.threshold_from == "test" else ".")
        )
    if label.episodes and label.episodes == label.episodes_detected:
        return "Each episode still raises an alert, so check that its time to detection is short enough."
    if label.seen:
        return "It occurs in training: add more of it, and check that the features show it."
    return "Check whether it occurs in training (--train), and whether the features show it."


def _within_reach(reading: list[Pair], category: str, knowledge: Knowledge) -> bool:
    reaches = (knowledge.framework.categories_for(pair.tactic, pair.technique) for pair in reading)
    return any(reach is None or category in reach for reach in reaches)


def _name(pair: Pair, knowledge: Knowledge) -> str:
    return pair.technique or knowledge.release.tactics[pair.tactic].name


def _undecided(label: LabelResult, result: Evaluation, knowledge: Knowledge) -> Gap:
    if label.support is None:
        return _gap(label, "no_counts", "The input has no row counts.", "Add each class's support.")
    least, most = unrounded(label.recall or 0, label.support, result.rounding)
    if least < result.target <= most:
        step = "Give more digits, or the confusion matrix."
        return _gap(label, "no_counts", "Its recall is rounded too far to tell.", step)
    needed = trials_needed(least if least >= result.target else most, result.target)
    others = _others(label.reading[0].tactic, result, knowledge)
    step = f"Its recall is too near the target for any number of {result.trial}s to decide."
    if needed is not None:
        alike = " of like size" if label.runs else ""
        step = f"Test on {counted(needed, result.trial)}{alike} if this recall holds."
    explanation = f"Too few {result.trial}s to tell: {label.runs or label.support:,}."
    if label.runs and needed and needed <= label.runs:
        explanation = f"A few of its {counted(label.runs, result.trial)} hold most of its rows."
    if label.seen is False:
        explanation += " It never occurs in the training data."
    gap = _gap(label, "too_few_runs" if label.runs else "too_few_rows", explanation, step)
    gap.rows_needed, gap.runs_needed = (None, needed) if label.runs else (needed, None)
    gap.datasets = others
    return gap


def _untested(tactic: TacticResult, result: Evaluation, knowledge: Knowledge) -> Gap:
    others = _others(tactic.id, result, knowledge)
    step = "No catalogued dataset has enough of it: the plan command says what to capture."
    if not tactic_visibility(tactic.id, knowledge.release).visible:
        step = "A network seldom shows it, so test it with host sensors."
    elif others:
        step = f"Test on {listed((knowledge.dataset(other).name for other in others), 'or')}."
    reason: GapReason = "not_in_dataset"
    explanation = f"{result.dataset_name or 'The test data'} has no label for it."
    tested = [label for label in result.labels if label.state]
    elsewhere = [label for label in tested if tactic.id in label.other_tactics]
    if coarse := [label.label for label in tested if tactic.id in label.mixes]:
        reason, explanation = "coarse_label", f"It may lie inside {listed(coarse, 'or', most=_MOST_NAMED)}."
        step = "Evaluate against finer labels, if the dataset has them."
    elif result.headline.tactic_mean is None and result.headline.attack_recall is not None:
        reason, explanation = "not_in_results", "The results' labels name no tactic."
        step = "Evaluate against the dataset's attack names, or give --mapping."
    elif unmapped := [label.label for label in tested if not label.reading]:
        reason, step = "unmapped", "Give them a meaning with --mapping."
        explanation = f"No mapped label has it, but {listed(unmapped, 'or', most=_MOST_NAMED)} may."
    elif elsewhere:
        names = listed((label.label for label in elsewhere), most=_MOST_NAMED)
        explanation = f"It is tested only under another mapping of {names}."
    elif result.dataset in _holders(knowledge)[tactic.id]:
        reason, explanation = "not_in_results", f"{result.dataset_name} has it, but these results do not."
        step = "Keep its labels in the test set, apart from others."
    return Gap(
        tactic=tactic.id,
        state=tactic.state,
        reason=reason,
        explanation=explanation,
        next_step=step,
        datasets=others,
    )


def _others(tactic: str, result: Evaluation, knowledge: Knowledge) -> list[str]:
    """Other datasets with rows enough to test a tactic on, those with most first. One capture is one test."""
    by_capture = {knowledge.dataset(result.dataset).capture: ""} if result.dataset else {}
    for dataset, rows in sorted(_holders(knowledge)[tactic].items(), key=lambda held: -held[1]):
        if rows >= ROWS_TO_TEST:
            by_capture.setdefault(knowledge.dataset(dataset).capture, dataset)
    return [dataset for dataset in by_capture.values() if dataset][:_MOST_NAMED]


@lru_cache(maxsize=4)
def _holders(knowledge: Knowledge) -> dict[str, dict[str, int]]:
    """For each tactic, the datasets that have it, with its rows in their best table."""
    holders: dict[str, dict[str, int]] = defaultdict(dict)
    for dataset in knowledge.datasets.values():
        found = testable(published_tables(knowledge, dataset), keys=lambda pair: [pair.tactic])
        for tactic in knowledge.release.tactics:
            if found[tactic].labels:
                holders[tactic][dataset.id] = found[tactic].rows or 0
    return holders
