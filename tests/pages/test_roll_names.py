"""A dice page's name is part of its address."""

import pytest

from oddsbook.language.roll import Roll
from oddsbook.pages.dice.naming import roll_name
from oddsbook.paths import roll_slug


@pytest.mark.parametrize(
    ("usual", "others"),
    [
        ("1d20", ["d20", "D20", "1W20"]),
        ("1d100", ["d%"]),
        ("4df", ["4dF"]),
        ("4d6kh3", ["4d6dl1", "4d6d1", "4d6k3", "4d6-L"]),
        ("2d20kl1", ["2d20kl", "2d20dh1", "2d20-H"]),
        ("3d20dh1dl1", []),
        ("1d6!", ["d6!6", "d6!>=6"]),
        ("2d6ro1!6", ["2d6ro<=1!6"]),
        ("5d10cs>=10f1", ["5d10cs10f<=1"]),
        ("4df!!==-1", ["4dF!!<=-1"]),
        ("1d6+1d8", ["d6+d8"]),
    ],
)
def test_spellings_of_one_roll_share_a_name(usual, others):
    assert {roll_name(Roll(text)) for text in (usual, *others)} == {roll_slug(usual)}
