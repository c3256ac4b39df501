"""A report as HTML: one self-contained file, or a fragment for a notebook."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from attackmap.core import phrases
from attackmap.core.document import Stage
from attackmap.core.resources import TEMPLATES
from attackmap.report import cells, plots
from attackmap.report.blocks import (
    Bar,
    Block,
    Cell,
    Change,
    Chart,
    Column,
    Heat,
    Link,
    Number,
    Report,
    Section,
    Table,
    Text,
)

_WEB = re.compile(r"https?://", re.IGNORECASE)
_COMMAND = re.compile(r"`(attackmap [^`]*)`")
_ATTACK_ID = re.compile(r"TA?\d{4}(\.\d{3})?")
# Upper ends of a heat map's first four shades. Shares are lopsided, so the steps are too.
SHADE_STEPS = (0.01, 0.1, 0.3, 0.6)
# The most cells of a table behind a chart, which few readers open and all must load.
_CHART_CELLS = 1600


def page(report: Report) -> str:
    """A whole HTML file that needs nothing beside it."""
    return environment().get_template("report.html").render(report=report, href=outside_link)


def fragment(report: Report) -> str:
    """HTML to show inside another page. Its styles reach nothing outside it, and it holds no script."""
    return environment().get_template("fragment.html").render(report=report, href=outside_link)


def outside_link(link: Link) -> str | None:
    """Where a link leads without a site around it. None leaves it as text."""
    if link.kind == "section":
        return f"#{link.target}"
    if link.kind in ("tactic", "technique") and _ATTACK_ID.fullmatch(link.target):
        return f"https://attack.mitre.org/{link.kind}s/{link.target.replace('.', '/')}/"
    return link.target if link.kind == "url" and _WEB.match(link.target) else None


@cache
def asset(name: str) -> Markup:
    """A style sheet or script of our own, as it is."""
    return Markup((TEMPLATES / "assets" / name).read_text(encoding="utf-8"))


@cache
def environment() -> Environment:
    env = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: cells.visible(value) if type(value) is str else value,
    )
    env.globals.update(
        asset=asset, symbols=cells.SYMBOLS, Link=Link, chart_cells=_CHART_CELLS, outside=outside_link
    )
    env.filters.update(
        kind=lambda thing: type(thing).__name__,
        text=cells.text,
        range_text=cells.range_text,
        sort_key=_sort_key,
        shade=_shade,
        extent=lambda share: f"{min(max(share, 0), 1) * 100:.4g}%",
        column_kinds=cells.column_kinds,
        is_matrix=cells.is_matrix,
        stage_runs=_stage_runs,
        svg=_svg,
        shown_in_full=_shown_in_full,
        figures_of=_figures_of,
        width=lambda chart: chart.spec.get("width", plots.PAGE),
        with_code=_with_code,
        linked=cells.linked,
        percent=phrases.percent,
        counted=phrases.counted,
        listed=phrases.listed,
    )
    return env


def _svg(chart: Chart, prefix: str) -> Markup:
    from attackmap.report.figures import inline

    return Markup(inline(chart, prefix))


def _shown_in_full(section: Section) -> bool:
    """A site folds the details that are only tables and their text."""
    return not section.detail or not all(
        isinstance(block, Table | Text) or getattr(block, "export_only", False) for block in section.blocks
    )


def _figures_of(table: Table, blocks: Sequence[Block]) -> list[Chart]:
    """A section's first table stands for the charts that pages leave out."""
    is_first = table is next(block for block in blocks if isinstance(block, Table))
    return [block for block in blocks if is_first and isinstance(block, Chart) and block.export_only]


def _with_code(text: str) -> Markup:
    """A sentence in which each `attackmap ...` command is set as code."""
    return Markup(_COMMAND.sub(r"<code>\1</code>", str(escape(cells.visible(text)))))


def _shade(share: float) -> int:
    return 0 if share <= 0 else 1 + sum(share >= step for step in SHADE_STEPS)


def _sort_key(cell: Cell) -> str | None:
    """A figure's own value, where its text is not a plain number."""
    plain = isinstance(cell, Number) and cell.style in ("count", "decimal")
    if plain or not isinstance(cell, Number | Bar | Change | Heat) or cell.value is None:
        return None
    return f"{cell.value:.7g}"


def _stage_runs(table: Table) -> list[tuple[Stage | None, list[Column]]]:
    """Neighbouring columns of one stage."""
    return [(stage, list(run)) for stage, run in groupby(table.heads, lambda head: head.stage)]
