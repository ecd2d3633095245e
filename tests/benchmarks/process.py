"""Runs the `oddsbook` command as a user would, and measures the whole of it."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.memory import family, peak_bytes

ROOT = Path(__file__).parents[2]
ODDSBOOK = Path(sys.executable).with_name("oddsbook")
SAMPLE_SECONDS = 0.2


class Measured(NamedTuple):
    seconds: float
    cpu_seconds: float
    memory: int  # The peaks of the process and its descendants, added up.
    output: str


def oddsbook(*arguments):
    return measure(ODDSBOOK, *arguments)


def measure(*command):
    peaks, ended = {}, threading.Event()

    def sample():
        while not ended.wait(SAMPLE_SECONDS):
            for member in family(process.pid):
                peaks[member] = peak_bytes(member) or peaks.get(member, 0)

    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=ROOT, stdout=output, stderr=output)
        sampler = threading.Thread(target=sample, daemon=True)
        sampler.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        ended.set()
        sampler.join()
        output.seek(0)
        text = output.read()
    if process.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{text}")
    # The kernel's own figure is exact for a lone process, and samples can miss its last moments.
    return Measured(seconds, usage.ru_utime + usage.ru_stime, max(sum(peaks.values()), usage.ru_maxrss * 1024), text)
