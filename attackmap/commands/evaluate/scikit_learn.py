"""A scorer and two splitters for scikit-learn's `cross_validate` and `GridSearchCV`."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import is_outlier_detector
from sklearn.model_selection import BaseCrossValidator

from attackmap.analysis.options import EpisodeOptions
from attackmap.commands.evaluate.gates import groups_named
from attackmap.commands.evaluate.options import EvaluateOptions
from attackmap.commands.evaluate.recalls import Judge, mean_of
from attackmap.commands.evaluate.results.class_numbers import class_names
from attackmap.commands.evaluate.tally import tally_pairs
from attackmap.core.errors import AttackmapError
from attackmap.knowledge.base import tactic_refs
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.meaning import Meaning, RawLabel, is_attack, places_by_tactic
from attackmap.knowledge.recognition import TableEvidence, recognise
from attackmap.knowledge.results import FLAGGED, PASSED

Rows = NDArray[np.intp]
Split = tuple[Rows, Rows]


def _named(values: Any, options: EvaluateOptions) -> tuple[Rows, list[str]]:
    """Each row's place among the distinct labels, and their names."""
    places, distinct = pd.factorize(np.asarray(values).ravel(), use_na_sentinel=False)
    texts = ["" if pd.isna(value) else str(value) for value in distinct]
    names = class_names(texts, options)
    return places, [names.get(text, text) for text in texts]


def _labeller(names: list[str], options: EvaluateOptions) -> Labeller:
    """From the names alone, since their counts differ from fold to fold."""
    knowledge, mapping = options.knowledge, options.own_mapping
    evidence = TableEvidence({RawLabel(name): 1 for name in sorted(names)})
    found = recognise(knowledge, evidence, options.dataset, options.variant, mapping)
    return Labeller(knowledge, found.dataset, found.variant, mapping).fitted(names)


def _meanings(labels: Any, options: EvaluateOptions) -> tuple[Rows, list[Meaning]]:
    if labels is None:
        raise AttackmapError("The split needs the rows' labels.", fix="Pass y.")
    places, names = _named(labels, options)
    return places, list(map(_labeller(names, options).resolve, names))


@dataclass(frozen=True)
class Scorer:
    """It keeps plain options, so that it can be sent to other processes."""

    name: str | None
    options: dict[str, Any]

    def __call__(self, estimator: Any, X: Any, y: Any) -> float:
        options, predicted = EvaluateOptions(**self.options), estimator.predict(X)
        if is_outlier_detector(estimator):
            predicted = np.where(predicted == -1, FLAGGED, PASSED)
        (truths, true_names), (guesses, guessed_names) = _named(y, options), _named(predicted, options)
        # A fold may lack labels that show which dataset this is, but then the estimator has them.
        labeller = _labeller([*true_names, *_named(getattr(estimator, "classes_", []), options)[1]], options)
        cells, counts = np.unique(truths * len(guessed_names) + guesses, return_counts=True)
        pairs: Counter[tuple[RawLabel, RawLabel]] = Counter()
        for cell, rows in zip(cells.tolist(), counts.tolist(), strict=True):
            truth, guess = divmod(cell, len(guessed_names))
            pairs[RawLabel(true_names[truth]), RawLabel(guessed_names[guess])] += rows
        judge, refs = Judge(tally_pairs(pairs, labeller), options.target), tactic_refs(labeller.knowledge)
        if judge.judged_on != "detection" or (judge.tested and not any(one.reading for one in judge.tested)):
            raise AttackmapError(
                "A recall by tactic needs a benign class and the attacks' names in y.",
                fix="Train on the names, pass classes= for their numbers, or give mapping=.",
            )
        tactics = judge.tactics(refs)
        groups = tactics if self.name is None else groups_named(self.name, judge.stages(refs), tactics)
        score = mean_of(group.recall for group in groups)
        return math.nan if score is None else score


def scorer(name: str | None = None, **options: Any) -> Scorer:
    """A scikit-learn scorer: the detection recall of a stage or tactic, else the mean over the tested
    tactics.

    It is NaN in a fold that does not test `name`. A model that flags everything scores 1, so score its false
    positives too. `options` say what the labels mean, as for `evaluate`: dataset, mapping, classes, attack,
    stages.

    >>> cross_validate(model, X, labels, scoring={"early": attackmap.scorer("early"), "f1": "f1_macro"})
    """
    checked = EvaluateOptions(**options)
    if name is not None:
        # scikit-learn would turn a mistyped name into a warning and a score of NaN.
        empty, refs = (
            Judge(tally_pairs({}, Labeller(checked.knowledge)), checked.target),
            tactic_refs(checked.knowledge),
        )
        groups_named(name, empty.stages(refs), empty.tactics(refs))
    return Scorer(name, options)


