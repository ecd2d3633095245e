"""Checks the kind of every value, and gives the tree that is evaluated.

In that tree no name hides another, each operator is the one for its kinds, and each call is of a rule that was
resolved for the kinds of its arguments.
"""

from collections.abc import Hashable
from dataclasses import replace

from oddsbook import limits
from oddsbook.errors import nearest
from oddsbook.language.resolve import pools, rules, terms
from oddsbook.language.resolve.kinds import (
    NUMBER,
    UNKNOWN,
    Bound,
    Closure,
    Context,
    Kind,
    Resolved,
    check_addable,
    joined,
    not_a_number,
    zero,
)
from oddsbook.language.syntax import tree
from oddsbook.language.syntax.source import Source, Span
from oddsbook.language.syntax.tree import Node
from oddsbook.language.syntax.walk import is_everyday, term_numbers
from oddsbook.language.wording import message

EQUALITY = {"==": "is", "!=": "is not"}


def resolve(node: Node, whole: Span) -> Resolved:
    """A whole expression, which may give anything but a pool."""
    if is_everyday(node) or _is_plain(node):
        return Resolved(node, NUMBER)
    context = Context({}, frozenset(), whole)
    found = _settled(node, context)
    if found.kind.sort == "pool":
        raise not_a_number(found.kind, context.span_of(node))
    return Resolved(found.node, NUMBER) if found.kind.sort == "unknown" else found


def _is_plain(node: Node) -> bool:
    """Dice whose numbers are written out, and their arithmetic, have nothing to settle."""
    if isinstance(node, tree.Chain):
        return _is_plain(node.first) and all(_is_plain(operand) for _, operand in node.rest)
    if isinstance(node, tree.Term):
        return isinstance(node.source, tree.Die) and not node.source.faces and not term_numbers(node)
    return isinstance(node, int)


def check_rule(rule: tree.Rule, source: Source) -> None:
    """Refuse a rule that is wrong whatever it is given. A die or a deck by name need not have numbers."""
    if not isinstance(rule.body, tree.Term) or not rule.heading.is_bare:
        context = Context({}, frozenset(), Span(source, 0, len(source.text)))
        _settled(rule.body, context.binding(rule.parameters, [UNKNOWN] * len(rule.parameters))[1])


def _settled(node: Node, context: Context) -> Resolved:
    """A rule that calls itself is first taken to give anything, and then whatever the pass before found."""
    assumed: dict[Hashable, Kind] = {}
    while True:
        resolver = Resolver(assumed)
        found = resolver.value(node, context)
        if not resolver.assumed_wrongly:
            rules.remember(resolver.instances)
            return found


