"""Which columns hold times, addresses, ports and sizes.

A name proposes a column, and its values confirm it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import polars as pl

from attackmap.core.names import fold
from attackmap.io.cells import not_numbers, stripped, to_numbers, to_text
from attackmap.io.part import Part, distinct_values, read_columns
from attackmap.io.timestamps import YEAR_1980, looks_like_dates
from attackmap.knowledge.columns import column_names, role_columns
from attackmap.knowledge.network_terms import network_terms

TIMES = ("time", "end", "alert_time")
ADDRESSES = ("source", "destination")
PORTS = ("source_port", "destination_port")
SPANS = ("duration", "forward_gap", "backward_gap")
AMOUNTS = (*SPANS, "bytes", "packets", "forward_bytes", "backward_bytes")
# These say who and when, not what the traffic was like.
IDENTIFYING = (*TIMES, *ADDRESSES, "source_port", "campaign", "run")
UNITS = {1.0: "seconds", 1e-3: "milliseconds", 1e-6: "microseconds", 1e-9: "nanoseconds"}

_TIME_OF_DAY = r"^\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s*([AaPp][Mm])?$"
# Enough to be meant as a time, so that one which cannot be read is refused and not passed over.
_WRITTEN_TIME = r"\d:\d\d|\d[-/. ]\w+[-/. ]\d|[A-Za-z]{3} \d"
# What a meter writes in the columns of the other IP version.
_NO_ADDRESS = ["0.0.0.0", "::"]
_NUMBER = r"^-?\d+([.,]\d+)?([eE][-+]?\d+)?$"
# Times that were scaled for a model lie nearer to 0 than this.
_BEYOND_SCALED = 100
# So many different spans show their unit, whatever follows them.
_ENOUGH_SPANS = 500


@dataclass(frozen=True)
class Role:
    """Where a part keeps a role: in the first filled one of `columns`, their sum, or both as one text."""

    columns: tuple[str, ...]
    combine: Literal["first", "sum", "join"] = "first"
    numeric: bool = False

    def values(self, name: str, rows: pl.DataFrame, decimal_comma: bool) -> pl.Series:
        columns = [rows[column] for column in self.columns]
        if self.numeric:
            cells = [(_ports if name in PORTS else to_numbers)(one, decimal_comma) for one in columns]
        if not self.numeric or (name in TIMES and any(map(_has_words, columns, cells))):
            cells = [self._text(name, one) for one in columns]
        values = cells[0]
        for other in cells[1:]:
            if self.combine == "join":
                # A workbook gives a day its midnight.
                values = values.str.replace(r"[ T]00:00:00(\.0+)?$", "") + " " + other
            elif self.combine == "sum":
                values = (values + other).fill_null(values).fill_null(other)
            else:
                if name in ADDRESSES:
                    values = values.set(values.is_in(_NO_ADDRESS) & ~other.is_in(_NO_ADDRESS), None)
                values = values.fill_null(other)
        return values

    def _text(self, name: str, cells: pl.Series) -> pl.Series:
        text = stripped(cells, "-")
        implied = _protocol_by_port(cells.name) if name == "protocol" else None
        return text.set(text.is_not_null(), implied) if implied else text


# The role that no column holds: each row takes its file's name.
FILE_NAME = Role(())


def _has_words(cells: pl.Series, numbers: pl.Series) -> bool:
    return cells.dtype == pl.String and bool(not_numbers(cells, numbers).any())


def _protocol_by_port(column: str) -> str | None:
    return next(
        (to for name, to in column_names().protocol_by_port.items() if fold(name) == fold(column)), None
    )


def _ports(cells: pl.Series, decimal_comma: bool = False) -> pl.Series:
    numbers = to_numbers(cells, decimal_comma)
    if numbers.null_count() == cells.null_count():
        return numbers
    names = to_text(cells).str.strip_chars().str.to_lowercase()
    return numbers.fill_null(
        names.replace_strict(network_terms().services, default=None, return_dtype=pl.Float64)
    )


def find_roles(
    parts: Sequence[Part], told: Mapping[str, str], usual: Sequence[Mapping[str, str]]
) -> dict[str, Role]:
    """The roles of parts that have the same columns. `told` is the user's word; `usual` that of layouts."""
    roles = {}
    for name in column_names().roles:
        for role in candidates(parts[0], name, [told, *usual]):
            is_told = name in told and parts[0].find_all(role_columns(told[name])) == list(role.columns)
            if confirmed := _confirmed(parts, name, role, is_told):
                roles[name] = confirmed
                break
    return roles


