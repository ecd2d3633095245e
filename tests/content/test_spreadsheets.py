"""Rows from a spreadsheet, and targets for the tables that they make."""

import re
from fractions import Fraction
from itertools import product

import pytest

from tests.pages.test_calculators import cells_in, specs_in
from tests.project import NO_MANUAL, Project, published, read_csv
from tests.twin.box import replies

WEAPONS = "Weapon,Attacks,To hit,Damage,Notes\nSword,2,3+,d6,\nGreat axe,1,4+,d4+2,Two hands\nSling,3,5+,1,\n"
UNITS = "Unit,Wounds\nGoblin,2\nOrc,5\n"
PAGE = """\
```odds
name = "fight"
title = "Slain"
roll = "repeat(${weapon.attacks}, (d6 >= ${weapon.to_hit}) * ${weapon.DAMAGE}) >= ${unit.wounds}"
sentence = "for $weapon (${weapon.damage}) to slay $unit."
parameters = { weapon = "weapons.csv", unit = "units.csv" }
```
"""


def slain(attacks, to_hit, damage, wounds):
    blows = [hurt * (roll >= to_hit) for roll in range(1, 7) for hurt in damage]
    return Fraction(sum(sum(each) >= wounds for each in product(blows, repeat=attacks)), len(blows) ** attacks)


def armoury(root):
    project = Project(root, {**NO_MANUAL, "games/fight.md": PAGE, "weapons.csv": WEAPONS, "games/units.csv": UNITS})
    project.write("other.md", '{{ mean("d6") }}')
    return project


@pytest.fixture
def project(tmp_path):
    return armoury(tmp_path)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    project = armoury(tmp_path_factory.mktemp("clean"))
    project.build(can_be_saved=False)
    return project


def table_of(project):
    return read_csv(project.out / "games/fight.slain.csv")


def test_two_sheets_give_every_weapon_against_every_unit(clean):
    header, *rows = table_of(clean)
    weapons = {"Sword": (2, 3, range(1, 7)), "Great axe": (1, 4, range(3, 7)), "Sling": (3, 5, [1])}
    assert header == ["Weapon", "Unit: Goblin", "Unit: Orc"] and [row[0] for row in rows] == list(weapons)
    for name, *cells in rows:
        assert list(map(float, cells)) == pytest.approx([slain(*weapons[name], wounds) for wounds in (2, 5)], abs=1e-11)
    assert "for Sword (d6) to slay Goblin." in clean.page("games/fight.html")


def test_the_calculator_lists_the_rows_and_agrees_with_the_table(clean):
    page = clean.page("games/fight.html")
    assert re.findall(r"<option[^>]*>(.*?)<", page) == ["Sword", "Great axe", "Sling", "Goblin", "Orc"]
    (cells,), spec = cells_in(page), specs_in(page)["fight"]
    answers = replies(clean.out, "game", [{"spec": spec, "values": values} for values, *_ in cells])
    assert [answer["figure"] for answer in answers] == [text for *_, text in cells]
    assert answers[3]["sentence"] == "for Great axe (d4+2) to slay Orc."


