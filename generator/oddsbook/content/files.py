"""What becomes of each file in a content folder: a page, a copy, or a word on why neither."""

import re
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from oddsbook.content.source import Problems
from oddsbook.content.spreadsheets import SAVE_AS_CSV, SPREADSHEETS, WORKBOOKS
from oddsbook.paths import PAGE_SUFFIXES, site_path
from oddsbook.sources import CONTENT_FILES, listing, page_files

IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
COPIED = (*IMAGES, ".pdf")
LEAVINGS = re.compile(r"thumbs\.db|desktop\.ini|.*\.(bak|orig|swp|tmp)", re.IGNORECASE)
RUNS_CODE = ("script", "iframe", "embed", "object")


class Files(NamedTuple):
    pages: dict[Path, str]  # Each one's path in the content.
    copies: dict[Path, str]  # Each one's path in the site.
    spreadsheets: list[Path]  # These are read by the pages that name them, and are not published.


def sort_files(folder: Path, problems: Problems) -> Files:
    found = listing(folder)
    for path, cause in found.unreadable.items():  # An error, because the build would delete its pages.
        problems.add(path, f"cannot read this: {cause}. Restore it, or remove it from the content.")
    for link in found.loops:
        problems.warn(link, "this link leads back to a folder that holds it, so it is not followed. Remove it.")
    files = Files({file: name for name, file in page_files(found.files).items()}, {}, [])
    for name, file in found.files.items():
        if file.suffix.lower() in COPIED and not _has_script(file):
            files.copies[file] = site_path(name)
        elif file.suffix.lower() in SPREADSHEETS:
            files.spreadsheets.append(file)
        elif file not in files.pages and name.lower() not in CONTENT_FILES and not LEAVINGS.fullmatch(file.name):
            problems.warn(file, f"this file is not used. {_fix(file, folder)}")
    return files


def _fix(file: Path, folder: Path) -> str:
    name, suffix = file.name.lower(), file.suffix.lower()
    if name in CONTENT_FILES:
        return f"Move what it says into {folder / name}."
    if suffix == ".toml":
        return f"Only {', '.join(CONTENT_FILES)} are read, at the top of the folder."
    if name.startswith("~"):
        return "Its name starts with ~, as an editor's backup does. Rename it to publish it."
    if suffix in PAGE_SUFFIXES:
        return f"{file.stem}.md has the same address. Rename one of them."
    if Path(file.stem).suffix.lower() in (*PAGE_SUFFIXES, *COPIED, *SPREADSHEETS):
        return f"Rename it to {file.stem}."
    if suffix in WORKBOOKS:
        return f"{SAVE_AS_CSV}, and keep the workbook outside the content."
    if suffix == ".svg":
        return "It holds a script, which would run as part of the site. Save it as plain SVG, or as a PNG."
    return f"A page ends in .md, and these are copied: {', '.join(COPIED)}. A name that starts with a dot hides a file."


def _has_script(file: Path) -> bool:
    if file.suffix.lower() != ".svg":
        return False
    try:
        root = ElementTree.parse(file).getroot()
    except (ElementTree.ParseError, ValueError, LookupError):  # A browser may still draw the part before the fault.
        return bool(re.search(rb"(?i)script|\son\w+\s*=", file.read_bytes()))
    return any(
        element.tag.rpartition("}")[2].lower() in RUNS_CODE
        or any(re.fullmatch("on[a-z]+", name.lower()) for name in element.attrib)
        or any("javascript:" in "".join(value.lower().split()) for value in element.attrib.values())
        for element in root.iter()
    )
