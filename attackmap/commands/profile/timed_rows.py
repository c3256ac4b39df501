"""The rows that a profile is made of, and what their labels mean."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any, get_args

import numpy as np
import polars as pl
from msgspec import Struct
from numpy.typing import NDArray

from attackmap.commands.profile.result import LabelInTime
from attackmap.core.document import Stage
from attackmap.io.clock import Times
from attackmap.io.timestamps import SECOND
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.meaning import LabelGroup

# Plots show this many labels, the largest, so that a page stays small.
MOST_PLOTTED = 16
# A recording is taken to have stopped where no row comes for longer than this.
BREAK_S = 3600

_STEPS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200)

# Sizes, lengths and ports by role, in file order. Each is fetched in pieces, to keep memory low.
Amounts = Mapping[str, Callable[[], Iterator[pl.Series]]]

_ROWS_AT_ONCE = 500_000


def slices(rows: int) -> Iterator[slice]:
    """NumPy copies an array at each step of a formula, so long ones are worked on in parts."""
    return (slice(first, first + _ROWS_AT_ONCE) for first in range(0, rows, _ROWS_AT_ONCE))


class Timed(Struct):
    """Timed rows in order: `at` in microseconds, and `place` among the labels.

    `breaks` are the positions of the rows that end a break in the recording.
    """

    at: NDArray[np.int64]
    place: NDArray[np.integer[Any]]
    breaks: NDArray[np.intp]
    zoned: bool
    dated: bool

    @classmethod
    def of(cls, rows: pl.DataFrame, times: Times) -> "Timed":
        """From rows in time order, with the untimed ones last."""
        known = rows.head(rows["@time"].count())
        at = known["@time"].to_physical().to_numpy()
        breaks = [
            part.start + 1 + np.flatnonzero(at[1:][part] - at[:-1][part] > BREAK_S * SECOND)
            for part in slices(len(at))
        ]
        return cls(at, known["place"].to_numpy(), np.concatenate(breaks), times.zoned, times.scale != "day")

    def iso(self, micros: int | np.int64) -> str:
        return iso(micros, self.zoned)

    def recorded_s(self) -> float:
        idle = self.at[self.breaks] - self.at[self.breaks - 1]
        return int(self.at[-1] - self.at[0] - idle.sum()) / SECOND


def iso(micros: int | np.int64, zoned: bool) -> str:
    return (datetime(1970, 1, 1) + timedelta(microseconds=int(micros))).isoformat() + "Z" * zoned


def described(knowledge: Knowledge, group: LabelGroup) -> LabelInTime:
    meaning = group.meaning
    tactics = list(dict.fromkeys(pair.tactic for reading in meaning.readings[:1] for pair in reading))
    stage = max(map(knowledge.stage_of, tactics), key=get_args(Stage).index, default=None)
    return LabelInTime(label=meaning.label, kind=meaning.kind, tactics=tactics, stage=stage, rows=group.rows)


def round_step(least_s: float) -> int:
    """The shortest round interval, in seconds, that is at least so long."""
    return next((step for step in _STEPS_S if step >= least_s), int(-(-least_s // 86400)) * 86400)
