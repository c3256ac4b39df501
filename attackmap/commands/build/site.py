"""Gathers every document of the site, and publishes its pages."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

import msgspec

from attackmap.commands.audit.result import Audit
from attackmap.commands.audit.view.card import Description, described
from attackmap.commands.build.folder import publish
from attackmap.commands.build.own_results import OwnResults, profile_of
from attackmap.commands.build.pages import site_files
from attackmap.commands.build.pages.frame import path_of
from attackmap.commands.build.portrait import portrait
from attackmap.commands.build.public_results import PublicResults, model_title, slug
from attackmap.commands.build.result import Build, D, OwnPage, Site, SiteEntry
from attackmap.commands.evaluate.result import Evaluation
from attackmap.commands.plan.result import Plan
from attackmap.commands.profile.result import Profile
from attackmap.commands.site_config import DescribedEntry, SiteConfig
from attackmap.core import progress
from attackmap.core.document import Document
from attackmap.core.errors import AttackmapError
from attackmap.core.phrases import counted, listed
from attackmap.knowledge.base import KnowledgeOptions, origin
from attackmap.knowledge.files import read_yaml
from attackmap.knowledge.models import Citation
from attackmap.report.pseudonyms import pseudonymised, spelled_out_address

_UNCITABLE = "The config has no `authors` and `year`, so the site offers no citation of its own."


def build_site(
    out: str | Path, config: str | Path | None, options: KnowledgeOptions, repository: str | None
) -> Build:
    with progress.step("Building the site"):
        site = gather(config, options, repository)
        files = site_files(site)
        publish(Path(out), files)
    pages = Counter(name.rpartition("/")[0] or "other" for name in files if name.endswith(".html"))
    folder = Path(out).resolve().name
    return Build(
        **origin(options.knowledge),
        inputs=[Path(config).name] if config else [],
        folder=folder,
        verdict=f"Built {counted(pages.total(), 'page')}. Open index.html in the folder {folder}.",
        pages=dict(pages.most_common()),
        own_pages=[
            OwnPage(name=entry.name, page=path_of(kind, id))
            for kind, entries in site.own().items()
            for id, entry in entries.items()
        ],
        notes=[_UNCITABLE] if config and not site.citation else [],
        files=len(files),
        bytes=sum((Path(out) / name).stat().st_size for name in files),
    )


def gather(config: str | Path | None, options: KnowledgeOptions, repository: str | None = None) -> Site:
    settings = read_yaml(config, SiteConfig) if config else SiteConfig()
    own_results = OwnResults(settings, Path(config or ".").parent, options)
    own = own_results.documents()
    if not own and not settings.catalogue:
        raise AttackmapError(
            "without the catalogue, this site has nothing to show.", file=str(config), fix="List `datasets`."
        )
    own = own if settings.real_addresses else _without_hosts(own)
    # The catalogue's pages are Enterprise's, with ICS beside it, whatever the publisher's results are in.
    if options.knowledge.domain == "ics":
        options = KnowledgeOptions(
            attack=options.knowledge.of_domain("enterprise").release.name, stages=options.stages
        )
    public = PublicResults(options)
    datasets, models, plans = (
        (public.datasets(), public.models(), public.plans()) if settings.catalogue else ({}, {}, {})
    )
    datasets = _with_own(datasets, [(one.name, one) for one in own if isinstance(one, Audit)])
    evaluations = _named_apart(one for one in own if isinstance(one, Evaluation))
    plan_names = [getattr(entry, "name", None) or "Collection plan" for entry in settings.plans]
    profiles = [one for one in own if isinstance(one, Profile)]
    portraits = {}
    for (id, entry), given in zip(datasets.items(), settings.datasets, strict=False):
        audit = entry.document
        about = _description(audit, given, settings)
        profile = profile_of(audit, profiles)
        command = own_results.profile_commands.get(profile.name, []) if profile else []
        portraits[id] = portrait(audit, about, profile, command, public.relevance, options)
    site = Site(
        config=settings,
        repository=repository,
        citation=_citation(settings, settings.title, settings.url),
        datasets=datasets,
        portraits=portraits,
        models=_with_own(models, [(model_title(one), one) for one in evaluations]),
        profiles=_with_own({}, [(one.name, one) for one in profiles]),
        plans=_with_own(plans, zip(plan_names, (one for one in own if isinstance(one, Plan)), strict=True)),
        versions=Document(**origin(options.knowledge)),
        mitre_copyright=options.knowledge.release.copyright,
    )
    return public.around(site) if settings.catalogue else site


def _description(audit: Audit, entry: str | DescribedEntry, settings: SiteConfig) -> Description:
    """What the config says, else what the catalogue does. Without a citation, it is cited as the site is."""
    given = {name: value for name in Description.__struct_fields__ if (value := getattr(entry, name, None))}
    about = msgspec.structs.replace(described(audit), **given)
    about.citation = about.citation or _citation(settings, audit.name, about.url or settings.url)
    return about


def _citation(settings: SiteConfig, title: str | None, url: str | None) -> Citation | None:
    if not settings.authors or not settings.year:
        return None
    # Commas part the authors of a citation, so "Lovelace, Ada" in a list is turned round.
    names = (
        re.split(r", and |, | and ", settings.authors)
        if isinstance(settings.authors, str)
        else [" ".join(reversed(name.split(", "))) for name in settings.authors]
    )
    return Citation(authors=", ".join(names), year=settings.year, title=title, url=url)


def _without_hosts(documents: list[Document]) -> list[Document]:
    hidden = pseudonymised(documents)
    for document in hidden:
        if text := spelled_out_address(document):
            raise AttackmapError(
                f"the site would publish the address in {text!r}: labels and names are not rewritten.",
                file=listed(document.inputs, most=1),
                fix="Rename it, or put `real_addresses: true` in the config.",
            )
    return hidden


def _with_own(shipped: Mapping[str, SiteEntry[D]], own: Iterable[tuple[str, D]]) -> dict[str, SiteEntry[D]]:
    """The publisher's entries first, each under a name and an id that no other has."""
    entries: dict[str, SiteEntry[D]] = {}
    names = {entry.name for entry in shipped.values()}
    for wanted, document in own:
        name = _unused(wanted, " ({})", names)
        names.add(name)
        entries[_unused(f"own-{slug(name)}".rstrip("-"), "-{}", entries)] = SiteEntry(
            name, document, own=True
        )
    return {**entries, **shipped}


def _named_apart(models: Iterable[Evaluation]) -> Iterable[Evaluation]:
    """Pages link to a publisher's model by its name, so two cannot share one."""
    named: dict[str, Evaluation] = {}
    for model in models:
        name = _unused(model.model, " ({})", named)
        named[name] = msgspec.structs.replace(model, model=name)
    return named.values()


def _unused(name: str, suffix: str, taken: Collection[str]) -> str:
    candidates = (name + (suffix.format(number) if number > 1 else "") for number in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate not in taken)
