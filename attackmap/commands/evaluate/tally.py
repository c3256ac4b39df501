"""Each label's own figures, from counts of truth against prediction or from a table by class."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from attackmap.commands.evaluate.intervals import RunSums
from attackmap.commands.evaluate.result import LabelResult, Mistake, Trial
from attackmap.core.errors import AttackmapError, option
from attackmap.core.names import fold
from attackmap.core.phrases import listed
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.meaning import Meaning, RawLabel, is_attack
from attackmap.knowledge.results import ClassFigures

Pairs = Mapping[tuple[RawLabel, RawLabel], float]


class Tally(Struct, kw_only=True):
    """`place` finds the label of each spelling of the truth. `flagged` holds the predictions that alert.

    `only_predicted` counts the classes that the truth lacks. Where rows come in runs, `run_sums` takes the
    names of some labels, and whether to count the hits at the fixed false-positive rate.
    """

    labels: list[LabelResult]
    false_positive_rate: float | None = None
    rounding: float = 0.0
    place: dict[RawLabel, int] = {}
    flagged: list[RawLabel] = []
    mistakes: list[Mistake] = []
    notes: list[str] = []
    only_predicted: int = 0
    trial: Trial = "row"
    run_sums: Callable[[Collection[str], bool], RunSums] | None = None


def tactics_of(label: LabelResult) -> list[str]:
    return list(dict.fromkeys(pair.tactic for pair in label.reading))


def pooled(figures: Iterable[tuple[float | None, float | None]]) -> float | None:
    """The mean of (share, rows) pairs, by rows where all have them. None if any share is unknown."""
    known = [(share, rows) for share, rows in figures if rows != 0]
    weighted = all(rows is not None for _, rows in known)
    terms = [(share, rows if weighted and rows else 1) for share, rows in known if share is not None]
    if not terms or len(terms) < len(known):
        return None
    if len(terms) == 1:
        return terms[0][0]
    return math.fsum(share * rows for share, rows in terms) / math.fsum(rows for _, rows in terms)


def tally_pairs(pairs: Pairs, labeller: Labeller, *, counted: bool = True) -> Tally:
    """From the rows of each (truth, prediction), or if not `counted`, their shares of each true label."""
    true_rows: dict[RawLabel, float] = defaultdict(float)
    for (truth, _), rows in pairs.items():
        true_rows[truth] += rows if counted else 1
    # A mean over seeds may leave a label less than one row.
    groups = labeller.group({raw: max(round(rows), int(rows > 0)) for raw, rows in true_rows.items()})
    place = {raw: index for index, group in enumerate(groups) for raw in group.raw}
    meanings = [group.meaning for group in groups]
    said, owners = _guesses({guess for _, guess in pairs}, place, meanings, labeller)
    knows_benign = _knows_benign(meanings, said, owners)
    # A word such as "attack" identifies nothing where the truth has several attacks.
    several = sum(map(is_attack, meanings)) > 1
    names_attacks = any(
        owners[guess] and is_attack(meaning) and (meaning.readings or meaning.basis == "none" or not several)
        for guess, meaning in said.items()
    )

    total, flagged, right, given = ([0.0] * len(groups) for _ in range(4))
    alerting = {guess for guess, meaning in said.items() if is_attack(meaning)}
    called = []
    for (truth, guess), rows in sorted(pairs.items()):
        index = place[truth]
        total[index] += rows
        if meanings[index].kind == "unlabelled":
            continue
        alerts = guess in alerting
        flagged[index] += rows * alerts
        right[index] += rows * (index in owners[guess] if is_attack(meanings[index]) else not alerts)
        for owner in owners[guess]:
            given[owner] += rows
        called.append((index, guess, rows))

    if not counted:
        # Rounded shares need not add up to 1. Each figure is taken from one cell, so errors do not add up.
        for index, group in enumerate(groups):
            whole = float(len(group.raw)) if total[index] else 0.0
            flagged[index] = max(whole - (total[index] - flagged[index]), 0)
            total[index], right[index] = whole, min(right[index], whole)

    labels = []
    for index, group in enumerate(groups):
        label = _label(group.meaning, labeller, group.rows if counted else None)
        if total[index] and label.kind != "unlabelled":
            if is_attack(label) and knows_benign:
                label.detection_recall = flagged[index] / total[index]
            if names_attacks:
                label.identification_recall = right[index] / total[index]
            if names_attacks and counted and right[index] <= given[index]:
                label.precision = right[index] / given[index] if given[index] else None
                label.f1 = 2 * right[index] / (given[index] + total[index])
        elif given[index] and names_attacks and counted:
            label.precision = label.f1 = 0.0
        labels.append(label)
    benign = [index for index, meaning in enumerate(meanings) if meaning.kind == "benign"]
    benign_rows = math.fsum(total[index] for index in benign)
    return Tally(
        labels=labels,
        false_positive_rate=math.fsum(flagged[i] for i in benign) / benign_rows if benign_rows else None,
        place=place,
        only_predicted=len(
            {labeller.identity(guess) for _, guess, rows in called if rows and not owners[guess]}
        ),
        flagged=sorted(alerting),
        mistakes=_mistakes(called, meanings, said) if names_attacks else [],
        notes=[]
        if knows_benign
        else [
            "No class is known as benign, so detection is unknown. Name the benign class with --benign NAME."
        ],
    )


def _guesses(
    guesses: set[RawLabel], place: Mapping[RawLabel, int], truths: Sequence[Meaning], labeller: Labeller
) -> tuple[dict[RawLabel, Meaning], dict[RawLabel, set[int]]]:
    """What each prediction means, and the places of the true labels that it names."""
    # A model names a label by its text alone, without what another column adds to it.
    named: dict[str, set[int]] = defaultdict(set)
    for raw, index in place.items():
        for name in (raw.text, truths[index].label):
            named[fold(name)].add(index)
    said, owners = {}, {}
    for guess in sorted(guesses):
        meaning = labeller.resolve(guess)
        by_text = named.get(fold(guess.text)) if guess == RawLabel(guess.text) else None
        owners[guess] = by_text or named.get(fold(meaning.label)) or set()
        said[guess] = truths[min(owners[guess])] if owners[guess] else meaning
    return said, owners


def tally_classes(
    classes: Mapping[str, ClassFigures],
    labeller: Labeller,
    false_positive_rate: float | None = None,
) -> Tally:
    """From figures by class."""
    groups = labeller.group({name: figures.support or 0 for name, figures in classes.items()})
    labels = []
    for group in groups:
        members = [classes[raw.text] for raw in group.raw]
        label = _label(
            group.meaning, labeller, None if any(m.support is None for m in members) else group.rows
        )
        if label.kind != "unlabelled":
            label.identification_recall = pooled((m.identification_recall, m.support) for m in members)
        if is_attack(label):
            label.detection_recall = pooled((m.detection_recall, m.support) for m in members)
        if len(members) == 1:
            label.precision, label.f1 = members[0].precision, members[0].f1
        labels.append(label)
    benign = [label for label in labels if label.kind == "benign"]
    # A benign row that got another benign class's name is no false positive.
    has_one = sum(len(group.raw) for group in groups if group.meaning.kind == "benign") == 1
    if false_positive_rate is None and has_one and benign[0].identification_recall is not None:
        false_positive_rate = round(1 - benign[0].identification_recall, 15)
    attacks = [label for label in labels if is_attack(label)]
    if len(labels) == 2 and len(benign) == len(attacks) == 1 and attacks[0].detection_recall is None:
        # With one attack class, a flagged row has no other name to go by.
        attacks[0].detection_recall = attacks[0].identification_recall
    return Tally(labels=labels, false_positive_rate=false_positive_rate)


def _label(meaning: Meaning, labeller: Labeller, support: int | None) -> LabelResult:
    reading = meaning.primary
    label = LabelResult(
        label=meaning.label,
        kind=meaning.kind,
        reading=reading,
        alternatives=meaning.readings[1:],
        confidence=meaning.confidence,
        mixes=labeller.knowledge.behaviours[meaning.behaviour].mixes if meaning.behaviour else [],
        support=support,
    )
    others = {pair.tactic for other in meaning.readings for pair in other}
    label.other_tactics = sorted(others.difference(tactics_of(label)))
    return label


def _knows_benign(
    truths: Sequence[Meaning], said: Mapping[RawLabel, Meaning], owners: Mapping[RawLabel, set[int]]
) -> bool:
    """Whether a flag can be told from a pass. An unknown word might be the model's name for benign."""
    if blanks := [guess.text for guess, m in said.items() if m.kind == "unlabelled" and not owners[guess]]:
        raise AttackmapError(
            f"the prediction {blanks[0]!r} is neither benign nor an attack.",
            fix=f"If it means no alert, give it to {option('benign')}.",
        )
    if any(meaning.kind == "benign" for meaning in said.values()):
        return True
    unknown = [guess for guess, m in said.items() if m.basis == "none"]
    if strangers := [guess.text for guess in unknown if not owners[guess]]:
        raise AttackmapError(
            f"no prediction is known as benign, and {listed(map(repr, strangers), most=4)} "
            "cannot be found among the true labels.",
            fix=f"Name the benign class with {option('benign')}, or check {option('predicted')}.",
        )
    # A model that only tells attacks apart has no way to pass a row.
    only_flags = not unknown and not any(meaning.readings for meaning in said.values())
    return only_flags or any(meaning.kind == "benign" for meaning in truths)


def _mistakes(
    called: Iterable[tuple[int, RawLabel, float]], truths: Sequence[Meaning], said: Mapping[RawLabel, Meaning]
) -> list[Mistake]:
    def sides(meaning: Meaning) -> tuple[str, ...]:
        if meaning.readings:
            return tuple(meaning.primary_tactics)
        return ("unmapped" if is_attack(meaning) else "benign",)

    true_sides = list(map(sides, truths))
    said_sides = {guess: sides(meaning) for guess, meaning in said.items()}
    cells: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for index, guess, rows in called:
        guessed = said_sides[guess]
        for truth in true_sides[index]:
            for side in [truth] if truth in guessed else guessed:
                cells[truth][side] += rows if truth in guessed else rows / len(guessed)
    return [
        Mistake(truth=truth, predicted=side, rows=rows, share=rows / math.fsum(row.values()))
        for truth, row in sorted(cells.items())
        for side, rows in sorted(row.items())
        if rows
    ]
