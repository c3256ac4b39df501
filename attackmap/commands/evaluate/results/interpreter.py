"""The results in all the grids of one input, taken together."""

from collections.abc import Iterable

from attackmap.commands.evaluate.options import ResultOptions
from attackmap.commands.evaluate.results.class_tables import IsKnown, class_tables, overall_only
from attackmap.commands.evaluate.results.forms import MOST_RESULTS, ClassTable, Matrix, Summary
from attackmap.commands.evaluate.results.grid import Grid
from attackmap.commands.evaluate.results.matrices import matrices
from attackmap.core.errors import AttackmapError
from attackmap.core.names import fold
from attackmap.core.numbers import is_number
from attackmap.io.part import NoTable
from attackmap.knowledge.columns import column_names
from attackmap.knowledge.results import FLAGGED, PASSED, ClassFigures

# Two models do not agree by chance to so many digits, or in so many different figures.
_TELLING_ROUNDING, _TELLING_FIGURES = 0.00005, 3


def interpret(grids: Iterable[Grid], options: ResultOptions, is_known: IsKnown) -> list[Summary]:
    """Among several tables, one that cannot be read gets a note. None, where no grid looks like results."""
    found: list[tuple[Grid, list[Summary]]] = []
    faults: list[tuple[Grid, AttackmapError]] = []
    for grid in grids:
        try:
            own: list[Summary] = [] if options.recall else [*matrices(grid, options)]
            own = own or class_tables(grid, options, is_known)
        except AttackmapError as fault:
            if grid.certain:
                raise
            faults.append((grid, fault))
        else:
            found += [(grid, own)] if own else []
    for grid, own in found:
        for summary in own:
            summary.notes += grid.notes
            summary.table_id = id(own[0])
            if len(own) == 1 or len(found) > 1:
                summary.name = ", ".join(filter(None, (grid.title, summary.name)))
    summaries = _merged([summary for _, own in found for summary in own])
    if len(summaries) <= MOST_RESULTS:
        summaries = [one for one in summaries if not any(_is_repeat(one, other) for other in summaries)]
    by_class = [one for one in summaries if _is_by_class(one, options, is_known)]
    # Beside results with names, an array or four counts serve only to complete those.
    lesser = [
        one
        for grid, own in found
        for one in own
        if grid.bare or (isinstance(one, Matrix) and one.from_outcomes)
    ]
    kept = [one for one in by_class if not any(one is other for other in lesser)] or by_class
    # Among a document's tables, one whose classes nothing names must not stop the others.
    named = [one for one in kept if _has_names(one, options, is_known)]
    nameless = len(kept) - len(named) if named and len(found) > 1 else 0
    kept = named if nameless else kept
    # Nor is one about devices or protocols a second detector.
    of_attacks = [one for one in kept if _names_known_classes(one, is_known)]
    foreign = len(kept) - len(of_attacks) if of_attacks and len(found) > 1 else 0
    kept = of_attacks if foreign else kept
    if not kept and (faults or summaries):
        raise min(faults, key=lambda fault: fault[0].bare)[1] if faults else overall_only()
    unread = [fault.cause for grid, fault in faults if not grid.bare and not isinstance(fault, NoTable)]
    if nameless:
        unread.append("its classes are numbers.")
    if foreign:
        unread.append("none of its classes is known as benign or as an attack.")
    if len(kept) + nameless + foreign < len(by_class):
        unread.append("its counts fit no table by class.")
    for summary in kept:
        summary.notes += [f"Another table was not read: {cause}" for cause in dict.fromkeys(unread)][:3]
    return kept


def _is_by_class(summary: Summary, options: ResultOptions, is_known: IsKnown) -> bool:
    """A table may be about models or epochs, unless a heading or a label shows classes."""
    if summary.names_classes:
        return True
    if all(map(is_number, summary.classes)):
        return bool(options.classes) or len(summary.classes) == 2
    return any(map(is_known, summary.classes))


def _has_names(summary: Summary, options: ResultOptions, is_known: IsKnown) -> bool:
    numbered = all(is_number(fold(name)) and not is_known(name) for name in summary.classes)
    return not numbered or len(summary.classes) == 2 or bool(options.classes)


def _names_known_classes(summary: Summary, is_known: IsKnown) -> bool:
    """Numbers and flags get their names later. Shares without a benign class may be of any kind."""
    names = column_names()
    is_telling = names.speaks_of_benign if isinstance(summary, Matrix) and not summary.counted else is_known
    return any(is_telling(name) or is_number(name) or names.flag_of(name) for name in summary.classes)


