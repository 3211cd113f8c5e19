"""Proofs that a position is impossible: moves to a contradiction, or to a split into cases that each end in one."""

from collections.abc import Iterator
from dataclasses import dataclass

from bsolve.bitboard.placements import starts_of
from bsolve.bitboard.position import Position
from bsolve.bitboard.survey import ban, place_count, places
from bsolve.deduce.moves import Move, easiest_moves, marks_of
from bsolve.deduce.techniques.base import Marks
from bsolve.deduce.trial import DEEPEST
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.shapes import Ship, size_of
from bsolve.puzzle.terms import Spacing

# Nobody can follow this many nested cases, and it keeps the recursion inside Python's limit.
_DEEPEST_NESTING = 60


class NoProof(Exception):
    """The techniques cannot refute the position."""


@dataclass(frozen=True, slots=True)
class Proof:
    moves: list[Move]
    split: Split | None = None


@dataclass(frozen=True, slots=True)
class Split:
    """Each case is a guess and its refutation: a place for a ship of `length`, or a cell's value if `length` is 0."""

    length: Ship
    cases: list[tuple[Marks, Proof]]


def refute(position: Position, level: int, deadline: Deadline, depth: int = 0) -> Proof:
    """A proof with no move to spare, that uses techniques up to `level` between its splits."""
    working = position.copy()
    moves, before = [], []
    for move, marks in easiest_moves(working, level, deadline):
        moves.append(move)
        before.append(working.copy())
        if not working.settle(*marks):
            split = None
            break
    else:
        if depth == _DEEPEST_NESTING or not working.open:
            raise NoProof
        length = splitting_length(working)
        guesses = spot_guesses(working, length) if length else _cell_guesses(working)
        # Once fewer places are left than ships, the rest need no trial.
        tried = len(guesses) - (working.number_missing(length) - 1 if length else 0)
        split = refute_cases(working, length, guesses[:tried], deadline, depth + 1)
    kept: list[Move] = []
    for move, earlier in zip(reversed(moves), reversed(before), strict=True):
        deadline.check()
        if not _holds(earlier, kept, split):
            kept.insert(0, move)
    return Proof(kept, split)


def refute_cases(position: Position, length: Ship, guesses: list[Marks], deadline: Deadline, depth: int = 0) -> Split:
    trials = suppositions(position, length, guesses)
    return Split(length, [(guess, refute(trial, DEEPEST, deadline, depth)) for guess, trial in trials])


def suppositions(position: Position, length: Ship, guesses: list[Marks]) -> Iterator[tuple[Marks, Position]]:
    """The position under each guess. A ship's place, once tried, is ruled out for the later ones."""
    for index, guess in enumerate(guesses):
        trial = position.copy()
        if length:
            ban(trial, {length: starts_of(position.frame, length, [cover for cover, _ in guesses[:index]])})
        trial.settle(*guess)
        yield guess, trial


def splitting_length(position: Position) -> Ship:
    """The ship to split on, or 0 to split on a cell. A long ship settles the most, and few places make few cases."""
    if not position.fleet_known or position.spacing is Spacing.TOUCHING:
        return 0

    def cost(ship: Ship) -> float:
        return (place_count(position, ship) - position.number_missing(ship) + 1) / size_of(ship) ** 2

    return min(position.missing_fleet, key=cost, default=0)


def spot_guesses(position: Position, length: Ship) -> list[Marks]:
    return [(cover, position.frame.halo(cover, position.spacing) ^ cover) for cover in places(position, length)]


def _cell_guesses(position: Position) -> list[Marks]:
    lines = [cells for line in position.lines if (cells := line.mask & position.open)]
    cells = min(lines, key=int.bit_count, default=position.open)
    return [(cells & -cells, 0), (0, cells & -cells)]


def _holds(position: Position, moves: list[Move], split: Split | None) -> bool:
    """Whether these moves and this split still refute the position, which they use up."""
    for move in moves:
        if not position.settle(*marks_of(position, move)):
            return True
    if split is None:
        return False
    guesses = [guess for guess, _ in split.cases]
    if split.length:
        position.take_stock()
        spots = spot_guesses(position, split.length)
        if len(spots) - len(guesses) >= position.number_missing(split.length) or not set(guesses) <= set(spots):
            return False
    trials = suppositions(position, split.length, guesses)
    return all(
        _holds(trial, proof.moves, proof.split) for (_, trial), (_, proof) in zip(trials, split.cases, strict=True)
    )
