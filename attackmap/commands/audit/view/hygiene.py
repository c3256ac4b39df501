"""Faults of the rows and columns, and what cleaning would do to the balance."""

from collections.abc import Iterator
from operator import attrgetter

from attackmap.commands.audit.hygiene.result import Hygiene, RevealedLabel, ShortcutFeature
from attackmap.commands.audit.result import Audit
from attackmap.commands.audit.view.cells import tactic_link
from attackmap.commands.audit.view.labels import error_list
from attackmap.core.phrases import counted, listed, percent
from attackmap.report.blocks import (
    Block,
    Bullets,
    Cell,
    Column,
    Inline,
    Number,
    Section,
    Table,
    Text,
    rows_column,
)
from attackmap.report.cells import moment


def sections(audit: Audit) -> list[Section]:
    hygiene = audit.hygiene
    if hygiene is None:
        return []
    blocks: list[Block] = [Text(hygiene.verdict), Bullets(list(findings(audit, hygiene)))]
    if any(tactic.clean_rows < tactic.rows for tactic in hygiene.tactics):
        blocks.append(_cleaning(audit, hygiene))
    if hygiene.extractor_faults:
        blocks.append(error_list(hygiene.extractor_faults))
    found = [Section("hygiene", "Hygiene", blocks)]
    for id, title, tables in (
        (
            "row-faults",
            "Faults by tactic and label",
            [_by_tactic(audit, hygiene), _by_label(audit, hygiene), _conflicts(hygiene)],
        ),
        ("column-faults", "Faults by column", [_columns(hygiene), _shortcuts(hygiene), _strongest(hygiene)]),
        ("label-times", "When each label occurs", [_spans(audit, hygiene)]),
    ):
        if filled := [table for table in tables if table.rows]:
            found.append(Section(id, title, filled, detail=True))
    return found


def findings(audit: Audit, hygiene: Hygiene) -> Iterator[Inline]:
    for shortcut in hygiene.give_aways[:4]:
        yield _shortcut(shortcut)
    if others := [shortcut.column for shortcut in hygiene.give_aways[4:]]:
        yield f"More columns that give labels away: {listed(others, most=3)}."
    if hygiene.conflicts:
        worst = hygiene.conflicts[0]
        rows = counted(hygiene.conflicting_rows, audit.row_unit)
        yield f"Same features under another label: {rows}, most of all {listed(worst.labels, most=3)}."
    if hygiene.non_finite_cells:
        columns = listed((one.column for one in hygiene.non_finite_columns), most=3)
        yield f"Empty, NaN or infinite: {counted(hygiene.non_finite_cells, 'cell')}, in {columns}."
    if hygiene.impossible_rows:
        columns = listed((one.column for one in hygiene.impossible_columns), most=3)
        yield f"Impossible values: {counted(hygiene.impossible_rows, audit.row_unit)}, in {columns}."
    for title, names in (
        ("Constant columns", hygiene.constant_columns),
        ("Columns with equal values", [" = ".join(names) for names in hygiene.repeated_columns]),
        ("Named twice in the header", hygiene.repeated_names),
        ("Names padded with blanks", hygiene.padded_names),
        ("Not features, so drop them before training", hygiene.identifier_columns),
    ):
        if names:
            yield f"{title}: {listed(names, most=4)}."
    if hygiene.near_duplicates is not None:
        found = sorted(hygiene.near_duplicates, key=lambda one: -one.rows / one.sampled)
        shares = [f"{percent(one.rows / one.sampled)} of {one.label}" for one in found if one.rows]
        yield f"Near duplicates among the distinct rows sampled: {listed(shares, most=4) or 'none'}."
    if order := hygiene.row_order:
        changes = f"The label changes {counted(order.changes, 'time')} from row to row"
        changes += f", against {order.shuffled_changes:,.0f} if shuffled"
        yield changes + (
            ": rows lie in blocks, so a split by position divides labels." if order.in_blocks else "."
        )


def _shortcut(shortcut: ShortcutFeature) -> str:
    named = listed((one.label for one in shortcut.labels), most=2) or "which rows are attacks"
    return f"{shortcut.column} is a shortcut feature: by itself it predicts {named}."


