"""An expression in plain words, so that a reader can see that it was understood."""

from oddsbook.dice.syntax import (
    FATE_FACES,
    Call,
    Chain,
    Clamp,
    Condition,
    Dice,
    Die,
    Group,
    If,
    Keep,
    Let,
    LetPool,
    Modifier,
    Name,
    Node,
    Query,
    Reroll,
    kept_ranks,
)
from oddsbook.words import listed, spelled

OPERATORS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided by",
    "ceil/": "divided by",
    ">=": "is at least",
    "<=": "is at most",
    ">": "is more than",
    "<": "is less than",
    "==": "is exactly",
    "!=": "is not",
    "and": "and",
    "or": "or",
}
ROUNDING = {"/": " and rounded down", "ceil/": " and rounded up"}
CONDITIONS = {
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
    "==": "{}",
    "!=": "anything but {}",
}
EXPLOSIONS = {
    "!": "adding another die on {}",
    "!!": "rolling again and adding to the same die on {}",
    "!p": "adding another die, less one, on {}",
    "xo": "adding another die on {}, once only",
}
QUERIES = {
    "highest": "the highest die in {}",
    "lowest": "the lowest die in {}",
    "sum": "the total of {}",
    "largest_set": "the size of the largest matching set in {}",
}


def reading(node: Node) -> str:
    """An instruction for a single term, and otherwise a description of the result."""
    if not isinstance(node, Dice):
        return f"1 if {_words(node)}, and otherwise 0" if is_test(node) else noun(node)
    rolled = f"roll {_rolled(node)}"
    kept = _kept(node) if node.keeps else None
    comma = "," if node.die.modifiers else ""
    if node.successes:
        return f"{rolled}{f', keep {kept}' if kept else comma} and count {_counted(node)}"
    if _is_single(node):
        return f"{rolled}{comma} and take {kept}" if kept else rolled
    return f"{rolled}{comma} and add {kept or 'them'}"


def noun(node: Node) -> str:
    """The value of an expression, as a phrase that can stand in a longer one."""
    return f"(1 if {_words(node)}, else 0)" if is_test(node) else _words(node)


def is_test(node: Node) -> bool:
    return isinstance(node, Chain) and node.rest[0][0] not in ("+", "-", "*", "/", "ceil/")


def _words(node: Node) -> str:
    match node:
        case int():
            return str(node)
        case Name(name):
            return name
        case Query(function, pool, condition):
            return (
                f"the number of dice in {pool} showing {_faces(condition)}"
                if condition
                else QUERIES[function].format(pool)
            )
        case Dice() | Group():
            return _term(node)
        case Chain():
            return _chain(node)
        case Call("negate", arguments):
            return f"minus {_bracketed(arguments[0])}"
        case Call("abs", arguments):
            return f"the distance from zero of {_bracketed(arguments[0])}"
        case Call(function, arguments):
            which = "high" if function == "max" else "low"
            return f"the {which}{'er' if len(arguments) == 2 else 'est'} of {listed([*map(_bracketed, arguments)])}"
        case If(test, then, otherwise):
            last = _words(otherwise) if isinstance(otherwise, If) else noun(otherwise)
            inner = _bracketed(then) if isinstance(then, If | Let | LetPool) else noun(then)
            return f"if {_test(test)}, then {inner}; otherwise {last}"
        case Let(name, value, body):
            return f"with {name} as {_bracketed(value)}, rolled once: {noun(body)}"
        case LetPool(name, pool, _, body):
            return f"with {name} as the pool of {_pool(pool)}, rolled once: {noun(body)}"


def _test(node: Node) -> str:
    return _words(node) if is_test(node) else f"{_bracketed(node)} is not 0"


def _chain(node: Chain) -> str:
    kind = node.rest[0][0]

    def operand(part: Node) -> str:
        if kind in ("and", "or"):
            return f"({_test(part)})" if isinstance(part, Chain) and part.rest[0][0] in ("and", "or") else _test(part)
        return noun(part) if is_test(node) and isinstance(part, Chain) else _bracketed(part)

    rest = (f" {OPERATORS[sign]} {operand(part)}{ROUNDING.get(sign, '')}" for sign, part in node.rest)
    return operand(node.first) + "".join(rest)


def _bracketed(node: Node) -> str:
    compound = isinstance(node, Chain | If | Let | LetPool) and not is_test(node)
    return f"({noun(node)})" if compound else noun(node)


def _term(term: Dice | Group) -> str:
    if term.successes:
        return f"the count of {_counted(term)} among {_pool(term)}"
    return _pool(term) if term.keeps or _is_single(term) else f"the total of {_pool(term)}"


def _pool(term: Dice | Group) -> str:
    if isinstance(term, Group):
        rolled = listed([_bracketed(member) for member in term.members])
    else:
        rolled = _dice(term) + (f" ({_modifiers(term.die)})" if term.die.modifiers else "")
    return f"{_kept(term)} of {rolled}" if term.keeps else rolled


def _rolled(term: Dice) -> str:
    return _dice(term) + (f", {_modifiers(term.die)}" if term.die.modifiers else "")


def _dice(term: Dice) -> str:
    faces, dice = term.die.faces, "die" if term.count == 1 else "dice"
    if isinstance(faces, range):
        die = f"d{len(faces)}"
    else:
        die = f"Fate {dice}" if faces == FATE_FACES else f"{dice} marked {', '.join(map(str, faces))}"
    if isinstance(term.count, int):
        return f"{spelled(term.count)} {die}"
    return f"as many {die} as {_bracketed(term.count)}"


def _modifiers(die: Die) -> str:
    return ", then ".join(map(_modifier, die.modifiers))


def _modifier(modifier: Modifier) -> str:
    if isinstance(modifier, Clamp):
        beyond = "below" if modifier.kind == "min" else "above"
        return f"counting anything {beyond} {modifier.bound} as {modifier.bound}"
    if isinstance(modifier, Reroll):
        return f"rerolling {_faces(modifier.condition)} {'until clear' if modifier.until_clear else 'once'}"
    return EXPLOSIONS[modifier.style].format(_faces(modifier.condition) if modifier.condition else "the highest face")


def _faces(condition: Condition) -> str:
    return CONDITIONS[condition.comparison].format(condition.number)


def _counted(term: Dice | Group) -> str:
    assert term.successes
    success, failure = term.successes
    return f"those showing {_faces(success)}" + (f", less one for each {_faces(failure)}" if failure else "")


def _count(term: Dice | Group) -> int | None:
    count = len(term.members) if isinstance(term, Group) else term.count
    return count if isinstance(count, int) else None


def _is_single(term: Dice | Group) -> bool:
    count = _count(term)
    return count is not None and len(kept_ranks(term.keeps, count) or ()) == 1


def _kept(term: Dice | Group) -> str:
    """Dropping reads as the keeping that it amounts to, where the number of dice is known."""
    keeps, count = term.keeps, _count(term)
    if count is not None and len(keeps) == 1 and keeps[0].drops and keeps[0].number <= count:
        keeps = (Keep(False, not keeps[0].highest, count - keeps[0].number),)
    return " of ".join(map(_keep, reversed(keeps)))


def _keep(keep: Keep) -> str:
    which = "the highest" if keep.highest else "the lowest"
    return "all but " * keep.drops + (which if keep.number == 1 else f"{which} {spelled(keep.number)}")
