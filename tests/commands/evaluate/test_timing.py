from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest

import attackmap
from attackmap.report.formats import report

START = datetime(2026, 3, 2)
# The worked example of docs/metrics.md: minute, source, truth, flagged.
EXAMPLE = [
    (0, "a", "T1595", False), (1, "a", "T1595", True), (2, "a", "T1595", True), (60, "a", "T1498", True),
    (120, "b", "T1595", False), (180, "b", "T1498", False), (181, "b", "T1498", True),
    (300, "c", "benign", False), (301, "c", "benign", False), (302, "c", "benign", True),
    (720, "c", "benign", False),
]  # fmt: skip


def frame(rows):
    timed = [(START + timedelta(minutes=minute), *rest) for minute, *rest in rows]
    return pl.DataFrame(timed, schema=["time", "source", "truth", "predicted"], orient="row")


@pytest.fixture
def run():
    return attackmap.evaluate


def test_the_worked_example(run):
    result = run(frame(EXAMPLE))
    timing = result.timing
    assert [episode.delay_s for episode in timing.episodes] == [60, 0, None, 60]
    assert (timing.early_detection_rate, timing.median_lead_s, timing.false_alerts_per_day) == (
        0.5,
        59 * 60,
        2,
    )
    assert timing.chance_rate == pytest.approx((1 - 0.75**3 + 0.25) / 2)
    assert [(t.id, t.episodes, t.missed, t.median_s) for t in timing.by_tactic] == [
        ("TA0043", 2, 1, 60),
        ("TA0040", 2, 0, 30),
    ]
    assert [(t.episodes, t.episodes_detected) for t in result.tactics if t.id == "TA0043"] == [(2, 1)]
    windows = timing.windows
    assert (windows.attack_consistency, windows.benign_consistency) == pytest.approx((1 / 3, 1 / 2))
    assert (windows.range_precision, windows.range_recall) == pytest.approx(
        (3 / 4, (2 / 3 + 1 + 0 + 1 / 2) / 4)
    )


def test_an_alert_waits_for_the_end_of_its_flow_or_for_its_own_time(run):
    ended = frame(EXAMPLE).with_columns(end=pl.col("time") + timedelta(minutes=59))
    timing = run(ended).timing
    # The scan's alert now comes with the flood's first row, which is not before it.
    assert (timing.episodes[0].delay_s, timing.early_detection_rate, timing.chance_rate) == (3600, 0, 0.25)
    alerted = run(ended.with_columns(alert_time=pl.col("time") + timedelta(seconds=5))).timing
    assert (alerted.episodes[0].delay_s, alerted.alert_time) == (65, "alert time")


def test_a_campaign_that_starts_late_is_not_counted(run):
    timing = run(frame([(0, "a", "T1498", True), (9, "a", "T1595", True)])).timing
    assert (timing.early_detection_rate, timing.chance_rate, timing.false_alerts_per_day) == (
        None,
        None,
        None,
    )


def test_benign_rows_alone_have_no_episodes(run):
    timing = run(frame(EXAMPLE[-4:])).timing
    assert (timing.episodes, timing.campaigns) == ([], [])


def many(seed, size, sources):
    random = np.random.default_rng(seed)
    columns = (
        random.integers(0, 3000, size).tolist(),
        [f"host-{number}" for number in random.integers(0, sources, size)],
        random.choice(["benign", "T1595", "T1110", "T1498", "odd"], size).tolist(),
        (random.random(size) < 0.2).tolist(),
    )
    return frame(zip(*columns, strict=True))


@pytest.mark.parametrize("seed", range(3))
def test_row_order_changes_nothing(run, seed):
    rows = many(seed, 900, 150).with_columns(score=pl.col("time").dt.minute() / 60)
    assert run(rows).to_json() == run(rows.sample(fraction=1, shuffle=True, seed=seed)).to_json()


def test_the_report_stays_small_with_many_episodes(run):
    result = run(many(0, 20_000, 300))
    assert len(result.timing.episodes) > 15_000
    assert max(len(table.rows) for table in report(result).tables()) <= 300
    assert len(report(result).charts()) < 20


def test_times_without_a_date_give_no_rate_a_day(run):
    result = run(frame(EXAMPLE).with_columns(pl.col("time").dt.to_string("%T")))
    assert (result.timing.false_alerts_per_day, result.timing.early_detection_rate) == (None, None)
    assert result.to_frame("episodes")["Start"].to_list() == ["00:00:00", "01:00:00", "02:00:00", "03:00:00"]


def test_times_without_a_zone_beside_times_with_one_need_theirs(run):
    # The late alert is written in UTC, an hour behind Berlin's clocks.
    rows = pl.DataFrame(
        {"time": "2026-03-02 10:00:00", "alert_time": "2026-03-02T09:00:30Z", "truth": ["T1595", "benign"]}
    ).with_columns(predicted=pl.col("truth"))
    with pytest.raises(attackmap.AttackmapError, match="timezone='UTC'"):
        run(rows)
    assert run(rows, timezone="Europe/Berlin").timing.episodes[0].delay_s == 30
