"""A page, the site's frame around it, and the links between pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from attackmap.commands.build.folder import Costly
from attackmap.commands.build.pages.downloads import EXPORTS, BlockDownloads, Download
from attackmap.commands.build.result import CatalogueSite, Site
from attackmap.report import formats, html
from attackmap.report.blocks import Link, Report
from attackmap.report.tables import Piece

FOLDERS = {
    "dataset": "datasets",
    "tactic": "tactics",
    "technique": "techniques",
    "intrusion": "intrusions",
    "category": "categories",
    "model": "models",
    "sensor": "sensors",
    "rules": "rules",
    "measurement": "generalisation",
    "plan": "plans",
    "profile": "profiles",
}
# Keeps a page light whatever the number of labels in a publisher's dataset.
_MOST_ROWS = 300
# The masthead has the groups, and below it the pages of the reader's group.
Menu = Mapping[str, Mapping[str, str]]
_MENU: Menu = {
    "Datasets": {"datasets/index.html": "Datasets"},
    "Intrusions": {"intrusions/index.html": "Intrusions"},
    "Detectors": {
        "models/index.html": "Models",
        "generalisation/index.html": "Generalisation",
        "rules/index.html": "Rule sets",
        "sensors/index.html": "Sensors",
        "categories/index.html": "Kinds of detector",
        "studies.html": "Studies",
    },
    "ATT&CK": {"tactics/index.html": "Tactics", "techniques/index.html": "Techniques"},
    "ICS": {"ics.html": "ICS"},
    "Plans": {"plans/index.html": "Plans"},
    "Method": {"method.html": "Method", "cite.html": "Cite", "dispute.html": "Dispute a mapping"},
}


@dataclass
class Page:
    """`path` lies at the top of the site or one folder down. `context` is what else its template needs.

    `downloads` are of the whole page. Each table and figure offers its own, unless the page is `plain`.
    """

    path: str
    report: Report
    template: str = "result"
    context: Mapping[str, Any] = field(default_factory=dict)
    downloads: list[Download] = field(default_factory=list)
    bibliographies: Mapping[str, Sequence[Piece]] = field(default_factory=dict)
    plain: bool = False


def path_of(kind: str, id: str) -> str:
    return f"{FOLDERS[kind]}/{id}.html"


def model_path(site: Site, id: str) -> str:
    """A publisher's sensors stand among their models."""
    entry = site.models[id]
    return path_of("sensor" if entry.document.sensor and not entry.own else "model", id)


def page_link(text: str, kind: str, id: str = "index") -> Link:
    return Link(text, "page", path_of(kind, id))


class Frame:
    """Renders the pages of one site. All links are relative, so it works from disk and under any path."""

    def __init__(self, site: Site):
        self.site = site
        self._paths = {("dataset", id): path_of("dataset", id) for id in site.datasets}
        for id, entry in site.models.items():
            names = [id, entry.document.model] if entry.own else [id]
            self._paths |= {("model", name): model_path(site, id) for name in names}
        if isinstance(site, CatalogueSite):
            ids = {
                "tactic": {id: id for id in site.atlas.tactics},
                "technique": {id: id for id in site.atlas.techniques},
                "intrusion": {one.name: id for id, one in site.intrusions.items()},
                "category": {entry.document.categories[0].id: id for id, entry in site.categories.items()},
            }
            self._paths |= {(kind, name): path_of(kind, id) for kind in ids for name, id in ids[kind].items()}
        self._menu = _menu(site)

    def find(self, link: Link) -> str | None:
        """The page that a link names. A target may end in "#" and a place in that page."""
        if link.kind == "page":
            return link.target
        if whole := self._paths.get((link.kind, link.target)):
            return whole
        target, _, place = link.target.rpartition("#")
        path = self._paths.get((link.kind, target))
        return path and f"{path}#{place}"

    def _place(self, path: str) -> tuple[str | None, str | None]:
        """The menu's group and entry of a page: its own, or that of its folder."""
        groups = {entry: group for group, entries in self._menu.items() for entry in entries}
        index = f"{path.partition('/')[0]}/index.html"
        return next(((groups[entry], entry) for entry in (path, index) if entry in groups), (None, None))

    def files(self, page: Page) -> dict[str, bytes | Costly]:
        """The page and all that it offers."""
        root = "../" * page.path.count("/")

        def href(link: Link) -> str | None:
            if link.kind == "export":
                return f"{root}{page.path.removesuffix('.html')}.{EXPORTS[link.target][1]}"
            path = self.find(link)
            return root + path if path else html.outside_link(link)

        report = replace(page.report, origin=page.report.origin or formats.origin(self.site.versions))
        group, under = self._place(page.path)
        offers = BlockDownloads(page.path, report, page.bibliographies)
        text = (
            html.environment()
            .get_template(f"site/{page.template}.html")
            .render(
                page.context,
                site=self.site,
                page=page,
                report=report,
                menu=self._menu,
                group=group,
                under=under,
                root=root,
                href=href,
                most_rows=_MOST_ROWS,
                offers=None if page.plain else offers,
            )
        )
        whole = {download.path: download.content for download in page.downloads}
        return {page.path: text.encode(), **offers.files, **whole}


def _menu(site: Site) -> Menu:
    if isinstance(site, CatalogueSite):
        return {**_MENU, "Our work": {"index.html#own": "Our work"}} if site.own() else _MENU
    titles = {"dataset": "Audit", "profile": "In time", "model": "Models", "plan": "Plans"}
    groups = {
        titles[kind]: {path_of(kind, id): entry.name for id, entry in entries.items()}
        for kind, entries in site.own().items()
    }
    return {"Overview": {"index.html": "Overview"}, **groups, "Cite": {"cite.html": "Cite"}}
