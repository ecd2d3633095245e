"""oddsbook build and check"""

import sys
import time
from argparse import Namespace
from pathlib import Path

from oddsbook.cli.arguments import content_folder
from oddsbook.cli.progress import Terminal
from oddsbook.errors import OddsbookError
from oddsbook.publish.build import build, check_html_target
from oddsbook.publish.changes.moves import summary
from oddsbook.publish.options import Options, Report
from oddsbook.words import counted

MOST_LINES_OF_CHANGES = 20
MOST_MISSES = 10


def run_build(options: Namespace) -> None:
    if options.jobs is not None and options.jobs < 1:
        raise OddsbookError(f"--jobs is {options.jobs}. Give 1 or more.")
    archive, since, single_file = (
        None if name is None else Path(name) for name in (options.zip, options.since, options.single_file)
    )
    out = Path(options.out)
    asked = Options(
        content_folder(options),
        options.jobs,
        options.force,
        options.base_url or "",
        archive,
        single_file=single_file,
        since=since,
    )
    if options.report is None:
        build_and_report(asked, out, "To see them all, tweak under `oddsbook serve`, or build with --report FILE.")
    else:
        _build_with_report_file(asked, out, Path(options.report))
    if single_file:
        print(f"Wrote {single_file}: the whole site, in {single_file.stat().st_size / 1e6:.1f} MB.", file=sys.stderr)
    print(f"Open {out / 'index.html'}" + (f", or unpack {archive} anywhere." if archive else ""), file=sys.stderr)


def _build_with_report_file(options: Options, out: Path, file: Path) -> None:
    # Imported here, because a build with nothing to do needs no templates.
    from oddsbook.publish.changes.report import report_page

    check_html_target(file, "--report", options, out)
    if options.single_file and options.single_file.resolve() == file.resolve():
        raise OddsbookError(f"--report and --single-file would both write {file}. Give each a file of its own.")
    # A build forgets the old figures, so a file that cannot be written must be found out before it.
    file.parent.mkdir(parents=True, exist_ok=True)
    is_new = not file.exists()
    file.open("a").close()
    if is_new:
        file.unlink()
    report = build_and_report(options, out)
    file.write_bytes(report_page(report, options).encode())
    found = (
        f"{report.comparison.extent or 'nothing'} changed" if report.comparison else "no earlier build to compare with"
    )
    print(f"Wrote {file}: {found}.", file=sys.stderr)


def run_check(options: Namespace) -> None:
    from oddsbook.publish.update import check

    content = content_folder(options)
    with Terminal() as terminal:
        pages = check(Options(content), terminal)
    print(f"No problems in {content}: {counted(pages, 'page')}.")


def build_and_report(options: Options, out: Path, where_to_see_more: str = "", baseline: str = "") -> Report:
    started = time.perf_counter()
    with Terminal() as terminal:
        report = build(options, out, terminal)
    if report.comparison and report.comparison.extent:
        lines, left_out = summary(report.comparison, MOST_LINES_OF_CHANGES)
        if left_out:
            lines.append(f"And {counted(left_out, 'more table')}. {where_to_see_more}".strip())
        since = f" since {baseline or options.since}" if options.since else ""
        print(f"What changed{since}, with the largest move in each table:", *lines, sep="\n  ", flush=True)
    if report.misses:
        lines = [
            f"Warning: {counted(len(report.misses), 'figure')} off target.",
            *map(str, report.misses[:MOST_MISSES]),
        ]
        if len(report.misses) > MOST_MISSES:
            lines.append("`oddsbook check` lists them all.")
        print(*lines, sep="\n  ", file=sys.stderr)
    print(
        f"Built {counted(report.pages, 'page')} in {time.perf_counter() - started:.1f} s: "
        f"{report.computed:,} computed, {counted(report.written, 'file')} written, {report.removed:,} removed.",
        file=sys.stderr,
    )
    return report
