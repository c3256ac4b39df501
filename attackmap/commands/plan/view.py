"""A collection plan. Its Markdown form is the lab's checklist."""

from attackmap.analysis.relevance import projection
from attackmap.commands.plan.result import Capture, CollectionGap, Plan, Reuse, Wanted
from attackmap.core.phrases import counted, duration, listed, percent
from attackmap.knowledge.emulation import library_file
from attackmap.knowledge.framework import CONCEPTUAL
from attackmap.report import plots
from attackmap.report.blocks import (
    Bar,
    Block,
    Bullets,
    Cell,
    Chart,
    Column,
    Inline,
    Link,
    Number,
    Report,
    Section,
    Span,
    Table,
    Text,
)

_SOURCES = {"held now": plots.GREY, "reused": plots.BLUE, "captured": plots.AMBER, "too few runs": plots.RULE}
_SCENARIOS_SHOWN = 60


def view(plan: Plan) -> Report:
    sections = [
        _wanted(plan),
        _gain(plan),
        _gaps(plan),
        _reuse(plan),
        *(_capture(plan) if plan.collect else []),
        _balance(plan),
    ]
    scope = [
        f"given {listed(plan.have, most=4)}" if plan.have else "starting from nothing",
        *([f"against {against}"] if (against := plan.against or (plan.threat and plan.threat.name)) else []),
        *([f"for {plan.settings.category} detectors"] if plan.settings.category else []),
        *([] if plan.settings.budget is None else [f"within {counted(plan.settings.budget, 'run')}"]),
    ]
    subtitle = ", ".join(scope)
    return Report(
        title="Collection plan",
        subtitle=subtitle[0].upper() + subtitle[1:],
        verdict=plan.verdict,
        sections=[section for section in sections if section.blocks],
    )


def _tactic(plan: Plan, id: str) -> Link:
    return Link(next(tactic.name for tactic in plan.tactics if tactic.id == id), "tactic", id)


def _gaps(plan: Plan) -> Section:
    stages = {tactic.id: tactic.stage for tactic in plan.tactics}
    rows: list[list[Cell]] = [
        [_tactic(plan, gap.tactic), stages[gap.tactic], gap.reason, _remedy(plan, gap)]
        for gap in plan.gap_details
    ]
    blocks: list[Block] = [Table("gaps", ["Tactic", Column("Stage", minor=True), "Why", "Remedy"], rows)]
    for title, entries in (("Hard to see", plan.hard_to_see), ("Outside the threat", plan.outside_threat)):
        for reason in dict.fromkeys(entry.reason for entry in entries):
            names = listed(_tactic(plan, entry.tactic).text for entry in entries if entry.reason == reason)
            blocks.append(Text(f"{title}: {names}. {reason}", quiet=True))
    return Section("gaps", "Gaps, early stages first", blocks)


def _remedy(plan: Plan, lack: CollectionGap | Wanted) -> Inline:
    needed = plan.settings.runs_needed
    runs = f"{lack.runs:,} of {needed:,} runs" if lack.runs < needed else counted(lack.runs, "run")
    for dataset in plan.reuse:
        if dataset.id in lack.closed_by:
            return [Link(dataset.name, "dataset", dataset.id), f" + {runs}" if lack.runs else ""]
    if lack.runs:
        return runs
    # A dataset may hold a gap's technique under another of that technique's tactics.
    elsewhere = (one for one in plan.wanted if one.tactic == lack.tactic and one.closed_by)
    if isinstance(lack, CollectionGap) and (technique := next(elsewhere, None)):
        return _remedy(plan, technique)
    return "over budget"


def _wanted(plan: Plan) -> Section:
    columns: list[str | Column] = [
        "Id",
        "Technique",
        Column("Tactic", frame_only=True),
        Column("Visibility", minor=True),
        Column("Intrusions", minor=True),
        "Before the damage",
        Column("Why", frame_only=True),
        "Remedy",
    ]
    rows: list[list[Cell]] = [
        [
            Link(one.technique, "technique", one.technique),
            one.name,
            _tactic(plan, one.tactic),
            one.visibility,
            one.intrusions,
            one.intrusions_before_damage,
            one.reason,
            _remedy(plan, one),
        ]
        for one in plan.wanted
    ]
    rule = (
        "Ranked by the intrusions that use them before the damage, with those that always cross the network "
        "first. Your own and a model's misses lead, and a technique for each remaining gap comes last."
    )
    blocks: list[Block] = [Table("techniques", columns, rows), Text(rule, quiet=True)]
    return Section("techniques", "Techniques that you lack", blocks if rows else [])


