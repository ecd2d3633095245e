"""What the report of changes calls a page and its figures, where the page's own words will not do."""

from typing import TypedDict


class Naming(TypedDict, total=False):
    subject: str
    headline: str
    cells: dict[str, str]  # A template such as "{row} v {column}", by the table's title.
