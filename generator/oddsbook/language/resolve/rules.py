"""Resolves a call. A rule is resolved once for each set of kinds that it is given."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from oddsbook.language.resolve import pools
from oddsbook.language.resolve.kinds import UNKNOWN, Bound, Closure, Context, Kind, Resolved, joined
from oddsbook.language.syntax.tree import Given, Heading, Invoke, Let, LetPool, Name, Node, PoolOf, Rule
from oddsbook.language.syntax.walk import calls_itself, final, free_names

if TYPE_CHECKING:
    from oddsbook.language.resolve.resolver import Resolver

MOST_NESTED_ROLLS = 12


class Signature(NamedTuple):
    rule: Rule
    kinds: tuple[Kind, ...]
    rolls: tuple[Hashable, ...]


@dataclass
class Instance:
    rule: Rule
    kind: Kind
    is_finished: bool = False
    called_itself: bool = False


def remember(instances: Mapping[Signature, Instance]) -> None:
    """So that the rolls of a table call the same rules, and can share their results."""
    for signature, instance in instances.items():
        if not signature.rolls:
            signature.rule.instances[signature] = instance


def bound(name: str, value: Resolved, body: Node) -> Let | LetPool:
    return LetPool(name, pools.members(value.node), body) if value.kind.sort == "pool" else Let(name, value.node, body)


def invoked(resolver: "Resolver", node: Invoke, context: Context) -> Resolved:
    rule = node.rule
    written = list(zip(rule.parameters, rule.heading.marks, node.arguments))
    rolls = {name: _closure(argument, context) for name, mark, argument in written if mark == "roll"}
    written = [each for each in written if each[0] not in rolls]
    if "pool" in rule.heading.marks and not calls_itself(rule) and not isinstance(final(rule.body), Given):
        return _written_out(resolver, node, written, rolls, context)
    arguments = {name: _argument(resolver, node, name, mark, argument, context) for name, mark, argument in written}
    # The names that a roll uses go in with it, as more arguments.
    carried = {each.name: each for roll in rolls.values() for each in _values_in(roll)}
    kinds = tuple([each.kind.as_parameter() for each in arguments.values()])
    signature = Signature(rule, kinds, tuple([_identity(roll) for roll in rolls.values()]))
    if not (instance := rule.instances.get(signature) or resolver.instances.get(signature)):
        names, inner = Context(rolls, frozenset(carried), node.span).binding(list(arguments), kinds)
        instance = _new_instance(resolver, signature, (*names, *carried), inner)
    instance.called_itself |= not instance.is_finished
    values = [*[each.node for each in arguments.values()], *[each.mention(node.span) for each in carried.values()]]
    return Resolved(Invoke(instance.rule, tuple(values), node.span), instance.kind)


def _new_instance(resolver: "Resolver", signature: Signature, names: tuple[str, ...], inner: Context) -> Instance:
    rule = signature.rule
    unfinished = [key for key, each in resolver.instances.items() if key.rule is rule and not each.is_finished]
    if len(unfinished) > MOST_NESTED_ROLLS:
        raise inner.place.error("roll_grows")
    resolver.expand(inner.place)
    assumed = resolver.assumed.get(signature, UNKNOWN)
    instance = resolver.instances[signature] = Instance(Rule(Heading(rule.name, names)), assumed)
    instance.rule.body, instance.kind = resolver.value(rule.body, inner)
    instance.is_finished = True
    if instance.called_itself and (wider := joined(assumed, instance.kind, inner.place)) != assumed:
        resolver.assumed[signature], resolver.assumed_wrongly = wider, True
    return instance


def _written_out(
    resolver: "Resolver",
    node: Invoke,
    written: list[tuple[str, str, Node]],
    rolls: Mapping[str, Closure],
    context: Context,
) -> Resolved:
    """The rule's body in place of the call, so that its questions are put to the pool before that is rolled."""
    resolver.expand(node.span)
    inner, lets = context._replace(names=rolls), []
    for name, mark, argument in sorted(written, key=lambda each: each[1] == "pool"):
        value = _argument(resolver, node, name, mark, argument, context._replace(taken=inner.taken))
        match value.node:
            case Name(same) | PoolOf((Name(same),)):
                inner = inner._replace(names={**inner.names, name: Bound(same, value.kind.as_parameter())})
            case _:
                (fresh,), inner = inner.binding([name], [value.kind.as_parameter()])
                lets.append((fresh, value))
    body, kind = resolver.value(node.rule.body, inner)
    for fresh, value in reversed(lets):
        body = bound(fresh, value, body)
    return Resolved(body, kind)


def _argument(resolver: "Resolver", call: Invoke, name: str, mark: str, node: Node, context: Context) -> Resolved:
    context = context._replace(place=call.span)
    if mark == "pool":
        return pools.as_pool(resolver, node, context)
    if (found := resolver.value(node, context)).kind.sort == "pool":
        span = context.span_of(node)
        raise span.error("pool_for_a_value", (f"sum({span.typed})", "its_total"), name=name, rule=call.rule.name)
    return found


def _closure(node: Node, context: Context) -> Closure:
    if isinstance(node, Name) and isinstance(passed_on := context.names[node.name], Closure):
        return passed_on
    return Closure(node, {name: context.names[name] for name in sorted(free_names(node))})


def _values_in(roll: Closure) -> list[Bound]:
    return [
        value for each in roll.names.values() for value in (_values_in(each) if isinstance(each, Closure) else [each])
    ]


def _identity(roll: Closure) -> Hashable:
    return roll.node, *[_identity(each) if isinstance(each, Closure) else each for each in roll.names.values()]
