"""Small pieces of English that readings, pages and messages share."""

from collections.abc import Iterable, Sequence

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
RANKS = ("highest", "second-highest", "third-highest", "fourth-highest", "fifth-highest", "sixth-highest")


def spelled(number: int) -> str:
    return NUMBERS[number] if 0 <= number < len(NUMBERS) else str(number)


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun: "1 try", "6 tries"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def headed(labels: Iterable[tuple[str, str]]) -> str:
    """Labels, from pairs of heading and label. One that is only a number gets its heading: "Sword, Toughness 4"."""
    return ", ".join(
        label if any(map(str.isalpha, label)) else f"{heading} {label}".strip() for heading, label in labels
    )


def ranked(rank: int) -> str:
    """The name of a rank, with 0 the highest."""
    return RANKS[rank] if rank < len(RANKS) else f"number {rank + 1}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
