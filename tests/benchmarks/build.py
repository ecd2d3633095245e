"""Building the site: cold, again, and at ten times the size."""

import json
import re
import shutil
import sys
from collections import defaultdict
from itertools import cycle, islice
from statistics import median

from tests.benchmarks.bigger_content import write_content
from tests.benchmarks.process import measure, oddsbook
from tests.benchmarks.report import duration, size, table, times

GROWTH = 10
REBUILDS = 12
RULE = ("defender_bonus = [1, 1]", "defender_bonus = [2, 1]")  # Fortification, before and after.
BASE = ('\nties = "defender"', '\nties = "attacker"')  # Classic, which every other rule set inherits.
GAME = "games/dnd-attack.md"  # The page with the most cells, and rules that other pages call.
PROSE = ("## What is assumed", "## What this assumes")
GAME_RULE = ("max(2, min(ac - bonus, 20))", "max(1, min(ac - bonus, 20))")
CHANGES = {
    "One Risk rule changed": ("risk.toml", RULE),
    "The base of every Risk rule set changed": ("risk.toml", BASE),
    "A game page's prose changed": (GAME, PROSE),
    "A rule in its `define` block changed": (GAME, GAME_RULE),
}


def run(scratch):
    content, out = write_content(scratch / "default" / "content"), scratch / "site"
    stages = _stages(content, scratch / "profiled")
    one_job = _build(content, scratch / "one-job", "--jobs", "1")
    two_jobs = _build(content, out, "--jobs", "2")
    site_bytes, files = _weigh(out)
    builds = {"Cold, one job": [one_job], "Cold, two jobs": [two_jobs], **_rebuilds(content, out, scratch / "site.zip")}
    table(
        "Build",
        f"Whole processes. A cold build has an empty output folder, and runs once. The others run {REBUILDS} times, "
        "making and undoing the change in turn. Memory adds up the peak of every process. "
        f"The site is {size(site_bytes)} in {files:,} files, and {size((scratch / 'site.zip').stat().st_size)} zipped.",
        ["Build", "Pages computed", "Median", "Best", "Worst", "Peak memory"],
        [_row(name, runs) for name, runs in builds.items()],
    )
    table(
        "Where a cold build's time goes",
        "CPU time with one job, by sampling.",
        ["Stage", "CPU time", "Share"],
        [[name, duration(seconds), f"{seconds / sum(stages.values()):.0%}"] for name, seconds in stages.items()],
    )
    _growth(scratch, two_jobs, site_bytes)


def _rebuilds(content, out, archive):
    """In rounds, so that a slow spell of the machine falls on every kind alike."""
    runs = defaultdict(list)
    for _ in range(REBUILDS // 2):
        runs["Nothing changed"] += [_build(content, out, "--jobs", "2") for _ in range(2)]
        runs["Nothing changed, with `--zip`"] += [
            _build(content, out, "--jobs", "2", "--zip", archive) for _ in range(2)
        ]
        for name, (file, edit) in CHANGES.items():
            runs[name] += [_build(content, out, "--jobs", "2") for _ in _edits(content / file, edit, 2)]
    return runs


def _row(name, runs):
    seconds = [run.seconds for run in runs]
    spread = [duration(pick(seconds)) for pick in (median, min, max)]
    return [name, f"{_computed(runs[0]):,}", *spread, size(max(run.memory for run in runs))]


def _stages(content, out):
    measure(sys.executable, "-c", "import oddsbook.cli.main, oddsbook.cli.site")  # Compiles the bytecode.
    done = measure(
        sys.executable, "-m", "tests.benchmarks.stages", "build", "--content", content, "--out", out, "--jobs", "1"
    )
    seconds = json.loads(done.output.splitlines()[-1])
    return dict(sorted(seconds.items(), key=lambda stage: -stage[1]))


def _edits(file, edit, count):
    """Makes and undoes a change in turn, and yields after each."""
    before = file.read_text()
    assert edit[0] in before
    for text in islice(cycle([before.replace(*edit), before]), count):
        file.write_text(text)
        yield


def _growth(scratch, default, default_bytes):
    out = scratch / "bigger" / "site"
    bigger = _build(write_content(scratch / "bigger" / "content", GROWTH), out, "--jobs", "2")
    measures = [
        ("Pages", "{:,}".format, _computed(default), _computed(bigger)),
        ("Output", size, default_bytes, _weigh(out)[0]),
        ("Time", duration, default.seconds, bigger.seconds),
        ("CPU time", duration, default.cpu_seconds, bigger.cpu_seconds),
        ("Peak memory", size, default.memory, bigger.memory),
    ]
    shutil.rmtree(out)
    table(
        "Growth",
        f"Cold builds with two jobs. The bigger content has {GROWTH} variants of every dice grid, Risk rule set, "
        "requirement and game page: more pages, not larger rolls.",
        ["", "Default", "Bigger", "Growth"],
        [[name, shown(before), shown(after), times(after / before)] for name, shown, before, after in measures],
    )


def _build(content, out, *options):
    return oddsbook("build", "--content", content, "--out", out, *options)


def _computed(build):
    return int(re.search(r"([\d,]+) computed", build.output)[1].replace(",", ""))


def _weigh(out):
    """The bytes and the number of the published files, which leaves out the hidden ones that a build keeps."""
    files = [file for file in out.rglob("*") if file.is_file() and "/." not in f"/{file.relative_to(out)}"]
    return sum(file.stat().st_size for file in files), len(files)
