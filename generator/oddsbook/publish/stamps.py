"""Lets a page tell its own build's scripts from another's. ui/scripts.js has the other side.

A hash of the whole site in every page would rewrite them all after any edit. So each page and each script carries
a hash of itself alone, its stamp, and one small index lists the stamps of a build. A page belongs to a build whose
index lists it, and uses only scripts that have the stamps listed there. A CSV has no room for a stamp, so its
page carries its checksum.
"""

import zlib
from collections.abc import Mapping
from html import escape

from oddsbook.pages.assets.data import data_file
from oddsbook.pages.job import Job
from oddsbook.publish.cache import BUILD_INDEX, Record, digest

BUNDLE = "static/oddsbook.js"
STAMP_LENGTH = 10


def stamped(job: Job, files: Mapping[str, bytes]) -> tuple[dict[str, bytes], dict[str, str]]:
    """A job's files with their stamps put in, and those stamps by path."""
    marked, stamps = dict(files), {}
    data_scripts = [path for path in files if path.startswith("data/") and path.endswith(".js")]
    checksums = " ".join(str(zlib.crc32(data)) for path, data in files.items() if path.endswith(".csv"))
    for path, data in files.items():
        if path in data_scripts or path == BUNDLE:
            stamps[path] = _stamp(data)
            # Last, so that a script which is cut short has none.
            marked[path] += f'globalThis.oddsbookStamp = "{stamps[path]}";\n'.encode()
        elif job.entry and path == job.path:
            stamps[path] = _stamp(data + checksums.encode())
            marked[path] = _stamped_page(data, stamps[path], data_scripts, checksums)
    return marked, stamps


def build_name(records: Mapping[str, Record]) -> str:
    """Changes when any file does."""
    return _stamp(repr(sorted(each for record in records.values() for each in record.files.items())).encode())


def build_index(records: Mapping[str, Record], build: str) -> bytes:
    stamps = dict(sorted(each for record in records.values() for each in record.stamps.items()))
    index = {
        "build": build,
        "pages": " ".join(stamp for path, stamp in stamps.items() if not path.endswith(".js")),
        "scripts": {path: stamp for path, stamp in stamps.items() if path.endswith(".js")},
    }
    return data_file("build", index)[BUILD_INDEX]


def _stamp(data: bytes) -> str:
    return digest(data)[:STAMP_LENGTH]


def _stamped_page(page: bytes, stamp: str, own_data: list[str], checksums: str) -> bytes:
    """Added here and not by the layout, because a site may have a layout of its own."""
    own = escape(" ".join(own_data))
    tag = f'<meta name="oddsbook-stamp" content="{stamp}" data-own="{own}" data-csv="{checksums}">\n'
    head, end_of_head, body = page.partition(b"</head>")
    return head + tag.encode() + end_of_head + body
