"""Reads what follows a die: rerolls, explosions, clamps, keeps and counting.

Where dice rollers disagree on a spelling, it is refused with the unambiguous ones.
"""

import re
from collections.abc import Container, Sequence
from typing import Literal, NamedTuple

from oddsbook.dice.scanner import Scanner
from oddsbook.dice.syntax import (
    Clamp,
    Condition,
    Dice,
    Explode,
    Keep,
    Modifier,
    Node,
    Reroll,
    Span,
    Successes,
    kept_ranks,
)

MODIFIER = re.compile(
    r" ?(kh|kl|dh|dl|ro|rr|xo|cs|min|max|!!|!p|!|k|r(?![a-z])|x(?=[<>=]|$|[ ]?[-+*/),}]))"
    r"|(d)(?=[0-9])"
    r"| ?- ?([lh])(?![a-z0-9_])"
)
LABEL = re.compile(r"(?: ?\[[^\[\]]*\])+")
CONDITION = re.compile(r"(>=|<=|==?|>|<) ?(-?[0-9]+)|([0-9]+)")
AMOUNT = re.compile(r"(?: (?![0-9]+ ?[dw]))?([0-9]+)")
BOUND = re.compile(r" ?(-?[0-9]+)")
FAILURE = re.compile(r" ?f(?![a-z])")
NOT_EQUAL = re.compile(r" ?!(!?)=(?!=) ?(-?[0-9]+)?")
SPACED_D1 = re.compile(r" d1(?![0-9])")
TIMES_FACE = re.compile(r" ?x([0-9]+)(?![0-9]| ?[dw])")
EXPLOSIONS: dict[str, Literal["!", "!!", "!p", "xo"]] = {"!": "!", "!!": "!!", "!p": "!p", "xo": "xo"}


class Written(NamedTuple):
    meaning: Modifier | Keep | Successes
    span: Span

    @property
    def stage(self) -> int:
        """Each die is changed, then some are kept, then they are counted."""
        return 2 if isinstance(self.meaning, Successes) else int(isinstance(self.meaning, Keep))


def read_modifiers(
    scanner: Scanner, faces: Sequence[int], names: Container[str]
) -> tuple[tuple[Modifier, ...], tuple[Keep, ...], Successes | None]:
    """Read every modifier here. `faces` is empty after a group; `names` are those that a `let` has bound."""
    written: list[Written] = []
    while scanner.at < len(scanner.text):
        scanner.take(LABEL)
        start = scanner.next_start()
        if _is_not_equal(scanner, can_explode=bool(faces) and not any(w.stage for w in written)):
            break
        found = scanner.peek(MODIFIER)
        if not found or (found[3] and found[3] in names):
            _refuse_ambiguous_ending(scanner, faces)
            break
        scanner.at = found.end()
        meaning = _meaning(scanner, found[1] or found[2] or f"-{found[3]}", start, faces)
        written.append(Written(meaning, scanner.since(start)))
    if not written:
        return (), (), None
    if len(written) > 1:
        _check_order(written)
    meanings = [w.meaning for w in written]
    return (
        tuple([m for m in meanings if not isinstance(m, Keep | Successes)]),
        tuple([m for m in meanings if isinstance(m, Keep)]),
        next((m for m in meanings if isinstance(m, Successes)), None),
    )


def _meaning(scanner: Scanner, word: str, start: int, faces: Sequence[int]) -> Modifier | Keep | Successes:
    if word in ("kh", "kl", "dh", "dl", "k", "d"):
        amount = scanner.take(AMOUNT)
        if not amount and word == "k":
            raise scanner.since(start).error('"k" needs a number.', ("kh1", "keep the highest die"))
        return Keep(word[0] == "d", word in ("kh", "k", "dh"), scanner.number(amount[1]) if amount else 1)
    if word in ("-l", "-h"):
        return Keep(True, word == "-h", 1)
    if word == "cs":
        success = _required_condition(scanner, start, "cs>=5")
        failure = _required_condition(scanner, start, "cs>=5f1") if scanner.take(FAILURE) else None
        return Successes(success, failure)
    if not faces:
        raise scanner.since(start).error(f'"{word}" applies to dice, not to a group. Put it on each member.')
    if word in ("min", "max"):
        if not (bound := scanner.take(BOUND)):
            raise scanner.expected(f'a number after "{word}", as in {word}3')
        return Clamp("min" if word == "min" else "max", scanner.number(bound[1]))
    if word in ("ro", "rr"):
        return Reroll(_required_condition(scanner, start, f"{word}1"), word == "rr", scanner.since(start))
    if word in EXPLOSIONS:
        return Explode(EXPLOSIONS[word], _condition(scanner), scanner.since(start))
    touching = found[0] if (found := scanner.take(CONDITION)) else ""
    if word == "x":
        raise scanner.since(start).error('"x" needs a number to multiply by.', (f"!{touching}", "explode"))
    raise scanner.since(start).error(
        '"r" rerolls until clear in Roll20, but once in Foundry.',
        (f"rr{touching or 1}", "reroll until clear"),
        (f"ro{touching or 1}", "reroll once"),
    )


