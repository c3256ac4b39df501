import csv
import io
import re
from collections import Counter
from itertools import combinations

import pytest
import yaml
from attack_flows import stix_flow
from labelling import capture, flow
from scipy.stats import binomtest

import attackmap
from attackmap import AttackmapError
from attackmap.commands.relevance.targets import catalogued
from attackmap.report.formats import render

STAGES = ["early", "middle", "late"]


@pytest.fixture(scope="module")
def own_capture():
    return attackmap.plan("cic-ids2017", reuse=False, budget=100)


def test_tool_transfer_and_remote_services_lead_for_cic_ids2017(knowledge):
    plan = attackmap.plan("cic-ids2017", reuse=False)
    assert [capture.technique for capture in plan.collect[:2]] == ["T1105", "T1021"]
    assert [one.intrusions for one in plan.wanted[:2]] == [21, 13]
    assert all(one.visibility in ("network", "partial") for one in plan.wanted)
    for visibility in ("network", "partial"):
        counts = [one.intrusions_before_damage for one in plan.wanted[:10] if one.visibility == visibility]
        assert counts == sorted(counts, reverse=True)
    # Command and Control is present, and still lacks its commonest technique.
    assert not {"TA0011", "TA0040", "TA0006"} & set(plan.gaps)
    assert {"TA0008", "TA0010"} <= set(plan.gaps) <= {capture.tactic for capture in plan.collect}
    stages = [STAGES.index(knowledge.stage_of(tactic)) for tactic in plan.gaps]
    assert stages == sorted(stages)
    unseen = {entry.tactic for entry in plan.hard_to_see}
    assert "TA0042" in unseen
    assert not unseen & {*plan.gaps, *(capture.tactic for capture in plan.collect)}


def test_the_plan_buys_what_relevance_then_finds():
    plan = attackmap.plan("cic-ids2017")
    assert plan.gain.before.tested_share == attackmap.relevance("cic-ids2017").tested_share
    reused = [f"{one.id}:{one.variant}" for one in plan.reuse]
    captured = {capture.technique: 100 for capture in plan.collect}
    # Relevance also counts what the added datasets hold under their primary mappings alone.
    assert plan.gain.after.tested_steps <= attackmap.relevance("cic-ids2017", captured, *reused).tested_steps

    own = attackmap.plan("cic-ids2017", reuse=False)
    captured = {capture.technique: 100 for capture in own.collect}
    assert own.gain.after.tested_share == attackmap.relevance("cic-ids2017", captured).tested_share
    assert own.gain.after.tested_share > own.gain.before.tested_share


def test_a_technique_with_too_few_runs_is_not_enough():
    plan = attackmap.plan(reuse=False, budget=30)
    assert [(one.technique, one.runs) for one in plan.collect] == [("T1105", 26), ("T1021", 4)]
    by_tactic = {one.tactic: (one.captured, one.short) for one in plan.balance}
    assert (by_tactic["TA0011"], by_tactic["TA0008"]) == ((1, 0), (0, 1))
    assert plan.gain.after.tested_steps == 47
    assert "4 of 26 runs" in str(plan)


def test_the_suggested_margin_funds_every_technique():
    note = attackmap.plan(reuse=False, budget=100).notes[-1]
    plan = attackmap.plan(reuse=False, budget=100, margin=float(re.search(r"--margin (\S+)", note)[1]))
    assert {one.runs for one in plan.wanted} == {plan.settings.runs_needed}


def test_the_users_own_techniques_come_first_and_must_be_visible(cli):
    plan = attackmap.plan("cic-ids2017", technique=["T1572", "port knocking"], budget=60)
    assert [(one.technique, one.runs) for one in plan.collect[:2]] == [("T1572", 26), ("T1205.001", 26)]
    assert any(one.follows is None and one.steps[0].technique == "T1205.001" for one in plan.scenarios)
    refused = cli("plan", "--technique", "T1003")
    assert (refused.code, "--technique T1003.006" in refused.err) == (2, True)
    assert cli("plan", "--technique", "T1003.006").code == 0


