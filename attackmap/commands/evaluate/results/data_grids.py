"""The grids in JSON, or in Python's dictionaries and lists."""

import ast
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from attackmap.commands.evaluate.results.grid import MOST_LINES, TITLE_WITHIN, Cells, Grid
from attackmap.core.errors import AttackmapError
from attackmap.core.names import fold, without_surrogates
from attackmap.knowledge.columns import column_names

_NOTEBOOK_KEYS = ("source", "metadata", "id", "name", "cell_type", "output_type", "text/html", "image/png")
_DEEPEST = 6
_LONGEST_LITERAL = 1 << 20


def parse_data(text: str) -> Any:
    """JSON, or a report's dictionary as Python prints it. None if the text is neither."""
    text = text.strip()
    try:
        if text.startswith(("{", "[")):
            # Python's own writer puts NaN where a class was never predicted, so its reader is the one to use.
            with suppress(ValueError):
                return without_surrogates(json.loads(text))
    except RecursionError:
        raise AttackmapError(
            "is JSON that is nested too deeply to hold results.", fix="Flatten it."
        ) from None
    if text.startswith("{'") and "'recall'" in text and len(text) <= _LONGEST_LITERAL:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return without_surrogates(ast.literal_eval(text))
    return None


def grids_in_data(data: Any, title: str = "", classes: Sequence[Any] = (), depth: int = 0) -> Iterator[Grid]:
    """Reports, matrices and figures by class at any depth, each under the keys that lead to it."""
    if depth > _DEEPEST:
        return
    if isinstance(data, list | tuple) and data:
        if all(isinstance(row, list | tuple) for row in data):
            named = [classes, *data] if len(classes) == len(data) else data
            yield Grid([list(map(_cell, row)) for row in named], title, bare=named is data and depth > 0)
            return
        if all(isinstance(row, Mapping) and _is_record(row) for row in data):
            yield Grid([row[1:] for row in _table(dict(enumerate(data)))], title)
            # Beside its overall figures, a record may hold those by class.
            data = {
                name: {key: value for key, value in row.items() if not _is_flat([value])}
                for name, row in _by_name(data).items()
            }
        else:
            data = _by_name(data)
    if not isinstance(data, Mapping):
        return
    if rows := _pandas_frame(data):
        yield from [Grid(rows, title)] if len(rows) <= MOST_LINES else []
        return
    lists = {fold(str(key)): value for key, value in data.items() if isinstance(value, list)}
    classes = next((lists[key] for key in column_names().results.class_lists if key in lists), classes)
    own = _figures(data, classes)
    if own:
        yield Grid(_table(own), title, exact=True)
    plain = {key: value for key, value in data.items() if isinstance(value, int | float)}
    if _has_outcomes(plain):
        yield Grid([row[1:] for row in _table({"": plain})], title)
    for key, value in data.items():
        is_matrix = "conf" in str(key).casefold() or key in ("cm", "matrix")
        is_records = isinstance(value, list) and all(isinstance(row, Mapping) for row in value)
        if key not in own and (isinstance(value, Mapping) or is_matrix or is_records):
            yield from grids_in_data(value, ", ".join(filter(None, (title, str(key)))), classes, depth + 1)


def _by_name(items: Sequence[Any]) -> dict[str, Any]:
    """Records go by their first value where that is a name of their own, and otherwise by number."""
    firsts = [next(iter(item.values()), None) if isinstance(item, Mapping) else None for item in items]
    names = list(dict.fromkeys(first for first in firsts if isinstance(first, str) and len(first) <= 60))
    if len(names) < len(items):
        names = [str(number) for number in range(1, len(items) + 1)]
    return dict(zip(names, items, strict=True))


def _figures(data: Mapping[Any, Any], classes: Sequence[Any]) -> dict[Any, Mapping[Any, Any]]:
    """The entries that make one table: a record for each class, or a figure with a value for each class."""
    entries = {
        key: value for key, value in data.items() if isinstance(value, Mapping) and _is_flat(value.values())
    }
    by_class = {key: value for key, value in entries.items() if _is_record(value)}
    if len(by_class) > 1 and all(
        one.keys() & next(iter(by_class.values())).keys() for one in by_class.values()
    ):
        return by_class
    for key, value in data.items():
        if (
            classes
            and isinstance(value, list)
            and len(value) == len(classes)
            and value is not classes
            and _is_flat(value)
        ):
            entries[key] = dict(zip(map(str, classes), value, strict=True))
    recalls = next((value for key, value in entries.items() if "recall" in fold(str(key))), {})
    return {key: value for key, value in entries.items() if value.keys() & recalls.keys()}


