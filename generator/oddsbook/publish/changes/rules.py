"""What the browser works its answers out from. A change to it can move figures that no page prints."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from oddsbook.publish.changes.grids import Grid, Row, lone_figure, named
from oddsbook.publish.changes.moves import Kind

# The keys of a calculator that only word it or lay it out.
WORDING = {"name", "label", "heading", "sentence", "otherwise", "outcome"}
WORDING |= {"kind", "folded", "signed", "step", "comparesCurves", "bonusOf"}
TEMPLATES = {"roll", "where", "opens", "text", "start"}
CONTAINERS = {"questions", "measures"}  # These keys would add nothing to a setting's name.


def json_in(script: str) -> str:
    """The value in a script of data/."""
    return script.partition(",")[2].rpartition(");")[0]


def site_rules(read: Callable[[str], str]) -> list[Grid]:
    language, stats = (json.loads(json_in(read(f"data/{name}.js")) or "{}") for name in ("language", "stats"))
    vocabulary = language.get("reading", language).get("vocabulary", {})
    listings = {
        "Named rules": [(each["name"], " ".join(each["text"].split())) for each in language.get("definitions", ())],
        "Your words": vocabulary.get("means", ()),
        "Ability scores": [("Modifier", stats["modifier"])] if stats.get("modifier") else (),
    }
    grids = [Grid(Kind.RULES, title, pairs, named) for title, pairs in listings.items()]
    for buy in stats.get("pointBuys", ()):
        costs = [("Points", buy["points"]), *((f"Cost of {score}", cost) for score, cost in buy["costs"].items())]
        grids.append(Grid(Kind.RULES, buy["title"], costs, named))
    return grids


def in_calculator(text: str) -> Iterator[Row]:
    """Every key of its spec but those of WORDING, so that a new kind of setting is reported with no change here."""
    spec = json.loads(text)
    controls = spec.pop("controls", {})  # A control may have any name, even one of WORDING.
    for slot, rows in spec.pop("cells", {}).items():
        name, _, heading = slot.partition(".")
        controls[name]["choices"] = []  # The cells name the rows already.
        heading = heading.replace("_", " ")
        yield from (lone_figure([row, heading], cell) for row, (cell, notation, *_) in rows.items() if notation)
    for name, control in controls.items():
        yield from _settings(control, (name,))
    yield from _settings(spec, ())


def _settings(value: Any, path: tuple[str, ...]) -> Iterator[Row]:
    if isinstance(value, Mapping):
        for key, inner in value.items():
            if key == "choices":
                yield from (lone_figure((*path, label), notation) for label, notation, *_ in inner)
            elif key in TEMPLATES and isinstance(inner, list):
                yield from _settings(_with_slots(inner), (*path, key))
            elif key not in WORDING:
                yield from _settings(inner, path if key in CONTAINERS else (*path, key))
    elif isinstance(value, list) and value and all(isinstance(each, Mapping) for each in value):
        for each in value:
            yield from _settings(each, (*path, each.get("label") or each.get("name", "")))
    elif value not in (None, "", []):
        yield lone_figure(path, value if isinstance(value, str) else json.dumps(value).replace("null", "any"))


def _with_slots(pieces: Sequence[str]) -> str:
    return "".join(f"${{{piece}}}" if place % 2 else piece for place, piece in enumerate(pieces))
