"""Hashes of everything that a job's output can depend on."""

import sys
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from oddsbook.publish.cache import digest
from oddsbook.publish.options import Options
from oddsbook.sources import MANUAL_PAGES, PACKAGE, browser_folder, bundled, listing, visible_files

if TYPE_CHECKING:
    from oddsbook.pages.job import Frame, Job

LIBRARIES = ("jinja2", "markdown", "markupsafe", "plotly", "pydantic", "python-flint", "pyyaml", "webcolors")


class Fingerprints:
    """Taken before the inputs are used, so that a file saved during a build is seen as changed by the next."""

    def __init__(self, options: Options) -> None:
        package = _of_files(visible_files(PACKAGE, browser_folder()))
        templates = _of_files(visible_files(*options.templates))
        # All in one, because any guess at which job reads which file can be wrong, and would then keep a stale page.
        self._program = _of_value((_libraries(), package, templates))
        content = _of_files(listing(options.content).files)
        manual = _of_files({name: bundled("docs") / name for name in MANUAL_PAGES})
        choices = (options.base_url, options.archive_in_site, options.can_be_saved)
        self.of_everything = _of_value((self._program, content, manual, choices))

    def of_jobs(self, jobs: Iterable["Job"], frame: "Frame") -> dict[str, str]:
        """By path: the program, the job's calls with their arguments, and for a page its frame."""
        framed = _of_value(frame)
        return {job.path: _of_value((self._program, job.entry and framed, job.entry, _calls(job))) for job in jobs}


@cache
def _libraries() -> list[object]:
    """As they were when this process began, since it goes on using those."""
    return [sys.version_info[:2], *map(version, LIBRARIES)]


def _calls(job: "Job") -> list[object]:
    return [(call.func.__module__, call.func.__name__, call.args, call.keywords) for call in job.calls]


def _of_files(files: Mapping[str, Path]) -> str:
    return _of_value({name: _of_file(file) for name, file in files.items()})


def _of_value(value: object) -> str:
    return digest(repr(value).encode())


def _of_file(file: Path) -> str:
    try:
        return digest(file.read_bytes())
    except OSError:
        return "unreadable"  # Whatever needs the file will say why.
