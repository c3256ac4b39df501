"""Which catalogued dataset a table is: from its columns, labels, addresses and dates."""

from collections import Counter, abc
from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from attackmap.core.errors import AttackmapError, option
from attackmap.core.names import fold
from attackmap.core.numbers import is_number
from attackmap.core.phrases import counted, listed
from attackmap.knowledge.base import Knowledge
from attackmap.knowledge.labels import Labeller
from attackmap.knowledge.meaning import Meaning, RawLabel
from attackmap.knowledge.models import OWN_DATA, Dataset, Mapping, Variant

_PRIVATE = ("10.", "192.168.", *(f"172.{second}." for second in range(16, 32)))


class TableEvidence(Struct):
    """What is known of a table. The two tests read its rows, and give None where they cannot tell."""

    counts: abc.Mapping[RawLabel, int]
    files: abc.Sequence[str] = ()
    columns: abc.Sequence[str] = ()
    has_address_in: abc.Callable[[abc.Sequence[str]], bool | None] | None = None
    has_date_of: abc.Callable[[Dataset], bool | None] | None = None


class DatasetMatch:
    """`signature` is the dataset's columns that the table has, if any.

    `own` are the table's labels that the dataset's file lists. `exact` is the variant with its counts.
    """

    def __init__(self, knowledge: Knowledge, dataset: Dataset, clues: TableEvidence, signature: list[str]):
        self.knowledge, self.dataset, self.clues, self.signature = knowledge, dataset, clues, signature
        self.labeller = Labeller(knowledge, dataset, by_words=False)
        self.meanings = {self.labeller.identity(raw): self.labeller.resolve(raw) for raw in clues.counts}
        self.own = [meaning for meaning in self.meanings.values() if _is_own(meaning)]
        self.own_attacks = [meaning for meaning in self.own if _is_hostile(meaning)]
        self.published = {name for variant in dataset.variants for name in variant.label_names}
        self.same_size = [one for one in dataset.variants if one.total == sum(clues.counts.values())]
        self.exact = next((variant for variant in self.same_size if self._has_counts_of(variant)), None)

    @cached_property
    def in_testbed(self) -> bool | None:
        """Whether some address is one of the dataset's networks."""
        return self.clues.has_address_in(self.dataset.layout.networks) if self.clues.has_address_in else None

    @cached_property
    def in_span(self) -> bool | None:
        """Whether some date is one of the dataset's."""
        return self.clues.has_date_of(self.dataset) if self.clues.has_date_of else None

    def foreign(self) -> list[Meaning]:
        """Labels that no regrouping or encoding of the dataset's own would give."""
        held = {tactic for name in self.published for tactic in _tactics(self.labeller.resolve(name))}
        return [
            meaning
            for meaning in self.meanings.values()
            if _is_hostile(meaning) and not _is_own(meaning) and not is_number(meaning.label)
            if meaning.basis in ("none", "attack") or (meaning.readings and not held & _tactics(meaning))
        ]

    def possible(self) -> bool:
        """Whether the labels and dates leave it open that the table is this dataset."""
        # Far more labels than were published mark a merger of several datasets.
        merged = len(self.meanings) - len(self.own) > len(self.published)
        return not merged and len(self.foreign()) <= len(self.own_attacks) and self.in_span is not False

    def evidence(self) -> str | None:
        """What shows that the table is this dataset and not another capture like it, if anything does."""
        if self.exact:
            return f"the label counts are those published for '{self.exact.id}'"
        if not self.possible():
            return None
        if not self.signature:
            return self._by_labels()
        # Whoever runs the same tool gets the same columns, and may well write DDoS and PortScan too.
        if self.dataset.layout.made_by and self.signature == self.dataset.layout.signature:
            return self._beside_a_tools_columns() or self._by_labels()
        return f"it has {counted(len(self.own), 'label')} of that dataset" if self.own else "no label differs"

    def _beside_a_tools_columns(self) -> str | None:
        files = self.clues.files
        if peculiar := self._peculiar(self.own):
            return f"{listed(peculiar, most=2)} {'is' if len(peculiar) == 1 else 'are'} among its labels"
        if self.foreign():
            return None
        if label := self._with_published_count():
            return f"{label} has its published count"
        written = set(map(_text, self.clues.counts))
        if len(written) > 4 and any(written == set(one.label_names) for one in self.dataset.variants):
            return "it has exactly that dataset's labels"
        named = files and all(fold(self.dataset.id) in fold(file) for file in files)
        if named or any(variant.has_files(files) for variant in self.dataset.variants):
            return "the file's name is that dataset's"
        labelled_alike = self.own_attacks or len(self.own) == len(self.meanings)
        # Any lab may use 192.168.10.x, so private addresses need the dates too.
        public = not any(network.startswith(_PRIVATE) for network in self.dataset.layout.networks)
        if labelled_alike and (public or self.in_span) and self.in_testbed:
            return f"the addresses{'' if public else ', dates'} and labels are those of its testbed"
        return None

    def _by_labels(self) -> str | None:
        """Common names such as DoS could be anybody's, so it takes peculiar ones or a great many.

        Numbers and ATT&CK's own terms are everybody's, however many they are.
        """
        worded = {self.labeller.resolve(raw).label for raw in self.clues.counts if not is_number(_text(raw))}
        telling = [one for one in self.own_attacks if one.label in worded and one.basis != "authors"]
        attacks, peculiar = len(telling), len(self._peculiar(self.own_attacks))
        strangers = sum(map(_is_hostile, self.meanings.values())) - len(self.own_attacks)
        most = max(len(variant.label_names) for variant in self.dataset.variants) - 1
        enough = peculiar > 1 or attacks >= max(5 if peculiar else 8, 0.7 * most)
        return (
            f"it has {attacks} of that dataset's attack labels"
            if enough and strangers * 5 <= attacks
            else None
        )

    def _peculiar(self, meanings: list[Meaning]) -> list[str]:
        """Those of these labels that, as the table writes them, mean nothing outside this dataset."""
        anywhere, wanted = Labeller(self.knowledge, by_words=False), {meaning.label for meaning in meanings}
        found = {
            label
            for raw in self.clues.counts
            if (label := self.labeller.resolve(raw).label) in wanted and not is_number(_text(raw))
            if (alone := anywhere.resolve(_text(raw))).basis == "none" and alone.kind == "unmapped"
        }
        return sorted(found)

    def _with_published_count(self) -> str | None:
        """A label whose count is too large and too uneven to agree by chance."""
        totals = self._totals(self.clues.counts.items())
        for variant in self.dataset.variants:
            for identity, rows in self._totals((variant.counts or {}).items()).items():
                if totals[identity] == rows > 100 and rows % 100:
                    return self.meanings[identity].label
        return None

    def same_spellings(self) -> int:
        return len(set(map(_text, self.clues.counts)) & self.published)

    def variant(self) -> Variant | None:
        """The variant that has these very counts, else the one whose size or file names these are."""
        named = [variant for variant in self.dataset.variants if variant.has_files(self.clues.files)]
        likely = [variant for variant in (*self.same_size, *named) if self._shared_labels(variant)]
        return self.exact or max(likely, key=self._shared_labels, default=None)

    def _shared_labels(self, variant: Variant) -> int:
        return len({self.labeller.identity(name) for name in variant.label_names} & self.meanings.keys())

    def _has_counts_of(self, variant: Variant) -> bool:
        counts = self.clues.counts.items()
        published = self._totals((variant.counts or {}).items())
        return published in (self._totals(counts), self._totals((_text(raw), rows) for raw, rows in counts))

    def _totals(self, counts: abc.Iterable[tuple[RawLabel | str, int]]) -> Counter[str]:
        totals: Counter[str] = Counter()
        for raw, rows in counts:
            totals[self.labeller.identity(raw)] += rows
        return totals


