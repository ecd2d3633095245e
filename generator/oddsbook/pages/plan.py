"""Lists every job of a build. Planning computes no tables, so it stays quick however large they are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from oddsbook import limits
from oddsbook.content.articles import Article
from oddsbook.content.book import Book
from oddsbook.content.games.odds import Odds
from oddsbook.content.source import Problems
from oddsbook.pages.anchors import AnchorLinks, anchor_links
from oddsbook.pages.articles import article_cards, article_page, odds_sheet
from oddsbook.pages.assets.data import data_body
from oddsbook.pages.assets.files import asset_jobs, file_job, sitemap
from oddsbook.pages.assets.language import language_data
from oddsbook.pages.assets.offline import NO_SUCH_PAGE, take_along_job
from oddsbook.pages.blocks import Body, Card, Cards, Form, Link, static_body
from oddsbook.pages.dice.plan import dice_jobs, roll_pages_job
from oddsbook.pages.frame import frame_of, warn_of_missing
from oddsbook.pages.games.finding import by_kind, phrase_books, phrase_words, related_pages
from oddsbook.pages.job import SECTIONS, Entry, Frame, Job
from oddsbook.pages.risk.plan import risk_catalog, risk_jobs
from oddsbook.pages.stats.plan import stats_catalog, stats_jobs
from oddsbook.sources import bundled

HOME, GAMES, LOOKUP, NOT_FOUND = "index.html", "games/index.html", "lookup.html", "404.html"
INDEXES = {HOME, *(f"{section}/index.html" for section in SECTIONS)}
FOOTER = ("method.html", "notation.html", "pasting.html", "anydice.html", "limits.html")
MOST_DESCRIBED = 15  # With more games than this, a phone shows only their titles.
GAMES_SHEET = Entry("Games on one page", "A printable sheet of the tables that come up most in play.", listed=True)


@dataclass(frozen=True)
class Plan:
    frame: Frame
    jobs: Sequence[Job]
    warnings: Sequence[str]
    anchor_links: AnchorLinks


def plan_site(book: Book, templates: Sequence[Path], problems: Problems, archive: str = "") -> Plan:
    """`archive` is the path of the zip, if it is published with the site."""
    site = book.site
    jobs: dict[str, Job] = {}

    def add(*added: Job) -> None:
        for job in added:
            if (first := jobs.setdefault(job.path, job)) is not job:
                rival = first.place or "a page that Oddsbook makes"
                problems.add(job.place or first.place, f"{job.path} is also the path of {rival}. Rename one of them.")

    add(*(risk_jobs(book.risk) if book.risk else ()), *(stats_jobs(book.stats) if book.stats else ()))
    add(*(dice_jobs(book.dice) if book.dice else [roll_pages_job([])]))
    add(*_game_sheet(book.articles), *_missing_indexes(book, jobs), *asset_jobs(templates, site, problems))
    add(*(file_job(path, file.read_bytes(), str(file)) for file, path in book.copies.items()))
    add(
        Job(
            LOOKUP,
            Entry("Workbench", "Look up a roll, or design a mechanic."),
            [partial(static_body, Form("lookup", {"stats": bool(book.stats), "risk": bool(book.risk)}))],
        )
    )
    take_along = take_along_job(jobs, book.articles, archive)
    add(take_along)

    paths = {*jobs, *(article.path for article in book.articles)}
    missing = {
        article.path: sorted(link for link in article.links if _owner(link) not in paths) for article in book.articles
    }
    titles = {path: job.entry.title for path, job in jobs.items() if job.entry}
    related = related_pages(book.articles, titles)
    lost = Entry("Page not found", "There is no page at this address. Look it up above, or start from a section.")
    not_found = Job(NOT_FOUND, lost, [])
    for article in book.articles:
        about, call = article.about, partial(article_page, article, missing[article.path], related[article.path])
        if article.path == NOT_FOUND:
            not_found = _with_prose(not_found, article, partial(call, root=urlsplit(site.base_url).path))
        elif article.path in INDEXES:
            jobs[article.path] = _with_prose(jobs[article.path], article, call)
        else:
            keywords = (*about.keywords, *phrase_words(article))
            # An owner who has chosen the navigation wants Oddsbook's manual only in the footer.
            listed = site.navigation is None or Path(about.place).parent != bundled("docs")
            entry = Entry(about.title, about.note or article.opening or about.title, keywords, listed)
            add(Job(article.path, entry, [call], about.place))
    for path in INDEXES & set(jobs):
        jobs[path] = replace(jobs[path], calls=[*jobs[path].calls, *_contents(path, book, jobs)])

    pages = {path: job.entry for path, job in jobs.items() if job.entry}
    limits.PAGES.check(len(pages), "the site")
    add(*_catalogs(book, pages))
    add(Job(NO_SUCH_PAGE, lost, [partial(static_body, _section_cards(jobs))]))
    if site.base_url or not_found.calls:
        add(replace(not_found, calls=[*not_found.calls, partial(static_body, _section_cards(jobs))]))
    if site.base_url:
        add(file_job("sitemap.xml", sitemap(site.base_url, list(pages))))
    for article in book.articles:
        for path in missing[article.path]:
            warn_of_missing(path, article.about.place, problems)
    frame = frame_of(book, pages, (*FOOTER, take_along.path), problems)
    return Plan(frame, list(jobs.values()), list(problems.warnings), anchor_links(book.articles))


def _owner(path: str) -> str:
    """A table's CSV is written by the job of the page that it is named after."""
    return f"{path.partition('.')[0]}.html" if path.endswith(".csv") else path


