"""Answers questions about pools together, without listing their rolls.

It goes down the faces, choosing how many dice show each, and keeps only the dice left and each question's state.
The idea is that of Albert Julius Liu's icepool.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from operator import concat
from typing import Any, NamedTuple, TypeAlias

from oddsbook.budget import FIRST_FORECAST, TRUST, ForecastLoop, charge, check_size, foresee, product_steps
from oddsbook.counting.parts import Move, Part, Placing, Replay, Seen, Symbols, placing, together
from oddsbook.counting.questions import Question, State

States: TypeAlias = tuple[State, ...]  # One for each question.
Waiting: TypeAlias = dict[Any, dict[int, int]]  # By the dice left, and then by the number of the states.


class Asked(NamedTuple):
    question: Question
    pools: tuple[int, ...] = (0,)
    column: int = 0  # What it counts, as a place in `Seen`.

    def counts(self, seen: Seen, width: int) -> tuple[Any, ...]:
        """`seen` has a row of this width for each pool in turn."""
        counts = [seen[pool * width + self.column] for pool in self.pools]
        return tuple([min(n, enough) for n in counts] if (enough := self.question.enough) else counts)


class _Joint(dict[Seen, tuple[Any, ...]]):
    """The questions as one, with the counts that its step takes for what is seen. A lone question needs no wrapping."""

    def __init__(self, asked: Sequence[Asked], width: int) -> None:
        self.asked, self.width, self.is_lone = asked, width, len(asked) == 1
        self.steps = [each.question.step for each in asked]
        self.step: Callable[..., State] = self.steps[0] if self.is_lone else self._step_all

    def __missing__(self, seen: Seen) -> tuple[Any, ...]:
        self[seen] = self.joined(tuple([each.counts(seen, self.width) for each in self.asked]))
        return self[seen]

    def joined(self, each: tuple[Any, ...]) -> Any:
        return each[0] if self.is_lone else each

    def apart(self, state: State) -> States:
        return (state,) if self.is_lone else tuple(state)

    def _step_all(self, states: States, face: int, *counts: tuple[Any, ...]) -> States:
        return tuple([step(state, face, *shown) for step, state, shown in zip(self.steps, states, counts)])


class _Steps(dict[int, int]):
    """For one face and its counts: the number of each next state, worked out when it is first needed."""

    __slots__ = ("after", "arguments", "before", "step")

    def __init__(self, numbering: "_Numbering", counts: tuple[Any, ...]) -> None:
        self.step, self.arguments = numbering.joint.step, (numbering.face, *counts)
        self.before, self.after = numbering.before, numbering.after

    def __missing__(self, number: int) -> int:
        after = self.after
        self[number] = found = after.setdefault(self.step(self.before[number], *self.arguments), len(after))
        return found


class _Numbering(dict[tuple[Any, ...], _Steps]):
    """The states before and after one face. They go by number, which is quicker to look up than a tuple."""

    def __init__(self, joint: _Joint, face: int, before: list[State]) -> None:
        self.joint, self.face, self.before = joint, face, before
        self.after: dict[State, int] = {}

    def __missing__(self, counts: tuple[Any, ...]) -> _Steps:
        self[counts] = steps = _Steps(self, counts)
        return steps


class _Both:
    """The moves of two parts, or of two pools, taken together. `join` says what is seen of them."""

    def __init__(self, first: "Mover", second: "Mover", join: Callable[[Seen, Seen], Seen]) -> None:
        self.first, self.second, self.join = first, second, join
        check_size(count := len(first.starts) * len(second.starts), 0)
        charge(10 * count)
        self.starts: Sequence[Move] = self._paired(first.starts, second.starts)

    def count_moves(self, left: Any, face: int) -> int:
        return self.first.count_moves(left[0], face) * self.second.count_moves(left[1], face)

    def moves(self, left: Any, face: int) -> Sequence[Move]:
        return self._paired(self.first.moves(left[0], face), self.second.moves(left[1], face))

    def _paired(self, ours: Sequence[Move], theirs: Sequence[Move]) -> Sequence[Move]:
        join = self.join
        return [((a, b), join(x, y), m * n) for a, x, m in ours for b, y, n in theirs]


Mover: TypeAlias = Placing | Replay | _Both


def face_by_face(
    pools: Sequence[Sequence[Part]], asked: Sequence[Asked], symbols: Symbols = ()
) -> Mapping[States, int]:
    """Ways by the last state of each question."""
    parts = [[placing(part, symbols) for part in pool] for pool in pools]
    dice = _all([_all(pool, together) for pool in parts], concat)
    bits = sum([part.bits for pool in parts for part in pool])
    steps_each = 1 + 2 * len(asked) + product_steps(bits / 2, bits / 4)
    faces = sorted({face for pool in parts for part in pool for face in part.faces}, reverse=True)
    joint, first = _Joint(asked, 1 + len(symbols)), dict[State, int]()
    waiting: Waiting = {}
    for left, sizes, n in dice.starts:
        state = joint.joined(tuple([each.question.start(sizes[each.pools[0]]) for each in asked]))
        waiting[left] = {first.setdefault(state, len(first)): n}
    states = list(first)
    with ForecastLoop(list(enumerate(faces, 1))) as each:
        for done, face in each:
            numbering = _Numbering(joint, face, states)
            waiting = _advance(waiting, dice, numbering, steps_each, len(faces) - done)
            check_size(sum(map(len, waiting.values())), bits / 2)
            states = list(numbering.after)
    (ways,) = waiting.values()
    return {joint.apart(states[number]): n for number, n in ways.items()}


def _all(movers: Sequence[Mover], join: Callable[[Any, Any], Any]) -> Mover:
    return reduce(partial(_Both, join=join), movers)


def _advance(waiting: Waiting, dice: Mover, numbering: _Numbering, steps_each: float, faces_left: int) -> Waiting:
    """Give one face to as many dice as can show it."""
    face, counts = numbering.face, numbering.joint
    with ForecastLoop(list(waiting.items())) as each:
        steps = sum([dice.count_moves(left, face) * (5 + len(so_far) * steps_each) for left, so_far in each])
    charge(steps)
    # Each state made here costs about the same again at every face but the last, where the dice have no choice.
    steps_ahead = steps / sum(map(len, waiting.values())) * max(faces_left - 1, 0) * TRUST
    onward: dict[Any, dict[int, int]] = defaultdict(dict)
    for left, so_far in waiting.items():
        states = so_far.items()
        for after, seen, weight in dice.moves(left, face):
            target, step = onward[after], numbering[counts[seen]]
            for state, ways in states:
                state = step[state]
                target[state] = target.get(state, 0) + ways * weight
        if steps > FIRST_FORECAST:
            check_size(made := sum(map(len, onward.values())), 0)
            foresee(made * steps_ahead)
    return onward
