"""`attackmap.example`."""

from dataclasses import KW_ONLY, dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

from msgspec import Struct

from attackmap.commands.example import synthetic
from attackmap.core.atomic_write import atomic_write
from attackmap.core.command import command
from attackmap.core.document import Document
from attackmap.core.errors import AttackmapError
from attackmap.core.options import Option, Options
from attackmap.knowledge.base import load, origin
from attackmap.report.blocks import Bullets, Report, Section, Table
from attackmap.report.tables import csv_text

_FIRST_DAY = datetime(2026, 3, 2, tzinfo=UTC)
_PACKET_BYTES = 1200

Row = dict[str, str | float]


class ExampleFile(Struct, kw_only=True):
    name: str
    rows: int
    holds: str


class Example(Document, tag="attackmap.example/1", kw_only=True):
    """The synthetic files that were written."""

    seed: int
    synthetic: bool = True
    files: list[ExampleFile]


@dataclass(frozen=True)
class ExampleOptions(Options):
    folder: Annotated[str | Path, Option("Where to write the files.", "FOLDER", argument=True)] = "example"
    _: KW_ONLY
    seed: Annotated[int, Option("Another seed gives another capture.")] = 0


@command(ExampleOptions, examples=["demo"])
def example(options: ExampleOptions) -> Example:
    """Write a small synthetic capture, its schedule, its labels and a naive detector's predictions.

    >>> attackmap.example("demo")
    >>> attackmap.audit("demo/labelled.csv")
    """
    folder, seed = options.folder, options.seed
    flows, runs = synthetic.capture(seed)
    capture = [_flow_row(number, flow) for number, flow in enumerate(flows, 1)]
    labelled = [row | _truth(flow.run) for row, flow in zip(capture, flows, strict=True)]
    predictions = [
        row | {"score": round(score, 4), "prediction": int(score >= 0.5)}
        for row, score in zip(labelled, synthetic.volume_scores(flows), strict=True)
    ]
    tables = {
        "capture.csv": (capture, "flows without labels"),
        "schedule.csv": ([_run_row(run) for run in runs], "the attacks that were run"),
        "labelled.csv": (labelled, "the flows with their ATT&CK labels"),
        "predictions.csv": (predictions, "the same, with the alerts of a flows-per-second rule"),
    }
    contents = {
        Path(folder, name): csv_text([rows[0], *(row.values() for row in rows)]).encode()
        for name, (rows, _) in tables.items()
    }
    for path, content in contents.items():
        if path.is_file() and path.read_bytes() != content:
            raise AttackmapError(
                "this file exists and would be lost.", file=str(path), fix="Name another folder."
            )
    for path, content in contents.items():
        with atomic_write(path) as stream:
            stream.write(content)
    files = [ExampleFile(name=name, rows=len(rows), holds=holds) for name, (rows, holds) in tables.items()]
    return Example(**origin(load()), seed=seed, files=files)


def _time(seconds: float, precision: str) -> str:
    return (_FIRST_DAY + timedelta(seconds=seconds)).isoformat(timespec=precision).replace("+00:00", "Z")


def _flow_row(number: int, flow: synthetic.SyntheticFlow) -> Row:
    return {
        "flow_id": f"synthetic-{number}",
        "timestamp": _time(flow.start, "milliseconds"),
        "src_ip": flow.source,
        "src_port": flow.source_port,
        "dst_ip": flow.destination,
        "dst_port": flow.destination_port,
        "protocol": "udp" if flow.destination_port == 53 and not flow.run else "tcp",
        "duration": flow.duration,
        "src_bytes": flow.sent,
        "dst_bytes": flow.received,
        "packets": 1 + (flow.sent + flow.received) // _PACKET_BYTES + bool(flow.received),
    }


def _truth(run: synthetic.SyntheticRun | None) -> Row:
    return {
        "attack_label": run.step.label if run else "benign",
        "attack_tactic": run.step.tactic if run else "",
        "attack_technique": run.step.technique if run else "",
        "attack_run": run.id if run else "",
    }


def _run_row(run: synthetic.SyntheticRun) -> Row:
    return {
        "run": run.id,
        "start": _time(run.start, "seconds"),
        "end": _time(run.end, "seconds"),
        "attacker": run.attacker,
        "victim": run.victim,
        "tactic": run.step.tactic,
        "technique": run.step.technique,
        "label": run.step.label,
        "note": "synthetic",
    }


def view(document: Example) -> Report:
    rows = [(file.name, file.rows, file.holds) for file in document.files]
    commands = [
        "attackmap audit labelled.csv",
        "attackmap evaluate predictions.csv",
        "attackmap profile labelled.csv --out profile.html",
        "attackmap baseline labelled.csv",
        "attackmap label capture.csv --schedule schedule.csv --out relabelled.csv",
    ]
    return Report(
        title="Synthetic example",
        verdict="These files are made up: they serve to try the commands, and say nothing of real networks.",
        sections=[
            Section("files", "Files", [Table("files", ["File", "Rows", "Holds"], rows)]),
            Section("next", "Try, in that folder", [Bullets(commands)]),
        ],
    )
