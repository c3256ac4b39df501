"""What the columns of an input's parts mean.

Parts are matched by column name, so orders and widths may differ.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from attackmap.core.errors import AttackmapError, did_you_mean
from attackmap.core.numbers import parse_number
from attackmap.core.phrases import listed
from attackmap.io.counts import count_column, read_counts
from attackmap.io.label_column import LabelColumn
from attackmap.io.label_finder import LabelFinder, no_label_column
from attackmap.io.leakage import label_copies, model_outputs
from attackmap.io.options import ReadOptions
from attackmap.io.part import Part, is_unnamed
from attackmap.io.roles import (
    ADDRESSES,
    FILE_NAME,
    IDENTIFYING,
    Role,
    candidates,
    find_roles,
    seconds_per_unit,
)
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.columns import column_names
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.meaning import RawLabel
from attackmap.knowledge.models import Layout
from attackmap.knowledge.recognition import datasets_for_columns, headerless_columns, named_dataset

# Narrower tables may well have nothing in common but their label.
_LEAST_WIDTH = 5
_NAME_THEM = "Name the files to read, as in 'folder/*.csv'."


class PartGroup:
    """Parts with the same columns. Each question about those is answered when it is first asked."""

    def __init__(self, parts: list[Part], knowledge: Knowledge, options: ReadOptions):
        # The first rows of one part stand for all, so it must have some.
        self.parts, self._options = parts, options
        self.part = part = next((part for part in parts if part.head), parts[0])
        self._judged = [part, *(other for other in parts if other is not part)]
        self.own_layout = own_layout(knowledge, options)
        named = named_dataset(knowledge, options.dataset, options.own_mapping)
        self.datasets = [named] if named else datasets_for_columns(knowledge, part.columns)
        self._layouts = [self.own_layout, *(dataset.layout for dataset in self.datasets)]
        variants = [variant for dataset in self.datasets for variant in dataset.variants]
        if options.variant and named:
            variants = [knowledge.variant(named, options.variant)]
        asked = [
            one.label_column or ""
            for one in variants
            if options.variant and (named or one.id == options.variant)
        ]
        self._labeller = Labeller(knowledge.both, named, mapping=options.own_mapping)
        self.finder = LabelFinder(
            self._judged, self._labeller, self._layouts, [*asked, *self.own_layout.label_columns]
        )
        self.units: dict[str, float] = {}
        # A column that would have been the label, were it not perhaps a model's.
        self.doubted: str | None = None
        destination = next(candidates(part, "destination", [layout.roles for layout in self._layouts]), None)
        anchor = part.lookup(options.label_column) if options.label_column else self.finder.likeliest
        for one in parts:
            one.anchor = anchor or (destination.columns[0] if destination else one.anchor)

    @cached_property
    def label(self) -> LabelColumn | None:
        if self._options.label_column:
            return self.finder.named(self._options.label_column)
        found, first = self.finder.best(), self.part.columns[0]
        if found and self.finder.may_be_predicted(found):
            self.doubted = found.name
            return None
        # The first of two columns is the label, whatever its name, where the second holds its counts.
        bare = LabelColumn(first, (first,), lambda cells: RawLabel(cells[0]), f"'{first}'")
        return found or (bare if len(self.part.columns) == 2 and count_column(self.part, bare) else None)

    @cached_property
    def counts(self) -> Counter[RawLabel] | None:
        """The rows of each label, where these are tables of counts and not of rows."""
        if self.label is None:
            return None
        column = count_column(self.part, self.label)
        # Rows with times or hosts are events, however few.
        if column and not any(name in self.roles for name in ("time", *ADDRESSES)):
            return sum((read_counts(part, self.label, column) for part in self.parts), Counter())
        classes = (
            self.finder.class_columns() if self.finder.has_surveyed and not self._options.label_column else {}
        )
        if self.label.columns != (self.label.name,) or self.label.name not in classes:
            return None
        # Each column counts the rows of one class.
        survey = self.finder.survey
        sums = {
            RawLabel(name): sum(
                int(parse_number(cell) or 0) * rows for (cell,), rows in survey.counts(one).items()
            )
            for one, name in classes.items()
        }
        return +Counter(sums)

    @cached_property
    def roles(self) -> dict[str, Role]:
        roles = find_roles(
            self._judged, self.own_layout.roles, [layout.roles for layout in self._layouts[1:]]
        )
        per_file = any(layout.campaign_per_file for layout in self._layouts)
        return {"campaign": FILE_NAME} | roles if per_file else roles

    def seconds_per_unit(self, role: str) -> float:
        if role not in self.units:
            self.units[role] = seconds_per_unit(self._judged, self.roles, role, self.seconds_per_unit)
        return self.units[role]

    @cached_property
    def label_like(self) -> set[str]:
        return self.finder.label_like() | set(self.label.columns if self.label else ())

    @cached_property
    def identifiers(self) -> set[str]:
        """Times, addresses, source port and ids, also where integer codes have replaced them."""
        part, given = self.part, [layout.roles for layout in self._layouts]
        by_role = {
            name for role in IDENTIFYING for found in candidates(part, role, given) for name in found.columns
        }
        names = [*column_names().ids, *(name for layout in self._layouts for name in layout.not_features)]
        # A column without a name is a saved index, or comes from a separator at the end of each line.
        ends = [] if part.headerless else [part.columns[0], part.columns[-1]]
        unnamed = {
            *filter(is_unnamed, ends),
            *(name for name in part.columns if name.startswith("Unnamed: 0")),
        }
        return (by_role | unnamed | set(part.find_all(names))) - self.label_like

    @cached_property
    def leaking(self) -> set[str]:
        """A model's outputs, and copies of the label."""
        known = self.label_like | self.identifiers
        outputs = model_outputs(self.part) - known
        if self.label is None:
            return outputs
        # What a role accounts for, such as the protocol's number, is no class number.
        known |= outputs | {name for role in self.roles.values() for name in role.columns}
        among = [name for name in self.part.columns if name not in known]
        return outputs | label_copies(self._judged, self.label, self._labeller.resolve, among)


