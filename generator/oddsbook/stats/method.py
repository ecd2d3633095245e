"""A way of rolling a character's six scores."""

from dataclasses import dataclass
from math import log10

from oddsbook import limits
from oddsbook.counting.distribution import Distribution
from oddsbook.errors import OddsbookError
from oddsbook.language.roll import Roll, cached_roll
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook
from oddsbook.stats.keep_if import SCORES as SCORES
from oddsbook.stats.keep_if import KeptSets
from oddsbook.words import spelled

DEFAULT_SCORE = "3d6"
RATING_SCORE = "4d6kh3"  # An array is rated against the roll that most tables use.


@dataclass(frozen=True)
class Method:
    score: str = DEFAULT_SCORE
    rolls: int = SCORES  # The best six are kept.
    tries: int = 1  # Whole characters, of which one must qualify.
    in_order: bool = False
    rulebook: Rulebook = NO_RULES  # The named rules that the score and the test call.
    keep_if: str = ""  # A test over the pool `scores`. A set that fails it is rolled again, and is not a try.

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
        if self.kept_sets:
            self.kept_sets.pass_chance()

    @property
    def kept_sets(self) -> KeptSets | None:
        return KeptSets(self.score, self.rolls, self.keep_if, self.rulebook) if self.keep_if.strip() else None

    @property
    def roll(self) -> Roll:
        return cached_roll(self.score, self.rulebook)

    @property
    def distribution(self) -> Distribution:
        """Of one score, before any test of the set."""
        return self.roll.distribution

    @property
    def reading(self) -> str:
        rolls = f"roll {self.score} {spelled(self.rolls)} times"
        kept = ", keep the best six" if self.rolls > SCORES else ""
        order = "take the scores in order" if self.in_order else "arrange the scores freely"
        tries = f"; one of {spelled(self.tries)} such characters must qualify" if self.tries > 1 else ""
        again = f", start again unless {self.keep_if.strip()}," if self.kept_sets else ""
        return f"{rolls}{kept}{again} and {order}{tries}"
