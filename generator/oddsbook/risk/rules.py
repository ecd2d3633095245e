"""The rules of a Risk battle, as data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, NamedTuple

from oddsbook.counting.distribution import Distribution
from oddsbook.counting.intervals import Interval
from oddsbook.errors import OddsbookError
from oddsbook.language.roll import cached_roll
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook


class Losses(NamedTuple):
    attacker: int
    defender: int


@dataclass(frozen=True)
class Side:
    dice: tuple[str, ...]  # n armies roll the first n.
    bonus: tuple[int, ...] = ()  # By rank, highest die first.
    clamp: tuple[int, int] | None = None  # After bonuses.
    rulebook: Rulebook = NO_RULES  # The named rules that its dice call.

    def rolls(self, armies: int) -> int:
        return min(armies, len(self.dice))

    def kinds(self, dice: int) -> list[tuple[Distribution, int]]:
        """Each die that these armies roll, and how many of it."""
        return [(cached_roll(text, self.rulebook).distribution, n) for text, n in Counter(self.dice[:dice]).items()]

    @property
    def faces(self) -> list[int]:
        """Whatever any of its dice can show."""
        return sorted({face for die, _ in self.kinds(len(self.dice)) for face in die.outcomes})

    def cuts(self, dice: int) -> list[Interval]:
        """Where these dice may land beyond their counted faces, if they have no last outcome."""
        return [die.cut for die, _ in self.kinds(dice) if die.cut]

    def check_rolled(self, faces: Sequence[int], who: str) -> None:
        if not faces:
            raise OddsbookError(f"the {who} has rolled no dice. Give the faces, as in 6,4,1.")
        possible, cuts = set(self.faces), self.cuts(len(self.dice))
        for face in faces:
            if face not in possible and not any(low <= face <= high for low, high in cuts):
                dice = ", ".join(dict.fromkeys(self.dice))
                raise OddsbookError(
                    f"the {who}'s dice ({dice}) cannot show {face}. Put commas between faces, or choose other rules."
                )

    def clamped(self, face: int) -> int:
        return min(max(face, self.clamp[0]), self.clamp[1]) if self.clamp else face

    def ranked(self, faces: Sequence[int]) -> tuple[int, ...]:
        """The dice as they are compared: sorted, given their bonuses, and sorted again."""
        boosted = zip_longest(sorted(faces, reverse=True), self.bonus[: len(faces)], fillvalue=0)
        return tuple(sorted([self.clamped(face + bonus) for face, bonus in boosted], reverse=True))


@dataclass(frozen=True)
class Rules:
    attacker: Side
    defender: Side
    ties: Literal["defender", "attacker"] = "defender"
    attacker_matches_dice: bool = False
    defender_holds_at: int | None = None

    def beats(self, attack: int, defence: int) -> bool:
        return attack > defence or (attack == defence and self.ties == "attacker")

    def is_cut(self, attackers: int, defenders: int) -> bool:
        """Whether these armies roll a die with no last outcome, which may win where its counted faces never do."""
        return bool(self.attacker.cuts(attackers) or self.defender.cuts(defenders))

    def may_attack(self, attackers: int, defenders: int) -> bool:
        return not self.attacker_matches_dice or self.attacker.rolls(attackers) >= self.defender.rolls(defenders)

    def defender_holds(self, ranked_attack: Sequence[int]) -> bool:
        """Whether the defender, having seen this attack, rolls only one die."""
        threshold = self.defender_holds_at
        return threshold is not None and len(ranked_attack) > 1 and ranked_attack[1] >= threshold


def casualties(attack: Sequence[int], defence: Sequence[int], rules: Rules) -> Losses:
    """Pair the dice from the highest down; a die without a partner does nothing."""
    rules.attacker.check_rolled(attack, "attacker")
    rules.defender.check_rolled(defence, "defender")
    pairs = list(zip(rules.attacker.ranked(attack), rules.defender.ranked(defence)))
    won = sum(rules.beats(a, d) for a, d in pairs)
    return Losses(attacker=len(pairs) - won, defender=won)
