import pytest

import attackmap

MAPPING = """\
format: 1
dataset: cic-ids2017
attacker: insde  # error
layout:
  roles: {tim: when}  # error
labels:
  PortScan: T9999  # error
  Bot: botnet-contrl  # error
  DDoS: T1078  # error
  DoS Hulk: TA0001/T1046  # error
  dos_hulk: benign  # error
  Heartbleed:  # warning
  Infiltration: TA0005/T1562.001  # warning
  FTP-Patatr: T1110  # warning
  BENIGN: {kind: benign, behaviour: worm}  # error
  SSH-Patator:
    reading: [T1110]
    alternatives:
      - [Impact!]  # error
"""
DATASET = """\
format: 1
id: other  # error
name: Lab
year: 2026
summary: A lab.
citation: {authors: Doe, year: 2026}
row_unit: flow
has_times: true
has_addresses: true
has_captures: false
labels:
  ok: {kind: benign, evidence: name_only}
  bare: benign  # error
  no-link: {behaviour: worm, evidence: third_party, source: A paper}  # error
  scan: T1046  # error
  odd: unmapped  # error
  typo: wrm  # error
variants:
  - id: full
    rows: 9  # error
    counts:
      ok: 1
      typo: 1
      flood: 2  # error
      scan: -1  # error
  - id: empty  # error
known_errors:
  - text: Wrong.
    citation: {authors: Doe, year: 2026}
    labels: [scn]  # error
"""
UNFINISHED_DATASET = "format: 1  # error\nid: lab\nvariants: []\nlabels:\n  a: T9999  # error\n"
BEHAVIOURS = """\
format: 1
behaviours:
  mine:  # error
    name: Mine
    reading: [TA0040/T1046]  # error
    confidence: low
    reason: Why.
    source: Where.
    aliases: [DoS]
    by_position: {inside: nothing-of-the-kind}  # error
"""
STAGES = "early:\n  - TA0043\n  - Reconaissance  # error\nlate:\n  - Reconnaissance  # error\n"
RESULT = """\
format: 1
id: lab
model: Forest
dataset: nsl-kdd
test_set: test+
source: Ours.
peer_reviewed: false
labels:
  neptun: {support: 1}  # error
  smurf: {detection_recall: 98}  # error
"""


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (MAPPING, "mapping"),
        (DATASET, "dataset"),
        (UNFINISHED_DATASET, "dataset"),
        (BEHAVIOURS, "behaviours"),
        (STAGES, "stages"),
        (RESULT, "result"),
        ("title: Lab\nreal_adresses: true  # error\n", "site"),
        ("labels:\n  a: b: c  # error\n", None),
    ],
    ids=lambda value: str(value)[:10],
)
def test_all_faults_are_reported_at_once_on_their_lines(cli, tmp_path, text, kind):
    path = tmp_path / "lab.yaml"
    path.write_text(text)
    run = cli("lint", path, "--format", "json")
    marked = {(at, line.split("# ")[1]) for at, line in enumerate(text.splitlines(), 1) if "# " in line}
    assert {(fault["line"], fault["severity"]) for fault in run.json["faults"]} == marked
    assert (run.code, run.json["files"]) == (1, [{"name": "lab.yaml", "kind": kind}])


def test_the_shipped_files_have_no_faults():
    linted = attackmap.lint()
    assert linted.faults == []
    assert sum(file.kind == "dataset" for file in linted.files) >= 39


def test_warnings_alone_exit_0(cli, tmp_path):
    (tmp_path / "new.yaml").write_text("labels:\n  mail: T1667\n")
    run = cli("lint", tmp_path, "--attack", "15.1")
    assert run.code == 0 and "T1667 is not in ATT&CK 15.1" in run.out


def test_a_missing_file_exits_2(cli, tmp_path):
    assert cli("lint", tmp_path / "absent.yaml").code == 2
    assert cli("lint", tmp_path).code == 2
