"""Axis & Allies, against known figures and plain enumeration."""

from fractions import Fraction
from functools import cache

import pytest

from tests.games.rules import D6, changed, tally, then

KINDS = {"i": "infantry", "a": "artillery", "t": "tanks", "f": "fighters", "b": "bombers", "g": "guns"}
COSTS = {"i": 3, "a": 4, "t": 6, "f": 10, "b": 12, "g": 5}


def armies(attack, defence):
    mine = {name: attack.count(unit) for unit, name in KINDS.items() if unit != "g"}
    return mine | {f"their_{name}": defence.count(unit) for unit, name in KINDS.items()}


def test_four_infantry_attack_three_tanks(ask):
    assert round(ask("axis-and-allies#battle", armies("iiii", "ttt"))["Attack wins"][1], 4) == Fraction("0.2071")


def hits(values):
    total = {0: 1}
    for value in values:
        total = then(total, lambda n, value=value: tally(n + (die <= value) for die in D6))
    return total


@cache
def fought(ours, theirs, rounds, ships=()):
    """Each side is its units in the order of their loss. Gives the odds of what is left of both."""
    if not ours or not theirs or rounds == 0:
        return {(ours, theirs): 1}
    supported = ours.replace("i", "a", ours.count("a"))
    dealt = hits([*ships, *({"i": 1, "a": 2, "t": 3, "f": 3, "b": 4}[unit] for unit in supported)])
    taken = hits({"i": 2, "a": 2, "t": 3, "f": 4, "b": 1, "g": 0}[unit] for unit in theirs)
    left = then(dealt, lambda a: then(taken, lambda b: {(ours[b:], theirs[a:]): 1}))
    moves = 1 if rounds or ships else 1 - left.pop((ours, theirs))
    onward = {sides: chance / moves for sides, chance in left.items() if chance}
    return then(onward, lambda sides: fought(*sides, rounds and rounds - 1))


@pytest.mark.parametrize(
    ("attack", "defence", "choices"),
    [
        ("iiatfb", "iiatfb", {}),
        ("iaa", "ii", {}),
        ("t", "", {}),
        ("iiffbt", "gbiit", {"keep_land": 1, "their_order": "Bombers first"}),
        ("fbiat", "iitg", {"order": "Aircraft first", "their_order": "Guns last", "rounds": 2}),
        ("iiiit", "iiiif", {"cruisers": 1, "battleships": 2}),
        ("bi", "i", {"order": "Bombers first", "rounds": 1, "cruisers": 1}),
    ],
)
def test_a_battle(ask, attack, defence, choices):
    def after_flak(lost):
        aircraft = [place for place, unit in enumerate(attack) if unit in "fb"][:lost]
        return "".join(unit for place, unit in enumerate(attack) if place not in aircraft)

    shots = min(3 * defence.count("g"), attack.count("f") + attack.count("b"))
    ships = (3,) * choices.get("cruisers", 0) + (4,) * choices.get("battleships", 0)
    left = then(hits([1] * shots), lambda lost: fought(after_flak(lost), defence, choices.get("rounds"), ships))

    def cost(units):
        return sum(map(COSTS.get, units))

    expected = {
        "Attack wins": lambda ours, theirs: bool(ours and not theirs),
        "Territory taken": lambda ours, theirs: bool(set(ours) & set("iat") and not theirs),
        "Both wiped out": lambda ours, theirs: not ours and not theirs,
        "Defender holds": lambda _, theirs: bool(theirs),
        "My survivors": lambda ours, _: len(ours),
        "Their survivors": lambda _, theirs: len(theirs),
        "My IPCs lost": lambda ours, _: cost(attack) - cost(ours),
        "Their IPCs lost": lambda _, theirs: cost(defence) - cost(theirs),
    }
    assert ask("axis-and-allies#battle", armies(attack, defence) | choices) == {
        label: changed(left, lambda sides, figure=figure: figure(*sides)) for label, figure in expected.items()
    }
