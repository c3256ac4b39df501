"""What the finder filters by. Its counts come from the same function as those of `attackmap datasets`."""

import math
from typing import get_args

from attackmap.analysis.testable import LabelTable
from attackmap.commands.audit.result import Audit
from attackmap.commands.build.result import Atlas, FinderFacts, FinderTable, SiteEntry
from attackmap.commands.datasets.command import rows_of
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.models import Domain
from attackmap.mitre.release import parent_of

TRAITS = {"times": "Timestamps", "addresses": "Addresses", "captures": "Packet captures"}


def namesakes(atlas: Atlas) -> dict[str, list[str]]:
    """The tactics of each name, since a name stands for that tactic in either domain."""
    ids: dict[str, list[str]] = {}
    for tactic in atlas.tactics.values():
        ids.setdefault(tactic.name.removesuffix(" (ICS)"), []).append(tactic.id)
    return ids


def finder_facts(knowledge: Knowledge, atlas: Atlas, id: str, entry: SiteEntry[Audit]) -> FinderFacts:
    first = entry.document
    tactics = {ids[0]: ids for ids in namesakes(atlas).values()}
    return FinderFacts(
        own=entry.own,
        year=first.about.year if first.about else None,
        unit=first.row_unit,
        domains=[domain for domain in get_args(Domain) if domain in first.attack_domain],
        tables=[
            FinderTable(
                id=audit.variant, has=_traits(audit), rows=_rows(knowledge.both, audit.tables[0], tactics)
            )
            for audit in (first, *entry.other_tables)
        ],
        standings={one.id: one.standings[id] for one in atlas.tactics.values() if id in one.standings},
    )


def _traits(audit: Audit) -> list[str]:
    return [
        *(trait for trait in TRAITS if getattr(audit.about, f"has_{trait}", False)),
        *(["times"] if audit.weightings.active_minutes else []),
        *(["counts"] if audit.weightings.rows else []),
    ]


def _rows(knowledge: Knowledge, table: LabelTable, tactics: dict[str, list[str]]) -> dict[str, int | None]:
    pairs = [pair for label in table.labels for pair in label.readings[0]]
    stages = {knowledge.stage_of(pair.tactic) for pair in pairs}
    techniques = {parent_of(pair.technique) for pair in pairs if pair.technique}
    wanted = {key: [key] for key in sorted({*stages, *techniques})} | tactics
    counts = {key: rows_of(knowledge, table, ids) for key, ids in wanted.items()}
    return {key: None if math.isinf(rows) else int(rows) for key, rows in counts.items() if rows}
