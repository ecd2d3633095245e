"""Named rules that every expression may call: the defs in the content's define blocks."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from oddsbook.errors import OddsbookError
from oddsbook.language.syntax.parser import DEF, LIKE_A_DIE, Parser
from oddsbook.language.syntax.scanner import lowered, source_of_lines
from oddsbook.language.syntax.source import Source
from oddsbook.language.syntax.tree import Node, Rule
from oddsbook.language.wording import message

START = re.compile(r"(\s*)def\s+([a-z_][a-z0-9_]*)")
WORDS = re.compile(r"[a-z_][a-z0-9_]*")


@dataclass(frozen=True)
class Definition:
    name: str
    text: str  # From "def" on, in its lines, without comments.
    # The rest is left out of repr, and so of a page's fingerprint: moving a rule changes no page.
    file: str = field(default="", repr=False, compare=False)
    line: int = field(default=1, repr=False, compare=False)
    about: str = field(default="", repr=False, compare=False)  # The comment above it.

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.file else f"line {self.line}"

    @property
    def source(self) -> Source:
        return source_of_lines(self.text, self.file, self.line)


def definitions_in(block: str, file: str, first_line: int) -> list[Definition]:
    """Each rule starts a line with "def", and runs to the next that is indented no further."""
    starts: list[tuple[str, int, str]] = []
    lines: list[str] = []
    comments: list[str] = []
    indent = 0
    for number, line in enumerate(block.split("\n")):
        code, _, comment = line.partition("#")
        if (found := START.match(lowered(code))) and (not starts or len(found[1]) <= indent):
            indent = len(found[1])
            starts.append((found[2], number, " ".join(comments)))
        elif code.strip() and not starts:
            raise Parser(source_of_lines(code, file, first_line + number), {}).expected("want_def")
        comments = [*comments, comment.strip()] if comment and not code.strip() else []
        lines.append(code)
    ends = [number for _, number, _ in starts[1:]] + [len(lines)]
    return [
        Definition(name, re.sub(r"\sin$", "", "\n".join(lines[start:end]).rstrip()), file, first_line + start, about)
        for (name, start, about), end in zip(starts, ends)
    ]


class Rulebook(Mapping[str, Rule]):
    """Rules by name. Nothing is loaded or read until it is called, so that a plain roll never waits."""

    def __init__(self, source: Iterable[Definition] | Callable[[], Iterable[Definition]] = ()) -> None:
        self._source = source
        self._rules: dict[str, Rule] = {}

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        found: dict[str, Definition] = {}
        for each in self._source() if callable(self._source) else self._source:
            if (first := found.setdefault(each.name, each)) is not each:
                raise OddsbookError(message("defined_twice", name=each.name, place=each.place, first=first.place))
        return found

    def needed_by(self, *texts: str) -> "Rulebook":
        """Only the rules that these texts could reach, so that a page depends on no others."""
        needed: dict[str, Definition] = {}
        waiting = list(texts)
        while waiting:
            for word in WORDS.findall(lowered(waiting.pop())):
                # No rule is named like a die, so plain dice load no definitions.
                if not LIKE_A_DIE.match(word) and word in self.definitions and word not in needed:
                    needed[word] = self.definitions[word]
                    waiting.append(needed[word].text)
        return Rulebook([needed[name] for name in sorted(needed)]) if needed else NO_RULES

    def __getitem__(self, name: str) -> Rule:
        if name not in self._rules:
            parser = Parser(self.definitions[name].source, self)
            if not parser.take(DEF):
                raise parser.expected("want_def")
            heading = parser.heading()
            body_start = parser.at

            def read_body() -> Node:
                body = Parser(parser.source, self)
                body.at = body_start
                return body.rule_body(heading.parameters, body.to_the_end)

            self._rules[name] = Rule(heading, read_body)
        return self._rules[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.definitions)

    def __len__(self) -> int:
        return len(self.definitions)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rulebook) and self.definitions == other.definitions

    def __hash__(self) -> int:
        return 0  # Hashing the definitions would load them. A cache keys on the roll too, so few collide.

    def __reduce__(self) -> tuple[type["Rulebook"], tuple[list[Definition]]]:
        return Rulebook, (list(self.definitions.values()),)

    def __repr__(self) -> str:
        return f"Rulebook({list(self.definitions.values())})"


NO_RULES = Rulebook()
