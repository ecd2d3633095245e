"""Settings and fixtures for every test."""

import os
import shutil
from functools import lru_cache

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from oddsbook.cli.main import main
from oddsbook.pages.assets import scripts
from oddsbook.publish import packs
from oddsbook.publish.build import build
from oddsbook.publish.options import Options, Watcher
from oddsbook.sources import bundled
from tests.project import Project

# The same examples on every run, and no verdict that depends on the speed of the machine.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def same_work_once():
    """Hundreds of builds link the same scripts and compress the same plotly, which is over a third of their time."""

    def by_sources(link):
        linked = lru_cache(maxsize=4)(lambda items: link(dict(items)))
        return lambda sources: linked(tuple(sources.items()))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(packs, "gzipped", lru_cache(maxsize=32)(packs.gzipped))
        patch.setattr(scripts, "page_script", by_sources(scripts.page_script))
        patch.setattr(scripts, "engine_script", by_sources(scripts.engine_script))
        yield


@pytest.fixture
def ask(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and gives its exit status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """Gives a folder by name, which `fill` has filled once for every test process. Tests only read it."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def folder(name, fill):
        with FileLock(shared / f"{name}.lock"):
            if not (done := shared / f"{name}.done").exists():
                fill(shared / name)
                done.touch()
        return shared / name

    return folder


@pytest.fixture(scope="session")
def site(shared_folder):
    """The default site, with its archive beside it. It is slow to build: use `small_site` where that will do."""
    return shared_folder(
        "site", lambda out: build(Options(bundled("content"), archive=out.with_suffix(".zip")), out, Watcher())
    )


@pytest.fixture(scope="session")
def small_site(shared_folder):
    """The site of an unedited `project`."""
    return shared_folder("small", lambda root: Project(root).build()) / "site"


@pytest.fixture
def project(tmp_path):
    """A small content folder with every kind of file, and somewhere to build it."""
    return Project(tmp_path)


@pytest.fixture
def built(project, small_site):
    """The `project`, as if after its first build."""
    shutil.copytree(small_site, project.out)
    return project


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nIn CI a skipped test is a failure.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
