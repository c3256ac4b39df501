"""Which formats a document can be written in, and the way to each."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar, get_args

import msgspec

from attackmap.core import phrases
from attackmap.core.atomic_write import atomic_write, guarding_inputs
from attackmap.core.document import Document
from attackmap.core.errors import AttackmapError, option
from attackmap.core.options import Declared, Option
from attackmap.core.registry import DOCUMENTS, exporter, resolve

if TYPE_CHECKING:
    import pandas as pd

    from attackmap.report.blocks import Chart, Report, Table

Figure = Literal["svg", "pdf", "png"]
FIGURES: dict[str, Figure] = {name: name for name in get_args(Figure)}
REPORTS = ("table", "json", "html", "csv", "markdown", "latex")

_BY_SUFFIX = {f".{name}": name for name in ("json", "html", "csv", *FIGURES)} | {
    ".htm": "html",
    ".md": "markdown",
    ".tex": "latex",
    ".bib": "bibtex",
}
# Plain text under such a name would be a file that does not open.
_NOT_TEXT = (".xlsx", ".xls", ".ods", ".docx", ".parquet", ".jpg", ".jpeg", ".eps")

# A flag of the command line, a keyword of `save` and a key of the site's config.
REAL_ADDRESSES = Declared(
    "real_addresses",
    bool,
    False,
    False,
    Option("Show hosts in pages as they are, instead of as host-1, host-2 and so on.", panel="Output"),
)

Part = TypeVar("Part", "Table", "Chart")


def format_for(path: str | Path | None, asked: str | None = None) -> str:
    """The format asked for, else the one that the file's suffix names, else the terminal's."""
    suffix = Path(path or "").suffix.lower()
    return asked or (suffix[1:] if suffix in _NOT_TEXT else _BY_SUFFIX.get(suffix, "table"))


def formats_of(kind: str) -> list[str]:
    """The formats that a kind of document may have. Figures also need a chart in its report."""
    return [*REPORTS, *(FIGURES if DOCUMENTS[kind].figures else ()), *DOCUMENTS[kind].exports]


def report(document: Document) -> "Report":
    """The document's view, with its gates, notes and origin."""
    from attackmap.report.blocks import Section, State, Table

    view: Report = resolve(DOCUMENTS[document.document_kind].view)(document)
    sections = list(view.sections)
    if document.gates:
        rows = [
            (gate.name, State("passed", "good") if gate.passed else State("failed", "bad"), gate.detail)
            for gate in document.gates
        ]
        sections.append(Section("gates", "Gates", [Table("gates", ["Gate", "Result", "Detail"], rows)]))
    notes = [*view.notes, *document.notes]
    read_as = f"Read as {'; '.join(document.read_as)}." if document.read_as else ""
    return msgspec.structs.replace(
        view, read_as=read_as, sections=sections, notes=notes, origin=origin(document)
    )


def origin(document: Document) -> str:
    domain = "" if document.attack_domain == "enterprise-attack" else f" ({document.attack_domain})"
    return (
        f"ATT&CK {document.attack_version}{domain} · knowledge base {document.knowledge_version} · "
        f"attackmap {document.attackmap_version}"
    ) + " · catalogue mappings are model-labelled" * document.uses_catalogue_mappings


def render(
    document: Document,
    format: str,
    part: str | None = None,
    everything: bool = False,
    real_addresses: bool = False,
) -> bytes:
    """The document in one format. `part` picks a table or chart other than the main one."""
    usable, exports = formats_of(document.document_kind), DOCUMENTS[document.document_kind].exports
    if format not in usable:
        raise AttackmapError(
            f"A result of `{document.document_kind}` cannot be written as {format!r}.",
            fix=f"Its formats are {phrases.listed(usable)}.",
        )
    if part and format in ("json", "html", *exports):
        raise AttackmapError(f"The format {format} has no parts.", fix=f"Leave out {option('part')}.")
    if format == "json":
        return (document.to_json() + "\n").encode()
    if format in exports:
        exported: bytes = exporter(document.document_kind, format)(document)
        return exported
    if format in FIGURES:
        from attackmap.report.figures import draw

        return draw(_pick(report(document).charts(), part, "figure"), FIGURES[format])
    if format == "html" and not real_addresses:
        document = _without_hosts(document)
    return _text(report(document), format, part, everything).encode()


def _without_hosts(document: Document) -> Document:
    from attackmap.report.pseudonyms import pseudonymised

    [hidden] = pseudonymised([document])
    if hidden != document:
        hidden.notes.append(f"Hosts are numbered here. {option(REAL_ADDRESSES.name)} shows them as they are.")
    return hidden


def save(
    document: Document,
    path: str | Path,
    format: str | None = None,
    part: str | None = None,
    everything: bool = False,
    real_addresses: bool = False,
) -> None:
    format = format_for(path, format)
    if format == "schedule" and Path(path).is_file() and Path(path).stat().st_size:
        cause = "this file exists, and may be a schedule that was filled in."
        raise AttackmapError(cause, file=str(path), fix="Write to a new name.")
    content = render(document, format, part, everything, real_addresses)
    with guarding_inputs(vars(document).get("input_files", ())), atomic_write(path) as stream:
        stream.write(content)


def frame(document: Document, part: str | None = None) -> "pd.DataFrame":
    import pandas as pd

    from attackmap.report.cells import values

    titles, rows = values(_pick(report(document).tables(), part, "table"), fixed_names=True)
    return pd.DataFrame(rows, columns=titles)


def notebook_view(document: Document) -> str:
    from attackmap.report.html import fragment

    return fragment(report(document))


def only(whole: "Report", part: str | None) -> "Report":
    """The report cut down to one table."""
    from attackmap.report.blocks import Section

    if part is None:
        return whole
    table = msgspec.structs.replace(_pick(whole.tables(), part, "table"), preview=None)
    return msgspec.structs.replace(whole, sections=[Section(part, part, [table])])


def _text(whole: "Report", format: str, part: str | None, everything: bool) -> str:
    from attackmap.report import tables

    if format == "html":
        from attackmap.report.html import page

        return page(whole)
    if format == "table":
        from attackmap.report import terminal

        return terminal.text(only(whole, part), everything)
    if format == "markdown" and part is None:
        return tables.markdown_report(whole)
    table = _pick(whole.tables(), part, "table")
    if format == "latex":
        from attackmap.report.latex import latex_table

        return latex_table(table, whole)
    return tables.csv_table(table) if format == "csv" else tables.markdown_table(table, [whole.caveat])


def _pick(parts: list[Part], wanted: str | None, noun: str) -> Part:
    if not parts:
        raise AttackmapError(
            f"This result has no {noun}.", fix=f"Choose another {option('format')}, such as json."
        )
    for part in parts:
        if wanted in (None, part.id):
            return part
    names = phrases.listed(dict.fromkeys(part.id for part in parts))
    raise AttackmapError(f"This result has no {noun} named {wanted!r}.", fix=f"It has {names}.")
