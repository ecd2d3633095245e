"""Whole AnyDice programs beside dyceum, in Python and in Chromium workers."""

import sys
from statistics import geometric_mean

from tests.benchmarks import engines, twin
from tests.benchmarks.chromium import launched
from tests.benchmarks.contenders.programs import PROGRAMS
from tests.benchmarks.report import duration, table, times
from tests.benchmarks.trial import digest

DYCEUM = ("dyceum", "dyce", "lark", "optype", "typing_extensions")
HEADER = ["Program", "Python", "dyceum", "Ratio", "Browser", "dyceum", "Ratio"]
METHOD = (
    "Measured as the engines and the browser are, with dyceum under Pyodide there, and set to count exactly. "
    "All four answers are checked to be equal. The floor is 10× and the aim is 50×, by geometric mean."
)


def run(scratch):
    with twin.served(twin.prepared(scratch / "anydice", DYCEUM)) as address, launched() as browser:
        page = browser.new_page()
        page.goto(address)
        table("AnyDice programs", METHOD, HEADER, _rows(page))


def _rows(page):
    ratios = []
    for name, text in PROGRAMS.items():
        python = [engines.best(contender, f"outputs({name!r})") for contender in ("oddsbook", "dyceum")]
        starts = {"program": [], "dyceum": []}
        browser = [twin.best(page, "program", text, starts), twin.best(page, "dyceum", f"outputs({name!r})", starts)]
        if len({*(each.digest for each in python), *map(_digest, browser)} - {None}) > 1:
            sys.exit(f"The answers to {name} differ.")
        pairs = [[each.seconds for each in python], [each["seconds"] for each in browser]]
        ratios.append([theirs / ours for ours, theirs in pairs])
        yield [name, *(cell for pair, ratio in zip(pairs, ratios[-1]) for cell in (*map(duration, pair), times(ratio)))]
    yield ["Geometric mean", *(cell for each in zip(*ratios) for cell in ("", "", times(geometric_mean(each))))]


def _digest(result):
    if "failed" in result:
        sys.exit(result["failed"])
    if "ways" not in result:
        return None
    return digest([{int(outcome): int(n, 16) for outcome, n in ways} for ways in result["ways"]])