def _gain(plan: Plan) -> Section:
    gain = plan.gain
    if gain is None or not gain.before.visible_steps:
        return Section("gain", "", [])
    stages = {
        "Now": gain.before,
        **({"With the public datasets": gain.with_reuse} if plan.reuse else {}),
        **({"After the capture": gain.after} if plan.collect else {}),
    }
    rows: list[list[Cell]] = [
        [name, counts.tested_steps, Bar(counts.tested_share), Number(counts.tested_share_before_damage)]
        for name, counts in stages.items()
    ]
    said = f"Of {counted(gain.before.visible_steps, 'visible step')}. {projection('benchmarks')}"
    table = Table("gain", ["Data", "Steps", "Tested", "Before the damage"], rows)
    return Section("gain", "What the plan buys", [table, Text(said, quiet=True)])


def _reuse(plan: Plan) -> Section:
    """A plan of the first release has no wanted techniques, and speaks of its gaps."""
    lacks: list[tuple[Link, CollectionGap | Wanted]] = [
        (Link(one.name, "technique", one.technique), one) for one in plan.wanted if one.cause != "asked"
    ]
    lacks = lacks if plan.wanted else [(_tactic(plan, gap.tactic), gap) for gap in plan.gap_details]
    blocks: list[Block] = []
    if plan.reuse:
        blocks.append(Bullets([_dataset_to_add(plan, dataset) for dataset in plan.reuse], checklist=True))
    least = counted(plan.settings.min_rows, "row")
    if nowhere := [name.text for name, lack in lacks if not lack.held_by and not lack.disputed_in]:
        other = "other " if plan.have else ""
        blocks.append(
            Text(f"No {other}catalogued dataset is known to hold {least} of {listed(nowhere, 'or')}.")
        )
    disputed: list[Inline] = [
        [name, f": {listed(lack.disputed_in, most=3)}."]
        for name, lack in lacks
        if lack.disputed_in and not lack.held_by
    ]
    if disputed:
        said = (
            f"These have {least} or more in public data, but not under every mapping of its labels, so they "
            "stay open. To count a dataset all the same, add it with --have."
        )
        blocks += [Text(said), Bullets(disputed)]
    blocks += [
        Text(f"Your filters or category rule out what holds {name.text}: {listed(lack.held_by, most=3)}.")
        for name, lack in lacks
        if plan.settings.reuse and lack.held_by and not lack.closed_by
    ]
    return Section("reuse", "Public datasets", blocks)


def _dataset_to_add(plan: Plan, dataset: Reuse) -> Inline:
    names = {one.technique: one.name for one in plan.wanted} | {one.id: one.name for one in plan.tactics}
    holds = listed(f"{names[id]} ({rows:,})" for id, rows in (dataset.techniques or dataset.closes).items())
    table = f" ({dataset.year}, {dataset.id}:{dataset.variant})"
    return [
        "Add ",
        Link(dataset.name, "dataset", dataset.id),
        f"{table} for its {dataset.row_unit}s of {holds}.",
    ]


def _capture(plan: Plan) -> list[Section]:
    settings = plan.settings
    columns: list[str | Column] = [
        "Tactic",
        "Id",
        "Technique",
        "Runs",
        Column("Margin", minor=True),
        Column("Seen by", frame_only=not settings.category),
    ]
    rows: list[list[Cell]] = [
        [
            _tactic(plan, capture.tactic),
            Link(capture.technique, "technique", capture.technique),
            capture.name,
            capture.runs,
            Number(capture.margin, digits=0),
            _categories(capture),
        ]
        for capture in plan.collect
    ]
    why = (
        f"{counted(settings.runs_needed, 'independent run')} give a 95% interval of "
        f"±{percent(settings.margin, 0)} on a recall of {percent(settings.target, 0)}."
    )
    if settings.category:
        why += f" Seen by: the detector categories that could see the technique. {CONCEPTUAL}"
    left_out = library_file("caldera").left_out
    tests: list[list[Cell]] = [
        [
            capture.technique,
            listed(capture.atomic_tests, most=3) or None,
            listed((id for id in capture.caldera_abilities if id not in left_out), most=3) or None,
        ]
        for capture in plan.collect
    ]
    caution = (
        "Caldera abilities whose commands reach the internet are left out. Atomic tests were not screened, "
        "and may download tools or make no traffic. Read each first. The plan's JSON lists them all."
    )
    return [
        Section("collect", "What to capture", [Table("collect", columns, rows), Text(why, quiet=True)]),
        Section(
            "checklist",
            "Runs and their telemetry",
            [Bullets([_task(plan, capture) for capture in plan.collect], checklist=True)],
            detail=True,
        ),
        Section("ground-rules", "Ground rules", [Bullets(plan.ground_rules, checklist=True)], detail=True),
        Section("scenarios", "Scenarios", _scenarios(plan)),
        Section(
            "emulation",
            "Public emulation tests",
            [
                Table("emulation", ["Technique", "Atomic Red Team", "Caldera"], tests),
                Text(caution, quiet=True),
            ],
            detail=True,
        ),
    ]


