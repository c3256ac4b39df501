"""Predictions in one file, and their truth in another."""

import pytest

import attackmap

FLOWS = """\
time,bytes,label
2026-03-02 10:00:30,9,benign
2026-03-02 11:00:30,60,T1046
2026-03-02 12:00:30,40,T1498
"""


def predictions(hours):
    rows = (f"2026-03-02 {hour}:00,{flag}\n" for hour, flag in zip(hours, (0, 0, 1), strict=True))
    return "time,prediction\n" + "".join(rows)


def recalls(result):
    return {tactic.name: tactic.recall for tactic in result.tactics if tactic.recall is not None}


def test_times_may_be_in_another_zone_but_not_in_another_order(tmp_path):
    (tmp_path / "flows.csv").write_text(FLOWS)
    (tmp_path / "shifted.csv").write_text(predictions([12, 13, 14]))
    (tmp_path / "shuffled.csv").write_text(predictions([11, 10, 12]))
    result = attackmap.evaluate(tmp_path / "flows.csv", tmp_path / "shifted.csv")
    assert recalls(result) == {"Discovery": 0, "Impact": 1}
    with pytest.raises(attackmap.AttackmapError, match="time column does not line up"):
        attackmap.evaluate(tmp_path / "flows.csv", tmp_path / "shuffled.csv")


def test_a_folder_gives_the_dataset_and_passes_over_other_tables(tmp_path):
    (tmp_path / "flows.csv").write_text(FLOWS)
    (tmp_path / "y_pred.csv").write_text("prediction\n0\n0\n1\n")
    (tmp_path / "timings.csv").write_text("step,seconds\nfit,12.5\npredict,0.4\n")
    assert recalls(attackmap.evaluate(tmp_path)) == {"Discovery": 0, "Impact": 1}
