"""What stands under a table is that table, and TeX takes it as it is."""

import csv
import html
import io
import json
import posixpath
import re
import shutil
import subprocess

import pytest
from sites import PAGES

import attackmap

# What a cell holds for the screen alone: a state's symbol, and the paragraphs that a label opens to.
SCREEN_ONLY = re.compile(r'<i aria-hidden="true">.</i>|(?<=</summary>)<div .*?</div>', re.DOTALL)


def letters(text):
    return re.sub(r"[\W_]", "", text)


def same(shown, written):
    """A shaded cell is rounded to whole percent on the page."""
    shares = [re.fullmatch(r"\\?[<>]?([\d.]+)%", text.strip()) for text in (shown, written)]
    return (
        abs(float(shares[0][1]) - float(shares[1][1])) <= 1
        if all(shares)
        else letters(shown) == letters(written)
    )


def tables(site, path):
    """Each table of a page as rows of cells, with its files by suffix."""
    for figure in re.findall('<figure class="table">.*?</figure>', site.text(path), re.DOTALL):
        body = SCREEN_ONLY.sub("", re.search("<tbody>(.*)</tbody>", figure, re.DOTALL)[1])
        rows = [
            [
                html.unescape(re.sub("<[^>]+>", "", cell))
                for cell in re.findall("<t[hd].*?</t[hd]>", row, re.S)
            ]
            for row in body.split("</tr>")[:-1]
        ]
        links = re.findall('<a href="([^"]+)" download', figure)
        files = (posixpath.normpath(posixpath.join(posixpath.dirname(path), link)) for link in links)
        yield rows, {name.rpartition(".")[2]: name for name in files}


def records(site, name):
    return list(csv.DictReader(io.StringIO(site.text(name))))


def test_each_download_holds_the_table_that_it_stands_under(site):
    checked = 0
    for path in site.files("*.html"):
        for rows, files in tables(site, path):
            if not files:
                assert path.startswith(("techniques/", "intrusions/"))
                continue
            checked += 1
            lines = [line for line in site.text(files["md"]).splitlines() if line.startswith("|")][2:]
            assert len(lines) == len(rows) or "rows. CSV has all" in site.text(path), files["md"]
            for row, line in zip(rows, lines, strict=False):
                written = re.split(r"(?<!\\)\|", re.sub(r"\(<http\S+>\)", "", line))[1:-1]
                assert all(map(same, row, written)), (files["md"], row, written)
            bodies = re.findall(r"\\midrule\n(.*?)\\bottomrule", site.text(files["tex"]), re.DOTALL)
            typeset = "".join(bodies).splitlines()
            assert len(typeset) == len(lines), files["tex"]
            stored = iter(records(site, files["csv"]))
            for row, line in zip(rows, typeset, strict=False):
                if re.fullmatch("[A-Za-z][A-Za-z0-9 ]*", row[0]):
                    assert row[0] in line, files["tex"]
                    assert any(row[0] in record.values() for record in stored), files["csv"]
    assert checked > 500


def test_the_detector_matrix_downloads_as_the_papers_table(site, shared):
    with (shared / "framework/techniques.csv").open(encoding="utf-8") as file:
        published = list(csv.DictReader(file))
    assert 'href="../categories/matrix.csv"' in site.text("categories/index.html")
    ours = [row for row in records(site, "categories/matrix.csv") if row["Assessed by"] == "the paper"]
    assert len(ours) == len(published)
    assert sum(row["S.1"] == "yes" for row in ours) == 3


def test_doubts_and_caveats_leave_the_page_with_the_figures(site):
    rows = {row["Dataset"]: row for row in records(site, "tactics-by-rows.csv")}
    assert "Reconnaissance: 29%*" in rows["CIC-IDS2017"]["Marks"]
    assert "model-labelled" in rows["CIC-IDS2017"]["Caveat"]
    for suffix, mark in {"md": r"29%\*", "tex": r"29\%{*}", "svg": "29%*"}.items():
        text = site.text(f"tactics-by-rows.{suffix}")
        assert all(part in text for part in (mark, "halve", "model-labelled")), suffix
    for name in ("matrix.csv", "matrix.tex", "t-2.csv", "t-2.md", "t-2.tex", "t-2.svg"):
        assert "not a measurement" in re.sub("(<[^>]+>)+", " ", site.text(f"categories/{name}")), name


