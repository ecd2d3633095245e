"""Runs a whole program."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from oddsbook import limits
from oddsbook.anydice.errors import ProgramError, refusal
from oddsbook.anydice.machine import Machine
from oddsbook.anydice.outputs import Output
from oddsbook.anydice.parser import parse
from oddsbook.anydice.statements import compile_block
from oddsbook.budget import Budget

FRAMES_PER_CALL = 40  # Python's own, for one call in a program and the expression that it stands in.


class Run(NamedTuple):
    outputs: list[Output]
    notes: list[str]


def run(text: str, first_line: int = 1) -> Run:
    """`first_line` is the number of the text's first line, where it is part of a file."""
    with _running(text, first_line), Budget("the program") as budget:
        machine = Machine(budget)
        compile_block(parse(text), machine)()
    if not machine.outputs:
        raise refusal("no_output")
    return Run(machine.outputs, list(machine.notes))


def check(text: str, first_line: int) -> None:
    """Refuse any fault that shows without running it."""
    with _running(text, first_line):
        parse(text)


@contextmanager
def _running(text: str, first_line: int) -> Iterator[None]:
    """Makes room on the stack, and tells a refusal which text it is in."""
    limits.PROGRAM.check(len(text), "the program")
    usual_frames = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual_frames, FRAMES_PER_CALL * limits.CALL_DEPTH.most))
    try:
        yield
    except ProgramError as error:
        error.text, error.first_line = text, first_line
        raise error.with_traceback(None) from None
    except RecursionError:
        raise refusal("too_deep") from None
    finally:
        sys.setrecursionlimit(usual_frames)
