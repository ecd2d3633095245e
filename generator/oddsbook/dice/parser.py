"""Reads an expression into a tree, by precedence climbing. No character is ever skipped.

expression = operand (operator operand)*     or < and < comparison < + − and side by side < * /
operand    = ("+" | "-") operand | "let" name "=" (pool | expression) "in" expression
           | "if" expression "then" expression "else" expression
           | [number | "(" expression ")"] die modifier* | "{" expression, … "}" modifier*
           | number | name | function "(" expression, … ")" | "(" expression ")"
"""

import re
from collections.abc import Sequence

from oddsbook import limits
from oddsbook.dice.modifiers import LABEL, read_modifiers, refuse_count_or_total
from oddsbook.dice.scanner import Scanner
from oddsbook.dice.syntax import (
    COMPARISONS,
    FATE_FACES,
    Call,
    Chain,
    Condition,
    Dice,
    Die,
    Group,
    If,
    Let,
    LetPool,
    Name,
    Node,
    Query,
    Span,
    children,
    dice_terms,
)
from oddsbook.errors import OddsbookError, quoted, suggestion

CHAT_COMMAND = re.compile(r"[/!.](?:roll|r|gmroll|gmr|gr) ")
NUMBER = re.compile(r" ?([0-9]+)")
SIGNED = re.compile(r" ?([-+]? ?[0-9]+)")
DIE = re.compile(r" ?[dw] ?(?:([0-9]+)|(%)|(f)|(\{))")
WORD = re.compile(r" ?([a-z_][a-z0-9_]*)")
ELSE_IF = re.compile(r" ?else if(?![a-z0-9_])")
COMPARISON = re.compile(r" ?(>=|<=|==|!=|>|<|=)")
OPERATOR = re.compile(
    r" ?(>=|<=|==|!=|[-+*/<>=]|(?:and|or)(?![a-z0-9_])|x(?![a-z_])|x(?=[dw][0-9%]))"
    r"| (?=(?:[0-9]+ ?)?[dw] ?[0-9%f{])"
)
SYNONYMS = {"=": "==", "x": "*", None: "+"}
PRECEDENCE = {"or": 1, "and": 2, **dict.fromkeys(COMPARISONS, 3), "+": 4, "-": 4, "*": 5, "/": 5}
TIGHTEST = 6
FUNCTIONS = ("min", "max", "abs", "floor", "ceil")
QUERIES = ("highest", "lowest", "sum", "count", "largest_set")
RESERVED = {"let", "in", "if", "then", "else", "and", "or", "pool", *FUNCTIONS, *QUERIES}


def parse(text: str) -> Node:
    return _Parser(text).whole()


