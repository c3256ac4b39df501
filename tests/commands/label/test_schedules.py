"""Every form of schedule, its clocks and its faults."""

import json
import random
from datetime import UTC, date, datetime, time

import pandas as pd
import pytest
import xlsxwriter
from labelling import RUN, flow, labelled, labels

from attackmap import AttackmapError
from attackmap.commands.label.options import LabelOptions
from attackmap.commands.label.schedule_files import read_schedule

CSV = """start,end,attacker,victim,technique,port
2026-03-02 10:00:00,2026-03-02 10:05:00,10.0.0.1,10.0.1.1,T1046,22
"""
YAML = """format: 1
runs:
  - start: 2026-03-02 10:00:00
    end: 2026-03-02T10:05:00
    attacker: [10.0.0.1]
    victim: 10.0.1.1/32
    technique: T1046
    port: 22
"""
FORMS = {
    "plain.csv": CSV,
    "runs.yaml": YAML,
    "runs.json": json.dumps([RUN | {"port": 22}]),
    "typed.csv": "\ufeffLab runs;;\r\n\r\nTechnique ID;Src IP;Target;Start time;End;Port;Tactic;Note\r\n"
    "t1046 (scan);10.0.0.1;10.0.1.1;2 March 2026 10:00;2 March 2026 10:05 AM;22.0;Discovery;ok\r\n"
    ";;;;;;;\r\n",
    "dated.tsv": "date\tstart\tend\tattacker\tvictim\ttechnique\tport\n"
    "2026-03-02\t10:00\t10:05\t10.0.0.1\t10.0.1.1\tNetwork Service Discovery\t22\n",
}


def micros(text):
    return round(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp() * 1e6)


def given(**options):
    return LabelOptions(schedule=None, out="", **options)


@pytest.fixture
def read(tmp_path, knowledge):
    def call(name, text, **options):
        (tmp_path / name).write_bytes(text.encode())
        return read_schedule(tmp_path / name, knowledge, given(**options))

    return call


def check_the_scan(schedule):
    [run] = schedule.runs
    assert (run.start, run.end) == (micros("2026-03-02 10:00"), micros("2026-03-02 10:05"))
    assert (run.tactic, run.technique, run.ports) == ("TA0007", "T1046", ((22, 22),))
    assert (run.attacker, run.victim) == (((0x0A000001, 0x0A000001),), ((0x0A000101, 0x0A000101),))
    assert not schedule.zoned


@pytest.mark.parametrize("name", FORMS)
def test_text_forms(read, name):
    check_the_scan(read(name, FORMS[name]))


def test_excel_with_a_date_and_times_of_day(tmp_path, knowledge):
    cells = RUN | {"date": date(2026, 3, 2), "start": time(10), "end": time(10, 5), "port": 22}
    with xlsxwriter.Workbook(tmp_path / "runs.xlsx", {"default_date_format": "hh:mm"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, list(cells))
        sheet.write_row(1, 0, list(cells.values()))
    check_the_scan(read_schedule(tmp_path / "runs.xlsx", knowledge, given()))


def test_excel_and_frames(tmp_path, knowledge):
    cells = RUN | {"start": datetime(2026, 3, 2, 10), "end": datetime(2026, 3, 2, 10, 5), "port": 22}
    with xlsxwriter.Workbook(tmp_path / "runs.xlsx", {"default_date_format": "dd/mm/yy hh:mm"}) as book:
        sheet = book.add_worksheet()
        for row, values in ((0, ["Runs of March"]), (2, cells), (3, cells.values())):
            sheet.write_row(row, 0, list(values))
    for source in (tmp_path / "runs.xlsx", pd.DataFrame([cells])):
        check_the_scan(read_schedule(source, knowledge, given()))


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.csv", "\n\n" + CSV.replace("T1046", "T9999"), "line 4: 'T9999' is not one technique"),
        ("a.csv", CSV.replace("10:05", "09:05"), "before it starts"),
        ("a.csv", CSV.replace("10.0.1.1", "10.0.1.300"), "'10.0.1.300' is not an address"),
        ("a.csv", CSV.replace("10.0.1.1", ""), "names no victim"),
        ("a.csv", CSV.replace("10.0.1.1", "10.0.1.1,10.0.1.2"), "more cells than the header"),
        ("a.csv", CSV.replace(",22", ",70000"), "not a port"),
        ("a.csv", CSV.replace("2026-03-02 10:05:00", ""), "has no end"),
        ("a.csv", CSV.replace("2026-03-02", "02/03/2026"), "day first or month first"),
        ("a.csv", CSV.replace("10:05:00", "10:05:00Z"), "some do not"),
        (
            "a.csv",
            CSV.replace("port", "tactic").replace(",22", ",Impact"),
            "belongs to TA0007, not to TA0040",
        ),
        ("a.csv", CSV.replace("port", "label").replace(",22", ",Benign"), "cannot be labelled"),
        ("a.csv", CSV.replace("port", "schedule_format").replace(",22", ",2"), "upgrade"),
        ("a.csv", "a,b\n1,2\n", "no row names the columns"),
        ("a.yaml", YAML.replace("format: 1", "format: 2"), "upgrade"),
        ("a.yaml", YAML.replace("port", "prot"), "line 3: 'prot' is not a known key"),
        ("a.json", '[{"attack_metadata": 3}]', "not a whole Caldera event log"),
        ("a.json", '{"schema": "attackmap.plan/1"}', "--format schedule"),
        ("a.json", '[{"start": ', "not whole JSON"),
    ],
)
def test_faults_are_named(read, name, text, said):
    with pytest.raises(AttackmapError, match=said):
        read(name, text)