def _condition(scanner: Scanner) -> Condition | None:
    if not (found := scanner.take(CONDITION)):
        return None
    sign, number = found[1] or "=", scanner.number(found[2] or found[3])
    if sign in ("<", ">"):
        raise scanner.since(found.start()).error(
            f'"{sign}{number}" includes {number} in Roll20, but not elsewhere.',
            (f"{sign}={number}", f"{number} included"),
            (f"{sign}={number + (1 if sign == '>' else -1)}", f"{number} left out"),
        )
    return Condition("==" if sign == "=" else sign, number)


def _required_condition(scanner: Scanner, start: int, example: str) -> Condition:
    if condition := _condition(scanner):
        return condition
    span = scanner.since(start)
    raise span.error(f'"{span.typed}" needs a condition that touches it, as in {example}.')


def _is_not_equal(scanner: Scanner, can_explode: bool) -> bool:
    """Whether the comparison != comes next. Straight after a die it could also be an explosion."""
    if not (found := scanner.peek(NOT_EQUAL)):
        return False
    compounds, number = found[1], found[2]
    spaced = found[0].startswith(" != ")
    if can_explode and number and not spaced:
        raise Span(scanner.text, *found.span()).error(
            f'"!={number}" could mean "explode on {number}" or "is not {number}".',
            (f"!{compounds}{'==' * number.startswith('-')}{number}", f"explode on {number}"),
            (f"{compounds} != {number}", "compare the total"),
        )
    return not compounds


def _refuse_ambiguous_ending(scanner: Scanner, faces: Sequence[int]) -> None:
    if found := scanner.peek(SPACED_D1):
        raise Span(scanner.text, *found.span()).error(
            '"d1" after a space drops the lowest die in some bots, but could be one more die.',
            ("dl1", "drop the lowest die"),
            ("+1", "add one"),
        )
    if (found := scanner.peek(TIMES_FACE)) and (face := scanner.number(found[1])) in faces:
        raise Span(scanner.text, *found.span()).error(
            f'"x{face}" multiplies in rulebooks, but explodes in Foundry.',
            (f"*{face}", f"multiply by {face}"),
            ("!" if face == faces[-1] else f"!{face}", f"explode on {face}"),
        )


def refuse_count_or_total(left: Node, sign: str, right: Node, span: Span) -> None:
    """`5d10>=8` counts successes in Roll20 and compares the total in Avrae."""
    if not isinstance(left, Dice) or not isinstance(right, int) or left.span.start != span.start:
        return
    if sign == "!=" or left.successes or right not in left.die.faces:
        return
    if isinstance(left.count, int) and len(kept_ranks(left.keeps, left.count) or ()) < 2:
        return
    term, rest = left.span.typed, span.text[left.span.end : span.end]
    counted = {"==": f"={right}", ">": f">={right + 1}", "<": f"<={right - 1}"}.get(sign, f"{sign}{right}")
    raise span.error(
        "the comparison counts dice in Roll20, but tests the total in Avrae.",
        (f"{term}cs{counted}", "count the dice that succeed"),
        (f"({term}){rest}", "compare the total"),
    )


def _check_order(written: list[Written]) -> None:
    whole = written[0].span._replace(end=written[-1].span.end)
    explosions = [w.meaning for w in written if isinstance(w.meaning, Explode)]
    if len(explosions) > 1:
        raise whole.error("a die can have only one explosion. Give it a wider condition, such as !>=5.")
    if sum(w.stage == 2 for w in written) > 1:
        raise whole.error("successes can be counted only once. Give one condition, such as cs>=5.")
    ordered = sorted(written, key=lambda w: w.stage)
    splits = any(w.stage == 1 for w in written) and any(e.style != "!!" for e in explosions)
    if ordered == written and not splits:
        return
    respelled = "".join(
        "!!" + w.span.typed[len(w.meaning.style) :] if splits and isinstance(w.meaning, Explode) else w.span.typed
        for w in ordered
    )
    if ordered != written:
        raise whole.error(
            "dice rollers disagree on this order of modifiers.", (respelled, "change each die, then keep, then count")
        )
    raise whole.error(
        "each extra roll is a die of its own, so keeping or dropping would lose the explosion.",
        (respelled, "add the extra rolls to their die, then keep"),
    )
