"""The site and the card of one dataset."""

import html
import re

import polars as pl
import yaml


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page)).split())


def test_the_home_page_is_the_datasets_and_the_card_says_the_same(own_site):
    home, card = own_site.text("index.html"), own_site.text("datasets/own-office-2026.card.md")
    assert "<h1>Office 2026</h1>" in home
    assert 'href="https://example.org/office.zip">Get the data' in home
    for text in (words(home), card):
        for part in (
            "Synthetic flows of a small office.",
            "Labelled from the schedule of the runs.",
            "CC BY 4.0",
            "Before you train on it",
            "Recommended split",
            "Beside public datasets",
            "CIC-IDS2017",
            "@misc{angstrom2026flows,",
        ):
            assert part in text
    assert sum(own_site.build.pages.values()) == 4


def test_the_card_has_the_hubs_header_and_credits_the_labels_to_their_authors(own_site):
    _, header, body = own_site.text("datasets/own-office-2026.card.md").split("---\n", 2)
    wanted = {"pretty_name": "Office 2026", "license": "cc-by-4.0", "size_categories": ["10K<n<100K"]}
    assert wanted.items() <= yaml.safe_load(header).items()
    assert "model-labelled" not in body.partition("## Beside public datasets")[0]
    assert "mappings are model-labelled" not in body.splitlines()[-3]


def test_the_recommended_split_is_what_its_command_writes(own_site, lab, cli, tmp_path, monkeypatch):
    home = words(own_site.text("index.html"))
    sizes = re.search(r"Train on the ([\d,]+) .*? test on the other ([\d,]+)", home).groups()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "labelled.csv").write_bytes((lab / "secret-place/labelled.csv").read_bytes())
    assert cli(*re.search(r"attackmap (profile .*? test\.csv)", home)[1].split()).code == 0
    assert tuple(f"{pl.read_csv(name).height:,}" for name in ("train.csv", "test.csv")) == sizes


def test_the_splits_command_has_the_options_that_its_files_need(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = (
        f"0{n // 10 + 1}/03/2026 14:0{n % 10},{n},{'T1046' if n % 10 < 2 else 'benign'}" for n in range(40)
    )
    (tmp_path / "own.csv").write_text("\n".join(["seen,bytes,what", *rows, ""]))
    (tmp_path / "layout.yaml").write_text("layout: {label_columns: [what], roles: {time: seen}}")
    entry = {"files": "own.csv", "mapping": "layout.yaml", "day_first": True}
    (tmp_path / "site.yaml").write_text(yaml.safe_dump({"catalogue": False, "datasets": [entry]}))
    assert cli("build", "--config", tmp_path / "site.yaml", "--out", "site").code == 0
    home = html.unescape((tmp_path / "site/index.html").read_text("utf-8"))
    assert str(tmp_path) not in home
    assert cli(*re.search(r"attackmap (profile [^<]*)", home)[1].split()).code == 0
    assert pl.read_csv("train.csv").height == int(re.search(r"Train on the (\d+) rows", home)[1])
