"""A rule's tags under one ATT&CK release, and the tags that a user's mapping gives."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from attackmap.commands.rules.result import TagFaultKind
from attackmap.commands.rules.rule import Tags
from attackmap.core.errors import AttackmapError
from attackmap.core.names import fold
from attackmap.core.phrases import listed
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.checks import refuse_faulty
from attackmap.knowledge.models import Mapping
from attackmap.knowledge.pairs import split_pair
from attackmap.mitre.release import parent_of

# ATT&CK has had about 1,200 ids in all. Each unknown one is looked for in every release.
_MOST_IDS = 5_000


class Contradiction(NamedTuple):
    kind: TagFaultKind
    tag: str
    explanation: str


class Placed(NamedTuple):
    """`techniques` has the tactics under which each counts. `tactics` also has those named alone."""

    techniques: dict[str, list[str]]
    tactics: set[str]
    contradictions: list[Contradiction]


def share_a_technique(first: Iterable[str], second: Sequence[str]) -> bool:
    """A parent stands for its sub-techniques and they for it, but not for each other."""
    return any(
        one in (other, parent_of(other)) or parent_of(one) == other for one in first for other in second
    )


class TagReader:
    def __init__(self, knowledge: Knowledge):
        self._knowledge, self._release = knowledge, knowledge.release
        self._ids: set[str] = set()

    def place(self, tags: Tags) -> Placed:
        """A technique counts under those of its tactics that the rule names, else under them all."""
        release = self._release
        self._ids.update(*tags)
        if len(self._ids) > _MOST_IDS:
            raise AttackmapError(
                f"The rules are tagged with over {_MOST_IDS:,} different ids, which is past the limit.",
                fix="ATT&CK has far fewer. Check the rules' metadata and references.",
            )
        named = {self._tactic_ids.get(fold(tactic), tactic.upper()) for tactic in tags.tactics}
        known = named.intersection(self._tactic_ids.values())
        techniques: dict[str, list[str]] = {}
        contradictions, fitting, unfitted = [], set[str](), []
        for written in tags.techniques:
            id = release.resolve(written)
            if contradiction := self._outdated(written, id):
                contradictions.append(contradiction)
            if id:
                pairs = {tactic: pair for tactic in known if (pair := release.resolve_pair(tactic, written))}
                own = [pair[0] for pair in pairs.values()] or release.techniques[id].tactics
                techniques[id] = sorted({*techniques.get(id, ()), *own})
                fitting |= pairs.keys()
                unfitted += [] if pairs else [id]
        # Nothing pairs the tags of a rule that has several, so both sides must be left over.
        if left_over := sorted(named - fitting):
            contradictions += [self._misfiled(id, left_over) for id in unfitted]
        tactics = {tactic for own in techniques.values() for tactic in own}
        return Placed(techniques, tactics if techniques else named & release.tactics.keys(), contradictions)

    @cached_property
    def _tactic_ids(self) -> dict[str, str]:
        """Sigma's rules keep the names of the release that they were written under."""
        releases = (*self._release.others(), self._release)
        return {fold(tactic.shortname): tactic.id for one in releases for tactic in one.tactics.values()}

    def _outdated(self, written: str, id: str | None) -> Contradiction | None:
        release = self._release
        if id is None and self._knowledge.both.release.resolve(written):
            other = self._knowledge.reader_for(written).release.name
            return Contradiction("unknown", written, f"Of another domain: it counts under --attack {other}.")
        if id is None:
            return Contradiction("unknown", written, f"Not in ATT&CK {release.name}, so it counts as no tag.")
        if id != written:
            return Contradiction("revoked", written, f"Counted as {id} {release.full_name(id)}.")
        if release.techniques[id].deprecated:
            return Contradiction("deprecated", written, "ATT&CK has dropped it without a successor.")
        return None

    def _misfiled(self, id: str, stated: list[str]) -> Contradiction:
        tactics = self._release.tactics
        names = (tactics[one].name if one in tactics else f"the unknown tactic {one}" for one in stated)
        own = listed(tactics[one].name for one in self._release.techniques[id].tactics) or "no tactic"
        return Contradiction("other_tactic", id, f"Filed under {listed(names, most=5)}; counted under {own}.")


class OwnTags:
    """The `rules` of a user's mapping. An id overrules a rule's tags, and a class type only fills them in."""

    def __init__(self, mapping: Mapping | None, knowledge: Knowledge):
        if mapping:
            refuse_faulty(mapping, knowledge)
        self._tags: dict[str, Tags] = {}
        for key, written in mapping.rule_tags.items() if mapping else ():
            pairs = list(map(split_pair, written))
            tactics, techniques = (sorted({pair[side] or "" for pair in pairs} - {""}) for side in (0, 1))
            self._tags[f"1:{key}" if key.isdecimal() else key] = Tags(tuple(tactics), tuple(techniques))
        self._used: set[str] = set()

    def of(self, id: str, class_type: str, written: Tags) -> Tags:
        key = id if id in self._tags or written.techniques else class_type
        if key not in self._tags:
            return written
        self._used.add(key)
        return self._tags[key]

    def notes(self) -> list[str]:
        idle = [key for key in self._tags if key not in self._used]
        return [f"These `rules` of the mapping tagged nothing: {listed(idle, most=5)}."] if idle else []
