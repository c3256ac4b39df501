"""Expected values are those of the shared manifest, or can be read off the small rules written here."""

import json
import zipfile

import pytest
import yaml

import attackmap
from attackmap.commands.rules.command import as_rule_set

SETS = {
    "et-open-2023": "rules/et-open-2023/emerging-all.rules.tar.gz",
    "et-open-2025-part": "rules/et-open-2025",
    "snort3-community-2025": "rules/snort3-community-rules.tar.gz",
}
# As ATT&CK's own pages lead from the old ids.
SUCCESSORS = {
    "T1192": "T1566.002", "T1100": "T1505.003", "T1077": "T1021.002", "T1060": "T1547.001",
    "T1065": "T1571", "T1139": "T1552.003", "T1170": "T1218.005", "T1196": "T1218.002",
}  # fmt: skip


@pytest.fixture(scope="module")
def manifest(shared):
    whole = json.loads((shared / "sensors/manifest.json").read_text())
    return {one["path"]: one.get("expected") for one in whole["files"]} | {
        path: one["expected"] for path, one in whole["sets"].items()
    }


@pytest.fixture
def read(tmp_path):
    def call(text, name="local.rules", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return attackmap.rules(tmp_path / name, **options)

    return call


def rule(sid, options="", start="alert"):
    return f'{start} tcp any any -> any any (msg:"Test"; {options} sid:{sid}; rev:1;)\n'


def counts(result):
    return {technique.id: technique.rules for technique in result.techniques}


@pytest.mark.parametrize("id", SETS)
def test_public_sets_give_the_published_counts_as_files_and_from_the_catalogue(id, shared, manifest):
    expected, result = manifest[SETS[id]], attackmap.rules(shared / "sensors" / SETS[id])
    assert (result.rules, result.tagged_rules) == (
        expected["active_rules"],
        expected["active_with_technique"],
    )
    assert result.disabled_rules == expected["disabled_rules"]
    assert result.tagged_disabled_rules == expected["disabled_with_technique"]
    assert result.noalert_rules == expected["active_noalert"]
    assert result.tagged_noalert_rules == expected["active_noalert_with_technique"]
    assert counts(result) == {SUCCESSORS.get(id, id): n for id, n in expected["active_by_technique"].items()}
    several = sum(tags.active for tags in result.tags if len(tags.techniques) > 1)
    assert several == expected["active_with_several_techniques"]
    faults = {fault.tag: fault.kind for fault in result.tag_faults if fault.kind != "other_tactic"}
    assert faults == expected["not_current_in_enterprise_19_1"]
    misfiled = sum(fault.rules for fault in result.tag_faults if fault.kind == "other_tactic")
    assert misfiled == expected.get("active_whose_stated_tactic_is_not_the_current_techniques_in_19_1", 0)
    for tactic, rules in expected.get("active_by_stated_tactic", {}).items():
        assert sum(tags.active for tags in result.tags if tactic in tags.tactics) == rules
    assert not result.unreadable_lines
    shipped = attackmap.rules(id)
    assert (shipped.tags, shipped.untagged, shipped.verdict) == (result.tags, result.untagged, result.verdict)


def test_each_file_of_a_folder(shared, manifest):
    for path in (shared / "sensors/rules/et-open-2025").glob("*.rules.gz"):
        expected, result = manifest[f"rules/et-open-2025/{path.name}"], attackmap.rules(path)
        assert [result.rules, result.disabled_rules, result.tagged_rules] == list(expected.values()), path


def test_sigma(shared, manifest):
    expected, result = manifest["rules/sigma"], attackmap.rules(shared / "sensors/rules/sigma")
    assert (result.rules, result.tagged_rules) == (expected["rules"], expected["with_technique"])
    assert result.tactic_only_rules == expected["with_tactic_but_no_technique"]
    assert counts(result) == expected["by_technique"]
    named = {name for tags in result.tags for name in tags.tactics}
    by_tactic = {name: sum(tags.active for tags in result.tags if name in tags.tactics) for name in named}
    assert by_tactic == expected["by_tactic_tag"]


def test_the_verdict_leads_with_what_the_tags_cannot_tell():
    verdict = attackmap.rules("et-open-2023").verdict
    assert verdict.startswith("79.5% of 31,996 active rules name no technique")
    assert "49.7% name Dynamic Resolution" in verdict


@pytest.mark.parametrize(
    ("options", "found"),
    [
        ("metadata:mitre_technique_id T1046;", ["T1046"]),
        (
            "metadata: created_at 2024_01_01, mitre_attack T1110.001; metadata:tag T1046;",
            ["T1046", "T1110.001"],
        ),
        ("reference:url,attack.mitre.org/techniques/T1110/003/;", ["T1110.003"]),
        ("reference:mitre,T1046;", ["T1046"]),
        ("reference:url,example.org/T1046;", []),
        ('content:"T1046"; content:"a\\; metadata:tag T1046";', []),
        ("metadata:tag T1046; reference:url,attack.mitre.org/techniques/T1110;", ["T1046"]),
    ],
)
def test_where_a_tag_may_stand(read, options, found):
    assert sorted(counts(read(rule(1, options)))) == found


def test_an_id_in_a_message_is_a_tag(read):
    assert counts(read('alert tcp any any -> any any (msg:"[T1046] Scan (T9000 kit)"; sid:1;)')) == {
        "T1046": 1
    }


def test_rules_that_never_alert_are_apart(read):
    tag = "metadata:tag T1046;"
    result = read(
        rule(1, f"{tag} noalert;")
        + rule(2, f"{tag} flowbits: noalert;")
        + rule(3, tag, "pass")
        + rule(4, tag, "# alert")
        + rule(5, f"{tag} enable:no;")
        + f"#begin\n{rule(6, tag)}#end\n/* {rule(7, tag)} */\n"
        + "#begin of my own rules\n# alert the team (by mail)\n"
        + rule(8, "flowbits:set,noalert;", "drop")
    )
    assert (result.rules, result.noalert_rules, result.disabled_rules) == (4, 3, 4)
    assert not result.alerting_techniques
    assert not result.unreadable


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_rules_over_several_lines(read, newline):
    text = """\ufeffalert tcp any any -> any any ( \\
        msg:"One"; \\
        metadata:tag T1046; sid:1;)
    alert http
    (
        msg:"Two (old)";
        # content:"x";
        metadata:tag T1046;
        sid : 2;
    )  # done
    #alert tcp any any -> any any (msg:"Three"; \\
    #    sid:3;)
    alert ip any any -> any any (sid:4; classtype:misc-activity)
    """
    result = read(text.replace("\n", newline))
    assert (result.rules, result.disabled_rules, counts(result)) == (3, 1, {"T1046": 2})
    assert (result.untagged, result.unreadable) == ({"misc-activity": 1}, [])


def test_a_line_that_cannot_be_read_is_shown_with_its_place(read):
    result = read(
        rule(1)[:-8] + "\n" + rule(2) + rule("x") + "alrt tcp\nipvar NET any\n" + 'alert ip (msg:"No id";)\n'
    )
    assert result.rules == 1
    assert [(line.file, line.line) for line in result.unreadable] == [
        ("local.rules", n) for n in (1, 3, 4, 6)
    ]
    assert "it has no sid" in str(result)


def test_the_highest_revision_of_a_sid_stands(read):
    newer = rule(1, "metadata:tag T1046;").replace("rev:1", "rev:2")
    for text in (rule(1) + newer, newer + rule(1)):
        result = read(text + rule(1, start="#alert") + rule(1, "gid:3;"))
        assert (result.rules, result.disabled_rules, counts(result)) == (2, 0, {"T1046": 1})
        assert "1 active rule with the id of another" in result.notes[0]


def test_tags_against_the_release(read):
    text = (
        rule(1, "metadata:mitre_tactic_id TA0005, mitre_technique_id T1562;")
        + rule(2, "metadata:mitre_tactic_id TA0001, mitre_technique_id T1078;")
        + rule(3, "metadata:mitre_technique_id T0846;")
    )
    result = read(text)
    assert {one.id: one.tactics for one in result.techniques} == {"T1685": ["TA0112"], "T1078": ["TA0001"]}
    assert {fault.tag: fault.kind for fault in result.tag_faults} == {"T1562": "revoked", "T0846": "unknown"}
    assert (result.tagged_rules, sum(result.untagged.values())) == (2, 1)
    assert "T1562" in counts(read(text, attack="15.1"))


def test_sigma_collections_older_names_and_damage(tmp_path):
    (tmp_path / "one.yml").write_text(
        "title: One\ntags: [attack.defense_evasion, attack.T1027, attack.g0007, cve.2020-1]\n"
        "related:\n  - id: other\n    status: deprecated\ndetection: {condition: a}\n---\ndetection: {}\n"
        "---\ntitle: Two\nstatus: deprecated\ndetection: {}\n"
    )
    (tmp_path / "broken.yml").write_text("title: Three\ndetection: [\n")
    (tmp_path / "suricata.yaml").write_text("vars: {}\n")
    result = attackmap.rules(tmp_path)
    assert (result.rules, result.disabled_rules, counts(result), result.tag_faults) == (
        1,
        1,
        {"T1027": 1},
        [],
    )
    assert [line.file for line in result.unreadable] == ["broken.yml"]


def test_a_mapping_tags_by_sid_and_class_type(read):
    recon = "classtype:attempted-recon;"
    text = rule(1, recon) + rule(2, f"{recon} metadata:tag T1590;") + rule(3, "metadata:tag T1590;")
    result = read(text, mapping={"rules": {"attempted-recon": "T1046", 3: ["TA0001/T1078"], 9: "T1046"}})
    assert counts(result) == {"T1046": 1, "T1590": 1, "T1078": 1}
    assert "tagged nothing: 1:9" in result.notes[0]
    with pytest.raises(attackmap.AttackmapError, match="T9999 is not in"):
        read(text, mapping={"rules": {1: "T9999"}})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no rule"),
        (b'{"event_type": "alert"}\n', "line 1: it is no rule"),
        (rule(1).encode("utf-16"), "UTF-16"),
        (b"<!DOCTYPE html>\n<html>", "web page"),
    ],
)
def test_what_holds_no_rule_is_refused(read, content, cause):
    with pytest.raises(attackmap.AttackmapError, match=cause):
        read(content)


