"""The documents that a site's config file asks for: worked out from files, or opened as they were saved."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from attackmap.commands.audit.command import audit
from attackmap.commands.audit.result import Audit
from attackmap.commands.audit.verdict import verdict
from attackmap.commands.evaluate.command import evaluate
from attackmap.commands.evaluate.result import Evaluation
from attackmap.commands.plan.command import plan
from attackmap.commands.plan.result import Plan
from attackmap.commands.profile.command import profile
from attackmap.commands.profile.result import Profile
from attackmap.commands.site_config import DatasetEntry, FilesEntry, NamedEntry, SiteConfig
from attackmap.core import saved
from attackmap.core.command import Function
from attackmap.core.document import Document
from attackmap.core.errors import AttackmapError, option
from attackmap.core.phrases import listed
from attackmap.knowledge.base import KnowledgeOptions, tactic_refs

D = TypeVar("D", Audit, Evaluation, Profile, Plan)
Named = TypeVar("Named", Audit, Evaluation, Profile)


class OwnResults:
    """`folder` is where the config's paths start."""

    def __init__(self, config: SiteConfig, folder: Path, options: KnowledgeOptions):
        self.config, self.folder, self.under, self.knowledge = (
            config,
            folder,
            options.same_release,
            options.knowledge,
        )
        # By name, the command line of each profile that was made here. A saved one does not keep its options.
        self.profile_commands: dict[str, list[str]] = {}

    def documents(self) -> list[Document]:
        """Audits, evaluations, profiles and plans, each kind in the config's order."""
        audits = [one for entry in self.config.datasets for one in self._made(entry, audit, Audit)]
        detectors = [*self.config.results, *self.config.sensors]
        models = [one for entry in detectors for one in self._made(entry, evaluate, Evaluation)]
        profiles = [one for entry in self.config.profiles for one in self._made(entry, profile, Profile)]
        if not self.config.catalogue:
            profiles += self._missing_profiles(audits, profiles)
        by_name = {one.name: one for one in audits}, {model.model: model for model in models}
        plans = [self._plan(entry, *by_name) for entry in self.config.plans]
        return [*audits, *models, *profiles, *plans]

    def _missing_profiles(self, audits: Sequence[Audit], profiles: Sequence[Profile]) -> Iterator[Profile]:
        """A dataset's own site recommends a split, which takes the profile of its files."""
        for entry, audited in zip(self.config.datasets, audits, strict=True):
            entry = DatasetEntry(files=entry) if isinstance(entry, str) else entry
            has_rows = not any(map(saved.is_saved_document, self._paths(entry)))
            if has_rows and audited.weightings.active_minutes and not profile_of(audited, profiles):
                yield from self._made(msgspec.structs.replace(entry, name=audited.name), profile, Profile)

    def _paths(self, entry: FilesEntry) -> list[Path]:
        return [
            self.folder / file for file in ([entry.files] if isinstance(entry.files, str) else entry.files)
        ]

    def _made(
        self, entry: str | FilesEntry, function: Function[..., Document], kind: type[Named]
    ) -> Iterator[Named]:
        entry = FilesEntry(files=entry) if isinstance(entry, str) else entry
        options, paths, name = self._options(entry, function), self._paths(entry), entry.name
        if len(paths) == 1 and saved.is_saved_document(paths[0]):
            if options:
                raise AttackmapError(
                    f"a saved result cannot be worked out again with {listed(options)}.",
                    file=str(paths[0]),
                    fix="Give it only a name, or list the files that it came from.",
                )
            document = saved.load(paths[0])
        else:
            document = function(*paths, **options, **self.under)
            if isinstance(document, Profile):
                self.profile_commands[name or document.name] = _profile_command(paths, options)
        # A comparison or a baseline holds an evaluation for each of its models.
        parts = getattr(document, "models", [document])
        for part in parts:
            checked = self._checked(part, kind, function.__name__, next(iter(paths), self.folder))
            yield _renamed(checked, name, among_several=len(parts) > 1) if name else checked

    def _plan(
        self, entry: str | NamedEntry, audits: Mapping[str, Audit], models: Mapping[str, Evaluation]
    ) -> Plan:
        if isinstance(entry, str):
            return self._checked(saved.load(self.folder / entry), Plan, "plan", self.folder / entry)
        options = self._options(entry, plan)
        have = options.pop("have", [])
        options["results"] = models.get(getattr(entry, "results", "")) or options.get("results")
        held = [
            audits.get(name) or self._id_or_path(name) for name in ([have] if isinstance(have, str) else have)
        ]
        threats = [threat] if isinstance(threat := options.get("threat", []), str) else threat
        options["threat"] = [self.folder / one if (self.folder / one).is_file() else one for one in threats]
        return plan(held, **options, **self.under)

    def _options(self, entry: msgspec.Struct, function: Function[..., Document]) -> dict[str, Any]:
        """Those that the entry gives, with the files that they name found from the config's folder."""
        paths = [one.name for one in function.command.options if one.option.file]
        taken = {one.name for one in function.command.options} - {"name"}
        fields = msgspec.structs.asdict(entry).items()
        given = {name: value for name, value in fields if name in taken and value is not None}
        return {name: self._found(value) if name in paths else value for name, value in given.items()}

    def _found(self, names: str | list[str]) -> str | Path | list[str | Path]:
        return self._id_or_path(names) if isinstance(names, str) else list(map(self._id_or_path, names))

    def _id_or_path(self, name: str) -> str | Path:
        return name if name.partition(":")[0] in self.knowledge.datasets else self.folder / name

    def _checked(self, document: Document, kind: type[D], command: str, file: Path) -> D:
        if not isinstance(document, kind):
            raise AttackmapError(
                f"this is a result of `{document.document_kind}`, listed where one of `{command}` belongs.",
                file=str(file),
                fix="Move it to the right list of the config.",
            )
        # Its shares would stand under the wrong columns of the site's matrices.
        theirs = [(tactic.id, tactic.stage) for tactic in document.tactics]
        knowledge = self.knowledge.under(document.attack_domain)
        ours = [(tactic.id, tactic.stage) for tactic in tactic_refs(knowledge)]
        if document.attack_version != knowledge.release.version or theirs != ours:
            raise AttackmapError(
                f"it was saved under ATT&CK {document.attack_version}, and its release or stages are not "
                f"those of this site (ATT&CK {self.knowledge.release.version}).",
                file=str(file),
                fix=f"Save it again, or build, with the same {option('attack')} and {option('stages')}.",
            )
        return document


def profile_of(audit: Audit, profiles: Iterable[Profile]) -> Profile | None:
    """The one of the same rows, by its name or its files."""
    same = (one for one in profiles if one.name == audit.name or one.inputs == audit.inputs)
    return next((one for one in same if one.rows == audit.rows), None)


def _profile_command(paths: Sequence[Path], options: Mapping[str, Any]) -> list[str]:
    """With the names of files alone, since a site shows no folders."""
    words = ["attackmap", "profile", *(path.name for path in paths)]
    for name, value in options.items():
        if name == "day_first":
            words.append("--day-first" if value else "--month-first")
        else:
            words += [f"--{name.replace('_', '-')}", value.name if isinstance(value, Path) else str(value)]
    return words


def _renamed(document: Named, name: str, among_several: bool) -> Named:
    if isinstance(document, Evaluation):
        return msgspec.structs.replace(document, model=f"{name}: {document.model}" if among_several else name)
    renamed = msgspec.structs.replace(document, name=name)
    if isinstance(renamed, Audit):
        renamed.verdict = verdict(renamed)
    return renamed
