"""An expression that has been read and found to be within the limits."""

from fractions import Fraction
from functools import cached_property, lru_cache

from oddsbook import limits
from oddsbook.dice.cost import estimate
from oddsbook.dice.die import chance_of_depth
from oddsbook.dice.distribution import Distribution
from oddsbook.dice.evaluate import evaluate
from oddsbook.dice.parser import parse
from oddsbook.dice.reading import reading
from oddsbook.dice.syntax import dice_terms
from oddsbook.errors import OddsbookError, quoted

DEFAULT_DEPTH = 10


class Roll:
    """Creating one is quick, and refuses bad or oversized notation. The odds are computed on first use."""

    def __init__(self, text: str, depth: int = DEFAULT_DEPTH) -> None:
        if depth < 0:
            raise OddsbookError(f"the depth is {depth}, but cannot be negative. Use 0 for no explosions.")
        limits.DEPTH.check(depth, "the depth")
        self.text = text.strip()
        self.depth = depth
        self.tree = parse(text)
        self.size, self.steps = estimate(self.tree, self.text, depth)

    @cached_property
    def distribution(self) -> Distribution:
        return evaluate(self.tree, self.text, self.depth)

    @property
    def chance(self) -> Fraction:
        """Of a test being true."""
        if not set(self.distribution.outcomes) <= {0, 1}:
            raise OddsbookError(
                f"{quoted(self.text)} is a number, not a test, so it has no one chance. "
                "Add a comparison such as >= 7, or ask for its mean or for bands."
            )
        return self.distribution.exactly(1)

    @property
    def reading(self) -> str:
        return reading(self.tree)

    @property
    def depth_chances(self) -> dict[str, Fraction]:
        """For each exploding term as typed, the chance that one of its dice reaches the depth."""
        chances = {term.span.typed: chance_of_depth(term.die, self.depth) for term in dice_terms(self.tree)}
        return {typed: chance for typed, chance in chances.items() if chance is not None}


@lru_cache(maxsize=128)
def recall(text: str) -> Roll:
    """A roll that is asked for again and again, such as a score or a Risk die."""
    return Roll(text)
