"""Groups, lists, dice showing and the parts of a roll, in Python and in the browser's engine."""

from fractions import Fraction
from itertools import product

import pytest

from oddsbook.content.book import read_book
from oddsbook.content.games.odds import Odds
from oddsbook.display.numbers import decimal, percent
from tests.pages.test_calculators import specs_in
from tests.project import Project
from tests.twin.box import answers, replies

PAGE = """+++
phrases = ["handful $dice", "swing $damage"]
+++

```odds
name = "round"
title = "A round"
sentence = "from $said."
roll = { Damage = "$total", Doubled = "2 * $total", Left = "$left" }
show = "mean"
inputs = { bonus = "-5..+20", damage = "roll", keen = "switch", ac = "5..30", hp = "1..40" }
defaults = { bonus = 7, damage = "1d8+4", ac = 16, hp = 5 }
groups = { Attack = ["bonus", "damage", "keen"], Target = ["ac", "hp"] }
more = ["keen"]
lists.Attack = 3
each.total = { text = "swing($bonus + $keen, $ac) * ${damage.bonus} + 0 * $item", join = " + " }
each.left = { text = "$left * 2 - ${damage.bonus}", start = "$hp" }
each.said = { text = "$damage at $bonus", join = ", then " }
```

```odds
calculator = "round"
title = "By armour"
roll = "Damage"
parameters = { ac = "10..12", bonus = "+0..+2" }
```

```odds
name = "parts"
title = "Parts"
roll.Dice = "${hit.dice}"
roll.Bonus = "${hit.bonus}"
roll.Count = "${hit.count}"
roll.Sides = "${hit.sides}"
roll.Others = "${hit.others}"
roll.Critical = "${hit.dice} + $hit"
show = "mean"
inputs.hit = "roll"
defaults.hit = "1d8+4"
```

```odds
name = "draw"
title = "Draw"
roll = "let hand = pool(draw(2, {$cards, other: 6 - $named})) in $wanted"
inputs = { copies = "0..3", least = "0..2" }
defaults = { copies = 2, least = 1 }
groups.Kind = ["copies", "least"]
lists.Kind = 2
each.cards = { text = "kind$item: $copies", join = ", " }
each.named = { text = "$copies", join = "+" }
each.wanted = { text = "count(hand, kind$item) >= $least", join = "and" }
```

```odds
name = "hand"
title = "Hand"
sentence = "from $dice."
roll = "10 * count($dice, 3) + sum($dice)"
show = "mean"
inputs.dice = "showing 2..5 d6"
defaults.dice = "3 1 3"
```

```define
def swing(bonus, ac) = d20 + bonus >= ac
```
"""


def hits(bonus, ac):
    return Fraction(sum(face + bonus >= ac for face in range(1, 21)), 20)


def both_kinds(deck):
    hands = [(a, b) for (i, a), (j, b) in product(enumerate(deck), repeat=2) if i != j]
    return Fraction(sum({"a", "b"} == set(hand) for hand in hands), len(hands))


TWO = hits(7, 16) * 4 + hits(2, 16) * -1
CASES = [
    ("round", {}, [hits(7, 16) * 4, hits(7, 16) * 8, 6]),
    ("round", {"bonus-2": "2", "damage-2": "d6-1"}, [TWO, 2 * TWO, (5 * 2 - 4) * 2 + 1]),
    ("round", {"bonus": "2", "damage": "d6-1", "bonus-2": "7"}, [TWO, 2 * TWO, (5 * 2 + 1) * 2 - 4]),
    ("round", {"bonus-3": "7"}, [hits(7, 16) * 12, hits(7, 16) * 24, 12]),
    ("parts", {}, [4.5, 4, 1, 8, 0, 13]),
    ("parts", {"hit": "2d6 - 1"}, [7, -1, 2, 6, 0, 13]),
    ("parts", {"hit": "-2 + d12 + 2d6 + 2 * 3 - (d4 + 1)"}, [11, 3, 1, 12, 4.5, 25]),
    ("parts", {"hit": "5"}, [0, 5, 0, 1, 0, 5]),
    ("parts", {"hit": "2d2kh1 + 1"}, [1.75, 1, 0, 1, 1.75, 4.5]),
    ("draw", {"copies-2": "3"}, [both_kinds("aabbbx")]),
    ("hand", {}, [27]),
    ("hand", {"dice": "6, 3,1 12"}, [23]),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("lists"), {"lists.md": PAGE})
    project.build()
    return project


