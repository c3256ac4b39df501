"""A table's rows in memory with their times read: some 40 bytes a row, whatever the file's width."""

from collections.abc import Iterable, Sequence
from contextlib import closing

import numpy as np
import polars as pl
from msgspec import Struct

from attackmap.io.clock import Times
from attackmap.io.roles import TIMES
from attackmap.io.spill import SpillList
from attackmap.io.table import InputTable
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.meaning import LabelGroup


class Timeline(Struct):
    """`rows` is in file order, and its "place" is that of each row's label in `groups`.

    `times` describes its "@time" column, and is None where it has none.
    """

    rows: pl.DataFrame
    times: Times | None
    labeller: Labeller
    groups: list[LabelGroup]

    def sort_by_time(self) -> pl.Series | None:
        """In place, with untimed rows last. Gives each row's position in the file, unless none has moved."""
        if self.times is None or self.rows["@time"].is_sorted(nulls_last=True):
            return None
        micros = self.rows["@time"].to_physical().fill_null(2**63 - 1)
        positions = pl.Series(np.argsort(micros.to_numpy()), dtype=pl.UInt32)
        del micros
        # One column at a time, so that the rows are never held twice.
        for place in range(self.rows.width):
            self.rows.replace_column(place, self.rows.to_series(place).gather(positions))
            self.times.values = self.rows["@time"]
        return positions


class TimelineBuilder:
    """For a pass that does more with each batch. `roles` are those to ask the table for."""

    def __init__(self, table: InputTable, roles: Sequence[str]):
        self._table = table
        self.roles = ["label", *(role for role in roles if role in table.roles)]
        self._timed = [f"@{role}" for role in TIMES if role in self.roles]
        self._reader = table.time_reader()

    def compact(self, batch: pl.DataFrame) -> pl.DataFrame:
        """Safe to call on the reading threads."""
        stamped = batch.with_columns(self._reader.read(batch[name]) for name in self._timed)
        return stamped.with_columns(pl.col(pl.String).cast(pl.Categorical))

    def finish(self, pieces: Iterable[pl.DataFrame]) -> Timeline:
        codes = self._table.codes
        with closing(SpillList()) as spill:
            rows = without_stamps(pieces, self._timed, spill)
            labels = codes.labels
            counts = dict(sorted((labels[code], count) for code, count in value_counts(rows["@label"])))
            labeller, _ = self._table.labeller(counts)
            # A file cut down to a few columns is still known by its labels.
            self._reader.datasets += [labeller.dataset] if labeller.dataset else []
            settled = {name: self._reader.settle(spill.pieces(name)) for name in self._timed}
        groups = labeller.group(counts)
        places = codes.places_in(groups).shrink_dtype().gather(rows["@label"])
        rows = rows.with_columns((times.values for times in settled.values()), place=places)
        return Timeline(rows, settled.get("@time"), labeller, groups)


def without_stamps(pieces: Iterable[pl.DataFrame], timed: list[str], spill: SpillList) -> pl.DataFrame:
    """The pieces as one frame, but for their `timed` columns, which wait on `spill` to be settled."""
    numbers = list(map(spill.put, pieces))
    # One column at a time, so that the rows are never held twice.
    return pl.DataFrame(
        [
            pl.concat((spill.get(one, [name]) for one in numbers), how="vertical_relaxed", rechunk=True)[name]
            for name in spill.get(0).columns
            if name not in timed
        ]
    )


def value_counts(values: pl.Series) -> list[tuple[int, int]]:
    """Polars' own takes 8 bytes a row."""
    return values.to_frame().lazy().group_by(values.name).len().collect(engine="streaming").rows()
