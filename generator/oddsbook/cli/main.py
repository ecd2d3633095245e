"""The entry point. A command's module is imported only when it runs, so a question is answered at once."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from oddsbook.cli.arguments import parse_arguments
from oddsbook.errors import OddsbookError

FAILED, BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 1, 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        options = parse_arguments(sys.argv[1:] if arguments is None else arguments)
        module, function = options.run.split(":")
        getattr(import_module(f"oddsbook.cli.{module}"), function)(options)
        sys.stdout.flush()
    except OddsbookError as error:
        print(f"oddsbook: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more on the way out, and would report the same closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"oddsbook: {place}{error.strerror or error}. Fix that, then run the command again.", file=sys.stderr)
        return FAILED
    return 0
