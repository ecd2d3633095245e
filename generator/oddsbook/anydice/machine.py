"""The state of a running program, and the results that it remembers."""

from collections.abc import Callable, Hashable
from typing import Any, TypeAlias

from oddsbook.anydice import tree
from oddsbook.anydice.errors import placed
from oddsbook.anydice.operators import binary, unary
from oddsbook.anydice.outputs import Output
from oddsbook.anydice.scope import Scopes
from oddsbook.anydice.settings import Settings
from oddsbook.anydice.values import Dice, Value, bytes_in, charge_for_key
from oddsbook.budget import Budget, charge
from oddsbook.errors import OddsbookError

Code: TypeAlias = Callable[[], Value]
Step: TypeAlias = Callable[[], Value | None]  # A statement gives a value only when it is a function's result.

MOST_BYTES = 100e6  # Past this, everything is forgotten, and worked out again if it is needed.
ENTRY_BYTES = 300


class Machine:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        # A call sets its own variables here, and puts the old values back at its end. Unset ones are None.
        self.variables: dict[str, Any] = {}
        self.settings = Settings()
        self.definitions: dict[str, tree.Definition] = {}
        self.bodies: dict[str, Step] = {}
        self.scopes = Scopes(self.definitions)
        self.functions: dict[str, Callable[[list[Value]], Value]] = {}  # Those that have been called.
        self.depth = 0
        self.deepest = 0  # The deepest call that the innermost open one has tried.
        self.recursion_began: float | None = None  # The steps spent before the outermost open one.
        self.outputs: list[Output] = []
        self.notes: dict[str, None] = {}
        self.remembered: dict[Hashable, Any] = {}
        self.bytes = 0.0

    def define(self, definition: tree.Definition, body: Step) -> None:
        if self.definitions.get(definition.name) is not definition:
            self.definitions[definition.name], self.bodies[definition.name] = definition, body
            self.scopes = Scopes(self.definitions)
            self.functions.clear()

    def change(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self.forget()

    def forget(self) -> None:
        self.remembered.clear()
        self.bytes = 0

    def remember(self, key: Hashable, entry: object, size: float) -> None:
        self.bytes += ENTRY_BYTES + size
        if self.bytes > MOST_BYTES:
            self.forget()
        self.remembered[key] = entry

    def recall(self, key: tuple[Hashable, ...], work: Callable[..., Value], *arguments: object) -> Value:
        """The value that this key had before, so that the same dice can be keys in their turn."""
        size = charge_for_key(key)
        value: Value | None = self.remembered.get(key)
        if value is None:
            charge(100)
            value = work(*arguments)
            self.remember(key, value, size + bytes_in(value))
        return value

    def operate(self, sign: str, left: Value | None, right: Value, at: int) -> Value:
        """A sign, with no left side if it is unary."""
        try:
            if left is None:
                return self.recall((sign, right), unary, sign, right) if type(right) is Dice else unary(sign, right)
            if sign == "d" or type(left) is Dice or type(right) is Dice:
                return self.recall((sign, left, right), binary, sign, left, right, self.settings.highest_first)
            return binary(sign, left, right, self.settings.highest_first)
        except OddsbookError as error:
            raise placed(error, at) from None
