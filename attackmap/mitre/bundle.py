"""A STIX 2.0 or 2.1 bundle of ATT&CK, boiled down to an index."""

import gzip
import hashlib
import re
import zlib
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from attackmap.core.errors import AttackmapError
from attackmap.mitre.release import Group, Index, Tactic, Technique

# Enterprise 19.1, the largest bundle so far, is about 50 MB.
MOST_BYTES = 512 * 2**20
_ID_SOURCES = ("mitre-attack", "mitre-ics-attack", "mitre-mobile-attack")
_WHERE_FROM = (
    "Use a whole bundle such as enterprise-attack.json from github.com/mitre-attack/attack-stix-data."
)


class _ExternalReference(Struct):
    source_name: str = ""
    external_id: str = ""


class _Phase(Struct):
    phase_name: str = ""


class _LogSource(Struct):
    x_mitre_data_component_ref: str = ""


class _Object(Struct):
    """The fields that the index needs, of every type of object. The decoder passes over the rest."""

    type: str
    id: str
    name: str = ""
    modified: str = ""
    revoked: bool = False
    x_mitre_deprecated: bool = False
    external_references: list[_ExternalReference] = []
    kill_chain_phases: list[_Phase] = []
    aliases: list[str] = []
    definition: dict[str, object] = {}
    tactic_refs: list[str] = []
    relationship_type: str = ""
    source_ref: str = ""
    target_ref: str = ""
    x_mitre_shortname: str = ""
    x_mitre_version: str = ""
    x_mitre_domains: list[str] = []
    x_mitre_platforms: list[str] = []
    x_mitre_analytic_refs: list[str] = []
    x_mitre_log_source_references: list[_LogSource] = []

    @property
    def attack_id(self) -> str:
        return next(
            (ref.external_id for ref in self.external_references if ref.source_name in _ID_SOURCES), ""
        )

    @property
    def active(self) -> bool:
        return not (self.revoked or self.x_mitre_deprecated)


class _AttackBundle(Struct):
    objects: list[_Object]


class _Graph:
    """A bundle's objects by id and type, and its live relationships by kind."""

    def __init__(self, objects: list[_Object]):
        # A bundle may hold several versions of one object: the latest counts.
        self.by_id = {item.id: item for item in sorted(objects, key=lambda item: item.modified)}
        self.by_type: dict[str, list[_Object]] = defaultdict(list)
        self.targets: dict[tuple[str, str], list[_Object]] = defaultdict(list)
        self.sources: dict[tuple[str, str], list[_Object]] = defaultdict(list)
        for item in self.by_id.values():
            self.by_type[item.type].append(item)
        for link in self.by_type["relationship"]:
            if link.active and link.source_ref in self.by_id and link.target_ref in self.by_id:
                self.targets[link.relationship_type, link.source_ref].append(self.by_id[link.target_ref])
                self.sources[link.relationship_type, link.target_ref].append(self.by_id[link.source_ref])

    def numbered(self, *types: str) -> list[_Object]:
        """The objects of these types that have an ATT&CK id, in its order."""
        found = [item for type in types for item in self.by_type[type] if item.attack_id]
        return sorted(found, key=lambda item: (item.attack_id, item.active))

    def active(self, refs: Iterable[str]) -> list[_Object]:
        return [self.by_id[ref] for ref in refs if ref in self.by_id and self.by_id[ref].active]


def read_bundle(path: Path) -> tuple[Index, str]:
    """A plain or gzipped bundle's index and SHA-256. The version is empty where nothing states it."""
    content = _content(path)
    try:
        graph = _Graph(msgspec.json.decode(content.removeprefix(BOM_UTF8), type=_AttackBundle).objects)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        cause = f"is not a STIX bundle ({error})." if content.strip() else "is empty."
        raise AttackmapError(cause, file=str(path), fix=_WHERE_FROM) from error
    matrices = sorted((m for m in graph.by_type["x-mitre-matrix"] if m.active), key=lambda matrix: matrix.id)
    # Older bundles give the domain only as the matrix's id, which in ICS up to 11.1 is something else.
    domains = sorted({domain for m in matrices for domain in m.x_mitre_domains or [m.attack_id]})
    ordered = graph.active(ref for matrix in matrices for ref in matrix.tactic_refs)
    tactics = {item.attack_id: Tactic(item.attack_id, item.name, item.x_mitre_shortname) for item in ordered}
    if len(domains) > 1:
        raise AttackmapError(f"mixes the domains {', '.join(domains)}.", file=str(path), fix=_WHERE_FROM)
    techniques = _techniques(graph, tactics)
    if not (tactics and techniques and re.fullmatch(r"[a-z]+-attack", domains[0])):
        raise AttackmapError(
            "holds no ATT&CK matrix with tactics and techniques.", file=str(path), fix=_WHERE_FROM
        )
    statements = (str(mark.definition.get("statement", "")) for mark in graph.by_type["marking-definition"])
    index = Index(
        domain=domains[0],
        version=_stated_version(graph, path),
        modified=max(item.modified for item in graph.by_id.values()),
        copyright=" ".join(filter(None, statements)),
        tactics=tactics,
        techniques=techniques,
        revoked=_revocations(graph),
        groups=_groups(graph),
    )
    return index, hashlib.sha256(content).hexdigest()


