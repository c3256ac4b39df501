"""The catalogue, filtered and sorted by what each dataset holds."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, get_args

from msgspec.structs import asdict

from attackmap.analysis.balance import ROWS_TO_TEST, Balance, Weighting, balance
from attackmap.analysis.field import CaptureTally, leaders_sentence, one_per_capture, tally
from attackmap.analysis.testable import LabelTable, ids_of, published_tables, testable
from attackmap.commands.audit.summary import published_groups
from attackmap.commands.datasets.result import DatasetRow, Datasets, VariantRow
from attackmap.core.command import command
from attackmap.core.document import Stage
from attackmap.core.errors import AttackmapError, did_you_mean, option
from attackmap.core.names import fold, split_names
from attackmap.core.options import COUNT, Option, Options
from attackmap.core.phrases import counted, listed
from attackmap.knowledge.base import Knowledge, KnowledgeOptions, origin, tactic_refs
from attackmap.knowledge.label_index import LabelIndex
from attackmap.knowledge.models import Dataset, Domain, Evidence, Variant

_ONLY = "Only datasets"
ORDERS: dict[str, Callable[[DatasetRow], float]] = {
    "id": lambda row: 0,
    "year": lambda row: -row.year,
    "rows": lambda row: -(row.rows or 0),
    "tactics": lambda row: -len(row.tactics_held),
    "balance": lambda row: -row.effective_tactics,
    "early": lambda row: -row.stage("early").share,
}


@dataclass(frozen=True, kw_only=True)
class DatasetFilter(Options):
    """What a catalogued dataset must publish."""

    has_times: Annotated[bool, Option("Only datasets with timestamps.", panel=_ONLY)] = False
    has_addresses: Annotated[bool, Option("Only datasets with IP addresses.", panel=_ONLY)] = False
    has_captures: Annotated[bool, Option("Only datasets with packet captures.", panel=_ONLY)] = False
    since: Annotated[int | None, Option("Only datasets of this year or later.", "YEAR", _ONLY)] = None


@dataclass(frozen=True, kw_only=True)
class DatasetsOptions(KnowledgeOptions, DatasetFilter):
    until: Annotated[int | None, Option("Only datasets of this year or earlier.", "YEAR", _ONLY)] = None
    domain: Annotated[Domain | None, Option("Only enterprise or only ics datasets.", "DOMAIN", _ONLY)] = None
    unit: Annotated[
        str | None, Option("Only datasets whose rows are these, such as flow.", "UNIT", _ONLY)
    ] = None
    tactic: Annotated[
        Sequence[str],
        Option("That hold this tactic, or any early, middle or late one. Repeatable.", "ID|NAME", _ONLY),
    ] = ()
    technique: Annotated[
        Sequence[str], Option("That hold this technique or a sub-technique. Repeatable.", "ID|NAME", _ONLY)
    ] = ()
    contested: Annotated[bool, Option("Also by a mapping other than the primary one.", panel=_ONLY)] = False
    min_rows: Annotated[
        int | None, Option("With at least this many confirmed rows of each.", "ROWS", _ONLY, COUNT)
    ] = None
    sort: Annotated[str, Option("id, year, rows, tactics, balance, early, or a tactic's share.", "KEY")] = (
        "id"
    )


@command(
    DatasetsOptions,
    examples=[
        "--tactic early,late --has-times --sort early",
        "--tactic lateral-movement --min-rows 80 --has-times",
        "--technique T1110 --since 2020",
        "--domain ics",
        "--part variants",
    ],
)
def datasets(options: DatasetsOptions) -> Datasets:
    """List the catalogued datasets that meet every condition, and the tactics that they hold.

    >>> attackmap.datasets(tactic="Lateral Movement", has_times=True, sort="year").to_frame()
    """
    if options.min_rows is not None and not (options.tactic or options.technique):
        raise AttackmapError(
            f"{option('min_rows')} counts the rows of a tactic or technique.",
            fix=f"Add {option('tactic')} or {option('technique')}.",
        )
    units = sorted({dataset.row_unit for dataset in options.knowledge.datasets.values()})
    if options.unit is not None and _as_unit(options.unit) not in map(_as_unit, units):
        raise AttackmapError(
            f"No dataset has rows of the kind {options.unit!r}.", fix=f"Choose {listed(units, 'or')}."
        )
    return _catalogue(options.knowledge, Conditions(options), options.sort)


def _as_unit(name: str) -> str:
    return fold(name).removesuffix("s")


def rows_of(
    knowledge: Knowledge, table: LabelTable, wanted: Collection[str], contested: bool = False
) -> float:
    """The rows in full that have any of the `wanted` stages or ids. Where no count is known, infinity."""
    labels = (
        label
        for label in table.labels
        if any(
            key in wanted
            for reading in (label.readings if contested else label.readings[:1])
            for pair in reading
            for key in (*ids_of(pair), knowledge.stage_of(pair.tactic))
        )
    )
    return sum(math.inf if label.rows is None else label.rows for label in labels)


class Conditions:
    """Conditions that must all hold. A tactic's name stands for that tactic in either domain."""

    def __init__(self, options: DatasetsOptions):
        reader = options.knowledge.both.reader
        names = {fold(name): name for name in split_names(options.tactic)}
        self.options = options
        self.stages: list[Stage] = [stage for stage in get_args(Stage) if stage in names]
        self.tactics = [
            reader.tactics_named(name) or [reader.require_tactic(name)]
            for key, name in names.items()
            if key not in self.stages
        ]
        self.techniques = [reader.require_technique(name) for name in split_names(options.technique)]

    def fewest_rows(self, table: LabelTable) -> float:
        """The rows in full of the wanted stage, tactic or technique that a table has least of."""
        knowledge, contested = self.options.knowledge.both, self.options.contested
        wanted = [*([key] for key in (*self.stages, *self.techniques)), *self.tactics]
        return min((rows_of(knowledge, table, ids, contested) for ids in wanted), default=math.inf)

    def met_by(self, dataset: Dataset, variant: Variant, table: LabelTable) -> bool:
        options, dataset = self.options, dataset.as_in(variant)
        return (
            self.fewest_rows(table) >= (options.min_rows or 1)
            and (options.min_rows is None or bool(variant.counts))
            and (dataset.has_times or not options.has_times)
            and (dataset.has_addresses or not options.has_addresses)
            and (dataset.has_captures or not options.has_captures)
            and (options.since is None or dataset.year >= options.since)
            and (options.until is None or dataset.year <= options.until)
            and options.domain in (None, dataset.domain)
            and (options.unit is None or _as_unit(options.unit) == _as_unit(dataset.row_unit))
        )

    def phrase(self) -> str:
        """Such as "with Discovery and times, from 2020 on"."""
        release = self.options.knowledge.both.release
        flags = {
            "times": self.options.has_times,
            "addresses": self.options.has_addresses,
            "packet captures": self.options.has_captures,
        }
        having = [
            *(f"{stage}-stage attacks" for stage in self.stages),
            *(release.tactics[ids[0]].name for ids in self.tactics),
            *(f"{id} {release.techniques[id].name}" for id in self.techniques),
            *(name for name, wanted in flags.items() if wanted),
        ]
        parts = {
            f"in the {'ICS' if self.options.domain == 'ics' else 'Enterprise'} domain": bool(
                self.options.domain
            ),
            f"of {(self.options.unit or '').removesuffix('s')}s": bool(self.options.unit),
            f"with {listed(having)}": bool(having),
            f"at {self.options.min_rows or 0:,} rows or more": self.options.min_rows is not None,
            f"from {self.options.since} on": self.options.since is not None,
            f"up to {self.options.until}": self.options.until is not None,
        }
        return ", ".join(part for part, applies in parts.items() if applies)


