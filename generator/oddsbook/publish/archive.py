"""The site as one zip file."""

import io
import os
import zipfile
from collections.abc import Callable, Collection
from pathlib import Path

from oddsbook.errors import OddsbookError

TIMESTAMP = (1980, 1, 1, 0, 0, 0)  # The earliest that zip allows; a fixed one keeps archives identical.
UNIX = 3  # Whichever system writes it.


def check_archive(file: Path, site: Path) -> None:
    """Refuse a name that would replace something other than an archive."""
    taken = file.is_file() and file.stat().st_size
    if file.is_dir() or (file.suffix.lower() != ".zip" and (taken or file.resolve().is_relative_to(site.resolve()))):
        raise OddsbookError(
            f"{file} could be something else. Give --zip a name that ends in .zip, such as oddsbook.zip."
        )


def archive_bytes(names: Collection[str], read: Callable[[str], bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in sorted(names):
            member = zipfile.ZipInfo(name, TIMESTAMP)
            member.create_system, member.external_attr = UNIX, 0o100644 << 16
            archive.writestr(member, read(name), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def write_whole(file: Path, data: bytes) -> None:
    """An older file stays until the new one is whole."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".{file.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(data)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
