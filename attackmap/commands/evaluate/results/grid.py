"""A small table of results as text. Every form of summary becomes one, and one interpreter reads them all."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from attackmap.core.errors import AttackmapError
from attackmap.core.numbers import decimal_marks, finite_number, is_missing, parse_count

Cells = list[list[str]]

# A longer table is one of rows.
MOST_LINES = 5000
# How many lines above a printed table its title may stand.
TITLE_WITHIN = 8
_LARGEST = 10**15


@dataclass
class Grid:
    """`certain`: it is known to hold results, so a fault in it is fatal. `bare`: an array without names.

    `exact`: its figures have every digit, even where they are all 1.0. `indexed`: its first column names
    its rows. `caption`: a title that is whole, and known to be this table's.
    """

    rows: Cells
    title: str = ""
    certain: bool = False
    bare: bool = False
    exact: bool = False
    indexed: bool = False
    caption: str = ""
    line: int | None = None
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        """Cells are stripped and rows of one width, and no row or column is empty."""
        rows = [row for line in self.rows if any(row := [cell.strip() for cell in line])]
        filled = sorted({index for row in rows for index, cell in enumerate(row) if cell})
        self.rows = [[row[index] if index < len(row) else "" for index in filled] for row in rows]

    @cached_property
    def decimal_mark(self) -> str | None:
        marks = decimal_marks(_bare(cell) for row in self.rows for cell in row)
        return marks.pop() if len(marks) == 1 else "." if marks else None

    @cached_property
    def _keeps_zeros(self) -> bool:
        return any(re.fullmatch(r"[01]\.\d+0", cell) for row in self.rows for cell in row)

    def rounding(self, cells: Iterable[str], whole: int) -> float:
        """Half a unit in the last place of some shares of `whole`.

        The longest has all the places, unless the table shows that no zeros were dropped.
        """
        digits = [found[1] for cell in cells if (found := re.search(r"[.,](\d+)", cell))]
        fractions = [len(one) for one in digits if one.strip("0")]
        places = min(fractions) if self._keeps_zeros and fractions else max(map(len, digits), default=0)
        # A share of fewer than two places has only lost its zeros.
        return min(0.5 * 10.0 ** -min(places, 15) / whole, 0.005)

    def amount(self, cell: str) -> float | None:
        """A count or a weight. A mark before three digits groups thousands unless the table's do not."""
        return _within_bounds(parse_count(cell.removesuffix("%"), self.decimal_mark))

    def count(self, cell: str, what: str) -> float | None:
        """As `amount`, for a cell that must hold one or be blank."""
        value = self.amount(cell)
        if not is_missing(cell) and (value is None or value < 0):
            raise AttackmapError(
                f"{what} is {cell!r}, which is no count of rows.", fix="Write it in plain digits."
            )
        return value


def _bare(cell: str) -> str:
    """Papers write a mean over folds with its spread, or a share with its counts."""
    return re.split(r"±|\+/?-|[(\[]", cell, maxsplit=1)[0].strip().removesuffix("%")


def _within_bounds(value: float | None) -> float | None:
    return value if value is not None and abs(value) < _LARGEST else None


def share_in(cell: str) -> float | None:
    """No share reaches a thousand, so its one mark is decimal."""
    return _within_bounds(finite_number(_bare(cell), decimal_comma="," in _bare(cell)))


def holds_number(cell: str) -> bool:
    return _within_bounds(finite_number(cell.strip().removesuffix("%"))) is not None


def transposed(rows: Cells) -> Cells:
    return [list(column) for column in zip(*rows, strict=True)]


def one_spelling(names: Iterable[str]) -> dict[str, str]:
    """Each name with the spelling that stands for all that differ from it in case, blanks or Unicode form."""
    first: dict[str, str] = {}
    composed = {name: unicodedata.normalize("NFC", name.strip()) for name in set(names)}
    return {
        name: first.setdefault("".join(spelling.casefold().split()), spelling)
        for name, spelling in sorted(composed.items(), key=lambda item: item[1])
    }


def by_model(rows: Cells, heading: Sequence[str], columns: Sequence[int]) -> dict[str, Cells]:
    """The rows of each model, which the cells of `columns` name."""
    names = [model_name((heading[index], row[index]) for index in columns) for row in rows]
    spelling = one_spelling(names)
    models: dict[str, Cells] = {}
    for name, row in zip(names, rows, strict=True):
        models.setdefault(spelling[name], []).append(row)
    return models


def model_name(values: Iterable[tuple[str, str]]) -> str:
    """From (heading, cell) pairs. A bare number keeps its heading, as in "fold 3"."""
    return ", ".join(
        cell if (value := finite_number(cell)) is None else f"{heading} {value:.12g}".strip()
        for heading, cell in values
    )
