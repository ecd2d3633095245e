"""oddsbook serve"""

import signal
import sys
import tempfile
import threading
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from oddsbook.cli.arguments import content_folder
from oddsbook.cli.site import build_and_report
from oddsbook.content.load import Folder
from oddsbook.errors import OddsbookError
from oddsbook.publish.changes.compare import check_baseline
from oddsbook.publish.options import Options
from oddsbook.publish.preview import BASELINE, Preview
from oddsbook.sources import listing

TICK_MS = 400


def run(options: Namespace) -> None:
    content = Folder(content_folder(options)).path
    if since := options.since and Path(options.since):
        check_baseline(since)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the scratch site is removed.
    with (
        tempfile.TemporaryDirectory(prefix="oddsbook-") as scratch,
        Preview(Path(scratch), options.port, since) as preview,
    ):
        threading.Thread(target=preview.serve_forever, daemon=True).start()
        try:
            for number, _ in enumerate(_saves([content, Options(content).templates[0]])):
                with preview.building:
                    _rebuild(content, preview)
                if number == 0:
                    print(f"Serving {preview.url} and watching {content}. Ctrl-C stops.", file=sys.stderr)
        finally:
            preview.shutdown()


def _rebuild(content: Path, preview: Preview) -> None:
    options = Options(content, since=preview.baseline, can_be_saved=False)
    try:
        report = build_and_report(options, preview.site, baseline=BASELINE)
        preview.succeeded(report, options)
    except (OddsbookError, OSError) as error:
        preview.failed(str(error))
        print(f"oddsbook: {error}", file=sys.stderr)
    else:
        if report.comparison and report.comparison.extent:
            print(f"See what moved: {preview.report_url}", file=sys.stderr)


def _saves(folders: Sequence[Path]) -> Iterator[None]:
    """Yields once watching has begun, so that no save is missed, and again after each save."""
    while True:
        if not (watched := _to_watch(folders)):
            time.sleep(TICK_MS / 1000)
            continue
        with suppress(FileNotFoundError):  # One was being replaced just then.
            for tick, changes in enumerate(watch(*watched, rust_timeout=TICK_MS, yield_on_timeout=True)):
                if changes or tick == 0:
                    yield
                if _to_watch(folders) != watched:
                    break  # Something was added or replaced, so the watch must start again.


def _to_watch(folders: Sequence[Path]) -> dict[Path, int]:
    """The folders, and each file elsewhere that a link in them leads to, with what identifies it on the disk.

    An editor that saves by renaming gives a file another identity, which ends any watch on the file itself.
    """
    real = [folder.resolve() for folder in folders if folder.is_dir()]
    targets = {file.resolve() for folder in real for file in listing(folder).files.values()}
    watched = {}
    for path in (*real, *(target for target in targets if not any(map(target.is_relative_to, real)))):
        with suppress(FileNotFoundError):
            watched[path] = path.stat().st_ino
    return watched
