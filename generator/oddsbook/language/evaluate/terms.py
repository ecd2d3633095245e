"""One term whose numbers are known: its total, or its dice as a part of a pool."""

from collections.abc import Callable, Sequence
from operator import add

from oddsbook import limits
from oddsbook.counting import combine, pools
from oddsbook.counting.distribution import Distribution, from_ways
from oddsbook.counting.parts import Exploding, Kind, Part, Rolled, kind_of
from oddsbook.language.evaluate.arithmetic import face_test
from oddsbook.language.evaluate.code import Evaluation
from oddsbook.language.evaluate.die import RolledDie, bare_faces
from oddsbook.language.syntax.tree import Deck, Die, Group, Successes, Term, Value
from oddsbook.language.syntax.walk import kept_ranks, term_numbers


class KnownTerm:
    def __init__(
        self, term: Term, value: Value, rolls: Callable[[], Sequence[Distribution]], evaluation: Evaluation
    ) -> None:
        """`rolls` gives those of a group or a repeat, which are not made if there are none to make."""
        self.term, self.value, self.rolls, self.evaluation = term, value, rolls, evaluation
        self.count = count = value(term.count)
        if count < 0:
            raise term.span.error("negative_count")
        limits.DICE.check(count)
        if (kept := kept_ranks(term.keeps, count, value)) is None:
            negative = any(value(keep.number) < 0 for keep in term.keeps)
            raise term.span.error("negative_keep" if negative else "too_few_rolled", count=count)
        self.kept = kept

    def total(self) -> Distribution:
        source, successes = self.term.source, self.term.successes
        score = self._score(successes) if successes else int
        if isinstance(source, Deck):
            return pools.kept_score(Rolled([self._cards(source)], self.kept), score)
        if not successes:
            return pools.kept_total(self._dice(), self.kept)
        if len(self.kept) < self.count:
            return pools.kept_score(Rolled([kind_of(die, n) for die, n in self._dice()], self.kept), score)
        if isinstance(source, Die):
            return combine.repeat(from_ways(self._die(source).scores(lambda face: score(face[0]), add)), self.count)
        return pools.kept_total([(combine.apply(die, score), n) for die, n in self._dice()], self.kept)

    def part(self) -> Part:
        source = self.term.source
        if isinstance(source, Die) and source.adds_dice:
            return Exploding(self._die(source).explosion(), self.count)
        if isinstance(source, Die):
            kinds = [Kind(self._die(source).faces(), self.count)]
        else:
            kinds = [self._cards(source)] if isinstance(source, Deck) else [kind_of(*each) for each in self._dice()]
        return Rolled(kinds, self.kept)

    def _dice(self) -> pools.Dice:
        source = self.term.source
        if isinstance(source, Die):
            return [(from_ways(self._die(source).totals()), self.count)]
        if isinstance(source, Group):
            return list(zip(self.rolls(), map(source.members.count, dict.fromkeys(source.members))))
        return [(self.rolls()[0], self.count)] if self.count else []

    def _die(self, die: Die) -> RolledDie:
        rolled = RolledDie(die, self.value, self.term.span, self.evaluation.depth)
        if die.varies:
            self.evaluation.varies = True
            if die.explosion:
                self.evaluation.has_cut |= self.evaluation.depth.given is None and die.explosion.style != "xo"
                self.evaluation.exploding[self.term.span, *map(self.value, term_numbers(self.term))] = rolled
        return rolled

    def _cards(self, deck: Deck) -> Kind:
        cards = bare_faces(deck, self.value, self.term.span)
        if self.count > (held := sum(cards.values())):
            raise self.term.span.error("too_few_cards", count=self.count, cards=held)
        return Kind(cards, self.count, dealt=True)

    def _score(self, successes: Successes) -> Callable[[int], int]:
        succeeds = face_test(successes.success, self.value)
        if not successes.failure:
            return succeeds
        fails = face_test(successes.failure, self.value)
        return lambda face: succeeds(face) - fails(face)
