"""The files that a page offers. A template asks for a block's files as it shows the block, so they agree."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from msgspec.structs import replace

from attackmap.commands.build.folder import Costly
from attackmap.core.document import Document
from attackmap.mitre.release import JOIN
from attackmap.report import figures, formats, plots, tables
from attackmap.report.blocks import Bullets, Chart, Heat, Report, Table
from attackmap.report.latex import latex_pieces
from attackmap.report.tables import Piece

EXPORTS = {
    "json": ("JSON", "json"),
    "navigator": ("Navigator layer", "layer.json"),
    "stix": ("STIX bundle", "stix.json"),
    "bibtex": ("BibTeX", "bib"),
    "card": ("Dataset card", "card.md"),
    "dettect": ("DeTT&CT file", "dettect.yaml"),
    "schedule": ("Schedule", "schedule.csv"),
    "caldera": ("Caldera profile", "caldera.yaml"),
}
# STIX is slow to write, and the catalogue's one bundle holds every dataset.
_USUAL = [format for format in EXPORTS if format != "stix"]
_FIGURES: tuple[formats.Figure, ...] = ("svg", "pdf")


@dataclass
class Download:
    """With its `pieces`, a page can make the file again for the rows that a filter leaves."""

    label: str
    path: str
    content: bytes | Costly
    pieces: Sequence[Piece] = ()


def exported(stem: str, format: str, content: bytes) -> Download:
    label, suffix = EXPORTS[format]
    return Download(label, f"{stem}.{suffix}", content)


def of_document(stem: str, document: Document, wanted: Iterable[str] = _USUAL) -> Iterator[Download]:
    """Those of the `wanted` formats that the document has."""
    for format in wanted:
        in_two_domains = JOIN in document.attack_domain and format in ("navigator", "dettect")
        if format in formats.formats_of(document.document_kind) and not in_two_domains:
            yield exported(stem, format, formats.render(document, format))


class BlockDownloads:
    """Of the blocks of one page. `bibliographies` has the BibTeX entries of some tables' rows, by table."""

    def __init__(self, path: str, report: Report, bibliographies: Mapping[str, Sequence[Piece]]):
        self._stem, self._report, self._bibliographies = path.removesuffix(".html"), report, bibliographies
        self.files: dict[str, bytes | Costly] = {}

    def of_table(self, table: Table, charts: Sequence[Chart] = ()) -> list[Download]:
        """`charts` are figures of the same."""
        report = self._report
        notes = [*tables.footnotes(report, table), report.origin]
        has_marks = any(isinstance(cell, Heat) and cell.text for row in table.rows for cell in row)
        caveat = " ".join(filter(None, [table.caption if has_marks or report.caveat else "", report.caveat]))
        written = {
            ("CSV", "csv"): tables.annotated_csv_pieces(table, caveat),
            ("Markdown", "md"): tables.markdown_pieces(table, notes),
            ("LaTeX", "tex"): latex_pieces(table, report),
            ("BibTeX", "bib"): self._bibliographies.get(table.id, ()),
        }
        stem = self._named(table.id, "csv")
        offered = [
            self._offer(label, f"{stem}.{suffix}", tables.whole(pieces).encode(), pieces)
            for (label, suffix), pieces in written.items()
            if pieces
        ]
        return offered + [file for chart in charts for file in self.of_chart(chart)]

    def of_chart(self, chart: Chart) -> list[Download]:
        chart = replace(chart, spec=plots.footnoted(chart.spec, self._report.caveat))
        svg, stem = cache(lambda: figures.draw(chart, "svg")), self._named(chart.id, "svg")
        return [
            self._offer(
                f"{format.upper()} figure",
                f"{stem}.{format}",
                Costly(figures.recipe(chart), partial(_converted, svg, format)),
            )
            for format in _FIGURES
        ]

    def of_checklist(self, checklist: Bullets) -> list[Download]:
        id, title = next((one.id, one.title) for one in self._report.sections if checklist in one.blocks)
        text = (
            f"# {tables.markdown(f'{self._report.title}: {title}')}\n\n{tables.markdown_block(checklist)}\n"
        )
        return [self._offer("Markdown checklist", f"{self._stem}.{id}.checklist.md", text.encode())]

    def _named(self, id: str, suffix: str) -> str:
        """The first table and the first figure go by the page's name, and those of an index by their own."""
        if self._stem.rpartition("/")[2] == "index":
            return self._stem.removesuffix("index") + id
        return f"{self._stem}.{id}" if f"{self._stem}.{suffix}" in self.files else self._stem

    def _offer(
        self, label: str, path: str, content: bytes | Costly, pieces: Sequence[Piece] = ()
    ) -> Download:
        assert path not in self.files, path
        self.files[path] = content
        return Download(label, path, content, pieces)


def _converted(svg: Callable[[], bytes], format: formats.Figure) -> bytes:
    return figures.convert(svg(), format)
