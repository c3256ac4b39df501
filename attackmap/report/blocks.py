"""The report: what a view makes of a document, and all that the format writers need to know.

Strings are always plain text. Each writer escapes them for its own format.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from attackmap.core.document import Stage

LinkKind = Literal[
    "dataset", "tactic", "technique", "category", "model", "intrusion", "page", "section", "export", "url"
]
Tone = Literal["good", "bad", "mixed", "unsure", "absent"]


class Link(Struct, frozen=True):
    """Text that a page links to the thing with id `target`, to a section of its own or to a URL.

    Only a site has the targets of a "page", which is a path in it, and of an "export", which is a format.
    """

    text: str
    kind: LinkKind
    target: str


class Number(Struct, frozen=True):
    """A figure that is rounded for reading and exported whole. A plain int needs no wrapper."""

    value: float | None
    style: Literal["percent", "count", "decimal", "seconds"] = "percent"
    digits: int | None = None


class Bar(Struct, frozen=True):
    """A share from 0 to 1 drawn as a bar, with its range or interval. With `of`, it reads as a count."""

    value: float | None
    low: float | None = None
    high: float | None = None
    stage: Stage | None = None
    of: int | None = None


class Change(Struct, frozen=True):
    """A difference between two shares, in points, with its interval."""

    value: float
    low: float
    high: float


class Heat(Struct, frozen=True):
    """A shaded matrix cell. None is "nothing here", drawn unlike 0. `text` replaces the percentage."""

    value: float | None
    text: str | None = None
    link: Link | None = None
    hint: str | None = None
    tone: Tone | None = None


class State(Struct, frozen=True):
    """A word such as "missed", drawn with its tone's own symbol so that colour never stands alone."""

    text: str
    tone: Tone


Span = str | int | Link | Number | State
Inline = Span | list[Span]


class Explained(Struct, frozen=True):
    """A name that a page opens in place, to show some paragraphs. `anchor` lets links lead there."""

    text: str
    anchor: str
    paragraphs: Sequence[Inline]


Cell = Inline | Bar | Change | Heat | Explained | None


def joined(spans: Iterable[Span], between: str = ", ") -> list[Span]:
    return [part for span in spans for part in (between, span)][1:]


class Column(Struct, frozen=True):
    """`short` heads a narrow matrix column in the terminal, and a `minor` column is dropped first for width.

    `name` is its name in a frame where the title varies with the input. There, a `ranged` column always has
    its low and high beside it. An `optional` column is shown only where it has a value, and a `frame_only`
    one never. A site offers the values of a `facet` to filter the rows by.
    """

    title: str
    short: str | None = None
    link: Link | None = None
    stage: Stage | None = None
    minor: bool = False
    name: str | None = None
    ranged: bool = False
    optional: bool = False
    frame_only: bool = False
    facet: bool = False


def rows_column(unit: str, title: str = "{}", minor: bool = False) -> Column:
    """A count of rows: "Flows" or "Test packets" to read, and "Rows" or "Test rows" in a frame."""
    shown, name = (title.format(f"{word.removesuffix('s')}s").capitalize() for word in (unit, "row"))
    return Column(shown, name=name, minor=minor)


def tactic_column(id: str, name: str, stage: Stage | None = None) -> Column:
    capitals = "".join(word[0] for word in name.split() if word[0].isupper())
    return Column(name, capitals if len(capitals) > 1 else name[:3], Link(name, "tactic", id), stage)


class Table(Struct):
    """`id` names it for --part. The terminal shows at most `preview` rows and says how many it left.

    Frames and CSV hold all of it. Readers see at most `limit` rows, and not those at the places `left_out`.
    """

    id: str
    columns: Sequence[str | Column]
    rows: Sequence[Sequence[Cell]]
    caption: str | None = None
    preview: int | None = None
    limit: int | None = None
    left_out: Container[int] = ()

    @property
    def heads(self) -> list[Column]:
        return [Column(column) if isinstance(column, str) else column for column in self.columns]

    def shown(self) -> "Table":
        rows = [row for place, row in enumerate(self.rows) if place not in self.left_out]
        kept = [
            index
            for index, head in enumerate(self.heads)
            if not head.frame_only and (not head.optional or any(row[index] is not None for row in rows))
        ]
        caption = self.caption
        if self.limit and len(rows) > self.limit:
            caption = f"{caption or ''} The first {self.limit} of {len(rows):,} rows; CSV has all.".strip()
        cut = [[row[index] for index in kept] for row in rows[: self.limit]]
        return Table(self.id, [self.columns[index] for index in kept], cut, caption, self.preview)


class Chart(Struct):
    """A Vega-Lite plot with the table behind it. The terminal leaves it out.

    With `export_only`, pages leave it out too, since a table of bars or shades already shows the same.
    """

    id: str
    title: str
    spec: dict[str, Any]
    table: Table | None = None
    export_only: bool = False


class Text(Struct):
    """A paragraph. A `quiet` one is a footnote to what stands above it."""

    content: Inline
    quiet: bool = False


class Bullets(Struct):
    """A list; with `checklist`, one to tick off."""

    items: Sequence[Inline]
    checklist: bool = False


class Facts(Struct):
    """A few named headline figures."""

    items: Sequence[tuple[str, Inline]]


class Code(Struct):
    """Lines to copy as they are."""

    text: str


Block = Table | Chart | Text | Bullets | Facts | Code


class Section(Struct):
    """A `detail` section is left out of the terminal unless the user asks for --all."""

    id: str
    title: str
    blocks: Sequence[Block]
    detail: bool = False


class Report(Struct, kw_only=True):
    """It opens with its verdict. The first table and the first chart are the main ones.

    The writers add the document's notes, gates and origin, so no view repeats them. A `caveat` that the
    report gives somewhere goes with each of its tables and figures when they are taken out of it.
    """

    title: str
    subtitle: str | None = None
    read_as: str = ""
    verdict: str
    sections: Sequence[Section]
    notes: Sequence[str] = ()
    caveat: str = ""
    origin: str = ""

    def blocks(self) -> Iterator[Block]:
        for section in self.sections:
            yield from section.blocks

    def charts(self) -> list[Chart]:
        return [block for block in self.blocks() if isinstance(block, Chart)]

    def tables(self) -> list[Table]:
        own = [block for block in self.blocks() if isinstance(block, Table)]
        return own + [chart.table for chart in self.charts() if chart.table]