def _categories(capture: Capture) -> Inline:
    spans: list[Span] = []
    for id in capture.categories:
        spans += [" ", Link(id, "category", id)]
    return spans[1:]


def _task(plan: Plan, capture: Capture) -> Inline:
    telemetry = f"Record {listed(capture.telemetry)}." if capture.telemetry else "ATT&CK names no telemetry."
    return [
        Link(f"{capture.technique} {capture.name}", "technique", capture.technique),
        f", {counted(capture.runs, 'run')} for {_tactic(plan, capture.tactic).text}. ",
        f"{capture.reason} {telemetry}",
    ]


def _scenarios(plan: Plan) -> list[Block]:
    columns: list[str | Column] = [
        "Scenario",
        Column("Follows", optional=True),
        "Steps",
        Column("Pace", frame_only=True),
        Column("Pause", minor=True),
        Column("Start", minor=True),
        Column("Hosts", minor=True),
    ]
    rows: list[list[Cell]] = [
        [
            scenario.id,
            scenario.follows,
            " → ".join(step.technique for step in scenario.steps),
            scenario.pace,
            duration(scenario.pause_s),
            f"{scenario.start_hour:02}:00",
            f"{scenario.attacker} → {scenario.victim}",
        ]
        for scenario in plan.scenarios
    ]
    said = f"Run {counted(len(plan.scenarios), 'scenario')} amid benign traffic."
    if any(scenario.follows for scenario in plan.scenarios):
        said += (
            " One that follows an intrusion has the planned techniques in the order of their first use there."
        )
    if invented := sum(not scenario.follows for scenario in plan.scenarios):
        said += f" No documented order lies behind {invented:,} of them, which go by the lifecycle."
    schedule: Inline = [
        f"{said} This plan's ",
        Link("schedule", "export", "schedule"),
        " (--format schedule) lists every run.",
    ]
    return [Text(schedule), Table("scenarios", columns, rows, preview=5, limit=_SCENARIOS_SHOWN)]


def _balance(plan: Plan) -> Section:
    stages = {tactic.id: tactic.stage for tactic in plan.tactics}
    afters = [entry.before + entry.reused + entry.captured for entry in plan.balance]
    total_before, total_after = sum(entry.before for entry in plan.balance), sum(afters)
    rows: list[list[Cell]] = [
        [
            _tactic(plan, entry.tactic),
            entry.before,
            Bar(entry.before / (total_before or 1), stage=stages[entry.tactic]),
            after,
            Bar(after / (total_after or 1), stage=stages[entry.tactic]),
        ]
        for entry, after in zip(plan.balance, afters, strict=True)
    ]
    bars = [
        {"tactic": _tactic(plan, entry.tactic).text, "source": source, "place": place, "techniques": count}
        for entry in plan.balance
        for place, (source, count) in enumerate(
            zip(_SOURCES, (entry.before, entry.reused, entry.captured, entry.short), strict=True)
        )
    ]
    ticks = list(range(0, max(afters) + 2, 1 + max(afters) // 10))
    encoding = {
        "y": plots.names("tactic", [tactic.name for tactic in plan.tactics]),
        "x": plots.amounts("techniques", "Techniques", axis={"values": ticks, "format": "d"}),
        "color": plots.colours("source", _SOURCES),
        "order": {"field": "place"},
    }
    spec = plots.plot(bars, bands=len(plan.tactics), mark="bar", encoding=encoding)
    table = Table("balance", ["Tactic", "Before", "Share before", "After", "Share after"], rows)
    chart = Chart("balance", "Techniques by tactic, before and after the plan", spec)
    return Section(
        "balance", "Balance before and after, in techniques", [chart, table], detail=bool(plan.gain)
    )
