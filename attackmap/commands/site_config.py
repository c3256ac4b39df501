"""The form of the file that `build --config` reads. Paths in it start from its own folder."""

from typing import Annotated, Any, Literal

from msgspec import Meta, defstruct

from attackmap.commands.audit.command import audit
from attackmap.commands.evaluate.command import evaluate
from attackmap.commands.plan.command import plan
from attackmap.commands.profile.command import profile
from attackmap.core.command import Function
from attackmap.core.options import Declared, declared
from attackmap.knowledge.base import KnowledgeOptions
from attackmap.knowledge.models import Citation, Record
from attackmap.report.formats import REAL_ADDRESSES

WebAddress = Annotated[str, Meta(pattern=r"^https?://\S+$")]
Files = str | Annotated[list[str], Meta(min_length=1)]


class FilesEntry(Record, kw_only=True):
    """Files, folders or globs, or one saved JSON document. The other fields are the command's options."""

    files: Files
    name: str | None = None


class DescribedEntry(FilesEntry, kw_only=True):
    """What the rows cannot tell: `ground_truth` is how they were labelled, and `url` where to get them."""

    summary: str | None = None
    ground_truth: str | None = None
    licence: str | None = None
    url: WebAddress | None = None
    citation: Citation | None = None


class NamedEntry(Record, kw_only=True):
    name: str | None = None


class FlowsEntry(NamedEntry, kw_only=True):
    """`files` are the labelled flows, where those are the truth."""

    files: str | list[str] = []


def _entry(name: str, about: str, base: type, function: Function[..., Any]) -> Any:
    """An entry's keys: the command's options, less those that write a file or hold for the whole site."""
    shared = {one.name for one in declared(KnowledgeOptions)} | {"name"}
    fields = [
        (one.name, Annotated[_written_as(one), Meta(description=one.option.help)] | None, None)
        for one in function.command.options
        if one.name not in shared and one.option.file != "written"
    ]
    return defstruct(name, fields, bases=(base,), kw_only=True, namespace={"__doc__": about})


def _written_as(one: Declared) -> Any:
    if one.choices:
        return Literal[one.choices]
    # What is parsed may be a list too, as the names of classes are.
    return str | list[str] if one.is_list or one.option.parse else one.plain_type


DatasetEntry = _entry("DatasetEntry", "A dataset to audit.", DescribedEntry, audit)
ResultEntry = _entry("ResultEntry", "A model's results to evaluate.", FilesEntry, evaluate)
SensorEntry = _entry("SensorEntry", "A sensor's `alerts` to evaluate.", FlowsEntry, evaluate)
ProfileEntry = _entry("ProfileEntry", "A dataset to profile.", FilesEntry, profile)
PlanEntry = _entry(
    "PlanEntry", "A plan to work out. `have` and `results` also take the names of entries.", NamedEntry, plan
)


class SiteConfig(Record, kw_only=True):
    """A lab's additions to the site. `url` is where it will be published, and `contact` takes disputes.

    An entry may be a bare path. Without the `catalogue`, the site is that of its first dataset.
    """

    format: Literal[1] = 1
    title: str | None = None
    description: str | None = None
    authors: str | list[str] | None = None
    year: int | None = None
    catalogue: bool = True
    url: WebAddress | None = None
    contact: str | None = None
    real_addresses: Annotated[bool, Meta(description=REAL_ADDRESSES.option.help)] = REAL_ADDRESSES.default
    datasets: list[str | DatasetEntry] = []  # type: ignore[valid-type]
    results: list[str | ResultEntry] = []  # type: ignore[valid-type]
    sensors: list[str | SensorEntry] = []  # type: ignore[valid-type]
    profiles: list[str | ProfileEntry] = []  # type: ignore[valid-type]
    plans: list[str | PlanEntry] = []  # type: ignore[valid-type]
