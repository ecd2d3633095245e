"""The site again, in a few large pieces, for a browser to save. The browser's saved/ has the other side.

A pack is gzip of a line of JSON, which gives each file's path and length, and then those files. It holds a run of
the site's sorted paths, and is named after its hash.
"""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import groupby

from oddsbook.publish.cache import Record, digest, gzipped
from oddsbook.publish.folder import OutputFolder

PACK_LIST = "offline/packs.json"
USUAL_BYTES = 600_000  # Before compression. Smaller packs mean more requests, and larger ones larger updates.
COMPRESSION = 5  # The next takes a quarter longer, to save a hundredth.


def pack_records(
    folder: OutputFolder, site: Mapping[str, Record], build: str, reusable: Mapping[str, Record], threads: int
) -> dict[str, Record]:
    """Stage the packs whose files have changed, and the list of them all."""
    hashes = {path: hashed for record in site.values() for path, hashed in record.files.items()}
    runs = {f"offline/{run[0]}.pack": run for run in _runs({path: folder.size(path) for path in hashes})}
    fingerprints = {key: digest(repr([(path, hashes[path]) for path in run]).encode()) for key, run in runs.items()}
    records = {
        key: record
        for key, record in reusable.items()
        if record.fingerprint == fingerprints.get(key) and folder.holds_all(record)
    }
    stale = [key for key in runs if key not in records]
    with ThreadPoolExecutor(threads) as pool:
        for key, pack in zip(stale, pool.map(partial(_pack, folder), (runs[key] for key in stale))):
            path = f"offline/{digest(pack)}.pack"
            records[key] = Record(fingerprints[key], {path: folder.stage(path, pack)}, {}, {})
    packs = [
        {"from": run[0], "hash": hashed, "bytes": folder.size(path)}
        for key, run in runs.items()
        for path, hashed in records[key].files.items()
    ]
    listing = json.dumps({"build": build, "packs": packs}, separators=(",", ":")).encode()
    return {**records, PACK_LIST: Record("", {PACK_LIST: folder.stage(PACK_LIST, listing)}, {}, {})}


def _runs(sizes: Mapping[str, int]) -> Iterator[list[str]]:
    """Whether a run ends at a file depends on that file alone, so a change leaves the other packs as they are."""
    in_order = sorted(sizes, key=lambda path: path.encode("utf-16-be"))  # As JavaScript compares strings.
    for _, paths in groupby(in_order, key=lambda path: "/" in path and path.partition("/")[0]):
        run: list[str] = []
        for path in paths:
            if run and sizes[path] > USUAL_BYTES:
                yield run
                run = []
            run.append(path)
            if zlib.crc32(path.encode()) % USUAL_BYTES < sizes[path]:
                yield run
                run = []
        if run:
            yield run


def _pack(folder: OutputFolder, paths: Sequence[str]) -> bytes:
    files = list(map(folder.read, paths))
    contents = json.dumps(list(zip(paths, map(len, files))), separators=(",", ":")).encode()
    return gzipped(b"".join([contents, b"\n", *files]), COMPRESSION)
