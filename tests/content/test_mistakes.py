"""A mistake names the file, the line or key, and the fix."""

import pytest

from tests.project import files_in

MISTAKES = [
    ("risk.toml", 'ties = "defender"', 'tie = "defender"', ["line 10", "rules.classic.tie", 'Did you mean "ties"']),
    ("risk.toml", '"defender"', '"both"', ["line 10", '"defender" or "attacker"']),
    ("risk.toml", '"House"', "“House”", ["line 14", "curly quotes"]),
    ("risk.toml", '["d6", "d6"]', "[]", ["line 9", "defender_dice", "empty"]),
    ("risk.toml", '["d6", "d6"]', '["d6", "d6zz"]', ["line 9", "zz"]),
    ("risk.toml", '["d6", "d6"]', "[6, 6]", ["line 9", '"d6"']),
    ("risk.toml", '["d6", "d6"]', '["6"]', ["line 9", "a number, not a die"]),
    ("risk.toml", '["d6", "d6"]', '"2d6"', ["line 9", "a list"]),
    ("risk.toml", 'defender_dice = ["d6", "d6"]', "", ["line 6", "defender_dice is missing"]),
    ("risk.toml", 'base = "classic"', 'base = "clasic"', ["line 15", 'Did you mean "classic"']),
    ("risk.toml", 'title = "Classic"', 'base = "house"', ["cycle", "classic → house → classic"]),
    ("risk.toml", "[rules.house]", "[rules.classic]", ["line 13", "used twice"]),
    ("risk.toml", "[rules.house]", "[rules.Classic]", ["risk/rules/classic.html is also the path"]),
    ("risk.toml", "[rules.house]", "[rule.house]", ["line 13", 'Did you mean "rules"']),
    ("risk.toml", "[1]", "[1.5]", ["line 16", "not a whole number"]),
    ("risk.toml", "defender_bonus = [1]", "clamp = [6, 1]", ["line 16", "lowest and then the highest"]),
    ("risk.toml", "defender_bonus = [1]", "attacker_matches_dice = True", ["line 16", "lower case"]),
    ("risk.toml", "heatmap = 12", "heatmap = 9999", ["line 3", "limit is 500"]),
    ("stats.toml", "[15, 13]", "[1, 2, 3, 4, 5, 6, 7]", ["line 9", "7 minimums"]),
    ("stats.toml", 'score = "3d6"', "rolls = true", ["line 5", "not a whole number"]),
    ("stats.toml", 'score = "3d6"', "rolls = 12\nin_order = true", ["line 4", "exactly six rolls"]),
    ("stats.toml", '"1..3"', '"0..3"', ["line 2", "tries is 0"]),
    ("dice.toml", '"1..3"', '"1-3"', ["line 3", "a range or a subtraction"]),
    ("dice.toml", '"1..3"', '"1..99999"', ["line 3", "limit is 5,000"]),
    ("dice.toml", "${count}d", "$countd", ["line 1", "$countd is not a parameter", "braces"]),
    ("dice.toml", "4d6kh3", "2d6kh3", ["line 7", "more than the 2 rolled"]),
    ("dice.toml", "4d6kh3", "20000d6", ["line 7", "limit"]),
    ("games/move.md", "battle(3, 3)", 'battle(3, 3, rules="hous")', ["line 5", 'Did you mean "house"']),
    ("games/move.md", "battle(3, 3)", "__import__('os').getcwd()", ["line 5", "cannot read the figure"]),
    ("games/move.md", "battle(3, 3)", "mean()", ["line 5", "mean() takes roll"]),
    ("games/move.md", "battle(3, 3)", 'chance("2d6")', ["a number, not a test"]),
    ("games/move.md", "bands =", "# bands =", ['the table "Result"', "a number, not a test"]),
    ("games/move.md", 'roll = "', 'roll.A = "$B"\nroll.B = "$A + ', ["in a circle: B → A → B"]),
    ("games/move.md", "```odds", "```odd", ["line 7", 'Did you mean "odds"']),
    ("games/move.md", 'title = "Move"', "title: Move", ["line 2", "not YAML"]),
    ("games/move.md", "2d6 + $stat", "2d6$stat", ["line 7", "run into the number"]),
    ("games/move.md", "battle(3, 3)", 'stats(15, in_order="false")', ["line 5", "true or false"]),
    ("games/move.md", "battle(3, 3)", "stats(15, score=[])", ["line 5", "not text"]),
    ("games/move.md", "chart = true", 'headings.Stat = "S"', ["line 7", 'Did you mean "stat"']),
    (
        "games/move.md",
        '"Move"',
        '"M"\nanswers = [{figure = "battle(1, 1)", text = "t", link = "https://[x]/"}]',
        ["line 3", "not a page"],
    ),
    ("dice.toml", "[comparisons.pair]", '[rolls."4d6dl1"]\n[comparisons.pair]', ["dice/4d6kh3.html is also the path"]),
    ("games/move.md", "chart =", "charts =", ["line 12", 'Did you mean "chart"']),
    ("games/move.md", '"7.."', '"9..7"', ["line 11", "backwards"]),
    ("games/move.md", "2d6 + $stat", "2d6 + 1", ["line 7", '"stat" is never used']),
    ("games/move.md", "2d6 + $stat", "2d6 / ($stat - 1)", ['the table "Result"', "zero"]),
    *(
        ("games/move.md", "chart = true", lines, words)
        for lines, words in [
            ("defaults.stat = 5", ["line 7", '"stat", 5 is not from 0 to 2', "inputs"]),
            ("defaults.stats = 1", ["line 7", 'a default for "stats"', 'Did you mean "stat"']),
            ('inputs.stat = "1..9"', ["line 7", "0 is not from 1 to 9"]),
            ("inputs.stat = { Low = 0, High = 2 }", ["line 7", '"1" is not one of the choices']),
            ('inputs.luck = "0..3"', ["line 7", '"luck" is never used']),
            ('inputs.luck = "roll"\nwhere = "$luck"', ["line 7", "dice to start from"]),
            ("inputs.luck = true", ["line 12", '"switch"']),
            ('name = "my roll"', ["line 12", '"my-roll"']),
            ('name = "main"', ["line 7", "already in use"]),
            ('where = "$stat > 2"', ["line 7", "rules out"]),
            ('figure = "Hitt"', ["line 7", "Choose from: Miss, Hit"]),
            ('sentence = "with $stats"', ["line 7", "$stats is not a parameter"]),
            ('calculator = "move"', ["line 7", "no calculator above"]),
            ('best = "highest"', ["line 7", "two or more labelled rolls"]),
            ('show = ["chance", "mean"]\nchart = true', ["line 7", "cannot mix"]),
        ]
    ),
    ("games/move.md", 'title = "Move"', 'phrases = ["move $stats"]', ["line 2", 'Did you mean "stat"']),
    ("games/move.md", '+++\ntitle = "Move"\n+++', "+++\ntitle = 1", ["never closed"]),
    ("site.toml", "format = 1", "format = 2\nnew_key = 1", ["line 1", "format 2", "Upgrade"]),
    ("site.toml", "format = 1", 'base_url = "example.org"', ["line 1", "https://"]),
]


