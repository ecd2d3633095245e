"""A build's messages and progress bar, on standard error."""

import sys
from typing import TYPE_CHECKING, Self

from oddsbook.publish.options import Watcher

if TYPE_CHECKING:
    from rich.progress import Progress

FEWEST_FOR_A_BAR = 20


class Terminal(Watcher):
    def __init__(self) -> None:
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def say(self, message: str) -> None:
        print(message, file=sys.stderr)

    def progress(self, done: int, total: int) -> None:
        if total < FEWEST_FOR_A_BAR or not sys.stderr.isatty():
            return
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(console=Console(stderr=True), transient=True)
            self._bar.add_task("Computing pages", total=total)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done)
