"""What only a whole column of timestamps can tell: day or month first, 12 or 24 hours, strays, zones."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import cached_property
from importlib import resources
from itertools import pairwise
from threading import Lock
from typing import Literal
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl
from msgspec import Struct

from attackmap.core.errors import AttackmapError, did_you_mean, option
from attackmap.core.phrases import counted, listed
from attackmap.io.timestamps import (
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    YEAR_1980,
    YEAR_2100,
    DateOrder,
    TimeForm,
    hours_east,
    read_timestamps,
)
from attackmap.knowledge.models import Clock, Dataset

# "day": times of day without a date. "elapsed": counted from an unknown start.
Scale = Literal["calendar", "day", "elapsed"]

EPOCH = datetime(1970, 1, 1)
# Spreadsheets count days from 30 December 1899. These are the years 2000 and 2040.
_SERIAL_1970, SERIAL_DAYS, _SERIAL_WIDEST = 25569, (36526, 51136), 1100
# So few rows, so far from all others, have a wrong date.
_STRAY_SHARE, _STRAY_DAYS, _STRAY_AMONG = 0.001, 366, 10
# Settling takes several times the memory of its result.
_ROWS_AT_ONCE = 1_000_000
_STEPS = (DAY, MINUTE, SECOND, 1000)
_ORDERS = {DateOrder.DAY_FIRST: "day first", DateOrder.MONTH_FIRST: "month first"}


class Times(Struct, kw_only=True):
    """Times as Datetime[us] without a zone: UTC where `zoned`, else as written. Null where there is none."""

    values: pl.Series
    zoned: bool
    scale: Scale
    resolution_s: float
    span_s: float | None
    blank: int
    unreadable: int
    stray: int
    read_as: list[str]
    notes: list[str]


class TimeFormat(Struct, kw_only=True):
    """How a table's timestamps are meant. `days` are the first and the last that are no strays."""

    scale: Scale
    month_first: bool = False
    afternoon_before: int = 0
    serial: bool = False
    zoned: bool = False
    days: tuple[int, int] = (0, 0)
    read_as: list[str] = []
    notes: list[str] = []


