"""One site, with a lab's own results, for all tests of pages."""

import csv
import gzip
import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml
from sites import HOSTILE, REPOSITORY, Site

import attackmap

RELEASED = Path(__file__).parents[2] / "released"


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """A folder of a lab's files, with its config."""
    folder = tmp_path_factory.mktemp("private-folder")
    attackmap.example(folder / "secret-place")
    counts = [
        ("Benign", 50),
        ("T1046", 200),
        (HOSTILE, 10),
        *((f"odd {number}", 1) for number in range(2000)),
    ]
    with (folder / "odd.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("label", "count"), *counts])
    attackmap.evaluate(folder / "secret-place/predictions.csv").save(folder / "model.json")
    with gzip.open(RELEASED / "documents.jsonl.gz", "rt", encoding="utf-8") as lines:
        for line in reversed(list(lines)):
            kind = json.loads(line)["schema"].removeprefix("attackmap.").partition("/")[0]
            (folder / f"released-{kind}.json").write_text(line, encoding="utf-8")
    config = {
        "title": f"Lab {HOSTILE}",
        "description": HOSTILE,
        "url": "https://example.org/lab/",
        "contact": "lab@example.org",
        "datasets": [
            {"files": "secret-place/labelled.csv", "name": "Office"},
            {"files": "odd.csv", "name": HOSTILE},
        ],
        "results": [{"files": "model.json", "name": "Forest"}, {"files": "model.json", "name": "Forest"}],
        "profiles": [{"files": ["secret-place/label*.csv"], "name": "Office"}],
        "plans": [{"name": "Next", "have": ["Office", "nsl-kdd"], "results": "Forest", "budget": 60}],
    }
    for key, kind in {"datasets": "audit", "results": "evaluate", "profiles": "profile"}.items():
        config[key].append({"files": f"released-{kind}.json", "name": "Released"})
    config["plans"].append("released-plan.json")
    (folder / "site.yaml").write_text(yaml.safe_dump(config))
    return folder


@pytest.fixture(scope="session")
def site(lab, tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "under" / "a-path"
    return Site(folder, attackmap.build(folder, config=lab / "site.yaml", repository=REPOSITORY))


@pytest.fixture(scope="session")
def own_site(lab, tmp_path_factory):
    """The site of one dataset, without the catalogue."""
    dataset = {
        "files": "secret-place/labelled.csv",
        "name": "Office 2026",
        "summary": "Synthetic flows of a small office.",
        "ground_truth": "Labelled from the schedule of the runs.",
        "licence": "CC BY 4.0",
        "url": "https://example.org/office.zip",
        "citation": {"authors": "Ångström, O'Neil", "year": 2026, "title": "Flows & runs: 100% made up"},
    }
    config = {"catalogue": False, "authors": ["Lovelace, Ada"], "year": 2027, "datasets": [dataset]}
    (lab / "own.yaml").write_text(yaml.safe_dump(config))
    folder = tmp_path_factory.mktemp("own")
    return Site(folder, attackmap.build(folder, config=lab / "own.yaml"))


@pytest.fixture(scope="session")
def served(site):
    """The site's address on a local server, two folders below its root."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.folder.parents[1])) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/under/a-path"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, site):
    """Opens a page of the site. The test fails on any console error or request that leaves `base`."""
    faults, contexts = [], []

    def open_page(path, base=None, **options):
        base = base or site.folder.as_uri()
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 800}, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(base) or faults.append(request.url))
        page.goto(f"{base}/{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
