"""Synthetic inputs, made once from a seed and kept in the work folder."""

import gzip
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import numpy as np
import polars as pl

from benchmarks.harness import WORK

SMALL, MEDIUM, MILLION, LARGE = 2_000, 200_000, 1_000_000, 2_830_743
HUGE = 10 * LARGE
CHUNK = 100_000

_SPREAD = ("Max", "Min", "Mean", "Std")
_GAPS = ("Mean", "Std", "Max", "Min")
FEATURES = [
    "Flow Duration",
    *("Total Fwd Packets", "Total Backward Packets"),
    *(f"Total Length of {way} Packets" for way in ("Fwd", "Bwd")),
    *(f"{way} Packet Length {figure}" for way in ("Fwd", "Bwd") for figure in _SPREAD),
    *("Flow Bytes/s", "Flow Packets/s"),
    *(f"Flow IAT {figure}" for figure in _GAPS),
    *(f"{way} IAT {figure}" for way in ("Fwd", "Bwd") for figure in ("Total", *_GAPS)),
    *(f"{way} {flag} Flags" for flag in ("PSH", "URG") for way in ("Fwd", "Bwd")),
    *("Fwd Header Length", "Bwd Header Length", "Fwd Packets/s", "Bwd Packets/s"),
    *("Min Packet Length", "Max Packet Length"),
    *(f"Packet Length {figure}" for figure in ("Mean", "Std", "Variance")),
    *(f"{flag} Flag Count" for flag in ("FIN", "SYN", "RST", "PSH", "ACK", "URG", "CWE", "ECE")),
    *("Down/Up Ratio", "Average Packet Size", "Avg Fwd Segment Size", "Avg Bwd Segment Size"),
    *(f"{way} Avg {what}" for way in ("Fwd", "Bwd") for what in ("Bytes/Bulk", "Packets/Bulk", "Bulk Rate")),
    *(f"Subflow {way} {what}" for way in ("Fwd", "Bwd") for what in ("Packets", "Bytes")),
    *("Init_Win_bytes_forward", "Init_Win_bytes_backward", "act_data_pkt_fwd", "min_seg_size_forward"),
    *(f"{state} {figure}" for state in ("Active", "Idle") for figure in _GAPS),
]

# In the order of the week, with their published rows.
ATTACKS = {
    "FTP-Patator": 7938,
    "SSH-Patator": 5897,
    "DoS slowloris": 5796,
    "DoS Slowhttptest": 5499,
    "DoS Hulk": 231073,
    "DoS GoldenEye": 10293,
    "Heartbleed": 11,
    "Web Attack - Brute Force": 1507,
    "Web Attack - XSS": 652,
    "Web Attack - Sql Injection": 21,
    "Infiltration": 36,
    "Bot": 1966,
    "PortScan": 158930,
    "DDoS": 128027,
}
LABELS = ["BENIGN", *ATTACKS]
START = datetime(2017, 7, 3, 9, tzinfo=UTC)
_WORKDAY, _WEEK = 8 * 3600, 7 * 86_400
_TECHNIQUES = [("TA0007", "T1046"), ("TA0006", "T1110.001"), ("TA0001", "T1190"), ("TA0040", "T1498")]


def made(name: str, make: Callable[[Path], object]) -> Path:
    """The file or folder `name` of the work folder, which `make` writes if it is not there yet."""
    path = WORK / name
    if not path.exists():
        WORK.mkdir(exist_ok=True)
        partial = WORK / f"{os.getpid()}-{name}"
        make(partial)
        partial.rename(path)
    return path


def chunks(rows: int, shape: str = "plain") -> Iterator[pl.DataFrame]:
    """Flows of five working days, like CIC-IDS2017's, with a tenth repeated: `plain` or `shuffled`."""
    random = np.random.default_rng(2017)
    labels = _labels_in_time(rows, random)
    order = random.permutation(rows) if shape == "shuffled" else np.arange(rows)
    for first in range(0, rows, CHUNK):
        positions = order[first : first + CHUNK]
        count, codes = len(positions), labels[positions]
        features = pl.DataFrame(
            {
                "Destination Port": random.choice([80, 443, 53, 22, 21, 8080], count),
                "Protocol": random.choice([6, 6, 17], count),
                **{name: _feature(name, index, codes, random) for index, name in enumerate(FEATURES)},
                "Label": pl.Series(LABELS).gather(codes),
            }
        )
        repeats = (random.random(count) < 0.125) & (codes == np.roll(codes, 1))
        features = features[np.maximum.accumulate(np.where(repeats, 0, np.arange(count)))]
        identity = _identity(positions / rows, codes, random)
        leading = ["Flow ID", "Source IP", "Source Port", "Destination IP", "Destination Port", "Protocol"]
        yield identity.hstack(features).select(*leading, "Timestamp", *FEATURES, "Label")


