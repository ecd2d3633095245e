"""The reader's words and messages. They are data, so that the browser has the same."""

from pathlib import Path
from string import Template
from typing import Any

from oddsbook.language import wording

FILES = ("tokens", "words", "messages")


def data(name: str) -> dict[str, Any]:
    return wording.data(name, Path(__file__).parent)


def message(key: str, /, **values: object) -> str:
    return Template(data("messages")[key]).substitute(values)


def notation(key: str, /, **values: object) -> str:
    return Template(data("words")["notation"][key]).substitute(values)


def labelled(key: str, name: str, **values: str) -> str:
    """The label of one of an action's rolls."""
    return message(f"label_{key}", name=f"{name} " if name else "", **values)
