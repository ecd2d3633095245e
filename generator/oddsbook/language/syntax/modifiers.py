"""Reads what follows a die: rerolls, explosions, clamps, keeps and counting.

Where dice rollers disagree on a spelling, it is refused with the unambiguous ones.
"""

import re
from typing import TYPE_CHECKING, NamedTuple

from oddsbook.language.syntax import any_of
from oddsbook.language.syntax.source import Span
from oddsbook.language.syntax.tree import (
    Clamp,
    Condition,
    Die,
    Explode,
    Keep,
    Modifier,
    Node,
    Reroll,
    Successes,
    Term,
)
from oddsbook.language.syntax.walk import number_kept

if TYPE_CHECKING:
    from oddsbook.language.syntax.parser import Parser

MODIFIER = re.compile(
    r" ?(kh|kl|dh|dl|ro|rr|xo|cs|min|max|!!|!p|!|k|r(?![a-z])|x(?=[<>=]|$|[ ]?[-+*/),}]))"
    r"|(d)(?=[0-9(])"
    r"| ?- ?([lh])(?![a-z0-9_(])"
)
LABEL = re.compile(r"(?: ?\[[^\[\]]*\])+")
CONDITION = re.compile(r"(>=|<=|==?|>|<) ?(-?[0-9]+)|([0-9]+)")
NEGATIVE_FACE = re.compile(r"-[0-9]+")
VARIABLE_CONDITION = re.compile(r"(>=|<=|==?|>|<) ?(?=[(a-z_])|(?=\()")
BRACKETED_CONDITION = re.compile(r"\( ?(>=|<=|==?)")
SIGN_AND_BRACKET = re.compile(r"[<>=]+ ?(\()?")
TOUCHING_MODIFIER = re.compile(r"k|d[hl]|cs|r[or]|min|max")
AMOUNT = re.compile(r"(?: (?![0-9]+ ?[dw]))?([0-9]+)")
BOUND = re.compile(r" ?(-?[0-9]+)")
OPENING = re.compile(r"\(")
FAILURE = re.compile(r" ?f(?![a-z])")
NOT_EQUAL = re.compile(r" ?!(!?)=(?!=) ?(-?[0-9]+)?")
SPACED_D1 = re.compile(r" d1(?![0-9])")
TIMES_FACE = re.compile(r" ?x([0-9]+)(?![0-9]| ?[dw])")
EXPLOSIONS = ("!", "!!", "!p", "xo")


class Written(NamedTuple):
    meaning: Modifier | Keep | Successes
    span: Span

    @property
    def stage(self) -> int:
        """Each die is changed, then some are kept, then they are counted."""
        return 2 if isinstance(self.meaning, Successes) else int(isinstance(self.meaning, Keep))


def read_modifiers(parser: "Parser", bare: Term, die_start: int = 0) -> Term:
    """The term with every modifier that follows it. `die_start` is where its count ends."""
    die = bare.source if isinstance(bare.source, Die) else None
    written: list[Written] = []
    while parser.at < len(parser.text):
        parser.take(LABEL)
        start = parser.next_start()
        if _is_not_equal(parser, can_explode=bool(die) and not any(w.stage for w in written)):
            break
        found = parser.peek(MODIFIER)
        if not found or (found[3] and (found[3] in parser.names or parser.named_roll(found[3]))):
            _refuse_ambiguous_ending(parser, die)
            break
        parser.at = found.end()
        meaning = _meaning(parser, found[1] or found[2] or f"-{found[3]}", start, die)
        written.append(Written(meaning, parser.since(start)))
    if not written:
        return bare
    if len(written) > 1:
        _check_order(written, bare.span, die_start)
    meanings = [w.meaning for w in written]
    changes = tuple([m for m in meanings if not isinstance(m, Keep | Successes)])
    keeps = tuple([m for m in meanings if isinstance(m, Keep)])
    successes = meanings[-1] if isinstance(meanings[-1], Successes) else None
    source = Die(die.sides, die.faces, changes) if die else bare.source
    return Term(bare.count, source, keeps, successes, parser.since(bare.span.start))


