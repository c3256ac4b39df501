"""The options of `label`, and those of any command that reads a schedule."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from attackmap.commands.label.result import Edges
from attackmap.core.errors import AttackmapError, option
from attackmap.core.options import SECONDS, Option
from attackmap.io.options import ReadOptions
from attackmap.knowledge.base import KnowledgeOptions

TIMES, _MATCHING, _LOGS = "Timestamps", "Matching", "What a log lacks"


def _by_name(given: Any) -> dict[str, str]:
    """From a dict, or texts NAME=ADDRESSES. A name given twice has both lists, and a missing one is empty."""
    if given is None or isinstance(given, Mapping):
        return dict(given or {})
    found: dict[str, str] = {}
    for text in [given] if isinstance(given, str) else given:
        name, _, addresses = text.rpartition("=")
        found[name.strip()] = f"{found.get(name.strip(), '')} {addresses}".strip()
    return found


def _hosts(given: Any) -> dict[str, str]:
    if "" in (hosts := _by_name(given)):
        raise AttackmapError(
            f"{option('host', hosts[''])} lacks a name or an address.", fix="Write it as NAME=ADDRESS."
        )
    return hosts


def _victims(given: Any) -> dict[str, str]:
    return {technique.upper(): addresses for technique, addresses in _by_name(given).items()}


@dataclass(frozen=True, kw_only=True)
class ScheduleOptions(ReadOptions):
    schedule_timezone: Annotated[
        str | None, Option("The zone of the schedule's times, if it differs from the rows'.", "ZONE", TIMES)
    ] = None
    offset: Annotated[
        float,
        Option(
            "Seconds to add to the schedule's times.",
            "SECONDS",
            TIMES,
            SECONDS._replace(least=-SECONDS.most),
        ),
    ] = 0
    host: Annotated[
        Any,
        Option(
            "A host name's addresses. Repeatable; in Python a dict.",
            "NAME=ADDRESSES",
            _LOGS,
            repeated=True,
            parse=_hosts,
        ),
    ] = None
    victim: Annotated[
        Any,
        Option(
            'The victim of runs without one; also T1046=ADDRESSES, or in Python a dict with "" for the rest.',
            "ADDRESSES",
            _LOGS,
            repeated=True,
            parse=_victims,
        ),
    ] = None
    run_seconds: Annotated[
        float | None,
        Option("The length of runs without an end.", "SECONDS", _LOGS, SECONDS._replace(ends=False)),
    ] = None


@dataclass(frozen=True, kw_only=True)
class LabelOptions(KnowledgeOptions, ScheduleOptions):
    schedule: Annotated[
        Any,
        Option(
            "The runs: CSV, Excel, YAML, Caldera or Atomic Red Team logs. In Python also a frame or a list "
            "of dicts.",
            "FILE|DIR",
            file="read",
        ),
    ]
    out: Annotated[
        str | Path,
        Option(
            "The labelled rows: .csv, .tsv, .gz, .zst or .parquet.",
            "FILE",
            flags=("--out", "-o"),
            file="written",
        ),
    ]
    edges: Annotated[Edges, Option("How a flow must lie in a run's window.", panel=_MATCHING)] = "overlap"
    replies: Annotated[bool, Option("Also take flows from victim to attacker.", panel=_MATCHING)] = True
    unmatched: Annotated[
        Literal["benign", "unlabelled"], Option("The label of flows outside every run.", panel=_MATCHING)
    ] = "benign"
    require_matches: Annotated[bool, Option("Fail if a run matches no flow.", panel=_MATCHING)] = False
