"""An ```anydice block: a whole program, whose outputs become a chart and tables."""

import re
from dataclasses import dataclass

from oddsbook.anydice.program import check
from oddsbook.content.markdown.page import Fence

HEADING = re.compile(r"^#{2,6}[ \t]+(.+?)[ \t#]*$", re.MULTILINE)


@dataclass(frozen=True)
class Program:
    text: str
    first_line: int
    title: str  # The heading that it stands under, if it has one.


def is_program(fence: Fence) -> bool:
    """A block with no output, or one inside a list or a quote, is an example, and is shown as code."""
    return fence.info.lower() == "anydice" and not fence.is_nested and bool(re.search(r"(?i)\boutput", fence.text))


def read_program(fence: Fence, page: str) -> Program:
    check(fence.text, fence.line + 1)
    headings = HEADING.findall("\n".join(page.split("\n")[: fence.line]))
    return Program(fence.text, fence.line + 1, headings[-1] if headings else "")
