"""Which lines of a page make each paragraph, list, quote and fence.

Python-Markdown wants a blank line before a list and four spaces to nest one, knows no fence inside either, and keeps
no line numbers. So the blocks are found here, by CommonMark's rules, and it is given one at a time. This needs no
import of it, so a question at the terminal can find a page's named rules in the same way.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

DEEPEST = 40  # Past this many open blocks, a marker is only text.
MARKERS = re.compile(r"[ \t>*+\-0-9.)]*")
QUOTE = re.compile(r" {0,3}> ?")
ITEM = re.compile(r" {0,3}(?:[-+*]|(?P<number>[0-9]{1,9})[.)])(?= |$)")
FENCE = re.compile(r"( {0,3})(`{3,}(?!.*`)|~{3,})(.*)")
HEADING = re.compile(r" {0,3}(?!# +\| )(#{1,6})(?:[ \t]+|$)(.*)")  # "# | Roll" heads a table.
UNDERLINE = re.compile(r" {0,3}(=+|-+)[ \t]*")
RULE = re.compile(r" {0,3}([-*_])(?:[ \t]*\1){2,}[ \t]*")
UNDER_HEADER = re.compile(r"(?=.*\|)(?!- ) {0,3}\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*(\|\s*)?")
CALL_OUT = re.compile(r' {0,3}(!!!|\?\?\?\+?) ?([\w-]+(?: +inline(?: +end)?)?(?: +".*")?) *')
FOOTNOTE = re.compile(r" {0,3}\[\^([^\]\s]+)\]: *")


class Kind(Enum):
    PAGE = auto()
    QUOTE = auto()
    LIST = auto()
    ITEM = auto()
    CALL_OUT = auto()
    FOOTNOTE = auto()
    PARAGRAPH = auto()
    TABLE = auto()
    HEADING = auto()
    RULE = auto()
    FENCE = auto()
    CODE = auto()


@dataclass(eq=False)
class Block:
    kind: Kind
    line: int
    mark: str = ""  # What opened it, such as ``` or ## or a bullet.
    info: str = ""  # A fence's kind, a list's first number, a call-out's heading or a footnote's label.
    indent: int = 0  # Of the lines inside it.
    lines: list[str] = field(default_factory=list)
    children: list["Block"] = field(default_factory=list)
    after_gap: bool = False

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)

    def walk(self) -> Iterator["Block"]:
        for child in self.children:
            yield child
            yield from child.walk()


def outline(text: str) -> Block:
    reader = _Reader()
    for line in text.removesuffix("\n").split("\n"):
        reader.read(line)
    return reader.open[0]


class _Reader:
    def __init__(self) -> None:
        self.open = [Block(Kind.PAGE, 1)]  # The blocks that hold others, outermost first.
        self.leaf: Block | None = None  # The block of text that the next line may continue.
        self.number = 0
        self.after_gap = False

    def read(self, line: str) -> None:
        self.number += 1
        in_fence = bool(self.leaf and self.leaf.kind is Kind.FENCE)
        if "\t" in line and not (in_fence and len(self.open) == 1):
            line = MARKERS.sub(lambda markers: markers[0].expandtabs(4), line, count=1)
        depth = 1
        while depth < len(self.open) and (inner := _inside(self.open[depth], line)) is not None:
            line, depth = inner, depth + 1
        if depth < len(self.open) or not self.continue_code(line):
            self.start_blocks(line, depth)
            self.after_gap = not line.strip() and self.open[-1].kind is not Kind.QUOTE
        else:
            self.after_gap = not line.strip() and not in_fence

    def continue_code(self, line: str) -> bool:
        code = self.leaf
        if code and code.kind is Kind.FENCE:
            if _indent(line) < 4 and line.strip().startswith(code.mark) and not line.strip().strip(code.mark):
                self.leaf = None
            else:
                code.lines.append(line[min(_indent(line), code.indent) :])
            return True
        if code and code.kind is Kind.CODE and (_indent(line) >= 4 or not line.strip()):
            code.lines.append(line[4:])
            return True
        return False

    def start_blocks(self, line: str, depth: int) -> None:
        """`line` lies inside the first `depth` open blocks."""
        while depth < DEEPEST and (found := _container(line, self.number, self.in_paragraph(depth))):
            block, line = found
            self.add(block, depth)
            self.open.append(block)
            depth = len(self.open)
        leaf = self.leaf
        if not line.strip():
            self.leaf = None
            del self.open[depth:]
        elif leaf and self.in_paragraph(depth) and UNDERLINE.fullmatch(line):
            leaf.kind, leaf.mark, self.leaf = Kind.HEADING, "#" if "=" in line else "##", None
        elif leaf and self.in_paragraph(depth) and "|" in leaf.lines[-1] and UNDER_HEADER.fullmatch(line):
            self.start_table(leaf, line)
        else:
            self.add_text(line, depth)

    def in_paragraph(self, depth: int) -> bool:
        return bool(self.leaf and self.leaf.kind is Kind.PARAGRAPH and depth == len(self.open))

    def start_table(self, paragraph: Block, line: str) -> None:
        if len(paragraph.lines) > 1:
            self.add(header := Block(Kind.PARAGRAPH, self.number - 1, lines=[paragraph.lines.pop()]), len(self.open))
            self.leaf = paragraph = header
        paragraph.kind = Kind.TABLE
        paragraph.lines.append(line)

    def add_text(self, line: str, depth: int) -> None:
        block, leaf = _leaf(line, self.number), self.leaf
        # A paragraph goes on even where its lines leave out the indent or the > of the blocks around it.
        goes_on = leaf and leaf.kind is Kind.PARAGRAPH and block.kind in (Kind.PARAGRAPH, Kind.CODE)
        is_row = leaf and leaf.kind is Kind.TABLE and block.kind is Kind.PARAGRAPH and depth == len(self.open)
        if leaf and (goes_on or is_row):
            leaf.lines.append(line.lstrip(" "))
        else:
            self.add(block, depth)
            self.leaf = None if block.kind in (Kind.HEADING, Kind.RULE) else block

    def add(self, block: Block, depth: int) -> None:
        """Close the blocks past `depth`, and put this one in the last that is left. An item needs a list there."""
        del self.open[depth:]
        last = self.open[-1]
        if last.kind is Kind.LIST and (block.kind is not Kind.ITEM or block.mark != last.mark):
            self.open.pop()
        if block.kind is Kind.ITEM and self.open[-1].kind is not Kind.LIST:
            self.add(items := Block(Kind.LIST, block.line, block.mark, block.info), len(self.open))
            self.open.append(items)
        self.open[-1].children.append(block)
        block.after_gap, self.after_gap, self.leaf = self.after_gap, False, None


def _inside(block: Block, line: str) -> str | None:
    """The rest of a line that continues this block."""
    if block.kind is Kind.QUOTE:
        return line[found.end() :] if (found := QUOTE.match(line)) else None
    if not line.strip():
        return None if block.kind is Kind.ITEM and not block.children else line[block.indent :]
    return line[block.indent :] if _indent(line) >= block.indent else None


def _container(line: str, number: int, in_paragraph: bool) -> tuple[Block, str] | None:
    """The block that this line opens to hold others, and the rest of the line."""
    if found := QUOTE.match(line):
        return Block(Kind.QUOTE, number), line[found.end() :]
    if found := CALL_OUT.fullmatch(line):
        return Block(Kind.CALL_OUT, number, found[1], found[2], indent=4), ""
    if found := FOOTNOTE.match(line):
        return Block(Kind.FOOTNOTE, number, info=found[1], indent=4), line[found.end() :]
    if not (found := ITEM.match(line)) or RULE.fullmatch(line):
        return None
    rest = line[found.end() :]
    if in_paragraph and (not rest.strip() or int(found["number"] or 1) != 1):
        return None  # Such as a sentence that wraps just before "20. Then".
    indent = found.end() + (_indent(rest) if rest.strip() and _indent(rest) <= 4 else 1)
    return Block(Kind.ITEM, number, found[0][-1], found["number"] or "", indent), line[indent:]


def _leaf(line: str, number: int) -> Block:
    if _indent(line) >= 4:
        return Block(Kind.CODE, number, lines=[line[4:]])
    if found := FENCE.match(line):
        return Block(Kind.FENCE, number, found[2], found[3].strip(), len(found[1]))
    if found := HEADING.match(line):
        return Block(Kind.HEADING, number, found[1], lines=[re.sub(r"(^|\s)#+$", "", found[2].strip())])
    if RULE.fullmatch(line):
        return Block(Kind.RULE, number)
    return Block(Kind.PARAGRAPH, number, lines=[line.lstrip(" ")])


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
