"""What `set` changes."""

from typing import NamedTuple

from oddsbook.anydice.errors import refusal
from oddsbook.anydice.values import Value, summed
from oddsbook.errors import quoted

ORDERS = ("highest first", "lowest first")


class Settings(NamedTuple):
    highest_first: bool = True
    explode_depth: int = 2
    function_depth: int = 10


def changed(settings: Settings, name: str, value: Value | str) -> Settings:
    if name == "position order":
        if value not in ORDERS:
            raise refusal("bad_order")
        return settings._replace(highest_first=value == ORDERS[0])
    if name not in ("explode depth", "maximum function depth"):
        raise refusal("no_setting", name=quoted(name))
    depth = value if isinstance(value, str) else summed(value)
    if not isinstance(depth, int) or depth < 1:
        raise refusal("bad_depth", name=quoted(name))
    if name == "explode depth":
        return settings._replace(explode_depth=depth)
    return settings._replace(function_depth=depth)
