"""What the tests of the built site share."""

from dataclasses import dataclass
from pathlib import Path

from attackmap.commands.build.result import Build

HOSTILE = '=1+1 </script><img src=x onerror="alert(1)"> ../../\\input{x} \x1b[31m'
REPOSITORY = "https://example.org/attackmap"

# One page of every kind.
PAGES = [
    "index.html",
    "datasets/index.html",
    "datasets/cic-ids2017.html",
    "datasets/own-office.html",
    "tactics/index.html",
    "tactics/TA0008.html",
    "techniques/index.html",
    "techniques/T1110.html",
    "categories/index.html",
    "categories/t-2.html",
    "categories/inputs.html",
    "models/index.html",
    "models/own-forest.html",
    "intrusions/index.html",
    "intrusions/notpetya.html",
    "generalisation/index.html",
    "generalisation/nsl-kdd.html",
    "rules/index.html",
    "rules/et-open-2023.html",
    "sensors/index.html",
    "sensors/snort3-community-cic-ids2017.html",
    "ics.html",
    "plans/index.html",
    "plans/default.html",
    "profiles/own-office.html",
    "studies.html",
    "method.html",
    "cite.html",
    "dispute.html",
    "search.html?q=scan",
]


@dataclass
class Site:
    folder: Path
    build: Build

    def files(self, pattern="*"):
        found = (path for path in sorted(self.folder.rglob(pattern)) if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in found}

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8")
