"""Finds the files in a content folder and reads them."""

import os
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

from oddsbook.content.defines import rulebook_of
from oddsbook.content.risk import RiskContent, read_risk
from oddsbook.content.site import read_site
from oddsbook.content.source import Problems, Toml
from oddsbook.content.stats import StatsContent, read_stats
from oddsbook.errors import OddsbookError
from oddsbook.sources import CONTENT_FILES, bundled, existing_folder, read_text

Section = TypeVar("Section")


class Folder:
    """A content folder. Each file is optional, and its name may have capitals."""

    def __init__(self, path: Path) -> None:
        self.path = existing_folder(path)
        self.problems = Problems()
        self.rulebook = rulebook_of(path)
        self._files: dict[str, Path] = {}
        for file in sorted(path.iterdir()):
            self._sort(file)

    def has(self, name: str) -> bool:
        return name in self._files

    def read(self, name: str, reader: Callable[[Toml], Section]) -> Section | None:
        text = None
        if self.has(name):
            with self.problems.at(self._files[name]):
                text = read_text(self._files[name])
        return None if text is None else reader(Toml(text, self._files[name], self.problems, rulebook=self.rulebook))

    def _sort(self, file: Path) -> None:
        name = file.name.lower()
        if name in CONTENT_FILES:
            if self._files.setdefault(name, file) != file:
                self.problems.add(file, f"{self._files[name].name} is here too. Keep one of them.")
        elif name.endswith((".toml", ".toml.txt")) and not name.startswith((".", "~")):
            stem = name.partition(".")[0]
            for meant in get_close_matches(stem, [file.removesuffix(".toml") for file in CONTENT_FILES], n=1):
                if not (self.path / f"{meant}.toml").exists():
                    self.problems.add(file, f"this file would be ignored. Rename it to {meant}.toml.")


def risk_content(folder: str | os.PathLike[str] | None) -> RiskContent:
    return _section(folder, "risk.toml", read_risk)


def stats_content(folder: str | os.PathLike[str] | None) -> StatsContent:
    return _section(folder, "stats.toml", read_stats)


def _section(path: str | os.PathLike[str] | None, name: str, reader: Callable[[Toml], Section | None]) -> Section:
    """One file, for a single question. A folder without that file falls back on the bundled one."""
    folder = Folder(bundled("content") if path is None else Path(path))
    folder.read("site.toml", read_site)
    section = folder.read(name, reader)
    folder.problems.refuse_if_any()
    if section is None and (path is None or folder.has(name)):
        raise OddsbookError(f"{folder.path / name} defines nothing. `oddsbook init DIR` writes an example.")
    return section or _section(None, name, reader)
