"""A dataset's behaviour in time."""

from collections.abc import Sequence

import polars as pl
from msgspec import Struct

from attackmap.analysis.detector_support import supported_categories
from attackmap.analysis.episodes import Episodes, find_campaigns, find_episodes, sample_step_s, why_unchained
from attackmap.analysis.temporal_split import split_in_time
from attackmap.commands.profile import activity, chains, rhythms
from attackmap.commands.profile.leakage import sides, time_leak
from attackmap.commands.profile.options import ProfileOptions
from attackmap.commands.profile.probe import Moments, probe
from attackmap.commands.profile.result import Chains, ClockReading, EarlyDetection, Profile
from attackmap.commands.profile.rhythms import spectrograms
from attackmap.commands.profile.timed_rows import Amounts, Timed, described
from attackmap.core.phrases import counted, duration
from attackmap.io.clock import Times
from attackmap.io.roles import ADDRESSES, PORTS
from attackmap.io.timeline import Timeline
from attackmap.knowledge.base import Knowledge, origin, tactic_refs
from attackmap.knowledge.meaning import LabelGroup, is_attack

ROLES = ("time", "campaign", "run", *ADDRESSES)
AMOUNTS = (*activity.VOLUME, *rhythms.MEASURED, *PORTS)


class ProfiledTable(Struct, kw_only=True):
    """What is known of a table besides its timeline."""

    inputs: list[str]
    read_as: list[str]
    notes: list[str]
    dataset: str | None
    name: str
    row_unit: str
    columns: Sequence[str]
    features: Sequence[str]
    amounts: Amounts
    moments: Moments | None


def profile_rows(
    knowledge: Knowledge, timeline: Timeline, source: ProfiledTable, options: ProfileOptions
) -> tuple[Profile, pl.Series | None]:
    """The profile and, where there is a split, whether each row is a test row."""
    times = timeline.times if timeline.times and timeline.times.span_s is not None else None
    labels = [described(knowledge, group) for group in timeline.groups]
    roles = [name.removeprefix("@") for name in timeline.rows.columns]
    distributions = rhythms.measured(timeline.rows, source.amounts, labels)
    tactics, series, days, positions, timed = tactic_refs(knowledge), None, [], None, None
    if times:
        slots = activity.Slots(times, activity.step_for(times, options.interval))
        cells = activity.label_cells(timeline.rows, slots)
        series = activity.activity(timeline.rows, source.amounts, cells, labels, tactics, slots)
        days = activity.days(cells, labels) if times.scale != "day" else []
        activity.add_extents(labels, cells, times.zoned)
        # The amounts stay in file order, so all that needs them comes before this.
        positions = timeline.sort_by_time()
        timed = Timed.of(timeline.rows, times)
        gaps = rhythms.arrival_gaps(timeline.rows, timed, labels)
        distributions.insert(int("duration" in source.amounts), gaps)
    tick_s = sample_step_s(times.values, 60) or times.resolution_s if times else 0
    result = Profile(
        **origin(knowledge),
        inputs=source.inputs,
        notes=[*source.notes, *(timeline.times.notes if timeline.times else [])],
        read_as=source.read_as,
        dataset=source.dataset,
        name=source.name,
        row_unit=source.row_unit,
        rows=timeline.rows.height,
        verdict="",
        tactics=tactics,
        labels=labels,
        probe=probe(source.moments, timed, tick_s),
        categories=supported_categories(
            knowledge, roles, source.columns, source.features, source.row_unit, times
        ),
        early_detection=EarlyDetection(measurable=False, reason="The rows have no times."),
        distributions=[one for one in distributions if one.labels],
        activity=series,
        days=days,
    )
    is_test = None
    if times and timed:
        _add_clock(result, times, timed, options)
        is_test = _add_episodes(result, timeline.rows, timeline.groups, times, timed, options)
    if is_test is not None and positions is not None:
        is_test = is_test.clone().scatter(positions, is_test)
    result.verdict = _verdict(result)
    return result, is_test


