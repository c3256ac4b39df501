"""A publisher's dataset as its card presents it, with a split to use and its place among public datasets."""

import shlex
from collections.abc import Callable

from attackmap.analysis.relevance import projection
from attackmap.commands.audit.result import Audit
from attackmap.commands.audit.summary import audit_catalogued
from attackmap.commands.audit.view.card import Description, card_report
from attackmap.commands.build.result import Portrait
from attackmap.commands.profile.result import Profile
from attackmap.commands.relevance.command import relevance
from attackmap.commands.relevance.result import Relevance
from attackmap.core.phrases import counted, listed, percent
from attackmap.knowledge.base import KnowledgeOptions
from attackmap.knowledge.models import Domain
from attackmap.mitre.release import ICS
from attackmap.report.blocks import (
    Bar,
    Block,
    Cell,
    Code,
    Column,
    Link,
    Number,
    Section,
    Table,
    Text,
    rows_column,
)
from attackmap.report.cells import moment

_BEST_SHOWN = 3


def portrait(
    audit: Audit,
    about: Description,
    profile: Profile | None,
    command: list[str],
    public: Callable[[Domain], Relevance],
    options: KnowledgeOptions,
) -> Portrait:
    """`command` made the profile, where known. `public` holds a domain's catalogue against intrusions."""
    compared = _beside(audit, public("ics" if audit.attack_domain == ICS else "enterprise"), options)
    more = [
        Section("split", "Recommended split", _split(audit, profile, command)),
        Section("public", "Beside public datasets", compared),
    ]
    return Portrait(about, card_report(audit, about, more))


def _split(audit: Audit, profile: Profile | None, command: list[str]) -> list[Block]:
    if profile is None or profile.split is None:
        if audit.hygiene is None:
            return []
        how = (
            "Split in time"
            if audit.weightings.active_minutes
            else "Without usable times, split within each label"
        )
        return [Text(f"{how}, and keep rows with the same features on one side.")]
    split, tactics = profile.split, {tactic.id: tactic.name for tactic in profile.tactics}
    zone = " UTC" if profile.clock and profile.clock.zoned else ""
    said = (
        f"Train on the {counted(split.train_rows, profile.row_unit)} before {moment(split.cut)}{zone}, and "
        f"test on the other {split.test_rows:,}. {split.summary} A random split would put parts of one "
        "attack on both sides."
    )
    rows: list[list[Cell]] = [
        [Link(tactics[side.id], "tactic", side.id), Number(side.train, "count"), Number(side.test, "count")]
        for side in split.tactics
    ]
    heads = [rows_column(profile.row_unit, title) for title in ("Training {}", "Test {}")]
    blocks: list[Block] = [Text(said + " This writes the two files:" * bool(command))]
    if command:
        blocks.append(Code(shlex.join([*command, "--train", "train.csv", "--test", "test.csv"])))
    return [*blocks, Table("split", ["Tactic", *heads], rows)] if rows else blocks


def _beside(audit: Audit, public: Relevance, options: KnowledgeOptions) -> list[Block]:
    """With the most used benchmarks of its domain, and those that test most on confirmed counts."""
    own, captures = relevance(audit, **options.same_release), public.captures
    if captures is None or own.tested_share is None or not any(one.share for one in audit.techniques):
        return []
    knowledge, share = options.knowledge, own.tested_share
    ranked = sorted(public.targets, key=lambda target: -target.tested_steps)
    shares = {target.dataset: target.tested_share for target in ranked}
    best = [target.dataset for target in ranked if not target.uncounted_steps][:_BEST_SHOWN]
    ids = {*knowledge.framework.review.most_used_datasets, *best}
    others = {id: audit_catalogued(knowledge, id) for id in shares if id and id in ids}
    rows = [_row(audit.name, audit, share)]
    rows += [_row(Link(other.name, "dataset", id), other, shares[id]) for id, other in others.items()]
    said = (
        f"It tests {percent(share, 0)} of the {own.visible_steps} steps that a network could show in "
        f"{own.threat}. Of {captures.count} public captures, "
        f"{sum(one > share for one in captures.tested_shares)} test more, and the median tests "
        f"{percent(captures.median_tested_share, 0)}."
    )
    if untested := [own.visible_name(one)[1] for one in own.untested[:3]]:
        said += f" The commonest techniques that it leaves untested are {listed(untested)}."
    columns: list[str | Column] = [
        *("Dataset", "Steps tested", "Testable tactics"),
        *(Column(title, minor=True) for title in ("Largest tactic", "Its share")),
    ]
    note = f"{projection('datasets')} So are the public datasets' mappings, unless their authors gave them."
    return [Text(said), Table("public", columns, rows), Text(note, quiet=True)]


def _row(name: Cell, audit: Audit, tested: float | None) -> list[Cell]:
    leader = audit.balance.leader
    largest: list[Cell] = (
        [audit.tactic_name(leader), Number(audit.balance.tactic(leader).share)] if leader else [None, None]
    )
    return [name, Bar(tested), sum(tactic.presence == "present" for tactic in audit.tactics), *largest]
