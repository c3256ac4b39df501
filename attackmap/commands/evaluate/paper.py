"""The table, the figure and the methods paragraph of a paper."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from attackmap.commands.evaluate.comparison import cut_at
from attackmap.commands.evaluate.result import Evaluation, GroupResult, ModelComparison
from attackmap.commands.evaluate.view.cells import interval_of, per_day, points, share
from attackmap.commands.evaluate.view.recalls import interval_plot
from attackmap.core.atomic_write import atomic_write
from attackmap.core.errors import AttackmapError
from attackmap.core.phrases import counted, listed, percent
from attackmap.report import figures
from attackmap.report.blocks import Cell, Chart, Table
from attackmap.report.latex import latex, latex_float

TEXT, FIGURE = "attackmap.tex", "attackmap-recall.pdf"
_HEADER = r"% Needs \usepackage{booktabs,graphicx}. \input this file, and add its folder to \graphicspath."


def write_paper(document: Evaluation | ModelComparison, folder: Path) -> None:
    comparison = document if isinstance(document, ModelComparison) else None
    models = document.models if isinstance(document, ModelComparison) else [document]
    if any(model.headline.tactic_mean is None for model in models) or (
        comparison and not comparison.comparable
    ):
        raise AttackmapError(
            "A paper's table needs results of one dataset and one kind of recall, whose labels name tactics.",
            fix="Evaluate them apart, against the dataset's attack names.",
        )
    at_fpr = bool(comparison and comparison.fixed_fpr is not None)
    first = models[0]
    subject = f"{first.judged_on.title()} recall by ATT&CK tactic" + (
        f" on {first.dataset_name}" if first.dataset_name else ""
    )
    caption = f"{subject}{', with 95% intervals' * (first.rows is not None)}."
    caption += f" {cut_at(comparison)}." if comparison else ""
    parts = [
        rf"\paragraph{{Evaluation method.}} {latex(' '.join(_methods(models, comparison)))}" + "\n",
        latex_float(_recall_table(models, at_fpr), caption, "tab:attackmap-recall"),
        *_pair_table(comparison),
        "\n".join(
            [
                r"\begin{figure}",
                r"\centering",
                rf"\includegraphics[width=\linewidth,height=0.45\textheight,keepaspectratio]{{{FIGURE}}}",
                rf"\caption{{{latex(caption)}}}",
                r"\label{fig:attackmap-recall}",
                "\\end{figure}\n",
            ]
        ),
    ]
    drawn = figures.draw(Chart("recall", subject, interval_plot(models, at_fpr)), "pdf")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise AttackmapError(f"cannot be made a folder: {error.strerror}.", file=str(folder)) from error
    for name, content in ((FIGURE, drawn), (TEXT, "\n".join([_HEADER, *parts]).encode())):
        with atomic_write(folder / name) as stream:
            stream.write(content)


def _recall_table(models: Sequence[Evaluation], at_fpr: bool) -> Table:
    first = models[0]
    rows: list[list[Cell]] = []
    for groups in zip(
        *([*model.tactics, *model.stages, *model.by_training] for model in models), strict=False
    ):
        if any(group.recall is not None for group in groups):
            name = groups[0].name + " stages" * (groups[0] in first.stages)
            recalls = (interval_of(group, at_fpr) for group in groups)
            support = None if first.by_runs else _shared([one.support for one in groups])
            rows.append([name, support, _runs(groups), *recalls])
    means = [model.headline.tactic_mean_at_fpr if at_fpr else model.headline.tactic_mean for model in models]
    rates = [
        model.curves.reached_fpr if at_fpr and model.curves else model.false_positive_rate for model in models
    ]
    rows.append(["Mean over tactics", "", "", *map(share, means)])
    if not first.by_runs:
        rows.append(["False-positive rate", "", "", *(share(rate, 2) for rate in rates)])
    if any(model.sensor for model in models):
        rows.append(
            ["False alerts a day", "", "", *(per_day(model.false_alerts_per_day) for model in models)]
        )
    heads = [
        "Tactic",
        first.row_unit.capitalize(),
        f"{first.trial.title()}s",
        *(model.model for model in models),
    ]
    kept = [place for place in range(len(heads)) if any(row[place] not in (None, "") for row in rows)]
    return Table("recall", [heads[place] for place in kept], [[row[place] for place in kept] for row in rows])


def _runs(groups: Sequence[GroupResult]) -> int | None:
    return _shared([group.runs for group in groups])


def _shared(counts: list[int | None]) -> int | None:
    return counts[0] if len(set(counts)) == 1 else None


def _pair_table(comparison: ModelComparison | None) -> list[str]:
    if comparison is None or not comparison.pairs:
        return []
    rows: list[list[Cell]] = [
        [pair.first, pair.second, points(pair), *map(points, pair.stages)] for pair in comparison.pairs
    ]
    stages = [f"{stage.id.title()} stages" for stage in comparison.pairs[0].stages]
    caption = f"First minus second in points of recall, with paired 95% intervals. {cut_at(comparison)}."
    table = Table("pairs", ["First", "Second", "Mean over tactics", *stages], rows)
    return [latex_float(table, caption, "tab:attackmap-pairs")]


def _methods(models: Sequence[Evaluation], comparison: ModelComparison | None) -> Iterator[str]:
    first = models[0]
    yield (
        f"Labels were mapped to the tactics of MITRE ATT&CK {first.attack_version} with attackmap "
        f"{first.attackmap_version} (knowledge base {first.knowledge_version}). Its own mappings are "
        "model-labelled, except where a dataset's authors gave ATT&CK labels. A label counts in full under "
        "each "
        "tactic of its primary mapping."
    )
    caught = "flagged as any attack" if first.judged_on == "detection" else "given their own label"
    caught = "alerted: an alert between their hosts fell in their window" if first.by_runs else caught
    yield f"Recall is the share of a tactic's {first.row_unit} that were {caught}."
    if first.rows is None:
        yield "The results have no row counts, so labels weigh alike and there are no intervals."
    elif first.trial == "row":
        yield f"Intervals are Wilson's, and take {first.row_unit} as independent, so may be too narrow."
    else:
        yield f"Intervals are Wilson's for the effective number of attack {first.trial}s, not of rows."
    if repeated := [f"{model.model} ({len(model.repeats)})" for model in models if model.repeats]:
        yield f"Figures pool the seeds or folds of {listed(repeated)}. A row tested again counts once."
    if comparison:
        yield f"Models are compared {cut_at(comparison).replace('At', 'at', 1)}."
    if comparison and comparison.pairs:
        yield (
            f"Differences have paired intervals by {first.trial}, with Agresti and Min's adjustment. They "
            "take "
            "the thresholds as given, and are not corrected for the number of pairs."
        )
    if unmapped := [label.label for label in first.labels if label.state and not label.reading]:
        yield f"{counted(len(unmapped), 'attack label')} had no mapping and count under no tactic."
    if untested := [tactic.name for tactic in first.tactics if tactic.recall is None]:
        yield f"There is no recall for {listed(untested, 'or')}."
    for model in models[:1] if not comparison else ():
        for stage in model.stages:
            if (
                stage.recall is not None
                and stage.recall_min is not None
                and stage.recall_max != stage.recall_min
            ):
                span = f"{percent(stage.recall_min)} to {percent(stage.recall_max or 0)}"
                yield f"Over all listed mappings, recall on the {stage.id} stages runs from {span}."
