"""What a command costs."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]

METER = [sys.executable, "-I", "-S", str(Path(__file__).with_name("meter.py").resolve())]


class Cost(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    peak_mib: float


def logged(log: Path, wall_seconds: float) -> Cost:
    """The CPU time of all programs in a meter's log, and the peak of the largest."""
    cpu, peaks = zip(*(map(float, line.split()) for line in log.read_text().splitlines()))
    return Cost(sum(cpu), wall_seconds, max(peaks) / 1024)


def cost(command: Command, folder: Path) -> Cost:
    """It counts the processes that the command waits for, and ends the benchmark if the command fails."""
    with tempfile.NamedTemporaryFile() as log:
        started = time.perf_counter()
        run = subprocess.run([*METER, log.name, *command], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        wall = time.perf_counter() - started
        if run.returncode != 0:
            sys.exit(run.stdout[-2000:].decode(errors="replace"))
        return logged(Path(log.name), wall)
