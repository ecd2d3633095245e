"""Every limit on the size of a job. docs/limits.md lists them, and a test keeps the two in step."""

from typing import NamedTuple

from oddsbook.errors import OddsbookError

DIGITS_PER_BIT = 0.302  # Just over log10(2), so that an estimate of digits errs on the large side.


class Limit(NamedTuple):
    most: int
    unit: str
    fix: str

    def check(self, amount: float, subject: str = "") -> None:
        """Refuse an amount past the limit. With no subject, the open budget gives its own."""
        if amount > self.most:
            raise TooLarge(self, amount, subject)


class TooLarge(OddsbookError):
    """A job past a limit. Code further out, which knows more, may fill in the subject and the fix."""

    def __init__(self, limit: Limit, amount: float, subject: str = "", fix: str = "") -> None:
        super().__init__(limit, amount)
        self.limit, self.amount, self.subject, self.fix = limit, amount, subject, fix

    def __str__(self) -> str:
        most, unit, fix = self.limit
        figure = f"{max(round(self.amount), most + 1):,}" if self.amount < 10**15 else "far too many"
        return f"{self.subject or 'it'} needs {figure} {unit}; the limit is {most:,}. {self.fix or fix}"


LENGTH = Limit(4_000, "characters", "Shorten it.")
PASTED = Limit(20_000, "characters in all its lines", "Shorten it.")
SEVERAL = Limit(100, "rolls in one question", "Split the comparison.")
SWEEP = Limit(2_000, "rolls in one sweep", "Narrow a range, or go in steps, as in 1..100 by 5.")
EXPANSIONS = Limit(
    5_000, "rules and rolls written out", "Use fewer rules that take a pool or a roll inside each other."
)
NESTING = Limit(100, "levels of nesting", "Use fewer brackets, lets and ifs.")
DICE = Limit(100_000, "dice in one term", "Roll fewer dice.")
SIDES = Limit(100_000, "sides on a die", "Use a smaller die.")
DEPTH = Limit(1_000, "explosions of a die", "Lower the depth.")
DIGITS = Limit(18, "digits in a number", "Use smaller numbers.")
OUTCOMES = Limit(1_000_000, "outcomes", "Use fewer or smaller dice.")
MEMORY = Limit(250, "MB of exact counts", "Use fewer or smaller dice.")
REMEMBERED = Limit(600, "MB of remembered results", "Use fewer cases, or fewer dice in each.")
WORK = Limit(200_000_000, "steps of work", "Ask for something smaller.")
CALLS = Limit(100_000, "different calls of rules", "Check that the rule comes to an end, or give it smaller numbers.")
RECURSION = Limit(35_000_000, "steps in a rule that calls itself", CALLS.fix)
OUTPUT = Limit(100, "MB of exact output", "Use --format table, which stays short.")
KEPT = Limit(1_000, "MB of results at once", "Use fewer rolls, or fewer dice in each.")
PAGE_OUTPUT = Limit(100, "MB of files for one page", "Use fewer or smaller rolls, or narrow a range.")

PROGRAM = Limit(100_000, "characters in a program", "Split it.")
OUTPUTS = Limit(2_000, "outputs", "Shorten a loop, or split the program.")
SEQUENCE = Limit(5_000_000, "numbers in a sequence", "Use a shorter range.")
CALL_DEPTH = Limit(250, "calls inside one another", 'Check that they end, or lower "maximum function depth".')

ROLLS = Limit(1_000, "rolls for a character", "Roll fewer scores.")
TRIES = Limit(10_000, "tries", "Use fewer tries.")
FRACTION = Limit(300_000, "digits in a fraction", "Use fewer tries, rolls or dice.")

ARMIES = Limit(2_000, "armies on a side", "Use fewer armies.")
TERRITORIES = Limit(100, "territories", "Split the route.")
ROUND_DICE = Limit(50, "dice on a side", "Roll fewer dice.")

GRID = Limit(100_000, "cells in one table", "Narrow a range, or split a spreadsheet.")
SMALL_GRID = Limit(5_000, "cells in one grid", "Narrow a range.")  # Where each is a page, or a long computation.
PAGES = Limit(20_000, "pages", "Narrow a grid.")
SINGLE_FILE = Limit(25, "MB in a single file", "Send a zip instead, with --zip.")
COMPARED = Limit(30, "rolls on one chart", "Split the comparison.")
RISK_TABLE = Limit(70, "armies on a side of a printed table", "Use a smaller table.")
RISK_GRID = Limit(500, "armies on a side of a heatmap", "Use a smaller heatmap.")

# A browser holds outcomes as doubles, may be a phone, and must refuse within two seconds.
IN_BROWSER = {DIGITS: 15, MEMORY: 100, REMEMBERED: 200, WORK: 60_000_000}