def test_a_plan_offers_its_own_runs_and_checklist(site):
    for plan in ("default", "own-next"):
        page = site.text(f"plans/{plan}.html")
        assert f'href="../plans/{plan}.schedule.csv">schedule</a>' in page
        saved = attackmap.load(site.folder / f"plans/{plan}.json")
        assert len(records(site, f"plans/{plan}.schedule.csv")) == sum(one.runs for one in saved.collect)
        lists = re.findall(r'class="checklist">(.*?)</ul>.*?href="\.\./(\S+)" download', page, re.DOTALL)
        assert lists
        for items, file in lists:
            shown = [html.unescape(re.sub("<[^>]+>", "", item)) for item in items.split("</li>")[:-1]]
            written = re.findall(
                r"^- \[ \] (.*)", re.sub(r"\(<http\S+>\)", "", site.text(file)), re.MULTILINE
            )
            assert list(map(letters, written)) == list(map(letters, shown))


@pytest.mark.parametrize("dataset", ["uwf-zeekdata22", "unsw-nb15"])
def test_a_layer_shows_every_tactic_of_its_page(site, dataset):
    layer, audit = (
        json.loads(site.text(f"datasets/{dataset}.{suffix}")) for suffix in ("layer.json", "json")
    )
    held = {tactic["shortname"] for tactic in audit["tactics"] if tactic["share"]}
    assert held <= {cell["tactic"] for cell in layer["techniques"]}
    assert "without a technique" in layer["description"]


@pytest.fixture
def tex(tmp_path):
    """Runs a TeX program in a folder of its own, and gives what it printed."""
    if not all(map(shutil.which, ("pdflatex", "bibtex"))):
        pytest.skip("pdflatex and bibtex are not on PATH")

    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
        printed = done.stdout.decode(errors="replace")
        assert done.returncode == 0, printed[-2000:]
        return printed

    return run


def write_paper(folder, body):
    preamble = "\\documentclass{article}\n\\usepackage{booktabs,graphicx}\n"
    (folder / "paper.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\n\\end{{document}}\n", "utf-8")


def test_the_tables_of_each_kind_of_page_compile_and_fit_the_paper(site, tex, tmp_path):
    hostile = next(own.page for own in site.build.own_pages if "<img" in own.name)
    pages = [hostile, *(path.partition("?")[0] for path in PAGES)]
    names = [files["tex"] for page in pages for _, files in tables(site, page) if files]
    write_paper(tmp_path, "\\clearpage\n".join(map(site.text, [*names, "categories/matrix.tex"])))
    printed = tex("pdflatex", "-halt-on-error", "-draftmode", "paper")
    assert re.findall(r"Float too large.*|Overfull \\hbox \(\d\d+\..*", printed) == []


def test_the_bibliographies_compile_with_authors_years_and_titles(site, own_site, tex, tmp_path):
    texts = [content.decode() for one in (site, own_site) for content in one.files("*.bib").values()]
    entries = {entry for text in texts for entry in re.findall(r"^@misc\{.*?^\}", text, re.DOTALL | re.M)}
    assert all("@misc" in text for text in texts)
    assert [
        one for one in entries if not all(f"  {key} = " in one for key in ("author", "title", "year"))
    ] == []
    by_key = {entry.partition(",")[0]: entry for entry in sorted(entries)}
    (tmp_path / "all.bib").write_text("\n".join(by_key.values()), "utf-8")
    write_paper(tmp_path, r"\nocite{*}\bibliographystyle{plain}\bibliography{all}")
    tex("pdflatex", "-halt-on-error", "-draftmode", "paper")
    assert "Warning" not in tex("bibtex", "paper")
    tex("pdflatex", "-halt-on-error", "-draftmode", "paper")
    assert (tmp_path / "paper.bbl").read_text("utf-8").count(r"\bibitem") == len(by_key) > 40
    for name in ("datasets/catalogue.bib", "datasets/enterprise.bib", "datasets/cic-ids2017.bib", "cite.bib"):
        (tmp_path / "all.bib").write_text(site.text(name), "utf-8")
        assert "Warning" not in tex("bibtex", "paper"), name


def test_labels_that_pdflatex_has_no_letters_for_compile_as_their_codes(tex, tmp_path):
    attackmap.audit({"benign": 9, "扫 50%_x": 4}).save(tmp_path / "labels.tex", part="labels")
    assert "(U+626B)" in (tmp_path / "labels.tex").read_text("utf-8")
    write_paper(tmp_path, "\\input{labels}")
    tex("pdflatex", "-halt-on-error", "-draftmode", "paper")
