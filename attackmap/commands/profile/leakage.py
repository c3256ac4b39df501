"""Whether time alone gives the label away, and what a split in time leaves on each side."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from attackmap.analysis.balance import tactic_weights
from attackmap.analysis.temporal_split import TimeSplit
from attackmap.commands.profile.result import LabelInTime, Sides, TemporalSplit, TimeLeak
from attackmap.commands.profile.timed_rows import MOST_PLOTTED, Timed, slices
from attackmap.core.document import TacticRef
from attackmap.core.phrases import counted, listed, percent
from attackmap.io.timeline import value_counts
from attackmap.knowledge.meaning import LabelGroup, is_attack

GIVES_AWAY_FROM, PARTLY_FROM = 0.9, 0.7
FEWEST_ROWS = 10
_NEIGHBOURS = 10

Numbers = NDArray[np.intp]


def time_leak(timed: Timed, labels: Sequence[LabelInTime]) -> tuple[TimeLeak | None, list[float | None]]:
    """The finding for attack against benign, and the accuracy for each large label against the rest."""
    known = np.array([label.kind != "unlabelled" for label in labels])
    at, place = timed.at, timed.place
    if not known.all():
        at, place = at[known[place]], place[known[place]]
    # A line for each large label and a last one for all attacks, with the labels that it takes in.
    classes = np.vstack(
        [np.eye(min(len(labels), MOST_PLOTTED), len(labels), dtype=bool), list(map(is_attack, labels))]
    )
    sizes = classes @ _rows_by_label(pl.Series(place), len(labels))
    right, flagged = _guesses(at, place, classes, sizes)
    *by_label, overall = (
        (hits / size + 1 - (guesses - hits) / (len(at) - size)) / 2
        if min(size, len(at) - size) >= FEWEST_ROWS
        else None
        for size, hits, guesses in zip(sizes.tolist(), right.tolist(), flagged.tolist(), strict=True)
    )
    return None if overall is None else _finding(overall), by_label + [None] * (len(labels) - len(by_label))


def _guesses(
    at: NDArray[np.int64], place: NDArray[np.integer[Any]], classes: NDArray[np.bool_], sizes: Numbers
) -> Numbers:
    """For each class, its own rows that are guessed to be of it, and all rows that are.

    A row is guessed to be of a class if that is commoner around it than overall.
    """
    firsts = np.flatnonzero(np.concatenate([[len(at) > 0], at[1:] != at[:-1], [True]]))
    moments = len(firsts) - 1
    reach = min(_NEIGHBOURS, moments // 20 + 1)
    cuts = np.unique([*np.searchsorted(firsts, [part.start for part in slices(len(at))]), moments])
    guesses = np.zeros((2, len(classes)), np.intp)
    for start, stop in pairwise(cuts):
        # Some moments, with the neighbours on either side that vote for them.
        low, high = max(start - reach, 0), min(stop + reach, moments)
        rows, labels = np.diff(firsts[low : high + 1]), place[firsts[low] : firsts[high]]
        moment, nearby = np.repeat(np.arange(len(rows)), rows), _around(rows, reach)
        judged = slice(start - low, stop - low)
        for line in np.flatnonzero(classes @ np.bincount(labels, minlength=classes.shape[1])):
            hits = np.bincount(moment[classes[line][labels]], minlength=len(rows))
            guessed = (_around(hits, reach) * len(at) > nearby * sizes[line])[judged]
            guesses[:, line] += hits[judged] @ guessed, rows[judged] @ guessed
    return guesses


def _rows_by_label(place: pl.Series, labels: int) -> Numbers:
    rows = dict(value_counts(place))
    return np.array([rows.get(label, 0) for label in range(labels)], np.intp)


def _around(counts: Numbers, reach: int) -> Numbers:
    """Sums over the moments on either side. A moment leaves itself out, so no row votes for its own label."""
    running = np.cumsum(np.pad(counts, (reach + 1, reach)))
    sums: Numbers = running[2 * reach + 1 :] - running[: len(counts)] - counts
    return sums


def _finding(accuracy: float) -> TimeLeak:
    score = f"the clock alone tells attack from benign with {percent(accuracy, 0)} balanced accuracy"
    answer: Literal["yes", "partly", "no"]
    if accuracy >= GIVES_AWAY_FROM:
        answer, reason = (
            "yes",
            f"Time gives the label away: {score}, so a random split would flatter a model.",
        )
    elif accuracy >= PARTLY_FROM:
        answer, reason = "partly", f"Time gives part of the label away: {score}."
    else:
        answer, reason = "no", f"Time says little about the label: {score}, where chance is 50%."
    return TimeLeak(balanced_accuracy=accuracy, gives_away=answer, reason=reason)


def sides(
    split: TimeSplit,
    place: pl.Series,
    groups: Sequence[LabelGroup],
    tactics: Sequence[TacticRef],
    timed: Timed,
) -> TemporalSplit:
    """Rows without a time count as training rows, where they cannot pass for the future."""
    meanings = [group.meaning for group in groups]
    test = _rows_by_label(place.filter(split.is_test), len(groups)).tolist()
    train = [group.rows - rows for group, rows in zip(groups, test, strict=True)]
    in_train, in_test = (tactic_weights(zip(meanings, rows, strict=True)) for rows in (train, test))
    held = [tactic for tactic in tactics if in_train.get(tactic.id) or in_test.get(tactic.id)]
    cut = timed.iso(pl.Series([split.cut]).dt.epoch("us").item())

    summary = f"The split tests on the last {percent(sum(test) / len(place), 0)} of the rows"
    summary += "" if timed.dated else " by time of day, which need not be the later ones,"
    both = sum(bool(in_train[tactic.id] and in_test[tactic.id]) for tactic in held)
    summary += f" and has {both} of {counted(len(held), 'tactic')} on both sides." if held else "."
    for words, lacking in (("Never tested", in_test), ("Never trained on", in_train)):
        if names := [tactic.name for tactic in held if not lacking[tactic.id]]:
            summary += f" {words}: {listed(names)}."
    for side, rows in (("training", train), ("test", test)):
        benign = [count for one, count in zip(meanings, rows, strict=True) if one.kind == "benign"]
        if benign and not any(benign):
            summary += f" The {side} side has no benign rows."
    if split.early_rows:
        summary += (
            " Every cut near that share falls inside an episode, so the test side also takes "
            f"{counted(split.early_rows, 'row')} from before the cut."
        )
    if untimed := split.is_test.null_count():
        summary += f" The training side also takes {counted(untimed, 'row')} without a usable time."
    return TemporalSplit(
        cut=cut,
        train_rows=sum(train),
        test_rows=sum(test),
        early_rows=split.early_rows,
        untimed_rows=untimed,
        tactics=[Sides(id=one.id, train=in_train[one.id], test=in_test[one.id]) for one in held],
        labels=[
            Sides(id=one.label, train=a, test=b) for one, a, b in zip(meanings, train, test, strict=True)
        ],
        summary=summary,
    )
