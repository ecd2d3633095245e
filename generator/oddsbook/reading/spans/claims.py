"""Gives every token a role. A claim is a span of tokens with its role; one that nothing claims is "unknown"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from oddsbook.reading.spans.lexicon import Lexicon, Match
from oddsbook.reading.spans.tokens import Token, after_brackets, spelled
from oddsbook.reading.wording import data

OPERANDS = ("dice", "number", "notation")
STARTS_A_ROLL = (*OPERANDS, "open", "average")
PLAIN_DICE = re.compile(r"([0-9]*) ?[dw]([0-9]+|%|f)(.*)", re.IGNORECASE)
OWN_ROLES = ("template", "field", "placeholder")  # Kinds of token that are roles too.


class Claim(NamedTuple):
    role: str
    value: str  # For a part of a roll, its notation.
    tokens: Sequence[Token]
    numbers: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        return self.tokens[0].text.lower() if len(self.tokens) == 1 else spelled(self.tokens).lower()


class Dice(NamedTuple):
    number: int
    sides: int  # 0 for Fate dice.
    modifiers: str  # With any label.

    @property
    def is_one_d20(self) -> bool:
        keeps_one = re.search(r"k[hl]?1?(?![0-9hl])", self.modifiers.lower())
        return self.sides == 20 and (self.number == 1 or bool(keeps_one))


def dice_of(term: str) -> Dice:
    found = PLAIN_DICE.fullmatch(term)
    assert found
    return Dice(int(found[1] or 1), int({"%": "100", "f": "0"}.get(found[2].lower(), found[2])), found[3])


def claims_of(tokens: Sequence[Token], lexicon: Lexicon) -> list[Claim]:
    claims: list[Claim] = []
    at = 0
    while at < len(tokens):
        claims.append(_notation(tokens, at, lexicon) or _phrase(tokens, at, lexicon) or _lone(tokens, at))
        at += len(claims[-1].tokens)
    return _with_averages(_with_plain_brackets(claims))


def _notation(tokens: Sequence[Token], at: int, lexicon: Lexicon) -> Claim | None:
    """A call, a group in braces or a die with listed faces, with whatever touches it. Only the parser looks inside."""
    opening = at
    while opening < len(tokens) and tokens[opening].kind in ("word", "number") and _touches(tokens, at, opening):
        opening += 1
    if opening == len(tokens) or not _touches(tokens, at, opening) or tokens[opening].kind != "sign":
        return None
    name = spelled(tokens[at:opening]).lower()
    is_call = tokens[opening].word == "(" and (tokens[at].kind == "word" or name.endswith(("d", "w")))
    if (
        is_call
        and opening == at + 1
        and any(each.role in ("chance", "operator") for each in lexicon.matches(tokens, at))
    ):
        return None
    is_braced = tokens[opening].word == "{" and re.fullmatch("([0-9]*[dw])?", name)
    if not (is_call or is_braced) or not (end := after_brackets(tokens, opening)):
        return None
    while end < len(tokens) and not tokens[end].is_spaced and _is_modifier(tokens, end):
        end += 1
    return Claim("notation", spelled(tokens[at:end]), tokens[at:end])


def _touches(tokens: Sequence[Token], first: int, index: int) -> bool:
    return index == first or not tokens[index].is_spaced


def _is_modifier(tokens: Sequence[Token], at: int) -> bool:
    is_condition = tokens[at].word in (">=", "<=", "=") and tokens[at - 1].word.endswith(("cs", "!", "ro", "rr"))
    return tokens[at].kind in ("word", "number", "tag") or tokens[at].word == "!" or is_condition


def _phrase(tokens: Sequence[Token], at: int, lexicon: Lexicon) -> Claim | None:
    for match in lexicon.matches(tokens, at):
        if not _takes_anothers_number(match, tokens, lexicon):
            return Claim(match.role, match.value, tokens[at : match.end], match.numbers)
    return None


def _takes_anothers_number(match: Match, tokens: Sequence[Token], lexicon: Lexicon) -> bool:
    """In "drop lowest 15 or more" the 15 is the test's, and in "take 7 (2d6)" the 7 is the damage's."""
    if tokens[match.end - 1].kind != "number" or match.role not in ("change", "test", "faces"):
        return False
    following = lexicon.matches(tokens, match.end) if match.end < len(tokens) else []
    is_damage = match.role == "change" and any(each.role == "damage" for each in following)
    is_average = [token.word for token in tokens[match.end : match.end + 1]] == ["("]
    return is_damage or is_average or any(each.role == "test" for each in lexicon.matches(tokens, match.end - 1))


def _lone(tokens: Sequence[Token], at: int) -> Claim:
    token, end = tokens[at], at + 1
    counts_a_die = token.kind == "number" and end < len(tokens) and re.match("[dw][0-9%f]", tokens[end].word)
    if counts_a_die and tokens[end].kind == "dice" and token.word.isdigit():
        token, end = tokens[end]._replace(text=token.word + tokens[end].text), end + 1
    label = [each for each in tokens[end : end + 1] if each.kind == "tag" and not re.search("[0-9]", each.text)]
    if token.kind in ("dice", "number"):
        value = _respelled(token.word if token.kind == "number" else token.text)
        tag = "".join(" " * each.is_spaced + each.text for each in label)
        return Claim(token.kind, value + tag, tokens[at : end + len(label)])
    if token.word == ")":
        return Claim("close", ")", tokens[at : end + len(label)])
    role = "open" if token.word == "(" else token.kind if token.kind in OWN_ROLES else "unknown"
    return Claim(role, token.text, tokens[at:end])


def _respelled(dice: str) -> str:
    """With Avrae's modifiers in our spelling."""
    return re.sub(r"[a-zA-Z]+(?=[0-9])", lambda found: data("words")["modifiers"].get(found[0].lower(), found[0]), dice)


