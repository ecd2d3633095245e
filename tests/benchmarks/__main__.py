"""Runs the chosen groups, and prints Markdown."""

import os
import platform
import re
import sys
import tempfile
import time
from argparse import ArgumentParser
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

GROUPS = ("engines", "commands", "build", "spreadsheets", "pages", "calculators", "twin", "anydice")
PACKAGES = ("oddsbook", "python-flint", "icepool", "dyce", "dyceum")


def main():
    parser = ArgumentParser(prog="python -m tests.benchmarks", description="Time Oddsbook beside its peers.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)}; default: all")
    chosen = parser.parse_args().groups or GROUPS
    if unknown := sorted(set(chosen) - set(GROUPS)):
        parser.error(f"there is no group called {unknown[0]}. Choose from: {', '.join(GROUPS)}.")
    if sys.platform != "linux":
        parser.error("memory is read from /proc, so the benchmark needs Linux.")
    sys.stdout.reconfigure(line_buffering=True)
    started = time.perf_counter()
    _print_header()
    with tempfile.TemporaryDirectory(prefix="oddsbook-bench-") as scratch:
        # An installed package has its bytecode, so no process should be timed compiling it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = f"{scratch}/bytecode"
        for group in GROUPS:
            if group in chosen:
                import_module(f"tests.benchmarks.{group}").run(Path(scratch))
    print(f"\nThe benchmark took {time.perf_counter() - started:.0f} s.")


def _print_header():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    print("# Benchmark\n")
    print(f"- Python {platform.python_version()}, {', '.join(f'{name} {version(name)}' for name in PACKAGES)}")
    print(
        f"- {model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{memory / 1e9:.0f} GB, Linux {platform.release()}"
    )


if __name__ == "__main__":
    main()
