import re
import struct
from xml.etree import ElementTree

import pytest

from attackmap.report import figures, plots
from attackmap.report.blocks import Chart


def matrix(name="first"):
    rows = [
        {"row": name, "column": "Impact", "value": 0.7},
        {"row": "b", "column": "Discovery", "value": 0.001},
    ]
    return Chart("matrix", "Matrix", plots.heat_map(rows, [name, "b"], ["Discovery", "Impact"], "Share"))


def bars(name="Impact"):
    rows = [{"name": name, "stage": "late", "value": 0.6, "low": 0.4, "high": 0.7}]
    return Chart("bars", "Bars", plots.share_bars(rows, "Share"))


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.mark.parametrize("format", ["svg", "pdf", "png"])
def test_the_same_chart_gives_the_same_bytes(format):
    names = list("abcdefgh")
    rows = [{"row": name, "column": "x", "value": place / 8} for place, name in enumerate(names)]
    chart = Chart("shades", "Shades", plots.heat_map(rows, names, ["x"], "Share"))
    assert len({figures.draw(chart, format) for _ in range(3)}) == 1


def test_a_figure_is_as_wide_as_a_column_of_three_and_a_half_inches():
    assert re.search(rb"/MediaBox \[0 0 (\d+)", figures.draw(bars(), "pdf"))[1] == b"252"
    assert struct.unpack(">I", figures.draw(bars(), "png")[16:20]) == (3.5 * 300,)


def test_a_trace_is_not_rounded_to_nothing():
    spec = plots.share_bars([{"name": "a", "stage": "late", "value": 0.00001}], "Share")
    assert "<0.1%" in texts(figures.draw(Chart("bars", "Bars", spec), "svg"))
    assert {"70%", "<1%"} <= set(texts(figures.draw(matrix(), "svg")))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("<b>&\"'\\", "<b>&\"'\\"),
        ("a\x1b[0m\uffff", "a\\x1b[0m\\uffff"),
        ("constructor", "constructor"),
        ('1.23456 id="x"', '1.23456 id="x"'),
    ],
)
def test_any_name_is_drawn_as_text(name, shown):
    for chart in (bars(name), matrix(name)):
        assert shown in texts(figures.draw(chart, "svg"))
        assert shown in texts(figures.inline(chart, "a"))


def test_a_long_name_of_emoji_can_be_cut():
    row = {"field": "name", "header": {"labelLimit": 50}}
    spec = {"data": {"values": [{"name": "😀" * 30}]}, "mark": "point", "encoding": {"row": row}}
    assert any(text.endswith("…") for text in texts(figures.draw(Chart("a", "A", spec), "svg")))


def test_inline_svg_takes_its_colours_from_the_page():
    svg = figures.inline(bars(), "bars")
    assert 'fill="var(--red)"' in svg
    assert not re.search(r'(fill|stroke|color)="(#|rgb)', svg + figures.inline(matrix(), "matrix"))


def test_two_inline_figures_share_no_id():
    assert re.findall(r'id="([^"]+)"', figures.inline(matrix(), "a") + figures.inline(matrix(), "b")) == [
        "a-0",
        "b-0",
    ]


@pytest.mark.parametrize(
    "pattern",
    [
        "{} of a web attack on the intranet's portal",
        "Web attack on the intranet's portal by {}",
        "x" * 40 + "{}" + "y" * 40,
    ],
)
def test_long_names_keep_what_tells_them_apart(pattern):
    words = ["XSS", "SQLi", "CSRF"]
    rows = [{"name": pattern.format(word), "stage": "late", "value": 0.5} for word in words]
    shown = texts(figures.draw(Chart("bars", "Bars", plots.share_bars(rows, "Share")), "svg"))
    names = [text for text in shown if "…" in text]
    assert [word in name and len(name) <= 32 for word, name in zip(words, names, strict=True)] == [True] * 3
