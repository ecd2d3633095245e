"""Rule sets in words."""

from dataclasses import replace

from oddsbook.risk.in_words import attackers_text, clauses, differences
from oddsbook.risk.rules import Rules, Side

CLASSIC = Rules(Side(("d6",) * 3), Side(("d6",) * 2))


def test_classic():
    assert list(clauses(CLASSIC).values()) == [
        "The attacker rolls up to three d6.",
        "The defender rolls up to two d6.",
        "The highest dice are compared in pairs, and the defender wins ties.",
    ]


def test_a_variant_states_only_what_it_changes():
    variant = replace(CLASSIC, defender=Side(("d8", "d6"), (0, -1)))
    assert differences(variant, CLASSIC) == [
        "The defender rolls one die for each army, in the order d8 and d6.",
        "The defender gets −1 on the second-highest die, and the dice are then sorted again.",
    ]
    assert differences(CLASSIC, variant) == ["The defender rolls up to two d6.", "There is no defender bonus."]


def test_attackers_are_counted_both_ways():
    assert attackers_text(1) == "1 attacker that can roll (2 on the territory)"
