"""Confusion matrices, with or without names."""

import math
import re
from collections.abc import Sequence

from attackmap.commands.evaluate.options import ResultOptions
from attackmap.commands.evaluate.results.forms import Matrix
from attackmap.commands.evaluate.results.grid import Cells, Grid, by_model, holds_number, share_in
from attackmap.core.errors import AttackmapError, option
from attackmap.core.names import fold
from attackmap.core.phrases import listed
from attackmap.knowledge.columns import column_names

_TRUE, _PREDICTED = r"true|truth|actual|real|reference|ytrue", r"predicted|prediction|pred|ypred"
_SIDE = re.compile(rf"(?:({_TRUE})|{_PREDICTED})[\s_:.=-]+(?=\S)", re.IGNORECASE)
_NO_CLASS = re.compile(
    rf"(y|(?P<true>{_TRUE}|groundtruth)|(?P<predicted>{_PREDICTED}))?(labels?|class(es)?|test)?"
)
_BOTH_SIDES = re.compile(rf"({_TRUE}).*({_PREDICTED}).*|({_PREDICTED}).*({_TRUE}).*")
_MARGINS = {
    *column_names().results.summaries,
    "support",
    "recall",
    "precision",
    "f1",
    "f1score",
    "rowtotal",
    "columntotal",
}


def matrices(grid: Grid, options: ResultOptions) -> list[Matrix]:
    """The matrices in a grid, if it holds any."""
    first = next((place for place, row in enumerate(grid.rows) if sum(map(bool, row)) > 1), len(grid.rows))
    titles, rows = grid.rows[:first], grid.rows[first:]
    if len(rows) < 2:
        return []
    heading, *body = rows
    numbers = [str(index) for index in range(len(heading))]
    if _all_numbers(rows) and len(rows) == len(heading):
        return [_matrix(grid, numbers, numbers, rows, None, options)]
    is_square = len(body) == len(heading) and not grid.indexed
    if is_square and _all_numbers(body) and all(heading) and _could_be_classes(heading):
        return _named_once(grid, heading, body, _orientation("", [], heading), options)
    if _all_numbers([row[1:] for row in rows]) and len(rows) == len(heading) - 1:
        down = [row[0] for row in rows]
        return _named_once(grid, down, [row[1:] for row in rows], _orientation("", down, []), options)
    # Words such as "Predicted" may span the columns above their names.
    tries = (
        _named(grid, titles + rows[:at], rows[at], rows[at + 1 :], options) for at in range(min(len(rows), 3))
    )
    return next(filter(None, tries), [])


def _all_numbers(rows: Cells) -> bool:
    return all(holds_number(cell) for row in rows for cell in row)


def _could_be_classes(heading: Sequence[str]) -> bool:
    """Tells a heading of class names from that of a few rows of truth and prediction."""
    sides = {_side([name]) for name in heading}
    return not sides >= {"true", "predicted"} and not any(_NO_CLASS.fullmatch(fold(cell)) for cell in heading)


def _named_once(
    grid: Grid, names: list[str], body: Cells, stated: str | None, options: ResultOptions
) -> list[Matrix]:
    """Names on one side alone, as any square table of numbers has them."""
    if fold(names[-1]) in column_names().results.summaries and len(names) > 2:
        names, body = names[:-1], [row[:-1] for row in body[:-1]]
    matrix = _matrix(grid, names, names, body, stated, options)
    matrix.names_classes = bool(stated) or all(holds_number(name) for name in names)
    return [matrix]


def _named(grid: Grid, above: Cells, heading: list[str], body: Cells, options: ResultOptions) -> list[Matrix]:
    """Names on both sides. Columns before the names tell several matrices apart."""
    if any(sum(fold(cell) in _MARGINS for cell in row) > 2 for row in above):
        # The figures of a report may happen to equal each other.
        return []
    # pandas writes the name of the rows' side on a line of its own.
    side = [row[0] for row in body[:1] if not any(row[1:])]
    body = [row for row in body if sum(map(bool, row)) > 1 and row != heading]
    for names in range(min(len(heading) - 1, 4)):
        kept = [index for index in range(names + 1, len(heading)) if fold(heading[index]) not in _MARGINS]
        kept = [index for index in kept if any(holds_number(row[index]) for row in body)]
        rows = [row for row in body if row[names] and fold(row[names]) not in _MARGINS]
        across = [heading[index] for index in kept]
        if len(kept) < 2 or holds_number(heading[names]):
            continue
        if not rows or not _face_each_other([row[names] for row in rows], across):
            if rows and _BOTH_SIDES.fullmatch(fold(heading[names])):
                raise AttackmapError(
                    f"the matrix calls its classes {listed((row[names] for row in rows), most=3)} in its "
                    "rows, "
                    f"but {listed(across, most=3)} in its columns.",
                    fix="Use the same names on both sides.",
                )
            continue
        telling = [index for index in range(names) if fold(heading[index])]
        groups = by_model(rows, heading, telling)
        if any(len({row[names] for row in group}) < len(group) for group in groups.values()):
            return []
        found = []
        for group in groups.values():
            down = [row[names] for row in group]
            stated = _orientation(side[0] if side else heading[names], down, across) or _spanned(above)
            found.append(
                _matrix(
                    grid, down, across, [[row[index] for index in kept] for row in group], stated, options
                )
            )
            found[-1].cells = {heading[index]: group[0][index] for index in telling if len(groups) > 1}
        return found
    return []