def candidates(part: Part, role: str, given: Sequence[Mapping[str, str]]) -> Iterator[Role]:
    """The columns whose names suggest a role, best first, whatever they hold."""
    for spec in [*(own[role] for own in given if role in own), *column_names().roles[role]]:
        names = role_columns(spec)
        columns = tuple(part.find_all(names))
        if " + " not in spec and columns:
            yield Role(columns)
        elif len(columns) == len(names):
            yield Role(columns, "sum")


def _confirmed(parts: Sequence[Part], name: str, role: Role, is_told: bool) -> Role | None:
    """One value that fits confirms a role, wherever it lies. An empty column keeps the role of its name."""
    if name in ("protocol", "campaign", "run"):
        return role
    if name in TIMES:
        return _time(parts, role, is_told)
    confirmed = replace(role, numeric=name not in ADDRESSES)
    misfits = False
    for cells in distinct_values(parts, role.columns):
        if name in ADDRESSES:
            # Addresses that were encoded for a model are numbers.
            fits = ~cells.str.contains(_NUMBER)
            misfits |= not cells.is_empty()
        elif name in PORTS:
            # Ports that were scaled for a model are fractions, but for the least and the greatest.
            ports = _ports(cells, parts[0].decimal_comma)
            fits = (ports % 1 == 0) & (ports > 1)
            misfits |= not ports.is_in([-1.0, 0.0, 1.0]).fill_null(False).all()
        else:
            fits = to_numbers(cells, parts[0].decimal_comma).is_not_null()
            misfits |= not cells.is_empty()
        if fits.any():
            return confirmed
    return None if misfits else confirmed


def _time(parts: Sequence[Part], role: Role, is_told: bool) -> Role | None:
    """Row numbers and integer codes are small and whole. Times that were scaled for a model lie around 0."""
    part = parts[0]
    packed_dates, fractions, negative, above_one = True, False, False, False
    for cells in distinct_values(parts, role.columns):
        numbers = to_numbers(cells, part.decimal_comma)
        texts, numbers = cells.filter(numbers.is_null()), numbers.drop_nulls()
        if (texts.str.contains(_WRITTEN_TIME) | looks_like_dates(texts)).any():
            date = part.find(*column_names().dates)
            if date and date not in role.columns and texts.str.contains(_TIME_OF_DAY).any():
                return Role((date, role.columns[0]), "join")
            return role
        is_epoch = (numbers >= YEAR_1980 / 3e6).any()
        is_elapsed = ((numbers % 1 > 0) & (numbers > _BEYOND_SCALED)).any()
        if is_epoch or is_elapsed or (is_told and len(numbers)):
            return Role(role.columns, numeric=texts.is_empty())
        packed_dates &= looks_like_dates(cells).all()
        fractions |= (numbers % 1 > 0).any()
        negative |= (numbers < 0).any()
        above_one |= (numbers > 1).any()
    if fractions and above_one and not negative:
        return Role(role.columns, numeric=True)
    return role if packed_dates else None


def seconds_per_unit(
    parts: Sequence[Part], roles: Mapping[str, Role], name: str, unit_of: Callable[[str], float]
) -> float:
    """Tests a unit that the name does not state: a duration must equal a size divided by its rate."""
    part, column = parts[0], roles[name].columns[0]
    unit = next(
        (
            unit
            for unit in column_names().time_units
            if column in part.find_all(unit.columns) and (not unit.beside or part.find(*unit.beside))
        ),
        None,
    )
    usual = unit.seconds if unit else 1.0
    if unit and unit.stated:
        return usual
    if name != "duration":
        # A meter writes its gaps in the unit of its durations.
        shares_unit = (
            unit and "duration" in roles and roles["duration"].columns[0] in part.find_all(unit.columns)
        )
        return unit_of("duration") if shares_unit else usual
    for size, names in column_names().rates.items():
        if size in roles and (rate := part.find(*names)):
            columns = [column, rate, *roles[size].columns]
            for rows in read_columns(parts, columns, columns):
                ratios = roles[size].values(size, rows, False) / rows[rate] / rows[column]
                ratios = ratios.filter(ratios.is_finite() & (ratios > 0))
                if fitting := [
                    one for one in UNITS if ratios.is_between(one * 0.98, one * 1.02).sum() * 2 > len(ratios)
                ]:
                    return fitting[0]
                if len(ratios):
                    break
    # Microseconds are written whole, but for a few that were filled in with a mean.
    spans = pl.Series(dtype=pl.Float64)
    for rows in read_columns(parts, [column], [column]) if usual < 1 else ():
        spans = spans.append(rows.to_series().cast(pl.Float64).drop_nans().drop_nulls()).unique()
        if len(spans) >= _ENOUGH_SPANS:
            break
    return 1.0 if (spans % 1 > 0).sum() * 10 > len(spans) else usual
