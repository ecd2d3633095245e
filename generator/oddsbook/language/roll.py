"""An expression that has been read, and its odds."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from oddsbook import limits
from oddsbook.budget import Budget, Fix, ForecastLoop, spread
from oddsbook.counting.distribution import Distribution, megabytes
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.evaluate.calls import Calls
from oddsbook.language.evaluate.die import LEAST_DEPTH, Depth
from oddsbook.language.evaluate.evaluation import Evaluated, evaluate, shared_calls
from oddsbook.language.in_words import is_test, reading
from oddsbook.language.resolve.resolver import resolve
from oddsbook.language.results import Result, result_of
from oddsbook.language.syntax.parser import parse
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook
from oddsbook.language.syntax.scanner import tidied
from oddsbook.language.syntax.source import Source, Span
from oddsbook.language.syntax.tree import Let, Node
from oddsbook.language.wording import message
from oddsbook.limits import TooLarge

if TYPE_CHECKING:
    from oddsbook.language.choices import Choice
    from oddsbook.language.sweeps import Sweep

COPIES_SHOWN = 3  # Showing a result adds a table of its counts, and one of their running sums.


class Roll:
    """Creating one is quick, and refuses bad notation. The odds are computed on first use, within the limits."""

    sweep: "Sweep | None" = None  # That it is one of,
    at: Mapping[str, int] = {}  # and its values there.

    def __init__(
        self, text: str, depth: int | None = None, rules: Rulebook = NO_RULES, parsed: tuple[Node, Span] | None = None
    ) -> None:
        """With no `depth`, an endless roll is followed until what is left is too unlikely to show."""
        if (depth or 0) < 0:
            raise OddsbookError(message("negative_depth", depth=depth))
        limits.DEPTH.check(depth or 0, "the depth")
        self.text, self.depth, self.rules = text.strip(), depth, rules
        self._evaluated: Evaluated | None = None
        try:
            source = Source(tidied(text))
            self.tree, whole = parsed or (parse(source, rules), Span(source, 0, len(source.text)))
            self.resolved, self.kind = resolve(self.tree, whole)
        except RecursionError:
            raise OddsbookError(message("too_deep")) from None

    def with_values(self, text: str, values: Iterable[int]) -> "Roll":
        """The same roll with other numbers in the lets that it opens with. It need not be resolved again."""
        other, numbers = Roll.__new__(Roll), list(values)
        other.text, other.depth, other.rules, other.kind, other._evaluated = (
            text,
            self.depth,
            self.rules,
            self.kind,
            None,
        )
        other.tree, other.resolved = _letting(self.tree, numbers), _letting(self.resolved, numbers)
        return other

    def work_out(self, calls: Calls | None = None) -> Evaluated:
        if self._evaluated is None:
            try:
                with Budget(quoted(self.text)) as budget:
                    found = evaluate(self.resolved, Depth(self.depth), budget, calls)
                # What the calls remember is kept only to say what to choose.
                keeps_calls = (self.sweep or not calls) and found.calls and found.calls.evaluation.has_choice
                self._evaluated = found if keeps_calls or not found.calls else found._replace(calls=None)
                budget.keep(COPIES_SHOWN * megabytes(found.odds), self._forget)
            except RecursionError:
                raise OddsbookError(message("too_deep")) from None
        return self._evaluated

    def _forget(self) -> None:
        self._evaluated = None

    @property
    def result(self) -> Result:
        """Its odds, whatever kind of value it gives."""
        return self.distribution if self.kind.sort == "number" else self._names_or_record

    @cached_property
    def _names_or_record(self) -> Result:
        found = self.work_out()
        return result_of(found.odds, self.kind, found.field_cuts, found.name_ranks)

    @property
    def distribution(self) -> Distribution:
        """Of a roll that gives a number."""
        if (kind := self.kind).sort != "number":
            name = kind.fields[0][0] if kind.fields else next(iter(kind.names), "hit")
            hint = message("take_a_field" if kind.fields else "test_a_name", name=name)
            raise OddsbookError(message("not_a_number", text=quoted(self.text), kind=kind.described, hint=hint))
        return self.work_out().odds

    @property
    def statement(self) -> str:
        """Its text, or that of the whole sweep."""
        return self.sweep.text if self.sweep else self.text

    @property
    def is_one_number(self) -> bool:
        return self.kind.sort == "number" and not self.sweep

    @property
    def is_cut(self) -> bool:
        """Whether it has no last outcome, and was followed only until the rest was negligible."""
        return self.work_out().odds.cut is not None

    @property
    def given(self) -> Fraction | None:
        """The chance of its condition, if it has one."""
        return self.work_out().given

    @property
    def chance(self) -> Fraction:
        """Of a test being true."""
        if not set(self.distribution.outcomes) <= {0, 1}:
            raise OddsbookError(message("not_a_test", text=quoted(self.text)))
        return self.distribution.exactly(1)

    @cached_property
    def is_test(self) -> bool:
        return is_test(self.resolved)

    @cached_property
    def reading(self) -> str:
        return reading(self.tree)

    @cached_property
    def choices(self) -> "list[Choice]":
        """What to do at its first `best` or `worst`. Empty if it has none, or if there are too many cases to say."""
        if not (calls := self.work_out().calls):
            return []
        from oddsbook.language.choices import choices  # Most rolls have none, and should not wait for it.

        try:
            with Budget() as calls.evaluation.budget:
                return choices(self.resolved, calls)
        except (TooLarge, RecursionError):
            return []

    @property
    def deepest(self) -> int:
        """The depth that was given, or else the greatest that one of its dice needed."""
        if self.depth is not None:
            return self.depth
        return max([LEAST_DEPTH, *[die.explosion().depth for die in self.work_out().exploding]])

    @property
    def depth_chances(self) -> dict[str, Fraction]:
        """For each exploding term as typed, the highest chance that one of its dice reaches the depth."""
        chances: dict[str, Fraction] = {}
        for die in self.work_out().exploding:
            if (chance := die.chance_of_depth()) is not None:
                chances[die.span.typed] = max(chance, chances.get(die.span.typed, chance))
        return chances

    def __reduce__(self) -> tuple[type["Roll"], tuple[str, int | None, Rulebook]]:
        return Roll, (self.text, self.depth, self.rules.needed_by(self.text))

    def __repr__(self) -> str:
        return f"Roll{self.__reduce__()[1]}"


def _letting(node: Node, values: Sequence[int]) -> Node:
    if not values:
        return node
    assert isinstance(node, Let)
    return Let(node.name, values[0], _letting(node.body, values[1:]))


def work_out_together(rolls: Sequence[Roll], fix: Fix) -> None:
    """A table's rolls have one depth and one budget, and each call of a rule is worked out once for them all.

    A die that explodes inside a call is in the `depth_chances` of only the first roll to make that call.
    """
    with Budget() as budget, ForecastLoop(spread(rolls), fix) as each:
        calls = (
            shared_calls(Depth(rolls[0].depth), budget) if rolls[0].rules is not NO_RULES or rolls[0].sweep else None
        )
        for roll in each:
            roll.work_out(calls)


def work_out_all(rolls: Sequence[Roll]) -> None:
    """Those of one text, where a sweep's first roll stands for it."""
    for roll in rolls:
        if roll.sweep:
            with Budget(quoted(roll.sweep.text)):
                work_out_together(roll.sweep.rolls, partial(message, "fewer_values"))
        _ = roll.result


@lru_cache(maxsize=128)
def cached_roll(text: str, rules: Rulebook = NO_RULES) -> Roll:
    """A roll that is asked for again and again, such as a score or a Risk die."""
    return Roll(text, rules=rules)
