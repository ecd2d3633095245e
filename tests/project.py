"""A small project on disk, for the tests that edit content and build it."""

import csv
import subprocess
import sys
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from oddsbook.errors import OddsbookError
from oddsbook.publish.build import build
from oddsbook.publish.options import Options, Watcher
from oddsbook.publish.update import check
from oddsbook.sources import MANUAL_PAGES

ODDSBOOK = [sys.executable, "-m", "oddsbook"]
SOURCES = ("content", "templates")
FILES = {
    "site.toml": 'format = 1\ntitle = "Small"\n',
    "dice.toml": """\
[grids.sums]
roll = "${count}d${sides}"
parameters.count = "1..3"
parameters.sides = [4, 6]
overview = "count"

[rolls."4d6kh3"]
title = "Best three"

[comparisons.pair]
rolls = ["2d6", "1d12"]
""",
    "stats.toml": """\
[grid]
tries = "1..3"

[methods.plain]
score = "3d6"

[requirements.strong]
title = "Strong"
minimums = [15, 13]
""",
    "risk.toml": """\
[grid]
table = 10
heatmap = 12
round_dice = 2

[rules.classic]
title = "Classic"
attacker_dice = ["d6", "d6", "d6"]
defender_dice = ["d6", "d6"]
ties = "defender"
survivors = 2

[rules.house]
title = "House"
base = "classic"
defender_bonus = [1]
""",
    "games/move.md": """\
+++
title = "Move"
+++

A battle is won {{ battle(3, 3) }} of the time. See [the roll](../dice/2d6.html).

```odds
title = "Result"
roll = "2d6 + $stat"
parameters.stat = "0..2"
bands = { Miss = "..6", Hit = "7.." }
chart = true
sheet = true
```
""",
}
NO_MANUAL = dict.fromkeys(MANUAL_PAGES, "# Manual")  # It is most of the time that a site of one page takes to build.


def files_in(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def published(folder):
    return {name: data for name, data in files_in(folder).items() if not name.startswith(".")}


def read_csv(file):
    with file.open(encoding="utf-8-sig", newline="") as rows:
        return list(csv.reader(rows))


@lru_cache(maxsize=4)  # Tests that differ only in how a build is upset want the same site.
def _clean_build(sources):
    with TemporaryDirectory() as root:
        for name, data in sources:
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_bytes(data)
        build(Options(Path(root, "content"), workers=1), Path(root, "site"), Watcher())
        return files_in(Path(root, "site"))


class Project:
    def __init__(self, root, files=FILES):
        self.root, self.content, self.out = root, root / "content", root / "site"
        for name, text in files.items():
            self.write(name, text)

    def write(self, name, text):
        file = self.content / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())

    def edit(self, name, old, new):
        text = (self.content / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def append(self, name, text):
        self.write(name, (self.content / name).read_text("utf-8") + text)

    def build(self, out=None, **options):
        return build(Options(self.content, **{"workers": 1, **options}), out or self.out, Watcher())

    def clean_build(self):
        """The files that a build into an empty folder gives."""
        sources = [(f"{top}/{name}", data) for top in SOURCES for name, data in files_in(self.root / top).items()]
        return _clean_build(frozenset(sources))

    def problems(self):
        try:
            check(Options(self.content, workers=1), Watcher())
        except OddsbookError as error:
            return str(error)
        return ""

    def page(self, path):
        return (self.out / path).read_text("utf-8")

    def start(self, *arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([*ODDSBOOK, *arguments], cwd=self.root, **pipes, **options)

    def run(self, *arguments, **options):
        process = self.start(*arguments, **options)
        out, err = process.communicate(timeout=120)
        return process.returncode, out, err
