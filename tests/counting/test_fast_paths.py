"""Each shortcut against a list of every roll."""

from collections import Counter
from functools import partial
from itertools import product
from operator import add, floordiv, mul, sub

import pytest

from oddsbook import OddsbookError, distribution
from oddsbook.counting import combine, keep, listing, pools, questions
from oddsbook.counting.distribution import Lattice, from_ways
from oddsbook.counting.face_by_face import Asked, face_by_face
from oddsbook.counting.parts import Rolled, kind_of
from oddsbook.language.evaluate.arithmetic import COMPARISONS
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook, definitions_in
from tests.enumeration.odds import fair, followed, mapped, odds_of, sure

DICE = {
    "fair": (1, 2, 3, 4),
    "doubled": (1, 1, 2, 2, 3, 3),
    "weighted low": (1, 1, 2, 3, 4),
    "weighted high": (1, 2, 3, 3),
    "gapped": (-2, 0, 0, 4),
    "thirds": (3, 6, 9),
    "sparse": (0, 1, 1000),
    "one face": (7,),
}
ADDED = [(questions.total(), sum), (questions.total_of(lambda face: face >= 3), lambda dice: sum(f >= 3 for f in dice))]
MERGED = [*ADDED, (questions.highest(1), max), (questions.lowest(1), min)]
RANKED = [(questions.highest(2), lambda dice: sum(dice[:2])), (questions.nth(2), lambda dice: sum(dice[1:2]))]
EVERY = [*MERGED, *RANKED, (questions.largest_set(), lambda dice: max(Counter(dice).values()))]
each_die = pytest.mark.parametrize("faces", DICE.values(), ids=DICE)


def die(faces):
    return from_ways(Counter(faces))


def listed(dice, result):
    return Counter(result(sorted(roll, reverse=True)) for roll in product(*dice))


def assert_ways(roll, expected):
    assert (roll.ways, roll.total) == (expected, expected.total())


@pytest.fixture(params=[0, combine.FEW_PAIRS, 10**6], ids=["polynomials", "by size", "pairs"])
def each_way_to_add(request, monkeypatch):
    monkeypatch.setattr(combine, "FEW_PAIRS", request.param)


@each_die
@pytest.mark.usefixtures("each_way_to_add")
def test_add(faces):
    for other in DICE.values():
        twice = combine.repeat(die(faces), 2)
        assert_ways(combine.add(die(faces), die(other)), listed([faces, other], sum))
        assert_ways(combine.add(twice, die(other)), listed([faces, faces, other], sum))


@each_die
@pytest.mark.usefixtures("each_way_to_add")
@pytest.mark.parametrize("count", range(6))
def test_repeat(faces, count):
    assert_ways(combine.repeat(die(faces), count), listed([faces] * count, sum))


@pytest.mark.parametrize(("name", "dense"), [("fair", True), ("thirds", True), ("sparse", False)])
def test_only_dense_sums_become_polynomials(name, dense):
    one = die(DICE[name])
    many = combine.repeat(one, 12)
    assert isinstance(many._source, Lattice) == dense
    assert isinstance(combine.add(many, many)._source, Lattice) == dense


def test_small_sums_stay_tables():
    one = die(DICE["fair"])
    assert not isinstance(combine.add(one, one)._source, Lattice)
    assert not isinstance(combine.repeat(one, 3)._source, Lattice)


@each_die
@pytest.mark.parametrize("highest", [True, False])
@pytest.mark.parametrize("reach", [keep.CLOSED_FORM_REACH, 0], ids=["closed form", "composition"])
def test_keep_sum(faces, highest, reach, monkeypatch):
    monkeypatch.setattr(keep, "CLOSED_FORM_REACH", reach)
    for count, kept in [(2, 1), (3, 2), (4, 4), (5, 2), (5, 4)]:
        part = slice(kept) if highest else slice(-kept, None)
        expected = listed([faces] * count, lambda dice, part=part: sum(dice[part]))
        assert_ways(keep.keep_sum(die(faces), count, kept, highest), expected)


def test_keep_sum_agrees_with_face_by_face_where_it_turns_to_composition():
    d2 = die((1, 2))
    for kept in (2 * keep.CLOSED_FORM_REACH - 1, 2 * keep.CLOSED_FORM_REACH):
        expected = pools.kept_score(Rolled([kind_of(d2, kept + 5)], range(kept)), int).ways
        assert keep.keep_sum(d2, kept + 5, kept, True).ways == expected


@each_die
@pytest.mark.parametrize("pick", [max, min])
def test_extreme(faces, pick):
    for other in DICE.values():
        roll = combine.extreme([(die(faces), 2), (die(other), 1)], pick is max)
        assert_ways(roll, listed([faces, faces, other], pick))


