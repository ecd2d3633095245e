"""Python-Markdown, fed a page's outline: it makes the tree, with its tables, footnotes and call-outs, and the HTML."""

import re
from collections.abc import Iterable
from html import escape
from typing import Protocol
from xml.etree.ElementTree import Element, ElementTree, SubElement

from markdown import Markdown
from markdown.blockparser import BlockParser
from markdown.blockprocessors import ParagraphProcessor, ReferenceProcessor
from markdown.extensions.admonition import AdmonitionExtension
from markdown.extensions.footnotes import FootnoteExtension
from markdown.extensions.tables import TableExtension
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from oddsbook.content.defines import is_define_block
from oddsbook.content.markdown.inline import is_safe, protected, restrict
from oddsbook.content.markdown.outline import Block, Kind
from oddsbook.errors import OddsbookError

QUOTED_CALL_OUT = re.compile(r"\[!([\w-]+)\]([-+]?) *(.*)")  # As Obsidian and GitHub write one.
CALL_OUT_MARKS = {"": "!!!", "-": "???", "+": "???+"}


class Host(Protocol):
    """What the page does with the parts that are not Markdown's. Lines are those of its file."""

    def figure(self, source: str, line: int) -> str:
        """Text to stand in the figure's place."""

    def fence(self, block: Block) -> str:
        """Text to stand in the block's place, or none for a fence that is shown as code."""

    def warn(self, line: int, message: str) -> None: ...

    def finish(self, root: Element) -> None:
        """Change the finished tree."""


def to_html(page: Block, host: Host) -> str:
    markdown = Markdown(output_format="html")
    footnotes = FootnoteExtension(BACKLINK_TEXT="&#8617;&#65038;")  # The second keeps it from being an emoji.
    markdown.parser = _Parser(markdown, page, host, footnotes)
    markdown.registerExtensions([AdmonitionExtension(), TableExtension(), footnotes], {})
    markdown.parser.blockprocessors.deregister("footnote")
    markdown.treeprocessors.register(_Finish(host), "finish", -10)
    restrict(markdown)
    try:
        return markdown.convert("The parser has the page.")
    except RecursionError:
        raise OddsbookError("emphasis or links are nested too deeply to read. Simplify them.") from None


class _Finish(Treeprocessor):
    def __init__(self, host: Host) -> None:
        self.host = host

    def run(self, root: Element) -> None:
        for code in root.iterfind(".//table//code"):
            code.text = AtomicString((code.text or "").replace("\\|", "|"))
        for scrolling in (*root.iter("pre"), *root.iter("table")):
            scrolling.set("tabindex", "0")  # So that a keyboard can reach it.
        self.host.finish(root)


