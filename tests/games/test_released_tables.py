"""Spreadsheets may link to the games' CSV files."""

from pathlib import Path

from tests.project import read_csv

# The name and then the columns of each games CSV in format 1's release.
RELEASED = read_csv(Path(__file__).with_name("released_game_columns.csv"))


def test_released_pages_and_tables_keep_their_addresses_and_columns(site):
    assert [[name, *read_csv(site / f"games/{name}.csv")[0]] for name, *_ in RELEASED] == RELEASED
    assert all((site / f"games/{name.partition('.')[0]}.html").exists() for name, *_ in RELEASED)
