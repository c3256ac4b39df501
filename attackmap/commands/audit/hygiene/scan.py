"""The one pass over a table's rows. It keeps hashes, counts and a sample, never the rows."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
import polars as pl
from msgspec import Struct

from attackmap.commands.audit.hygiene import cells
from attackmap.commands.audit.hygiene.active_minutes import MinuteCounter
from attackmap.commands.audit.hygiene.cells import BadCells, Floats, Hashes, Integers
from attackmap.commands.audit.hygiene.duplicates import KEYED, LEDGER, RedundantColumns
from attackmap.commands.audit.hygiene.result import ColumnKind
from attackmap.commands.audit.hygiene.sample import Sample
from attackmap.core.names import fold
from attackmap.io.spill import SpillBuckets
from attackmap.io.table import InputTable
from attackmap.knowledge.column_rules import column_rules
from attackmap.knowledge.meaning import RawLabel

_TIME_ROLES = ("time", "end", "alert_time")
_ROLE_KINDS: dict[str, ColumnKind] = {
    "source": "address",
    "destination": "address",
    "source_port": "port",
    "destination_port": "port",
    "ttl": "ttl",
}


class _Batch(Struct):
    label: Integers
    columns: dict[str, Floats]
    bad: BadCells
    key: Hashes
    priority: Hashes
    whole: Hashes
    times: pl.DataFrame | None
    addresses: list[pl.Series]
    keyed: dict[str, Hashes]


class Scan:
    """Rows go by the codes of their raw labels.

    Each of `keys` names columns whose hash is to be kept for every row, to be matched with another table's.
    """

    def __init__(
        self,
        table: InputTable,
        *,
        row_order: bool = False,
        keys: dict[str, list[str]] | None = None,
        measured: Collection[str] = (),
    ):
        self.table = table
        # By name, so that the order of the columns changes no hash.
        self._features = sorted(table.features, key=fold)
        self._times = list(dict.fromkeys(table.roles[role] for role in _TIME_ROLES if role in table.roles))
        self._identifiers = sorted(set(table.identifiers) - {*self._times, *self._features}, key=fold)
        self.kinds = {name: self._kind(name) for name in self._features + self._identifiers}
        self.ranges = {name: column_rules().range_of(name) for name in self._features}
        measured = {*measured, *table.numeric, *(name for name, possible in self.ranges.items() if possible)}
        self.coder = cells.CellEncoder(self._features, measured)
        self.keys = keys or {}

        self.rows: Counter[int] = Counter()
        self.non_finite: Counter[int] = Counter()
        self.impossible: Counter[int] = Counter()
        self.bad_cells: Counter[tuple[str, str]] = Counter()
        self.sameness = RedundantColumns(table.features)
        self.sample = Sample(len(self.kinds))
        self.addresses: dict[float, str] = {}
        self.ledger, self.wholes = SpillBuckets(LEDGER), SpillBuckets(KEYED)
        self.keyed = {purpose: SpillBuckets(KEYED) for purpose in self.keys}
        self.minutes = MinuteCounter(table.time_reader()) if "time" in table.roles else None
        self.changes: Counter[tuple[int, int]] | None = Counter() if row_order else None
        self._last_label: list[int] = []

    def run(self) -> None:
        roles = ["label", "time"] if self.minutes else ["label"]
        columns = [*self.kinds, *(name for name in self._times if name not in self.kinds)]
        for batch in self.table.map(self._digest, roles, columns, keep_text=True):
            self._absorb(batch)
        if self.minutes:
            # Recognising the dataset asks for all the dates.
            self.minutes.read_waiting()

    def close(self) -> None:
        for held in (self.ledger, self.wholes, self.minutes, *self.keyed.values()):
            if held:
                held.close()

    def label_counts(self) -> dict[RawLabel, int]:
        return dict(sorted((raw, self.rows[code]) for code, raw in enumerate(self.table.codes.labels)))

    def _kind(self, column: str) -> ColumnKind:
        by_role = (kind for role, kind in _ROLE_KINDS.items() if self.table.roles.get(role) == column)
        fallback: ColumnKind = "feature" if column in self._features else "id"
        return next(by_role, None) or column_rules().kind_of(column) or fallback

    def _digest(self, rows: pl.DataFrame) -> _Batch:
        """The heavy part, which the reader runs on several batches at once."""
        columns, label = self.coder.coded(rows), rows["@label"].to_numpy()
        times = MinuteCounter.distinct(label, rows["@time"], columns.pop("@time")) if self.minutes else None
        bad = cells.inspect(columns, self.ranges, rows.height)

        def hashed(names: Sequence[str], start: Hashes | None = None) -> Hashes:
            return cells.hashed(
                (columns[name] for name in names), cells.seeds(rows.height) if start is None else start
            )

        key = hashed(self._features)
        # Times are spelled differently from format to format, so they have no say in the sample.
        priority = hashed(self._identifiers, key)
        return _Batch(
            label,
            columns,
            bad,
            key,
            priority,
            hashed(self._times, priority),
            times,
            [
                rows[name]
                for name, kind in self.kinds.items()
                if kind == "address" and rows[name].dtype == pl.String
            ],
            {
                purpose: key if names == self._features else hashed(names)
                for purpose, names in self.keys.items()
            },
        )

    def _absorb(self, batch: _Batch) -> None:
        label, bad = batch.label, batch.bad
        for totals, amounts in (
            (self.rows, None),
            (self.non_finite, bad.non_finite),
            (self.impossible, bad.impossible),
        ):
            sums = np.bincount(label, amounts)
            totals.update({int(number): int(sums[number]) for number in np.flatnonzero(sums)})
        self.bad_cells.update(bad.by_column)
        self.sameness.add(batch.columns)
        flawed = (bad.non_finite > 0) | bad.impossible
        lines = {"label": pl.Series(label), "rows": pl.Series(np.ones(len(label), np.uint32))}
        self.ledger.add(pl.DataFrame({"key": batch.key, **lines, "flawed": flawed}))
        self.wholes.add(pl.DataFrame({"key": batch.whole, **lines}))
        for purpose, key in batch.keyed.items():
            self.keyed[purpose].add(pl.DataFrame({"key": key, **lines}))
        taken = self.sample.add(
            label, batch.priority, batch.key, [batch.columns[name] for name in self.kinds]
        )
        for column in batch.addresses if len(taken) else ():
            codes = batch.columns[column.name]
            places = taken[cells.distinct(codes[taken])[0]]
            self.addresses.update(zip(codes[places].tolist(), column.gather(places).to_list(), strict=True))
        if self.minutes and batch.times is not None:
            self.minutes.add(batch.times)
        if self.changes is not None:
            run = np.append(self._last_label, label).astype(np.uint32)
            steps = np.flatnonzero(run[1:] != run[:-1])
            self.changes.update(zip(run[steps].tolist(), run[steps + 1].tolist(), strict=True))
            self._last_label = [int(label[-1])]
