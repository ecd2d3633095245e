"""Parses AnyDice's language.

statement  = VARIABLE ":" expression | "output" expression ["named" string] | "result" ":" expression
           | "if" expression block ["else" (block | if)] | "loop" VARIABLE "over" expression block
           | "function" ":" (word | VARIABLE [":" kind])* block | "set" string "to" (string | expression)
expression = operand (sign operand)*           by LEVELS, each from left to right
operand    = ("-" | "+" | "!" | "#" | "d") operand | number | VARIABLE | "(" expression ")"
           | "{" [element ("," element)*] "}" | "[" (word | expression)* "]"
element    = expression [".." expression] [":" expression]
"""

import re
from itertools import pairwise

from oddsbook import limits
from oddsbook.anydice import tree
from oddsbook.anydice.errors import ProgramError, message, placed, refusal
from oddsbook.anydice.scanner import Token, tokens
from oddsbook.errors import quoted

LOOSEST_FIRST = ("& |", "= != < > <= >=", "+ -", "* /", "^", "@", "d")
LEVELS = {sign: level for level, signs in enumerate(LOOSEST_FIRST) for sign in signs.split()}
UNARY = ("-", "+", "!", "#", "d")
CLOSING = {"(": ")", "{": "}", "[": "]"}
CONTROLS = re.compile("[\0-\x1f\x7f-\x9f]")  # A name is one line of plain text.


def parse(text: str) -> tree.Block:
    """A text that is one expression is read as its output."""
    parser = Parser(text)
    try:
        return parser.program()
    except limits.TooLarge as error:
        raise placed(error, parser.next.at) from None


