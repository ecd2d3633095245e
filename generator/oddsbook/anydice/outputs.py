"""A program's outputs, and what they are called."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from oddsbook.anydice.errors import message
from oddsbook.counting.distribution import Distribution
from oddsbook.errors import quoted

LONGEST_EXPRESSION = 40  # That can stand for a name.
MOST_LISTED = 3


class Output(NamedTuple):
    name: str  # Empty if the program gives it none.
    typed: str
    is_test: bool  # It is written as a comparison, and gives only 0 or 1.
    distribution: Distribution | None  # None for the empty die.


def names_of(outputs: Sequence[Output]) -> list[str]:
    """No two are alike. An output with no name has its expression, or its number where that would not do."""
    names = [
        " ".join(each.name.split()) or (each.typed if len(each.typed) <= LONGEST_EXPRESSION else "") for each in outputs
    ]
    uses = Counter(names)
    for place, (name, output) in enumerate(zip(names, outputs)):
        if not name or uses[name] > 1:
            names[place] = f"{name} ({place + 1})" if output.name.strip() else f"output {place + 1}"
            while names[place] in uses:
                names[place] += "′"
    return names


def labels_of(outputs: Sequence[Output]) -> list[str]:
    """Each name as it was given. An output with none has a label only if its expression would not do."""
    return [each.name or name * (name != each.typed) for each, name in zip(outputs, names_of(outputs))]


def empty_note(outputs: Sequence[Output]) -> str:
    """Empty if every output has a result."""
    empty = [quoted(name) for name, each in zip(names_of(outputs), outputs) if not each.distribution]
    listed = ", ".join(empty[:MOST_LISTED]) + (", …" if len(empty) > MOST_LISTED else "")
    return message("no_result", names=listed) if empty else ""
