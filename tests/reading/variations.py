"""Every text in the tests, the manual and the content, and seeded small changes to each."""

import re
import tomllib
from random import Random

from oddsbook.sources import bundled
from tests.reading.texts import BLOCKS, NOTED, READ, REFUSED, UNNOTED

UNKNOWN = "zorblat"
CHANGES = {
    r"(?<![\d.])\d+": lambda number: str(int(number) + 1),
    r"[-+−](?= ?[1-9d])": lambda sign: "-" if sign == "+" else "+",
}


def _written():
    for page in ("pasting.md", "notation.md", "lookup.md"):
        yield from re.findall(r"^\| `([^`|]+)` \|", (bundled("docs") / page).read_text("utf-8"), re.MULTILINE)
    yield from tomllib.loads((bundled("content") / "site.toml").read_text("utf-8"))["examples"]
    yield from tomllib.loads((bundled("content") / "dice.toml").read_text("utf-8"))["rolls"]


TEXTS = list(dict.fromkeys([*READ, *NOTED, *UNNOTED, *REFUSED, *BLOCKS, *_written()]))


def _some(text, options, most):
    return Random(text).sample(options, min(most, len(options)))


def changed(text, most=4):
    """The text with one number, die or sign changed, and the place of the change."""
    found = [(each, change) for pattern, change in CHANGES.items() for each in re.finditer(pattern, text)]
    return [
        (text[: at.start()] + change(at[0]) + text[at.end() :], at.start()) for at, change in _some(text, found, most)
    ]


def with_unknown_word(text, most=2):
    places = [0, *(space.end() for space in re.finditer(" ", f"{text} "))]
    return [(f"{f'{text} '[:at]}{UNKNOWN} {text[at:]}", at) for at in _some(text, places, most)]


def with_line_break(text, most=6):
    spaces = list(re.finditer(" ", text))
    return [f"{text[: at.start()]}\n{text[at.end() :]}" for at in _some(text, spaces, most)]
