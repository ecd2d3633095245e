"""Figures in prose, such as {{ chance("3d6 >= 15") }}. They are computed at build time, so never go stale."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypeAlias

from oddsbook.content.fields import text, whole_number
from oddsbook.content.risk import RiskContent
from oddsbook.content.stats import StatsContent
from oddsbook.errors import OddsbookError, lookup, quoted
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.risk.battle import attack
from oddsbook.risk.route import Territory
from oddsbook.stats.method import Method
from oddsbook.stats.thresholds import chance, check_minimums


@dataclass(frozen=True)
class DiceChance:
    roll: Roll

    def value(self) -> Fraction:
        return self.roll.chance


@dataclass(frozen=True)
class DiceMean:
    roll: Roll

    def value(self) -> Fraction:
        return self.roll.distribution.mean


@dataclass(frozen=True)
class StatsChance:
    minimums: tuple[int, ...]
    method: Method

    def value(self) -> Fraction:
        return chance(self.minimums, self.method)


@dataclass(frozen=True)
class BattleChance:
    attackers: int
    route: tuple[Territory, ...]

    def value(self) -> Fraction:
        return attack(self.attackers, self.route).win


Chance: TypeAlias = DiceChance | StatsChance | BattleChance


@dataclass(frozen=True)
class OneIn:
    chance: Chance


Figure: TypeAlias = Chance | DiceMean | OneIn


class FigureReader:
    """Reads a call with plain values as its arguments. Nothing in it is ever run as Python."""

    def __init__(self, stats: Callable[[], StatsContent], risk: Callable[[], RiskContent], rulebook: Rulebook) -> None:
        self._stats, self.risk, self.rulebook = stats, risk, rulebook
        self._functions: dict[str, Callable[..., Figure]] = {
            "chance": lambda roll: DiceChance(Roll(text(roll), rules=rulebook)),
            "mean": lambda roll: DiceMean(Roll(text(roll), rules=rulebook)),
            "stats": self._stats_chance,
            "battle": self._battle_chance,
            "one_in": _one_in,
        }

    def read(self, source: str) -> Figure:
        try:
            return self._call(ast.parse(" ".join(source.split()), mode="eval").body)
        except OddsbookError:
            raise
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError) as error:
            raise OddsbookError(
                f'cannot read the figure {quoted(source.strip())}. Write one such as chance("3d6 >= 15"), '
                "with straight quotes. To show the braces themselves, put them in `code`."
            ) from error

    def _call(self, call: ast.expr) -> Figure:
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
            raise SyntaxError
        function = lookup(call.func.id, self._functions, "figure")
        arguments = [self._value(argument) for argument in call.args]
        options = {str(option.arg): self._value(option.value) for option in call.keywords}
        try:
            inspect.signature(function).bind(*arguments, **options)
        except TypeError as error:
            takes = ", ".join(inspect.signature(function).parameters)
            raise OddsbookError(f"{call.func.id}() takes {takes}, but here: {error}.") from error
        return function(*arguments, **options)

    def _value(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Name) and node.id in ("true", "false"):
            return node.id == "true"
        return self._call(node) if isinstance(node, ast.Call) else ast.literal_eval(node)

    def _stats_chance(
        self,
        *minimums: object,
        method: object = None,
        score: object = None,
        rolls: object = None,
        tries: object = None,
        in_order: object = None,
    ) -> StatsChance:
        if len(minimums) == 1 and isinstance(minimums[0], str):
            requirement = lookup(minimums[0], self._stats().requirements, "requirement")
            wanted, any_order = requirement.minimums, requirement.any_order
        else:
            wanted, any_order = tuple(map(whole_number, minimums)), False
        check_minimums(wanted)
        if not isinstance(in_order, bool | None):
            raise OddsbookError(f"in_order is {quoted(str(in_order))}. Write true or false, with no quotes.")
        base = Method() if method is None else lookup(text(method), self._stats().methods, "method").method
        changes: dict[str, Any] = {
            "score": score if score is None else text(score),
            "rulebook": score
            if score is None
            else self.rulebook.needed_by(Roll(text(score), rules=self.rulebook).text, base.keep_if),
            "rolls": rolls if rolls is None else whole_number(rolls),
            "tries": tries if tries is None else whole_number(tries),
            "in_order": False if any_order else in_order,
        }
        return StatsChance(wanted, replace(base, **{key: v for key, v in changes.items() if v is not None}))

    def _battle_chance(self, attackers: object, *defenders: object, rules: object = None) -> BattleChance:
        route = self.risk().route(defenders, None if rules is None else text(rules))
        return BattleChance(whole_number(attackers), tuple(route))


def _one_in(chance: object) -> OneIn:
    if not isinstance(chance, Chance):
        raise OddsbookError('one_in takes a chance, as in one_in(chance("3d6 == 18")).')
    return OneIn(chance)
