"""Claims a statement's labels, and its pieces that are notation already, before any of its words are looked at."""

from collections.abc import Callable, Iterator, Sequence

from oddsbook.reading.spans.claims import Claim, claims_of
from oddsbook.reading.spans.lexicon import Lexicon
from oddsbook.reading.spans.statements import is_program_text
from oddsbook.reading.spans.tokens import Token, depths, spelled

Tokens = Sequence[Token]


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
    is_target = words[-1:] in (["dc"], ["ac"], ["tn"]) or (
        words[:1] in (["dc"], ["ac"]) and words[1:2] and words[1].isdigit()
    )
    has_letter = any(token.kind == "word" or not token.word.isascii() for token in tokens)
    has_dice = any(token.kind == "dice" for token in tokens)
    return (has_letter or has_dice) and not is_target and words[:2] != ["/", "roll"] and (is_first or not has_dice)


def _parts_labels(tokens: Tokens, body: int, outside: Sequence[int]) -> bool:
    """Whether a "vs" has a roll before it and a label after it."""
    has_roll = any(token.kind != "word" for token in tokens[body : outside[0]])
    return has_roll and next((word for index in outside if (word := tokens[index].word) in (",", ";", ":")), "") == ":"


def claims_in(tokens: Tokens, lexicon: Lexicon, notation_of: Callable[[Tokens], str]) -> list[Claim]:
    """`notation_of` gives nothing for tokens that are not notation."""
    claims: list[Claim] = []
    worded: list[Token] = []  # A phrase may run over a comma.

    def claim(*found: Claim) -> None:
        claims.extend([*claims_of(lexicon.translated(worded), lexicon), *found])
        worded.clear()

    for label, body, end in pieces_of(tokens):
        if label:
            claim(Claim("label", spelled(label[:-1]), label), *_roles_of_label(label[:-1], lexicon))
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


def _roles_of_label(label: Tokens, lexicon: Lexicon) -> list[Claim]:
    """In "Stealth: +6" the label also says that there is a d20."""
    colons = [index + 1 for index, token in enumerate(label) if token.word == ":"]
    claims = claims_of(label[max(colons, default=0) :], lexicon)
    is_damage = len(claims) == 1 and claims[0].word in ("damage", "dmg")
    return claims if is_damage or all(claim.role in ("attack", "check", "save") for claim in claims) else []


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
