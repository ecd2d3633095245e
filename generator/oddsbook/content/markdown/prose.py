"""A page's Markdown as pieces: safe HTML, figures still to be computed, links within the site, and embedded blocks."""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import escape
from typing import TypeAlias
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element, SubElement

from oddsbook.content.figures import Figure, FigureReader
from oddsbook.content.markdown.extension import to_html
from oddsbook.content.markdown.inline import decoded
from oddsbook.content.markdown.page import Fence, Page
from oddsbook.content.source import Problems
from oddsbook.errors import OddsbookError, quoted
from oddsbook.paths import site_path, unique_name

LAYOUT_IDS = ("main", "question", "panel", "result", "answer", "offline")  # No heading may take one of these.
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Control characters are taken out of the text, so these can mark where a figure, a link or a block goes.
CONTROLS = re.compile("[\0-\x05]")
SLOT = re.compile("\x04([0-9]+)\x05")
LINK_OR_FIGURE = re.compile(f' (?:href|src)="{SLOT.pattern}"|{SLOT.pattern}')
BREAK = "\x01"


@dataclass(frozen=True)
class Href:
    """A link within the site. It becomes an attribute if the page exists."""

    path: str
    fragment: str = ""
    attribute: str = "href"


Prose: TypeAlias = tuple[str | Figure | Href, ...]  # Each str is safe HTML.


def href(target: str, page: str) -> Href:
    """Where a link on a page leads."""
    if not _is_local(target):
        raise OddsbookError(f'{quoted(target)} is not a page of this site. Write a path such as "dice/2d6.html".')
    address, _, fragment = target.partition("#")
    path = unquote(address.partition("?")[0])
    path = posixpath.join(posixpath.dirname(page), f"{path}index.html" if path.endswith("/") else path)
    path = posixpath.normpath(path).lstrip("/")
    return Href(path if path.endswith(".csv") else site_path(path), fragment)


@dataclass
class ProseReader(Page):
    """Reads one page. What it learns on the way is left in its later fields."""

    path: str
    place: Callable[[int], str]  # Of a line.
    figures: FigureReader
    problems: Problems
    title: str = ""  # If there is none, a heading at the top gives it.
    ids: set[str] = field(default_factory=lambda: set(LAYOUT_IDS))
    embedded: tuple[int, ...] = ()  # The lines on which embedded blocks start.

    opening: str = ""  # The first sentence.
    title_anchors: tuple[str, ...] = ()  # They lead to the top of the page.
    topics: tuple[str, ...] = ()  # Its headings, and the titles of its call-outs.
    own_links: list[str] = field(default_factory=list)  # The anchors that it links to within itself.
    slots: list[Figure | Href | str] = field(default_factory=list)

    def read(self, text: str) -> list[Prose]:
        """The prose before, between and after the embedded blocks."""
        self.text = CONTROLS.sub("\ufffd", text)
        html = to_html(self)
        return [tuple(filter(None, self.pieces(part.lstrip()))) for part in html.split(f"<figure>{BREAK}</figure>")]

    def pieces(self, html: str) -> Iterator[str | Figure | Href]:
        start = 0
        for found in LINK_OR_FIGURE.finditer(html):
            yield html[start : found.start()]
            yield self.slots[int(found[1] or found[2])]
            start = found.end()
        yield html[start:]

    def slot(self, piece: Figure | Href | str) -> str:
        self.slots.append(piece)
        return f"\x04{len(self.slots) - 1}\x05"

    def figure(self, source: str) -> str:
        with self.problems.at(self.place(self.line_of("{{" + source))):
            return self.slot(self.figures.read(source))
        return ""

    def stand_in(self, fence: Fence) -> str:
        return BREAK if fence.line in self.embedded else ""

    def warn(self, written: str, message: str) -> None:
        self.problems.warn(self.place(self.line_of(written)), message)

    def finish(self, root: Element) -> None:
        if len(root) and root[0].tag == "h1":
            heading = _plain_text(root[0])
            if not self.title or heading.casefold() == self.title.casefold():
                self.title, self.title_anchors = self.title or heading, _anchors(heading)
                root.remove(root[0])
        text = (each for block in root if block.get("class") != "footnote" for each in block.iter())
        paragraphs = (each for each in text if each.tag in ("p", "li") and not each.attrib)
        first = next((each for each in paragraphs if each.find("p") is None), None)
        self.opening = "" if first is None else re.split(r"(?<=[.!?]) ", _plain_text(first))[0]
        self.name_headings([each for each in root.iter() if each.tag in HEADINGS])
        titles = (each for each in root.iter() if each.tag in HEADINGS or each.get("class") == "admonition-title")
        self.topics = tuple(map(_plain_text, titles))
        for link in list(root.iter("a")):
            if "class" not in link.attrib:  # Not a footnote's.
                self.link(link)
        for image in list(root.iter("img")):
            self.image(image)

    def name_headings(self, headings: list[Element]) -> None:
        """A heading answers to the anchors that GitHub and MkDocs would give it."""
        texts = list(map(_plain_text, headings))
        for place, (heading, text) in enumerate(zip(headings, texts)):
            repeats = texts[:place].count(text)
            first, *others = (f"{anchor}-{repeats}" if repeats else anchor for anchor in _anchors(text))
            heading.set("id", unique_name(first, self.ids))
            for other in set(others) - self.ids:
                SubElement(heading, "span", id=unique_name(other, self.ids))
            if heading.tag == "h1":
                heading.tag = "h2"  # The title is the page's only first-level heading.

    def link(self, link: Element) -> None:
        target = _address(link.get("href", ""))
        if _is_local(target):
            link.attrib = {"href": self.slot(href(target, self.path))}
            return
        if target.startswith("#"):
            anchor = unquote(target[1:])
            if anchor in self.title_anchors and anchor not in self.ids:
                target = "#main"
            self.own_links.append(target[1:])
        link.set("href", escape(target))
        if "title" in link.attrib:
            link.set("title", escape(SLOT.sub("…", decoded(link.attrib["title"]))))

    def image(self, image: Element) -> None:
        target, words = _address(image.get("src", "")), escape(SLOT.sub("…", decoded(image.get("alt", ""))))
        if _is_local(target):
            image.attrib = {"alt": words, "src": self.slot(Href(href(target, self.path).path, attribute="src"))}
        else:  # A picture from elsewhere becomes a link: the site requests nothing outside.
            image.tag, image.attrib, image.text = "a", {"href": escape(target)}, words or "image"


def _address(written: str) -> str:
    return quote(SLOT.sub("", decoded(written)).strip(), safe="%;/?:@&=+$,!*'()#")


def _is_local(target: str) -> bool:
    return not re.match(r"[a-zA-Z]+:|//|#|$", target)


def _plain_text(element: Element) -> str:
    return " ".join(SLOT.sub("…", decoded(_words(element))).split())


def _words(element: Element) -> str:
    """The text of an element, less its footnote marks and any blocks inside it."""
    inline = ("a", "code", "em", "strong", "img")
    inner = ((_words(child) if child.tag in inline else "") + (child.tail or "") for child in element)
    return element.get("alt", element.text or "") + "".join(inner)


def _anchors(heading: str) -> tuple[str, ...]:
    """GitHub's, and then MkDocs's if that differs."""
    kept = "".join(each for each in heading.lower() if each in " -_" or unicodedata.category(each)[0] in "LMN")
    kept = kept if kept.strip() else "section"
    return tuple(dict.fromkeys([kept.replace(" ", "-"), re.sub(r"[ -]+", "-", kept.strip())]))
