"""Inputs that every contender shares."""

from itertools import combinations_with_replacement
from random import Random

MINIMUMS = Random(0).sample(list(combinations_with_replacement(range(18, 2, -1), 6)), 1_000)  # Each highest first.
