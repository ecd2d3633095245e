"""The one error that means bad input, and the wording that its messages share."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

Value = TypeVar("Value")


class OddsbookError(ValueError):
    """Bad input. The message names the place, the cause and the fix."""


def quoted(text: str, most: int = 120) -> str:
    """Quote a user's text, shortened, with control characters made visible."""
    shown = text if len(text) <= most else text[: most - 1] + "…"
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown) + '"'


def suggestion(name: str, known: Iterable[str]) -> str:
    """Offer the known name nearest to a mistyped one, or else list them all."""
    from difflib import get_close_matches

    names = list(known)
    if nearest := get_close_matches(name.lower(), names, n=1):
        return f"Did you mean {quoted(nearest[0])}?"
    return f"Choose from: {', '.join(names)}." if names else "None is defined."


def named(name: str, known: Mapping[str, Value], kind: str) -> Value:
    """Look a name up, forgiving its case."""
    if name in known:
        return known[name]
    for candidate, value in known.items():
        if candidate.casefold() == name.strip().casefold():
            return value
    raise OddsbookError(f"there is no {kind} called {quoted(name)}. {suggestion(name, known)}")
