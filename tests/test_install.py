"""Installed outside the checkout, Oddsbook has all that it needs, and builds the same site."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.project import files_in, published

CHECKOUT = Path(__file__).parent.parent


def run(*command, cwd=None):
    done = subprocess.run([str(part) for part in command], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree as a git repository of its own, so that uncommitted work is tested too."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    copy = tmp_path / "repository"
    shutil.copytree(CHECKOUT, copy, ignore=shutil.ignore_patterns(".*", "site", "__pycache__", "tests"))
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-qm", "Copy", cwd=copy)
    return copy


def test_a_wheel_works_in_an_empty_folder(tmp_path, repository, small_site):
    """The wheel is made from a git address, so one build covers both ways to install."""
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    scripts = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    run(sys.executable, "-m", "uv", "pip", "install", "--python", tmp_path / "venv", f"git+{repository.as_uri()}")
    repository.rename(tmp_path / "gone")

    oddsbook = scripts / "oddsbook"
    (empty := tmp_path / "empty").mkdir()
    assert "56.76%" in run(oddsbook, "risk", "battle", "10", "10", cwd=empty)
    run(oddsbook, "init", ".", cwd=empty)
    assert files_in(empty / "content") == files_in(CHECKOUT / "content")
    run(oddsbook, "build", "--content", small_site.parent / "content", cwd=empty)
    assert published(empty / "site") == published(small_site)


def test_a_build_with_no_content_folder_is_of_the_bundled_content(ask, site):
    shutil.copytree(site, "site")
    status, _, messages = ask("build")
    assert status == 0 and "0 computed, 0 files written, 0 removed" in messages
