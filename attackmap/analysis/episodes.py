"""Episodes, the rows of one label from one source with no long pause, and the campaigns that they form."""

from typing import Literal

import numpy as np
import polars as pl
from msgspec import Struct

from attackmap.analysis.options import EpisodeOptions
from attackmap.core.phrases import duration

# Rows are joined so many at a time, which bounds the memory of sorting them.
_ROWS_AT_ONCE = 1_000_000
_KEYS = ["label", "source", "named"]

FEWEST_SAMPLES = 48
# A clock jitters, and where summer time ends it shows an hour twice.
_JITTER, _OFF_STEP = 0.02, 0.01
# Samples may be missing, as in a random split. So many times the usual pause is a break in the recording.
_BREAK = 10


class Episodes(Struct):
    """`table` has a row for each episode, numbered in order of start, and `of_row` each input row's number.

    Columns of `table`: episode, label, source, named (the user's campaign), start, end, rows.
    Columns of `victims`: episode, victim, first (when the episode first reached it).
    `sample_step_s` is set where the rows are regular samples, further apart than the episode gap.
    """

    table: pl.DataFrame
    victims: pl.DataFrame
    of_row: pl.Series
    sample_step_s: float | None = None

    @property
    def notes(self) -> list[str]:
        if self.sample_step_s is None:
            return []
        return [
            f"The rows are samples at steps of {duration(self.sample_step_s)}, so consecutive samples of a "
            "label are one episode."
        ]


def find_episodes(
    rows: pl.DataFrame, labels: pl.Series, gap_s: float = EpisodeOptions.episode_gap, copies: int = 1
) -> Episodes:
    """Group rows by "@time" and, where they exist, "@source" and "@campaign"; "@destination" names victims.

    `labels` is each row's attack label, null for other rows. Those, and rows without a time, are in no
    episode. Rows without a source count as coming from one unknown source. A label's rows with the same
    "@run" are one episode, whatever their pauses and sources, and so are its consecutive samples in a
    regular recording. Each row may be there in several `copies`.
    """
    rows = rows.with_columns(label=labels.cast(pl.Categorical))
    # Attack rows alone at even steps may as well be a beacon.
    step_s = sample_step_s(rows["@time"], gap_s, copies) if labels.has_nulls() else None
    if step_s and rows.select((pl.col("label").is_not_null() & _names(rows, "@run").is_null()).any()).item():
        rows = rows.with_columns(_consecutive_samples(rows))
    else:
        step_s = None
    parts, victims, part_of_row, done = [], [], [], 0
    for first in range(0, max(rows.height, 1), _ROWS_AT_ONCE):
        some = rows.slice(first, _ROWS_AT_ONCE)
        attacks = _attacks(some)
        joined, number = _joined(attacks, gap_s)
        attacks = attacks.with_columns(episode=number + done)
        none = pl.repeat(None, some.height, dtype=pl.UInt32, eager=True)
        part_of_row.append(none.scatter(attacks["row"], attacks["episode"]))
        victims.append(_first_reached(attacks.drop_nulls("victim").rename({"start": "first"})))
        parts.append(joined)
        done += joined.height
    table, number = _joined(pl.concat(parts), gap_s)
    table = table.with_columns(pl.col(_KEYS).cast(pl.String)).with_row_index("number").sort("start", *_KEYS)
    episode = table["number"].arg_sort().gather(number).alias("episode")
    reached = pl.concat(victims)
    reached = _first_reached(reached.with_columns(episode.gather(reached["episode"])))
    return Episodes(
        table.drop("number", "given").with_row_index("episode"),
        reached.with_columns(pl.col("victim").cast(pl.String)),
        pl.concat(episode.gather(part_of_row.pop(0)) for _ in range(len(part_of_row))),
        step_s,
    )


def _attacks(rows: pl.DataFrame) -> pl.DataFrame:
    """Each timed attack row, as an episode of its own."""
    roles = {"source": "@source", "named": "@campaign", "victim": "@destination", "given": "@run"}
    return (
        rows.with_row_index("row")
        .drop_nulls(["@time", "label"])
        .with_columns(
            **{name: _names(rows, column) for name, column in roles.items()}, rows=pl.lit(1, pl.UInt32)
        )
        .select("row", "label", "rows", *roles, start="@time", end="@time")
    )