def _add_episodes(
    result: Profile,
    rows: pl.DataFrame,
    groups: Sequence[LabelGroup],
    times: Times,
    timed: Timed,
    options: ProfileOptions,
) -> pl.Series | None:
    names = pl.Series([one.label if is_attack(one) else None for one in result.labels], dtype=pl.Categorical)
    episodes = find_episodes(rows, names.gather(rows["place"]), options.episode_gap)
    result.notes += episodes.notes
    _add_campaigns(result, episodes, timed, options)
    tactics = {label.label: label.tactics for label in result.labels}
    split = split_in_time(times.values, episodes, tactics, options.test_share)
    if split is None:
        return None
    result.split = sides(split, rows["place"], groups, result.tactics, timed)
    return split.is_test.fill_null(False)


def _add_clock(result: Profile, times: Times, timed: Timed, options: ProfileOptions) -> None:
    result.start, result.end = timed.iso(timed.at[0]), timed.iso(timed.at[-1])
    result.clock = ClockReading(
        scale=times.scale,
        zoned=times.zoned,
        resolution_s=times.resolution_s,
        span_s=times.span_s or 0,
        recorded_s=timed.recorded_s(),
        timed_rows=len(timed.at),
        blank_rows=times.blank,
        unreadable_rows=times.unreadable,
        stray_rows=times.stray,
        assumptions=[*times.read_as, *times.notes],
    )
    result.spectrograms = spectrograms(timed, result.labels, times.resolution_s, options.episode_gap)
    result.time_leak, accuracies = time_leak(timed, result.labels)
    for label, accuracy in zip(result.labels, accuracies, strict=True):
        label.time_accuracy = accuracy


def _add_campaigns(result: Profile, episodes: Episodes, timed: Timed, options: ProfileOptions) -> None:
    joined = find_campaigns(episodes, options.campaign_gap)
    meanings = pl.DataFrame(
        [(label.label, label.tactics, label.stage) for label in result.labels if is_attack(label)],
        {"label": pl.String, "tactics": pl.List(pl.String), "stage": pl.String},
        orient="row",
    )
    table = episodes.table.with_columns(joined.of_episode, pl.col("start", "end").dt.epoch("us"))
    table = table.join(meanings, on="label")
    campaigns = chains.with_leads(table)
    transitions, longest = chains.follow(
        table, episodes, joined.basis, [tactic.id for tactic in result.tactics]
    )
    result.chains = Chains(
        episode_gap_s=options.episode_gap,
        campaign_gap_s=options.campaign_gap,
        basis=joined.basis,
        episodes=table.height,
        campaigns=campaigns.height,
        transitions=transitions,
        longest=longest,
        sample_step_s=episodes.sample_step_s,
    )
    result.episodes = chains.listed_episodes(table, timed)
    result.campaigns = chains.listed_campaigns(campaigns, table, episodes, timed)
    result.early_detection = chains.early_detection(campaigns, why_unchained(joined.basis, timed.dated))
    counts = dict(table["label"].value_counts().iter_rows())
    for label in filter(is_attack, result.labels):
        label.episodes = counts.get(label.label, 0)


def _verdict(result: Profile) -> str:
    rows = counted(result.rows, result.row_unit)
    if result.clock is None or result.chains is None:
        return f"{rows} without times: no episodes, no attack chains and no early detection can be measured."
    found, early = result.chains, result.early_detection
    extent = f"{rows} over {duration(result.clock.span_s)}"
    if all(label.kind == "unlabelled" for label in result.labels):
        return f"{extent}. Without labels, no attack episode or chain can be found."
    if not found.episodes:
        return f"{extent}, with no attack episode."
    episodes = counted(found.episodes, "attack episode")
    sentences = [f"{extent}, with {episodes} in {counted(found.campaigns, 'campaign')}."]
    if not found.transitions:
        sentences.append("No tactic follows another.")
    elif found.basis != "time":
        sentences.append(f"The longest chain has {len(found.longest)} steps.")
    if early.measurable:
        sentences.append(f"Early detection can be measured, on {counted(early.campaigns, 'campaign')}.")
    else:
        sentences.append("Early detection cannot be measured.")
    if result.time_leak and result.time_leak.gives_away == "yes":
        sentences.append("Time alone gives the label away.")
    return " ".join(sentences)
