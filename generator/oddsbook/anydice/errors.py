"""Refusals of a program, with their line and column."""

from pathlib import Path

from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.wording import data, filled

QUOTED_AROUND = 40  # The most characters of a line that are shown on either side of the place.


def message(key: str, /, **values: object) -> str:
    return filled(data("messages", Path(__file__).parent)[key], **values)


class ProgramError(OddsbookError):
    """Code further out, which knows more, fills in the place and the text."""

    def __init__(self, cause: str, at: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.at = cause, at
        self.text, self.first_line = "", 1

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self.at) + self.first_line

    @property
    def column(self) -> int:
        return len(self.text[: self.at].rpartition("\n")[2]) + 1

    def __str__(self) -> str:
        if self.at is None:
            return self.cause
        before, after = self.text[: self.at].rpartition("\n")[2], self.text[self.at :].partition("\n")[0]
        excerpt = " ".join((before[-QUOTED_AROUND:] + after[:QUOTED_AROUND]).split())
        return f"line {self.line}, column {self.column}: in {quoted(excerpt)}, {self.cause}"


def refusal(key: str, at: int | None = None, /, **values: object) -> ProgramError:
    return ProgramError(message(key, **values), at)


def placed(error: OddsbookError, at: int) -> ProgramError:
    """The same refusal, at this place unless it has one."""
    if isinstance(error, ProgramError):
        return error if error.at is not None else ProgramError(error.cause, at)
    return ProgramError(str(error), at)
