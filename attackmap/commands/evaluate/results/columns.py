"""Which columns of a table of rows hold the truth, the predictions, the scores and the probabilities."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest

from attackmap.commands.evaluate.options import ResultOptions
from attackmap.core.errors import AttackmapError, option
from attackmap.core.names import fold, words
from attackmap.core.numbers import finite_number, is_number, parse_number
from attackmap.core.phrases import listed
from attackmap.io.cells import to_numbers
from attackmap.io.part import Part, distinct_values, is_unnamed
from attackmap.knowledge.columns import column_names

_WORD = r"(?:y_?)?(?:pred(?:icted)?[ _]?)?(?:probabilit(?:y|ies)|prob[as]?|scores?|softmax|pred|p)"
_PROBABILITY_AFFIX = re.compile(rf"(?i)^{_WORD}(?:[\W_]+(?:of[ _])?|(?=\d))|[\W_]+{_WORD}$")
# Rounding every cell to two places moves a long row's sum by a few hundredths.
SUM_WITHIN = 0.04


@dataclass
class ResultColumns:
    """`models` pairs each prediction column with its score column; one of the two may be missing.

    `classes` has the class of each column of probabilities.
    """

    models: list[tuple[str | None, str | None]] = field(default_factory=list)
    classes: dict[str, str] = field(default_factory=dict)
    groups: list[str] = field(default_factory=list)
    count: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def outputs(self) -> list[str]:
        return list(dict.fromkeys(filter(None, chain(*self.models, self.classes))))


def _says(column: str, any_of: Iterable[str]) -> bool:
    return not set(words(column)).isdisjoint(any_of)


def predictions_and_scores(part: Part) -> tuple[list[str], list[str]]:
    """A name proposes a model's output, and its values tell which kind: classes, or scores."""
    names = column_names().outputs
    scoring = [*names.probability, *names.score]
    predicted, scores = [], []
    for column in part.columns:
        if _says(column, [*names.predicted, *scoring]) and not _says(column, names.about):
            if not _says(column, scoring) and not _holds_fractions(part, column):
                predicted.append(column)
            elif all(parse_number(value) is not None for value in part.first_values(column)):
                scores.append(column)
    flag = part.find(*names.flags)
    if not predicted and flag and len(part.first_values(flag)) <= 2:
        predicted.append(flag)
    return predicted, scores


def probabilities(part: Part) -> dict[str, str]:
    """The class of each column, where some columns' first rows are shares that add up to 1."""
    predicted = predictions_and_scores(part)[0]
    no_class = [*column_names().results.truth, "label", "target", "correct", "confidence"]
    among = [name for name in value_columns(part) if name not in predicted and not _says(name, no_class)]
    among = [name for name in among if fold(name) not in ("y", "ytest", "class")]
    marked = [name for name in among if _PROBABILITY_AFFIX.search(name)]
    shares = {}
    for name in marked if len(marked) > 1 else among:
        cells = [row[part.places[name]] for row in part.head]
        # A few damaged rows are refused later, with a message about them.
        first = (finite_number(cell, part.decimal_comma) for cell in cells[:50])
        if _mostly([value is not None and 0 <= value <= 1 for value in first]):
            shares[name] = [finite_number(cell, part.decimal_comma) or 0 for cell in cells]
    rows = list(zip(*shares.values(), strict=True))
    if len(shares) < 2 or not _mostly([abs(sum(row) - 1) <= SUM_WITHIN for row in rows]):
        return {}
    # Features may add up to 1 as well: one-hot columns, or the two directions' shares of a flow.
    alone = len(shares) == len(among) or any(
        fold(name) in (*column_names().benign_words, "0") for name in shares
    )
    # A tree's probabilities are all 0 or 1, but then come as a bare array.
    graded = part.headerless or any(value % 1 for row in rows for value in row)
    if len(marked) < 2 and not (alone and graded):
        return {}
    classes = [
        re.sub(r"(?i)^class[ _]?(?=\d)|\)$", "", _PROBABILITY_AFFIX.sub("", name, 1)) for name in shares
    ]
    if part.headerless:
        classes = [str(place) for place in range(len(shares))]
    return dict(zip(shares, classes, strict=True)) if len(set(classes)) == len(classes) else {}


def _mostly(flags: list[bool]) -> bool:
    return sum(flags) > 0.9 * len(flags)


def truth_columns(part: Part, usual: str | None, taken: Sequence[str]) -> list[str]:
    """Those that say they are the truth, and the `usual` label column.

    Names come before flags and numbers.
    """
    names = column_names()
    free = [name for name in part.columns if name not in taken and not _says(name, names.outputs.predicted)]
    found = [name for name in free if _says(name, names.results.truth) or fold(name) == "ytest"]
    if not usual and names.lacks_truth_beside_confidence(part.columns):
        return found
    found += [usual] if usual and usual not in (*taken, *found) else []
    vague = [name for name in free if (_says(name, ("label", "target")) or name == "y") and name not in found]

    def tells_little(name: str) -> tuple[bool, bool]:
        if name not in part.places:
            return False, False
        return holds_numbers(part, name), all(map(names.flag_of, _first_filled(part, name)))

    first = sorted(found or vague, key=tells_little)
    return [*first, *(name for name in vague if name not in first)]


