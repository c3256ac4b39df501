"""The home page and its twin for ICS: what intruders use against what benchmarks hold, and the heat map."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from attackmap.analysis.balance import Balance
from attackmap.analysis.field import CaptureTally
from attackmap.commands.audit.result import WEIGHTING_NAMES
from attackmap.commands.build.pages.frame import Page
from attackmap.commands.build.pages.intrusions import captures_note, use_against_captures
from attackmap.commands.build.result import CatalogueSite, TacticIndex
from attackmap.commands.relevance.result import Relevance
from attackmap.commands.relevance.view import caveats
from attackmap.core.document import MODEL_LABELLED
from attackmap.core.phrases import listed, percent
from attackmap.knowledge.models import Domain
from attackmap.report import cells, html, plots
from attackmap.report.blocks import (
    Bar,
    Block,
    Cell,
    Chart,
    Column,
    Heat,
    Link,
    Report,
    Section,
    Table,
    Text,
    joined,
    tactic_column,
)

# A share of this size gets an asterisk where other mappings would halve it.
_LARGE_SHARE = 0.1
_ASTERISK = "* marks a large share that other mappings would more than halve."


def pages(site: CatalogueSite) -> Iterator[Page]:
    yield _home(site)
    yield _industrial(site)


def tactic_columns(tactics: list[TacticIndex]) -> list[Column]:
    """A table has the tactics of one domain, so they need no mark."""
    return [tactic_column(one.id, one.name.removesuffix(" (ICS)"), one.stage) for one in tactics]


def grounds_link(dataset: str, tactic: str) -> Link:
    return Link(tactic, "tactic", f"{tactic}#{dataset}")


def _home(site: CatalogueSite) -> Page:
    result = site.relevance["enterprise"]
    maps = [_weighted(site, tally) for tally in site.atlas.tallies]
    median = percent(result.captures.median_tested_share if result.captures else 0, 0)
    report = Report(
        title=f"The median intrusion benchmark tests {median} of what a network could show of real "
        "intrusions",
        verdict=_finding(result),
        sections=[_use(result, "Intrusions"), *maps],
        caveat=MODEL_LABELLED,
    )
    options = [(tally.weighting, WEIGHTING_NAMES[tally.weighting]) for tally in site.atlas.tallies]
    return Page("index.html", report, "home", {"options": options, **_shared(result)})


def _industrial(site: CatalogueSite) -> Page:
    result = site.relevance["ics"]
    audits = {id: site.datasets[id].document for id in site.atlas.order if "ics" in site.finder[id].domains}
    by_labels = listed(audit.name for audit in audits.values() if audit.weighting == "labels")
    shares = _heat_map(site, "tactics", {id: audit.balance for id, audit in audits.items()}, "ics", "rows")
    note = f"For {by_labels}, no counts are confirmed, so the shares are of their labels."
    report = Report(
        title="Industrial networks",
        verdict=result.verdict,
        sections=[
            _use(result, "Groups"),
            Section("map", "", [*shares, *[Text(note, quiet=True)] * bool(by_labels)]),
        ],
        caveat=MODEL_LABELLED,
    )
    return Page("ics.html", report, "ics", _shared(result))


def _shared(result: Relevance) -> dict[str, Any]:
    steps = [round(step * 100) for step in html.SHADE_STEPS]
    shades = [f"under {steps[0]}%", *(f"{low}–{high}%" for low, high in pairwise([*steps, 100]))]
    return {"shades": shades, "projection": caveats(result)[0]}


def _finding(result: Relevance) -> str:
    varied = {one.id: one for one in result.variations}
    low, high = (percent(varied[id].median_tested_share or 0, 0) for id in ("every_mapping", "any_mapping"))
    firm = varied.get("counted_rows", varied["reported"])
    return (
        f"That is {low} to {high}, depending on how its labels are read. "
        f"Together, the {result.captures.count if result.captures else 1} public captures whose labels name "
        f"techniques test {percent(result.tested_share or 0, 0)} of the {result.visible_steps} visible steps "
        f"in {result.threat}, or {percent(firm.tested_share or 0, 0)} on confirmed counts alone."
    )


def _use(result: Relevance, users: str) -> Section:
    return Section(
        "use", "", [use_against_captures("use-against-captures", result, users), captures_note(result)]
    )


def _weighted(site: CatalogueSite, tally: CaptureTally) -> Section:
    """The heat map under one weighting, with the datasets that it cannot show."""
    weighting, name = tally.weighting, WEIGHTING_NAMES[tally.weighting]
    ids = [id for id in site.datasets if "enterprise" in site.finder[id].domains]
    balances = {id: site.datasets[id].document.weightings.available().get(weighting) for id in ids}
    shown = {id: balance for id in site.atlas.order if (balance := balances.get(id)) and balance.total}
    left_out = joined(Link(site.datasets[id].name, "dataset", id) for id in ids if id not in shown)
    lack = "confirmed counts or attacks" if weighting == "rows" else "attacks"
    said = (
        f"Counted by {name}, {site.atlas.tactics[tally.leader].name} is the largest tactic in {tally.led} of "
        f"{tally.captures} captures, and in {tally.led_firmly} whichever listed mappings one takes. "
    )
    # The page's finding has said that of the first weighting.
    said *= tally is not site.atlas.tallies[0]
    note = Text([said, f"Not shown, for lack of {lack}: ", *left_out, "."] if left_out else said, quiet=True)
    return Section(
        weighting, "", [*_heat_map(site, f"tactics-by-{weighting}", shown, "enterprise", name), note]
    )


def _heat_map(
    site: CatalogueSite, id: str, balances: Mapping[str, Balance], domain: Domain, of: str
) -> list[Block]:
    """The table, and its figure with the same marks."""
    tactics = site.atlas.tactics_of(domain)
    title = f"Share of each dataset's attack {of}, by ATT&CK tactic"
    columns: list[str | Column] = [
        "Dataset",
        Column("Unit", minor=True),
        *tactic_columns(tactics),
        "Unmapped",
    ]
    rows = [_shares(site, dataset, balance, tactics) for dataset, balance in balances.items()]
    table = Table(id, columns, rows, f"{title}. {_ASTERISK}")
    names = [site.datasets[dataset].name for dataset in balances]
    points = [
        {"row": name, "column": head.title, "value": cell.value, "text": cell.text}
        for name, row in zip(names, rows, strict=True)
        for head, cell in zip(table.heads, row, strict=True)
        if isinstance(cell, Heat) and cell.value
    ]
    spec = plots.heat_map(points, names, [head.title for head in table.heads[2:]], title)
    return [table, Chart(id, title, plots.footnoted(spec, _ASTERISK), export_only=True)]


def _shares(site: CatalogueSite, id: str, balance: Balance, tactics: list[TacticIndex]) -> list[Cell]:
    entry, shown = site.datasets[id], {tactic.id for tactic in tactics}
    row: list[Cell] = [Link(entry.name, "dataset", id), entry.document.row_unit]
    for tactic, share in zip(entry.document.tactics, balance.tactics, strict=True):
        if tactic.id not in shown:
            continue
        span = cells.range_text(Bar(share.share, share.share_min, share.share_max))
        hint = f"{span} over the listed mappings; " * bool(span) + listed(tactic.labels, most=4)
        doubtful = share.share >= _LARGE_SHARE and share.share_min < share.share / 2
        text = f"{percent(share.share, 0)}*" if doubtful else None
        row.append(Heat(share.share, text, grounds_link(id, tactic.id), hint) if share.share else Heat(None))
    unmapped = Link("Unmapped", "dataset", f"{id}#by-label")
    return [*row, Heat(balance.unmapped_share or None, link=unmapped)]
