"""The options of `evaluate`: how to read results, and how to judge them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from attackmap.analysis.options import TIME, EpisodeOptions
from attackmap.commands.evaluate.result import DEFAULT_TARGET
from attackmap.commands.label.options import TIMES, ScheduleOptions
from attackmap.core.errors import AttackmapError, option
from attackmap.core.names import split_names
from attackmap.core.numbers import finite_number
from attackmap.core.options import PROPER_SHARE, SECONDS, SHARE, Bounds, Option, Options, declared
from attackmap.io.options import INPUT, ReadOptions
from attackmap.knowledge.base import KnowledgeOptions

# In `min_recall`, this stands for each tactic that was tested.
EVERY_TACTIC = "all"
USUAL_FPR = 0.01
_MODELS, _JUDGING, _SENSOR = "Models", "Judging", "Sensor"


class ClassNames(list[str]):
    """Names in order from 0, or as "number=name". `columns` has the classes of `predict_proba`."""

    columns: Sequence[str] = ()


def _class_names(classes: Any) -> ClassNames:
    """Also from a scikit-learn encoder, a fitted estimator, or a pair of both."""
    if isinstance(classes, ClassNames):
        return classes
    if isinstance(classes, Mapping):
        return ClassNames(f"{number}={name}" for number, name in classes.items())
    if classes is None or isinstance(classes, str):
        return ClassNames(classes.split(",") if classes else ())
    given = classes if isinstance(classes, tuple) else (classes,)
    if not any(hasattr(one, "fit") for one in given):
        return ClassNames(map(str, classes))
    names = ClassNames()
    for one in given:
        if not hasattr(one, "classes_"):
            raise AttackmapError(
                f"The {type(one).__name__} in classes= has no classes_.", fix="Fit it first."
            )
        own = list(map(str, one.classes_))
        if hasattr(one, "predict"):
            names.columns = own
        else:
            names += own
    return names


def _least_recalls(given: Any) -> dict[str, float]:
    """From a share, a dict, or texts such as "early=0.8" and "90%"."""
    if given is None or isinstance(given, Mapping):
        bounds = dict(given or {})
    elif isinstance(given, str | list | tuple):
        bounds = dict(map(_least_recall, split_names(given)))
    else:
        bounds = {EVERY_TACTIC: given}
    for share in bounds.values():
        SHARE.require("min_recall", share)
    return bounds


def _least_recall(text: str) -> tuple[str, float]:
    name, _, written = text.rpartition("=")
    if (share := finite_number(written.removesuffix("%"))) is None:
        raise AttackmapError(f"{option('min_recall')} cannot be {text!r}.", fix="Write it like early=0.8.")
    return name.strip() or EVERY_TACTIC, share / 100 if written.endswith("%") else share


@dataclass(frozen=True, kw_only=True)
class ResultOptions(Options):
    """The user's word on what a file leaves open.

    Once arrays have become columns, the first five are names.
    """

    truth: Annotated[
        Any,
        Option(
            "The ground truth: a column, or in Python an array.",
            "COLUMN",
            INPUT,
            flags=("--truth", "--label-column"),
        ),
    ] = None
    predicted: Annotated[
        Any,
        Option(
            "The predictions: a column, or in Python an array. Several, or a dict, compare models.",
            "COLUMN",
            INPUT,
            repeated=True,
        ),
    ] = None
    score: Annotated[
        Any,
        Option(
            "The attack score, for curves or a threshold; as the predictions.", "COLUMN", INPUT, repeated=True
        ),
    ] = None
    time: Annotated[
        Any, Option("The rows' timestamps, under an unusual name or as an array.", "COLUMN", TIME)
    ] = None
    run: Annotated[
        Any, Option("Which run of an attack each row belongs to: a column, or an array.", "COLUMN", INPUT)
    ] = None
    threshold: Annotated[
        float | None,
        Option(
            "Flag from this score on; 0.5 for probabilities.",
            "SCORE",
            INPUT,
            Bounds("a number", -1e300, 1e300),
        ),
    ] = None
    low_is_attack: Annotated[
        bool | None,
        Option("Which way the scores run.", panel=INPUT, flags=("--low-is-attack/--high-is-attack",)),
    ] = None
    classes: Annotated[
        Any,
        Option(
            "The names of classes 0, 1, ..., or as 1=A,2=B. In Python also an encoder, a fitted estimator "
            "or both.",
            "A,B",
            INPUT,
            parse=_class_names,
        ),
    ] = None
    benign: Annotated[Sequence[str], Option("Your own name for the benign class.", "NAME", INPUT)] = ()
    binary: Annotated[
        bool | None,
        Option(
            "Whether the model only flags, or names attacks.", panel=INPUT, flags=("--binary/--multi-class",)
        ),
    ] = None
    truth_in: Annotated[
        Literal["rows", "columns"] | None, Option("Where a matrix has the truth.", panel=INPUT)
    ] = None
    recall: Annotated[Sequence[str], Option("The recall in a table by class.", "COLUMN", INPUT)] = ()
    key: Annotated[
        str | None, Option("The column that matches predictions to the dataset's rows.", "COLUMN", INPUT)
    ] = None
    by: Annotated[
        Sequence[str],
        Option("The column that tells the models of one file apart.", "COLUMN", _MODELS),
    ] = ()
    pool: Annotated[
        bool, Option("Join each model's files, folds and seeds into one result.", panel=_MODELS)
    ] = False


@dataclass(frozen=True, kw_only=True)
class RangeOptions(Options):
    """The three choices of range-based precision and recall."""

    alpha: Annotated[
        float, Option("The part of range recall that any overlap earns.", "SHARE", TIME, SHARE)
    ] = 0.0
    cardinality: Annotated[
        Literal["one", "reciprocal"], Option("Reciprocal punishes broken ranges.", panel=TIME)
    ] = "one"
    bias: Annotated[
        Literal["flat", "front", "middle", "back"], Option("Which part of a range counts most.", panel=TIME)
    ] = "flat"


@dataclass(frozen=True, kw_only=True)
class JudgingOptions(RangeOptions, EpisodeOptions):
    """The choices that an evaluation's figures and gates depend on."""

    target: Annotated[
        float, Option("The recall that counts as detected.", "SHARE", _JUDGING, PROPER_SHARE)
    ] = DEFAULT_TARGET
    fpr: Annotated[
        float | None,
        Option(
            "The false-positive rate at which to compare scores: 0.01, or the least that all models can "
            "reach.",
            "SHARE",
            _JUDGING,
            SHARE,
        ),
    ] = None
    min_recall: Annotated[
        Any,
        Option(
            "Fail below this recall: of a stage, a tactic or, without a name, each tested one.",
            "NAME=SHARE",
            _JUDGING,
            repeated=True,
            parse=_least_recalls,
        ),
    ] = None
    max_fpr: Annotated[
        float | None, Option("Fail above this false-positive rate.", "SHARE", _JUDGING, SHARE)
    ] = None
    max_false_alerts: Annotated[
        float | None,
        Option("Fail above this many false alerts a day.", "NUMBER", _JUDGING, Bounds("a number", 0)),
    ] = None
    window: Annotated[
        float,
        Option(
            "The window, in seconds, for consistency and ranges.",
            "SECONDS",
            TIME,
            SECONDS._replace(least=1e-6),
        ),
    ] = 60.0

    @property
    def fixed_fpr(self) -> float:
        return USUAL_FPR if self.fpr is None else self.fpr


