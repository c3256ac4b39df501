"""The errors that attackmap raises on purpose."""

import difflib
import shlex
from collections.abc import Iterable
from threading import Event

_LONGEST_TEXT, _KEPT_AT_EACH_END = 2000, 200


def _shortened(text: str) -> str:
    """A message may quote a cell of any length."""
    if len(text) <= _LONGEST_TEXT:
        return text
    return f"{text[:_KEPT_AT_EACH_END]} … {text[-_KEPT_AT_EACH_END:]}"


class AttackmapError(Exception):
    """Bad input or a failed write: where it is, what is wrong, and the way out."""

    def __init__(self, cause: str, *, fix: str = "", file: str | None = None, line: int | None = None):
        cause, fix = _shortened(cause), _shortened(fix)
        self.cause, self.fix, self.file, self.line = cause, fix, file, line
        place = ", ".join(part for part in (file, f"line {line}" if line else None) if part)
        message = f"{place}: {cause}" if place else cause
        super().__init__(f"{message} {fix}".strip())


# No context variable, since worker threads raise errors too.
on_command_line = Event()
_NO_VALUE = object()


def option(name: str, value: object = _NO_VALUE, flag: str | None = None) -> str:
    """An option as the user would write it now: `--day-first` in a shell, `day_first=True` in Python.

    `flag` is the command line's spelling of a value that has its own, such as --month-first.
    """
    if not on_command_line.is_set():
        return f"{name}={'' if value is _NO_VALUE else repr(value)}"
    flag = flag or "--" + name.replace("_", "-")
    if value is _NO_VALUE or isinstance(value, bool):
        return flag
    return f"{flag}{'=' if str(value).startswith('-') else ' '}{shlex.quote(str(value))}"


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the names nearest to a mistyped one, or an empty string."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    near = difflib.get_close_matches(name.casefold(), by_folded, n=3)
    return f"Did you mean {' or '.join(by_folded[match] for match in near)}?" if near else ""
