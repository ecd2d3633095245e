"""Hashes of everything that a job's output can depend on."""

import re
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from oddsbook.publish.cache import digest
from oddsbook.publish.options import Options
from oddsbook.sources import MANUAL_PAGES, PACKAGE, bundled, visible_files

if TYPE_CHECKING:
    from oddsbook.pages.job import Frame, Job

LIBRARIES = ("jinja2", "markdown-it-py", "markupsafe", "plotly", "pydantic", "python-flint")
RUNNER = "oddsbook.pages.render"
IMPORT = re.compile(rb"^\s*from (oddsbook[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


class Fingerprints:
    """Taken before the inputs are used, so that a file saved during a build is seen as changed by the next."""

    def __init__(self, options: Options) -> None:
        self._libraries = repr([sys.version_info[:2], *map(version, LIBRARIES)])
        self._sources = {
            ".".join(("oddsbook", *file.relative_to(PACKAGE).with_suffix("").parts)): file.read_bytes()
            for file in sorted(PACKAGE.rglob("*.py"))
        }
        self._code: dict[str, str] = {}
        self._templates = {name: _of_file(file) for name, file in visible_files(*options.templates).items()}
        content = {name: _of_file(file) for name, file in visible_files(options.content).items()}
        manual = [_of_file(bundled("docs") / name) for name in MANUAL_PAGES]
        code = digest(b"".join(self._sources.values()))
        self.of_everything = _of_value((self._libraries, code, self._templates, content, manual, options.base_url))

    def of_job(self, job: "Job", frame: "Frame") -> str:
        """Its arguments, the code that it can reach, and for a page its frame."""
        calls = [(self._of_code(c.func.__module__), c.func.__name__, c.args, c.keywords) for c in job.calls]
        return _of_value((self._libraries, self._of_code(RUNNER), job.entry and frame, job.entry, calls))

    def of_templates(self, names: Iterable[str]) -> dict[str, str]:
        return {name: self._templates.get(name, "") for name in names}

    def _of_code(self, module: str) -> str:
        """A module and all of ours that it imports, directly or not."""
        if module not in self._code:
            reached, waiting = {module}, [module]
            while waiting:
                found = (_imported(self._sources[waiting.pop()]) & self._sources.keys()) - reached
                reached |= found
                waiting += found
            self._code[module] = digest(b"".join(self._sources[name] for name in sorted(reached)))
        return self._code[module]


def _imported(source: bytes) -> set[str]:
    """Every name that its imports could mean as a module."""
    imports = [(package.decode(), re.findall(r"\w+", names.decode())) for package, names in IMPORT.findall(source)]
    return {each for package, names in imports for each in (package, *(f"{package}.{name}" for name in names))}


def _of_value(value: object) -> str:
    return digest(repr(value).encode())


def _of_file(file: Path) -> str:
    try:
        return digest(file.read_bytes())
    except OSError:
        return "unreadable"  # Whatever needs the file will say why.
