"""Reads TOML, and collects problems that name the file, the line and the fix."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from oddsbook.errors import OddsbookError, quoted, suggestion
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook

if TYPE_CHECKING:
    from pydantic import BaseModel

Model = TypeVar("Model", bound="BaseModel")
Key = tuple[str | int, ...]

NAME = r"""(?:"[^"]*"|'[^']*'|[\w-]+)"""
KEY_LINE = re.compile(rf"\s*(\[\[?)?\s*({NAME}(?:\s*\.\s*{NAME})*)\s*[\]=]")
MOVE_UP = "this key comes after a [table], so it is read as part of that. Move it above the first [table]."
TYPES = {
    "dict_type": "a table of keys, such as a [section]",
    "list_type": "a list in square brackets, with commas between its items",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
}


class Problems:
    """Everything wrong with the content, so that all of it can be reported at once. Warnings do not stop a build."""

    def __init__(self) -> None:
        self.messages: list[str] = []
        self.warnings: list[str] = []

    def warn(self, place: object, message: str) -> None:
        self.warnings.append(f"{place}: {message}")

    def add(self, place: object, message: str) -> None:
        self.messages.append(f"{place}: {message}")

    @contextmanager
    def at(self, place: object) -> Iterator[None]:
        try:
            yield
        except OddsbookError as error:
            self.add(place, str(error))

    def refuse_if_any(self) -> None:
        messages = list(dict.fromkeys(self.messages))
        if len(messages) > 1:
            raise OddsbookError("\n\n".join([f"{len(messages)} problems in the content.", *messages]))
        if messages:
            raise OddsbookError(messages[0])


class Toml:
    """A piece of TOML that starts at a known line of a file. Its mistakes go to `problems`."""

    def __init__(
        self, text: str, path: Path, problems: Problems, first_line: int = 1, rulebook: Rulebook = NO_RULES
    ) -> None:
        self.rulebook = rulebook  # The named rules that its dice may call.
        self.lines, self.path, self.problems, self.first_line = text.split("\n"), path, problems, first_line
        self.data: dict[str, Any] | None = None
        self.top_keys: Collection[str] = ()  # Those that belong above every [table], once a model has said.
        try:
            self.data = self.parse(text)
        except (RecursionError, ValueError):
            problems.add(path, "a value is nested too deeply or is too long to read. Simplify it.")

    def parse(self, text: str) -> dict[str, Any] | None:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            self._report_syntax(str(error))
            return None

    def place(self, *key: str | int) -> str:
        names = _names(key)
        known = (self._key_lines[names[:n]] for n in range(len(names), 0, -1) if names[:n] in self._key_lines)
        where = f"{self.path}, line {next(known, 0) + self.first_line}"
        return f"{where}, {'.'.join(names)}" if names else where

    def read(self, model: type[Model], data: object, *key: str | int) -> Model | None:
        """Validate one table. After a mistake in an optional key, the rest is still returned for checking."""
        from pydantic import ValidationError  # Here, because finding the named rules needs none of it.

        if data is self.data:
            self.top_keys = model.model_fields
        try:
            return model.model_validate(data, context=self.rulebook)
        except ValidationError as error:
            faults = error.errors()
        for fault in faults:
            is_too_low = fault["type"] == "extra_forbidden" and fault["loc"][-1] in self.top_keys
            self.problems.add(self.place(*key, *fault["loc"]), MOVE_UP if is_too_low else _explained(fault, model))
        wrong = {fault["loc"][0] for fault in faults if fault["loc"]}
        if not isinstance(data, dict) or any(f.is_required() and n in wrong for n, f in model.model_fields.items()):
            return None
        sound = {name: value for name, value in data.items() if name not in wrong}
        return model.model_validate(sound, context=self.rulebook)

    def read_strict(self, model: type[Model], data: object, *key: str | int) -> Model | None:
        """Validate one table, and return it only if it has no mistake at all."""
        before = len(self.problems.messages)
        entry = self.read(model, data, *key)
        return entry if len(self.problems.messages) == before else None

    @cached_property
    def _key_lines(self) -> dict[tuple[str, ...], int]:
        return self.find_keys()

    def find_keys(self) -> dict[tuple[str, ...], int]:
        lines: dict[tuple[str, ...], int] = {}
        table: tuple[str, ...] = ()
        for number, line in enumerate(self.lines):
            if found := KEY_LINE.match(line):
                names = tuple(name.strip("\"'") for name in re.findall(NAME, found[2]))
                table, key = (names, names) if found[1] else (table, table + names)
                for length in range(1, len(key) + 1):
                    lines.setdefault(key[:length], number)
        return lines

    def _report_syntax(self, message: str) -> None:
        found = re.search(r"at line (\d+)", message)
        number = int(found[1]) if found else len("\n".join(self.lines).rstrip().split("\n"))
        line = self.lines[number - 1]
        cause = message.partition(" (at ")[0]
        self.problems.add(
            f"{self.path}, line {number + self.first_line - 1}",
            f"cannot read {quoted(line.strip(), 60)} ({cause[0].lower()}{cause[1:]}). {_syntax_fix(line, cause)}",
        )


def _names(key: Key) -> tuple[str, ...]:
    return tuple(part for part in key if isinstance(part, str))


def _syntax_fix(line: str, cause: str) -> str:
    if line.lstrip().startswith("```"):
        return "Remove the ``` lines that were pasted with the text."
    if re.search("[“”„‘’«»]", line):
        return 'Replace the curly quotes with straight ones (").'
    if re.search("[\u00a0\u200b\u202f\u3000]", line):
        return "Replace the no-break or invisible space with an ordinary one."
    if re.search(r"[=\[,]\s*[−–—]", line):
        return "Replace the dash with a plain minus (-)."
    if "twice" in cause or "overwrite" in cause:
        return "This name is used twice. Remove or rename one of them."
    if re.search(r"=\s*(true|false|yes|no)\s*(#|$)", line, re.IGNORECASE):
        return "Write true or false, in lower case."
    if re.match(r"\s*\w+:", line):
        return 'This is TOML, not YAML: write key = "value".'
    if "Invalid value" in cause:
        return 'Put text and dice in quotes, as in "d6", and write numbers without leading zeros.'
    if line.lstrip().startswith("["):
        return 'Put a name with spaces, signs or accents in quotes, as in [rules."my rule"].'
    return 'Write each line as key = "value", and close every quote and bracket.'


def _explained(fault: Mapping[str, Any], model: type["BaseModel"]) -> str:
    kind, location = fault["type"], fault["loc"]
    if kind == "extra_forbidden":
        return f"unknown key {quoted(str(location[-1]))}. {suggestion(str(location[-1]), model.model_fields)}"
    if kind == "missing":
        return f'the key "{location[-1]}" is missing. Add it.'
    if kind == "value_error":
        return str(fault["ctx"]["error"])
    wanted = TYPES.get("dict_type" if kind == "model_type" else kind)
    given = "this table" if isinstance(fault["input"], dict) else quoted(str(fault["input"]), 40)
    return f"{given} should be {wanted}." if wanted else f"{given} is not allowed. {fault['msg']}."
