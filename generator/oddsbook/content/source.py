"""Files as people save them, and problems that name the file, the line and the fix."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from oddsbook.errors import OddsbookError, quoted, suggestion
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook

if TYPE_CHECKING:
    from pydantic import BaseModel

Model = TypeVar("Model", bound="BaseModel")
Value = TypeVar("Value")
Key = tuple[str | int, ...]

NAME = r"""(?:"[^"]*"|'[^']*'|[\w-]+)"""
KEY_LINE = re.compile(rf"\s*(\[\[?)?\s*({NAME}(?:\s*\.\s*{NAME})*)\s*[\]=]")
MOVE_UP = "Move it above the first [table]."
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


def read_text(path: Path) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, and with any line endings."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise OddsbookError(f"cannot read the file: {error.strerror}. Check that it exists and is yours.") from error
    encoding = "utf-8-sig"
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise OddsbookError(f"line {line} is not UTF-8 text. Save the file again with the UTF-8 encoding.") from error
    if "\r" in text:
        text = re.sub(r"\r+\n?", "\n", text)
    return unicodedata.normalize("NFC", text).lstrip("\ufeff").removesuffix("\x1a")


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
            stray = self._strays().get(self._key_lines.get(_names((*key, *fault["loc"])), -1))
            message = stray if stray and fault["type"] == "extra_forbidden" else _explained(fault, model)
            self.problems.add(self.place(*key, *fault["loc"]), message)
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

    def read_with(self, reader: Callable[["Toml"], Value]) -> Value | None:
        """If it fails for keys that have slipped under a [table], say that, and not what came of it."""
        before = len(self.problems.messages)
        try:
            value = reader(self)
        except OddsbookError:
            if self._blames_strays(reader, before):
                return None
            raise
        return None if len(self.problems.messages) > before and self._blames_strays(reader, before) else value

    def _blames_strays(self, reader: Callable[["Toml"], object], before: int) -> bool:
        if not (strays := self._strays()):
            return False
        moved_up = sorted(range(len(self.lines)), key=lambda number: number not in strays)
        trial = Toml("\n".join(self.lines[number] for number in moved_up), self.path, Problems(), 1, self.rulebook)
        with trial.problems.at(self.path):
            if trial.data is not None:
                reader(trial)
        is_a_switch = any(re.search(r"=\s*(true|false)\b", self.lines[number]) for number in strays)
        if trial.problems.messages and not is_a_switch:
            return False
        del self.problems.messages[before:]
        for number, message in strays.items():
            self.problems.add(f"{self.path}, line {number + self.first_line}", message)
        return True

    def _strays(self) -> dict[int, str]:
        """By line, what to say of each key under a [table] that would also make sense above it."""
        strays, header = {}, ""
        for number, line in enumerate(self.lines):
            if found := KEY_LINE.match(line):
                name, dot, _ = found[2].partition(".")
                if found[1]:
                    header = line.partition("#")[0].strip()
                elif header and name in self.top_keys and (dot or name not in (self.data or ())):
                    strays[number] = f"{found[2]} comes after {header}, so it is read as part of that. {MOVE_UP}"
        return strays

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
