"""A bare FLINT power: the least that a sum of like dice can cost in Oddsbook."""

from flint import fmpz_poly


def power(count, sides):
    return count, fmpz_poly([1] * sides) ** count


def plain(answer):
    lowest, polynomial = answer
    return dict(enumerate(map(int, polynomial.coeffs()), lowest))
