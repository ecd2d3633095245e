"""Markdown pages, with their figures computed and their tables filled in."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from html import escape
from urllib.parse import quote

from oddsbook.content.articles import Answer, Article
from oddsbook.content.embeds import Requirements, Rolled
from oddsbook.content.figures import Figure, OneIn
from oddsbook.content.games.odds import Odds
from oddsbook.content.markdown import prose
from oddsbook.content.markdown.prose import Href
from oddsbook.content.programs import Program
from oddsbook.display.numbers import decimal, one_in, percent
from oddsbook.errors import OddsbookError
from oddsbook.pages.blocks import Block, Body, Card, Cards, Headline, Link, Links, Prose
from oddsbook.pages.games.calculator import calculator_block
from oddsbook.pages.games.tables import odds_blocks, requirements_table
from oddsbook.pages.programs import program_blocks
from oddsbook.pages.risk.rolled import rolled_blocks


def article_page(article: Article, missing: Collection[str], related: Sequence[Link] = (), root: str = "") -> Body:
    """One answer is the page's headline, and several are cards. A link to a `missing` page stays as words."""
    blocks: list[Block] = []
    headline, root = None, root or "../" * article.path.count("/")
    if len(article.answers) == 1:
        headline = Headline(shown(article.answers[0].figure), article.answers[0].text)
    else:
        blocks.append(Cards("", [_card(answer, missing) for answer in article.answers]))
    lead = article.about.note or (None if article.path == "index.html" else "")
    for part in article.parts:
        if isinstance(part, Odds) and part.is_calculator:
            # The answer comes first, so a calculator at the very top takes the description below it.
            is_first = part is article.parts[0] and not article.answers and article.path != "index.html"
            blocks.append(calculator_block(part, is_first, article.about.note if is_first else ""))
            lead = "" if is_first else lead
        elif isinstance(part, Odds):
            blocks += odds_blocks(part)
        elif isinstance(part, Requirements):
            blocks.append(requirements_table(part))
        elif isinstance(part, Rolled):
            blocks += rolled_blocks(part)
        elif isinstance(part, Program):
            blocks += program_blocks(part, root)
        else:
            blocks.append(Prose(prose_html(part, root, missing)))
    return Body([*blocks, Links("See also", [(None, related)])], lead=lead, headline=headline)


def article_cards(title: str, listed: Sequence[tuple[Link, str, Sequence[Answer]]], compact: bool = False) -> Body:
    """A card for each page, with its first answer if it has one, and otherwise its description."""
    cards = [
        Card(link, answers[0].text, shown(answers[0].figure)) if answers else Card(link, description)
        for link, description, answers in listed
    ]
    return Body([Cards(title, cards, compact)])


def odds_sheet(tables: Sequence[Odds]) -> Body:
    plain = [replace(odds, chart=False, table=True, note="", is_calculator=False, follows="") for odds in tables]
    return Body([block for odds in plain for block in odds_blocks(odds)], sheet=True)


def shown(figure: Figure) -> str:
    if isinstance(figure, OneIn):
        if not 0 <= (chance := figure.chance.value()) <= 1:
            raise OddsbookError(f"one_in takes a chance, but this one comes to {shown(figure.chance)}. Check its sum.")
        return one_in(chance) if chance else "never"
    value = figure.value()
    if not figure.is_chance:
        return decimal(value)
    return percent(value) if 0 <= value <= 1 else f"{decimal(100 * value)}%"  # A sum or a difference of chances.


def _card(answer: Answer, missing: Collection[str]) -> Card:
    link = answer.link
    return Card(
        Link(answer.text, _address(link) if link and link.path not in missing else ""), "", shown(answer.figure)
    )


def prose_html(pieces: prose.Prose, root: str, missing: Collection[str]) -> str:
    def html(piece: str | Figure | Href) -> str:
        if isinstance(piece, Href):
            return "" if piece.path in missing else f' {piece.attribute}="{escape(root + _address(piece))}"'
        return piece if isinstance(piece, str) else escape(shown(piece))

    return "".join(map(html, pieces))


def _address(link: Href) -> str:
    return f"{link.path}#{quote(link.fragment, safe='=&%+,')}" if link.fragment else link.path
