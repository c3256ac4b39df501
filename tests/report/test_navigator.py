import pytest
from mitreattack.navlayers import Layer

from attackmap.mitre.store import open_release


def layer(cli, *arguments, attack="19.1"):
    """The layer and its cells, once it has met the rules of format 4.5."""
    content = cli(*arguments, "--attack", attack, "--format", "navigator").json
    assert content["versions"] == {"attack": attack[:2], "navigator": "5.1.0", "layer": "4.5"}
    assert content["name"]
    assert content["domain"] == "enterprise-attack"
    gradient, release = content["gradient"], open_release(attack)
    assert len(gradient["colors"]) >= 2
    assert gradient["maxValue"] > gradient["minValue"]
    notes = list(content["metadata"])
    for cell in content["techniques"]:
        tactics = release.techniques[cell["techniqueID"]].tactics
        assert cell["tactic"] in [release.tactics[id].shortname for id in tactics]
        place = 100 * cell.get("score", 0) / gradient["maxValue"]
        # Navigator 5.1.0's Gradient.getHexColor rounds this to an index into 100 colours.
        assert 0 <= place < 99.5 or place == 100
        notes += cell.get("metadata", [])
    assert all(set(note) == {"name", "value"} and isinstance(note["value"], str) for note in notes)
    cells = {(cell["tactic"], cell["techniqueID"]): cell for cell in content["techniques"]}
    assert len(cells) == len(content["techniques"])
    return content, cells


def scores(cells):
    return {pair: cell.get("score") for pair, cell in cells.items()}


@pytest.mark.parametrize(
    ("attack", "impairing"),
    [("19.1", ("defense-impairment", "T1685")), ("15.1", ("defense-evasion", "T1562"))],
)
def test_an_audit_keeps_fractions_and_uses_the_releases_names(cli, own_dataset, attack, impairing):
    content, cells = layer(cli, "audit", *own_dataset, attack=attack)
    scored = {pair: cell for pair, cell in cells.items() if "score" in cell}
    assert scores(scored) == {("reconnaissance", "T1595"): 0, impairing: 0.03, ("discovery", "T1046"): 0.87}
    notes = {note["name"]: note["value"] for note in content["metadata"]}
    assert [pair[1] for pair, cell in scored.items() if "color" in cell] == ["T1595"]
    assert (notes["Impact"], notes["Unmapped"]) == ("6.0%", "4.0%")


def test_a_category_tells_beyond_reach_from_not_assessed(cli):
    content, cells = layer(cli, "coverage", "S.1")
    found = scores(cells)
    assert [pair[1] for pair, score in found.items() if score] == ["T1608", "T1190", "T1573"]
    assert found["reconnaissance", "T1595"] == 0
    assert found["command-and-control", "T1071"] is None
    assert ("stealth", "T1027") not in found
    assert "not a measurement" in content["description"]
    # The library drops what it cannot read, without raising.
    assert len(Layer(content).to_dict()["techniques"]) == len(cells)


def test_a_dataset_colours_what_is_in_reach_but_untested(cli):
    _, cells = layer(cli, "coverage", "T.2", "--dataset", "cic-ids2017")
    assert "color" not in cells["credential-access", "T1110"]
    assert "color" in cells["exfiltration", "T1048"]


def test_a_model_scores_recall_and_leaves_the_untested_out(cli, predictions):
    _, cells = layer(cli, "evaluate", *predictions)
    by_parent = {pair[1][:5]: score for pair, score in scores(cells).items()}
    assert by_parent == {"T1499": 1, "T1110": 0, "T1071": 0.435, "T1190": 0}


def test_a_recall_just_short_of_all_keeps_its_value_and_has_a_colour(cli, tmp_path):
    (tmp_path / "good.csv").write_text("y_true,y_pred\n" + "T1046,T1046\n" * 499 + "T1046,benign\n")
    assert scores(layer(cli, "evaluate", tmp_path / "good.csv")[1]) == {("discovery", "T1046"): 0.998}


def test_a_plan_scores_its_runs(cli):
    arguments = ("plan", "--have", "nsl-kdd")
    planned = cli(*arguments, "--format", "json").json["collect"]
    _, cells = layer(cli, *arguments)
    assert planned
    assert [(pair[1], score) for pair, score in scores(cells).items()] == [
        (c["technique"], c["runs"]) for c in planned
    ]


def test_a_label_with_a_tactic_alone_tints_its_column(cli, own_dataset):
    content, cells = layer(cli, "audit", *own_dataset)
    said = "6.0% of the attack rows are Impact without a technique (vague)."
    tinted = {pair for pair, cell in cells.items() if "score" not in cell and cell["comment"] == said}
    assert {("impact", "T1486"), ("impact", "T1499")} <= tinted
    assert ({tactic for tactic, _ in tinted}, said in content["description"]) == ({"impact"}, True)


@pytest.mark.parametrize("target", [("audit", "uwf-zeekdata22"), ("evaluate", "unsw-nb15-ft-transformer")])
def test_every_tactic_of_a_result_shows_in_its_layer(cli, target):
    held = {one["shortname"] for one in cli(*target, "--format", "json").json["tactics"] if one["labels"]}
    assert held <= {tactic for tactic, _ in layer(cli, *target)[1]}
