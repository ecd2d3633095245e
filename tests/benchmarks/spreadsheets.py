"""A table of every weapon against every unit, at two sizes. No two cells have the same roll."""

import random
import re
from itertools import product

from tests.benchmarks.process import oddsbook
from tests.benchmarks.report import duration, size, table, times

SIZES = ((100, 50), (500, 100))
ROUNDS = 2
PAGE = """\
```odds
title = "Slain"
roll = '''repeat(${weapon.attacks}, (d6 >= ${weapon.hit}) * (d6 < ${unit.save})
  * max(0, ${weapon.damage} - ${unit.armour})) >= ${unit.wounds}'''
parameters = { weapon = "weapons.csv", unit = "units.csv" }
expect = "..95%"
```
"""
DAMAGE = [f"{count}d{sides}+{bonus}" for count, sides, bonus in product((1, 2), (4, 6, 8, 10), range(4))]
WEAPONS = list(product(range(1, 5), range(2, 7), DAMAGE))
UNITS = list(product(range(3, 8), range(4), range(1, 11)))


def run(scratch):
    """In alternation, so that a slow spell of the machine falls on both sizes."""
    runs = {each: [] for each in SIZES}
    for turn, each in product(range(ROUNDS), SIZES):
        runs[each].append(_builds(scratch / f"sheets-{turn}-{each[0]}", *each))
    small, large = ([min(kind, key=lambda run: run.cpu_seconds) for kind in zip(*runs[each])] for each in SIZES)
    measures = [
        ("Cells", "{:,}".format, *(weapons * units for weapons, units in SIZES)),
        ("Cold build", duration, small[0].cpu_seconds, large[0].cpu_seconds),
        ("After one cell is edited, with its report", duration, small[1].cpu_seconds, large[1].cpu_seconds),
        ("Pages that the edit recomputes", str, _computed(small[1]), _computed(large[1])),
        ("Peak memory", size, max(run.memory for run in small), max(run.memory for run in large)),
    ]
    table(
        "Spreadsheets",
        f"CPU time of whole processes with one job, the best of {ROUNDS}. The site also has a page that uses no sheet.",
        ["", *(f"{weapons} weapons, {units} units" for weapons, units in SIZES), "Growth"],
        [[name, shown(before), shown(after), times(after / before)] for name, shown, before, after in measures],
    )


def _builds(root, weapons, units):
    content = root / "content"
    content.mkdir(parents=True)
    (content / "weapons.md").write_text(PAGE)
    (content / "other.md").write_text('{{ mean("4d6kh3") }}')
    _write(content / "weapons.csv", "Weapon,Attacks,Hit,Damage", WEAPONS, weapons)
    _write(content / "units.csv", "Unit,Save,Armour,Wounds", UNITS, units)
    build = ("build", "--content", content, "--out", root / "site", "--jobs", "1")
    cold = oddsbook(*build)
    (content / "weapons.csv").write_text((content / "weapons.csv").read_text().replace("+", "+1+", 1))
    return cold, oddsbook(*build, "--report", root / "moved.html")


def _write(file, header, profiles, count):
    rows = enumerate(random.Random(0).sample(profiles, count))
    file.write_text("\n".join([header, *(",".join([f"Row {number}", *map(str, row)]) for number, row in rows)]))


def _computed(build):
    return int(re.search(r"(\d+) computed", build.output)[1])