def _meaning(parser: "Parser", word: str, start: int, die: Die | None) -> Modifier | Keep | Successes:
    if word in ("kh", "kl", "dh", "dl", "k", "d"):
        number = amount(parser)
        if number is None and word == "k":
            _refuse_longer_word(parser)
            raise parser.since(start).error("bare_k", ("kh1", "to_keep_one"))
        return Keep(word[0] == "d", word in ("kh", "k", "dh"), 1 if number is None else number)
    if word in ("-l", "-h"):
        return Keep(True, word == "-h", 1)
    if word == "cs":
        success = _required_condition(parser, start, "cs>=5")
        failure = _required_condition(parser, start, "cs>=5f1") if parser.take(FAILURE) else None
        return Successes(success, failure)
    if not die:
        _refuse_longer_word(parser)
        raise parser.since(start).error("not_for_a_group")
    if word in ("min", "max"):
        if (bound := _number(parser, BOUND)) is None:
            _refuse_longer_word(parser)
            raise parser.expected("want_bound", word=word, example=f"{word}3")
        return Clamp(word, bound)
    if word in ("ro", "rr"):
        return Reroll(_required_condition(parser, start, f"{word}1"), word == "rr", parser.since(start))
    if word == "!!" and any(entry.symbols for entry in die.faces):
        raise parser.since(start).error("compound_symbols", ("!", "to_explode"))
    if word in EXPLOSIONS:
        return Explode(word, None if _compares_total(parser) else _condition(parser), parser.since(start))
    _refuse_longer_word(parser)
    touching = found[0] if (found := parser.take(CONDITION)) else ""
    if word == "x":
        raise parser.since(start).error("bare_x", (f"!{'=' * touching.startswith('=')}{touching}", "to_explode"))
    raise parser.since(start).error("bare_r", (f"rr{touching or 1}", "until_clear"), (f"ro{touching or 1}", "once"))


def amount(parser: "Parser") -> Node | None:
    """How many dice are kept or dropped."""
    return _number(parser, AMOUNT)


def _number(parser: "Parser", digits: re.Pattern[str]) -> Node | None:
    if found := parser.take(digits):
        return parser.number(found[1])
    return parser.bracketed() if parser.take(OPENING) else None


def _condition(parser: "Parser") -> Condition | None:
    start = parser.at
    number: Node
    if not parser.peek(NEGATIVE_FACE) and (numbers := any_of.after_modifier(parser)):
        return Condition("==", numbers)
    if found := parser.take(CONDITION):
        number = parser.number(found[2] or found[3])
    elif (found := parser.take(BRACKETED_CONDITION)) or (
        (found := parser.take(VARIABLE_CONDITION)) and parser.take(OPENING)
    ):
        number = parser.bracketed()
    elif found and (named := parser.named_value()):
        number = named
    else:
        parser.at = start
        return None
    sign = found[1] or "="
    if sign in ("<", ">"):
        typed = str(number) if isinstance(number, int) else parser.text[found.end() : parser.at]
        step = 1 if sign == ">" else -1
        beyond = number + step if isinstance(number, int) else f"({typed}{step:+})"
        offers = (f"{sign}={typed}", "included"), (f"{sign}={beyond}", "left_out")
        raise parser.since(start).error("strict_condition", *offers, sign=sign, number=typed)
    return Condition("==" if sign == "=" else sign, number)


def _compares_total(parser: "Parser") -> bool:
    """`d6!>=(t)` compares the total, unless another modifier shows that the term goes on. `d6!(>=t)` explodes."""
    if parser.peek(CONDITION) or not (found := parser.peek(SIGN_AND_BRACKET)):
        return False
    return not (found[1] and TOUCHING_MODIFIER.match(parser.lowered, parser.after_brackets(found.start(1))))


def _required_condition(parser: "Parser", start: int, example: str) -> Condition:
    if numbers := any_of.after_modifier(parser):
        return Condition("==", numbers)
    if found := parser.take(NEGATIVE_FACE):  # After an explosion, which needs no condition, this is a subtraction.
        return Condition("==", parser.number(found[0]))
    if condition := _condition(parser):
        return condition
    _refuse_longer_word(parser)
    raise parser.since(start).error("no_condition", example=example)


def _refuse_longer_word(parser: "Parser") -> None:
    """The "k" of "keep" is no modifier."""
    if parser.is_within_a_word(parser.at):
        raise parser.expected("want_operator")


