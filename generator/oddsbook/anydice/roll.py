"""A program's outputs, wherever rolls are wanted."""

from collections.abc import Sequence

from oddsbook.anydice.errors import message, refusal
from oddsbook.anydice.outputs import Output, empty_note, labels_of
from oddsbook.anydice.program import run
from oddsbook.counting.distribution import Distribution
from oddsbook.language.roll import Roll


class OutputRoll(Roll):
    """Its odds are already known. In every other way it is like a plain number: it has no condition and no depth."""

    def __init__(self, outputs: Sequence[Output], place: int, label: str, odds: Distribution) -> None:
        super().__init__("0")
        self.outputs, self.output, self.label, self.odds = outputs, outputs[place], label, odds
        self.text = self.output.typed

    @property
    def distribution(self) -> Distribution:
        return self.odds

    @property
    def is_test(self) -> bool:
        return self.output.is_test

    @property
    def reading(self) -> str:
        return message("reading")


def output_rolls(text: str) -> tuple[list[OutputRoll], list[str]]:
    """The outputs that have a result, and the program's notes. It is refused if none has."""
    outputs, notes = run(text)
    labelled = enumerate(zip(outputs, labels_of(outputs)))
    rolls = [OutputRoll(outputs, at, label, each.distribution) for at, (each, label) in labelled if each.distribution]
    if not rolls:
        raise refusal("only_empty")
    return rolls, [*filter(None, [*notes, empty_note(outputs)])]
