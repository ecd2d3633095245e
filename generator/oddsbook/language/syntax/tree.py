"""The tree that an expression is read into. Spellings that mean the same give equal trees."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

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
class DeckOf:
    """A deck whose cards are the faces of a named die."""

    roll: "Node"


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
    source: Die | Deck | DeckOf | Repeat | Group
    keeps: tuple[Keep, ...]
    successes: Successes | None
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Name:
    name: str
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Label:
    """A named result, such as "hit"."""

    text: str
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Record:
    fields: tuple[tuple[str, "Node"], ...]
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Field:
    record: "Node"
    name: str
    span: Span = field(compare=False)
    place: int = 0  # Once resolved: among the record's fields, in alphabetical order.


Pool: TypeAlias = tuple["Node", ...]  # Each member is a term, or anything else that gives a pool.


@dataclass(frozen=True)
class PoolOf:
    pool: Pool
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Kept:
    pool: Pool
    keep: Keep
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Where:
    pool: Pool
    test: "Node"
    names: tuple[str, ...]  # Of the face and of its count.
    span: Span = field(compare=False)


@dataclass(frozen=True)
class OverSplits:
    """best(value for held, rest in splits(pool))"""

    function: str
    value: "Node"
    names: tuple[str, ...]
    pool: Pool
    span: Span = field(compare=False)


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
    """sum(value for face, n in pool). The names are the face's, and then a count's for each pool.

    A fold has one more name, for what it carries, and its one number is where that starts.
    """

    function: str
    value: "Node"
    names: tuple[str, ...]
    pools: tuple[Pool, ...]
    numbers: tuple["Node", ...]
    span: Span = field(compare=False)


@dataclass(frozen=True)
class OverRange:
    function: str
    value: "Node"
    name: str
    first: "Node"
    last: "Node"
    span: Span = field(compare=False)
    empty: "Node" = 0  # What an empty range gives.


@dataclass(frozen=True)
class Chain:
    """Operators of one precedence, applied from left to right. Flat, so that long sums do not nest.

    Besides those typed there are "floor/" and "ceil/", and "exact/" for a division that is rounded later.
    The resolver adds "record+" and "record-", and "is" and "is not" to compare names or records.
    """

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]
    span: Span = field(compare=False)


@dataclass(frozen=True)
class Call:
    """min, max, abs, negate, mod, floor, ceil, best or worst. The resolver adds repeat_pool and repeat_record."""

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


class Heading(NamedTuple):
    name: str
    parameters: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()  # For each parameter: "pool", "roll" or nothing.
    is_bare: bool = False  # A roll by name, with no brackets.

    def __str__(self) -> str:
        marked = [f"{mark} {name}".strip() for mark, name in zip(self.marks, self.parameters)]
        return self.name if self.is_bare else f"{self.name}({', '.join(marked)})"


class Rule:
    """A named rule. It can be called before it has been read, so its body is fetched when first needed."""

    def __init__(self, heading: Heading, read_body: Callable[[], "Node"] = int) -> None:
        self.heading, self.name, self.read_body = heading, heading.name, read_body
        self.instances: dict[Hashable, Any] = {}  # Resolved, by the kinds of its arguments.

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.heading.parameters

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
Binding: TypeAlias = Let | LetPool | Define
Node: TypeAlias = (
    int
    | AnyOf
    | Name
    | Label
    | Record
    | Field
    | Term
    | PoolOf
    | Kept
    | Where
    | Question
    | OverRange
    | OverSplits
    | Chain
    | Call
    | Binding
    | If
    | Given
    | Invoke
)
