"""Campaigns as a graph of tactics: which follow which, the longest chain, and room for early detection."""

from collections.abc import Sequence
from itertools import groupby

import polars as pl

from attackmap.analysis.episodes import CampaignBasis, Episodes, spans
from attackmap.commands.profile.result import Campaign, EarlyDetection, Episode, Transition
from attackmap.commands.profile.timed_rows import Timed
from attackmap.core.phrases import counted, duration
from attackmap.io.timestamps import SECOND

MOST_EPISODES, MOST_CAMPAIGNS = 10_000, 1_000
_MOST_HOSTS = 5
_LONGEST_CHAIN = 50


def follow(
    table: pl.DataFrame, episodes: Episodes, basis: CampaignBasis, order: Sequence[str]
) -> tuple[list[Transition], list[str]]:
    """Transitions and the longest chain. A step is a host's first use of a tactic within a campaign."""
    reached = episodes.victims.with_columns(pl.col("first").dt.epoch("us")).join(table, on="episode")
    if basis == "victims":
        acts = reached.select("campaign", "tactics", host="victim", start="first")
    else:
        host = pl.col("source").fill_null("") if basis == "hosts" else pl.lit("")
        acts = table.select("campaign", "tactics", "start", host=host)
    keys = ["campaign", "host"]
    steps = (
        acts.explode("tactics")
        .drop_nulls("tactics")
        .group_by(*keys, tactic="tactics")
        .agg(pl.col("start").min())
        .sort(*keys, "start", "tactic")
        # Tactics that begin together share a level, since neither follows the other.
        .with_columns(level=pl.struct(*keys, "start").rle_id())
        .with_row_index("step")
    )
    onward = steps.select("step", *keys, "tactic", level=pl.col("level") + 1)
    if basis == "hosts":
        onward = pl.concat([onward, _onto_victims(reached, steps)])
    edges = onward.join(steps, on=[*keys, "level"], suffix="_after").unique(["step", "step_after"])
    changes = edges.filter(pl.col("tactic") != pl.col("tactic_after"))
    counts = changes.group_by("tactic", "tactic_after").agg(pl.col("campaign").n_unique()).rows()
    transitions = [
        Transition(before=before, after=after, campaigns=campaigns)
        for before, after, campaigns in sorted(
            counts, key=lambda row: (order.index(row[0]), order.index(row[1]))
        )
    ]
    if changes.is_empty():
        return transitions, steps["tactic"].head(1).to_list()
    return transitions, _longest(edges.join(changes, on="campaign", how="semi"), steps["tactic"])


def _onto_victims(reached: pl.DataFrame, steps: pl.DataFrame) -> pl.DataFrame:
    """From an attacker's latest step that reached a victim to the level that the victim begins next."""
    hits = (
        reached.filter(pl.col("victim").is_in(steps["host"].implode()))
        .select("campaign", "victim", "first", host=pl.col("source").fill_null(""), tactic="tactics")
        .explode("tactic")
        .join(
            steps.select("campaign", "host", "tactic", "step", own="level"), on=["campaign", "host", "tactic"]
        )
        .group_by("step", "own", "campaign", "tactic", attacker="host", host="victim")
        .agg(pl.col("first").min())
        .sort("first")
    )
    onward = hits.join_asof(
        steps.select("campaign", "host", "start", "level").sort("start"),
        left_on="first",
        right_on="start",
        by=["campaign", "host"],
        strategy="forward",
        allow_exact_matches=False,
        check_sortedness=False,
    ).drop_nulls("level")
    latest = pl.col("own") == pl.col("own").max().over("attacker", "level")
    return onward.filter(latest).select("step", "campaign", "host", "tactic", "level")


def _longest(edges: pl.DataFrame, tactics: pl.Series) -> list[str]:
    import networkx

    # Every edge leads to a later time, so there is no cycle. Passing a tactic on makes a chain no longer.
    changed = (pl.col("tactic") != pl.col("tactic_after")).cast(pl.Int64)
    graph: networkx.DiGraph[int] = networkx.DiGraph()
    graph.add_weighted_edges_from(
        edges.sort("start", "step", "step_after").select("step", "step_after", changed).rows()
    )
    path = networkx.dag_longest_path(graph, topo_order=networkx.lexicographical_topological_sort(graph))
    return [tactic for tactic, _ in groupby(tactics.gather(path))][:_LONGEST_CHAIN]


