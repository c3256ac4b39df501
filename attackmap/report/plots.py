"""The colours and Vega-Lite fragments that make all plots look alike.

A view builds its spec with `plot` and the encodings here, and names colours only by these constants:
pages swap each for a CSS variable, so that a plot follows the reader's light or dark setting.
"""

from collections.abc import Iterable, Mapping, Sequence
from textwrap import wrap
from typing import Any

from attackmap.core.document import Stage
from attackmap.core.phrases import percent

Spec = dict[str, Any]

# Told apart under the common kinds of colour blindness, after Okabe and Ito's palette.
BLUE, AMBER, RED, GREEN = "#1668a8", "#dfa01f", "#b5372a", "#12876a"
PINK, SKY, VIOLET, BROWN = "#cc79a7", "#62b4e4", "#55408f", "#7d5a2e"
INK, MUTED, GREY, RULE, PAPER = "#1c2127", "#58616c", "#a3aab3", "#e2e3e1", "#fffffe"

VARIABLES = {
    BLUE: "blue", AMBER: "amber", RED: "red", GREEN: "green",
    PINK: "pink", SKY: "sky", VIOLET: "violet", BROWN: "brown",
    INK: "ink", MUTED: "muted", GREY: "grey", RULE: "rule", PAPER: "paper",
}  # fmt: skip

SERIES = (BLUE, AMBER, SKY, RED, PINK, GREEN, VIOLET, BROWN)
STAGE_COLOURS: dict[Stage, str] = {"early": BLUE, "middle": AMBER, "late": RED}

# Widths in points, labels and legends included: one column of a two-column paper, and both.
COLUMN, PAGE = 252, 516

THEME: Spec = {
    # Liberation Sans ships inside vl-convert and has Arial's metrics, so text fits wherever it is shown.
    "font": "Liberation Sans, Arial, Helvetica, sans-serif",
    "background": PAPER,
    "padding": 4,
    "view": {"stroke": None},
    "mark": {"color": BLUE},
    "rule": {"color": INK},
    "text": {"color": INK, "fontSize": 8},
    "line": {"strokeWidth": 1.5},
    # No bold anywhere: the PDF writer lists two fonts in an order that differs from run to run.
    "title": {"color": INK, "fontSize": 9, "fontWeight": "normal", "anchor": "start", "subtitleColor": MUTED},
    "header": {"labelColor": INK, "labelFontSize": 9, "titleColor": INK, "titleFontWeight": "normal"},
    "axis": {
        "labelColor": INK, "labelFontSize": 8, "labelLimit": 0,
        "titleColor": MUTED, "titleFontSize": 8, "titleFontWeight": "normal",
        "domainColor": GREY, "tickColor": GREY, "tickSize": 3, "gridColor": RULE, "gridWidth": 0.6,
    },
    "axisBand": {"ticks": False, "labelPadding": 4},
    "axisQuantitative": {"tickCount": 5},
    "legend": {
        "orient": "top", "labelColor": INK, "labelFontSize": 8, "symbolSize": 50, "offset": 6,
        "titleColor": MUTED, "titleFontSize": 8, "titleFontWeight": "normal",
        "labelLimit": 0, "titleLimit": 0, "gradientStrokeColor": RULE, "gradientThickness": 6,
        "gradientLength": 120, "columnPadding": 8,
    },
    "range": {"category": list(SERIES)},
}  # fmt: skip


def plot(
    rows: Iterable[Mapping[str, Any]],
    *,
    wide: bool = False,
    height: int = 140,
    bands: int | None = None,
    **spec: Any,
) -> Spec:
    """A single or layered plot of `rows`, one paper column wide or, if `wide`, two.

    `height` is that of the plotting area. With one band a row (bars, a matrix), give their number instead.
    """
    return {
        "data": {"values": list(rows)},
        "width": PAGE if wide else COLUMN,
        "height": height if bands is None else 13 * max(bands, 1),
        "autosize": {"type": "fit-x", "contains": "padding"},
        **spec,
    }


def names(field: str, order: Sequence[str] | None = None, **axis: Any) -> Spec:
    """An axis of names, in `order` or else as the rows come."""
    encoding: Spec = {"field": field, "type": "nominal", "sort": None, "axis": {"title": None, **axis}}
    return encoding if order is None else {**encoding, "scale": {"domain": list(order)}}


def shares(field: str, title: str | None = None) -> Spec:
    """An axis from 0 to 100%."""
    axis = {"format": ".0%", "title": title, "values": [0, 0.25, 0.5, 0.75, 1]}
    return {"field": field, "type": "quantitative", "scale": {"domain": [0, 1]}, "axis": axis}


def amounts(field: str, title: str | None = None, **more: Any) -> Spec:
    """An axis of any other number. `more` goes into the encoding, such as `scale={"type": "symlog"}`."""
    return {"field": field, "type": "quantitative", "title": title, **more}