def _catalogue(knowledge: Knowledge, wanted: Conditions, sort: str) -> Datasets:
    """Each dataset that meets the conditions, by the first of its tables that does with rows enough."""
    rows, too_few = [], []
    for dataset in knowledge.datasets.values():
        own = knowledge.of_domain(dataset.domain)
        tables = published_tables(own, dataset)
        pairs = zip(dataset.variants, tables, strict=True)
        meeting = [
            (variant, wanted.fewest_rows(table))
            for variant, table in pairs
            if wanted.met_by(dataset, variant, table)
        ]
        if meeting:
            variant, fewest = max(meeting, key=lambda one: min(one[1], ROWS_TO_TEST))
            rows.append(_row(own, dataset.as_in(variant), variant, tables))
            too_few += [dataset.id] * (fewest < ROWS_TO_TEST)
    by_tactic = knowledge.both.reader.tactics_named(sort)
    if by_tactic:
        rows.sort(key=lambda row: -sum(share.share for share in row.tactics if share.id in by_tactic))
    elif sort.lower() in ORDERS:
        rows.sort(key=ORDERS[sort.lower()])
    else:
        near = did_you_mean(sort, [*ORDERS, *(tactic.name for tactic in knowledge.release.tactics.values())])
        raise AttackmapError(
            f"Datasets cannot be sorted by '{sort}'.", fix=near or f"Choose {', '.join(ORDERS)} or a tactic."
        )
    tallies = _tallies(knowledge)
    return Datasets(
        **origin(knowledge),
        verdict=_found(wanted, rows, too_few) if wanted.phrase() else _overall(knowledge, tallies),
        datasets=rows,
        tactics=tactic_refs(knowledge.of_domain("enterprise")),
        ics_tactics=tactic_refs(knowledge.of_domain("ics")),
        highlighted=list(dict.fromkeys(ids[0] for ids in (*wanted.tactics, by_tactic) if ids)),
        highlighted_stages=list(wanted.stages),
        tallies=tallies,
    )


