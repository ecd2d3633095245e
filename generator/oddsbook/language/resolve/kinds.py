"""The four kinds of value, and what the resolver knows at a place in the tree."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from oddsbook.language.syntax.source import NotationError, Span
from oddsbook.language.syntax.tree import AnyOf, Given, If, Name, Node, PoolOf, Record
from oddsbook.language.syntax.walk import final
from oddsbook.language.wording import message


class Kind(NamedTuple):
    sort: str  # number, name, pool or record. It is unknown for a call of a rule that is still being resolved.
    names: tuple[str, ...] = ()  # What a name can be, or the symbols in a pool, in the order written.
    fields: tuple[tuple[str, "Kind"], ...] = ()  # Of a record, in the order written.
    is_open: bool = False  # It came in as an argument, so other callers may give it other names.
    is_numbered: bool = True  # Whether any of a pool's faces has a number.

    @property
    def stored_fields(self) -> list[str]:
        """The order of the values in a record, which does not depend on how it was written."""
        return sorted(name for name, _ in self.fields)

    @property
    def described(self) -> str:
        return message(f"a_{self.sort}", fields=", ".join(name for name, _ in self.fields))

    def as_parameter(self) -> "Kind":
        if self.sort == "record":
            return self._replace(fields=tuple((name, kind.as_parameter()) for name, kind in self.fields))
        return (
            self
            if self.sort == "number"
            else self._replace(names=() if self.sort == "name" else self.names, is_open=True)
        )


NUMBER, UNKNOWN = Kind("number"), Kind("unknown", is_open=True)


def joined(first: Kind, second: Kind, place: Span) -> Kind:
    """The kind of a value that may be either."""
    if first == second or "unknown" in (first.sort, second.sort):
        return second if first.sort == "unknown" else first
    if first.sort != second.sort or first.stored_fields != second.stored_fields:
        raise place.error("mixed_kinds", first=first.described, second=second.described)
    fields = tuple((name, joined(kind, dict(second.fields)[name], place)) for name, kind in first.fields)
    names = tuple(dict.fromkeys(first.names + second.names))
    return Kind(first.sort, names, fields, first.is_open or second.is_open, first.is_numbered or second.is_numbered)


def not_a_number(kind: Kind, span: Span) -> NotationError:
    if kind.sort == "pool":
        return span.error("pool_as_number", (f"sum({span.typed})", "its_total"))
    if kind.sort == "name":
        return span.error("name_as_number", name=kind.names[0] if kind.names else "hit")
    return span.error("record_as_number", *[(f"{span.typed}.{name}", "that_field") for name, _ in kind.fields])


def zero(kind: Kind, span: Span) -> Node:
    return Record(tuple((name, 0) for name in kind.stored_fields), span) if kind.fields else 0


def check_addable(record: Kind, span: Span) -> None:
    for name, kind in record.fields:
        if kind.sort == "name":
            raise span.error("named_field_added", name=name)


class Resolved(NamedTuple):
    node: Node
    kind: Kind


class Bound(NamedTuple):
    """A value that has been rolled, under a name that hides no other."""

    name: str
    kind: Kind

    def mention(self, span: Span) -> Node:
        name = Name(self.name, span)
        return PoolOf((name,), span) if self.kind.sort == "pool" else name


class Closure(NamedTuple):
    """The argument of a `roll` parameter, with the names that it uses."""

    node: Node
    names: Mapping[str, "Bound | Closure"]


class Context(NamedTuple):
    names: Mapping[str, Bound | Closure]
    taken: frozenset[str]  # Every resolved name that has a value here, including those of a rule's caller.
    place: Span  # To blame for a node that has no span of its own.

    def binding(self, names: Sequence[str], kinds: Sequence[Kind]) -> tuple[tuple[str, ...], "Context"]:
        """A name that is taken gains a prime, so that code can be moved without one name capturing another."""
        bound, taken = {}, set(self.taken)
        for name, kind in zip(names, kinds):
            fresh = name
            while fresh in taken:
                fresh += "'"
            taken.add(fresh)
            bound[name] = Bound(fresh, kind)
        return tuple(each.name for each in bound.values()), Context(
            {**self.names, **bound}, frozenset(taken), self.place
        )

    def span_of(self, node: Node) -> Span:
        """Where the node's result is written."""
        node = final(node)
        if isinstance(node, If | Given):
            return self.span_of(node.rows[0][1] if isinstance(node, If) else node.value)
        return self.place if isinstance(node, int | AnyOf) else getattr(node, "span", self.place)
