"""The dataset finder: datasets by the tactics that they can test, with what its script filters them by."""

from collections.abc import Iterator, Sequence
from operator import countOf
from typing import get_args

import msgspec

from attackmap.commands.build.finder import TRAITS, namesakes
from attackmap.commands.build.pages.attack import full_name
from attackmap.commands.build.pages.downloads import of_document
from attackmap.commands.build.pages.frame import Page, path_of
from attackmap.commands.build.pages.home import grounds_link, tactic_columns
from attackmap.commands.build.result import CatalogueSite, Standing, TacticIndex
from attackmap.knowledge.models import Domain
from attackmap.report.bibtex import entries
from attackmap.report.blocks import Cell, Column, Heat, Link, Report, Section, Table
from attackmap.report.tables import Piece

# Each as its shade, its sign and its meaning.
_MARKS: dict[Standing, tuple[float, str, str]] = {
    "testable": (1, "✓", "enough rows to test"),
    "uncounted": (0.2, "?", "no confirmed count"),
    "too_few": (0.05, "◐", "too few rows"),
    "contested": (0, "○", "only under another mapping"),
}
_TITLES: dict[Domain, str] = {"enterprise": "Enterprise networks", "ics": "Industrial networks"}


def pages(site: CatalogueSite) -> Iterator[Page]:
    in_order = sorted(
        site.datasets, key=lambda id: (not site.datasets[id].own, site.datasets[id].name.casefold())
    )
    ids = {
        domain: [id for id in in_order if domain in site.finder[id].domains] for domain in get_args(Domain)
    }
    report = Report(
        title="Find and combine datasets",
        verdict=f"Narrow {len(in_order)} datasets down to those that hold what you need, then tick a few to "
        "see what they cover together.",
        sections=[
            Section(domain, _TITLES[domain], [_standings(site, ids[domain], domain)]) for domain in ids
        ],
    )
    facts = site.finder.values()
    held = {key for one in facts for table in one.tables for key in table.rows}
    context = {
        "ids": ids,
        "footers": {domain: _footer(site, domain) for domain in ids},
        "tactics": [(name, site.atlas.tactics[same[0]]) for name, same in namesakes(site.atlas).items()],
        "techniques": sorted(
            ((id, full_name(site, id)) for id in site.atlas.techniques if id in held),
            key=lambda one: one[::-1],
        ),
        "traits": TRAITS,
        "units": sorted({one.unit for one in facts if not one.own}),
        "years": sorted({one.year for one in facts if one.year}),
        "facts": {
            "datasets": msgspec.to_builtins(site.finder),
            "tactics": [
                {name: getattr(tactic, name) for name in ("id", "name", "stage", "domain")}
                for tactic in site.atlas.tactics.values()
            ],
            "enough": site.relevance["enterprise"].min_rows,
        },
    }
    yield Page(
        path_of("dataset", "index"),
        report,
        "finder",
        context,
        list(of_document("datasets/catalogue", site.catalogue, ["json", "stix"])),
        {domain: _bibliography(site, ids[domain]) for domain in ids},
    )


def _standings(site: CatalogueSite, ids: Sequence[str], domain: Domain) -> Table:
    tactics = site.atlas.tactics_of(domain)
    rows: list[list[Cell]] = [
        [
            Link(site.datasets[id].name, "dataset", id),
            str(site.finder[id].year or "") or None,
            site.datasets[id].document.rows,
            site.finder[id].unit,
            *(_mark(id, tactic) for tactic in tactics),
        ]
        for id in ids
    ]
    columns: list[str | Column] = [
        "Dataset",
        "Year",
        *(Column(title, minor=True) for title in ("Size", "Unit")),
        *tactic_columns(tactics),
    ]
    key = ", ".join(f"{sign} {meaning}" for _, sign, meaning in _MARKS.values())
    return Table(domain, columns, rows, f"In any of a dataset's tables: {key}.")


def _mark(dataset: str, tactic: TacticIndex) -> Heat:
    if dataset not in tactic.standings:
        return Heat(None)
    shade, sign, meaning = _MARKS[tactic.standings[dataset]]
    return Heat(shade, sign, grounds_link(dataset, tactic.id), meaning)


def _footer(site: CatalogueSite, domain: Domain) -> list[Cell]:
    counts = (countOf(tactic.standings.values(), "testable") for tactic in site.atlas.tactics_of(domain))
    return ["Can test it", "", "", "", *(Heat(0, str(count)) for count in counts)]


def _bibliography(site: CatalogueSite, ids: Sequence[str]) -> list[Piece]:
    """Of the rows' datasets. One of the publisher's may have no citation."""
    abouts = [
        site.portraits[id].about if id in site.portraits else site.datasets[id].document.about for id in ids
    ]
    cited = {
        place: (ids[place], about.citation) for place, about in enumerate(abouts) if about and about.citation
    }
    places = list(cited)
    return [Piece(text, [places[at] for at in mentions]) for text, mentions in entries(cited.values())]
