"""The questions that the lookup box offers to try."""

import re

from oddsbook.content.book import Book
from oddsbook.content.source import Problems
from oddsbook.errors import OddsbookError, quoted
from oddsbook.reading.pasted import read_rolls

# Only enough to tell what an example is about. The box itself reads battles and scores.
ABOUT_DICE = re.compile(r"[\s(]*(\d*d[\d%{]|\w+\()", re.IGNORECASE)
ABOUT_RISK = re.compile(r"(risk|battle|need|round|rolled)?[\s\d,.%:]+vs?\.?\s*\d", re.IGNORECASE)
ABOUT_SCORES = re.compile(r"(stats|scores|rate)[\s:]+\d", re.IGNORECASE)


def examples_of(book: Book, problems: Problems) -> tuple[str, ...]:
    """Those in site.toml, less any that cannot be answered. Without any, one for each section."""
    offered = []
    for example in book.site.examples:
        try:
            _check(example, book)
            offered.append(example)
        except OddsbookError as error:
            problems.warn(book.site.places["examples"], f"the box will not offer {quoted(example)}: {error}")
    defaults = {"2d6+1d8+5 >= 18": True, "stats 15 14 14 13 13": book.stats, "10 v 10": book.risk}
    return tuple(offered or (example for example, section in defaults.items() if section))


def _check(example: str, book: Book) -> None:
    if ABOUT_DICE.match(example):
        for each in read_rolls(example, rules=book.rulebook, vocabulary=lambda: book.vocabulary):
            _ = each.roll.distribution
    elif ABOUT_RISK.match(example) and not book.risk:
        raise OddsbookError("the site has no Risk rules. Remove the example, or add risk.toml.")
    elif ABOUT_SCORES.match(example) and not book.stats:
        raise OddsbookError("the site has no ability scores. Remove the example, or add stats.toml.")
