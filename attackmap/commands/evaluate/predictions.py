"""One model's evaluation from its predictions, row by row."""

import math
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import polars as pl

from attackmap.commands.evaluate.evaluation import EvaluatedModel, Judged, evaluation, repeat_of
from attackmap.commands.evaluate.intervals import RunSums
from attackmap.commands.evaluate.options import JudgingOptions
from attackmap.commands.evaluate.result import Curves, Timing
from attackmap.commands.evaluate.tally import Tally, tally_pairs
from attackmap.core.errors import AttackmapError
from attackmap.core.phrases import counted
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.meaning import RawLabel, is_attack
from attackmap.knowledge.results import FLAGGED, PASSED


class PredictedRows(NamedTuple):
    """The rows of a model, or of one of its seeds or folds.

    `frame` has `truth` (a label's code) and `predicted` (a flag or such a code), neither with nulls. It may
    have `score` (higher for attacks), `time`, `end` and `alert_time` (Datetime), and `run`, `source`,
    `destination` and `campaign`. Without any of those, `rows` may count repeated rows. `validated` is the
    threshold for the fixed false-positive rate, where validation rows gave one.
    """

    frame: pl.DataFrame
    name: str = ""
    validated: float | None = None


def evaluate_rows(
    repeats: Sequence[PredictedRows],
    labels: Sequence[RawLabel],
    labeller: Labeller,
    subject: EvaluatedModel,
    options: JudgingOptions,
) -> Judged:
    knowledge = labeller.knowledge
    tally = _tally(pl.concat(repeat.frame for repeat in repeats), labels, labeller, subject.copies)
    parts = [_judged(repeat.frame, labels, tally) for repeat in repeats]
    curves = None
    if "score" in parts[0] and _has_curves(pl.concat(parts), tally, subject):
        thresholds = [
            _own_threshold(part, options.fixed_fpr) if repeat.validated is None else repeat.validated
            for repeat, part in zip(repeats, parts, strict=True)
        ]
        parts = [
            part.with_columns(at_fpr=part["score"] >= cut)
            for part, cut in zip(parts, thresholds, strict=True)
        ]
        curves = _curves(pl.concat(parts), tally, options)
        curves.threshold_from = "test" if repeats[0].validated is None else "validation"
        curves.fixed_threshold = thresholds[0] if len(parts) == 1 and math.isfinite(thresholds[0]) else None
    for repeat, part in zip(repeats, parts, strict=True) if len(repeats) > 1 else ():
        own = _tally(repeat.frame, labels, labeller, 1)
        if curves:
            _add_recalls_at_fpr(_judged(part, labels, own), own)
        subject.repeats.append(repeat_of(repeat.name, own, knowledge))
    rows, timing = _with_trials(parts, tally, knowledge, subject, options)
    outcomes = None if "rows" in rows else rows.select(pl.col("^(place|flagged|at_fpr|trial)$"))
    return Judged(evaluation(tally, knowledge, subject, options, curves, timing), outcomes)


def _tally(frame: pl.DataFrame, labels: Sequence[RawLabel], labeller: Labeller, copies: int) -> Tally:
    is_flag = frame.schema["predicted"] == pl.Boolean
    total = pl.col("rows").sum() if "rows" in frame else pl.len()
    cells = frame.lazy().group_by("truth", "predicted").agg(total).collect(engine="streaming")
    pairs = {
        (labels[truth], RawLabel(FLAGGED if guess else PASSED) if is_flag else labels[guess]): rows / copies
        for truth, guess, rows in cells.iter_rows()
    }
    if not pairs:
        raise AttackmapError("there are no predictions to evaluate.", fix="Give at least one row.")
    return tally_pairs(pairs, labeller)


def _judged(frame: pl.DataFrame, labels: Sequence[RawLabel], tally: Tally) -> pl.DataFrame:
    """The labelled rows, with their label's `place` in the tally, `attack` and `flagged`."""
    place_of = pl.Series([tally.place.get(raw) for raw in labels], dtype=pl.UInt32).shrink_dtype()
    flagged = set(tally.flagged)
    attack = pl.Series(
        [None if one.kind == "unlabelled" else is_attack(one) for one in tally.labels], dtype=pl.Boolean
    )
    predicted = frame["predicted"]
    return frame.with_columns(
        place=place_of.gather(frame["truth"]),
        attack=attack.gather(place_of).gather(frame["truth"]),
        flagged=predicted
        if predicted.dtype == pl.Boolean
        else pl.Series([raw in flagged for raw in labels]).gather(predicted),
    ).drop_nulls("attack")


def _scores(rows: pl.DataFrame, wanted: pl.Series) -> Any:
    return rows["score"].filter(wanted).cast(pl.Float64).to_numpy()


def _has_curves(rows: pl.DataFrame, tally: Tally, subject: EvaluatedModel) -> bool:
    # NumPy is imported only where there are scores or times.
    from attackmap.commands.evaluate.curves import follows_alerts

    flagged = rows["flagged"]
    if subject.score_is_guess and not follows_alerts(_scores(rows, flagged), _scores(rows, ~flagged)):
        tally.notes.append("No curves: the score column does not follow the alerts. --score insists on it.")
        return False
    if rows["attack"].n_unique() < 2:
        tally.notes.append("Curves need both attack and benign rows.")
        return False
    return True