class _Parser(Scanner):
    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self.nesting = 0
        self.names: dict[str, list[Query] | None] = {}  # A pool's name collects the queries put to it.

    def whole(self) -> Node:
        if not self.text:
            raise OddsbookError("the dice expression is empty. Give one, such as 3d6 or 1d20+5.")
        self.take(CHAT_COMMAND)
        node = self.expression()
        if self.at < len(self.text):
            raise self.expected("an operator such as + or a modifier such as kh3")
        return node

    def expression(self, loosest: int = 1) -> Node:
        self.nesting += 1
        if self.nesting > limits.NESTING.most:
            limits.NESTING.check(self.nesting, quoted(self.text, 40))
        start = self.next_start()
        node = self.operand()
        while (found := self.peek(OPERATOR)) and (level := PRECEDENCE[_operator(found)]) >= loosest:
            node = self.chain(node, level, start)
        self.nesting -= 1
        return node

    def chain(self, first: Node, level: int, start: int) -> Chain:
        rest: list[tuple[str, Node]] = []
        while (found := self.peek(OPERATOR)) and PRECEDENCE[sign := _operator(found)] == level:
            if not found[1] and isinstance(first, int) and not rest:
                raise Span(self.text, *found.span()).error(
                    "a number stands beside dice with no operator.", ("+", "add"), ("*", "multiply")
                )
            if rest and sign in COMPARISONS:
                raise self.since(start).error('comparisons cannot be chained. Join them with "and".')
            self.at = found.end()
            rest.append((sign, self.expression(level + 1)))
            if sign in COMPARISONS:
                refuse_count_or_total(first, sign, rest[0][1], self.since(start))
        return Chain(first, tuple(rest))

    def operand(self) -> Node:
        start = self.next_start()
        node: Node
        if found := self.take(NUMBER):
            node = self.dice_or(self.number(found[1]), start)
        elif self.take_sign("("):
            node = self.bracketed(start)
        elif self.take_sign("{"):
            node = self.group(start)
        elif self.take_sign("-"):
            node = self.expression(TIGHTEST)
            node = -node if isinstance(node, int) else Call("negate", (node,))
        elif self.take_sign("+"):
            node = self.expression(TIGHTEST)
        elif self.peek(DIE) and not ((word := self.peek(WORD)) and word[1] in self.names):
            node = self.dice_or(1, start)
        elif word := self.take(WORD):
            node = self.worded(word[1], start)
        else:
            raise self.expected("dice such as 2d6, or a number")
        self.take(LABEL)
        return node

    def bracketed(self, start: int) -> Node:
        inner = self.expression()
        self.close(")")
        if (found := self.peek(DIE)) and found[0].startswith(" ") and dice_terms(inner):
            raise Span(self.text, self.at, self.at + 1).error(
                "the brackets could be added to the dice, or say how many to roll.",
                ("+", "add them"),
                ("", "roll that many"),
            )
        return self.dice_or(inner, start)

    def dice_or(self, count: Node, start: int) -> Node:
        """The dice that `count` counts, or `count` itself if no die follows."""
        if not (found := self.take(DIE)):
            return count
        faces = self.faces(found, start)
        modifiers, keeps, successes = read_modifiers(self, faces, self.names)
        return Dice(count, Die(faces, modifiers), keeps, successes, self.since(start))

    def faces(self, die: re.Match[str], start: int) -> Sequence[int]:
        if die[3]:
            return FATE_FACES
        if die[4]:
            faces = [self.signed("a face, as in d{1,1,2,3}")]
            while self.take_sign(","):
                faces.append(self.signed("another face"))
            self.close("}")
            return tuple(sorted(faces))
        sides = self.number(die[1] or "100")
        if not sides:
            raise self.since(start).error("a die has no sides. Give it at least one, as in d6.")
        if sides > limits.SIDES.most:
            limits.SIDES.check(sides, quoted(self.text))
        return range(1, sides + 1)

    def group(self, start: int) -> Group:
        members = self.arguments("}")
        _, keeps, successes = read_modifiers(self, (), self.names)
        if len(members) == 1 and (keeps or successes):
            raise self.since(start).error(
                "a group of one could mean its dice or its total. Remove the braces, or list more rolls."
            )
        return Group(members, keeps, successes, self.since(start))

    def worded(self, word: str, start: int) -> Node:
        if word == "let":
            return self.let()
        if word == "if":
            return self.conditional()
        if word in FUNCTIONS:
            return self.call(word, start)
        if word in QUERIES:
            return self.query(word)
        if word not in self.names:
            self.at = start
            if word in RESERVED:
                raise self.expected("dice such as 2d6, or a number")
            hint = suggestion(word, self.names) if self.names else "Write dice such as 2d6, or define it with let."
            raise self.since(start).error(f"{quoted(word)} is not a die or a known name. {hint}")
        if self.names[word] is not None:
            raise self.since(start).error(f'"{word}" is a pool of dice.', (f"sum({word})", "its total"))
        return Name(word)

    def conditional(self) -> Node:
        rows, nesting = [(self.expression(), self.after("then"))], self.nesting
        while self.take(ELSE_IF):
            self.nesting += len(rows) % 2  # A row takes half the stack of a bracket, so a d100 table fits.
            rows.append((self.expression(), self.after("then")))
        node = self.after("else")
        self.nesting = nesting
        for test, then in reversed(rows):
            node = If(test, then, node)
        return node

    def let(self) -> Let | LetPool:
        found = self.peek(WORD)
        if not found or found[1] in RESERVED or re.match(r"[dw](?:[0-9]|f?$)", found[1]):
            raise self.expected("a name that is not a die or a keyword, as in let r = d20 in r + r")
        self.at, name = found.end(), found[1]
        self.close("=")
        outer = self.names
        node: Let | LetPool
        if self.take_word("pool"):
            pool = self.pool()
            queries: list[Query] = []
            self.names = {**outer, name: queries}
            body = self.after("in")
            node = LetPool(name, pool, tuple(dict.fromkeys(queries)), body)
        else:
            value = self.expression()
            self.names = {**outer, name: None}
            node = Let(name, value, self.after("in"))
        self.names = outer
        return node

    def pool(self) -> Dice | Group:
        start = self.next_start()
        self.close("(")
        members = self.arguments(")")
        if len(members) > 1 or not isinstance(pool := members[0], Dice | Group) or pool.successes:
            raise self.since(start).error(
                "a pool is one dice term or one group, not yet counted, as in pool(4d6) or pool({d8,d6})."
            )
        return pool

    def query(self, function: str) -> Query:
        self.close("(")
        found = self.peek(WORD)
        if not found or (queries := self.names.get(found[1])) is None:
            raise self.expected(f"the name of a pool, as in let p = pool(4d6) in {function}(p)")
        self.at, condition = found.end(), None
        if function == "count":
            self.close(",")
            sign = self.take(COMPARISON)
            condition = Condition(_operator(sign) if sign else "==", self.signed("a face, as in count(p, >=5)"))
        self.close(")")
        queries.append(Query(function, found[1], condition))
        return queries[-1]

    def call(self, function: str, start: int) -> Node:
        self.close("(")
        arguments = self.arguments(")")
        if (len(arguments) > 1) != (function in ("min", "max")):
            wanted = "one value" if len(arguments) > 1 else "two or more values, as in max(1, d4-2)"
            raise self.since(start).error(f"{function} takes {wanted}.")
        if function == "ceil":
            return _rounded_up(arguments[0], self.since(start))
        return arguments[0] if function == "floor" else Call(function, arguments)

    def arguments(self, closer: str) -> tuple[Node, ...]:
        arguments = [self.expression()]
        while self.take_sign(","):
            arguments.append(self.expression())
        self.close(closer)
        return tuple(arguments)

    def after(self, keyword: str) -> Node:
        if not self.take_word(keyword):
            raise self.expected(f'"{keyword}"')
        return self.expression()

    def take_word(self, word: str) -> bool:
        found = self.peek(WORD)
        return found is not None and found[1] == word and self.take_sign(word)

    def close(self, sign: str) -> None:
        if not self.take_sign(sign):
            raise self.expected(f'"{sign}"')

    def signed(self, wanted: str) -> int:
        if found := self.take(SIGNED):
            return self.number(found[1])
        raise self.expected(wanted)


def _operator(found: re.Match[str]) -> str:
    return SYNONYMS.get(found[1], found[1])


def _divisions(node: Node) -> int:
    own = sum(sign == "/" for sign, _ in node.rest) if isinstance(node, Chain) else 0
    return own + sum(map(_divisions, children(node)))


def _rounded_up(node: Node, span: Span) -> Node:
    """`/` rounds down at once, so ceil has to reach into its argument and change the division itself."""
    if isinstance(node, Chain) and [sign for sign, _ in node.rest if sign != "*"] == ["/"] == [node.rest[-1][0]]:
        return Chain(node.first, (*node.rest[:-1], ("ceil/", node.rest[-1][1])))
    if _divisions(node):
        raise span.error("ceil rounds one division, which must come last, as in ceil((d6+1)/2).")
    return node
