"""Runs a whole program."""

import sys
from typing import NamedTuple

from oddsbook import limits
from oddsbook.anydice.errors import ProgramError, refusal
from oddsbook.anydice.machine import Machine, Output
from oddsbook.anydice.parser import parse
from oddsbook.anydice.statements import compile_block
from oddsbook.budget import Budget

FRAMES_PER_CALL = 40  # Python's own, for one call in a program and the expression that it stands in.


class Run(NamedTuple):
    outputs: list[Output]
    notes: list[str]


def run(text: str, first_line: int = 1) -> Run:
    """`first_line` is the number of the text's first line, where it is part of a file."""
    limits.PROGRAM.check(len(text), "the program")
    usual_frames = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual_frames, FRAMES_PER_CALL * limits.CALL_DEPTH.most))
    try:
        with Budget("the program") as budget:
            machine = Machine(text, budget)
            compile_block(parse(text), machine)()
    except ProgramError as error:
        error.text, error.first_line = text, first_line
        raise error.with_traceback(None) from None
    except RecursionError:
        raise refusal("too_deep") from None
    finally:
        sys.setrecursionlimit(usual_frames)
    if not machine.outputs:
        raise refusal("no_output")
    return Run(machine.outputs, list(machine.notes))
