"""The audit as a report."""

from attackmap.analysis.relevance import steps_line
from attackmap.commands.audit.result import Audit, Captured, PlanProgress
from attackmap.commands.audit.view import balance, hygiene, labels
from attackmap.core.phrases import counted, listed
from attackmap.report.blocks import Block, Cell, Column, Link, Report, Section, State, Table, Text


def view(audit: Audit) -> Report:
    sections = [
        balance.kill_chain(audit),
        _plan(audit),
        balance.gaps(audit),
        labels.labels(audit),
        labels.unmapped(audit),
        labels.about(audit),
        labels.published(audit),
        labels.differences(audit),
        *hygiene.sections(audit),
        labels.known_errors(audit),
        balance.techniques(audit),
        balance.weightings(audit),
        labels.reasons(audit),
    ]
    return Report(
        title=audit.name,
        subtitle=subtitle(audit),
        verdict=audit.verdict,
        sections=[section for section in sections if section],
        notes=[steps_line(audit.intrusion_steps)] if audit.intrusion_steps else [],
    )


def _plan(audit: Audit) -> Section | None:
    if audit.plan is None:
        return None

    return progress_section(audit.plan)


def subtitle(audit: Audit) -> str:
    parts = [] if audit.rows is None else [counted(audit.rows, audit.row_unit)]
    if audit.kind_rows:
        parts[0] += ": " + ", ".join(f"{rows:,} {kind}" for kind, rows in audit.kind_rows.items() if rows)
    if audit.variant:
        parts.append(f"Variant '{audit.variant}'")
    return " ".join([*(f"{part}." for part in parts), *filter(None, [audit.recognised])])


def progress_section(progress: PlanProgress) -> Section:
    columns: list[str | Column] = [
        Column("Tactic", minor=True),
        "Id",
        "Technique",
        "Planned",
        "Captured",
        "Left",
    ]
    columns += [Column("Rows", minor=True), Column("State", minor=True)]
    blocks: list[Block] = [Text(progress.verdict)]
    if progress.techniques:
        blocks.append(Table("plan", columns, [_row(technique) for technique in progress.techniques]))
    if progress.unplanned:
        others = listed((f"{other.technique} {other.name}" for other in progress.unplanned), most=8)
        blocks.append(Text(f"Captured outside the plan: {others}.", quiet=True))
    return Section("plan", f"Runs against {progress.plan}", blocks)


def _row(technique: Captured) -> list[Cell]:
    if technique.left_runs is None:
        state = State("uncounted", "unsure")
    elif not technique.left_runs:
        state = State("done", "good")
    else:
        state = State("begun", "mixed") if technique.rows else State("to run", "absent")
    return [
        Link(technique.tactic_name, "tactic", technique.tactic),
        Link(technique.technique, "technique", technique.technique),
        technique.name,
        technique.planned_runs,
        technique.captured_runs,
        technique.left_runs,
        technique.rows,
        state,
    ]