@each_die
def test_compare(faces):
    for other, holds in product(DICE.values(), COMPARISONS.values()):
        expected = Counter(int(holds(a, b)) for a, b in product(faces, other))
        assert_ways(combine.compare(die(faces), die(other), holds), expected)


@each_die
@pytest.mark.parametrize(
    "asked", [ADDED, MERGED, RANKED, RANKED[:1], EVERY], ids=["added", "merged", "ranked", "one", "all"]
)
@pytest.mark.parametrize("kept", [range(4), range(1), range(3), range(1, 3), range(2, 4)], ids=str)
def test_each_way_to_answer_a_pool(faces, asked, kept):
    part = slice(kept.start, kept.stop)
    for other in DICE.values():
        pool, rolled = [Rolled([kind_of(die(faces), 3), kind_of(die(other), 1)], kept)], [faces] * 3 + [other]
        expected = listed(rolled, lambda dice: tuple(answer(dice[part]) for _, answer in asked))
        assert pools.answers([pool], [Asked(question) for question, _ in asked], ()) == expected
        hands = {tuple(number for number, _ in hand): n for hand, n in listing.hands(pool).items()}
        assert hands == listed(rolled, lambda dice: tuple(dice[part]))


@pytest.mark.parametrize("kept", [range(5), range(2), range(2, 5)], ids=str)
def test_dice_that_come_to_be_alike_are_joined(kept):
    rolled = [(1, 2, 3, 4, 5), (1, 2), (1, 2, 3), (1, 2, 3), (1, 2, 4)]
    pool = [Rolled([kind_of(die(faces), n) for faces, n in Counter(rolled).items()], kept)]
    hands = {tuple(number for number, _ in hand): n for hand, n in listing.hands(pool).items()}
    assert hands == listed(rolled, lambda dice: tuple(dice[kept.start : kept.stop]))


@pytest.mark.parametrize("kept", [range(0), range(2, 2), range(3, 3)], ids=str)
def test_face_by_face_keeping_nothing(kept):
    pool = [Rolled([kind_of(die(DICE["fair"]), 3)], kept)]
    assert face_by_face([pool], [Asked(questions.total())]) == {(0,): 64}


@pytest.mark.parametrize("sign", ["+", "-", "*", "/", "and", "or", *COMPARISONS])
def test_plain_numbers_in_a_let(sign):
    meaning = {"+": add, "-": sub, "*": mul, "/": floordiv, "and": lambda *both: all(both), **COMPARISONS}
    merge = meaning.get(sign, lambda *both: any(both))
    first, second = (-3, 0, 2, 7), (-2, 2, 3) if sign == "/" else (-2, 0, 2)
    a, b = (f"d{{{','.join(map(str, faces))}}}" for faces in (first, second))
    roll = distribution(f"let a = {a} in let b = {b} in a {sign} b")
    assert odds_of(roll) == mapped(followed(fair(first), lambda a: mapped(fair(second), partial(merge, a))), int)
    assert {type(outcome) for outcome in roll.outcomes} == {int}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("max(2, a - b)", lambda a, b: sure(max(2, a - b))),
        ("if a > b then half(a) else half(half(b))", lambda a, b: sure(a // 2 if a > b else b // 4)),
        ("a > 1 and half(6 / (a - 1)) == b", lambda a, b: sure(int(a > 1 and 6 // (a - 1) // 2 == b))),
        ("if a > b then f(a - 1, b) + 1 else 0", lambda a, b: sure(max(0, a - b))),
        ("sum(k for k in a..b)", lambda a, b: sure(sum(range(a, b + 1)))),
        ("half(a) + coin()", lambda a, _: fair([a // 2 + 1, a // 2 + 2])),
    ],
)
def test_a_rule_gives_a_plain_number_only_if_it_has_one(body, expected):
    rules = f"def half(n) = n / 2 in def coin() = d2 in def f(a, b) = {body}"
    roll = distribution(f"{rules} in let a = d4 in let b = d3 in f(a, b) * 1")
    assert odds_of(roll) == followed(fair(range(1, 5)), lambda a: followed(fair(range(1, 4)), partial(expected, a)))


@pytest.mark.parametrize("call", ["typo()", "outer()"])
def test_a_rule_with_a_mistake_is_refused_only_where_it_is_used(call):
    rules = Rulebook(definitions_in("def typo() = twise(1)\ndef outer() = typo()\ndef one() = 1", "rules.md", 1))
    assert Roll("one()", rules=rules).distribution.ways == {1: 1}
    with pytest.raises(OddsbookError, match="twise"):
        Roll(f"if 0 then {call} else 1", rules=rules)


def test_plain_dice_load_no_named_rules():
    assert Rulebook(partial(pytest.fail, "loaded")).needed_by("4d6kh3", "d8!", "2dF") is NO_RULES
