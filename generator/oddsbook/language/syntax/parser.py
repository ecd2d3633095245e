"""Reads an expression into a tree, by precedence climbing. No character is ever skipped.

body       = ("let" binding "in" | "def" rule "in")* expression ["given" expression]
expression = operand (operator operand)*     or < and < comparison < + − and side by side < * /
operand    = ("+" | "-") operand | "let" binding "in" expression | "def" rule "in" expression
           | "if" expression "then" expression "else" expression
           | value ("." field | keep)* ["^" operand | "where" expression]
value      = term | number | name | '"' text '"' | function "(" … ")"
           | "(" expression ")" | "(" field ":" expression, … ")"
binding    = name "=" expression
rule       = name ["(" ["pool" | "roll"] name, … ")"] "=" body
"""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from oddsbook import limits
from oddsbook.errors import OddsbookError, nearest, quoted
from oddsbook.language.syntax import any_of, calls, pools, terms, values
from oddsbook.language.syntax.modifiers import LABEL, refuse_count_or_total
from oddsbook.language.syntax.scanner import WORD, Scanner
from oddsbook.language.syntax.source import NotationError, Source, Span
from oddsbook.language.syntax.tree import (
    Call,
    Chain,
    Define,
    Given,
    Heading,
    If,
    Invoke,
    Let,
    LetPool,
    Name,
    Node,
    PoolOf,
    Rule,
    Term,
)
from oddsbook.language.wording import FUNCTIONS, message

Parsed = TypeVar("Parsed")

CHAT_COMMAND = re.compile(r"[/!.](?:roll|r|gmroll|gmr|gr) ")
NUMBER = re.compile(r" ?([0-9]+)")
ELSE_IF = re.compile(r" ?else if(?![a-z0-9_])")
DEF = re.compile(r" ?def (?!(?:and|or|if|then|else|in|given)\b)(?=[a-z_][a-z0-9_]* ?[(=])")
MARK = re.compile(r" ?(pool|roll) (?=[a-z_])")
IN_DEF = re.compile(" ?in(?= )" + DEF.pattern)
OPERATOR = re.compile(
    r" ?(>=|<=|==|!=|[-+*/<>=]|(?:and|or)(?![a-z0-9_])|x(?![a-z_])|x(?=[dw][0-9%]))"
    r"| (?=(?:[0-9]+ ?)?[dw](?: ?[0-9%f{]|\())"
)
SPACE_BEFORE_A_DIE = re.compile(r" (?=[dw](?: ?[0-9%f{]|\())")
BEFORE_A_TEST = re.compile(r" ?[a-z_]*\(")
LIKE_A_DIE = re.compile(r"[dw](?:[0-9][a-z0-9]*|f)?$")
SYNONYMS = {"=": "==", "x": "*", None: "+"}
COMPARISON, SUM, TIGHTEST = 3, 4, 6
PRECEDENCE = {"or": 1, "and": 2, **dict.fromkeys((">=", "<=", ">", "<", "==", "!="), 3), "+": 4, "-": 4, "*": 5, "/": 5}
KEYWORDS = {"let", "in", "if", "then", "else", "and", "or"}


def parse(source: Source, rules: Mapping[str, Rule]) -> Node:
    """`rules` are those that the expression may call without defining them."""
    if not source.text:
        raise OddsbookError(message("empty"))
    parser = Parser(source, rules)
    parser.take(CHAT_COMMAND)
    return parser.to_the_end()


