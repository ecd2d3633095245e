"""Serves a built site on loopback, and tells open pages when to reload, what moved and what is wrong."""

import json
import shutil
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from secrets import token_hex
from typing import Any
from urllib.parse import urlsplit

from oddsbook.errors import OddsbookError
from oddsbook.pages.assets.offline import NO_SUCH_PAGE, SERVICE_WORKER
from oddsbook.publish.changes.moves import Comparison
from oddsbook.publish.changes.report import report_page
from oddsbook.publish.options import Options, Report
from oddsbook.sources import browser_folder

LOOPBACK = "127.0.0.1"
STATUS_PATH, SCRIPT_PATH = "/.preview/status", "/.preview/reload.js"
REPORT_PATH, REPORT_FILE_PATH = "/.preview/changes", "/.preview/what-moved.html"
RESET_PATH = "/.preview/reset"
BASELINE = "the baseline"
SCRIPTS = {SCRIPT_PATH: "reload.js", f"/{SERVICE_WORKER}": SERVICE_WORKER}
HTML = "text/html; charset=utf-8"
NOT_BUILT = b"""<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,"><title>Not built yet</title>
<body style="margin:1rem;font-family:system-ui,sans-serif">
<h1>The site is not built yet</h1><p>It will appear here as soon as it is.</p></body></html>"""


@dataclass(frozen=True)
class State:
    """Replaced whole, so that a request never sees half of a change."""

    version: str
    options: Options | None = None  # None until a build has succeeded.
    report: Report = Report(0)  # noqa: RUF009 (it is frozen)
    error: str = ""

    @property
    def status(self) -> dict[str, object]:
        moved = self.report.comparison.extent if self.report.comparison else ""
        if self.report.misses:
            moved = f"{moved or 'nothing'}; {len(self.report.misses):,} off target"
        return {"version": self.version, "built": bool(self.options), "error": self.error, "moved": moved}


class Preview(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, scratch: Path, port: int, since: Path | None = None) -> None:
        self.state = State(token_hex(8))
        self.site, self._copy = scratch / "site", scratch / "baseline"
        self.baseline = since  # What every build is compared with. Without one, the first good build becomes it.
        self.building = threading.Lock()
        try:
            super().__init__((LOOPBACK, port), partial(_Handler, directory=str(self.site)))
        except (OSError, OverflowError) as error:
            raise OddsbookError(f"cannot listen on port {port} ({error}). Choose another with --port.") from error

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.server_port}/"

    @property
    def report_url(self) -> str:
        return self.url + REPORT_PATH.lstrip("/")

    def succeeded(self, report: Report, options: Options) -> None:
        if report.comparison:
            report = replace(report, comparison=replace(report.comparison, baseline=BASELINE))
        version = token_hex(8) if report.written or report.removed else self.state.version
        self.state = State(version, options, report)
        if not self.baseline:
            self.reset_baseline()

    def reset_baseline(self) -> None:
        shutil.rmtree(self._copy, ignore_errors=True)
        self.baseline = shutil.copytree(self.site, self._copy)
        report = replace(self.state.report, comparison=Comparison(BASELINE))
        self.state = replace(self.state, version=token_hex(8), report=report)

    def failed(self, error: str) -> None:
        self.state = replace(self.state, error=error)


class _Handler(SimpleHTTPRequestHandler):
    server: Preview

    def do_GET(self) -> None:
        path, state = urlsplit(self.path).path, self.server.state
        if path == STATUS_PATH:
            self._send(json.dumps(state.status).encode(), "application/json")
        elif path in SCRIPTS:
            self._send((browser_folder() / "preview" / SCRIPTS[path]).read_bytes(), "text/javascript")
        elif not state.options:
            self._send_page(NOT_BUILT, state)
        elif path == REPORT_PATH:
            page = report_page(state.report, state.options, root="/", reset=f"{RESET_PATH}?{state.version}")
            self._send_page(page.encode(), state)
        elif path == REPORT_FILE_PATH:
            self._send(report_page(state.report, state.options).encode(), HTML)
        else:
            self._send_from_site(path, state)

    def do_POST(self) -> None:
        """The address names the version, so only a reader of the latest report can reset the baseline."""
        with self.server.building:
            if self.server.state.options and self.path == f"{RESET_PATH}?{self.server.state.version}":
                self.server.reset_baseline()
        self.send_response(HTTPStatus.SEE_OTHER)
        self.send_header("Location", REPORT_PATH)
        self.end_headers()

    def _send_from_site(self, path: str, state: State) -> None:
        names = [f"{path}index.html"] if path.endswith("/") else [path, f"{path}.html"]
        file = next((file for name in names if _exists(file := Path(self.translate_path(name)))), None)
        if file is None:
            page = Path(self.directory, NO_SUCH_PAGE).read_bytes().replace(b'="../', b'="/')
            self._send_page(page, state, HTTPStatus.NOT_FOUND)
        elif file.suffix == ".html":
            self._send_page(file.read_bytes(), state)
        else:
            del self.headers["If-Modified-Since"]
            super().do_GET()  # It sends a folder on to the address with a slash.

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # A reloading page drops its requests.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests would bury the report of what changed."""

    def _send_page(self, page: bytes, state: State, status: HTTPStatus = HTTPStatus.OK) -> None:
        """The script is added here, on the way out, so that it never reaches a built file."""
        script = f'<script src="{SCRIPT_PATH}" data-version="{state.version}"></script>'.encode()
        before, end, after = page.rpartition(b"</body>")
        self._send(before + script + end + after if end else page + script, HTML, status)

    def _send(self, body: bytes, content_type: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def _exists(file: Path) -> bool:
    with suppress(OSError):  # A name can be too long to ask about.
        return file.exists()
    return False
