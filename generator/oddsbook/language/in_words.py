"""An expression in plain words, so that a reader can see that it was understood.

Whatever could take in the words after it stands in brackets, so the order is never in doubt.
"""

from oddsbook.language.syntax.tree import (
    FATE_FACES,
    AnyOf,
    Call,
    Chain,
    Clamp,
    Condition,
    Deck,
    DeckOf,
    Define,
    Die,
    Entry,
    Explode,
    Field,
    Given,
    Group,
    If,
    Invoke,
    Keep,
    Kept,
    Label,
    Let,
    LetPool,
    Modifier,
    Name,
    Node,
    OverFaces,
    OverRange,
    OverSplits,
    Pool,
    PoolOf,
    Query,
    Record,
    Repeat,
    Reroll,
    Rule,
    Term,
    Where,
)
from oddsbook.language.syntax.walk import is_arithmetic, may_roll, number_kept
from oddsbook.language.wording import FUNCTIONS, filled, words
from oddsbook.words import listed, spelled

TESTS = (">=", "<=", ">", "<", "==", "!=", "is", "is not", "and", "or")


def reading(node: Node) -> str:
    """An instruction for a single term, and otherwise a description of the result."""
    if not isinstance(node, Term) or not isinstance(node.source, Die):
        return words("test", test=_words(node)) if _is_comparison(node) else _noun(node)
    rolled = words("roll", dice=_dice(node))
    if node.source.modifiers:
        rolled += f", {_modifiers(node.source)}"
    kept = _kept(node)
    comma = "," if node.source.modifiers else ""
    if node.successes:
        rolled = words("roll_and_keep", rolled=rolled, kept=kept) if kept else rolled + comma
        return words("roll_and_count", rolled=rolled, successes=_counted(node))
    if number_kept(node) == 1:
        return words("roll_and_take", rolled=rolled + comma, kept=kept) if kept else rolled
    return words("roll_and_add", rolled=rolled + comma, kept=kept or words("them"))


def is_test(node: Node) -> bool:
    """Whether it asks yes or no: its results are comparisons, perhaps beside a plain 0 or 1."""
    waiting, seen, compares = [node], set(), False
    while waiting:
        match node := waiting.pop():
            case Let() | LetPool() | Define():
                waiting.append(node.body)
            case Given():
                waiting.append(node.value)
            case If():
                waiting += (node.otherwise, *(result for _, result in node.rows))
            case Call("best" | "worst", options):
                waiting += options
            case OverRange("best" | "worst", value) | OverSplits(_, value):
                waiting.append(value)
            case Invoke() if node.rule not in seen:
                seen.add(node.rule)
                waiting.append(node.rule.body)
            case Invoke() | 0 | 1:
                pass
            case _ if _is_comparison(node):
                compares = True
            case _:
                return False
    return compares


def _is_comparison(node: Node) -> bool:
    return isinstance(node, Chain) and node.rest[0][0] in TESTS


def _noun(node: Node) -> str:
    return words("inner_test", test=_words(node)) if _is_comparison(node) else _words(node)


def _bracketed(node: Node) -> str:
    """A phrase that can stand anywhere in a longer one."""
    match node:
        case int() | AnyOf() | Name() | Label() | Field(Name()) | Invoke(arguments=()):
            closed = True
        case Term():
            closed = _is_plain(node) and not node.successes
        case Query():
            closed = all(len(pool) == 1 and isinstance(pool[0], Name) for pool in node.pools)
        case _:
            closed = _is_comparison(node)
    return _noun(node) if closed else f"({_noun(node)})"


def _is_plain(term: Term) -> bool:
    source = term.source
    plain_faces = isinstance(source, Die) and (isinstance(source.sides, int) or source.faces == FATE_FACES)
    return plain_faces and isinstance(term.count, int)


def _number(node: Node) -> str:
    """One of a term's or a question's numbers. If it is rolled, all the dice share that roll."""
    if isinstance(node, Invoke) and node.rule.heading.is_bare and is_arithmetic(node.rule):
        return node.rule.name
    return f"({words('rolled_once', value=_noun(node))})" if may_roll(node) else _bracketed(node)


