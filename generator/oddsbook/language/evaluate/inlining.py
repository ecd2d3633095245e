"""Writes code that rolls no dice as one Python function, for loops in which a call for each node is most of the work.

The source is made only of fixed templates and of names made here. Whatever a rule's author wrote reaches it as a value.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from oddsbook.language.evaluate.code import Code

MAX_STEPS = 200  # Python's parser limits nesting, so larger code is called as it is,
MAX_HEIGHT = 20  # and so is taller code.


class Form(NamedTuple):
    """A node as a Python expression. The template's fields are its parts, and then its values.

    With a `name` and no parts, it reads that name. With parts, it gives the name to the last of them, as `{name}`.
    """

    template: str
    parts: Sequence["Code"] = ()
    values: Sequence[object] = ()
    name: Hashable = None


def tuple_template(size: int) -> str:
    return "(" + "".join([f"{{{place}}}, " for place in range(size)]) + ")"


def inlined(code: "Code", names: Sequence[Hashable], is_loop: bool = False) -> Callable[..., Any]:
    """The code as a function of a scope, and then of a value for each name.

    A loop takes a scope and any number of such cases, and gives a list.
    """
    writer = _Writer()
    parameters = [writer.variable() for _ in names]
    body = writer.source(code, dict(zip(names, parameters)))
    each = ", ".join(parameters)
    source = f"lambda scope, cases: [{body} for {each}, in cases]" if is_loop else f"lambda scope, {each}: {body}"
    function: Callable[..., Any] = eval(_compiled(source), writer.values)
    return function


@lru_cache(maxsize=256)
def _compiled(source: str) -> Any:
    return compile(source, "<rule>", "eval")


class _Writer:
    def __init__(self) -> None:
        self.values: dict[str, object] = {}
        self.variables = 0

    def variable(self) -> str:
        self.variables += 1
        return f"variable{self.variables}"

    def value(self, value: object) -> str:
        self.values[name := f"value{len(self.values)}"] = value
        return name

    def source(self, code: "Code", variables: Mapping[Hashable, str]) -> str:
        if not code.form or code.steps > MAX_STEPS or code.height > MAX_HEIGHT:
            given = "".join([f", {self.value(name)}: {each}" for name, each in variables.items() if name in code.needs])
            return f"{self.value(code.run)}({{**scope{given}}})" if given else f"{self.value(code.run)}(scope)"
        template, parts, values, name = code.form
        if name is None:
            return template.format(*[self.source(part, variables) for part in parts], *map(self.value, values))
        if not parts:
            return variables.get(name) or f"scope[{self.value(name)}]"
        variable, (*others, last) = self.variable(), parts
        sources = [*[self.source(part, variables) for part in others], self.source(last, {**variables, name: variable})]
        return template.format(*sources, name=variable)
