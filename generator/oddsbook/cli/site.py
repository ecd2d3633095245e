"""oddsbook build, check and init"""

import gc
import shutil
import sys
import tempfile
import time
from argparse import Namespace
from pathlib import Path

from oddsbook.cli.arguments import content_folder
from oddsbook.cli.progress import Terminal
from oddsbook.errors import OddsbookError
from oddsbook.publish.build import build
from oddsbook.publish.options import Options, Report
from oddsbook.sources import bundled
from oddsbook.words import counted


def run_build(options: Namespace) -> None:
    gc.set_threshold(100_000)  # A build makes millions of small tuples and almost no cycles.
    if options.jobs is not None and options.jobs < 1:
        raise OddsbookError(f"--jobs is {options.jobs}. Give 1 or more.")
    archive = None if options.zip is None else Path(options.zip)
    out = Path(options.out)
    build_and_report(
        Options(content_folder(options), options.jobs, options.force, options.base_url or "", archive),
        out,
    )
    print(f"Open {out / 'index.html'}" + (f", or unpack {archive} anywhere." if archive else ""), file=sys.stderr)


def run_check(options: Namespace) -> None:
    from oddsbook.publish.update import check

    content = content_folder(options)
    with Terminal() as terminal:
        pages = check(Options(content), terminal)
    print(f"No problems in {content}: {counted(pages, 'page')}.")


def run_init(options: Namespace) -> None:
    folder = Path(options.folder)
    target = folder / "content"
    if folder.is_file() or (target.exists() and (not target.is_dir() or any(target.iterdir()))):
        existing = folder if folder.is_file() else target
        raise OddsbookError(f"{existing} already exists, and init never overwrites. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    # Copied aside first, so that an interrupted init leaves no half of a content folder.
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as scratch:
        copy = shutil.copytree(bundled("content"), Path(scratch, "content"), copy_function=shutil.copyfile)
        if target.exists():
            target.rmdir()
        copy.rename(target)
    print(f"Wrote {target}. Edit it, then run `oddsbook serve` or `oddsbook build` in {folder}.", file=sys.stderr)


def build_and_report(options: Options, out: Path) -> Report:
    started = time.perf_counter()
    with Terminal() as terminal:
        report = build(options, out, terminal)
    if report.changes:
        print("What changed, with the largest move in each table:", *report.changes, sep="\n  ", flush=True)
    print(
        f"Built {counted(report.pages, 'page')} in {time.perf_counter() - started:.1f} s: "
        f"{report.computed:,} computed, {counted(report.written, 'file')} written, {report.removed:,} removed.",
        file=sys.stderr,
    )
    return report