def test_however_it_was_saved_the_site_is_the_same(project, clean):
    saved = [
        ("\ufeff" + WEAPONS.replace(",", ";").replace("\n", "\r\n")).encode(),
        WEAPONS.replace(",", "\t").encode("utf-16"),
        WEAPONS + "TOTAL,6,12,1,\n",
        "sep=;\n" + WEAPONS.replace(",", " ; "),
        "Damage,,,,\nVersion,3,of,May,2026\n,,,,\n" + WEAPONS.replace("\n", "\n,,,,\n\n"),
        "".join(f",{line},,\n" for line in WEAPONS.splitlines()),
        WEAPONS.replace("Weapon,Attacks,To hit", ",ATTACKS,to-Hit").replace("Two hands", '"Two, or ""one""\nhand"'),
        WEAPONS.replace(",2,3+", ",2.00,3+").replace(",1,4+", ',"1,0",4+'),
    ]
    for text in saved:
        project.write("weapons.csv", text)
        project.build(can_be_saved=False)
        assert published(project.out) == published(clean.out), text


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("d4+2", "d4+", ['weapons.csv, row 3 (Great axe), column "Damage"', '"d4+" is not a number or a roll']),
        ("d4+2", "", ['row 3 (Great axe), column "Damage"', "empty"]),
        ("d4+2", "1) + (2", ["row 3", "not a number or a roll"]),
        ("d4+2", "d4/0", ["row 3", "not a number or a roll"]),
        ("d4+2", "1/2/2026", ["row 3", "looks like a date"]),
        ("d4+2", "1-3", ["row 3", "a range"]),
        ("d4+2", "1.000", ["row 3", "not plainly a whole number"]),
        ("d4+2", "1d8/1d10", ["row 3", "Write:"]),
        ("Sling,3", "Sling,-1", ['weapons.csv, row "Sling" (attacks -1, ', "negative"]),
        ("d4+2", "#REF!", ["row 3", '"#REF!" is not']),
        ("\nSling,3", "\n\n\nSling,three", ['row 6 (Sling), column "Attacks"']),
        ("Sling", "sword", ["row 4", "also the name of row 2"]),
        ("Sling", "", ["row 4", "first column is empty"]),
        ("Great axe", "Axe, great", ["row 3", "more cells than headings"]),
        ("Sling", '"Sling', ["row 4 cannot be read"]),
        ("Damage", "Damge", ["weapons.csv, row 1", 'Did you mean "damge"?']),
        ("Notes", "damage", ["2 columns are headed"]),
        (WEAPONS, "\n", ["no rows under a header"]),
    ],
)
def test_a_bad_sheet_is_reported_at_its_place(project, old, new, told):
    project.edit("weapons.csv", old, new)
    problems = project.problems()
    assert [part for part in told if part not in problems] == [], problems


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"weapons.csv"', '"weapon.csv"', 'Did you mean "weapons.csv"?'),
        ('"weapons.csv"', '"../../outside.csv"', "there is no"),
        ('"weapons.csv"', '"weapons.xlsx"', "as CSV"),
        ("${unit.wounds}", "$unit", "${unit.wounds}"),
        ('"units.csv"', '"1..3"', '"unit" has no spreadsheet'),
        (">= ${unit.wounds}", ">= 1${unit.wounds}", "would run into the number"),
    ],
)
def test_a_mistake_in_the_block_names_its_fix(project, old, new, told):
    project.write("../outside.csv", WEAPONS)
    project.edit("games/fight.md", old, new)
    assert told in project.problems()


def test_only_an_odds_block_takes_cells(project):
    project.write("dice.toml", '[grids.sums]\nroll = "${count.dice}d6"\nparameters.count = "1..2"\n')
    project.write("games/fight.md", '+++\nphrases = ["hit ${weapon.damage}"]\n+++\n' + PAGE)
    assert project.problems().count("only an odds block can use") == 2


def test_a_table_past_the_limit_is_refused_before_any_of_it_is_worked_out(project):
    project.write("games/units.csv", "Unit,Wounds\n" + "".join(f"Unit {n},{n}\n" for n in range(400)))
    project.append("weapons.csv", "".join(f"Weapon {n},1,2,3\n" for n in range(297)))
    assert "needs 120,000 cells in one table; the limit is 100,000" in project.problems()


def test_dice_in_a_cell_are_compared_by_their_total(project):
    project.write("weapons.csv", "Weapon,Damage\nFlail,2d4\n")
    project.write("games/fight.md", re.sub('roll = ".*"', 'roll = "${weapon.damage}>=${unit.wounds}"', PAGE))
    project.build(can_be_saved=False)
    assert table_of(project)[1] == ["Flail", "1", "0.625"]
    request = {
        "spec": specs_in(project.page("games/fight.html"))["fight"],
        "values": {"weapon": "Flail", "unit": "Orc"},
    }
    assert replies(project.out, "game", [request])[0]["figure"] == "62.50%"


