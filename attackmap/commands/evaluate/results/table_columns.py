"""What the heading of a table by class proposes for each of its columns."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from attackmap.commands.evaluate.options import ResultOptions
from attackmap.commands.evaluate.results.grid import (
    Cells,
    Grid,
    share_in,
)
from attackmap.core.errors import AttackmapError
from attackmap.core.names import fold, words
from attackmap.core.numbers import is_missing
from attackmap.core.phrases import listed
from attackmap.knowledge.columns import column_names

RECALL = re.compile(r"recall|sensitivity|(?<![a-z])(tpr|dr)(?![a-z])|(true.?positive|detection).?rate")
_KIND = re.compile(r"(?i)(detection|identification)?.?(recall|rate)|\(%\)|%")
OTHER_FIGURE = re.compile(r"(?i)precision|f.?1|f.(score|measure)|accuracy|auc|false|fpr|time|threshold")


class CountColumns(NamedTuple):
    """The columns of a class's rows, and of those that were found and missed. `flags` counts detection."""

    total: int | None = None
    hits: int | None = None
    misses: int | None = None
    flags: bool = False


def is_recall(heading: str) -> bool:
    beside = not set(words(heading)).isdisjoint(column_names().results.about_recall)
    return bool(RECALL.search(heading.casefold())) and not beside


class TableColumns:
    """Columns go by their place. `texts` are those with words in `body`."""

    def __init__(self, grid: Grid, heading: list[str], body: Cells, options: ResultOptions):
        self.heading, self.options = heading, options
        self.keys, self.names = [fold(cell) for cell in heading], column_names().results
        asked = set(map(fold, options.recall))
        self.recalls = [
            at for at, cell in enumerate(heading) if (fold(cell) in asked if asked else is_recall(cell))
        ]
        if "detectionprevalence" in self.keys and not asked:
            # R's caret divides its "Detection Rate" by all rows, not by those of the class.
            self.recalls = [at for at in self.recalls if self.keys[at] != "detectionrate"]
        self.outcomes = {name: self.find(keys) for name, keys in self.names.outcomes.items()}
        self.precision, self.f1 = self.find(["precision"]), self.find(self.names.f1)
        self.texts = [
            at
            for at in range(len(heading))
            if at not in self.recalls
            and any(
                share_in(row[at]) is None and grid.amount(row[at]) is None and not is_missing(row[at])
                for row in body
            )
        ]

    def find(self, keys: Sequence[str]) -> int | None:
        return next((self.keys.index(key) for key in keys if key in self.keys), None)

    def named(self, name: str) -> int:
        if fold(name) not in self.keys:
            raise AttackmapError(
                f"no column is named {name!r}.", fix=f"It has {listed(filter(None, self.heading))}."
            )
        return self.keys.index(fold(name))

    def settings(self) -> list[int]:
        """Thresholds, and the named columns that stand before any figure."""
        thresholds = [at for at, key in enumerate(self.keys) if "threshold" in key]
        figures = [at for at, cell in enumerate(self.heading) if OTHER_FIGURE.search(cell)]
        figures += [at for at in (*self.recalls, *self.outcomes.values()) if at is not None]
        before = range(min(set(figures) - set(thresholds), default=0))
        return [at for at in (*before, *thresholds) if not self.is_index(at)]

    def is_index(self, column: int) -> bool:
        return self.keys[column] in ("", *self.names.index) or self.keys[column].startswith("unnamed")

    def recall_columns(self) -> dict[str, dict[str, int]]:
        """Those of each model, by the kind of recall that their headings say."""
        # Only a model that names attacks has a precision for each, whatever it calls its recall.
        naming = len(self.recalls) == 1 and (self.precision, self.f1) != (None, None)
        models: dict[str, dict[str, int]] = defaultdict(dict)
        for at in self.recalls:
            detects = ("detect" in self.keys[at] or self.keys[at] == "dr") and not naming
            detects = detects if self.options.binary is None else self.options.binary
            kind = "detection" if detects and "identif" not in self.keys[at] else "identification"
            name = _KIND.sub("", self.heading[at]).strip(" _-:()")
            models[name if kind not in models.get(name, {}) else f"column {at + 1}"][kind] = at
        return models if len(models) > 1 else {"": next(iter(models.values()), {})}

    def named_counts(self) -> CountColumns:
        total, detected, missed = map(self.find, (self.names.support, self.names.detected, self.names.missed))
        if (detected, missed) != (None, None):
            return CountColumns(total, detected, missed, flags=True)
        return CountColumns(total, self.outcomes["tp"], self.outcomes["fn"])

    def support_of(self, model: str) -> int | None:
        own = [key for name in self.names.support for key in (fold(model) + name, name + fold(model))]
        return self.find([*own, *self.names.support])
