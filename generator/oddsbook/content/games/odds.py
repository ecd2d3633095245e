"""An ```odds block, once read: rolls with parameters, what to show of them, and what a reader may choose."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from oddsbook.content.games.bands import Band, chance_within
from oddsbook.content.games.controls import Control
from oddsbook.content.games.groups import Layout, as_template, plain_name
from oddsbook.content.games.parameters import Choice, filled
from oddsbook.content.games.roll_parts import parts_of
from oddsbook.content.games.rows import Cells
from oddsbook.content.games.targets import Targets
from oddsbook.counting.distribution import Distribution
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.resolve.kinds import NUMBER, Kind
from oddsbook.language.results import Joint
from oddsbook.language.roll import Roll
from oddsbook.language.sweeps import rolls_of
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.language.syntax.source import NotationError
from oddsbook.language.syntax.sweep import is_a_need

STATISTICS: dict[str, Callable[[Distribution], Fraction]] = {
    "chance": lambda odds: odds.exactly(1),
    "mean": lambda odds: odds.mean,
    "median": lambda odds: Fraction(odds.median),
    "deviation": lambda odds: Fraction(odds.standard_deviation),
}


class Measure(NamedTuple):
    """One number to take from a roll: a statistic, or the chance of a band."""

    label: str
    statistic: str
    band: Band | None = None
    field: str = ""  # Of a record, that the statistic is of.

    @property
    def is_chance(self) -> bool:
        return self.statistic == "chance"

    def of(self, roll: Roll) -> Fraction:
        if self.band:
            return chance_within(roll.result, self.band)
        field = roll.result.fields[self.field] if self.field and isinstance(roll.result, Joint) else None
        if self.is_chance:
            return roll.chance
        return STATISTICS[self.statistic](field if isinstance(field, Distribution) else roll.distribution)


class Question(NamedTuple):
    """One of a block's rolls."""

    label: str  # A lone roll has none.
    template: str
    where: str
    measures: tuple[Measure, ...]
    advice: str = ""  # How to say its first choice, with $choice for the dice or the number.
    opens: str = ""  # What a reader opens, if the roll only stands for it.


class Headline(NamedTuple):
    """What a calculator's large figure is of."""

    templates: tuple[str, ...]  # Several are a player's options.
    measure: Measure  # Without its label.
    depth: int | None


class Parameter(NamedTuple):
    heading: str
    control: Control
    default: Choice
    tabulated: tuple[Choice, ...]  # None, if the table only uses the default.
    folded: bool
    formerly: Mapping[str, tuple[str, ...]]  # Its names in older links and setups, by "" or by an item's "-2".
    bonus_of: str  # The typed roll that this number is added to, if any.

    @property
    def in_a_sentence(self) -> str:
        return self.heading if self.heading[1:2].isupper() else self.heading[:1].lower() + self.heading[1:]

    def in_address(self, choice: Choice) -> str:
        """The value that its control holds for this choice."""
        if self.control.showing:
            return choice.label if choice.label[0].isdigit() else ""
        if not (choices := self.control.choices):
            is_bracketed = not choice.is_roll and choice.notation.startswith("(")
            return choice.notation[1:-1] if is_bracketed else choice.notation
        place = choices.index(choice) if choice in choices else [c.notation for c in choices].index(choice.notation)
        return str(place) if self.control.kind == "switch" else choices[place].label


