"""The grids in a console log, a notebook, a README or a paper."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from attackmap.commands.evaluate.results.grid import TITLE_WITHIN, Cells, Grid, holds_number
from attackmap.core.names import fold
from attackmap.core.numbers import is_missing
from attackmap.knowledge.columns import column_names

_REPORT_HEADING = ["precision", "recall", "f1-score", "support"]
_PRINTED_ARRAY = re.compile(r"\[\s*((?:\[[-+\d\s.,eE]+\][\s,]*)+)\]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
# R Markdown marks each line of a chunk's output as Markdown marks a heading.
_KNITTED = re.compile(r"(?m)(?:^ *#[#>](?: .*)?\r?\n){3,}")
# Figures, warnings, progress, and what Python prints for a plot or below a series.
_NO_TITLE = re.compile(r"\d\.\d|: \d+$|^<.*>$|dtype: |[Ww]arn|\.\.\.|…")
# Any line may precede a table. A title is set off by signs, says that it is one, or is a name of a few words.
_TITLE = re.compile(
    r"(?i)^[-=#*_]|[:=*]$|report|result|evaluation|performance|\b(model|experiment|fold)[ \d]*:"
    r"|^[\w+-]+( [\w()+-]+){0,2}$"
)
# A matrix may say beside each count which outcome it is.
_OUTCOME = re.compile(r"^[TF][PN] ?[=:](?=[ *]*\d)|(?<=[\d*]) ?\([TF][PN]\)$")
# Lines in a row that may interrupt a report, such as warnings.
_MOST_INTERRUPTING = 4

# More lines of one width are the steps of a log.
_MOST_PRINTED = 300
# A LaTeX argument, with up to two levels of braces inside it.
_ARGUMENT = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_TABULAR = re.compile(rf"(?:[*x]\}}\s*{_ARGUMENT}|\}})(?:\[\w\])?\s*{_ARGUMENT}")
# Commands whose first argument is not part of a cell's text, and footnote marks.
_UNSEEN = re.compile(
    r"\\(?:c(?:mid)?(?:line|rule)|\w*color|rotatebox|cite\w*|ref|label|caption|footnote|tnote|[hv]space"
    rf"|multirow(?:\[\w\])?{_ARGUMENT})(?:\[[^\]]{{0,40}}\]|\(\w*\))?{_ARGUMENT}|\^(?:{_ARGUMENT}|\*)"
)
_SPANNING = re.compile(rf"\\multicolumn\{{(\d\d?)\}}{_ARGUMENT}({_ARGUMENT})")


def grids_in_text(text: str) -> Iterator[Grid]:
    text = _KNITTED.sub(lambda block: re.sub("(?m)^ *#[#>] ?", "", block[0]), text)
    text = _COLOUR.sub("", text)
    lines = text.replace("\xa0", " ").splitlines()
    # numpy.savetxt parts its numbers with blanks, and starts its header with a hash.
    spaced = [line.split() for line in lines if line.strip() and not line.startswith("#")]
    if spaced and all(len(row) == len(spaced) > 1 and all(map(holds_number, row)) for row in spaced):
        yield Grid(spaced, certain=True)
        return
    reports = list(_reports(lines))
    yield from reports
    frames = list(_printed_frames(lines))
    headings = {fold("".join(grid.rows[0])) for grid in frames}
    frames += [grid for grid in _ruled_tables(lines) if fold("".join(grid.rows[0])) not in headings]
    for grid in (*_markdown(lines), *_latex("\n".join(lines)), *frames):
        # A report that pandas printed is a frame too.
        if not (reports and grid.rows and _heads_a_report(" ".join(grid.rows[0]))):
            yield grid
    for found in _PRINTED_ARRAY.finditer(text):
        cells = [row.replace(",", " ").split() for row in re.findall(r"\[([^\]]*)\]", found[1])]
        # In a table of models, the row's first cell says whose matrix it is.
        before = text[max(found.start() - 1000, 0) : found.start()].rpartition("\n")[2]
        yield Grid(cells, before.partition(",")[0][:60] if before.endswith(',"') else "", bare=True)


def _heads_a_report(line: str) -> bool:
    return "f1-score" in line and "|" not in line and line.split()[-4:] == _REPORT_HEADING


def _reports(lines: list[str]) -> Iterator[Grid]:
    """Each of scikit-learn's classification reports.

    A row with a cell that is no number is kept, to be refused.
    """
    summaries = column_names().results.summaries
    for start in [place for place, line in enumerate(lines) if _heads_a_report(line)]:
        # A logger may put the time before every line.
        stamp = re.sub(r"\d", r"\\d", re.escape(lines[start].rpartition("precision")[0].rstrip()))
        rows: Cells = []
        others = 0
        for line in (lines[place] for place in range(start + 1, len(lines))):
            fields = re.sub(f"^{stamp}", "", line).strip().rsplit(None, 4)
            is_row = len(fields) == 5 and sum(holds_number(one) or is_missing(one) for one in fields[1:]) > 2
            ended = bool(rows) and fold(rows[-1][0]) in summaries[1:]
            if (
                _heads_a_report(line)
                or others > _MOST_INTERRUPTING
                or (ended and fields and fold(fields[0]) not in summaries)
            ):
                break
            rows += [fields] if is_row else []
            others = 0 if is_row else others + bool(fields)
        is_whole = any(fold(row[0]) in summaries for row in rows)
        notes = [] if is_whole else ["The report ends without its averages. Was it cut off?"]
        yield Grid(
            [["", *_REPORT_HEADING], *rows], _title_above(lines, start), True, line=start + 1, notes=notes
        )


def _title_above(lines: list[str], place: int) -> str:
    for line in map(str.strip, reversed(lines[max(place - TITLE_WITHIN, 0) : place])):
        # Any title above the end of another table is that table's.
        if re.search(r"\bavg\b|\]\]|(\s[\d.]+\s*){3}$", line[-200:]):
            break
        words = re.sub(r"(?i)(classification.report|confusion.matrix)( for| of)?", "", line).split()
        title = re.sub(r"^\(([^()]*)\)$", r"\1", " ".join(words).strip(" =#*-_:[]").lstrip("> "))
        if re.search(r"[^\W\d]", title) and _TITLE.search(line) and not _NO_TITLE.search(title):
            return title[:60]
    return ""


def _markdown(lines: list[str]) -> Iterator[Grid]:
    """Each table goes by the heading of its section."""
    title = caption = ""
    for piped, run in groupby(map(str.strip, lines), lambda line: line.startswith(("|", "+-", "+="))):
        if piped:
            rows = (line[1:].removesuffix("|").split("|") for line in run)
            filled = (row for row in rows if "".join(row).strip(" :-=+"))
            cells = [[_OUTCOME.sub("", cell.strip(" *`")).strip(" *") for cell in row] for row in filled]
            yield Grid(cells, title, caption=caption)
        else:
            above = [line for line in run if line]
            title = [title, *(line.strip("# *")[:60] for line in above if line.startswith("#"))][-1]
            caption = above[-1] if above and above[-1].startswith(("#", "**")) else ""


def _latex(text: str) -> Iterator[Grid]:
    if "\\begin{" not in text:
        return
    for floating in re.split(r"\\(?:begin|end)\{table\*?\}", re.sub(r"(?<!\\)%.*", "", text)):
        caption = re.search(rf"\\caption({_ARGUMENT})", floating)
        for tabular in re.split(r"\\begin\{(?:tabular|longtable)", floating)[1:]:
            body, closed, _ = tabular.partition("\\end{")
            if closed and (opening := _TABULAR.match(body)):
                body = _UNSEEN.sub("", body[opening.end() :])
                body = _SPANNING.sub(lambda found: found[2] + "&" * (int(found[1]) - 1), body)
                rows = re.split(r"\\\\(?:\[[^\]]{0,40}\])?|\\tabularnewline", body)
                grid = [[_without_markup(cell) for cell in re.split(r"(?<!\\)&", row)] for row in rows]
                title = _without_markup(caption[1]) if caption else ""
                yield Grid(grid, title[:60], caption=title)


def _without_markup(latex: str) -> str:
    latex = re.sub(r"\\[,; ]|~", " ", latex.replace("\\pm", "±"))
    return " ".join(re.sub(r"\\[a-zA-Z]+|[\\{}$]", "", latex).split())


def _printed_frames(lines: list[str]) -> Iterator[Grid]:
    """A frame that is wider than the console goes on below, and a backslash says so."""
    widths = [len(line.removesuffix("\\").rstrip()) for line in lines] + [0, 0]
    start, title = 0, ""
    left: Cells = []
    while start < len(lines):
        # The name of the rows' side has a short line of its own.
        first = end = start + 1 + (0 < widths[start + 1] < widths[start])
        while widths[start] and widths[end] == widths[start]:
            end += 1
        grid = _aligned(lines[start], lines[first:end]) if 1 < end - first <= _MOST_PRINTED else None
        if grid and _is_whole(grid, first > start + 1, "".join(lines[end : end + 1])):
            grid[1:1] = [[line.strip()] for line in lines[start + 1 : first]]
            if len(left) == len(grid):
                grid = [before + row[1:] for before, row in zip(left, grid, strict=True)]
            else:
                title = _title_above(lines, start)
            left = grid if lines[start].endswith("\\") else []
            if not left:
                yield Grid(grid, title, indexed=True)
            start = end
        else:
            start = max(start + 1, end - 1) if first == start + 1 else start + 1


def _ruled_tables(lines: list[str]) -> Iterator[Grid]:
    """A heading, a line of dashes, and rows of a name and as many numbers, however they are aligned."""
    for place, rule in enumerate(lines[1:], 1):
        if not re.fullmatch(r"\s*[-=─]{3}[-=─\s]*", rule):
            continue
        heading = re.split(r"\s{2,}|\t", lines[place - 1].strip())
        rows = (
            line.strip().rsplit(None, len(heading) - 1) for line in lines[place + 1 : place + _MOST_PRINTED]
        )
        body = list(takewhile(lambda row: len(row) > 1 and all(map(holds_number, row[1:])), rows))
        if len(body) > 1 and all(len(row) == len(heading) for row in body):
            yield Grid([heading, *body], _title_above(lines, place - 1))


def _is_whole(grid: Cells, names_its_side: bool, following: str) -> bool:
    """A line that is out of step must not cut a table's heading or its last rows off."""
    corner, *names = grid[0]
    is_row = bool(corner) and all(holds_number(re.split("[=:]", name)[-1]) for name in names)
    return (names_its_side or not is_row) and len(_number_ends(following)) < len(names)