def test_a_name_stays_text(project):
    project.edit("weapons.csv", "Sword", "=1+<b>$unit{row}</script>")
    project.build()
    assert table_of(project)[1][0] == "'=1+<b>$unit{row}</script>"
    page = project.page("games/fight.html")
    assert "<b>$" not in page and "for =1+&lt;b&gt;$unit{row}&lt;/script&gt; (d6)" in page


def test_a_table_of_the_calculator_may_take_some_rows_and_other_columns(project):
    block = 'calculator = "fight"\ntitle = "Reach"\nroll = "${weapon.attacks} * ${weapon.to hit}"\nshow = "mean"'
    project.append("games/fight.md", f'```odds\n{block}\nparameters.weapon = ["sling", "Great axe"]\n```\n')
    project.build()
    assert read_csv(project.out / "games/fight.reach.csv")[1:] == [["Sling", "15"], ["Great axe", "4"]]


def test_an_edit_recomputes_only_the_pages_that_use_it(project):
    project.build(can_be_saved=False)
    project.edit("weapons.csv", "Two hands", "Heavy")
    assert project.build(can_be_saved=False).computed == 0
    project.edit("weapons.csv", "d4+2", "d4+4")
    assert project.build(can_be_saved=False).computed == 1
    assert table_of(project)[2] == ["Great axe", "0.5", "0.5"]


def test_a_build_marks_each_miss_and_warns_every_time_and_check_fails(project, ask):
    project.edit("games/fight.md", "name =", 'expect = "25%..50%"\nname =')
    misses = [
        "Slain: Sword, Goblin: 81.48% is above the target, 25% to 50%.",
        "Slain: Sword, Orc: 51.85% is above the target, 25% to 50%.",
        "Slain: Sling, Orc: 0% is below the target, 25% to 50%.",
    ]
    for command, wanted in (("build", 0), ("build", 0), ("check", 2)):
        status, _, err = ask(command)
        assert (status, re.findall(r"fight\.md: (.*)", err)) == (wanted, misses)
    marked = re.findall(r'<td class="s\d (\w+)"[^>]*>([^<]+)', project.page("games/fight.html"))
    assert marked == [("above", "81.48%"), ("above", "51.85%"), ("below", "0%")]
    project.edit("games/fight.md", "25%..50%", "..90%")
    assert ask("check")[0] == 0


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('show = "mean"\nexpect = "4.5..5,5"', ""),
        ('show = ["mean", "median"]\nexpect = "4.5 to 5"', "Bonus 2, Mean: 5.50 is above the target, 4.5 to 5."),
        ('bands = { Low = "..3", High = "4.." }\nexpect.high = "70%.."', "Bonus 1, High: 66.67% is below"),
        ('bands.High = "4.."\nexpect = "66.67–90 %"', "66.667% is below the target, 66.67% to 90%."),
        ('show = "mean"\nexpect = "30%..80%"', "that figure is a mean"),
        ('bands.High = "4.."\nexpect = "30..80"', "no % sign"),
        ('bands.High = "4.."\nexpect.Hihg = "30%.."', "Choose from: High."),
        ('show = "mean"\nexpect = "5..2"', 'Write "2..5"'),
        ('show = "mean"\nexpect = 5', "is not a target"),
        ('show = "mean"\ntable = false\nexpect = "2..5"', "expect is for a table"),
    ],
)
def test_targets(tmp_path, keys, told):
    block = f'```odds\ntitle = "Blow"\nroll = "d6 + $bonus"\nparameters.bonus = "1..2"\n{keys}\n```\n'
    problems = Project(tmp_path, {**NO_MANUAL, "blow.md": block}).problems()
    assert told in problems and bool(told) == bool(problems)
