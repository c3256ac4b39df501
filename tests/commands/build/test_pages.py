import csv
import html
import io
import json
import os
import posixpath
import re
import subprocess
import sys
from urllib.parse import urlsplit

import jsonschema
import polars as pl
import pytest
from sites import PAGES, REPOSITORY, Site

import attackmap
from attackmap.core.resources import DATA

FIRST_SCREEN_BYTES = 500_000


def pages(site):
    return {name: content.decode() for name, content in site.files("*.html").items()}


@pytest.mark.parametrize("which", ["site", "own_site"])
def test_no_link_or_anchor_is_broken_and_no_file_is_out_of_reach(request, which):
    site = request.getfixturevalue(which)
    texts = pages(site)
    files = {name for name in site.files() if not name.startswith(".attackmap/")}
    ids = {name: re.findall(r'<[a-zA-Z][^<>]* id="([^"]+)"', text) for name, text in texts.items()}
    assert {name for name, found in ids.items() if len(found) != len(set(found))} == set()
    reached = set()
    for name, text in texts.items():
        for url in re.findall(r'<[a-z][^<>]* (?:href|src|action)="(?!https?://|mailto:)([^"]*)"', text):
            _, _, path, _, anchor = urlsplit(url)
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) if path else name
            assert target in files, (name, url)
            assert not anchor or anchor in ids[target], (name, url)
            reached |= {target} - {name}
    assert files - reached == set()


def test_every_page_names_its_origin_and_is_light(site, knowledge):
    assets = sum(len(content) for name, content in site.files().items() if name.startswith("assets/"))
    for name, text in pages(site).items():
        for part in ("ATT&amp;CK 19.1", knowledge.version, "model-labelled", "cite.html", "dispute.html"):
            assert part in text, (name, part)
        assert len(text.encode()) + assets < FIRST_SCREEN_BYTES, name


def test_there_is_a_page_for_everything(site, knowledge):
    wanted = {
        *(page.partition("?")[0] for page in PAGES),
        *(f"datasets/{id}.html" for id in knowledge.datasets),
        *(f"tactics/{id}.html" for id in knowledge.release.tactics),
        *(f"techniques/{id}.html" for id in knowledge.framework.techniques_of("T.3")),
        "models/own-forest-2.html",
        "plans/own-next.html",
    }
    assert wanted - set(site.files("*.html")) == set()
    assert sum(site.build.pages.values()) == len(site.files("*.html"))
    jsonschema.validate(site.build.to_dict(), attackmap.schema("build"))


def test_a_dataset_goes_by_the_name_in_the_config(site):
    assert json.loads(site.text("datasets/own-office.json"))["verdict"].startswith("Office holds")


def test_results_saved_by_the_first_release_have_their_pages(site, lab):
    pages = {"evaluate": "models/own-released", "profile": "profiles/own-released"}
    for kind, page in (pages | {"plan": "plans/own-collection-plan"}).items():
        verdict = json.loads((lab / f"released-{kind}.json").read_text(encoding="utf-8"))["verdict"]
        assert verdict in html.unescape(site.text(f"{page}.html"))
    shown = html.unescape(site.text("datasets/own-released.html"))
    labels = json.loads((lab / "released-audit.json").read_text(encoding="utf-8"))["labels"]
    assert labels
    assert all(label["label"] in shown for label in labels)


def test_another_mapping_is_never_worded_like_the_primary_one(site):
    texts = (re.sub("<[^>]+>", "", page.decode()) for page in site.files("T*.html").values())
    pairs = re.findall(r"Counted as (.*?); could also be read as (.*?)(?:\n| ·)", "".join(texts))
    assert len(pairs) > 100
    assert [pair for pair in pairs if pair[0].strip() == pair[1].strip()] == []


def test_a_dataset_page_has_the_data_its_other_tables_and_each_labels_evidence(site):
    page = site.text("datasets/nsl-kdd.html")
    assert 'href="https://www.unb.ca/cic/datasets/nsl.html">Get the data' in page
    row = re.search("<summary>apache2</summary>.*?</tr>", page, re.DOTALL)[0]
    assert all(part in row for part in ("Source:", "Impact"))
    assert ">Evidence<" in page


def test_the_heat_map_agrees_with_the_published_counts(site):
    rows = {row["Dataset"]: row for row in csv.DictReader(io.StringIO(site.text("tactics-by-rows.csv")))}
    floods = 231_073 + 128_027 + 10_293 + 5_796 + 5_499
    assert abs(float(rows["CIC-IDS2017"]["Impact"]) - floods / 557_646) < 1e-9
    for row in rows.values():
        assert abs(sum(float(share or 0) for share in list(row.values())[2:-2]) - 1) < 1e-9


