"""The language's messages, readings and built-in functions. They are data, so that the browser has the same."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

SLOT = re.compile(r"\$([a-z]+)")


@cache
def data(name: str, folder: Path = Path(__file__).parent) -> dict[str, Any]:
    return tomllib.loads((folder / f"{name}.toml").read_text("utf-8"))


def filled(template: str, **values: object) -> str:
    return SLOT.sub(lambda slot: str(values[slot[1]]), template)


def message(key: str, /, **values: object) -> str:
    return filled(data("messages")[key], **values)


def words(key: str, /, **values: object) -> str:
    return filled(data("words")[key], **values)


FUNCTIONS: dict[str, dict[str, Any]] = data("functions")
