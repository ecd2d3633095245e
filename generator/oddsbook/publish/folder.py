"""The output folder. A manifest names our files, and no other file is ever replaced or removed.

New files wait in a staging folder until all of them exist, and are then renamed into place. The manifest is
widened before the first rename and narrowed after the last, so a build killed at any point leaves only whole
files, all of them listed, for the next build to put right.
"""

import errno
import os
import re
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from oddsbook.errors import OddsbookError
from oddsbook.publish.cache import BUILD_INDEX, Record, cache_bytes, digest, read_cache

STATE = ".oddsbook"
MANIFEST_TITLE = "# The files that Oddsbook wrote here, and may replace or remove. Checksum: "
GENERATOR_TAG = b'<meta name="generator" content="Oddsbook">'
OUR_KIND_OF_PATH = re.compile(r"[^./\\:][^/\\:]*(/[^./\\:][^/\\:]*)*")  # Relative, with no dotfile and no "..".
SYSTEM_FILES = ("thumbs.db", "desktop.ini")


class OutputFolder:
    """Use it through `claimed`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._state, self._staging = path / STATE, path / STATE / "staging"
        self.cache = read_cache(self._state / "cache")
        cached = _files(self.cache)
        listed = _read_manifest(self._state / "manifest")
        # With both lists lost, the files at our own paths are taken to be ours, and all others are left alone.
        self._lists_lost = listed is None and not cached
        self.owned = {name for name in (cached if listed is None else listed) if OUR_KIND_OF_PATH.fullmatch(name)}
        if self._lists_lost:  # A pack is named after its hash, so no later one would replace it.
            self.owned = {f"offline/{file.name}" for file in path.glob(f"offline/{'[0-9a-f]' * 32}.pack")}
        self._staged: dict[str, Path] = {}
        self._plain_folders = {""}

    def is_built_from(self, inputs: str) -> bool:
        """Whether the last build had these very inputs, and everything is as it left it."""
        return (
            BUILD_INDEX in self.cache
            and self.cache[BUILD_INDEX].fingerprint == inputs
            and self.holds(f"{STATE}/manifest", digest(_manifest(_files(self.cache))))
            and all(map(self.holds_all, self.cache.values()))
        )

    def holds_all(self, record: Record) -> bool:
        return all(self.holds(name, hashed) for name, hashed in record.files.items())

    def holds(self, name: str, expected: str) -> bool:
        """Whether the file is there, with this hash."""
        try:
            with open(f"{self.path}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 (a Path for each is slow)
                return digest(file.read()) == expected
        except OSError:
            return False

    def stage(self, name: str, data: bytes) -> str:
        """Get a file ready, unless it is already in place. Returns its hash."""
        if not self.holds(name, hashed := digest(data)):
            self._check_free(name)
            self._staged[name] = self._write_aside(str(len(self._staged)), data)
        return hashed

    def read(self, name: str) -> bytes:
        """A file as it will be once committed."""
        return (self._staged.get(name) or self.path / name).read_bytes()

    def size(self, name: str) -> int:
        return os.path.getsize(self._staged.get(name) or f"{self.path}/{name}")  # noqa: PTH202 (as in holds)

    def commit(self, records: Mapping[str, Record]) -> tuple[int, int]:
        """Make the folder hold exactly these records' files. Returns how many were written and removed."""
        names = _files(records)
        stale, self.owned = sorted(self.owned - names), names
        self._check_writable([*self._staged, *stale])
        # Everything that needs disk space comes first, so that a full disk leaves the site as it was.
        state = {"manifest": _manifest(names), "cache": cache_bytes(records)}
        ready = {
            name: self._write_aside(name, data)
            for name, data in state.items()
            if not self.holds(f"{STATE}/{name}", digest(data))
        }
        if self._staged:
            self._write_aside("wider", _manifest({*names, *stale})).replace(self._state / "manifest")
            ready["manifest"] = self._write_aside("manifest", state["manifest"])
        for folder in sorted({(self.path / name).parent for name in self._staged}):
            folder.mkdir(parents=True, exist_ok=True)
        for name, file in self._staged.items():
            try:
                file.replace(self.path / name)
            except OSError as error:
                error.filename = str(self.path / name)  # It would name the staged file, which is not at fault.
                raise
        removed = sum(map(self._remove, stale))
        for name, file in ready.items():
            file.replace(self._state / name)
        written, self._staged, self.cache = len(self._staged), {}, dict(records)
        return written, removed

    def clear_staging(self) -> None:
        shutil.rmtree(self._staging, ignore_errors=True)

    def _write_aside(self, name: str, data: bytes) -> Path:
        self._staging.mkdir(exist_ok=True)
        (file := self._staging / name).write_bytes(data)
        return file

    def _check_writable(self, names: Collection[str]) -> None:
        """Before the first rename, because one that failed halfway would leave two builds' pages together."""
        for name in sorted({name.rpartition("/")[0] for name in names}):
            folder = self.path / name
            nearest = next(each for each in (folder, *folder.parents) if os.path.isdir(each))  # noqa: PTH112 (never raises)
            if not os.access(nearest, os.W_OK | os.X_OK):
                raise OSError(errno.EACCES, "this folder is read-only, so the site was left as it was", str(nearest))

    def _check_free(self, name: str) -> None:
        target = self.path / name
        ours = (name in self.owned or self._lists_lost) and not target.is_dir()
        if obstacle := self._obstacle_above(name) or (target if os.path.lexists(target) and not ours else None):
            raise OddsbookError(
                f"{obstacle} is in the way of {name}, and Oddsbook did not write it. "
                "Move or rename it, then build again."
            )

    def _obstacle_above(self, name: str) -> Path | None:
        """A file or a link where a folder should be. A link could lead outside the output folder."""
        folder = name.rpartition("/")[0]
        if folder in self._plain_folders:
            return None
        path = self.path / folder
        obstacle = self._obstacle_above(folder) or (path if path.is_symlink() or path.is_file() else None)
        if not obstacle:
            self._plain_folders.add(folder)
        return obstacle

    def _remove(self, name: str) -> bool:
        target = self.path / name
        if self._obstacle_above(name) or target.is_dir():
            return False
        existed = os.path.lexists(target)
        target.unlink(missing_ok=True)
        with suppress(OSError):
            for folder in Path(name).parents[:-1]:
                (self.path / folder).rmdir()
        return existed


