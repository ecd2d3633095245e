"""A die that is rolled again for as long as it shows certain faces."""

from collections.abc import Callable, Mapping
from operator import add
from typing import Any, NamedTuple

from flint import fmpz_poly

from oddsbook.budget import ForecastLoop, charge, check_size
from oddsbook.counting.combine import STEPS_PER_BYTE_MULTIPLIED, Outcome, lowest_terms, paired, relabelled, weighted_sum
from oddsbook.counting.faces import Face, Faces

LONG_CHAIN = 30  # From this depth on, the closed form is quicker than going roll by roll.


class Explosion(NamedTuple):
    going: Faces  # Those that add another roll.
    stopping: Faces
    depth: int  # The most rolls that are added. The last one stands, whatever it shows.
    penalty: int = 0  # Taken off each added roll.

    def added(self, faces: Faces) -> Faces:
        """The faces as they count on an added roll."""
        return relabelled(faces, lambda face: (face[0] - self.penalty, face[1])) if self.penalty else faces

    def scores(
        self, score: Callable[[Face], Outcome], merge: Callable[[Outcome, Outcome], Outcome]
    ) -> Mapping[Outcome, int]:
        """Ways by the merged scores of all its rolls. The chain is built from its end."""
        first = [relabelled(faces, score) for faces in (self.going, self.stopping)]
        extra = [relabelled(self.added(faces), score) for faces in (self.going, self.stopping)]
        if merge is add and self.depth >= LONG_CHAIN and _is_dense(extra[0] | extra[1]):
            chain, earlier = _long_chain(extra[0], extra[1], self.depth), [first]
        else:
            *earlier, last = [first, *[extra] * self.depth]
            chain = weighted_sum([(1, faces) for faces in last])
        with ForecastLoop(earlier[::-1]) as rolls:
            for going, stopping in rolls:
                unrolled, chain = sum(chain.values()), paired(going, chain, merge, 0 if merge is add else 8)
                for outcome, n in stopping.items():
                    chain[outcome] = chain.get(outcome, 0) + n * unrolled
        return lowest_terms(chain)

    def shapes(self) -> tuple[list[Faces], dict[tuple[int, ...], int]]:
        """One die as a pool: the kinds of dice that it can hold, and the ways to have each number of each kind.

        Once it is known how many rolls went on and whether the last stopped, those rolls are independent dice.
        """
        total = sum(self.going.values()) + sum(self.stopping.values())
        chains = {(going, 1): total ** (self.depth - going) for going in range(self.depth + 1)}
        chains[self.depth + 1, 0] = 1
        kinds = [self.going, self.stopping]
        shapes: dict[tuple[int, ...], int] = dict(chains.items())
        if self.penalty:
            kinds += map(self.added, kinds[:])
            shapes = {(1, 0, going - 1, stops) if going else (0, 1, 0, 0): n for (going, stops), n in chains.items()}
        return kinds, {shape: n for shape, n in shapes.items() if all(kind or not k for kind, k in zip(kinds, shape))}


def _is_dense(scores: Mapping[Any, int]) -> bool:
    return bool(min(scores) >= 0 and max(scores) <= 4 * len(scores))


def _long_chain(going: Mapping[Any, int], stopping: Mapping[Any, int], rolls: int) -> dict[Any, int]:
    """Up to this many rolls, added. With T ways a roll, it is the geometric series S·(Tⁿ − Gⁿ) / (T − G) + Gⁿ."""
    total, highest = sum(going.values()) + sum(stopping.values()), max({*going, *stopping})
    length, bits = highest * rolls + 1, rolls * total.bit_length()
    check_size(length, bits)
    charge(3 * length * (bits / 8 + 8) * STEPS_PER_BYTE_MULTIPLIED)
    goes, stops = (fmpz_poly([ways.get(score, 0) for score in range(highest + 1)]) for ways in (going, stopping))
    unstopped = goes**rolls
    chain = stops * ((total**rolls - unstopped) // (total - goes)) + unstopped
    return {score: int(n) for score, n in enumerate(chain.coeffs()) if n}
