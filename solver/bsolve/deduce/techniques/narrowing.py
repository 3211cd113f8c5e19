"""Techniques that settle no cell themselves. They rule out spots, and then plainer ones see more."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, ClassVar

from bsolve.bitboard.position import FleetSpots, Position, PuzzleKind
from bsolve.bitboard.survey import narrowed, survey
from bsolve.deduce.techniques.base import NOTHING, Marks, Technique, merged
from bsolve.deduce.techniques.one_length import CommonWater, JointPlacement, OnlyPlaces, Overlap, TightFit, shared_marks
from bsolve.deduce.techniques.one_ship import FinishTheShip, NothingFits
from bsolve.puzzle.shapes import Ship

type FollowUp = tuple[Technique[Any], Any]

_BY_CELLS = FinishTheShip(), NothingFits()
_FOLLOW_UPS: tuple[Technique[Any], ...] = (
    *_BY_CELLS,
    OnlyPlaces(),
    Overlap(),
    CommonWater(),
    JointPlacement(),
    TightFit(),
)


class Narrowing(Technique[FollowUp]):
    """Its subject is a move of level 2 or 3, to be made once the spots are ruled out."""

    needs_fleet = True
    # Those that rule out their own spots before this one looks, where they suit the puzzle.
    builds_on: ClassVar[tuple[Narrowing, ...]] = ()
    # The techniques of level 4 that then look again too.
    also_helps: ClassVar[tuple[Technique[Any], ...]] = ()
    # Its objections rest on the spots of other ships, so it goes on until it drops no more.
    reads_spots: ClassVar[bool] = False

    def dropped(self, position: Position) -> FleetSpots:
        """The spots that it rules out. It may name some that are not legal anyway."""
        raise NotImplementedError

    def objections(self, position: Position, ship: Ship, cover: int) -> Iterable[str]:
        """What would go wrong with a ship at a dropped spot, to follow "would"."""
        raise NotImplementedError

    def stages(self, position: Position) -> Iterator[tuple[Narrowing, Position]]:
        """Each technique that rules out some spots, in turn, with the position that it leaves."""
        for stage in (*_suited(self.builds_on, position.rules), self) if self.builds_on else (self,):
            while True:
                known = survey(position).narrowed
                if stage.name not in known:
                    after = narrowed(position, stage.dropped(position))
                    known[stage.name] = None if after is position else after
                if not (fewer := known[stage.name]):
                    break
                yield stage, (position := fewer)
                if not stage.reads_spots:
                    break

    def narrow(self, position: Position) -> Position:
        return [position, *(after for _, after in self.stages(position))][-1]

    def subjects(self, position: Position) -> Iterator[FollowUp]:
        after = self.narrow(position)
        for technique in _suited((*_FOLLOW_UPS, *self.also_helps), position.rules):
            for subject in technique.subjects(after) if technique.level <= self.level else ():
                yield technique, subject

    def apply(self, position: Position, follow_up: FollowUp) -> Marks:
        technique, subject = follow_up
        return technique.apply(self.narrow(position), subject)

    def sweep(self, position: Position) -> Marks:
        """Only what the plainer techniques cannot see without it."""
        after = self.narrow(position)
        if after is position:
            return NOTHING
        before, left = survey(position).spots, survey(after).spots
        changed = [kind for kind in before if before[kind] != left[kind]]
        compare = shared_marks if self.level >= TightFit.level else JointPlacement().apply
        found = [technique.sweep(after) for technique in _BY_CELLS]
        found += [marks_of(after, kind) for kind in changed for marks_of in (OnlyPlaces().apply, compare)]
        if self.also_helps:
            found += [technique.sweep(after) for technique in _suited(self.also_helps, position.rules)]
        return merged(found)


@cache
def _suited[Kind: Technique[Any]](techniques: tuple[Kind, ...], rules: PuzzleKind) -> list[Kind]:
    return [technique for technique in techniques if technique.suits(rules)]
