"""All the parts of an input as one table."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby
from typing import Any, TypeVar

import polars as pl

from attackmap.core import progress
from attackmap.core.errors import AttackmapError
from attackmap.core.names import fold
from attackmap.core.phrases import counted, listed
from attackmap.io.cells import not_numbers, numbers_less_words, stripped, to_numbers, to_text
from attackmap.io.clock import TimeReader
from attackmap.io.formats import open_parts
from attackmap.io.label_column import LabelCodes
from attackmap.io.options import ReadOptions
from attackmap.io.part import LINE, Chunk, Part, read_chunks
from attackmap.io.part_groups import PartGroup, group_parts, keep_labelled
from attackmap.io.positions import SideCounts, attacker_positions
from attackmap.io.roles import ADDRESSES, AMOUNTS, FILE_NAME, PORTS, SPANS, TIMES, UNITS, Role
from attackmap.io.sources import FETCH_AGAIN
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.meaning import RawLabel
from attackmap.knowledge.models import Dataset
from attackmap.knowledge.recognition import Recognition, TableEvidence, is_own, recognise

Result = TypeVar("Result")


@contextmanager
def open_table(
    targets: Any, knowledge: Knowledge, options: ReadOptions, require_label: bool | None = True
) -> Iterator["InputTable"]:
    """One target or a list, as for `open_parts`."""
    with open_parts(*(targets if isinstance(targets, list | tuple) else [targets])) as parts:
        yield InputTable(parts, knowledge, options, require_label)


class InputTable:
    """Rows from any number of parts. `rows`, `skipped` and `mixed` are those of the last whole pass.

    Where `require_label` is None, labels are required if some part has them.
    """

    def __init__(
        self,
        parts: Sequence[Part],
        knowledge: Knowledge,
        options: ReadOptions,
        require_label: bool | None = True,
        codes: LabelCodes | None = None,
    ):
        self._knowledge, self.options, self.codes = knowledge, options, codes or LabelCodes()
        self._notes = [note for part in parts for note in part.notes]
        self.groups = group_parts(parts, knowledge, options)
        if require_label is None:
            require_label = any(group.label for group in self.groups)
        if require_label or options.label_column:
            self.groups, notes = keep_labelled(self.groups, options.label_column)
            self._notes += notes
        self._group_of = {part: group for group in self.groups for part in group.parts}
        self.parts = [part for part in parts if part in self._group_of]
        self.inputs = [part.name for part in self.parts]
        self.name = _common_name(self.inputs)
        self.header = self.parts[0].header
        self.columns = list(self.groups[0].part.columns)
        for group in self.groups[1:]:
            keys = set(map(fold, self.columns))
            self.columns += [name for name in group.part.columns if fold(name) not in keys]
        self.mixed: Counter[str] = Counter()
        self._used: set[str] = set()
        # While `judging_numbers`: how many more numbers than words each feature has had.
        self.numbers_ahead: Counter[str] | None = None
        self._sides: list[str] = []
        self.side_counts: SideCounts | None = None
        self._time_readers: list[TimeReader] = []
        self.counts = self._counts() if require_label else None

    def _counts(self) -> dict[RawLabel, int] | None:
        tables = [group for group in self.groups if group.counts is not None]
        if not tables:
            return None
        if rows := next((group for group in self.groups if group not in tables), None):
            cause = f"is a table of counts, and {rows.part.name} one of rows."
            raise AttackmapError(cause, file=tables[0].part.name, fix="Give either rows or counts.")
        counts = sum((group.counts or Counter() for group in tables), Counter[RawLabel]())
        if not counts:
            raise AttackmapError(
                "counts no rows.", file=self.inputs[0], fix="Give some label a count above 0."
            )
        return dict(counts)

    @property
    def rows(self) -> int:
        return sum(self.counts.values() if self.counts else (part.rows for part in self.parts))

    @property
    def label_column(self) -> str | None:
        return next((group.label.name for group in self.groups if group.label), None)

    @cached_property
    def roles(self) -> dict[str, str]:
        """Role to column, for the roles that some part has."""
        roles: dict[str, str] = {}
        for group in self.groups if self.counts is None else ():
            for name, role in group.roles.items():
                column = role.columns[role.combine == "join"] if role.columns else ""
                roles.setdefault(name, next(iter(self._spelled({column})), "(file)"))
        return roles

    def _spelled(self, names: set[str]) -> list[str]:
        """Some parts' columns under the table's names for them."""
        own = set(self.columns)
        keys = {fold(name) for name in names - own}
        return [name for name in self.columns if name in names or fold(name) in keys]

    def _where(self, among: Callable[[PartGroup], set[str]]) -> list[str]:
        return self._spelled({name for group in self.groups for name in among(group)})

    @cached_property
    def identifiers(self) -> list[str]:
        return self._where(lambda group: group.identifiers)

    @cached_property
    def _describing(self) -> list[str]:
        """What would be features, if every part had them."""
        others = set(self._where(lambda group: group.identifiers | group.label_like | group.leaking))
        return [] if self.counts is not None else [name for name in self.columns if name not in others]

    @cached_property
    def features(self) -> list[str]:
        """The columns of all parts, less labels, model outputs, times, addresses, source port and ids."""
        return [name for name in self._describing if all(group.part.find(name) for group in self.groups)]

    @cached_property
    def numeric(self) -> set[str]:
        """The columns that come as Float64, by their first rows until `judging_numbers` has seen all."""
        # A spreadsheet's 192.168.100.147 would pass for a number with thousands marks.
        return set(self._where(lambda group: group.part.numbers)) - {
            self.roles.get(role, "") for role in ADDRESSES
        }

    def judging_numbers(self, read: Callable[[], Result]) -> Result:
        """`read` makes one pass. It is called again if the first rows misled about a feature's kind."""
        self.numbers_ahead = ahead = Counter[str]()
        result = read()
        self.numbers_ahead = None
        numeric = {name for name in self.numeric if not self.mixed[name]} | set(+ahead)
        if numeric == self.numeric:
            return result
        self.numeric = numeric
        return read()

    @property
    def repeated_columns(self) -> list[str]:
        """The names that a header held more than once, as pandas or Polars marks them."""
        return [
            name
            for name in self.columns
            if f"{name}.1" in self.columns or f"{name}_duplicated_0" in self.columns
        ]

    @property
    def padded_columns(self) -> list[str]:
        return self._where(
            lambda group: {
                name
                for name, written in zip(group.part.columns, group.part.header, strict=True)
                if written.strip() and written != written.strip()
            }
        )

    @property
    def skipped(self) -> dict[str, int]:
        """Lines that are not data, by reason."""
        return dict(sorted(sum((part.skipped for part in self.parts), Counter()).items()))

    @property
    def notes(self) -> list[str]:
        notes = list(self._notes)
        if unclosed := [part.name for part in self.parts if part.unclosed]:
            notes.append(
                f"No #close line, so perhaps cut off or still being written: {listed(unclosed, most=3)}."
            )
        if "features" in vars(self) and (
            unshared := [name for name in self._describing if name not in self.features]
        ):
            notes.append(f"Not in every file, so not used as features: {listed(unshared, most=4)}.")
        if self.mixed:
            notes.append(
                f"Text among the numbers of {listed(sorted(self.mixed), most=4)} was read as missing."
            )
        return notes

    def read_as(self) -> list[str]:
        """What has been inferred for the passes so far, in phrases."""
        said = [
            listed(dict.fromkeys(part.format for part in self.parts))
            + " with decimal commas" * self.parts[0].decimal_comma
        ]
        if self.counts is not None:
            said.append("a table of counts")
        if "label" in self._used:
            labels = dict.fromkeys(group.label.read_as for group in self.groups if group.label)
            said += [f"labels from {listed(labels, most=3)}"] if labels else []
        if "time" in self._used:
            how = ", ".join(
                dict.fromkeys(phrase for reader in self._time_readers for phrase in reader.read_as)
            )
            said.append(f"times from '{self.roles['time']}'" + f" ({how})" * bool(how))
        if hosts := [f"'{self.roles[role]}'" for role in ADDRESSES if role in self._used]:
            said.append(f"addresses from {listed(hosts)}")
        said += self._sides
        if units := dict.fromkeys(
            UNITS[group.units["duration"]] for group in self.groups if "duration" in group.units
        ):
            said.append(f"'{self.roles['duration']}' in {listed(units)}")
        if (
            "features" in vars(self)
            and self.counts is None
            and (leaking := self._where(lambda group: group.leaking))
        ):
            said.append(
                f"{listed((f'{name!r}' for name in leaking), most=4)} left out as model output or a copy of "
                "the label"
            )
        return said

    def time_reader(self) -> TimeReader:
        """One for all the time columns of a pass."""
        options = self.options
        own = is_own(options.dataset, options.own_mapping)
        datasets = [] if own else [dataset for group in self.groups for dataset in group.datasets]
        clock = self.groups[0].own_layout.clock
        self._time_readers.append(
            TimeReader(
                self.name, day_first=options.day_first, clock=clock, datasets=datasets, zone=options.timezone
            )
        )
        return self._time_readers[-1]

    def map(
        self,
        work: Callable[[pl.DataFrame], Result],
        roles: Sequence[str] = (),
        columns: Sequence[str] = (),
        *,
        verbatim: bool | Collection[str] = False,
        keep_text: bool = False,
    ) -> Iterator[Result]:
        """`work` of each batch of rows, in file order. It runs on the reading threads, so it must be pure.

        A batch has a column "@role" for each of `roles`, of which "@label" holds places in `codes.labels`.
        Then come `columns`: as Float64 or String, but for those of `verbatim`, which come as they lie. Text
        in a column of numbers becomes null and is counted in `mixed`, unless `keep_text` lets that batch's
        column be String.
        """
        if self.counts is not None:
            cause = "is a table of label counts, and this needs the rows themselves."
            raise AttackmapError(cause, file=self.inputs[0], fix="Name the dataset's own files.")
        roles = list(dict.fromkeys(roles))
        untouched = set(columns if verbatim is True else verbatim or ())
        numeric = set() if untouched.issuperset(columns) else self.numeric - untouched
        self._used.update(role for role in roles if role == "label" or role in self.roles)
        mixed: Counter[str] = Counter()
        sides = SideCounts(self.codes, Labeller(self._knowledge.both, mapping=self.options.own_mapping))
        with progress.step(f"Reading {self.name}", sum(part.size for part in self.parts) or None) as advance:
            for group, parts in groupby(self.parts, self._group_of.__getitem__):
                batch = _BatchMaker(self, group, roles, columns, numeric, untouched, keep_text)
                for result, found, ahead in read_chunks(
                    list(parts), batch.needed, batch.numbers, partial(batch.run, work, sides), advance
                ):
                    mixed += found
                    if self.numbers_ahead is not None:
                        self.numbers_ahead.update(ahead)
                    yield result
        self._require_rows()
        self.mixed, self.side_counts = mixed, sides

    def _require_rows(self) -> None:
        if not self.rows:
            raise AttackmapError(
                "has no rows of data.", file=self.name, fix="Name a file that has rows below its header."
            )

    def batches(
        self, roles: Sequence[str] = (), columns: Sequence[str] = (), verbatim: bool = False
    ) -> Iterator[pl.DataFrame]:
        """The batches of `map` themselves. There is at least one, and none is empty."""
        return self.map(lambda frame: frame, roles, columns, verbatim=verbatim)

    def label_counts(self) -> dict[RawLabel, int]:
        """Rows for each raw label."""
        self._used.add("label")
        counts = Counter(self.counts or {})
        with progress.step(f"Reading {self.name}"):
            for group in self.groups if self.counts is None else ():
                if group.label is None:
                    counts[RawLabel("")] += sum(read_chunks(group.parts, (), (), lambda rows, _: rows.height))
                    continue
                for cells, rows in group.finder.counts(group.label).items():
                    counts[group.label.label_of(cells)] += rows
        self._require_rows()
        return dict(sorted((+counts).items()))

    def labeller(self, label_counts: dict[RawLabel, int]) -> tuple[Labeller, Recognition]:
        """What the labels mean, under the dataset that was named or that the table shows itself to be."""
        options = self.options
        clues = TableEvidence(label_counts, self.inputs, self.columns, self.has_address_in, self.has_date_of)
        found = recognise(self._knowledge, clues, options.dataset, options.variant, options.own_mapping)
        labeller = Labeller(self._knowledge, found.dataset, found.variant, options.own_mapping)
        labeller = labeller.fitted(label_counts)
        self._refuse_cut_label(label_counts, labeller)
        return self._placed(labeller, label_counts), found

    def _placed(self, labeller: Labeller, labels: Collection[RawLabel]) -> Labeller:
        """Where nothing says whether a scan or an exploit came from outside, its addresses may."""
        names = {
            labeller.identity(raw): labeller.resolve(raw).label
            for raw in labels
            if labeller.turns_on_position(raw)
        }
        if (
            not names
            or labeller.dataset
            or self.counts is not None
            or not self.roles.keys() >= set(ADDRESSES)
        ):
            return labeller
        mixed = self.mixed
        found = attacker_positions(self, labeller, [raw for raw in labels if labeller.identity(raw) in names])
        self.mixed = mixed
        self._used.update(ADDRESSES)
        positions = {key: found[key] for key in names if key in found}
        self._sides = [
            f"{listed(sided, most=3)} as coming from {side}, by the addresses"
            for side in ("outside", "inside")
            if (sided := [f"'{names[key]}'" for key, position in positions.items() if position == side])
        ]
        return labeller.placed(positions)

    def has_address_in(self, networks: Sequence[str]) -> bool | None:
        """Whether some address begins like one of these; None without addresses.

        It reads until it finds one.
        """
        roles = [role for role in ADDRESSES if role in self.roles]
        if not roles or not networks:
            return None
        pattern = "^(?:" + "|".join(map(pl.escape_regex, networks)) + ")"
        return any(values.str.contains(pattern).any() for values in self._looking_at(roles))

    def has_date_of(self, dataset: Dataset) -> bool | None:
        """Whether some date lies in a dataset's span; None if either has no dates.

        Unless a pass has read the times already, it reads until it finds one.
        """
        for done in self._time_readers if "time" in self._used else ():
            if (orders := done.orders_within(dataset)) is not None:
                return bool(orders)
        reader = TimeReader()
        for values in self._looking_at(["time"]) if dataset.captured and "time" in self.roles else ():
            reader.read(values)
            if reader.orders_within(dataset):
                return True
        return None if reader.orders_within(dataset) is None else False

    def _looking_at(self, roles: list[str]) -> Iterator[pl.Series]:
        """The distinct values of some roles, first in the first rows and then batch by batch."""
        for first in (True, False):
            for group in self.groups:
                own = {name: group.roles[name] for name in roles if name in group.roles}
                needed = [name for role in own.values() for name in role.columns]
                whole = read_chunks(group.parts, needed, (), lambda rows, _: rows) if own else iter(())
                for rows in [group.part.sample] if first else whole:
                    yield from (
                        role.values(name, rows, group.part.decimal_comma).unique()
                        for name, role in own.items()
                    )

    def _refuse_cut_label(self, counts: dict[RawLabel, int], labeller: Labeller) -> None:
        """A file that is cut off inside its last label leaves every row its full width."""
        for part in self.parts if self.counts is None else ():
            cell, label = part.open_last_cell, self._group_of[part].label
            if cell is None or cell.isdigit() or not (label and label.columns == (part.columns[-1],)):
                continue
            is_lone = sum(rows for raw, rows in counts.items() if raw.text.strip() == cell) == 1
            whole = next(
                (text for raw in counts if (text := raw.text.strip()).startswith(cell) and text != cell), None
            )
            if is_lone and whole and labeller.resolve(cell).basis == "none":
                raise AttackmapError(
                    f"looks cut off: it ends in the label '{cell}', where other rows say '{whole}'.",
                    file=part.name,
                    fix=f"{FETCH_AGAIN} If that line is whole, end it with a line break.",
                )


