"""A profile as a report."""

from attackmap.commands.profile.result import Profile
from attackmap.commands.profile.view import campaigns, charts
from attackmap.commands.profile.view.campaigns import MOST_LISTED, tactic_links, units
from attackmap.core.phrases import listed, percent
from attackmap.knowledge.framework import CONCEPTUAL
from attackmap.report.blocks import (
    Block,
    Cell,
    Column,
    Facts,
    Link,
    Number,
    Report,
    Section,
    State,
    Table,
    Text,
    rows_column,
)
from attackmap.report.cells import moment

_MOST_DAYS = 60


def view(profile: Profile) -> Report:
    sections = [
        Section("labels", "Labels in time" if profile.clock else "Labels", _labels(profile)),
        Section("activity", "Activity", charts.activity(profile), detail=True),
        Section("days", "Attacks per day", _days(profile), detail=True),
        Section("chains", "Attack chains", campaigns.chains(profile)),
        Section("episodes", "Campaigns and episodes", campaigns.episodes(profile), detail=True),
        Section("detectors", "Detectors that it can feed", _categories(profile), detail=True),
        Section("probe", "Temporal or structural", _probe(profile)),
        Section("split", "Splitting by time", _split(profile)),
        Section("distributions", "Lengths and gaps", charts.distributions(profile), detail=True),
        Section("spectrograms", "Rhythms", charts.spectrograms(profile), detail=True),
        Section("traffic", "Volume, addresses and ports", charts.traffic(profile), detail=True),
    ]
    ends = [moment(time) for time in (profile.start, profile.end) if time]
    dated = profile.clock is None or profile.clock.scale != "day"
    span = " to ".join(time if dated else time.rpartition(" ")[2] for time in ends) or None
    return Report(
        title=f"Profile of {profile.name}",
        subtitle=f"{span} UTC" if profile.clock and profile.clock.zoned else span,
        verdict=profile.verdict,
        sections=[section for section in sections if section.blocks],
    )


def _labels(profile: Profile) -> list[Block]:
    shown = profile.labels[:MOST_LISTED]
    columns: list[str | Column] = [
        "Label",
        "Tactics",
        rows_column(profile.row_unit),
        Column("Episodes", frame_only=not profile.clock),
        *(
            Column(title, minor=True, frame_only=not profile.clock)
            for title in ("Active minutes", "Peak per minute", "Told by time")
        ),
    ]
    rows: list[list[Cell]] = [
        [
            label.label,
            tactic_links(profile, label.tactics, ", ") or label.kind,
            label.rows,
            label.episodes,
            label.active_minutes,
            label.peak_per_minute,
            Number(label.time_accuracy, digits=0),
        ]
        for label in shown
    ]
    caption = f"The {len(shown)} largest of {len(profile.labels):,}" if shown != profile.labels else None
    return [Table("labels", columns, rows, caption, preview=12)]


def _days(profile: Profile) -> list[Block]:
    shown = sorted(profile.days, key=lambda day: -day.attack_rows)[:_MOST_DAYS]
    rows: list[list[Cell]] = [
        [
            day.date,
            day.rows,
            day.attack_rows,
            listed((f"{label} ({rows:,})" for label, rows in day.attacks.items()), most=4) or "none",
        ]
        for day in sorted(shown, key=lambda day: day.date)
    ]
    unit = units(profile)
    caption = f"The {len(shown)} days with the most attack {unit}" if len(shown) < len(profile.days) else None
    return (
        [Table("days", ["Day", rows_column(unit), rows_column(unit, "Attack {}"), "Attacks"], rows, caption)]
        if rows
        else []
    )


def _categories(profile: Profile) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            Link(category.id, "category", category.id),
            category.name,
            State("yes", "good") if category.supported else State("no", "absent"),
            category.reason,
        ]
        for category in profile.categories
    ]
    return [
        Table("categories", ["Category", Column("Name", minor=True), "Possible", "Why"], rows),
        Text(CONCEPTUAL, quiet=True),
    ]


def _probe(profile: Profile) -> list[Block]:
    probe = profile.probe
    rule = (
        f"Temporal from an autocorrelation of {probe.temporal_from:g}; below it, structural if at most "
        f"{percent(probe.compact_up_to, 0)} of the components hold 95%. "
        "These thresholds are this project's."
    )
    return [
        Text(f"{probe.verdict.capitalize()}. {probe.reason}"),
        *charts.probe(profile),
        Text(rule, quiet=True),
    ]


def _split(profile: Profile) -> list[Block]:
    blocks: list[Block] = [Text(profile.time_leak.reason)] if profile.time_leak else []
    split = profile.split
    if split is None:
        return blocks
    facts = [
        ("Cut", moment(split.cut)),
        ("Training", f"{split.train_rows:,}"),
        ("Test", f"{split.test_rows:,}"),
    ]
    blocks += [Text(split.summary), Facts(facts)]
    rows: list[list[Cell]] = [
        [tactic_links(profile, [side.id]), Number(side.train, "count"), Number(side.test, "count")]
        for side in split.tactics
    ]
    heads = [rows_column(profile.row_unit, title) for title in ("Training {}", "Test {}")]
    return [*blocks, Table("split", ["Tactic", *heads], rows)] if rows else blocks