def _words(node: Node) -> str:
    match node:
        case int():
            return str(node)
        case AnyOf():
            return listed([words("range", first=a, last=b) if a < b else str(a) for a, b in node.ranges], "or")
        case Name():
            return node.name
        case Term():
            return _term(node)
        case Chain():
            return _chain(node)
        case Call():
            return _call(node)
        case Query():
            return _query(node)
        case OverRange():
            value, first, last = map(_bracketed, (node.value, node.first, node.last))
            return words(node.function, list=words("over_range", value=value, name=node.name, first=first, last=last))
        case OverFaces():
            shown = [words("shown", name=name, pool=_pool(pool)) for name, pool in zip(node.names[1:], node.pools)]
            if node.function == "fold":
                start, value = _bracketed(node.numbers[0]), _bracketed(node.value)
                return words(
                    "fold", name=node.names[-1], start=start, value=value, face=node.names[0], counts=listed(shown)
                )
            each = words("over_faces", value=_bracketed(node.value), face=node.names[0], counts=listed(shown))
            return words(node.function, list=each)
        case OverSplits():
            value, (held, rest) = _bracketed(node.value), node.names
            return words(
                node.function, list=words("over_splits", value=value, pool=_pool(node.pool), held=held, rest=rest)
            )
        case PoolOf():
            return _members(node.pool)
        case Kept():
            return words("of", a=_keep(node.keep), b=_pool(node.pool))
        case Where():
            return words("where", pool=_pool(node.pool), test=_test(node.test))
        case Label():
            return words("label", text=node.text)
        case Record():
            return words(
                "record", fields=listed([words("argument", name=n, value=_bracketed(v)) for n, v in node.fields])
            )
        case Field():
            return words("field", name=node.name, record=_bracketed(node.record))
        case If():
            text = _noun(node.otherwise)
            for test, result in reversed(node.rows):
                text = words("if", test=_test(test), then=_enclosed(result), rest=text)
            return text
        case Let():
            key = "let" if may_roll(node.value) else "let_number"
            return words(key, name=node.name, value=_bracketed(node.value), body=_noun(node.body))
        case LetPool():
            return words("let_pool", name=node.name, pool=_members(node.pool), body=_noun(node.body))
        case Given():
            return words("given", value=_enclosed(node.value), test=_test(node.test))
        case Define():
            return words("define", rules=listed(list(map(_rule, node.rules))), body=_noun(node.body))
        case Invoke():
            return _invoke(node)


def _rule(rule: Rule) -> str:
    if rule.heading.is_bare:
        return words(
            "named_number" if is_arithmetic(rule) else "named_roll", name=rule.name, body=_bracketed(rule.body)
        )
    return words("rule", heading=rule.heading, body=_bracketed(rule.body))


def _invoke(node: Invoke) -> str:
    heading, arguments = node.rule.heading, []
    for name, mark, value in zip(heading.parameters, heading.marks, node.arguments):
        given = _pool((value,)) if mark == "pool" else _bracketed(value) if mark else _number(value)
        arguments.append(words(f"marked_{mark}" if mark else "argument", name=name, value=given))
    if heading.is_bare:
        return heading.name
    return words("invoke_with" if arguments else "invoke", name=heading.name, arguments=listed(arguments))


def _enclosed(node: Node) -> str:
    return _bracketed(node) if isinstance(node, If | Let | LetPool | Define) else _noun(node)


def _test(node: Node) -> str:
    return _words(node) if _is_comparison(node) else words("true", a=_bracketed(node))


def _chain(node: Chain) -> str:
    kind = node.rest[0][0]

    def operand(part: Node) -> str:
        if kind in ("and", "or"):
            return f"({_test(part)})" if isinstance(part, Chain) and part.rest[0][0] in ("and", "or") else _test(part)
        return _enclosed(part) if kind in TESTS else _bracketed(part)

    text = operand(node.first)
    divides = any(sign.endswith("/") for sign, _ in node.rest)
    for place, (sign, part) in enumerate(node.rest):
        text = words(sign, a=f"({text})" if place and divides else text, b=operand(part))
    return text


def _call(node: Call) -> str:
    values = [_bracketed(argument) for argument in node.arguments]
    key = f"{node.function}_of_two" if node.function in ("min", "max") and len(values) == 2 else node.function
    return words(key, a=values[0], b=values[-1], list=listed(values))


def _query(node: Query) -> str:
    first, last = _pool(node.pools[0]), _pool(node.pools[-1])
    if node.symbol:
        return words("symbols", symbol=node.symbol, pool=first)
    function = FUNCTIONS[node.function]
    template = function.get("reading_of_one", function["reading"]) if node.numbers == (1,) else function["reading"]
    number = _number(node.numbers[0]) if node.numbers else ""
    return filled(
        template, a=first, b=last, n=words(f"faces {node.comparison}", n=number) if node.comparison else number
    )


