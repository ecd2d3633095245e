"""What each job made last time. Losing it only costs time."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

# It changes with every other file, so its record stands for the whole site.
BUILD_INDEX = "data/build.js"
FORMAT = b"3"  # It goes into the checksum, so a cache in any other format is not read.


class Record(NamedTuple):
    fingerprint: str
    files: dict[str, str]  # Hashes, by path.
    figures: dict[str, str]  # By table, its cells as JSON, which is read only if it has changed.
    stamps: dict[str, str]  # By path. See stamps.py.


def packed(figures: Mapping[str, Mapping[str, str]]) -> dict[str, str]:
    return {table: json.dumps(cells, separators=(",", ":")) for table, cells in figures.items()}


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def read_cache(file: Path) -> dict[str, Record]:
    """Nothing, unless the file is whole: its first line is the hash of the rest."""
    try:
        checksum, _, data = file.read_bytes().partition(b"\n")
        if checksum.strip().decode() == digest(FORMAT + data):
            index, *lines = data.decode().split("\n")
            cells = iter(lines)
            return {
                path: Record(fingerprint, files, dict(zip(tables, cells)), stamps)
                for path, fingerprint, files, tables, stamps in json.loads(index)
            }
    except (OSError, ValueError, TypeError):
        pass
    return {}


def cache_bytes(records: Mapping[str, Record]) -> bytes:
    """A line for the records, then one for each table's cells. Those are most of the file, and are only copied."""
    in_order = sorted(records.items())
    index = [(path, each.fingerprint, each.files, list(each.figures), each.stamps) for path, each in in_order]
    cells = [line for _, each in in_order for line in each.figures.values()]
    data = "\n".join([json.dumps(index, separators=(",", ":")), *cells]).encode()
    return digest(FORMAT + data).encode() + b"\n" + data
