"""Every sorted roll of a pool, for whatever cannot be asked of it in advance."""

from collections.abc import Mapping, Sequence
from math import comb, prod

from oddsbook import limits
from oddsbook.budget import charge
from oddsbook.counting.combine import COUNTLESS, accumulated, multisets, relabelled
from oddsbook.counting.face_by_face import Asked, face_by_face
from oddsbook.counting.faces import Face
from oddsbook.counting.hands import Hand, joined
from oddsbook.counting.parts import Exploding, Kind, Part, Rolled, Symbols
from oddsbook.counting.pools import merged
from oddsbook.counting.questions import Question

STEPS_TO_JOIN = 10


def hands(pool: Sequence[Part], symbols: Symbols | None = None) -> Mapping[Hand, int]:
    """Given some `symbols`, the dice lose any others."""
    lists: list[Mapping[Hand, int]] = []
    for part in merged(pool):
        if isinstance(part, Hand):
            lists.append({part: 1})
        elif isinstance(part, Exploding):
            lists += [part.die.scores(lambda face: Hand([marked(face, symbols)]), joined)] * part.number
        else:
            kinds = [kind._replace(faces=relabelled(kind.faces, lambda f: marked(f, symbols))) for kind in part.kinds]
            lists += map(_all_of, kinds) if part.keeps_all else [_kept(Rolled(kinds, part.kept))]
    return accumulated(lists or [{Hand(): 1}], joined, STEPS_TO_JOIN)


def count_hands(pool: Sequence[Part]) -> int:
    """About how many there are, and no fewer."""
    if any(isinstance(part, Exploding) for part in pool):
        return COUNTLESS
    rolled = [part for part in merged(pool) if isinstance(part, Rolled)]
    return prod(multisets(min(kind.number, part.size), len(kind.faces) or 1) for part in rolled for kind in part.kinds)


def marked(face: Face, symbols: Symbols | None) -> Face:
    return face if symbols is None or not face[1] else (face[0], tuple([each for each in face[1] if each in symbols]))


def _all_of(kind: Kind) -> dict[Hand, int]:
    if not kind.dealt:
        limits.OUTCOMES.check(multisets(kind.number, len(kind.faces)))
    begun: list[tuple[tuple[Face, ...], int]] = [((), 1)]
    finished, lower = {}, sum(kind.faces.values())
    for face, weight in sorted(kind.faces.items(), reverse=True):
        lower -= weight
        before, begun = begun, []
        for dice, ways in before:
            left = kind.number - len(dice)
            fewest, most = (max(0, left - lower), min(left, weight)) if kind.dealt else (0 if lower else left, left)
            charge((most - fewest + 1) * (6 + kind.number / 4))
            for n in range(fewest, most + 1):
                picks = comb(weight, n) if kind.dealt else comb(left, n) * weight**n
                if n < left:
                    begun.append((dice + (face,) * n, ways * picks))
                else:
                    finished[Hand(dice + (face,) * n)] = ways * picks
        limits.OUTCOMES.check(len(begun) + len(finished))
    return finished


def _kept(part: Rolled) -> Mapping[Hand, int]:
    """Face by face, with each face numbered by its rank so that its symbols stay with it."""
    faces = sorted({face for kind in part.kinds for face in kind.faces})
    limits.OUTCOMES.check(multisets(part.size, len(faces)) if len(part.kinds) == 1 and not part.kinds[0].dealt else 0)
    ranks: dict[Face, Face] = {face: (rank, ()) for rank, face in enumerate(faces)}
    kinds = [kind._replace(faces=relabelled(kind.faces, ranks.__getitem__)) for kind in part.kinds]
    listing = Question(lambda _: (), lambda dice, rank, n: dice + (faces[rank],) * n)
    return relabelled(face_by_face([[Rolled(kinds, part.kept)]], [Asked(listing)]), lambda last: Hand(last[0]))
