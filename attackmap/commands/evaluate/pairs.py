"""Paired differences between models that judged the same rows.

Their variance is the one that resampling the runs, or else the rows, would give. It is worked out from
counts.
"""

from collections.abc import Sequence
from itertools import combinations
from statistics import variance
from typing import NamedTuple, get_args

import numpy as np
import polars as pl
from numpy.typing import NDArray

from attackmap.commands.evaluate.intervals import Z95, wilson
from attackmap.commands.evaluate.result import Evaluation, GroupResult, ModelPair, StageDifference
from attackmap.core.document import Stage

Floats = NDArray[np.float64]


class _Differences(NamedTuple):
    """Matrices of the row's model minus the column's."""

    difference: Floats
    low: Floats
    high: Floats

    def of(self, first: int, second: int) -> tuple[float, float, float]:
        difference, low, high = (float(matrix[first, second]) for matrix in self)
        return difference, low, high


def model_pairs(
    models: Sequence[Evaluation], outcomes: Sequence[pl.DataFrame], fixed_fpr: float | None
) -> list[ModelPair]:
    """Every pair, or none unless the models have the same truth in the same order."""
    longest = max(range(len(models)), key=lambda place: outcomes[place].height)
    rows, reference = outcomes[longest], models[longest]
    # A model with one seed is set against each seed of another.
    tiled = [pl.concat([own] * (rows.height // own.height)) for own in outcomes]
    names = [label.label for label in reference.labels]
    if any(not own["place"].equals(rows["place"]) for own in tiled) or any(
        [label.label for label in model.labels] != names for model in models
    ):
        return []
    hits = {
        f"model {place}": own["flagged" if fixed_fpr is None else "at_fpr"] for place, own in enumerate(tiled)
    }
    trials = _PairedTrials(rows.select(pl.col("^(place|trial)$"), **hits), reference)
    at_fpr = fixed_fpr is not None
    tactics = [tactic for tactic in reference.tactics if tactic.recall is not None]
    overall = trials.differences(tactics, _seed_errors(models, None, at_fpr))
    stages: dict[Stage, _Differences] = {
        id: trials.differences([stage], _seed_errors(models, id, at_fpr))
        for id, stage in zip(get_args(Stage), reference.stages, strict=True)
        if stage.recall is not None
    }
    pairs = []
    for first, second in combinations(range(len(models)), 2):
        difference, low, high = overall.of(first, second)
        ahead, behind = (models[first], models[second]) if difference > 0 else (models[second], models[first])
        pairs.append(
            ModelPair(
                first=models[first].model,
                second=models[second].model,
                difference=difference,
                low=low,
                high=high,
                better=ahead.model if (low > 0 or high < 0) and _is_fair(ahead, behind, at_fpr) else None,
                stages=[StageDifference(*found.of(first, second), id) for id, found in stages.items()],
            )
        )
    return pairs


def _is_fair(ahead: Evaluation, behind: Evaluation, at_fpr: bool) -> bool:
    """The model that catches more must not raise more false alerts on the test rows.

    At a fixed rate it may raise those that the rate allows. Thresholds from validation rows miss it by
    chance.
    """
    if at_fpr and ahead.curves and behind.curves:
        allowed = max(behind.curves.reached_fpr, ahead.curves.fixed_fpr)
        benign = sum(label.support or 0 for label in ahead.labels if label.kind == "benign")
        return ahead.curves.reached_fpr <= wilson(allowed * benign / 2, benign / 2)[1]
    rates = ahead.false_positive_rate, behind.false_positive_rate
    if ahead.sensor and behind.sensor and rates == (None, None):
        # Against one schedule both watched the same time, which each log shows only in part.
        return ahead.sensor.false_alerts <= behind.sensor.false_alerts
    return rates[0] is not None and rates[1] is not None and rates[0] <= rates[1]


def _seed_errors(models: Sequence[Evaluation], stage: str | None, at_fpr: bool) -> Floats:
    """For each model, the variance of its mean over seeds, widened by Student's t for their small number."""
    errors = np.zeros(len(models))
    for place, model in enumerate(models):
        if stage:
            figures = [(one.recalls_at_fpr if at_fpr else one.recalls).get(stage) for one in model.repeats]
        else:
            figures = [one.tactic_mean_at_fpr if at_fpr else one.tactic_mean for one in model.repeats]
        known = [figure for figure in figures if figure is not None]
        if model.copies > 1 and len(known) > 1:
            from scipy.special import stdtrit

            errors[place] = variance(known) / len(known) * (stdtrit(len(known) - 1, 0.975) / Z95) ** 2
    return errors


class _PairedTrials:
    """The attack rows as cells of one label and one trial.

    Rows that stand alone share a cell if all models agree.
    """

    def __init__(self, rows: pl.DataFrame, reference: Evaluation):
        self._places = {label.label: place for place, label in enumerate(reference.labels) if label.state}
        rows = rows.filter(pl.col("place").is_in(list(self._places.values())))
        hits = pl.col("^model .*$")
        if "trial" in rows:
            cells = rows.group_by("place", "trial").agg(hits.sum(), rows=pl.len()).sort("trial", "place")
            self._trial, self._rows = cells["trial"].rle_id().to_numpy(), cells["rows"].to_numpy()
            self._alike = np.ones(int(self._trial[-1]) + 1)
        else:
            cells = rows.group_by(rows.columns).len().sort(rows.columns)
            self._trial, self._rows = np.arange(cells.height), np.ones(cells.height)
            self._alike = cells["len"].to_numpy() / reference.copies
        self._label, self._hits = cells["place"].to_numpy(), cells.select(hits.cast(pl.Float64)).to_numpy()

    def differences(self, groups: Sequence[GroupResult], seed_errors: Floats) -> _Differences:
        """In the mean recall over some groups."""
        plain, shrunk, spread = (np.zeros((len(seed_errors),) * 2) for _ in range(3))
        summed = np.zeros((len(self._alike), len(seed_errors)))
        for group in groups:
            recalls, residuals, trials = self._residuals(group)
            difference, own = np.subtract.outer(recalls, recalls), self._variance(residuals)
            # Agresti and Min's two imagined trials keep a group with few of its own from seeming certain.
            centre = difference * trials / (trials + 2)
            squares = (trials * (trials * own + difference**2) + 1) / (trials + 2)
            plain += difference
            shrunk += centre
            spread += (squares - centre**2) / (trials + 2) - own
            summed += residuals
        # A label under several tactics ties them together, which only the summed residuals show.
        spread = (spread + self._variance(summed)).clip(0) / len(groups) ** 2
        margin = Z95 * np.sqrt(spread + np.add.outer(seed_errors, seed_errors))
        plain, shrunk = plain / len(groups), shrunk / len(groups)
        low, high = np.minimum(plain, shrunk) - margin, np.maximum(plain, shrunk) + margin
        return _Differences(plain, low.clip(-1), high.clip(max=1))

    def _residuals(self, group: GroupResult) -> tuple[Floats, Floats, float]:
        """Each model's recall, how far each trial moves it, and the effective number of trials."""
        inside = np.isin(self._label, [self._places[label] for label in group.labels])
        rows, *hits = (
            np.bincount(self._trial[inside], column[inside], len(self._alike))
            for column in (self._rows, *self._hits.T)
        )
        total, caught = self._alike @ rows, np.column_stack(hits)
        recalls = self._alike @ caught / total
        return recalls, (caught - np.outer(rows, recalls)) / total, float(total**2 / (self._alike @ rows**2))

    def _variance(self, residuals: Floats) -> Floats:
        """Of the difference between each two models."""
        products = (residuals.T * self._alike) @ residuals
        variances: Floats = np.add.outer(products.diagonal(), products.diagonal()) - 2 * products
        return variances
