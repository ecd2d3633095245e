"""The name of a roll's page. It is part of an address, so it must not change between releases."""

import re

from oddsbook.language.roll import Roll
from oddsbook.language.syntax.tree import FATE_FACES, Clamp, Condition, Die, Entry, Explode, Modifier, Term
from oddsbook.language.syntax.walk import kept_ranks, plain_value, term_numbers
from oddsbook.paths import roll_slug

UNCOUNTED_DIE = re.compile(r"(?<![\w)])(?<!\d )d(?=[0-9%F])")


def roll_name(roll: Roll) -> str:
    """Spellings of one term share a name."""
    return roll_slug(usual_spelling(roll) or UNCOUNTED_DIE.sub("1d", roll.text))


def usual_spelling(roll: Roll) -> str:
    """In lower case and with no spaces. Empty unless the roll is a single term."""
    term = roll.tree
    if not isinstance(term, Term) or not isinstance(die := term.source, Die) or term_numbers(term):
        return ""
    if any(entry != Entry(entry.first) for entry in die.faces):
        return ""
    parts = [f"{term.count}d{_sides(die)}"]
    parts += [_modifier(modifier, die, on_bare_die=place == 0) for place, modifier in enumerate(die.modifiers)]
    parts.append(_keeps(term))
    for word, condition in zip(("cs", "f"), term.successes or ()):
        if condition:
            parts.append(word + _condition(condition, die, on_bare_die=not die.modifiers))
    return "".join(parts)


def _faces(die: Die) -> list[int]:
    return [1, plain_value(die.sides)] if die.sides else [plain_value(entry.first or 0) for entry in die.faces]


def _sides(die: Die) -> str:
    if die.sides:
        return str(die.sides)
    return "f" if die.faces == FATE_FACES else "{" + ",".join(map(str, _faces(die))) + "}"


def _modifier(modifier: Modifier, die: Die, on_bare_die: bool) -> str:
    if isinstance(modifier, Clamp):
        return f"{modifier.side}{modifier.bound}"
    if not isinstance(modifier, Explode):
        return ("rr" if modifier.until_clear else "ro") + _condition(modifier.condition, die, on_bare_die)
    faces = _condition(modifier.condition, die, on_bare_die) if modifier.condition else ""
    if on_bare_die and faces == f">={_faces(die)[-1]}":
        return modifier.style
    return modifier.style + (f"={faces}" if faces.startswith("=") else faces)  # != is refused.


def _condition(condition: Condition, die: Die, on_bare_die: bool) -> str:
    """At either end of an unmodified die, "that face" and "that face or beyond" are the same."""
    sign, number = condition.comparison, plain_value(condition.number)
    if on_bare_die and number == _faces(die)[-1] and sign != "<=":
        return f">={number}"
    if sign == "==" or (on_bare_die and number == _faces(die)[0] and sign == "<="):
        return str(number) if number >= 0 else f"={number}"
    return f"{sign}{number}"


def _keeps(term: Term) -> str:
    kept = kept_ranks(term.keeps, plain_value(term.count))
    if len(term.keeps) != 1 or kept is None:
        return "".join(f"{'kd'[keep.drops]}{'lh'[keep.highest]}{keep.number}" for keep in term.keeps)
    return f"{'kh' if term.keeps[0].highest != term.keeps[0].drops else 'kl'}{len(kept)}"
