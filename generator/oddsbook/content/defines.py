"""The named rules in a content folder's ```define blocks.

They are found among each page's fences, so that a question at the terminal does not wait for the rest to be read.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from oddsbook.content.front_matter import split_page
from oddsbook.content.source import Problems
from oddsbook.errors import OddsbookError
from oddsbook.language.resolve.resolver import check_rule
from oddsbook.language.syntax.rulebook import Definition, Rulebook, definitions_in
from oddsbook.language.syntax.source import NotationError
from oddsbook.sources import legible, page_files, read_text, visible_files

HAS_A_FENCE = re.compile(r"(```|~~~)[ \t]*define", re.IGNORECASE)


def rulebook_of(folder: Path) -> Rulebook:
    return Rulebook(partial(definitions_of, folder))


def check_rules(rulebook: Rulebook) -> None:
    """Every rule is read, so that a mistake shows even in one that nothing calls."""
    problems = Problems()
    for name in rulebook:
        try:
            check_rule(rulebook[name], rulebook.definitions[name].source)
        except OddsbookError as error:
            place = "" if isinstance(error, NotationError) else f"{rulebook.definitions[name].place}: "
            problems.messages.append(f"{place}{error}")
    problems.refuse_if_any()  # Every use of a broken rule would only repeat its problem.


def definitions_of(folder: Path) -> Iterator[Definition]:
    # Imported here, because a roll that calls no named rule should not wait for Python-Markdown.
    from oddsbook.content.markdown.extension import fences_in

    for file in page_files(visible_files(folder)).values():
        text = ""
        with suppress(OddsbookError):  # That is reported when the page is read.
            text = read_text(file)
        if HAS_A_FENCE.search(text):
            for fence in fences_in(split_page(text).body):
                if fence.defines_rules:
                    yield from definitions_in(fence.text, legible(str(file)), fence.line + 1)
