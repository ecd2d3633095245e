"""Within a line, what must not be read as Python-Markdown would: figures, `*` as "times", and script links."""

import re
import unicodedata
from html import unescape
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import (
    AutolinkInlineProcessor,
    AutomailInlineProcessor,
    DoubleTagInlineProcessor,
    InlineProcessor,
    SubstituteTagInlineProcessor,
)
from markdown.treeprocessors import Treeprocessor
from markdown.util import AMP_SUBSTITUTE, ETX, STX, AtomicString

from oddsbook.content.markdown.page import Page

SAFE_LINK = re.compile(r"(https?|mailto):|[^:]*([/?#]|$)", re.IGNORECASE)
LINKS = ("link", "image_link", "reference", "image_reference", "short_reference", "short_image_ref")
SPECIAL = re.compile(
    r"""(?P<escaped>\\[!-/:-@\[-`{-~\n])
      | (?P<code>(?P<ticks>`++).*?(?<!`)(?P=ticks)(?!`))
      | (?P<address><(?i:https?|mailto):[^\s<>]*>)
      | \{\{(?P<figure>.+?)\}\}(?!\})
      | (?P<unclosed>\{\{\ *\w+\(|\{\ *(?:chance|mean|stats|battle|one_in)\()
      | (?P<footnote>\[(?=\^(?P<label>[^\]\s]+)\](?!\()))
      | (?P<literal>`+|(?<=[0-9)])\*(?=[0-9(]|[dD][0-9]))
      | (?P<stars>\*+)""",
    re.DOTALL | re.VERBOSE,
)
UNCLOSED = "this figure lacks a brace, so it is shown as text. Put it between {{ and }}."
NO_FOOTNOTE = 'there is no footnote [^{0}], so its mark is shown as text. Add a line that starts "[^{0}]: ".'


class Protection(Treeprocessor):
    """Runs before the library's inline patterns."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def run(self, root: Element) -> None:
        for element in root.iter():
            element.tag = "pre" if element.tag == "fenced" else element.tag
            if element.text and not isinstance(element.text, AtomicString):
                element.text = _protected(element.text.strip(), self.page)
            element.tail = element.tail and _protected(element.tail, self.page)


def _protected(text: str, page: Page) -> str:
    """The text, with a stand-in for each figure and each sign that must stay as it is."""
    open_stars = 0

    def replacement(found: re.Match[str]) -> str:
        nonlocal open_stars
        match found.lastgroup:
            case "escaped":
                return {"\n": "  \n", "&": "&amp;"}.get(found[0][1]) or _literal(found[0][1])
            case "figure":
                return page.figure(found["figure"])
            case "unclosed":
                page.warn(text[found.start() :], UNCLOSED)
            case "footnote" if found["label"] not in page.footnotes.footnotes:
                page.warn(f"[^{found['label']}]", NO_FOOTNOTE.format(found["label"]))
            case "literal":
                return _literal(found[0])
            case "stars":
                before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
                if open_stars and _leans(after, before):
                    open_stars = max(0, open_stars - len(found[0]))
                elif _leans(before, after):
                    open_stars += len(found[0])
                else:
                    return _literal(found[0])
        return found[0]

    return SPECIAL.sub(replacement, text)


def decoded(text: str) -> str:
    """What a reader sees for text in the tree, where entities and escapes are still spelled out."""
    spelled = re.sub(f"{STX}([0-9]+){ETX}", lambda code: chr(int(code[1])), text.replace(AMP_SUBSTITUTE, "&"))
    return re.sub(r"&#?\w{1,32};", lambda entity: unescape(entity[0]), spelled)


def is_safe(address: str) -> bool:
    return bool(SAFE_LINK.match(decoded(address).strip()))


def restrict(markdown: Markdown) -> None:
    """Leave raw HTML and script links as text."""
    markdown.preprocessors.deregister("html_block")
    patterns = markdown.inlinePatterns
    for name in ("html", "entity", "escape"):
        patterns.deregister(name)
    for place, name in enumerate(LINKS):
        patterns.register(_Checked(patterns[name], markdown), name, 170 - place)
    patterns.register(AutolinkInlineProcessor(r"<((?i:https?|mailto):[^\s<>]*)>", markdown), "autolink", 120)
    patterns.register(AutomailInlineProcessor(r"<([\w.+-]+@[\w.-]+)>", markdown), "automail", 110)
    patterns.register(SubstituteTagInlineProcessor(r"(?<! ) {2,}\n", "br"), "linebreak", 100)
    patterns.register(DoubleTagInlineProcessor(r"(?<!\*)(\*{3})(\w[^*]*(?<=\w))\1(?!\*)", "em,strong"), "both", 65)


class _Checked(InlineProcessor):
    """One of Python-Markdown's kinds of link, less those that run a script or are only words in brackets."""

    def __init__(self, inner: Any, markdown: Markdown) -> None:
        super().__init__(inner.pattern, markdown)
        self.inner = inner

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element | None, int | None, int | None]:  # type: ignore[override]
        element, start, end = self.inner.handleMatch(m, data)
        if element is None:
            return None, None, None
        address, written = element.get("href") or element.get("src") or "", data[start:end]
        has_gap = written.endswith(")") and re.search(r"\s", address) and f"<{address}>" not in written
        if has_gap or re.search(r"\]\s\[[^\]]*\]$", written) or not is_safe(address):
            return None, None, None
        return element, start, end


def _literal(text: str) -> str:
    return "".join(f"{STX}{ord(sign)}{ETX}" for sign in text)


def _leans(outer: str, inner: str) -> bool:
    """Whether stars can mark the text on their inner side. Between a word and a sign they cannot, as in `2*$x`."""
    return bool(inner.strip()) and not (_is_sign(inner) and outer.strip() and not _is_sign(outer))


def _is_sign(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"
