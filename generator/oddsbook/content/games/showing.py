"""Dice that lie on the table: the reader taps their faces, and the rule gets them as a pool."""

import re
from typing import NamedTuple

from oddsbook.content.fields import text
from oddsbook.content.games.parameters import TO, Choice
from oddsbook.errors import OddsbookError, quoted

SHOWING = re.compile(rf"showing (?:([0-9]{{1,3}}){TO})?([0-9]{{1,3}}) ?d([0-9]{{1,3}})")
MOST_DICE, MOST_SIDES = 12, 20


class Showing(NamedTuple):
    least: int
    most: int
    sides: int

    def choice(self, value: object) -> Choice:
        """From "2 3 3 4 6", "23346" or a list."""
        written = " ".join(map(text, value)) if isinstance(value, list) else text(value)
        faces = [int(face) for face in re.findall("[0-9]" if self.sides < 10 else "[0-9]{1,3}", written)]
        is_a_roll = self.least <= len(faces) <= self.most and all(1 <= face <= self.sides for face in faces)
        if not is_a_roll or re.search("[^0-9, ]", written):
            count = self.most if self.least == self.most else f"{self.least} to {self.most}"
            raise OddsbookError(f"{quoted(written)} is not {count} faces from 1 to {self.sides}. Part them by spaces.")
        pool = f"{{{', '.join(map(str, sorted(faces)))}}}" if faces else f"0d{self.sides}"
        return Choice(" ".join(map(str, faces)) or "no dice", pool)


def showing_in(value: object) -> Showing | None:
    if not isinstance(value, str) or not re.match("showing [0-9d]", written := text(value).lower()):
        return None
    if not (found := SHOWING.fullmatch(written)):
        raise OddsbookError(f'cannot read {quoted(value)}. Write "showing 5d6", or "showing 1..6 d6".')
    showing = Showing(int(found[1] or found[2]), int(found[2]), int(found[3]))
    if not (showing.least <= showing.most and 1 <= showing.most <= MOST_DICE and 2 <= showing.sides <= MOST_SIDES):
        raise OddsbookError(
            f"{quoted(value)} cannot be tapped. Write 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides."
        )
    return showing
