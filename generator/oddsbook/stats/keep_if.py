"""Sets of scores that are rolled again until they pass a test. The language counts them, as a pool."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import perm

from oddsbook.budget import Budget
from oddsbook.counting.distribution import Distribution
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.roll import Roll, cached_roll
from oddsbook.language.syntax.rulebook import Definition, Rulebook
from oddsbook.language.syntax.source import NotationError

SCORES = 6
EXAMPLE = "sum(scores) >= 70"


@dataclass(frozen=True)
class KeptSets:
    """The best six of `rolls` scores, given that they pass the test."""

    score: str
    rolls: int
    test: str
    rulebook: Rulebook

    def pass_chance(self) -> Fraction:
        """Refuses what is not a test, and a test that never passes."""
        try:
            if not self._roll(self.test).is_test:
                raise OddsbookError(f"keep-if {quoted(self.test)} is not a test. Compare something, as in {EXAMPLE}.")
            with Budget(f"keep-if {quoted(self.test)}"):
                chance = self._roll(f"({self.test})").chance
        except NotationError as error:
            raise OddsbookError(f"in keep-if {quoted(self.test)}, {error.cause} A test is like {EXAMPLE}.") from None
        if not chance:
            raise OddsbookError(
                f"keep-if {quoted(self.test)} never passes with {self.score}, so no set would be kept. Loosen it."
            )
        return chance

    def distribution(self, value: str) -> Distribution:
        """Of some notation over the pool `scores`."""
        with Budget(f"keep-if {quoted(self.test)}"):
            return self._roll(f"({value}) given ({self.test})").distribution

    def chance(self, minimums: Sequence[int], in_order: bool) -> Fraction:
        """From the ways to give each minimum a score of its own, the highest minimum choosing first.

        The test sees no order, so in order every such way is as likely as any other way to fill those abilities.
        """
        ranked = enumerate(sorted(minimums, reverse=True))
        ways = self.distribution(" * ".join(f"max(0, count(scores, >={m}) - {taken})" for taken, m in ranked) or "1")
        return ways.mean / perm(SCORES, len(minimums)) if in_order else ways.at_least(1)

    def _roll(self, value: str) -> Roll:
        # As a rule of its own, the score may end in a `given`.
        called = self.rulebook.needed_by(self.score, value).definitions.values()
        rulebook = Rulebook([*called, Definition("one_rolled_score", f"def one_rolled_score() = {self.score}")])
        best = f"kh{SCORES}" if self.rolls > SCORES else ""
        return cached_roll(f"let scores = pool(repeat({self.rolls}, one_rolled_score()){best}) in {value}", rulebook)
