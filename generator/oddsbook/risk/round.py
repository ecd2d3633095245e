"""The exact outcome of one roll of the dice."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import TypeAlias

from flint import fmpz_poly

from oddsbook import limits
from oddsbook.dice import combine
from oddsbook.dice.pools import EveryDie, Kind, face_by_face, faces_downward, placements
from oddsbook.dice.roll import recall
from oddsbook.dice.size import either
from oddsbook.dice.steps import face_by_face_steps, product_steps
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
    faces = [either([size for size, _ in side], 0).outcomes for side in kinds]
    pairs = min(attack_dice, defence_dice)
    if _needs_ranks(rules):
        ranks = [_relevant(side, dice, pairs) for side, dice in sides]
        rolls = sum(combine.multisets(dice, n) * (100 + 10 * dice) for dice, n in zip(ranks, faces))
        sorting = sum(face_by_face_steps(side, range(dice), 1, 1) for side, dice in zip(kinds, ranks))
        meetings = sum(
            combine.multisets(rank + 1, faces[0]) * combine.multisets(pairs - rank, faces[1]) for rank in range(pairs)
        )
        return rolls + sorting + meetings * 12
    moves = [prod((n + 1) * (n + 2) // 2 for _, n in side) for side in kinds]
    states = [prod(n + 1 for _, n in side) for side in kinds]
    bits = sum(size.bits * n for side in kinds for size, n in side)
    each = 16 + pairs * product_steps(bits, bits / 4) / 2
    return max(faces) * (moves[0] * states[1] + moves[1] * states[0]) * each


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
    """A bonus by rank can reorder the dice, so set the sorted attacks against the sorted defences."""
    pairs = min(attack_dice, defence_dice)
    by_reply: dict[int, dict[Ranked, int]] = defaultdict(dict)
    for attack, ways in _ranked_rolls(rules.attacker, attack_dice, pairs).items():
        by_reply[1 if rules.defender_holds(attack) else defence_dice][attack] = ways
    branches = []
    for dice, attacks in by_reply.items():
        defences = {roll: fmpz_poly([n]) for roll, n in _ranked_rolls(rules.defender, dice, pairs).items()}
        by_wins = enumerate(_wins(attacks, defences, rules).coeffs())
        losses = {Losses(min(pairs, dice) - won, won): int(n) for won, n in by_wins if n}
        branches.append((sum(attacks.values()), losses))
    return combine.mixed(branches)


def _wins(attacks: Mapping[Ranked, int], defences: Mapping[Ranked, fmpz_poly], rules: Rules) -> fmpz_poly:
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
        total += _wins(lower_dice, onward, rules)
    return total


def _relevant(side: Side, dice: int, pairs: int) -> int:
    """How many of the highest dice can end up in a pair: a bonus may lift one, and a penalty may sink one."""
    return min(dice, max(len(side.bonus), pairs + sum(amount < 0 for amount in side.bonus)))


def _ranked_rolls(side: Side, dice: int, pairs: int) -> Mapping[Ranked, int]:
    """Ways by a side's dice as they are compared, cut to those that get a partner."""
    highest = face_by_face(side.kinds(dice), range(_relevant(side, dice, pairs)), EveryDie())
    return combine.relabelled(highest, lambda faces: side.ranked(faces)[:pairs])
