"""A cell as text to read and as a value to compute with, alike in every format."""

import re

from msgspec.structs import astuple

from attackmap.core import phrases
from attackmap.report.blocks import Bar, Cell, Change, Explained, Heat, Link, Number, Span, State, Table, Tone

_MATRIX_COLUMNS = 7
_PROSE_LENGTH = 45

NOTHING = "–"
SYMBOLS: dict[Tone, str] = {"good": "✓", "bad": "✗", "mixed": "◐", "unsure": "?", "absent": "○"}

# Control codes and the marks that reorder text: a label must not be able to redraw what stands around it.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    """Text with its control characters spelled out."""
    return _CONTROLS.sub(spelled_out, text)


def spelled_out(found: re.Match[str]) -> str:
    return found[0].encode("unicode_escape").decode()


def text(cell: Cell) -> str:
    """The cell as a reader sees it, rounded. It still needs the escapes of its format."""
    match cell:
        case None:
            return NOTHING
        case str():
            return visible(cell)
        case int():
            return f"{cell:,}"
        case list():
            return "".join(text(span) for span in cell)
        case Link() | State() | Explained():
            return visible(cell.text)
        case Heat(text=str() as written):
            return visible(written)
        case Number():
            return _number(cell)
        case Change():
            value, low, high = (f"{part * 100:+z.1f}".replace("-", "−") for part in astuple(cell))
            return f"{value} ({low} to {high})"
        case Bar(of=int() as whole, value=float() | int()):
            return f"{_measure(cell, cell.value):,} of {whole:,}"
        case Bar() | Heat():
            return _number(Number(cell.value))


def range_text(bar: Bar) -> str:
    """A bar's range, or nothing where it has none to speak of."""
    if bar.low is None or bar.high is None or bar.high < 0.0005:
        return ""
    if bar.of:
        return "" if bar.low == bar.high else f"{_measure(bar, bar.low):,}–{_measure(bar, bar.high):,}"
    low, high = phrases.percent(bar.low), phrases.percent(bar.high)
    # A dash before ">" would read as an arrow.
    return "" if low == high else low.removesuffix("%") + (" to " if ">" in high else "–") + high


def with_range(cell: Cell) -> str:
    spread = range_text(cell) if isinstance(cell, Bar) else ""
    return f"{text(cell)} ({spread})" if spread else text(cell)


def _measure(cell: Bar | Change, share: float | None) -> float | None:
    return round(share * cell.of) if isinstance(cell, Bar) and cell.of and share is not None else share


def value(cell: Cell) -> str | float | None:
    """The cell for a spreadsheet or frame: shares as fractions, nothing rounded."""
    match cell:
        case None | str() | int():
            return cell
        case Number():
            return cell.value
        case Bar() | Change():
            return _measure(cell, cell.value)
        case Heat():
            return cell.value if cell.text is None or re.search(r"\d", cell.text) else cell.text
        case _:
            return text(cell)


def is_numeric(table: Table, column: int) -> bool:
    """Whether a column holds figures, which align to the right."""
    filled = [row[column] for row in table.rows if row[column] not in (None, "")]
    return bool(filled) and all(isinstance(cell, int | Number | Change | Heat) for cell in filled)


def column_kinds(table: Table) -> list[str]:
    """How each column is set: as heat, bar, number, prose or name."""
    kinds = []
    for index, head in enumerate(table.heads):
        column = [row[index] for row in table.rows]
        if any(isinstance(cell, Bar) for cell in column):
            kinds.append("bar")
        elif any(isinstance(cell, Heat) for cell in column) or (head.stage and _only_marks(column)):
            kinds.append("heat")
        elif is_numeric(table, index):
            kinds.append("number")
        else:
            longest = max((len(text(cell)) for cell in column), default=0)
            kinds.append("prose" if longest > _PROSE_LENGTH else "name")
    return kinds


def _only_marks(column: list[Cell]) -> bool:
    return all(isinstance(cell, State) or len(text(cell)) <= 6 for cell in column)


def is_matrix(kinds: list[str]) -> bool:
    return kinds.count("heat") >= _MATRIX_COLUMNS


def values(table: Table, fixed_names: bool = False) -> tuple[list[str], list[list[str | float | None]]]:
    """Column titles and unrounded rows. A column of bars with ranges gains a low and a high column."""
    ranged = {
        index
        for row in table.rows
        for index, cell in enumerate(row)
        if isinstance(cell, Bar) and cell.low is not None
    } | {index for index, head in enumerate(table.heads) if head.ranged}
    titles = [
        (head.name if fixed_names and head.name else head.title) + suffix
        for index, head in enumerate(table.heads)
        for suffix in (("", " low", " high") if index in ranged else ("",))
    ]
    rows = []
    for row in table.rows:
        line: list[str | float | None] = []
        for index, cell in enumerate(row):
            line.append(value(cell))
            if index in ranged:
                line += _ends(cell)
        rows.append(line)
    return titles, rows


def _ends(cell: Cell) -> list[float | None]:
    return (
        [_measure(cell, end) for end in (cell.low, cell.high)]
        if isinstance(cell, Bar | Change)
        else [None] * 2
    )


def _number(number: Number) -> str:
    if number.value is None:
        return NOTHING
    match number.style:
        case "percent":
            return phrases.percent(number.value, 1 if number.digits is None else number.digits)
        case "seconds":
            return phrases.duration(number.value)
        case "count":
            # A mapping with several tactics can leave a tactic a fraction of a row.
            whole = number.value == round(number.value) or abs(number.value) >= 10
            return f"{number.value:,.{0 if whole else 1}f}"
        case "decimal":
            return f"{number.value:z,.{2 if number.digits is None else number.digits}f}"


def moment(iso: str) -> str:
    """To the second, without the zone, which a report names once."""
    # Times of day, and those from an unknown start, are stored on this date, and no real time is.
    return iso[:19].removeprefix("1970-01-01T").replace("T", " ")


# How the catalogue writes one: "Liu et al. 2022 (https://doi.org/...)". Semicolons part several.
_CITED = re.compile(r"([^;()\s][^;()]{0,120}) \((https?://[^\s()]+)\)")


def linked(source: str) -> list[Span]:
    pieces = _CITED.split(source)
    spans: list[Span] = [pieces[0]]
    for work, address, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        spans += [Link(work, "url", address), after]
    return spans