def _text(raw: RawLabel) -> str:
    return raw.text.strip()


def _is_own(meaning: Meaning) -> bool:
    return meaning.basis in ("catalogue", "authors")


def _is_hostile(meaning: Meaning) -> bool:
    return meaning.kind in ("attack", "unmapped")


def _tactics(meaning: Meaning) -> set[str]:
    return {pair.tactic for reading in meaning.readings for pair in reading}


# More than any catalogued dataset has, but for those that gather free text by patterns.
_MOST_LABELS = 200
# Smaller counts may agree with published ones by chance.
_FEWEST_TELLING = 1000
# The signature by which each dataset matched, by id.
Matches = dict[str, list[str]]


class Recognition(Struct):
    """What a table was taken for, and why. `dataset` has the row unit of the form that was found."""

    dataset: Dataset | None
    variant: Variant | None
    why: str


def datasets_for_columns(knowledge: Knowledge, columns: Iterable[str]) -> list[Dataset]:
    """The datasets whose files have these columns, the most particular layout first."""
    return [knowledge.datasets[id] for id in _matches(knowledge, columns)]


def headerless_columns(knowledge: Knowledge, row: Sequence[str]) -> list[str] | None:
    """The column names of the headerless form that has this first row's width and label, if any."""
    for id, layout in knowledge.datasets.layouts().items():
        for names in (names for names in layout.headerless if len(names) == len(row)):
            cells = dict(zip(names, row, strict=True))
            label = next(cells[name].strip() for name in layout.label_columns if name in cells)
            flagged_blank = not label and cells.get(layout.binary_column or "", "").strip() in ("0", "1")
            if flagged_blank or Labeller(knowledge, id).resolve(label).basis == "catalogue":
                return names
    return None


