"""Named rules in define blocks serve every page and file."""

import json

import pytest

from oddsbook import distribution, risk_round, stats_chance

RULES = """\
# Rules

````markdown
```define
def score() = only an example
```
````

```define
# Four dice, less the lowest.
def score() =
  4d6kh3
def move(stat) = 2d6 + stat  # Powered by two dice.
def bonus(n) = (n - 10) / 2
def hero() = d8
```
"""


@pytest.fixture
def with_rules(project):
    project.write("rules.md", RULES)
    return project


def test_every_kind_of_file_may_call_them(with_rules):
    with_rules.edit("games/move.md", "2d6 + $stat", "move($stat)")
    with_rules.append("games/move.md", 'Mean {{ mean("score()") }}, and {{ stats(18, score="score()") }}.')
    with_rules.append("dice.toml", '[rolls."score() + 1"]\n[comparisons.own]\nrolls = ["score()", "3d6"]\n')
    with_rules.edit("stats.toml", "[grid]", '[grid]\nmodifier = "bonus(score)"')
    with_rules.edit("stats.toml", '"3d6"', '"score()"')
    with_rules.append("risk.toml", '[rules.hero]\nbase = "classic"\nattacker_dice = ["hero()"]\n')
    with_rules.build(workers=2)
    assert "Mean 12.24, and 9.34%." in with_rules.page("games/move.html")
    assert "12.24" in with_rules.page("dice/compare/own.html")
    assert "12.24" in with_rules.page("stats/methods/plain.html")
    content = with_rules.content
    assert risk_round(1, 1, rules="hero", content=content)[0, 1] == distribution("d8 > d6").mean
    assert distribution("score()", content=content) == distribution("4d6kh3")
    assert stats_chance([15], score="score()", content=content) == stats_chance([15], score="4d6kh3")


def test_editing_a_rule_recomputes_only_the_pages_that_reach_it(with_rules):
    with_rules.write("one.md", '# One\n\n{{ mean("bonus(score())") }}')
    with_rules.write("other.md", '# Other\n\n{{ mean("move(1)") }}')
    with_rules.build()
    with_rules.edit("rules.md", "4d6kh3", "18")
    assert with_rules.build().computed == 2  # The rules' own page, and the one that calls it.
    assert "4.00" in with_rules.page("one.html")


def test_the_command_line_reads_a_named_rule_back_by_its_name(with_rules, ask):
    status, out, _ = ask("dice", "move(1) >= 7", "--content", with_rules.content, "--format", "json")
    answer = json.loads(out)
    assert (status, answer["mean"], answer["given"]) == (0, "13/18", None)
    assert answer["reading"] == "1 if the rule move with stat as 1 is at least 7, and otherwise 0"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("  4d6kh3", "  4d6kh3 +\n  bonsu(1)", ['rules.md, line 13: in "bonsu(1)"', 'Did you mean "bonus"?']),
        ("def hero() = d8", "def hero d8", ["rules.md, line 15", "Expected a rule"]),
        ("# Four dice, less", "Four dice, less", ["rules.md, line 10", "Expected a rule"]),
        ("def hero()", "def move()", ["rules.md, line 15", '"move" is already defined at', "rules.md, line 13"]),
    ],
)
def test_a_mistake_is_reported_at_its_line_even_if_nothing_calls_it(with_rules, ask, old, new, told):
    with_rules.edit("rules.md", old, new)
    status, _, err = ask("check", "--content", with_rules.content)
    assert status == 2
    assert [part for part in told if part not in err] == []


def test_a_mistake_that_only_some_arguments_show_names_the_rule(with_rules, ask):
    with_rules.edit("rules.md", "2d6 + stat", "(stat)d6")
    status, _, err = ask("dice", "move(-1)", "--content", with_rules.content)
    assert status == 2
    assert "rules.md, line 13" in err and "can be negative" in err


@pytest.mark.parametrize("line", ["deff e(n) = n", "e(n) = n", "function e() = 1", "let e = 3"])
def test_a_block_whose_only_rule_is_misspelled_is_refused(project, line):
    project.write("rules.md", f"```define\n# A comment.\n{line}\n```\n")
    assert "rules.md, line 3" in project.problems() and "Expected a rule" in project.problems()


def test_a_block_of_words_is_shown_with_a_warning(project, ask):
    project.write("rules.md", "```define\nMelee: a fight at arm's length\n```\n")
    status, _, err = ask("check")
    assert status == 0 and "rules.md, line 1: this block defines nothing" in err
