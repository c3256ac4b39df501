"""The documents that a site shows of the catalogue."""

import re
import unicodedata
from functools import cache
from typing import Any

from msgspec.structs import asdict

from attackmap.commands.audit.result import Audit
from attackmap.commands.audit.summary import audit_catalogued
from attackmap.commands.baseline.command import measurements
from attackmap.commands.build.finder import finder_facts
from attackmap.commands.build.index import atlas
from attackmap.commands.build.result import CatalogueSite, Site, SiteEntry
from attackmap.commands.coverage.command import coverage, input_schemes, studies
from attackmap.commands.datasets.command import datasets
from attackmap.commands.evaluate.command import published_evaluations, published_sensors
from attackmap.commands.evaluate.comparison import compare_models
from attackmap.commands.evaluate.result import Evaluation
from attackmap.commands.plan.command import plan
from attackmap.commands.plan.result import Plan
from attackmap.commands.relevance import targets
from attackmap.commands.relevance.command import relevance
from attackmap.commands.relevance.result import Relevance
from attackmap.commands.rules.command import catalogued_rule_sets
from attackmap.commands.rules.side_by_side import compare_rules
from attackmap.commands.schema import schemas
from attackmap.core.phrases import listed
from attackmap.knowledge.base import KnowledgeOptions
from attackmap.knowledge.models import Domain

_LONGEST_SLUG = 60


class PublicResults:
    def __init__(self, options: KnowledgeOptions):
        self.options, self.knowledge, self.under = options, options.knowledge, options.same_release
        self.relevance = cache(self._relevance)

    def _relevance(self, domain: Domain) -> Relevance:
        attack = (
            self.options.attack if domain == "enterprise" else self.knowledge.of_domain(domain).release.name
        )
        return relevance(attack=attack, stages=self.options.stages)

    def datasets(self) -> dict[str, SiteEntry[Audit]]:
        return {
            id: SiteEntry(
                dataset.name,
                audit_catalogued(self.knowledge, id),
                other_tables=[
                    audit_catalogued(self.knowledge, id, table.id) for table in dataset.variants[1:]
                ],
            )
            for id, dataset in self.knowledge.datasets.items()
        }

    def models(self) -> dict[str, SiteEntry[Evaluation]]:
        published = [*published_evaluations(self.knowledge), *published_sensors(self.knowledge)]
        return {one.publication.id: SiteEntry(model_title(one), one) for one in published if one.publication}

    def plans(self) -> dict[str, SiteEntry[Plan]]:
        most_used = self.knowledge.framework.review.most_used_datasets
        names = listed(self.knowledge.dataset(id).name for id in most_used)
        return {"default": SiteEntry(f"Beyond {names}", plan(most_used, **self.under))}

    def around(self, site: Site) -> CatalogueSite:
        """The site with all that rests on the catalogue and the publisher's results together."""
        knowledge, under, intrusions = self.knowledge, self.under, self.relevance("enterprise")
        rule_sets = {
            one.catalogued.id: SiteEntry(one.name, one)
            for one in catalogued_rule_sets(knowledge)
            if one.catalogued
        }
        models = {
            id: entry
            for id, entry in site.models.items()
            if entry.document.attack_domain == knowledge.release.domain
        }
        by_domain: dict[Domain, Relevance] = {"enterprise": intrusions, "ics": self.relevance("ics")}
        named = [
            *(one.technique for entry in site.plans.values() for one in entry.document.collect),
            *(one.id for entry in rule_sets.values() for one in entry.document.alerting_techniques),
            *(id for found in by_domain.values() for one in found.techniques for id in one.forms),
        ]
        detectors: dict[str, SiteEntry[Any]] = {**models, **rule_sets}
        index = atlas(knowledge, site.datasets, site.models, named)
        return CatalogueSite(
            **asdict(site),
            categories={
                slug(id): SiteEntry(f"{id} {category.name}", coverage(id, **under))
                for id, category in knowledge.framework.categories.items()
            },
            rule_sets=rule_sets,
            rule_comparison=compare_rules(
                [one.document for one in rule_sets.values()], {}, knowledge.release
            ),
            measurements=measurements(),
            comparison=compare_models(
                [one.document for one in models.values() if one.own or not one.document.sensor], knowledge
            ),
            catalogue=datasets(**under),
            relevance=by_domain,
            intrusions={slug(one.name): one for one in intrusions.intrusions},
            tested={
                target.dataset: set(target.evidence.tested)
                for target in targets.catalogue(knowledge, intrusions.min_rows)
                if target.dataset
            },
            projections={id: relevance(entry.document, **under) for id, entry in detectors.items()},
            coverage=coverage(**under),
            studies=studies(**under),
            inputs=input_schemes(attack=self.options.attack),
            atlas=index,
            finder={id: finder_facts(knowledge, index, id, entry) for id, entry in site.datasets.items()},
            schemas=schemas(),
        )


def model_title(model: Evaluation) -> str:
    return f"{model.model} on {model.dataset_name}" if model.dataset_name else model.model


def slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:_LONGEST_SLUG]