def published_reversed(labeller: Labeller, zeros: float, ones: float) -> str | None:
    """The published table that has just as many benign rows as there are ones, and attacks as zeros.

    A label encoder numbers "anomaly" and "attack" before "benign" and "normal".
    """
    if zeros == ones or min(zeros, ones) < _FEWEST_TELLING or labeller.resolve("1").basis != "none":
        return None
    knowledge = labeller.knowledge
    for dataset in knowledge.datasets.mentioning([f"{ones:.0f}"]):
        for variant in (one for one in dataset.variants if one.total == zeros + ones):
            groups = Labeller(knowledge, dataset, variant).published()
            if sum(group.rows for group in groups if group.meaning.kind == "benign") == ones:
                return f"{dataset.name} '{variant.id}'"
    return None


def _name(dataset: str | None, mapping: Mapping | None) -> str | None:
    return dataset or (mapping.dataset if mapping else None)


def is_own(dataset: str | None, mapping: Mapping | None) -> bool:
    """Whether the user said that the data is no catalogued dataset."""
    return fold(_name(dataset, mapping) or "") == OWN_DATA


def named_dataset(knowledge: Knowledge, dataset: str | None, mapping: Mapping | None) -> Dataset | None:
    """The catalogued dataset that the user named, by option or else in the mapping."""
    name = _name(dataset, mapping)
    return knowledge.dataset(name) if name and not is_own(dataset, mapping) else None


def recognise(
    knowledge: Knowledge,
    clues: TableEvidence,
    dataset: str | None,
    variant: str | None,
    mapping: Mapping | None,
) -> Recognition:
    """The dataset that was named, else the one that fits. Raises where two fit and give different answers."""
    fit: DatasetMatch | None
    matches = _matches(knowledge, clues.columns)
    if is_own(dataset, mapping):
        fit, why = None, "Taken as your own data, so its labels are read by name alone."
    elif named := named_dataset(knowledge, dataset, mapping):
        fit = DatasetMatch(knowledge, named, clues, matches.get(named.id, []))
        why = "Named with --dataset." if dataset else "Named in the mapping file."
    else:
        keys = {fold(raw.text) for raw in clues.counts}
        candidates = [
            DatasetMatch(knowledge, one, clues, signature)
            for id, signature in matches.items()
            if (one := knowledge.datasets[id]).has_free_text_labels or len(keys) <= _MOST_LABELS
        ]
        fits = _best(_shown(candidates) or _shown(_sharing_labels(knowledge, keys, clues)), matches)
        _refuse_disagreement(fits, mapping, clues.files)
        fit, why = _choose(fits, candidates)
    if fit is None:
        if variant:
            raise AttackmapError(
                f"{option('variant')} needs a catalogued dataset.", fix=f"Name one with {option('dataset')}."
            )
        return Recognition(None, None, why)
    table = knowledge.variant(fit.dataset, variant) if variant else fit.variant()
    forms = [form for form in fit.dataset.layout.other_forms if form.signature == fit.signature]
    unit = next((form.row_unit for form in forms if form.row_unit), fit.dataset.row_unit)
    return Recognition(replace(fit.dataset, row_unit=unit), table, why)


