"""Finds the content, templates and docs that ship with Oddsbook."""

from pathlib import Path

PACKAGE = Path(__file__).parent


def bundled(folder: str) -> Path:
    """A wheel carries these folders inside the package; a checkout has them at its top."""
    installed = PACKAGE / "data" / folder
    return installed if installed.is_dir() else PACKAGE.parent.parent / folder
