"""A static host on loopback that can be slow, cut off, or halfway through an upload."""

import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Host(ThreadingHTTPServer):
    """Serves a site under a sub-path. A test changes its attributes as it goes."""

    request_queue_size = 64

    def __init__(self, site, top="/odds/"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site, self.top = site, top
        self.instead = lambda path: None  # Gives a file to send in place of the site's.
        self.cuts = lambda path: False  # Whether the connection drops halfway through a file.
        self.is_down = False
        self.latency = 0
        self.max_age = 0
        self.sent = []  # Each file that went out whole, with its size.
        self.address = f"http://127.0.0.1:{self.server_port}{top}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Browsers drop requests."""

    def packs_sent(self):
        return [(path, size) for path, size in self.sent if path.endswith(".pack")]


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        if host.is_down:
            return
        time.sleep(host.latency)
        path = urlsplit(self.path).path.removeprefix(host.top)
        path += "index.html" if path == "" or path.endswith("/") else ""
        file = host.instead(path) or host.site / path.lstrip("/")
        if not file.is_file():
            self.send_error(404)
            return
        data = file.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", f"max-age={host.max_age}")
        self.end_headers()
        if host.cuts(path):
            self.wfile.write(data[: len(data) // 2])
        else:
            host.sent.append((path, len(data)))
            self.wfile.write(data)

    def do_HEAD(self):
        if not self.server.is_down:
            self.send_response(200 if (self.server.site / self.path.removeprefix(self.server.top)).is_file() else 404)
            self.end_headers()

    def log_message(self, *_):
        pass
