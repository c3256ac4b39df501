"""Predictions row by row: beside their truth in one file, or in a file of their own."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import polars as pl

from attackmap.commands.evaluate.options import EvaluateOptions
from attackmap.commands.evaluate.results import alignment, columns
from attackmap.commands.evaluate.results.class_numbers import benign_class, require_every_class
from attackmap.commands.evaluate.results.forms import MOST_PROBABLE, MOST_REPEATS, MOST_RESULTS, Predictions
from attackmap.commands.evaluate.results.grid import model_name, one_spelling
from attackmap.core.errors import AttackmapError, option
from attackmap.core.names import fold
from attackmap.core.numbers import is_missing, is_number, parse_count
from attackmap.core.phrases import listed
from attackmap.io import limits
from attackmap.io.cells import stripped, to_numbers, to_text
from attackmap.io.clock import flow_ends
from attackmap.io.label_column import LabelCodes
from attackmap.io.label_finder import Survey
from attackmap.io.part import Part
from attackmap.io.roles import TIMES
from attackmap.io.spill import SpillList
from attackmap.io.table import InputTable
from attackmap.io.timeline import without_stamps
from attackmap.knowledge.columns import column_names
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.results import FLAGGED, PASSED

_BESIDE_TIME = ("end", "duration", "source", "destination", "campaign")


class _Output(NamedTuple):
    """A column of the result: how reports call it, and how it comes from `columns` of each batch."""

    name: str
    columns: list[str]
    values: Callable[[pl.DataFrame], pl.Series]


class _Scanned(NamedTuple):
    frame: pl.DataFrame
    notes: list[str]
    dated: bool


@dataclass
class PredictionReader:
    """Reads the models in tables of rows. All their labels share `codes`."""

    options: EvaluateOptions
    codes: LabelCodes = field(default_factory=LabelCodes)

    @cached_property
    def labeller(self) -> Labeller:
        """What labels mean before any dataset is recognised."""
        return Labeller(
            self.options.knowledge, self.options.dataset, self.options.variant, self.options.own_mapping
        )

    def is_known(self, label: str) -> bool:
        """Whether a name is a benign or an attack label, anywhere or in some catalogued dataset."""
        if self.labeller.resolve(label).kind in ("benign", "attack"):
            return True
        key = fold(label)
        datasets = (
            self.options.knowledge.datasets.mentioning([key]) if len(key) > 2 and not is_number(label) else []
        )
        return any(key in map(fold, dataset.labels) for dataset in datasets)

    def table(self, parts: Sequence[Part], outputs: Sequence[str] = ()) -> tuple[InputTable, list[str]]:
        """The parts as one table, and its truth columns.

        The first, if there is one, gives the table's labels.
        """
        first = parts[0]
        table = InputTable(parts, self.options.knowledge, self.options, require_label=False, codes=self.codes)
        if self.options.truth:
            told = first.lookup(self.options.truth)
            if told in outputs:
                raise AttackmapError(f"'{told}' cannot be both the truth and a prediction.", file=first.name)
            truths = (
                [told, *(name for name in columns.truth_columns(first, None, [told, *outputs]))]
                if told
                else []
            )
        else:
            truths = columns.truth_columns(first, table.label_column, outputs)
            if not truths and not outputs and len(values := columns.value_columns(first)) == 1:
                truths = values
        if truths and (self.options.truth or truths[0] != table.label_column):
            table = InputTable(
                parts,
                self.options.knowledge,
                replace(self.options, label_column=truths[0]),
                False,
                self.codes,
            )
        return table, truths

    def no_truth(self, part: Part, cause: str, fix: str) -> AttackmapError:
        if self.options.truth:
            part.require(self.options.truth)
        return AttackmapError(f"{cause}; its columns are {part.listed_columns()}.", file=part.name, fix=fix)

    def models_in(
        self, part: Part, lone: bool, dataset: "TruthFiles | None", compared: bool
    ) -> Iterator[Predictions]:
        """With a `dataset`, that gives the truth and the times.

        Rows that are `compared` are kept one by one.
        """
        found = columns.result_columns(part, self.options, lone)
        table, truths = self.table([part], found.outputs)
        if not truths and dataset is None:
            fix = f"Name it with {option('truth')}, or give the dataset's file beside this one."
            raise self.no_truth(part, "has predictions but no truth", fix)
        if dataset is None:
            columns.find_counts(part, found, truths[0], self.options)
        wanted = self._outputs(part, found)
        wanted |= {f"group{place}": _column(name) for place, name in enumerate(found.groups)}
        wanted |= {"rows": _column(found.count)} if found.count else {}
        keys = alignment.keys(part, dataset.table.parts[0], self.options.key) if dataset else None
        wanted |= {"key": _column(keys[0])} if keys else {}
        compared = compared or bool(found.groups) or len(found.models) > 1
        if compared and not dataset and (id_column := part.find(*column_names().ids)):
            wanted["key"] = _column(id_column)
        frame, notes, dated = self.scan(
            table, bool(truths), wanted, alone=dataset is None, counted=not compared
        )
        described, inputs, matched, truth_rows = table, [part.name], [], 0
        if dataset:
            truth = dataset.rows(keys[1] if keys else None)
            frame, how = alignment.lined_up(
                truth.frame, frame, self.codes.labels, part.name, keys, bool(self.options.key)
            )
            described, truths, matched = dataset.table, dataset.truths, [how]
            notes, inputs = [*truth.notes, *notes], [*described.inputs, part.name]
            truth_rows = truth.frame.height
            dated = truth.dated if "time" in truth.frame else dated
        numbered = self._numbered_classes(described, truths)
        if self.options.run and "run" not in frame:
            part.require(self.options.run)
        run = columns.run_column(described.parts[0], self.options) or columns.run_column(part, self.options)
        for cells, rows in _groups(frame, found, part.name, self.options):
            for place in range(len(found.models)):
                own = {
                    f"{role}{place}": role for role in ("predicted", "score") if f"{role}{place}" in wanted
                }
                names = {role: wanted[key].name for key, role in own.items()}
                column = next(filter(None, found.models[place]), "") if len(found.models) > 1 else ""
                yield Predictions(
                    name=column.removeprefix("score "),
                    cells=cells,
                    table_id=id(part),
                    unlisted_rows=truth_rows - rows.height if truth_rows else 0,
                    frame=rows.rename(own).select(pl.exclude(r"^(predicted|score|group)\d+$")),
                    table=described,
                    inputs=inputs,
                    notes=[*notes, *found.notes],
                    read_as=[
                        *described.read_as(),
                        *(
                            f"{'scores' if role == 'score' else 'predictions'} from {one}"
                            for role, one in names.items()
                        ),
                        *([f"counts from '{found.count}'"] if found.count else []),
                        *([f"runs from '{run}'"] if run else []),
                        *matched,
                    ],
                    predicted=names.get("predicted"),
                    score=names.get("score"),
                    score_column=found.models[place][1],
                    # Two numbered classes may be in either order, so their score is checked against the
                    # alerts.
                    score_is_sure=bool(found.classes) and (not found.models[0][0] or len(found.classes) > 2),
                    numbered=numbered,
                    is_matrix=bool(found.count),
                    dated=dated,
                )

    def _outputs(self, part: Part, found: columns.ResultColumns) -> dict[str, _Output]:
        """Probabilities by class give the most probable class, and the chance of any attack."""
        wanted = {
            f"{role}{place}": _column(name)
            for place, model in enumerate(found.models)
            for role, name in zip(("predicted", "score"), model, strict=True)
            if name
        }
        if classes := found.classes:
            comma = part.decimal_comma
            require_every_class(list(classes.values()), self.options, part.name)
            classes = dict(zip(classes, self.options.classes.columns or classes.values(), strict=True))
            benign = benign_class(classes.values(), self.options, self.labeller)
            # A threshold decides whether a row is benign, and leaves open only which attack it is.
            barred = (
                benign if self.options.threshold is not None or self.options.validation is not None else None
            )
            wanted.setdefault(
                "predicted0",
                _Output(
                    MOST_PROBABLE, list(classes), lambda rows: _most_probable(rows, classes, comma, barred)
                ),
            )
            if column := next((column for column, name in classes.items() if name == benign), None):
                wanted["score0"] = _Output(
                    f"1 - '{column}'", [column], lambda rows: 1 - to_numbers(rows[column], comma)
                )
        return wanted

    def _numbered_classes(self, table: InputTable, truths: list[str]) -> dict[str, str]:
        """What class numbers mean, where the truth stands both as names and as numbers."""
        part = table.parts[0]
        coded = [name for name in truths[1:] if name in part.places and columns.holds_numbers(part, name)]
        if (
            self.options.classes
            or not coded
            or truths[0] not in part.places
            or columns.holds_numbers(part, truths[0])
        ):
            return {}
        survey = Survey(table.groups[0].parts, [truths[0], *coded], coded)
        for column in (name for name in coded if name in survey.columns):
            names: dict[str, Counter[str]] = defaultdict(Counter)
            for (code, name), rows in survey.counts(column, truths[0]).items():
                if not is_missing(code) and not is_missing(name):
                    names[code][name.strip()] += rows
            if len(names) > 2 and all(len(own) == 1 for own in names.values()):
                # Benign rows often have no name.
                unnamed = {"0": PASSED} if "0" in survey.values(column) else {}
                return unnamed | {code: next(iter(own)) for code, own in names.items()}
            benign = {
                code: sum(rows for name, rows in own.items() if self.labeller.resolve(name).kind == "benign")
                * 2
                > own.total()
                for code, own in names.items()
            }
            if sorted(benign.values()) == [False, True]:
                return {code: PASSED if is_benign else FLAGGED for code, is_benign in benign.items()}
        return {}

    def rows_of(self, table: InputTable, has_truth: bool, key: str | None) -> _Scanned:
        """A dataset's rows, with the column that matches them to a detector's as `key`."""
        return self.scan(table, has_truth, {"key": _column(key)} if key else {})

    def scan(
        self,
        table: InputTable,
        has_truth: bool,
        wanted: Mapping[str, _Output],
        alone: bool = False,
        counted: bool = False,
    ) -> _Scanned:
        """One pass.

        Rows that stand `alone`, with no score, time or run, are only `counted` if that is asked.
        """
        part, told = table.parts[0], self.options.time
        roles = {"truth": "label"} if has_truth else {}
        roles |= {role: role for role in ("time", "alert_time") if role in table.roles}
        if told and (alone or part.lookup(told)):
            wanted = {**wanted, "time": _column(part.require(told))}
            roles.pop("time", None)
        if "time" in roles or "time" in wanted:
            roles |= {role: role for role in _BESIDE_TIME if role in table.roles}
        if run := columns.run_column(part, self.options):
            wanted = {**wanted, "run": _column(run)}
        outputs = {**{name: _column(f"@{role}") for name, role in roles.items()}, **wanted}
        numbers = [name for name in outputs if name.startswith("score") or name == "duration"]
        timed = [name for name in TIMES if name in outputs]
        summed = alone and counted and outputs.keys() == {"truth", "predicted0"}
        clock = table.time_reader()

        def typed(values: pl.Series) -> pl.Series:
            if values.name == "rows":
                return values.cast(pl.Int64) if summed else _counts(values, part)
            if values.name in (*numbers, "truth"):
                return values
            if values.name in timed:
                return clock.read(values)
            if values.name.startswith("predicted") and values.n_unique() > limits.MOST_LABELS:
                cause = f"{outputs[values.name].name} has over {limits.MOST_LABELS:,} classes, the limit."
                raise AttackmapError(
                    cause,
                    file=part.name,
                    fix=f"Check {option('predicted')}; a score goes with {option('score')}.",
                )
            if values.name == "run":
                return stripped(values, "-").cast(pl.Categorical)
            return to_text(values) if values.name == "key" else to_text(values).cast(pl.Categorical)

        def work(batch: pl.DataFrame) -> pl.DataFrame:
            frame = pl.DataFrame({name: output.values(batch) for name, output in outputs.items()})
            scores = (to_numbers(frame[name], part.decimal_comma).fill_nan(None) for name in numbers)
            frame = frame.with_columns(one.clip(-sys.float_info.max, sys.float_info.max) for one in scores)
            if summed:
                # The streaming engine groups text in half the time.
                frame = frame.lazy().group_by(*outputs).len("rows").collect(engine="streaming")
            return pl.DataFrame([typed(values) for values in frame])

        asked = list(dict.fromkeys(name for output in wanted.values() for name in output.columns))
        texts = [
            output.columns[0]
            for name, output in wanted.items()
            if name not in numbers and len(output.columns) == 1
        ]
        with closing(SpillList()) as spill:
            frame = without_stamps(table.map(work, list(roles.values()), asked, verbatim=texts), timed, spill)
            times = {name: clock.settle(spill.pieces(name)) for name in timed}
        frame = frame.with_columns(settled.values for settled in times.values())
        if "duration" in frame:
            frame = frame.with_columns(flow_ends(frame, "")).drop("duration")
        read = times.get("time")
        return _Scanned(frame, [*table.notes, *(read.notes if read else ())], not read or read.scale != "day")


class TruthFiles:
    """A dataset's files beside files of predictions. They are read once for all of those."""

    def __init__(self, parts: list[Part], reader: PredictionReader):
        self._reader = reader
        self.table, self.truths = reader.table(parts)
        self._scanned: dict[str | None, _Scanned] = {}
        if not self.truths:
            raise reader.no_truth(
                parts[0], "holds neither predictions nor labels", f"Name the labels with {option('truth')}."
            )

    def rows(self, key: str | None) -> _Scanned:
        if key not in self._scanned:
            self._scanned[key] = self._reader.rows_of(self.table, True, key)
        return self._scanned[key]


