"""What a build is asked to do, and how it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from oddsbook.publish.changes.moves import Comparison
from oddsbook.sources import bundled

BUILD_BEFORE = "the build before"


@dataclass(frozen=True)
class Options:
    content: Path
    workers: int | None = None
    force: bool = False
    base_url: str = ""
    archive: Path | None = None
    archive_in_site: str = ""  # Its path there, if it is published with the site.
    single_file: Path | None = None
    since: Path | None = None  # A built site to compare with, in place of the build before.
    can_be_saved: bool = True  # A preview cannot, so it is spared the packs.

    @property
    def templates(self) -> list[Path]:
        """A templates/ folder beside the content, then the bundled one that it overrides."""
        return list(dict.fromkeys([self.content.resolve().parent / "templates", bundled("templates").resolve()]))


class Watcher:
    """Hears how a build is going. This one says nothing."""

    def say(self, message: str) -> None:
        pass

    def progress(self, done: int, total: int) -> None:
        pass


class Miss(NamedTuple):
    """A figure that is outside its target."""

    place: str
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


@dataclass(frozen=True)
class Report:
    pages: int
    computed: int = 0
    written: int = 0
    removed: int = 0
    comparison: Comparison | None = None  # None, if there was no earlier build.
    misses: Sequence[Miss] = ()
