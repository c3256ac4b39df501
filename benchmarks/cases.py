"""What is timed, and beside what. A case makes its inputs only when it is run.

Other people's tools need environments of their own, and their cases are passed over without them:

    cd benchmarks/.work && python -m venv peers && python -m venv prts
    peers/bin/pip install --compile vigia-nids==1.0.4 idsdata==0.1.0 ids2eval==0.2.3 suricataparser
    prts/bin/pip install prts
"""

import gzip
import tarfile
from collections.abc import Callable
from pathlib import Path

import polars as pl

from benchmarks import inputs
from benchmarks.harness import OUT, WORK, Command, Rival, attackmap, installed, python, script, shared
from benchmarks.inputs import HUGE, LARGE, MEDIUM, MILLION, SMALL, flows, predictions

Race = tuple[Command, list[Rival]]

VIGIA_CHECKS = "dup.exact,labels.conflict,labels.taxonomy,labels.imbalance,validity,shortcut"
IDS2EVAL_MODELS = (
    *("near_duplicate_class_check", "leakage_screen", "one_rule_check", "feature_auc_ranking_check"),
    *("identity_column_flag", "port_protocol_shortcut_check", "temporal_leakage_check", "homogeneity_test"),
    *("resplit_falsification", "scenario_holdout_falsification"),
)
# The scripts of benchmarks/baselines, by the last word of their names.
SCRIPTS = {
    "pandas": "pandas",
    "polars": "bare Polars",
    "sklearn": "pandas and classification_report",
    "codes": "the same report on integer codes",
    "scipy": "scipy.stats.bootstrap",
}


def alone(*arguments: str | Path) -> Race:
    return attackmap(*arguments), []


def beside(command: list[str | Path], *scripts: str) -> Race:
    """The scripts are given the command's files."""
    files = [word for word in command if isinstance(word, Path)]
    rivals = [Rival(SCRIPTS[name.rpartition("_")[2]], script(name, *files)) for name in scripts]
    return attackmap(*command), rivals


def beside_loading_attack(command: Command) -> Race:
    packed = shared("attack/enterprise-attack-19.1.json.gz")
    bundle = inputs.made(
        "enterprise-19.1.json", lambda path: path.write_bytes(gzip.decompress(packed.read_bytes()))
    )
    load = "import sys; from mitreattack.stix20 import MitreAttackData; MitreAttackData(sys.argv[1])"
    return command, [Rival("loading MitreAttackData", python(load, bundle))]


def audit_beside_peers() -> Race:
    lint, vigia, ids2eval = (installed("peers", name) for name in ("ids-lint", "vigia", "ids2eval"))
    # ids2eval stops at a label with a single row.
    splittable = pl.scan_csv(flows(MEDIUM)).filter(pl.len().over("Label") > 1)
    path, config = inputs.made(f"flows-{MEDIUM}-splittable.csv", splittable.sink_csv), WORK / "ids2eval.yaml"
    config.write_text(
        f"dataset: {{name: cic-ids2017, raw_files: [{path.name}]}}\n"
        "schema: {label_column: Label, timestamp_column: Timestamp}\n"
        "preprocessing: {dedup: false}\n"
        f"audit: {{{', '.join(f'{check}: false' for check in IDS2EVAL_MODELS)}}}\n"
        f"output: {{dir: {OUT.name}, save_preprocessed: false}}\n"
    )
    checks = ["--profile", "cic-ids-2017", "--checks", VIGIA_CHECKS, "--report", OUT / "vigia"]
    return attackmap("audit", path), [
        Rival("ids-lint", [lint, path], exits=(0, 1)),
        Rival("vigia", [vigia, "audit", path, *checks]),
        Rival("ids2eval", [ids2eval, "run", "--config", config, "--skip-benchmark"]),
    ]


def ranges() -> Race:
    load = "import sys, numpy; truth, predicted = numpy.load(sys.argv[1]); "
    ours = "import attackmap; print(attackmap.range_precision_recall(truth, predicted))"
    theirs = "import prts; print(prts.ts_precision(truth, predicted), prts.ts_recall(truth, predicted))"
    rival = Rival("prts", [installed("prts", "python"), "-c", load + theirs, inputs.ranges()])
    return python(load + ours, inputs.ranges()), [rival]


