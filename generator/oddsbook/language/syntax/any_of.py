"""Reads a list of numbers to match: `7 or 11`, `2, 3 or 12`, `{5, 6}` or `{2..4, 9}`.

Only numbers that are written out count, so `x == 7 or (1)` and `d6 == {d4, d4}` keep their usual meanings.
"""

import re

from oddsbook.language.syntax.scanner import Scanner
from oddsbook.language.syntax.tree import AnyOf

NUMBER = "-?[0-9]+"
RANGE = re.compile(rf"({NUMBER})(?: ?(?:\.\.\.?|…) ?({NUMBER}))?")
BRACES = rf"\{{ ?{RANGE.pattern}(?: ?, ?{RANGE.pattern})* ?\}}"
END = r"(?= ?(?:$|[,)}\[]|(?:and|or|then|else|in|given|for)\b))"
# After a modifier, whatever follows the braces is the next modifier or an operator.
TOUCHING = re.compile(rf"(?:==?)?(?:{BRACES}|{NUMBER}(?:,? or {NUMBER})+{END})")
AFTER = {
    sign: re.compile(rf" ?(?:{BRACES}|{NUMBER}(?: ?, ?{NUMBER})*(?:,? {word} {NUMBER})+){END}")
    for sign, word in (("==", "or"), ("!=", "(?:or|and)"))
}


def after_sign(scanner: Scanner, sign: str) -> AnyOf | None:
    return _listed(scanner, AFTER[sign]) if sign in AFTER else None


def after_modifier(scanner: Scanner) -> AnyOf | None:
    return _listed(scanner, TOUCHING)


def _listed(scanner: Scanner, pattern: re.Pattern[str]) -> AnyOf | None:
    if not (found := scanner.take(pattern)):
        return None
    ranges = {(scanner.number(first), scanner.number(last or first)) for first, last in RANGE.findall(found[0])}
    for first, last in sorted(ranges):
        if first > last:
            raise scanner.span_of(found).error("backward_range", low=last, high=first)
    return AnyOf(tuple(sorted(ranges)))
