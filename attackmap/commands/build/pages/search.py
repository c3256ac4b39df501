"""The index of everything on the site, which its script searches."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from attackmap.commands.audit.result import Audit, Label
from attackmap.commands.audit.view.labels import counts_as, label_anchor
from attackmap.commands.build.pages.attack import full_name
from attackmap.commands.build.pages.datasets import further_labels
from attackmap.commands.build.pages.frame import Page, model_path, path_of
from attackmap.commands.build.result import CatalogueSite
from attackmap.report.blocks import Report
from attackmap.report.cells import text

# Keeps the search page small whatever a publisher's dataset holds. Labels come largest first.
_LABELS_EACH = 100


class Entry(NamedTuple):
    """`also` has other names of it, such as its id."""

    name: str
    path: str
    about: str
    also: str = ""


def pages(site: CatalogueSite) -> Iterator[Page]:
    """Of equally good matches, the earlier in the index comes first."""
    atlas, datasets = site.atlas, _originals_first(site)
    groups = {
        "Datasets": [
            Entry(site.datasets[id].name, path_of("dataset", id), _summary(site, id), id) for id in datasets
        ],
        "Tactics": [
            Entry(one.name, path_of("tactic", id), f"{id}, {one.stage} stage", id)
            for id, one in atlas.tactics.items()
        ],
        "Techniques": [
            Entry(full_name(site, id), path_of("technique", id), id, id) for id in atlas.techniques
        ],
        "Intrusions": [
            Entry(one.name, path_of("intrusion", id), f"{one.steps} steps")
            for id, one in site.intrusions.items()
        ],
        "Detectors": list(_detectors(site)),
        "Plans and profiles": [
            *(Entry(entry.name, path_of("plan", id), "Plan") for id, entry in site.plans.items()),
            *(Entry(entry.name, path_of("profile", id), "Profile") for id, entry in site.profiles.items()),
        ],
        "Studies": [
            Entry(
                f"{study.authors} {study.year}",
                f"studies.html?{urlencode({'find-studies': f'{study.authors} {study.year}'})}#studies",
                " ".join(filter(None, (study.title and f"{study.title}.", study.category, study.method))),
            )
            for study in site.studies.studies
        ],
        "Labels": [entry for id in datasets for entry in _labels(site, id)],
    }
    yield Page("search.html", Report(title="Search", verdict="", sections=[]), "search", {"groups": groups})


def _originals_first(site: CatalogueSite) -> list[str]:
    """A dataset that is drawn from another's traffic comes after all that are not."""
    first: dict[str, str] = {}
    for id in sorted(site.datasets, key=lambda id: site.finder[id].year or 0):
        about = site.datasets[id].document.about
        first.setdefault(about.capture if about and about.capture and not site.datasets[id].own else id, id)
    originals = {capture if capture in site.datasets else id for capture, id in first.items()}
    return sorted(site.datasets, key=lambda id: id not in originals)


def _summary(site: CatalogueSite, id: str) -> str:
    about = site.portraits[id].about if id in site.portraits else site.datasets[id].document.about
    return (about and about.summary) or ""


def _detectors(site: CatalogueSite) -> Iterator[Entry]:
    for id, model in site.models.items():
        yield Entry(model.name, model_path(site, id), "Sensor" if model.document.sensor else "Model", id)
    for id, rules in site.rule_sets.items():
        yield Entry(rules.name, path_of("rules", id), "Rule set", id)
    for one in site.measurements:
        name = f"A random forest on {site.datasets[one.id].name}"
        yield Entry(name, path_of("measurement", one.id), "Generalisation to unseen tactics")
    for id, kind in site.categories.items():
        yield Entry(
            kind.name, path_of("category", id), f"Looks at {kind.document.categories[0].looks_at}", id
        )


def _labels(site: CatalogueSite, id: str) -> Iterator[Entry]:
    entry = site.datasets[id]
    first: list[tuple[Audit, Label]] = [
        (entry.document, label) for label in entry.document.labels[:_LABELS_EACH]
    ]
    for table, label in first + further_labels(entry):
        if label.kind != "benign":
            place = label_anchor(label.label) if label.reason else "by-label"
            name = entry.name if table is entry.document else f"{entry.name}, {table.variant}"
            yield Entry(
                label.label, f"{path_of('dataset', id)}#{place}", f"{name}: {text(counts_as(table, label))}"
            )
