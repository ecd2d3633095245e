"""A game is found in its players' words, on the index, and from the pages that are related to it."""

import re
from urllib.parse import unquote

from tests.twin.box import answers

FIRST_FOUND = {
    "dnd 5e to hit": "dnd-attack",
    "attack roll": "dnd-attack",
    "+7 vs AC 16": "dnd-attack#attack.bonus=7&attack.ac=16",
    "+7 vs AC 16 with advantage": "dnd-attack#attack.bonus=7&attack.ac=16&attack.advantage=Advantage",
    "D&D 5e: −1 versus ac12, disadvantage": "dnd-attack#attack.bonus=-1&attack.ac=12&attack.advantage=Disadvantage",
    "2 attacks +7 vs AC 16": "dnd-damage-a-round#round.attacks=2&round.bonus=7&round.ac=16",
    "mtg 24 lands": "magic#draw.copies=24",
    "death saves": "dnd-death-saves",
    "death saves 5e": "dnd-death-saves",
    "opening hand": "magic",
    "mathhammer": "warhammer-attacks",
    "mathh": "warhammer-attacks",
    "blades 3": "blades-in-the-dark#action.dice=3",
    "Blades in the Dark with three dice": "blades-in-the-dark#action.dice=3",
    "blades 4d6": "blades-in-the-dark#action.dice=4",
    "blades resist 2": "blades-in-the-dark#resist.rating=2",
    "death save 2 fails": "dnd-death-saves#saves.failures=2",
    "coc 50 two penalty dice": "call-of-cthulhu#check.dice=2 penalty&check.skill=50",
    "cofd 6 9-again": "world-of-darkness#chronicles.pool=6&chronicles.again=9-again",
    "+12 vs ac 22 pathfinder": "pathfinder#check.modifier=12&check.dc=22",
    "pathfinder attack roll": "pathfinder",
    "liar's dice": "liars-dice",
    "axis & allies": "axis-and-allies",
}


def first_found(site, questions):
    found = [
        answer.get("found") or [{"path": answer.get("figure") or answer["refused"]}]
        for answer in answers(site, questions)
    ]
    return [unquote(links[0]["path"]).removeprefix("games/").replace(".html", "") for links in found]


def test_a_players_words_find_the_page_and_fill_it_in(site):
    assert dict(zip(FIRST_FOUND, first_found(site, FIRST_FOUND))) == FIRST_FOUND


def test_a_check_has_advantage_only_if_it_says_so(site):
    checks = ["+5 vs DC 15", "+5 vs DC 15 with advantage", "+5 vs DC 15 with disadvantage"]
    assert [answer["figure"] for answer in answers(site, checks)] == ["55.00%", "79.75%", "30.25%"]


def test_the_index_is_grouped_by_kind_and_sorted_by_title(project):
    games = {"a": ("zed", "Board"), "b": ("Abe", "board games"), "c": ("Sol", "solo"), "d": ("Elf", "Roleplaying")}
    for name, (title, kind) in games.items():
        project.write(f"games/{name}.md", f'+++\ntitle = "{title}"\nkind = "{kind}"\n+++\nWords.')
    project.build()
    listed = re.findall(
        r"<h2>(.*?)</h2>|<a href=\S*games/\w+.html\">(.*?)</a>", project.page("games/index.html").partition("<main")[2]
    )
    assert ["".join(each) for each in listed] == [
        *("Role-playing games", "Elf", "Board games", "Abe", "zed", "Solo", "Sol", "More", "Move", "Games on one page"),
    ]


def test_related_pages_link_to_each_other(project):
    project.write("games/duel.md", '+++\ntitle = "Duel"\nrelated = ["move", "../dice/2d6.html", "gone.md"]\n+++\n')
    project.build()
    see_also = {name: project.page(f"games/{name}.html").partition("See also")[2] for name in ("duel", "move")}
    assert 'games/move.html">Move' in see_also["duel"]
    assert "dice/2d6.html" in see_also["duel"]
    assert "gone" not in see_also["duel"]
    assert 'games/duel.html">Duel' in see_also["move"]
