"""Tables that give each label with its number of rows."""

from collections import Counter, defaultdict

from attackmap.core.errors import AttackmapError
from attackmap.core.names import fold, words
from attackmap.core.numbers import is_number, parse_count
from attackmap.core.phrases import listed
from attackmap.io.label_column import LabelColumn
from attackmap.io.part import SAMPLE_ROWS, TOTAL_ROW, Part, is_unnamed, read_columns
from attackmap.knowledge.columns import column_names
from attackmap.knowledge.meaning import RawLabel

_MOST_COLUMNS = 8
# Smaller counts may be equal by chance.
_TELLING_COUNT = 100


def count_column(part: Part, label: LabelColumn) -> str | None:
    """The column of counts, where the part is such a table and not a table of rows."""
    if len(part.columns) > _MOST_COLUMNS:
        return None
    names = column_names()
    others = [name for name in part.columns if name not in label.columns]
    numbers = [
        name for name in others if any(is_number(cell.rstrip("%")) for cell in part.first_values(name))
    ]
    amounts = [name for name in numbers if not names.is_share(name)]
    keys = {
        tuple(row[place] for name, place in part.places.items() if name not in numbers) for row in part.head
    }
    repeats = len(keys) < len(part.head)
    if part.headerless or (len(part.columns) == 2 and (is_unnamed("".join(others)) or others == ["0"])):
        whole = len(others) == len(amounts) == 1 and all(
            _count(cell) is not None for cell in part.first_values(others[0])
        )
        return others[0] if whole and not repeats and part.columns[0] == label.name else None
    counts = [name for name in part.find_all([*names.counts, *names.sizes]) if name in others]
    splits = [name for name in amounts if not set(words(name)).isdisjoint(names.splits)]
    found = list(dict.fromkeys(counts + splits))
    spare = {name for name in amounts if not is_unnamed(name)} - {*found, *part.find_all(names.ids)}
    # Beside other numbers, it takes a plain name for a count and labels that each stand once.
    places = [part.places[name] for name in label.columns]
    once = len({tuple(row[place] for place in places) for row in part.head}) == len(part.head) > 2
    if not found or (spare and not (once and found[0] in part.find_all(names.counts))):
        return None
    # Where a label stands twice, a column that could be a feature is one if the table is long or ends in its
    # label.
    could_be_feature = found[0] in part.find_all(names.sizes) or part.columns[-1] == label.name
    if repeats and (could_be_feature or len(part.head) >= SAMPLE_ROWS):
        return None
    if len(found) == 1 or fold(found[0]) == "total":
        return found[0]
    raise AttackmapError(
        f"gives several counts for each label: {listed(found)}.",
        file=part.name,
        fix="Keep one of them, or add a column named Total.",
    )


def _count(cell: str) -> int | None:
    value = parse_count(cell)
    return int(value) if value is not None and value >= 0 and value.is_integer() else None


def read_counts(part: Part, label: LabelColumn, column: str) -> Counter[RawLabel]:
    """Rows for each raw label. A total row is checked against the others, and left out."""
    counts: Counter[RawLabel] = Counter()
    stated = []
    beside = [name for name in part.columns if name not in (*label.columns, column)]
    shares: dict[RawLabel, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for rows in read_columns([part], [*label.columns, column, *beside]):
        for row in rows.fill_null("").iter_rows(named=True):
            cells, written = [row[name] for name in label.columns], row[column]
            if (count := _count(written)) is None:
                raise AttackmapError(
                    f"the count of '{cells[0]}' is '{written}', which is not a whole number of rows.",
                    file=part.name,
                    fix="Give every label a count of 0 or more.",
                )
            if fold(cells[0]) in map(fold, column_names().totals):
                stated.append(count)
            else:
                counts[raw := label.label_of(tuple(cells))] += count
                for name in beside:
                    shares[raw][name][row[name]] += count
    if stated and stated[-1] != counts.total():
        raise AttackmapError(
            f"its labels add up to {counts.total():,} rows, but its total says {stated[-1]:,}.",
            file=part.name,
            fix="Add the missing labels, or correct or delete the total.",
        )
    for largest, _ in counts.most_common(1):
        _require_counted_once(part, shares[largest])
    part.skipped += Counter({TOTAL_ROW: len(stated)})
    return +counts


def _require_counted_once(part: Part, shares: dict[str, Counter[str]]) -> None:
    """Days or files add up. But each way to divide or oversample the same rows repeats the largest label."""
    for name, counts in shares.items():
        if len(counts) > 1 and len(set(counts.values())) == 1 and min(counts.values()) >= _TELLING_COUNT:
            raise AttackmapError(
                f"its largest label has the same count under each '{name}' ({listed(counts, most=3)}), "
                "so it may count the same rows several times.",
                file=part.name,
                fix=f"Keep the lines of one '{name}'. If they are different rows, delete that column.",
            )
