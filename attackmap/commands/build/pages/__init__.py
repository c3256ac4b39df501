"""The static site: lays documents out as pages."""

from collections.abc import Iterator

import msgspec

from attackmap.commands.build.folder import Costly
from attackmap.commands.build.pages import (
    attack,
    datasets,
    detectors,
    finder,
    guides,
    home,
    intrusions,
    results,
    search,
)
from attackmap.commands.build.pages.frame import Frame, Page
from attackmap.commands.build.result import CatalogueSite, Site
from attackmap.report import html

_STYLES = ("report.css", "tables.css", "scroll.css", "site.css", "pages.css")
_SCRIPTS = ("tables.js", "finder.js", "filters.js", "search.js", "controls.js")


def site_files(site: Site) -> dict[str, bytes | Costly]:
    """Every file of the site, by its relative name."""
    files: dict[str, bytes | Costly] = {
        "assets/site.css": "\n".join(map(html.asset, _STYLES)).encode(),
        "assets/site.js": "\n".join(map(html.asset, _SCRIPTS)).encode(),
        "assets/icon.svg": html.asset("icon.svg").encode(),
    }
    for name, schema in site.schemas.items() if isinstance(site, CatalogueSite) else ():
        files[f"schemas/{name}.json"] = msgspec.json.format(msgspec.json.encode(schema))
    frame = Frame(site)
    for page in _pages(site):
        made = frame.files(page)
        assert not made.keys() & files.keys(), page.path
        files |= made
    return files


def _pages(site: Site) -> Iterator[Page]:
    yield from results.pages(site)
    yield from datasets.pages(site)
    yield guides.cite(site)
    if not isinstance(site, CatalogueSite):
        yield datasets.own_home(site)
        return
    for part in (home, finder, intrusions, detectors, attack, guides, search):
        yield from part.pages(site)
