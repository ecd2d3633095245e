"""Finds and reads the files of a build: a user's own, and those that ship with Oddsbook."""

import json
import os
import re
import stat
import unicodedata
from collections.abc import Mapping
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from oddsbook.errors import OddsbookError
from oddsbook.paths import PAGE_SUFFIXES

PACKAGE = Path(__file__).parent
CONTENT_FILES = ("site.toml", "dice.toml", "stats.toml", "risk.toml")
# Published from docs/, unless the content has its own.
MANUAL_PAGES = ("notation.md", "pasting.md", "anydice.md", "limits.md")
HIDDEN = re.compile(r"\..*|~\$.*|.*~|#.*#|__pycache__", re.DOTALL)


def bundled(folder: str) -> Path:
    """A wheel carries these folders inside the package; a checkout has them at its top."""
    installed = PACKAGE / "data" / folder
    return installed if installed.is_dir() else PACKAGE.parent.parent / folder


def browser_folder() -> Path:
    """The site's own scripts. A wheel carries them inside the package; a checkout has them beside it."""
    installed = PACKAGE / "data" / "browser"
    return installed if installed.is_dir() else PACKAGE.parent / "browser"


def existing_folder(content: Path) -> Path:
    if not content.is_dir():
        raise OddsbookError(f"there is no content folder at {content}. Check the path, or run: oddsbook init DIR")
    return content


class Listing(NamedTuple):
    files: dict[str, Path]  # By their path within the folder.
    unreadable: dict[Path, str]  # With the cause.
    loops: list[Path]


def listing(folder: Path) -> Listing:
    """Everything in a folder, less dotfiles and editors' leavings. Links are followed."""
    found = Listing({}, {}, [])

    def visit(path: Path, prefix: str, above: tuple[str, ...]) -> None:
        real = os.path.realpath(path).rstrip(os.sep) + os.sep
        if any(each.startswith(real) for each in above):
            found.loops.append(path)
            return
        for name in sorted(filterfalse(HIDDEN.fullmatch, os.listdir(path))):  # noqa: PTH208 (a Path for each is slow)
            inner = path / name
            try:
                if stat.S_ISDIR(mode := inner.stat().st_mode):
                    visit(inner, f"{prefix}{legible(name)}/", (*above, real))
                elif stat.S_ISREG(mode):
                    found.files[prefix + legible(name)] = inner
            except FileNotFoundError:
                if inner.is_symlink():
                    found.unreadable[inner] = "it is a link to something that is not there"
            except OSError as error:
                found.unreadable[inner] = str(error.strerror).lower()

    if folder.is_dir():
        visit(folder, "", ())
    return found._replace(files=dict(sorted(found.files.items())))


def visible_files(*folders: Path) -> dict[str, Path]:
    """Files by their path within a folder. An earlier folder overrides a later."""
    files = {name: file for folder in reversed(folders) for name, file in listing(folder).files.items()}
    return {name: file for name, file in sorted(files.items()) if not file.name.startswith("~")}


def page_files(files: Mapping[str, Path]) -> dict[str, Path]:
    """Those that are pages. Where two differ only in their suffix, it is the one in .md."""
    return {
        name: file
        for name, file in files.items()
        if file.suffix.lower() in PAGE_SUFFIXES
        and not file.name.startswith("~")
        and (file.suffix.lower() == ".md" or f"{name.removesuffix(file.suffix)}.md" not in files)
    }


def legible(name: str) -> str:
    """A file's name as text, even if it is not UTF-8."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def read_text(path: Path) -> str:
    try:
        return decoded(path.read_bytes())
    except OSError as error:
        raise OddsbookError(f"cannot read the file: {error.strerror}. Check that it exists and is yours.") from error


def decoded(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, and with any line endings."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise OddsbookError(f"line {line} is not UTF-8 text. Save the file again with the UTF-8 encoding.") from error
    return unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text)).lstrip("\ufeff").removesuffix("\x1a")


def named_text(path: Path) -> str:
    """As `read_text`, but its error names the file."""
    try:
        return read_text(path)
    except OddsbookError as error:
        raise OddsbookError(f"{path}: {error}") from error
