"""Markdown, with raw HTML and script links left as text, and with `*` between dice left as "times"."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

SAFE_LINK = re.compile(r"(https?|mailto):|[^:]*([/?#]|$)", re.IGNORECASE)
TIMES = re.compile(r"(?<=[0-9)])\*(?=[0-9(]|[dD][0-9])")
FIGURE = re.compile(r"\{\{(.+?)\}\}(?!\})", re.DOTALL)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(SAFE_LINK.match(url.strip()))


@cache
def markdown() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False}).enable("table")
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.inline.ruler.before("emphasis", "figure", _figure)
    return parser


def _times(state: StateInline, silent: bool) -> bool:
    if not TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _figure(state: StateInline, silent: bool) -> bool:
    if not (found := FIGURE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("figure", "", 0)
        token.content, token.meta = found[1], {"line": state.src.count("\n", 0, state.pos)}
    state.pos = found.end()
    return True
