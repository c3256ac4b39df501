"""How soon a model alerts: by episode, by campaign, and against chance."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Literal

import polars as pl

from attackmap.analysis.episodes import Episodes, find_campaigns, find_episodes, spans, why_unchained
from attackmap.commands.evaluate.options import JudgingOptions
from attackmap.commands.evaluate.ranges import window_metrics
from attackmap.commands.evaluate.result import (
    CampaignResult,
    Delay,
    EpisodeResult,
    LabelResult,
    Stretch,
    Timing,
)
from attackmap.commands.evaluate.tally import Tally, tactics_of
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.meaning import is_attack

LISTED_CAMPAIGNS = 100
DRAWN_CAMPAIGNS = 12
# Episodes that start in the same one of this many slices of a campaign are drawn as one stretch.
_SLICES = 60
_DAY_S = 86_400
_HOST_COLUMNS = ("source", "destination", "campaign")


def episodes_of(rows: pl.DataFrame, tally: Tally, options: JudgingOptions, copies: int = 1) -> Episodes:
    """`of_row` is for the attack rows alone."""
    names = [label.label if is_attack(label) else None for label in tally.labels]
    found = find_episodes(
        rows.select(**{f"@{name}": name for name in ("time", "run", *_HOST_COLUMNS) if name in rows}),
        pl.Series(names, dtype=pl.Categorical).gather(rows["place"]),
        options.episode_gap,
        copies,
    )
    found.of_row = found.of_row.filter(rows["attack"])
    return found


def timing(
    rows: pl.DataFrame,
    found: Episodes,
    tally: Tally,
    knowledge: Knowledge,
    options: JudgingOptions,
    dated: bool,
) -> Timing:
    """From rows with a `time`, with their label's `place` in the tally, `attack` and `flagged`.

    `found` are the episodes of the attack rows. Each of the tally's attack labels also gets its count of
    episodes.
    """
    labels = tally.labels
    rows = rows.with_columns(at=pl.col("time").dt.epoch("us"))
    span_s, recorded_s = _span_and_recorded_s(rows)
    false_alerts = rows.select((pl.col("flagged") & ~pl.col("attack")).sum()).item()
    clocks = [name for name in ("alert_time", "end") if name in rows and rows[name].is_not_null().any()]
    # Nothing is flagged before it starts, whatever a skewed clock says.
    alert = pl.max_horizontal(pl.coalesce(*clocks, "time").dt.epoch("us"), "at")
    joined = find_campaigns(found, options.campaign_gap)
    campaign_of, obstacle = joined.of_episode + 1, why_unchained(joined.basis, dated)
    attacks = (
        rows.select(pl.exclude(_HOST_COLUMNS))
        .filter("attack")
        .select("place", "flagged", alert=alert, episode=found.of_row)
        .with_columns(campaign=campaign_of.gather(found.of_row))
    )
    alerts = attacks.group_by("episode").agg(
        pl.col("place").first(), first_alert=pl.when("flagged").then("alert").min()
    )
    episodes = (
        found.table.with_columns(pl.col("start", "end").dt.epoch("us"), campaign=campaign_of)
        .join(alerts, on="episode", maintain_order="left")
        .with_columns(delay_s=(pl.col("first_alert") - pl.col("start")) / 1e6)
    )
    campaigns = _campaigns(episodes, labels, knowledge, chained=obstacle is None)
    staged = campaigns.filter(pl.col("early").is_not_null())
    leads = staged["lead_s"].drop_nulls().to_list()
    by_label, by_tactic = _delays(episodes, labels, list(knowledge.release.tactics))
    # Times without a date may come from any number of days.
    has_rate = dated and recorded_s > 1e-6 and attacks.height < rows.height
    return Timing(
        alert_time=_clock_name(clocks),
        span_s=span_s,
        episodes=[
            EpisodeResult(
                label=label, source=source, start=start, rows=size, delay_s=delay, campaign=campaign
            )
            for label, source, start, size, delay, campaign in episodes.select(
                "label", "source", _iso("start"), "rows", "delay_s", "campaign"
            ).iter_rows()
        ],
        early_detection_rate=len(leads) / staged.height if staged.height else None,
        unmeasurable=obstacle,
        chance_rate=_chance_rate(attacks, staged, tally.false_positive_rate),
        false_alerts_per_day=false_alerts * _DAY_S / recorded_s if has_rate else None,
        staged_campaigns=staged.height,
        early_campaigns=len(leads),
        median_lead_s=median(leads) if leads else None,
        campaign_count=campaigns.height,
        campaigns=_listed(campaigns, episodes, labels),
        by_label=by_label,
        by_tactic=by_tactic,
        windows=window_metrics(rows, options),
    )


def _span_and_recorded_s(rows: pl.DataFrame) -> tuple[float, float]:
    """A pause of over a day is time without a sensor."""
    at, first, last = pl.col("at"), pl.col("first"), pl.col("last")
    days = rows.lazy().group_by(day=at // (_DAY_S * 10**6)).agg(first=at.min(), last=at.max()).sort("day")
    span_s, pause_s = (last.max() - first.min()) / 1e6, (first - last.shift()) / 1e6
    recorded_s = span_s - pause_s.filter(pause_s > _DAY_S).sum()
    return days.select(span_s=span_s, recorded_s=recorded_s).collect(engine="streaming").row(0)


def _clock_name(clocks: Sequence[str]) -> Literal["alert time", "flow end", "timestamp"]:
    return "alert time" if "alert_time" in clocks else "flow end" if clocks else "timestamp"


def _iso(column: str) -> pl.Expr:
    return pl.col(column).cast(pl.Datetime("us")).dt.to_string("%Y-%m-%dT%H:%M:%S%.f")


def _campaigns(
    episodes: pl.DataFrame, labels: Sequence[LabelResult], knowledge: Knowledge, chained: bool
) -> pl.DataFrame:
    """A label is late if any tactic of its mapping is."""
    late = pl.Series(
        [
            any(knowledge.stage_of(pair.tactic) == "late" for pair in label.reading)
            if label.reading
            else None
            for label in labels
        ],
        dtype=pl.Boolean,
    )
    first_alert, first_late = pl.col("first_alert"), pl.col("first_late")
    campaigns = spans(
        episodes.with_columns(late=late.gather(episodes["place"])),
        first_alert=first_alert.min(),
        labels=pl.col("place").n_unique(),
    )
    early = pl.when(pl.col("staged") & chained).then((first_alert < first_late).fill_null(False))
    return campaigns.with_columns(early=early, lead_s=pl.when(early).then((first_late - first_alert) / 1e6))


def _chance_rate(
    attacks: pl.DataFrame, staged: pl.DataFrame, false_positive_rate: float | None
) -> float | None:
    """The early detection rate of a detector that flags each row at random, at the false-positive rate."""
    if false_positive_rate is None or staged.is_empty():
        return None
    chances = (
        attacks.select("campaign", "alert")
        .join(staged.select("campaign", "first_late"), on="campaign")
        .filter(pl.col("alert") < pl.col("first_late"))
        .group_by("campaign")
        .len()
    )
    return math.fsum(1 - (1 - false_positive_rate) ** rows for rows in chances["len"]) / staged.height


def _delays(
    episodes: pl.DataFrame, labels: Sequence[LabelResult], tactic_order: Sequence[str]
) -> tuple[list[Delay], list[Delay]]:
    of_label = dict(episodes.group_by("place").agg("delay_s").iter_rows())
    by_label = []
    of_tactic: dict[str, list[float | None]] = defaultdict(list)
    for place, label in enumerate(labels):
        if is_attack(label):
            delays = of_label.get(place, [])
            label.episodes, label.episodes_detected = len(delays), len(delays) - delays.count(None)
            by_label.append(_delay(label.label, delays))
            for tactic in tactics_of(label):
                of_tactic[tactic] += delays
    return by_label, [_delay(tactic, of_tactic[tactic]) for tactic in tactic_order if tactic in of_tactic]


def _delay(name: str, delays: Sequence[float | None]) -> Delay:
    caught = [delay for delay in delays if delay is not None]
    return Delay(
        id=name,
        episodes=len(delays),
        missed=len(delays) - len(caught),
        median_s=median(caught) if caught else None,
        longest_s=max(caught, default=None),
    )


def _listed(
    campaigns: pl.DataFrame, episodes: pl.DataFrame, labels: Sequence[LabelResult]
) -> list[CampaignResult]:
    """Those that go through stages come first, then those with most labels and rows."""
    chosen = campaigns.sort(
        pl.col("early").is_null(), "labels", "rows", "campaign", descending=[False, True, True, False]
    )
    chosen = chosen.head(LISTED_CAMPAIGNS)
    timelines = _timelines(chosen.head(DRAWN_CAMPAIGNS), episodes, labels)

    def since_start(column: str) -> pl.Expr:
        return (pl.col(column) - pl.col("start")) / 1e6

    fields = chosen.sort("campaign").select(
        "rows",
        "episodes",
        "lead_s",
        "early",
        id="campaign",
        start=_iso("start"),
        duration_s=since_start("end"),
        first_alert_s=since_start("first_alert"),
        first_late_s=since_start("first_late"),
    )
    return [
        CampaignResult(**row, timeline=timelines.get(row["id"], [])) for row in fields.iter_rows(named=True)
    ]


def _timelines(
    campaigns: pl.DataFrame, episodes: pl.DataFrame, labels: Sequence[LabelResult]
) -> Mapping[int, list[Stretch]]:
    tactics = pl.DataFrame(
        [(place, tactic) for place, label in enumerate(labels) for tactic in tactics_of(label)],
        schema={"place": episodes.schema["place"], "tactic": pl.String},
        orient="row",
    )
    spans = campaigns.select("campaign", origin="start", length=pl.col("end") - pl.col("start"))
    stretches = (
        episodes.join(spans, on="campaign")
        .join(tactics, on="place", how="left")
        .with_columns(pl.col("start", "end") - pl.col("origin"), detected=pl.col("delay_s").is_not_null())
        .group_by(
            "campaign", "tactic", "detected", slice=pl.col("start") // (pl.col("length") // _SLICES + 1)
        )
        .agg(pl.col("rows").sum(), start_s=pl.col("start").min() / 1e6, end_s=pl.col("end").max() / 1e6)
        .sort("start_s", "tactic", "detected")
        .drop("slice")
    )
    timelines = defaultdict(list)
    for row in stretches.iter_rows(named=True):
        timelines[row.pop("campaign")].append(Stretch(**row))
    return timelines
