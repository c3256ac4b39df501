"""What an input may hold. Each limit is far above the largest public dataset."""

from attackmap.core.errors import AttackmapError, option

MOST_LABELS = 20_000
MOST_COLUMNS = 20_000
# Any line may bring a new key, and every key becomes a column of every row.
MOST_JSON_KEYS = 5_000
# A sheet is held in memory as the whole rectangle up to its last cell.
MOST_SHEET_CELLS = 50_000_000
LONGEST_LINE = 16 << 20
# Compressed data may expand this many times, once it is past FREE_EXPANSION bytes.
MOST_EXPANSION = 250
FREE_EXPANSION = 2 << 30
DEEPEST_ARCHIVE = 4
# Reports, matrices and JSON arrays, which are held in memory whole.
LARGEST_WHOLE_FILE = 256 << 20
# A schedule or a table of results is held in memory cell by cell.
MOST_GRID_LINES, MOST_GRID_CELLS = 500_000, 10_000_000
# Lines that hold no data are looked at one by one. A spreadsheet may end in a million empty rows.
MOST_SKIPPED, _SKIPPED_BY_ROW = 2_000_000, 10


def check_columns(name: str, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise AttackmapError(
            f"has {columns:,} columns, past the limit of {MOST_COLUMNS:,}.",
            file=name,
            fix="Check that its lines end in line breaks, or keep fewer columns.",
        )


def check_labels(name: str, column: str, distinct: int) -> None:
    if distinct > MOST_LABELS:
        raise AttackmapError(
            f"'{column}' has over {MOST_LABELS:,} values, the limit for labels.",
            file=name,
            fix=f"Name the column that holds the labels with {option('label_column')}.",
        )


def check_grid(name: str, lines: int, cells: int) -> None:
    if lines > MOST_GRID_LINES or cells > MOST_GRID_CELLS:
        raise AttackmapError(
            f"has over {MOST_GRID_LINES:,} lines or {MOST_GRID_CELLS:,} cells, the limit for a file of this "
            "kind.",
            file=name,
            fix="Check that it is the schedule or the results, and not the flows.",
        )


def check_skipped(name: str, skipped: int, rows: int = 0) -> None:
    if skipped > max(MOST_SKIPPED, rows * _SKIPPED_BY_ROW):
        raise AttackmapError(
            f"has over {MOST_SKIPPED:,} lines that are empty or cannot be read, which is past the limit.",
            file=name,
            fix="Check that it is the right file, or delete those lines.",
        )


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION, packed * MOST_EXPANSION):
        raise AttackmapError(
            f"expands more than {MOST_EXPANSION} times, which is past the limit.",
            file=name,
            fix="If you trust it, unpack it and name the unpacked files.",
        )
