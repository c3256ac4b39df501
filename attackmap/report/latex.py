"""Text and tables as LaTeX that compiles, and fits the page, with booktabs and graphicx alone."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from math import ceil

from attackmap.report import cells
from attackmap.report.blocks import Cell, Report, Table
from attackmap.report.tables import Piece, footnotes, whole

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"`": r"\textasciigrave{}", '"': r"\texttt{\char34}"}
    # After \\ or a rule, a bracket or star at the start of a row would be read as an option.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | {"≥": r"$\geq$", "≤": r"$\leq$", "→": r"$\rightarrow$", "−": "$-$", "\ufffd": "?"}
    | {"✓": r"$\surd$", "✗": r"$\times$", "●": r"$\bullet$", "○": r"$\circ$", "◐": r"$\ominus$"}
)
# What pdfLaTeX cannot set in its default encoding: all but most of Latin and the common punctuation.
_BEYOND_PDFLATEX = re.compile("(?:[^ -\u017e–—‘’“”†‡•…€™]|[«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų])+")
_PACKAGES = "% Needs \\usepackage{booktabs,graphicx}\n"
# In characters of \small text: a line of the article class, and the least that a column of prose gets.
_LINE, _LEAST_PROSE = 80, 32
_LINES_A_PAGE = 34
# Such as a web address, which TeX would not break.
_LONG_WORD = re.compile(rf"\S{{{_LEAST_PROSE},}}")


def latex(cell: Cell) -> str:
    escaped = _BEYOND_PDFLATEX.sub(_by_engine, cells.with_range(cell).translate(_ESCAPES))
    # Doubled, a hyphen or an apostrophe would be set as another sign.
    return re.sub(r"([-'])(?=\1)", r"\1{}", escaped).replace("–", "--")


def _by_engine(found: re.Match[str]) -> str:
    """XeTeX and LuaTeX get the text. pdfTeX gets each letter without its accent, or else its code."""
    bases = (unicodedata.normalize("NFD", character)[0] for character in found[0])
    plain = "".join(base if base.isascii() and base.isalpha() else f"(U+{ord(base):04X})" for base in bases)
    return rf"\ifdefined\Uchar{{{found[0]}}}\else{{{plain}}}\fi{{}}"


def latex_table(table: Table, report: Report) -> str:
    return whole(latex_pieces(table, report))


def latex_pieces(table: Table, report: Report) -> list[Piece]:
    caption = " ".join(part.rstrip(".") + "." for part in (report.title, table.caption) if part)
    notes = " ".join([*footnotes(report, table), report.origin])
    return [Piece(_PACKAGES), *_floats(table, caption, f"tab:{table.id}", notes.strip())]


def latex_float(table: Table, caption: str, label: str) -> str:
    return whole(_floats(table, caption, label, ""))


def _floats(table: Table, caption: str, label: str, notes: str) -> Iterator[Piece]:
    """Booktabs tables of at most a page each, which shrink to the line's width if they must."""
    table = table.shown()
    kinds = cells.column_kinds(table)
    is_matrix, widths = cells.is_matrix(kinds), _widths(table, kinds)
    environment = "table*" if is_matrix or "prose" in kinds else "table"
    alignment = "".join("r" if cells.is_numeric(table, index) else "l" for index in range(len(kinds)))
    titles = (
        rf"\rotatebox{{90}}{{{latex(head.title)}}}" if is_matrix and kind == "heat" else latex(head.title)
        for head, kind in zip(table.heads, kinds, strict=True)
    )
    header = " & ".join(titles)
    for number, places in enumerate(_pages(table, widths)):
        opening = [
            *([r"\clearpage"] if number else []),
            rf"\begin{{{environment}}}",
            r"\centering\small" + r"\setlength{\tabcolsep}{3pt}" * is_matrix,
            rf"\caption{{{latex(caption)}{' Continued.' if number else ''}}}",
            *([] if number else [rf"\label{{{label}}}"]),
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            rf"{header} \\",
            r"\midrule",
        ]
        closing = [
            r"\bottomrule",
            r"\end{tabular}}",
            *([rf"\par\smallskip{{\raggedright\footnotesize {latex(notes)}\par}}"] if notes else []),
            rf"\end{{{environment}}}",
        ]
        yield Piece("\n".join(opening) + "\n", places)
        for place in places:
            yield Piece(" & ".join(map(_cell, table.rows[place], kinds, widths)) + " \\\\\n", [place])
        yield Piece("\n".join(closing) + "\n", places)


def _cell(cell: Cell, kind: str, width: int) -> str:
    if kind == "prose":
        text = _LONG_WORD.sub(lambda word: re.sub(r"/|\\_", r"\g<0>\\allowbreak{}", word[0]), latex(cell))
        return rf"\parbox[t]{{{width / 2:g}em}}{{\raggedright {text}\strut}}"
    return latex(cell)


def _widths(table: Table, kinds: Sequence[str]) -> list[int]:
    """In characters. Columns of prose share what the others leave of a line."""
    longest = [
        max((len(cells.with_range(row[index])) for row in table.rows), default=0)
        for index in range(len(kinds))
    ]
    left = _LINE - sum(width for width, kind in zip(longest, kinds, strict=True) if kind != "prose")
    prose = max(_LEAST_PROSE, left // (kinds.count("prose") or 1))
    return [prose if kind == "prose" else width for width, kind in zip(longest, kinds, strict=True)]


def _pages(table: Table, widths: Sequence[int]) -> list[list[int]]:
    """The places of the rows on each page. A table that is shrunk has more lines to a page."""
    room = _LINES_A_PAGE * max(1, sum(widths) / _LINE)
    pages: list[list[int]] = [[]]
    used = 0
    for place, row in enumerate(table.rows):
        lines = max(
            ceil(len(cells.text(cell)) / (width or 1)) for cell, width in zip(row, widths, strict=True)
        )
        if used and used + lines > room:
            pages.append([])
            used = 0
        pages[-1].append(place)
        used += lines or 1
    return pages
