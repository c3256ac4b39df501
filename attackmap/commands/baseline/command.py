"""`attackmap baseline`, and the measurements with it that ship with attackmap."""

import warnings
from contextlib import ExitStack
from typing import Any

import msgspec

from attackmap.commands.baseline.options import BaselineOptions
from attackmap.commands.baseline.result import Baseline, Measurement
from attackmap.core.command import command
from attackmap.core.options import Option
from attackmap.core.resources import DATA
from attackmap.io.options import ReadOptions


@command(
    BaselineOptions,
    targets=Option("The files, folders or globs of one dataset, or in Python frames.", "FILE..."),
    examples=[
        "labelled.csv --hold-out tactic",
        "KDDTrain+.txt --test KDDTest+.txt --model sklearn.ensemble:ExtraTreesClassifier",
        "labelled.csv --only taxonomy --out baseline.html",
    ],
)
def baseline(options: BaselineOptions, *targets: Any) -> Baseline:
    """Train reference detectors or your own, and see by tactic how far their recall generalises.

    >>> attackmap.baseline("labelled.csv", model=LogisticRegression(), hold_out="tactic").to_frame()
    """
    from sklearn.exceptions import ConvergenceWarning
    from threadpoolctl import threadpool_limits

    from attackmap.commands.baseline.comparison import baseline_of
    from attackmap.commands.baseline.detectors import chosen_detectors
    from attackmap.commands.baseline.experiment import DatasetRows, Experiment
    from attackmap.io.table import open_table

    detectors, knowledge = chosen_detectors(options), options.knowledge
    with ExitStack() as stack:
        other = None
        if options.test is not None:
            # What the user said of the columns and the dataset holds for the first one alone.
            reading = ReadOptions(
                mapping=options.mapping, day_first=options.day_first, timezone=options.timezone
            )
            other = DatasetRows(
                stack.enter_context(open_table([options.test], knowledge, reading)), options.seed
            )
        experiment = Experiment(stack.enter_context(open_table(targets, knowledge, options)), options)
        # The matrices are too small to gain from BLAS threads, which would also make sums vary by machine.
        # The reference detectors stop early on purpose, but a user's own model keeps its warnings.
        quiet = warnings.catch_warnings(
            action="ignore" if options.model is None else "once", category=ConvergenceWarning
        )
        with threadpool_limits(1), quiet:
            return baseline_of(experiment, other, detectors, options)


def measurements() -> list[Measurement]:
    """This project's own runs on public files."""
    files = sorted((DATA / "baselines").glob("*.json"))
    return [msgspec.json.decode(file.read_bytes(), type=Measurement) for file in files]
