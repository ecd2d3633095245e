"""The questions that can be put to a pool. Each is a start, a step for each face from the highest down, and a finish.

A new question is one function here, one in the browser's questions.js, and an entry in language/functions.toml.
"""

from collections.abc import Callable
from operator import add
from typing import Any, NamedTuple, TypeAlias

State: TypeAlias = Any  # Hashable, and as small as it can be: rolls with equal states are counted together.


class Question(NamedTuple):
    start: Callable[[int], State]  # From the number of dice in the pool.
    step: Callable[..., State]  # From the state, the face, and how many dice in each pool show it, which may be none.
    finish: Callable[[State], Any] = int
    merge: Callable[[State, State], State] | None = None  # Joins the states of two pools, if that can be done.
    ranks: Callable[[int], range] | None = None  # If the answer is the total of these ranks, in a pool of this size.
    enough: int = 0  # If more dice than this on one face make no difference.


def total_of(score: Callable[[int], int]) -> Question:
    return Question(lambda _: 0, lambda total, face, n: total + score(face) * n, merge=add)


def total() -> Question:
    return total_of(int)._replace(ranks=range)


def size() -> Question:
    return total_of(lambda _: 1)


def highest(dice: int) -> Question:
    question = _ranked(lambda size: range(min(dice, size)))
    return _one_end(max, question) if dice == 1 else question


def lowest(dice: int) -> Question:
    question = _ranked(lambda size: range(max(0, size - dice), size))
    return _one_end(min, question) if dice == 1 else question


def nth(rank: int) -> Question:
    return _ranked(lambda size: range(rank - 1, rank) if 0 < rank <= size else range(0))


def largest_set() -> Question:
    return Question(lambda _: 0, lambda largest, _, n: n if n > largest else largest)


def sets(alike: int) -> Question:
    return Question(lambda _: 0, lambda found, _, n: found + (n >= max(alike, 1)), enough=max(alike, 1))


def straight() -> Question:
    def step(state: tuple[int, int, int], face: int, n: int) -> tuple[int, int, int]:
        last, run, longest = state
        run = 0 if not n else run + 1 if last == face + 1 else 1
        return face, run, max(run, longest)

    return Question(lambda _: (0, 0, 0), step, lambda state: state[2], enough=1)


def wins() -> Question:
    def step(state: tuple[int, int], _: int, ours: int, theirs: int) -> tuple[int, int]:
        lead, won = state  # Our dice that are higher than this face, and still wait for a partner.
        return lead + ours - theirs, won + (0 if lead < 0 else lead if lead < theirs else theirs)

    return Question(lambda _: (0, 0), step, lambda state: state[1])


QUESTIONS: dict[str, Callable[..., Question]] = {
    "sum": total,
    "size": size,
    "highest": highest,
    "lowest": lowest,
    "nth": nth,
    "largest_set": largest_set,
    "sets": sets,
    "straight": straight,
    "wins": wins,
}


def over_faces(function: str, value: Callable[..., int]) -> Question:
    """The sum, max or min of a value of each face that shows and of its counts."""
    join: Callable[[int, int], int] = add if function == "sum" else max if function == "max" else min

    def step(so_far: int | None, face: int, *counts: int) -> int | None:
        if not any(counts):
            return so_far
        return value(face, *counts) if so_far is None else join(so_far, value(face, *counts))

    return Question(lambda _: None, step, lambda so_far: so_far or 0)


def fold(start: State, following: Callable[..., State]) -> Question:
    """Carries a value down the faces that show. `following` takes the face, its counts, and then that value."""

    def step(state: State, face: int, *counts: int) -> State:
        return following(face, *counts, state) if any(counts) else state

    return Question(lambda _: start, step, lambda state: state)


def _one_end(pick: Callable[[int, int], int], ranked: Question) -> Question:
    """The highest or lowest die needs no count of the others, so it can be merged."""

    def step(so_far: int | None, face: int, n: int) -> int | None:
        return so_far if not n else face if so_far is None else pick(so_far, face)

    return Question(lambda _: None, step, lambda face: face or 0, pick, ranked.ranks)


def _ranked(ranks: Callable[[int], range]) -> Question:
    def step(state: tuple[int, int, int], face: int, n: int) -> tuple[int, int, int]:
        to_skip, to_add, total = state
        added = min(to_add, max(0, n - to_skip))
        return max(0, to_skip - n), to_add - added, total + face * added

    return Question(lambda size: (ranks(size).start, len(ranks(size)), 0), step, lambda state: state[2], ranks=ranks)
