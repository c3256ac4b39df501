"""Run the benchmarks and print a Markdown table of times, peak memory and ratios."""

import argparse
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from benchmarks.cases import CASES, HUGE_CASES, Race
from benchmarks.harness import Timing, Unavailable, measure

MOST_RUNS, ENOUGH_SECONDS = 5, 8


@cache
def best(*command: str | Path, exits: tuple[int, ...] = (0,)) -> Timing:
    """The quickest of a few runs, with the highest peak memory of any."""
    runs: list[Timing] = []
    while len(runs) < MOST_RUNS and sum(run.seconds for run in runs) < ENOUGH_SECONDS:
        runs.append(measure(command, exits))
    return Timing(min(run.seconds for run in runs), max(run.mb for run in runs))


def cells(timing: Timing) -> list[str]:
    return [f"{timing.seconds:.2f}", f"{timing.mb:,.0f}"]


def rows(name: str, race: Race) -> Iterator[list[str]]:
    command, rivals = race
    ours = best(*command)
    lead = [name, *cells(ours)]
    if not rivals:
        yield lead + [""] * 4
    for rival in rivals:
        theirs = best(*rival.command, exits=rival.exits)
        yield [*lead, rival.name, *cells(theirs), f"{theirs.seconds / ours.seconds:.2f}×"]
        lead = [""] * len(lead)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the cases whose name holds one of these")
    parser.add_argument("--huge", action="store_true", help="also 28 million rows (14 GB more of disk)")
    options = parser.parse_args()
    print("| Case | s | MB | Beside | s | MB | Its time ÷ ours |")
    print("|---|--:|--:|---|--:|--:|--:|")
    for name, race in (CASES | HUGE_CASES if options.huge else CASES).items():
        if any(word in name for word in options.words or [""]):
            try:
                for row in rows(name, race()):
                    print(f"| {' | '.join(row)} |", flush=True)
            except Unavailable as reason:
                print(f"Not run: {name}: {reason}", file=sys.stderr)


if __name__ == "__main__":
    main()
