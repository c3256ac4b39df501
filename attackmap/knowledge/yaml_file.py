"""YAML as plain dicts, lists and text, with the line of every value.

Scalars stay text until a model says what they are, so that a label such as `no` or `007` keeps its spelling.
"""

import re
from pathlib import Path
from typing import Any

import yaml

from attackmap.core.atomic_write import note_input
from attackmap.core.errors import AttackmapError
from attackmap.core.resources import DATA

Place = tuple[str | int, ...]

MAX_BYTES = 16 * 2**20
MAX_DEPTH = 40
MAX_VALUES = 2_000_000
_TOO_DEEP = (f"nested more than {MAX_DEPTH} levels deep.", "Flatten it.")
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


class YamlFile:
    """One YAML file: its `value`, and the keys that it `repeats`.

    With `only`, just the block of that top-level key is parsed.
    """

    def __init__(self, path: str | Path, only: str | None = None):
        self.file = str(path)
        self._lines: dict[Place, int] = {}
        self.repeats: list[tuple[str, int]] = []
        self._values = 0
        text = self._text()
        try:
            text = _block(text, only) if only else text
            # It takes a third of the time, and most commands read the whole catalogue.
            if DATA not in Path(path).parents:
                self._require_shallow(text)
            root = yaml.compose(text, LOADER)
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            raise AttackmapError(
                f"not valid YAML: {', '.join(filter(None, (error.context, error.problem)))}.",
                fix="Indent with spaces, and put quotes around text that holds ': ' or starts with a sign.",
                file=self.file,
                line=mark.line + 1 if mark else None,
            ) from error
        except yaml.YAMLError as error:
            raise AttackmapError(
                "not YAML: it holds binary data.", fix="Save it as UTF-8 text.", file=self.file
            ) from error
        self.value: Any = root and self._plain(root, ())

    def line(self, place: Place) -> int:
        """The line of a place, or of the nearest one above it that the file has."""
        while place and place not in self._lines:
            place = place[:-1]
        return self._lines.get(place, 1)

    def _text(self) -> str:
        note_input(self.file)
        try:
            with Path(self.file).open("rb") as stream:
                content = stream.read(MAX_BYTES + 1)
        except OSError as error:
            raise AttackmapError(
                f"cannot be read: {error.strerror}.", fix="Name a YAML file that exists.", file=self.file
            ) from error
        if len(content) > MAX_BYTES:
            raise AttackmapError(
                f"larger than the limit of {MAX_BYTES >> 20} MB for a YAML file.",
                fix="Check that this is not a data file.",
                file=self.file,
            )
        return content.decode("utf-8-sig", errors="replace")

    def _require_shallow(self, text: str) -> None:
        """libyaml's composer recurses in C, where deep nesting would end the process."""
        depth = 0
        for event in yaml.parse(text, LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise self._refusal(event, *_TOO_DEEP)

    def _plain(self, node: yaml.Node, place: Place) -> Any:
        # An alias repeats a node, or even holds itself.
        self._values += 1
        if self._values > MAX_VALUES:
            raise self._refusal(node, f"aliases expand past {MAX_VALUES:,} values.", "Use fewer.")
        if len(place) > MAX_DEPTH:
            raise self._refusal(node, *_TOO_DEEP)
        if isinstance(node, yaml.ScalarNode):
            return None if node.value in _NULLS and not node.style else node.value
        if isinstance(node, yaml.SequenceNode):
            return [self._placed(item, item, (*place, index)) for index, item in enumerate(node.value)]
        items = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._refusal(key, "a key is not plain text.", "Put quotes around it.")
            if key.value in items:
                self.repeats.append((key.value, key.start_mark.line + 1))
            items[key.value] = self._placed(key, value, (*place, key.value))
        return items

    def _placed(self, start: yaml.Node, node: yaml.Node, place: Place) -> Any:
        self._lines[place] = start.start_mark.line + 1
        return self._plain(node, place)

    def _refusal(self, at: Any, cause: str, fix: str) -> AttackmapError:
        return AttackmapError(cause, fix=fix, file=self.file, line=at.start_mark.line + 1)


def _block(text: str, key: str) -> str:
    """A top-level key with its indented lines, at the same line number."""
    found = re.search(rf"^{key}:.*(?:\n[ #\r].*|\n$)*", text, re.MULTILINE)
    return "\n" * text.count("\n", 0, found.start()) + found[0] if found else "{}"