def test_top_and_per_gap_limit_the_ranking():
    everything = ["Reconnaissance", "Initial Access", "Execution", "Persistence", "Credential Access"]
    everything += [
        "Discovery",
        "Lateral Movement",
        "Collection",
        "Command and Control",
        "Exfiltration",
        "Impact",
    ]
    have = dict.fromkeys(everything, 100)
    assert [one.technique for one in attackmap.plan(have, top=2).wanted] == ["T1105", "T1566"]
    assert set(Counter(one.tactic for one in attackmap.plan(have, per_gap=1).wanted).values()) == {1}


def test_no_fewer_datasets_would_do_and_adding_them_gives_their_techniques():
    plan = attackmap.plan()
    closable = [set(one.held_by) for one in plan.wanted if one.held_by]
    assert all(holders & set(plan.datasets) for holders in closable)
    distinct = {tuple(id in holders for holders in closable): id for id in set().union(*closable)}
    smaller = combinations(distinct.values(), len(plan.datasets) - 1)
    assert not any(all(holders & set(fewer) for holders in closable) for fewer in smaller)
    after = attackmap.plan([f"{dataset.id}:{dataset.variant}" for dataset in plan.reuse])
    assert not {one.technique for one in after.wanted} & {one.technique for one in plan.wanted if one.held_by}
    assert {one.technique for one in plan.collect} == {
        one.technique for one in plan.wanted if not one.held_by
    }


def test_only_uncontested_rows_are_reused():
    reuse = attackmap.plan(min_rows=1000).reuse
    assert reuse
    for dataset in reuse:
        labels = [
            label for label in attackmap.audit(f"{dataset.id}:{dataset.variant}").labels if label.readings
        ]
        for technique, rows in dataset.techniques.items():
            named = (
                label
                for label in labels
                if all(any((p.technique or "").startswith(technique) for p in r) for r in label.readings)
            )
            assert sum(label.rows for label in named) == rows >= 1000


def test_the_plan_and_the_audits_agree_on_what_is_held(knowledge):
    audits = [
        attackmap.audit(f"{dataset.id}:{one.id}")
        for dataset in catalogued(knowledge)
        for one in dataset.variants
        if one.counts
    ]
    plan = attackmap.plan()
    for gap in plan.gap_details:
        held = [(audit.dataset, one) for audit in audits for one in audit.tactics if one.id == gap.tactic]
        testable = {id for id, tactic in held if tactic.presence == "present"}
        assert testable == {*gap.held_by, *gap.disputed_in}
        assert set(gap.held_by) == {id for id, tactic in held if tactic.firm}
        assert (gap.tactic in plan.not_public) == (not testable)


@pytest.mark.parametrize(("category", "need"), [("S.2", "has_addresses"), ("T.2", "has_times")])
def test_reused_datasets_can_feed_the_category(category, need):
    reused = attackmap.plan("scvic-apt-2021", category=category, min_rows=2000).reuse
    assert reused
    assert all(getattr(attackmap.audit(f"{one.id}:{one.variant}").about, need) for one in reused)


def test_unmapped_labels_are_named_and_a_mapping_settles_them():
    own = {"stage two": 500, "benign": 500}
    assert any("stage two" in note for note in attackmap.plan(own).notes)
    plan = attackmap.plan([own, "cic-ids2017"], mapping={"stage two": "T1041", "PortScan": "benign"})
    assert not {"TA0010", "TA0043"} & set(plan.gaps)


def test_a_published_result_goes_by_its_id(cli):
    assert cli("plan", "--results", "nsl-kdd-stacking").code == 0


def test_filters(knowledge):
    plan = attackmap.plan(has_times=True, has_captures=True, since=2019)
    assert plan.reuse
    for chosen in plan.reuse:
        dataset = knowledge.dataset(chosen.id)
        assert dataset.has_captures
        assert dataset.year >= 2019
        assert knowledge.variant(dataset, chosen.variant).has_times is not False
    assert attackmap.plan(since=2100).datasets == []


def test_a_handful_of_rows_is_a_gap():
    plan = attackmap.plan({"T1595": 79, "T1190": 80, "benign": 5000})
    causes = {gap.tactic: gap.cause for gap in plan.gap_details}
    assert (causes["TA0043"], "TA0001" in causes) == ("too_few", False)


