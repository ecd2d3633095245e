"""Questions at the terminal, as whole processes."""

import sys
from statistics import median

from tests.benchmarks.process import ODDSBOOK, measure
from tests.benchmarks.report import duration, size, table

QUESTIONS = {"dice 3d6": 21, "dice 10000d6": 3, "risk battle 10 10": 7, "risk battle 1000 1000": 3}  # And their runs.


def run(_scratch):
    table(
        "Commands",
        "From starting the process to its exit, imports and printing included. Bytecode is already compiled.",
        ["Command", "Best", "Median", "Peak memory"],
        _rows(),
    )


def _rows():
    for question, runs in QUESTIONS.items():
        yield _row(f"oddsbook {question}", [ODDSBOOK, *question.split()], runs)
    yield _row('python -c "import flint"', [sys.executable, "-c", "import flint"], 21)


def _row(name, command, runs):
    measure(*command)  # Compiles the bytecode.
    results = [measure(*command) for _ in range(runs)]
    seconds = [result.seconds for result in results]
    return [f"`{name}`", duration(min(seconds)), duration(median(seconds)), size(max(r.memory for r in results))]
