"""From a table to the rows that are trained and tested on, with each view of them."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from msgspec import Struct

from attackmap.analysis.episodes import find_episodes
from attackmap.analysis.temporal_split import split_in_time
from attackmap.commands.baseline.context import Context
from attackmap.commands.baseline.detectors import BENIGN, OWN, SEQUENCE, SNAPSHOT, WINDOWS
from attackmap.commands.baseline.draws import downsample, feature_hashes, split_by_features
from attackmap.commands.baseline.encoding import Encoder, Matrix, compact, names_an_identifier
from attackmap.commands.baseline.options import BaselineOptions
from attackmap.commands.baseline.result import BaselineSplit, Side
from attackmap.commands.evaluate.evaluation import EvaluatedModel
from attackmap.commands.evaluate.options import JudgingOptions
from attackmap.commands.evaluate.predictions import PredictedRows, evaluate_rows
from attackmap.commands.evaluate.result import Evaluation
from attackmap.core import progress
from attackmap.core.errors import AttackmapError
from attackmap.core.names import fold
from attackmap.core.phrases import counted
from attackmap.io.clock import Times, flow_ends
from attackmap.io.table import InputTable
from attackmap.io.timeline import TimelineBuilder
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.meaning import LabelGroup

ROLES = ("time", "end", "duration", "source", "destination", "destination_port", "bytes", "campaign", "run")
# A test side is scored whole up to MOST_TEST_ROWS, since time metrics need every row. A larger one is
# sampled.
MOST_TEST_ROWS, SAMPLED_TEST_ROWS = 500_000, 150_000
MOST_CELLS = 100_000_000


class View(Struct):
    """One group of features, with the name of each matrix column."""

    training: Matrix
    test: Matrix
    names: list[str]

    @classmethod
    def of(cls, training: pl.DataFrame, test: pl.DataFrame) -> "View":
        encoder = Encoder(training)
        return cls(encoder(training), encoder(test), encoder.names)


class DatasetRows:
    """One pass over a table.

    `rows` are in time order, whatever the file's, and a selection is a mask over them.

    Their "label" is a place in `groups`. Their "class" is the same for an attack, else BENIGN or null.
    """

    def __init__(self, table: InputTable, seed: int):
        self.table, self.name, self._seed = table, table.name, seed
        self.features: list[str]
        self.notes: list[str]
        self.times: Times | None
        self.labeller: Labeller
        self.groups: list[LabelGroup]
        self.rows = table.judging_numbers(self._read)
        self.numeric = table.numeric
        self.episodes = find_episodes(self.rows, self._attack_labels()) if self.times else None
        self.notes += self.episodes.notes if self.episodes else []
        self._kept, self._kept_features = pl.repeat(False, self.rows.height, eager=True), pl.DataFrame()

    def sampled(self, side: pl.Series, most: int) -> pl.Series:
        return downsample(self.rows["label"], side, min(most, MOST_CELLS // len(self.features)), self._seed)

    def keep_features(self, wanted: pl.Series) -> None:
        """A second pass, for the features of all rows that `own_features` will be asked for."""
        if not (wanted & ~self._kept).any():
            return
        positions = self.rows["position"].filter(wanted)
        kept = np.zeros(self.table.rows, bool)
        kept[positions.to_numpy()] = True
        pieces, done = [], 0
        for batch in self.table.batches(columns=self.features):
            pieces.append(compact(batch.filter(kept[done : done + batch.height])))
            done += batch.height
        self._kept, self._kept_features = wanted, pl.concat(pieces)[positions.rank("ordinal") - 1]

    def own_features(self, wanted: pl.Series) -> pl.DataFrame:
        return self._kept_features.filter(wanted.filter(self._kept))

    def truth(self, tests: pl.Series, timed: bool = False) -> pl.DataFrame:
        """The columns that `evaluate` takes. Delays and false alerts a day need all rows, `timed`."""
        rows = self.rows.filter(tests)
        if timed and self.times:
            # A detector sees a flow's final size, so it cannot alert before the flow ends.
            rows = rows.with_columns(flow_ends(rows, "@"))
            if self.episodes and self.episodes.sample_step_s:
                # The test side alone may be too short to show that its rows are samples.
                rows = rows.with_columns(self.episodes.of_row.filter(tests).cast(pl.String).alias("@run"))
            roles = ("time", "end", "source", "destination", "campaign", "run")
            return rows.select(truth="@label", **{role: f"@{role}" for role in roles if f"@{role}" in rows})
        runs = (
            self.episodes.of_row.filter(tests).cast(pl.String)
            if self.episodes
            else rows.get_column("@run", default=None)
        )
        return rows.select(truth="@label", **({} if runs is None else {"run": runs}))

    def evaluated(self, frame: pl.DataFrame, model: str, category: str | None = None) -> Evaluation:
        subject = EvaluatedModel(
            model=model,
            dataset=self.labeller.dataset.id if self.labeller.dataset else None,
            category=category,
            row_unit=f"{self.labeller.row_unit}s",
            inputs=self.table.inputs,
        )
        labels = self.table.codes.labels
        return evaluate_rows(
            [PredictedRows(frame)], labels, self.labeller, subject, JudgingOptions()
        ).evaluation

    def _attack_labels(self) -> pl.Series:
        names = pl.Series([group.meaning.label for group in self.groups], dtype=pl.Categorical)
        return names.gather(self.rows.select(pl.when(pl.col("class") != BENIGN).then("class")).to_series())

    def _read(self) -> pl.DataFrame:
        self.features, self.notes = _features(self.table), []
        builder = TimelineBuilder(self.table, ROLES)

        def work(batch: pl.DataFrame) -> pl.DataFrame:
            roles, features = batch[:, : len(builder.roles)], batch[:, len(builder.roles) :]
            return builder.compact(roles).with_columns(feature_hashes(features))

        timeline = builder.finish(self.table.map(work, builder.roles, self.features))
        self.labeller = timeline.labeller
        self.groups = sorted(timeline.groups, key=lambda group: group.meaning.label)
        times = timeline.times
        # Times without a date cannot tell which row came first.
        self.times = times if times and times.span_s and times.scale != "day" else None
        self.notes += times.notes if times else []
        places = self.table.codes.places_in(self.groups).gather(timeline.rows["@label"])
        classes = [
            {"benign": BENIGN, "unlabelled": None}.get(group.meaning.kind, place)
            for place, group in enumerate(self.groups)
        ]
        rows = timeline.rows.with_row_index("position").with_columns(
            label=places, **{"class": pl.Series(classes, dtype=pl.Int64).gather(places)}
        )
        if self.times is None:
            return rows.sort("@hash", "label")
        if untimed := rows["@time"].null_count():
            self.notes.append(f"Left out, for want of a usable time: {counted(untimed, 'row')}.")
        hosts = [name for name in ("@source", "@destination", "@destination_port") if name in rows]
        # The label breaks only ties that no context can see.
        return rows.drop_nulls("@time").sort("@time", "@hash", *hosts, "label")


def _features(table: InputTable) -> list[str]:
    # A port names a service or a victim more than it describes a flow.
    port = fold(table.roles.get("destination_port", ""))
    features = [
        column
        for column in table.features
        if fold(column) != port and not names_an_identifier(column, column in table.numeric)
    ]
    if not features:
        raise AttackmapError(
            "has no column to learn from.", file=table.name, fix="Give the flows with their features."
        )
    return features


class Experiment(DatasetRows):
    """A dataset with its main split. In `rows`, "trains" and "tests" mark those that are used."""

    def __init__(self, table: InputTable, options: BaselineOptions):
        super().__init__(table, options.seed)
        is_test, cut = self._split(options.test_share)
        labelled = self.rows["class"].is_not_null()
        training, test = labelled & ~is_test, labelled & is_test
        if not (training.any() and test.any()):
            raise AttackmapError(
                "has too few distinct labelled rows to train on some and test on others.",
                file=table.name,
                fix="Give more of the dataset.",
            )
        most_tested = (
            MOST_TEST_ROWS if test.sum() <= MOST_TEST_ROWS else min(SAMPLED_TEST_ROWS, MOST_TEST_ROWS)
        )
        self.rows = self.rows.with_columns(
            trains=self.sampled(training, options.max_rows), tests=self.sampled(test, most_tested)
        )

        def side(rows: pl.Series, used: pl.Series) -> Side:
            benign = self.rows["class"].filter(used) == BENIGN
            return Side(rows=int(rows.sum()), used=int(used.sum()), benign=int(benign.sum()))

        self.split = BaselineSplit(
            by="time" if cut else "features",
            cut=cut,
            training=side(training, self.rows["trains"]),
            test=side(test, self.rows["tests"]),
        )

    @property
    def used(self) -> pl.Series:
        return self.rows["trains"] | self.rows["tests"]

    def views(self, wanted: set[str]) -> Iterator[tuple[str, View]]:
        used = self.used
        trains = self.rows["trains"].filter(used)
        if self.times and wanted - {OWN}:
            context = Context(self.rows, used, self.times.resolution_s)
            makers = {SNAPSHOT: context.snapshot, SEQUENCE: context.sequence, WINDOWS: context.windows}
            with progress.step("Working out context", len(wanted - {OWN})) as advance:
                for name in sorted(wanted - {OWN}):
                    features = compact(makers[name]())
                    yield name, View.of(features.filter(trains), features.filter(~trains))
                    advance(1)
        self.keep_features(used)
        yield OWN, View.of(self.own_features(self.rows["trains"]), self.own_features(self.rows["tests"]))

    def _split(self, test_share: float) -> tuple[pl.Series, str | None]:
        if self.times is None or self.episodes is None:
            return split_by_features(self.rows, test_share, self._seed), None
        tactics = {group.meaning.label: group.meaning.primary_tactics for group in self.groups}
        split = split_in_time(self.rows["@time"], self.episodes, tactics, test_share)
        if split is None:
            raise AttackmapError(
                "cannot be split in time: all its rows are of one episode.",
                file=self.table.name,
                fix="Give more of the dataset.",
            )
        if split.early_rows:
            self.notes.append(
                f"To keep episodes whole, the test side takes {counted(split.early_rows, 'row')} from before "
                "the cut. Some training rows are later than those."
            )
        return split.is_test, split.cut.isoformat() + "Z" * self.times.zoned