@dataclass(frozen=True)
class Odds:
    name: str
    title: str
    note: str
    questions: tuple[Question, ...]
    questions_heading: str | None
    parameters: Mapping[str, Parameter]  # In the order of the controls.
    axes: tuple[str, ...]  # The parameters that the table runs through.
    cells: Cells
    layout: Layout
    targets: Targets
    depth: int | None
    rulebook: Rulebook

    is_calculator: bool
    figure: tuple[int, Measure]  # Which question gives the large figure, and how.
    sentence: str
    otherwise: str
    best: str  # "highest" or "lowest", where the questions are a player's options.
    illegal: int | None  # What a rule makes an option worth, to say that it is not allowed.

    follows: str  # The calculator that a table with none of its own belongs to.
    leader_headline: Headline | None
    distribution: bool
    chart: bool | str  # Or its shape: "curve" or "heatmap".
    is_joint: bool  # Its table is of a record's two fields together.
    table: bool
    names_the_best: bool  # Its cells say which option to take.
    sheet: bool

    @property
    def defaults(self) -> dict[str, Choice]:
        return {name: parameter.default for name, parameter in self.parameters.items()}

    @property
    def assumed(self) -> dict[str, Parameter]:
        """The parameters that the table holds at their defaults."""
        used = {name for each in self.questions for name in self.layout.names_in(each.template, each.where)}
        return {name: each for name, each in self.parameters.items() if name in used and name not in self.axes}

    @property
    def headline(self) -> Headline:
        """Its own, or that of the calculator which it is a table of."""
        return self.leader_headline or self.headline_of(
            self.questions if self.best else [self.questions[self.figure[0]]], self.figure[1]
        )

    def headline_of(self, questions: Sequence[Question], measure: Measure) -> Headline:
        return Headline(tuple(each.template for each in questions), measure._replace(label=""), self.depth)

    def best_of(self, options: Sequence[Roll | None]) -> int | None:
        """Which question's roll to choose. A tie goes to the first."""
        worth = {index: self.figure[1].of(roll) for index, roll in enumerate(options) if roll}
        return (max if self.best == "highest" else min)(worth, key=worth.__getitem__, default=None)

    def chosen(self, values: Mapping[str, object]) -> dict[str, Choice]:
        """The defaults, but for these values, which are written as defaults are. "damage-2" is of a second item."""
        controls = {key: self.parameters[plain_name(key)].control for key in values}
        return self.defaults | {key: controls[key].find(value, self.rulebook) for key, value in values.items()}

    def roll(self, question: Question, chosen: Mapping[str, Choice]) -> Roll | None:
        """Nothing, where the combination is impossible."""
        with self.naming_rows(chosen):
            where = self._filled(question.where, chosen)
            if where and Roll(where, rules=self.rulebook).distribution.outcomes == (0,):
                return None
            return self._roll_of(self._filled(question.template, chosen))

    def _roll_of(self, text: str) -> Roll:
        """A `need` stands for the value that it finds."""
        if is_a_need(text):
            text = str([*rolls_of(text, self.depth, self.rulebook)[0].at.values()][-1])
        return Roll(text, self.depth, self.rulebook)

    @contextmanager
    def naming_rows(self, chosen: Mapping[str, Choice]) -> Iterator[None]:
        """A cell can be sound by itself and still spoil a roll, as −1 attacks do. The error then says which it used."""
        try:
            yield
        except NotationError as error:
            rows: dict[str, list[str]] = {}
            for slot in self.cells:
                name, _, heading = slot.partition(".")
                row = f"{self.parameters[name].control.spreadsheet}, row {quoted(self._value(name, chosen).notation)}"
                rows.setdefault(row, []).append(f"{heading} {self._value(slot, chosen).label}")
            if not rows:
                raise
            said = " and ".join(f"{row} ({', '.join(cells)})" for row, cells in rows.items())
            raise OddsbookError(f"for {said}: {error}") from error

    def kind_of(self, question: Question) -> Kind:
        """What it gives at the defaults, even if `where` rules those out."""
        try:
            return self._roll_of(self._filled(question.template, self.defaults)).kind
        except OddsbookError:
            if self.roll(question, self.defaults) is None:
                return NUMBER
            raise

    def in_words(self, sentence: str, chosen: Mapping[str, Choice]) -> str:
        pieces = self.layout.unrolled(sentence, chosen, in_words=True)
        return "".join(self._value(piece, chosen).label if i % 2 else piece for i, piece in enumerate(pieces))

    def _filled(self, template: str, chosen: Mapping[str, Choice]) -> str:
        pieces = self.layout.unrolled(template, chosen)
        names = {slot: slot.replace("-", "__") for slot in pieces[1::2]}  # A template's names have no hyphens.
        pieces[1::2] = [names[slot] for slot in pieces[1::2]]
        return filled(as_template(pieces), {name: self._value(slot, chosen) for slot, name in names.items()})

    def _value(self, slot: str, chosen: Mapping[str, Choice]) -> Choice:
        """What fills a slot: a parameter's value, a cell of its row, or a part of its roll."""
        key, _, part = slot.partition(".")
        choice = chosen.get(key) or self.parameters[plain_name(key)].default
        if not part:
            return choice
        rows = self.cells.get(f"{plain_name(key)}.{part}")
        return rows[choice.notation] if rows else parts_of(choice, self.rulebook)[part]