def _pool(pool: Pool) -> str:
    closed = len(pool) == 1 and (_is_plain(pool[0]) if isinstance(pool[0], Term) else isinstance(pool[0], Name))
    return _members(pool) if closed else f"({_members(pool)})"


def _members(pool: Pool) -> str:
    if len(pool) > 1:
        return listed([_pool((member,)) for member in pool])
    return _kept_dice(pool[0]) if isinstance(pool[0], Term) else _words(pool[0])


def _term(term: Term) -> str:
    if term.successes:
        return words("count", successes=_counted(term), pool=_kept_dice(term))
    return _kept_dice(term) if term.keeps or number_kept(term) == 1 else words("sum", list=_kept_dice(term))


def _kept_dice(term: Term) -> str:
    dice = _dice(term)
    if isinstance(term.source, Die) and term.source.modifiers:
        dice += f" ({_modifiers(term.source)})"
    return words("of", a=_kept(term), b=dice) if term.keeps else dice


def _dice(term: Term) -> str:
    source, one = term.source, term.count == 1
    if isinstance(source, Group):
        return listed([_bracketed(member) for member in source.members])
    dice = "die" if one else "dice"
    if isinstance(source, Repeat):
        things = words("rolls", rolls="roll" if one else "rolls", roll=_bracketed(source.roll))
    elif isinstance(source, Deck | DeckOf):
        faces = _entries(source.faces) if isinstance(source, Deck) else _bracketed(source.roll)
        things = words("cards", cards="card" if one else "cards", faces=faces)
    elif source.sides is not None:
        things = words("numbered" if isinstance(source.sides, int) else "sided", dice=dice, sides=_number(source.sides))
    else:
        things = words("fate" if source.faces == FATE_FACES else "marked", dice=dice, faces=_entries(source.faces))
    if isinstance(term.count, int):
        return f"{spelled(term.count)} {things}"
    return words("as_many", things=things, count=_bracketed(term.count))


def _entries(entries: tuple[Entry, ...]) -> str:
    return ", ".join(map(_entry, entries))


def _entry(entry: Entry) -> str:
    ends = [_number(end) for end in (entry.first, entry.last) if end is not None]
    numbers = [words("range", first=ends[0], last=ends[1])] if len(ends) == 2 else ends
    face = " & ".join([*numbers, *entry.symbols])
    return face if entry.weight == 1 else words("copies", face=face, weight=_number(entry.weight))


def _modifiers(die: Die) -> str:
    """Rerolls and clamps after a penetrating explosion see each face before one is taken off."""
    penalty_last = any(isinstance(each, Explode) and each.style == "!p" for each in die.modifiers[:-1])
    steps = [_modifier(modifier, penalty_last) for modifier in die.modifiers]
    return words("then").join([*steps, words("penalty")] if penalty_last else steps)


def _modifier(modifier: Modifier, penalty_last: bool) -> str:
    if isinstance(modifier, Clamp):
        return words(f"clamp_{modifier.side}", n=_number(modifier.bound))
    if isinstance(modifier, Reroll):
        return words("reroll_until" if modifier.until_clear else "reroll", faces=_faces(modifier.condition))
    faces = _faces(modifier.condition) if modifier.condition else words("highest_face")
    return words("!p, changed" if penalty_last else modifier.style, faces=faces)


def _faces(condition: Condition) -> str:
    return words(f"faces {condition.comparison}", n=_number(condition.number))


def _counted(term: Term) -> str:
    assert term.successes
    success, failure = term.successes
    successes = words("successes", faces=_faces(success))
    return words("failures", successes=successes, faces=_faces(failure)) if failure else successes


def _kept(term: Term) -> str:
    """Dropping reads as the keeping that it amounts to, where the numbers are known."""
    keeps = term.keeps
    if len(keeps) == 1 and keeps[0].drops and (kept := number_kept(term)):
        keeps = (Keep(False, not keeps[0].highest, kept),)
    text = ""
    for keep in keeps:
        text = words("of", a=_keep(keep), b=text) if text else _keep(keep)
    return text


def _keep(keep: Keep) -> str:
    kept = words("keep_highest" if keep.highest else "keep_lowest")
    if keep.number != 1:
        kept += f" {spelled(keep.number) if isinstance(keep.number, int) else _number(keep.number)}"
    return words("drop", kept=kept) if keep.drops else kept
