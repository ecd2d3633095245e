"""Oddsbook's extension of Python-Markdown."""

from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockprocessors import ReferenceProcessor
from markdown.extensions import Extension
from markdown.extensions.tables import TableExtension
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from oddsbook.content.markdown.blocks import CallOut, FencedCode, Footnote, Interruption, List, Quote
from oddsbook.content.markdown.inline import Protection, is_safe, restrict
from oddsbook.content.markdown.page import Fence, Page
from oddsbook.errors import OddsbookError


class OddsbookExtension(Extension):
    def __init__(self, page: Page) -> None:
        self.page = page

    def extendMarkdown(self, md: Markdown) -> None:
        blocks = md.parser.blockprocessors
        for name in ("indent", "hashheader", "hr", "setextheader", "olist", "ulist", "quote"):
            blocks.deregister(name)
        for kind in (FencedCode, Quote, CallOut, Footnote, List):
            blocks.register(kind(md.parser, self.page), kind.__name__, 79)
        blocks.register(Interruption(md.parser), "interruption", 78)
        blocks.register(_Reference(md.parser), "reference", 15)
        md.treeprocessors.register(Protection(self.page), "protection", 25)
        md.treeprocessors.register(_Finish(self.page), "finish", -10)
        restrict(md)


def to_html(page: Page) -> str:
    try:
        return _markdown(page).convert("\n" + page.text)
    except RecursionError:
        raise OddsbookError("emphasis or links are nested too deeply to read. Simplify them.") from None


def fences_in(text: str) -> list[Fence]:
    """It reads only the blocks, which takes a fraction of the time."""
    markdown = _markdown(page := Page(text=text))
    markdown.parser.parseDocument(markdown.preprocessors["normalize_whitespace"].run(["", *text.split("\n")]))
    markdown.treeprocessors["footnote"].run(markdown.parser.root)
    return page.fences


def _markdown(page: Page) -> Markdown:
    return Markdown(extensions=[TableExtension(), page.footnotes, OddsbookExtension(page)], output_format="html")


class _Reference(ReferenceProcessor):
    def test(self, parent: Element, block: str) -> bool:
        return bool((found := self.RE.match(block)) and is_safe(found[2].strip("<>")))


class _Finish(Treeprocessor):
    def __init__(self, page: Page) -> None:
        self.page = page

    def run(self, root: Element) -> None:
        for code in root.iterfind(".//table//code"):
            code.text = AtomicString((code.text or "").replace("\\|", "|"))
        for scrolling in (*root.iter("pre"), *root.iter("table")):
            scrolling.set("tabindex", "0")  # So that a keyboard can reach it.
        self.page.finish(root)
