"""How far a recall carries: from a random split to later traffic, unseen attacks and another dataset."""

from collections.abc import Iterator, Sequence
from itertools import cycle

import polars as pl

from attackmap.commands.baseline.detectors import BENIGN, Detector, Fitted, judged_rows
from attackmap.commands.baseline.draws import split_at_random
from attackmap.commands.baseline.experiment import SAMPLED_TEST_ROWS, DatasetRows, Experiment, View
from attackmap.commands.baseline.options import BaselineOptions
from attackmap.commands.baseline.result import Generalisation, Protocol
from attackmap.commands.evaluate.recalls import mean_of
from attackmap.commands.evaluate.result import Evaluation
from attackmap.core import progress
from attackmap.core.errors import AttackmapError
from attackmap.core.names import fold
from attackmap.core.phrases import counted, listed
from attackmap.knowledge.meaning import places_by_tactic

# Past this, several labels are held out at a time.
MOST_FOLDS = 40
FEWEST_SHARED_FEATURES = 3


class Trials:
    """The further splits of an experiment. `other` is the dataset to test on, if any."""

    def __init__(self, experiment: Experiment, other: DatasetRows | None, options: BaselineOptions):
        self._rows, self._other, self._options = experiment, other, options
        labelled = experiment.rows["class"].is_not_null()
        is_test = split_at_random(experiment.rows["label"], options.test_share, options.seed)
        self._trains = experiment.sampled(labelled & ~is_test, options.max_rows)
        self._tests = experiment.sampled(labelled & is_test, SAMPLED_TEST_ROWS)
        self._all = experiment.sampled(labelled, options.max_rows) if other else self._trains
        self._shared = _shared_features(experiment, other) if other else {}
        self.notes: list[str] = []
        if self._tests.sum() < (labelled & is_test).sum():
            self.notes.append(
                f"The random split tests a sample of {self._tests.sum():,} rows, with rare labels whole."
            )

    @property
    def used(self) -> pl.Series:
        return self._trains | self._tests | self._all

    def of(self, detector: Detector, main: Evaluation) -> Iterator[Generalisation]:
        """`main` is the detector's evaluation under the experiment's own split."""
        rows = self._rows
        if (frame := self._judged(detector, self._trains, self._tests)) is not None:
            yield _summary(detector, "random", [rows.evaluated(frame, detector.name)])
        yield _summary(detector, rows.split.by, [main])
        if self._options.hold_out and (held_out := self._held_out(detector)):
            yield held_out
        if self._other:
            yield self._elsewhere(detector, self._other)

    def _judged(self, detector: Detector, trains: pl.Series, tests: pl.Series) -> pl.DataFrame | None:
        """None where the training rows lack what the detector learns from."""
        rows = self._rows
        classes = rows.rows["class"].filter(trains)
        view = View.of(rows.own_features(trains), rows.own_features(tests))
        if detector.lacks(int((classes == BENIGN).sum()), len(classes)) or not (view.names and tests.any()):
            return None
        fitted = detector.fit(view.training, classes.to_numpy(), self._options.seed)
        return rows.truth(tests).hstack(_flags(fitted, view))

    def _held_out(self, detector: Detector) -> Generalisation | None:
        """Each fold tests all sampled rows of what it holds out, and its share of the benign test rows."""
        rows, folds = self._rows, self._folds()
        benign = self._tests & (rows.rows["class"] == BENIGN)
        shares = benign.cum_sum() % max(len(folds), 1)
        frames = {}
        with progress.step(f"Holding out each {self._options.hold_out}", len(folds)) as advance:
            for number, (name, labels) in enumerate(folds.items()):
                held = rows.rows["label"].is_in(labels)
                tests = (held & (self._trains | self._tests)) | (benign & (shares == number))
                if (frame := self._judged(detector, self._trains & ~held, tests)) is not None:
                    frames[name] = frame
                advance(1)
        if not frames:
            self.notes.append(f"No {self._options.hold_out} can be held out and leave attacks to train on.")
            return None
        if self._options.hold_out == "label":
            return _summary(detector, "label", [rows.evaluated(pl.concat(frames.values()), detector.name)])
        # A label with two tactics is held out twice, so each tactic takes the figures of its own fold.
        folded = {id: rows.evaluated(frame, detector.name) for id, frame in frames.items()}
        for id, evaluation in folded.items():
            evaluation.tactics = [tactic for tactic in evaluation.tactics if tactic.id == id]
        return _summary(detector, "tactic", list(folded.values()))

    def _folds(self) -> dict[str, list[int]]:
        """The places of the labels that each fold holds out."""
        meanings = [group.meaning for group in self._rows.groups]
        if self._options.hold_out == "tactic":
            return places_by_tactic(meanings, self._rows.labeller.knowledge.release.tactics)
        attacks = [place for place, one in enumerate(meanings) if one.kind in ("attack", "unmapped")]
        if len(attacks) > MOST_FOLDS:
            self.notes.append(f"The {len(attacks):,} attack labels are held out in {MOST_FOLDS} groups.")
        folds: dict[str, list[int]] = {}
        for place, number in zip(attacks, cycle(range(MOST_FOLDS))):
            folds.setdefault(str(number), []).append(place)
        return folds

    def _elsewhere(self, detector: Detector, other: DatasetRows) -> Generalisation:
        rows, labelled = self._rows, other.rows["class"].is_not_null()
        tests = other.sampled(labelled, SAMPLED_TEST_ROWS)
        if tests.sum() < labelled.sum():
            self.notes.append(
                f"{other.name} is tested on a sample of {tests.sum():,} rows, with rare labels whole."
            )
        other.keep_features(tests)
        view = View.of(
            rows.own_features(self._all).select(list(self._shared)),
            other.own_features(tests).select(**self._shared),
        )
        if not view.names:
            raise AttackmapError(
                "shares no feature that varies.", file=other.name, fix="Give more of the dataset."
            )
        fitted = detector.fit(
            view.training, rows.rows["class"].filter(self._all).to_numpy(), self._options.seed
        )
        frame = other.truth(tests).hstack(_flags(fitted, view))
        found = _summary(detector, "other_dataset", [other.evaluated(frame, detector.name)])
        found.tested_on, found.shared_features = other.name, len(self._shared)
        self.notes.append(
            f"{other.name} is tested on the {len(self._shared):,} of "
            f"{counted(len(rows.features), 'feature')} that "
            "it has under the same name."
        )
        return found