def _is_not_equal(parser: "Parser", can_explode: bool) -> bool:
    """Whether the comparison != comes next. Straight after a die it could also be an explosion."""
    if not (found := parser.peek(NOT_EQUAL)):
        return False
    compounds, number = found[1], found[2]
    if can_explode and number and not found[0].startswith(" != "):
        explode = f"!{compounds}{'==' * number.startswith('-')}{number}"
        offers = (explode, "to_explode_on"), (f"{compounds} != {number}", "to_compare_total")
        raise parser.span_of(found).error("explode_or_unequal", *offers, number=number)
    return not compounds


def _refuse_ambiguous_ending(parser: "Parser", die: Die | None) -> None:
    if found := parser.peek(SPACED_D1):
        raise parser.span_of(found).error("spaced_d1", ("dl1", "to_drop_lowest"), ("+1", "to_add_one"))
    if die and (found := parser.peek(TIMES_FACE)) and shows(die, face := parser.number(found[1])):
        explode = "!" if face == (die.faces[-1].first if die.faces else die.sides) else f"!{face}"
        offers = (f"*{face}", "to_multiply_by"), (explode, "to_explode_on")
        raise parser.span_of(found).error("times_or_explode", *offers, number=face)


def shows(die: Die, face: int) -> bool:
    """Whether the face is written on the die."""
    ranges = [(entry.first, entry.first if entry.last is None else entry.last) for entry in die.faces]
    return any(
        isinstance(first, int) and isinstance(last, int) and first <= face <= last
        for first, last in ranges or [(1, die.sides)]
    )


def refuse_count_or_total(left: Node, sign: str, right: Node, span: Span) -> None:
    """`5d10>=8` counts successes in Roll20 and compares the total in Avrae."""
    if not isinstance(left, Term) or not isinstance(right, int) or left.span.start != span.start:
        return
    if sign == "!=" or left.successes or number_kept(left) in (0, 1):
        return
    if isinstance(left.source, Die) and shows(left.source, right):
        term, rest = left.span.typed, span.between(left.span.end, span.end).typed
        offers = [(_joined([term, f"cs{counting(sign, right)}"]), "to_count")]
        if not FAILURE.match(span.source.text[span.end :].lower()):  # Only a count has failures.
            offers.append((f"({term}){rest}", "to_compare_total"))
        raise span.error("count_or_total", *offers)


def _joined(modifiers: list[str]) -> str:
    """-L and -H would run into a word that touched them."""
    return re.sub(r"(- ?[lhLH])(?=[a-zA-Z])", r"\1 ", "".join(modifiers))


def counting(sign: str, number: int) -> str:
    """A comparison, as the condition of `cs`."""
    return {"==": f"={number}", ">": f">={number + 1}", "<": f"<={number - 1}"}.get(sign, f"{sign}{number}")


def _check_order(written: list[Written], bare: Span, die_start: int) -> None:
    span = bare.between(written[0].span.start, written[-1].span.end)
    explosions = [w.meaning for w in written if isinstance(w.meaning, Explode)]
    if len(explosions) > 1:
        raise span.error("two_explosions")
    if sum(w.stage == 2 for w in written) > 1:
        raise span.error("two_counts")
    ordered = sorted(written, key=lambda w: w.stage)
    splits = any(w.stage == 1 for w in written) and any(e.style != "!!" for e in explosions)
    if ordered == written and not splits:
        return
    cause = "keep_loses_explosion" if ordered == written else "modifier_order"
    if splits and explosions[0].style != "!":  # No compounding explosion penetrates, or stops after one roll.
        count, die = bare.between(bare.start, die_start).typed, bare.between(die_start, bare.end).typed.strip()
        changes, rest = ("".join(w.span.typed for w in ordered if bool(w.stage) == late) for late in (False, True))
        offer = f"repeat({count or 1}, {die}{changes}){rest}"
        raise bare.between(bare.start, span.end).error(cause, (offer, "to_total_then_keep"))
    respelled = _joined(
        [f"!{w.span.typed}" if splits and isinstance(w.meaning, Explode) else w.span.typed for w in ordered]
    )
    raise span.error(cause, (respelled, "to_total_then_keep" if ordered == written else "in_order"))