def _joined(parts: pl.DataFrame, gap_s: float) -> tuple[pl.DataFrame, pl.Series]:
    """The episodes that some parts of episodes form, and the place of each part's among them."""
    # One integer for the three keys sorts several times faster than they do.
    first, is_free = pl.col("part").first(), pl.col("given").is_null()
    group, order = first.over(_KEYS), ["group", "start"]
    if parts["given"].count():
        group = pl.when(is_free).then(first.over(*_KEYS, "given")).otherwise(first.over("label", "given"))
        # A run goes by the source that began it.
        order.append("source")
    parts = parts.with_row_index("part").with_columns(group=group).sort(order)
    busy_until = pl.col("end").dt.epoch("us")
    if not parts["end"].equals(parts["start"]):
        busy_until = busy_until.cum_max().over("group")
    gap = is_free & (pl.col("start").dt.epoch("us") - busy_until.shift() > gap_s * 1e6)
    opens = (gap | (pl.col("group") != pl.col("group").shift())).fill_null(True)
    parts = parts.with_columns(number=(opens.cum_sum() - 1).cast(pl.UInt32))
    table = parts.group_by("number", maintain_order=True).agg(
        pl.col(*_KEYS, "given", "start").first(), pl.col("end").max(), pl.col("rows").sum()
    )
    return table.drop("number"), parts["number"].clone().scatter(parts["part"], parts["number"])


def _first_reached(hits: pl.DataFrame) -> pl.DataFrame:
    return hits.group_by("episode", "victim").agg(pl.col("first").min())


def sample_step_s(times: pl.Series, gap_s: float, copies: int = 1) -> float | None:
    """The step, if above `gap_s`, of a recording with one row a time whose pauses are all whole steps."""
    times = times.dt.epoch("us")
    count, span = times.count() // copies, times.to_frame().select(pl.all().max() - pl.all().min()).item()
    if count < FEWEST_SAMPLES or count * gap_s * 1e6 > 2 * span:
        return None
    pauses_s = np.diff(np.sort(times.drop_nulls().to_numpy())[::copies]) / 1e6
    step_s = np.quantile(pauses_s, _OFF_STEP, method="higher")
    if step_s <= gap_s:
        return None
    step_s = np.median(pauses_s[np.round(pauses_s / step_s) == 1])
    off_step = np.abs(pauses_s / step_s - np.round(pauses_s / step_s).clip(1)) > _JITTER
    return float(step_s) if off_step.mean() <= _OFF_STEP else None


def _consecutive_samples(rows: pl.DataFrame) -> pl.Series:
    """A run for every row: its own, or else one that lasts while the label and source stay the same."""
    pause = pl.col("@time").diff()
    recording = (pause > pause.filter(pause > 0).median() * _BREAK).fill_null(False).cum_sum()
    stretch = pl.struct("label", recording, _names(rows, "@source"), named=_names(rows, "@campaign")).rle_id()
    run = pl.coalesce("run " + _names(rows, "@run").cast(pl.String), stretch.cast(pl.String))
    return rows.with_row_index("row").sort("@time").select("row", run.alias("@run")).sort("row")["@run"]


def _names(rows: pl.DataFrame, column: str) -> pl.Expr:
    if column not in rows.columns:
        return pl.lit(None, pl.Categorical)
    name = pl.col(column)
    if rows.schema[column] != pl.Categorical:
        name = name.cast(pl.String).cast(pl.Categorical)
    return pl.when(name != "", name != "-").then(name)


CampaignBasis = Literal["column", "hosts", "victims", "time"]


class Campaigns(Struct):
    """`of_episode` holds each episode's campaign, numbered in order of start."""

    of_episode: pl.Series
    basis: CampaignBasis


