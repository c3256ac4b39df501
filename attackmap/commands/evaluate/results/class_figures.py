"""The figures of a table by class. Its counts are the columns that give the recall by arithmetic."""

import re
from itertools import permutations

from attackmap.commands.evaluate.results.forms import ClassTable
from attackmap.commands.evaluate.results.grid import (
    Cells,
    Grid,
    share_in,
)
from attackmap.commands.evaluate.results.table_columns import (
    CountColumns,
    TableColumns,
)
from attackmap.core.errors import AttackmapError
from attackmap.core.names import fold, words
from attackmap.core.numbers import is_missing, is_number
from attackmap.core.phrases import listed
from attackmap.knowledge.columns import column_names
from attackmap.knowledge.results import PASSED, ClassFigures

PERCENT = re.compile(r"(?i)%|pct|percent")
_REPORT = {"precision", "recall", "f1score", "support"}
_MOST_COUNT_COLUMNS = 30


class FigureReader:
    """`body` has the rows of all the table's models, and `label` is the column of their classes."""

    def __init__(self, grid: Grid, columns: TableColumns, body: Cells, label: int):
        self.grid, self.columns, self.body, self.label = grid, columns, body, label
        self.options, self.names = columns.options, columns.names

    def table(self, group: str, model: str, rows: Cells, recalls: dict[str, int], alone: bool) -> ClassTable:
        shares = {kind: [self._share(row, at) for row in rows] for kind, at in recalls.items()}
        slack = {
            kind: self.grid.rounding((row[at] for row in rows), self._scale(at))
            for kind, at in recalls.items()
        }
        counts, explained = (
            self._count_columns(rows, shares, slack)
            if alone
            else (CountColumns(self.columns.support_of(model)), None)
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
        others = {"precision": self.columns.precision, "f1": self.columns.f1} if alone else {}
        shares |= {
            kind: [self._share(row, at) for row in rows] for kind, at in others.items() if at is not None
        }
        is_report = set(self.columns.keys) - {self.columns.keys[self.label]} == _REPORT and not any(
            "%" in cell for cell in self.columns.heading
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
            fp, tn = (
                self.grid.count(row[self.columns.outcomes[key] or 0], key.upper()) for key in ("fp", "tn")
            )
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

    def _read_as(self, is_report: bool, recalls: dict[str, int], counts: CountColumns) -> list[str]:
        if is_report:
            return ["a classification report"]
        said = [
            "a table by class",
            *(
                [f"classes from '{self.columns.heading[self.label]}'"]
                if self.columns.heading[self.label]
                else []
            ),
        ]
        said += [
            f"recall from '{self.columns.heading[at]}'{' in percent' * (self._scale(at) == 100)}"
            for at in recalls.values()
        ]
        used = [f"'{self.columns.heading[at]}'" for at in counts[:3] if at is not None]
        return [*said, *([f"counts from {listed(used)}"] if used else [])]

    def _are_separate_tests(self) -> bool:
        """Each class against the rest has the same rows in all. Else each attack met benign rows alone."""
        if None in self.columns.outcomes.values():
            return False
        sizes = {
            sum(self.grid.amount(row[at or 0]) or 0 for at in self.columns.outcomes.values())
            for row in self.body
        }
        return len(sizes) == len(self.body) > 1

    def _count_columns(
        self, rows: Cells, shares: dict[str, list[float | None]], slack: dict[str, float]
    ) -> tuple[CountColumns, str | None]:
        """The columns of counts, and the kind of recall that they give by arithmetic, if they give one."""
        named = self.columns.named_counts()
        named = named._replace(flags=named.flags or self._are_separate_tests())
        others = set(range(len(self.columns.keys))) - {
            self.label,
            self.columns.precision,
            self.columns.f1,
            *self.columns.recalls,
            *self.columns.texts,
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
                for word in words(self.columns.heading[at])
            )
            proposals += [
                CountColumns(other, one, None, flags),
                CountColumns(other, None, one, flags),
                CountColumns(None, one, other, flags),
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
        return named if named.flags or not shares else CountColumns(named.total), None

    def _counted(
        self, row: list[str], counts: CountColumns, check: bool = True
    ) -> tuple[float | None, float | None]:
        """A class's rows, and how many of them were found."""
        total, hits, misses = (
            None
            if at is None
            else self.grid.count(row[at], f"{self.columns.heading[at]} of {row[self.label]!r}")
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
        if PERCENT.search(" ".join([self.columns.heading[column], *(row[column] for row in self.body)])):
            return 100
        unmarked = [
            at
            for at in (*self.columns.recalls, self.columns.precision)
            if at is not None and not PERCENT.search(self.columns.heading[at])
        ]
        alike = unmarked if column in self.columns.recalls else [column]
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
                f"{self.columns.heading[column]} of {row[self.label]!r} is {row[column]!r}.",
                fix="Write a share from 0 to 1, or a percentage.",
            )
        return value if scale == 1 else round(value / scale, 15)

    def check_total(self, report: ClassTable, totals: Cells) -> None:
        supports = [one.support for one in report.classes.values()]
        stated = [
            row[self.columns.keys.index("support")] for row in totals if fold(row[self.label]) != "accuracy"
        ]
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