def rules() -> Race:
    def unpack(path: Path) -> None:
        with tarfile.open(shared("sensors/rules/et-open-2023/emerging-all.rules.tar.gz")) as archive:
            path.write_bytes(archive.extractfile("emerging-all.rules").read())

    path = inputs.made("emerging-all.rules", unpack)
    parse = "import suricataparser, sys; suricataparser.parse_file(sys.argv[1])"
    return attackmap("rules", path), [
        Rival("suricataparser", [installed("peers", "python"), "-c", parse, path])
    ]


def sensor(alerts: int) -> Race:
    log, runs = inputs.eve_alerts(alerts), inputs.runs_of_alerts()
    return beside(["evaluate", "--alerts", log, "--schedule", runs], "alerts_pandas")


def label(rows: int, schedule: Path, *scripts: str) -> Race:
    return beside(["label", flows(rows), "--schedule", schedule, "--out", OUT / "labelled.csv"], *scripts)


def audit_as(form: str) -> Race:
    return beside(["audit", inputs.repacked(form, MILLION)], "audit_polars")


CASES: dict[str, Callable[[], Race]] = {
    "audit: a catalogued dataset": lambda: beside_loading_attack(attackmap("audit", "cic-ids2017")),
    "audit: the same in Python": lambda: beside_loading_attack(
        python("import attackmap; attackmap.audit('cic-ids2017')")
    ),
    "audit: 2,000 rows": lambda: beside(["audit", flows(SMALL)], "audit_pandas"),
    "audit: 200,000 rows": audit_beside_peers,
    "audit: 2.8M rows": lambda: beside(["audit", flows()], "audit_pandas", "audit_polars"),
    "audit --labels-only: 2.8M rows": lambda: beside(
        ["audit", flows(), "--labels-only"], "labels_pandas", "labels_polars"
    ),
    "audit: 1M rows of gzipped CSV": lambda: audit_as("csv.gz"),
    "audit: 1M rows of Parquet": lambda: audit_as("parquet"),
    "audit: 1M rows of JSON lines": lambda: audit_as("jsonl"),
    "compare: 2.8M rows with 200,000": lambda: beside(
        ["compare", flows(), flows(MEDIUM, "shuffled")], "leak_pandas", "leak_polars"
    ),
    "profile: 2,000 rows": lambda: beside(["profile", flows(SMALL)], "profile_pandas"),
    "profile: 2.8M rows": lambda: beside(["profile", flows()], "profile_pandas"),
    "evaluate: 2,000 rows": lambda: beside(["evaluate", predictions(SMALL)], "evaluate_sklearn"),
    "evaluate: 2.8M rows": lambda: beside(
        ["evaluate", predictions(LARGE)], "evaluate_sklearn", "evaluate_codes"
    ),
    "evaluate: 2.8M rows with scores": lambda: alone("evaluate", predictions(LARGE, "scores")),
    "evaluate: 2.8M rows with times": lambda: alone("evaluate", predictions(LARGE, "timed")),
    "evaluate: 10 models in pairs, 1M rows": lambda: beside(
        ["evaluate", inputs.ten_models(), *(f"--score=model_{n}" for n in range(10))], "pairs_scipy"
    ),
    "evaluate: 2,000 eve alerts, 200 runs": lambda: sensor(SMALL),
    "evaluate: 1M eve alerts, 200 runs": lambda: sensor(MILLION),
    "range_precision_recall: 1M points": ranges,
    "rules: all of ET Open": rules,
    "label: 1M flows, 1,000 runs": lambda: label(MILLION, inputs.runs_of_flows(1000), "label_pandas"),
    "label: 100,000 flows, 1,000 overlapping runs": lambda: label(100_000, inputs.overlapping_runs(1000)),
    "label: 100,000 flows, 10,000 overlapping runs": lambda: label(100_000, inputs.overlapping_runs(10_000)),
    "baseline: 2,000 rows": lambda: alone("baseline", flows(SMALL)),
    "baseline: 2.8M rows": lambda: alone("baseline", flows()),
    "datasets": lambda: alone("datasets"),
    "relevance": lambda: alone("relevance"),
    "plan": lambda: alone("plan"),
    "build": lambda: beside_loading_attack(attackmap("build", "--out", OUT / "site")),
}
HUGE_CASES: dict[str, Callable[[], Race]] = {
    "audit: 28M rows": lambda: alone("audit", flows(HUGE)),
    "profile: 28M rows": lambda: alone("profile", flows(HUGE)),
    "evaluate: 28M rows with times": lambda: alone("evaluate", predictions(HUGE, "timed")),
}
