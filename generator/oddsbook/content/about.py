"""What names and describes anything that gets a page."""

from dataclasses import dataclass, field

from oddsbook.content.fields import Described


@dataclass(frozen=True)
class About:
    name: str
    title: str
    note: str = ""
    keywords: tuple[str, ...] = ()
    # Left out of repr, and so of a page's fingerprint: moving a rule down its file changes no page.
    place: str = field(default="", repr=False, compare=False)


def about(name: str, entry: Described, place: str) -> About:
    return About(name, entry.title or name, entry.note, tuple(entry.keywords), place)
