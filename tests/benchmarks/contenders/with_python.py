"""The textbook methods, in the standard library alone."""

from collections import Counter
from fractions import Fraction
from itertools import product
from operator import add


def convolution(count, sides):
    ways = [1]
    for _ in range(count):
        longer = [0] * (len(ways) + sides - 1)
        for face in range(sides):
            longer[face : face + len(ways)] = map(add, longer[face : face + len(ways)], ways)
        ways = longer
    return dict(enumerate(ways, count))


def _round(attack_dice, defence_dice):
    losses = Counter()
    for roll in product(range(6), repeat=attack_dice + defence_dice):
        pairs = zip(sorted(roll[:attack_dice], reverse=True), sorted(roll[attack_dice:], reverse=True))
        won = [attack > defence for attack, defence in pairs]
        losses[won.count(False), won.count(True)] += 1
    return [(*lost, Fraction(n, losses.total())) for lost, n in losses.items()]


def win_table_in_fractions(size):
    rounds = {(a, d): _round(a, d) for a in (1, 2, 3) for d in (1, 2)}
    win = [[Fraction(d == 0) for d in range(size + 1)] for _ in range(size + 1)]
    for a, d in product(range(1, size + 1), repeat=2):
        first, *others = [p * win[a - lost][d - killed] for lost, killed, p in rounds[min(a, 3), min(d, 2)]]
        win[a][d] = sum(others, first)
    return [chance for row in win[1:] for chance in row[1:]]


def plain(answer):
    return answer
