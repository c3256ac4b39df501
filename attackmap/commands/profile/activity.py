"""Rows, volume and distinct hosts over time, and the attacks of each day."""

from collections import defaultdict
from collections.abc import Sequence
from math import gcd
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from attackmap.commands.profile.result import Activity, Day, LabelInTime, Series
from attackmap.commands.profile.timed_rows import MOST_PLOTTED, Amounts, iso, round_step
from attackmap.core.document import TacticRef
from attackmap.core.errors import AttackmapError, option
from attackmap.core.phrases import counted
from attackmap.io.clock import Times
from attackmap.io.timestamps import DAY, SECOND
from attackmap.knowledge.meaning import is_attack

VOLUME = {
    "bytes": "Bytes",
    "forward_bytes": "Bytes from sources",
    "backward_bytes": "Bytes to sources",
    "packets": "Packets",
}
DISTINCT = {
    "source": "Source addresses",
    "destination": "Destination addresses",
    "source_port": "Source ports",
    "destination_port": "Destination ports",
}
MOST_INTERVALS = 100_000
_INTERVALS = 300
_SHORT_S = 1800
_MOST_DAYS = 366
_MINUTE = 60 * SECOND
_AT = pl.col("@time").to_physical()


def step_for(times: Times, asked_s: int | None) -> int:
    """A minute where that fits; less for a short capture, and more for a long one."""
    span_s, resolution_s = times.span_s or 0, times.resolution_s
    if asked_s is None:
        return round_step(max(span_s / _INTERVALS, resolution_s, 60 if span_s >= _SHORT_S else 1))
    if span_s / asked_s > MOST_INTERVALS:
        raise AttackmapError(
            f"Intervals of {asked_s} s would be more than {MOST_INTERVALS:,}.",
            fix=f"Pass {option('interval', round_step(span_s / MOST_INTERVALS))} or more.",
        )
    return asked_s


