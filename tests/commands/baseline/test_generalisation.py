import zlib

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.ensemble import IsolationForest
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier

import attackmap
from attackmap.commands.baseline.command import measurements
from attackmap.commands.baseline.draws import feature_hashes
from attackmap.report.formats import render


def flows(seed=0):
    """Each attack shows in a feature of its own, but the two floods share one."""
    labels = np.repeat(["benign", "T1595", "T1110", "T1498", "T1499"], [600, 100, 100, 100, 100])
    frame = pd.DataFrame(
        np.random.default_rng(seed).random((1000, 4)), columns=["scan", "guess", "flood", "noise"]
    )
    for feature, shown in (("scan", ["T1595"]), ("guess", ["T1110"]), ("flood", ["T1498", "T1499"])):
        frame[feature] += 5 * np.isin(labels, shown)
    return frame.assign(label=labels)


def recalls(result, protocol):
    [found] = (one for one in result.generalisation if one.protocol == protocol)
    return {tactic.name: tactic.recall for tactic in found.tactics}


@pytest.mark.parametrize(("hold_out", "impact"), [("tactic", 0), ("label", 1)])
def test_what_is_held_out_is_caught_only_through_a_twin(hold_out, impact):
    result = attackmap.baseline(flows(), model=DecisionTreeClassifier(), hold_out=hold_out)
    assert set(recalls(result, "random").values()) == set(recalls(result, "features").values()) == {1}
    assert recalls(result, hold_out) == pytest.approx(
        {"Reconnaissance": 0, "Credential Access": 0, "Impact": impact}, abs=0.02
    )
    assert (
        result.to_frame().set_index("Tactic")[f"{hold_out.title()} held out"]["Impact"]
        == recalls(result, hold_out)["Impact"]
    )
    assert b"held out" in render(result, "html")


def test_another_dataset_is_tested_on_the_features_that_both_have():
    other = flows(1).drop(columns="scan").rename(columns=str.upper).assign(extra=1.5)
    result = attackmap.baseline(flows(), model=DecisionTreeClassifier(max_depth=2), test=other)
    assert recalls(result, "other_dataset") == {"Reconnaissance": 0, "Credential Access": 1, "Impact": 1}
    assert result.generalisation[-1].shared_features == 3
    with pytest.raises(attackmap.AttackmapError, match="shares only 1 feature"):
        attackmap.baseline(flows(), test=flows()[["noise", "label"]])


def test_several_own_models_of_either_kind(cli, tmp_path):
    tree = DecisionTreeClassifier()
    result = attackmap.baseline(flows(), model={"tree": tree, "outliers": IsolationForest()})
    assert [model.model for model in result.models] == ["tree", "outliers"]
    assert result.models[1].curves.roc_auc > 0.5
    assert not hasattr(tree, "classes_")
    with pytest.raises(attackmap.AttackmapError, match="predicts no classes"):
        attackmap.baseline(flows(), model=LinearRegression())
    flows().to_csv(tmp_path / "flows.csv", index=False)
    assert "LinearSVC" in cli("baseline", tmp_path / "flows.csv", "--model", "sklearn.svm:LinearSVC").out
    assert cli("baseline", tmp_path / "flows.csv", "--model", "sklearn.svm:Nothing").code == 2


def test_a_rows_hash_is_plain_arithmetic():
    # 1.0 has the bits 0x3FF0000000000000, and "tcp" comes as its CRC-32.
    expected = 0
    for bits in (0x3FF0000000000000, zlib.crc32(b"tcp")):
        expected ^= bits
        expected = (expected ^ expected >> 32) * 0x9E3779B97F4A7C15 % 2**64
    assert feature_hashes(pl.DataFrame({"a": [1.0], "b": ["tcp"]})).item() == expected


def test_the_shipped_measurements_show():
    found = measurements()
    assert {one.result.dataset for one in found} == {"nsl-kdd", "kdd99", "unsw-nb15", "iot-23"}
    for one in found:
        assert one.command.startswith("attackmap baseline ")
        assert "Random split" in one.result.to_frame()


def test_durations_in_another_unit_are_refused():
    def metered(per_second):
        seconds = np.arange(1, 1001)
        return flows().assign(
            **{"Flow Duration": seconds * per_second, "Tot Fwd Pkts": 6, "Tot Bwd Pkts": 4},
            **{"Flow Pkts/s": 10 / seconds},
        )

    tree = DecisionTreeClassifier(max_depth=2)
    assert attackmap.baseline(metered(10**6), model=tree, test=metered(10**6)).generalisation[-1].tested_on
    with pytest.raises(attackmap.AttackmapError, match="'Flow Duration' in units of 1 s"):
        attackmap.baseline(metered(10**6), model=tree, test=metered(1))


def test_times_of_day_do_not_tell_later_traffic():
    timed = (
        flows()
        .sample(frac=1, random_state=0)
        .assign(time=[f"10:{n // 60:02}:{n % 60:02}" for n in range(1000)])
    )
    assert attackmap.baseline(timed, model=DecisionTreeClassifier()).split.by == "features"
