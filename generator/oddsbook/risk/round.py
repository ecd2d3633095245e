"""The exact outcome of one roll of the dice."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod
from operator import ge, gt
from typing import TypeAlias

from oddsbook import limits
from oddsbook.dice import combine
from oddsbook.dice.pools import EveryDie, Kind, face_by_face, faces_downward, placements
from oddsbook.dice.roll import recall
from oddsbook.errors import OddsbookError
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


def round_steps(attack_dice: int, defence_dice: int, rules: Rules) -> float:
    """An estimate of the work of one round."""
    sides = [(rules.attacker, attack_dice), (rules.defender, defence_dice)]
    kinds = [[(recall(text).size, n) for text, n in Counter(side.dice[:dice]).items()] for side, dice in sides]
    faces = [max(size.outcomes for size, _ in side) for side in kinds]
    pairs = min(attack_dice, defence_dice)
    moves = [prod((n + 1) * (n + 2) // 2 for _, n in side) for side in kinds]
    if _needs_ranks(rules):
        rolls = [combine.multisets(_relevant(side, dice, pairs), n) for (side, dice), n in zip(sides, faces)]
        return prod(rolls) * (6 + pairs) + sum(rolls) * 100 + sum(faces) * sum(moves) * 50
    states = [prod(n + 1 for _, n in side) for side in kinds]
    return max(faces) * (moves[0] * states[1] + moves[1] * states[0]) * (pairs + 20)


@lru_cache(maxsize=512)
def _dice_odds(attack_dice: int, defence_dice: int, rules: Rules) -> Mapping[Losses, Fraction]:
    limits.WORK.check(round_steps(attack_dice, defence_dice, rules), "one round")
    ways = (_by_ranked_rolls if _needs_ranks(rules) else _by_faces)(attack_dice, defence_dice, rules)
    total = sum(ways.values())
    best_first = sorted(ways, key=lambda losses: losses.attacker - losses.defender)
    return {losses: Fraction(ways[losses], total) for losses in best_first}


def _needs_ranks(rules: Rules) -> bool:
    return any(rules.attacker.bonus) or any(rules.defender.bonus) or rules.defender_holds_at is not None


def _by_faces(attack_dice: int, defence_dice: int, rules: Rules) -> Mapping[Losses, int]:
    """Go down the faces, placing the dice that show each. Whichever side fills a rank first wins it."""
    pairs = min(attack_dice, defence_dice)
    dice = (attack_dice, defence_dice)
    kinds = [_clamped_kinds(side, n) for side, n in zip((rules.attacker, rules.defender), dice)]
    # Keyed by the dice that each side has left; then ways by the ranks that the attacker has won.
    states = {tuple(tuple(n for _, n in side) for side in kinds): {0: 1}}
    for face in faces_downward(kinds[0] + kinds[1]):
        for mover in (0, 1) if rules.ties == "attacker" else (1, 0):
            onward: dict[tuple[Ranked, ...], dict[int, int]] = defaultdict(lambda: defaultdict(int))
            choices = {left: list(placements(kinds[mover], left, face)) for left in {s[mover] for s in states}}
            for state, by_wins in states.items():
                filled = max(attack_dice - sum(state[0]), defence_dice - sum(state[1]))
                for left, weight in choices[state[mover]]:
                    won = max(0, min(attack_dice - sum(left), pairs) - filled) if mover == 0 else 0
                    target = onward[(left, state[1]) if mover == 0 else (state[0], left)]
                    for wins, ways in by_wins.items():
                        target[wins + won] += ways * weight
            states = onward
    (by_wins,) = states.values()
    return {Losses(pairs - wins, wins): ways for wins, ways in by_wins.items()}


def _clamped_kinds(side: Side, dice: int) -> list[Kind]:
    return [(combine.apply(die, side.clamped), times) for die, times in side.kinds(dice)]


def _by_ranked_rolls(attack_dice: int, defence_dice: int, rules: Rules) -> Mapping[Losses, int]:
    """A bonus by rank can reorder the dice, so compare each sorted attack with each sorted defence."""
    pairs = min(attack_dice, defence_dice)
    beats = ge if rules.ties == "attacker" else gt
    defences = {dice: _ranked_rolls(rules.defender, dice, pairs) for dice in {1, defence_dice}}
    branches = []
    for attack, weight in _ranked_rolls(rules.attacker, attack_dice, pairs).items():
        dice = 1 if rules.defender_holds(attack) else defence_dice
        by_wins = [0] * (min(pairs, dice) + 1)
        for defence, ways in defences[dice].items():
            by_wins[sum(map(beats, attack, defence))] += ways
        branches.append((weight, {Losses(min(pairs, dice) - won, won): n for won, n in enumerate(by_wins) if n}))
    return combine.mixed(branches)


def _relevant(side: Side, dice: int, pairs: int) -> int:
    """How many of the highest dice can end up in a pair: a penalty may sink one below the next."""
    return min(dice, pairs + len(side.bonus))


def _ranked_rolls(side: Side, dice: int, pairs: int) -> Mapping[Ranked, int]:
    """Ways by a side's dice as they are compared, cut to those that get a partner."""
    highest = face_by_face(side.kinds(dice), range(_relevant(side, dice, pairs)), EveryDie())
    return combine.relabelled(highest, lambda faces: side.ranked(faces)[:pairs])
