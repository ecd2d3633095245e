"""Tables for the browser, as scripts: a page opened from a folder cannot fetch, but can load a script."""

import json

from oddsbook.counting.distribution import Distribution
from oddsbook.display.numbers import digits
from oddsbook.pages.blocks import Body


def as_json(value: object) -> str:
    """Compact, ASCII, and safe inside a script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def data_file(name: str, value: object) -> dict[str, bytes]:
    return {f"data/{name}.js": f"oddsbookData({as_json(name)},{as_json(value)});\n".encode()}


def data_body(name: str, value: object) -> Body:
    return Body(files=data_file(name, value))


def packed(odds: Distribution) -> dict[str, list[str]]:
    """Exact values travel as strings, for BigInt."""
    return {"outcomes": list(map(str, odds.outcomes)), "ways": list(map(digits, odds.ways.values()))}
