"""Finds notation that another roller or a rulebook reads differently."""

import re
from collections.abc import Iterator

from oddsbook.language.syntax.modifiers import counting
from oddsbook.language.syntax.scanner import Scanner, lowered
from oddsbook.language.syntax.source import Source, Span
from oddsbook.language.syntax.tree import Chain, Die, Group, Node, Term
from oddsbook.language.syntax.walk import has_dice, number_kept
from oddsbook.reading.oddities.oddity import COMPARISONS, Oddity

CRITICALS = r"(d20(?:k[hl]?1?)?)(?: ?c[sf](?:[<>]?=? ?[0-9]+)(?:f[<>]?=?[0-9]+)?)+"
DICE_IN_A_LABEL = r" ?\[ ?([-+]?) ?([0-9]*d[0-9]+(?: ?[-+] ?[0-9d]+)*)(?: [a-z ]*)?\]"
NAME_OR_BRACKET = r"([<>=]=?) ?(?:(\()|(?![dw][0-9%])([a-z_][a-z0-9_]*)(?![a-z0-9_(]))"
PLAIN_ROLL = r"[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?"
TENS_AND_UNITS: dict[Node | None, str] = {66: "10*d6+d6", 666: "100*d6+10*d6+d6"}


def without_criticals(text: str) -> str:
    """In Roll20, cs and cf on a d20 only colour the result."""
    return re.sub(CRITICALS, r"\1", text, flags=re.ASCII | re.IGNORECASE)


def dice_in_labels(source: Source) -> Iterator[Oddity]:
    for found in re.finditer(DICE_IN_A_LABEL, lowered(source.text)):
        dice = f"({found[2]})" if found[1] == "-" and not found[2].isalnum() else found[2]
        yield Oddity(
            "odd_label", Span(source, *found.span()), [((found[1] or "+") + dice, "to_roll_them"), ("", "as_label")]
        )


def _after(span: Span) -> str:
    return lowered(span.source.text[span.end :])


def _tens_and_units(term: Term) -> Oddity | None:
    die, span = term.source, term.span
    digits = isinstance(die, Die) and not die.modifiers and TENS_AND_UNITS.get(die.sides)
    if not digits or not (found := re.fullmatch(r"(.*?) ?[dw] ?(666?)(.*)", lowered(span.typed))):
        return None
    if term.count != 1 or found[3]:
        digits = f"repeat({found[1] or 1}, {digits}){found[3]}"
    elif span.typed != span.source.text:
        digits = f"({digits})"
    return Oddity(
        "odd_digits", span, [(digits, "tens_and_units"), (f"{found[1]}d({found[2]}){found[3]}", "that_many_sides")]
    )


def _criticals(term: Term) -> Oddity | None:
    if not term.successes or not isinstance(term.source, Die) or term.source.sides != 20:
        return None
    span = term.span
    plain = span.typed[: lowered(span.typed).rindex("cs")].strip()
    if re.match(r" ?[-+] ?[0-9]+(?![0-9]| ?[dw])", _after(span)):
        return Oddity("odd_criticals", span, [(plain, "without_criticals"), (f"({span.typed})", "to_count")])
    is_bare = number_kept(term) == 1 and not _after(span).startswith(")")
    return Oddity("note_criticals", span, [(plain, "")]) if is_bare else None


def _explosion_or_total(term: Term) -> Oddity | None:
    explosion = term.source.explosion if isinstance(term.source, Die) else None
    if not explosion or explosion.condition or not (found := re.match(NAME_OR_BRACKET, _after(explosion.span))):
        return None
    source, start, _ = term.span
    opened = explosion.span.end + found.end()
    end = Scanner(source).after_brackets(opened - 1) if found[2] else opened
    number = found[3] or source.text[opened : end - 1]
    condition = {">": f">={number}+1", "<": f"<={number}-1"}.get(found[1], found[1] + number)
    return Oddity(
        "note_explosion", Span(source, start, end), [(f"{source.text[start : explosion.span.end]}({condition})", "")]
    )


