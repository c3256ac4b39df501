"""Trains each detector that the table can feed, and sets their recalls by tactic side by side."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl
from msgspec.structs import asdict

from attackmap.analysis.balance import tactic_weights
from attackmap.analysis.detector_support import CategorySupport, supported_categories
from attackmap.commands.baseline.detectors import BENIGN, OWN, Detector, judged_rows
from attackmap.commands.baseline.experiment import DatasetRows, Experiment
from attackmap.commands.baseline.generalisation import Trials
from attackmap.commands.baseline.options import BaselineOptions
from attackmap.commands.baseline.result import (
    Baseline,
    DetectorRun,
    Generalisation,
    Measured,
    NotRun,
    Reach,
    TacticMeasure,
)
from attackmap.commands.evaluate.result import Evaluation
from attackmap.core import progress
from attackmap.core.errors import AttackmapError
from attackmap.core.phrases import counted, listed, percent
from attackmap.knowledge.base import Knowledge, origin, tactic_refs

_WIDE_INTERVAL = 0.3


def baseline_of(
    experiment: Experiment, other: DatasetRows | None, detectors: Sequence[Detector], options: BaselineOptions
) -> Baseline:
    table, labeller = experiment.table, experiment.labeller
    knowledge = labeller.knowledge
    support = supported_categories(
        knowledge, table.roles, table.columns, experiment.features, labeller.row_unit, experiment.times
    )
    reasons = {detector: obstacle(detector, experiment, support) for detector in detectors}
    not_run = [NotRun(id=one.id, name=one.name, reason=reason) for one, reason in reasons.items() if reason]
    usable = [detector for detector, reason in reasons.items() if not reason]
    # Context features belong to one split of one capture.
    generalised = [one for one in usable if one.views == (OWN,)][
        : None if options.asks_for_generalisation else 1
    ]
    trials = Trials(experiment, other, options)
    experiment.keep_features(experiment.used | trials.used if generalised else experiment.used)
    runs, models = [], []
    generalisation: list[Generalisation] = []
    for detector, outcome in zip(usable, list(predictions(experiment, usable, options.seed)), strict=True):
        if isinstance(outcome, NotRun):
            not_run.append(outcome)
            continue
        run, frame = outcome
        runs.append(run)
        models.append(experiment.evaluated(frame, run.name, None if run.family == "own" else run.category))
        if detector in generalised:
            generalisation += trials.of(detector, models[-1])
    if not runs:
        raise AttackmapError(
            f"no detector can be trained on it. {' '.join(dict.fromkeys(one.reason for one in not_run))}",
            file=table.name,
            fix="Give more of the dataset; `attackmap profile` shows what it holds.",
        )
    forests = {
        run.category: model for run, model in zip(runs, models, strict=True) if run.family == "taxonomy"
    }
    tactics = list(_tactics(knowledge, experiment, forests))
    return Baseline(
        **origin(knowledge),
        inputs=[*table.inputs, *(other.table.inputs if other else ())],
        read_as=table.read_as(),
        notes=list(
            dict.fromkeys([*table.notes, *experiment.notes, *_sampling_notes(experiment), *trials.notes])
        ),
        name=table.name,
        dataset=labeller.dataset.id if labeller.dataset else None,
        verdict=_generalisation_verdict(generalisation)
        if options.asks_for_generalisation and generalisation
        else _verdict(runs, models, tactics),
        seed=options.seed,
        row_unit=labeller.row_unit,
        split=experiment.split,
        tactics=tactics,
        withheld=[column for column in table.features if column not in experiment.features],
        detectors=runs,
        not_run=[_packet_detector(support), *not_run] if forests else not_run,
        generalisation=generalisation,
        models=models,
    )


def _packet_detector(support: Sequence[CategorySupport]) -> NotRun:
    packets = next(category for category in support if category.id == "T.1")
    reason = "There is no reference detector for packet sequences." if packets.supported else packets.reason
    return NotRun(id="T.1", name="T.1", reason=reason)


def _tactics(
    knowledge: Knowledge, experiment: Experiment, forests: dict[str, Evaluation]
) -> Iterator[TacticMeasure]:
    meanings = [group.meaning for group in experiment.groups]
    trained, tested = (
        [
            (meanings[place], rows)
            for place, rows in experiment.rows.filter(side)["label"].value_counts().sort("label").rows()
        ]
        for side in ("trains", "tests")
    )
    in_training, in_test = tactic_weights(trained), tactic_weights(tested)
    pairs = {pair for meaning, _ in tested for pair in meaning.primary}
    for index, tactic in enumerate(tactic_refs(knowledge)):
        assessed = [
            knowledge.framework.assessment(p.tactic, p.technique) for p in pairs if p.tactic == tactic.id
        ]
        by_paper = [found.categories for found in assessed if found and found.by == "paper"]
        yield TacticMeasure(
            **asdict(tactic),
            training_rows=in_training.get(tactic.id, 0),
            test_rows=in_test.get(tactic.id, 0),
            categories=[
                Measured(
                    category=category,
                    paper=_reach([category in categories for categories in by_paper]),
                    recall=model.tactics[index].recall,
                    state=model.tactics[index].state,
                )
                for category, model in forests.items()
            ],
        )


def _reach(marks: list[bool]) -> Reach | None:
    if not marks:
        return None
    return "all" if all(marks) else "some" if any(marks) else "none"


def _sampling_notes(experiment: Experiment) -> Iterator[str]:
    for name, side, effect in (
        ("training", experiment.split.training, ""),
        (
            "test",
            experiment.split.test,
            " Accuracy and precision are the sample's; there are no time metrics.",
        ),
    ):
        if side.used < side.rows:
            yield (
                f"The {name} side was sampled to {side.used:,} of {counted(side.rows, 'row')}: "
                f"rare labels are whole, and context comes from all rows.{effect}"
            )


def _verdict(
    runs: Sequence[DetectorRun], models: Sequence[Evaluation], tactics: Sequence[TacticMeasure]
) -> str:
    scored = [
        (run, model.headline.tactic_mean, model.false_positive_rate)
        for run, model in zip(runs, models, strict=True)
        if model.headline.tactic_mean is not None
    ]
    if not scored:
        held = "no attack" if models[0].headline.attack_recall is None else "no row of a known tactic"
        return f"The test side holds {held}, so there is no recall by tactic to compare."
    forests = [entry for entry in scored if entry[0].family == "taxonomy"]
    means = [
        f"{percent(mean)} for {run.category if forests else run.name}" for run, mean, _ in forests or scored
    ]
    sentences = [f"Mean recall over tactics is {listed(means, most=4)}."]
    if rates := [rate for _, _, rate in forests or scored if rate is not None]:
        span = listed(dict.fromkeys(percent(rate, 2) for rate in (min(rates), max(rates))), "to")
        sentences.append(
            f"They flag {span} of benign rows." if len(rates) > 1 else f"It flags {span} of benign rows."
        )
    else:
        sentences.append("The test side has no benign rows, so flagging everything would score as well.")
    if unseen := [tactic.name for tactic in tactics if tactic.test_rows and not tactic.training_rows]:
        sentences.append(f"Tested but never trained on: {listed(unseen, most=3)}.")
    return " ".join(sentences)


def _generalisation_verdict(found: Sequence[Generalisation]) -> str:
    """Means over different tactics do not compare, so each says how many it has."""
    sentences = []
    for model in list(dict.fromkeys(one.model for one in found))[:3]:
        figures = [
            f"{percent(one.tactic_mean)} {one.wording} ({counted(len(one.tactics), 'tactic')}, "
            + (
                "no benign rows)"
                if one.false_positive_rate is None
                else f"{percent(one.false_positive_rate)} false positives)"
            )
            for one in found
            if one.model == model and one.tactic_mean is not None
        ]
        sentences.append(f"{model}: mean recall over tactics is {listed(figures)}." if figures else "")
    loose = {
        tactic.name: None
        for one in found
        for tactic in one.tactics
        if (tactic.high or 1) - (tactic.low or 0) > _WIDE_INTERVAL
    }
    if loose:
        sentences.append(f"These means are rough: too few {found[0].trial}s test {listed(loose)}.")
    return (
        " ".join(filter(None, sentences))
        or "No tested label names a tactic, so there is no recall by tactic."
    )


def obstacle(detector: Detector, experiment: Experiment, support: Sequence[CategorySupport]) -> str | None:
    """Why a detector cannot be trained here, if it cannot."""
    category = next(category for category in support if category.id == detector.category)
    if not category.supported:
        return category.reason
    if experiment.times is None and detector.views != (OWN,):
        return "Without times, a row's context could lie in its future."
    return detector.lacks(experiment.split.training.benign, experiment.split.training.used)


def predictions(
    experiment: Experiment, detectors: Sequence[Detector], seed: int
) -> Iterator[tuple[DetectorRun, pl.DataFrame] | NotRun]:
    """For each detector, the test rows with its `predicted` and `score`, as `evaluate` takes them."""
    views = dict(experiment.views({view for detector in detectors for view in detector.views}))
    classes = experiment.rows["class"].filter(experiment.rows["trains"]).to_numpy()
    test, groups = experiment.split.test, experiment.groups
    truth = experiment.truth(experiment.rows["tests"], timed=test.used == test.rows)
    codes = {
        BENIGN if group.meaning.kind == "benign" else place: experiment.table.codes.code(group.raw[0])
        for place, group in reversed(list(enumerate(groups)))
    }

    def tested(detector: Detector) -> tuple[DetectorRun, pl.DataFrame] | NotRun:
        seen = [views[name] for name in detector.views]
        names = [name for view in seen for name in view.names]
        if not names:
            return NotRun(
                id=detector.id, name=detector.name, reason="No feature varies on the training side."
            )
        fitted = detector.fit(np.hstack([view.training for view in seen]), classes, seed)
        judged = judged_rows(fitted, [view.test for view in seen])
        if judged.schema["predicted"] != pl.Boolean:
            judged = judged.with_columns(pl.col("predicted").replace_strict(codes))
        run = DetectorRun(
            id=detector.id,
            name=detector.name,
            family=detector.family,
            category=detector.category,
            features=len(set(names)),
            selected=list(dict.fromkeys(names[column] for column in fitted.used)) if fitted.used else None,
        )
        return run, truth.hstack(judged)

    # Two at a time, since most of them use one core.
    with progress.step("Training detectors", len(detectors)) as advance, ThreadPoolExecutor(2) as pool:
        for outcome in pool.map(tested, detectors):
            yield outcome
            advance(1)
