"""A statement as its rolls: one, or one for each value of a sweep, or the first that meets a need."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from oddsbook import limits
from oddsbook.budget import Budget
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.evaluate.die import Depth
from oddsbook.language.evaluate.evaluation import shared_calls
from oddsbook.language.in_words import reading
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook
from oddsbook.language.syntax.scanner import tidied
from oddsbook.language.syntax.source import Source
from oddsbook.language.syntax.sweep import Number, Swept, Values, parse_sweep
from oddsbook.language.syntax.tree import Let, Node
from oddsbook.language.wording import message, words
from oddsbook.ratio import Estimate, percent
from oddsbook.words import listed


class Sweep(NamedTuple):
    text: str  # The whole statement.
    roll: str  # What is swept, as typed.
    reading: str
    need: Fraction | None
    rolls: list[Roll]  # For a need, those that were tried, ending with the one that met it.


def rolls_of(text: str, depth: int | None = None, rules: Rulebook = NO_RULES) -> list[Roll]:
    """Each roll of a sweep has its values in `at`, and the whole in `sweep`. A need is worked out here."""
    try:
        swept = parse_sweep(Source(tidied(text)), rules) if "for" in text.lower() else None
    except RecursionError:
        raise OddsbookError(message("too_deep")) from None
    if not swept:
        return [Roll(text, depth, rules)]
    ranges = listed(
        [words("swept", name=each.name, values=each.span.typed.replace("..", " to ")) for each in swept.values]
    )
    in_words = words("sweep", roll=reading(swept.body), ranges=ranges)
    sweep = Sweep(text.strip(), swept.span.typed, in_words, swept.need and swept.need[0], [])
    rolls = (_roll_at(at, swept, sweep, depth, rules) for at in places(swept, rules))
    if not swept.need:
        return list(rolls)
    wanted, span = swept.need
    if not 0 < wanted <= 1:
        raise span.error("bad_need")
    with Budget(quoted(sweep.text)) as budget:
        calls = shared_calls(Depth(depth), budget)
        for roll in rolls:
            if roll.kind.sort != "number" or not set(roll.work_out(calls).odds.outcomes) <= {0, 1}:
                raise swept.span.error("need_a_test")
            if roll.chance >= wanted and not (wanted == 1 and isinstance(roll.chance, Estimate)):
                return [roll]
    best = max(sweep.rolls, key=lambda roll: roll.chance)
    raise span.error("never_enough", wanted=f"{span.typed}%", chance=percent(best.chance), at=values_in_words(best.at))


def values_in_words(at: Mapping[str, int]) -> str:
    return ", ".join(words("pick", name=name, value=value) for name, value in at.items())


def places(swept: Swept, rules: Rulebook) -> list[dict[str, int]]:
    """Every set of values, with the last name running fastest."""
    found: list[dict[str, int]] = [{}]
    for values in swept.values:
        ranges, count = [], 0
        for at in found:
            ranges.append(_values(values, at, rules))
            limits.SWEEP.check(count := count + len(ranges[-1]), quoted(values.span.source.text))
        found = [{**at, values.name: value} for at, each in zip(found, ranges) for value in each]
    if not found:
        first, last = (each.span.typed for each in swept.values[-1].numbers[:2])
        raise swept.values[-1].span.error("backward_range", low=last, high=first)
    return found


def _values(values: Values, at: Mapping[str, int], rules: Rulebook) -> Sequence[int]:
    numbers = [_plain(number, at, rules) for number in values.numbers]
    if not values.is_range:
        return list(dict.fromkeys(numbers))
    first, last, step = [*numbers, 1][:3]
    if step < 1:
        raise values.numbers[2].span.error("bad_step")
    if first > last and not at:
        raise values.span.error("backward_range", low=last, high=first)
    return range(first, last + 1, step)


def _plain(number: Number, at: Mapping[str, int], rules: Rulebook) -> int:
    if isinstance(number.node, int):
        return number.node
    outcomes = Roll(number.span.typed, None, rules, (_with_values(number.node, at), number.span)).distribution.outcomes
    if len(outcomes) > 1:
        raise number.span.error("rolled_range")
    return outcomes[0]


def _with_values(node: Node, at: Mapping[str, int]) -> Node:
    for name, value in reversed(list(at.items())):
        node = Let(name, value, node)
    return node


def _roll_at(at: Mapping[str, int], swept: Swept, sweep: Sweep, depth: int | None, rules: Rulebook) -> Roll:
    notation = "".join(f"let {name} = {value} in " for name, value in at.items()) + sweep.roll
    if sweep.rolls:
        roll = sweep.rolls[0].with_values(notation, at.values())
    else:
        roll = Roll(notation, depth, rules, (_with_values(swept.body, at), swept.span))
    roll.at, roll.sweep = at, sweep
    sweep.rolls.append(roll)
    return roll
