"""Notation that the box would only offer readings of keeps its meaning in content, with a warning."""

from oddsbook.content.book import read_book
from oddsbook.sources import bundled


def test_it_keeps_its_meaning_and_is_named(project):
    project.append("dice.toml", "\n[rolls.d66]\n")
    project.write("odd.md", '{{ mean("best(d20, d20)") }}\n\n```define\ndef table() = 1d8 or 1d10\n```\n')
    warnings = read_book(project.content)[1].warnings
    assert [each.split("\n")[0].replace(str(project.content), "").partition(", ")[0] for each in warnings] == [
        *("/odd.md", '/dice.toml: in "d66"', '/odd.md: in "best(d20')
    ]
    assert "10*d6+d6" in warnings[1]
    project.build()
    assert "10.50" in project.page("odd.html")
    assert "33.50" in project.page("dice/1d66.html")


def test_the_bundled_content_has_none():
    assert read_book(bundled("content"))[1].warnings == []