def value_columns(part: Part) -> list[str]:
    """The columns that are no id or saved index."""
    if part.headerless:
        first = part.columns[0]
        counts_up = len(part.columns) > 1 and len(part.first_values(first)) == len(part.head) > 2
        return part.columns[counts_up and not _holds_fractions(part, first) :]
    ids = {*part.find_all(column_names().ids), *filter(is_unnamed, part.columns[:1])}
    return [column for column in part.columns if column not in ids]


def result_columns(part: Part, options: ResultOptions, lone: bool = False) -> ResultColumns:
    """`lone` says that the part's one column of values is a prediction, whatever its name."""
    found = ResultColumns()
    predicted, scores = predictions_and_scores(part)
    classes = {} if options.score else probabilities(part)
    predicted = [part.require(name) for name in options.predicted] or predicted
    if classes and len(predicted) < 2 and classes.keys().isdisjoint(predicted):
        found.classes, scores = classes, []
    elif lone and not predicted and not scores:
        column = value_columns(part)[0]
        (scores if _holds_fractions(part, column) else predicted).append(column)
    if options.score:
        scores = [part.require(name) for name in options.score]
        if not options.predicted and (len(predicted) > 1 or len(scores) > 1 or predicted == scores):
            predicted = []
    elif scores and len(predicted) * len(scores) != 1 and (predicted or len(scores) > 1):
        if len(predicted) != 1 and not options.predicted:
            example = option("predicted", predicted[0]) if predicted else option("score", scores[0])
            raise AttackmapError(
                f"has several columns of predictions or scores: {listed([*predicted, *scores], most=8)}.",
                file=part.name,
                fix=f"Choose one, as in {example}; repeat the option to compare models.",
            )
        found.notes.append(f"No curves: --score would choose among {listed(scores, most=3)}.")
        scores = []
    if predicted and scores and len(predicted) != len(scores):
        raise AttackmapError(
            f"{option('predicted')} and {option('score')} differ in number.",
            fix="Give a score for each, or none.",
        )
    found.models = list(zip_longest(predicted, scores)) or [(None, None)]
    names = column_names().results
    usual = [*names.seeds, *names.folds] if options.by else names.groups
    asked = [part.require(name) for name in options.by]
    found.groups = asked + [name for name in part.columns if fold(name) in usual and name not in asked]
    return found


def find_counts(part: Part, found: ResultColumns, truth: str, options: ResultOptions) -> None:
    """Set `count` where the part is a confusion matrix in long form, with any columns that divide it."""
    names = column_names()
    cell = [truth, *found.outputs]
    others = [name for name in value_columns(part) if name not in (*cell, *found.groups)]
    others = [
        name
        for name in others
        if not names.is_share(name) and not _says(name, ["total", "rate", "norm", "normalised", "normalized"])
    ]
    named = [name for name in part.find_all(names.results.cell_counts) if name in others]
    count = next(iter(named or [name for name in others if _says(name, names.results.cell_counts[:6])]), None)
    if count is None and len(others) == 1 and _may_count_cells(part, others[0]):
        count = others[0]
    rest = [name for name in others if name != count]
    if count is None or found.classes or truth not in part.places or any(score for _, score in found.models):
        return
    # Datasets have features named count too, but among many other numbers.
    if any(
        fold(name) not in names.results.groups
        and any(re.match(r"[-+]?\d", one) for one in part.first_values(name))
        for name in rest
    ):
        return

    def distinct(columns: Sequence[str]) -> int:
        return len({tuple(row[part.places[name]] for name in (*cell, *columns)) for row in part.head})

    # A matrix has each of its cells once.
    if not named and distinct([*found.groups, *rest]) < len(part.head):
        return
    rows = [[fold(row[part.places[name]]) for name in cell] for row in part.head]
    truths, guesses = ({row[side] for row in rows} for side in (0, -1))
    if len(truths & guesses) > 2 and all(row[0] != row[-1] for row in rows):
        raise AttackmapError(
            "counts only the mistakes, which give no recall.",
            file=part.name,
            fix="Add a row for each class with the count of its right predictions.",
        )
    found.count = count
    for name in [] if options.pool or options.by else rest:
        if distinct([*found.groups, name]) > distinct(found.groups):
            found.groups.append(name)


def _may_count_cells(part: Part, column: str) -> bool:
    """Whether a column under any name holds counts. Class numbers and row numbers would be smaller."""
    counts = [finite_number(row[part.places[column]]) for row in part.head]
    whole = [count for count in counts if count is not None and count >= 0 and count.is_integer()]
    return len(whole) == len(counts) > 3 and max(whole) > len(whole) and not column_names().knows(column)


def run_column(part: Part, options: ResultOptions) -> str | None:
    """The column that says which run of an attack a row belongs to."""
    if options.run:
        return part.lookup(options.run)
    found = part.find(column_names().own_labels.run, *column_names().schedule["run"])
    return None if found in map(part.lookup, options.by) else found


def holds_numbers(part: Part, column: str) -> bool:
    return all(map(is_number, _first_filled(part, column)))


def _first_filled(part: Part, column: str) -> list[str]:
    """A sorted file may start with rows that leave the column blank, such as benign ones."""
    return next((values.to_list() for values in distinct_values([part], [column]) if len(values)), [])


def _holds_fractions(part: Part, column: str) -> bool:
    """Sorted scores may begin with a long run of 0.0 or 1.0, so that one value settles nothing."""
    for values in distinct_values([part], [column]):
        if (to_numbers(values, part.decimal_comma) % 1).fill_nan(0).gt(0).any():
            return True
        if len(values) > 1 or not values.str.contains(r"^\d\.0+$").all():
            break
    return False
