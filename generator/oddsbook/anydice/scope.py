"""Which variables a function sets, and which it reads from outside.

A function sees its callers' variables, so what it reads includes whatever the functions that it calls may read.
"""

from collections.abc import Iterator, Mapping

from oddsbook.anydice import tree
from oddsbook.budget import charge

Names = frozenset[str]


def statements(block: tree.Block) -> Iterator[tree.Statement]:
    """Those of the block, and of the blocks inside it."""
    for statement in block:
        yield statement
        for inner in _blocks(statement):
            yield from statements(inner)


def _blocks(statement: tree.Statement) -> list[tree.Block]:
    if isinstance(statement, tree.If):
        return [*(block for _, block, _ in statement.branches), statement.otherwise]
    return [statement.body] if isinstance(statement, tree.Loop) else []


def expressions(statement: tree.Statement) -> list[tree.Expression]:
    """Its own, without those of its blocks."""
    if isinstance(statement, tree.If):
        return [test for test, _, _ in statement.branches]
    if isinstance(statement, tree.Loop):
        return [statement.values]
    return [] if isinstance(statement, tree.Definition) or isinstance(statement.value, str) else [statement.value]


def nodes(block: tree.Block) -> list[tree.Expression]:
    return [node for each in statements(block) for value in expressions(each) for node in tree.walk(value)]


def has_loop(block: tree.Block) -> bool:
    return any(isinstance(each, tree.Loop) for each in statements(block))


def assigned(block: tree.Block) -> Names:
    return frozenset(each.name for each in statements(block) if isinstance(each, tree.Assignment | tree.Loop))


class Scopes:
    """For the functions that are defined at one moment."""

    def __init__(self, definitions: Mapping[str, tree.Definition]) -> None:
        self.definitions = definitions
        self.reads: dict[str, Names] = {}  # What each may read before it has set it, apart from its parameters.
        self.callees: dict[str, set[str]] = {}

    def reachable(self, name: str) -> set[str]:
        """The functions that a call of this one may lead to."""
        found: set[str] = set()
        waiting = [name]
        while waiting:
            caller = waiting.pop()
            if caller not in self.callees:
                calls = [node for node in nodes(self.definitions[caller].body) if isinstance(node, tree.Call)]
                self.callees[caller] = {call.name for call in calls if call.name in self.definitions}
            waiting += self.callees[caller] - found
            found |= self.callees[caller]
        charge(10 * len(found))
        return found

    def outer_variables(self, name: str) -> Names:
        if name not in self.reads:
            unsettled = sorted(({name} | self.reachable(name)) - self.reads.keys())
            self.reads.update(dict.fromkeys(unsettled, frozenset()))
            while any([self._grows(each) for each in unsettled]):  # noqa: C419
                pass
        return self.reads[name]

    def _grows(self, name: str) -> bool:
        definition, before = self.definitions[name], self.reads[name]
        unset: set[str] = set()
        self._follow(definition.body, frozenset(definition.parameters), unset)
        self.reads[name] = frozenset(unset)
        return self.reads[name] != before

    def _follow(self, block: tree.Block, known: Names, unset: set[str]) -> Names | None:
        """Gives the variables that are sure to be set after the block, or None if it always ends in a result."""
        for statement in block:
            for node in (node for value in expressions(statement) for node in tree.walk(value)):
                charge(10)
                if isinstance(node, tree.Variable) and node.name not in known:
                    unset.add(node.name)
                elif isinstance(node, tree.Call):
                    unset |= self.reads.get(node.name, frozenset()) - known
            if isinstance(statement, tree.Result):
                return None
            if isinstance(statement, tree.Assignment):
                known |= {statement.name}
            elif isinstance(statement, tree.Loop):
                self._follow(statement.body, known | {statement.name}, unset)
            elif isinstance(statement, tree.If):
                ends = [end for each in _blocks(statement) if (end := self._follow(each, known, unset)) is not None]
                if not ends:
                    return None
                known = frozenset.intersection(*ends)
        return known
