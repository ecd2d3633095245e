"""Opposed rolls, against known figures and plain enumeration."""


def test_opposed_rolls_tables(row):
    assert row("opposed-rolls.on-a-d20", "+0") == [0.475, 0.05, 0.475]
    assert round(row("opposed-rolls.on-3d6", "+0")[1], 4) == 0.0928