class Parser:
    def __init__(self, text: str) -> None:
        self.text, self.tokens, self.place = text, tokens(text), 0
        self.next = self.tokens[0]
        self.nesting, self.in_function = 0, False

    def program(self) -> tree.Block:
        if self.next.kind in ("number", "sign") and not any(token.text == "output" for token in self.tokens):
            lone = self.output(self.next.at)
            if self.next.kind != "end":
                raise self.expected(message("want_operator"))
            return (lone,)
        statements = []
        while self.next.kind != "end":
            statements.append(self.statement())
        return tuple(statements)

    def advance(self) -> Token:
        token = self.next
        self.place += 1
        self.next = self.tokens[self.place]
        return token

    def take(self, text: str) -> bool:
        return self.next.text == text and bool(self.advance())

    def require(self, text: str) -> None:
        if not self.take(text):
            raise self.expected(f'"{text}"')

    def require_kind(self, kind: str) -> str:
        if self.next.kind != kind:
            raise self.expected(message(f"want_{kind}"))
        return self.advance().text

    def expected(self, wanted: str) -> ProgramError:
        found = message("the_end") if self.next.kind == "end" else quoted(self.next.text, 30)
        return refusal("expected", self.next.at, wanted=wanted, found=found)

    def enter(self) -> None:
        self.nesting += 1
        limits.NESTING.check(self.nesting, "the program")

    def is_closed(self, opening: Token) -> bool:
        if self.next.kind == "end":
            raise refusal("open_bracket", opening.at, opening=opening.text, closing=CLOSING[opening.text])
        return self.take(CLOSING[opening.text])

    def close(self, opening: Token) -> None:
        if not self.is_closed(opening):
            raise self.expected(f'"{CLOSING[opening.text]}"')

    def statement(self) -> tree.Statement:
        kind, word, at, _ = self.next
        if kind == "variable":
            self.advance()
            self.require(":")
            return tree.Assignment(word, self.expression())
        if self.in_function and word in ("output", "function", "set"):
            raise refusal("inside_function", at, word=word)
        if self.take("output"):
            return self.output(at)
        if self.take("if"):
            return self.conditional()
        if self.take("function"):
            return self.definition()
        if self.take("loop"):
            name = self.require_kind("variable")
            self.require("over")
            at = self.next.at
            return tree.Loop(name, self.expression(), self.block(), at)
        if self.take("set"):
            name = self.string()
            self.require("to")
            return tree.Setting(name, self.string() if self.next.kind == "string" else self.expression(), at)
        if self.take("result"):
            if not self.in_function:
                raise refusal("outside_function", at)
            self.require(":")
            return tree.Result(self.expression())
        raise self.expected(message("want_inner_statement" if self.in_function else "want_statement"))

    def string(self) -> str:
        return CONTROLS.sub(" ", self.require_kind("string")[1:-1])

    def block(self) -> tree.Block:
        opening, statements = self.next, []
        self.require("{")
        self.enter()
        while not self.is_closed(opening):
            statements.append(self.statement())
        self.nesting -= 1
        return tuple(statements)

    def output(self, at: int) -> tree.Print:
        first = self.place
        value = self.expression()
        own = self.tokens[first : self.place]
        typed = own[0].text + "".join(" " * (b.at > a.end) + b.text for a, b in pairwise(own))
        return tree.Print(value, self.string() if self.take("named") else None, typed, at)

    def conditional(self) -> tree.If:
        branches = []
        while True:
            at = self.next.at
            branches.append((self.expression(), self.block(), at))
            if not self.take("else"):
                return tree.If(tuple(branches), ())
            if not self.take("if"):
                return tree.If(tuple(branches), self.block())

    def definition(self) -> tree.Definition:
        self.require(":")
        words, parameters, kinds = [], [], ""
        while self.next.text != "{":
            if self.next.kind == "variable":
                words.append("?")
                parameters.append(self.advance().text)
                kinds += self.parameter_kind() if self.take(":") else "?"
            elif self.next.kind == "word" or self.next.text == "d":
                words.append(self.advance().text)
            else:
                raise self.expected(message("want_signature"))
        self.in_function = True
        body = self.block()
        self.in_function = False
        return tree.Definition(" ".join(words), tuple(parameters), kinds, body)

    def parameter_kind(self) -> str:
        if self.next.text not in ("n", "s", "d", "?"):
            raise self.expected(message("want_kind"))
        return self.advance().text

    def expression(self, loosest: int = 0) -> tree.Expression:
        left = self.operand()
        while (level := LEVELS.get(self.next.text, -1)) >= loosest:
            sign = self.advance()
            left = tree.Binary(sign.text, left, self.expression(level + 1), sign.at)
        return left

    def operand(self) -> tree.Expression:
        kind, text, at, _ = self.next
        if kind == "number":
            limits.DIGITS.check(len(digits := text.lstrip("0")), "it")
            self.advance()
            return tree.Number(int(digits or 0))
        if kind == "variable":
            return tree.Variable(self.advance().text, at)
        if text not in UNARY and text not in CLOSING:
            raise refusal("legacy", at) if text == "legacy" else self.expected(message("want_value"))
        self.enter()
        node = (
            self.bracketed(self.advance()) if text in CLOSING else tree.Unary(self.advance().text, self.operand(), at)
        )
        self.nesting -= 1
        return node

    def bracketed(self, opening: Token) -> tree.Expression:
        if opening.text == "{":
            return self.listing(opening)
        if opening.text == "[":
            return self.call(opening)
        inner = self.expression()
        self.close(opening)
        return inner

    def listing(self, opening: Token) -> tree.Listing:
        elements = []
        while not self.is_closed(opening):
            at, first = self.next.at, self.expression()
            last = self.expression() if self.take("..") else None
            elements.append(tree.Element(first, last, self.expression() if self.take(":") else None, at))
            if not self.take(","):
                self.close(opening)
                break
        return tree.Listing(tuple(elements))

    def call(self, opening: Token) -> tree.Call:
        words, arguments = [], []
        while not self.is_closed(opening):
            if self.next.kind == "word":
                words.append(self.advance().text)
            elif self.next.kind == "string" or self.next.text in (")", "}"):
                raise self.expected('"]"')
            else:
                words.append("?")
                arguments.append(self.expression())
        return tree.Call(" ".join(words), tuple(arguments), opening.at)
