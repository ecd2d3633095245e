"""Settings and fixtures for every test."""

import pytest
from hypothesis import HealthCheck, settings

from oddsbook.cli.main import main

# The same examples on every run, and no verdict that depends on the speed of the machine.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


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
