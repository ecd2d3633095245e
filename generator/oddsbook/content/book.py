"""A whole content folder, read for a build."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from oddsbook.content.articles import Article, read_article
from oddsbook.content.defines import check_rules
from oddsbook.content.dice import DiceContent, read_dice
from oddsbook.content.figures import FigureReader
from oddsbook.content.files import sort_files
from oddsbook.content.load import Folder, Section, risk_content, stats_content
from oddsbook.content.markdown.prose import Prose, ProseReader
from oddsbook.content.oddities import warn_of_rolls, warn_of_rules
from oddsbook.content.risk import RiskContent, read_risk
from oddsbook.content.site import Site, read_site
from oddsbook.content.source import Problems, Toml
from oddsbook.content.spreadsheets import Spreadsheets
from oddsbook.content.stats import StatsContent, read_stats
from oddsbook.content.vocabulary import read_vocabulary
from oddsbook.errors import OddsbookError
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.paths import site_path
from oddsbook.reading.spans.lexicon import Vocabulary
from oddsbook.sources import CONTENT_FILES, MANUAL_PAGES, bundled

MOST_HINTS = 5
NOT_CHECKED = "this cannot be checked until the file that it quotes is put right"


@dataclass(frozen=True)
class Book:
    site: Site
    dice: DiceContent | None
    stats: StatsContent | None
    risk: RiskContent | None
    articles: tuple[Article, ...]
    copies: Mapping[Path, str]  # Pictures and PDFs, with each one's path in the site.
    rulebook: Rulebook
    vocabulary: Vocabulary
    footer: Prose


def read_book(path: Path) -> tuple[Book, Problems]:
    """Whatever could be read, and everything that was wrong."""
    folder = Folder(path)
    site = folder.read("site.toml", read_site) or Site()
    check_rules(folder.rulebook)
    dice = folder.read("dice.toml", read_dice)
    vocabulary = folder.read("dice.toml", read_vocabulary) or Vocabulary()
    stats, stats_to_quote = _read_quotable(folder, "stats.toml", read_stats, stats_content)
    risk, risk_to_quote = _read_quotable(folder, "risk.toml", read_risk, risk_content)

    problems = folder.problems
    pages, copies, sheets = sort_files(path, problems)
    figures = FigureReader(stats_to_quote, risk_to_quote, folder.rulebook, Spreadsheets(path, sheets))
    if not (pages or any(map(folder.has, CONTENT_FILES)) or problems.messages):
        empty = f"{path} has no content: no {', '.join(CONTENT_FILES)} or Markdown page."
        if (path / "content").is_dir():
            raise OddsbookError(f"{empty} Did you mean {path / 'content'}?")
        raise OddsbookError("\n".join([f"{empty} Run: oddsbook init DIR", *problems.warnings[:MOST_HINTS]]))
    own = set(map(site_path, pages.values()))
    pages |= {bundled("docs") / name: name for name in MANUAL_PAGES if site_path(name) not in own}
    articles = list(filter(None, (read_article(file, name, figures, problems) for file, name in pages.items())))
    articles.sort(key=lambda article: article.rank)
    for file in sorted(figures.spreadsheets.unused):
        problems.warn(file, f'this file is not used. An odds block reads it with parameters.NAME = "{file.name}".')
    warn_of_rules(folder.rulebook, problems)
    warn_of_rolls(path / "dice.toml", dice, problems)
    for article in articles:
        warn_of_rolls(article.about.place, article, problems)
    footer = _footer(site, figures, problems)
    problems.messages = [message for message in problems.messages if NOT_CHECKED not in message]
    return Book(site, dice, stats, risk, tuple(articles), copies, folder.rulebook, vocabulary, footer), problems


def _footer(site: Site, figures: FigureReader, problems: Problems) -> Prose:
    if not site.footer:
        return ()
    reader = ProseReader("index.html", lambda _: site.places["footer"], figures, problems, title=site.title)
    return reader.read(site.footer)[0]


def _read_quotable(
    folder: Folder, name: str, reader: Callable[[Toml], Section | None], bundled_section: Callable[[None], Section]
) -> tuple[Section | None, Callable[[], Section]]:
    """A file's section, and what gives it to the pages that quote it. A mistake in the file is no fault of theirs."""
    problems_before = len(folder.problems.messages)
    section = folder.read(name, reader)
    has_mistakes = len(folder.problems.messages) > problems_before

    @cache
    def to_quote() -> Section:
        if has_mistakes:
            raise OddsbookError(NOT_CHECKED)
        # Prose may quote a battle in a site that has no Risk section; the bundled rules then apply.
        return section or bundled_section(None)

    return section, to_quote
