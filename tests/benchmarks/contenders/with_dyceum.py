"""dyceum, set to count exactly."""

import warnings

from dyceum.anydice import run

from tests.benchmarks.contenders.programs import PROGRAMS

EXACT = 'set "dyceum: calculation precision" to "exact"\n'

warnings.simplefilter("ignore")  # It calls itself experimental.
run("output 1")  # Its parser is built on first use, which belongs with the imports.


def outputs(name):
    return [odds for _, odds in run(EXACT + PROGRAMS[name])]


def plain(answer):
    return answer