def _spanned(above: Cells) -> str | None:
    """Where the truth is, by the last word that stands over the columns' names."""
    over = [fold(cell) for row in above for cell in row[1:] if cell]
    found = _NO_CLASS.fullmatch(over[-1]) if over else None
    return None if found is None else "columns" if found["true"] else "rows" if found["predicted"] else None


def _face_each_other(down: Sequence[str], across: Sequence[str]) -> bool:
    shared = {fold(_bare(name)) for name in down} & {fold(_bare(name)) for name in across}
    if len(shared - {""}) * 2 >= min(len(set(down)), len(across)) and shared - {""}:
        return True
    return len(across) > 1 and _side(across) == "predicted" and _side(down) == "true"


def _bare(name: str) -> str:
    found = _SIDE.match(name)
    return name[found.end() :] if found else name


def _side(names: Sequence[str]) -> str | None:
    """Which side names such as true_dos and pred_dos say that they are on."""
    found = [_SIDE.match(name) for name in names]
    sides = ["true" if match[1] else "predicted" for match in found if match]
    return sides[0] if len(set(sides)) == 1 and len(sides) * 2 > len(names) else None


def _orientation(corner: str, down: Sequence[str], across: Sequence[str]) -> str | None:
    """Where the matrix itself says that the truth is. A corner cell names the rows first."""
    if _side(down) or _side(across):
        return "rows" if _side(down) == "true" or _side(across) == "predicted" else "columns"
    named = re.match(rf"({_TRUE})|{_PREDICTED}", fold(corner))
    return None if named is None else "rows" if named[1] else "columns"


def _matrix(
    grid: Grid, down: list[str], across: list[str], body: Cells, stated: str | None, options: ResultOptions
) -> Matrix:
    down, across = ([_bare(name) for name in names] if _side(names) else names for names in (down, across))
    if len(set(across)) < len(across):
        raise AttackmapError("the matrix names one class in two columns.", fix="Add them up, or rename one.")
    values = [
        [_count(grid, cell, name, guess) for cell, guess in zip(row, across, strict=True)]
        for row, name in zip(body, down, strict=True)
    ]
    truth_in = options.truth_in or stated or "rows"
    if truth_in == "columns":
        down, across, values = across, down, [list(column) for column in zip(*values, strict=True)]
    other = "columns" if truth_in == "rows" else "rows"
    said = f"a confusion matrix with the truth in its {truth_in}"
    assumed = (
        "" if options.truth_in or stated else f", as scikit-learn writes it (--truth-in {other} turns it)"
    )
    counted = all(value.is_integer() for row in values for value in row) and "%" not in "".join(body[0])
    if not counted and not _shares_of_each(values):
        raise AttackmapError(
            f"the matrix holds neither counts nor shares that add up to 100% in each of its {truth_in}.",
            fix=f"Save the counts in plain digits. "
            f"If the truth is in its {other}, add {option('truth_in', other)}.",
        )
    whole = 100 if not counted and max(map(math.fsum, values)) > 2 else 1
    return Matrix(
        pairs={
            (truth, guess): value / whole
            for truth, row in zip(down, values, strict=True)
            for guess, value in zip(across, row, strict=True)
        },
        counted=counted,
        read_as=[said + assumed],
        nameless=down == [str(n) for n in range(len(down))],
        rounding=0.0 if counted else grid.rounding((cell for row in body for cell in row), whole),
    )


def _count(grid: Grid, cell: str, row: str, column: str) -> float:
    value = share_in(cell) if cell.endswith("%") else grid.amount(cell)
    if value is None or value < 0:
        raise AttackmapError(
            f"the matrix has {repr(cell) if cell else 'nothing'} in row {row!r}, column {column!r}.",
            fix="Each cell needs a count, with 0 for none. Is the file whole?",
        )
    return value


def _shares_of_each(values: Sequence[Sequence[float]]) -> bool:
    sums = [total for row in values if (total := math.fsum(row))]
    # Rounding every cell to two places moves a long row's sum by a few hundredths.
    return any(all(abs(total / whole - 1) < 0.04 for total in sums) for whole in (1, 100))
