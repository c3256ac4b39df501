"""The parts of a profile's report on chains, campaigns and episodes."""

from collections.abc import Sequence

from attackmap.analysis.episodes import CampaignBasis
from attackmap.commands.profile.result import Profile
from attackmap.core.phrases import counted, duration
from attackmap.report.blocks import Block, Cell, Column, Link, Number, Span, Table, Text, joined, rows_column
from attackmap.report.cells import moment

# The JSON document lists more. A page's tables stop here, so that it stays small.
MOST_LISTED = 100


def tactic_links(profile: Profile, ids: Sequence[str], between: str = " → ") -> list[Span]:
    names = {tactic.id: tactic.name for tactic in profile.tactics}
    return joined((Link(names[id], "tactic", id) for id in ids), between)


def units(profile: Profile) -> str:
    return f"{profile.row_unit}s"


_JOINED_BY: dict[CampaignBasis, str] = {
    "column": "Campaigns are those of the file's campaign column.",
    "hosts": "Episodes within {} form a campaign if they share an attacker or one's victim starts the other.",
    "victims": "The file names no sources, so episodes within {} form a campaign if they share a victim.",
    "time": "The file names no hosts, so all episodes within {} of each other form a campaign.",
}


def chains(profile: Profile) -> list[Block]:
    found, early = profile.chains, profile.early_detection
    if found is None or not found.episodes:
        return []
    blocks: list[Block] = [Text(early.reason)]
    if found.transitions:
        rows: list[list[Cell]] = [
            [tactic_links(profile, [one.before]), tactic_links(profile, [one.after]), one.campaigns]
            for one in sorted(found.transitions, key=lambda one: -one.campaigns)
        ]
        blocks += [
            Text(["Longest chain: ", *tactic_links(profile, found.longest)]),
            Table("transitions", ["Tactic", "Followed by", "Campaigns"], rows, preview=5),
        ]
    rule = f"An episode ends after {duration(found.episode_gap_s)} without a row. "
    if found.sample_step_s:
        rule = "An episode ends at the first sample with another label. "
    return [*blocks, Text(rule + _JOINED_BY[found.basis].format(duration(found.campaign_gap_s)), quiet=True)]


def episodes(profile: Profile) -> list[Block]:
    found, unit = profile.chains, rows_column(profile.row_unit)
    if found is None or not found.episodes:
        return []
    campaigns = sorted(profile.campaigns, key=lambda campaign: -campaign.rows)[: MOST_LISTED // 2]
    largest = sorted(profile.episodes, key=lambda episode: -episode.rows)[:MOST_LISTED]
    return [
        Table(
            "campaigns",
            [
                "Campaign",
                "Start",
                *(Column(title, minor=True) for title in ("Attackers", "Victims", "Episodes")),
                unit,
                Column("Lead", minor=True),
                "Tactics by first use",
            ],
            [
                [
                    one.id,
                    moment(one.start),
                    _hosts(one.attackers, one.attacker_count),
                    _hosts(one.victims, one.victim_count),
                    one.episodes,
                    one.rows,
                    Number(one.lead_s, "seconds"),
                    tactic_links(profile, one.tactics),
                ]
                for one in sorted(campaigns, key=lambda campaign: campaign.id)
            ],
            _caption(len(campaigns), found.campaigns, "campaign"),
        ),
        Table(
            "episodes",
            ["Label", "Source", "Start", "Length", unit, Column("Campaign", minor=True)],
            [
                [
                    one.label,
                    one.source,
                    moment(one.start),
                    Number(one.duration_s, "seconds"),
                    one.rows,
                    one.campaign,
                ]
                for one in sorted(largest, key=lambda episode: episode.start[:19])
            ],
            _caption(len(largest), found.episodes, "episode"),
        ),
    ]


def _hosts(names: Sequence[str], count: int) -> str | None:
    return f"{names[0]} and {count - 1:,} more" if count > 1 else next(iter(names), None)


def _caption(shown: int, count: int, noun: str) -> str:
    return f"The {shown} largest of {counted(count, noun)}" if shown < count else counted(count, noun)
