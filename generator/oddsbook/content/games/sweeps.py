"""A `for` at the end of an odds block's roll is one of its parameters."""

import re
from typing import Any

from oddsbook.content.games.parameters import RANGE
from oddsbook.language.syntax.sweep import is_a_need

LAST_FOR = re.compile(rf"\sfor\s+([a-z_]\w*)\s+in\s+(?:\{{([-0-9, ]+)\}}|({RANGE.pattern}))\s*$", re.IGNORECASE)


def with_sweeps_as_parameters(keys: dict[str, Any]) -> dict[str, Any]:
    """The block's keys, as if they had been written so. It is drawn, unless it says otherwise."""
    swept: dict[str, object] = {}

    def unswept(roll: object) -> object:
        if not isinstance(roll, str) or is_a_need(roll) or not (found := LAST_FOR.search(roll)):
            return roll
        name, listed, stretch = found.group(1, 2, 3)
        inner = unswept(roll[: found.start()])
        swept[name] = stretch or listed.split(",")
        return f"let {name} = ${name} in {inner}"

    written, own = keys.get("roll"), keys.get("parameters", {})
    roll = {label: unswept(each) for label, each in written.items()} if isinstance(written, dict) else unswept(written)
    if not swept or not isinstance(own, dict):
        return keys
    parameters = own | swept
    is_grid = len(parameters) == 2 and isinstance(roll, str) and "bands" not in keys
    chart = ("heatmap" if is_grid else "curve") if keys.get("chart", True) is True else keys["chart"]
    return {**keys, "roll": roll, "parameters": parameters, "chart": chart}
