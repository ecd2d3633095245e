"""oddsbook serve"""

import signal
import sys
import tempfile
import threading
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from watchfiles import watch

from oddsbook.cli.arguments import content_folder
from oddsbook.cli.site import build_and_report
from oddsbook.content.load import Folder
from oddsbook.errors import OddsbookError
from oddsbook.publish.options import Options
from oddsbook.publish.preview import Preview

TICK_MS = 400


def run(options: Namespace) -> None:
    content = Folder(content_folder(options)).path
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the scratch site is removed.
    with tempfile.TemporaryDirectory(prefix="oddsbook-") as site, Preview(Path(site), options.port) as preview:
        threading.Thread(target=preview.serve_forever, daemon=True).start()
        try:
            for number, _ in enumerate(_saves([content, Options(content).templates[0]])):
                _rebuild(content, Path(site), preview)
                if number == 0:
                    print(f"Serving {preview.url} and watching {content}. Ctrl-C stops.", file=sys.stderr)
        finally:
            preview.shutdown()


def _rebuild(content: Path, site: Path, preview: Preview) -> None:
    options = Options(content, can_be_saved=False)
    try:
        report = build_and_report(options, site)
        preview.succeeded(report, options)
    except (OddsbookError, OSError) as error:
        preview.failed(str(error))
        print(f"oddsbook: {error}", file=sys.stderr)
    else:
        if report.changes:
            print(f"See what moved: {preview.report_url}", file=sys.stderr)


def _saves(folders: Sequence[Path]) -> Iterator[None]:
    """Yields once watching has begun, so that no save is missed, and again after each save."""

    def identities() -> dict[Path, int]:
        return {folder: folder.stat().st_ino for folder in folders if folder.is_dir()}

    while True:
        if not (watched := identities()):
            time.sleep(TICK_MS / 1000)
            continue
        for tick, changes in enumerate(watch(*watched, rust_timeout=TICK_MS, yield_on_timeout=True)):
            if changes or tick == 0:
                yield
            if identities() != watched:
                break  # A folder was added or replaced, so the watch must start again.
