"""A collection plan: the techniques that a lab lacks, the public datasets with some, and runs of the rest."""

from typing import Literal

from msgspec import Struct

from attackmap.analysis.relevance import StepCounts
from attackmap.core.document import Document, TacticRef
from attackmap.knowledge.visibility import Visibility

GapCause = Literal["absent", "contested", "too_few", "missed", "partial", "undecided", "asked"]
Pace = Literal["fast", "steady", "slow"]


class PlanSettings(Struct, kw_only=True):
    """What the plan was asked for. `runs_needed` gives a 95% interval of ±`margin` at `target`."""

    budget: int | None = None
    min_rows: int
    target: float
    margin: float
    runs_needed: int
    per_gap: int | None
    top: int = 0
    category: str | None = None
    reuse: bool = True
    has_times: bool = False
    has_addresses: bool = False
    has_captures: bool = False
    since: int | None = None


class Threat(Struct, kw_only=True):
    """The one threat that the plan follows. Only a group or campaign has an `id` other than its name."""

    id: str
    name: str


class Wanted(Struct, kw_only=True):
    """A visible technique that is lacking, or was asked for.

    `intrusions` and `steps` count the visible uses of its family, whose other ids are `forms`. The datasets
    are as for a gap.
    """

    technique: str
    name: str
    tactic: str
    visibility: Visibility
    intrusions: int
    intrusions_before_damage: int
    steps: int
    forms: list[str]
    cause: GapCause
    reason: str
    closed_by: list[str] = []
    held_by: list[str] = []
    disputed_in: list[str] = []
    runs: int = 0


class Gain(Struct, kw_only=True):
    """The threat's steps that are tested now, with the public datasets, and after the capture too.

    A technique that gets fewer runs than it needs adds nothing.
    """

    before: StepCounts
    with_reuse: StepCounts
    after: StepCounts


class CollectionGap(Struct, kw_only=True):
    """A tactic that is lacking.

    `held_by` names every catalogued dataset that would close it. Those `disputed_in` have enough rows
    under their primary mappings, but not under every mapping.
    """

    tactic: str
    cause: GapCause
    reason: str
    closed_by: list[str] = []
    held_by: list[str] = []
    disputed_in: list[str] = []
    runs: int = 0


class SetAside(Struct, kw_only=True):
    """A lacking tactic that the plan does not pursue."""

    tactic: str
    reason: str


class Reuse(Struct, kw_only=True):
    """A public dataset to add. It has uncontested rows of wanted `techniques`, and `closes` gaps."""

    id: str
    name: str
    year: int
    variant: str
    row_unit: str
    closes: dict[str, int]
    techniques: dict[str, int] = {}


class Capture(Struct, kw_only=True):
    """A technique to run. `margin` is what its `runs` buy; `categories` are the detectors that it tests."""

    tactic: str
    technique: str
    name: str
    runs: int
    reason: str
    margin: float
    categories: list[str]
    telemetry: list[str]
    atomic_tests: list[str]
    caldera_abilities: list[str]


class ScenarioStep(Struct, kw_only=True):
    """One run of one technique."""

    run: str
    tactic: str
    technique: str


class Scenario(Struct, kw_only=True):
    """Runs in the order of the intrusion that it `follows`, or else of the lifecycle.

    The hosts are roles for the lab to give addresses to.
    """

    id: str
    follows: str | None = None
    pace: Pace
    pause_s: int
    start_hour: int
    attacker: str
    victim: str
    steps: list[ScenarioStep]


class PlannedBalance(Struct, kw_only=True):
    """A tactic's techniques now, and those that reuse and capture add. The `short` get too few runs.

    Techniques are counted because rows of different datasets have different units, and a run's rows
    are not known before it is captured.
    """

    tactic: str
    before: int
    reused: int
    captured: int
    short: int = 0


class Plan(Document, tag="attackmap.plan/1", kw_only=True):
    """`wanted` and `collect` are ranked techniques. `gaps` and `gap_details` are tactics, early ones first.

    `not_public` are the gaps of which no other catalogued dataset has enough rows, even disputed ones.
    """

    verdict: str
    have: list[str]
    settings: PlanSettings
    threat: Threat | None = None
    against: str | None = None
    tactics: list[TacticRef]
    wanted: list[Wanted] = []
    gain: Gain | None = None
    gaps: list[str]
    gap_details: list[CollectionGap]
    hard_to_see: list[SetAside]
    outside_threat: list[SetAside] = []
    datasets: list[str]
    reuse: list[Reuse]
    not_public: list[str]
    collect: list[Capture]
    scenarios: list[Scenario]
    ground_rules: list[str]
    balance: list[PlannedBalance]