def _column(name: str) -> _Output:
    return _Output(f"'{name}'", [name], lambda rows: rows[name])


def _most_probable(
    rows: pl.DataFrame, classes: Mapping[str, str], decimal_comma: bool, barred: str | None
) -> pl.Series:
    """The first of equals wins, as with `argmax`."""
    shares = pl.DataFrame([to_numbers(rows[column], decimal_comma) for column in classes])
    if (
        not ((shares.sum_horizontal(ignore_nulls=False) - 1).abs() <= columns.SUM_WITHIN)
        .fill_null(False)
        .all()
    ):
        raise AttackmapError(
            f"in some rows, the probabilities {listed(classes, most=3)} are missing or do not add up to 1.",
            fix="Fill them in, or add a column of predictions.",
        )
    among = {column: name for column, name in classes.items() if name != barred}
    return pl.Series(list(among.values())).gather(
        shares.select(pl.concat_arr(list(among)).arr.arg_max()).to_series()
    )


def _counts(values: pl.Series, part: Part) -> pl.Series:
    counts = []
    for cell in to_text(values).fill_null(""):
        count = parse_count(cell, "," if part.decimal_comma else None)
        if count is None or not 0 <= count < 10**15 or not count.is_integer():
            raise AttackmapError(
                f"a count is {cell!r}.", file=part.name, fix="Write whole numbers, with 0 for none."
            )
        counts.append(int(count))
    return pl.Series(values.name, counts, pl.Int64)


