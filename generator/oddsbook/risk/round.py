"""The exact outcome of one roll of the dice."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from flint import fmpz_poly

from oddsbook import limits
from oddsbook.budget import Budget, ForecastLoop, charge, product_steps, spread
from oddsbook.counting import combine
from oddsbook.counting.parts import Placing, Rolled, kind_of
from oddsbook.errors import OddsbookError
from oddsbook.ratio import estimated
from oddsbook.risk.rules import Losses, Rules, Side

Ranked: TypeAlias = tuple[int, ...]


def check_armies(attackers: int, defenders: int) -> None:
    if attackers < 1:
        raise OddsbookError(f"there are {attackers} attackers that can roll. An attack needs at least one.")
    if defenders < 1:
        raise OddsbookError(f"there are {defenders} defenders. A territory holds at least one.")
    limits.ARMIES.check(max(attackers, defenders), "the battle")


def round_odds(attackers: int, defenders: int, rules: Rules) -> Mapping[Losses, Fraction]:
    """The chance of each result when these armies roll once, best for the attacker first."""
    check_armies(attackers, defenders)
    if not rules.may_attack(attackers, defenders):
        return {Losses(0, 0): Fraction(1)}
    return _dice_odds(rules.attacker.rolls(attackers), rules.defender.rolls(defenders), rules)


def every_round(rules: Rules, attack_dice: int, defence_dice: int) -> dict[tuple[int, int], Mapping[Losses, Fraction]]:
    """The round for each number of dice a side, from 1 v 1 up to these."""
    dice = list(product(range(1, attack_dice + 1), range(1, defence_dice + 1)))
    with Budget("working out every round"), ForecastLoop(spread(dice), "Roll fewer or smaller dice.") as each:
        rounds = {pair: round_odds(*pair, rules) for pair in each}
    return {pair: rounds[pair] for pair in dice}


@lru_cache(maxsize=512)
def _dice_odds(attack_dice: int, defence_dice: int, rules: Rules) -> Mapping[Losses, Fraction]:
    with Budget("one round"):
        ways = (_by_ranked_rolls if _depends_on_ranks(rules) else _by_faces)(attack_dice, defence_dice, rules)
    total = sum(ways.values())
    best_first = sorted(ways, key=lambda losses: losses.attacker - losses.defender)
    is_cut = rules.is_cut(attack_dice, defence_dice)
    return {losses: estimated(Fraction(ways[losses], total), is_cut) for losses in best_first}


def _depends_on_ranks(rules: Rules) -> bool:
    return any(rules.attacker.bonus) or any(rules.defender.bonus) or rules.defender_holds_at is not None


def _by_faces(attack_dice: int, defence_dice: int, rules: Rules) -> Mapping[Losses, int]:
    """Go down the faces, placing the dice that show each. Whichever side fills a rank first wins it."""
    pairs = min(attack_dice, defence_dice)
    sides = [_clamped(rules.attacker, attack_dice), _clamped(rules.defender, defence_dice)]
    bits = sum(side.bits for side in sides)
    faces = sorted({face for side in sides for face in side.faces}, reverse=True)
    # Keyed by the dice that each side has left; then ways by the ranks that the attacker has won.
    states = {tuple(side.start for side in sides): {0: 1}}
    with ForecastLoop(list(product(faces, (0, 1) if rules.ties == "attacker" else (1, 0)))) as turns:
        for face, side_index in turns:
            onward: dict[tuple[Ranked, ...], dict[int, int]] = defaultdict(lambda: defaultdict(int))
            choices = {left: sides[side_index].moves(left, face) for left in {state[side_index] for state in states}}
            each = product_steps(bits / 2, bits / 4)
            charge(sum(len(choices[state[side_index]]) * (12 + len(wins) * each) for state, wins in states.items()))
            for state, by_wins in states.items():
                filled = max(attack_dice - sum(state[0]), defence_dice - sum(state[1]))
                for left, _, weight in choices[state[side_index]]:
                    won = max(0, min(attack_dice - sum(left), pairs) - filled) if side_index == 0 else 0
                    target = onward[(left, state[1]) if side_index == 0 else (state[0], left)]
                    for wins, ways in by_wins.items():
                        target[wins + won] += ways * weight
            states = onward
    (by_wins,) = states.values()
    return {Losses(pairs - wins, wins): ways for wins, ways in by_wins.items()}


def _clamped(side: Side, dice: int) -> Placing:
    kinds = [kind_of(combine.apply(die, side.clamped), times) for die, times in side.kinds(dice)]
    return Placing(Rolled(kinds, range(dice)))


def _by_ranked_rolls(attack_dice: int, defence_dice: int, rules: Rules) -> Mapping[Losses, int]:
    """A bonus by rank can reorder the dice, so set the sorted attacks against the sorted defences."""
    pairs = min(attack_dice, defence_dice)
    by_reply: dict[int, dict[Ranked, int]] = defaultdict(dict)
    for attack, ways in _ranked_rolls(rules.attacker, attack_dice, pairs).items():
        by_reply[1 if rules.defender_holds(attack) else defence_dice][attack] = ways
    branches = []
    for dice, attacks in by_reply.items():
        defences = {roll: fmpz_poly([n]) for roll, n in _ranked_rolls(rules.defender, dice, pairs).items()}
        charge(12 * _comparisons(attacks, defences))
        by_wins = enumerate(_ways_by_wins(attacks, defences, rules).coeffs())
        losses = {Losses(min(pairs, dice) - won, won): int(n) for won, n in by_wins if n}
        branches.append((sum(attacks.values()), losses))
    return combine.mixed(branches)


def _comparisons(attacks: Collection[Ranked], defences: Collection[Ranked]) -> int:
    """How often `_ways_by_wins` sets a die against what is left of a defence."""
    ranks = range(len(next(iter(defences))))
    return sum(len({a[: rank + 1] for a in attacks}) * len({d[rank:] for d in defences}) for rank in ranks)


def _ways_by_wins(attacks: Mapping[Ranked, int], defences: Mapping[Ranked, fmpz_poly], rules: Rules) -> fmpz_poly:
    """Ways as a polynomial in the ranks that the attacker wins.

    Attacks with the same highest die settle that rank together, after which defences that differ only there merge.
    """
    if () in defences:
        return defences[()] * sum(attacks.values())
    by_highest: dict[int, dict[Ranked, int]] = defaultdict(dict)
    for attack, ways in attacks.items():
        by_highest[attack[0]][attack[1:]] = ways
    total = fmpz_poly()
    for face, lower_dice in by_highest.items():
        onward: dict[Ranked, fmpz_poly] = defaultdict(fmpz_poly)
        for defence, so_far in defences.items():
            onward[defence[1:]] += so_far.left_shift(1) if rules.beats(face, defence[0]) else so_far
        total += _ways_by_wins(lower_dice, onward, rules)
    return total


def _dice_that_can_pair(side: Side, dice: int, pairs: int) -> int:
    """How many of the highest dice can end up in a pair: a bonus may lift one, and a penalty may sink one."""
    return min(dice, max(len(side.bonus), pairs + sum(amount < 0 for amount in side.bonus)))


def _ranked_rolls(side: Side, dice: int, pairs: int) -> Mapping[Ranked, int]:
    """Ways by a side's dice as they are compared, cut to those that get a partner."""
    relevant = _dice_that_can_pair(side, dice, pairs)
    placing = Placing(Rolled([kind_of(*each) for each in side.kinds(dice)], range(relevant)))
    limits.OUTCOMES.check(combine.multisets(relevant, min(len(die.ways) for die, _ in side.kinds(dice))))
    each = 4 + product_steps(placing.bits / 2, placing.bits / 2)
    unfinished: dict[Ranked, dict[Ranked, int]] = {placing.start: {(): 1}}  # By the dice left, then by those placed.
    finished: dict[Ranked, int] = defaultdict(int)
    for face in reversed(placing.faces):
        onward: dict[Ranked, dict[Ranked, int]] = defaultdict(lambda: defaultdict(int))
        for left, rolls in unfinished.items():
            for after, (showing,), weight in placing.moves(left, face):
                charge(len(rolls) * each)
                target = onward[after] if any(after) else finished
                for roll, ways in rolls.items():
                    target[roll + (face,) * showing] += ways * weight
        unfinished = onward
        limits.OUTCOMES.check(len(finished) + sum(map(len, onward.values())))
    charge(len(finished) * (15 + 4 * relevant))
    return combine.relabelled(finished, lambda roll: side.ranked(roll)[:pairs])
