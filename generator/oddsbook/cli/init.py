"""oddsbook init"""

import shutil
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from oddsbook.errors import OddsbookError
from oddsbook.pages.assets.overrides import COMMENTS, mark_of
from oddsbook.sources import PACKAGE, bundled


def run(options: Namespace) -> None:
    folder = Path(options.folder)
    content, templates = folder / "content", folder / "templates"
    copies = {content: PACKAGE / "starter" if options.blank else bundled("content")}
    if options.templates:
        if _is_taken(content) and not options.blank:
            del copies[content]  # The site is there already, and only wants the templates.
        copies[templates] = bundled("templates")
    for taken in [folder] if folder.is_file() else filter(_is_taken, copies):
        raise OddsbookError(f"{taken} already exists, and init never overwrites. Choose another folder.")
    for target, source in copies.items():
        _copy(source, target)
    if content in copies:
        where = "here" if folder == Path() else f"in {folder}"
        print(f"Wrote {content}. Edit it, then run `oddsbook serve` or `oddsbook build` {where}.", file=sys.stderr)
    if templates in copies:
        print(
            f"Wrote {templates}. A template or stylesheet that you do not edit follows later versions.", file=sys.stderr
        )


def _is_taken(target: Path) -> bool:
    return target.exists() and (not target.is_dir() or any(target.iterdir()))


def _copy(source: Path, target: Path) -> None:
    """It is copied aside first, so that an interrupted init leaves no half of a folder."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
        copy = shutil.copytree(source, Path(scratch, target.name), copy_function=shutil.copyfile)
        for file in Path(copy).rglob("*"):
            if file.suffix in COMMENTS:
                file.write_bytes(f"{mark_of(file)}\n".encode() + file.read_bytes())
        if target.exists():
            target.rmdir()
        copy.rename(target)