class Parser(Scanner):
    def __init__(self, source: Source, rules: Mapping[str, Rule]) -> None:
        super().__init__(source)
        self.nesting = 0
        self.in_a_rule = False
        self.names: dict[str, tuple[Term, ...] | None] = {}  # For a name that is plainly a pool's, its terms.
        self.outer_rules = rules
        self.rules: dict[str, Rule] = {}
        self.early_calls: list[Invoke] | None = None  # Within a run of defs: calls of rules still to come.

    def to_the_end(self) -> Node:
        node = self.body()
        if self.at < len(self.text):
            raise self.expected("want_operator")
        return node

    def body(self) -> Node:
        """The whole expression, or a rule's: the only places that can end in a condition."""
        if self.take_word("let"):
            return self.nested(lambda: self.let(self.body))
        if self.take(DEF):
            return self.nested(lambda: self.define(self.body))
        node = self.expression()
        if self.at == len(self.text):
            return node
        start = self.next_start()
        return Given(node, self.expression(), self.since(start)) if self.take_word("given") else node

    def nested(self, read: Callable[[], Parsed]) -> Parsed:
        self.nesting += 1
        if self.nesting > limits.NESTING.most:
            limits.NESTING.check(self.nesting, quoted(self.text, 40))
        parsed = read()
        self.nesting -= 1
        return parsed

    def within(self, names: Mapping[str, tuple[Term, ...] | None], read: Callable[[], Node]) -> Node:
        outer, self.names = self.names, dict(names)
        node = read()
        self.names = outer
        return node

    def rule_body(self, parameters: tuple[str, ...], read: Callable[[], Node]) -> Node:
        outer, self.in_a_rule = self.in_a_rule, True
        node = self.within(dict.fromkeys(parameters), read)
        self.in_a_rule = outer
        return node

    def expression(self, loosest: int = 1) -> Node:
        start = self.next_start()
        node = self.operand()
        while (found := self.peek(OPERATOR)) and (level := PRECEDENCE[_operator(found)]) >= loosest:
            node = self.chain(node, level, start)
        return node

    def arithmetic(self) -> Node:
        return self.expression(SUM)

    def chain(self, first: Node, level: int, start: int) -> Node:
        rest: list[tuple[str, Node]] = []
        while (found := self.peek(OPERATOR)) and PRECEDENCE[sign := _operator(found)] == level:
            if not found[1] and isinstance(first, int) and not rest:
                raise self.span_of(found).error("number_beside_dice", ("+", "to_add"), ("*", "to_multiply"))
            if rest and level == COMPARISON:
                raise self.since(start).error("chained_comparison")
            self.at = found.end()
            if test := values.any_name(self, first, sign, start):
                return test
            rest.append((sign, any_of.after_sign(self, sign) or self.expression(level + 1)))
            if level == COMPARISON:
                refuse_count_or_total(first, sign, rest[0][1], self.since(start))
        return Chain(first, tuple(rest), self.since(start))

    def operand(self) -> Node:
        start = self.next_start()
        node: Node
        if found := self.take(NUMBER):
            node = terms.dice_or(self, self.number(found[1]), start)
        elif word := self.next_word():
            node = self.worded(word, start)
        elif self.take_sign("("):
            if self.peek(values.FIELD_NAME):
                node = self.nested(lambda: values.record(self, start))
            else:
                node = terms.after_brackets(self, self.bracketed(), start)
        elif found := self.take(values.QUOTED):
            node = values.label(self, found, start)
        elif self.take_sign("{"):
            node = terms.group(self, start)
        elif self.take_sign("-"):
            node = self.nested(self.operand)
            node = -node if isinstance(node, int) else Call("negate", (node,), self.since(start))
        elif self.take_sign("+"):
            node = self.nested(self.operand)
        else:
            raise self.expected("want_dice")
        if self.at == len(self.text):
            return node
        self.take(LABEL)
        return values.with_suffixes(self, node, start)

    def bracketed(self) -> Node:
        """What stands in brackets, after the opening one."""
        node = self.nested(self.expression)
        self.close(")")
        return node

    def arguments(self, closer: str) -> tuple[Node, ...]:
        arguments = [self.expression()]
        while self.take_sign(","):
            arguments.append(self.expression())
        self.close(closer)
        return tuple(arguments)

    def close(self, closer: str) -> None:
        start = self.next_start()
        if self.take_word("given"):
            raise self.since(start).error("given_inside")
        self.require(closer)

    def worded(self, word: str, start: int) -> Node:
        is_a_name = "_" in word or word in self.names
        if not is_a_name and self.peek(terms.DIE) and (LIKE_A_DIE.match(word) or not self.rule(word)):
            return terms.dice_or(self, 1, start)
        if word == "def" and self.take(DEF):
            return self.nested(lambda: self.define(self.expression))
        if word in KEYWORDS and word not in ("let", "if"):
            raise self.expected("want_dice")
        self.take(WORD)
        if word == "let":
            return self.nested(lambda: self.let(self.expression))
        if word == "if":
            return self.nested(self.conditional)
        if word == "not" and self.negates():
            test = self.nested(lambda: self.expression(COMPARISON))
            return Chain(test, (("==", 0),), self.since(start))
        if self.take_sign("("):
            return self.nested(lambda: calls.call(self, word, start))
        if not (named := self.value_of(word, self.since(start))):
            raise self.unknown(word, start)
        # Outside a rule, format 1 adds the two.
        if (self.in_a_rule or isinstance(named, Invoke)) and (space := self.peek(SPACE_BEFORE_A_DIE)):
            span = self.span_of(space).between(start, space.end())
            raise span.error("name_beside_dice", (f"({word})", "that_many_dice"), (f"{word} + ", "to_add_them"))
        return named

    def negates(self) -> bool:
        """The word is not reserved, and before dice or a number it is more likely prose."""
        word = self.next_word()
        is_before_a_test = bool(self.peek(BEFORE_A_TEST) or (word and (word in self.names or self.rule(word))))
        return is_before_a_test and "not" not in self.names and not self.rule("not")

    def value_of(self, word: str, span: Span) -> Name | Invoke | None:
        if word in self.names:
            return Name(word, span)
        if rule := self.named_roll(word):
            return Invoke(rule, (), span)
        if self.early_calls is None or f"def {word}=" not in self.lowered[self.at :].replace(" =", "="):
            return None
        self.early_calls.append(early := Invoke(calls.forward_reference(self.early_calls, word), (), span))
        return early

    def named_value(self) -> Name | Invoke | None:
        """Takes the next word if it has a value."""
        if not (found := self.peek(WORD)):
            return None
        if named := self.value_of(found[1], self.span_of(found).between(found.start(1), found.end())):
            self.take(WORD)
        return named

    def named_roll(self, name: str) -> Rule | None:
        return rule if not LIKE_A_DIE.match(name) and (rule := self.rule(name)) and rule.heading.is_bare else None

    def unknown(self, word: str, start: int) -> NotationError:
        span = self.since(start)
        if found := re.search(rf"\bfor {word} in\b[^()]*$", self.lowered):
            return self.span_of(found).error("sweep_for_one_roll")
        if rule := self.rule(word):
            return span.error("needs_brackets", call=rule.heading)
        if word in FUNCTIONS:
            return span.error("needs_brackets", call=FUNCTIONS[word]["example"])
        if (found := re.fullmatch(r"(\w+?)(d[0-9].*)", word)) and self.value_of(found[1], span):
            return span.error("name_in_brackets", (f"({found[1]}){found[2]}", "that_many_dice"))
        if word[0] == "d" and self.value_of(word[1:], span):
            return span.error("name_in_brackets", (f"d({word[1:]})", "that_many_sides"))
        close = nearest(word, [*self.names, *filter(self.named_roll, self.rules)])
        return span.error("unknown_name", hint=message("did_you_mean", name=close) if close else message("name_hint"))

    def rule(self, name: str) -> Rule | None:
        return self.rules.get(name) or self.outer_rules.get(name)

    def conditional(self) -> If:
        rows: list[tuple[Node, Node]] = []
        while not rows or self.take(ELSE_IF):
            test = self.expression()
            self.require("then")
            rows.append((test, self.expression()))
        self.close("else")
        return If(tuple(rows), self.expression())

    def new_name(self) -> str:
        name = self.next_word()
        if not name or name in KEYWORDS or LIKE_A_DIE.match(name):
            raise self.expected("want_name")
        self.take(WORD)
        return name

    def new_names(self) -> tuple[str, ...]:
        start, names = self.next_start(), [self.new_name()]
        while self.take_sign(","):
            names.append(self.new_name())
        if len(set(names)) < len(names):
            raise self.since(start).error("name_twice")
        return tuple(names)

    def let(self, read_body: Callable[[], Node]) -> Let | LetPool:
        opening = self.since(self.at - len("let"))
        name = self.new_name()
        self.require("=")
        value = self.expression()
        if not opening.start and self.at == len(self.text):
            raise opening.error("let_alone", ("def", "to_name_a_roll"))
        self.close("in")
        if isinstance(value, PoolOf):
            return LetPool(
                name, value.pool, self.within({**self.names, name: pools.terms_in(self, value.pool)}, read_body)
            )
        return Let(name, value, self.within({**self.names, name: None}, read_body))

    def heading(self) -> Heading:
        """A rule's name and parameters, up to its body."""
        name = self.new_name()
        if self.take_sign("="):
            return Heading(name, is_bare=True)
        self.require("(")
        start, parameters, marks = self.next_start(), list[str](), []
        while self.take_sign(",") if parameters else not self.lowered.startswith(")", start):
            marks.append(mark[1] if (mark := self.take(MARK)) else "")
            parameters.append(self.new_name())
        if len(set(parameters)) < len(parameters):
            raise self.since(start).error("name_twice")
        self.require(")")
        self.require("=")
        return Heading(name, tuple(parameters), tuple(marks))

    def define(self, read_body: Callable[[], Node]) -> Define:
        """A run of defs, which may call each other in any order."""
        outer, outer_early = self.rules, self.early_calls
        self.rules, self.early_calls = dict(outer), (early := list[Invoke]())
        defined: dict[str, Rule] = {}
        while not defined or self.take(IN_DEF):
            start = self.next_start()
            heading = self.heading()
            if (name := heading.name) in defined:
                raise self.since(start).error("defined_twice_here", name=name)
            rule = defined[name] = self.rules[name] = calls.forward_reference(early, name)
            rule.heading = heading
            rule.body = self.rule_body(heading.parameters, self.body)
        self.early_calls = outer_early
        for call in early:
            calls.check_call(self, call)
        self.require("in")
        node = Define(tuple(defined.values()), read_body())
        self.rules = outer
        return node


def _operator(found: re.Match[str]) -> str:
    return SYNONYMS.get(found[1], found[1])