def test_exports(read, cli, tmp_path):
    read(
        rule(1, "metadata:tag T1046;")
        + rule(2, "metadata:tag T1046;")
        + rule(3, "metadata:tag T1190; noalert;")
    )
    layer = cli("rules", tmp_path / "local.rules", "--format", "navigator").json
    scores = {(cell["techniqueID"], cell["tactic"]): cell["score"] for cell in layer["techniques"]}
    assert scores == {("T1046", "discovery"): 2, ("T1190", "initial-access"): 0}
    [technique] = yaml.safe_load(cli("rules", tmp_path / "local.rules", "-f", "dettect").out)["techniques"]
    assert (technique["technique_id"], technique["detection"][0]["score_logbook"][0]["score"]) == ("T1046", 1)


def test_a_rule_set_is_told_from_a_dataset(tmp_path, knowledge):
    with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
        archive.writestr("a/custom.txt", rule(1, "metadata:tag T1046;"))
    (tmp_path / "flows.csv").write_text("label\n" + "alert\n" * 500)
    attackmap.rules(tmp_path / "set.zip").save(tmp_path / "saved.json")
    for name in ("set.zip", "saved.json"):
        assert counts(as_rule_set(tmp_path / name, knowledge)) == {"T1046": 1}
    assert as_rule_set("et-open-2023", knowledge).rules == 31996
    (tmp_path / "saved.json").unlink()
    assert not any(as_rule_set(one, knowledge) for one in (tmp_path / "flows.csv", tmp_path, "nsl-kdd", [1]))


