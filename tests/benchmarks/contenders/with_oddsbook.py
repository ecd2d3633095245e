"""Oddsbook. Its times include reading the notation and charging the budget."""

from oddsbook import distribution, stats_chance  # noqa: F401
from oddsbook.anydice.program import run
from oddsbook.language.roll import Roll, work_out_all
from oddsbook.language.sweeps import rolls_of
from oddsbook.risk.battle import battle
from oddsbook.risk.rules import Rules, Side
from oddsbook.risk.table import BattleTable
from tests.benchmarks.contenders.programs import PROGRAMS
from tests.benchmarks.contenders.questions import MINIMUMS

# Given as data, as the peers' rules are, so that no contender reads a file.
CLASSIC = Rules(Side(("d6",) * 3), Side(("d6",) * 2))


def ways(text):
    """Every count as a Python int, which is what the peers deliver. With no named rules, so that it reads no file."""
    return Roll(text).distribution.ways


def joint(text):
    return Roll(text).result.ways


def swept(text):
    rolls = rolls_of(text)
    work_out_all(rolls[:1])
    return [roll.distribution.ways for roll in rolls]


def outputs(name):
    return [output.distribution.ways for output in run(PROGRAMS[name]).outputs]


def chances():
    return [stats_chance(minimums) for minimums in MINIMUMS]


def end_states(armies):
    return battle(armies, [armies], CLASSIC).stages[-1].ways


def win_table(size):
    return BattleTable(CLASSIC, size, size)


def plain(answer):
    if isinstance(answer, BattleTable):
        return [answer.at(a, d) for a in range(1, answer.attackers + 1) for d in range(1, answer.defenders + 1)]
    return getattr(answer, "ways", answer)
