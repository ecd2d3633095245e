"""The [words] table of dice.toml: an owner's own words for the dice command and the lookup box.

It is read without pydantic, so that a question at the terminal does not wait for that.
"""

import re
from pathlib import Path

from oddsbook.content.source import Problems, Toml
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.syntax.scanner import lowered, tidied
from oddsbook.reading.spans.lexicon import SLOT, Vocabulary
from oddsbook.sources import read_text

DAMAGE_TYPES = "damage_types"
MOST_SLOTS = 8


def vocabulary_of(folder: Path) -> Vocabulary:
    problems, text = Problems(), ""
    for file in (file for file in folder.iterdir() if file.name.lower() == "dice.toml"):
        with problems.at(file):
            text = read_text(file)
        vocabulary = read_vocabulary(Toml(text, file, problems)) if "words" in text else Vocabulary()
        problems.refuse_if_any()
        return vocabulary
    return Vocabulary()


def read_vocabulary(toml: Toml) -> Vocabulary:
    table = (toml.data or {}).get("words", {})
    damage_types: tuple[str, ...] = ()
    means = []
    for words, value in table.items() if isinstance(table, dict) else ():
        with toml.problems.at(toml.place("words", words)):
            if words == DAMAGE_TYPES:
                damage_types = _damage_types(value)
            else:
                means.append(_phrase(words, value))
    return Vocabulary(damage_types, tuple(means))


def _damage_types(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise OddsbookError('this should be a list of words in quotes, as in ["warp", "plasma"].')
    return tuple(map(_words, value))


def _words(text: str) -> str:
    if not any(map(str.isalpha, re.sub(SLOT, "", text))):
        raise OddsbookError(f"{quoted(text)} has no word in it. A phrase needs a letter.")
    return lowered(tidied(text))


def _phrase(typed: str, meaning: object) -> tuple[str, str]:
    words = _words(typed)
    if not isinstance(meaning, str) or "$" in meaning:
        raise OddsbookError('a phrase means text in quotes, with no $, as in "mit vorteil" = "with advantage".')
    slots = re.findall(SLOT, words)
    if len(slots) > MOST_SLOTS or len(set(slots)) < len(slots):
        raise OddsbookError(f"a phrase has at most {MOST_SLOTS} numbers, each with a name of its own.")
    if unknown := [slot for slot in re.findall(SLOT, meaning) if slot not in slots]:
        raise OddsbookError(f'{unknown[0]} is not in the phrase. Put it there, as in "{{n}} boons" = "+ {{n}}d6kh1".')
    return words, tidied(meaning)