def _content(path: Path) -> bytes:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        cause = f"cannot be read: {getattr(error, 'strerror', None) or error}."
        raise AttackmapError(cause, file=str(path), fix=_WHERE_FROM) from error
    if len(content) > MOST_BYTES:
        cause = f"is larger than {MOST_BYTES >> 20} MB, the limit for a bundle."
        raise AttackmapError(cause, file=str(path), fix=_WHERE_FROM)
    return content


def _stated_version(graph: _Graph, path: Path) -> str:
    """STIX 2.1 bundles state their release. STIX 2.0 ones do not, but MITRE's file and folder names do."""
    for collection in graph.by_type["x-mitre-collection"]:
        if re.fullmatch(r"\d+(\.\d+)*", collection.x_mitre_version):
            return collection.x_mitre_version
    named = re.search(r"attack[-_ ]v?(\d+\.\d+)", path.name, re.I) or re.search(
        r"(?:^|CK-)v(\d+\.\d+)$", path.parent.name
    )
    return named[1] if named else ""


def _techniques(graph: _Graph, tactics: dict[str, Tactic]) -> dict[str, Technique]:
    techniques = {}
    for item in graph.numbered("attack-pattern"):
        if not item.revoked:
            phases = {phase.phase_name for phase in item.kill_chain_phases}
            techniques[item.attack_id] = Technique(
                id=item.attack_id,
                name=item.name,
                tactics=tuple(tactic.id for tactic in tactics.values() if tactic.shortname in phases),
                deprecated=item.x_mitre_deprecated,
                data_components=_data_components(graph, item),
                platforms=tuple(sorted(item.x_mitre_platforms)),
                stix_id=item.id,
            )
    return techniques


def _data_components(graph: _Graph, technique: _Object) -> tuple[str, ...]:
    """Up to release 17 a component detects a technique itself; from 18, through a strategy's analytics."""
    detectors = [item for item in graph.sources["detects", technique.id] if item.active]
    analytics = graph.active(ref for detector in detectors for ref in detector.x_mitre_analytic_refs)
    logged = graph.active(
        log.x_mitre_data_component_ref
        for analytic in analytics
        for log in analytic.x_mitre_log_source_references
    )
    return tuple(sorted({item.name for item in detectors + logged if item.type == "x-mitre-data-component"}))


def _revocations(graph: _Graph) -> dict[str, str]:
    revoked = {}
    for item in graph.numbered("attack-pattern"):
        final, seen = item, set()
        while final.revoked and final.id not in seen and graph.targets["revoked-by", final.id]:
            seen.add(final.id)
            final = graph.targets["revoked-by", final.id][-1]
        if not final.revoked and final.attack_id != item.attack_id:
            revoked[item.attack_id] = final.attack_id
    return revoked


def _groups(graph: _Graph) -> dict[str, Group]:
    groups = {}
    for item in graph.numbered("intrusion-set", "campaign"):
        if item.active:
            actors = [item, *(actor for actor in graph.sources["attributed-to", item.id] if actor.active)]
            used = (target for actor in actors for target in graph.targets["uses", actor.id])
            groups[item.attack_id] = Group(
                id=item.attack_id,
                name=item.name,
                kind="campaign" if item.type == "campaign" else "group",
                aliases=tuple(alias for alias in item.aliases if alias != item.name),
                techniques=tuple(
                    sorted({t.attack_id for t in used if t.type == "attack-pattern" and t.active})
                ),
            )
    return groups
