from fractions import Fraction

import pytest

from oddsbook.content.book import read_book
from oddsbook.content.games.odds import Odds
from oddsbook.language.roll import work_out_together
from oddsbook.sources import bundled
from tests.project import read_csv


@pytest.fixture
def row(site):
    """Reads the figures in one row of a game's table, from its CSV."""

    def read(table, *labels):
        rows = read_csv(site / f"games/{table}.csv")
        (found,) = (each for each in rows if each[: len(labels)] == list(labels))
        return [float(value) for value in found[len(labels) :]]

    return read


@pytest.fixture(scope="session")
def calculators():
    articles = read_book(bundled("content"))[0].articles
    return {
        f"{article.path.removeprefix('games/').removesuffix('.html')}#{part.name}": part
        for article in articles
        for part in article.parts
        if isinstance(part, Odds) and part.is_calculator
    }


@pytest.fixture
def ask(calculators):
    """The odds of each of a calculator's rolls, by label. Each of `later` is another item of its list."""

    def ask(calculator, values, *later):
        odds = calculators[calculator]
        values = values | {
            f"{name}-{item}": value for item, each in enumerate(later, 2) for name, value in each.items()
        }
        chosen = odds.chosen({name: str(value) for name, value in values.items()})
        rolls = {question.label: odds.roll(question, chosen) for question in odds.questions}
        work_out_together(list(rolls.values()), "")
        found = {label: roll.distribution for label, roll in rolls.items()}
        return {label: {o: Fraction(n, each.total) for o, n in each.ways.items()} for label, each in found.items()}

    return ask
