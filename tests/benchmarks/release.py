"""The last release, taken from the git history and installed on its own, to be measured beside this one."""

import sys
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.process import measure

LAST_RELEASE = "f240373"


class Release(NamedTuple):
    command: Path
    content: Path
    site: Path


def installed_release(scratch):
    """Its site is its own content, built by its own code. The first call needs git and PyPI."""
    folder = scratch / "release"
    source, environment, site = folder / "source.tar.gz", folder / "venv", folder / "site"
    release = Release(environment / "bin/oddsbook", folder / "oddsbook/content", site)
    if not folder.exists():
        folder.mkdir()
        measure("git", "archive", "--prefix=oddsbook/", "--output", source, LAST_RELEASE)
        measure("tar", "--extract", "--file", source, "--directory", folder)
        measure(sys.executable, "-m", "venv", environment)
        measure(environment / "bin/python", "-m", "pip", "install", folder / "oddsbook")
        measure(release.command, "build", "--content", release.content, "--out", site)
    return release
