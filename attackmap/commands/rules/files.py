"""From the files, folders and archives that the user named to one rule set."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from attackmap.commands.rules import sigma, signatures
from attackmap.commands.rules.result import UnreadableLine
from attackmap.commands.rules.rule import Rule, RuleSet
from attackmap.core.errors import AttackmapError
from attackmap.core.phrases import listed
from attackmap.io.discovery import FileFinder
from attackmap.io.sources import Source, TemporaryFiles, as_text

_YAML = (".yml", ".yaml")
_PACKING = re.compile(r"(\.(tar|tgz|zip|gz|bz2|xz|zst))+$", re.IGNORECASE)
# No rule set is as large, and to look into a dataset of that size would take long.
_LARGEST_SET = 256 << 20
_MOST_LINES = 2_000_000


def read_rule_set(targets: Sequence[Any]) -> RuleSet:
    found: list[Rule | UnreadableLine] = []
    formats: list[str] = []
    passed_over = []
    with ExitStack() as stack:
        for source in _sources(targets, stack):
            if format := _format_of(source) or (None if source.found else signatures.FORMAT):
                formats.append(format)
                found += _read(source, format)
            else:
                passed_over.append(source.name.rpartition("/")[2])
    inputs = [name_of(target) for target in targets]
    rules, repeated = _each_once([rule for rule in found if isinstance(rule, Rule)])
    unreadable = [line for line in found if isinstance(line, UnreadableLine)]
    if not rules:
        first = unreadable[0] if unreadable else None
        raise AttackmapError(
            f"{first.cause}, and no other line holds one." if first else "holds no rule.",
            file=first.file if first else listed(inputs, most=3),
            line=first.line if first else None,
            fix="Name Suricata or Snort .rules files, Sigma .yml files, or a folder or archive of them.",
        )
    return RuleSet(
        name=listed((_PACKING.sub("", name).removesuffix(".rules") or name for name in inputs), most=2),
        rules=rules,
        inputs=inputs,
        files=len(formats),
        formats=list(dict.fromkeys(formats)),
        unreadable=unreadable,
        repeated=repeated,
        passed_over=passed_over,
    )


def holds_rules(target: Any) -> bool:
    """Whether a path is a rule set, for a command that also takes datasets: most of its bytes are rules."""
    if not isinstance(target, str | os.PathLike) or not os.path.lexists(target):
        return False
    files = [path for path in (Path(target), *Path(target).rglob("*")) if path.is_file()]
    # A pipe cannot be read twice.
    if not files or sum(path.stat().st_size for path in files) > _LARGEST_SET:
        return False
    with ExitStack() as stack:
        sources = (replace(one, found=True) for one in _sources([target], stack))
        return sum(one.size if _format_of(one) else -one.size for one in sources) > 0


def _sources(targets: Sequence[Any], stack: ExitStack) -> Iterator[Source]:
    # Rules are often published beside samples of malware, in archives with a password.
    finder = FileFinder(TemporaryFiles(stack), also=_YAML, lenient=True)
    return (source for target in targets for source in finder.sources(target))


def name_of(target: Any) -> str:
    return Path(target).absolute().name if isinstance(target, str | os.PathLike) else "stream"


def _format_of(source: Source) -> str | None:
    name = _PACKING.sub("", source.name.lower())
    if name.endswith((".rules", ".rule")):
        return signatures.FORMAT
    try:
        start = as_text(source.start)
    except AttackmapError:
        return None
    if name.endswith(_YAML) or re.search(r"^title\s*:", start, re.MULTILINE):
        # A folder may hold other YAML, such as the sensor's configuration.
        return (
            sigma.FORMAT
            if not source.found or sigma.looks_like_sigma(as_text(source.read(1 << 20)))
            else None
        )
    return signatures.FORMAT if signatures.starts_like_rules(start.splitlines()) else None


def _read(source: Source, format: str) -> list[Rule | UnreadableLine]:
    content = source.read_whole()
    if max(map(content.count, b"\r\n")) > _MOST_LINES:
        raise AttackmapError(
            f"has over {_MOST_LINES:,} lines, the limit for a file of rules.",
            file=source.name,
            fix="Check that it is the right file, or split it.",
        )
    if format == sigma.FORMAT:
        return list(sigma.read_sigma(as_text(content), source.name))
    lines = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", errors="replace")
    found = list(signatures.read_signatures(lines, source.name))
    if found and not any(isinstance(one, Rule) for one in found):
        # Only now is Polars needed.
        from attackmap.io.formats import require_text

        require_text(source)
    return found


def _each_once(rules: list[Rule]) -> tuple[list[Rule], list[str]]:
    """Of rules with one sid an engine loads the highest revision. Sigma's ids bind nobody."""
    kept: dict[tuple[str, str], Rule] = {}
    repeated = []
    for rule in rules:
        key = rule.id, rule.message if not rule.id.replace(":", "").isdecimal() else ""
        if (other := kept.setdefault(key, rule)) is rule:
            continue
        if "disabled" not in (rule.state, other.state):
            repeated.append(rule.id)
        kept[key] = max(other, rule, key=lambda one: (one.state != "disabled", one.revision))
    return list(kept.values()), repeated