def test_the_site_holds_no_path_address_or_row(site, lab):
    rows = pl.read_csv(lab / "secret-place/labelled.csv", infer_schema=False)
    addresses = {
        value for column in rows for value in column.unique() if re.fullmatch(r"(\d+\.){3}\d+", value or "")
    }
    assert addresses & set(re.findall(r"[\d.]+", (lab / "model.json").read_text()))
    first_row = (lab / "secret-place/labelled.csv").read_text().splitlines()[1]
    for name, content in site.files().items():
        text = content.decode(errors="replace")
        for secret in ("private-folder", "secret-place", str(site.folder), first_row):
            assert secret not in text, (name, secret)
        if "own-" in name or name in ("models/index.html", "models/index.json"):
            assert not addresses & set(re.findall(r"(?:\d+\.){3}\d+", text)), name


def test_a_host_has_one_pseudonym_on_all_pages(site):
    timing = json.loads(site.text("models/own-forest.json"))["timing"]
    profile = json.loads(site.text("profiles/own-office.json"))
    sources = {(episode["label"], episode["source"]) for episode in timing["episodes"]}
    assert all(re.fullmatch(r"host-\d+", source) for _, source in sources)
    assert sources <= {(episode["label"], episode["source"]) for episode in profile["episodes"]}


def test_hostile_names_stay_text_and_inside_the_folder(site):
    for name, text in pages(site).items():
        assert "<img src=x" not in text, name
        assert "\x1b" not in text, name
    assert "&lt;/script&gt;&lt;img src=x" in site.text("index.html")
    assert all(re.fullmatch(r"[\w./-]+", name) for name in site.files())
    assert list(site.folder.parent.iterdir()) == [site.folder]
    assert "\\input{" not in site.text("tactics-by-rows.tex") + html.unescape(
        re.search("@misc.*?</pre>", site.text("cite.html"), re.DOTALL)[0]
    )
    assert not any(
        row[0].startswith("=") for row in csv.reader(io.StringIO(site.text("tactics-by-rows.csv")))
    )


def test_another_process_in_another_place_builds_the_same_bytes(site, lab, tmp_path):
    environment = {**os.environ, "PYTHONHASHSEED": "7", "TZ": "Pacific/Auckland"}
    command = [sys.executable, "-m", "attackmap", "build", "--config", "site.yaml", "--out", tmp_path]
    subprocess.run(
        [*command, "--repository", REPOSITORY], cwd=lab, env=environment, check=True, capture_output=True
    )
    first, second = site.files(), Site(tmp_path, site.build).files()
    assert [name for name in first | second if first.get(name) != second.get(name)] == []


def test_a_visitor_can_install_dispute_and_cite(site):
    for part in (f"pip install git+{REPOSITORY}", 'href="mailto:lab@example.org"'):
        assert part in site.text("dispute.html")
    for part in ("author = {", "year = {", f"url = {{{REPOSITORY}}}"):
        assert part in site.text("cite.bib")


def test_the_measured_recalls_stand_beside_the_argued_matrix(site):
    shipped = json.loads((DATA / "baselines/unsw-nb15.json").read_text(encoding="utf-8"))
    (test,) = (one for one in shipped["result"]["generalisation"] if one["protocol"] == "features")
    assert 'id="measured"' in site.text("categories/index.html")
    rows = csv.DictReader(io.StringIO(site.text("categories/measured.csv")))
    shown = {row["Tactic"]: float(row["UNSW-NB15"]) for row in rows if row["UNSW-NB15"]}
    assert shown == {tactic["name"]: tactic["recall"] for tactic in test["tactics"]}


def test_the_mapping_on_the_dispute_page_works(site, tmp_path):
    mapping = tmp_path / "mapping.yaml"
    mapping.write_text(
        html.unescape(re.search('<pre id="mapping">(.*?)</pre>', site.text("dispute.html"), re.DOTALL)[1])
    )
    assert attackmap.lint(mapping).passed
    shares = {tactic.id: tactic.rows for tactic in attackmap.audit("cic-ids2017", mapping=mapping).tactics}
    assert (shares["TA0043"], shares["TA0007"]) == (0, 158_930)


def test_every_command_that_a_page_shows_runs(site, lab, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, copy in (("labelled.csv", "flows.csv"), ("predictions.csv", "predictions.csv")):
        (tmp_path / copy).write_bytes((lab / "secret-place" / name).read_bytes())
    (tmp_path / "mapping.yaml").write_text("labels: {PortScan: T1046}")
    blocks = re.findall("<pre>(attackmap .*?)</pre>", "".join(pages(site).values()), re.DOTALL)
    commands = {line for block in blocks for line in block.splitlines()}
    assert len(commands) > 4
    for command in sorted(commands):
        assert cli(*command.split()[1:]).code == 0, command
