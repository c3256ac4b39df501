"""Pages that show one document, through the same view as the terminal."""

from collections.abc import Iterator
from typing import Any

from attackmap.commands.build.pages.downloads import Download, of_document
from attackmap.commands.build.pages.frame import Page, model_path, path_of
from attackmap.commands.build.pages.intrusions import projected
from attackmap.commands.build.result import CatalogueSite, Site
from attackmap.core.document import Document
from attackmap.report import formats


def pages(site: Site) -> Iterator[Page]:
    for id, profile in site.profiles.items():
        yield result_page(path_of("profile", id), profile.document, profile.name, "Profile", profile.own)
    for id, model in site.models.items():
        kicker = "Sensor" if model.document.sensor else "Model"
        page = result_page(model_path(site, id), model.document, model.name, kicker, model.own)
        if isinstance(site, CatalogueSite) and id in site.projections:
            page.report.sections = [*page.report.sections, projected(site.projections[id])]
            # That section says in full what the view's own note sums up.
            page.report.notes = model.document.notes
        yield page
    for id, plan in site.plans.items():
        page = result_page(path_of("plan", id), plan.document, plan.name, "Plan", plan.own)
        whole = formats.render(plan.document, "markdown")
        page.downloads.insert(0, Download("Markdown", page.path.replace(".html", ".whole.md"), whole))
        yield page


def result_page(
    path: str, document: Document, title: str = "", kicker: str = "", own: bool = False, **context: Any
) -> Page:
    report = formats.report(document)
    report.title = title or report.title
    context |= {"kicker": kicker, "own": own, "made_with": document.made_with}
    return Page(path, report, "result", context, list(of_document(path.removesuffix(".html"), document)))
