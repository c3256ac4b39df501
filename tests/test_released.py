"""Files as each release took and wrote them. Their rows are synthetic, and none may ever be edited."""

import gzip
import json
from pathlib import Path

import polars as pl
import pytest

import attackmap
from attackmap.core import registry

RELEASED = Path(__file__).with_name("released")
MAPPING = RELEASED / "mapping.yaml"
DOCUMENTS = [
    json.loads(line)
    for file in sorted(RELEASED.rglob("documents.jsonl.gz"))
    for line in gzip.decompress(file.read_bytes()).splitlines()
]
DOCUMENTS += [json.loads(file.read_text("utf-8")) for file in sorted(RELEASED.glob("*.json"))]


def holds(newer, older):
    """Whether everything in `older` is in `newer`, which may have gained fields."""
    if isinstance(older, dict):
        return all(key in newer and holds(newer[key], value) for key, value in older.items())
    if isinstance(older, list):
        return len(newer) == len(older) and all(map(holds, newer, older))
    return newer == older


def test_every_kind_of_document_has_a_released_sample():
    schemas = {registry.resolve(kind.type).__struct_config__.tag for kind in registry.DOCUMENTS.values()}
    assert schemas <= {document["schema"] for document in DOCUMENTS}


@pytest.mark.parametrize("saved", DOCUMENTS, ids=lambda saved: saved["schema"])
def test_a_saved_document_opens_whole_and_shows(saved, tmp_path):
    (tmp_path / "saved.json").write_text(json.dumps(saved))
    document = attackmap.load(tmp_path / "saved.json")
    assert holds(document.to_dict(), saved)
    assert f"ATT&CK {saved['attack_version']}" in str(document)


def test_a_newer_document_is_refused(tmp_path):
    (tmp_path / "saved.json").write_text(json.dumps(DOCUMENTS[0] | {"schema": "attackmap.audit/99"}))
    with pytest.raises(attackmap.AttackmapError, match="upgrade"):
        attackmap.load(tmp_path / "saved.json")


def test_a_mapping_and_stages():
    result = attackmap.audit(RELEASED / "flows.csv", mapping=MAPPING, stages=RELEASED / "stages.yaml")
    shares = {tactic.id: tactic.share for tactic in result.tactics if tactic.share}
    assert shares == pytest.approx({"TA0043": 1 / 3, "TA0006": 1 / 3, "TA0002": 1 / 6, "TA0011": 1 / 6})
    assert [stage.share for stage in result.stages] == pytest.approx([2 / 3, 1 / 3, 0])


@pytest.mark.parametrize("schedule", ["schedule.csv", "schedule.yaml"])
def test_a_schedule(schedule, tmp_path):
    out = tmp_path / "labelled.csv"
    attackmap.label(RELEASED / "flows.csv", schedule=RELEASED / schedule, mapping=MAPPING, out=out)
    assert pl.read_csv(out)["attack_label"].to_list() == ["benign", "T1595.001", "guessing", "benign"]


def test_a_site_config(tmp_path):
    attackmap.build(tmp_path, config=RELEASED / "site.yaml")
    pages = " ".join(
        (tmp_path / folder / "index.html").read_text("utf-8") for folder in (".", "models", "plans")
    )
    assert all(name in pages for name in ("Synthetic lab", "Four flows", "A rule", "Next"))


def test_a_site_config_for_one_dataset(tmp_path):
    attackmap.build(tmp_path, config=RELEASED / "0.3.0/site.yaml")
    home = (tmp_path / "index.html").read_text("utf-8")
    assert all(text in home for text in ("Four flows", "Made-up rows.", "CC BY 4.0", "Four made-up flows"))


def test_a_mapping_with_a_domain_and_tags_for_rules():
    mapping = RELEASED / "0.3.0/mapping.yaml"
    rules = attackmap.rules(RELEASED / "0.3.0/local.rules", mapping=mapping)
    assert (rules.attack_domain, {one.id for one in rules.techniques}) == ("ics-attack", {"T0846", "T0836"})
    audit = attackmap.audit({"idle": 900, "setpoint": 120}, mapping=mapping)
    assert [(one.name, one.share) for one in audit.tactics if one.share] == [("Impair Process Control", 1)]
