"""Alerts against a labelled capture: each joins its flow by id, else by addresses, ports and time."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing

import numpy as np
import polars as pl

from attackmap.analysis.episodes import find_episodes
from attackmap.commands.evaluate.options import EvaluateOptions
from attackmap.commands.evaluate.results.predictions import PredictionReader
from attackmap.commands.evaluate.sensor import periods
from attackmap.commands.evaluate.sensor.alerts import AlertLog
from attackmap.commands.evaluate.sensor.by_schedule import by_rule
from attackmap.commands.evaluate.sensor.joining import CONNECTION, Connections
from attackmap.commands.evaluate.sensor.summary import Outcome, techniques_of
from attackmap.commands.evaluate.sensor_result import SensorRun
from attackmap.commands.label.flows import FlowReader, require_roles, roles_for
from attackmap.commands.label.labelling import LabelAssigner
from attackmap.commands.label.schedule import BENIGN, FileClock, Schedule, iso, require_same_clock
from attackmap.commands.label.unmatched_runs import shifted_by
from attackmap.core.errors import option
from attackmap.core.phrases import counted
from attackmap.io.part import Part
from attackmap.io.spill import SpillList
from attackmap.io.timestamps import SECOND
from attackmap.knowledge.meaning import RawLabel, is_attack
from attackmap.knowledge.sensors import alert_formats


def id_column(part: Part) -> str | None:
    return part.find(*(name for format in alert_formats().formats for name in format.fields.get("flow", ())))


class LabelledFlows:
    """The flows, read once for all sensors. Those without labels take them from the schedule.

    `rows` are as `evaluate_rows` takes them, but for `predicted`.
    """

    def __init__(
        self, parts: list[Part], outputs: Sequence[str], schedule: Schedule | None, options: EvaluateOptions
    ):
        reader = PredictionReader(options)
        table, truths = reader.table(parts, outputs)
        if not truths and not (schedule and schedule.runs):
            fix = f"Name them with {option('truth')}, or give what was run with {option('schedule')}."
            raise reader.no_truth(parts[0], "has no labels", fix)
        self._options, self._id_column = options, id_column(parts[0])
        if not self._id_column:
            require_roles(table, CONNECTION, "joins alerts to flows without their ids")
        self.rows, self.notes, self.dated = reader.rows_of(table, bool(truths), self._id_column)
        self.clock: FileClock | None = None
        self._connections: Connections | None = None
        with closing(SpillList()) as spill:
            if CONNECTION.keys() <= table.roles.keys() or not truths:
                roles = [role for role in (*CONNECTION, "end", "duration", "protocol") if role in table.roles]
                roles += roles_for(schedule, table) if schedule and not truths else []
                flows = FlowReader(table, roles, spill)
                self.clock = flows.clock
                if CONNECTION.keys() <= table.roles.keys():
                    self._connections = Connections(flows.frames(), flows.has_ends, "protocol" in roles)
                if schedule and not truths:
                    self.rows = self.rows.hstack(_labelled(flows, schedule, reader))
        self.labels = reader.codes.labels
        counts = {self.labels[code]: rows for code, rows in self.rows.group_by("truth").len().iter_rows()}
        self.labeller, self.recognition = table.labeller(dict(sorted(counts.items())))
        self.inputs, self.read_as = table.inputs, table.read_as()

    @property
    def span(self) -> tuple[int, int] | None:
        times = self.rows["time"].dt.epoch("us").drop_nulls().to_numpy() if "time" in self.rows else ()
        return (int(np.min(times)), int(np.max(times))) if len(times) else None

    def judge(self, log: AlertLog, offset_s: float) -> tuple[Outcome, pl.DataFrame]:
        """The outcome, and the rows with the sensor's flags."""
        alerts = log.alerts.with_columns(pl.col("start") - round(offset_s * SECOND)).with_row_index("alert")
        pairs = pl.DataFrame(schema={"row": pl.UInt32, "alert": pl.UInt32})
        if self._id_column:
            ids = self.rows.select(
                flow=pl.col("key").str.strip_chars().str.strip_suffix(".0")
            ).with_row_index("row")
            pairs = ids.join(alerts.select("alert", "flow"), on="flow").select(pairs.columns)
        joins = [f"'{self._id_column}'"] * bool(pairs.height)
        rest, offset = alerts.join(pairs, on="alert", how="anti"), None
        if self._connections and self.clock and log.clock and rest.height:
            if not pairs.height or log.clock[1:] == self.clock[1:]:
                require_same_clock(log.clock, self.clock)
                pairs = pl.concat([pairs, self._connections.join(rest)])
                joins.append("addresses, ports and time")
            if pairs["alert"].n_unique() * 2 < alerts.height:
                offset = self._connections.likely_offset(rest)
        pairs = pairs.hstack(alerts.select("rule", "start", "copy")[pairs["alert"]])
        rows = self._flagged(
            pairs, comparable=bool(log.clock and self.clock and log.clock[1:] == self.clock[1:])
        )
        outcome = self._outcome(alerts.filter(~pl.col("copy")), pairs.filter(~pl.col("copy")), rows)
        outcome.read_as = [f"alerts joined to flows by {', else by '.join(joins)}"] * bool(joins)
        if offset:
            outcome.offset_s = offset
            outcome.clock = f"The clocks seem to differ. Most alerts fit flows but come {shifted_by(offset)}"
        elif alerts.height and pairs.is_empty():
            outcome.clock = "No alert joins a flow: check that both are of the same traffic and time."
        elif unjoined := alerts.filter(~pl.col("copy")).join(pairs, on="alert", how="anti").height:
            outcome.notes.append(
                f"Neither true nor false, as they join no flow: {counted(unjoined, 'alert')}."
            )
        return outcome, rows.drop("key", strict=False)

    def _flagged(self, pairs: pl.DataFrame, comparable: bool) -> pl.DataFrame:
        firsts = pairs.group_by("row").agg(pl.col("start").min())
        none = pl.repeat(None, self.rows.height, dtype=pl.Int64, eager=True)
        first = none.scatter(firsts["row"], firsts["start"])
        rows = self.rows.with_columns(predicted=first.is_not_null()).drop("alert_time", strict=False)
        if not (comparable and self._connections):
            return rows
        # Times of day are matched without the year that the rows may carry.
        delay = (first - self._connections.starts).cast(pl.Duration("us"))
        return rows.with_columns(alert_time=pl.col("time") + delay)

    def _outcome(self, alerts: pl.DataFrame, pairs: pl.DataFrame, rows: pl.DataFrame) -> Outcome:
        meanings = [self.labeller.resolve(label) for label in self.labels]
        kinds = [None if one.kind == "unlabelled" else is_attack(one) for one in meanings]
        attack = pl.Series(kinds, dtype=pl.Boolean).gather(rows["truth"])
        judged = (
            pairs.with_columns(attack=attack.gather(pairs["row"]))
            .group_by("alert")
            .agg(pl.col("attack").max())
        )
        alerts = alerts.join(judged, on="alert", how="left")
        times = rows["time"].dt.epoch("us").drop_nulls() if "time" in rows else pl.Series(dtype=pl.Int64)
        benign = rows["predicted"].filter(~attack)
        return Outcome(
            truth="flows",
            runs=self._runs(rows, attack, pairs, int(benign.sum()) / len(benign) if len(benign) else None),
            true=by_rule(alerts.filter("attack")),
            false=by_rule(alerts.filter(~pl.col("attack"))),
            unjudged=by_rule(alerts.filter(pl.col("attack").is_null())),
            # Without benign flows, no alert could have been false.
            watched_s=periods.length(periods.watched(times, [], ())) / SECOND * bool(len(benign)) or None,
        )

    def _runs(
        self, rows: pl.DataFrame, attack: pl.Series, pairs: pl.DataFrame, false_rate: float | None
    ) -> list[SensorRun]:
        """The runs that a column names, else episodes, else labels."""
        meanings = {one.label: one for one in map(self.labeller.resolve, self.labels)}
        names = pl.Series([self.labeller.resolve(label).label for label in self.labels], dtype=pl.Categorical)
        rows = rows.with_columns(label=names.gather(rows["truth"])).with_row_index("row")
        ids = [pl.col("run").cast(pl.String)] if "run" in rows else []
        if "time" in rows and rows["time"].count():
            roles = rows.select(pl.col("^(time|run|source|destination|campaign)$").name.prefix("@"))
            labels = rows.select(pl.when(attack).then("label")).to_series()
            episodes = find_episodes(roles, labels, self._options.episode_gap).of_row.filter(attack)
            ids.append(pl.lit("episode-" + (episodes + 1).cast(pl.String)))
        rows = rows.filter(attack).with_columns(
            run=pl.coalesce(*ids, pl.col("label").cast(pl.String)),
            **{
                name: pl.col(name).dt.epoch("us") if name in rows else pl.lit(None, pl.Int64)
                for name in ("time", "alert_time")
            },
        )
        signatures: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
        hits = pairs.join(rows.select("row", "run", "label"), on="row").group_by("run", "label", "rule")
        for run, label, rule, count in hits.agg(pl.col("alert").n_unique()).iter_rows():
            signatures[run, label][rule] = count
        runs = rows.group_by("run", "label").agg(
            pl.col("time", "alert_time").min(), pl.col("predicted").any(), pl.len()
        )
        return [
            SensorRun(
                run=run,
                label=label,
                techniques=techniques_of(meanings[label]),
                start=None if start is None else iso(start, False),
                state="alerted" if alerted else "silent",
                alerts=sum(signatures[run, label].values()),
                delay_s=None if first is None else max(first - start, 0) / SECOND,
                chance=None if false_rate is None else 1 - (1 - false_rate) ** size,
                signatures=signatures[run, label],
            )
            for run, label, start, first, alerted, size in runs.sort(
                "time", "run", pl.col("label").cast(pl.String)
            ).iter_rows()
        ]


def _labelled(flows: FlowReader, schedule: Schedule, reader: PredictionReader) -> pl.DataFrame:
    """The `truth` and `run` that `label` would give."""
    require_same_clock(flows.clock, schedule.clock)
    assigner = LabelAssigner(schedule.runs, edges="overlap", replies=True, unmatched=BENIGN)
    given = pl.concat(map(assigner.labels, flows.batches()))
    qualifier = pl.concat_str("attack_tactic", "attack_technique", separator="/", ignore_nulls=True)
    given = given.select(text="attack_label", qualifier=qualifier, run="attack_run")
    distinct = given.select("text", "qualifier").unique().sort("text", "qualifier")
    codes = pl.Series("truth", [reader.codes.code(RawLabel(*row)) for row in distinct.iter_rows()], pl.UInt32)
    return given.join(distinct.hstack([codes]), on=distinct.columns, maintain_order="left").select(
        "truth", "run"
    )