def _missing_indexes(book: Book, jobs: dict[str, Job]) -> list[Job]:
    """The home page, and an index for each section that has only Markdown pages."""
    written = {article.path.partition("/")[0] for article in book.articles}
    indexes = [
        Job(f"{name}/index.html", Entry(title, f"Every page about {title.lower()}."), [])
        for name, title in SECTIONS.items()
        if name in written and f"{name}/index.html" not in jobs
    ]
    return [Job(HOME, Entry(book.site.title, book.site.description), []), *indexes]


def _with_prose(index: Job, article: Article, call: partial[Body]) -> Job:
    """An index.md or 404.md adds to the page that Oddsbook makes there, and may retitle it."""
    assert index.entry
    about = article.about
    title = index.entry.title if about.title.lower() in ("index", "404") else about.title
    entry = Entry(title, about.note or index.entry.description, (*index.entry.keywords, *about.keywords))
    return Job(index.path, entry, [*index.calls, call], about.place)


def _contents(index: str, book: Book, jobs: dict[str, Job]) -> list[partial[Body]]:
    """The ways onward from an index: to sections, Markdown pages and the printable sheet."""
    section = jobs[index].section
    answers = {article.path: article.answers[:1] for article in book.articles}
    listed = [
        (Link(job.entry.title, job.path), job.entry.description, answers.get(job.path, ()))
        for job in sorted(jobs.values(), key=lambda job: job.path not in answers)
        if job.entry and job.entry.listed and job.section == section
    ]
    if section == "games":
        written = {article.path: article for article in book.articles}
        compact = len(listed) > MOST_DESCRIBED
        return [partial(article_cards, title, group, compact) for title, group in by_kind(listed, written)]
    cards = partial(article_cards, "Read more", listed)
    if index != HOME:
        return [cards]
    # A lone card for a lone section would only put its pages one tap further off.
    if INDEXES & set(jobs) == {HOME, GAMES} and GAMES not in answers:
        return [*_contents(GAMES, book, jobs), cards]
    return [partial(static_body, _section_cards(jobs)), cards]


def _section_cards(jobs: dict[str, Job]) -> Cards:
    indexes = [jobs[path] for name in SECTIONS if (path := f"{name}/index.html") in jobs]
    return Cards(
        "Browse", [Card(Link(job.entry.title, job.path), job.entry.description) for job in indexes if job.entry]
    )


def _game_sheet(articles: Sequence[Article]) -> list[Job]:
    games = [article for article in articles if article.path.startswith("games/")]
    tables = [
        replace(part, title=f"{article.about.title}: {part.title[:1].lower()}{part.title[1:]}")
        for article in games
        for part in article.parts
        if isinstance(part, Odds) and part.sheet
    ]
    return [Job("games/sheet.html", GAMES_SHEET, [partial(odds_sheet, tables)])] if tables else []


def _catalogs(book: Book, pages: dict[str, Entry]) -> list[Job]:
    catalog = {"methods": stats_catalog(book.stats), "ruleSets": risk_catalog(book.risk)}
    topics = {article.path: [" ".join(article.topics)] for article in book.articles}
    found = [
        [path, entry.title, entry.description, " ".join(entry.keywords), *topics.get(path, ())]
        for path, entry in pages.items()
    ]
    data = {
        "catalog": catalog,
        "pages": found,
        "phrases": phrase_books(book.articles),
        "language": language_data(book.rulebook, book.vocabulary),
    }
    return [Job(f"data/{name}.js", None, [partial(data_body, name, value)]) for name, value in data.items()]
