"""Peak resident memory, from Linux's /proc."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path


def peak_bytes(process):
    """0 for a process that has ended."""
    with suppress(OSError):
        for line in Path(f"/proc/{process}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                return int(line.split()[1]) * 1024
    return 0


def family(process):
    """A process and all its descendants."""
    children = defaultdict(list)
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            parent = stat.read_text().rpartition(")")[2].split()[1]
            children[int(parent)].append(int(stat.parent.name))
    members = [process]
    for member in members:
        members += children[member]
    return members
