"""Grids with a row for each class: classification reports and tables of recall.

Headings only propose what a column holds. The classes are the column with known labels, and the counts are
the columns that give the recall by arithmetic.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from attackmap.commands.evaluate.options import ResultOptions
from attackmap.commands.evaluate.results.forms import ClassTable, Matrix, Summary
from attackmap.commands.evaluate.results.grid import (
    Cells,
    Grid,
    by_model,
    holds_number,
    share_in,
    transposed,
)
from attackmap.core.errors import AttackmapError, did_you_mean, option
from attackmap.core.names import fold, words
from attackmap.core.numbers import is_missing, is_number
from attackmap.core.phrases import listed
from attackmap.io.part import NoTable
from attackmap.knowledge.columns import column_names
from attackmap.knowledge.results import FLAGGED, PASSED, ClassFigures

IsKnown = Callable[[str], bool]

_RECALL = re.compile(r"recall|sensitivity|(?<![a-z])(tpr|dr)(?![a-z])|(true.?positive|detection).?rate")
_KIND = re.compile(r"(?i)(detection|identification)?.?(recall|rate)|\(%\)|%")
_RECALL_WORD = re.compile(rf"(?i){_RECALL.pattern}|\(%\)|%")
_CLASSES = re.compile(r"class(?!ifier)|label|attack|categor|family")
_PERCENT = re.compile(r"(?i)%|pct|percent")
_OTHER_FIGURE = re.compile(r"(?i)precision|f.?1|f.(score|measure)|accuracy|auc|false|fpr|time|threshold")
_SHARE = re.compile(r"\d{1,3}(\.\d+|\s?%)|[01]$|100$")
_REPORT = {"precision", "recall", "f1score", "support"}
# A title or a caption may stand above a table's heading.
_HEADING_WITHIN = 30
_MOST_COUNT_COLUMNS = 30


class _Counts(NamedTuple):
    """The columns of a class's rows, and of those that were found and missed. `flags` counts detection."""

    total: int | None = None
    hits: int | None = None
    misses: int | None = None
    flags: bool = False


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
    if not _is_recall(caption) or _OTHER_FIGURE.search(caption) or len(grid.rows) < 2:
        return None
    for heading, *body in (grid.rows, transposed(grid.rows)):
        if any(is_known(row[0]) for row in body) and not any(map(_OTHER_FIGURE.search, heading)):
            figure = "detection rate" if "detect" in caption.casefold() else "recall"
            unit = " (%)" if _PERCENT.search(caption) else ""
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
    if not any(heading.count(cell) > 1 for cell in heading if _is_recall(cell)):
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
    return (hits and rest) or any(map(_is_recall, row))


def _is_recall(heading: str) -> bool:
    beside = not set(words(heading)).isdisjoint(column_names().results.about_recall)
    return bool(_RECALL.search(heading.casefold())) and not beside


