"""Serves a built site on loopback, and tells open pages when to reload or to show an error."""

import json
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from secrets import token_hex
from typing import Any
from urllib.parse import urlsplit

from oddsbook.errors import OddsbookError
from oddsbook.sources import bundled

LOOPBACK = "127.0.0.1"
STATUS_PATH, SCRIPT_PATH = "/.preview/status", "/.preview/reload.js"
NO_PAGE = b'<!doctype html><title>No such page</title><body>There is no such page. <a href="/">Home</a></body>'


class Preview(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, site: Path, port: int) -> None:
        self.version = token_hex(8)
        self.error = ""
        try:
            super().__init__((LOOPBACK, port), partial(_Handler, directory=str(site)))
        except (OSError, OverflowError) as error:
            raise OddsbookError(f"cannot listen on port {port} ({error}). Choose another with --port.") from error

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.server_port}/"

    def succeeded(self, changed: bool) -> None:
        self.error = ""
        if changed:
            self.version = token_hex(8)


class _Handler(SimpleHTTPRequestHandler):
    server: Preview

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        version = self.server.version
        file = Path(self.translate_path(path + "index.html" * path.endswith("/")))
        if path == STATUS_PATH:
            self._send(json.dumps({"version": version, "error": self.server.error}).encode(), "application/json")
        elif path == SCRIPT_PATH:
            self._send((bundled("templates") / "preview.js").read_bytes(), "text/javascript")
        elif file.suffix == ".html":
            # The script is added here, on the way out, so that it never reaches a built file.
            script = f'<script src="{SCRIPT_PATH}" data-version="{version}"></script>'.encode()
            page, status = (file.read_bytes(), HTTPStatus.OK) if file.is_file() else (NO_PAGE, HTTPStatus.NOT_FOUND)
            before, end, after = page.rpartition(b"</body>")
            self._send(before + script + end + after if end else page + script, "text/html; charset=utf-8", status)
        else:
            del self.headers["If-Modified-Since"]
            super().do_GET()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # A reloading page drops its requests.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests would bury the report of what changed."""

    def _send(self, body: bytes, content_type: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