class Slots:
    """The intervals of the series, from `first` on, and what falls in each.

    Sums are taken by `grain`, which divides both an interval and a minute.
    """

    def __init__(self, times: Times, step_s: int):
        self.step_s, self.step, self.zoned = step_s, step_s * SECOND, times.zoned
        self.grain = _AT // (gcd(step_s, 60) * SECOND) * (gcd(step_s, 60) * SECOND)
        first, last = times.values.to_frame().select(first=_AT.min(), last=_AT.max()).row(0)
        self.first, self.count = first // self.step, last // self.step - first // self.step + 1

    def rate(self, name: str, at: pl.Series, amounts: NDArray[np.float64], **more: Any) -> Series:
        """The mean per minute in each interval, and the busiest minute, of amounts at these times."""
        micros = at.to_numpy()
        means = np.bincount(micros // self.step - self.first, amounts, self.count) * 60 / self.step_s
        minutes = np.bincount(np.unique(micros // _MINUTE, return_inverse=True)[1], amounts, 1)
        return Series(name=name, values=_rounded(means), peak=_rounded(minutes.max(keepdims=True))[0], **more)


def label_cells(rows: pl.DataFrame, slots: Slots) -> pl.DataFrame:
    """The timed `rows` of each label's `place` in each grain, with their `start` and `end`."""
    cells = rows.lazy().group_by("place", grain=slots.grain)
    counts = cells.agg(start=_AT.min(), end=_AT.max(), rows=pl.len())
    return counts.drop_nulls().sort("grain", "place").collect(engine="streaming")


def activity(
    rows: pl.DataFrame,
    amounts: Amounts,
    cells: pl.DataFrame,
    labels: Sequence[LabelInTime],
    tactics: Sequence[TacticRef],
    slots: Slots,
) -> Activity:
    """`rows` are in file order, as `amounts` are."""

    def rate(name: str, weight_of_label: NDArray[Any], **more: Any) -> Series:
        weights = weight_of_label[cells["place"].to_numpy()]
        own = cells.filter(weights > 0)
        return slots.rate(name, own["grain"], own["rows"].to_numpy() * weights[weights > 0], **more)

    order = np.arange(len(labels))
    by_label = [
        rate(label.label, order == index, stage=label.stage, kind=label.kind)
        for index, label in enumerate(labels[:MOST_PLOTTED])
    ]
    if rest := labels[MOST_PLOTTED:]:
        by_label.append(rate(counted(len(rest), "other label"), order >= MOST_PLOTTED))
    by_tactic = []
    for tactic in tactics:
        parts = np.array([(tactic.id in label.tactics) / max(len(label.tactics), 1) for label in labels])
        if parts.any():
            by_tactic.append(rate(tactic.name, parts, id=tactic.id, stage=tactic.stage))
    return Activity(
        start=iso(slots.first * slots.step, slots.zoned),
        step_s=slots.step_s,
        labels=by_label,
        tactics=by_tactic,
        volume=[
            _volume(name, rows, pl.concat(amounts[role]()), slots)
            for role, name in VOLUME.items()
            if role in amounts
        ],
        distinct=[
            _distinct(name, rows, pl.concat(amounts[role]()) if role in amounts else rows[f"@{role}"], slots)
            for role, name in DISTINCT.items()
            if role in amounts or f"@{role}" in rows
        ],
    )


def _volume(name: str, rows: pl.DataFrame, values: pl.Series, slots: Slots) -> Series:
    usable = pl.col("value").is_between(0, 1e100, closed="left") & _AT.is_not_null()
    sums = pl.LazyFrame([rows["@time"], values.alias("value")]).filter(usable).group_by(grain=slots.grain)
    at, amounts = sums.agg(pl.col("value").sum()).sort("grain").collect(engine="streaming")
    return slots.rate(name, at, amounts.to_numpy())


def _distinct(name: str, rows: pl.DataFrame, values: pl.Series, slots: Slots) -> Series:
    # Slot and value in one number, as narrow as will do, which sorts quicker.
    codes = values.to_physical().to_frame("code")
    width = int(codes.max().item() or 0) + 1
    pair = (_AT // slots.step - slots.first) * width + pl.col("code")
    pair = pair.cast(pl.UInt32 if (slots.count + 1) * width < 2**32 else pl.UInt64)
    query = codes.with_columns(rows["@time"]).lazy().select(pair).drop_nulls()
    pairs = query.collect(engine="streaming").to_series().to_numpy(writable=True)
    pairs.sort()
    pairs = pairs[np.append(pairs[1:] != pairs[:-1], True)[: len(pairs)]]
    bounds = np.searchsorted(pairs, np.arange(slots.count + 1, dtype=pairs.dtype) * width)
    return Series(name=name, values=_rounded(np.diff(bounds)))


def _rounded(values: NDArray[np.generic]) -> list[float]:
    # Sums of floats differ in their last digits with the order of rows.
    return [float(f"{value:.9g}") for value in values.tolist()]


def add_extents(labels: Sequence[LabelInTime], cells: pl.DataFrame, zoned: bool) -> None:
    """Give the labels their first and last times, active minutes and busiest minute."""
    ends = pl.col("start").min(), pl.col("end").max()
    extents = (
        cells.group_by("place", minute=pl.col("grain") // _MINUTE)
        .agg(*ends, pl.col("rows").sum())
        .group_by("place")
        .agg(*ends, minutes=pl.len(), peak=pl.col("rows").max())
    )
    for place, start, end, minutes, peak in extents.iter_rows():
        label = labels[place]
        label.start, label.end = iso(start, zoned), iso(end, zoned)
        label.active_minutes, label.peak_per_minute = minutes, peak


def days(cells: pl.DataFrame, labels: Sequence[LabelInTime]) -> list[Day]:
    """The days that hold rows; past a year of them, those with the most attack rows."""
    cells = cells.group_by((pl.col("grain") // DAY).alias("day"), "place").agg(pl.col("rows").sum())
    by_day: dict[int, list[tuple[LabelInTime, int]]] = defaultdict(list)
    for day, place, rows in cells.sort("rows", "place", descending=[True, False]).iter_rows():
        by_day[day].append((labels[place], rows))
    found = []
    for day, held in sorted(by_day.items()):
        attacks = [(label.label, rows) for label, rows in held if is_attack(label)]
        found.append(
            Day(
                date=iso(day * DAY, zoned=False)[:10],
                rows=sum(rows for _, rows in held),
                attack_rows=sum(rows for _, rows in attacks),
                attacks=dict(attacks),
            )
        )
    return sorted(sorted(found, key=lambda day: -day.attack_rows)[:_MOST_DAYS], key=lambda day: day.date)