def test_rule_sets_beside_each_other_and_a_dataset(tmp_path):
    (tmp_path / "one.rules").write_text(rule(1, "metadata:tag T1110;") + rule(2, "metadata:tag T1190;"))
    (tmp_path / "two.rules").write_text(rule(1, "metadata:tag T1190;") + rule(2))
    (tmp_path / "flows.csv").write_text("label\nbenign\nT1110.001\nT1046\n")
    result = attackmap.compare(*(tmp_path / name for name in ("one.rules", "flows.csv", "two.rules")))
    assert {one.id: (one.rules, one.named_by, bool(one.held_by)) for one in result.rules.techniques} == {
        "T1110.001": ([0, 0], ["one"], True),
        "T1046": ([0, 0], [], True),
        "T1110": ([1, 0], ["one"], False),
        "T1190": ([1, 1], ["one", "two"], False),
    }
    assert "rules name 1 in one and 0 in two" in result.verdict
    assert "2 parent techniques, 1 of them in common" in str(
        attackmap.compare(tmp_path / "one.rules", tmp_path / "two.rules")
    )


def test_a_locked_or_broken_archive_beside_the_rules_is_passed_over(tmp_path):
    (tmp_path / "one.rules").write_text(rule(1))
    (tmp_path / "samples.zip").write_bytes(b"PK\x03\x04" + bytes(40))
    assert "samples.zip" in attackmap.rules(tmp_path).notes[0]
    with pytest.raises(attackmap.AttackmapError, match="damaged"):
        attackmap.rules(tmp_path / "samples.zip")


def test_tags_of_attack_for_ics(read, tmp_path):
    result = read(rule(1, "metadata:mitre_technique_id T0836;") + rule(2))
    assert (result.attack_domain, counts(result), result.untagged) == (
        "ics-attack",
        {"T0836": 1},
        {"(none)": 1},
    )
    (tmp_path / "plant.csv").write_text("label\nnormal\nT0836\n")
    assert (
        "rules name 1 in local" in attackmap.compare(tmp_path / "local.rules", tmp_path / "plant.csv").verdict
    )
    mixed = read(rule(1, "metadata:tag T0836;") + rule(2, "metadata:tag T1046;"))
    assert "--attack ics-19.1" in mixed.tag_faults[0].explanation
    assert counts(attackmap.rules(tmp_path / "local.rules", attack="ics-19.1")) == {"T0836": 1}


def test_far_more_ids_than_attack_has_are_refused(read):
    tags = ", ".join(f"mitre_technique_id T{1000 + n // 1000}.{n % 1000:03}" for n in range(5001))
    with pytest.raises(attackmap.AttackmapError, match="5,000 different ids"):
        read(rule(1, f"metadata: {tags};"))


def test_too_many_lines_are_refused(read):
    with pytest.raises(attackmap.AttackmapError, match="2,000,000 lines"):
        read(rule(1) + "x\n" * 2_000_000)
