"""What each job made last time. Losing it only costs time."""

import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from oddsbook.pages.naming import Naming

# It changes with every other file, so its record stands for the whole site.
BUILD_INDEX = "data/build.js"


class Record(NamedTuple):
    fingerprint: str
    files: dict[str, str]  # Hashes, by path.
    naming: Naming
    stamps: dict[str, str]  # By path. See stamps.py.
    misses: Sequence[str] = ()  # The figures that are outside their targets.


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def read_cache(file: Path) -> dict[str, Record]:
    """Nothing, unless the file is whole: gzip checks that."""
    try:
        return {path: Record(*fields) for path, fields in json.loads(gzip.decompress(file.read_bytes())).items()}
    except (OSError, EOFError, zlib.error, ValueError, TypeError):
        return {}


def cache_bytes(records: Mapping[str, Record]) -> bytes:
    return gzipped(json.dumps(dict(sorted(records.items()))).encode(), level=1)


def gzipped(data: bytes, level: int) -> bytes:
    """gzip.compress writes a byte for the system, which differs between versions of Python. GzipFile does not."""
    with gzip.GzipFile(fileobj=(buffer := io.BytesIO()), mode="wb", compresslevel=level, mtime=0) as file:
        file.write(data)
    return buffer.getvalue()
