"""A way of rolling a character's six scores."""

from dataclasses import dataclass
from math import log10

from oddsbook import limits
from oddsbook.counting.distribution import Distribution
from oddsbook.errors import OddsbookError
from oddsbook.language.roll import Roll, cached_roll
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook
from oddsbook.words import spelled

SCORES = 6
DEFAULT_SCORE = "3d6"


@dataclass(frozen=True)
class Method:
    score: str = DEFAULT_SCORE
    rolls: int = SCORES  # The best six are kept.
    tries: int = 1  # Whole characters, of which one must qualify.
    in_order: bool = False
    rulebook: Rulebook = NO_RULES  # The named rules that the score calls.

    def __post_init__(self) -> None:
        if self.rolls < SCORES:
            raise OddsbookError(f"rolls is {self.rolls}, but a character needs six scores. Use 6 or more.")
        if self.tries < 1:
            raise OddsbookError(f"tries is {self.tries}, so no character is rolled. Use 1 or more.")
        if self.in_order and self.rolls != SCORES:
            raise OddsbookError(
                f"scores in order need exactly six rolls, not {self.rolls}. Roll six, or arrange them freely."
            )
        limits.ROLLS.check(self.rolls, "the method")
        limits.TRIES.check(self.tries, "the method")
        limits.FRACTION.check(log10(self.distribution.total) * self.rolls * self.tries, "the method")

    @property
    def roll(self) -> Roll:
        return cached_roll(self.score, self.rulebook)

    @property
    def distribution(self) -> Distribution:
        """Of one score."""
        return self.roll.distribution

    @property
    def reading(self) -> str:
        rolls = f"roll {self.score} {spelled(self.rolls)} times"
        kept = ", keep the best six" if self.rolls > SCORES else ""
        order = "take the scores in order" if self.in_order else "arrange the scores freely"
        tries = f"; one of {spelled(self.tries)} such characters must qualify" if self.tries > 1 else ""
        return f"{rolls}{kept} and {order}{tries}"