@contextmanager
def claimed(path: Path, say: Callable[[str], None]) -> Iterator[OutputFolder]:
    """The folder, locked against other builds. It must be empty, or already ours."""
    state = path / STATE
    if path.exists() and not path.is_dir():
        raise OddsbookError(f"{path} is a file, not a folder. Choose another --out.")
    if state.is_symlink() or state.is_file():
        raise OddsbookError(f"{state} should be a plain folder. Remove it, then build again.")
    strangers = sorted(each.name for each in path.glob("*") if _is_visible(each.name))
    if strangers and not _is_ours(path):
        raise OddsbookError(
            f"{path} is not empty (it holds {strangers[0]}), and is not a site that Oddsbook built. "
            "Choose a new or empty folder with --out."
        )
    state.mkdir(parents=True, exist_ok=True)
    lock = FileLock(state / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for another build of {path} to finish.")
        lock.acquire()
    try:
        folder = OutputFolder(path)
        folder.clear_staging()
        try:
            yield folder
        except OSError as error:
            if error.errno:
                error.filename = error.filename or str(path)  # A failed write does not say where.
            raise
        finally:
            folder.clear_staging()
    finally:
        lock.release()


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in SYSTEM_FILES


def has_state(path: Path) -> bool:
    return (path / STATE / "manifest").exists() or (path / STATE / "cache").exists()


def _is_ours(path: Path) -> bool:
    home = path / "index.html"
    return has_state(path) or (home.is_file() and GENERATOR_TAG in home.read_bytes())


def _files(records: Mapping[str, Record]) -> set[str]:
    return {name for record in records.values() for name in record.files}


def _manifest(names: Collection[str]) -> bytes:
    listing = "".join(f"{name}\n" for name in sorted(names))
    return f"{MANIFEST_TITLE}{digest(listing.encode())}\n{listing}".encode()


def _read_manifest(file: Path) -> set[str] | None:
    """None if it is missing or damaged."""
    try:
        text = file.read_text("utf-8")
    except (OSError, ValueError):
        return None
    names = set(text.splitlines()[1:])
    return names if _manifest(names).decode() == text else None