def _groups(
    frame: pl.DataFrame, found: columns.ResultColumns, file: str, options: EvaluateOptions
) -> list[tuple[dict[str, str], pl.DataFrame]]:
    """The rows under each combination of the dividing columns' values, in the order of their ids if any."""
    keys = [f"group{place}" for place in range(len(found.groups))]
    for key in keys:
        spelling = one_spelling(frame[key].unique().drop_nulls())
        if len(set(spelling.values())) < len(spelling) or set(spelling) != set(spelling.values()):
            frame = frame.with_columns(frame[key].cast(pl.String).replace(spelling))
    count = frame.n_unique(keys) if keys else 1
    if count > MOST_REPEATS and not options.pool:
        raise AttackmapError(
            f"{listed(found.groups)} would divide it into {count:,} results; the limit is {MOST_RESULTS}.",
            file=file,
            fix=f"Choose the column with {option('by')}, or take all rows as one with "
            f"{option('pool', True)}.",
        )
    divided = frame.partition_by(keys, as_dict=True) if 1 < count <= MOST_REPEATS else {(): frame}
    groups = [
        (
            {column: str(value or "(blank)") for column, value in zip(found.groups, values, strict=False)},
            rows.sort("key", maintain_order=True) if "key" in rows else rows,
        )
        for values, rows in divided.items()
    ]

    def in_order(name: str) -> tuple[str, int, str]:
        return name.rstrip("0123456789"), len(name), name

    return sorted(groups, key=lambda group: in_order(model_name(group[0].items())))