def _flags(fitted: Fitted, view: View) -> pl.DataFrame:
    predicted = judged_rows(fitted, [view.test])["predicted"]
    return (predicted if predicted.dtype == pl.Boolean else predicted != BENIGN).to_frame()


def _shared_features(own: DatasetRows, other: DatasetRows) -> dict[str, pl.Expr]:
    theirs = {(fold(name), name in other.numeric): name for name in other.features}
    shared = {
        name: pl.selectors.by_name(theirs[key]).as_expr()
        for name in own.features
        if (key := (fold(name), name in own.numeric)) in theirs
    }
    if len(shared) < min(FEWEST_SHARED_FEATURES, len(own.features)):
        raise AttackmapError(
            f"shares only {counted(len(shared), 'feature')} with {own.name}; its own are "
            f"{listed(other.features, most=6)}.",
            file=other.name,
            fix="Give the columns that measure the same thing the same names.",
        )
    if "duration" in own.table.roles and "duration" in other.table.roles:
        ours, theirs_s = (rows.table.groups[0].seconds_per_unit("duration") for rows in (own, other))
        if ours != theirs_s and fold(own.table.roles["duration"]) == fold(other.table.roles["duration"]):
            raise AttackmapError(
                f"counts '{other.table.roles['duration']}' in units of {theirs_s:g} s, but {own.name} "
                f"in units of {ours:g} s, so a model cannot carry over.",
                file=other.name,
                fix="Convert its durations and gaps, or make both files with the same tool.",
            )
    return shared


def _summary(detector: Detector, protocol: Protocol, folds: Sequence[Evaluation]) -> Generalisation:
    tactics = [tactic for fold in folds for tactic in fold.tactics if tactic.recall is not None]
    labels = {label.label: label for fold in folds for label in fold.labels if label.state}
    return Generalisation(
        model=detector.name,
        protocol=protocol,
        trial=folds[0].trial,
        tactic_mean=mean_of(tactic.recall for tactic in tactics),
        false_positive_rate=mean_of(fold.false_positive_rate for fold in folds),
        tactics=tactics,
        labels=list(labels.values()),
    )
