"""Which columns hold the ground truth. Names propose candidates, and all their values decide among them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import polars as pl

from attackmap.core.errors import AttackmapError, option
from attackmap.core.names import fold, words
from attackmap.core.numbers import finite_number, is_missing, is_number
from attackmap.io import limits
from attackmap.io.cells import not_numbers, to_numbers, to_text
from attackmap.io.label_column import Cells, LabelColumn
from attackmap.io.part import Part, read_chunks
from attackmap.knowledge.columns import column_names
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.meaning import Flag, RawLabel
from attackmap.knowledge.models import Layout
from attackmap.knowledge.recognition import published_reversed

# A column with a vague name and more values than this is a feature.
_MOST_VAGUE_VALUES = 1000
_VALUES_JUDGED = 200
_MOST_UNKNOWN = 0.9
_OPPOSITE: dict[Flag, Flag] = {"benign": "attack", "attack": "benign", "": ""}


class Survey:
    """How many rows have each combination of values in some columns.

    `vague` ones with too many are dropped.
    """

    def __init__(self, parts: Sequence[Part], columns: Sequence[str], vague: Sequence[str] = ()):
        self.columns = list(dict.fromkeys(columns))
        rows_of_each = pl.len().cast(pl.Int64).alias("@rows")

        def combinations(rows: pl.DataFrame, _: object) -> pl.DataFrame:
            text = pl.DataFrame([to_text(rows[name]).fill_null("") for name in self.columns])
            return text.lazy().group_by(pl.all()).agg(rows_of_each).collect(engine="streaming")

        total = pl.DataFrame(schema={**dict.fromkeys(self.columns, pl.String), "@rows": pl.Int64})
        for found in read_chunks(parts, self.columns, (), combinations):
            total = pl.concat([total, found[[*self.columns, "@rows"]]])
            if total.height > _MOST_VAGUE_VALUES:
                self.columns = [
                    name for name in self.columns if self._fits(parts[0], total[name], name in vague)
                ]
                if not self.columns:
                    break
                total = total.group_by(self.columns).agg(pl.col("@rows").sum())
        self._total = total

    @staticmethod
    def _fits(part: Part, values: pl.Series, is_vague: bool) -> bool:
        if not is_vague:
            limits.check_labels(part.name, values.name, values.n_unique())
        return not is_vague or values.n_unique() <= _MOST_VAGUE_VALUES

    def counts(self, *columns: str) -> Counter[Cells]:
        rows = self._total.group_by(columns).agg(pl.col("@rows").sum()).sort(columns)
        return Counter({row[:-1]: row[-1] for row in rows.iter_rows()})

    def values(self, column: str) -> list[str]:
        """Commonest first, without those that stand for none."""
        return [value.strip() for (value,), _ in self.counts(column).most_common() if not is_missing(value)]


class LabelFinder:
    """Chooses among the columns of parts that have the same ones.

    `told` are the columns that the user's variant or mapping gives, and `layouts` those of likely datasets.
    """

    def __init__(
        self, parts: Sequence[Part], labeller: Labeller, layouts: Sequence[Layout], told: Sequence[str]
    ):
        self._parts, self._labeller, self._layouts = parts, labeller, layouts
        self._part = part = parts[0]
        names = column_names()
        never = {*part.find_all(names.not_labels), *filter(names.names_a_prediction, part.columns)}
        never |= {
            name
            for name in part.columns
            if set(words(name)) & {*names.outputs.probability, *names.outputs.score}
        }
        affixed = [
            name
            for name in part.columns
            if fold(name).startswith("label") or fold(name).endswith(("label", "labels"))
        ]
        worded = [name for name in part.columns if not set(words(name)).isdisjoint(names.label_words)]
        for prefix in map(fold, names.possible_labels):
            classes = _after(prefix, [name for name in part.columns if fold(name).startswith(prefix)])
            worded += classes if any(self._kind(name) == "attack" for name in classes.values()) else []
        self._told = part.find_all(told)
        self._by_layout = part.find_all(name for layout in layouts for name in layout.label_columns)
        self._listed = [
            *self._told,
            *self._by_layout,
            *part.find_all([*names.labels, *names.possible_labels]),
        ]
        possible = part.find_all(names.possible_labels)
        self._vague = [name for name in dict.fromkeys([*possible, *worded]) if name not in never]
        sure = [*self._told, *self._by_layout, *part.find_all(names.labels), *affixed]
        self._sure = [name for name in dict.fromkeys(sure) if name not in never]
        # A layout that was only guessed does not make a label of any column called "type".
        self._guessed = not any(set(layout.signature) - set(layout.label_columns) for layout in layouts)
        self._sure = [
            name for name in self._sure if not (self._guessed and name in possible and name not in self._told)
        ]
        self._vague = [name for name in self._vague if name not in self._sure]
        self._beside = part.find_all(
            name for layout in layouts for name in (layout.binary_column or "", *layout.qualifiers.values())
        )
        self._asked: list[str] = []
        self._surveyed: Survey | None = None

    @property
    def likeliest(self) -> str | None:
        """By name alone."""
        return next(iter([*self._sure, *self._vague]), None)

    @property
    def has_surveyed(self) -> bool:
        return self._surveyed is not None

    @property
    def survey(self) -> Survey:
        """One pass over all the candidates, made only where there is something to decide."""
        if self._surveyed is None:
            vague = [name for name in [*self._vague, *self._bare_classes] if name not in self._asked]
            self._surveyed = Survey(self._parts, [*self._asked, *self._sure, *self._beside, *vague], vague)
        return self._surveyed

    def counts(self, label: LabelColumn) -> Counter[Cells]:
        done = self._surveyed and set(label.columns) <= set(self._surveyed.columns)
        return (self.survey if done else Survey(self._parts, label.columns)).counts(*label.columns)

    def named(self, name: str) -> LabelColumn | None:
        """The column that the user named."""
        column = self._part.lookup(name)
        if column is None:
            return None
        self._asked = [column]
        own = self._own()
        return own if own and own.name == column else self._with_neighbours(column)

    def best(self) -> LabelColumn | None:
        if own := self._own():
            return own
        if self._told or (len(self._sure) == 1 and not self._vague):
            return self._with_neighbours(self._sure[0])
        if not (self._sure or self._vague or self._bare_classes):
            return self._by_values()
        naming = [name for name in self._sure if self._names_attacks(name)]
        # A column of known labels comes before one of unknown words, unless the dataset's layout says
        # otherwise.
        naming.sort(key=lambda name: name not in self._by_layout and not self._is_known(name))
        naming = naming or [
            name for name in self._vague if self._names_attacks(name) and self._is_borne_out(name)
        ]
        if naming:
            self._refuse_rivals(naming)
            return self._with_neighbours(naming[0])
        if one_hot := self._one_hot():
            return one_hot
        filled = [name for name in self._sure if self.survey.values(name)]
        # Words such as benign and attack say more than numbers do.
        filled.sort(key=lambda name: not self._is_known(name))
        found = filled or self._flags(self._vague) or self._sure
        return self._with_neighbours(found[0]) if found else self._by_values()

    def _by_values(self) -> LabelColumn | None:
        """Where no name says label: the one column that holds labels."""
        among = [name for name in self._part.columns[-200:] if not column_names().names_a_prediction(name)]
        found = [name for name, values in _words_in(self._parts, among).items() if self._are_labels(values)]
        if len(found) != 1:
            return None
        self._asked, self._surveyed = found, None
        return self._with_neighbours(found[0])

    def may_be_predicted(self, label: LabelColumn) -> bool:
        """Whether a column that is named like a label may be a model's, whose confidence is beside it."""
        part, names = self._part, column_names()
        if label.name not in part.places or not names.lacks_truth_beside_confidence(part.columns):
            return False
        if label.name in self._told or self._own() or (label.name in self._by_layout and not self._guessed):
            return False
        verdict = part.find(*names.outputs.flags)
        if verdict is None:
            return True
        # The confidence is the verdict's, unless the label is filled in just where the verdict says attack.
        pairs = Survey(self._parts, [label.name, verdict]).counts(label.name, verdict)
        said = {(is_missing(text), names.flag_of(cell)) for text, cell in pairs}
        return said == {(True, "benign"), (False, "attack")}

    def label_like(self) -> set[str]:
        """Every column whose name and values say something of the label, and so is no feature."""
        own = column_names().own_labels
        vague = [name for name in self._vague if self._is_borne_out(name)]
        return {
            *self._sure,
            *self._beside,
            *vague,
            *self._part.find_all([own.tactic, own.technique, own.run]),
        }

    def class_columns(self) -> dict[str, str]:
        """The class of each column, where several columns of numbers are named after one each."""
        if self._bare_classes:
            groups = [{name: name for name in self._bare_classes}]
        else:
            prefixes = sorted(
                map(fold, [*column_names().labels, *column_names().possible_labels]), key=len, reverse=True
            )
            groups = [_after(prefix, [*self._sure, *self._vague]) for prefix in prefixes]
        for group in (group for group in groups if len(group) > 1):
            numeric = all(
                name in self.survey.columns and all(map(_is_amount, self.survey.values(name)))
                for name in group
            )
            if numeric and any(self._kind(name) in ("benign", "attack") for name in group.values()):
                return group
        return {}

    def _own(self) -> LabelColumn | None:
        own = column_names().own_labels
        columns = self._part.find_all([own.label, own.tactic, own.technique])
        if len(columns) < 3:
            return None

        def label_of(cells: Cells) -> RawLabel:
            return RawLabel(cells[0], "/".join(filter(None, map(str.strip, cells[1:]))))

        return LabelColumn(columns[0], tuple(columns), label_of, f"'{columns[0]}'")

    def _one_hot(self) -> LabelColumn | None:
        classes = self.class_columns()
        if not classes or len(self._flags(classes)) < len(classes):
            return None
        flag = next(iter(self._flags(name for name in self._sure if name not in classes)), None)
        flag_of = column_names().flag_of

        def label_of(cells: Cells) -> RawLabel:
            marked = [
                name for name, cell in zip(classes.values(), cells, strict=False) if flag_of(cell) == "attack"
            ]
            # A row without a mark may be benign, or of the class that pandas' drop_first left out.
            return RawLabel(" + ".join(marked), flag=flag_of(cells[-1]) if flag and not marked else "")

        name = f"{next(iter(classes))} and {len(classes) - 1} more"
        return LabelColumn(name, (*classes, *filter(None, [flag])), label_of, f"the one-hot columns {name}")

    def _with_neighbours(self, column: str) -> LabelColumn:
        part, flag_of = self._part, column_names().flag_of
        for layout in self._layouts:
            for label, qualifier in layout.qualifiers.items():
                if part.find(label) == column and (found := part.find(qualifier)):
                    said = f"'{column}' with '{found}'"
                    return LabelColumn(
                        column, (column, found), lambda cells: RawLabel(cells[0], cells[1].strip()), said
                    )
        others = [name for name in dict.fromkeys([*self._beside, *self._sure]) if name != column]
        if flag := next(iter(self._flags(others)), None):
            return self._with_flag(column, flag)
        # A first look spares a pass wherever the labels are plainly names.
        if (
            all(map(flag_of, part.first_values(column)))
            and not self._has_known(part.first_values(column))
            and self._flags([column])
            and not self._has_known(self.survey.values(column))
        ):
            rows: Counter[Flag] = Counter()
            for (cell,), count in self.survey.counts(column).items():
                rows[flag_of(cell)] += count
            source = published_reversed(self._labeller, rows["benign"], rows["attack"])
            turn = _OPPOSITE if source or column_names().speaks_of_benign(column) else {}
            said = f"'{column}', where 1 is {'benign' if turn else 'attack'}"
            said += f", as the counts of {source} show" if source else ""
            return LabelColumn(
                column,
                (column,),
                lambda cells: RawLabel(cells[0], flag=turn.get(flag_of(cells[0]), flag_of(cells[0]))),
                said,
            )
        return LabelColumn(column, (column,), lambda cells: RawLabel(cells[0]), f"'{column}'")

    def _with_flag(self, column: str, flag: str) -> LabelColumn:
        """A flag settles blank and unknown labels, and a benign name that it contradicts is not believed."""
        flag_of = column_names().flag_of
        rows: Counter[tuple[bool, Flag]] = Counter()
        flags: dict[str, set[Flag]] = {}
        for (text, cell), count in self.survey.counts(column, flag).items():
            flags.setdefault(fold(text), set()).add(flag_of(cell))
            if not is_missing(text) and not is_number(text):
                rows[self._kind(text) == "benign", flag_of(cell)] += count
        # Some files flag the benign rows, which shows in both kinds of name.
        turned = (
            rows[True, "attack"] > rows[True, "benign"] and rows[False, "benign"] >= rows[False, "attack"]
        )
        turned = turned and bool(rows[False, "benign"] or not rows[True, "benign"])
        # A flag of any other name, such as old_label, may be somebody's prediction.
        overrules = flag in self._listed or flag in self._beside

        def label_of(cells: Cells) -> RawLabel:
            text, said = cells[0], _OPPOSITE[flag_of(cells[1])] if turned else flag_of(cells[1])
            contradicts = overrules and said == "attack" and self._kind(text) == "benign"
            vouches = overrules and said == "benign" and len(flags[fold(text)]) == 1
            open_ = is_missing(text) or is_number(text) or (vouches and self._kind(text) == "unmapped")
            return RawLabel(text, flag=said if contradicts or open_ else "")

        said = f"'{column}', with the flag '{flag}'{', where 1 is benign' * turned}"
        return LabelColumn(column, (column, flag), label_of, said)

    def _refuse_rivals(self, naming: list[str]) -> None:
        """Columns that are as well named as each other must agree on which rows are benign."""
        first = naming[0]
        for other in () if first in self._by_layout else naming[1:]:
            if (other in self._listed) != (first in self._listed):
                continue
            pairs = {
                (self._kind(one) == "benign", self._kind(two) == "benign")
                for one, two in self.survey.counts(first, other)
                if not is_missing(one) and not is_missing(two)
            }
            both_know_benign = any(one for one, _ in pairs) and any(two for _, two in pairs)
            if both_know_benign and any(one != two for one, two in pairs):
                raise AttackmapError(
                    f"'{first}' and '{other}' both hold labels, and disagree on which rows are benign.",
                    file=self._part.name,
                    fix=f"Choose with {option('label_column', first)} or {option('label_column', other)}.",
                )

    def _kind(self, text: str) -> str:
        return self._labeller.resolve(text).kind

    def _flags(self, columns: Iterable[str]) -> list[str]:
        surveyed = (name for name in columns if name in self.survey.columns)
        return [
            name
            for name in surveyed
            if (values := self.survey.values(name)) and all(map(column_names().flag_of, values))
        ]

    def _names_attacks(self, column: str) -> bool:
        values = self.survey.values(column) if column in self.survey.columns else []
        return not all(is_number(value) or column_names().flag_of(value) for value in values)

    def _is_known(self, column: str) -> bool:
        return any(
            self._kind(value) in ("benign", "attack") for value in self.survey.values(column)[:_VALUES_JUDGED]
        )

    def _is_mostly_known(self, column: str) -> bool:
        """A name for benign shows labels. A few rows that happen to name an attack do not."""
        rows: Counter[str] = Counter()
        for (value,), count in self.survey.counts(column).most_common(_VALUES_JUDGED):
            if not is_missing(value):
                rows[self._kind(value)] += count
        return bool(rows["benign"]) or rows["unmapped"] < rows.total() * _MOST_UNKNOWN

    def _has_known(self, values: Iterable[str]) -> bool:
        return any(self._kind(value) in ("benign", "attack") for value in values if not is_number(value))

    def _is_borne_out(self, column: str) -> bool:
        """Whether a column holds known labels, or names that each go with one value of a binary label."""
        if column not in self.survey.columns or not self._names_attacks(column):
            return column in self._flags([column]) and not set(words(column)).isdisjoint(
                column_names().label_words
            )
        if self._is_mostly_known(column):
            return True
        for flag in self._flags(self._sure):
            pairs = self.survey.counts(column, flag)
            repeats = len(pairs) * 2 <= pairs.total()
            if (
                repeats
                and len({value for value, _ in pairs}) == len(pairs)
                and len(self.survey.values(flag)) > 1
            ):
                return True
        return False

    def _are_labels(self, values: Iterable[str]) -> bool:
        kinds = [self._kind(value) for value in values]
        # Service names such as "ldap" are also the names of attacks.
        return "benign" in kinds or (len(self._part.columns) <= 3 and kinds.count("attack") * 2 > len(kinds))

    @cached_property
    def _bare_classes(self) -> list[str]:
        """Columns of 0 and 1 that are named BENIGN, DDoS and so on, where no column is named as a label."""
        part = self._part
        flags = [
            name
            for name in part.columns[-200:]
            if not self._sure and all(map(column_names().flag_of, part.first_values(name)))
        ]
        named = [name for name in flags if self._kind(name) in ("benign", "attack")]
        return named if len(named) > 1 and any(self._kind(name) == "benign" for name in named) else []


