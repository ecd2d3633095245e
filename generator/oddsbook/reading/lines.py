"""Cuts typed text into statements, and a statement into labelled rolls."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from oddsbook.language.syntax.scanner import lowered, tidied

COMMENT = r"\[\[[^\]]*\]|\[[^\[\]]*\]|(#|//)"
LIKE_A_ROLL = r" ?(?:[0-9]|[dw][0-9%])"
GOES_ON = r"(?:[-+*/<>=(\[{:]|\b(?:in|if|then|else|and|or|given|plus|vs))$"
ENDS_IN_A_TARGET = r" [0-9]+\+$"
FOLLOWS_ON = r"(?:[<>=)}]|[-+](?![0-9]+ to hit)|[*/][ 0-9(]|(?:in|then|else|and|or|given|plus|vs)\b(?!.*:))"
WRAPPED_PROSE = r"(?:[a-z]+ (?:damage|points)|damage)(?:[.,]|$| plus| and| on)"
LABEL = r"(?=[^:]*[^\x00-@\[-`{-~])([^:{}\[\]]+):(?!$) ?"  # It has a letter.
NOT_IN_A_LABEL = r"[,;:#/{}\[\]]"


class Statement(NamedTuple):
    """A line, with any that continue it."""

    text: str  # On one line, without comments.
    comment: str
    line: int
    start: int  # Its place in the typed text.
    end: int

    @property
    def is_definition(self) -> bool:
        """A def with no expression after it."""
        return _open_bindings(re.sub(r" in$", "", lowered(self.text))) > 0 and lowered(self.text).startswith("def ")


class Labelled(NamedTuple):
    label: str
    text: str


def statements(typed: str) -> list[Statement]:
    found: list[Statement] = []
    start = 0
    for number, line in _lines(typed):
        text, comment = _without_comment(tidied(line))
        end = start + len(line)
        if text and found and _continues(found[-1], text):
            last = found.pop()
            found.append(last._replace(text=f"{last.text} {text}", comment=last.comment or comment, end=end))
        elif text:
            found.append(Statement(text, comment, number, start, end))
        start = end + 1
    return found


def _lines(typed: str) -> Iterator[tuple[int, str]]:
    """A semicolon ends a def as a new line would, for those who have only one line to type in."""
    for number, line in enumerate(typed.split("\n"), 1):
        has_defs = lowered(tidied(line)).startswith("def ") and not re.search(r"#|//|\[", line)
        yield from ((number, part) for part in (line.split(";") if has_defs else [line]))


def _without_comment(line: str) -> tuple[str, str]:
    """A comment that starts like a roll may be none, so it is left for the phrases to refuse."""
    for found in re.finditer(COMMENT, line):
        text, comment = line[: found.start()].strip(), line[found.end() :]
        if found[1] and not (text and re.match(LIKE_A_ROLL, lowered(comment))):
            return text, comment.strip()
    return line, ""


def _continues(last: Statement, line: str) -> bool:
    before, line = lowered(last.text), lowered(line)
    if before.endswith(" in") and last.is_definition and _open_bindings(before) == 0:
        return False
    if re.search(GOES_ON, before) and not re.search(ENDS_IN_A_TARGET, before):
        return True
    is_open = len(re.findall(r"[({]", before)) > len(re.findall(r"[)}]", before))
    return bool(is_open or re.match(WRAPPED_PROSE, line) or re.match(FOLLOWS_ON, line))


def _open_bindings(text: str) -> int:
    """How many lets, defs and fors still wait for their "in"."""
    return sum(-1 if word == "in" else 1 for word in re.findall(r"\b(let|def|for|in)\b", text, re.ASCII))


def labelled_rolls(text: str) -> list[Labelled]:
    """Commas and semicolons part rolls, and a colon ends a label."""
    pieces = filter(None, (piece.strip() for piece in _pieces(text)))
    return [_labelled(piece) for piece in pieces]


def _pieces(text: str) -> Iterator[str]:
    start = depth = 0
    for found in re.finditer(r"[(\[{]|[)\]}]|[0-9],(?=[0-9]{3}(?![0-9a-zA-Z]))|[,;]", text):
        depth += (found[0] in "([{") - (found[0] in ")]}")
        if found[0] in ",;" and depth <= 0:
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]


def _labelled(piece: str) -> Labelled:
    if found := re.match(LABEL, piece):
        return Labelled(found[1].strip(), piece[found.end() :])
    return Labelled("", piece)


def joined(rolls: list[Labelled]) -> str:
    """The statement that has these rolls."""
    plain = [Labelled(tidied(re.sub(NOT_IN_A_LABEL, " ", label)), text) for label, text in rolls]
    return ", ".join(f"{label}: {text}" if label else text for label, text in plain)