class _Parser(BlockParser):
    def __init__(self, markdown: Markdown, page: Block, host: Host, footnotes: FootnoteExtension) -> None:
        super().__init__(markdown)
        self.page, self.host, self.footnotes = page, host, footnotes
        self.notes: dict[str, Block] = {}
        self.labels = {block.info for block in page.walk() if block.kind is Kind.FOOTNOTE}
        self.blockprocessors.register(ParagraphProcessor(self), "paragraph", 10)

    def parseDocument(self, lines: Iterable[str]) -> "ElementTree[Element | None]":
        self.root = Element(self.md.doc_tag)
        self.fill(self.root, self.page)
        for block in self.page.walk():
            if block.kind is Kind.FOOTNOTE:
                self.footnote(block)
        return ElementTree(self.root)

    def parseChunk(self, parent: Element, text: str) -> None:
        """The footnotes extension hands back what it was given as each note's text, which is the note's label."""
        if text in self.notes:
            self.fill(parent, self.notes[text])

    def fill(self, parent: Element, container: Block, tight: bool = False) -> None:
        for block in container.children:
            match block.kind:
                case Kind.PARAGRAPH:
                    self.paragraph(parent, block, tight)
                case Kind.TABLE:
                    self.parseBlocks(parent, [self.inline(block.text, block.line)])
                case Kind.HEADING:
                    SubElement(parent, f"h{len(block.mark)}").text = self.inline(block.text, block.line)
                case Kind.RULE:
                    SubElement(parent, "hr")
                case Kind.FENCE | Kind.CODE:
                    self.code(parent, block)
                case Kind.LIST:
                    self.items(parent, block)
                case Kind.QUOTE:
                    self.quote(parent, block)
                case Kind.CALL_OUT:
                    self.call_out(parent, block, block.mark, block.info)
                    # A title alone can be meant, unless text follows on the next line.
                    is_followed = any(each.line == block.line + 1 for each in container.children)
                    if not block.children and (is_followed or '"' not in block.info):
                        self.host.warn(block.line, "this call-out is empty. Indent its text by four spaces.")

    def inline(self, text: str, line: int) -> str:
        return protected(
            text.strip(),
            lambda source, down: self.host.figure(source, line + down),
            lambda message, down: self.host.warn(line + down, message),
            self.labels,
        )

    def paragraph(self, parent: Element, block: Block, tight: bool) -> None:
        text = block.text
        while (link := ReferenceProcessor.RE.match(text)) and is_safe(link[2].strip("<>")):
            self.md.references.setdefault(" ".join(link[1].lower().split()), (link[2].strip("<>"), link[5] or link[6]))
            text = text[link.end() :].lstrip("\n")
        if text.strip():
            self.state.set("list" if tight else "page")
            line = block.line + len(block.lines) - text.count("\n")
            self.blockprocessors["paragraph"].run(parent, [self.inline(text, line)])
            self.state.reset()

    def code(self, parent: Element, block: Block) -> None:
        if block.kind is Kind.FENCE and (stand_in := self.host.fence(block)):
            SubElement(parent, "figure").text = AtomicString(stand_in)
            return
        attributes = {"class": f"language-{block.info.split()[0]}"} if block.info else {}
        if is_define_block(block):
            parent, attributes = SubElement(parent, "details", {"class": "rule"}), {}
            SubElement(parent, "summary").text = "The rule that is worked out"
        SubElement(SubElement(parent, "pre"), "code", attributes).text = AtomicString(escape(block.text, quote=False))

    def items(self, parent: Element, block: Block) -> None:
        element = SubElement(parent, "ol" if block.info else "ul")
        if block.info and int(block.info) != 1:
            element.set("start", str(int(block.info)))
        later = [*block.children[1:], *(inner for item in block.children for inner in item.children[1:])]
        tight = not any(each.after_gap for each in later)
        for item in block.children:
            self.fill(SubElement(element, "li"), item, tight)

    def quote(self, parent: Element, block: Block) -> None:
        first = next(iter(block.children), block)
        if first.kind is Kind.PARAGRAPH and (found := QUOTED_CALL_OUT.fullmatch(first.lines[0])):
            first.line, first.lines = first.line + 1, first.lines[1:]
            self.call_out(parent, block, CALL_OUT_MARKS[found[2]], f'{found[1]} "{found[3]}"' if found[3] else found[1])
        else:
            self.fill(SubElement(parent, "blockquote"), block)

    def call_out(self, parent: Element, block: Block, mark: str, heading: str) -> None:
        self.blockprocessors["admonition"].run(parent, [f"!!! {heading}"])
        box = parent[-1]
        # Any other word could be the class of some other part of the site.
        box.set("class", "admonition admonition-" + heading.split()[0].lower())
        for title in box:
            title.text = self.inline(title.text or "", block.line)
            if mark != "!!!":
                box.tag, title.tag = "details", "summary"
        if mark == "???+":
            box.set("open", "")
        self.fill(box, block)

    def footnote(self, block: Block) -> None:
        if self.notes.setdefault(block.info, block) is block:
            self.footnotes.setFootnote(block.info, block.info)
        else:
            self.host.warn(block.line, f"the footnote [^{block.info}] is here twice, so this one is left out.")