def _counted_in_roll20(chain: Chain) -> Oddity | None:
    term, (sign, number) = chain.first, chain.rest[0]
    if not isinstance(term, Term) or term.successes or term.span.start != chain.span.start:
        return None
    if sign not in COMPARISONS or sign == "!=" or not isinstance(number, int) or not (counted := _counted_dice(term)):
        return None
    counted += "cs" + counting(
        sign if sign.endswith("=") else f"{sign}=", number
    )  # Roll20's > and < include the number.
    if not isinstance(term.source, Group):
        return Oddity("note_counted", chain.span, [(counted, "")])
    total = f"({term.span.typed}){chain.span.typed[len(term.span.typed) :]}"
    return Oddity("odd_counted", chain.span, [(counted, "to_count"), (total, "the_total")])


def _counted_dice(term: Term) -> str:
    """What Roll20 would test one by one, if anything."""
    source = term.source
    if isinstance(source, Group) and len(source.members) == 1:
        return _each_die(source.members[0])
    touches_an_explosion = isinstance(source, Die) and source.explosion and not _after(term.span).startswith(" ")
    is_whole_group = isinstance(source, Group) and not term.keeps
    return term.span.typed if _keeps_several(term) and (is_whole_group or touches_an_explosion) else ""


def _keeps_several(term: Term) -> bool:
    return number_kept(term) not in (0, 1)


def _each_die(member: Node) -> str:
    """In a group of one roll: {3d20+5} adds 5 to each die."""
    term = member.first if isinstance(member, Chain) else member
    if not isinstance(term, Term) or term.successes or not _keeps_several(term):
        return ""
    if not isinstance(member, Chain):
        return term.span.typed
    if term.keeps or not isinstance(term.count, int) or not all(isinstance(each, int) for _, each in member.rest):
        return ""
    return f"repeat({term.count}, {member.span.typed.lstrip('0123456789 ')})"


def _repeated(chain: Chain) -> Oddity | None:
    """6x4d6kh3."""
    times, (sign, roll), span = chain.first, chain.rest[0], chain.span
    if not isinstance(times, int) or sign != "*" or not has_dice(roll):
        return None
    if not (found := re.match(r"[0-9]+ ?x ?", lowered(span.typed))):
        return None
    start, text = span.start + found.end(), span.source.text
    if isinstance(roll, Term) and roll.span.start == start:
        bonus = re.match(r"(?: ?[-+] ?[0-9]+(?![0-9]| ?[*/dwx]))+", _after(roll.span))
        end = roll.span.end + (bonus.end() if bonus else 0)
        return _times(span.between(span.start, end), "odd_repeat", times, text[start:end])
    if text[start] != "(":
        return None
    end = Scanner(span.source).after_brackets(start)
    return _times(span.between(span.start, end), "odd_repeat", times, text[start + 1 : end - 1])


def _times(span: Span, key: str, times: int, roll: str) -> Oddity:
    multiplied = f"{times}*{roll}" if roll.isalnum() else f"{times}*({roll})"
    return Oddity(key, span, [(f"repeat({times}, {roll})", "to_total_repeats"), (multiplied, "to_multiply")])


def _rulebook_spelling(chain: Chain) -> Oddity | None:
    """How weapon tables write several attacks, a choice of dice or a critical range. Each is a whole sum."""
    span, typed = chain.span, lowered(chain.span.typed)
    if found := re.fullmatch(r"(.*d[0-9].*[-+] ?[0-9]+) ?x ?([0-9]+)", typed):
        return _times(span, "odd_times", int(found[2]), found[1])
    if found := re.fullmatch(r"(.*d[0-9][^/]*?) ?/ ?1[0-9] ?- ?20", typed):
        return Oddity("odd_threat", span, [(found[1], "this_roll")])
    if found := re.fullmatch(r"(1?d20 ?)([-+][0-9]+(?: ?/ ?[-+][0-9]+)+)", typed):
        rolls = ", ".join(found[1] + bonus.strip() for bonus in found[2].split("/"))
        return Oddity("odd_bonuses", span, [(rolls, "side_by_side")])
    if re.fullmatch(rf"(?:{PLAIN_ROLL}|\+[0-9]+|[0-3])(?: ?/ ?{PLAIN_ROLL})+", typed):
        parts = [part.strip() for part in typed.split("/")]
        side_by_side = ", ".join(f"d20{part}" if part.startswith("+") else part for part in parts)
        divided = "/".join(f"({part})" for part in parts)
        return Oddity("odd_slash", span, [(side_by_side, "side_by_side"), (divided, "to_divide")])
    return None


OF_TERMS = (_tens_and_units, _criticals, _explosion_or_total)
OF_CHAINS = (_counted_in_roll20, _repeated, _rulebook_spelling)