class TimeReader:
    """Reads times batch by batch, with the same result however the rows are ordered or cut.

    `read` every batch of every time column of a table, then `settle` what it returned, whole or in pieces.
    `clock` is the user's word. The clock of one of `datasets` counts only if the dates lie in its span.
    Times that state no zone are taken to be in `zone`, if there is one. Without it they cannot stand
    beside times that do, unless the caller `sorts_zones` apart itself.
    """

    def __init__(
        self,
        name: str | None = None,
        *,
        day_first: bool | None = None,
        clock: Clock | None = None,
        datasets: Sequence[Dataset] = (),
        zone: str | None = None,
        sorts_zones: bool = False,
    ):
        self.datasets = list(datasets)
        self._name, self._day_first, self._clock = name, day_first, clock or Clock()
        self._zone_name, self._zone = zone, zone_named(zone) if zone else None
        self._sorts_zones = sorts_zones
        self._lock = Lock()
        self._forms: Counter[TimeForm] = Counter()
        self._days: Counter[tuple[int, int]] = Counter()
        self._before_era = 0
        self._hours: set[int] = set()
        self._small: list[int] = []
        self._examples: dict[DateOrder | None, str] = {}

    def read(self, values: pl.Series) -> pl.Series:
        """A compact stamp for each value, which `settle` turns into its time. Threads may share a reader."""
        stamps = read_timestamps(values, told_zone=self._zone is not None)
        at, form, order = (stamps[name].to_numpy() for name in ("at", "form", "order"))
        dated = form < TimeForm.DATELESS
        in_era = dated & (at >= YEAR_1980) & (at <= YEAR_2100)
        # A zero often stands for a missing time, so however many there are, they settle nothing.
        telling = (at != 0) | (form == TimeForm.DATELESS) | (form == TimeForm.UNREADABLE)
        forms = np.bincount(form[in_era | (telling & ~dated)])
        hours = np.bincount(at[in_era & (form == TimeForm.BARE)] // HOUR % 24)
        days = stamps.filter(in_era).group_by(pl.col("at") // DAY, "swap").len()
        small = at[telling & (form == TimeForm.SMALL)]
        shown = {None: form == TimeForm.UNREADABLE} | {
            one: in_era & (order == one) for one in DateOrder if one
        }
        # The least, not the first, so that messages do not depend on the order of rows.
        examples = {
            key: str(values.filter(rows).cast(pl.String).min()) for key, rows in shown.items() if rows.any()
        }
        with self._lock:
            self._forms.update({TimeForm(code): rows for code, rows in enumerate(forms.tolist()) if rows})
            self._days.update({(day, swap): rows for day, swap, rows in days.iter_rows()})
            self._before_era += int(np.count_nonzero(telling & dated & ~in_era))
            self._hours.update(np.flatnonzero(hours).tolist())
            if len(small):
                self._small = [min([int(small.min()), *self._small]), max([int(small.max()), *self._small])]
            for key, example in examples.items():
                self._examples[key] = min(example, self._examples.get(key, example))
        return stamps.drop("order").to_struct(values.name)

    def orders_within(self, dataset: Dataset) -> list[bool] | None:
        """Under which of day first (True) and month first (False) some date lies in a dataset's span."""
        if not dataset.captured or not self._days:
            return None
        # A day's grace, for copies in another time zone.
        first, last = ((day - date(1970, 1, 1)).days for day in dataset.captured)
        return [
            day_first
            for day_first in (True, False)
            if any(first - 1 <= day + swap * (not day_first) <= last + 1 for day, swap in self._days)
        ]

    def settle(self, stamps: pl.Series | Iterable[pl.Series]) -> Times:
        """The times of stamps that `read` returned, whole or in pieces. The counts are of these alone."""
        meant, blank, unreadable = self.format, 0, 0
        settled: list[pl.Series] = []
        for piece in [stamps] if isinstance(stamps, pl.Series) else stamps:
            settled += map(self._micros, _pieces(piece))
            form = piece.struct.field("form").to_numpy()
            blank += int(np.count_nonzero(form == TimeForm.BLANK))
            unreadable += int(np.count_nonzero(form == TimeForm.UNREADABLE))
        micros = pl.concat(settled, rechunk=True)
        del settled
        first, last = micros.min(), micros.max()
        stray = micros.null_count() - blank - unreadable
        return Times(
            values=micros.cast(pl.Datetime("us")).alias(piece.name),
            zoned=meant.zoned,
            scale=meant.scale,
            resolution_s=next((step for step in _STEPS if _all_multiples(micros, step)), 1) / SECOND,
            span_s=(last - first) / SECOND if isinstance(first, int) and isinstance(last, int) else None,
            blank=blank,
            unreadable=unreadable,
            stray=stray,
            read_as=meant.read_as,
            notes=[*meant.notes, *self._losses(blank, unreadable, stray)],
        )

    def _micros(self, stamps: pl.Series) -> pl.Series:
        meant = self.format
        at, form = stamps.struct.field("at").to_numpy(), stamps.struct.field("form").to_numpy()
        if meant.serial:
            belongs = form == TimeForm.SMALL
            # A spreadsheet's days are exact to the millisecond at best.
            at = np.rint((at - _SERIAL_1970 * 10**9) * 0.0864).astype(np.int64) * 1000
        elif meant.scale == "elapsed":
            belongs = (form == TimeForm.SMALL) | ((form < TimeForm.DATELESS) & (np.abs(at) <= YEAR_1980))
            at = np.where(form == TimeForm.SMALL, at // 1000, at)
        elif meant.scale == "day":
            belongs = form == TimeForm.DATELESS
        else:
            if meant.month_first:
                at = at + stamps.struct.field("swap").to_numpy() * np.int64(DAY)
            belongs = (
                (form < TimeForm.DATELESS) & (at >= meant.days[0] * DAY) & (at < (meant.days[1] + 1) * DAY)
            )
            if meant.afternoon_before:
                at = at + ((form == TimeForm.BARE) & (at % DAY < meant.afternoon_before * HOUR)) * (12 * HOUR)
        micros = pl.Series(at) if belongs.all() else pl.Series(at).scatter(np.flatnonzero(~belongs), None)
        if self._zone and meant.scale == "calendar":
            micros = micros.zip_with(pl.Series(form < TimeForm.LOCAL), _in_utc(micros, self._zone))
        return micros

    def _losses(self, blank: int, unreadable: int, stray: int) -> list[str]:
        losses = [f"{counted(blank, 'row')} without a time"] if blank else []
        if unreadable:
            losses.append(
                f"{counted(unreadable, 'row')} with an unreadable time, such as {self._example(None)}"
            )
        if stray:
            losses.append(f"{counted(stray, 'row')} with a stray time, far from all others")
        return [f"Counted, but left out of the timeline: {'; '.join(losses)}."] if losses else []

    def _example(self, key: DateOrder | None) -> str:
        return repr(self._examples[key].strip()[:40])

    @property
    def read_as(self) -> list[str]:
        """What was inferred, if the times have been settled."""
        return self.format.read_as if "format" in vars(self) else []

    @cached_property
    def format(self) -> TimeFormat:
        forms = self._forms
        scales: dict[Scale, int] = {
            "calendar": self._days.total(),
            "day": forms[TimeForm.DATELESS],
            "elapsed": forms[TimeForm.SMALL] + self._before_era,
        }
        if forms[TimeForm.UNREADABLE] > sum(scales.values()):
            raise AttackmapError(
                f"most of its times cannot be read, such as {self._example(None)}.",
                file=self._name,
                fix="Write them like 2017-07-03 08:55:58 or as epoch seconds. "
                "If a spreadsheet shortened them, go back to the original file.",
            )
        meant = TimeFormat(scale=max(scales, key=lambda name: scales[name]))
        if meant.scale == "elapsed" and not self._before_era and self._fits_a_spreadsheet():
            meant.scale, meant.serial, meant.read_as = "calendar", True, ["spreadsheet dates"]
        elif meant.scale == "elapsed":
            meant.read_as = ["seconds from an unknown start"]
        elif meant.scale == "day":
            meant.read_as, meant.notes = (
                ["no date"],
                ["Times have no date, so rows of different days cannot be told apart."],
            )
        else:
            dataset = next((one for one in self.datasets if self.orders_within(one)), None)
            self._settle_order(meant, dataset)
            self._settle_half_days(meant, dataset)
            self._settle_strays(meant)
        if meant.scale == "calendar":
            self._settle_zones(meant)
        return meant

    def _fits_a_spreadsheet(self) -> bool:
        least, most = (value / 10**9 for value in self._small)
        return SERIAL_DAYS[0] <= least and most <= SERIAL_DAYS[1] and most - least <= _SERIAL_WIDEST

    def _settle_order(self, meant: TimeFormat, dataset: Dataset | None) -> None:
        shown = [order for order in _ORDERS if order in self._examples]
        if len(shown) == 1:
            meant.month_first = shown == [DateOrder.MONTH_FIRST]
            if self._day_first is meant.month_first:
                raise AttackmapError(
                    f"the date {self._example(shown[0])} cannot be {'day' if self._day_first else 'month'} "
                    "first.",
                    file=self._name,
                    fix=f"Leave out {_order_option(self._day_first)}: the dates show their order.",
                )
            meant.read_as.append(_ORDERS[shown[0]])
            return
        mixed = f"dates are written both ways ({listed(map(self._example, shown))})" if shown else ""
        meant.notes += [f"The {mixed}, so check the file."] if shown else []
        if DateOrder.EITHER not in self._examples:
            return
        day_first, grounds = self._clock.day_first if self._day_first is None else self._day_first, ""
        if day_first is None and dataset:
            fitting, usual = self.orders_within(dataset) or [], (dataset.layout.clock or Clock()).day_first
            day_first, grounds = fitting[0] if len(fitting) == 1 else usual, f" as in {dataset.name}"
        if day_first is None:
            raise AttackmapError(
                f"the date {self._example(DateOrder.EITHER)} can be day first or month first, "
                f"and {f'other {mixed}' if shown else 'no other date settles it'}.",
                file=self._name,
                fix=f"Pass {_order_option(True)} or {_order_option(False)}.",
            )
        meant.month_first = not day_first
        meant.read_as.append(f"{'day' if day_first else 'month'} first{grounds}")

    def _settle_half_days(self, meant: TimeFormat, dataset: Dataset | None) -> None:
        hours, before = self._hours, self._clock.afternoon_before
        if not hours or not hours <= set(range(1, 13)):
            return
        if before is None and dataset and dataset.layout.clock:
            before = dataset.layout.clock.afternoon_before
        # Noon and one o'clock with a break between them and no later hour: a working day, folded.
        if before is None and self._examples.keys() - {None} and {1, 11, 12} <= hours and not hours & {6, 7}:
            raise AttackmapError(
                "its hours run from 1 to 12 without AM or PM, so afternoons may look like nights.",
                file=self._name,
                fix=f"Pass {option('mapping')} with a file that holds 'layout: "
                f"{{clock: {{afternoon_before: 7}}}}' "
                "to read hours below 7 as afternoon, or 0 for a 24-hour clock.",
            )
        meant.afternoon_before = before or 0
        if min(hours) < meant.afternoon_before:
            meant.read_as.append(f"hours below {before} as afternoon")

    def _settle_strays(self, meant: TimeFormat) -> None:
        rows: Counter[int] = Counter()
        for (day, swap), count in self._days.items():
            rows[day + swap * meant.month_first] += count
        days = sorted(rows) or [0]
        few = max(rows.total() * _STRAY_SHARE, rows.total() > _STRAY_AMONG)
        first, last, so_far = days[0], days[-1], 0
        for day, later in pairwise(days):
            so_far += rows[day]
            if later - day > max(_STRAY_DAYS, days[-1] - later) and so_far <= few:
                first = later
            elif later - day > max(_STRAY_DAYS, day - first) and rows.total() - so_far <= few:
                last = min(last, day)
        meant.days = (first, last) if rows else (1, 0)

    def _settle_zones(self, meant: TimeFormat) -> None:
        seen = sorted(form for form in self._forms if form < TimeForm.DATELESS)
        units = [form.name.removeprefix("EPOCH_").lower() for form in seen if form.name.startswith("EPOCH_")]
        meant.read_as += [f"epoch {listed(units)}"] if units else []
        zoned = any(form < TimeForm.LOCAL for form in seen)
        local = meant.serial or any(form >= TimeForm.LOCAL for form in seen)
        meant.zoned = zoned or bool(self._zone)
        if zoned and local and not (self._zone or self._sorts_zones):
            raise mixed_zones(self._name)
        if local and (self._zone or not zoned):
            meant.read_as.append(f"in {self._zone_name}" if self._zone else "no zone")


def mixed_zones(file: str | None) -> AttackmapError:
    return AttackmapError(
        "some of its times state a zone and some do not.",
        file=file,
        fix=f"Say which zone the others are in, such as {option('timezone', 'UTC')}.",
    )


def zone_named(text: str) -> tzinfo:
    """An offset, or a zone from the tzdata package: the system's copy and Polars' own may be out of date."""
    if fixed := re.fullmatch(
        r"(?i)(?:UTC|GMT)? ?([+-](?:0?[0-9]|1[0-4])(?::?[0-5][0-9])?)|UTC|GMT|Z", text.strip()
    ):
        return timezone(timedelta(hours=hours_east(fixed[1] or "+0")))
    package = resources.files("tzdata")
    known = {name.casefold(): name for name in (package / "zones").read_text().split() if "/" in name}
    if name := known.get(text.strip().casefold()):
        with (package / "zoneinfo" / name).open("rb") as rules:
            return ZoneInfo.from_file(rules, name)
    raise AttackmapError(
        f"{text!r} is not a time zone. {did_you_mean(text, known.values())}".strip(),
        fix="Give a name such as Europe/Berlin, UTC, or an offset such as +02:00.",
    )


def _in_utc(local: pl.Series, zone: tzinfo) -> pl.Series:
    """Null where the zone's clocks skip a time or show it twice."""

    def offset(minute: int) -> int | None:
        moment = EPOCH + timedelta(minutes=minute)
        early, late = (zone.utcoffset(moment.replace(fold=fold)) for fold in (0, 1))
        return early // timedelta(microseconds=1) if early == late and early is not None else None

    minutes = local // MINUTE
    distinct = minutes.unique().drop_nulls()
    offsets = pl.Series([offset(minute) for minute in distinct], dtype=pl.Int64)
    return local - minutes.replace_strict(distinct, offsets, default=None, return_dtype=pl.Int64)


def _pieces(values: pl.Series) -> list[pl.Series]:
    return [values.slice(start, _ROWS_AT_ONCE) for start in range(0, max(len(values), 1), _ROWS_AT_ONCE)]


def _all_multiples(micros: pl.Series, step: int) -> bool:
    # The head settles most steps without a pass over the column.
    parts = [micros.head(64), *_pieces(micros)]
    return micros.null_count() < micros.len() and not any((part % step != 0).any() for part in parts)


def flow_ends(rows: pl.DataFrame, prefix: str) -> pl.Expr:
    """The column "end", or else "time" plus "duration", each name after `prefix`."""
    time, end, duration = (prefix + name for name in ("time", "end", "duration"))
    known = [pl.col(end)] if end in rows else []
    if duration in rows:
        # A negative duration, or one of years, is a meter's overflow or a marker, and tells nothing.
        seconds = pl.when(pl.col(duration).is_between(0, 366 * DAY / SECOND)).then(duration)
        known.append(pl.col(time) + (seconds * SECOND).round().cast(pl.Int64).cast(pl.Duration("us")))
    return pl.coalesce(*known, pl.lit(None, pl.Datetime("us"))).alias(end)


def _order_option(day_first: bool | None) -> str:
    return option("day_first", day_first, "--day-first" if day_first else "--month-first")
