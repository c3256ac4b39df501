"""Reports in the terminal."""

import io
import shutil
from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace
from rich import table as rich_tables
from rich.box import Box
from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.constrain import Constrain
from rich.text import Text as RichText

from attackmap.core import phrases
from attackmap.report import cells
from attackmap.report.blocks import (
    Bar,
    Block,
    Bullets,
    Cell,
    Code,
    Column,
    Facts,
    Heat,
    Report,
    State,
    Table,
    Text,
)

_STAGE_COLOURS = {"early": "cyan", "middle": "blue", "late": "yellow", None: "blue"}
_TONE_COLOURS = {"good": "green", "bad": "red", "mixed": "yellow", "unsure": "", "absent": "dim"}
_EIGHTHS = " ▏▎▍▌▋▊▉"
_PROSE_WIDTH = 100
# Text columns wrap down to this width before a minor column is dropped.
_WRAPPED_WIDTH = 26
_BAR_WIDTHS = (24, 16, 10, 6, 0)
# No lines but one under the titles.
_RULED = Box("    \n    \n ── \n" + "    \n" * 5)


def show(report: Report, everything: bool = False) -> None:
    """Write to standard output, in colour where that is a terminal and NO_COLOR is not set."""
    _write(_console(), report, everything)


def text(report: Report, everything: bool = False) -> str:
    buffer = io.StringIO()
    _write(_console(buffer), report, everything)
    return "".join(line.rstrip() + "\n" for line in buffer.getvalue().splitlines())


def _console(buffer: io.StringIO | None = None) -> Console:
    width = shutil.get_terminal_size((_PROSE_WIDTH, 24)).columns
    plain = False if buffer else None
    return Console(file=buffer, width=width, force_terminal=plain, force_jupyter=False, highlight=False)


def _write(console: Console, report: Report, everything: bool) -> None:
    parts = [_prose(report.title, "bold")]
    parts += [_prose(line, "dim") for line in (report.read_as, report.subtitle) if line]
    parts += ["", _prose(report.verdict)]
    for section in (one for one in report.sections if everything or not one.detail):
        heading = [_prose(section.title, "bold")]
        for block in section.blocks:
            if drawn := list(_block(block, console.width, everything)):
                parts += ["", *heading, *drawn]
                heading = []
    parts += ["", *_bullets(Bullets(report.notes), "dim")]
    if left_out := [section.title for section in report.sections if section.detail and not everything]:
        parts.append(_prose(f"--all also shows: {'; '.join(left_out)}.", "dim"))
    console.print(Group(*parts, _prose(report.origin, "dim")))


def _prose(content: Cell, style: str = "") -> RenderableType:
    return Constrain(_styled(content, style), _PROSE_WIDTH)


def _block(block: Block, width: int, everything: bool) -> Iterator[RenderableType]:
    match block:
        case Text():
            yield _prose(block.content, "dim" if block.quiet else "")
        case Code():
            yield from map(_styled, block.text.splitlines())
        case Bullets():
            yield from _bullets(block)
        case Facts() if block.items:
            yield _pairs([(_styled(name, "dim"), _styled(fact)) for name, fact in block.items], gap=2)
        case Table() if (table := block.shown()).rows:
            yield from _table(table, width, everything)


def _bullets(bullets: Bullets, style: str = "") -> Iterator[RenderableType]:
    mark = RichText("☐" if bullets.checklist else "•", style)
    if bullets.items:
        yield Constrain(_pairs([(mark, _styled(item, style)) for item in bullets.items], gap=1), _PROSE_WIDTH)


def _pairs(rows: list[tuple[RichText, RichText]], gap: int) -> RenderableType:
    columns = (rich_tables.Column(overflow="fold") for _ in range(2))
    grid = rich_tables.Table.grid(*columns, padding=(0, gap))
    for row in rows:
        grid.add_row(*row)
    return grid


