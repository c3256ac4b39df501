import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from attackmap.core import phrases
from attackmap.report import cells as sources
from attackmap.report import latex, tables, terminal
from attackmap.report.blocks import Bar, Column, Heat, Link, Number, Report, Section, State, Table


def report_of(table):
    return Report(title="Title", verdict="Verdict.", sections=[Section("only", "Only", [table])])


def one_cell(text):
    return Table("cells", ["Label", "Rows"], [(text, 1)])


@pytest.mark.parametrize(
    ("share", "written"),
    [(0, "0%"), (1, "100%"), (0.68271, "68.3%"), (0.00001, "<0.1%"), (0.99999, ">99.9%"), (0.0006, "0.1%")],
)
def test_a_share_is_never_rounded_to_none_or_all(share, written):
    assert phrases.percent(share) == written


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-2+3", "@SUM(A1)", "  =1"])
def test_csv_keeps_formulas_as_text(formula):
    _, row = csv.reader(io.StringIO(tables.csv_table(one_cell(formula))))
    assert row == [f"'{formula}", "1"]


def test_csv_holds_unrounded_values_and_ranges():
    table = Table("t", ["Name", "Share", "Change"], [("a", Bar(0.123456, 0.1, 0.2), Number(-1.5, "decimal"))])
    assert tables.csv_table(table) == "Name,Share,Share low,Share high,Change\na,0.123456,0.1,0.2,-1.5\n"


def test_latex_escapes_commands():
    table = one_cell(r"[x] \input{a} 5% & $_^~#")
    escaped = r"{[}x{]} \textbackslash{}input\{a\} 5\% \& \$\_\textasciicircum{}\textasciitilde{}\# & 1 \\"
    assert escaped in latex.latex_table(table, report_of(table)).splitlines()


@given(st.text("ab_*`[]()<>|&\\#!-~$:/.", min_size=1))
def test_markdown_shows_any_label_as_it_is(label):
    from markdown_it import MarkdownIt

    tokens = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .parse(tables.markdown_table(one_cell(label)))
    )
    cell = [token for token in tokens if token.type == "inline"][2]
    assert [(child.type, child.content) for child in cell.children] == [("text", label)]


@given(st.text("a1.)#+-=> ", min_size=1).filter(str.strip))
def test_markdown_shows_a_name_that_opens_a_line_as_it_is(name):
    from markdown_it import MarkdownIt

    report = Report(title=name, verdict=name, sections=[], notes=[name])
    tokens = MarkdownIt("commonmark").parse(tables.markdown_report(report))
    shown = ["".join(child.content for child in token.children) for token in tokens if token.type == "inline"]
    assert shown == [name.strip(), name.strip(), "Notes", name.strip()]


def test_latex_sets_no_ligatures():
    assert latex.latex("a--b !` 1–2") == r"a-{}-b !\textasciigrave{} 1--2"


def test_a_source_without_a_year_is_linked():
    assert sources.linked("Attack list (https://example.org/a); T1021") == [
        "",
        Link("Attack list", "url", "https://example.org/a"),
        "; T1021",
    ]


def test_markdown_links_only_to_the_web():
    assert tables.markdown(Link("a", "url", "https://example.org/x")) == "[a](<https://example.org/x>)"
    assert tables.markdown(Link("a", "url", "javascript:alert(1)")) == "a"


def test_terminal_spells_out_escape_codes_and_ignores_markup():
    shown = terminal.text(report_of(one_cell("\x1b[2J[red]x[/red]:smile:\u202e")))
    assert r"\x1b[2J[red]x[/red]:smile:\u202e" in shown


@pytest.mark.parametrize("width", [40, 60, 80, 140])
def test_wide_tables_fit_the_terminal_and_lose_no_figure(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    heads = ["Dataset", *(Column(f"Tactic {n}", short=f"T{n}") for n in range(15)), "Recall", "State"]
    row = [
        "some-dataset",
        *(Heat((n + 11) / 100) for n in range(15)),
        Bar(0.5, 0.4, 0.6),
        State("missed", "bad"),
    ]
    shown = terminal.text(report_of(Table("wide", heads, [row])))
    assert max(map(len, shown.splitlines())) <= width
    assert all(f"{n + 11}%" in shown for n in range(15))
    assert "40.0–60.0%" in shown
    assert "✗ missed" in shown


def test_terminal_says_how_many_rows_it_left_out():
    report = report_of(Table("t", ["Label"], [(f"label {n}",) for n in range(9)], preview=2))
    assert "7 more rows" in terminal.text(report)
    assert "label 8" in terminal.text(report, everything=True)


@pytest.mark.parametrize(
    ("command", "offered", "left_out"),
    [("audit", "card", "caldera"), ("plan", "caldera", "stix"), ("lint", "json", "pdf")],
)
def test_help_lists_only_the_formats_of_its_command(cli, command, offered, left_out):
    shown = cli(command, "--help").out
    assert offered in shown
    assert left_out not in shown


@pytest.mark.parametrize("asked", [("--format", "stix"), ("--out", "a.bib"), ("--out", "a.xlsx")])
def test_a_format_that_does_not_apply_is_refused_before_any_file_is_read(cli, asked):
    done = cli("profile", "missing.csv", *asked)
    assert done.code == 2
    assert "cannot write the format" in done.err