class _BatchMaker:
    """Turns the columns of one group of parts into the batch that a pass asked for."""

    def __init__(
        self,
        table: InputTable,
        group: PartGroup,
        roles: Sequence[str],
        columns: Sequence[str],
        numeric: set[str],
        verbatim: set[str],
        keep_text: bool,
    ):
        self._table, self._group = table, group
        self._numeric, self._verbatim, self._keep_text = numeric, verbatim, keep_text
        self._roles = {name: self._role(name) for name in roles}
        self._scales = {name: group.seconds_per_unit(name) for name in SPANS if self._roles.get(name)}
        self._own_names = {name: group.part.find(name) for name in columns}
        judged = table.features if table.numbers_ahead is not None else []
        self._judged = {name: group.part.require(name) for name in judged}
        texts = list(group.label.columns) if "label" in roles and group.label else []
        numbers: list[str] = []
        for role in filter(None, self._roles.values()):
            (numbers if role.numeric else texts).extend(role.columns)
        for name, own in (self._own_names | self._judged).items():
            (numbers if name in numeric else texts).extend([own] if own else [])
        self.needed, self.numbers = [*texts, *numbers, *[LINE] * ("line" in roles)], set(numbers) - set(texts)

    def _is_numeric(self, name: str) -> bool:
        # Where one file writes times as text, all files' times are text.
        times = [group.roles[name].numeric for group in self._table.groups if name in group.roles]
        return name in (*PORTS, *AMOUNTS) or (name in TIMES and bool(times) and all(times))

    def _role(self, name: str) -> Role | None:
        role = None if name in ("label", "line") else self._group.roles.get(name)
        return role and replace(role, numeric=self._is_numeric(name))

    def run(
        self,
        work: Callable[[pl.DataFrame], Result],
        sides: SideCounts,
        rows: pl.DataFrame,
        chunks: list[Chunk],
    ) -> tuple[Result, Counter[str], dict[str, int]]:
        series = [self._role_values(name, rows, chunks).alias(f"@{name}") for name in self._roles]
        if "label" in self._roles:
            sides.add(series[list(self._roles).index("label")], rows, self._group.roles)
        mixed: Counter[str] = Counter()
        for name, own in self._own_names.items():
            cells = rows.get_column(own) if own else pl.Series(dtype=pl.String).clear(rows.height)
            cells = cells if own == name else cells.alias(name)
            if name in self._numeric:
                cells = self._numbers(cells, mixed)
            elif name not in self._verbatim:
                cells = stripped(cells)
            series.append(cells)
        comma = self._group.part.decimal_comma
        ahead = {name: numbers_less_words(rows[own], comma) for name, own in self._judged.items()}
        return work(pl.DataFrame(series)), mixed, ahead

    def _numbers(self, cells: pl.Series, mixed: Counter[str]) -> pl.Series:
        if cells.dtype.is_numeric():
            return cells if isinstance(cells.dtype, pl.Float64) else cells.cast(pl.Float64)
        cells = to_text(cells)
        numbers = to_numbers(cells, self._group.part.decimal_comma)
        other = not_numbers(cells, numbers)
        if other.any() and self._keep_text:
            return cells.zip_with(other, numbers.cast(pl.String))
        if other.any():
            mixed[cells.name] += int(other.sum())
        return numbers

    def _role_values(self, name: str, rows: pl.DataFrame, chunks: list[Chunk]) -> pl.Series:
        table, label, role = self._table, self._group.label if name == "label" else None, self._roles[name]
        if label:
            return table.codes.encode(rows, label, table.inputs[0])
        if name == "label":
            return pl.repeat(table.codes.code(RawLabel("")), rows.height, dtype=pl.UInt32, eager=True)
        if name == "line":
            return rows[LINE]
        if role == FILE_NAME:
            return pl.concat([pl.repeat(chunk.part.name, chunk.rows, eager=True) for chunk in chunks])
        if role is None:
            return pl.Series(dtype=pl.Float64 if self._is_numeric(name) else pl.String).clear(rows.height)
        values = role.values(name, rows, self._group.part.decimal_comma)
        return values if self._scales.get(name, 1) == 1 else values * self._scales[name]


def _common_name(names: list[str]) -> str:
    """The archive or folder that holds them all, else the first by name."""
    tops = {name.partition("/")[0] for name in names}
    if len(names) == 1:
        return names[0]
    return tops.pop() if len(tops) == 1 else f"{min(names)} and {counted(len(names) - 1, 'other file')}"
