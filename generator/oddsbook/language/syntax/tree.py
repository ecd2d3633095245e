"""The tree that an expression is read into. Spellings that mean the same give equal trees."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from oddsbook.language.syntax.source import Span

Value: TypeAlias = Callable[["Node"], int]  # Gives each of a term's numbers, once they are known.


class AnyOf(NamedTuple):
    """`7 or 11`, or `{2, 5..6}`. It stands only after == or !=."""

    ranges: tuple[tuple[int, int], ...]  # Lowest first, each with its first and last number.


class Condition(NamedTuple):
    comparison: str
    number: "Node"


@dataclass(frozen=True)
class Reroll:
    condition: Condition
    until_clear: bool
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Explode:
    style: str  # !, !!, !p or xo.
    condition: Condition | None  # None is the highest face.
    span: Span = field(compare=False)


class Clamp(NamedTuple):
    side: str  # min or max.
    bound: "Node"


class Keep(NamedTuple):
    drops: bool
    highest: bool
    number: "Node"


class Successes(NamedTuple):
    success: Condition
    failure: Condition | None


class Entry(NamedTuple):
    """One item in a list of faces: a number or a range, or neither, with any symbols."""

    first: "Node | None"
    last: "Node | None" = None
    symbols: tuple[str, ...] = ()
    weight: "Node" = 1


Modifier: TypeAlias = Reroll | Explode | Clamp
FATE_FACES = (Entry(-1), Entry(0), Entry(1))


class Die(NamedTuple):
    sides: "Node | None"  # Or else its faces are listed.
    faces: tuple[Entry, ...]
    modifiers: tuple[Modifier, ...]

    @property
    def explosion(self) -> Explode | None:
        for modifier in self.modifiers:
            if isinstance(modifier, Explode):
                return modifier
        return None

    @property
    def varies(self) -> bool:
        """Whether it may be rolled more than once."""
        return any(not isinstance(modifier, Clamp) for modifier in self.modifiers)

    @property
    def adds_dice(self) -> bool:
        """Whether an explosion puts more dice in the pool, where compounding adds to the same die."""
        return self.explosion is not None and self.explosion.style != "!!"


@dataclass(frozen=True)
class Deck:
    faces: tuple[Entry, ...]


@dataclass(frozen=True)
class Repeat:
    roll: "Node"


@dataclass(frozen=True)
class Group:
    members: tuple["Node", ...]


@dataclass(frozen=True)
class Term:
    """Some dice, cards or rolls, of which some may be kept, and which are then added or counted."""

    count: "Node"
    source: Die | Deck | Repeat | Group
    keeps: tuple[Keep, ...]
    successes: Successes | None
    span: Span = field(compare=False)


class Name(NamedTuple):
    name: str


Pool: TypeAlias = tuple[Term | Name, ...]  # A name here is that of another pool.


@dataclass(frozen=True)
class Query:
    """A question in `questions.py`, put to one pool or two. A count has a comparison or a symbol."""

    function: str
    pools: tuple[Pool, ...]
    numbers: tuple["Node", ...]
    comparison: str
    symbol: str
    span: Span = field(compare=False)


@dataclass(frozen=True)
class OverFaces:
    """sum(value for face, n in pool). The names are the face's, and then a count's for each pool."""

    function: str
    value: "Node"
    names: tuple[str, ...]
    pools: tuple[Pool, ...]
    span: Span = field(compare=False)


@dataclass(frozen=True)
class OverRange:
    function: str
    value: "Node"
    name: str
    first: "Node"
    last: "Node"
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Chain:
    """Operators of one precedence, applied from left to right. Flat, so that long sums do not nest.

    Besides those typed there are "floor/" and "ceil/", and "exact/" for a division that is rounded later.
    """

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Call:
    """min, max, abs, negate, mod, floor, ceil, best or worst."""

    function: str
    arguments: tuple["Node", ...]
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Let:
    name: str
    value: "Node"
    body: "Node"


@dataclass(frozen=True)
class LetPool:
    name: str
    pool: Pool
    body: "Node"


@dataclass(frozen=True)
class If:
    rows: tuple[tuple["Node", "Node"], ...]  # Each test with its result. Flat, so that a long table does not nest.
    otherwise: "Node"


@dataclass(frozen=True)
class Given:
    value: "Node"
    test: "Node"
    span: Span = field(compare=False)


class Rule:
    """A named rule. It can be called before it has been read, so its body is fetched when first needed."""

    def __init__(self, name: str, parameters: tuple[str, ...] = (), read_body: Callable[[], "Node"] = int) -> None:
        self.name, self.parameters, self.read_body = name, parameters, read_body

    @cached_property
    def body(self) -> "Node":
        return self.read_body()


@dataclass(frozen=True)
class Define:
    rules: tuple[Rule, ...]
    body: "Node"


@dataclass(frozen=True)
class Invoke:
    rule: Rule
    arguments: tuple["Node", ...]
    span: Span = field(compare=False)


Question: TypeAlias = Query | OverFaces
Node: TypeAlias = (
    int | AnyOf | Name | Term | Question | OverRange | Chain | Call | Let | LetPool | If | Given | Define | Invoke
)
