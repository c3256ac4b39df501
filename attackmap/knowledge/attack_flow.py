"""Reads an Attack Flow, as the Builder saves or exports it, or a Navigator layer."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field

from attackmap.core.atomic_write import note_input
from attackmap.core.errors import AttackmapError
from attackmap.core.names import without_surrogates
from attackmap.knowledge.models import Record

# The largest flow of the public corpus has 81 actions.
MOST_BYTES, MOST_ACTIONS = 32 * 2**20, 2000

Model = TypeVar("Model")

_FORMS = "Give an Attack Flow as the Builder saves it (.afb) or exports it (STIX), or a Navigator layer."
# Analysts drop the T, and the Builder may keep a menu's whole text. AML.T0008 is an id of ATLAS.
_TECHNIQUE = re.compile(r"(?<![\w.-])T?(\d{4}(?:\.\d{3})?)(?![\w-])", re.IGNORECASE)
# Besides actions, the nodes that order runs through. Assets, tools and notes only annotate.
_JOINTS = ("condition", "AND_operator", "OR_operator", "and", "or", "attack-condition", "attack-operator")


class Action(Record, array_like=True):
    """A technique and tactic as the file names them, and the places of the actions that come next."""

    technique: str | None
    tactic: str | None
    leads_to: list[int]


class Flow(Record, kw_only=True):
    """`report` is the first source that it cites. A layer is not `ordered`."""

    name: str
    scope: str | None = None
    author: str | None = None
    report: str | None = None
    ordered: bool = True
    actions: list[Action]


def read_flows(path: Path) -> list[Flow]:
    """The flow of a file, or one for each of its layers."""
    content = _json(path)
    layers = content if isinstance(content, list) else [content]
    try:
        if layers and all(
            isinstance(layer, dict) and {"techniques", "domain"} <= set(layer) for layer in layers
        ):
            return [_from_layer(layer, path) for layer in msgspec.convert(layers, list[_Layer], strict=False)]
        if not (isinstance(content, dict) and "objects" in content):
            raise AttackmapError(
                "is neither an Attack Flow nor a Navigator layer.", file=str(path), fix=_FORMS
            )
        if content.get("type") == "bundle":
            return [_from_stix(msgspec.convert(content, _Bundle).objects, path)]
        if "location" in content:
            content = {"objects": _modernised(msgspec.convert(content, _OldDiagram).objects)}
        return [_from_builder(msgspec.convert(content, _Diagram).objects, path)]
    except msgspec.ValidationError as error:
        raise AttackmapError(f"is damaged: {error}.", file=str(path), fix="Save it again.") from error


def _json(path: Path) -> Any:
    note_input(path)
    try:
        with path.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise AttackmapError(
                f"is larger than the limit of {MOST_BYTES >> 20} MB.", file=str(path), fix=_FORMS
            )
        # Unlike msgspec, this takes the UTF-16 in which mitreattack-python writes layers.
        return without_surrogates(json.loads(content))
    except OSError as error:
        raise AttackmapError(
            f"cannot be read: {error.strerror}.", file=str(path), fix="Check the path."
        ) from error
    except json.JSONDecodeError as error:
        cause = f"is not whole JSON ({error.msg}: column {error.colno})." if content.strip() else "is empty."
        raise AttackmapError(cause, file=str(path), line=error.lineno, fix=_FORMS) from error
    except (ValueError, RecursionError) as error:
        raise AttackmapError("is not JSON text in UTF-8.", file=str(path), fix=_FORMS) from error


def nearest(start: Any, arrows: Mapping[Any, Iterable[Any]], places: Mapping[Any, int]) -> list[int]:
    """The places of the first nodes with a place that the arrows lead to from `start`."""
    seen, pending = set(), list(arrows.get(start, ()))
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            pending += () if node in places else arrows.get(node, ())
    return sorted(places[node] for node in seen if node in places and node != start)


def _actions(
    named: Mapping[str, tuple[str | None, str | None]], arrows: Mapping[str, list[str]], path: Path
) -> list[Action]:
    """`named` has each action's technique and tactic, and `arrows` those from actions and joints."""
    if not named:
        raise AttackmapError("holds no Attack Flow action.", file=str(path), fix=_FORMS)
    if len(named) > MOST_ACTIONS:
        cause = f"has {len(named):,} actions, and the limit is {MOST_ACTIONS:,}."
        raise AttackmapError(cause, file=str(path), fix="Divide it into one flow for each intrusion.")
    places = {node: place for place, node in enumerate(named)}
    return [
        Action(_technique_id(technique), _text(tactic), nearest(node, arrows, places))
        for node, (technique, tactic) in named.items()
    ]


def _technique_id(written: str | None) -> str | None:
    found = _TECHNIQUE.search(written or "")
    return f"T{found[1]}" if found else _text(written)


def _text(value: object) -> str | None:
    return value.strip() or None if isinstance(value, str) else None


Pairs = list[tuple[str, Any]]


class _Shape(Struct):
    """A line joins two latches. An anchor lists its latches, and a node its anchors."""

    kind: str = field(name="id")
    instance: str
    properties: Pairs = []
    anchors: dict[str, str] = {}
    latches: list[str] = []
    source: str | None = None
    target: str | None = None