@pytest.mark.parametrize("budget", [0, 1, 7, 100, 10_000])
def test_scenarios_hold_every_run_within_the_budget(budget):
    plan = attackmap.plan("nsl-kdd", budget=budget)
    steps = [step for scenario in plan.scenarios for step in scenario.steps]
    assert len({step.run for step in steps}) == len(steps) <= budget
    assert bool(steps) == bool(budget)
    assert Counter((s.tactic, s.technique) for s in steps) == {
        (c.tactic, c.technique): c.runs for c in plan.collect
    }


def test_a_scenario_has_the_order_of_the_flow_that_it_names():
    plan = attackmap.plan("cic-ids2017", reuse=False)
    graphs = {one.name: one.graph for one in attackmap.relevance("cic-ids2017").intrusions}
    assert len({scenario.follows for scenario in plan.scenarios}) > 10
    for scenario in plan.scenarios:
        families = [step.technique[:5] for step in graphs[scenario.follows] if step.visible]
        places = [families.index(step.technique[:5]) for step in scenario.steps]
        assert places == sorted(set(places))


def test_one_flow_as_the_threat_gives_its_own_chain(tmp_path):
    steps = [("T1021.001", "TA0008"), ("T1059.001", "TA0002"), ("T1190", "TA0001"), ("T1041", "TA0010")]
    plan = attackmap.plan(reuse=False, threat=stix_flow(tmp_path, steps))
    assert {(one.follows, *(step.technique for step in one.steps)) for one in plan.scenarios} == {
        ("Synthetic", "T1021", "T1190", "T1041")
    }
    assert (plan.gain.before.tested_share, plan.gain.after.tested_share) == (0, 1)


