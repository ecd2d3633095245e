"""The keys of an ```odds block, each read by itself."""

import re
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import PlainValidator, TypeAdapter, ValidationError

from oddsbook import limits
from oddsbook.content.fields import Text, TomlTable, Whole, chosen_from, one_of, text, within
from oddsbook.content.games.bands import Band, band
from oddsbook.content.games.controls import Columns, Controls
from oddsbook.content.games.groups import EachEntry
from oddsbook.content.games.parameters import names_in
from oddsbook.content.games.targets import Target, target
from oddsbook.errors import OddsbookError, quoted
from oddsbook.paths import slug

Value = TypeVar("Value")

YES_OR_NO = TypeAdapter(bool)


def _by_label(value: object, read: Callable[[object], Value]) -> dict[str, Value]:
    """A table by the rolls' labels. One value for them all has no label."""
    return {text(label): read(each) for label, each in value.items()} if isinstance(value, dict) else {"": read(value)}


def _rolls(value: object) -> dict[str, str]:
    if not value and value != 0:
        raise OddsbookError('there is no roll. Write one, such as "2d6 + $stat".')
    return {text(label): text(label) for label in value} if isinstance(value, list) else _by_label(value, text)


def _words(value: object) -> tuple[str, ...]:
    """They are checked once it is known what the roll gives."""
    return tuple(
        dict.fromkeys(text(each).lower() for each in (value if isinstance(value, list) and value else [value]))
    )


def _show(value: object) -> dict[str, tuple[str, ...]]:
    return _by_label(value, lambda each: (text(each).lower(),)) if isinstance(value, dict) else {"": _words(value)}


def _name(value: object) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", name := text(value)):
        raise OddsbookError(f'{quoted(name)} cannot stand in an address. Write a word such as "{slug(name)}".')
    return name


def _advice(value: object) -> str:
    if names_in(written := text(value).replace("${choice}", "$choice")) != ["choice"]:
        raise OddsbookError(
            f'{quoted(written)} must have $choice, and no other name. Write one such as "Hold $choice".'
        )
    return written


def _names(value: object) -> tuple[str, ...]:
    return tuple(map(_name, value if isinstance(value, list) else [value]))


def _yes_or_no(value: object, otherwise: Callable[[object], str]) -> bool | str:
    try:
        return YES_OR_NO.validate_python(value)
    except ValidationError:
        return otherwise(value)


def _table(value: object) -> bool | str:
    return _yes_or_no(value, lambda word: chosen_from(word, ("true", "false", "best")))


def _chart(value: object) -> bool | str:
    return _yes_or_no(value, lambda word: chosen_from(word, ("true", "false", "curve", "heatmap")))


class OddsEntry(TomlTable):
    title: Text
    note: Text = ""
    name: Annotated[str, PlainValidator(_name)] = ""
    roll: Annotated[dict[str, str], PlainValidator(_rolls)] = {}
    shorthand: dict[str, Text] = {}
    parameters: Columns = {}
    inputs: Controls = {}
    defaults: dict[str, Any] = {}
    headings: dict[str, Text] = {}
    bonus_of: dict[str, Text] = {}
    more: list[Text] = []
    formerly: dict[str, Annotated[tuple[str, ...], PlainValidator(_names)]] = {}
    groups: dict[Text, list[Text]] = {}
    lists: dict[Text, Whole] = {}
    each: dict[str, EachEntry] = {}
    where: Annotated[dict[str, str], PlainValidator(lambda value: _by_label(value, text))] = {}
    opens: Annotated[dict[str, str], PlainValidator(lambda value: _by_label(value, text))] = {}
    otherwise: Text = ""
    bands: dict[str, Annotated[Band, PlainValidator(band)]] = {}
    show: Annotated[dict[str, tuple[str, ...]], PlainValidator(_show)] = {}
    best: Annotated[str, one_of("highest", "lowest")] = ""
    advice: Annotated[dict[str, str], PlainValidator(lambda value: _by_label(value, _advice))] = {}
    illegal: Whole | None = None
    expect: Annotated[dict[str, Target], PlainValidator(lambda value: _by_label(value, target))] = {}
    figure: Any = None
    sentence: Text = ""
    calculator: Annotated[bool | str, PlainValidator(lambda value: _yes_or_no(value, text))] = True
    chart: Annotated[bool | str, PlainValidator(_chart)] = False
    table: Annotated[bool | str, PlainValidator(_table)] = True
    sheet: bool = False
    depth: Annotated[Whole, within(0, limits.DEPTH)] | None = None