def find_campaigns(episodes: Episodes, window_s: float = EpisodeOptions.campaign_gap) -> Campaigns:
    """Join episodes that lie within `window_s` of each other. Those that the user named go by that name."""
    window = round(window_s * 1e6)
    table = episodes.table.with_columns(pl.col("start", "end").dt.epoch("us"))
    named, free = table.drop_nulls("named"), table.filter(pl.col("named").is_null())
    reached = episodes.victims.join(free, on="episode").with_columns(pl.col("first").dt.epoch("us"))
    links = [named.select("episode", other=pl.col("episode").min().over("named"))]
    basis: CampaignBasis
    if free["source"].null_count() < free.height:
        basis = "hosts"
        links += [_sharing(free, "source", window), *_pivots(free, reached, window)]
    elif reached.height:
        basis = "victims"
        links.append(_sharing(reached, "victim", window))
    else:
        basis = "time"
        links.append(_sharing(free, "source", window))
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    edges = pl.concat(links)
    ends = (edges["episode"].to_numpy(), edges["other"].to_numpy())
    graph = coo_array((np.ones(edges.height, bool), ends), shape=(table.height, table.height))
    components = connected_components(graph, directed=False)[1]
    _, firsts, places = np.unique(components, return_index=True, return_inverse=True)
    numbers = firsts.argsort().argsort()[places]
    return Campaigns(pl.Series("campaign", numbers, pl.UInt32), "column" if named.height else basis)


def spans(episodes: pl.DataFrame, **more: pl.Expr) -> pl.DataFrame:
    """A row for each campaign, from episodes with `campaign`, `start`, `end`, `rows` and `late`.

    `late` is null for a label without a tactic, which is neither late nor earlier. A campaign is `staged`
    where earlier-stage activity comes before its first late-stage row.
    """
    start = pl.col("start")
    return (
        episodes.with_columns(
            first_late=pl.when("late").then(start), first_earlier=pl.when(~pl.col("late")).then(start)
        )
        .group_by("campaign")
        .agg(
            pl.col("start", "first_late", "first_earlier").min(),
            pl.col("end").max(),
            pl.col("rows").sum(),
            episodes=pl.len(),
            **more,
        )
        .with_columns(staged=(pl.col("first_earlier") < pl.col("first_late")).fill_null(False))
    )


def why_unchained(basis: CampaignBasis, dated: bool) -> str | None:
    """Why one attack cannot be said to lead to another, so that early detection cannot be measured."""
    if not dated:
        return "The times have no date, so the order of the attacks is unknown."
    if basis == "time":
        return "No host or campaign column shows which attacks are related."
    return None


def _sharing(episodes: pl.DataFrame, host: str, window: int) -> pl.DataFrame:
    """Each episode with the one before it on the same host, unless the host was quiet for too long."""
    return (
        episodes.sort(host, "episode")
        .with_columns(other=pl.col("episode").shift(), busy_until=pl.col("end").cum_max().over(host))
        .filter(
            pl.col(host).eq_missing(pl.col(host).shift()),
            pl.col("start") - pl.col("busy_until").shift() <= window,
        )
        .select("episode", "other")
    )


def _pivots(episodes: pl.DataFrame, reached: pl.DataFrame, window: int) -> list[pl.DataFrame]:
    """Links from each episode to those that its victims then start.

    Those are a run of the victim's own episodes, so it is enough to link the first and chain the rest.
    """
    own = episodes.drop_nulls("source").sort("source", "episode").with_row_index("place")
    starts = own.select("place", victim="source", began="start").sort("began", "place")
    hits = reached.join(starts, on="victim", how="semi").select(
        "episode", "victim", "first", until=pl.col("end") + window
    )
    for edge, key in (("low", "first"), ("high", "until")):
        strategy: Literal["forward", "backward"] = "forward" if edge == "low" else "backward"
        hits = (
            hits.sort(key)
            .join_asof(
                starts, left_on=key, right_on="began", by="victim", strategy=strategy, check_sortedness=False
            )
            .drop("began")
            .rename({"place": edge})
        )
    hits = hits.filter(pl.col("low") <= pl.col("high"))
    opened, closed = (np.bincount(hits[edge].to_numpy(), minlength=own.height) for edge in ("low", "high"))
    chained = pl.Series(np.cumsum(opened - closed) > 0)
    return [
        hits.select("episode", other=own["episode"].gather(hits["low"])),
        own.select("episode", other=pl.col("episode").shift(-1)).filter(chained),
    ]