def _with_plain_brackets(claims: list[Claim]) -> list[Claim]:
    """Brackets around words and no dice, as in "(DC 15)", are only punctuation."""
    opened: list[int] = []
    for index, claim in enumerate(claims):
        if claim.role == "open":
            opened.append(index)
        elif claim.role == "close" and opened:
            roles = {each.role for each in claims[opened[-1] + 1 : index]}
            start = opened.pop()
            if not roles & {"dice", "notation"} and roles - {"number", "operator", "open", "close", "placeholder"}:
                claims[start], claims[index] = claims[start]._replace(role="filler"), claim._replace(role="filler")
    return claims


def _with_averages(claims: list[Claim]) -> list[Claim]:
    """A stat block prints the average before the dice: 7 (2d6). The claim's value is empty if it is not the average."""
    for index, claim in enumerate(claims[:-1]):
        is_before_brackets = claim.role == "number" and claims[index + 1].role == "open"
        if is_before_brackets and (doubled := _doubled_mean(claims, index + 2)) is not None:
            is_right = claim.value in (str(doubled // 2), f"{doubled // 2}.{5 * (doubled % 2)}")
            claims[index] = claim._replace(role="average", value=claim.value if is_right else "")
    return claims


def _doubled_mean(claims: Sequence[Claim], start: int) -> int | None:
    """Of the dice and numbers up to a closing bracket, if that is all that stands there."""
    doubled, sign, has_dice = 0, 1, False
    for claim in (claims[index] for index in range(start, len(claims))):
        if claim.role == "close":
            return doubled if has_dice else None
        if claim.role == "dice":
            number, sides, _ = dice_of(claim.value)
            doubled, has_dice = doubled + sign * number * (sides + 1), True
        elif claim.role == "number" and claim.value.isdigit():
            doubled += sign * 2 * int(claim.value)
        elif claim.value in ("+", "-"):
            sign = -1 if claim.value == "-" else 1
        else:
            return None
    return None
