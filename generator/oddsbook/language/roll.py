"""An expression that has been read, and its odds."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

from oddsbook import limits
from oddsbook.budget import Budget, ForecastLoop, spread
from oddsbook.counting.distribution import Distribution, megabytes
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.evaluate.calls import Calls
from oddsbook.language.evaluate.compiler import Evaluated, evaluate, shared_calls
from oddsbook.language.evaluate.die import LEAST_DEPTH, Depth
from oddsbook.language.in_words import is_test, reading
from oddsbook.language.syntax.parser import parse
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook
from oddsbook.language.syntax.scanner import tidied
from oddsbook.language.syntax.source import Source
from oddsbook.language.wording import message

COPIES_SHOWN = 3  # Showing a result adds a table of its counts, and one of their running sums.


class Roll:
    """Creating one is quick, and refuses bad notation. The odds are computed on first use, within the limits."""

    def __init__(self, text: str, depth: int | None = None, rules: Rulebook = NO_RULES) -> None:
        """With no `depth`, an endless roll is followed until what is left is too unlikely to show."""
        if (depth or 0) < 0:
            raise OddsbookError(message("negative_depth", depth=depth))
        limits.DEPTH.check(depth or 0, "the depth")
        self.text, self.depth, self.rules = text.strip(), depth, rules
        self._evaluated: Evaluated | None = None
        try:
            self.tree = parse(Source(tidied(text)), rules)
        except RecursionError:
            raise OddsbookError(message("too_deep")) from None

    def _evaluate(self, calls: Calls | None = None) -> Evaluated:
        if self._evaluated is None:
            try:
                with Budget(quoted(self.text)) as budget:
                    self._evaluated = evaluate(self.tree, Depth(self.depth), budget, calls)
                budget.keep(COPIES_SHOWN * megabytes(self._evaluated.distribution), self._forget)
            except RecursionError:
                raise OddsbookError(message("too_deep")) from None
        return self._evaluated

    def _forget(self) -> None:
        self._evaluated = None

    @property
    def distribution(self) -> Distribution:
        return self._evaluate().distribution

    @property
    def given(self) -> Fraction | None:
        """The chance of its condition, if it has one."""
        return self._evaluate().given

    @property
    def chance(self) -> Fraction:
        """Of a test being true."""
        if not set(self.distribution.outcomes) <= {0, 1}:
            raise OddsbookError(message("not_a_test", text=quoted(self.text)))
        return self.distribution.exactly(1)

    @property
    def is_test(self) -> bool:
        return is_test(self.tree)

    @cached_property
    def reading(self) -> str:
        return reading(self.tree)

    @property
    def deepest(self) -> int:
        """The depth that was given, or else the greatest that one of its dice needed."""
        if self.depth is not None:
            return self.depth
        return max([LEAST_DEPTH, *[die.explosion().depth for die in self._evaluate().exploding]])

    @property
    def depth_chances(self) -> dict[str, Fraction]:
        """For each exploding term as typed, the highest chance that one of its dice reaches the depth."""
        chances: dict[str, Fraction] = {}
        for die in self._evaluate().exploding:
            if (chance := die.chance_of_depth()) is not None:
                chances[die.span.typed] = max(chance, chances.get(die.span.typed, chance))
        return chances

    def __reduce__(self) -> tuple[type["Roll"], tuple[str, int | None, Rulebook]]:
        return Roll, (self.text, self.depth, self.rules.needed_by(self.text))

    def __repr__(self) -> str:
        return f"Roll{self.__reduce__()[1]}"


def work_out_together(rolls: Sequence[Roll], fix: str) -> None:
    """A table's rolls have one depth and one budget, and each call of a rule is worked out once for them all.

    A die that explodes inside a call is in the `depth_chances` of only the first roll to make that call.
    """
    with Budget() as budget, ForecastLoop(spread(rolls), fix) as each:
        calls = shared_calls(Depth(rolls[0].depth), budget) if rolls[0].rules else None
        for roll in each:
            roll._evaluate(calls)


@lru_cache(maxsize=128)
def cached_roll(text: str, rules: Rulebook = NO_RULES) -> Roll:
    """A roll that is asked for again and again, such as a score or a Risk die."""
    return Roll(text, rules=rules)
