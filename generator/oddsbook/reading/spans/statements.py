"""Groups tokens into statements: a line, with any that continue it, or a frame over however many lines."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from oddsbook import limits
from oddsbook.reading.spans import frames
from oddsbook.reading.spans.claims import STARTS_A_ROLL, Claim, claims_of, dice_of
from oddsbook.reading.spans.lexicon import Lexicon
from oddsbook.reading.spans.tokens import CLOSERS, OPENERS, Token
from oddsbook.reading.wording import data

BULLETS = ("-", "*", "•")
OF_A_FRAME = ("unknown", "average", "reach", "heading", "hit", "failure", "half_on_success", "deals", "plus")


class Statement(NamedTuple):
    tokens: list[Token]  # Without comments.
    comment: Token | None = None
    frame: Sequence[Claim] = ()  # Its claims, if it is one.

    @property
    def is_definition(self) -> bool:
        """A def with no expression after it."""
        tokens = self.tokens[:-1] if self.tokens[-1].word == "in" else self.tokens
        return self.tokens[0].word == "def" and _open_bindings(tokens) > 0


def statements(tokens: Sequence[Token], lexicon: Lexicon) -> list[Statement]:
    found: list[Statement] = []
    for line in _without_bullets(list(_lines(tokens))):
        if found and _continues(found[-1], line.tokens, lexicon):
            last = found.pop()
            line = Statement(last.tokens + line.tokens, last.comment or line.comment)
        limits.LENGTH.check(len(line.tokens), "the expression")
        found.append(line)
    return list(_with_frames(found, lexicon))


def is_program_text(tokens: Sequence[Token]) -> bool:
    """Whether it has words that only the rule language uses. The parser alone reads those."""
    words = [token.word for token in tokens]
    binds = any(word in ("let", "def") and "=" in words[index:] for index, word in enumerate(words))
    is_prose = any(word == "." and after.is_spaced for word, after in zip(words, tokens[1:])) or words[-1:] == ["."]
    sweeps = {"for", "in", ".."} <= set(words)
    return binds or sweeps or ({"if", "then", "else"} <= set(words) and not is_prose)


def _lines(tokens: Sequence[Token]) -> Iterator[Statement]:
    """A semicolon ends a def as a new line would, for those who have only one line to type in."""
    for _, group in groupby(tokens, lambda token: token.line):
        line = list(group)
        comment = line.pop() if line[-1].kind == "comment" else None
        if line and line[0].word == "def":
            pieces = groupby(line, lambda token: token.word == ";")
            yield from (Statement(list(piece), comment) for is_end, piece in pieces if not is_end)
        elif line:
            yield Statement(line, comment)


def _without_bullets(lines: list[Statement]) -> list[Statement]:
    """A dash that opens each line, after any heading."""
    listed = lines[1:] if lines and lines[0].tokens[-1].word == ":" else lines
    is_list = len(lines) > 1 and all(line.tokens[0].word in BULLETS and line.tokens[1:] for line in listed)
    return [line._replace(tokens=line.tokens[1:]) if _has_bullet(line.tokens, is_list) else line for line in lines]


def _has_bullet(line: Sequence[Token], is_list: bool) -> bool:
    first, *rest = line
    if not rest or first.word not in BULLETS:
        return False
    is_bonus = first.word == "-" and rest[0].kind == "number" and [token.word for token in rest[1:2]] != ["("]
    return first.word == "•" or (is_list and not is_bonus)


def _continues(last: Statement, line: Sequence[Token], lexicon: Lexicon) -> bool:
    before, words = last.tokens, [token.word for token in line]
    if before[-1].word == "in" and last.is_definition and _open_bindings(before) == 0:
        return False
    is_open = sum((token.word in OPENERS) - (token.word in CLOSERS) for token in before) > 0
    if is_open or before[-1].word in data("words")["lines"]["ends"]:
        return True
    if ":" in words[1:] and "(" not in words[: words.index(":")] and words[0] != "damage":
        return False  # A label starts a roll.
    claims = claims_of(line, lexicon)
    roles = [claim.role for claim in claims]
    if _goes_with_an_attack(before, claims, lexicon):
        return True
    if words[0] in ("+", "-", "/"):
        # A line with words of its own is a question, and so is each of several that start with a sign.
        is_arithmetic = all(role in (*STARTS_A_ROLL, "operator", "close", "damage") for role in roles)
        is_in_a_rule = is_program_text(before) and not {"ac", "dc", "attack"} & set(roles)
        return is_in_a_rule or (is_arithmetic and before[0].word not in ("+", "-") and roles[0] == "operator")
    is_wrapped_prose = roles[0] in ("damage", "later") and not set(roles[1:2]) & set(STARTS_A_ROLL)
    is_aside = words[0] == "(" and roles[0] == "filler" and not is_program_text(before) and not is_program_text(line)
    return is_wrapped_prose or is_aside or words[0] in data("words")["lines"]["starts"]


def _goes_with_an_attack(before: Sequence[Token], claims: Sequence[Claim], lexicon: Lexicon) -> bool:
    """Its damage, armour class or advantage, on a line of its own. The claims are that line's."""
    roles = {claim.role for claim in claims}
    is_of_the_d20 = bool(roles & {"ac", "advantage"}) and roles <= {"ac", "advantage", "on", "and", "separator"}
    is_bare_damage = roles <= {"dice", "number", "operator"} and _is_other_dice(claims[0])
    if "attack" in roles or not (is_of_the_d20 or is_bare_damage or "damage" in roles):
        return False
    earlier = claims_of(before, lexicon)
    roles_before = {claim.role for claim in earlier}
    if is_bare_damage and (any(token.word == ":" for token in before) or any(map(_is_other_dice, earlier))):
        return False
    return "attack" in roles_before and (is_of_the_d20 or "damage" not in roles_before)


