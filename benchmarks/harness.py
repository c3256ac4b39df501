"""How one whole process is timed."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
WORK = HERE / ".work"
# Emptied before each run, so that none starts from what another has cached.
OUT = WORK / "out"
SHARED = HERE.parents[1] / "shared"

Command = Sequence[str | Path]

# A child's peak memory starts from its parent's, so each command is started by this small, fresh one.
_LAUNCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
seconds = time.perf_counter() - start
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([seconds, peak, done.returncode, done.stderr.decode(errors="replace")[-2000:]]))
"""


@dataclass
class Rival:
    name: str
    command: Command
    exits: tuple[int, ...] = (0,)


@dataclass
class Timing:
    seconds: float
    mb: float


class Unavailable(Exception):
    """A case needs something that this machine lacks."""


def attackmap(*arguments: str | Path) -> Command:
    return [Path(sys.executable).with_name("attackmap"), *arguments]


def python(code: str, *arguments: str | Path) -> Command:
    """A snippet in a fresh interpreter, which finds `arguments` in sys.argv."""
    return [sys.executable, "-c", code, *arguments]


def script(name: str, *arguments: str | Path) -> Command:
    """A script of benchmarks/baselines."""
    return [sys.executable, HERE / "baselines" / f"{name}.py", *arguments]


def installed(environment: str, program: str) -> Path:
    """A program in a virtual environment of the work folder."""
    if not (path := WORK / environment / "bin" / program).exists():
        raise Unavailable(f"benchmarks/.work/{environment} has no {program}: see benchmarks/cases.py")
    return path


def shared(path: str) -> Path:
    if not (SHARED / path).exists():
        raise Unavailable(f"../shared/{path} is absent")
    return SHARED / path


def measure(command: Command, exits: tuple[int, ...] = (0,)) -> Timing:
    """Wall time and peak resident memory of one run, in the work folder."""
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir(parents=True)
    # What an earlier run wrote would otherwise go to disk on this one's time.
    os.sync()
    # An installed program runs from compiled bytecode.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    report = subprocess.run(launcher, capture_output=True, check=True, cwd=WORK, env=environment)
    seconds, peak, status, errors = json.loads(report.stdout)
    if status not in exits:
        raise RuntimeError(f"{' '.join(map(str, command))} exited {status}:\n{errors}")
    return Timing(seconds, peak / 1e6)
