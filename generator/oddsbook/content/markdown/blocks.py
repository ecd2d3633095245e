"""Block processors for what CommonMark allows and Python-Markdown does not.

A list, a table or a fence needs no blank line before it, two spaces nest a list, and a fence may be at any depth.
"""

import re
from html import escape
from xml.etree.ElementTree import Element, SubElement

from markdown.blockparser import BlockParser
from markdown.blockprocessors import BlockProcessor
from markdown.util import AtomicString

from oddsbook.content.markdown.page import Page

FENCE = re.compile(r"( {0,3})(`{3,}(?!.*`)|~{3,})(.*)")
RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *$", re.MULTILINE)
HEADING = re.compile(r" {0,3}(?!# +\| )(#{1,6})(?: +|$)(.*?)(?:(?<!\S)#+)? *$")  # "# | Roll" heads a table.
ITEM = re.compile(
    rf"(?!{RULE.pattern}) {{0,3}}(?:[-+*]|(?P<number>[0-9]{{1,9}})[.)])(?: {{1,4}}(?=\S)| |$)", re.MULTILINE
)
QUOTE = re.compile(r" {0,3}> ?")
QUOTED_CALL_OUT = re.compile(r" {0,3}> {0,4}\[!([\w-]+)\]([-+]?) *(.*)")  # As Obsidian and GitHub write one.
CALL_OUT = re.compile(r' {0,3}(!!!|\?\?\?\+?) ?([\w-]+)(?: +inline(?: +end)?)?(?: +"(.*)")? *$', re.MULTILINE)
FOOTNOTE = re.compile(r" {0,3}\[\^([^\]\s]+)\]:")
UNDERLINE = re.compile(r" {0,3}(=+|-+) *")
TABLE = re.compile(r".*\|.*\n(?=.*\|)(?!- ) {0,3}\|? *:?-+:? *(\| *:?-+:? *)*(\| *)?")
# A sentence may wrap just before "20. Then", so such a line does not end a paragraph. Nor does an empty item.
WEAK_ITEM = re.compile(r" {0,3}(?:[-+*] *$|[0-9]+[.)] *$|(?!0*1[.)])[0-9]+[.)])")
MARKERS = re.compile(r"^(?:[ >]|[-+*] |[0-9]+[.)] )*")
MAX_DEPTH = 40  # Deeper than this, a marker is only text.


class Interruption(BlockProcessor):
    """Reads a heading or a rule, or else cuts a block where another starts with no blank line before it."""

    def test(self, parent: Element, block: str) -> bool:
        return True

    def run(self, parent: Element, blocks: list[str]) -> bool:
        lines = blocks[0].split("\n")
        if (heading := HEADING.match(lines[0])) or RULE.match(lines[0]):
            SubElement(parent, f"h{len(heading[1])}" if heading else "hr").text = heading[2] if heading else None
            blocks[0] = "\n".join(lines[1:])
            return True
        is_table = TABLE.fullmatch("\n".join(lines[:2]))
        is_paragraph = not (is_table or _starts_block(lines[0]))
        for place, line in enumerate(lines[1:], 1):
            if is_paragraph and UNDERLINE.fullmatch(line):
                SubElement(parent, "h1" if "=" in line else "h2").text = "\n".join(lines[:place]).strip()
                blocks[0] = "\n".join(lines[place + 1 :])
                return True
            starts = _starts_block(line) and not (is_paragraph and WEAK_ITEM.match(line))
            starts_table = not is_table and TABLE.fullmatch("\n".join(lines[place : place + 2]))
            if starts or starts_table:
                blocks[:1] = ["\n".join(lines[:place]), "\n".join(lines[place:])]
                return True
        return False


