"""Whether a label's rows come from outside the monitored network or from inside it, by their addresses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import compress
from threading import Lock
from typing import TYPE_CHECKING

import polars as pl

from attackmap.io.label_column import LabelCodes
from attackmap.io.roles import ADDRESSES, Role
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.meaning import RawLabel
from attackmap.knowledge.models import Position

if TYPE_CHECKING:
    from attackmap.io.table import InputTable

# Replies and stray rows may carry the label too, so not every row has to agree.
AGREEING_SHARE = 0.9
_PRIVATE_BLOCK = r"^(?:::ffff:)?(10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|f[cd][0-9a-f]{2}:|fe80:)"
_ADDRESS = r"^(?:(?:::ffff:)?\d{1,3}(?:\.\d{1,3}){3}|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]*)$"
_MAC_ADDRESS = r"^[0-9a-f]{2}(?::[0-9a-f]{2}){5}$"


class SideCounts:
    """Rows by label and side, which a pass that has the addresses counts as it goes, to spare another.

    It counts only the labels whose meaning turns on the side. Threads may share it.
    """

    def __init__(self, codes: LabelCodes, labeller: Labeller):
        self._codes, self._labeller, self._lock = codes, labeller, Lock()
        self._watched: list[bool] = []
        self._whole = True
        self.counts: list[pl.DataFrame] = []

    def add(self, labels: pl.Series, rows: pl.DataFrame, roles: Mapping[str, Role]) -> None:
        """`labels` are the codes of `rows`, which are as their part gave them."""
        columns = [column for name in ADDRESSES if name in roles for column in roles[name].columns]
        if not (roles.keys() >= set(ADDRESSES) and all(column in rows for column in columns)):
            self._whole = False
            return
        with self._lock:
            self._watched += map(self._labeller.turns_on_position, self._codes.labels[len(self._watched) :])
            watched = pl.Series(self._watched)
        if watched.any() and (chosen := watched.gather(labels)).any():
            rows = rows[list(dict.fromkeys(columns))].filter(chosen)
            hosts = {f"@{name}": roles[name].values(name, rows, False) for name in ADDRESSES}
            self.counts.append(_count_sides(pl.DataFrame({"@label": labels.filter(chosen), **hosts})))

    def has(self, labels: Iterable[RawLabel]) -> bool:
        return self._whole and set(compress(self._codes.labels, self._watched)).issuperset(labels)


def attacker_positions(
    table: "InputTable", labeller: Labeller, labels: Iterable[RawLabel]
) -> dict[str, Position]:
    """By label identity, for those of `labels` whose rows agree, and perhaps for others."""
    if table.side_counts and table.side_counts.has(labels):
        batches: Iterable[pl.DataFrame] = table.side_counts.counts
    else:
        batches = table.map(_count_sides, ["label", "source", "destination"])
    rows: dict[str, Counter[Position | None]] = defaultdict(Counter)
    for counts in batches:
        for code, side, count in counts.iter_rows():
            rows[labeller.identity(table.codes.labels[code])][side] += count
    return {
        label: side
        for label, sides in rows.items()
        for side, count in sides.items()
        if side and count >= AGREEING_SHARE * sides.total()
    }


def _count_sides(rows: pl.DataFrame) -> pl.DataFrame:
    """Between two private blocks may lie an address translation, and two public addresses tell nothing."""
    source, destination = pl.col("@source"), pl.col("@destination")
    side = (
        pl.when((source == "public") & (destination != "public"))
        .then(pl.lit("outside"))
        .when((source != "public") & ((destination == source) | (destination == "public")))
        .then(pl.lit("inside"))
    )
    blocks = rows.with_columns(_blocks(rows["@source"]), _blocks(rows["@destination"]))
    return blocks.group_by("@label", side.alias("side")).len()


def _blocks(addresses: pl.Series) -> pl.Series:
    """The private block of each address, "public", or null for anything that is not an address."""
    distinct = addresses.unique()
    text = pl.lit(distinct).cast(pl.String).str.strip_chars().str.to_lowercase()
    block = text.str.extract(_PRIVATE_BLOCK).str.replace(r"^172\..*", "172.16.").fill_null("public")
    is_address = text.str.contains(_ADDRESS) & ~text.str.contains(_MAC_ADDRESS)
    return addresses.replace_strict(distinct, pl.select(pl.when(is_address).then(block)).to_series())
