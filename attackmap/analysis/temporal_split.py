"""A split in time that keeps episodes whole and as many tactics as it can on both sides."""

from collections.abc import Collection, Mapping
from datetime import datetime

import numpy as np
import polars as pl
from msgspec import Struct
from numpy.typing import NDArray

from attackmap.analysis.episodes import Episodes


class TimeSplit(Struct):
    """Rows from `cut` on are for testing. `is_test` is null for rows without a time.

    `early_rows` are test rows from before the cut: there are none unless every cut fell inside an episode.
    """

    cut: datetime
    is_test: pl.Series
    early_rows: int


def share_bounds(test_share: float) -> tuple[float, float]:
    """How far the test side may shrink or grow for the sake of tactics and whole episodes."""
    return test_share / 3, min(2 * test_share, 1 - (1 - test_share) / 3)


def split_in_time(
    times: pl.Series,
    episodes: Episodes,
    tactics: Mapping[str, Collection[str]],
    test_share: float,
) -> TimeSplit | None:
    """The best cut, or None where no cut leaves rows on both sides. `tactics` gives each label's.

    In order, a cut should: keep the test share within bounds; fall inside no episode; leave the most tactics,
    then labels, on both sides; leave attacks, then other rows, on both sides; come nearest to `test_share`.
    """
    micros = times.dt.epoch("us")
    ordered = _in_order(micros)
    table = episodes.table.with_columns(pl.col("start", "end").dt.epoch("us"))
    starts, ends = np.sort(table["start"].to_numpy()), np.sort(table["end"].to_numpy())
    cuts = _candidates(ordered, starts, ends, test_share)

    def before(values: NDArray[np.int64]) -> NDArray[np.intp]:
        return np.searchsorted(values, cuts)

    # An episode that a cut falls inside goes to the test side, so training never holds a row after the cut.
    attack_times = _in_order(micros.filter(episodes.of_row.is_not_null()))
    finished = np.concatenate([[0], np.cumsum(table.sort("end")["rows"].to_numpy(), dtype=np.int64)])
    early = before(attack_times) - finished[before(ends)]
    train, other_rows = before(ordered) - early, before(ordered) - before(attack_times)
    if not (train > 0).any():
        return None

    def on_both_sides(groups: pl.DataFrame) -> NDArray[np.intp]:
        return before(np.sort(groups["first"].to_numpy())) - before(np.sort(groups["last"].to_numpy()))

    labels = table.group_by("label").agg(first=pl.col("end").min(), last=pl.col("end").max())
    pairs = [(label, tactic) for label, ids in tactics.items() for tactic in ids]
    by_tactic = (
        labels.join(pl.DataFrame(pairs, {"label": pl.String, "tactic": pl.String}, orient="row"), on="label")
        .group_by("tactic")
        .agg(pl.col("first").min(), pl.col("last").max())
    )
    share = 1 - train / len(ordered)
    least, most = share_bounds(test_share)
    faults = [
        train == 0,
        (share < least) | (share > most),
        early > 0,
        -on_both_sides(by_tactic),
        -on_both_sides(labels),
        (before(ends) == 0) | (before(ends) == len(ends)),
        (other_rows == 0) | (other_rows == len(ordered) - len(attack_times)),
        np.abs(share - test_share),
        early,
    ]
    best = np.lexsort(faults[::-1])[0]
    cut = int(cuts[best])
    is_test = (table["end"] >= cut).gather(episodes.of_row).fill_null(micros >= cut)
    return TimeSplit(pl.Series([cut]).cast(pl.Datetime("us")).item(), is_test, int(early[best]))


def _in_order(micros: pl.Series) -> NDArray[np.int64]:
    known = micros.drop_nulls()
    return known.to_numpy() if known.is_sorted() else np.sort(known.to_numpy())


def _candidates(
    ordered: NDArray[np.int64], starts: NDArray[np.int64], ends: NDArray[np.int64], test_share: float
) -> NDArray[np.int64]:
    """Row times worth trying: the edges of episodes, and every thousandth of the rows for the share."""
    shares = np.append(np.linspace(0, 1, 1001), 1 - test_share)
    places = np.concatenate(
        [
            np.round(shares * len(ordered)).astype(np.intp),
            np.searchsorted(ordered, starts),
            np.searchsorted(ordered, ends),
            np.searchsorted(ordered, ends, side="right"),
        ]
    )
    # A time that many rows share is a cut both before those rows and after them.
    found = ordered[places[places < len(ordered)]]
    after = np.searchsorted(ordered, found, side="right")
    return pl.Series(np.append(found, ordered[after[after < len(ordered)]])).unique().sort().to_numpy()