def _table(table: Table, width: int, everything: bool) -> Iterator[RenderableType]:
    shown = Table(table.id, table.columns, table.rows if everything else table.rows[: table.preview])
    if table.caption:
        yield _prose(table.caption, "dim")
    gap = 1 if len(table.columns) > 9 else 2
    spelled_out = replace(shown, columns=[replace(head, short=None) for head in shown.heads])
    if [len(columns) for columns, _ in _layouts(spelled_out, width, gap)] == [len(table.columns)]:
        shown = spelled_out
    heads = shown.heads
    for columns, bar_width in _layouts(shown, width, gap):
        drawn = [_column(shown, index, bar_width) for index in columns]
        grid = rich_tables.Table(box=_RULED, show_edge=False, pad_edge=False, padding=(0, gap - 1, 0, 0))
        for index, column in zip(columns, drawn, strict=True):
            grid.add_column(
                column[0],
                justify="right" if cells.is_numeric(shown, index) else "left",
                overflow="fold",
                # Only text gives way. A title over figures wraps to their width.
                width=None if _wraps(shown, index) else _least_width(column, wraps=False),
            )
        for row in list(zip(*drawn, strict=True))[1:]:
            grid.add_row(*row)
        yield grid
    if shortened := [f"{head.short} {head.title}" for head in heads if head.short]:
        yield _prose(", ".join(shortened), "dim")
    if hidden := len(table.rows) - len(shown.rows):
        yield _prose(f"… and {phrases.counted(hidden, 'more row')} (--all)", "dim")


def _wraps(table: Table, index: int) -> bool:
    return index == 0 or any(isinstance(row[index], str | list) for row in table.rows)


def _layouts(table: Table, width: int, padding: int) -> list[tuple[list[int], int]]:
    """The columns and bar width of each part: bars shrink, minor columns go, then the table is split."""
    heads = table.heads

    @cache
    def needs(index: int, bar_width: int) -> int:
        return _least_width(_column(table, index, bar_width), _wraps(table, index)) + padding

    def fit(columns: list[int], bar_width: int) -> bool:
        return sum(needs(index, bar_width) for index in columns) - padding <= width

    columns = list(range(len(heads)))
    while True:
        minor = [index for index in columns if heads[index].minor]
        for bar in _BAR_WIDTHS[:3] if minor else _BAR_WIDTHS:
            if fit(columns, bar):
                return [(columns, bar)]
        if not minor:
            break
        columns.remove(minor[-1])
    parts = [[columns[0]]]
    for index in columns[1:]:
        if len(parts[-1]) > 1 and not fit([*parts[-1], index], 0):
            parts.append([columns[0]])
        parts[-1].append(index)
    return [(part, 0) for part in parts]


def _least_width(column: list[RichText], wraps: bool) -> int:
    title, *body = column
    widest = max(cell.cell_len for cell in body)
    title_word = max(map(cell_len, title.plain.split()), default=0)
    return max(title_word, min(widest, _WRAPPED_WIDTH) if wraps else widest)


def _column(table: Table, index: int, bar_width: int) -> list[RichText]:
    """A column's title, then its cells."""
    head: Column = table.heads[index]
    title = _styled(head.short or head.title, f"bold {_STAGE_COLOURS[head.stage]}" if head.stage else "bold")
    body = [row[index] for row in table.rows]
    return [title, *(_bar(cell, bar_width) if isinstance(cell, Bar) else _styled(cell) for cell in body)]


def _bar(bar: Bar, width: int) -> RichText:
    drawn = RichText(f"{cells.text(bar):>6}", "" if bar.value else "dim")
    if width:
        # Anything above zero gets a sliver, so that rare never looks like absent.
        eighths = max(1, round(min(bar.value, 1) * width * 8)) if bar.value else 0
        fill = "█" * (eighths // 8) + _EIGHTHS[eighths % 8].strip()
        drawn.append(" ").append(fill.ljust(width), _STAGE_COLOURS[bar.stage])
    if spread := cells.range_text(bar):
        drawn.append(f" {spread}", "dim")
    return drawn


def _styled(cell: Cell, style: str = "") -> RichText:
    match cell:
        case list():
            return RichText(style=style).join(_styled(span) for span in cell)
        case State():
            return RichText(f"{cells.SYMBOLS[cell.tone]} {cells.text(cell)}", _TONE_COLOURS[cell.tone])
        case Heat(value=float() | int() as share, text=None):
            return RichText(phrases.percent(share, 0), "bold" if share >= 0.5 else "")
        case Heat(value=None, text=None):
            return RichText("·", "dim")
        case _:
            return RichText(cells.text(cell), style)
