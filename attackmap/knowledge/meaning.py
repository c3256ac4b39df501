"""What a label means under one ATT&CK release."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from attackmap.knowledge.models import Confidence, Evidence, Kind

Flag = Literal["benign", "attack", ""]
Basis = Literal["catalogue", "authors", "user", "behaviour", "attack", "none"]


class RawLabel(NamedTuple):
    """A label as a file has it. `qualifier` is what another column adds, such as its category or ATT&CK ids.

    `flag` is what a binary label says, where the text says nothing or the opposite.
    """

    text: str
    qualifier: str = ""
    flag: Flag = ""


def raw_label(label: RawLabel | str) -> RawLabel:
    return RawLabel(label) if isinstance(label, str) else label


class Pair(Struct, frozen=True):
    """A tactic, with the technique that counts under it where one can be defended."""

    tactic: str
    technique: str | None = None

    @property
    def text(self) -> str:
        """As a knowledge file writes it."""
        return f"{self.tactic}/{self.technique}" if self.technique else self.tactic


class Meaning(Struct, kw_only=True):
    """A label's kind and readings, primary first, with the grounds for them.

    `suggestions` are values for a mapping file that come near an unknown label. They are never applied.
    """

    label: str
    kind: Kind
    readings: list[list[Pair]] = []
    basis: Basis = "none"
    behaviour: str | None = None
    confidence: Confidence | None = None
    reason: str | None = None
    evidence: Evidence | None = None
    source: str | None = None
    authors_stage: str | None = None
    attempted: bool = False
    suggestions: list[str] = []

    @property
    def primary(self) -> list[Pair]:
        return self.readings[0] if self.readings else []

    @property
    def primary_tactics(self) -> list[str]:
        return list(dict.fromkeys(pair.tactic for pair in self.primary))


def places_by_tactic(meanings: Sequence[Meaning], tactics: Iterable[str]) -> dict[str, list[int]]:
    """Where the labels of each tactic stand, for the tactics that have any."""
    primary = [meaning.primary_tactics for meaning in meanings]
    found = {id: [place for place, own in enumerate(primary) if id in own] for id in tactics}
    return {id: places for id, places in found.items() if places}


class LabelGroup(Struct, kw_only=True):
    """All spellings of one label. `raw` holds the raw labels that it covers."""

    meaning: Meaning
    rows: int
    spellings: dict[str, int]
    raw: list[RawLabel]


class Labelled(Protocol):
    @property
    def kind(self) -> Kind: ...


def is_attack(label: Labelled) -> bool:
    """Nothing unknown is taken for benign, so an unmapped label counts too."""
    return label.kind in ("attack", "unmapped")
