"""The colours, fonts and plotly layout in templates/house-style.json, which the pages and their charts share."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import dist
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import BaseModel, ValidationError

from oddsbook.colours import Colour, as_hex, as_light_as, contrast, read_colour
from oddsbook.errors import OddsbookError
from oddsbook.sources import named_text

Theme: TypeAlias = dict[str, str | list[str]]

READABLE = 5  # WCAG asks for a contrast of 4.5, and a link may sit on a shaded row.


class PlotlyStyle(BaseModel):
    """A string may be `var(--name)`, for a colour or font of the theme in use."""

    layout: dict[str, Any]
    traces: dict[str, dict[str, Any]]


class HouseStyle(BaseModel):
    light: Theme
    dark: Theme  # Only what differs.
    plotly: PlotlyStyle

    def stylesheet(self, sheets: Iterable[str]) -> str:
        """The themes, then the sheets. Paper is always light."""
        themes = f"{_rule(self.light)}\n@media screen and (prefers-color-scheme: dark) {{\n{_rule(self.dark)}\n}}\n"
        return "\n".join([themes, *sheets])

    def for_paper(self) -> dict[str, Any]:
        """plotly's settings with the light theme filled in, for a figure that has no stylesheet."""
        values = dict(_properties(self.light))
        settings = self.plotly.model_dump_json()
        filled = re.sub(r'"var\((--[\w-]+)\)"', lambda name: json.dumps(values.get(name[1])), settings)
        return dict(json.loads(filled))

    def with_accent(self, accent: Sequence[str]) -> "HouseStyle":
        """`accent` is no colour, one for both themes, or one for each."""
        if not accent:
            return self
        light = _accented(self.light, read_colour(accent[0]))
        dark = _accented(self.light | self.dark, read_colour(accent[-1]))
        return HouseStyle(light=self.light | light, dark=self.dark | dark, plotly=self.plotly)


def read_house_style(file: Path) -> HouseStyle:
    try:
        return HouseStyle.model_validate_json(named_text(file))
    except ValidationError as error:
        first = error.errors()[0]
        problem = ": ".join(filter(None, [".".join(map(str, first["loc"][:2])), first["msg"]]))
        raise OddsbookError(f"{file}: {problem}. Correct the file, or delete it to use the bundled one.") from error


def _accented(theme: Theme, colour: Colour) -> Theme:
    """The accent is made readable on the paper. It takes the place of blue, and of the series that is most like it."""
    paper, usual, wash, against = (read_colour(str(theme[name])) for name in ("paper", "accent", "wash", "against"))
    accent = colour if contrast(colour, paper) >= READABLE else as_light_as(colour, usual)
    others = list(theme["series"])
    others.remove(min(others, key=lambda each: _apart(accent, read_colour(each))))
    # A ramp goes from the accent to orange, unless the two are alike.
    far_end = usual if _apart(colour, against) < _apart(colour, wash) else against
    ramp = [
        as_hex(as_light_as(colour if place <= len(theme["ramp"]) // 2 else far_end, read_colour(step)))
        for place, step in enumerate(theme["ramp"])
    ]
    tint = as_hex(as_light_as(colour, wash))
    return {"accent": as_hex(accent), "wash": tint, "series": [as_hex(accent), *others], "ramp": ramp}


def _apart(colour: Colour, other: Colour) -> float:
    return dist(as_light_as(colour, other), other)


def _rule(theme: Mapping[str, str | list[str]]) -> str:
    return "\n".join([":root {", *(f"  {name}: {value};" for name, value in _properties(theme)), "}"])


def _properties(theme: Mapping[str, str | list[str]]) -> Iterator[tuple[str, str]]:
    for name, value in theme.items():
        if isinstance(value, str):
            yield f"--{name}", value
        else:
            yield from ((f"--{name}-{place}", each) for place, each in enumerate(value, 1))