def _aligned(heading: str, body: list[str]) -> Cells | None:
    """Names hold blanks, so columns are told by their right edges."""
    edges = {found.end() for found in re.finditer(r"\S+", heading)}
    for line in body:
        if "\t" in line or not (edges := edges & _number_ends(line)):
            return None
    cuts = sorted(edges)
    if texts := _text_edges(heading[: cuts[0]], [line[: cuts[0]] for line in body]):
        # pandas numbers the rows, under no heading.
        numbered = heading[0] == " " and all(re.match(r"\d+ ", line[: texts[0]]) for line in body)
        lines = (
            [re.sub(r"^\d+", lambda found: " " * len(found[0]), line) for line in body] if numbered else body
        )
        return [[line[low:high] for low, high in pairwise([0, *texts, *cuts])] for line in (heading, *lines)]
    corner, gap, name = re.sub(r"^ ", "   ", heading[: cuts[0]]).rpartition("  ")
    if not gap:
        # R leaves a single blank between the name of the rows' side and the first class.
        corner, _, name = name.rpartition(" ")
    starts = [[corner.strip(), name], *(line[: cuts[0]].rsplit(None, 1) for line in body)]
    return [
        [*start, *(line[low:high] for low, high in pairwise(cuts))]
        for start, line in zip(starts, [heading, *body], strict=True)
    ]


def _text_edges(heading: str, body: list[str]) -> list[int]:
    """Where columns of text end before the first number, if they are aligned to the right as numbers are."""
    ends = [found.end() for found in re.finditer(r"\S+", heading)][:-1]
    edges = [end for end in ends if all(line[end - 1] != " " == line[end] for line in body)]
    return edges if edges and all(len(line[edges[-1] :].split()) == 1 for line in body) else []


def _number_ends(line: str) -> set[int]:
    """Where the numbers end that close a line, after the name that opens it."""
    ends = set()
    for found in reversed(list(re.finditer(r"\S+", line))[1:]):
        if not holds_number(found[0]) and found[0] != "NaN":
            break
        ends.add(found.end())
    return ends