def _is_repeat(table: Summary, other: Summary) -> bool:
    """Whether a table only repeats another result: some of its classes, or all of them to fewer digits."""
    if not isinstance(table, ClassTable) or table.table_id == other.table_id:
        return False
    if not set(table.classes) <= set(other.classes):
        return False
    figures = [(one.identification_recall, _recall(other, name)) for name, one in table.classes.items()]
    if len(table.classes) < len(other.classes):
        is_telling = table.rounding <= _TELLING_ROUNDING and any(0 < (own or 0) < 1 for own, _ in figures)
    elif isinstance(other, ClassTable) and other.rounding < table.rounding:
        # Two models are printed by the same code, and so to the same digits.
        figures += [(one.precision, other.classes[name].precision) for name, one in table.classes.items()]
        is_telling = len({own for own, _ in figures}) >= _TELLING_FIGURES
    else:
        return False
    slack = table.rounding + other.rounding + 1e-9
    return is_telling and all(
        own is not None and theirs is not None and abs(own - theirs) <= slack for own, theirs in figures
    )


def _recall(summary: Summary, name: str) -> float | None:
    if isinstance(summary, ClassTable):
        return summary.classes[name].identification_recall
    rows = sum(count for (truth, _), count in summary.pairs.items() if truth == name)
    return summary.pairs.get((name, name), 0) / rows if rows else None


def _merged(found: list[Summary]) -> list[Summary]:
    """A table and a matrix of the same predictions become one result, as arithmetic shows."""
    results = dict(enumerate(found))
    spare = {place: one for place, one in results.items() if isinstance(one, Matrix) and one.counted}
    for place, table in enumerate(found):
        for other, matrix in spare.items():
            if isinstance(table, ClassTable) and (
                both := _as_matrix(table, matrix) or _with_benign(table, matrix)
            ):
                results[place] = both
                del spare[other], results[other]
                break
    # Four counts are often saved as an array too.
    outcomes = {frozenset(one.pairs.items()) for one in spare.values() if one.from_outcomes}
    for place, array in spare.items():
        if array.nameless and _as_outcomes(array) in outcomes:
            del results[place]
    return list(results.values())


def _as_outcomes(array: Matrix) -> frozenset[tuple[tuple[str, str], float]]:
    sides = {"0": PASSED, "1": FLAGGED}
    return frozenset(
        ((sides.get(truth, truth), sides.get(guess, guess)), rows)
        for (truth, guess), rows in array.pairs.items()
    )


def _as_matrix(table: ClassTable, matrix: Matrix) -> Matrix | None:
    """The matrix under the table's names, if its rows, or else its columns, give each support and recall."""
    names = {str(place) if matrix.nameless else fold(name): name for place, name in enumerate(table.classes)}
    pairs = {
        (names.get(fold(one), one), names.get(fold(other), other)): rows
        for (one, other), rows in matrix.pairs.items()
    }
    if matrix.nameless and len(matrix.classes) != len(table.classes):
        return None
    for way in (pairs, {(other, one): rows for (one, other), rows in pairs.items()}):
        supports = dict.fromkeys(table.classes, 0.0)
        for (truth, _), rows in way.items():
            supports[truth] = supports.get(truth, 0) + rows
        if all(
            figures.support in (None, supports[name])
            and (supports[name] or figures.support == 0)
            and abs(way.get((name, name), 0) / (supports[name] or 1) - (figures.identification_recall or 0))
            <= table.rounding + 1e-9
            for name, figures in table.classes.items()
        ):
            return Matrix(
                name=table.name,
                table_id=table.table_id,
                pairs=way,
                read_as=["a confusion matrix that gives the recalls beside it"],
            )
    return None


def _with_benign(table: ClassTable, matrix: Matrix) -> ClassTable | None:
    """A table of attacks alone gets its benign rows from four counts whose attacks are as many."""
    if not matrix.from_outcomes:
        return None
    attacks, benign = (matrix.pairs[side, FLAGGED] + matrix.pairs[side, PASSED] for side in (FLAGGED, PASSED))
    if not benign or attacks != sum(one.support or 0 for one in table.classes.values()):
        return None
    table.classes[PASSED] = ClassFigures(
        support=int(benign), identification_recall=matrix.pairs[PASSED, PASSED] / benign
    )
    table.read_as.append("false positives from FP and TN")
    return table