def _words_in(parts: Sequence[Part], columns: Sequence[str]) -> dict[str, set[str]]:
    """The distinct words of each column that has some, and not too many for labels."""

    def distinct(rows: pl.DataFrame, _: object) -> dict[str, list[str]]:
        found = {}
        for cells in (cells for cells in rows if not cells.dtype.is_numeric()):
            values = to_text(cells).unique()
            values = values.filter(not_numbers(values, to_numbers(values)))
            found[cells.name] = values.head(_MOST_VAGUE_VALUES + 1).to_list()
        return found

    held: dict[str, set[str]] = {name: set() for name in columns}
    for found in read_chunks(parts, columns, parts[0].numbers, distinct) if columns else ():
        for name in (name for name in found if len(held[name]) <= _MOST_VAGUE_VALUES):
            held[name].update(found[name])
    return {name: values for name, values in held.items() if 0 < len(values) <= _MOST_VAGUE_VALUES}


def _after(prefix: str, columns: Iterable[str]) -> dict[str, str]:
    """What follows a folded prefix in the columns that have it."""
    found = {}
    for name in columns:
        ends = [end for end in range(len(prefix), len(name)) if fold(name[:end]) == prefix]
        if ends and (rest := name[ends[-1] :].strip()):
            found[name] = rest
    return found


def _is_amount(text: str) -> bool:
    value = finite_number(text)
    return text.lower() in ("true", "false") or (value is not None and value >= 0 and value.is_integer())


def no_label_column(part: Part, named: str | None, doubted: str | None = None) -> AttackmapError:
    if named:
        part.require(named)
    if doubted:
        return AttackmapError(
            f"'{doubted}' stands beside a confidence, so it may hold a model's predictions.",
            file=part.name,
            fix=f"If it is the ground truth, add {option('label_column', doubted)}.",
        )
    if part.headerless:
        return AttackmapError(
            f"has no header, and no label column could be told among its {len(part.columns):,} columns.",
            file=part.name,
            fix=f"Give the label's position, from 0, with {option('label_column')}.",
        )
    return AttackmapError(
        f"has no label column; its columns are {part.listed_columns()}.",
        file=part.name,
        fix=f"Name one with {option('label_column')}, or label the capture with `attackmap label`.",
    )