def _cleaning(audit: Audit, hygiene: Hygiene) -> Table:
    left = any(tactic.clean_rows for tactic in hygiene.tactics)
    rows: list[list[Cell]] = [
        [
            tactic_link(audit, tactic.id),
            Number(tactic.duplicate_rows / tactic.rows),
            *map(Number, (tactic.share, tactic.distinct_share, tactic.clean_share if left else None)),
            Number(tactic.clean_rows, "count"),
        ]
        for tactic in hygiene.tactics
    ]
    columns: list[str | Column] = [
        "Tactic",
        "Duplicates",
        "Share",
        "Distinct",
        "Clean",
        rows_column(audit.row_unit, "Clean {}", minor=True),
    ]
    return Table(
        "cleaning", columns, rows, "Share as shipped, without duplicates, and without any faulty row"
    )


_FAULTS = ("Duplicates", "Conflicting", "Non-finite", "Impossible", Column("Clean", minor=True))
# A row's size, then its figure under each of _FAULTS.
_counts = attrgetter(
    "rows", "duplicate_rows", "conflicting_rows", "non_finite_cells", "impossible_rows", "clean_rows"
)


def _by_tactic(audit: Audit, hygiene: Hygiene) -> Table:
    rows: list[list[Cell]] = [
        [
            tactic_link(audit, one.id),
            *(Number(count, "count") for count in _counts(one)),
            listed(one.given_away_by, most=3) or None,
        ]
        for one in hygiene.tactics
    ]
    return Table(
        "tactic-hygiene",
        ["Tactic", rows_column(audit.row_unit), *_FAULTS, Column("Shortcut features", minor=True)],
        rows,
    )


def _by_label(audit: Audit, hygiene: Hygiene) -> Table:
    rows: list[list[Cell]] = [[one.label, *_counts(one)] for one in hygiene.labels]
    return Table("label-hygiene", ["Label", rows_column(audit.row_unit), *_FAULTS], rows)


def _conflicts(hygiene: Hygiene) -> Table:
    rows: list[list[Cell]] = [[listed(one.labels), one.rows] for one in hygiene.conflicts]
    return Table("conflicts", ["Labels with the same features", "Rows"], rows)


def _columns(hygiene: Hygiene) -> Table:
    rows: list[tuple[str, str, int | None]] = [
        *((one.column, "empty or NaN", one.missing) for one in hygiene.non_finite_columns if one.missing),
        *((one.column, "infinite", one.infinite) for one in hygiene.non_finite_columns if one.infinite),
        *((one.column, one.rule, one.cells) for one in hygiene.impossible_columns),
        *((name, "constant", None) for name in hygiene.constant_columns),
        *((name, f"equal to {names[0]}", None) for names in hygiene.repeated_columns for name in names[1:]),
        *((name, "named twice", None) for name in hygiene.repeated_names),
    ]
    return Table("columns", ["Column", "Fault", "Cells"], rows)


def _shortcuts(hygiene: Hygiene) -> Table:
    rows: list[list[Cell]] = [
        [shortcut.column, shortcut.kind, one.label, Number(one.accuracy), _usual_value(one)]
        for shortcut in hygiene.give_aways
        for one in shortcut.labels
    ]
    columns: list[str | Column] = [
        "Column",
        Column("Kind", minor=True),
        "Predicts",
        "Balanced accuracy",
        "Usual value",
    ]
    return Table(
        "give-aways",
        columns,
        rows,
        "Shortcut features: columns that tell a label from benign rows by themselves",
    )


def _usual_value(label: RevealedLabel) -> str | None:
    return label.address if label.value is None else f"{label.value:.10g}"


def _strongest(hygiene: Hygiene) -> Table:
    rows: list[list[Cell]] = [
        [one.column, one.kind, Number(one.accuracy), Number(one.auc, "decimal")]
        for one in hygiene.strongest_columns
    ]
    caption = "The columns that best tell attacks from benign rows by themselves"
    return Table("strongest", ["Column", "Kind", "Balanced accuracy", "AUC"], rows, caption)


def _spans(audit: Audit, hygiene: Hygiene) -> Table:
    rows: list[list[Cell]] = [
        [one.label, moment(one.first), moment(one.last), Number(one.span_share), label.active_minutes]
        for one, label in zip(hygiene.labels, audit.labels, strict=True)
        if one.first and one.last
    ]
    return Table("spans", ["Label", "First", "Last", "Of the capture", "Active minutes"], rows)
