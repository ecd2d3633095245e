"""Hashes of everything that a job's output can depend on."""

import hashlib
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from oddsbook.bundled import PACKAGE
from oddsbook.pages.job import Frame, Job
from oddsbook.pages.templating import find_template

LIBRARIES = ("jinja2", "markupsafe", "plotly", "python-flint")
RUNNER = "oddsbook.pages.render"
IMPORT = re.compile(rb"^\s*from (oddsbook[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


class Fingerprints:
    def __init__(self, frame: Frame, templates: Sequence[Path]) -> None:
        self._frame = repr(frame)
        self._folders = templates
        self._libraries = repr([sys.version_info[:2], *map(version, LIBRARIES)])
        self._sources = {
            ".".join(("oddsbook", *file.relative_to(PACKAGE).with_suffix("").parts)): file.read_bytes()
            for file in PACKAGE.rglob("*.py")
        }
        self._code: dict[str, str] = {}
        self._templates: dict[str, str] = {}

    def of_job(self, job: Job) -> str:
        """Its arguments, the code that it can reach, and for a page its frame."""
        calls = [
            (self._of_code(call.func.__module__), call.func.__name__, call.args, call.keywords) for call in job.calls
        ]
        return digest(
            repr((self._libraries, self._of_code(RUNNER), job.entry and self._frame, job.entry, calls)).encode()
        )

    def of_templates(self, names: Sequence[str]) -> dict[str, str]:
        for name in names:
            if name not in self._templates:
                file = find_template(name, self._folders)
                self._templates[name] = digest(file.read_bytes()) if file else ""
        return {name: self._templates[name] for name in names}

    def _of_code(self, module: str) -> str:
        """A module and all of ours that it imports, directly or not."""
        if module not in self._code:
            reached, waiting = {module}, [module]
            while waiting:
                for package, names in IMPORT.findall(self._sources[waiting.pop()]):
                    candidates = {
                        package.decode(),
                        *(f"{package.decode()}.{n.decode()}" for n in re.findall(rb"\w+", names)),
                    }
                    found = (candidates & self._sources.keys()) - reached
                    reached |= found
                    waiting += found
            self._code[module] = digest(b"".join(self._sources[name] for name in sorted(reached)))
        return self._code[module]