def _several(given: Any) -> list[Any]:
    return [] if given is None else list(given) if isinstance(given, list | tuple) else [given]


@dataclass(frozen=True, kw_only=True)
class SensorOptions(ScheduleOptions):
    alerts: Annotated[
        Any,
        Option(
            "A Suricata, Snort or Zeek log, or a folder of one sensor's logs. Repeat it to compare sensors.",
            "FILE|DIR",
            _SENSOR,
            repeated=True,
            parse=_several,
            file="read",
        ),
    ] = None
    schedule: Annotated[
        Any, Option("What was run, as for label: the truth for the alerts.", "FILE|DIR", _SENSOR, file="read")
    ] = None
    rules: Annotated[
        Any,
        Option(
            "The sensor's rules, to set each technique's rules beside its runs and alerts.",
            "PATH",
            _SENSOR,
            repeated=True,
            parse=_several,
            file="read",
        ),
    ] = None
    sensor_off: Annotated[
        Sequence[str],
        Option("A run or a period that the sensor did not watch. Repeatable.", "RUN|FROM..TO", _SENSOR),
    ] = ()
    alerts_timezone: Annotated[
        str | None, Option("The zone of the alerts' times, if it differs from the truth's.", "ZONE", TIMES)
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        own = [one.name for one in declared(SensorOptions) if one not in declared(ReadOptions)]
        if not self.alerts and (given := [name for name in own if _is_given(getattr(self, name))]):
            raise AttackmapError(f"{option(given[0])} is for a sensor.", fix=f"Add {option('alerts')}.")


def _is_given(value: object) -> bool:
    return bool(value) if isinstance(value, list | tuple | dict | float | int) else value is not None


@dataclass(frozen=True, kw_only=True)
class EvaluateOptions(KnowledgeOptions, JudgingOptions, ResultOptions, SensorOptions):
    name: Annotated[
        Sequence[str], Option("The model's name in the report; one for each.", "TEXT", _MODELS)
    ] = ()
    train: Annotated[
        Any,
        Option(
            "The training data, to tell seen attacks from unseen: as for audit, or in Python its labels.",
            "TARGET",
            _MODELS,
            file="read",
        ),
    ] = None
    validation: Annotated[
        Any,
        Option(
            "Scores with their truth, from which to take thresholds. In Python also a pair (truth, scores).",
            "FILE",
            _MODELS,
            repeated=True,
            file="read",
        ),
    ] = None
    paper: Annotated[
        str | Path | None,
        Option(
            "Write a paper's table, figure and methods into this folder.", "DIR", "Output", file="written"
        ),
    ] = None
    category: Annotated[
        str | None,
        Option("The model's category (see `attackmap coverage`), to explain its gaps.", "CATEGORY", _MODELS),
    ] = None
