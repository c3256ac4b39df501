"""A column's cells as text or as numbers."""

import math

import polars as pl

from attackmap.core.numbers import NO_VALUE, parse_number

_NO_VALUE = sorted(NO_VALUE)


def to_text(cells: pl.Series) -> pl.Series:
    """Any column as the text that a CSV file of it would hold."""
    if cells.dtype == pl.String:
        return cells
    if cells.dtype.is_float():
        return cells.fill_nan(None).cast(pl.String)
    if isinstance(cells.dtype, pl.Duration):
        return (cells.dt.total_microseconds() / 1e6).cast(pl.String)
    if cells.dtype.is_nested() or cells.dtype in (pl.Object, pl.Binary):
        return pl.Series(cells.name, [cell_text(cell) for cell in cells.to_list()], pl.String)
    return cells.cast(pl.String)


def cell_text(cell: object) -> str | None:
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if isinstance(cell, list):
        return ", ".join(str(item) for item in cell) or None
    return None if cell is None else str(cell)


def stripped(cells: pl.Series, *blanks: str) -> pl.Series:
    """Text without the whitespace around it; null where nothing, or one of `blanks`, is left."""
    text = to_text(cells).str.strip_chars()
    blank = text == ""
    for other in blanks:
        blank |= text == other
    return text.set(blank.fill_null(False), None) if blank.any() else text


def to_numbers(cells: pl.Series, decimal_comma: bool = False) -> pl.Series:
    """Float64, with null for what is empty or no number. Polars reads the plain ones."""
    if cells.dtype.is_numeric():
        return cells.cast(pl.Float64)
    text = to_text(cells)
    # Beside decimal commas a point may group thousands, so such cells are not plain.
    plain = text.str.replace_many([".", ","], ["?", "."]) if decimal_comma else text
    numbers = plain.cast(pl.Float64, strict=False)
    if numbers.null_count() == text.null_count():
        return numbers
    numbers = plain.str.strip_chars().cast(pl.Float64, strict=False)
    places = (numbers.is_null() & text.is_not_null()).arg_true()
    others = text.gather(places)
    # Words are the most of what is left, and need not go through Python one by one.
    distinct = others.unique()
    distinct = distinct.filter(distinct.str.contains(r"(?i)^\W*(\d[^/:]*|true|false|∞)\s*$"))
    if distinct.is_empty():
        return numbers
    values = pl.Series([parse_number(cell, decimal_comma) for cell in distinct], dtype=pl.Float64)
    return numbers.scatter(places, others.replace_strict(distinct, values, default=None))


def not_numbers(cells: pl.Series, numbers: pl.Series) -> pl.Series:
    """Which cells hold something that `to_numbers` could not read."""
    lost = numbers.is_null() & cells.is_not_null()
    if cells.dtype != pl.String or not lost.any():
        return lost
    texts = cells.filter(lost).unique()
    real = texts.filter(~texts.str.strip_chars().str.to_lowercase().is_in(_NO_VALUE))
    return lost & cells.is_in(real.implode())


def numbers_less_words(cells: pl.Series, decimal_comma: bool = False) -> int:
    """Above 0 where a column holds more numbers than other text."""
    if cells.dtype.is_numeric():
        # To Polars, NaN equals NaN, and comparing takes a third of the time of `is_nan`.
        return cells.count() - int((cells == math.nan).sum() if cells.dtype.is_float() else 0)
    text, rows = to_text(cells).alias("text").value_counts()
    numbers = to_numbers(text, decimal_comma)
    return int(rows.filter(numbers.is_not_nan()).sum()) - int(rows.filter(not_numbers(text, numbers)).sum())


def number_columns(sample: pl.DataFrame, decimal_comma: bool = False) -> set[str]:
    """The columns of a text sample that hold more numbers than other text."""
    if sample.is_empty():
        return set()
    cells = pl.concat(sample.get_columns())
    numbers = to_numbers(cells, decimal_comma)
    flags = pl.DataFrame({"number": numbers.is_not_nan(), "text": not_numbers(cells, numbers)})
    place = (pl.int_range(pl.len()) // sample.height).alias("place")
    kinds = flags.group_by(place).agg(pl.all().sum()).filter(pl.col("number") > pl.col("text"))
    names = sample.columns
    return {names[index] for index in kinds["place"]}
