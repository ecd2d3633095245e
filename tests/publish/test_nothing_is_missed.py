"""Whatever is edited, any published figure that changed is in the report. The pages are read here by another parser."""

import json
import random
import re
import shutil
from collections import Counter
from html import unescape
from html.parser import HTMLParser

import pytest

from oddsbook.publish.changes.report import report_page
from oddsbook.publish.options import Options
from tests.project import FILES, NO_MANUAL, Project, published

FIGURE = re.compile(r"[<>]?−?\d+\.\d\d%?|\b(?:0|100)%|1 in [\d,.]*\d")
GAME = """\
+++
title = "Fight"
answers = [{ figure = 'chance("d20 >= 11")', text = "to hit." }]
+++

## Crits come {{ chance("d20 >= 19") }} of the time

A blow does {{ mean("blow(2)") }}, or {{ mean("d8+1") - mean("d6") }} more.
A fumble is {{ one_in(chance("d30 == 1")) }}.

| Kept |
|---|
| {{ mean("3d6kh2") }} |

```odds
title = "Slain"
roll = "${weapon.damage} >= $toughness"
parameters = { weapon = "weapons.csv", toughness = "4..5" }
expect = "30%..80%"
```

```odds
title = "Only drawn"
table = false
chart = true
roll = "d12 >= $target"
parameters.target = "2..4"
```

```odds
title = "Only asked"
roll = "d10 + $aim >= 7"
inputs.aim = { Hasty = 0, Careful = 2 }
```

```requirements
title = "Heroes"
minimums = { Knight = [14, 10] }
```

```anydice
output 2d4 named "pair"
```

```define
def blow(n) = (n)d6
def unused() = d4
```
"""
CONTENT = {
    **FILES,
    "site.toml": "footer = 'A seven comes {{ chance(\"2d6 == 7\") }} of the time.'\n",
    "stats.toml": FILES["stats.toml"] + "\n[point_buy.house]\npoints = 27\ncosts = { 8 = 0, 9 = 1, 10 = 2 }\n",
    "games/fight.md": GAME,
    "weapons.csv": "Weapon,Damage\nSword,d6\nAxe,d8\nClub,d4\n",
    **NO_MANUAL,
}
FIGHT = "games/fight.md"
# A file, its text, and what replaces that. The last is what the report must say of a figure that no page prints.
EDITS = [
    *[(FIGHT, old, new, "") for old, new in [
        ("d20 >= 11", "d20 >= 12"), ("d20 >= 19", "d20 >= 18"), ("(n)d6", "(n)d8"), ("d8+1", "d8+2"),
        ("d30 == 1", "d30 == 0"), ("3d6kh2", "4d6kh2"), ('"4..5"', '"4..6"'), ("d12 >=", "d20 >="),
        ("[14, 10]", "[15, 10]"), ("2d4 named", "2d6 named"), ('"Slain"', '"Killed"'), ('"Only drawn"', '"Drawn"'),
        ("A blow does", "Two dice make"), ('title = "Fight"', 'title = "Brawl"'), ("Knight", "Paladin"),
        ("## Crits", 'New: {{ mean("d100") }}.\n\n## Crits'), ("expect =", 'show = "median"\n#'),
    ]],
    (FIGHT, "Careful = 2", "Careful = 3", "aim, Careful 2 3"),
    (FIGHT, "unused() = d4", "unused() = d6", "def unused() = d6"),
    ("weapons.csv", "Axe,d8", "Axe,d10", "Axe, damage d8 d10"),
    ("weapons.csv", "Club,d4\n", "", "Club, damage d4"),
    ("weapons.csv", "Sword", "Spear,2d4\nSword", "Spear, damage 2d4"),
    ("stats.toml", "10 = 2", "10 = 3", "Cost of 10 2 3"),
    ("stats.toml", "points = 27", "points = 25", "Points 27 25"),
    ("stats.toml", "[grid]", '[grid]\nmodifier = "score / 3"', "score / 3"),
    ("stats.toml", '"3d6"', '"4d6kh3"', ""),
    ("stats.toml", "[15, 13]", "[16, 13]", ""),
    ("stats.toml", '"1..3"', '"1..2"', ""),
    ("risk.toml", "[1]", "[1, 1]", ""),
    ("risk.toml", 'ties = "defender"', 'ties = "attacker"', ""),
    ("risk.toml", "heatmap = 12", "heatmap = 13", ""),
    ("dice.toml", '"1d12"', '"1d10"', ""),
    ("dice.toml", "[4, 6]", "[6, 8]", ""),
    ("games/move.md", '"..6"', '"..5"', ""),
    ("games/move.md", "battle(3, 3)", "battle(4, 3)", ""),
    ("site.toml", "2d6 == 7", "2d6 == 8", ""),
]  # fmt: skip


class Figures(HTMLParser):
    """Those in a page's text, and in the readouts of a chart that has no table."""

    def __init__(self, html):
        super().__init__()
        self.found, self.section, self.tag = Counter(), "", ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tag = tag
        self.section = dict(attributes).get("id", "") if tag == "section" else self.section

    def handle_endtag(self, _tag):
        self.tag = ""

    def handle_data(self, text):
        if self.tag == "script" and "drawn" in self.section and '"views"' in text:
            self.found.update(json.loads(text)["views"][0]["series"][0]["text"])
        elif self.tag not in ("script", "small"):
            self.found.update(FIGURE.findall(text))


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("baseline"), CONTENT)
    project.build(can_be_saved=False)
    return project


@pytest.mark.parametrize("turn", range(9))
def test_every_figure_that_changed_is_in_the_report(baseline, tmp_path, turn):
    """The turns share the edits out, and each adds two more, so that every edit is tried beside others."""
    project = Project(tmp_path, CONTENT)
    shutil.copytree(baseline.out, project.out)
    edits = dict.fromkeys([*EDITS[turn::9], *random.Random(turn).sample(EDITS, 2)])
    for name, old, new, _ in edits:
        project.edit(name, old, new)
    report = project.build(can_be_saved=False, since=baseline.out if turn % 2 else None)

    shown = " ".join(unescape(re.sub("<[^>]*>", " ", report_page(report, Options(project.content)))).split())
    assert [wanted for *_, wanted in edits if wanted not in shown] == []
    reported, in_the_report = Counter(), set(FIGURE.findall(shown))
    for table in report.comparison.tables:
        for move in table.moves:
            reported.update((table.page.path, figure) for figure in FIGURE.findall(f"{move.before} {move.after}"))
    old, new = published(baseline.out), published(project.out)
    pages = [{path for path in site if path.endswith(".html")} for site in (old, new)]
    assert {page.path for page in (*report.comparison.new_pages, *report.comparison.gone_pages)} == pages[0] ^ pages[1]
    differing = 0
    for path in sorted(path for path in pages[0] & pages[1] if old[path] != new[path]):
        texts = [site[path].decode() for site in (old, new)]
        before, after = (
            Figures(text if path == "index.html" else text.partition("<footer>")[0]).found for text in texts
        )
        for figure, times in ((before - after) + (after - before)).items():
            assert reported[path, figure] >= times and figure in in_the_report, (path, figure)
            differing += 1
    assert differing
