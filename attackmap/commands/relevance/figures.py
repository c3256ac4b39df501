"""Intrusions as graphs of steps, and techniques by their use against their rows."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from attackmap.analysis.relevance import StepState
from attackmap.commands.relevance.result import IntrusionResult, Relevance, TechniqueUse
from attackmap.report import plots
from attackmap.report.plots import Spec

# Each state has a shape too, so that colour never stands alone.
_LOOKS: dict[StepState, tuple[str, str]] = {
    "detected": (plots.GREEN, "diamond"),
    "partial": (plots.VIOLET, "triangle-up"),
    "undecided": (plots.SKY, "triangle-down"),
    "missed": (plots.RED, "cross"),
    "tested": (plots.BLUE, "square"),
    "untested": (plots.AMBER, "circle"),
    "not_visible": (plots.GREY, "circle"),
}
_LANE, _WIDEST_FAN, _BAND, _LINE = 5, 12, 9, 11
_MOST_USED, _MOST_ROWS = 15, 6


def state_name(result: Relevance, state: StepState) -> str:
    of_rules = {"tested": "has a rule", "untested": "no rule"} if result.of_rules else {}
    return of_rules.get(state) or state.replace("_", " ")


def all_intrusions(result: Relevance, intrusions: Sequence[IntrusionResult]) -> Spec:
    """One band for each intrusion, with parallel steps above one another."""
    heights, labels, top = [], [], 0
    for intrusion in intrusions:
        lanes, taken = Counter(step.depth for step in intrusion.graph), Counter[int]()
        gaps = max(lanes.values(), default=1) - 1
        # Wide fans are squeezed, so that the documented intrusions fit one page.
        lane = min(_LANE, _WIDEST_FAN / (gaps or 1)) if intrusion.ordered else _LANE
        band = _BAND + round(lane * gaps)
        own = []
        for step in intrusion.graph:
            own.append(top + band / 2 + lane * (taken[step.depth] - (lanes[step.depth] - 1) / 2))
            taken[step.depth] += 1
        heights.append(own)
        labels.append((intrusion.name, top + band / 2))
        top += band
    return _graphs(result, intrusions, heights, labels, top, size=17)


def one_intrusion(result: Relevance, intrusion: IntrusionResult) -> Spec:
    """One line for each step, so that every step has room for its name."""
    heights = [_LINE * (place + 0.5) for place in range(len(intrusion.graph))]
    names = (f"{step.name} {step.technique}" for step in intrusion.graph)
    labels = list(zip(names, heights, strict=True))
    return _graphs(result, [intrusion], [heights], labels, _LINE * len(heights), size=42)


def _graphs(
    result: Relevance,
    intrusions: Sequence[IntrusionResult],
    heights: Sequence[Sequence[float]],
    labels: Sequence[tuple[str, float]],
    height: int,
    size: int,
) -> Spec:
    nodes, edges = [], []
    for intrusion, ys in zip(intrusions, heights, strict=True):
        for step, level in zip(intrusion.graph, ys, strict=True):
            state, small = state_name(result, step.state), not step.visible
            nodes.append(
                {
                    "x": step.depth + 1,
                    "y": level,
                    "state": state,
                    "size": size / (1 + 1.5 * small),
                    "late": not step.before_damage,
                }
            )
            edges += [
                {"x": step.depth + 1, "y": level, "x2": intrusion.graph[to].depth + 1, "y2": ys[to]}
                for to in step.leads_to
            ]
    shown = {step.state for intrusion in intrusions for step in intrusion.graph}
    looks = {state_name(result, state): look for state, look in _LOOKS.items() if state in shown}
    ordered = all(intrusion.ordered for intrusion in intrusions)
    order = "Steps in order" if ordered else "Steps in order or, where none is recorded, by tactic"
    widest = max((step.depth + 1 for intrusion in intrusions for step in intrusion.graph), default=1)
    x = plots.amounts(
        "x",
        f"{order}. A ring marks the damage and what follows it.",
        scale={"domain": [0.5, widest + 0.5], "nice": False, "zero": False},
        axis={"grid": False, "labels": False, "ticks": False, "domain": False},
    )
    y = plots.amounts("y", scale={"domain": [height, 0], "nice": False}, axis=None)
    colour = plots.colours("state", {name: colour for name, (colour, _) in looks.items()})
    shapes = {"domain": list(looks), "range": [shape for _, shape in looks.values()]}
    guides = {
        "mark": {"type": "rule", "color": plots.RULE, "strokeWidth": 0.5},
        "encoding": {"x": x, "x2": {"value": 0}, "y": y},
    }
    layers = [
        *([guides] if len(labels) == len(nodes) else []),
        {
            "data": {"values": edges},
            "mark": {"type": "rule", "color": plots.GREY, "strokeWidth": 0.5},
            "encoding": {"x": x, "y": y, "x2": {"field": "x2"}, "y2": {"field": "y2"}},
        },
        {
            "transform": [{"filter": "datum.late"}],
            "mark": {"type": "point", "color": plots.INK, "size": size * 2.4, "strokeWidth": 0.5},
            "encoding": {"x": x, "y": y},
        },
        {
            "mark": {"type": "point", "filled": True, "opacity": 1},
            "encoding": {
                "x": x,
                "y": y,
                "color": colour,
                "shape": {**colour, "scale": shapes},
                "size": {"field": "size", "type": "quantitative", "scale": None},
            },
        },
        {
            "data": {"values": [{"name": name, "y": middle} for name, middle in labels]},
            "mark": {"type": "text", "align": "right", "dx": -4, "fontSize": 7},
            "encoding": {"x": {"value": 0}, "y": y, "text": {"field": "name"}},
        },
    ]
    return plots.plot(nodes, wide=True, height=max(height, _LINE), layer=layers)


def use_against_rows(result: Relevance) -> Spec:
    """The visible techniques that intrusions use most and those with most rows, in bars back to back."""
    visible = [one for one in result.techniques if one.visible_in or one.visibility in ("network", "partial")]
    by_use = sorted((one for one in visible if one.visible_in), key=lambda one: -one.visible_in)[:_MOST_USED]
    by_rows = sorted((one for one in visible if one.rows), key=lambda one: -(one.rows or 0))[:_MOST_ROWS]
    shown = sorted({one.id: one for one in by_use + by_rows}.values(), key=lambda one: -one.visible_in)
    most_use = max([1, *(one.visible_in for one in shown)])
    most_rows = max([1, *(one.rows or 0 for one in shown)])
    sides = {
        f"Intrusions that use it, of {len(result.intrusions):,}": plots.AMBER,
        "Rows in the largest table (log scale)": plots.BLUE,
    }
    left, right = sides

    def bars(technique: TechniqueUse) -> list[dict[str, Any]]:
        name, rows = " ".join(result.visible_name(technique)[::-1]), technique.rows
        length = math.log1p(rows or 0) / math.log1p(most_rows)
        return [
            {
                "name": name,
                "side": left,
                "end": -technique.visible_in / most_use,
                "text": f"{technique.visible_in:,}",
            },
            {
                "name": name,
                "side": right,
                "end": length,
                "text": "not counted" if rows is None else f"{rows:,}",
            },
        ]

    x = plots.amounts("end", scale={"domain": [-1.12, 1.35], "nice": False}, axis=None)
    figures = [
        {
            "transform": [{"filter": {"field": "side", "equal": side}}],
            "mark": {"type": "text", "align": align, "dx": offset, "fontSize": 7},
            "encoding": {"x": x, "text": {"field": "text"}},
        }
        for side, align, offset in ((left, "right", -3), (right, "left", 3))
    ]
    colour = plots.colours("side", sides)
    return plots.plot(
        [bar for technique in shown for bar in bars(technique)],
        wide=True,
        bands=len(shown),
        encoding={"y": plots.names("name", domain=False)},
        layer=[{"mark": "bar", "encoding": {"x": x, "color": colour}}, *figures],
    )
