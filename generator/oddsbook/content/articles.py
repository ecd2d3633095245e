"""A Markdown page: front matter, then prose with figures, links and embedded tables."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import zip_longest
from math import inf
from pathlib import Path, PurePosixPath

from oddsbook.content.about import About
from oddsbook.content.embeds import EMBEDS, Embed
from oddsbook.content.figures import Figure, FigureReader
from oddsbook.content.front_matter import read_front_matter
from oddsbook.content.games.odds import Odds
from oddsbook.content.games.phrases import Phrase, PhraseEntry, read_phrase, read_pool
from oddsbook.content.markdown.extension import fences_in
from oddsbook.content.markdown.page import Fence
from oddsbook.content.markdown.prose import LAYOUT_IDS, Href, Prose, ProseReader, href
from oddsbook.content.page_keys import AnswerEntry, FrontMatter, page_keys
from oddsbook.content.programs import is_program, read_program
from oddsbook.content.source import Problems, Toml
from oddsbook.errors import OddsbookError, lookup, quoted
from oddsbook.paths import site_path, unique_name
from oddsbook.sources import read_text

NO_RULE = (
    "this block defines nothing, so it is shown as code. Start each rule as in: def hit(bonus) = d20 + bonus >= 10"
)


@dataclass(frozen=True)
class Answer:
    figure: Figure
    text: str
    link: Href | None


@dataclass(frozen=True)
class Article:
    about: About  # Its name is its path in the site, and its note is its description.
    answers: tuple[Answer, ...]
    parts: tuple[Prose | Embed, ...]
    opening: str  # Its first sentence or calculator's title, to describe a page that has no description.
    kind: str = ""  # Its group in the Games index.
    related: tuple[str, ...] = ()  # Paths in the site.
    # The page does not show these, so they are left out of repr, and so of its fingerprint.
    phrases: tuple[Phrase, ...] = field(default=(), repr=False)
    names: tuple[str, ...] = field(default=(), repr=False)  # Of the game, besides its title.
    pools: tuple[tuple[str, ...], ...] = field(default=(), repr=False)  # Naming one control empties the others.
    topics: tuple[str, ...] = field(default=(), repr=False)  # Words that find it, though weakly.
    order: int | None = field(default=None, repr=False)
    title_anchors: tuple[str, ...] = field(default=(), repr=False)  # They lead to the top of the page.
    own_links: tuple[Href, ...] = field(default=(), repr=False)

    @property
    def path(self) -> str:
        return self.about.name

    @property
    def rank(self) -> float:
        """Pages with an order are listed before the rest."""
        return inf if self.order is None else self.order

    @property
    def hrefs(self) -> list[Href]:
        inline = [piece for part in self.parts if isinstance(part, tuple) for piece in part]
        linked = (*inline, *(answer.link for answer in self.answers), *self.own_links)
        return [each for each in linked if isinstance(each, Href)]

    @property
    def links(self) -> set[str]:
        return {*self.related, *(each.path for each in self.hrefs)}


def read_article(file: Path, relative: str, figures: FigureReader, problems: Problems) -> Article | None:
    with problems.at(file):
        return _Reader(file, site_path(relative), figures, problems).article(read_text(file), relative)
    return None


@dataclass
class _Reader:
    file: Path
    path: str
    figures: FigureReader
    problems: Problems
    ids: set[str] = field(default_factory=lambda: set(LAYOUT_IDS))

    def article(self, text: str, relative: str) -> Article | None:
        toml, body = read_front_matter(text, self.file, self.problems)
        if not (front := page_keys(toml)):
            return None
        answers = [self.answer(toml, entry) for entry in front.answers]
        problems_before = len(self.problems.messages)
        # The blocks are read first, so that a calculator keeps its name when a heading has the same words.
        embeds = self.embeds(body)
        # A block with a mistake is not there to be filled in, and its phrases would only repeat that.
        is_sound = len(self.problems.messages) == problems_before
        prose = ProseReader(self.path, self.place, self.figures, self.problems, front.title, self.ids, tuple(embeds))
        parts = tuple(part for pair in zip_longest(prose.read(body), embeds.values()) for part in pair if part)
        title = prose.title or PurePosixPath(relative).stem
        return Article(
            about=About(self.path, title, front.description, tuple(front.keywords), str(self.file)),
            answers=tuple(filter(None, answers)),
            parts=parts,
            opening=prose.opening or next((part.title for part in parts if isinstance(part, Odds)), ""),
            kind=front.kind,
            related=self.related(toml, front.related),
            phrases=self.phrases(toml, front, parts) if is_sound else (),
            names=tuple(front.names),
            pools=self.pools(toml, front.pools, parts) if is_sound else (),
            topics=prose.topics,
            order=front.order,
            title_anchors=prose.title_anchors,
            own_links=tuple(Href(self.path, anchor) for anchor in prose.own_links),
        )

    def place(self, line: int) -> str:
        return f"{self.file}, line {line}"

    def related(self, toml: Toml, targets: Sequence[str]) -> tuple[str, ...]:
        with self.problems.at(toml.place("related")):
            files = [target if posixpath.splitext(target)[1] else f"{target}.md" for target in targets]
            return tuple(dict.fromkeys(href(file, self.path).path for file in files))
        return ()

    def phrases(self, toml: Toml, front: FrontMatter, parts: Sequence[Prose | Embed]) -> tuple[Phrase, ...]:
        calculators = [part for part in parts if isinstance(part, Odds) and part.is_calculator]
        phrases = []
        for key, entries in (("phrases", front.phrases), ("terms", front.terms)):
            for each in entries:
                if entry := toml.read_strict(PhraseEntry, each if isinstance(each, dict) else {"text": each}, key):
                    with self.problems.at(toml.place(key)):
                        phrases.append(read_phrase(entry, calculators)._replace(chooses=key == "phrases"))
        return tuple(phrases)

    def pools(
        self, toml: Toml, pools: Sequence[Sequence[str]], parts: Sequence[Prose | Embed]
    ) -> tuple[tuple[str, ...], ...]:
        with self.problems.at(toml.place("pools")):
            return tuple(read_pool(names, [part for part in parts if isinstance(part, Odds)]) for names in pools)
        return ()

    def answer(self, toml: Toml, table: object) -> Answer | None:
        if entry := toml.read(AnswerEntry, table, "answers"):
            with self.problems.at(toml.place("answers")):
                link = href(entry.link, self.path) if entry.link else None
                return Answer(self.figures.read(entry.figure), entry.text, link)
        return None

    def embeds(self, body: str) -> dict[int, Embed | None]:
        """By line."""
        embeds: dict[int, Embed | None] = {}
        for block in fences_in(body):
            if is_program(block):
                embeds[block.line] = None
                with self.problems.at(self.file):
                    embeds[block.line] = read_program(block, body)
            elif block.info.lower() == "define" and not block.defines_rules:
                self.problems.warn(self.place(block.line), NO_RULE)
            elif get_close_matches(block.info.lower(), EMBEDS, cutoff=0.8):
                embed = None
                with self.problems.at(self.place(block.line)):
                    if block.is_nested:
                        raise OddsbookError("a table cannot sit in a list, a quote or a call-out. Remove the indent.")
                    embed = self.embed(block, list(embeds.values()))
                embeds[block.line] = embed
        return embeds

    def embed(self, block: Fence, above: Sequence[Embed | None]) -> Embed | None:
        """In `above`, None is a block with a mistake."""
        toml = Toml(block.text, self.file, self.problems, block.line + 1, self.figures.rulebook)
        read = lookup(block.info, EMBEDS, "kind of block")
        earlier = [each for each in above if each]
        leader, names = (toml.data or {}).get("calculator"), [each.name for each in earlier if isinstance(each, Odds)]
        if None in above and isinstance(leader, str) and leader not in names:
            return None  # Its calculator may be the one with the mistake.
        embed = None if toml.data is None else read(toml, self.figures, earlier)
        if not isinstance(embed, Odds) or not (embed.name or embed.is_calculator):
            return embed
        if embed.name in self.ids:
            raise OddsbookError(f"the name {quoted(embed.name)} is already in use on this page. Choose another.")
        return replace(embed, name=unique_name(embed.name or "calculator", self.ids))