def _is_flat(values: Iterable[Any]) -> bool:
    return not any(isinstance(value, Mapping | list) for value in values)


def _is_record(keys: Iterable[Any]) -> bool:
    return any("recall" in fold(str(key)) for key in keys) or _has_outcomes(keys, ("tp", "fn"))


def _has_outcomes(keys: Iterable[Any], wanted: Sequence[str] = ("tp", "fn", "fp", "tn")) -> bool:
    folded = {fold(str(key)) for key in keys}
    return all(not folded.isdisjoint(column_names().results.outcomes[outcome]) for outcome in wanted)


def _pandas_frame(data: Mapping[Any, Any]) -> Cells | None:
    """What pandas writes with the orient "split" or "table"."""
    rows, names = data.get("data"), data.get("columns")
    if not isinstance(rows, list) or not rows:
        return None
    if "schema" in data and all(isinstance(row, Mapping) for row in rows):
        heading, *body = (row[1:] for row in _table(dict(enumerate(rows))))
        return [["" if name == "index" else name for name in heading], *body]
    if not isinstance(names, list) or any(
        not isinstance(row, list) or len(row) != len(names) for row in rows
    ):
        return None
    if isinstance(index := data.get("index"), list) and len(index) == len(rows):
        names, rows = ["", *names], [[name, *row] for name, row in zip(index, rows, strict=True)]
    return [list(map(_cell, row)) for row in (names, *rows)]


def columns_in_data(data: Any) -> dict[str, list[str]] | None:
    """Rows saved as a list for each column, or by a frame's to_json()."""
    if not isinstance(data, dict) or not data:
        return None
    if rows := _pandas_frame(data):
        return {name: values for name, *values in zip(*rows, strict=True)}
    first = next(iter(data.values()))
    if all(isinstance(one, dict) and one.keys() == first.keys() for one in data.values()):
        if all(map(str.isdecimal, data)) and not all(map(str.isdecimal, first)):
            data = {name: [one[name] for one in data.values()] for name in first}
        else:
            data = {name: [one[key] for key in first] for name, one in data.items()}
    # "labels" may as well be the truth of each row.
    class_lists = set(column_names().results.class_lists) - {"labels"}
    lists = {
        name: values
        for name, values in data.items()
        if isinstance(values, list) and fold(name) not in class_lists
    }
    nested = any(isinstance(value, list | dict) for values in lists.values() for value in values)
    if len({len(values) for values in lists.values()}) != 1 or nested:
        return None
    return {name: list(map(_cell, values)) for name, values in lists.items()}


def text_in_data(data: Any, depth: int = 0) -> Iterator[str]:
    """A notebook, or a run's summary, holds results as they were printed."""
    if isinstance(data, str):
        # A report that was not printed stands as Python writes a string.
        data = data.strip("'\n").replace("\\n", "\n") if "support\\n" in data else data
        yield data if data.endswith("\n") else f"{data}\n"
    elif isinstance(data, list | dict) and depth <= _DEEPEST:
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            # What another cell or key holds is no title. A cell's outputs may continue each other.
            if isinstance(key, str) and key not in (*_NOTEBOOK_KEYS, "text", "data", "text/plain"):
                yield "\n" * TITLE_WITHIN
            if key not in _NOTEBOOK_KEYS:
                yield from text_in_data(item, depth + 1)


def _cell(value: object) -> str:
    return "" if value is None else str(value)


def _table(records: Mapping[Any, Mapping[Any, Any]]) -> Cells:
    cells = (item for record in records.values() for item in record.items())
    keys = list(dict.fromkeys(key for key, value in cells if _is_flat([value])))
    # Records that share few of their keys are no table, and would make a vast one.
    if len(records) * len(keys) > 100 * sum(map(len, records.values())):
        return [[""]]
    rows = [[str(name), *(_cell(record.get(key)) for key in keys)] for name, record in records.items()]
    return [["", *map(str, keys)], *rows]
