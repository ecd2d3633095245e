import pytest

from tests.project import read_csv


@pytest.fixture
def row(site):
    """Reads the figures in one row of a game's table, from its CSV."""

    def read(table, *labels):
        rows = read_csv(site / f"games/{table}.csv")
        (found,) = (each for each in rows if each[: len(labels)] == list(labels))
        return [float(value) for value in found[len(labels) :]]

    return read
