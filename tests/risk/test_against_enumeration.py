"""Rounds, battles, routes and tables under random rules."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from oddsbook.risk.battle import attack, battle
from oddsbook.risk.needed import attackers_needed
from oddsbook.risk.round import round_odds
from oddsbook.risk.route import Territory
from oddsbook.risk.rules import Rules, Side, casualties
from oddsbook.risk.table import BattleTable
from tests.enumeration import risk

GAMES = [risk.random_game(Random(seed)) for seed in range(60)]
D6 = (1, 2, 3, 4, 5, 6)
CLASSIC = risk.Game((D6,) * 3, (D6,) * 2)
FAMILIAR = [
    CLASSIC,
    replace(CLASSIC, defender_holds_at=4),
    replace(CLASSIC, defender_dice=(D6,) * 3, attacker_matches_dice=True),
    replace(CLASSIC, defender_bonus=(-1,), clamp=(1, 6)),
    replace(CLASSIC, attacker_dice=((*D6, 7, 8), D6, D6)),
]
BATTLES = FAMILIAR + GAMES[:25]


def rules_of(game):
    def side(dice, bonus):
        return Side(tuple("d{" + ",".join(map(str, faces)) + "}" for faces in dice), bonus, game.clamp)

    return Rules(
        side(game.attacker_dice, game.attacker_bonus),
        side(game.defender_dice, game.defender_bonus),
        game.ties,
        game.attacker_matches_dice,
        game.defender_holds_at,
    )


def mean(odds, value):
    return sum(value(*outcome) * chance for outcome, chance in odds.items())


@pytest.mark.parametrize("game", FAMILIAR + GAMES)
def test_round(game):
    # A round with no bonus or holding back is worked out another way.
    plain = replace(game, attacker_bonus=(), defender_bonus=(), defender_holds_at=None)
    for each, attackers, defenders in product([game, plain], range(1, 6), range(1, 5)):
        assert round_odds(attackers, defenders, rules_of(each)) == risk.one_round(each, attackers, defenders)


@pytest.mark.parametrize(("attack", "defence"), [(10, 10), (7, 4), (3, 8)])
def test_the_two_ways_to_work_out_a_round_agree_on_many_dice(attack, defence):
    plain = Rules(Side(("d4",) * attack), Side(("d4",) * defence))
    both_raised = Rules(Side(("d4",) * attack, (1,) * attack), Side(("d4",) * defence, (1,) * defence))
    assert round_odds(attack, defence, both_raised) == round_odds(attack, defence, plain)


@pytest.mark.parametrize("game", GAMES[:20])
def test_dice_already_rolled(game):
    random = Random(0)
    for _ in range(20):
        attack = random.choices(game.attacker_dice[0], k=random.randint(1, 6))
        defence = random.choices(game.defender_dice[0], k=random.randint(1, 6))
        ranked = [
            risk.compared(attack, game.attacker_bonus, game.clamp),
            risk.compared(defence, game.defender_bonus, game.clamp),
        ]
        assert casualties(attack, defence, rules_of(game)) == risk.losses(game, *ranked)


@pytest.mark.parametrize("game", BATTLES)
def test_battle(game):
    for attackers, defenders, stop_at in product([1, 2, 3, 9], [1, 2, 7], [0, 1, 5]):
        fight = battle(attackers, [defenders], rules_of(game), stop_at)
        assert fight.ends == risk.ends(game, attackers, defenders, stop_at)


@pytest.mark.parametrize("game", BATTLES)
def test_route(game):
    for attackers, route, stop_at in [(9, (2, 1, 3), 0), (9, (1, 5), 2), (2, (1, 1, 1), 0), (6, (4,), 0)]:
        fight, odds = battle(attackers, route, rules_of(game), stop_at), risk.route(game, attackers, route, stop_at)
        conquests = tuple(sum(p for (taken, *_), p in odds.items() if taken > n) for n in range(len(route)))
        assert fight.conquests == conquests
        assert fight.win == conquests[-1]
        assert fight.attacker_losses == mean(odds, lambda _, attackers, defenders: attackers)
        assert fight.defender_losses == mean(odds, lambda _, attackers, defenders: defenders)


@pytest.mark.parametrize("game", BATTLES)
@pytest.mark.parametrize("size", [(9, 7), (2, 7), (9, 1)])
def test_table(game, size):
    def margin(attackers, defenders):
        return 3 * attackers - defenders**2

    conquests, margins = BattleTable(rules_of(game), *size), BattleTable(rules_of(game), *size, margin)
    for armies in product(range(1, size[0] + 1), range(1, size[1] + 1)):
        ends = risk.ends(game, *armies, 0)
        assert Fraction(*conquests.at(*armies)) == mean(ends, lambda _, defenders: defenders == 0)
        assert Fraction(*margins.at(*armies)) == mean(ends, margin)


@pytest.mark.parametrize("seed", range(60))
def test_a_route_with_its_own_rules_a_reserve_and_a_stop(seed):
    territories, stop_at, reserve = plan = risk.random_plan(Random(seed), BATTLES)
    route = [Territory(defenders, rules_of(game)) for defenders, game in territories]
    for attackers in (reserve + 1, 10):
        fight, odds = attack(attackers, route, stop_at, reserve), risk.endings(attackers, *plan)
        assert {end: Fraction(ways, fight.total) for end, ways in fight.endings.items()} == odds
        assert odds[fight.likeliest] == max(odds.values())
        assert fight.attackers_left == mean(odds, lambda _, left, defenders: left)
        assert fight.attacker_losses == attackers - mean(odds, lambda place, left, _: left + place - 1)
        if_won = mean(odds, lambda _, left, defenders: left * (defenders == 0))
        assert fight.attackers_left_if_won == (if_won / fight.win if fight.win else None)


def test_attackers_needed_for_any_route():
    checked = 0
    for seed, target in product(range(40), [Fraction(1, 10), Fraction(4, 5)]):
        territories, stop_at, reserve = plan = risk.random_plan(Random(seed), BATTLES)
        if fewest := risk.needed(target, *plan):
            route = [Territory(defenders, rules_of(game)) for defenders, game in territories]
            attackers, win = attackers_needed(target, route, stop_at, reserve)
            assert (attackers, Fraction(*win)) == (fewest, risk.win(fewest, *plan))
            checked += 1
    assert checked > 50


def test_a_large_battle_forward_and_backward():
    rules = rules_of(CLASSIC)
    assert battle(120, [100], rules).win == Fraction(*BattleTable(rules, 120, 100).at(120, 100))


def test_attackers_needed():
    table = BattleTable(rules_of(CLASSIC), 10, 10)
    assert table.attackers_needed(5, Fraction(1, 2)) == 5
    assert table.attackers_needed(1, Fraction(15, 36)) == 1
    assert table.attackers_needed(10, Fraction(9, 10)) is None


@pytest.mark.parametrize("game", FAMILIAR)
def test_attackers_needed_past_the_first_search(game):
    target, rules = 1 - Fraction(1, 10**9), rules_of(game)
    fewest = attackers_needed(target, [Territory(4, rules)]).attackers
    assert fewest == risk.needed(target, ((4, game),), most=200)
