"""BibTeX entries for datasets, and for the findings that an audit quotes."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from attackmap.knowledge.models import Citation
from attackmap.report.latex import latex
from attackmap.report.tables import Piece, whole

_NO_CITATION = "% No catalogued dataset is in this result, so no citation is known.\n"
_SMALL_WORDS = {"a", "an", "the", "on", "of", "toward", "towards"}


def bibliography(cited: Iterable[tuple[str, Citation]]) -> bytes:
    """`cited` has each publication with what it is cited for."""
    return (whole(entries(cited)).removesuffix("\n") or _NO_CITATION).encode()


def entries(cited: Iterable[tuple[str, Citation]]) -> Iterator[Piece]:
    """One for each publication, with the places in `cited` that name it."""
    # Several datasets may come from one publication, which a bibliography must list once.
    works: dict[str, list[tuple[int, str, Citation]]] = {}
    for place, (subject, citation) in enumerate(cited):
        work = citation.doi or f"{citation.short} {citation.title}"
        works.setdefault(work.casefold(), []).append((place, subject, citation))
    keys: list[str] = []
    for mentions in works.values():
        places, subjects, citations = zip(*mentions, strict=True)
        citation = min(citations, key=lambda citation: citation.title is None)
        keys.append(_key(citation))
        repeat = keys.count(keys[-1])
        yield Piece(_entry(keys[-1] + (str(repeat) if repeat > 1 else ""), citation, subjects) + "\n", places)


def _key(citation: Citation) -> str:
    """First author, year and the title's first telling word: moustafa2015unsw."""

    def words(text: str) -> list[str]:
        return re.findall(
            r"[a-z0-9]+", unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
        )

    author = "".join(words(_surnames(citation)[0]))
    word = next((word for word in words(citation.title or "") if word not in _SMALL_WORDS), "")
    return f"{author}{citation.year}{word}"


def _surnames(citation: Citation) -> list[str]:
    return citation.authors.removesuffix(" et al.").split(", ")


def _entry(key: str, citation: Citation, subjects: Iterable[str]) -> str:
    # Braces keep a surname of two words whole, and a title's capitals as they are.
    authors = [f"{{{latex(name)}}}" for name in _surnames(citation)]
    fields = {
        "author": " and ".join(authors + (["others"] if citation.authors.endswith(" et al.") else [])),
        "title": citation.title and f"{{{latex(citation.title)}}}",
        "howpublished": citation.venue and latex(citation.venue),
        "year": str(citation.year),
        "doi": citation.doi and _address(citation.doi),
        "url": citation.url and _address(citation.url),
    }
    # BibTeX has no comments: it passes over any text outside an entry, until the next @.
    about = re.sub(r"[^\w ,.-]", "", ", ".join(dict.fromkeys(subjects)))
    untitled = "" if citation.title else "% Its title is not recorded here.\n"
    doubt = (
        "" if citation.checked else "% Not checked against the publication: check it before you cite it.\n"
    )
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"% {about}\n{untitled}{doubt}@misc{{{key},\n{lines}}}\n"


def _address(text: str) -> str:
    """Styles print these fields verbatim, so only what would break the entry is escaped."""
    return re.sub(r"[{}\\\s]", lambda found: f"%{ord(found[0]):02X}", text)
