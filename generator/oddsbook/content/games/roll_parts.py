"""The parts of a roll that a reader gives whole: ${damage.dice} is the 1d8 of 1d8+4, and ${damage.bonus} the 4."""

from collections.abc import Iterator

from oddsbook.content.games.parameters import Choice
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.language.syntax.tree import Call, Chain, Die, Node, Term

PARTS = ("dice", "bonus", "count", "sides", "others")


def parts_of(choice: Choice, rulebook: Rulebook) -> dict[str, Choice]:
    """`count` and `sides` are of the first plain dice that are added, and `others` is the dice after those."""
    tree = Roll(choice.notation, rules=rulebook).tree
    bonus, count, sides = 0, 0, 1
    dice, others = [], []
    for sign, term in _terms(tree, 1):
        if isinstance(term, int):
            bonus += sign * term
            continue
        if not (span := getattr(term, "span", None)):
            raise OddsbookError(f"cannot tell the dice of {quoted(choice.label)} from its bonus. Write it as 2d6 + 3.")
        if not isinstance(term, Term) and len(flat := Roll(span.typed, rules=rulebook).distribution.outcomes) == 1:
            bonus += sign * flat[0]
            continue
        dice.append((sign, span.typed if isinstance(term, Term) else f"({span.typed})"))
        if sign > 0 and not count and (plain := _plain_dice(term)):
            count, sides = plain
        else:
            others.append(dice[-1])
    return {
        "dice": _added(dice),
        "bonus": Choice(f"{bonus:+}".replace("-", "−"), str(bonus) if bonus >= 0 else f"({bonus})"),
        "count": Choice(str(count), str(count)),
        "sides": Choice(str(sides), str(sides)),
        "others": _added(others),
    }


def _terms(node: Node, sign: int) -> Iterator[tuple[int, Node]]:
    if isinstance(node, Chain) and node.rest[0][0] in ("+", "-"):
        for operator, term in (("+", node.first), *node.rest):
            yield from _terms(term, sign if operator == "+" else -sign)
    elif isinstance(node, Call) and node.function == "negate":
        yield from _terms(node.arguments[0], -sign)
    else:
        yield sign, node


def _plain_dice(term: Node) -> tuple[int, int] | None:
    if not isinstance(term, Term) or not isinstance(die := term.source, Die):
        return None
    if die.modifiers or term.keeps or term.successes:
        return None
    return (term.count, die.sides) if isinstance(term.count, int) and isinstance(die.sides, int) else None


def _added(terms: list[tuple[int, str]]) -> Choice:
    if not terms:
        return Choice("0", "0")
    text = "".join(f"{'+' if sign > 0 else '-'}{term}" for sign, term in terms).removeprefix("+")
    return Choice(text, text, is_roll=True) if len(terms) == 1 and terms[0][0] > 0 else Choice(text, f"({text})")
