"""The pages on method, citing, disputes and plans."""

from collections.abc import Iterator

from msgspec.structs import replace

from attackmap.commands.build.pages.downloads import exported
from attackmap.commands.build.pages.frame import Page, path_of
from attackmap.commands.build.result import CatalogueSite, Site
from attackmap.commands.evaluate.result import DEFAULT_TARGET
from attackmap.core.resources import DATA
from attackmap.knowledge.models import Citation
from attackmap.report.bibtex import bibliography
from attackmap.report.blocks import Report

# As in the licence.
_ATTACKMAP = Citation(
    authors="The attackmap authors",
    year=2027,
    title="attackmap: ATT&CK coverage of intrusion datasets and detectors",
)


def pages(site: CatalogueSite) -> Iterator[Page]:
    yield _guide(
        "method.html",
        "Method",
        "Each label of a dataset is read as an ATT&CK tactic and technique, and its published count goes to "
        "that tactic. Every other figure follows from that, so every mapping is shown with its reason.",
        rows_to_test=site.relevance["enterprise"].min_rows,
        target=DEFAULT_TARGET,
    )
    yield _guide(
        "dispute.html",
        "Dispute a mapping",
        "The mappings are model-labelled, and some will be wrong. You can try your own mapping in a minute, "
        "and send it in if it holds.",
    )
    yield _guide(
        path_of("plan", "index"),
        "Plans",
        "A plan starts from the data that you have. It ranks the techniques of real intrusions that you "
        "lack, and says which public datasets hold them and how many runs to capture of the rest.",
    )


def cite(site: Site) -> Page:
    made = site.versions
    tool = replace(
        _ATTACKMAP, venue=made.made_with, url=site.repository or (None if site.citation else site.config.url)
    )
    own = {entry.name: site.portraits[id].about.citation for id, entry in site.datasets.items() if entry.own}
    works = [
        (name, work)
        for name, work in (*own.items(), ("This site", site.citation), ("attackmap", tool))
        if work and work.title
    ]
    public = [
        (id, entry.document.about.citation)
        for id, entry in site.datasets.items()
        if entry.document.about and not entry.own
    ]
    page = _guide(
        "cite.html",
        "Cite",
        "Name the knowledge base and the ATT&CK release with any figure, since both can change it. Cite each "
        "dataset's own authors too.",
        works=[(name, work, bibliography([(name, work)]).decode()) for name, work in works],
        notice=(DATA / "attack" / "NOTICE.txt").read_text(encoding="utf-8").splitlines(),
    )
    page.downloads = [exported("cite", "bibtex", bibliography(works))]
    page.downloads += [exported("datasets/catalogue", "bibtex", bibliography(public))] if public else []
    return page


def _guide(path: str, title: str, verdict: str, **context: object) -> Page:
    """Its template has the name of its file or folder."""
    template = path.removesuffix(".html").partition("/")[0]
    return Page(path, Report(title=title, verdict=verdict, sections=[]), template, context)
