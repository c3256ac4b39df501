"""The pass over a table that a profile needs, and the writing of its two sides."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl
from threadpoolctl import threadpool_limits

from attackmap.commands.profile.options import ProfileOptions
from attackmap.commands.profile.probe import MOST_FEATURES, Moments, merged, moments_of
from attackmap.commands.profile.profiling import AMOUNTS, ROLES, ProfiledTable, profile_rows
from attackmap.commands.profile.result import Profile
from attackmap.core import progress
from attackmap.core.errors import AttackmapError, option
from attackmap.io.row_writer import row_file, rows_beside
from attackmap.io.spill import SpillList
from attackmap.io.table import InputTable, open_table
from attackmap.io.timeline import Timeline, TimelineBuilder

_NO_LABELS = "No label column was found. If there is one, name it with --label-column."


def profile_files(targets: Sequence[Any], options: ProfileOptions) -> Profile:
    knowledge, train, test = options.knowledge, options.train, options.test
    if train is not None and test is not None and Path(train).resolve() == Path(test).resolve():
        raise AttackmapError("cannot hold both sides of the split.", file=str(test), fix="Name two files.")
    # Most of a profile needs no labels.
    with open_table(targets, knowledge, options, require_label=None) as table, ExitStack() as files:
        # Opened first, so that a name that cannot be written does not cost a long scan.
        sides = {
            is_test: files.enter_context(row_file(path, table))
            for is_test, path in ((False, train), (True, test))
            if path is not None
        }
        timeline, moments, amounts = table.judging_numbers(
            lambda: _read(table, files.enter_context(closing(SpillList())))
        )
        labeller = timeline.labeller
        own = labeller.mapping
        source = ProfiledTable(
            inputs=table.inputs,
            read_as=table.read_as(),
            notes=table.notes if table.label_column else [_NO_LABELS, *table.notes],
            dataset=labeller.dataset.id if labeller.dataset else None,
            name=(own and own.name) or table.name,
            row_unit=labeller.row_unit,
            columns=table.columns,
            features=table.features,
            amounts={role: partial(amounts.pieces, f"@{role}") for role in AMOUNTS if role in table.roles},
            moments=moments,
        )
        with progress.step("Profiling"):
            result, in_test = profile_rows(labeller.knowledge, timeline, source, options)
        if sides:
            if in_test is None:
                raise _no_split(result)
            for rows, side in rows_beside(table, sides.values(), iter([in_test.to_frame()])):
                for is_test, file in sides.items():
                    file.write(rows.filter(side.to_series() == is_test))
    return result


def _read(table: InputTable, spill: SpillList) -> tuple[Timeline, Moments | None, SpillList]:
    """One pass, which keeps each row's roles, its amounts on `spill`, and the moments of its features."""
    builder = TimelineBuilder(table, ROLES)
    features = [column for column in table.features if column in table.numeric]
    if len(features) > MOST_FEATURES:
        raise AttackmapError(
            f"has {len(features):,} numeric features, past the limit of {MOST_FEATURES:,} for a profile.",
            file=table.name,
            fix="Leave out some columns.",
        )

    amounts = [role for role in AMOUNTS if role in table.roles]
    total: Moments | None = None

    def work(batch: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame, Moments | None]:
        first, last = len(builder.roles), batch.width - len(features)
        roles = builder.compact(batch[:, :first])
        measured = batch[:, first:last].with_columns(pl.col("^@.*_port$").cast(pl.UInt16, strict=False))
        return roles, measured, moments_of(batch[:, last:]) if features else None

    def pieces() -> Iterator[pl.DataFrame]:
        nonlocal total
        batches = table.map(work, builder.roles + amounts, features)
        for piece, measured, moments in batches:
            total = merged(total, moments) if total and moments else moments
            spill.put(measured)
            yield piece

    # The reading threads already fill every core, and idle BLAS threads spin.
    with threadpool_limits(1):
        timeline = builder.finish(pieces())
    timeline.rows.drop_in_place("@label")
    return timeline, total, spill


def _no_split(result: Profile) -> AttackmapError:
    cause = "it has no times" if result.clock is None else "all its rows are of one moment or one episode"
    fix = (
        "Use a version of the dataset that has timestamps."
        if result.clock is None
        else f"Try a shorter {option('episode_gap')}."
    )
    return AttackmapError(f"cannot be split in time: {cause}.", file=result.name, fix=fix)