def test_runs_give_the_stated_interval():
    def half_width(runs):
        interval = binomtest(runs // 2, runs).proportion_ci(method="wilson")
        return (interval.high - interval.low) / 2

    plan = attackmap.plan(reuse=False, target=0.5, margin=0.2)
    assert {capture.runs for capture in plan.collect} == {21}
    assert half_width(20) > 0.2 > half_width(22)
    assert len({scenario.pace for scenario in plan.scenarios}) == 3
    assert len({scenario.start_hour // 4 for scenario in plan.scenarios}) == 6
    assert len({(scenario.attacker, scenario.victim) for scenario in plan.scenarios}) == 20


@pytest.mark.parametrize("release", ["15.1", "18.1", "19.1"])
def test_every_release_gives_telemetry(release):
    collect = attackmap.plan(reuse=False, attack=release).collect
    assert len(collect) >= 10
    assert all(capture.telemetry for capture in collect)


def test_a_threat_and_a_category_narrow_the_plan(knowledge):
    plan = attackmap.plan(reuse=False, threat="cozy bear", category="t2")
    assert plan.threat.id == "G0016"
    assert all("T.2" in capture.categories for capture in plan.collect)
    used = {id[:5] for id in knowledge.release.groups["G0016"].techniques}
    assert all(one.technique[:5] in used and "APT29 uses" in one.reason for one in plan.collect)
    assert set(attackmap.plan(category="S.1").gaps) >= {"TA0001", "TA0011"}
    assert "TA0043" in {entry.tactic for entry in attackmap.plan(category="S.1").hard_to_see}


def test_what_a_model_misses_is_a_gap(tmp_path):
    rows = ["label,prediction", *["T1595,0"] * 200, *["T1498,1"] * 200, *["benign,0"] * 200]
    (tmp_path / "model.csv").write_text("\n".join(rows))
    attackmap.evaluate(tmp_path / "model.csv").save(tmp_path / "model.json")
    for name in ("model.csv", "model.json"):
        plan = attackmap.plan(results=tmp_path / name, reuse=False)
        assert (plan.gaps[0], plan.gap_details[0].cause, plan.collect[0].technique) == (
            "TA0043",
            "missed",
            "T1595",
        )
        assert "TA0040" not in plan.gaps
    with pytest.raises(AttackmapError, match="same attack="):
        attackmap.plan(results=tmp_path / "model.json", attack="15.1")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--budget", "-1"], "--budget cannot"),
        (["--margin", "0"], "--margin cannot"),
        (["--margin", "nan"], "--margin cannot"),
        (["--threat", "APT 299"], "Did you mean"),
        (["--category", "Z.9"], "not a category"),
        (["--have", "cic-ids2071"], "cic-ids2017"),
    ],
)
def test_bad_options(cli, arguments, said):
    run = cli("plan", *arguments)
    assert (run.code, said in run.err) == (2, True)


def test_a_saved_plan_and_its_checklist(own_capture, tmp_path):
    own_capture.save(tmp_path / "plan.json")
    assert attackmap.load(tmp_path / "plan.json") == own_capture
    checklist = render(own_capture, "markdown").decode()
    assert all(f"- [ ] {capture.technique} " in checklist for capture in own_capture.collect)
    assert b"<svg" in render(own_capture, "svg")


def test_the_caldera_profile_holds_stockpile_ids_in_order(own_capture, shared):
    abilities = csv.DictReader((shared / "planning/caldera-abilities.csv").read_text("utf-8").splitlines())
    parents = {row["ability_id"]: row["technique"][:5] for row in abilities}
    profile = yaml.safe_load(render(own_capture, "caldera"))
    assert set(profile) == {"id", "name", "description", "atomic_ordering"}
    chained = list(dict.fromkeys(parents[id] for id in profile["atomic_ordering"]))
    run = dict.fromkeys(step.technique for scenario in own_capture.scenarios for step in scenario.steps)
    assert chained == [technique for technique in run if technique in chained]
    assert chained


def test_a_profile_from_an_earlier_plan_stays_in_the_lab_too():
    plan = attackmap.plan(reuse=False, budget=52)
    plan.collect[0].caldera_abilities = ["60f63260-39bb-4136-87a0-b6c2dca799fc"]
    assert b"60f63260" not in render(plan, "caldera") + render(plan, "markdown")


def test_a_filled_in_schedule_is_not_written_over(cli, tmp_path):
    (tmp_path / "runs.csv").write_text("my work")
    assert cli("plan", "--format", "schedule", "--out", tmp_path / "runs.csv").code == 2
    assert (tmp_path / "runs.csv").read_text() == "my work"


def test_from_plan_to_schedule_to_labels_to_audit(own_capture, tmp_path):
    schedule, out = tmp_path / "runs.csv", tmp_path / "flows.csv"
    source = capture(tmp_path, [flow(f"{hour:02}:10:00") for hour in range(24)] * 2)
    schedule.write_bytes(render(own_capture, "schedule"))
    with pytest.raises(AttackmapError, match="no run has a start"):
        attackmap.label(source, schedule=schedule, out=out)

    rows = list(csv.DictReader(io.StringIO(schedule.read_text())))
    for hour, row in enumerate(rows[:12]):
        times = {"start": f"2026-03-02 {hour:02}:00", "end": f"2026-03-02 {hour:02}:30"}
        row.update(times, attacker="10.0.0.1", victim="10.0.1.1")
    with schedule.open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    assert attackmap.label(source, schedule=schedule, out=out).attack_rows == 24

    progress = attackmap.audit(out, plan=own_capture).plan
    made = Counter((row["tactic"], row["technique"]) for row in rows[:12])
    assert Counter({(one.tactic, one.technique): one.captured_runs for one in progress.techniques}) == made
    assert (progress.planned_runs, progress.left_runs, progress.unplanned) == (100, 88, [])


def test_progress_without_run_ids_stays_unknown():
    plan = attackmap.plan(reuse=False, technique="T1110")
    progress = attackmap.audit({"T1110.001": 50, "T1027": 5}, plan=plan).plan
    [guessing] = [one for one in progress.techniques if one.rows]
    assert (guessing.technique, guessing.rows, guessing.captured_runs) == ("T1110", 50, None)
    assert (progress.left_runs, [one.technique for one in progress.unplanned]) == (None, ["T1027"])


def test_plans_that_differ_share_no_run_id():
    plans = (attackmap.plan("nsl-kdd", budget=budget) for budget in (30, 31))
    first, second = ({step.run for one in plan.scenarios for step in one.steps} for plan in plans)
    assert first and second and not first & second
