"""How the game pages are found: in groups on their index, from each other, and by players' phrases."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

from oddsbook.content.articles import Answer, Article
from oddsbook.content.games.odds import Odds
from oddsbook.content.games.parameters import pieces_of
from oddsbook.pages.blocks import Link
from oddsbook.pages.games.calculator import calculator_spec

Listed: TypeAlias = tuple[Link, str, Sequence[Answer]]

KINDS = {
    "role-playing": "Role-playing games",
    "board": "Board games",
    "miniatures": "Miniatures games",
    "cards": "Card games",
    "classic dice": "Classic dice games",
}


def by_kind(listed: Sequence[Listed], articles: Mapping[str, Article]) -> list[tuple[str, list[Listed]]]:
    """The usual kinds come first, then an author's own, then the pages with none. Each is by order, then by title."""
    groups: dict[str, list[Listed]] = {heading: [] for heading in KINDS.values()}
    rest: list[Listed] = []
    written = [page for page in listed if page[0].path in articles]
    written.sort(key=lambda page: (articles[page[0].path].rank, page[0].text.casefold()))
    for page in written:
        kind = articles[page[0].path].kind
        (groups.setdefault(_heading(kind, list(groups)), []) if kind else rest).append(page)
    rest += [page for page in listed if page[0].path not in articles]
    filled = [(heading, pages) for heading, pages in groups.items() if pages]
    return [*filled, ("More" if filled else "", rest)]


def related_pages(articles: Sequence[Article], other_titles: Mapping[str, str]) -> dict[str, list[Link]]:
    """For each page, those that it names and those that name it."""
    titles = {article.path: article.about.title for article in articles} | dict(other_titles)
    paths = {article.path: {path for path in article.related if path in titles} for article in articles}
    for article in articles:
        for path in paths.keys() & article.related:
            paths[path].add(article.path)
    return {page: sorted(Link(titles[path], path) for path in others - {page}) for page, others in paths.items()}


def phrase_books(articles: Sequence[Article]) -> list[dict[str, object]]:
    """What engine/reading/games/ needs of each page that has phrases or a calculator."""
    books: list[dict[str, object]] = []
    for article in articles:
        calculators = {part.name: part for part in article.parts if isinstance(part, Odds) and part.is_calculator}
        phrases = [
            {
                "pieces": pieces_of(text),
                "calculator": name,
                "chooses": chooses,
                "set": {key: calculators[name].parameters[key].in_address(choice) for key, choice in settings},
            }
            for text, name, settings, chooses in article.phrases
        ]
        if phrases or calculators:
            specs = {name: calculator_spec(odds) for name, odds in calculators.items()}
            about = {"path": article.path, "title": article.about.title, "keywords": article.about.keywords}
            words = {"names": article.names, "pools": article.pools, "sizes": _die_sizes(calculators.values())}
            books.append({**about, **words, "phrases": phrases, "calculators": specs})
    return books


def _die_sizes(calculators: Collection[Odds]) -> list[int]:
    """So that "blades 4d6" counts as four dice, and "blades 4d8" does not."""
    texts = [question.template for odds in calculators for question in odds.questions]
    texts += [rule.text for odds in calculators for rule in odds.rulebook.definitions.values()]
    return sorted({int(sides) for text in texts for sides in re.findall(r"(?<![a-z_])d([0-9]{1,3})\b", text)})


def phrase_words(article: Article) -> tuple[str, ...]:
    """The phrases without their slots, so that half of one finds the page too."""
    texts = [*article.names, *(" ".join(pieces_of(each.text)[::2]) for each in article.phrases if each.chooses)]
    return tuple(dict.fromkeys(word for text in texts for word in text.split()))


def _heading(kind: str, headings: Sequence[str]) -> str:
    """Forgives capitals, hyphens and plurals, so that "Roleplaying" and "card game" start no groups of their own."""

    def plain(name: str) -> str:
        return "".join(filter(str.isalnum, name.casefold())).removesuffix("s").removesuffix("game").removesuffix("s")

    return next((heading for heading in headings if plain(heading) == plain(kind)), kind[:1].upper() + kind[1:])
