"""Takes comments and needless spaces out of JavaScript."""

import re
from functools import lru_cache

TOKEN = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w$]+|\s+|\+\+|--|.""", re.DOTALL)
# A stretch with no template, division or pattern, which can be split in one go.
UNAMBIGUOUS = re.compile(r"""(?:[^/`"']+|//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')+""", re.DOTALL)
# From a backtick, or the brace that ends a `${…}`, to the next of either.
TEMPLATE_TEXT = re.compile(r"[`}](?:\\.|\$(?!\{)|[^`\\$])*(?:`|\$\{)", re.DOTALL)
PATTERN = re.compile(r"/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])+/[a-z]*")
# A slash after a value divides. Anywhere else it opens a regular expression.
ENDS_A_VALUE = re.compile(r"""(?:[\w$)\]"'`]|\+\+|--|./)\Z""")
RUN_TOGETHER = re.compile(r"[\w$/][\w$]|\+\+|--|/[/*]|\d\.|<!|->")
KEYWORDS = {"await", "case", "else", "in", "of", "return", "throw", "typeof", "void", "yield"}


@lru_cache(maxsize=256)  # Both bundles read every script.
def without_comments(source: str) -> str:
    kept: list[str] = []
    gap = ""
    for token in tokens(source):
        if _is_blank(token):
            gap = "\n" if "\n" in gap + token else " "
        else:
            kept += [gap, token]
            gap = ""
    return "".join(kept).lstrip()


def tightened(source: str) -> str:
    """Without the spaces that part no two words, and the line breaks that can end no statement."""
    kept, gap = [""], ""
    for token in tokens(source):
        if token.isspace():
            gap = token
            continue
        if gap:
            pair = kept[-1][-1:] + token[0]
            if "\n" in gap and pair[0] not in ";,{([" and pair[-1] not in ")]}":
                kept.append("\n")
            elif RUN_TOGETHER.fullmatch(pair):
                kept.append(" ")
        kept.append(token)
        gap = ""
    return "".join(kept)


def _is_blank(token: str) -> bool:
    return token.isspace() or token.startswith(("//", "/*"))


def tokens(source: str) -> list[str]:
    found: list[str] = []
    open_braces: list[str] = []  # Followed only inside a template, where one of them may end a `${…}`.
    at = 0
    while at < len(source):
        if not open_braces and (run := UNAMBIGUOUS.match(source, at)):
            found += TOKEN.findall(source, at, run.end())
            at = run.end()
            continue
        sign = source[at]
        closed = open_braces.pop() if sign == "}" and open_braces else ""
        match = None
        if sign == "`" or closed.endswith("${"):
            match = TEMPLATE_TEXT.match(source, at)
        elif sign == "/":
            previous = next((token for token in reversed(found) if not _is_blank(token)), "")
            match = PATTERN.match(source, at) if previous in KEYWORDS or not ENDS_A_VALUE.search(previous) else None
        match = match or TOKEN.match(source, at)
        assert match
        token, at = match[0], match.end()
        if token.endswith("{") and not _is_blank(token):
            open_braces.append(token)
        found.append(token)
    return found