class _TableByClass:
    def __init__(
        self, grid: Grid, heading: list[str], body: Cells, options: ResultOptions, is_known: IsKnown
    ):
        self.grid, self.heading, self.body, self.options, self.is_known = (
            grid,
            heading,
            body,
            options,
            is_known,
        )
        self.keys, self.names = [fold(cell) for cell in heading], column_names().results
        asked = set(map(fold, options.recall))
        self.recalls = [
            at for at, cell in enumerate(heading) if (fold(cell) in asked if asked else _is_recall(cell))
        ]
        if "detectionprevalence" in self.keys and not asked:
            # R's caret divides its "Detection Rate" by all rows, not by those of the class.
            self.recalls = [at for at in self.recalls if self.keys[at] != "detectionrate"]
        self.outcomes = {name: self._find(keys) for name, keys in self.names.outcomes.items()}
        self.precision, self.f1 = self._find(["precision"]), self._find(self.names.f1)
        self.texts = [
            at
            for at in range(len(heading))
            if at not in self.recalls
            and any(
                share_in(row[at]) is None and grid.amount(row[at]) is None and not is_missing(row[at])
                for row in body
            )
        ]

    def _find(self, keys: Sequence[str]) -> int | None:
        return next((self.keys.index(key) for key in keys if key in self.keys), None)

    def _named(self, name: str) -> int:
        if fold(name) not in self.keys:
            raise AttackmapError(
                f"no column is named {name!r}.", fix=f"It has {listed(filter(None, self.heading))}."
            )
        return self.keys.index(fold(name))

    def summaries(self) -> list[Summary]:
        if not self._holds_figures():
            return []
        label = self._class_column()
        headed = label is not None and bool(self.options.truth or _CLASSES.search(self.keys[label]))
        known = label is not None and any(self.is_known(row[label]) for row in self.body)
        if not known and not self.options.truth and (by_row := self._with_classes_in_rows()):
            return by_row.summaries()
        if None not in self.outcomes.values() and not headed and not known:
            return self._binary_matrices()
        if label is None or (not headed and not known and self._has_a_row_a_model()):
            raise overall_only()
        # Under a heading of another kind, things with a support may be datasets or devices.
        is_neutral = self.keys[label] in self.names.classes or self._is_index(label)
        self.label = label
        names_classes = headed or (is_neutral and self._find(self.names.support) is not None)
        for row in self.body:
            row[label] = row[label].removeprefix("Class: ")
        totals = [row for row in self.body if self._sums_up(row[label])]
        # Below the heading may stand a row of units.
        self.body = [
            row for row in self.body if row not in totals and (row[label] or any(map(holds_number, row)))
        ]
        if not self.body:
            raise overall_only()
        try:
            models, groups = self._recall_columns(), self._groups()
            # One name beside each model, and no known one, says something about the model.
            if not (known or self.options.truth) and 1 < len(groups) == len(self.body):
                names_classes = False
            tables = [
                self._table(group, model, rows, recalls, len(models) == 1)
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
            self._check_total(tables[0], totals)
        return [*tables]

    def _with_classes_in_rows(self) -> "_TableByClass | None":
        """The same figures with a row for each class, where headings such as recall_DoS name the classes."""
        names = {at: _RECALL_WORD.sub("", self.heading[at]).strip(" _-:./()[]") for at in self.recalls}
        forms = {at: self.heading[at].replace(name, "", 1) for at, name in names.items() if name}
        form = next((forms[at] for at in forms if self.is_known(names[at])), None)
        classes = [at for at in forms if forms[at] == form]
        # The recall of all attacks is no class beside those of single ones.
        flags = {at: column_names().flag_of(names[at]) for at in classes}
        if "attack" in flags.values():
            has_single = any(self.is_known(names[at]) and not flags[at] for at in classes)
            classes = [at for at in classes if flags[at] != ("attack" if has_single else "")]
        if len(classes) < 2:
            return None
        usual = [at for at, key in enumerate(self.keys) if key in self.names.groups]
        beside = sorted({*self.texts, *usual, *self._settings(), *map(self._named, self.options.by)})
        heading = [*(self.heading[at] for at in beside), "class", (form or "").strip(" _-:./()[]")]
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
        at = self._find(self.names.groups)
        return at is not None and 1 < len(self.body) == len({row[at] for row in self.body} - {""})

    def _holds_figures(self) -> bool:
        """Under the same headings a glossary has words, and a table of rows has flags."""
        if self.recalls:
            cells = [row[at] for row in self.body for at in self.recalls]
            return any(share_in(cell) is not None or is_missing(cell) for cell in cells)
        counts = {*self._named_counts()[:3], *self.outcomes.values()} - {None}
        return any((self.grid.amount(row[at or 0]) or 0) > 1 for row in self.body for at in counts)

    def _class_column(self) -> int | None:
        if self.options.truth:
            return self._named(self.options.truth)
        texts = [at for at in self.texts if self.keys[at] not in self.names.groups]
        named = [self.keys.index(key) for key in self.names.classes if key in self.keys]
        unnamed = [at for at, key in enumerate(self.keys) if not key or key.startswith("unnamed")]

        def evidence(at: int) -> tuple[bool, bool, bool, int]:
            values = {row[at] for row in self.body}
            # A class has one row for each model, so a column of broader categories has fewer values.
            has_known = any(map(self.is_known, values))
            return (
                has_known,
                has_known and len(values) == len(self.body),
                bool(_CLASSES.search(self.keys[at])) or at in named,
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
        counts = [at or 0 for at in self.outcomes.values()]
        self.body = self._rows_of_models(counts)
        if any(is_missing(row[at]) for row in self.body for at in counts):
            raise AttackmapError(
                "a row lacks one of its TP, FN, FP and TN.", fix="Give all four, with 0 for none."
            )
        repeats = [at for at, key in enumerate(self.keys) if key in (*self.names.seeds, *self.names.folds)]
        for name, rows in by_model(self.body, self.heading, self._naming_rows(repeats)).items():
            are_repeats = len({tuple(row[at] for at in repeats) for row in rows}) == len(rows)
            for number, row in enumerate(rows, 1):
                pairs = {
                    sides[key]: self.grid.count(row[at or 0], key.upper()) or 0
                    for key, at in self.outcomes.items()
                }
                if not all(float(count).is_integer() for count in pairs.values()):
                    raise overall_only()
                matrices.append(
                    Matrix(
                        name=name if are_repeats else ", ".join(filter(None, (name, f"row {number}"))),
                        cells={self.heading[at]: row[at] for at in repeats if len(rows) > 1},
                        pairs=pairs,
                        from_outcomes=True,
                        read_as=["the four counts of a binary model"],
                    )
                )
        return matrices

    def _naming_rows(self, repeats: list[int]) -> list[int]:
        """The columns that name each row's model: its texts, and settings such as a threshold."""
        columns = [at for at in self.texts if at not in (*repeats, *self.outcomes.values())]
        for at in self._settings():
            if self._distinct([*repeats, *columns, at]) > self._distinct([*repeats, *columns]):
                columns.append(at)
        return sorted(columns)

    def _settings(self) -> list[int]:
        """Thresholds, and the named columns that stand before any figure."""
        thresholds = [at for at, key in enumerate(self.keys) if "threshold" in key]
        figures = [at for at, cell in enumerate(self.heading) if _OTHER_FIGURE.search(cell)]
        figures += [at for at in (*self.recalls, *self.outcomes.values()) if at is not None]
        before = range(min(set(figures) - set(thresholds), default=0))
        return [at for at in (*before, *thresholds) if not self._is_index(at)]

    def _is_index(self, column: int) -> bool:
        return self.keys[column] in ("", *self.names.index) or self.keys[column].startswith("unnamed")

    def _distinct(self, columns: Sequence[int]) -> int:
        return len({tuple(row[at] for at in columns) for row in self.body})

    def _groups(self) -> dict[str, Cells]:
        """The rows of each model: where classes repeat, other columns must tell them apart."""
        columns = [self._named(name) for name in self.options.by]
        usual = [at for at, key in enumerate(self.keys) if key in self.names.groups]
        for at in (at for at in usual if self.body[0][at]):
            for row, name in zip(self.body, _carried(row[at] for row in self.body), strict=True):
                row[at] = name
        for at in (*usual, *self.texts, *(at for at in self._settings() if at < self.label)):
            if self._distinct([self.label, *columns, at]) > self._distinct([self.label, *columns]):
                columns.append(at)
        groups = by_model(self.body, self.heading, sorted(columns))
        if any(len({row[self.label] for row in rows}) < len(rows) for rows in groups.values()):
            raise AttackmapError(
                "a class has more than one row.",
                fix=f"Name the column that tells them apart with {option('by')}.",
            )
        return groups

    def _recall_columns(self) -> dict[str, dict[str, int]]:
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

    def _table(self, group: str, model: str, rows: Cells, recalls: dict[str, int], alone: bool) -> ClassTable:
        shares = {kind: [self._share(row, at) for row in rows] for kind, at in recalls.items()}
        slack = {
            kind: self.grid.rounding((row[at] for row in rows), self._scale(at))
            for kind, at in recalls.items()
        }
        counts, explained = (
            self._count_columns(rows, shares, slack) if alone else (_Counts(self._support_of(model)), None)
        )
        counted = [self._counted(row, counts) for row in rows]
        weighted = any(total is not None and not total.is_integer() for total, _ in counted)
        if counts.hits is not None or counts.misses is not None:
            detects = counts.flags or explained == "detection" or bool(self.options.binary)
            kind = "detection" if detects else "identification"
            written = shares.pop(explained or kind, [None] * len(rows))
            shares[kind] = [
                hits / total if total and hits is not None else share
                for (total, hits), share in zip(counted, written, strict=True)
            ]
            if all(total and hits is not None for total, hits in counted):
                slack.pop(explained or kind, None)
        others = {"precision": self.precision, "f1": self.f1} if alone else {}
        shares |= {
            kind: [self._share(row, at) for row in rows] for kind, at in others.items() if at is not None
        }
        is_report = set(self.keys) - {self.keys[self.label]} == _REPORT and not any(
            "%" in cell for cell in self.heading
        )
        # All of a report's figures have the same digits.
        digits = [
            self.grid.rounding((row[at] for row in rows), 1)
            for at in others.values()
            if at is not None and is_report
        ]
        figures = [{kind: values[place] for kind, values in shares.items()} for place in range(len(rows))]
        table = ClassTable(
            name=", ".join(filter(None, (group, model))),
            classes={
                row[self.label]: ClassFigures(
                    support=None if weighted or total is None else int(total),
                    detection_recall=own.get("detection"),
                    identification_recall=own.get("identification"),
                    precision=own.get("precision"),
                    f1=own.get("f1"),
                )
                for row, own, (total, _) in zip(rows, figures, counted, strict=True)
            },
            form="report" if is_report else "per-class",
            rounding=(min if is_report else max)([*slack.values(), *digits], default=0.0),
            read_as=self._read_as(is_report, recalls, counts),
            notes=["Its supports are sums of weights, not rows, so they are left out."] if weighted else [],
        )
        if (
            alone
            and self._are_separate_tests()
            and not any(map(column_names().speaks_of_benign, table.classes))
        ):
            self._add_benign(table, rows)
        hits = [(one.identification_recall or 0) * (one.support or 0) for one in table.classes.values()]
        if (
            self.grid.exact
            and is_report
            and not weighted
            and all(abs(count - round(count)) < 1e-6 for count in hits)
        ):
            table.rounding = 0.0
        return table

    def _add_benign(self, table: ClassTable, rows: Cells) -> None:
        """The tests may have met the same benign rows, so theirs cannot be added. The largest one's stand."""
        tests = []
        for row in rows:
            fp, tn = (self.grid.count(row[self.outcomes[key] or 0], key.upper()) for key in ("fp", "tn"))
            tests += (
                [(fp + tn, fp / (fp + tn), row[self.label])]
                if fp is not None and tn is not None and fp + tn
                else []
            )
        if not tests:
            return
        benign, rate, name = max(tests)
        table.classes[PASSED] = ClassFigures(support=int(benign), identification_recall=1 - rate)
        table.read_as.append(
            f"false positives from the FP and TN beside '{name}', which has most benign rows"
        )
        if len(rates := sorted({rate for _, rate, _ in tests})) > 1:
            table.notes.append(
                f"Each attack had a test of its own, with {rates[0]:.2%} to {rates[-1]:.2%} false positives."
            )

    def _read_as(self, is_report: bool, recalls: dict[str, int], counts: _Counts) -> list[str]:
        if is_report:
            return ["a classification report"]
        said = [
            "a table by class",
            *([f"classes from '{self.heading[self.label]}'"] if self.heading[self.label] else []),
        ]
        said += [
            f"recall from '{self.heading[at]}'{' in percent' * (self._scale(at) == 100)}"
            for at in recalls.values()
        ]
        used = [f"'{self.heading[at]}'" for at in counts[:3] if at is not None]
        return [*said, *([f"counts from {listed(used)}"] if used else [])]

    def _named_counts(self) -> _Counts:
        total, detected, missed = map(
            self._find, (self.names.support, self.names.detected, self.names.missed)
        )
        if (detected, missed) != (None, None):
            return _Counts(total, detected, missed, flags=True)
        return _Counts(total, self.outcomes["tp"], self.outcomes["fn"], flags=self._are_separate_tests())

    def _are_separate_tests(self) -> bool:
        """Each class against the rest has the same rows in all. Else each attack met benign rows alone."""
        if None in self.outcomes.values():
            return False
        sizes = {
            sum(self.grid.amount(row[at or 0]) or 0 for at in self.outcomes.values()) for row in self.body
        }
        return len(sizes) == len(self.body) > 1

    def _support_of(self, model: str) -> int | None:
        own = [key for name in self.names.support for key in (fold(model) + name, name + fold(model))]
        return self._find([*own, *self.names.support])

    def _count_columns(
        self, rows: Cells, shares: dict[str, list[float | None]], slack: dict[str, float]
    ) -> tuple[_Counts, str | None]:
        """The columns of counts, and the kind of recall that they give by arithmetic, if they give one."""
        named = self._named_counts()
        others = set(range(len(self.keys))) - {
            self.label,
            self.precision,
            self.f1,
            *self.recalls,
            *self.texts,
        }
        values = {
            at: [self.grid.amount(row[at]) for row in rows] for at in sorted(others)[:_MOST_COUNT_COLUMNS]
        }
        whole = [
            at
            for at, own in values.items()
            if all(one is not None and one >= 0 and one.is_integer() for one in own)
        ]
        proposals, is_whole = [named], named.flags and named[:3].count(None) < 2
        for one, other in permutations(whole, 2):
            flags = any(
                word in self.names.detected + self.names.missed
                for at in (one, other)
                for word in words(self.heading[at])
            )
            proposals += [
                _Counts(other, one, None, flags),
                _Counts(other, None, one, flags),
                _Counts(None, one, other, flags),
            ]
        for kind, written in shares.items():
            fitting = {
                tuple(counted): counts
                for counts in reversed(proposals)
                if _gives(
                    counted := [self._counted(row, counts, check=counts is named) for row in rows],
                    written,
                    slack[kind],
                )
            }
            if named in fitting.values():
                return named, kind
            # Recalls of 0 and 1 alone would fit by chance.
            telling = any(0 < (share or 0) < 1 for share in written)
            if len(fitting) == 1 and telling and not is_whole:
                return fitting.popitem()[1], kind
        if not named.flags and shares and named.hits is not None and named.misses is not None:
            raise AttackmapError(
                "its TP and FN do not give its recall.", fix="Check those columns, or delete them."
            )
        return named if named.flags or not shares else _Counts(named.total), None

    def _counted(
        self, row: list[str], counts: _Counts, check: bool = True
    ) -> tuple[float | None, float | None]:
        """A class's rows, and how many of them were found."""
        total, hits, misses = (
            None if at is None else self.grid.count(row[at], f"{self.heading[at]} of {row[self.label]!r}")
            for at in counts[:3]
        )
        if total is None and hits is not None and misses is not None:
            total = hits + misses
        if total is not None and hits is None and misses is not None:
            hits = total - misses
        if (
            check
            and total is not None
            and hits is not None
            and not (0 <= hits <= total and misses in (None, total - hits))
        ):
            raise AttackmapError(f"the counts of {row[self.label]!r} do not add up.", fix="Check that row.")
        return total, hits

    def _scale(self, column: int) -> int:
        """One table has one scale, so 0.9 beside 99.2 is 0.9%. Only F1 is often a share beside them."""
        if _PERCENT.search(" ".join([self.heading[column], *(row[column] for row in self.body)])):
            return 100
        unmarked = [
            at
            for at in (*self.recalls, self.precision)
            if at is not None and not _PERCENT.search(self.heading[at])
        ]
        alike = unmarked if column in self.recalls else [column]
        return (
            100
            if any((share_in(row[at]) or 0) > 1 and "%" not in row[at] for at in alike for row in self.body)
            else 1
        )

    def _share(self, row: list[str], column: int) -> float | None:
        if is_missing(row[column]):
            return None
        value, scale = share_in(row[column]), self._scale(column)
        if value is None or not 0 <= value <= scale:
            raise AttackmapError(
                f"{self.heading[column]} of {row[self.label]!r} is {row[column]!r}.",
                fix="Write a share from 0 to 1, or a percentage.",
            )
        return value if scale == 1 else round(value / scale, 15)

    def _check_total(self, report: ClassTable, totals: Cells) -> None:
        supports = [one.support for one in report.classes.values()]
        stated = [row[self.keys.index("support")] for row in totals if fold(row[self.label]) != "accuracy"]
        if (
            stated
            and None not in supports
            and is_number(stated[0])
            and self.grid.amount(stated[0]) != sum(filter(None, supports))
        ):
            raise AttackmapError(
                "this report lacks some of its classes: their supports do not add up to its total.",
                line=self.grid.line,
                fix="Save the whole report.",
            )


def _gives(
    counted: list[tuple[float | None, float | None]], recalls: list[float | None], slack: float
) -> bool:
    pairs = [(one, recall) for one, recall in zip(counted, recalls, strict=True) if recall is not None]
    return bool(pairs) and all(
        total is not None
        and hits is not None
        and abs((hits / total if total else 0) - recall) <= 2 * slack + 1e-9
        for (total, hits), recall in pairs
    )