class _Diagram(Struct):
    objects: list[_Shape]


def _from_builder(shapes: list[_Shape], path: Path) -> Flow:
    latches = {shape.instance: shape.latches for shape in shapes}
    node_of = {
        latch: shape.instance
        for shape in shapes
        if shape.kind in ("action", *_JOINTS)
        for anchor in shape.anchors.values()
        for latch in latches.get(anchor, ())
    }
    arrows = defaultdict(list)
    for line in shapes:
        if line.source in node_of and line.target in node_of:
            arrows[node_of[line.source]].append(node_of[line.target])
    named = {}
    for shape in (shape for shape in shapes if shape.kind == "action"):
        own = dict(shape.properties)
        # The Builder now edits and exports `ttp`, and leaves the older fields as they were.
        ttp = _pairs(own.get("ttp"))
        technique, tactic = (_text(ttp.get(key) or own.get(f"{key}_id")) for key in ("technique", "tactic"))
        named[shape.instance] = technique, tactic
    about = next((dict(shape.properties) for shape in shapes if shape.kind == "flow"), {})
    urls = (_text(_pairs(source).get("url")) for source in _pairs(about.get("external_references")).values())
    return Flow(
        name=_text(about.get("name")) or path.stem,
        scope=_text(about.get("scope")),
        author=_text(_pairs(about.get("author")).get("name")),
        report=next(filter(None, urls), None),
        actions=_actions(named, arrows, path),
    )


def _pairs(value: object) -> dict[str, Any]:
    return dict(msgspec.convert(value or [], Pairs))


class _OldShape(Struct):
    """Before 2025 the Builder saved every link as a child. A line's run from its source to its target."""

    id: str
    template: str
    children: list[str] = []
    properties: Pairs = []


class _OldDiagram(Struct):
    objects: list[_OldShape]


def _modernised(shapes: list[_OldShape]) -> list[dict[str, Any]]:
    return [
        {
            "id": shape.template,
            "instance": shape.id,
            "properties": shape.properties,
            "anchors": {child: child for child in shape.children},
            "latches": shape.children,
            **(
                {"source": shape.children[0], "target": shape.children[-1]}
                if "__line_" in shape.template and shape.children
                else {}
            ),
        }
        for shape in shapes
    ]


class _Reference(Struct):
    url: str | None = None


class _StixObject(Struct):
    type: str
    id: str
    name: str | None = None
    scope: str | None = None
    created_by_ref: str | None = None
    external_references: list[_Reference] = []
    technique_id: str | None = None
    tactic_id: str | None = None
    effect_refs: list[str] = []
    on_true_refs: list[str] = []
    on_false_refs: list[str] = []


class _Bundle(Struct):
    objects: list[_StixObject]


def _from_stix(objects: list[_StixObject], path: Path) -> Flow:
    by_id = {one.id: one for one in objects}
    arrows = {one.id: [*one.effect_refs, *one.on_true_refs, *one.on_false_refs] for one in objects}
    for source, targets in arrows.items():
        for target in (target for target in targets if target not in by_id):
            cause = f"{source} leads to {target}, which is not in the file."
            raise AttackmapError(cause, file=str(path), fix="Export the whole flow again.")
    flows = [one for one in by_id.values() if one.type == "attack-flow"]
    if len(flows) > 1:
        raise AttackmapError(f"holds {len(flows)} flows.", file=str(path), fix="Export each to its own file.")
    about = flows[0] if flows else _StixObject("attack-flow", "")
    author = by_id.get(about.created_by_ref or "")
    named = {one.id: (one.technique_id, one.tactic_id) for one in objects if one.type == "attack-action"}
    return Flow(
        name=_text(about.name) or path.stem,
        scope=about.scope,
        author=author.name if author else None,
        report=next((source.url for source in about.external_references if source.url), None),
        actions=_actions(named, arrows, path),
    )


class _LayerCell(Struct):
    technique: str = field(name="techniqueID")
    tactic: str | None = None
    enabled: bool = True
    score: float | None = None
    color: str | None = None
    comment: str | None = None

    @property
    def marked(self) -> bool:
        return bool(self.color or self.comment) if self.score is None else self.score > 0


class _Layer(Struct):
    techniques: list[_LayerCell]
    name: str | None = None


def _from_layer(layer: _Layer, path: Path) -> Flow:
    """Navigator also lists parents that are merely unfolded, so marks decide wherever a layer has any."""
    cells = [cell for cell in layer.techniques if cell.enabled]
    if any(cell.marked or cell.score is not None for cell in cells):
        cells = [cell for cell in cells if cell.marked]
    if not cells:
        raise AttackmapError("marks no technique.", file=str(path), fix="Score or colour the threat's.")
    tactics: dict[str | None, set[str | None]] = defaultdict(set)
    for cell in cells:
        tactics[_technique_id(cell.technique)].add(cell.tactic)
    actions = [Action(id, named.pop() if len(named) == 1 else None, []) for id, named in tactics.items()]
    return Flow(name=_text(layer.name) or path.stem, scope="layer", ordered=False, actions=actions)
