"""The questions that the lookup box offers to try. One that this site could not answer is left out, with a warning."""

import re
from collections.abc import Iterable, Mapping

from oddsbook.content.book import Book
from oddsbook.content.source import Problems
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.syntax.scanner import lowered, tidied
from oddsbook.pages.examples.battles import read_battle
from oddsbook.pages.examples.scores import OPENING, check_scores
from oddsbook.pages.job import Entry
from oddsbook.reading.pasted import read_rolls

A_DIE = re.compile(r"(?<![a-z])[dw] ?(?:[0-9%{]|f(?![a-z]))\w*")
UNFINISHED = re.compile(r"(?:risk:? )?(?:need|round|rolled):? \d[\d %,.;/v]*")


def examples_of(book: Book, pages: Mapping[str, Entry], problems: Problems) -> tuple[str, ...]:
    """Without any in site.toml, there is one for each kind of question that the site takes."""
    sound = []
    for example in book.site.examples:
        try:
            _check(example, book, pages)
            sound.append(example)
        except OddsbookError as error:
            problems.warn(book.site.places["examples"], f"the box will not offer {quoted(example)}: {error}")
    stock = {"2d6+1d8+5 >= 18": True, "stats 15 14 14 13 13": book.stats, "10 v 10": book.risk}
    return tuple(sound or (example for example, offered in stock.items() if offered))


def _check(example: str, book: Book, pages: Mapping[str, Entry]) -> None:
    text = lowered(tidied(example)).removeprefix("oddsbook ")
    if opening := re.match(OPENING, text):
        if not book.stats:
            raise OddsbookError("the site has no ability scores. Remove the example, or add stats.toml.")
        check_scores(opening, book)
    elif answer := read_battle(text):
        if not book.risk:
            raise OddsbookError("the site has no Risk rules. Remove the example, or add risk.toml.")
        answer(book.risk)
    elif UNFINISHED.fullmatch(text):
        raise OddsbookError("it needs both sides, as in need 80% v 25, round 3 v 2 or rolled 6,3,2 v 5,3.")
    elif not _finds_a_page(text, pages):
        _check_rolls(example, book)


def _check_rolls(example: str, book: Book) -> None:
    try:
        rolls = read_rolls(example, rules=book.rulebook, vocabulary=lambda: book.vocabulary)
    except OddsbookError as error:
        if A_DIE.search(example.lower()) or "(" in example:
            raise
        raise OddsbookError("it is not a roll, and it finds no page. Reword it, or remove it.") from error
    for each in rolls:
        _ = each.roll.distribution


def _finds_a_page(text: str, pages: Mapping[str, Entry]) -> bool:
    """As in the box: a page has every word, or one real word is in its title or keywords."""
    wanted = [word.removesuffix("s") if len(word) > 3 else word for word in _words(A_DIE.sub(" ", text))]
    if not wanted or "(" in text:
        return False
    for entry in pages.values():
        if any(word[:4] in f"{entry.title} {entry.keywords} {entry.description}".lower() for word in wanted):
            names = _words(entry.title, *entry.keywords)
            if any(len(word) > 3 and _begins_one_of(word, names) for word in wanted):
                return True
            if all(_begins_one_of(word, names | _words(entry.description)) for word in wanted):
                return True
    return False


def _words(*texts: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", " ".join(texts).lower()))


def _begins_one_of(word: str, words: Iterable[str]) -> bool:
    return any(each.startswith(word) for each in words)