def with_leads(table: pl.DataFrame) -> pl.DataFrame:
    """A row for each campaign, with the seconds from its earlier-stage activity to its late stage."""
    lead = (pl.col("first_late") - pl.col("first_earlier")) / SECOND
    campaigns = spans(table.with_columns(late=pl.col("stage") == "late"))
    return campaigns.with_columns(lead_s=pl.when("staged").then(lead))


def early_detection(campaigns: pl.DataFrame, obstacle: str | None) -> EarlyDetection:
    count, median = campaigns.select(pl.col("lead_s").count(), median=pl.col("lead_s").median()).row(0)
    if count and obstacle:
        return EarlyDetection(measurable=False, reason=obstacle)
    if count:
        reason = (
            f"{count:,} of {counted(campaigns.height, 'campaign')} {'has' if count == 1 else 'have'} "
            f"earlier-stage activity before the late stage, {'' if count == 1 else 'a median of '}"
            f"{duration(median)} ahead."
        )
        return EarlyDetection(measurable=True, reason=reason, campaigns=count, median_lead_s=median)
    if campaigns.is_empty():
        reason = "No attack row has a time."
    elif not campaigns["first_late"].count():
        reason = "No attack is of the late stage, so there is nothing to warn ahead of."
    elif not campaigns["first_earlier"].count():
        reason = "No attack is of an earlier stage than the late one."
    else:
        reason = "In no campaign does earlier-stage activity come before the late stage."
    return EarlyDetection(measurable=False, reason=reason)


def _largest(table: pl.DataFrame, number: str, most: int) -> pl.DataFrame:
    return table.sort("rows", number, descending=[True, False]).head(most).sort(number)


def listed_episodes(table: pl.DataFrame, timed: Timed) -> list[Episode]:
    columns = ("label", "source", "rows", "start", "end", "campaign")
    return [
        Episode(
            label=label,
            source=source,
            rows=rows,
            start=timed.iso(start),
            end=timed.iso(end),
            duration_s=(end - start) / SECOND,
            campaign=campaign + 1,
        )
        for label, source, rows, start, end, campaign in _largest(table, "episode", MOST_EPISODES)
        .select(columns)
        .rows()
    ]


def listed_campaigns(
    campaigns: pl.DataFrame, table: pl.DataFrame, episodes: Episodes, timed: Timed
) -> list[Campaign]:
    kept = _largest(campaigns, "campaign", MOST_CAMPAIGNS)
    own = table.join(kept, on="campaign", how="semi")

    def by_first_use(
        uses: pl.DataFrame, column: str, time: str, most: int
    ) -> dict[int, tuple[list[str], int]]:
        firsts = (
            uses.drop_nulls(column).group_by("campaign", column).agg(pl.col(time).min()).sort(time, column)
        )
        found = firsts.group_by("campaign").agg(pl.col(column).head(most), pl.len())
        return {campaign: (names, count) for campaign, names, count in found.rows()}

    attackers = by_first_use(own, "source", "start", _MOST_HOSTS)
    victims = by_first_use(episodes.victims.join(own, on="episode"), "victim", "first", _MOST_HOSTS)
    tactics = by_first_use(own.explode("tactics"), "tactics", "start", _LONGEST_CHAIN)
    nobody: tuple[list[str], int] = ([], 0)
    return [
        Campaign(
            id=row["campaign"] + 1,
            start=timed.iso(row["start"]),
            end=timed.iso(row["end"]),
            episodes=row["episodes"],
            rows=row["rows"],
            attackers=attackers.get(row["campaign"], nobody)[0],
            attacker_count=attackers.get(row["campaign"], nobody)[1],
            victims=victims.get(row["campaign"], nobody)[0],
            victim_count=victims.get(row["campaign"], nobody)[1],
            tactics=tactics.get(row["campaign"], nobody)[0],
            lead_s=row["lead_s"],
        )
        for row in kept.iter_rows(named=True)
    ]