class Resolver:
    def __init__(self, assumed: dict[Hashable, Kind]) -> None:
        self.assumed, self.assumed_wrongly = assumed, False
        self.instances: dict[rules.Signature, rules.Instance] = {}
        self.expansions = 0

    def expand(self, span: Span) -> None:
        """Count a rule or a roll that is written out where it is used."""
        self.expansions += 1
        limits.EXPANSIONS.check(self.expansions, span.typed)

    def number(self, node: Node, context: Context) -> Node:
        if isinstance(node, int):
            return node
        found, kind = self.value(node, context)
        if kind.sort not in ("number", "unknown"):
            raise not_a_number(kind, context.span_of(node))
        return found

    def value(self, node: Node, context: Context) -> Resolved:
        match node:
            case int() | tree.AnyOf():
                return Resolved(node, NUMBER)
            case tree.Term():
                return terms.as_value(self, node, context)
            case tree.Chain():
                return self._chain(node, context._replace(place=node.span))
            case tree.Name():
                return self._name(node, context)
            case tree.Invoke():
                return rules.invoked(self, node, context)
            case tree.Label():
                return Resolved(node, Kind("name", (node.text,)))
            case tree.Record():
                return self._record(node, context)
            case tree.Field():
                return self._field(node, context)
            case tree.Call():
                arguments = tuple([self.number(each, context) for each in node.arguments])
                return Resolved(tree.Call(node.function, arguments, node.span), NUMBER)
            case tree.If():
                return self.conditional(node, context)
            case tree.Given():
                value, kind = self.value(node.value, context)
                return Resolved(tree.Given(value, self.number(node.test, context), node.span), kind)
            case tree.Define():
                return self.value(node.body, context)
            case tree.Let() | tree.LetPool():
                return self.let(node, context)
            case tree.OverRange():
                return self._over_range(node, context)
        return pools.resolved(self, node, context._replace(place=node.span))

    def let(self, node: tree.Let | tree.LetPool, context: Context, as_pool: bool = False) -> Resolved:
        written = node.value if isinstance(node, tree.Let) else tree.PoolOf(node.pool, context.place)
        value, kind = self.value(written, context)
        (name,), inner = context.binding([node.name], [kind])
        body, result = pools.as_pool(self, node.body, inner) if as_pool else self.value(node.body, inner)
        return Resolved(rules.bound(name, Resolved(value, kind), body), result)

    def conditional(self, node: tree.If, context: Context, as_pool: bool = False) -> Resolved:
        """Dice in one branch are a pool if another branch is."""
        written = [*[then for _, then in node.rows], node.otherwise]
        results = [pools.as_pool(self, each, context) if as_pool else self.value(each, context) for each in written]
        if not as_pool and len({each.kind.sort for each in results} & {"pool", "number"}) == 2:
            return self.conditional(node, context, as_pool=True)
        kind = results[0].kind
        for each, result in zip(written, results):
            kind = kind if result.kind is kind else joined(kind, result.kind, context.span_of(each))
        rows = tuple([(self.number(test, context), then.node) for (test, _), then in zip(node.rows, results)])
        return Resolved(tree.If(rows, results[-1].node), kind)

    def _name(self, node: tree.Name, context: Context) -> Resolved:
        meaning: Bound | Closure = context.names[node.name]
        if isinstance(meaning, Closure):
            self.expand(node.span)
            return self.value(meaning.node, context._replace(names=meaning.names))
        return Resolved(meaning.mention(node.span), meaning.kind)

    def _chain(self, node: tree.Chain, context: Context) -> Resolved:
        written = [node.first, *[operand for _, operand in node.rest]]
        parts, signs = [self.value(each, context) for each in written], [sign for sign, _ in node.rest]
        kinds = [part.kind for part in parts if part.kind.sort != "unknown"]
        kind = NUMBER if kinds or signs[0] not in ("+", "-") else UNKNOWN
        if other := next((part for part in parts if part.kind.sort not in ("number", "unknown")), None):
            if signs[0] in EQUALITY and other.kind.sort != "pool":
                joined(parts[0].kind, parts[1].kind, node.span)
                _check_comparable(parts[0], parts[1])
                _check_comparable(parts[1], parts[0])
                signs = [EQUALITY[signs[0]]]
            elif signs[0] in ("+", "-") and all(each.sort == "record" for each in kinds):
                for each in kinds:
                    kind = joined(other.kind, each, node.span)
                check_addable(kind, node.span)
                signs = [f"record{sign}" for sign in signs]
            else:
                raise not_a_number(other.kind, context.span_of(written[parts.index(other)]))
        rest = tuple(zip(signs, [part.node for part in parts[1:]]))
        return Resolved(tree.Chain(parts[0].node, rest, node.span), kind)

    def _record(self, node: tree.Record, context: Context) -> Resolved:
        fields = {name: self.value(value, context) for name, value in node.fields}
        for name, value in node.fields:
            if fields[name].kind.sort in ("pool", "record"):
                raise not_a_number(fields[name].kind, context.span_of(value))
        record = tree.Record(tuple((name, fields[name].node) for name in sorted(fields)), node.span)
        return Resolved(record, Kind("record", fields=tuple((name, each.kind) for name, each in fields.items())))

    def _field(self, node: tree.Field, context: Context) -> Resolved:
        record, kind = self.value(node.record, context)
        if kind.sort == "unknown":
            return Resolved(record, kind)
        if kind.sort != "record":
            raise node.span.error("not_a_record", kind=kind.described, name=node.name)
        if node.name not in (fields := dict(kind.fields)):
            raise node.span.error("unknown_field", name=node.name, names=", ".join(fields))
        return Resolved(replace(node, record=record, place=kind.stored_fields.index(node.name)), fields[node.name])

    def _over_range(self, node: tree.OverRange, context: Context) -> Resolved:
        first, last = self.number(node.first, context), self.number(node.last, context)
        (name,), inner = context.binding([node.name], [NUMBER])
        value, kind = self.summand(node.function, node.value, inner)
        function = "record_sum" if kind.fields else node.function
        return Resolved(tree.OverRange(function, value, name, first, last, node.span, zero(kind, node.span)), kind)

    def summand(self, function: str, node: Node, context: Context) -> Resolved:
        """The value in a `for`: a number, or for a sum also a record."""
        found = self.value(node, context)
        if function == "sum" and found.kind.sort == "record":
            check_addable(found.kind, context.span_of(node))
        elif found.kind.sort not in ("number", "unknown"):
            raise not_a_number(found.kind, context.span_of(node))
        return found


def _check_comparable(result: Resolved, wanted: Resolved) -> None:
    """A name that a roll can never give is a slip of the pen, and not a chance of 0%."""
    names = result.kind.names
    is_known = len(names) > 1 and not result.kind.is_open
    if isinstance(label := wanted.node, tree.Label) and is_known and label.text not in names:
        close = nearest(label.text, names)
        hint = message("did_you_mean", name=close) if close else message("names_are", names=", ".join(names))
        raise label.span.error("unknown_result", hint=hint)
