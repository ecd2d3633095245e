"""Every limit on the size of a job. docs/limits.md lists them, and a test keeps the two in step."""

from typing import NamedTuple

from oddsbook.errors import OddsbookError

DIGITS_PER_BIT = 0.302  # Just over log10(2), so that an estimate of digits errs on the large side.


class Limit(NamedTuple):
    most: int
    unit: str
    fix: str

    def check(self, amount: float, subject: str) -> None:
        """Refuse an amount past the limit."""
        if amount > self.most:
            figure = f"{round(amount):,}" if amount < 10**24 else "far too many"
            raise OddsbookError(f"{subject} needs {figure} {self.unit}; the limit is {self.most:,}. {self.fix}")


LENGTH = Limit(4_000, "characters", "Shorten it.")
NESTING = Limit(100, "levels of nesting", "Use fewer brackets, lets and ifs.")
DICE = Limit(100_000, "dice in one term", "Roll fewer dice.")
SIDES = Limit(100_000, "sides on a die", "Use a smaller die.")
DEPTH = Limit(100, "explosions of a die", "Lower the depth.")
DIGITS = Limit(18, "digits in a number", "Use smaller numbers.")
OUTCOMES = Limit(1_000_000, "outcomes", "Use fewer or smaller dice.")
MEMORY = Limit(250, "MB of exact counts", "Ask for something smaller.")
WORK = Limit(200_000_000, "steps of work", "Ask for something smaller.")
OUTPUT = Limit(100, "MB of exact output", "Use --format table, which stays short.")

ROLLS = Limit(1_000, "rolls for a character", "Roll fewer scores.")
TRIES = Limit(10_000, "tries", "Use fewer tries.")
FRACTION = Limit(300_000, "digits in a fraction", "Use fewer tries, rolls or dice.")

ARMIES = Limit(2_000, "armies on a side", "Use fewer armies.")
TERRITORIES = Limit(100, "territories", "Split the route.")
ROUND_DICE = Limit(50, "dice on a side", "Roll fewer dice.")

GRID = Limit(5_000, "cells in one grid", "Narrow a range.")
PAGES = Limit(20_000, "pages", "Narrow a grid.")
COMPARED = Limit(30, "rolls on one chart", "Split the comparison.")
RISK_TABLE = Limit(70, "armies on a side of a printed table", "Use a smaller table.")
RISK_GRID = Limit(500, "armies on a side of a heatmap", "Use a smaller heatmap.")
