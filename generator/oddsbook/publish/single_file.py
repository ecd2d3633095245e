"""A small site as one HTML file, to send to playtesters. The browser's single-file/open.js has the other side.

It holds each file of the site, gzipped. A chat's own viewer may run no script, so it also holds the pages as plain
HTML, one after another.
"""

import posixpath
import re
from base64 import b64encode
from collections.abc import Callable, Collection, Mapping
from html import unescape
from mimetypes import MimeTypes
from urllib.parse import unquote

from oddsbook import limits
from oddsbook.pages.assets.data import as_json
from oddsbook.pages.assets.offline import NO_SUCH_PAGE, SERVICE_WORKER
from oddsbook.publish.cache import gzipped
from oddsbook.sources import MANUAL_PAGES, browser_folder, named_text

COMPRESSION = 6
HOME, STYLES = "index.html", "static/oddsbook.css"
ONLY_FOR_A_HOST = re.compile(rf"offline/.*|.*\.zip|404\.html|sitemap\.xml|site\.webmanifest|{SERVICE_WORKER}")
NEED_A_SCRIPT = ("lookup.html", "offline.html")
# Python's own list, which unlike the system's is the same everywhere, less what differs between its versions.
TYPES = {**MimeTypes().types_map[True], ".js": "text/javascript", ".webp": "image/webp"}
MAIN = re.compile(r"<main\b[^>]*>(.*)</main>", re.DOTALL)
NOT_PLAIN = re.compile(r'<(script|noscript)\b.*?</\1>|<a class="csv".*?</a>', re.DOTALL)
ADDRESS = re.compile(r' (id|href|src)="([^"]*)"(?=[^<>]*>)')
ELSEWHERE = re.compile(r"//|[a-zA-Z][\w+.-]*:")
PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<script>
{script}</script>
<style>
{styles}
.needs-script {{ display: none !important; }}
main > article + article {{ margin-top: 3rem; padding-top: 1.5rem; border-top: 3px double var(--rule); }}
</style>
</head>
<body class="page">
<main>
<p class="refusal">This viewer shows only the text and the tables. For the calculators, the charts and the lookup box,
open this file in a web browser.</p>
{pages}
</main>
<script type="application/json" id="files">{files}</script>
</body>
</html>
"""


def single_file(names: Collection[str], read: Callable[[str], bytes]) -> bytes:
    files = {name: read(name) for name in sorted(names) if name == NO_SUCH_PAGE or not ONLY_FOR_A_HOST.fullmatch(name)}
    packed, length = {}, 0
    plain = _plain_pages(files)
    for name, data in files.items():
        packed[name] = (_type_of(name), b64encode(gzipped(data, COMPRESSION)).decode())
        length += len(packed[name][1])
        limits.SINGLE_FILE.check((len(plain) + length) / 1e6, "the site")
    home = files[HOME].decode()
    return PAGE.format(
        language=_found(r'<html lang="([^"]*)"', home) or "en",
        title=_found(r"<title>([^<]*)", home),
        script=named_text(browser_folder() / "single-file/open.js"),
        styles=files[STYLES].decode().replace("</", r"<\/"),
        pages=plain,
        files=as_json(packed),
    ).encode()


def _plain_pages(files: Mapping[str, bytes]) -> str:
    """The home page first. The manual is about typing questions, which this viewer cannot do."""
    left_out = {*NEED_A_SCRIPT, *(name.replace(".md", ".html") for name in MANUAL_PAGES)}
    in_order = sorted((name for name in files if name.endswith(".html")), key=lambda name: name != HOME)
    pages = dict.fromkeys(name for name in in_order if name not in left_out)
    return "\n".join(f'<article id="{page}">{_plain(page, pages, files)}</article>' for page in pages)


def _plain(page: str, pages: Collection[str], files: Mapping[str, bytes]) -> str:
    """Its anchors get its path before them, to be its own, and its pictures go into it."""

    def redirected(found: re.Match[str]) -> str:
        attribute, address = found.groups()
        if attribute == "id":
            return f' id="{page}:{address}"'
        if ELSEWHERE.match(address):
            return found[0]
        relative, _, anchor = address.partition("#")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(unescape(relative))))
        path = path if relative else page
        if attribute == "src" and path in files:
            return f' src="data:{_type_of(path)};base64,{b64encode(files[path]).decode()}"'
        if path not in pages:
            return ""
        return f' href="#{path}:{anchor}"' if anchor and "=" not in anchor else f' href="#{path}"'

    return ADDRESS.sub(redirected, NOT_PLAIN.sub("", _found(MAIN, files[page].decode())))


def _type_of(path: str) -> str:
    return TYPES.get(posixpath.splitext(path)[1], "application/octet-stream")


def _found(pattern: str | re.Pattern[str], html: str) -> str:
    return found[1] if (found := re.search(pattern, html)) else ""
