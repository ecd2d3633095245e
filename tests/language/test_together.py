"""Rolls that are worked out together, as a table's are."""

from oddsbook import limits
from oddsbook.display.dice import depth_note
from oddsbook.language.roll import Roll, work_out_together
from oddsbook.language.syntax.rulebook import Rulebook, definitions_in

RULES = Rulebook(
    definitions_in(
        "def fight(a, b) = if a <= 0 or b <= 0 then a > 0 else fight(a - (b)d6cs<=2, b - (a)d6cs<=3)\n"
        "def aced(sides) = d(sides)!!\n"
        "def same(n) = n",
        "",
        1,
    )
)


def together(texts):
    rolls = [Roll(text, 10, rules=RULES) for text in texts]
    work_out_together(rolls, "")
    return rolls


def test_each_has_the_odds_that_it_has_alone():
    texts = [f"fight({a}, {b}) + fight({b}, d2)" for a in range(1, 6) for b in range(1, 5)]
    texts += ["def fight(a, b) = a + b in fight(2, 2)", "let r = aced(4) in r given r > 2"]
    for roll in together(texts):
        alone = Roll(roll.text, 10, rules=RULES)
        assert (roll.distribution, roll.given) == (alone.distribution, alone.given)


def test_each_may_make_as_many_calls_as_it_could_alone(monkeypatch):
    monkeypatch.setattr(limits, "CALLS", limits.Limit(10, "calls", ""))
    _, second = together(["same(d8)", "same(d8 + 8)"])
    assert second.distribution.mean == 12.5


def test_the_depth_note_names_the_likeliest_die_when_one_term_has_several_sizes():
    note = depth_note(*together(["aced(6)", "aced(4)", "aced(4) + 1", "aced(12)"]))
    assert f"1 in {4**10:,} for a die of d(sides)!!, and less for the others" in note
