"""The usual names and units of columns, from data/columns.yaml."""

from functools import cache, cached_property
from typing import Literal

from msgspec import Struct

from attackmap.core.names import fold, words
from attackmap.core.resources import DATA
from attackmap.knowledge.files import read_yaml
from attackmap.knowledge.models import Record


class TimeUnit(Record, kw_only=True):
    """`beside` limits it to files with such a column. A unit that is not `stated` is tested on the values."""

    seconds: float
    columns: list[str]
    beside: list[str] = []
    stated: bool = False


class OwnLabels(Record, kw_only=True):
    label: str
    tactic: str
    technique: str
    run: str


class OutputWords(Record, kw_only=True):
    predicted: list[str]
    probability: list[str]
    score: list[str]
    model: list[str]
    flags: list[str]
    about: list[str]


class ResultNames(Record, kw_only=True):
    truth: list[str]
    index: list[str]
    groups: list[str]
    seeds: list[str]
    folds: list[str]
    summaries: list[str]
    summary_words: list[str]
    classes: list[str]
    support: list[str]
    detected: list[str]
    missed: list[str]
    f1: list[str]
    about_recall: list[str]
    cell_counts: list[str]
    class_lists: list[str]
    outcomes: dict[str, list[str]]


class ColumnNames(Struct, kw_only=True, forbid_unknown_fields=True, dict=True):
    format: Literal[1]
    roles: dict[str, list[str]]
    protocol_by_port: dict[str, str]
    dates: list[str]
    time_units: list[TimeUnit]
    rates: dict[str, list[str]]
    labels: list[str]
    possible_labels: list[str]
    label_words: list[str]
    not_labels: list[str]
    benign_flags: list[str]
    attack_flags: list[str]
    benign_words: list[str]
    own_labels: OwnLabels
    ids: list[str]
    outputs: OutputWords
    counts: list[str]
    sizes: list[str]
    shares: list[str]
    splits: list[str]
    totals: list[str]
    results: ResultNames
    schedule: dict[str, list[str]]
    remarks: list[str]

    @cached_property
    def label_keys(self) -> set[str]:
        """The folded names of label columns, less those that cells hold too."""
        return set(map(fold, self.labels)) - set(self.attack_flags)

    @cached_property
    def _keys(self) -> set[str]:
        roles = [name for specs in self.roles.values() for spec in specs for name in role_columns(spec)]
        others = [
            *self.labels,
            *self.possible_labels,
            *self.ids,
            *self.counts,
            *self.sizes,
            *self.outputs.predicted,
        ]
        return set(map(fold, roles + others)) - set(self.attack_flags)

    def knows(self, column: str) -> bool:
        return fold(column) in self._keys or self.names_a_prediction(column)

    def flag_of(self, text: str) -> Literal["benign", "attack", ""]:
        """What a cell of a binary label says by convention."""
        key = fold(text)
        return "benign" if key in self.benign_flags else "attack" if key in self.attack_flags else ""

    def names_a_prediction(self, column: str) -> bool:
        said = set(words(column))
        by_a_model = not said.isdisjoint(self.outputs.model) and "label" in said
        return by_a_model or not said.isdisjoint(self.outputs.predicted)

    def lacks_truth_beside_confidence(self, columns: list[str]) -> bool:
        """Whether a table has a model's confidence, but no column named as its prediction or as the truth."""
        said = [set(words(name)) for name in columns]
        if not any("confidence" in own for own in said):
            return False
        about = {*self.outputs.about, *self.outputs.probability, *self.outputs.score}
        return not any(
            not own.isdisjoint(self.results.truth)
            or fold(name) in self.results.truth
            or (self.names_a_prediction(name) and own.isdisjoint(about))
            for name, own in zip(columns, said, strict=True)
        )

    def speaks_of_benign(self, column: str) -> bool:
        """As `p_normal` does, and `non_benign_score` does not."""
        said = set(words(column))
        return not said.isdisjoint(self.benign_words) and said.isdisjoint(("non", "not", "ab"))

    def is_share(self, column: str) -> bool:
        return "%" in column or not set(words(column)).isdisjoint(self.shares)


def role_columns(spec: str) -> list[str]:
    return spec.split(" | ") if " | " in spec else spec.split(" + ")


@cache
def column_names() -> ColumnNames:
    return read_yaml(DATA / "columns.yaml", ColumnNames)
