"""Claims a statement's labels, and its pieces that are notation already, before any of its words are looked at."""

from collections.abc import Callable, Iterator, Sequence

from oddsbook.reading.spans.claims import Claim, claims_of, dice_of
from oddsbook.reading.spans.lexicon import Lexicon
from oddsbook.reading.spans.statements import is_program_text
from oddsbook.reading.spans.tokens import Token, depths, spelled

Tokens = Sequence[Token]

TARGETS = ("ac", "dc", "target", "versus")


def pieces_of(tokens: Tokens) -> Iterator[tuple[Tokens, Tokens, Tokens]]:
    """Each has a label with its colon, a body, and the comma, semicolon or "vs" that ends it. Any may be empty."""
    outside = [index for index, depth in enumerate(depths(tokens)) if not depth]
    start = body = 0
    for position, index in enumerate(outside):
        word = tokens[index].word
        if word == ":" and _is_label(tokens[body:index], body == start) and index + 1 < len(tokens):
            body = index + 1
        elif word in (",", ";") or (word == "vs" and body > start and _parts_labels(tokens, body, outside[position:])):
            yield tokens[start:body], tokens[body:index], tokens[index : index + 1]
            start = body = index + 1
    yield tokens[start:body], tokens[body:], ()


def _is_label(tokens: Tokens, is_first: bool) -> bool:
    words = [token.word for token in tokens]
    is_target = words[-1:] in (["dc"], ["ac"], ["tn"])
    has_letter = any(token.kind == "word" or not token.word.isascii() for token in tokens)
    has_dice = any(token.kind == "dice" for token in tokens)
    return (has_letter or has_dice) and not is_target and words[:2] != ["/", "roll"] and (is_first or not has_dice)


def _parts_labels(tokens: Tokens, body: int, outside: Sequence[int]) -> bool:
    """Whether a "vs" has a roll before it and a label after it."""
    has_roll = any(token.kind != "word" for token in tokens[body : outside[0]])
    return has_roll and next((word for index in outside if (word := tokens[index].word) in (",", ";", ":")), "") == ":"


def claims_in(tokens: Tokens, lexicon: Lexicon, notation_of: Callable[[Tokens], str], has_rules: bool) -> list[Claim]:
    """`notation_of` gives nothing for tokens that are not notation. Beside rules, a word may be a mistyped name."""
    claims: list[Claim] = []
    worded: list[Token] = []  # A phrase may run over a comma.

    def claim(*found: Claim) -> None:
        claims.extend([*claims_of(lexicon.translated(worded), lexicon), *found])
        worded.clear()

    for label, body, end in pieces_of(tokens):
        if not has_rules and (dash := _dash_after_words(body, lexicon)) and not notation_of(body):
            label, body = [*label, *body[: dash + 1]], body[dash + 1 :]
        if label:
            claim(*_claims_of_label(label, body, lexicon))
        if is_program_text(body):
            rule = _up_to_a_test(body, lexicon)
            claim(Claim("notation", spelled(rule), rule))
            worded += body[len(rule) :]
        elif body and (notation := notation_of(body)) and not _is_plain_sum(body):
            claim(Claim("notation", notation, body))
        else:
            worded += body
        worded += end
    claim()
    return claims


def _dash_after_words(body: Tokens, lexicon: Lexicon) -> int:
    """The place of the dash in "Fireball - 8d6", or else 0."""
    dash = next((index for index, token in enumerate(body) if token.kind != "word"), 0)
    if not dash or body[dash].word != "-" or [token.is_spaced for token in body[dash : dash + 2]] != [True, True]:
        return 0
    are_words = all(token.kind == "word" for token in lexicon.translated(body[:dash]))
    return dash if are_words and (body[dash + 1].kind == "dice" or body[dash + 1].word == "+") else 0


def _claims_of_label(label: Tokens, body: Tokens, lexicon: Lexicon) -> list[Claim]:
    """In "Stealth: +6" the label also says that there is a d20, and in "DC 15: d20+6" it is no label at all."""
    colons = [index + 1 for index, token in enumerate(label[:-1]) if token.word == ":"]
    claims = claims_of(label[max(colons, default=0) : -1], lexicon)
    roles, of_body = ({claim.role for claim in each} for each in (claims, claims_of(body, lexicon)))
    named = Claim("label", spelled(label[:-1]), label)
    if roles <= {"attack", "check", "save"} or [claim.word for claim in claims] in (["damage"], ["dmg"]):
        return [named, *claims]
    if "unknown" in roles or of_body & {"notation", "comparison", "test"}:
        return [named]
    if roles & {"ac", "dc"} and not of_body & set(TARGETS):
        return [named._replace(value=""), *claims]
    dice = [dice_of(token.text) for token in body if token.kind == "dice"]
    is_plain = not any(each.modifiers for each in dice) and not of_body & {"advantage", "change", "reroll"}
    ranks = (*lexicon.lists["highest"], *lexicon.lists["lowest"])  # "Best" and "Low" are only names.
    changes = any(claim.role == "change" and claim.word not in ranks for claim in claims)
    is_a_d20 = not dice or dice[0].is_one_d20
    turns_a_target = bool(roles & {"opposite", "comparison"}) and bool(of_body & set(TARGETS))
    if turns_a_target or (is_plain and (changes or ("advantage" in roles and is_a_d20))):
        return [named._replace(role="label_or_words"), *claims]
    return [named]


def _is_plain_sum(tokens: Tokens) -> bool:
    """Words elsewhere in the statement may need its parts."""
    return all(
        token.kind in ("dice", "number", "inline_open", "inline_close") or token.word in ("+", "-", "and", "or")
        for token in tokens
    )


def _up_to_a_test(rule: Tokens, lexicon: Lexicon) -> Tokens:
    """A rule may end in words such as "at least 10"."""
    for index in range(max(1, len(rule) - 6), len(rule) - 1):
        for match in lexicon.matches(rule, index):
            is_test = match.role == "test" and match.end == len(rule)
            is_comparison = match.role == "comparison" and rule[index].kind == "word" and match.end == len(rule) - 1
            if is_test or (is_comparison and rule[-1].kind == "number"):
                return rule[:index]
    return rule
