"""From whatever the user gave to each model's results."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import Any

import polars as pl

from attackmap.commands.evaluate.options import ResultOptions
from attackmap.commands.evaluate.results import columns
from attackmap.commands.evaluate.results.data_grids import (
    columns_in_data,
    grids_in_data,
    parse_data,
    text_in_data,
)
from attackmap.commands.evaluate.results.forms import MOST_REPEATS, Result, Summary
from attackmap.commands.evaluate.results.grid import MOST_LINES, Grid
from attackmap.commands.evaluate.results.interpreter import interpret
from attackmap.commands.evaluate.results.predictions import PredictionReader, TruthFiles
from attackmap.commands.evaluate.results.text_grids import grids_in_text
from attackmap.core.errors import AttackmapError, option
from attackmap.core.forks import refuse_after_fork
from attackmap.core.names import words
from attackmap.core.phrases import counted, listed
from attackmap.io.discovery import FileFinder
from attackmap.io.formats import columnar, excel, is_file, json_lines, open_file, read_grids, require_text
from attackmap.io.part import SAMPLE_ROWS, NoTable, Part
from attackmap.io.sources import Source, TemporaryFiles, as_text

# An input's results if it is a summary, or else its rows.
Opened = Part | list[Summary]

# Anything larger is rows. A printed report may still lie in a console log of up to _LARGEST_LOG.
_LARGEST_LOG = 16 << 20
_LARGEST_WORKBOOK = 200 << 10
_NUMPY = b"\x93NUMPY"


def _forms() -> str:
    return (
        "Give predictions with their truth, a confusion matrix, a classification report or a table of recall "
        f"by class. {option('predicted')} and {option('score')} name columns."
    )


@contextmanager
def in_file(name: str) -> Iterator[None]:
    """Errors that do not know their file get its name."""
    try:
        yield
    except AttackmapError as error:
        if error.file not in (None, "stream"):
            raise
        raise type(error)(error.cause, fix=error.fix, file=name, line=error.line) from None


@contextmanager
def open_results(targets: Sequence[Any], reader: PredictionReader) -> Iterator[list[Result]]:
    """Each file, and each model or fold within one, is a result of its own."""
    refuse_after_fork("Polars")
    with ExitStack() as stack:
        unread: list[str] = []
        opened = list(_open_inputs(targets, reader, TemporaryFiles(stack), unread))
        if not opened:
            raise AttackmapError("The input holds no files with results.", fix=_forms())
        parts = [item for _, item in opened if isinstance(item, Part)]
        outputs, lone = _with_outputs(parts, reader)
        others = [part for part in parts if part not in outputs]
        if others and not outputs and (len(parts) == len(opened) or not all(part.found for part in others)):
            raise _no_results(others[0], reader.options)
        # A folder of results may hold other tables, such as timings.
        needed = [part for part in others if not part.found or _could_be_dataset(part, outputs, reader)]
        dataset = TruthFiles(needed, reader) if needed and outputs else None
        results: list[Result] = []
        for origin, item in opened:
            found: list[Result] = [] if isinstance(item, Part) else [*item]
            if isinstance(item, Part) and item in outputs:
                with in_file(origin):
                    found += reader.models_in(item, lone, dataset, compared=len(opened) > 1)
            for result in found:
                result.origin = origin
            results += found
            if len(results) > MOST_REPEATS:
                raise AttackmapError(
                    f"The input holds over {MOST_REPEATS:,} results, the limit.", fix="Give fewer."
                )
        unread += [part.name for part in others if part not in needed]
        for result in results if unread else ():
            result.notes.append(f"Not read, as they hold no results by class: {listed(unread, most=3)}.")
        yield results


def _open_inputs(
    targets: Sequence[Any], reader: PredictionReader, temporary: TemporaryFiles, unread: list[str]
) -> Iterator[tuple[str, Opened]]:
    """Each input by its name. Files that only lay in a folder and hold no results join `unread`."""
    finder = FileFinder(temporary)
    names = [os.path.basename(target) for target in targets if isinstance(target, str | os.PathLike)]  # noqa: PTH119
    for target in targets:
        if isinstance(target, str) and "\n" in target:
            target = io.StringIO(target)
        if not is_file(target):
            with in_file("the input"):
                yield "model", _open_object(target, reader)
            continue
        for source in finder.sources(target):
            try:
                with in_file(source.name):
                    items = _open_source(source, reader, temporary)
            except NoTable:
                if not source.found:
                    raise
                unread.append(source.name)
                continue
            for item in items:
                for summary in () if isinstance(item, Part) else item:
                    summary.inputs = [source.name]
                name = item.name if isinstance(item, Part) else source.name
                # Files of one name in several folders go by their folders too.
                folder = (
                    source.origin.absolute().parent.name if source.origin and names.count(name) > 1 else ""
                )
                yield f"{folder}/{name}" if folder else name, item
    unread += finder.documents


def _interpreted(grids: Iterable[Grid], reader: PredictionReader) -> list[Summary]:
    return (
        []
        if reader.options.predicted or reader.options.score
        else interpret(grids, reader.options, reader.is_known)
    )


def _open_source(source: Source, reader: PredictionReader, temporary: TemporaryFiles) -> list[Opened]:
    item: Opened = []
    if source.start.startswith(_NUMPY):
        item = _open_object(_numpy_array(source), reader)
    elif columnar.matches(source.start):
        return [_summary_or_rows(part, reader) for part in open_file(source, temporary)]
    elif excel.matches(source.start):
        sheets = read_grids(source) if source.size <= _LARGEST_WORKBOOK else ()
        titled = (
            Grid(rows, name.removeprefix(source.name).lstrip("/"))
            for name, rows in sheets
            if len(rows) <= MOST_LINES
        )
        item = _interpreted(titled, reader)
    elif source.size <= _LARGEST_LOG:
        item = _open_text(source, reader)
    if isinstance(item, Part):
        item.name = source.name
    return [item] if item else [*open_file(source, temporary)]


def _open_text(source: Source, reader: PredictionReader) -> Opened:
    """Nothing, if the file is one of rows."""
    require_text(source)
    content = source.read(_LARGEST_LOG + 1)
    is_short = content.count(b"\n") <= MOST_LINES and len(content) <= _LARGEST_LOG
    if not (is_short or b"f1-score" in content or content.lstrip().startswith(b"{")):
        return []
    text = as_text(content)
    if (data := parse_data(text)) is None:
        found = _interpreted(grids_in_text(text), reader) if is_short or "f1-score" in text else []
        return found or _interpreted(
            (Grid(rows) for _, rows in (read_grids(source) if is_short else ())), reader
        )
    if found := _interpreted(chain(grids_in_data(data), grids_in_text("".join(text_in_data(data)))), reader):
        return found
    if by_column := columns_in_data(data):
        part = columnar.open_frame(pl.DataFrame(by_column))
        part.format = "JSON"
        return part
    # One object on one line may still be a row.
    if (
        isinstance(data, dict)
        and ("nbformat" in data or not json_lines.rows_within(data))
        and ("\n" in text.strip() or not any(isinstance(one, str) for one in data.values()))
    ):
        raise NoTable("holds no recall by class, confusion matrix or predictions.", fix=_forms())
    return []


def _numpy_array(source: Source) -> Any:
    import numpy as np

    try:
        return np.load(io.BytesIO(source.read_whole()), allow_pickle=False)
    except Exception as error:  # NumPy's header parser raises errors of many kinds
        cause = "is a damaged NumPy file, or one of pickled objects."
        raise AttackmapError(cause, fix="Save an array of numbers or of str.") from error


def _open_object(target: Any, reader: PredictionReader) -> Opened:
    if type(target).__module__.startswith("numpy") and target.ndim:
        if target.ndim != 2 or target.shape[0] != target.shape[1]:
            part = columnar.open_frame(pl.from_numpy(target.reshape(len(target), -1)))
            part.headerless = True
            return part
        target = target.tolist()
    if isinstance(target, Mapping | list | tuple) and (
        summaries := _interpreted(grids_in_data(target), reader)
    ):
        return summaries
    # The index of a report or matrix holds its classes.
    if (
        type(target).__module__.startswith("pandas")
        and target.index.dtype.kind == "O"
        and not any(target.index.names)
    ):
        target = target.rename_axis([" " * (level + 1) for level in range(target.index.nlevels)])
    return _summary_or_rows(columnar.open_frame(target), reader)


def _summary_or_rows(part: Part, reader: PredictionReader) -> Opened:
    return (len(part.head) < SAMPLE_ROWS and _interpreted([Grid([part.header, *part.head])], reader)) or part


def _with_outputs(parts: Sequence[Part], reader: PredictionReader) -> tuple[list[Part], bool]:
    """The parts that hold a model's output, and whether that is told only from their having one column."""
    options = reader.options
    if named := options.predicted or options.score:
        return [part for part in parts if part.lookup(named[0])], False
    found = {part: columns.predictions_and_scores(part) for part in parts}
    predicting = [part for part in parts if found[part][0] or columns.probabilities(part)]
    narrow = [part for part in parts if len(columns.value_columns(part)) == 1]
    # Beside a file of predictions, a wide file's score column is one of its features.
    scoring = [part for part in parts if found[part][1] and (part in narrow or not (predicting or narrow))]
    if predicting or scoring:
        return [part for part in parts if part in predicting or part in scoring], False
    if len(narrow) < len(parts):
        return narrow, True
    by_name = [part for part in parts if "pred" in part.name.casefold()]
    return (by_name if 0 < len(by_name) < len(parts) else list(parts[1:])), True


def _could_be_dataset(part: Part, outputs: Sequence[Part], reader: PredictionReader) -> bool:
    def has_truth(one: Part) -> bool:
        taken = (
            list(chain(*columns.predictions_and_scores(one), columns.probabilities(one)))
            if one in outputs
            else []
        )
        return reader.table([one], taken)[1] != []

    narrow = any(len(columns.value_columns(one)) == 1 or not has_truth(one) for one in outputs)
    return narrow and has_truth(part)


def _no_results(part: Part, options: ResultOptions) -> AttackmapError:
    for name in (*options.predicted, *options.score):
        part.require(name)
    shape = f"; its columns are {part.listed_columns()}"
    if part.headerless:
        shape = f"; it has {counted(len(part.columns), 'column')} and no header"
    # Prose that was split at its commas has no columns to speak of.
    shape *= bool(part.numbers) or (
        len(part.columns) > 1 and all(len(words(name)) < 5 for name in part.columns)
    )
    return AttackmapError(
        f"holds no model results that can be recognised{shape}.", file=part.name, fix=_forms()
    )
