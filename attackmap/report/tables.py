"""Reports as CSV and Markdown, with users' text kept as text in each."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from attackmap.report import cells
from attackmap.report.blocks import Block, Bullets, Cell, Chart, Code, Facts, Heat, Link, Report, Table, Text

_MARKDOWN_SPECIAL = re.compile(r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])|#(?= *$)")
# What would open a list or a heading, up to the character that does it.
_MARKDOWN_OPENING = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#+=-]))")


class Piece(NamedTuple):
    """Some of a table's file, and the places of the rows that need it. Without any, all need it.

    A page that filters its rows puts their file together from these, and so knows no format.
    """

    text: str
    rows: Sequence[int] = ()


def whole(pieces: Iterable[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def footnotes(report: Report, table: Table) -> list[str]:
    """What a reader of the table alone must know: the quiet paragraphs below it, and the report's caveat."""
    notes = []
    for section in report.sections:
        from_table = dropwhile(lambda block: block is not table, section.blocks)
        below = takewhile(lambda block: block is table or not isinstance(block, Table), from_table)
        notes += [cells.text(block.content) for block in below if isinstance(block, Text) and block.quiet]
    return notes if report.caveat in " ".join(notes) else [*notes, report.caveat]


def csv_text(rows: Iterable[Iterable[str | float | None]]) -> str:
    """Rows as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return buffer.getvalue()


def csv_table(table: Table) -> str:
    titles, rows = cells.values(table)
    return csv_text([titles, *rows])


def annotated_csv_pieces(table: Table, caveat: str) -> list[Piece]:
    """For a file that leaves its page: columns at the end keep the marks beside figures, and the caveat."""
    titles, rows = cells.values(table)
    marks = ["; ".join(_marks(table, row)) for row in table.rows]
    columns = {"Marks": marks, "Caveat": [caveat] * len(rows)}
    added = {title: column for title, column in columns.items() if any(column)}
    lines = (
        csv_text([[*row, *(column[place] for column in added.values())]]) for place, row in enumerate(rows)
    )
    return [Piece(csv_text([[*titles, *added]])), *_one_each(lines)]


def _marks(table: Table, row: Sequence[Cell]) -> Iterator[str]:
    for head, cell in zip(table.heads, row, strict=True):
        if isinstance(cell, Heat) and cell.text and cells.value(cell) != cell.text:
            yield f"{head.title}: {cell.text}" + (f" ({cell.hint})" if cell.hint else "")


def _one_each(lines: Iterable[str]) -> Iterator[Piece]:
    return (Piece(line, [place]) for place, line in enumerate(lines))


def markdown(cell: Cell) -> str:
    """One cell or run of text, escaped so that it can also open a line."""
    return _MARKDOWN_OPENING.sub(r"\1\\", _markdown_spans(cell).lstrip())


def _markdown_spans(cell: Cell) -> str:
    if isinstance(cell, list):
        return "".join(map(_markdown_spans, cell))
    escaped = _MARKDOWN_SPECIAL.sub(lambda found: f"\\{found[0]}", cells.with_range(cell))
    if isinstance(cell, Link) and cell.kind == "url" and re.fullmatch(r"https?://[^\s<>|]+", cell.target):
        return f"[{escaped}](<{cell.target}>)"
    return escaped


def markdown_table(table: Table, notes: Iterable[str] = ()) -> str:
    return whole(markdown_pieces(table, notes))


def markdown_pieces(table: Table, notes: Iterable[str]) -> list[Piece]:
    table = table.shown()
    header = [markdown(head.title) for head in table.heads]
    rule = ["--:" if cells.is_numeric(table, index) else "---" for index in range(len(header))]
    grid = (header, rule, *(map(markdown, row) for row in table.rows))
    lines = [f"| {' | '.join(row)} |\n" for row in grid]
    return [
        Piece((f"{markdown(table.caption)}\n\n" if table.caption else "") + "".join(lines[:2])),
        *_one_each(lines[2:]),
        Piece("".join(f"\n{markdown(note)}\n" for note in notes if note)),
    ]


def markdown_report(report: Report) -> str:
    parts = [
        f"# {markdown(report.title)}",
        *map(markdown, (report.read_as, report.subtitle or "", report.verdict)),
    ]
    for section in report.sections:
        if blocks := [written for block in section.blocks if (written := markdown_block(block))]:
            parts += [f"## {markdown(section.title)}", *blocks]
    if report.notes:
        parts += ["## Notes", markdown_block(Bullets(report.notes))]
    parts.append(markdown(report.origin))
    return "\n\n".join(part.strip() for part in parts if part) + "\n"


def markdown_block(block: Block) -> str:
    match block:
        case Table():
            return markdown_table(block)
        case Text():
            return markdown(block.content)
        case Bullets():
            mark = "- [ ]" if block.checklist else "-"
            return "\n".join(f"{mark} {markdown(item)}" for item in block.items)
        case Facts():
            return "\n".join(f"- {markdown(name)}: {markdown(fact)}" for name, fact in block.items)
        case Code():
            fence = "`" * max(3, block.text.count("`") + 1)
            return "\n".join([fence, *map(cells.visible, block.text.splitlines()), fence])
        case Chart():
            return ""


def _inert(value: str | float | None) -> str | float | None:
    if not isinstance(value, str):
        return value
    shown = cells.visible(value)
    return f"'{shown}" if shown.lstrip().startswith(("=", "+", "-", "@")) else shown