def own_layout(knowledge: Knowledge, options: ReadOptions) -> Layout:
    layout = (
        knowledge.datasets.layout(options.own_mapping.layout)
        if options.own_mapping and options.own_mapping.layout
        else Layout()
    )
    for role in layout.roles.keys() - (roles := column_names().roles).keys():
        raise AttackmapError(
            f"The mapping's layout names the role '{role}', and there is none such.",
            fix=did_you_mean(role, roles) or f"Choose from {', '.join(roles)}.",
        )
    return layout


def group_parts(parts: Sequence[Part], knowledge: Knowledge, options: ReadOptions) -> list[PartGroup]:
    """A headerless part's columns are named after the user's layout, the file beside it, or the catalogue."""
    named = named_dataset(knowledge, options.dataset, options.own_mapping)
    given = [*own_layout(knowledge, options).headerless, *(named.layout.headerless if named else ())]
    headers = [*given, *(part.header for part in parts if not part.headerless)]
    alike: dict[tuple[str, ...], list[Part]] = {}
    for part in parts:
        if part.headerless:
            known = (names for row in part.head[:20] if (names := headerless_columns(knowledge, row)))
            if names := next((one for one in headers if len(one) == len(part.columns)), None) or next(
                known, None
            ):
                part.name_columns(names)
        alike.setdefault((part.format, str(part.decimal_comma), *part.columns), []).append(part)
    return [PartGroup(own, knowledge, options) for own in alike.values()]


def keep_labelled(groups: list[PartGroup], label_column: str | None) -> tuple[list[PartGroup], list[str]]:
    """The groups without side tables, such as a list of features, and notes on those.

    Like rows without a label stay.
    """
    labelled = [group for group in groups if group.label]
    if not labelled:
        largest = max(groups, key=lambda group: group.part.size)
        raise no_label_column(largest.part, label_column, largest.doubted)
    main = max(labelled, key=lambda group: len(group.part.columns))
    kept, others, unlabelled = [], [], []
    for group in groups:
        part, names = group.part, [part.name for part in group.parts]
        found, shared = (
            all(one.found for one in group.parts),
            {name for name in part.columns if main.part.find(name)},
        )
        summary = found and group is not main and group.counts is not None and main.counts is None
        if not group.label and not found:
            raise no_label_column(part, label_column, group.doubted)
        if summary or (not group.label and len(shared) * 2 < len(main.part.columns)):
            others += names
            continue
        if (
            group.label
            and found
            and len(part.columns) >= _LEAST_WIDTH
            and group is not main
            and shared <= group.label_like
        ):
            cause = f"has no columns in common with {main.part.name}, so they are not parts of one table."
            raise AttackmapError(cause, file=part.name, fix=_NAME_THEM)
        kept.append(group)
        unlabelled += [] if group.label else names
    _refuse_copies([part for group in kept for part in group.parts if part.found])
    reasons = {
        "Not read, as they hold no labelled rows": others,
        "No label column, so counted as unlabelled": unlabelled,
    }
    return kept, [f"{reason}: {listed(names, most=3)}." for reason, names in reasons.items() if names]


def _refuse_copies(parts: list[Part]) -> None:
    """A download that was unpacked where it lay would count twice."""
    seen: dict[tuple[str, bytes], tuple[str, bool]] = {}
    for source in (part.source for part in parts if part.source):
        name = source.name.rpartition("/")[2]
        stem = re.sub(r"\.(gz|zst|bz2|xz)$", "", name)
        packed = stem != name or source.path is None
        other, other_packed = seen.setdefault((stem, source.start), (source.name, packed))
        if packed != other_packed:
            raise AttackmapError(
                f"looks like a copy of {other}, one packed and one not.", file=source.name, fix=_NAME_THEM
            )
