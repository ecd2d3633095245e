"""The kinds of value in content files, forgiving of quotes and capitals."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, PrivateAttr, ValidationInfo

from oddsbook import limits
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.roll import Roll
from oddsbook.language.syntax.rulebook import NO_RULES, Rulebook
from oddsbook.words import listed

WHOLE = r"[-+−–]?[0-9]{1,18}"
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f]")


class TomlTable(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def whole_number(value: object) -> int:
    if isinstance(value, str) and (found := re.fullmatch(rf"({WHOLE})(\.0)?", value.strip())):
        return int(re.sub("[−–]", "-", found[1]))
    if (isinstance(value, int) and not isinstance(value, bool)) or (isinstance(value, float) and value.is_integer()):
        limits.DIGITS.check(int(abs(value)).bit_length() * 3 // 10, "the value")
        return int(value)
    raise OddsbookError(f"{quoted(str(value), 40)} is not a whole number. Write one such as 3.")


def text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise OddsbookError(f"{quoted(str(value), 40)} is not text. Put it in quotes.")
    return " ".join(CONTROL_CHARACTER.sub(" ", str(value)).split())


def chosen_from(value: object, choices: Sequence[str]) -> str:
    if (choice := str(value).strip().lower()) in choices:
        return choice
    raise OddsbookError(f"{quoted(str(value), 40)} is not a choice. Write {listed([*map(quoted, choices)], 'or')}.")


def one_of(*choices: str) -> BeforeValidator:
    return BeforeValidator(lambda value: chosen_from(value, choices))


def within(least: int, limit: limits.Limit) -> AfterValidator:
    def check(value: int) -> int:
        if value < least:
            raise OddsbookError(f"{value} is too small. Write {least} or more.")
        limit.check(value, "it")
        return value

    return AfterValidator(check)


def checked(check: Callable[[Any], object]) -> AfterValidator:
    """Keep a value as it is, if `check` raises nothing."""
    return AfterValidator(lambda value: (check(value), value)[1])


def checked_with_rules(check: Callable[[Any, Rulebook], object]) -> AfterValidator:
    """The same, for dice that may call the content's named rules."""

    def validate(value: Any, info: ValidationInfo) -> Any:
        assert isinstance(info.context, Rulebook)
        check(value, info.context)
        return value

    return AfterValidator(validate)


def notation(value: object) -> str:
    if not isinstance(value, str):
        raise OddsbookError(f'{quoted(str(value), 40)} is not dice notation. Write it in quotes, as in "d6".')
    written = text(value)
    # Capitals mean nothing, except in dF, and in a label, which is the user's own text.
    return written if "[" in written else re.sub(r"(?<![a-z])df", "dF", written.lower())


def _check_target(percent: int) -> None:
    if not 0 < percent < 100:
        raise OddsbookError(f"{percent} is not a target. Write a whole percentage from 1 to 99.")


Whole = Annotated[int, BeforeValidator(whole_number)]
Text = Annotated[str, BeforeValidator(text)]
Notation = Annotated[
    str, BeforeValidator(notation), checked_with_rules(lambda text, rulebook: Roll(text, rules=rulebook))
]
Target = Annotated[Whole, checked(_check_target)]


class CallsRules(TomlTable):
    """A table that keeps the named rules which its dice call. They are part of its repr, and so of its fingerprint."""

    _rulebook: Rulebook = PrivateAttr(default_factory=lambda: NO_RULES)

    @property
    def rulebook(self) -> Rulebook:
        return self._rulebook

    def may_call(self, rulebook: Rulebook, *texts: str) -> None:
        self._rulebook = rulebook.needed_by(*texts)

    def __repr__(self) -> str:
        return f"{super().__repr__()} with {self._rulebook!r}"


class Described(TomlTable):
    """The keys that everything with a page of its own accepts."""

    title: Text = ""
    note: Text = ""
    keywords: list[Text] = []
