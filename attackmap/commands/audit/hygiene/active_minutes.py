"""The rows of each label in each minute."""

import numpy as np
import polars as pl
from msgspec import Struct

from attackmap.commands.audit.hygiene import cells
from attackmap.commands.audit.hygiene.cells import Floats, Integers
from attackmap.core.phrases import counted
from attackmap.io.clock import TimeReader
from attackmap.io.spill import BUCKETS, SpillBuckets

# Reading times has a cost for each call, so batches wait for others.
_WAITING_BATCHES = 16


class Minutes(Struct):
    """`rows` has the columns label (a group's number), minute and rows."""

    rows: pl.DataFrame
    notes: list[str]


class MinuteCounter:
    """What a time means may depend on the last row of the table, so times are held until it has been read."""

    def __init__(self, reader: TimeReader):
        self._reader = reader
        self._waiting: list[pl.DataFrame] = []
        self._spill: SpillBuckets | None = None

    @staticmethod
    def distinct(label: Integers, times: pl.Series, codes: Floats) -> pl.DataFrame:
        """The rows of each label at each time as written. `codes` are the times from a `cells.Coder`."""
        first, place = cells.distinct(
            cells.hashed([label.astype(np.float64), codes], cells.seeds(len(codes)))
        )
        rows = np.bincount(place).astype(np.uint32)
        return pl.DataFrame({"label": label[first], "time": times.gather(first), "rows": rows})

    def add(self, distinct: pl.DataFrame) -> None:
        self._waiting.append(distinct)
        if len(self._waiting) > _WAITING_BATCHES:
            self.read_waiting()

    def read_waiting(self) -> SpillBuckets:
        times = pl.concat(self._waiting, how="vertical_relaxed", rechunk=True)
        self._waiting = [times.clear()]
        # Any buckets will do, as long as they are small.
        stamps = times.with_columns(
            time=self._reader.read(times["time"]), key=(pl.int_range(pl.len()) % BUCKETS).cast(pl.UInt8)
        )
        self._spill = self._spill or SpillBuckets(stamps.schema)
        self._spill.add(stamps)
        return self._spill

    def minutes(self, group_of: Integers) -> Minutes:
        """Raises where the times are unreadable or ambiguous."""
        counts: list[pl.DataFrame] = []
        for stamps in self.read_waiting().buckets():
            minute = self._reader.settle(stamps["time"]).values.dt.truncate("1m")
            label = group_of[stamps["label"].to_numpy()].astype(np.uint32)
            counts.append(
                pl.DataFrame({"label": label, "minute": minute, "rows": stamps["rows"].cast(pl.Int64)})
            )
            counts = [pl.concat(counts).group_by("label", "minute").agg(pl.col("rows").sum())]
        notes = self._reader.settle(stamps["time"].clear()).notes
        if timeless := counts[0].filter(pl.col("minute").is_null())["rows"].sum():
            notes.append(
                f"{counted(float(timeless), 'row')} with no usable time: counted, but in no active minute."
            )
        return Minutes(counts[0].drop_nulls().sort("minute", "label"), notes)

    def close(self) -> None:
        if self._spill:
            self._spill.close()
