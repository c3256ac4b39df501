"""`attackmap profile` against a pandas script for the same tables."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks import inputs
from benchmarks.harness import Case, Race, Rival, api, attackmap, script


def _against_pandas(rows: int, shape: str = "plain", at_least: float = 3) -> Race:
    path = inputs.flows(rows, shape)
    pandas = Rival("pandas", script("profile_pandas", path), at_least=at_least, hungrier=True)
    return Race(
        attackmap("profile", path, "--format", "json"), [pandas], most_mb=1000, call=api("profile", path)
    )


def _worm(path: Path) -> None:
    """Some 300,000 episodes on 100,000 hosts, whose victims attack in turn."""
    random, rows = np.random.default_rng(5), 300_000
    source, victim = (pl.Series(random.integers(0, 100_000, rows)) for _ in range(2))
    address = "10.{}.{}.{}"
    pl.select(
        timestamp=pl.Series(1.7e9 + random.random(rows) * 7 * 86400),
        src_ip=pl.format(address, source // 65536, source // 256 % 256, source % 256),
        dst_ip=pl.format(address, victim // 65536, victim // 256 % 256, victim % 256),
        label=pl.Series(random.choice(["T1595", "T1110", "T1021", "T1498"], rows)),
    ).write_csv(path)


def _alone(path: Path, *options: str) -> Race:
    return Race(attackmap("profile", path, *(options or ("--format", "json"))), most_mb=1000)


def cases() -> Iterator[Case]:
    large, medium = inputs.LARGE, inputs.MEDIUM
    yield Case("profile: 2,000 rows", lambda: _against_pandas(inputs.SMALL, at_least=2))
    yield Case("profile: 2.8M rows", lambda: _against_pandas(large))
    yield Case("profile: 2.8M rows, as a page", lambda: _alone(inputs.flows(large), "--format", "html"))
    yield Case(
        "profile: 28M rows",
        lambda: Race(attackmap("profile", inputs.flows(inputs.HUGE), "--format", "json"), most_mb=1500),
        huge=True,
    )
    yield Case("profile: 200,000 rows, shuffled", lambda: _against_pandas(medium, "shuffled", 2))
    yield Case("profile: 200,000 rows, 5,000 labels", lambda: _alone(inputs.flows(medium, "labels")))
    yield Case("profile: 20,000 rows, 1,084 columns", lambda: _against_pandas(medium // 10, "wide", 2))
    yield Case("profile: 1M rows, parquet", lambda: _alone(inputs.repacked("parquet", inputs.MILLION)))
    yield Case("profile: 300,000 episodes", lambda: _alone(inputs.made("worm.csv", _worm)))