class _ByLines(BlockProcessor):
    """A block that may run on past blank lines. `read` takes its lines from the front of those that are left."""

    START: re.Pattern[str]

    def __init__(self, parser: BlockParser, page: Page) -> None:
        super().__init__(parser)
        self.page = page

    def test(self, parent: Element, block: str) -> bool:
        return len(self.parser.state) < MAX_DEPTH and bool(self.START.match(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        first, *lines = "\n\n".join(blocks).split("\n")
        if start := self.START.match(first):
            self.read(parent, start, lines)
        blocks[:] = "\n".join(lines).split("\n\n")

    def read(self, parent: Element, start: re.Match[str], lines: list[str]) -> None:
        raise NotImplementedError

    def fill(self, box: Element, text: str) -> None:
        self.parser.state.set("inside")
        self.parser.parseChunk(box, text)
        self.parser.state.reset()


class FencedCode(_ByLines):
    START = FENCE

    def read(self, parent: Element, start: re.Match[str], lines: list[str]) -> None:
        text = ""
        while lines and not re.fullmatch(rf" {{0,3}}{start[2]}+ *", line := lines.pop(0)):
            text += re.sub(rf"^ {{0,{len(start[1])}}}", "", line) + "\n"
        fence = self.page.add_fence(start[0], start[3].strip(), text, is_nested=parent is not self.parser.root)
        if stand_in := self.page.stand_in(fence):
            SubElement(parent, "figure").text = AtomicString(stand_in)
            return
        attributes = {"class": f"language-{fence.info.split()[0]}"} if fence.info else {}
        if fence.defines_rules:
            parent, attributes = SubElement(parent, "details", {"class": "rule"}), {}
            SubElement(parent, "summary").text = "The rule that is worked out"
        # Not yet a <pre>, or the library would join any indented code that follows to it.
        SubElement(SubElement(parent, "fenced"), "code", attributes).text = AtomicString(escape(text, quote=False))


class Quote(_ByLines):
    START = QUOTE

    def read(self, parent: Element, start: re.Match[str], lines: list[str]) -> None:
        if found := QUOTED_CALL_OUT.match(start.string):
            box = _call_out(parent, found[1], found[3] or None, folds=bool(found[2]), is_open=found[2] == "+")
            self.fill(box, _take(found[0], lines, QUOTE.pattern).partition("\n")[2])
        else:
            self.fill(SubElement(parent, "blockquote"), _take(start.string[start.end() :], lines, QUOTE.pattern))


class CallOut(_ByLines):
    START = CALL_OUT

    def read(self, parent: Element, start: re.Match[str], lines: list[str]) -> None:
        box = _call_out(parent, start[2], start[3], folds=start[1] != "!!!", is_open=start[1] == "???+")
        self.fill(box, text := _take("", lines, " {4}|$"))
        # A title alone can be meant, unless text follows on the next line.
        if not text and (start[3] is None or any(lines[:1])):
            self.page.warn(start[0], "this call-out is empty. Indent its text by four spaces.")


class Footnote(_ByLines):
    """The library's would take in a list or a heading that follows the note."""

    START = FOOTNOTE

    def test(self, parent: Element, block: str) -> bool:
        return not self.page.footnotes.parsing_footnotes and super().test(parent, block)  # type: ignore[attr-defined]

    def read(self, parent: Element, start: re.Match[str], lines: list[str]) -> None:
        text = _take(start.string[start.end() :].lstrip(), lines, " {4}|$")
        if self.page.footnotes.footnotes.setdefault(start[1], text) != text:
            self.page.warn(start.string, f"the footnote [^{start[1]}] is here twice, so this one is left out.")


class List(_ByLines):
    START = ITEM

    def read(self, parent: Element, start: re.Match[str], lines: list[str]) -> None:
        items, is_loose = SubElement(parent, "ol" if start["number"] else "ul"), False
        if start["number"] and int(start["number"]) != 1:
            items.set("start", str(int(start["number"])))
        while True:
            marker = start[0].rstrip()
            prefix = f" {{{max(start.end(), len(marker) + 1)}}}|$"
            self.fill(item := SubElement(items, "li"), text := _take(start.string[start.end() :], lines, prefix))
            is_loose |= len(item) > 1 and _has_gap(item, text)
            gap = next((place for place, line in enumerate(lines) if line), 0)
            following = ITEM.match(lines[gap]) if lines else None
            if not following or following[0].rstrip()[-1] != marker[-1]:
                break
            start, is_loose = following, is_loose or gap > 0
            del lines[: gap + 1]
        for item in () if is_loose else items:
            _unwrap_paragraphs(item)


def _take(first: str, lines: list[str], prefix: str) -> str:
    """A block's text: takes the lines that have the prefix, and any that only continue a paragraph."""
    inner = [first]
    for line in lines:
        if found := re.match(prefix, line):
            inner.append(line[found.end() :])
        elif not _starts_block(MARKERS.sub("", inner[-1])) and not _starts_block(line):
            inner.append(line)
        else:
            break
    while len(inner) > 1 and not lines[len(inner) - 2]:
        inner.pop()
    del lines[: len(inner) - 1]
    return "\n".join(line if line.strip() else "" for line in inner)


def _starts_block(line: str) -> bool:
    return not line or any(each.match(line) for each in (FENCE, RULE, HEADING, ITEM, QUOTE, CALL_OUT, FOOTNOTE))


def _call_out(parent: Element, kind: str, title: str | None, folds: bool, is_open: bool) -> Element:
    box = SubElement(parent, "details" if folds else "div", {"class": f"admonition admonition-{kind.lower()}"})
    if title := kind.capitalize() if title is None else title:
        SubElement(box, "summary" if folds else "p", {"class": "admonition-title"}).text = title
    if is_open:
        box.set("open", "")
    return box


def _has_gap(item: Element, text: str) -> bool:
    """Whether a blank line parts an item's own blocks. One inside a fence or a closing sublist does not count."""
    text = re.sub(r"(?s)(```|~~~).*?\1", "```", text)
    if item[-1].tag in ("ul", "ol") and len(item) == 2:
        text = re.split(rf"(?m)^{ITEM.pattern}", text)[0]
    return "\n\n" in text


def _unwrap_paragraphs(item: Element) -> None:
    for paragraph in item.findall("p"):
        if place := list(item).index(paragraph):
            item[place - 1].tail = f"{item[place - 1].tail or ''}\n{paragraph.text}"
        else:
            item.text = f"{item.text or ''}\n{paragraph.text}".lstrip()
        item.remove(paragraph)
