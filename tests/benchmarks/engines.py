"""Every job in `jobs`, by every contender."""

import json
import signal
import subprocess
import sys
from typing import NamedTuple

from tests.benchmarks.jobs import EVERYDAY, GENERAL, HEADLINE, LANGUAGE, VALUES
from tests.benchmarks.process import ROOT
from tests.benchmarks.report import duration, size, table, times

CAP_SECONDS = 30
RUNS = 5
ENOUGH_SECONDS = 1  # A formulation that has had this long is not run again.
NAMES = {"oddsbook": "Oddsbook", "flint": "bare FLINT", "python": "plain Python"}
HEADER = ["Job", "Contender", "Formulation", "Time", "Peak memory", "Time ÷ Oddsbook's", "Floor, aim"]
METHOD = (
    f"Each time is the first call in a fresh process, imports excluded: the best of up to {RUNS} processes, with a cap "
    f"of {CAP_SECONDS} s. Where a peer has several formulations, its fastest is shown. Memory is the whole process's. "
    "All finished answers to a job are checked to be equal. Oddsbook's times include parsing and the budget. "
    "They end with every count as a Python int, except that `distribution` leaves a sum as a FLINT polynomial, as bare "
    "FLINT does. Risk counts are over a common denominator, not in lowest terms. A ratio is to the job's first row."
)


class Result(NamedTuple):
    seconds: float
    memory: int | None  # None if it ran into the cap.
    digest: str | None
    code: str


def run(_scratch):
    table("Engines", METHOD, HEADER, _rows(HEADLINE))
    table(
        "Everyday rolls", "Measured in the same way. The floor is 1× and the aim is 5×.", HEADER[:-1], _rows(EVERYDAY)
    )
    table("Pools, cards and rules", "Measured in the same way.", HEADER[:-1], _rows(LANGUAGE))
    table(
        "Pools as values, records, loops and sweeps", "The floor is 1× and the aim is 10×.", HEADER[:-1], _rows(VALUES)
    )
    table("Mixed, lowest and weighted dice", "Measured in the same way.", HEADER[:-1], _rows(GENERAL))


def _rows(jobs):
    for job in jobs:
        results = [[best(entry.contender, code) for code in entry.formulations] for entry in job.entries]
        if len({result.digest for each in results for result in each} - {None}) > 1:
            sys.exit(f"The answers to {job.name} differ: {results}")
        ours = results[0][0]
        for place, (entry, each) in enumerate(zip(job.entries, results)):
            fastest = min(each, key=lambda result: result.seconds)
            over = "" if fastest.digest else "over "
            yield [
                "" if place else job.name,
                NAMES.get(entry.contender, entry.contender),
                f"`{fastest.code}`",
                over + duration(fastest.seconds),
                size(fastest.memory) if fastest.memory else "",
                over + times(fastest.seconds / ours.seconds) if place else "",
                *[entry.target] * (jobs is HEADLINE),
            ]


def best(contender, code):
    results = []
    while len(results) < RUNS and sum(result.seconds for result in results) < ENOUGH_SECONDS:
        results.append(_trial(contender, code))
    return min(results, key=lambda result: result.seconds)


def _trial(contender, code):
    command = [sys.executable, "-m", "tests.benchmarks.trial", contender, code, str(CAP_SECONDS)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode == -signal.SIGALRM:
        return Result(CAP_SECONDS, None, None, code)
    if done.returncode:
        sys.exit(f"{contender} failed on {code}:\n{done.stderr}")
    return Result(**json.loads(done.stdout), code=code)
