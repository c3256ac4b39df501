import json
import re

import pytest

import attackmap


def ids(cli, *options):
    return [row["id"] for row in cli("datasets", *options, "--format", "json").json["datasets"]]


def test_every_dataset_is_listed_with_a_published_total(cli, shared):
    tables = json.loads((shared / "catalogue" / "counts.json").read_text("utf-8"))
    totals = {(table["dataset"], table["variant"]): table["total"] for table in tables}
    rows = cli("datasets", "--format", "json").json["datasets"]
    listed = {row["id"]: row for row in rows}
    assert list(listed) == sorted(listed)
    for row in (listed[table["dataset"]] for table in tables):
        assert row["rows"] == totals[row["id"], row["variant"]]


def test_rows_carry_their_tactic_balance():
    rows = {row.id: row for row in attackmap.datasets().datasets}
    floods = 231_073 + 128_027 + 10_293 + 5_796 + 5_499
    impact = rows["cic-ids2017"].tactic("TA0040")
    assert (impact.weight, impact.share) == (floods, pytest.approx(floods / (2_830_743 - 2_273_097)))
    assert rows["unsw-nb15"].tactic("TA0040").share == pytest.approx(16_353 / (2_540_047 - 2_218_764))
    assert (rows["5gad"].weighting, rows["5gad"].rows) == ("labels", None)


def test_filters_all_have_to_hold(cli):
    assert ids(cli, "--tactic", "resource development") == ["uwf-zeekdata22", "uwf-zeekdatafall22"]
    assert ids(cli, "--technique", "T1498.002", "--has-times") == ["cic-ddos2019", "kitsune", "litnet-2020"]
    assert ids(cli, "--technique", "Reflection Amplification", "--until", "2010") == ["kdd99", "nsl-kdd"]
    assert ids(cli, "--since", "2025", "--tactic", "TA0011,TA0009") == ["nf-ton-iot-v3"]
    assert {"rt-iot2022", "x-iiotid"} & set(ids(cli, "--has-captures", "--has-addresses")) == set()


def test_a_stage_asks_for_any_of_its_tactics():
    frame = attackmap.datasets(tactic="early,late", has_times=True).to_frame().set_index("Dataset")
    # CIC-IDS2017's scan, XSS, SQL injection and Heartbleed. IoT-23 scans from inside; NSL-KDD has no times.
    assert frame.loc["cic-ids2017", "Early rows"] == 158_930 + 652 + 21 + 11
    assert not {"iot-23", "nsl-kdd"} & set(frame.index)
    assert frame.loc["cse-cic-ids2018", ["Times", "IPs", "Pcaps"]].fillna("").tolist() == ["yes", "", "yes"]


def test_a_technique_includes_its_sub_techniques_and_other_variants(cli):
    assert "cic-ids2017" in ids(cli, "--technique", "t1110")
    (row,) = attackmap.datasets(technique="T1113").datasets
    assert (row.id, row.variant) == ("cicapt-iiot2024", "phase2-ability")


def test_alternative_readings_count_only_when_asked_for(cli):
    assert "iot-23" not in ids(cli, "--tactic", "Reconnaissance")
    assert "iot-23" in ids(cli, "--tactic", "Reconnaissance", "--contested")


@pytest.mark.parametrize(
    ("key", "first"), [("rows", "iot-23"), ("impact", "cic-ddos2019"), ("tactics", "uwf-zeekdatafall22")]
)
def test_sorting(cli, key, first):
    assert ids(cli, "--sort", key)[0] == first


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--tactic", "Impakt"], "Did you mean Impact"),
        (["--technique", "T9999"], "not a technique"),
        (["--sort", "yaer"], "Did you mean year"),
    ],
)
def test_bad_conditions_exit_2(cli, options, message):
    run = cli("datasets", *options)
    assert run.code == 2 and message in run.err


def test_reports(cli):
    assert re.search(
        r"none of its \d+ datasets from 2999 on", cli("datasets", "--since", "2999", "--all").out
    )
    assert cli("datasets", "--part", "variants", "--format", "csv").out.count("\nunsw-nb15,") == 3
    assert attackmap.datasets(tactic="TA0042").to_frame()["Resource Development rows"].tolist() == [
        3,
        275_471,
    ]


def test_a_handful_of_rows_is_named_and_can_be_left_out(cli):
    # UWF-ZeekData22 has four flows of Lateral Movement, and CICAPT-IIoT2024 no confirmed counts.
    asked = ("datasets", "--tactic", "lateral-movement", "--format", "json")
    assert "uwf-zeekdata22" in cli(*asked).json["verdict"]
    ids = {row["id"] for row in cli(*asked, "--min-rows", "80").json["datasets"]}
    assert "scvic-apt-2021" in ids
    assert not {"uwf-zeekdata22", "cicapt-iiot2024"} & ids
    assert cli("datasets", "--min-rows", "80").code == 2