def _matches(knowledge: Knowledge, columns: Iterable[str]) -> Matches:
    keys = {fold(column) for column in columns}
    found = [
        (knowledge.datasets[id], signature)
        for id, layout in knowledge.datasets.layouts().items()
        for signature in (layout.signature, *(form.signature for form in layout.other_forms))
        if signature and all(fold(column) in keys for column in signature)
    ]
    matches: Matches = {}
    for dataset, signature in sorted(found, key=lambda match: (-len(match[1]), match[0].year)):
        matches.setdefault(dataset.id, signature)
    return matches


def _shown(fits: list[DatasetMatch]) -> list[DatasetMatch]:
    return [fit for fit in fits if fit.evidence()]


def _sharing_labels(knowledge: Knowledge, keys: set[str], clues: TableEvidence) -> list[DatasetMatch]:
    if not 1 < len(keys) <= _MOST_LABELS:
        return []
    # Labels that a dataset gives as patterns do not stand in its file.
    sharing = {
        one.id: one for wanted in (keys, ["patterns"]) for one in knowledge.datasets.mentioning(wanted)
    }
    return [DatasetMatch(knowledge, dataset, clues, []) for dataset in sharing.values()]


def _best(fits: list[DatasetMatch], matches: Matches) -> list[DatasetMatch]:
    scores = [
        (
            fit.exact is not None,
            -len(fit.foreign()),
            len(fits) > 1 and bool(fit.in_testbed),
            len(fit.own),
            bool(fit.same_size),
            not any(set(fit.signature) < set(other) for other in matches.values()),
        )
        for fit in fits
    ]
    return [fit for fit, score in zip(fits, scores, strict=True) if score == max(scores)]


def _refuse_disagreement(fits: list[DatasetMatch], mapping: Mapping | None, names: Sequence[str]) -> None:
    labellers = [Labeller(fit.knowledge, fit.dataset, mapping=mapping) for fit in fits]
    for raw in sorted(fits[0].clues.counts) if len(fits) > 1 else ():
        first, *others = (labeller.resolve(raw) for labeller in labellers)
        if any((other.kind, other.readings) != (first.kind, first.readings) for other in others):
            ids = [fit.dataset.id for fit in fits]
            raise AttackmapError(
                f"this could be {listed(ids, 'or')}, which map '{first.label}' differently.",
                fix=f"Say which, as in {option('dataset', ids[0])}. "
                f"For a capture of your own, {option('dataset', 'none')}.",
                file=names[0] if len(names) == 1 else None,
            )


def _choose(fits: list[DatasetMatch], candidates: list[DatasetMatch]) -> tuple[DatasetMatch | None, str]:
    """One of several datasets that map the labels alike, if they are of one family, and the grounds."""
    if len({fit.dataset.labels_from or fit.dataset.id for fit in fits}) != 1:
        near = (one for one in candidates if one.possible() and one.in_testbed is not False)
        alike = fits or sorted(near, key=lambda fit: -len(fit.own))
        if not alike:
            return None, "It matches no catalogued dataset, so its labels are read by name alone."
        return None, (
            "Nothing shows it to be a catalogued dataset, so its labels are read by name alone. "
            f"If it is {listed((fit.dataset.id for fit in alike), 'or', most=3)}, say so with --dataset."
        )
    fit = max(fits, key=lambda fit: (fit.same_spellings(), not fit.dataset.labels_from))
    columns = f"the columns include {', '.join(fit.signature)}; " if fit.signature else ""
    others = listed(other.dataset.name for other in fits if other is not fit)
    too = f" {others} would fit too, with the same mapping." if others else ""
    return fit, f"Recognised as {fit.dataset.name}: {columns}{fit.evidence()}.{too}"
