"""Translates AnyDice's output lines and built-in functions into notation that means what AnyDice means.

program = ("output" sum ["named" string])*
sum     = unary (operator unary)*       & | < comparisons < + − < * / < @ < d
unary   = ("-" | "+") unary | "d" unary | number | "(" sum ")" | "{" sequence "}" | "[" function "]"
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from oddsbook import limits
from oddsbook.errors import quoted
from oddsbook.language.syntax.scanner import SIGNED, Scanner, lowered
from oddsbook.language.syntax.source import NotationError, Source, Span

Extent: TypeAlias = Callable[[str], tuple[int, int]]  # The lowest and highest outcomes of some notation.

PROGRAM = r"(?:^|[\n{\\])[ \t]*(?:output(?![a-z_:]| ?:)|loop [a-z_]+ over|function ?:|set [\"“])"
EXPRESSION = r"\[ ?(?:highest|lowest|middle|count|absolute|explode|maximum|sort|reverse) |[0-9}] ?@ ?[0-9d(]|\\.*\\"
STRING_OR_COMMENT = r'["“][^"”\n]*["”]|(\\[^\\]*\\?)'
STRING = re.compile(r' ?["“]([^"”]*)["”]')
NUMBER = re.compile(r" ?([0-9]+)")
WORD = re.compile(r" ?([a-z_]+)")
OPERATOR = re.compile(r" ?(>=|<=|!=|==?|[-+*/<>&|@]|d(?![a-z_]))")
EITHER, COMPARISON, SUM, PRODUCT, POSITION, DICE, ATOM = range(7)
LEVELS = {"&": EITHER, "|": EITHER, "+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "@": POSITION, "d": DICE}
FUNCTIONS = ("highest", "lowest", "middle", "count", "absolute", "explode")


class Value(NamedTuple):
    text: str
    level: int = ATOM  # Of its loosest operator.
    rolled: bool = True
    dice: int = 0  # How many single dice it has, if AnyDice still tells them apart.
    ranges: tuple[tuple[int, int, int], ...] | None = None  # Of a sequence: each first, last and number of copies.

    def at(self, level: int) -> str:
        """As an operand that must bind at least this tightly."""
        return self.text if self.level >= level else f"({self.text})"

    @property
    def pool(self) -> str:
        """Anything but plain dice is one die."""
        return self.text if self.dice else f"repeat(1, {self.text})"


class Output(NamedTuple):
    label: str
    notation: str
    span: Span


def is_program(typed: str) -> bool:
    return bool(re.search(PROGRAM, lowered(typed)))


def is_expression(text: str) -> bool:
    joins_tests = re.search("[&|]", text) and re.search("[<>=]", text)
    return bool(joins_tests or re.search(EXPRESSION, lowered(text)))


def without_comments(typed: str) -> str:
    """Every other character keeps its place."""
    return re.sub(STRING_OR_COMMENT, lambda found: re.sub(r"[^\n]", " ", found[0]) if found[1] else found[0], typed)


class Translator(Scanner):
    def __init__(self, source: Source, extent: Extent) -> None:
        super().__init__(source)
        self.extent = extent
        self.nesting = 0

    def program(self) -> list[Output]:
        outputs = []
        while self.at < len(self.text):
            if not self.take_word("output"):
                raise self.unread("want_output")
            start = self.next_start()
            notation, span, label = self.value().text, self.since(start), ""
            if self.take_word("named"):
                if not (name := self.take(STRING)):
                    raise self.expected("want_label")
                label = self.text[name.start(1) : name.end(1)].strip()
            outputs.append(Output(label, notation, span))
        return outputs

    def lone_expression(self) -> str:
        notation = self.value().text
        if self.at < len(self.text):
            raise self.unread("want_anydice_operator")
        return notation

    def next_word(self) -> str:
        return found[1] if (found := self.peek(WORD)) else ""

    def unread(self, wanted: str) -> NotationError:
        """What AnyDice has and this does not is refused by name."""
        start, word = self.next_start(), self.next_word()
        span = Span(self.source, start, start + (len(word) or 1))
        if word in ("loop", "function", "set", "if"):
            return span.error(f"anydice_{word}")
        if word and self.text[span.end :].lstrip().startswith(":"):
            return span.error("anydice_variable")
        return span.error("anydice_operator") if span.typed in ("^", "#", "!") else self.expected(wanted)

    def value(self, loosest: int = EITHER) -> Value:
        start = self.next_start()
        return self.not_a_sequence(self.expression(loosest), start)

    def not_a_sequence(self, value: Value, start: int) -> Value:
        if value.ranges is not None:
            raise self.since(start).error("anydice_sequence", (f"d{self.since(start).typed}", "as_faces"))
        return value

    def expression(self, loosest: int = EITHER) -> Value:
        start = self.next_start()
        left, last = self.unary(), ""
        while (found := self.peek(OPERATOR)) and (level := LEVELS.get(sign := found[1], COMPARISON)) >= loosest:
            if sign != "@":
                self.not_a_sequence(left, start)
            if (last, sign) == ("|", "&"):
                raise self.since(start).error("anydice_and_or")
            self.at, last = found.end(), sign
            if sign == "d":
                left = self.dice(left, self.unary())
            elif sign == "@":
                left = self.positions(left, self.value(level + 1), start)
            else:
                left = self.operation(left, sign, self.value(level + 1))
            limits.LENGTH.check(len(left.text), "the expression")
        return left

    def unary(self) -> Value:
        self.nesting += 1
        limits.NESTING.check(self.nesting, quoted(self.text, 40))
        value = self.operand()
        limits.LENGTH.check(len(value.text), "the expression")
        self.nesting -= 1
        return value

    def operand(self) -> Value:
        start = self.next_start()
        if found := self.take(NUMBER):
            return Value(str(self.number(found[1])), rolled=False)
        if self.take_word("d"):
            return self.dice(Value("", rolled=False), self.unary())
        if self.take_sign("-"):
            value = self.value(DICE)
            return Value(f"-{value.at(ATOM)}", PRODUCT, value.rolled)
        if self.take_sign("+"):
            return self.unary()
        if self.take_sign("{"):
            return self.sequence(start)
        if self.take_sign("("):
            value = self.expression()
            self.require(")")
            return value
        if self.take_sign("["):
            value = self.function(start)
            self.require("]")
            return value
        raise self.unread("want_dice")

    def sequence(self, start: int) -> Value:
        ranges: list[tuple[int, int, int]] = []
        while not ranges or self.take_sign(","):
            first = self.written_number()
            last = self.written_number() if self.take_sign("..") else first
            ranges.append((first, last, self.written_number() if self.take_sign(":") else 1))
        self.require("}")
        return Value(self.since(start).typed, ranges=tuple(ranges))

    def written_number(self) -> int:
        if not (found := self.take(SIGNED)):
            raise self.unread("want_number")
        return self.number(found[1])

    def dice(self, count: Value, die: Value) -> Value:
        dice = 0 if count.rolled else self.extent(count.text or "1")[0]
        if dice < 0:
            return Value(f"-{self.dice(Value(str(-dice), rolled=False), die).text}", PRODUCT)
        many = f"({count.text})" if count.rolled else count.text and str(dice)
        if die.ranges is not None:
            return Value(f"{many}d{die.text}", dice=dice)
        if die.rolled:
            return Value(f"repeat({count.text if count.rolled else dice}, {die.text})", dice=dice)
        return Value(f"{many}d{self.extent(die.text)[0]}", dice=dice)

    def operation(self, left: Value, sign: str, right: Value) -> Value:
        level, rolled = LEVELS.get(sign, COMPARISON), left.rolled or right.rolled
        if level == EITHER:
            first = left.text if sign == "|" else left.at(COMPARISON)
            # A bare number here would be one more to match.
            second = f"({right.text})" if right.text.lstrip("-").isdigit() else right.at(COMPARISON)
            return Value(f"{first} {'and' if sign == '&' else 'or'} {second}", level, rolled)
        if level == COMPARISON:  # The brackets say that it is of the total.
            first = f"({left.text})" if left.dice > 1 or re.search(r"[kd][hl][0-9]+$", left.text) else left.at(SUM)
            return Value(f"{first} {'==' if sign == '=' else sign} {right.at(SUM)}", level, rolled)
        if sign == "/" and min(self.extent(left.text)[0], self.extent(right.text)[0]) < 0:
            return Value(self.towards_zero(left, right), ATOM, rolled)
        return Value(f"{left.at(level)}{sign}{right.at(level + 1)}", level, rolled)

    def towards_zero(self, left: Value, right: Value) -> str:
        if right.text.isdigit():
            return f"(let n = {left.text} in if n < 0 then ceil(n/{right.text}) else n/{right.text})"
        return f"(let n = {left.text} in let m = {right.text} in if n*m < 0 then ceil(n/m) else n/m)"

    def positions(self, places: Value, dice: Value, start: int) -> Value:
        if not dice.rolled:
            raise self.since(start).error("anydice_digit")
        if places.ranges is None:
            return Value(f"nth({dice.pool}, {places.text})")
        if len(places.ranges) == 1:
            first, last, copies = places.ranges[0]
            if copies == 1 and 1 <= first <= last <= dice.dice:
                return _ranks(dice, first - 1, last - first + 1)
        parts = [
            _times(copies, f"nth(p, {first})" if first == last else f"sum(nth(p, k) for k in {first}..{last})")
            for first, last, copies in places.ranges
        ]
        return Value(f"(let p = pool({dice.pool}) in {' + '.join(parts)})")

    def function(self, start: int) -> Value:
        name = self.next_word()
        if name not in FUNCTIONS:
            end = self.text.find("]", start) + 1 or len(self.text)
            raise Span(self.source, start, end).error("anydice_call")
        self.take(WORD)
        if name == "absolute":
            value = self.value()
            return Value(f"abs({value.text})", rolled=value.rolled)
        if name == "explode":
            return self.exploded(self.value())
        if name == "count":
            faces = self.sequence(self.at) if self.take_sign("{") else self.plain_number()
            self.require("in")
            return self.count(faces.ranges or (), self.value())
        if name != "middle" and self.take_word("of"):
            first = self.value()
            self.require("and")
            second, function = self.value(), "max" if name == "highest" else "min"
            return Value(f"{function}({first.text}, {second.text})", rolled=first.rolled or second.rolled)
        return self.kept(name)

    def plain_number(self) -> Value:
        number = self.written_number()
        return Value(str(number), rolled=False, ranges=((number, number, 1),))

    def kept(self, name: str) -> Value:
        number = self.plain_number() if name == "middle" else self.value()
        self.require("of")
        dice = self.value()
        if not number.rolled and 0 < (kept := self.extent(number.text)[0]) <= dice.dice:
            if name == "lowest":
                return Value(f"{dice.text}kl{kept}")
            return _ranks(dice, (dice.dice - kept) // 2 if name == "middle" else 0, kept)
        return Value(f"{'lowest' if name == 'lowest' else 'highest'}({dice.pool}, {number.text})")

    def count(self, ranges: Sequence[tuple[int, int, int]], dice: Value) -> Value:
        """A face that is listed twice counts twice."""
        ranges = _merged(ranges)
        if len(ranges) == 1 and ranges[0][2] == 1:
            first, last, _ = ranges[0]
            if first == last:
                return Value(f"count({dice.pool}, {first})")
            if last >= self.extent(f"highest({dice.pool})")[1]:
                return Value(f"count({dice.pool}, >={first})")
            if first <= self.extent(f"lowest({dice.pool})")[0]:
                return Value(f"count({dice.pool}, <={last})")
        tests = [
            _times(copies, f"(face == {first})" if first == last else f"(face >= {first} and face <= {last})")
            for first, last, copies in ranges
        ]
        return Value(f"sum(n * ({' + '.join(tests)}) for face, n in {dice.pool})")

    def exploded(self, die: Value) -> Value:
        """AnyDice explodes the highest total, twice at most, whatever the depth is here."""
        top, text = self.extent(die.text)[1], die.at(SUM)
        for _ in range(2):
            text = f"(let r = {die.text} in if r < {top} then r else r + {text})"
        return Value(text)


def _ranks(dice: Value, dropped: int, kept: int) -> Value:
    return Value(f"{dice.text}{f'dh{dropped}' if dropped else ''}kh{kept}")


def _times(copies: int, text: str) -> str:
    return text if copies == 1 else f"{copies}*{text}"


def _merged(ranges: Sequence[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    """{5, 6} is {5..6}."""
    merged: list[tuple[int, int, int]] = []
    for first, last, copies in sorted(ranges):
        if merged and merged[-1][1] + 1 == first <= last and merged[-1][0] < first and merged[-1][2] == copies:
            first = merged.pop()[0]
        merged.append((first, last, copies))
    return merged
