"""What oddsbook dice needs for whole programs: their text from a file, and their outputs that have no result."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from oddsbook.reading.typed_rolls import TypedRoll
from oddsbook.sources import decoded, named_text

FILE_NAME = re.compile(r"[^\s()]+\.(?:txt|anydice|dice)", re.IGNORECASE)
LIKE_A_ROLL = re.compile(r"[0-9]*d?[0-9]+", re.IGNORECASE)


def typed_text(words: Sequence[str]) -> str:
    """One word that names a file stands for its text, and "-" for standard input."""
    if len(words) > 1:
        return " ".join(word.strip() for word in words)
    word = words[0].strip(" ")
    if word == "-":
        return decoded(sys.stdin.buffer.read())
    is_file = os.path.isfile(word) and not LIKE_A_ROLL.fullmatch(word)  # noqa: PTH113, since a Path fails on long text.
    return named_text(Path(word)) if is_file or FILE_NAME.fullmatch(word) else word


def with_empty_outputs(answers: list[dict[str, object]], rolls: Sequence[TypedRoll]) -> list[dict[str, object]]:
    """Each output of a program keeps its place, even if it has nothing to show."""
    outputs = getattr(rolls[0].roll, "outputs", ())
    if all(each.distribution for each in outputs):
        return answers
    from oddsbook.anydice.outputs import labels_of

    blank: dict[str, object] = {**dict.fromkeys(answers[0]), "notes": [], "outcomes": {}}
    others = iter(answers)
    return [
        next(others) if each.distribution else {**blank, "expression": each.typed, "label": label}
        for each, label in zip(outputs, labels_of(outputs))
    ]
