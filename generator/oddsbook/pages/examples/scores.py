"""A typed question about ability scores. The patterns are those of the browser's stats/read.js."""

import re
from dataclasses import replace

from oddsbook.content.book import Book
from oddsbook.errors import OddsbookError, quoted, suggestion
from oddsbook.language.roll import DEFAULT_DEPTH
from oddsbook.pages.examples.typed import Options, find_named
from oddsbook.reading.pasted import read_one_roll
from oddsbook.stats.method import Method
from oddsbook.stats.rating import check_array
from oddsbook.stats.thresholds import chance

OPENING = r"(?:(?:stats? )?(rate)(?: my)?(?: array| scores| stats)?|stats?|scores?):? ?(?=\[?-?\d+(?![\ddw]))"
NUMBERS = r"^\[?(?:-?\d+(?:\]? ?$|\]?[ ,;/]+(?![ +*]|- )))*"


def check_scores(opening: re.Match[str], book: Book) -> None:
    """`opening` is where OPENING matched the question."""
    words = Options(opening.string[opening.end() :])
    counts = {"tries": _count(words, "tries", "try"), "rolls": _count(words, "rolls", "roll")}
    order = words.take("(in[- ]order)", "(arranged(?: freely)?|(?:in )?any[- ]order)")
    rest = re.sub(NUMBERS, "", words.rest)
    listed = words.rest.removesuffix(rest)
    if re.match(r"[dw] ?\d", rest) and re.search(r"\d $", listed):
        raise OddsbookError(f"the number before {quoted(rest)} could be a score, or its dice. Write 1{rest}.")
    numbers = [int(number) for number in re.findall(r"-?\d+", listed)]
    if not numbers:
        raise OddsbookError("it has no scores. Give them first, as in stats 15 14 13.")
    method = _method(re.sub(r"""^(["'])(.*)\1$""", r"\2", re.sub("^(?:method|score)[ =]", "", rest)), book)
    is_rating = bool(opening[1])
    in_order = not is_rating and (order in ("in order", "in-order") if order else method.in_order)
    rolls, tries = int(counts["rolls"] or method.rolls), int(counts["tries"] or method.tries)
    method = replace(method, rolls=rolls, tries=tries, in_order=in_order)
    if is_rating:
        check_array(numbers)
    else:
        chance(numbers, method)


def _count(words: Options, many: str, one: str) -> str:
    """Of "6 tries" or "tries 6", but not the 15 of "3 tries 15 14"."""
    return words.take(rf"{many}[ =]?(\d+)(?![\ddw]|[ ,]+\d+(?![\ddw]| ?tr[iy]| ?roll))", rf"(\d+) ?(?:{many}|{one})")


def _method(text: str, book: Book) -> Method:
    known = book.stats.methods if book.stats else {}
    if not text:
        return Method()
    if named := find_named(known, text):
        return named.method
    try:
        roll = read_one_roll(text, DEFAULT_DEPTH, book.rulebook, lambda: book.vocabulary)
    except OddsbookError as error:
        if re.search(r"[dw] ?[\d%]|[({]", text):
            raise
        raise OddsbookError(f"there is no method called {quoted(text)}. {suggestion(text, known)}") from error
    if roll.is_test:
        raise OddsbookError("a score is one roll, not a comparison. Take the comparison out.")
    return Method(roll.text, rulebook=roll.rules)
