"""A chart as an SVG, PDF or PNG file, or as SVG to stand in a page."""

import hashlib
import re
from collections.abc import Mapping
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any, Literal

import vl_convert

from attackmap.report import plots
from attackmap.report.blocks import Chart
from attackmap.report.cells import spelled_out, visible

_PNG_PPI = 300
# In characters: a name in a plot of one paper column and of two, and the end that a shortened one keeps.
_LONGEST, _LONGEST_WIDE, _ENDING = 32, 52, 10
_TIME = re.compile(r"\d{4}-\d\d-\d\dT")
# Vega groups rows in plain JavaScript objects, where these names are taken.
_INHERITED = re.compile(
    "constructor|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|to(Locale)?String|valueOf|__[a-zA-Z]+__"
)
# vl-convert fails on what XML cannot hold, and on the half of a UTF-16 pair that Vega leaves of a cut name.
_UNDRAWABLE = re.compile("[\ufffe-\U0010ffff]")
# The PDF writer lists a page's resources in hash order. Sorting the lines moves no offset.
_PDF_RESOURCES = re.compile(rb"(?:^ +/[a-z]{2}\d+ (?:\d+ 0 R|\[/ICCBased \d+ 0 R\])\n)+", re.MULTILINE)
_TAG = re.compile(r"<[^>]+>")
_COUNTED_ID = re.compile(r'(?<= id=")[^"]+|(?<=="url\(#)[^)]+')
_PAINT = re.compile(r' (fill|stroke|stop-color)="(#[0-9a-f]{6})"')
_RGBA = re.compile(r' (fill|stop-color)="rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)"')
# The page gives the font, and a text and a table in place of a role and a label for each mark.
_LEFT_TO_THE_PAGE = re.compile(r' (?:class|role|aria-[a-z]+|font-family)="[^"]*"')
# Digits finer than any screen, and the points that a stepped line has twice.
_UNSEEN = re.compile(r"(?<=\.\d{3})\d+|(L[\d.,-]+)(?=\1L)")


def draw(chart: Chart, format: Literal["svg", "pdf", "png"]) -> bytes:
    """The chart at its size in a paper: PDF and PNG come out as many points wide as the spec says."""
    return convert(_svg(chart, "figure").encode(), format)


def convert(svg: bytes, format: Literal["svg", "pdf", "png"]) -> bytes:
    """A drawn SVG figure in another format, which is quicker than drawing it again."""
    if format == "pdf":
        pdf = vl_convert.svg_to_pdf(svg.decode())
        return _PDF_RESOURCES.sub(lambda lines: b"".join(sorted(lines[0].splitlines(keepends=True))), pdf)
    return vl_convert.svg_to_png(svg.decode(), ppi=_PNG_PPI) if format == "png" else svg


def recipe(chart: Chart) -> str:
    """A digest of all that a chart's drawing depends on."""
    parts = (chart.spec, plots.THEME, vl_convert.get_vega_version(), Path(__file__).read_bytes())
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def inline(chart: Chart, prefix: str) -> str:
    """SVG whose colours are the page's variables. `prefix` sets its ids apart from others."""

    def variable(paint: re.Match[str]) -> str:
        name = plots.VARIABLES.get(paint[2])
        return f' {paint[1]}="var(--{name})"' if name else paint[0]

    def lean(tag: re.Match[str]) -> str:
        return _PAINT.sub(variable, _UNSEEN.sub("", _LEFT_TO_THE_PAGE.sub("", tag[0])))

    return _TAG.sub(lean, _svg(chart, prefix))


def _svg(chart: Chart, prefix: str) -> str:
    spec = _printable(chart.spec, _short_names(chart.spec))
    svg = vl_convert.vegalite_to_svg(spec, config=plots.THEME, allowed_base_urls=[])
    # Vega numbers gradients and clips from a counter that runs on from one chart to the next.
    numbers: dict[str, int] = {}

    def renumber(found: re.Match[str]) -> str:
        return f"{prefix}-{numbers.setdefault(found[0], len(numbers))}"

    return _TAG.sub(lambda tag: _RGBA.sub(_with_opacity, _COUNTED_ID.sub(renumber, tag[0])), svg)


def _with_opacity(paint: re.Match[str]) -> str:
    """SVG 1.1, which drawing programs read, has no rgba()."""
    name, *channels, opacity = paint.groups()
    colour = f' {name}="#{bytes(map(int, channels)).hex()}"'
    return f'{colour} {name.removesuffix("-color")}-opacity="{float(opacity):.2f}"' if opacity else colour


def _short_names(spec: plots.Spec) -> dict[str, str]:
    """What stands for each name that is too long. It keeps the words that tell it from the most alike."""
    most = _LONGEST_WIDE if spec.get("width") == plots.PAGE else _LONGEST
    rows = (row for part in (spec, *spec.get("layer", ())) for row in part.get("data", {}).get("values", ()))
    texts = {value for row in rows for value in row.values() if isinstance(value, str)}
    names = sorted(text for text in texts if len(text) > most and not _TIME.match(text))
    short: dict[str, str] = {}
    for place, name in enumerate(names):
        neighbours = (other for other in names[max(place - 1, 0) : place + 2] if other != name)
        alike = max((_in_common(name, other) for other in neighbours), default=0)
        head, tail = most // 3, most - most // 3 - 1
        if alike < most - _ENDING - 1:
            cut = f"{name[: most - _ENDING - 1]}…{name[-_ENDING:]}"
        else:
            rest = name[min(max(alike - _ENDING, head), len(name) - tail) :]
            cut = f"{name[:head]}…{rest if len(rest) <= tail else rest[: tail - 1] + '…'}"
        short[name] = f"{cut} ({place + 1})" if cut in {*texts, *short.values()} else cut
    return short


def _in_common(first: str, second: str) -> int:
    """How many characters they begin alike."""
    return len(list(takewhile(bool, map(eq, first, second))))


def _printable(part: Any, short: Mapping[str, str]) -> Any:
    if isinstance(part, dict):
        return {_printable(key, {}): _printable(value, short) for key, value in part.items()}
    if isinstance(part, list | tuple):
        return [_printable(item, short) for item in part]
    if not isinstance(part, str):
        return part
    text = _UNDRAWABLE.sub(spelled_out, visible(short.get(part, part)))
    return f"{text} " if _INHERITED.fullmatch(text) else text