def test_python_goes_through_the_items_in_order(built):
    [article] = [each for each in read_book(built.content)[0].articles if each.path == "lists.html"]
    blocks = {part.name: part for part in article.parts if isinstance(part, Odds) and part.is_calculator}
    for name, values, expected in CASES:
        odds = blocks[name]
        assert [q.measures[0].of(odds.roll(q, odds.chosen(values))) for q in odds.questions] == expected, values


def test_the_browser_does_the_same(built):
    specs = specs_in(built.page("lists.html"))
    found = replies(built.out, "game", [{"spec": specs[name], "values": values} for name, values, _ in CASES])
    for (name, values, expected), answer in zip(CASES, found, strict=True):
        shown = percent if name == "draw" else decimal
        assert [each["shown"][0] for each in answer["figures"]] == [shown(Fraction(each)) for each in expected], values
    assert found[1]["sentence"] == "from 1d8+4 at +7, then d6-1 at +2."
    assert "from 1d8+4 at +7." in built.page("lists.html")


def test_a_refusal_names_the_item_or_the_dice_that_are_missing(built):
    specs = specs_in(built.page("lists.html"))
    asked = [("round", {"damage-2": "2d"}), ("hand", {"dice": "4"}), ("hand", {"dice": "4 7"})]
    found = replies(built.out, "game", [{"spec": specs[name], "values": values} for name, values in asked])
    assert [answer["refused"] for answer in found] == [
        "Attack 2, damage: finish the roll, as in 2d6+1.",
        "Dice: tap 1 more die.",
        "Dice: “4 7” is not up to 5 faces from 1 to 6. Tap them again.",
    ]


def test_the_box_fills_in_dice_showing_and_the_first_item(built):
    *hands, swing = answers(built.out, ["handful 3 3 6", "handful 336", "swing 2d6+5"])
    assert [each["figure"] for each in hands] == ["32.00", "32.00"]
    assert (swing["figure"], swing["sentence"]) == ("3.00", "from 2d6+5 at +7. Assumed: Ac 16.")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('Left = "$left"', 'Left = "$left + $bonus"', 'each item of the list "Attack"'),
        ('"ac", "hp"]', '"ac", "hq"]', 'a group has "hq"'),
        ('"ac", "hp"]', '"ac", "bonus"]', "in the groups twice"),
        ("lists.Attack = 3", "lists.Atack = 3", '"Attack"'),
        ("lists.Attack = 3", "lists.Attack = 30", "Write 2 to 12"),
        ("lists.Attack = 3", 'lists.Attack = 3\nbonus_of.bonus = "ac"', '"ac" a "roll"'),
        ("lists.Attack = 3", 'lists.Attack = 3\nopens.Lfet = "d6"', 'opens names "Lfet"'),
        ("lists.Attack = 3", 'lists.Attack = 3\nopens.Left = "d6 +"', "d6 +"),
        ("lists.Attack = 3", "", "inputs of one list"),
        (', start = "$hp"', "", "either join"),
        ("$left * 2", "$left + $left", "use it once"),
        ("${hit.sides}", "${hit.size}", "The parts of a roll are"),
        ("showing 2..5 d6", "showing 50d6", "1 to 12 dice"),
        ('"3 1 3"', '"3 1 9"', "2 to 5 faces from 1 to 6"),
    ],
)
def test_a_mistake_is_named(project, old, new, message):
    project.write("lists.md", PAGE.replace(old, new))
    assert message in project.problems()
