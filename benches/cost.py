"""What a command costs."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    peak_mib: float


def cost(command: Command, folder: Path) -> Cost:
    """It counts the processes that the command waits for, and ends the benchmark if the command fails."""
    started = time.perf_counter()
    with tempfile.TemporaryFile() as log, tempfile.NamedTemporaryFile() as peak:
        # A child of this process would count this one's memory as its own.
        process = subprocess.Popen(["/usr/bin/time", "-f", "%M", "-o", peak.name, *command], cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            log.seek(0)
            sys.exit(log.read().decode()[-2000:])
        return Cost(usage.ru_utime + usage.ru_stime, wall, int(peak.read()) / 1024)
