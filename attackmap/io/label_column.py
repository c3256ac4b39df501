"""The ground truth of a table: its columns, and a number for each label in them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Lock

import polars as pl

from attackmap.io import limits
from attackmap.io.cells import to_text
from attackmap.knowledge.meaning import LabelGroup, RawLabel

Cells = tuple[str, ...]


@dataclass(frozen=True)
class LabelColumn:
    """`label_of` gives the raw label of a row's cells in `columns`. `name` is how reports call them."""

    name: str
    columns: tuple[str, ...]
    label_of: Callable[[Cells], RawLabel]
    read_as: str


class LabelCodes:
    """Numbers raw labels as they come, since what they mean is known only once all have been seen."""

    def __init__(self) -> None:
        self._codes: dict[RawLabel, int] = {}
        self._lock = Lock()

    @property
    def labels(self) -> list[RawLabel]:
        return list(self._codes)

    def code(self, label: RawLabel) -> int:
        with self._lock:
            return self._codes.setdefault(label, len(self._codes))

    def places_in(self, groups: Sequence[LabelGroup]) -> pl.Series:
        """For each code, the place of its label's group."""
        places = {raw: place for place, group in enumerate(groups) for raw in group.raw}
        return pl.Series([places.get(raw) for raw in self._codes], dtype=pl.UInt32)

    def encode(self, rows: pl.DataFrame, label: LabelColumn, file: str) -> pl.Series:
        cells = pl.DataFrame([to_text(rows[name]).fill_null("") for name in label.columns])
        distinct = cells.unique()
        limits.check_labels(file, label.name, distinct.height)
        codes = pl.Series(
            "@code", [self.code(label.label_of(row)) for row in distinct.iter_rows()], pl.UInt32
        )
        limits.check_labels(file, label.name, len(self._codes))
        if cells.width == 1:
            return codes.gather(cells.to_series().cast(pl.Enum(distinct.to_series())).to_physical())
        return cells.join(distinct.with_columns(codes), on=cells.columns, maintain_order="left")["@code"]