def _is_other_dice(claim: Claim) -> bool:
    """Than a d20."""
    return claim.role == "dice" and not dice_of(claim.value).is_one_d20


def _open_bindings(tokens: Sequence[Token]) -> int:
    """How many lets, defs and fors still wait for their "in"."""
    return sum((token.word in ("let", "def", "for")) - (token.word == "in") for token in tokens)


def _with_frames(lines: Sequence[Statement], lexicon: Lexicon) -> Iterator[Statement]:
    """A line break inside a frame is a space."""
    run: list[Statement] = []
    for line in lines:
        if _stands_alone(line, run[-1] if run else None, lexicon):
            yield from _frames_in(run, lexicon)
            yield from [line] if is_program_text(line.tokens) else _frames_in([line], lexicon)
            run = []
        else:
            run.append(line)
    yield from _frames_in(run, lexicon)


def _stands_alone(line: Statement, before: Statement | None, lexicon: Lexicon) -> bool:
    if is_program_text(line.tokens) or line.tokens[0].kind == "template":
        return True
    words = [token.word for token in line.tokens]
    start = words.index(":") + 1 if ":" in words and words[0] not in ("hit", "failure", "damage") else 0
    roles = {claim.role for claim in claims_of(lexicon.translated(line.tokens[start:]), lexicon)}
    is_roll = bool(roles & {"dice", "notation"}) and not roles & set(OF_A_FRAME) and words[-1] != "."
    return "emote" in roles or (is_roll and (start > 0 or not before or before.tokens[-1].word == "."))


def _frames_in(run: Sequence[Statement], lexicon: Lexicon) -> Iterator[Statement]:
    tokens = [token for line in run for token in line.tokens]
    claims = claims_of(lexicon.translated(tokens), lexicon)
    if not claims or not frames.is_frame(claims):
        yield from run
        return
    for action in frames.actions(claims):
        start, end = action[0].tokens[0].start, action[-1].tokens[-1].end
        yield Statement([token for token in tokens if start <= token.start < end], None, action)