def flows(rows: int = LARGE, shape: str = "plain") -> Path:
    """A CSV of 84 columns with a day-first, 12-hour clock."""

    def write(path: Path) -> None:
        with path.open("wb") as file:
            for index, chunk in enumerate(chunks(rows, shape)):
                chunk.write_csv(file, include_header=index == 0)

    return made(f"flows-{rows}-{shape}.csv", write)


def repacked(form: str, rows: int = LARGE) -> Path:
    """The plain flows in another form: a key of FORMS."""
    source = flows(rows)
    return made(f"flows-{rows}.{form}", lambda path: FORMS[form](source, path))


def _labels_in_time(rows: int, random: np.random.Generator) -> np.ndarray:
    """Each attack fills half of the rows of its own stretch of the week."""
    codes = np.zeros(rows, dtype=np.int64)
    sizes = [max(1, count * rows // LARGE) for count in ATTACKS.values()]
    pause = (rows - 2 * sum(sizes)) // (len(sizes) + 1)
    start = pause
    for code, size in enumerate(sizes, 1):
        codes[start + random.choice(2 * size, size, replace=False)] = code
        start += 2 * size + pause
    return codes


def _identity(progress: np.ndarray, codes: np.ndarray, random: np.random.Generator) -> pl.DataFrame:
    count = len(codes)
    worked = (progress * 5 * _WORKDAY).astype(np.int64)
    seconds = int(START.timestamp()) + worked // _WORKDAY * 86400 + worked % _WORKDAY
    inside = pl.Series([f"192.168.10.{host}" for host in range(3, 26)])
    outside = pl.Series([f"10.{host // 250}.7.{host % 250}" for host in range(15000)])
    attack = pl.Series(codes > 0)
    source = (
        pl.when(attack).then(pl.lit("172.16.0.1")).otherwise(inside.gather(random.integers(0, 23, count)))
    )
    visited = outside.gather((random.random(count) ** 4 * len(outside)).astype(np.int64))
    return pl.select(
        source.alias("Source IP"),
        pl.Series("Source Port", random.integers(1024, 65536, count)),
        pl.when(attack).then(pl.lit("192.168.10.50")).otherwise(visited).alias("Destination IP"),
        pl.from_epoch(pl.Series(seconds)).dt.strftime("%d/%m/%Y %I:%M:%S").alias("Timestamp"),
    ).with_columns(
        pl.concat_str("Source IP", "Destination IP", "Source Port", separator="-").alias("Flow ID")
    )


def _feature(name: str, index: int, codes: np.ndarray, random: np.random.Generator) -> np.ndarray:
    count = len(codes)
    if "Bulk" in name:
        return np.zeros(count, dtype=np.int64)
    if "Flag" in name:
        return (random.random(count) < 0.2).astype(np.int64)
    # Each label shifts some of the features, so that a model has something to learn.
    values = random.lognormal(4.5 + (codes * (index + 3) % 7 == 1) * 1.5, 1.5)
    if not any(word in name for word in ("Mean", "Std", "/s", "Variance", "Av")):
        return values.astype(np.int64)
    values = values.round(3)
    if name == "Flow Bytes/s":
        values[random.random(count) < 0.001] = np.inf
    return values


def _gzip(source: Path, path: Path) -> None:
    with source.open("rb") as plain, gzip.open(path, "wb", compresslevel=1) as packed:
        shutil.copyfileobj(plain, packed)


FORMS: dict[str, Callable[[Path, Path], object]] = {
    "csv.gz": _gzip,
    "parquet": lambda source, path: pl.scan_csv(source).sink_parquet(path),
    "jsonl": lambda source, path: pl.scan_csv(source).sink_ndjson(path),
}


def predictions(rows: int, shape: str = "plain") -> Path:
    """Right 97 times in 100. Other shapes: `scores` and `timed`."""

    def write(path: Path) -> None:
        random, names = np.random.default_rng(4), pl.Series(LABELS)
        weights = np.array([LARGE - sum(ATTACKS.values()), *ATTACKS.values()])
        truth = random.choice(len(names), rows, p=weights / weights.sum())
        guess = np.where(random.random(rows) < 0.97, truth, random.permutation(truth))
        frame = pl.DataFrame({"label": names.gather(truth), "prediction": names.gather(guess)})
        if shape == "scores":
            frame = frame.with_columns(score=((guess > 0) + random.random(rows)) / 2)
        if shape == "timed":
            # Each source is busy for one short spell.
            source = random.integers(0, 50, rows)
            seconds = source * (30 * 86400 / 50) + random.random(rows) * 240
            frame = frame.with_columns(
                timestamp=START.timestamp() + seconds.round(3),
                src_ip="host-" + pl.Series(source).cast(pl.String),
                dst_ip="host-" + pl.Series(random.integers(0, 2500, rows)).cast(pl.String),
            )
        frame.write_csv(path)

    return made(f"predictions-{rows}-{shape}.csv", write)


def ten_models() -> Path:
    """A million rows with the scores of model_0 to model_9."""

    def write(path: Path) -> None:
        random, rows = np.random.default_rng(5), pl.read_csv(predictions(MILLION), columns=["label"])
        shared = random.normal(size=MILLION) + 3 * (rows["label"] != "BENIGN").to_numpy()
        scores = {f"model_{n}": 1 / (1 + np.exp(2 - shared - random.normal(size=MILLION))) for n in range(10)}
        rows.with_columns(**scores).write_csv(path, float_precision=6)

    return made("ten-models.csv", write)


def ranges() -> Path:
    """A million points of truth and of predictions, with 5,000 ranges each."""

    def write(path: Path) -> None:
        random = np.random.default_rng(2018)
        edges = np.zeros((2, MILLION), dtype=np.int64)
        for side in edges:
            side[random.choice(len(side), 2 * 5000, replace=False)] = 1
        with path.open("wb") as file:
            np.save(file, edges.cumsum(axis=1) % 2)

    return made("ranges.npy", write)


def _schedule(name: str, runs: Iterable[tuple[datetime, timedelta, str, str]]) -> Path:
    """From each run's start, length, attacker and victim."""
    rows = [
        (f"r{n}", start, start + length, *hosts, *_TECHNIQUES[n % len(_TECHNIQUES)])
        for n, (start, length, *hosts) in enumerate(runs)
    ]
    columns = ["run", "start", "end", "attacker", "victim", "tactic", "technique"]
    return made(name, pl.DataFrame(rows, columns, orient="row").write_csv)


def runs_of_flows(count: int) -> Path:
    """Runs spread over the five working days, from the inside hosts to the host that they visit most."""

    def run(number: int) -> tuple[datetime, timedelta, str, str]:
        day, seconds = divmod(number * 5 * _WORKDAY // count, _WORKDAY)
        start = START.replace(tzinfo=None) + timedelta(days=day, seconds=seconds)
        return start, timedelta(seconds=4 * _WORKDAY // count), f"192.168.10.{3 + number % 23}", "10.0.7.0"

    return _schedule(f"schedule-{count}.csv", map(run, range(count)))


def overlapping_runs(count: int) -> Path:
    """Each takes in every host for five days."""
    starts = (START.replace(tzinfo=None) + timedelta(seconds=n * 3600 // count) for n in range(count))
    return _schedule(f"overlapping-{count}.csv", ((at, timedelta(days=5), "any", "any") for at in starts))


def runs_of_alerts() -> Path:
    """200 runs in a week."""
    step, length = timedelta(seconds=_WEEK // 200), timedelta(minutes=10)
    runs = ((START + n * step, length, f"192.0.2.{n % 5}", f"10.0.0.{n % 20}") for n in range(200))
    return _schedule("runs.csv", runs)


def eve_alerts(count: int) -> Path:
    return made(f"eve-{count}.json", lambda path: _write_eve(count, path))


def _write_eve(count: int, path: Path) -> None:
    """Synthetic alerts with the keys of Suricata's, of which a third are between hosts of the runs."""
    dice = Random(0)
    with path.open("w") as file:
        for number in range(count):
            time = (START + timedelta(seconds=number * _WEEK / count)).strftime("%Y-%m-%dT%H:%M:%S.%f+0000")
            hosts = [f"192.0.2.{dice.randrange(5)}", f"10.0.0.{dice.randrange(20)}"]
            if number % 3:
                hosts[0] = f"198.51.{dice.randrange(200)}.{dice.randrange(250)}"
            dice.shuffle(hosts)
            sid = 2_000_000 + int(dice.expovariate(1 / 40))
            rule = {
                "action": "allowed",
                "gid": 1,
                "signature_id": sid,
                "rev": 3,
                "signature": f"Synthetic rule {sid}",
            }
            rule |= {"category": "Misc activity", "severity": 3, "metadata": {"created_at": ["2020_01_01"]}}
            event = {
                "timestamp": time,
                "flow_id": dice.getrandbits(50),
                "in_iface": "eth0",
                "event_type": "alert",
            }
            event |= {"src_ip": hosts[0], "src_port": dice.randrange(1024, 65536), "dest_ip": hosts[1]}
            event |= {"dest_port": 80, "proto": "TCP", "alert": rule, "app_proto": "http"}
            event["flow"] = {"pkts_toserver": 4, "pkts_toclient": 3, "bytes_toserver": 508, "start": time}
            print(json.dumps(event, separators=(",", ":")), file=file)
