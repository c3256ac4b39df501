"""Grids with a row for each class: classification reports and tables of recall.

Headings only propose what a column holds. The classes are the column with known labels, and the models are
what tells repeated classes apart.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from attackmap.commands.evaluate.options import ResultOptions
from attackmap.commands.evaluate.results.class_figures import PERCENT, FigureReader
from attackmap.commands.evaluate.results.forms import Matrix, Summary
from attackmap.commands.evaluate.results.grid import (
    Cells,
    Grid,
    by_model,
    holds_number,
    share_in,
    transposed,
)
from attackmap.commands.evaluate.results.table_columns import (
    OTHER_FIGURE,
    RECALL,
    TableColumns,
    is_recall,
)
from attackmap.core.errors import AttackmapError, did_you_mean, option
from attackmap.core.names import fold, words
from attackmap.core.numbers import is_missing
from attackmap.core.phrases import listed
from attackmap.io.part import NoTable
from attackmap.knowledge.columns import column_names
from attackmap.knowledge.results import FLAGGED, PASSED

IsKnown = Callable[[str], bool]

_RECALL_WORD = re.compile(rf"(?i){RECALL.pattern}|\(%\)|%")
_CLASSES = re.compile(r"class(?!ifier)|label|attack|categor|family")
_SHARE = re.compile(r"\d{1,3}(\.\d+|\s?%)|[01]$|100$")
# A title or a caption may stand above a table's heading.
_HEADING_WITHIN = 30


def overall_only() -> NoTable:
    return NoTable(
        "has no recall by class, and overall figures cannot show which attacks are missed.",
        fix="Give the classification report, the confusion matrix or the predictions. "
        f"If it does hold classes, name their column with {option('truth')}, or one of them with "
        f"{option('benign')}.",
    )


def class_tables(grid: Grid, options: ResultOptions, is_known: IsKnown) -> list[Summary]:
    """A table for each model in a grid, if a heading names a recall or the counts for one."""
    for rows in (grid.rows, transposed([row for row in grid.rows if sum(map(bool, row)) > 1])):
        for place, row in enumerate(rows[: min(_HEADING_WITHIN, len(rows) - 1)]):
            # A title has one cell, as has the heading of a series.
            if (sum(map(bool, row)) > 1 or (len(row) == 2 and not row[0])) and _heads_recalls(row, options):
                body = [other for other in rows[place + 1 :] if other != row and sum(map(bool, other)) > 1]
                heading = _spanned(rows[place - 1], row) if place else row
                return _TableByClass(grid, heading, body, options, is_known).summaries()
    if not options.recall and (headed := _headed_by_caption(grid, is_known)):
        return _TableByClass(grid, headed[0], headed[1:], options, is_known).summaries()
    if options.recall and grid.rows:
        near = did_you_mean(options.recall[0], grid.rows[0])
        raise AttackmapError(
            f"no column is named {listed(options.recall)}.", fix=near or f"Check {option('recall')}."
        )
    return []


def _headed_by_caption(grid: Grid, is_known: IsKnown) -> Cells | None:
    """Classes against models, where only the caption says that the figures are recalls."""
    caption = grid.caption
    if not is_recall(caption) or OTHER_FIGURE.search(caption) or len(grid.rows) < 2:
        return None
    for heading, *body in (grid.rows, transposed(grid.rows)):
        if any(is_known(row[0]) for row in body) and not any(map(OTHER_FIGURE.search, heading)):
            figure = "detection rate" if "detect" in caption.casefold() else "recall"
            unit = " (%)" if PERCENT.search(caption) else ""
            are_shares = [
                all(_SHARE.match(row[at]) or is_missing(row[at]) for row in body)
                for at in range(len(heading))
            ]
            names = [
                f"{name} {figure}{unit}" if is_share else name
                for name, is_share in zip(heading, are_shares, strict=True)
            ]
            return [["class", *names[1:]], *body] if any(are_shares) else None
    return None


def _spanned(above: list[str], heading: list[str]) -> list[str]:
    """Where a heading repeats, the row above names each model over its columns."""
    if not any(heading.count(cell) > 1 for cell in heading if is_recall(cell)):
        return heading
    return [
        f"{model} {cell}" if cell and heading.count(cell) > 1 else cell or own
        for own, model, cell in zip(above, _carried(above), heading, strict=True)
    ]


def _carried(values: Iterable[str]) -> list[str]:
    """A merged cell has its text in the first place that it covers."""
    carried = [""]
    for value in values:
        carried.append(value or carried[-1])
    return carried[1:]


def _heads_recalls(row: Sequence[str], options: ResultOptions) -> bool:
    keys, names = set(map(fold, row)), column_names().results
    if any(map(holds_number, row)):
        return False
    if options.recall:
        return keys >= set(map(fold, options.recall))
    hits = not keys.isdisjoint([*names.detected, *names.outcomes["tp"]])
    rest = not keys.isdisjoint([*names.support, *names.missed, *names.outcomes["fn"]])
    return (hits and rest) or any(map(is_recall, row))


class _TableByClass:
    def __init__(
        self, grid: Grid, heading: list[str], body: Cells, options: ResultOptions, is_known: IsKnown
    ):
        self.grid, self.body, self.options, self.is_known = grid, body, options, is_known
        self.columns, self.names = TableColumns(grid, heading, body, options), column_names().results

    def summaries(self) -> list[Summary]:
        if not self._holds_figures():
            return []
        label = self._class_column()
        headed = label is not None and bool(self.options.truth or _CLASSES.search(self.columns.keys[label]))
        known = label is not None and any(self.is_known(row[label]) for row in self.body)
        if not known and not self.options.truth and (by_row := self._with_classes_in_rows()):
            return by_row.summaries()
        if None not in self.columns.outcomes.values() and not headed and not known:
            return self._binary_matrices()
        if label is None or (not headed and not known and self._has_a_row_a_model()):
            raise overall_only()
        # Under a heading of another kind, things with a support may be datasets or devices.
        is_neutral = self.columns.keys[label] in self.names.classes or self.columns.is_index(label)
        self.label = label
        names_classes = headed or (is_neutral and self.columns.find(self.names.support) is not None)
        for row in self.body:
            row[label] = row[label].removeprefix("Class: ")
        totals = [row for row in self.body if self._sums_up(row[label])]
        # Below the heading may stand a row of units.
        self.body = [
            row for row in self.body if row not in totals and (row[label] or any(map(holds_number, row)))
        ]
        if not self.body:
            raise overall_only()
        figures = FigureReader(self.grid, self.columns, self.body, label)
        try:
            models, groups = self.columns.recall_columns(), self._groups()
            # One name beside each model, and no known one, says something about the model.
            if not (known or self.options.truth) and 1 < len(groups) == len(self.body):
                names_classes = False
            tables = [
                figures.table(group, model, rows, recalls, len(models) == 1)
                for group, rows in groups.items()
                for model, recalls in models.items()
            ]
        except AttackmapError as fault:
            if names_classes or known:
                raise
            raise NoTable(f"holds no table by class that can be read: {fault.cause}", fix=fault.fix) from None
        for table in tables:
            table.names_classes = names_classes
        if len(tables) == 1 and tables[0].form == "report":
            figures.check_total(tables[0], totals)
        return [*tables]

    def _with_classes_in_rows(self) -> "_TableByClass | None":
        """The same figures with a row for each class, where headings such as recall_DoS name the classes."""
        names = {
            at: _RECALL_WORD.sub("", self.columns.heading[at]).strip(" _-:./()[]")
            for at in self.columns.recalls
        }
        forms = {at: self.columns.heading[at].replace(name, "", 1) for at, name in names.items() if name}
        form = next((forms[at] for at in forms if self.is_known(names[at])), None)
        classes = [at for at in forms if forms[at] == form]
        # The recall of all attacks is no class beside those of single ones.
        flags = {at: column_names().flag_of(names[at]) for at in classes}
        if "attack" in flags.values():
            has_single = any(self.is_known(names[at]) and not flags[at] for at in classes)
            classes = [at for at in classes if flags[at] != ("attack" if has_single else "")]
        if len(classes) < 2:
            return None
        usual = [at for at, key in enumerate(self.columns.keys) if key in self.names.groups]
        beside = sorted(
            {*self.columns.texts, *usual, *self.columns.settings(), *map(self.columns.named, self.options.by)}
        )
        heading = [*(self.columns.heading[at] for at in beside), "class", (form or "").strip(" _-:./()[]")]
        models = self._rows_of_models(classes)
        body = [[*(row[at] for at in beside), names[one], row[one]] for row in models for one in classes]
        return _TableByClass(self.grid, heading, body, replace(self.options, recall=()), self.is_known)

    def _rows_of_models(self, figures: Sequence[int]) -> Cells:
        """Beside them may stand a row of units, of remarks or of totals."""
        return [
            row
            for row in self.body
            if any(share_in(row[at]) is not None or self.grid.amount(row[at]) is not None for at in figures)
            and words(row[0])[-1:] != ["total"]
        ]

    def _sums_up(self, name: str) -> bool:
        """As "Total", "macro avg", "Wtd. Avg (all)" and "Overall recall" do."""
        name = name.partition(" (")[0]
        ends = {*words(name)[:1], *words(name)[-1:]}
        return fold(name) in self.names.summaries or (
            not ends.isdisjoint(self.names.summary_words) and not self.is_known(name)
        )

    def _has_a_row_a_model(self) -> bool:
        at = self.columns.find(self.names.groups)
        return at is not None and 1 < len(self.body) == len({row[at] for row in self.body} - {""})

    def _holds_figures(self) -> bool:
        """Under the same headings a glossary has words, and a table of rows has flags."""
        if self.columns.recalls:
            cells = [row[at] for row in self.body for at in self.columns.recalls]
            return any(share_in(cell) is not None or is_missing(cell) for cell in cells)
        counts = {*self.columns.named_counts()[:3], *self.columns.outcomes.values()} - {None}
        return any((self.grid.amount(row[at or 0]) or 0) > 1 for row in self.body for at in counts)

    def _class_column(self) -> int | None:
        if self.options.truth:
            return self.columns.named(self.options.truth)
        texts = [at for at in self.columns.texts if self.columns.keys[at] not in self.names.groups]
        named = [self.columns.keys.index(key) for key in self.names.classes if key in self.columns.keys]
        unnamed = [at for at, key in enumerate(self.columns.keys) if not key or key.startswith("unnamed")]

        def evidence(at: int) -> tuple[bool, bool, bool, int]:
            values = {row[at] for row in self.body}
            # A class has one row for each model, so a column of broader categories has fewer values.
            has_known = any(map(self.is_known, values))
            return (
                has_known,
                has_known and len(values) == len(self.body),
                bool(_CLASSES.search(self.columns.keys[at])) or at in named,
                len(values) * has_known,
            )

        by_name = sorted(texts, key=lambda at: named.index(at) if at in named else len(named))
        return max(by_name, key=evidence) if texts else next(iter([*named, *unnamed]), None)

    def _binary_matrices(self) -> list[Summary]:
        """Each row has the four counts of one binary model."""
        sides = {
            "tp": (FLAGGED, FLAGGED),
            "fn": (FLAGGED, PASSED),
            "fp": (PASSED, FLAGGED),
            "tn": (PASSED, PASSED),
        }
        matrices: list[Summary] = []
        counts = [at or 0 for at in self.columns.outcomes.values()]
        self.body = self._rows_of_models(counts)
        if any(is_missing(row[at]) for row in self.body for at in counts):
            raise AttackmapError(
                "a row lacks one of its TP, FN, FP and TN.", fix="Give all four, with 0 for none."
            )
        repeats = [
            at for at, key in enumerate(self.columns.keys) if key in (*self.names.seeds, *self.names.folds)
        ]
        for name, rows in by_model(self.body, self.columns.heading, self._naming_rows(repeats)).items():
            are_repeats = len({tuple(row[at] for at in repeats) for row in rows}) == len(rows)
            for number, row in enumerate(rows, 1):
                pairs = {
                    sides[key]: self.grid.count(row[at or 0], key.upper()) or 0
                    for key, at in self.columns.outcomes.items()
                }
                if not all(float(count).is_integer() for count in pairs.values()):
                    raise overall_only()
                matrices.append(
                    Matrix(
                        name=name if are_repeats else ", ".join(filter(None, (name, f"row {number}"))),
                        cells={self.columns.heading[at]: row[at] for at in repeats if len(rows) > 1},
                        pairs=pairs,
                        from_outcomes=True,
                        read_as=["the four counts of a binary model"],
                    )
                )
        return matrices

    def _naming_rows(self, repeats: list[int]) -> list[int]:
        """The columns that name each row's model: its texts, and settings such as a threshold."""
        columns = [at for at in self.columns.texts if at not in (*repeats, *self.columns.outcomes.values())]
        for at in self.columns.settings():
            if self._distinct([*repeats, *columns, at]) > self._distinct([*repeats, *columns]):
                columns.append(at)
        return sorted(columns)

    def _distinct(self, columns: Sequence[int]) -> int:
        return len({tuple(row[at] for at in columns) for row in self.body})

    def _groups(self) -> dict[str, Cells]:
        """The rows of each model: where classes repeat, other columns must tell them apart."""
        columns = [self.columns.named(name) for name in self.options.by]
        usual = [at for at, key in enumerate(self.columns.keys) if key in self.names.groups]
        for at in (at for at in usual if self.body[0][at]):
            for row, name in zip(self.body, _carried(row[at] for row in self.body), strict=True):
                row[at] = name
        for at in (*usual, *self.columns.texts, *(at for at in self.columns.settings() if at < self.label)):
            if self._distinct([self.label, *columns, at]) > self._distinct([self.label, *columns]):
                columns.append(at)
        groups = by_model(self.body, self.columns.heading, sorted(columns))
        if any(len({row[self.label] for row in rows}) < len(rows) for rows in groups.values()):
            raise AttackmapError(
                "a class has more than one row.",
                fix=f"Name the column that tells them apart with {option('by')}.",
            )
        return groups
