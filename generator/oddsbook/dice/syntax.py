"""The tree that an expression is read into. Spellings that mean the same give equal trees."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from oddsbook.errors import OddsbookError, quoted

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "==": operator.eq,
    "!=": operator.ne,
}
FATE_FACES = (-1, 0, 1)


class Span(NamedTuple):
    """A stretch of the expression as it was typed."""

    text: str
    start: int
    end: int

    @property
    def typed(self) -> str:
        return self.text[self.start : self.end]

    def error(self, cause: str, *offers: tuple[str, str]) -> OddsbookError:
        """A refusal. Each offer is a replacement for this stretch, and what it would mean."""
        rewritten = [(self.text[: self.start] + new + self.text[self.end :], why) for new, why in offers]
        width = max((len(text) for text, _ in rewritten), default=0)
        lines = "".join(f"\n  {text:<{width}}   {why}" for text, why in rewritten)
        return OddsbookError(f"in {quoted(self.text)}, {cause}{' Write:' if offers else ''}{lines}")


class Condition(NamedTuple):
    comparison: str
    number: int

    def matches(self, face: int) -> bool:
        return COMPARISONS[self.comparison](face, self.number)


@dataclass(frozen=True)
class Reroll:
    condition: Condition
    until_clear: bool
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Explode:
    style: Literal["!", "!!", "!p", "xo"]
    condition: Condition | None  # None is the highest face.
    span: Span = field(compare=False)

    def times(self, depth: int) -> int:
        return min(depth, 1) if self.style == "xo" else depth


class Clamp(NamedTuple):
    kind: Literal["min", "max"]
    bound: int


class Keep(NamedTuple):
    drops: bool
    highest: bool
    number: int


class Successes(NamedTuple):
    success: Condition
    failure: Condition | None

    def score(self, face: int) -> int:
        return self.success.matches(face) - bool(self.failure and self.failure.matches(face))


Modifier: TypeAlias = Reroll | Explode | Clamp


class Die(NamedTuple):
    faces: Sequence[int]  # A range for a numbered die.
    modifiers: tuple[Modifier, ...]

    @property
    def explosion(self) -> Explode | None:
        return next((modifier for modifier in self.modifiers if isinstance(modifier, Explode)), None)

    @property
    def varies(self) -> bool:
        """Whether it may be rolled more than once."""
        return not all(isinstance(modifier, Clamp) for modifier in self.modifiers)

    @property
    def adds_dice(self) -> bool:
        """Whether an explosion puts more dice in the pool, where compounding adds to the same die."""
        return self.explosion is not None and self.explosion.style != "!!"


@dataclass(frozen=True)
class Dice:
    count: "Node"
    die: Die
    keeps: tuple[Keep, ...]
    successes: Successes | None
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Group:
    members: tuple["Node", ...]
    keeps: tuple[Keep, ...]
    successes: Successes | None
    span: Span = field(compare=False)


class Name(NamedTuple):
    name: str


class Query(NamedTuple):
    """A question put to a named pool: highest, lowest, sum, count or largest_set."""

    function: str
    pool: str
    condition: Condition | None = None


class Chain(NamedTuple):
    """Operators of one precedence, applied from left to right. Flat, so that long sums do not nest."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class Call(NamedTuple):
    """min, max, abs or negate."""

    function: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True)
class Let:
    name: str
    value: "Node"
    body: "Node"


class LetPool(NamedTuple):
    name: str
    pool: Dice | Group
    queries: tuple[Query, ...]
    body: "Node"

    @property
    def compares_dice(self) -> bool:
        """Whether an answer depends on how the dice rank or match, and not only on each die alone."""
        return bool(self.pool.keeps) or any(query.function == "largest_set" for query in self.queries)


@dataclass(frozen=True)
class If:
    test: "Node"
    then: "Node"
    otherwise: "Node"


Node: TypeAlias = int | Dice | Group | Name | Query | Chain | Call | Let | LetPool | If


def children(node: Node) -> Sequence[Node]:
    match node:
        case Dice():
            return (node.count,)
        case Group():
            return node.members
        case Chain():
            return (node.first, *(operand for _, operand in node.rest))
        case Call():
            return node.arguments
        case Let():
            return (node.value, node.body)
        case LetPool():
            return (node.pool, node.body)
        case If():
            return (node.test, node.then, node.otherwise)
    return ()


def dice_terms(node: Node) -> list[Dice]:
    terms = [term for child in children(node) for term in dice_terms(child)]
    return [*terms, node] if isinstance(node, Dice) else terms


class FreeNames:
    """The names that each part of a tree takes from an enclosing `let`. A part with none is worked once."""

    def __init__(self) -> None:
        self._known: dict[int, frozenset[str]] = {}

    def of(self, node: Node) -> frozenset[str]:
        if id(node) not in self._known:
            self._known[id(node)] = self._find(node)
        return self._known[id(node)]

    def _find(self, node: Node) -> frozenset[str]:
        match node:
            case Name(name) | Query(pool=name):
                return frozenset([name])
            case Let(name, value, body) | LetPool(name, value, _, body):
                return self.of(value) | (self.of(body) - {name})
        return frozenset().union(*map(self.of, children(node)))


def kept_ranks(keeps: Sequence[Keep], count: int) -> range | None:
    """The ranks left after keeping and dropping, with 0 the highest die; None if too few were rolled."""
    ranks = range(count)
    for keep in keeps:
        if keep.number > len(ranks):
            return None
        left = len(ranks) - keep.number if keep.drops else keep.number
        ranks = ranks[:left] if keep.highest != keep.drops else ranks[len(ranks) - left :]
    return ranks