def _row(knowledge: Knowledge, dataset: Dataset, variant: Variant, tables: list[LabelTable]) -> DatasetRow:
    shares = _balance(knowledge, dataset, variant, "rows" if variant.counts else "labels")
    found = testable(tables, keys=lambda pair: [pair.tactic])
    index = LabelIndex(dataset.labels)
    published = {index.find(name) for one in dataset.variants for name in one.label_names}
    grades = Counter(entry.evidence for name, entry in index.entries.items() if name in published)
    return DatasetRow(
        **asdict(shares),
        id=dataset.id,
        name=dataset.name,
        year=dataset.year,
        summary=dataset.summary,
        citation=dataset.citation,
        capture=dataset.capture,
        domain=dataset.domain,
        licence=dataset.licence,
        url=dataset.url,
        variant=variant.id,
        rows=variant.total,
        row_unit=dataset.row_unit,
        has_times=dataset.has_times,
        has_addresses=dataset.has_addresses,
        has_captures=dataset.has_captures,
        span=dataset.span,
        attacker=dataset.attacker,
        weighting="rows" if variant.counts else "labels",
        tactics_held=[share.id for share in shares.tactics if share.weight],
        testable_rows={id: found[id].rows for id in knowledge.release.tactics if found[id].labels},
        evidence={grade: grades[grade] for grade in get_args(Evidence) if grades[grade]},
        variants=[
            VariantRow(
                id=one.id,
                rows=one.total,
                label_column=one.label_column,
                has_counts=bool(one.counts),
                note=one.note,
            )
            for one in dataset.variants
        ],
    )


def _balance(knowledge: Knowledge, dataset: Dataset, variant: Variant, weighting: Weighting) -> Balance:
    groups = published_groups(knowledge, dataset.id, variant.id)
    return balance(knowledge, [(group.meaning, group.rows if weighting == "rows" else 1) for group in groups])


def _tallies(knowledge: Knowledge) -> list[CaptureTally]:
    defaults = [(dataset, dataset.variants[0]) for dataset in one_per_capture(knowledge)]
    by_rows = (_balance(knowledge, dataset, table, "rows") for dataset, table in defaults if table.counts)
    by_labels = (_balance(knowledge, dataset, table, "labels") for dataset, table in defaults)
    return list(filter(None, [tally("rows", by_rows), tally("labels", by_labels)]))


def _overall(knowledge: Knowledge, tallies: list[CaptureTally]) -> str:
    everything = knowledge.datasets.values()
    industrial = sum(dataset.domain == "ics" for dataset in everything)
    domain = "ICS" if knowledge.domain == "ics" else "Enterprise"
    return (
        f"The catalogue has {len(everything)} datasets, {industrial} of them industrial, drawn from "
        f"{len({dataset.capture for dataset in everything})} captures. Each {domain} capture counts once. "
        + leaders_sentence(knowledge, tallies)
    )


def _found(wanted: Conditions, rows: list[DatasetRow], too_few: list[str]) -> str:
    total = len(wanted.options.knowledge.datasets)
    found = f"The catalogue has {len(rows) or 'none'} of its {total} datasets {wanted.phrase()}"
    captures = len({row.capture for row in rows})
    found += f", drawn from {counted(captures, 'capture')}." if captures < len(rows) else "."
    if not (wanted.stages or wanted.tactics or wanted.techniques):
        return found
    if too_few:
        found += f" Too few to test (under {ROWS_TO_TEST} rows): {listed(too_few, most=4)}."
    if wanted.options.contested:
        return f"{found} Any listed mapping of a label counts."
    return f"{found} Only primary mappings count; --contested adds the others."
