"""What the user says about how to read an input."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from attackmap.core.options import Option, Options
from attackmap.knowledge.catalogue import dataset_ids
from attackmap.knowledge.files import MappingSource, load_mapping
from attackmap.knowledge.models import Mapping

INPUT = "Input"
MAPPING = Option(
    "Your own meanings of labels: a mapping file, or in Python a dict.", "FILE", INPUT, file="read"
)


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Options):
    dataset: Annotated[
        str | None,
        Option(
            "The catalogued dataset that the labels come from, or none for your own.",
            "ID",
            INPUT,
            completions=dataset_ids,
        ),
    ] = None
    variant: Annotated[str | None, Option("One of the dataset's published tables.", "NAME", INPUT)] = None
    label_column: Annotated[
        str | None,
        Option(
            "The column with the ground truth, by name or position.",
            "COLUMN",
            INPUT,
            parse=lambda name: None if name is None else str(name),
        ),
    ] = None
    mapping: Annotated[MappingSource | None, MAPPING] = None
    day_first: Annotated[
        bool | None,
        Option("How to read dates such as 03/07/2017.", panel=INPUT, flags=("--day-first/--month-first",)),
    ] = None
    timezone: Annotated[str | None, Option("The zone of timestamps that state none.", "ZONE", INPUT)] = None

    @cached_property
    def own_mapping(self) -> Mapping | None:
        return None if self.mapping is None else load_mapping(self.mapping)
