import json
import tarfile
from collections import Counter

import networkx as nx
import pytest
from attack_flows import stix_flow, stix_objects
from hypothesis import given
from hypothesis import strategies as st

from attackmap import AttackmapError
from attackmap.core.resources import DATA
from attackmap.knowledge.attack_flow import MOST_ACTIONS, Action, Flow, read_flows
from attackmap.knowledge.intrusion_corpus import corpus_text
from attackmap.knowledge.intrusions import documented, from_flow
from attackmap.knowledge.threats import named_threats


@pytest.fixture(scope="module")
def corpus(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("flows")
    with tarfile.open(shared / "incidents/attack-flow-corpus.tar.gz") as archive:
        for member in (member for member in archive if member.isfile()):
            (folder / member.name.rpartition("/")[2]).write_bytes(archive.extractfile(member).read())
    return folder


def counts(intrusion):
    return {
        "name": intrusion.name,
        "actions": intrusion.actions,
        "steps": len(intrusion.steps),
        "steps_before_damage": sum(step.before_damage for step in intrusion.steps),
        "techniques": Counter(step.technique for step in intrusion.steps),
    }


def one_threat(knowledge, name):
    [intrusion] = named_threats(knowledge, [name]).intrusions
    return intrusion


def test_the_files_and_the_shipped_flows_give_the_expected_counts(shared, corpus, knowledge):
    shipped = {one.name: counts(one) for one in documented(knowledge)}
    for expected in json.loads((shared / "incidents/expected.json").read_text("utf-8")):
        [flow] = read_flows(corpus / expected["file"])
        found = counts(from_flow(flow, knowledge))
        assert found == {key: expected[key] for key in found}
        if expected["steps"] and expected["scope"] != "emulation-plan":
            assert shipped.pop(flow.name) == found
    assert not shipped


def test_the_shipped_file_is_what_its_command_writes(corpus):
    assert corpus_text(corpus, "295d20d27cef") == (DATA / "intrusions.yaml").read_text("utf-8")


def test_a_folder_of_flows_says_what_it_leaves_out(corpus, knowledge):
    threats = named_threats(knowledge, [str(corpus)])
    assert len(threats.intrusions) == 38
    assert any(note.startswith("OpenClaw.afb: left out 18 of 18") for note in threats.notes)


def test_the_stix_example_with_its_conditions_and_an_id_without_its_t(shared, knowledge):
    intrusion = one_threat(knowledge, shared / "incidents/attack-flow-example.json")
    assert (intrusion.name, intrusion.author) == ("Example Flow", "John Doe")
    assert [(step.technique, step.depth, step.leads_to) for step in intrusion.steps] == [
        ("T1583.002", 0, [3]),
        ("T1583.003", 0, [3]),
        ("T1589.002", 0, [3]),
        ("T1598.003", 1, [4]),
        ("T1190", 2, []),
    ]


def test_the_builders_earlier_format(tmp_path, knowledge):
    def shape(id, template, children=(), **properties):
        return {"id": id, "template": template, "children": children, "properties": list(properties.items())}

    objects = [
        shape("late", "action", ["in"], technique_id="T1105"),
        shape("first", "action", ["out"], technique_id="T1486"),
        shape("out", "@__builtin__anchor", ["source"]),
        shape("in", "@__builtin__anchor", ["target"]),
        shape("line", "@__builtin__line_vertical_elbow", ["source", "handle", "target"]),
    ]
    (tmp_path / "old.afb").write_text(json.dumps({"version": "2.1.0", "objects": objects, "location": {}}))
    steps = one_threat(knowledge, tmp_path / "old.afb").steps
    assert [(step.technique, step.before_damage) for step in steps] == [("T1486", False), ("T1105", False)]


KINDS = [("T1105", "TA0011"), ("T1486", None), ("T1078", "TA0003"), (None, "TA0040"), (None, None)]


@given(st.lists(st.sampled_from(KINDS), min_size=1, max_size=9), st.data())
def test_damage_and_order_agree_with_networkx(knowledge, kinds, data):
    nodes = st.integers(0, len(kinds) - 1)
    graph = nx.DiGraph(list(data.draw(st.sets(st.tuples(nodes, nodes), max_size=12))))
    graph.add_nodes_from(range(len(kinds)))
    actions = [Action(*kind, list(graph[at])) for at, kind in enumerate(kinds)]
    steps = from_flow(Flow(name="Synthetic", actions=actions), knowledge).steps
    late = {at for at, kind in enumerate(kinds) if kind in (KINDS[1], KINDS[3])}
    assert Counter((step.technique, step.before_damage) for step in steps) == Counter(
        (technique, not late & {at, *nx.ancestors(graph, at)})
        for at, (technique, _) in enumerate(kinds)
        if technique
    )
    if nx.is_directed_acyclic_graph(graph):
        assert all(steps[to].depth > step.depth for step in steps for to in step.leads_to)


def test_the_longest_chain_needs_no_recursion(tmp_path, knowledge):
    steps = one_threat(knowledge, stix_flow(tmp_path, [("T1105", None)] * MOST_ACTIONS)).steps
    assert steps[-1].depth == MOST_ACTIONS - 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_layer_gives_its_marked_techniques(tmp_path, knowledge, encoding):
    cells = [
        {"techniqueID": "T1021", "showSubtechniques": True},
        {"techniqueID": "T1021.001", "score": 1},
        {"techniqueID": "T1078", "tactic": "persistence", "color": "#ff0000"},
        {"techniqueID": "T1078", "tactic": "initial-access", "color": "#ff0000"},
        {"techniqueID": "T1105", "score": 0},
        {"techniqueID": "T1190", "score": 1, "enabled": False},
        {"techniqueID": "T1562", "comment": "seen"},
    ]
    layer = {"name": "Sector", "domain": "enterprise-attack", "techniques": cells}
    (tmp_path / "layer.json").write_text(json.dumps(layer), encoding)
    intrusion = one_threat(knowledge, tmp_path / "layer.json")
    assert ([step.technique for step in intrusion.steps], intrusion.ordered) == (
        ["T1078", "T1685", "T1021.001"],
        False,
    )


def bundle(objects):
    return json.dumps({"type": "bundle", "objects": objects}).encode()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "is empty"),
        (b'{"objects": [\n{"id": ', "line 2: is not whole JSON"),
        (b"\x89PNG\xff\xfe\xfd", "not JSON text"),
        (b"[" * 100_000, "not JSON text"),
        (b"[1, 2]", "neither an Attack Flow nor"),
        (b'{"schema": "attackmap.audit/1"}', "neither an Attack Flow nor"),
        (b'{"objects": []}', "holds no Attack Flow action"),
        (b'{"objects": [{"id": "action"}]}', r"instance.*objects\[0\]"),
        (b'{"objects": [{"id": "action", "instance": "a", "properties": [["ttp", 3]]}]}', "is damaged"),
        (b'{"domain": "enterprise-attack", "techniques": []}', "marks no technique"),
        (bundle(stix_objects([("T1105", None)], [(0, 7)])), "leads to attack-action--7"),
        (bundle(stix_objects([("AML.T0008", None), (None, "TA0001")])), "names no technique of ATT&CK 19.1"),
        (bundle(stix_objects([("T1105", None)] * (MOST_ACTIONS + 1), [])), "the limit is 2,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, knowledge, content, said):
    (tmp_path / "bad.afb").write_bytes(content)
    with pytest.raises(AttackmapError, match=f"bad.afb.*{said}"):
        named_threats(knowledge, [tmp_path / "bad.afb"])


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("notpetya", ("NotPetya", None)),
        ("Muddy Water", ("Muddy Water", None)),
        ("muddywater", ("MuddyWater", "G0069")),
        ("cozy-bear", ("APT29", "G0016")),
        ("c0024", ("SolarWinds Compromise", "C0024")),
    ],
)
def test_names(knowledge, name, found):
    intrusion = one_threat(knowledge, name)
    assert (intrusion.name, intrusion.id) == found


def test_a_threat_given_twice_counts_once(knowledge):
    assert len(named_threats(knowledge, ["APT29", "G0016", "flows", "REvil"]).intrusions) == 37


def test_half_a_character_in_a_name_is_replaced(tmp_path):
    layer = {
        "name": "A\ud800",
        "domain": "enterprise-attack",
        "techniques": [{"techniqueID": "T1046", "score": 1}],
    }
    (tmp_path / "layer.json").write_text(json.dumps(layer))
    assert read_flows(tmp_path / "layer.json")[0].name == "A\ufffd"
