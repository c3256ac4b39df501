"""Evaluation beside pandas with scikit-learn, its growth with rows and episodes, and ranges beside prts.

prts needs an old NumPy, and so an environment of its own. Name that one's Python in ATTACKMAP_PRTS.
"""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks import inputs
from benchmarks.harness import (
    NEAR_BARE,
    Case,
    Command,
    Race,
    Rival,
    Unavailable,
    api,
    attackmap,
    python,
    script,
)
from benchmarks.inputs import ATTACKS, HUGE, LABELS, LARGE, MILLION, SMALL, START

RANGES = """
import sys, numpy as np
truth, predicted = np.load(sys.argv[1])
"""
PRTS = "import prts; print(prts.ts_precision(truth, predicted), prts.ts_recall(truth, predicted))"
OURS = "import attackmap; print(attackmap.range_precision_recall(truth, predicted))"


def evaluate(*arguments: str | Path) -> Command:
    return attackmap("evaluate", *arguments, "--format", "json")


def predictions(rows: int, shape: str = "plain") -> Path:
    """Right 97 times in 100. Other shapes: `scores`, `labels` (5,000), `timed`, `episodes`."""

    def write(path: Path) -> None:
        random = np.random.default_rng(4)
        names = pl.Series(LABELS + [f"tool {number}" for number in range(5000 * (shape == "labels"))])
        weights = np.array(
            [LARGE - sum(ATTACKS.values()), *ATTACKS.values()] + [100] * (len(names) - len(LABELS))
        )
        truth = random.choice(len(names), rows, p=weights / weights.sum())
        guess = np.where(random.random(rows) < 0.97, truth, random.permutation(truth))
        frame = pl.DataFrame({"label": names.gather(truth), "prediction": names.gather(guess)})
        if shape == "scores":
            frame = frame.with_columns(score=((guess > 0) + random.random(rows)) / 2)
        if shape in ("timed", "episodes"):
            # Each source is busy for one short spell; with `episodes`, a spell has five attack rows or so.
            sources = rows // 56 if shape == "episodes" else 50
            source = random.integers(0, sources, rows)
            seconds = source * (30 * 86400 / sources) + random.random(rows) * 240
            frame = frame.with_columns(
                timestamp=START.timestamp() + seconds.round(3),
                src_ip="host-" + pl.Series(source).cast(pl.String),
                dst_ip="host-" + pl.Series(random.integers(0, 50 * sources, rows)).cast(pl.String),
            )
        frame.write_csv(path)

    return inputs.made(f"predictions-{rows}-{shape}.csv", write)


def ordinary(rows: int, shape: str = "plain", usual: float | None = None) -> Race:
    """The usual way takes minutes on many rows, so it runs only where it has a target."""
    path = predictions(rows, shape)
    rivals = [
        Rival("the same report on integer codes", script("evaluate_codes", path), at_least=2),
        Rival("bare Polars", script("evaluate_polars", path), at_least=NEAR_BARE if rows >= LARGE else None),
    ]
    if usual:
        rivals.insert(0, Rival("pandas and classification_report", script("evaluate_pandas", path), usual))
    return Race(evaluate(path), rivals, most_mb=1000, call=api("evaluate", path))


def growth(shape: str) -> Race:
    """Four times the rows may take at most five times as long."""
    quarter = Rival("ours on a quarter of the rows", evaluate(predictions(LARGE // 4, shape)), at_least=1 / 5)
    return Race(evaluate(predictions(LARGE, shape)), [quarter], most_mb=1500)


def ten_models() -> Race:
    names = [f"model_{number}" for number in range(10)]

    def write(path: Path) -> None:
        random, rows = np.random.default_rng(5), pl.read_csv(predictions(MILLION), columns=["label"])
        shared = random.normal(size=MILLION) + 3 * (rows["label"] != "BENIGN").to_numpy()
        scores = {name: 1 / (1 + np.exp(2 - shared - random.normal(size=MILLION))) for name in names}
        rows.with_columns(**scores).write_csv(path, float_precision=6)

    path = inputs.made("ten-models.csv", write)
    ours = evaluate(path, *(part for name in names for part in ("--score", name)))
    rival = Rival("scipy.stats.bootstrap", script("pairs_scipy", path), at_least=10)
    return Race(ours, [rival], most_mb=2000, call=api("evaluate", path, score=names))


def ranges() -> Race:
    peer = os.environ.get("ATTACKMAP_PRTS")
    if not peer:
        raise Unavailable("ATTACKMAP_PRTS names no Python that has prts")

    def write(path: Path) -> None:
        random = np.random.default_rng(2018)
        edges = np.zeros((2, 1_000_000), dtype=np.int64)
        for side in edges:
            side[random.choice(len(side), 2 * 5000, replace=False)] = 1
        with path.open("wb") as file:
            np.save(file, edges.cumsum(axis=1) % 2)

    path = inputs.made("ranges.npy", write)
    return Race(python(RANGES + OURS, path), [Rival("prts", [peer, "-c", RANGES + PRTS, path], at_least=100)])


def cases() -> Iterator[Case]:
    published = "nsl-kdd-stacking"
    yield Case(
        "evaluate: published result", lambda: Race(evaluate(published), call=api("evaluate", published))
    )
    yield Case("evaluate: 2,000 rows", partial(ordinary, SMALL, usual=2))
    yield Case("evaluate: 2.8M rows", partial(ordinary, LARGE, usual=10))
    yield Case("evaluate: 28M rows", partial(ordinary, HUGE), huge=True)
    yield Case("evaluate: 2.8M rows, scores", partial(ordinary, LARGE, "scores"))
    yield Case("evaluate: 2.8M rows, 5,000 labels", partial(ordinary, LARGE, "labels"))
    yield Case("evaluate: 2.8M rows, times", partial(growth, "timed"))
    yield Case(
        "evaluate: 28M rows, times",
        lambda: Race(evaluate(predictions(HUGE, "timed")), most_mb=1500),
        huge=True,
    )
    yield Case("evaluate: 2.8M rows, over 100,000 episodes", partial(growth, "episodes"))
    yield Case("evaluate: 10 models in pairs, 1M rows", ten_models)
    yield Case("range_precision_recall: 1M points", ranges)