def times(field: str, title: str | None = None) -> Spec:
    """A time axis that shows values as written, whatever the machine's zone.

    Give milliseconds since 1970, or ISO 8601 text that ends in "Z".
    """
    return {"field": field, "type": "temporal", "title": title, "scale": {"type": "utc"}}


def colours(field: str, by_value: Mapping[Any, str], title: str | None = None) -> Spec:
    """A colour encoding with a legend, such as `colours("state", {"missed": RED, "detected": BLUE})`."""
    scale = {"domain": list(by_value), "range": list(by_value.values())}
    return {"field": field, "type": "nominal", "scale": scale, "legend": {"title": title, "columns": 5}}


def by_stage(field: str = "stage", other: str | None = None) -> Spec:
    """Colour by "early", "middle" and "late"; `other` names a fourth, grey value such as "unmapped"."""
    return colours(field, {**STAGE_COLOURS, other: GREY} if other else STAGE_COLOURS)


def by_series(field: str, order: Sequence[str], title: str | None = None) -> Spec:
    """One colour for each name. Past eight they repeat, so put more names on an axis instead."""
    return colours(field, {name: SERIES[place % len(SERIES)] for place, name in enumerate(order)}, title)


def shades(field: str, title: str | None = None, *, share: bool = True) -> Spec:
    """A colour encoding for a magnitude, by default a share from 0 to 1."""
    # Blue that grows more opaque, so that small values recede on a dark page too.
    red, green, blue = bytes.fromhex(BLUE[1:])
    ends = [f"rgba({red}, {green}, {blue}, {opacity})" for opacity in (0.1, 1)]
    scale: Spec = {"range": ends, "interpolate": "rgb", **({"domain": [0, 1]} if share else {})}
    legend = {"title": title, **({"format": ".0%"} if share else {})}
    return {"field": field, "type": "quantitative", "scale": scale, "legend": legend}


def share_bars(rows: Sequence[Mapping[str, Any]], title: str, other: str | None = None) -> Spec:
    """Bars from rows with `name`, `stage`, `value` and optionally `low` and `high`, drawn as a whisker."""
    bars = {"mark": "bar", "encoding": {"x": shares("value", title), "color": by_stage(other=other)}}
    whiskers = {
        "transform": [{"filter": "isValid(datum.low) && datum.high > datum.low"}],
        "mark": {"type": "rule", "strokeWidth": 0.8},
        "encoding": {"x": shares("low", title), "x2": {"field": "high"}},
    }
    # The figure is written out, since the bar of a tiny share looks like none at all.
    figures = {
        "transform": [{"filter": "datum.text"}],
        "mark": {"type": "text", "align": "left", "dx": 3, "fontSize": 7},
        "encoding": {"x": shares("end", title), "text": {"field": "text"}},
    }
    rows = [
        {**row, "text": row["value"] and percent(row["value"]), "end": row.get("high") or row["value"]}
        for row in rows
    ]
    encoding = {"y": names("name", [row["name"] for row in rows])}
    return plot(rows, bands=len(rows), encoding=encoding, layer=[bars, whiskers, figures])


def heat_map(
    rows: Sequence[Mapping[str, Any]], down: Sequence[str], across: Sequence[str], title: str
) -> Spec:
    """A matrix from rows with `row`, `column` and a share as `value`. Leave out cells that hold nothing.

    A row's `text` replaces its percentage.
    """
    compact = len(across) <= 5 and all(len(name) <= 5 for name in across)
    encoding = {
        "x": names("column", across, labelAngle=0 if compact else -40, grid=True, tickBand="extent"),
        "y": names("row", down, grid=True, tickBand="extent"),
    }
    cells = {"mark": {"type": "rect", "stroke": PAPER}, "encoding": {"color": shades("value", title)}}
    figures = {
        "mark": {"type": "text", "fontSize": 7},
        "encoding": {
            "text": {"field": "text"},
            "color": {"condition": {"test": "datum.value > 0.7", "value": PAPER}, "value": INK},
        },
    }
    rows = [{**row, "text": row.get("text") or percent(row["value"], 0)} for row in rows]
    return plot(rows, wide=not compact, bands=len(down), encoding=encoding, layer=[cells, figures])


def footnoted(spec: Spec, note: str) -> Spec:
    """A plot with a note below it, after any that it has."""
    characters = spec.get("width", PAGE) * 2 // 7
    earlier = spec.get("title", {}).get("text", [])
    lines = [*([earlier] if isinstance(earlier, str) else earlier), *wrap(note, characters)]
    title = {"text": lines, "orient": "bottom", "frame": "bounds", "fontSize": 7, "color": MUTED, "offset": 8}
    return {**spec, "title": title} if note else spec
