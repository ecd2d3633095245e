"""Which Risk jobs are taken on, and which refused."""

from fractions import Fraction

import pytest

from oddsbook import OddsbookError
from oddsbook.budget import Budget, charge
from oddsbook.content.load import risk_content
from oddsbook.limits import RISK_GRID, WORK
from oddsbook.pages.risk.summary import rounds_page
from oddsbook.risk.battle import battle, charge_for_attack
from oddsbook.risk.needed import attackers_needed
from oddsbook.risk.round import round_odds
from oddsbook.risk.route import Territory
from oddsbook.risk.rules import Rules, Side
from oddsbook.risk.table import BattleTable
from oddsbook.risk.transitions import transitions_of


def rules(attack, defence, die="d6", bonus=()):
    return Rules(Side((die,) * attack, bonus), Side((die,) * defence))


@pytest.mark.parametrize(("attack", "defence", "die"), [(10, 10, "d6"), (6, 6, "d10"), (5, 3, "d20"), (3, 2, "d100")])
@pytest.mark.parametrize("bonus", [(), (1,), (-1,)])
def test_many_or_large_dice_are_within_the_limit(attack, defence, die, bonus):
    with Budget() as budget:
        assert sum(round_odds(attack, defence, rules(attack, defence, die, bonus)).values()) == 1
    assert budget.spent < WORK.most / 10  # That leaves room for the smaller rounds, which cost far less.


def test_every_shipped_rule_set_allows_a_thousand_a_side_and_the_largest_heatmap():
    for rule_set in risk_content(None).rule_sets.values():
        steps, side = transitions_of(rule_set.rules, 1000, 1000), RISK_GRID.most
        with Budget() as budget:
            charge_for_attack(1000, [Territory(1000, rule_set.rules)], [steps])
        assert 0 < budget.spent < WORK.most
        assert steps.check_memory(side * side, side) is None


@pytest.mark.parametrize(
    "job",
    [
        lambda: battle(30, [30], rules(3, 2)),
        lambda: BattleTable(rules(3, 2), 30, 30),
        lambda: attackers_needed(Fraction(1, 2), [Territory(30, rules(3, 2))]),
    ],
)
def test_jobs_share_the_open_budget(job):
    job()  # The rounds are now remembered, and cost nothing.
    with pytest.raises(OddsbookError, match=r"the page needs .* steps"), Budget("the page"):
        charge(WORK.most - 100)
        with Budget() as budget:
            budget.next_forecast = 0
            job()


def test_a_hopeless_job_is_refused_early():
    with pytest.raises(OddsbookError, match="steps of work"), Budget() as budget:
        rounds_page(rules(3, 2), 50)
    assert budget.spent < WORK.most / 10


@pytest.mark.parametrize(
    ("job", "unit"),
    [
        (lambda: battle(2001, [1], rules(3, 2)), "armies"),
        (lambda: battle(5, [1500, 1500], rules(3, 2)), "armies"),
        (lambda: battle(5, [1] * 101, rules(3, 2)), "territories"),
        (lambda: battle(2000, [20] * 100, rules(3, 2)), "MB"),
        (lambda: battle(50, [50], rules(50, 50)), "steps"),
        (lambda: battle(2000, [2000], rules(3, 2, "d6!")), "steps"),
        (lambda: attackers_needed(Fraction(1, 2), [Territory(2000, rules(3, 2, "d6!"))]), "steps"),
        (lambda: round_odds(10, 10, rules(10, 10, "d20", (1,))), "outcomes"),
        (lambda: BattleTable(rules(3, 2, "d6!"), 500, 500), "MB"),
    ],
)
def test_too_big_a_job_names_its_limit(job, unit):
    with pytest.raises(OddsbookError, match=f"{unit}.*; the limit is [0-9]"):
        job()
