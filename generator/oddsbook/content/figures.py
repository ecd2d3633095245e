"""Figures in prose, such as {{ chance("3d6 >= 15") }}. They are computed at build time, so never go stale."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypeAlias

from oddsbook import limits
from oddsbook.content.fields import text, whole_number
from oddsbook.content.figure_arithmetic import SIGNS, Arithmetic, Constant, Quantity, combined, constant
from oddsbook.content.risk import RiskContent
from oddsbook.content.spreadsheets import Spreadsheets
from oddsbook.content.stats import StatsContent
from oddsbook.errors import OddsbookError, lookup, quoted
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.risk.battle import attack
from oddsbook.risk.route import Territory
from oddsbook.stats.method import Method
from oddsbook.stats.thresholds import chance, check_minimums

AS_TYPED = str.maketrans("−×÷", "-*/")


@dataclass(frozen=True)
class DiceChance:
    roll: Roll
    is_chance = True

    def value(self) -> Fraction:
        return self.roll.chance


@dataclass(frozen=True)
class DiceMean:
    roll: Roll
    is_chance = False

    def value(self) -> Fraction:
        return self.roll.distribution.mean


@dataclass(frozen=True)
class StatsChance:
    minimums: tuple[int, ...]
    method: Method
    is_chance = True

    def value(self) -> Fraction:
        return chance(self.minimums, self.method)


@dataclass(frozen=True)
class BattleChance:
    attackers: int
    route: tuple[Territory, ...]
    is_chance = True

    def value(self) -> Fraction:
        return attack(self.attackers, self.route).win


@dataclass(frozen=True)
class OneIn:
    chance: Quantity


Figure: TypeAlias = Quantity | OneIn


class FigureReader:
    """Reads calls with plain values as their arguments, and arithmetic on them. Nothing in it is ever run as Python."""

    def __init__(
        self,
        stats: Callable[[], StatsContent],
        risk: Callable[[], RiskContent],
        rulebook: Rulebook,
        spreadsheets: Spreadsheets,
    ) -> None:
        self._stats, self.risk, self.rulebook, self.spreadsheets = stats, risk, rulebook, spreadsheets
        self._source = ""  # Of the figure that is being read.
        self._functions: dict[str, Callable[..., Figure]] = {
            "chance": lambda roll: DiceChance(Roll(text(roll), rules=rulebook)),
            "mean": lambda roll: DiceMean(Roll(text(roll), rules=rulebook)),
            "stats": self._stats_chance,
            "battle": self._battle_chance,
            "one_in": _one_in,
        }

    def read(self, source: str) -> Figure:
        try:
            self._source = " ".join(source.split()).translate(AS_TYPED)
            tree = ast.parse(self._source, mode="eval").body
            limits.NESTING.check(
                sum(isinstance(node, ast.BinOp | ast.UnaryOp) for node in ast.walk(tree)), "the figure"
            )
            if isinstance(figure := self._figure(tree), Constant):
                raise SyntaxError
            return figure
        except OddsbookError:
            raise
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError) as error:
            raise OddsbookError(
                f'cannot read the figure {quoted(source.strip())}. Write one such as chance("3d6 >= 15"), '
                "with straight quotes, or join figures with + - * and /. "
                "To show the braces themselves, put them in `code`."
            ) from error

    def _figure(self, node: ast.expr) -> Figure:
        written = ast.get_source_segment(self._source, node) or ""
        match node:
            case ast.BinOp(left, sign, right) if type(sign) in SIGNS:
                return combined(self._quantity(left), SIGNS[type(sign)], self._quantity(right), written)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                zero = Constant(Fraction(0))
                return combined(zero, "-" if isinstance(sign, ast.USub) else "+", self._quantity(operand), written)
            case ast.Constant(int() | float()):
                return constant(written)
        return self._call(node)

    def _quantity(self, node: ast.expr) -> Quantity:
        if isinstance(figure := self._figure(node), OneIn):
            raise OddsbookError("one_in gives words, not a number. Put the arithmetic inside its brackets.")
        return figure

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
        return self._figure(node) if isinstance(node, ast.Call | ast.BinOp) else ast.literal_eval(node)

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
    if not isinstance(chance, DiceChance | StatsChance | BattleChance | Arithmetic) or not chance.is_chance:
        raise OddsbookError('one_in takes a chance, as in one_in(chance("3d6 == 18")).')
    return OneIn(chance)
