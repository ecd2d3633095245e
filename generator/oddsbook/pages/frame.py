"""What surrounds every page: the logo, the header's links, the box's hints and the footer."""

import posixpath
from collections.abc import Collection, Mapping, Sequence

from oddsbook.content.book import Book
from oddsbook.content.files import IMAGES
from oddsbook.content.markdown.prose import Href, href
from oddsbook.content.site import NavigationEntry
from oddsbook.content.source import Problems
from oddsbook.errors import OddsbookError, quoted, suggestion
from oddsbook.pages.articles import prose_html
from oddsbook.pages.blocks import Link
from oddsbook.pages.examples import examples_of
from oddsbook.pages.job import ROOT, SECTIONS, Entry, Frame
from oddsbook.words import listed


def frame_of(book: Book, pages: Mapping[str, Entry], about: Sequence[str], problems: Problems) -> Frame:
    """`about` are the pages that the footer links to, if the site has them."""
    _check_logo(book, problems)
    kinds = {"a roll": True, "scores": book.stats, "a battle": book.risk, "a page": not (book.stats and book.risk)}
    return Frame(
        site=book.site,
        sections=_navigation(book, pages, problems),
        footer=tuple(Link(pages[path].title, path) for path in about if path in pages),
        examples=examples_of(book, problems),
        placeholder=f"Look up {listed([kind for kind, offered in kinds.items() if offered], 'or')}",
        footer_html=_footer(book, {*pages, *book.copies.values()}, problems),
    )


def _navigation(book: Book, pages: Mapping[str, Entry], problems: Problems) -> tuple[Link, ...]:
    sections = {name: Link(title, path) for name, title in SECTIONS.items() if (path := f"{name}/index.html") in pages}
    sections["workbench"] = Link("Workbench", "lookup.html")
    if book.site.navigation is None:
        return tuple(sections.values())
    links = []
    for entry in book.site.navigation:
        with problems.at(book.site.places["navigation"]):
            link = _destination(entry, book, sections, pages)
            links.append(link._replace(text=entry.label or link.text))
    return tuple(links)


def _destination(entry: NavigationEntry, book: Book, sections: Mapping[str, Link], pages: Mapping[str, Entry]) -> Link:
    target = entry.target.replace("\\", "/").removeprefix("content/").strip("/")
    for name, link in sections.items():
        if target.lower() in (name, link.text.lower()):
            return link
    files = [target] if posixpath.splitext(target)[1] else [f"{target}.md", f"{target}/index.md"]
    for page in (href(file, "index.html") for file in files):
        address = f"{page.path}#{page.fragment}" if page.fragment else page.path
        if page.path in pages:
            is_home = page.path == "index.html" and pages[page.path].title == book.site.title
            return Link("Home" if is_home else pages[page.path].title, address)
        if page.path in book.copies.values():
            return Link(posixpath.basename(target), address)
    known = [*sections, *(article.path.removesuffix("html") + "md" for article in book.articles)]
    raise OddsbookError(f"the site has no page or section {quoted(entry.target)}. {suggestion(target, known)}")


def _check_logo(book: Book, problems: Problems) -> None:
    site, pictures = book.site, [path for path in book.copies.values() if path.endswith(IMAGES)]
    if site.logo and site.logo_path not in pictures:
        hint = suggestion(site.logo, pictures) if pictures else f"Put one there: {', '.join(IMAGES)}."
        problems.add(site.places["logo"], f"the content folder has no usable picture {quoted(site.logo)}. {hint}")


def _footer(book: Book, paths: Collection[str], problems: Problems) -> str:
    missing = sorted({each.path for each in book.footer if isinstance(each, Href) and each.path not in paths})
    for path in missing:
        warn_of_missing(path, book.site.places["footer"], problems)
    with problems.at(book.site.places.get("footer")):
        return prose_html(book.footer, ROOT, missing)
    return ""


def warn_of_missing(path: str, place: str, problems: Problems) -> None:
    problems.warn(place, f"there is no {path} in the site, so the link to it is left as plain text.")