@pytest.mark.parametrize(("name", "old", "new", "words"), MISTAKES)
def test_mistake(project, name, old, new, words):
    project.edit(name, old, new)
    message = project.problems()
    assert [word for word in [name.rpartition("/")[2], *words] if word not in message] == [], message


def test_a_mistake_in_a_calculator_is_not_repeated_by_its_tables(project):
    follower = '```\n\n```odds\ncalculator = "move"\ntitle = "More"\nparameters.stat = "0..1"'
    project.edit("games/move.md", "chart = true", f'name = "move"\nfigure = "?"\n{follower}')
    assert "not a band" in project.problems()
    assert "no calculator above" not in project.problems()


def test_the_unedited_project_has_no_problem(project):
    assert project.problems() == ""


def test_text_that_is_not_utf_8(project):
    project.write("site.toml", 'format = 1\ntitle = "Würfel"\n'.encode("cp1252"))
    assert "site.toml: line 2 is not UTF-8" in project.problems()


@pytest.mark.parametrize("name", ["risks.toml", "risk.toml.txt"])
def test_a_misnamed_file_is_not_silently_ignored(project, name):
    (project.content / "risk.toml").rename(project.content / name)
    assert "Rename it to risk.toml" in project.problems()


@pytest.mark.parametrize("name", ["games/Move.markdown.md", "dice/2d6.md", "lookup.md"])
def test_two_pages_at_one_path(project, name):
    project.write("games/move markdown.md", "One")
    project.write(name, "Two")
    assert "is also the path of" in project.problems()


def test_check_reports_everything_at_once_and_writes_nothing(project, ask):
    project.edit("risk.toml", "defender_bonus", "defence_bonus")
    project.edit("stats.toml", '"3d6"', '"3d0"')
    project.edit("dice.toml", '"1d12"', '"1d12+"')
    project.edit("games/move.md", "2d6 + $stat", "2d6 / ($stat - 1)")
    before = files_in(project.root)
    status, out, err = ask("check")
    assert (status, out) == (2, "")
    assert all(word in err for word in ("4 problems", "risk.toml", "stats.toml", "dice.toml", "move.md")), err
    assert files_in(project.root) == before


def test_a_broken_template_is_named_with_its_line(project):
    override = project.root / "templates/blocks/facts.html.j2"
    override.parent.mkdir(parents=True)
    for mistake in ("{% if %}", "{{ nothing.here }}", "{% include 'gone.html.j2' %}"):
        override.write_text(f"<p>\n{mistake}")
        assert project.problems().startswith(f"{override}, line 2: ")


def test_init_copies_the_content_and_never_overwrites(tmp_path, ask):
    assert ask("init", str(tmp_path / "mine"))[0] == 0
    rules = tmp_path / "mine/content/risk.toml"
    assert "[rules.classic]" in rules.read_text("utf-8")
    rules.write_text("mine")
    status, _, err = ask("init", str(tmp_path / "mine"))
    assert (status, rules.read_text()) == (2, "mine") and "never overwrites" in err


def test_files_that_would_be_passed_over_get_a_warning(project, ask):
    (project.root / "templates").mkdir()
    (project.root / "templates/layout.html").write_text("mine")
    assert "Rename it to layout.html.j2" in ask("check")[2]
    (project.content / "risk.toml").rename(project.root / "risk.toml")
    project.content.rename(project.root / "elsewhere")
    assert "add: --content ." in ask("risk", "round", "1", "1")[2]
