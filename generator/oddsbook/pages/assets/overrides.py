"""Which of an owner's templates a build uses. A copy of a bundled file can be older than the program.

`init` marks each copy with the version of the file, which is a hash of it. Release 1.0.0 marked none, so its versions
are listed in released_templates.json.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from oddsbook.errors import OddsbookError
from oddsbook.sources import listing, named_text, read_text, visible_files

RELEASED: dict[str, str] = json.loads(Path(__file__).with_name("released_templates.json").read_bytes())
COMMENTS = {".j2": "{{# {} #}}", ".css": "/* {} */"}
MARK = re.compile(r"(?:\{#|/\*) Based on Oddsbook's (?P<name>\S+), version (?P<version>\w+) [#*][}/]")
# The scripts read these by their controls, so a copy that lacks one would give a wrong answer or none.
FORMS = ("controls.html.j2", "blocks/*-form.html.j2", "blocks/calculator.html.j2", "blocks/lookup.html.j2")
# An attribute that scripts look for, a call of a macro with a control's name, or a macro and its parameters.
CONTROL = re.compile(r'\b(?:id|name)="[^"]+"|\bdata-[\w-]+|\b\w+\("[a-z0-9-]+"|\bmacro \w+\(.*?\)')


class Chosen(NamedTuple):
    files: dict[str, Path]  # By their path within a templates folder.
    warnings: list[str]


def choose_templates(folders: Sequence[Path]) -> Chosen:
    """The last folder is the bundled one. A copy that was never edited gives way to the bundled file."""
    bundled, own = visible_files(folders[-1]), visible_files(*folders[:-1])
    files, warnings, old_scripts = dict(bundled), [], []
    for name, file in own.items():
        base, current = _base_version(name, file), bundled.get(name)
        is_edited, can_be_marked = version_of(file) != base, file.suffix in COMMENTS
        if base and not current and not can_be_marked:
            if is_edited:
                warnings.append(cannot_replace_script(file))
            else:
                old_scripts.append(name)
        elif not is_edited:
            if file.suffix == ".j2":  # An edited template may include one that is no longer bundled.
                files.setdefault(name, file)
        elif current and base and can_be_marked and version_of(current) not in (base, version_of(file)):
            if not (obstacle := _obstacle(name, file, current)):
                files[name] = file
            warnings.append(_outdated(file, current, obstacle))
        else:
            files[name] = file
            if base and not current:
                warnings.append(f"{file}: Oddsbook no longer has a file of this name. Rename it, or delete it.")
            elif f"{name}.j2" in bundled:
                warnings.append(f"{file} is ignored. Rename it to {name}.j2.")
    if old_scripts:
        warnings.append(
            f"{folders[0]}: these copies of Oddsbook's scripts are not used, because the program has its own. "
            f"Delete {', '.join(_fewest_paths(old_scripts, own))}."
        )
    for file, cause in listing(folders[0]).unreadable.items():
        warnings.append(f"{file}: cannot read this, so it is not used: {cause}.")
    return Chosen(dict(sorted(files.items())), warnings)


def mark_of(file: Path) -> str:
    """The first line for a copy of this bundled file."""
    return COMMENTS[file.suffix].format(f"Based on Oddsbook's {file.name}, version {version_of(file)}")


def version_of(file: Path) -> str:
    """The same however an editor or git has saved the text."""
    data = b""
    with suppress(OddsbookError, OSError):  # Whatever needs the file will say why it cannot be read.
        data = file.read_bytes() if file.suffix == ".png" else MARK.sub("", read_text(file)).strip().encode()
    return hashlib.sha256(data).hexdigest()[:10]


def cannot_replace_script(file: Path) -> str:
    return (
        f"{file}: this is not used, because Oddsbook's own scripts cannot be replaced. "
        "Move what you changed to a script with a new name in static/js/, and delete this one."
    )


def _base_version(name: str, file: Path) -> str | None:
    """The version that a file was copied from, if any."""
    with suppress(OddsbookError):
        if file.suffix in COMMENTS and (mark := MARK.search(read_text(file))) and mark["name"] == file.name:
            return mark["version"]
    return RELEASED.get(name)


def _obstacle(name: str, copy: Path, current: Path) -> str:
    """Why an outdated copy cannot be used, if it cannot."""
    if name == "report.html.j2":
        return "could leave changes out"
    return "lacks a control" if _lacks_controls(name, copy, current) else ""


def _lacks_controls(name: str, copy: Path, current: Path) -> bool:
    """A copy with none at all is not a form any more, so the scripts leave it alone."""
    if not any(fnmatch(name, form) for form in FORMS):
        return False
    present, needed = (set(CONTROL.findall(named_text(file))) for file in (copy, current))
    return bool(present & needed and needed - present)


def _outdated(copy: Path, current: Path, obstacle: str) -> str:
    effect = f"Yours {obstacle}, so it is not used" if obstacle else "Yours is used, but may lack what is new"
    return (
        f"{copy}: this seems to be based on an older version of Oddsbook's file. {effect}. "
        f"Bring it up to date with {current}, and then make its first line: {mark_of(current)}"
    )


def _fewest_paths(names: Sequence[str], among: Iterable[str]) -> list[str]:
    """The names, with a folder in place of its files if it holds nothing else."""
    shared = {folder for other in set(among) - set(names) for folder in PurePosixPath(other).parents}
    tops = []
    for name in names:
        folders = [folder for folder in PurePosixPath(name).parents[:-1] if folder not in shared]
        tops.append(f"{folders[-1]}/" if folders else name)
    return sorted(set(tops))