class LeaveTacticOut(BaseCrossValidator):  # type: ignore[misc]
    """A split for each tactic: its attacks and a share of the benign rows are tested, and the rest trains.

    The labels are `groups` if given, else `y`. A label with several tactics is held out for each. Unmapped
    attacks always train. `options` say what the labels mean, as for `scorer`.

    >>> cv = attackmap.LeaveTacticOut()
    >>> dict(zip(cv.tactics(labels), cross_val_score(model, X, labels, cv=cv, scoring=attackmap.scorer())))
    """

    def __init__(self, random_state: int = 0, **options: Any):
        self.random_state, self._options = random_state, options

    def tactics(self, labels: Any) -> list[str]:
        """The name of the tactic that each split holds out."""
        return list(self._held_out(_meanings(labels, EvaluateOptions(**self._options))[1]))

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return len(self.tactics(y if groups is None else groups))

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        places, meanings = _meanings(y if groups is None else groups, EvaluateOptions(**self._options))
        held_out = self._held_out(meanings)
        kinds = np.array([meaning.kind for meaning in meanings])[places]
        benign = np.random.RandomState(self.random_state).permutation(np.flatnonzero(kinds == "benign"))
        for members, own_benign in zip(held_out.values(), np.array_split(benign, len(held_out)), strict=True):
            tested = np.isin(places, members)
            tested[own_benign] = True
            yield np.flatnonzero(~tested & (kinds != "unlabelled")), np.flatnonzero(tested)

    def _held_out(self, meanings: list[Meaning]) -> dict[str, list[int]]:
        names = {one.id: one.name for one in tactic_refs(EvaluateOptions(**self._options).knowledge)}
        held_out = {names[id]: places for id, places in places_by_tactic(meanings, names).items()}
        if len(held_out) < 2:
            raise AttackmapError(
                "The labels name fewer than two tactics, so none can be held out.",
                fix="Pass the attacks' names as y or as groups, with dataset= or mapping= if they are "
                "unknown.",
            )
        return held_out


class EpisodeSplit(BaseCrossValidator):  # type: ignore[misc]
    """Folds that never cut through an attack.

    Each label's runs are dealt out, and benign rows go in stretches.

    `groups` holds each row's run, or its timestamp. Or give `time`, and perhaps `source`, as arrays or as
    columns of X. From times, the runs are the episodes that `evaluate` finds. `options` are as for `scorer`.

    >>> cross_validate(model, X, labels, cv=attackmap.EpisodeSplit(5, time=flows["Timestamp"]))
    """

    def __init__(
        self,
        n_splits: int = 5,
        *,
        time: Any = None,
        source: Any = None,
        episode_gap: float = EpisodeOptions.episode_gap,
        **options: Any,
    ):
        if n_splits < 2:
            raise AttackmapError(f"n_splits= cannot be {n_splits}.", fix="Give 2 or more.")
        self.n_splits, self.episode_gap = n_splits, episode_gap
        self._time, self._source, self._options = time, source, options

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        places, meanings = _meanings(y, EvaluateOptions(**self._options))
        attack = np.array(list(map(is_attack, meanings)))[places]
        runs, order = self._runs(X, groups, np.where(attack, places, -1))
        rows = pd.DataFrame({"label": places, "run": runs}).iloc[order]
        # A run is dealt under the label that it begins with, and takes along benign rows that share its name.
        firsts = (
            rows[attack[order] & (rows["run"] >= 0)]
            .drop_duplicates("run")
            .sort_values("label", kind="stable")
        )
        if len(firsts) < self.n_splits:
            raise AttackmapError(
                f"{len(firsts)} runs cannot fill {self.n_splits} folds.", fix="Lower n_splits=."
            )
        dealt = pd.Series(np.arange(len(firsts)) % self.n_splits, firsts["run"].to_numpy())
        folds = rows["run"].map(dealt).to_numpy(copy=True)
        free = np.flatnonzero(np.isnan(folds))
        folds[free] = np.arange(len(free)) * self.n_splits // max(len(free), 1)
        for fold in range(self.n_splits):
            yield np.sort(order[folds != fold]), np.sort(order[folds == fold])

    def _runs(self, X: Any, groups: Any, attacks: Rows) -> tuple[Rows, Rows]:
        """Each row's run, or -1, and the order of the rows in time."""
        time, source = (X[given] if isinstance(given, str) else given for given in (self._time, self._source))
        if time is None and groups is None:
            raise AttackmapError(
                "The split needs runs or times.", fix="Pass groups=, or time= to EpisodeSplit."
            )
        if time is None and not pd.api.types.is_datetime64_any_dtype(pd.Series(groups)):
            return pd.factorize(np.asarray(groups))[0], np.arange(len(attacks))
        import polars as pl

        from attackmap.analysis.episodes import find_episodes
        from attackmap.io.clock import TimeReader

        reader = TimeReader(
            "time=", day_first=self._options.get("day_first"), zone=self._options.get("timezone")
        )
        times = reader.settle(
            reader.read(pl.Series("time", pd.Series(groups if time is None else time)))
        ).values
        if len(times) != len(attacks):
            raise AttackmapError(
                f"time= has {len(times):,} values for {len(attacks):,} rows.",
                fix="Inside another split, name a column of X, or pass the times as groups=.",
            )
        rows = pl.DataFrame(
            {"@time": times} | ({} if source is None else {"@source": pl.Series(pd.Series(source))})
        )
        labels = pl.Series(attacks).replace(-1, None).cast(pl.String)
        episodes = find_episodes(rows, labels, self.episode_gap).of_row
        return episodes.cast(pl.Int64).fill_null(-1).to_numpy(), np.argsort(times.to_numpy(), kind="stable")
