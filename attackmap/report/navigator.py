"""ATT&CK Navigator layers, format 4.5.

They are written directly, because mitreattack-python's layer classes cut scores down to whole numbers.
"""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec import Struct

from attackmap.core import phrases
from attackmap.core.document import MODEL_LABELLED, Document
from attackmap.core.errors import AttackmapError
from attackmap.mitre.release import JOIN, parent_of
from attackmap.mitre.store import UNNUMBERED, release_behind

# Light enough for the Navigator's black text; the scale's low end still stands out from an unscored cell.
PALE, DEEP, WHITE = "#d3e5f3", "#3f92cf", "#f2f2f2"
RED, AMBER, VIOLET, GREEN = "#e8836f", "#f5d78a", "#d9c9ee", "#cfe8d5"
_BY_SCORE_DESCENDING = 3
_TACTIC_ALONE = "The tactic is named without a technique, so it may be any of these."


class _Note(Struct):
    name: str
    value: str


class LayerCell(Struct, omit_defaults=True, kw_only=True):
    """A technique under the tactic with that shortname. No score means unscored, which is not 0."""

    id: str = msgspec.field(name="techniqueID")
    tactic: str
    score: float | None = None
    color: str | None = None
    comment: str = ""
    metadata: list[_Note] = []


class Layer(Struct, kw_only=True):
    """`tactics_alone` has a sentence for each tactic, by id, of which something names no technique."""

    name: str
    description: str
    cells: list[LayerCell]
    colours: list[str]
    most: float = 1
    legend: dict[str, str] = {}
    notes: dict[str, str] = {}
    tactics_alone: dict[str, str] = {}


def layer(document: Document, content: Layer) -> bytes:
    versions = {"navigator": "5.1.0", "layer": "4.5"}
    if not document.attack_version.startswith(UNNUMBERED):
        versions["attack"] = document.attack_version.partition(".")[0]
    # Navigator rounds a score to one of 101 places on a scale of 100 colours, and draws no matrix at all if
    # that is the last. Only a score at the very top, or under 99.5% of it, is safe.
    near_top = any(0.99 < (cell.score or 0) / content.most < 1 for cell in content.cells)
    top = content.most * 1.01 if near_top else content.most
    credit = MODEL_LABELLED if document.uses_catalogue_mappings else None
    legend = content.legend | ({_TACTIC_ALONE: GREEN} if content.tactics_alone else {})
    layer = {
        "name": content.name,
        "versions": versions,
        "domain": one_domain(document),
        "description": " ".join([content.description, *content.tactics_alone.values()]),
        "sorting": _BY_SCORE_DESCENDING,
        "layout": {"layout": "side", "showID": True, "showName": True, "expandedSubtechniques": "annotated"},
        "techniques": [*content.cells, *_rest_of_columns(document, content)],
        "gradient": {"colors": content.colours, "minValue": 0, "maxValue": top},
        "legendItems": [{"label": label, "color": colour} for label, colour in legend.items()],
        "metadata": metadata({**content.notes, "Made with": document.made_with, "Mappings": credit}),
        "selectTechniquesAcrossTactics": False,
    }
    return msgspec.json.format(msgspec.json.encode(layer), indent=2) + b"\n"


def _rest_of_columns(document: Document, content: Layer) -> Iterator[LayerCell]:
    """A layer has no cell for a tactic, so its unscored techniques are tinted instead."""
    taken = {(cell.tactic, cell.id) for cell in content.cells}
    for id, comment in content.tactics_alone.items():
        release = release_behind(document.attack_domain, document.attack_version)
        column = release.tactics[id].shortname
        for technique in release.techniques.values():
            is_listed = id in technique.tactics and technique.id == parent_of(technique.id)
            if is_listed and not technique.deprecated and (column, technique.id) not in taken:
                yield LayerCell(id=technique.id, tactic=column, color=GREEN, comment=comment)


def one_domain(document: Document) -> str:
    """Navigator and DeTT&CT show one matrix at a time."""
    if JOIN in document.attack_domain:
        raise AttackmapError(
            "This result has both Enterprise and ICS tactics, and that format holds one domain.",
            fix="Save it as JSON, STIX or a page, or keep each domain's labels in a file of their own.",
        )
    return document.attack_domain


def metadata(values: Mapping[str, object]) -> list[_Note]:
    return [_Note(name, str(value)) for name, value in values.items() if value not in (None, "")]


def span(low: float | None, high: float | None) -> str | None:
    return None if low is None or high is None else f"{phrases.percent(low)} to {phrases.percent(high)}"
