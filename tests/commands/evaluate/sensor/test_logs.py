"""One synthetic alert in each form of log, and logs that are damaged."""

import gzip
import json

import pytest
from alerting import evaluated, eve, run, written

import attackmap
from attackmap.commands.evaluate.sensor import log_files

TAIL = "[Classification: Misc] [Priority: 3] {TCP} 192.0.2.9:40000 -> 10.0.0.5:22"
SNORT = {"timestamp": "03/02-10:01:00.000000", "proto": "TCP"}
FORMS = {
    "eve": eve(),
    "eve in syslog": f"Mar  2 10:01:05 ids suricata[77]: {eve()}",
    "eve from jq": json.dumps(json.loads(eve()), indent=2),
    "eve as an array": json.dumps([json.loads(eve()), {"event_type": "dns"}]),
    "eve from a search": json.dumps({"hits": {"hits": [{"_source": json.loads(eve())}]}}, indent=1),
    "fast.log": f"03/02/2026-10:01:00.000000  [Drop] [**] [1:1:1] A -> B at 09:00:00 [x] [**] {TAIL}",
    "alert_fast": f'03/02-10:01:00.000000 [**] [1:1:1] "Rule" [**] [AppID: SSH] {TAIL}',
    "Snort 3 with a year": f'26/03/02-10:01:00.000000 [**] [1:1:1] "Rule" [**] {TAIL}',
    "Snort 2 with a year": f"03/02/26-10:01:00.000000  [**] [1:1:1] Rule [**] {TAIL}",
    "syslog": f"Mar  2 10:01:00 ids snort[77]: [1:1:1] Rule {TAIL}",
    "alert_full": "[**] [1:1:1] Rule [**]\n[Priority: 3]\n03/02-10:01:00.000000 "
    "192.0.2.9:40000 -> 10.0.0.5:22\nTCP TTL:64 TOS:0x0 ID:1 IpLen:20 DgmLen:40\n******S* Seq: 0x1\n",
    "alert_json": json.dumps(SNORT | {"src_ap": "10.0.0.5:22", "dst_ap": "192.0.2.9:40000", "rule": "1:1:1"}),
    "alert_json with other fields": json.dumps(
        SNORT | {"src_addr": "192.0.2.9", "dst_addr": "10.0.0.5", "src_port": 4, "dst_port": 22, "sid": 1}
    ),
    "alert_csv": "03/02-10:01:00.000000, 7, TCP, raw, 82, C2S, 192.0.2.9:40000, 10.0.0.5:22, 1:1:1, allow",
    "reordered csv": '1:1:1, "Rule, 10.9.9.9", 10.0.0.5:22, TCP, 192.0.2.9:4, 03/02-10:01:00.000000',
    "csv with seconds": '1772445660, 03/02-05:01:00.0, 10.0.0.5, 22, 192.0.2.9, 139, TCP, 1, 1, "A"',
    "csv with seconds alone": '1772445660;10.0.0.5;22;192.0.2.9;139;TCP;1;1;"A"',
    "Snort 2's csv": '03/02-10:01:00.000000 ,1,1,1,"A rule",TCP,192.0.2.9,4,10.0.0.5,22,00:11:22:33:44:55,',
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_alert(tmp_path, form, newline):
    (tmp_path / "log").write_bytes(gzip.compress(f"\ufeff{FORMS[form]}\n".replace("\n", newline).encode()))
    runs = [run(port=22, protocol="tcp"), run(port=80), run(protocol="udp")]
    sensor = attackmap.evaluate(alerts=tmp_path / "log", schedule=runs, timezone="UTC").sensor
    assert [(one.signatures, one.delay_s) for one in sensor.runs] == [
        ({"1:1": 1}, 60),
        ({}, None),
        ({}, None),
    ]
    assert (sensor.alerts, sensor.unreadable) == (1, [])


@pytest.mark.parametrize(
    "ends",
    [
        "{TCP} 2001:0db8:0000:0000:0000:0000:0000:0001:40000 -> 2001:0db8:0000:0000:0000:0000:0000:0002:22",
        "{TCP} 2001:db8::1:40000 -> 2001:db8::2:22",
        "{TCP} [2001:db8::1]:40000 -> [2001:db8::2]:22",
        "{IPv6-ICMP} 2001:0db8:0000:0000:0000:0000:0000:0001:128 -> 2001:db8:0:0:0:0:0:2:0",
        "{ICMP} 2001:db8::1 -> 2001:db8::2",
    ],
)
def test_ipv6_with_and_without_ports(tmp_path, ends):
    line = f"03/02-10:01:00.1 [**] [1:1:1] Rule [**] [Priority: 3] {ends}"
    runs = [run(attacker="2001:db8::1", victim="2001:db8::2")]
    assert evaluated(tmp_path, [line], runs, timezone="UTC").sensor.true_alerts == 1


def test_the_year_turns_with_the_truth(tmp_path):
    lines = [
        f"{day}-{time}.000001 [**] [1:1:1] Rule [**] {TAIL}"
        for day, time in (("01/01", "00:01:00"), ("12/31", "23:59:00"))
    ]
    runs = [run() | {"start": "2025-12-31 23:58", "end": "2026-01-01 00:02"}]
    assert evaluated(tmp_path, lines, runs).sensor.true_alerts == 2
    with pytest.raises(attackmap.AttackmapError, match="have no year"):
        evaluated(tmp_path, lines, [runs[0] | {"end": "2027-01-02 00:00"}])


def test_a_missing_zone_is_asked_for_and_the_offered_option_works(tmp_path):
    with pytest.raises(attackmap.AttackmapError, match="timezone='UTC'"):
        evaluated(tmp_path, [FORMS["fast.log"]])
    late = FORMS["fast.log"].replace("-10:", "-11:")
    assert evaluated(tmp_path, [late], alerts_timezone="Europe/Berlin").sensor.true_alerts == 1


def test_snorts_seconds_need_no_zone_or_year(tmp_path):
    line = json.dumps(
        json.loads(FORMS["alert_json"]) | {"seconds": 1772445660, "timestamp": "03/02-05:01:00.25"}
    )
    assert evaluated(tmp_path, [line]).sensor.runs[0].delay_s == 60.25


@pytest.mark.parametrize("block_bytes", [500, 1 << 20])
def test_what_cannot_be_read_is_counted_with_its_place(tmp_path, monkeypatch, block_bytes):
    monkeypatch.setattr(log_files, "BATCH_BYTES", block_bytes)
    lines = [
        eve(),
        eve()[:70],
        "",
        eve(timestamp="soon"),
        eve(source="kali"),
        "\0\0" + eve("10:02:00"),
        "text",
    ]
    result = evaluated(tmp_path, [*lines, '{"event_type": "stats"}', FORMS["fast.log"][:-14]], timezone="UTC")
    assert [(line.file, line.line) for line in result.sensor.unreadable] == [
        ("eve.json", n) for n in (2, 4, 5, 7, 9)
    ]
    assert (result.sensor.alerts, result.sensor.unreadable_lines) == (2, 5)
    assert "it is not whole JSON" in str(result)
    assert result.verdict.startswith("Most of the log cannot be read")
    assert not attackmap.evaluate(result, max_false_alerts=10).passed


@pytest.mark.parametrize("lines", [[], [""], ["[]"], ['{"timestamp": "x", "event_type": "stats"}']])
def test_a_log_without_alerts_is_a_sensor_that_saw_nothing(tmp_path, lines):
    result = evaluated(tmp_path, lines, min_recall=0.5)
    assert (result.sensor.alerts, result.sensor.runs[0].state, result.passed) == (0, "silent", False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a,b\n1,2\n", "line 1: it is no alert"),
        (b"1772445660,10.0.0.5,22,192.0.2.9,139,tcp\n", "line 1: it is no alert"),
        (b'{"ts": 1, "uid": "C1"}\n', "no line is an alert"),
        (b"#separator \\x09\n#fields\tts\tuid\n1\tC1\n", "not one of notices"),
        (b"\xd4\xc3\xb2\xa1" + bytes(40), "packet capture"),
        (eve().encode("utf-16"), "UTF-16"),
    ],
)
def test_another_kind_of_file_is_not_a_silent_sensor(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(attackmap.AttackmapError, match=cause):
        attackmap.evaluate(alerts=tmp_path / "file", schedule=[run()])


def test_only_a_drop_event_repeats_its_alert(tmp_path):
    lines = [eve(), eve("10:02:00", event_type="drop"), eve("10:03:00", event_type="Alert ")]
    assert evaluated(tmp_path, lines).sensor.alerts == 2


def test_duplicates_count_once_and_other_packets_apart(tmp_path):
    lines = [eve("10:01:00.5", pcap_cnt=packet) for packet in (1, 1, 2)]
    sensor = evaluated(tmp_path, lines).sensor
    assert (sensor.alerts, sensor.duplicate_alerts) == (2, 1)
    assert evaluated(tmp_path, [FORMS["syslog"]] * 3, timezone="UTC").sensor.alerts == 3


def test_a_folder_is_one_sensor_and_several_logs_are_several(tmp_path):
    first, second = written(tmp_path, [eve()]), written(tmp_path, [eve("10:02:00")], "eve.json.1")
    written(tmp_path, ["Counter | Total"], "stats.log")
    result = attackmap.evaluate(alerts=tmp_path, schedule=[run()])
    assert result.sensor.alerts == 2
    assert "stats.log" in result.notes[0]
    assert len(attackmap.evaluate(alerts=[first, second], schedule=[run()]).models) == 2
    assert attackmap.evaluate(alerts=[first, second], schedule=[run()], pool=True).sensor.alerts == 2


@pytest.mark.parametrize("line", ["\n", "x\n"])
def test_too_many_lines_without_an_alert_are_refused(tmp_path, monkeypatch, line):
    monkeypatch.setattr("attackmap.io.limits.MOST_SKIPPED", 100)
    (tmp_path / "log").write_text(f"{eve()}\n" + line * 101)
    with pytest.raises(attackmap.AttackmapError, match="past the limit"):
        attackmap.evaluate(alerts=tmp_path / "log", schedule=[run()])


def test_an_alert_on_a_packet_without_addresses_counts(tmp_path):
    blank = json.loads(eve()) | {"src_ip": "", "dest_ip": "", "src_port": 0, "dest_port": 0, "proto": ""}
    (tmp_path / "log").write_text(f"{eve()}\n{json.dumps(blank)}\n")
    sensor = attackmap.evaluate(alerts=tmp_path / "log", schedule=[run()], timezone="UTC").sensor
    assert (sensor.alerts, sensor.true_alerts, sensor.unreadable) == (2, 1, [])
