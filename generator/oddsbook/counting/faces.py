"""The faces of a die, or the cards of a deck."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import TypeAlias

Face: TypeAlias = tuple[int, tuple[str, ...]]  # Its number and its symbols.
Faces: TypeAlias = Mapping[Face, int]  # The weight of each.

number_of: Callable[[Face], int] = itemgetter(0)
