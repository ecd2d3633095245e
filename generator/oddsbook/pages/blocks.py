"""What a page is made of. Each kind of block has a template of the same name in templates/blocks/."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, TypeAlias

from oddsbook.display.spreadsheet import Row
from oddsbook.pages.table import Table


class Link(NamedTuple):
    text: str
    path: str = ""  # From the top of the site. Without one, the link is the current page.


@dataclass(frozen=True)
class Chart:
    kind: ClassVar = "chart"

    title: str
    spec: Mapping[str, object]  # From pages/charts.py.
    note: str = ""
    name: str | None = None
    download: Iterable[Row] | None = None


@dataclass(frozen=True)
class Text:
    kind: ClassVar = "text"

    title: str
    paragraphs: Sequence[str]
    listed: bool = False


@dataclass(frozen=True)
class Prose:
    kind: ClassVar = "prose"

    html: str  # Already safe.


@dataclass(frozen=True)
class Facts:
    kind: ClassVar = "facts"

    title: str
    facts: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Links:
    kind: ClassVar = "links"

    title: str
    rows: Sequence[tuple[Link | None, Sequence[Link]]]  # Each row may start with a label.
    note: str = ""
    folded: bool = False


class Card(NamedTuple):
    link: Link
    text: str = ""
    figure: str = ""


@dataclass(frozen=True)
class Cards:
    kind: ClassVar = "cards"

    title: str
    cards: Sequence[Card]
    compact: bool = False  # On a phone, only their titles.


@dataclass(frozen=True)
class Form:
    """A calculator, or the lookup page's answer: a template that a script brings to life."""

    kind: str
    options: Mapping[str, object] = field(default_factory=dict)


class Pair(NamedTuple):
    attack: int | None
    defence: int | None
    loser: str


@dataclass(frozen=True)
class DrawnDice:
    kind: ClassVar = "drawn-dice"

    title: str
    pairs: Sequence[Pair]
    note: str


@dataclass(frozen=True)
class Calculator:
    """An odds block's controls and figures, in one section with its chart and table."""

    kind: ClassVar = "calculator"

    name: str
    title: str
    notes: Sequence[str]
    parts: Sequence[Mapping[str, object]]  # Of its form. These three are from pages/games/.
    answer: Mapping[str, object]
    spec: str
    opens_the_page: bool
    blocks: Sequence["Block"]


Block: TypeAlias = Calculator | Table | Chart | Text | Prose | Facts | Links | Cards | Form | DrawnDice


class Headline(NamedTuple):
    figure: str
    sentence: str
    name: str = ""  # For the report of what changed.


@dataclass(frozen=True)
class Body:
    blocks: Sequence[Block] = ()
    lead: str | None = None  # By default a page with no headline opens with its description.
    headline: Headline | None = None
    subject: str = ""  # What the report of changes calls the page, in place of its title.
    sheet: bool = False
    files: Mapping[str, bytes] = field(default_factory=dict)  # By path, from the top of the site.


def static_body(*blocks: Block) -> Body:
    """A body that needs no computing."""
    return Body(blocks)
