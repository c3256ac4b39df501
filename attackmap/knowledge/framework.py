"""The temporal taxonomy over one ATT&CK release: which kind of detector could see which technique."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from attackmap.core import phrases
from attackmap.core.errors import AttackmapError, did_you_mean
from attackmap.core.names import fold
from attackmap.core.resources import DATA
from attackmap.knowledge.files import read_yaml
from attackmap.knowledge.models import Citation, Record
from attackmap.mitre.release import Release, parent_of


class Category(Record, kw_only=True):
    """A kind of detector, by how it treats time. `temporality` and `cost` are the paper's ratings.

    `needs` is what a dataset must publish, beyond flow features, for such a detector to run on it.
    """

    id: str
    name: str
    temporality: str
    cost: str
    looks_at: str
    needs: Literal["addresses", "times", "captures"] | None = None
    explanation: str
    example: str
    blind_spot: str


class DimensionChoice(Record, kw_only=True):
    name: str
    explanation: str


class Dimension(Record, kw_only=True):
    """A way to tell detectors apart that has nothing to do with their category."""

    id: str
    name: str
    options: list[DimensionChoice]


class Taxonomy(Record, kw_only=True):
    format: Literal[1]
    citation: Citation
    categories: list[Category]
    dimensions: list[Dimension]


class PaperRow(Record, kw_only=True):
    """A row of Tables 6 and 7. Without a technique, it speaks of the tactic in general."""

    tactic: str
    technique: str | None = None
    categories: list[str]
    condition: str | None = None


class PaperTables(Record, kw_only=True):
    format: Literal[1]
    rows: list[PaperRow]


class OwnAssessment(Record, kw_only=True):
    technique: str
    categories: list[str]
    reason: str


class OwnAssessments(Record, kw_only=True):
    format: Literal[1]
    assessments: list[OwnAssessment]


class Study(Record, kw_only=True):
    """A row of Table 5. `key` is the paper's citation key."""

    key: str
    authors: str
    year: int
    category: str
    real_time: bool
    classification: Literal["Binary", "Multiclass", "Binary and multiclass"]
    method: str
    title: str | None = None
    link: str | None = None


class UnrecoverableFigure(Record, kw_only=True):
    """A figure whose values the paper's text does not give, and what the text reports of it."""

    number: int
    title: str
    missing: str
    reported: str


class Review(Record, kw_only=True):
    format: Literal[1]
    studies: list[Study]
    unrecoverable: list[UnrecoverableFigure]
    most_used_datasets: list[str]
    leaning: str


class Expression(Record, kw_only=True):
    category: str
    when: str


class InputScheme(Record, kw_only=True):
    """A form of model input. The first of `expresses` is the usual case.

    `articles` counts the survey's articles by shape of input, and is empty for an input outside the survey.
    """

    id: str
    name: str
    input: str
    articles: dict[str, int] = {}
    expresses: list[Expression]


class InputSchemes(Record, kw_only=True):
    format: Literal[1]
    citation: Citation
    schemes: list[InputScheme]


CONCEPTUAL = (
    "The categories are those of Parlanti and Catania 2025 (https://arxiv.org/abs/2511.03799). That paper's "
    "table of categories and techniques is an argument, not a measurement."
)


class Assessment(Struct, kw_only=True, frozen=True):
    """The categories that could see a technique under a tactic, in the paper's view or this project's.

    `reason` is the project's reason, or a condition that the paper attaches.
    """

    tactic: str
    technique: str | None
    categories: list[str]
    by: Literal["paper", "project"]
    reason: str | None = None


class Framework:
    """Each part is read when it is first used."""

    def __init__(self, release: Release):
        self.release = release

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return read_yaml(DATA / "taxonomy.yaml", Taxonomy)

    @cached_property
    def review(self) -> Review:
        return read_yaml(DATA / "studies.yaml", Review)

    @cached_property
    def inputs(self) -> InputSchemes:
        return read_yaml(DATA / "input-schemes.yaml", InputSchemes)

    @cached_property
    def categories(self) -> dict[str, Category]:
        return {category.id: category for category in self.taxonomy.categories}

    @cached_property
    def printed_rows(self) -> list[PaperRow]:
        """Tables 6 and 7 with the paper's own ids, whatever the release."""
        return read_yaml(DATA / "framework.yaml", PaperTables).rows

    @cached_property
    def paper(self) -> list[Assessment]:
        """The paper's rows that this release has a place for."""
        return [
            Assessment(
                tactic=pair[0], technique=pair[1], categories=row.categories, by="paper", reason=row.condition
            )
            for row in self.printed_rows
            if (pair := self.place(row))
        ]

    @cached_property
    def project(self) -> list[Assessment]:
        """This project's assessments, under each tactic of the technique for which the paper has no row."""
        taken = {(row.tactic, row.technique) for row in self.paper}
        found = []
        for own in read_yaml(DATA / "framework-assessments.yaml", OwnAssessments).assessments:
            technique = self.release.resolve(own.technique)
            for tactic in self.release.techniques[technique].tactics if technique else ():
                if (tactic, technique) not in taken:
                    taken.add((tactic, technique))
                    found.append(
                        Assessment(
                            tactic=tactic,
                            technique=technique,
                            categories=own.categories,
                            by="project",
                            reason=own.reason,
                        )
                    )
        return found

    @cached_property
    def _by_pair(self) -> dict[tuple[str, str | None], Assessment]:
        return {(row.tactic, row.technique): row for row in self.paper + self.project}

    def place(self, row: PaperRow) -> tuple[str, str | None] | None:
        """Where a printed row stands in this release, if anywhere."""
        if row.technique:
            return self.release.resolve_pair(row.tactic, row.technique)
        return (row.tactic, None) if row.tactic in self.release.tactics else None

    def assessment(self, tactic: str, technique: str | None) -> Assessment | None:
        """None means not assessed, which is not undetectable. A sub-technique goes by its parent."""
        rows = self._by_pair
        return rows.get((tactic, technique)) or (
            rows.get((tactic, parent_of(technique))) if technique else None
        )

    def categories_for(self, tactic: str, technique: str | None) -> list[str] | None:
        found = self.assessment(tactic, technique)
        return found.categories if found else None

    def name_of(self, technique: str | None) -> str:
        return self.release.techniques[technique].name if technique else "No technique named"

    def techniques_of(self, category: str) -> list[str]:
        """The techniques that the paper gives a category."""
        marked = (row.technique for row in self.paper if category in row.categories)
        return list(dict.fromkeys(filter(None, marked)))

    def tactics_of(self, category: str) -> list[str]:
        """The tactics that the paper gives a category, in lifecycle order."""
        marked = {row.tactic for row in self.paper if category in row.categories}
        return [tactic for tactic in self.release.tactics if tactic in marked]

    def category(self, name: str) -> Category:
        """A category by id or name, however it is spelled: S.1, s1, "static per-flow"."""
        for category in self.categories.values():
            if fold(name) in (fold(category.id), fold(category.name)):
                return category
        raise AttackmapError(
            f"{name!r} is not a category of detector. {did_you_mean(name, self.categories)}".strip(),
            fix=f"Choose {phrases.listed(self.categories, 'or')}, or see `attackmap coverage --inputs`.",
        )
