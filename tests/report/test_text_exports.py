import re
from datetime import date

import yaml


def test_bibtex_lists_each_publication_once_and_every_dataset(cli, knowledge):
    text = cli("datasets", "--format", "bibtex").out
    keys = re.findall(r"^@misc\{([a-z0-9]+),$", text, re.M)
    assert len(keys) == len(set(keys)) == text.count("@") < len(knowledge.datasets)
    named = {id for line in re.findall(r"^% (.*)", text, re.M) for id in line.split(", ")}
    assert named >= set(knowledge.datasets)
    assert text.count("{") == text.count("}")
    assert r"Computers \& Security" in text
    assert "Not checked against the publication" in text
    assert "et al" not in text


def test_bibtex_keeps_surnames_whole(cli):
    text = cli("compare", "cic-ids2017", "cic-ids2017-improved", "--format", "bibtex").out
    assert text.count("10.1109/CNS56114.2022.9947235") == 1
    assert "@misc{sharafaldin2018generating,\n" in text
    assert "  author = {{Sharafaldin} and {Habibi Lashkari} and {Ghorbani}},\n" in text
    assert "% errors in cic-ids2017" in text


def test_bibtex_invents_nothing_for_a_users_dataset(cli, own_dataset):
    run = cli("audit", *own_dataset, "--format", "bibtex")
    assert (run.code, "@" in run.out) == (0, False)


def test_a_card_gives_shares_gaps_and_origin_with_labels_as_text(cli, own_dataset):
    text = cli("audit", *own_dataset, "--format", "card").out
    assert text.startswith("---\npretty_name: ")
    text = text.split("---\n", 2)[2]
    assert "| Discovery (TA0007) | middle | 870 | 87.0% (0–87.0%) |" in text
    assert "| Unmapped | – | 40 | 4.0% |" in text
    assert "Only another mapping of a label reaches Reconnaissance." in text
    assert not re.search(r"(?<!\\)<|\x1b", text)
    assert {len(re.findall(r"(?<!\\)\|", line)) for line in text.splitlines() if line.startswith("|")} == {
        5,
        6,
    }


def test_dettect_scores_follow_the_states(cli, predictions):
    content = yaml.safe_load(cli("evaluate", *predictions, "--target", "0.5", "--format", "dettect").out)
    assert (content["version"], content["file_type"]) == (1.2, "technique-administration")
    assert re.fullmatch(r"[\w-]+", content["name"])
    found = {}
    for technique in content["techniques"]:
        (detection,), (visibility,) = technique["detection"], technique["visibility"]
        assert set(detection) == {"applicable_to", "location", "comment", "score_logbook"}
        assert visibility["score_logbook"] == [{"date": None, "score": 0, "comment": ""}]
        (entry,) = detection["score_logbook"]
        found[technique["technique_id"][:5]] = (entry["score"], entry["date"])
    released = date(2026, 5, 12)
    assert found == {
        "T1499": (2, released),
        "T1071": (1, released),
        "T1110": (-1, released),
        "T1190": (-1, None),
    }
