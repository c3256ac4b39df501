"""The result of `build`, and everything that a site shows."""

from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from attackmap.analysis.field import CaptureTally
from attackmap.commands.audit.result import Audit
from attackmap.commands.audit.view.card import Description
from attackmap.commands.baseline.result import Measurement
from attackmap.commands.coverage.result import Coverage, InputGuide, Studies
from attackmap.commands.datasets.result import Datasets
from attackmap.commands.evaluate.result import Evaluation, GroupResult, ModelComparison
from attackmap.commands.plan.result import Plan
from attackmap.commands.profile.result import Profile
from attackmap.commands.relevance.result import IntrusionResult, Relevance
from attackmap.commands.rules.result import RuleCoverage
from attackmap.commands.rules.side_by_side import RuleComparison
from attackmap.commands.site_config import SiteConfig
from attackmap.core.document import Document, TacticRef
from attackmap.knowledge.framework import Assessment
from attackmap.knowledge.meaning import Basis, Pair
from attackmap.knowledge.models import Citation, Confidence, Domain, Evidence
from attackmap.knowledge.visibility import Verdict
from attackmap.report.blocks import Report, Section, Table


class OwnPage(Struct, kw_only=True):
    """A page made from the publisher's own files."""

    name: str
    page: str


class Build(Document, tag="attackmap.build/1", kw_only=True):
    """What was written. `folder` is the folder's name alone, and `pages` counts them by kind."""

    folder: str
    verdict: str
    pages: dict[str, int]
    own_pages: list[OwnPage]
    files: int
    bytes: int


# "uncounted": labels name it, but no count says whether their rows are enough.
Standing = Literal["testable", "uncounted", "too_few", "contested"]


class Ground(Struct, kw_only=True):
    """Labels of one dataset that are mapped for one reason.

    `pairs` are what they reach of the tactic or technique at hand. Where only another of their mappings
    reaches it, `counted_as` is the primary one. `table` names a published table other than the first.
    """

    table: str | None
    labels: list[str]
    rows: int | None
    pairs: list[Pair]
    counted_as: list[Pair]
    basis: Basis
    confidence: Confidence | None
    reason: str | None
    evidence: Evidence | None
    source: str | None


class Holding(Struct, kw_only=True):
    """What one dataset holds of a tactic or technique.

    `share` is of its first table, under its own weighting. `rows` count in full, in the table that has most:
    the first, or else `table`. The `grounds` are those of both.
    """

    dataset: str
    share: float
    rows: int | None
    table: str | None
    grounds: list[Ground]


class Result(Struct, kw_only=True):
    """How one model did on a tactic or technique."""

    model: str
    result: GroupResult


class TacticIndex(TacticRef, kw_only=True):
    """`holdings` are largest first, and `standings` by dataset. Of the catalogue's `captures` in its
    domain, `testable` have the rows to test it.

    `techniques` gives, for each in use, the datasets whose primary mappings name it under this tactic.
    """

    verdict: str
    domain: Domain
    visible: bool
    captures: int
    testable: int
    standings: dict[str, Standing]
    holdings: list[Holding]
    techniques: dict[str, int]
    categories: list[str]
    results: list[Result]


class TechniqueIndex(Struct, kw_only=True):
    """A technique with its sub-techniques. `datasets` counts those whose primary mappings name it."""

    id: str
    name: str
    parent: str | None
    children: list[str]
    tactics: list[str]
    deprecated: bool
    data_components: list[str]
    visibility: Verdict
    verdict: str
    datasets: int
    holdings: list[Holding]
    assessments: list[Assessment]
    results: list[Result]


class Atlas(Struct, kw_only=True):
    """`order` lists the datasets that hold attacks, those that lean latest first."""

    finding: str
    tallies: list[CaptureTally]
    order: list[str]
    tactics: dict[str, TacticIndex]
    techniques: dict[str, TechniqueIndex]

    def tactics_of(self, domain: Domain) -> list[TacticIndex]:
        return [tactic for tactic in self.tactics.values() if tactic.domain == domain]


class FinderTable(Struct, kw_only=True):
    """One table: what it comes with, and the rows of each stage, tactic and technique, or null if unknown."""

    id: str | None
    has: list[str]
    rows: dict[str, int | None]


class FinderFacts(Struct, kw_only=True):
    """What the finder's script filters and combines a dataset by."""

    own: bool
    year: int | None
    unit: str
    domains: list[Domain]
    tables: list[FinderTable]
    standings: dict[str, Standing]


D = TypeVar("D", bound=Document)


class SiteEntry(Struct, Generic[D]):
    """A document with a page of its own. `own` marks the publisher's, as against the catalogue's.

    A catalogued dataset has an audit of each of its `other_tables`.
    """

    name: str
    document: D
    own: bool = False
    other_tables: list[D] = []


class Portrait(Struct):
    """A publisher's dataset as its card and its own site present it."""

    about: Description
    report: Report


class Site(Struct, kw_only=True):
    """The publisher's work. Entries go by an id that is fit for a file name.

    `citation` is null where the config does not say who made the site, and when. `versions` is an empty
    document that says what the site was made with.
    """

    config: SiteConfig
    repository: str | None
    citation: Citation | None
    datasets: dict[str, SiteEntry[Audit]]
    portraits: dict[str, Portrait]
    models: dict[str, SiteEntry[Evaluation]]
    profiles: dict[str, SiteEntry[Profile]]
    plans: dict[str, SiteEntry[Plan]]
    versions: Document
    mitre_copyright: str

    @property
    def name(self) -> str:
        own = None if self.config.catalogue else next((entry.name for entry in self.datasets.values()), None)
        return self.config.title or own or "attackmap"

    def results(self) -> dict[str, dict[str, SiteEntry[Any]]]:
        """The entries of each kind that a publisher can add to."""
        return {"dataset": self.datasets, "profile": self.profiles, "model": self.models, "plan": self.plans}

    def own(self) -> dict[str, dict[str, SiteEntry[Any]]]:
        """The publisher's entries, of each kind that has any."""
        return {
            kind: own
            for kind, entries in self.results().items()
            if (own := {id: entry for id, entry in entries.items() if entry.own})
        }


class CatalogueSite(Site, kw_only=True):
    """A site with the catalogue too. `models` take in the published sensors.

    `relevance` holds the catalogue of each domain against intrusions, and `tested` has the techniques that
    each of its Enterprise datasets can test. `projections` do the former for each model and rule set.
    """

    categories: dict[str, SiteEntry[Coverage]]
    rule_sets: dict[str, SiteEntry[RuleCoverage]]
    rule_comparison: RuleComparison
    measurements: list[Measurement]
    comparison: ModelComparison
    catalogue: Datasets
    relevance: dict[Domain, Relevance]
    intrusions: dict[str, IntrusionResult]
    tested: dict[str, set[str]]
    projections: dict[str, Relevance]
    coverage: Coverage
    studies: Studies
    inputs: InputGuide
    atlas: Atlas
    finder: dict[str, FinderFacts]
    schemas: dict[str, dict[str, Any]]


def view(document: Build) -> Report:
    sections = [Section("pages", "Pages", [Table("pages", ["Kind", "Pages"], list(document.pages.items()))])]
    if rows := [(own.name, own.page) for own in document.own_pages]:
        sections.append(Section("own", "From your files", [Table("own", ["Name", "Page"], rows)]))
    return Report(title="Site", verdict=document.verdict, sections=sections)