def _own_threshold(rows: pl.DataFrame, rate: float) -> float:
    from attackmap.commands.evaluate.curves import lowest_within

    return lowest_within(rows["score"].cast(pl.Float64).to_numpy(), _scores(rows, ~rows["attack"]), rate)


def _curves(rows: pl.DataFrame, tally: Tally, options: JudgingOptions) -> Curves:
    from attackmap.commands.evaluate.curves import curves

    attack = rows["attack"]
    reached = rows.select(pl.col("at_fpr").filter(~attack).mean()).item()
    found = curves(_scores(rows, attack), _scores(rows, ~attack), options.fixed_fpr, reached)
    _add_recalls_at_fpr(rows, tally)
    if found.roc_auc < 0.5:
        tally.notes.append("Benign rows score higher than attacks. If low means attack, use --low-is-attack.")
    return found


def _add_recalls_at_fpr(rows: pl.DataFrame, tally: Tally) -> None:
    for place, recall in rows.group_by("place").agg(pl.col("at_fpr").mean()).iter_rows():
        if is_attack(tally.labels[place]):
            tally.labels[place].recall_at_fpr = recall


def _with_trials(
    parts: Sequence[pl.DataFrame],
    tally: Tally,
    knowledge: Knowledge,
    subject: EvaluatedModel,
    options: JudgingOptions,
) -> tuple[pl.DataFrame, Timing | None]:
    """All rows, with the `trial` of each attack row where runs or times tell it, and the time metrics."""
    rows = pl.concat(parts)
    has_runs = "run" in rows and rows["run"].filter(rows["attack"]).count() > 0
    has_times = "time" in rows and rows["time"].count() > 0
    if not (has_runs or has_times):
        return rows, None
    attacks, timing = rows.select(pl.col("^(place|flagged|at_fpr|run)$").filter("attack")), None
    # Numbered apart: runs, else episodes, else each row alone.
    trials = [attacks["run"].cast(pl.Categorical).to_physical().cast(pl.Int64) * 3] if has_runs else []
    if has_times:
        from attackmap.commands.evaluate import timing as time_metrics

        episodes = time_metrics.episodes_of(rows, tally, options, subject.copies)
        tally.notes += episodes.notes
        trials.append(episodes.of_row.cast(pl.Int64) * 3 + 1)
        if all(label.detection_recall is not None for label in tally.labels if is_attack(label)):
            timed = _timed_rows(parts, subject.copies, tally)
            if timed.height < rows.height:
                episodes = time_metrics.episodes_of(timed, tally, options)
            timing = time_metrics.timing(timed, episodes, tally, knowledge, options, subject.dated)
    alone = pl.int_range(pl.len()) % math.ceil(max(attacks.height, 1) / subject.copies) * 3 + 2
    attacks = attacks.with_columns(trial=pl.coalesce(*map(pl.lit, trials), alone).cast(pl.UInt32))
    tally.trial, tally.run_sums = "run" if has_runs else "episode", _RunSums(attacks, tally)
    trial = pl.repeat(None, rows.height, dtype=pl.UInt32, eager=True)
    return rows.with_columns(trial=trial.scatter(rows["attack"].arg_true(), attacks["trial"])), timing


def _timed_rows(parts: Sequence[pl.DataFrame], copies: int, tally: Tally) -> pl.DataFrame:
    """Each row once, since an episode is not caught by five seeds together."""
    rows = pl.concat(parts[: max(len(parts) // copies, 1)])
    if copies > 1:
        tally.notes.append("The time metrics are those of the first seed.")
    if untimed := rows["time"].null_count():
        tally.notes.append(f"The time metrics leave out {counted(untimed, 'row')} without a usable time.")
    return rows.drop_nulls("time")


class _RunSums:
    """The sums behind the interval of any labels. A run that spans several of them counts once."""

    def __init__(self, attacks: pl.DataFrame, tally: Tally):
        hits = pl.col("^(flagged|at_fpr)$").sum()
        self._cells = attacks.group_by("place", "trial").agg(hits, rows=pl.len()).sort("place", "trial")
        self._places = {label.label: place for place, label in enumerate(tally.labels)}
        self._by_label = {
            at_fpr: {
                place: RunSums(*sums)
                for place, *sums in self._cells.group_by("place").agg(_sums(at_fpr)).rows()
            }
            for at_fpr in {False, "at_fpr" in attacks}
        }

    def __call__(self, labels: Collection[str], at_fpr: bool) -> RunSums:
        places = [self._places[label] for label in labels]
        if len(places) == 1:
            return self._by_label[at_fpr][places[0]]
        runs = self._cells.filter(pl.col("place").is_in(places)).group_by("trial", maintain_order=True).sum()
        return RunSums(*runs.select(_sums(at_fpr)).row(0))


def _sums(at_fpr: bool) -> list[pl.Expr]:
    rows, hits = (pl.col(name).cast(pl.Float64) for name in ("rows", "at_fpr" if at_fpr else "flagged"))
    return [pl.len(), rows.sum(), (rows**2).sum().alias("squared rows"), (hits**2 / rows).sum()]
