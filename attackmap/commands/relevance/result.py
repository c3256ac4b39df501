"""How much of what intruders did the targets have tested. `tested` counts only steps that are visible."""

from typing import Literal

from msgspec import Struct

from attackmap.analysis.relevance import Outcome, Outcomes, StepCounts, StepState
from attackmap.core.document import Document, TacticRef
from attackmap.knowledge.intrusions import Step
from attackmap.knowledge.visibility import Visibility

TargetKind = Literal["dataset", "model", "rules"]
VariationId = Literal[
    "reported",
    "every_mapping",
    "any_mapping",
    "any_rows",
    "counted_rows",
    "exact",
    "network",
    "groups",
    "flows",
]


class JudgedStep(Step, kw_only=True):
    """Its state is a model's result if there is one. For a rule set, `tested` means that a rule names it."""

    name: str
    state: StepState


class IntrusionResult(StepCounts, kw_only=True):
    """One that is not `ordered` has every step before the damage that is not itself late.

    Only a model has an `outcome`. `first_detected` is a place in `graph`. Where the outcome is `missed`,
    `undecided` says that no tested step was shown to be missed either.
    """

    name: str
    id: str | None
    scope: str | None
    author: str | None
    report: str | None
    ordered: bool
    steps: int
    steps_before_damage: int
    outcome: Outcome | None
    undecided: bool = False
    first_detected: int | None
    graph: list[JudgedStep]


class TechniqueUse(Struct, kw_only=True):
    """A parent technique that an intrusion uses or a target holds.

    `visible_in` and `before_damage_in` count the intrusions with a visible step of it, whose ids are `forms`.
    `rows` are those of the one table that has most, in `rows_in`, and are null where no count is known.
    Where the targets are several captures, `captures` test it, and `captures_min` to `captures_max` do over
    the listed mappings.
    """

    id: str
    name: str
    tactics: list[str]
    visibility: Visibility
    intrusions: int
    steps: int
    visible_in: int
    before_damage_in: int
    forms: list[str]
    tested: bool
    state: StepState
    rows: int | None
    rows_in: str | None
    captures: int | None = None
    captures_min: int | None = None
    captures_max: int | None = None


class TargetResult(StepCounts, kw_only=True):
    """One target by itself. `uncounted_steps` are the tested ones that rest on labels without a count.

    `unused_row_share` is the part of its mapped attack rows whose techniques no intrusion used.
    """

    name: str
    kind: TargetKind
    dataset: str | None
    capture: str | None
    row_unit: str | None
    uncounted_steps: int
    unused_row_share: float | None
    outcomes: Outcomes | None


class Captures(Struct, kw_only=True):
    """The captures with a label that names a technique. The `counted` ones have counts of rows."""

    count: int
    median_tested_share: float
    best_tested_share: float
    counted: int
    median_unused_row_share: float | None
    tested_shares: list[float] = []


class Addition(Struct, kw_only=True):
    """A catalogued dataset, and the share with it alone added. Only its confirmed rows count."""

    id: str
    name: str
    steps: int
    tested_share: float
    techniques: list[str]


class Variation(StepCounts, kw_only=True):
    """The answer with one assumption changed. `median_tested_share` is over captures."""

    id: VariationId
    name: str
    median_tested_share: float | None
    outcomes: Outcomes | None


class Relevance(Document, tag="attackmap.relevance/1", kw_only=True):
    """`subject` names the targets, and `threat` the intrusions. `credit` is for the shipped flows."""

    verdict: str
    subject: str
    threat: str
    credit: str | None
    min_rows: int
    steps: int
    steps_before_damage: int
    visible_steps: int
    tested_steps: int
    tested_share: float | None
    visible_steps_before_damage: int
    tested_steps_before_damage: int
    tested_share_before_damage: float | None
    outcomes: Outcomes | None
    captures: Captures | None
    targets: list[TargetResult]
    intrusions: list[IntrusionResult]
    techniques: list[TechniqueUse]
    additions: list[Addition]
    variations: list[Variation]
    tactics: list[TacticRef]

    @property
    def of_rules(self) -> bool:
        return all(target.kind == "rules" for target in self.targets)

    @property
    def untested(self) -> list[TechniqueUse]:
        """The techniques with a visible step that nothing tests, the commonest first."""
        lacking = (one for one in self.techniques if one.visible_in and not one.tested)
        return sorted(lacking, key=lambda one: (-one.visible_in, -one.before_damage_in, -len(one.forms)))

    def visible_name(self, technique: TechniqueUse) -> tuple[str, str]:
        """Its id and name or, where a network cannot see the parent, those of its commonest visible form."""
        if technique.visibility in ("network", "partial") or not technique.forms:
            return technique.id, technique.name
        steps = (step for intrusion in self.intrusions for step in intrusion.graph)
        return next((step.technique, step.name) for step in steps if step.technique == technique.forms[0])
