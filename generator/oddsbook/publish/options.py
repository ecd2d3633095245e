"""What a build is asked to do, and how it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from oddsbook.publish.changes import Change, Page
from oddsbook.sources import bundled


@dataclass(frozen=True)
class Options:
    content: Path
    workers: int | None = None
    force: bool = False
    base_url: str = ""
    archive: Path | None = None
    archive_in_site: str = ""  # Its path there, if it is published with the site.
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


@dataclass(frozen=True)
class Report:
    pages: int
    computed: int = 0
    written: int = 0
    removed: int = 0
    compared: bool = True  # Whether there was an earlier build.
    changes: Sequence[Change] = ()
    new_pages: Sequence[Page] = ()
    gone_pages: Sequence[Page] = ()
    misses: Sequence[str] = ()  # The figures that are outside their targets.

    @property
    def moved_figures(self) -> int:
        return sum(change.count for change in self.changes)
