"""Arithmetic on the figures in prose."""

import pytest

from oddsbook.content.figures import FigureReader
from oddsbook.content.load import risk_content, stats_content
from oddsbook.errors import OddsbookError
from oddsbook.language.syntax.rulebook import NO_RULES
from oddsbook.pages.articles import shown

READER = FigureReader(lambda: stats_content(None), lambda: risk_content(None), NO_RULES, None)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ('mean("d8+1") - mean("d6")', "2.00"),
        ('mean("d6") − mean("d8+1")', "−2.00"),
        ('mean("2d6") / mean("d6")', "2.00"),
        ('-(mean("d6") + 1) × 2', "−9.00"),
        ('mean("1") * 1.005', "1.01"),  # As a float, 1.005 is a little less.
        ('(mean("d3 == 1") + mean("d3 == 2") + mean("d3 == 3")) * 1000000', "1000000.00"),
        ('chance("d6 >= 3") - chance("d6 >= 4")', "16.67%"),
        ('chance("d6 >= 4") - chance("d6 >= 3")', "−16.67%"),
        ('chance("d6 >= 3") / chance("d6 >= 5")', "2.00"),
        ('1 - chance("d6 == 6") * chance("d6 == 6")', "97.22%"),
        ('(chance("d4 == 1") + chance("d4 > 1")) / 2', "50.00%"),
        ('chance("d6 >= 4") * mean("d6")', "1.75"),
        ('3 * chance("d6 >= 4")', "1.50"),
        ('one_in(chance("d6 == 6") * chance("d4 == 4"))', "1 in 24"),
        ("battle(1, 1) + stats(3) - 1", "41.67%"),
        ('1 - chance("d6! < 1000")', "<0.01%"),
    ],
)
def test_it_is_exact_and_shown_as_a_chance_or_a_number(source, text):
    assert shown(READER.read(source)) == text


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ('mean("d6") / mean("d6 - d6")', "divides by zero"),
        ('one_in(chance("d6 == 6")) * 2', "inside its brackets"),
        ('one_in(mean("d6") / 7)', "takes a chance"),
        ('one_in(chance("d6 > 1") + chance("d6 > 1"))', "166.67%"),
        ('mean("d6") ** 2', r"\+ - \* and /"),
        ('mean("d6") * 1e999', "not a plain number"),
        ("1 + 2", "cannot read the figure"),
        ('mean("d6")' + " + 1" * 101, "the limit is 100"),
    ],
)
def test_a_mistake_names_its_cause(source, told):
    with pytest.raises(OddsbookError, match=told):
        shown(READER.read(source))


def test_stars_in_a_figure_are_no_emphasis(project):
    project.write("gain.md", '{{ mean("d8+1") - mean("d6") }} and {{ 2*mean("d6")*mean("d4") }}')
    project.build()
    assert "2.00 and 17.50" in project.page("gain.html")
