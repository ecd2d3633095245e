"""site.toml: the format version, and what is said on every page."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from oddsbook.content.fields import Table, Text, Whole, whole_number
from oddsbook.content.source import Problems, Toml
from oddsbook.errors import OddsbookError, quoted

FORMAT = 1


@dataclass(frozen=True)
class Site:
    title: str = "Oddsbook"
    description: str = "Exact odds for the tabletop."
    base_url: str = ""
    examples: tuple[str, ...] = ()


def site_address(text: str) -> str:
    """The published address, ending in a slash."""
    if text and not re.fullmatch(r"https?://[^\s/?#<>\"'\\]+(/[^\s?#<>\"\\]*)?", text, re.IGNORECASE):
        raise OddsbookError(f"{quoted(text)} is not a site's address. Write it as https://example.org/odds/.")
    return text and text.rstrip("/") + "/"


def _check_format(version: int) -> None:
    if version > FORMAT:
        raise OddsbookError(
            f"this content has format {version}, which is newer than this Oddsbook's format {FORMAT}. Upgrade Oddsbook."
        )
    if version < 1:
        raise OddsbookError(f"there is no format {version}. Write format = {FORMAT}.")


class SiteFile(Table):
    format: Whole = FORMAT
    title: Text = Site.title
    description: Text = Site.description
    base_url: Annotated[Text, AfterValidator(site_address)] = ""
    examples: list[Text] = []


def read_site(toml: Toml) -> Site:
    if toml.data is None:
        return Site()
    # Under another format, every other complaint would be noise.
    alone = Problems()
    with alone.at(toml.place("format")):
        _check_format(whole_number(toml.data.get("format", FORMAT)))
    alone.refuse_if_any()
    file = toml.read(SiteFile, toml.data) or SiteFile()
    return Site(file.title or Site.title, file.description or Site.description, file.base_url, tuple(file.examples))
