"""How long each label's flows last, how far apart they come, and the spectrogram of their rate."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import polars as pl
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from attackmap.commands.profile.result import FLOOR_DB, Distribution, LabelInTime, Spectrogram, Spread
from attackmap.commands.profile.timed_rows import MOST_PLOTTED, Amounts, Timed, slices
from attackmap.io.timestamps import SECOND
from attackmap.knowledge.meaning import is_attack

MEASURED = {
    "duration": "Flow length",
    "forward_gap": "Mean time between packets from the source",
    "backward_gap": "Mean time between packets to the source",
}
# Two bins to a power of ten, since floods and beacons lie eight such powers apart.
EDGES_S = [0.0, *(float(f"{digit}e{power}") for power in range(-6, 5) for digit in (1, 3))]


def measured(rows: pl.DataFrame, amounts: Amounts, labels: Sequence[LabelInTime]) -> list[Distribution]:
    """Of the spans that the file gives. `rows` are in file order, as `amounts` are."""
    places = rows["place"].to_numpy()

    def by_label(pieces: Iterator[pl.Series]) -> Iterator[NDArray[np.float64]]:
        seconds, done = np.empty(len(places)), 0
        for piece in pieces:
            seconds[done : (done := done + len(piece))] = piece.to_numpy()
        return (seconds[places == place] for place in range(min(len(labels), MOST_PLOTTED)))

    return [
        _distribution(role, name, by_label(amounts[role]()), labels)
        for role, name in MEASURED.items()
        if role in amounts
    ]


def arrival_gaps(rows: pl.DataFrame, timed: Timed, labels: Sequence[LabelInTime]) -> Distribution:
    """`rows` are in time order."""
    sources = rows.get_column("@source", default=None)

    def gaps(place: int) -> NDArray[np.float64]:
        # Source and position in one number: sorting it is ten times quicker than sorting by two.
        keys = np.flatnonzero(timed.place == place)
        if sources is not None:
            for part in slices(len(keys)):
                codes = (sources.to_physical().gather(keys[part]) + 1).fill_null(0)
                keys[part] |= codes.to_numpy().astype(np.int64) << 32
            keys.sort()
        seconds = np.empty(max(len(keys) - 1, 0))
        for part in slices(len(seconds)):
            pair = keys[part.start : part.stop + 1]
            seconds[part] = np.where(
                np.diff(pair >> 32), np.nan, np.diff(timed.at[pair & 2**32 - 1]) / SECOND
            )
        return seconds

    name = "Time between rows of one label" + ("" if sources is None else " and source")
    return _distribution("arrival_gap", name, map(gaps, range(min(len(labels), MOST_PLOTTED))), labels)


def _distribution(
    id: str, name: str, by_label: Iterable[NDArray[np.float64]], labels: Sequence[LabelInTime]
) -> Distribution:
    # A value on an edge stays there even if the change of unit left it a last digit short.
    edges = np.array([*EDGES_S, np.inf]) * (1 - 1e-12)
    spreads = []
    for label, ordered in zip(labels, by_label, strict=False):
        ordered.sort()
        # Negative, infinite and missing values fall outside the edges.
        bounds = np.searchsorted(ordered, edges)
        if count := bounds[-1] - bounds[0]:
            middle = ordered[bounds[0] + (count - 1) // 2 : bounds[0] + count // 2 + 1].mean()
            spreads.append(Spread(label=label.label, median_s=float(middle), counts=np.diff(bounds).tolist()))
    return Distribution(id=id, name=name, edges_s=EDGES_S, labels=spreads)


_WINDOWS, _BANDS = 16, 16
_STANDS_OUT = 10
_FEWEST_ROWS, _FEWEST_TICKS = 20, 48
# Cycles in one window. Each of the quickest takes this many steps, so that little can alias onto it.
_FEWEST_CYCLES, _MOST_CYCLES, _STEPS_A_CYCLE = 4, 4096, 16


def spectrograms(
    timed: Timed, labels: Sequence[LabelInTime], resolution_s: float, gap_s: float
) -> list[Spectrogram]:
    """Attacks with too few rows or too few ticks of the clock have none."""
    attacks = [place for place, label in enumerate(labels) if is_attack(label)][:MOST_PLOTTED]
    tick = round(resolution_s * SECOND)
    found = []
    for place in attacks:
        at = _busiest_stretch(timed.at[timed.place == place], max(gap_s * SECOND, tick))
        if len(at) >= _FEWEST_ROWS and at[-1] - at[0] >= _FEWEST_TICKS * tick:
            found.append(_spectrogram(labels[place].label, timed.iso(at[0]), at, tick))
    return found


def _spectrogram(label: str, start: str, at: NDArray[np.int64], tick: int) -> Spectrogram:
    """Hann windows that overlap by half. A band has the power of its strongest frequency."""
    window = 2 * int(at[-1] - at[0]) / (_WINDOWS + 1)
    # No rhythm is quicker than its rows come or than two ticks. Much above that lie only its harmonics.
    rows_a_window = len(at) * 2 / (_WINDOWS + 1)
    cycles = int(min(max(1.5 * rows_a_window, _FEWEST_CYCLES), window / (2 * tick), _MOST_CYCLES))
    hop = cycles * _STEPS_A_CYCLE // 2
    counts = _counts(at, hop * (_WINDOWS + 1))
    windows, taper = sliding_window_view(counts, 2 * hop)[::hop], np.hanning(2 * hop + 1)[:-1]
    level = windows @ taper / taper.sum()
    power = np.abs(np.fft.rfft((windows - level[:, None]) * taper)[:, 1 : cycles + 1]) ** 2
    # Rows at random times would have this power at every frequency.
    chance = (windows @ taper**2)[:, None]
    beats = _steady_cycles(np.median(power, axis=0), float(np.median(chance)))
    power[power <= chance] = 0
    # Even steps on a log scale, of which one falls on the rhythm.
    ratio = cycles ** (1 / _BANDS)
    centres = (beats or 1) * ratio ** np.arange(-_BANDS, _BANDS + 1)
    centres = np.unique(centres.round().clip(1, cycles).astype(np.intp))
    bands = np.maximum.reduceat(power, np.append(0, (centres[1:] + centres[:-1]) // 2), axis=1)
    decibels = 10 * np.log10(np.maximum(bands / (bands.max() or 1), 10 ** (FLOOR_DB / 10)))
    window_s = window / SECOND
    return Spectrogram(
        label=label,
        start=start,
        rows=len(at),
        step_s=window_s / (2 * hop),
        steps=len(counts),
        times_s=(np.arange(1, _WINDOWS + 1) * window_s / 2).tolist(),
        frequencies_hz=(centres / window_s).tolist(),
        decibels=decibels.round(1).tolist(),
        period_s=float(f"{window_s / beats:.3g}") if beats else None,
    )


def _steady_cycles(power: NDArray[np.float64], chance: float) -> float | None:
    """The cycles a window of the slowest strong peak, if it stands out. Quicker ones may be its harmonics."""
    first = int(np.argmax(power * _STANDS_OUT >= power.max()))
    peak = first + int(power[first : first * 5 // 4 + 3].argmax())
    around = np.median(power[: 2 * (peak + 1)])
    if not 2 <= peak < len(power) - 1 or power[peak] <= max(_STANDS_OUT * around, chance):
        return None
    return float(np.average([peak, peak + 1, peak + 2], weights=power[peak - 1 : peak + 2]))


def _counts(at: NDArray[np.int64], steps: int) -> NDArray[np.float64]:
    """Each row is shared between its two nearest steps. Whole counts would beat against a steady rhythm."""
    counts = np.zeros(steps + 2)
    for part in slices(len(at)):
        share, step = np.modf((at[part] - at[0]) * (steps / int(at[-1] - at[0])))
        before = step.astype(np.intp)
        counts += np.bincount(before, 1 - share, len(counts)) + np.bincount(before + 1, share, len(counts))
    return counts[:steps]


def _busiest_stretch(at: NDArray[np.int64], gap: float) -> NDArray[np.int64]:
    bounds = np.concatenate([[0], np.flatnonzero(np.diff(at) > gap) + 1, [len(at)]])
    longest = int(np.diff(bounds).argmax())
    return at[bounds[longest] : bounds[longest + 1]]