def test_all_faults_come_at_once(read):
    with pytest.raises(AttackmapError, match=r"(?s)line 2: .*line 3: "):
        read("a.csv", CSV.replace("T1046", "T0") + CSV.splitlines()[1].replace(",22", ",ssh"))


@pytest.mark.parametrize(
    ("technique", "tactic", "expected"),
    [
        ("T1078", "", ("TA0001;TA0003;TA0004;TA0005", "T1078")),
        ("T1078", "initial-access", ("TA0001", "T1078")),
        ("T1562.004", "TA0005", ("TA0112", "T1686")),
        ("T1027", "Defense Evasion", ("TA0005", "T1027")),
        ("", "Impact", ("TA0040", None)),
    ],
)
def test_tactics(knowledge, technique, tactic, expected):
    [run] = read_schedule([RUN | {"technique": technique, "tactic": tactic}], knowledge, given()).runs
    assert (run.tactic, run.technique) == expected


def test_a_zone_on_one_side_needs_the_users_word(tmp_path):
    epoch, zoned = (
        [flow(str(micros("2026-03-02 09:01") // 10**6))],
        [RUN | {key: RUN[key] + "Z" for key in ("start", "end")}],
    )
    for flows, runs in ((epoch, [RUN]), ([flow()], zoned)):
        with pytest.raises(AttackmapError, match="timezone="):
            labels(tmp_path, flows, runs)
    assert not (tmp_path / "out.csv").exists()
    for zone in ("Europe/Berlin", "+01:00", "utc+1"):
        assert labels(tmp_path, epoch, timezone=zone) == ["T1046"]
    assert labels(tmp_path, [flow("05:01:00"), flow()], zoned, timezone="America/New_York") == [
        "T1046",
        "benign",
    ]
    assert labels(tmp_path, [flow("09:01:00")], timezone="UTC", schedule_timezone="Europe/Paris") == ["T1046"]


def test_the_hour_that_clocks_repeat_is_not_guessed(tmp_path):
    flows = [flow("2026-10-25 02:30:00"), flow("2026-10-25 04:30:00")]
    assert labels(tmp_path, flows, timezone="Europe/Berlin") == ["unlabelled", "benign"]


def test_a_stockpile_id_with_a_leading_blank_takes_its_victim(shared, knowledge, tmp_path):
    log = (shared / "planning/caldera-event-log.example.json").read_text("utf-8")
    (tmp_path / "log.json").write_text(log.replace('"T1018"', '" T1564.001"'))
    hosts = {"lab-linux-1": "192.0.2.10", "LAB-WIN-1": "192.0.2.20"}
    options = given(host=hosts, victim={"": "any", "T1564": "none"})
    assert len(read_schedule(tmp_path / "log.json", knowledge, options).runs) == 3


def test_caldera_event_log(shared, knowledge):
    log = shared / "planning/caldera-event-log.example.json"
    hosts = {"lab-linux-1": "192.0.2.10", "LAB-WIN-1": "192.0.2.20"}
    with pytest.raises(AttackmapError, match="host='lab-linux-1=ADDRESS'"):
        read_schedule(log, knowledge, given())
    with pytest.raises(AttackmapError, match="victim="):
        read_schedule(log, knowledge, given(host=hosts))
    schedule = read_schedule(log, knowledge, given(host=hosts, victim={"": "any"}))
    assert [run.technique for run in schedule.runs] == ["T1046", "T1018", "T1046", "T1685.005"]
    first = schedule.runs[0]
    assert (first.start, first.end) == (micros("2026-03-02 10:00:20"), micros("2026-03-02 10:00:50.999999"))
    assert schedule.zoned
    assert any("1 step" in note for note in schedule.notes)
    fewer = read_schedule(log, knowledge, given(host=hosts, victim={"": "any", "T1070": "none"}))
    assert len(fewer.runs) == 3


def test_atomic_log_runs_in_utc_for_its_timeout(shared, tmp_path):
    log = shared / "planning/atomic-execution-log.example.csv"
    times = ["11:01:59", "11:02:01", "13:00:30"]
    flows = [flow(f"2026-03-02T{at}Z", "192.0.2.10", duration=0) for at in times]
    report, rows = labelled(tmp_path, flows, log, victim="10.0.1.0/24")
    assert [row["attack_label"] for row in rows] == ["T1046", "benign", "benign"]
    assert any("2 min" in note for note in report.notes)
    assert labels(tmp_path, flows, log, victim="any", run_seconds=150)[1] == "T1046"
    until_the_next = labelled(tmp_path, flows, log, victim="any", run_seconds=3600)[0].runs[0]
    assert until_the_next.end == "2026-03-02T11:09:59.999999Z"


REPORT = {
    "host_group": [{"paw": "a", "host": "kali", "host_ip_addrs": ["10.0.0.1"]}],
    "steps": {
        "a": {
            "steps": [
                {
                    "delegated": "2026-03-02T10:00:00Z",
                    "run": end,
                    "attack": {"technique_id": "T1133", "tactic": "persistence"},
                }
                for end in ("2026-03-02T10:05:00Z", None)
            ]
        }
    },
}
ATTIRE = {
    "attire-version": "1.1",
    "execution-data": {"target": {"host": "kali", "ip": "10.0.0.1"}},
    "procedures": [
        {
            "mitre-technique-id": "T1046",
            "steps": [{"time-start": "2026-03-02T10:00:00.000Z", "time-stop": "2026-03-02T10:05:00.000Z"}],
        }
    ],
}


@pytest.mark.parametrize(("log", "tactic"), [(REPORT, "TA0003"), (ATTIRE, "TA0007")])
def test_logs_that_know_their_hosts(read, log, tactic):
    [run] = read("log.json", json.dumps(log), victim={"": "any"}).runs
    assert (run.tactic, run.attacker) == (tactic, ((0x0A000001, 0x0A000001),))
    assert (run.start, run.end) == (micros("2026-03-02 10:00"), micros("2026-03-02 10:05:00.999999"))


def report(*steps, technique="T1046"):
    """Each step is the minutes and seconds past ten at which it was queued, begun and answered."""
    keys = ("delegated", "agent_reported_time", "run")
    own = [
        {key: f"2026-03-02T10:{at}Z" for key, at in zip(keys, step, strict=True)}
        | {"attack": {"technique_id": technique}}
        for step in steps
    ]
    return json.dumps(REPORT | {"steps": {"a": {"steps": own}}})


@pytest.mark.parametrize(("begun", "first"), [("07:27", "03:20"), ("07:29", "03:14"), ("07:23", "03:14")])
def test_an_agents_clock_counts_only_if_it_agrees_with_the_servers(read, begun, first):
    log = report(("03:14", "03:20", "03:27"), ("07:24", begun, "07:28"))
    schedule = read("log.json", log, victim={"": "any"})
    assert schedule.runs[0].start == micros(f"2026-03-02 10:{first}")
    assert any("clock of 1 agent" in note for note in schedule.notes) == (first == "03:14")


def test_a_manual_command_in_a_log_names_its_way_out(read):
    with pytest.raises(AttackmapError, match="victim='auto-generated=none'"):
        read("log.json", report(("03:14",) * 3, technique="auto-generated"), victim={"": "any"})


def test_a_victim_for_a_technique_that_never_ran_is_reported(read):
    notes = read("log.json", json.dumps(REPORT), victim={"": "any", "T1313": "none"}).notes
    assert "--victim T1313 had no effect" in notes[-1]


ATOMIC = """"Execution Time (UTC)","Technique","Hostname","IP Address"
"2026-03-02T10:00:00Z","T1046","one","10.0.0.1"
"2026-03-02T10:10:00Z","T1018","one","10.0.0.1"
"""


@pytest.mark.parametrize(
    "log", [ATOMIC.replace('"one"', '"two"', 1), ATOMIC.replace("10.0.0.1", "System.Object[]")]
)
def test_an_atomic_log_asks_for_addresses_that_are_not_its_hosts(read, log):
    with pytest.raises(AttackmapError, match="host='one=ADDRESS'"):
        read("log.csv", log, victim={"": "any"})


def test_a_hosts_next_test_ends_the_last_in_any_letter_case(read):
    runs = read("log.csv", ATOMIC.replace("one", "ONE", 1), victim={"": "any"}, run_seconds=900).runs
    assert runs[0].end == micros("2026-03-02 10:09:59.999999")


def test_an_atomic_log_is_in_utc_whatever_the_flows_zone(read):
    runs = read("log.csv", ATOMIC.replace("Z", ""), victim={"": "any"}, timezone="Asia/Tokyo").runs
    assert runs[0].start == micros("2026-03-02 10:00")


def test_a_folder_of_logs_is_one_schedule_whose_runs_stay_apart(tmp_path, knowledge):
    options = given(victim={"": "any"})
    for name, log in (("a.json", ATTIRE), ("b.json", ATTIRE), ("c.json", REPORT), ("README", "")):
        (tmp_path / name).write_text(json.dumps(log))
    runs = read_schedule(tmp_path, knowledge, options).runs
    assert [run.id for run in runs] == ["a.json/run-1", "b.json/run-1", "c.json/run-1"]
    (tmp_path / "d.csv").write_text(CSV)
    with pytest.raises(AttackmapError, match="mixes"):
        read_schedule(tmp_path, knowledge, options)


TEXTS = FORMS | {"report.json": json.dumps(REPORT), "attire.json": json.dumps(ATTIRE), "atomic.csv": ATOMIC}


@pytest.mark.parametrize("name", TEXTS)
def test_a_damaged_schedule_is_read_or_refused(read, name):
    text = TEXTS[name]
    dice, refused = random.Random(name), 0
    pieces = [*',"\n:-/[{\x00²* ', "", "9" * 30, "any", "::", "null"]
    for _ in range(20):
        at = dice.randrange(len(text))
        try:
            runs = read(
                name, text[:at] + dice.choice(pieces) + text[at + dice.randrange(6) :], victim={"": "any"}
            ).runs
        except AttackmapError:
            refused += 1
        else:
            assert all(run.start <= run.end and run.attacker and run.victim for run in runs)
    assert refused


def test_a_large_table_is_refused_before_it_is_split_into_cells(tmp_path, knowledge):
    (tmp_path / "long.csv").write_text(CSV + "x\n" * 500_000)
    (tmp_path / "wide.csv").write_text(CSV + ("," * 1000 + "\n") * 10_000)
    for source in (tmp_path / "long.csv", tmp_path / "wide.csv", pd.DataFrame({"start": range(500_000)})):
        with pytest.raises(AttackmapError, match="500,000 lines or 10,000,000 cells"):
            read_schedule(source, knowledge, given())
