"""How the names of labels, columns and options are compared."""

import json
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

_DECIMAL = re.compile(r"[-+]?[0-9]+(\.[0-9]*)?")
# Python's bytes as scikit-learn's KDD loader leaves them in a CSV file: b'normal.'
_BYTES = re.compile(r"b'(.*)'")
# A dash or a replacement character whose UTF-8 was read as Windows-1252 or Latin-1 and saved again.
_MISREAD = re.compile("ï¿½|â€[“”]|â\x80[\x93\x94]|Â[\x96–]")
# These signs reverse a label: !benign must not join benign.
_NEGATED = re.compile(r"[!~¬]\s*(\w.*)")
_NOT_ASCII_WORD = re.compile(r"[^a-z0-9]+")
# Letters part where the case turns, as in myPortScan and TCPFlood, and from digits.
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")


@lru_cache(maxsize=2**15)
def fold(text: str) -> str:
    """Text without its case, blanks and punctuation. Numbers, and signs alone such as '-', stay apart."""
    text = text.strip()
    if number := _DECIMAL.fullmatch(text):
        return text.rstrip("0").rstrip(".") if number[1] else text
    if wrapped := _BYTES.fullmatch(text):
        text = wrapped[1]
    if negated := _NEGATED.fullmatch(text):
        return "not" + fold(negated[1])
    if text.isascii():
        return _NOT_ASCII_WORD.sub("", text.lower()) or text
    folded = unicodedata.normalize("NFKC", _MISREAD.sub("", text)).casefold()
    return "".join(char for char in folded if unicodedata.category(char)[0] in "LMN") or text


def words(name: str) -> list[str]:
    """A name's words in lower case: "Fwd_IAT_Min" and "fwdIatMin" are both fwd, iat, min."""
    return [word.casefold() for word in _WORD.findall(name)]


def without_surrogates(data: Any) -> Any:
    """Parsed JSON with U+FFFD for each half of a character, which an escape can write and UTF-8 cannot."""
    text, found = re.subn("[\ud800-\udfff]", "\ufffd", json.dumps(data, ensure_ascii=False))
    return json.loads(text) if found else data


def split_names(names: str | Sequence[str]) -> list[str]:
    """The names of an option that may be repeated, or hold several with commas between."""
    texts = [names] if isinstance(names, str) else names
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]
