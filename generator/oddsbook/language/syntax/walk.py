"""What can be told from a tree without working out its odds."""

from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from oddsbook.language.syntax.tree import (
    AnyOf,
    Call,
    Chain,
    Clamp,
    Deck,
    DeckOf,
    Define,
    Die,
    Entry,
    Field,
    Given,
    Group,
    If,
    Invoke,
    Keep,
    Kept,
    Let,
    LetPool,
    Name,
    Node,
    OverFaces,
    OverRange,
    OverSplits,
    PoolOf,
    Query,
    Record,
    Repeat,
    Rule,
    Term,
    Value,
    Where,
)

FEW_DICE = 20
FEW_SIDES = 100

_RECURSIVE: WeakKeyDictionary[Rule, bool] = WeakKeyDictionary()  # It is asked at every call of a rule.
_ARITHMETIC: WeakKeyDictionary[Rule, bool] = WeakKeyDictionary()


def listed_faces(term: Term) -> tuple[Entry, ...]:
    return term.source.faces if isinstance(term.source, Die | Deck) else ()


def term_numbers(term: Term) -> list[Node]:
    """Those of a term's numbers that are names or arithmetic."""
    numbers: list[Node | None] = [term.count]
    conditions = list(term.successes or ())
    if isinstance(term.source, Die):
        numbers.append(term.source.sides)
        for modifier in term.source.modifiers:
            if isinstance(modifier, Clamp):
                numbers.append(modifier.bound)
            else:
                conditions.append(modifier.condition)
    for entry in listed_faces(term):
        numbers += (entry.first, entry.last, entry.weight)
    numbers += [each.number for each in (*term.keeps, *conditions) if each]
    return [number for number in numbers if number is not None and not isinstance(number, int | AnyOf)]


def everyday_dice(term: Term) -> tuple[int, int] | None:
    """The count and the sides of a term such as 3d6, which has no modifier and is far within every limit."""
    count, die = term.count, term.source
    if not isinstance(die, Die) or die.modifiers or term.keeps or term.successes:
        return None
    if isinstance(count, int) and isinstance(die.sides, int) and 0 < count <= FEW_DICE and die.sides <= FEW_SIDES:
        return count, die.sides
    return None


def is_everyday(node: Node) -> bool:
    """Whether it is only such terms, numbers and operators."""
    if isinstance(node, Chain):
        for _, operand in node.rest:
            if not is_everyday(operand):
                return False
        return is_everyday(node.first)
    return isinstance(node, int) or (isinstance(node, Term) and everyday_dice(node) is not None)


def inner_rolls(term: Term) -> Sequence[Node]:
    """The rolls that serve as a term's dice."""
    if isinstance(term.source, Repeat | DeckOf):
        return (term.source.roll,)
    return term.source.members if isinstance(term.source, Group) else ()


def children(node: Node) -> Sequence[Node]:
    """Not the bodies of rules, which see no name from here."""
    match node:
        case Term():
            return (*term_numbers(node), *inner_rolls(node))
        case Query():
            return (*(member for pool in node.pools for member in pool), *node.numbers)
        case OverFaces():
            return (*(member for pool in node.pools for member in pool), *node.numbers, node.value)
        case OverRange():
            return (node.first, node.last, node.value)
        case OverSplits():
            return (*node.pool, node.value)
        case PoolOf():
            return node.pool
        case Kept():
            return (*node.pool, node.keep.number)
        case Where():
            return (*node.pool, node.test)
        case Record():
            return [value for _, value in node.fields]
        case Field():
            return (node.record,)
        case Chain():
            return (node.first, *(operand for _, operand in node.rest))
        case Call() | Invoke():
            return node.arguments
        case Let():
            return (node.value, node.body)
        case LetPool():
            return (*node.pool, node.body)
        case If():
            return (*(part for row in node.rows for part in row), node.otherwise)
        case Given():
            return (node.value, node.test)
        case Define():
            return (node.body,)
    return ()


def names_bound(node: Node) -> tuple[str, ...]:
    """The names that a node gives to its last child."""
    if isinstance(node, Let | LetPool | OverRange):
        return (node.name,)
    return node.names if isinstance(node, OverFaces | OverSplits | Where) else ()


def free_names(node: Node) -> set[str]:
    """The names that a node takes from outside."""
    if isinstance(node, Name):
        return {node.name}
    found = [free_names(child) for child in children(node)]
    if found:
        found[-1] -= set(names_bound(node))
    return set().union(*found)


def descendants(node: Node) -> Iterator[Node]:
    """The node and everything in it."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(children(node))


def has_dice(node: Node) -> bool:
    return any(isinstance(each, Term) for each in descendants(node))


def may_roll(node: Node) -> bool:
    return any(isinstance(each, Term | Invoke) for each in descendants(node))


def rolls_dice(node: Node) -> bool:
    """Unlike `may_roll`, this looks into the rules that are called."""
    return any(
        isinstance(each, Term) or (isinstance(each, Invoke) and not is_arithmetic(each.rule))
        for each in descendants(node)
    )


def final(node: Node) -> Node:
    """What stands after its lets and defs."""
    while isinstance(node, Let | LetPool | Define):
        node = node.body
    return node


def calls_itself(rule: Rule) -> bool:
    if rule not in _RECURSIVE:
        _RECURSIVE[rule] = rule in rules_reached(rule.body)
    return _RECURSIVE[rule]


def is_arithmetic(rule: Rule) -> bool:
    """Whether it only works out a value from its arguments: it has no dice and no condition."""
    if rule not in _ARITHMETIC:
        reached = [rule, *rules_reached(rule.body)]
        nodes = (node for each in reached for node in descendants(each.body))
        _ARITHMETIC[rule] = not any(isinstance(node, Term | Given) for node in nodes)
    return _ARITHMETIC[rule]


def rules_reached(node: Node) -> list[Rule]:
    """The rules that it calls, directly or not."""
    reached: dict[Rule, None] = {}
    waiting = [node]
    while waiting:
        for each in descendants(waiting.pop()):
            if isinstance(each, Invoke) and each.rule not in reached:
                reached[each.rule] = None
                waiting.append(each.rule.body)
    return list(reached)


def plain_value(number: Node) -> int:
    """The `Value` for a term whose numbers are all written out."""
    assert isinstance(number, int)
    return number


def kept_ranks(keeps: Sequence[Keep], count: int, value: Value = plain_value) -> range | None:
    """The ranks left after keeping and dropping, with 0 the highest die; None if too few were rolled."""
    ranks = range(count)
    for keep in keeps:
        if not 0 <= (number := value(keep.number)) <= len(ranks):
            return None
        left = len(ranks) - number if keep.drops else number
        ranks = ranks[:left] if keep.highest != keep.drops else ranks[len(ranks) - left :]
    return ranks


def number_kept(term: Term) -> int | None:
    """How many dice the term keeps, where that is written out."""
    if not isinstance(term.count, int) or not all(isinstance(keep.number, int) for keep in term.keeps):
        return None
    return len(kept_ranks(term.keeps, term.count) or ())
