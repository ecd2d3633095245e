"""Calls that lead back to themselves.

A call's result is a row: ways by outcome, where an outcome may also be another call's result with something added.
A circle that adds nothing is a set of linear equations, solved exactly by eliminating one call at a time. One that
adds something has no last outcome, so it is followed round until what is left is negligible, as an exploding die is.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from math import inf, lcm
from operator import add
from typing import Any, NamedTuple, TypeAlias

from oddsbook import limits
from oddsbook.budget import ForecastLoop, charge, check_size, product_steps
from oddsbook.counting.combine import lowest_terms, weighted_sum
from oddsbook.language.evaluate.die import LEAST_DEPTH, Depth
from oddsbook.language.syntax.source import Span

Row: TypeAlias = Mapping[Any, int]


class Pending(NamedTuple):
    """The result of a call that is not known yet, plus a number or a record."""

    call: Any
    added: Any = 0


def has_pending(row: Row) -> bool:
    return Pending in map(type, row)


def plus(first: Any, second: Any) -> Any:
    """Of numbers or records, one of which may be pending. 0 also stands for a record of zeros."""
    if type(second) is Pending:
        first, second = second, first
    if type(first) is Pending:
        added = plus(first.added, second)
        return Pending(first.call, added if isinstance(added, int) or any(added) else 0)
    if first == 0 or second == 0:
        return second if first == 0 else first
    return first + second if isinstance(first, int) else tuple(map(add, first, second))


def substituted(row: Row, rows: Mapping[Pending, Row]) -> Row:
    """The row with these pending results replaced by their calls' own rows."""
    totals = {pending: sum(each.values()) for pending, each in rows.items()}
    common = lcm(*totals.values())
    summed = {outcome: n * common for outcome, n in row.items() if outcome not in rows}
    bits = (common.bit_length(), max(row.values()).bit_length())
    charge(60 + (len(row) + sum(map(len, rows.values()))) * (4 + product_steps(*bits)) + sum(bits) ** 2 / 20_000)
    for pending, each in rows.items():
        scale, added = row[pending] * (common // totals[pending]), pending.added
        for outcome, n in each.items():
            shifted = plus(outcome, added) if added else outcome
            summed[shifted] = summed.get(shifted, 0) + scale * n
    return lowest_terms(summed)


def solve(rows: dict[Any, Row], never_ends: Callable[[Any], Exception]) -> None:
    """Rewrite the rows of one circle so that none is another's result with nothing added."""
    users: dict[Hashable, dict[Any, None]] = defaultdict(dict)
    for call, row in rows.items():
        for outcome in row:
            if type(outcome) is Pending:
                users[outcome][call] = None
    done = set()
    with ForecastLoop(list(rows)) as each:
        for call in each:
            itself = Pending(call)
            row = rows[call] = {outcome: n for outcome, n in rows[call].items() if outcome != itself}
            if not row:
                raise never_ends(call)
            done.add(call)
            for user in [user for user in users[itself] if user not in done]:
                rows[user] = substituted(rows[user], {itself: row})
                for outcome in row:
                    if type(outcome) is Pending:
                        users[outcome][user] = None
    with ForecastLoop(list(reversed(rows))) as each:
        for call in each:
            later = {o: rows[o.call] for o in rows[call] if type(o) is Pending and not o.added and o.call in rows}
            if later:
                rows[call] = substituted(rows[call], later)
    if all(type(outcome) is Pending and outcome.call in rows for row in rows.values() for outcome in row):
        raise never_ends(list(rows)[-1])


class Endless(NamedTuple):
    """The row of a call that has no last outcome."""

    row: Row
    circle: int  # The same for calls that lead back to each other.


def followed(first: Any, calls: Mapping[Any, Endless], depth: Depth, span: Span) -> tuple[Row, float]:
    """The ways by outcome, and the least that any case had added when it was cut off. Such a case stands as it is."""
    going: dict[tuple[Any, Any, int], int] = {(first, 0, 0): 1}  # By call, what has been added, and laps.
    ended: list[tuple[int, dict[Any, int]]] = []  # For each step: what it multiplied the total by, and what it ended.
    totals: dict[Any, int] = {}
    total = 1
    while going:
        if depth.given is None and len(ended) > LEAST_DEPTH and sum(going.values()) * depth.negligible < total:
            break
        if len(ended) > limits.DEPTH.most + len(totals) and depth.given is None:
            raise span.error("needs_a_depth", most=f"{limits.DEPTH.most:,}")
        active = {call for call, _, _ in going}
        totals |= {call: sum(calls[call].row.values()) for call in active if call not in totals}
        scale = lcm(*[totals[call] for call in active])
        steps = 4 + product_steps(total.bit_length(), scale.bit_length())
        charge(sum([len(calls[call].row) for call, _, _ in going]) * steps)
        going, finished = _step(going, calls, {call: scale // totals[call] for call in active}, depth.given)
        ended.append((scale, finished))
        total *= scale
        check_size(len(going), total.bit_length())
    cut: dict[Any, int] = defaultdict(int)
    for (_, added, _), n in going.items():
        cut[added] += n
    parts, later = [(1, cut)], 1
    for scale, finished in reversed(ended):
        parts.append((later, finished))
        later *= scale
    return weighted_sum(parts), min([added if isinstance(added, int) else -inf for added in cut], default=inf)


def _step(
    going: Mapping[tuple[Any, Any, int], int], calls: Mapping[Any, Endless], scales: Mapping[Any, int], most: int | None
) -> tuple[dict[tuple[Any, Any, int], int], dict[Any, int]]:
    onward: dict[tuple[Any, Any, int], int] = defaultdict(int)
    finished: dict[Any, int] = defaultdict(int)
    for (call, added, laps), ways in going.items():
        (row, circle), ways = calls[call], ways * scales[call]
        for outcome, n in row.items():
            if type(outcome) is not Pending:
                finished[plus(added, outcome)] += ways * n
                continue
            more = laps + (most is not None and calls[outcome.call].circle == circle)
            if most is not None and more > most:
                finished[plus(added, outcome.added)] += ways * n
            else:
                onward[outcome.call, plus(added, outcome.added), more] += ways * n
    return onward, finished
