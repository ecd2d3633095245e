"""Controls under headings, the groups that a reader repeats as lists, and the text that a roll has for each item.

The first item's controls have their plain names. Later ones have their number, as in "damage-2".
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from oddsbook.content.fields import Text, TomlTable
from oddsbook.content.games.parameters import names_in, owner_of, pieces_of
from oddsbook.errors import OddsbookError, lookup, quoted, suggestion

Pieces: TypeAlias = Sequence[str]  # Text and slots by turns, starting and ending with text.

MOST_ITEMS = 12
OWN_SLOTS = ("item", "items")  # Its number from 1, and how many there are.
OPERATORS = ("+", "-", "*", "and", "or")


class EachEntry(TomlTable):
    text: Text
    join: str | None = None
    start: Text | None = None


class Group(NamedTuple):
    heading: str
    names: tuple[str, ...]
    most: int  # Items. More than one makes it a list.


class Each(NamedTuple):
    group: int
    text: Pieces
    join: str
    start: Pieces | None  # With one, the text wraps what the items before it gave.


@dataclass(frozen=True)
class Layout:
    groups: tuple[Group, ...] = ()
    each: Mapping[str, Each] = field(default_factory=dict)

    def unrolled(self, template: str, held: Collection[str] = (), in_words: bool = False) -> list[str]:
        """With its text for each item. `held` are the names that have values, which tell how long each list is."""
        return self._unrolled(pieces_of(template), {}, held, in_words)

    def for_one_item(self, template: str) -> str:
        """A template with no slots but the parameters', for checking."""
        if not any(name in self.each for name in names_in(template)):
            return template
        return as_template(self.unrolled(template))

    def names_in(self, *templates: str) -> list[str]:
        return list(dict.fromkeys(owner_of(slot) for each in templates for slot in self.unrolled(each)[1::2]))

    def _unrolled(self, pieces: Pieces, local: Mapping[str, Pieces], held: Collection[str], words: bool) -> list[str]:
        result = [pieces[0]]
        for slot, after in zip(pieces[1::2], pieces[2::2]):
            inner = local.get(slot) or (self._items(slot, held, words) if slot in self.each else ["", slot, ""])
            result = _joined(result, inner, [after])
        return result

    def _items(self, name: str, held: Collection[str], words: bool) -> Pieces:
        each = self.each[name]
        names = self.groups[each.group].names
        size = max((item_of(key) for key in held if plain_name(key) in names), default=1)
        is_value = not words and (each.start is not None or each.join.strip().lower() in OPERATORS)

        def apart(pieces: Pieces) -> Pieces:
            return _joined(["("], pieces, [")"]) if is_value else pieces

        so_far = self._unrolled(each.start or [""], {}, held, words)
        for item in range(1, size + 1):
            text = [numbered(p, item) if i % 2 and owner_of(p) in names else p for i, p in enumerate(each.text)]
            local = {"item": [str(item)], "items": [str(size)], name: apart(so_far)}
            own = self._unrolled(text, local, held, words)
            if each.start is not None or size == 1:
                so_far = own
            else:
                so_far = _joined(so_far, [each.join if item > 1 else ""], apart(own))
        return apart(so_far)


def as_template(pieces: Pieces) -> str:
    return "".join(f"${{{piece}}}" if i % 2 else piece.replace("$", "$$") for i, piece in enumerate(pieces))


def numbered(slot: str, item: int) -> str:
    name, dot, part = slot.partition(".")
    return slot if item == 1 else f"{name}-{item}{dot}{part}"


def plain_name(key: str) -> str:
    return key.partition("-")[0]


def item_of(key: str) -> int:
    return int(key.partition("-")[2] or 1)


def read_layout(
    groups: Mapping[str, Sequence[str]],
    lists: Mapping[str, int],
    each: Mapping[str, EachEntry],
    names: Collection[str],
    inherited: Layout,
) -> Layout:
    """`names` are the block's parameters. A table has the layout of its calculator, and may add to `each`."""
    grouped = [name for members in groups.values() for name in members]
    for name in grouped:
        if name not in names:
            raise OddsbookError(f"a group has {quoted(name)}, but there is no such input. {suggestion(name, names)}")
        if grouped.count(name) > 1:
            raise OddsbookError(f"{quoted(name)} is in the groups twice. Keep one.")
    for heading, most in lists.items():
        lookup(heading, groups, "group")
        if not 2 <= most <= MOST_ITEMS:
            raise OddsbookError(f"the list {quoted(heading)} cannot have {most} items. Write 2 to {MOST_ITEMS}.")
    own = [Group(heading, tuple(members), lists.get(heading, 1)) for heading, members in groups.items() if members]
    every_group, found = inherited.groups or tuple(own), dict(inherited.each)
    for name, entry in each.items():
        try:
            found[name] = _each(name, entry, every_group, names, found)
        except OddsbookError as error:
            raise OddsbookError(f"in each.{name}, {error}") from error
    return Layout(every_group, found)


def check_items_are_repeated(layout: Layout, templates: Sequence[str]) -> None:
    """Elsewhere a list's control would mean the first item, and the others would count for nothing."""
    outside = [(slot, -1) for template in templates for slot in pieces_of(template)[1::2]]
    for each in layout.each.values():
        outside += [(slot, each.group) for slot in each.text[1::2]] + [(slot, -1) for slot in (each.start or ())[1::2]]
    for slot, within in outside:
        for place, group in enumerate(layout.groups):
            if group.most > 1 and place != within and owner_of(slot) in group.names:
                raise OddsbookError(
                    f"${owner_of(slot)} has a value for each item of the list {quoted(group.heading)}. Use it in an "
                    f'"each", such as each.total = {{ text = "${owner_of(slot)}", join = " + " }}, and write $total.'
                )


def _each(
    name: str, entry: EachEntry, groups: Sequence[Group], names: Collection[str], earlier: Collection[str]
) -> Each:
    if name in names or name in OWN_SLOTS or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise OddsbookError("that name is taken, or is not one word. Choose another.")
    if taken := [slot for slot in OWN_SLOTS if slot in names]:
        raise OddsbookError(f"${taken[0]} counts the items, so rename the parameter {quoted(taken[0])}.")
    if (entry.join is None) == (entry.start is None):
        raise OddsbookError('write either join, such as " + ", or start, such as "0".')
    text, start = pieces_of(entry.text), None if entry.start is None else pieces_of(entry.start)
    if text[1::2].count(name) != (start is not None):
        raise OddsbookError(f"${name} is what the items before gave. With a start, use it once; with a join, never.")
    known = [*names, *earlier]
    for slot in (*(slot for slot in text[1::2] if slot not in (name, *OWN_SLOTS)), *(start or ())[1::2]):
        if owner_of(slot) not in known:
            raise OddsbookError(f"${slot} is not a parameter, or an each above this one. {suggestion(slot, known)}")
    lists = [place for place, group in enumerate(groups) if group.most > 1]
    used = [place for place in lists if set(names_in(entry.text)) & set(groups[place].names)] or lists
    if len(used) != 1:
        raise OddsbookError("the text must use the inputs of one list. A list is a group that is named in lists.")
    join = entry.join or ""
    return Each(used[0], text, f" {join.strip()} " if join.strip().isalpha() else join, start)


def _joined(*parts: Pieces) -> list[str]:
    result = [""]
    for first, *rest in parts:
        result[-1] += first
        result += rest
    return result
