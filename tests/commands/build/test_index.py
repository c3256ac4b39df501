import pytest

import attackmap
from attackmap.commands.build.index import atlas
from attackmap.commands.build.result import SiteEntry

MAPPING = {
    "flood": "TA0040/T1499.002",
    "burst": "TA0040/T1499.003",
    "scan": {"reading": ["TA0043/T1595"], "alternatives": [["TA0007/T1046"]]},
}
COUNTS = {
    "even": {"flood": 500, "scan": 1500},
    "floods": {"flood": 600, "burst": 390, "scan": 10},
    "late": {"flood": 700, "scan": 300},
    "ours": {"scan": 900},
}


@pytest.fixture(scope="module")
def index(knowledge):
    datasets = {
        id: SiteEntry(id, attackmap.audit(counts, mapping=MAPPING), own=id == "ours")
        for id, counts in COUNTS.items()
    }
    return atlas(knowledge, datasets, {}, ["T1003.001"])


def test_a_label_of_two_tactics_has_its_rows_in_full_under_each(knowledge):
    mapping = MAPPING | {"both": {"reading": ["TA0002/T1059", "TA0011/T1071"]}}
    audit = attackmap.audit({"both": 121, "flood": 363}, mapping=mapping)
    (holding,) = atlas(knowledge, {"one": SiteEntry("one", audit)}, {}).tactics["TA0002"].holdings
    assert (holding.share, holding.rows, holding.grounds[0].rows) == (0.125, 121, 121)


def test_the_finding_counts_the_catalogue_alone(index):
    by_rows = index.tallies[0]
    assert (by_rows.captures, by_rows.leader, by_rows.led) == (3, "TA0040", 2)
    assert (by_rows.median_early, by_rows.median_late) == pytest.approx((0.3, 0.7))
    assert "Impact is the largest tactic in 2 of 3 captures" in index.finding
    assert index.order == ["ours", "floods", "late", "even"]


def test_a_tactic_knows_who_can_test_it(index):
    scans = index.tactics["TA0043"]
    assert scans.standings == {
        "even": "testable",
        "floods": "too_few",
        "late": "testable",
        "ours": "testable",
    }
    assert scans.testable == 2
    assert set(index.tactics["TA0007"].standings.values()) == {"contested"}


def test_another_reading_is_shown_but_never_counted(index):
    discovery = index.techniques["T1046"]
    assert (discovery.datasets, index.tactics["TA0007"].techniques["T1046"]) == (0, 0)
    assert {holding.share for holding in discovery.holdings} == {0}
    assert discovery.holdings[0].grounds[0].counted_as[0].technique == "T1595"


def test_a_technique_takes_in_its_sub_techniques(index):
    parent = index.techniques["T1499"]
    assert parent.children == ["T1499.002", "T1499.003"]
    assert [holding.share for holding in parent.holdings] == pytest.approx([0.99, 0.7, 0.25])
    assert {"T1003", "T1003.001"} <= index.techniques.keys()


def test_datasets_of_one_capture_count_once(knowledge):
    datasets = {id: SiteEntry(id, attackmap.audit(id)) for id in ("kdd99", "nsl-kdd", "cic-ids2017")}
    index = atlas(knowledge, datasets, {})
    guessing = index.tactics["TA0006"]
    assert (index.tallies[0].captures, guessing.captures, guessing.testable) == (2, 2, 2)
    assert guessing.standings["nsl-kdd"] == "testable"


def test_labels_without_counts_prove_no_test_and_show_no_rows(knowledge):
    datasets = {id: SiteEntry(id, attackmap.audit(id)) for id in ("cicapt-iiot2024", "kdd99")}
    movement = atlas(knowledge, datasets, {}).tactics["TA0008"]
    assert (movement.standings["cicapt-iiot2024"], movement.testable) == ("uncounted", 0)
    assert movement.holdings[0].grounds[0].rows is None
