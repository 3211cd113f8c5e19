"""Proofs that a position is impossible: moves to a contradiction, or to a split into cases that each end in one."""

from collections.abc import Iterator
from dataclasses import dataclass

from bsolve.bitboard.placements import covers
from bsolve.bitboard.position import Position
from bsolve.bitboard.survey import survey
from bsolve.deduce.moves import Move, easiest_moves
from bsolve.deduce.techniques.base import Marks
from bsolve.deduce.trial import DEEPEST
from bsolve.puzzle.deadline import Deadline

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

    length: int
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
        tried = len(guesses) - (working.missing[length] - 1 if length else 0)
        split = refute_cases(working, length, guesses[:tried], deadline, depth + 1)
    kept: list[Move] = []
    for move, earlier in zip(reversed(moves), reversed(before), strict=True):
        deadline.check()
        if not _holds(earlier, kept, split):
            kept.insert(0, move)
    return Proof(kept, split)


def refute_cases(position: Position, length: int, guesses: list[Marks], deadline: Deadline, depth: int = 0) -> Split:
    trials = suppositions(position, length, guesses)
    return Split(length, [(guess, refute(trial, DEEPEST, deadline, depth)) for guess, trial in trials])


def suppositions(position: Position, length: int, guesses: list[Marks]) -> Iterator[tuple[Marks, Position]]:
    """The position under each guess. A ship's place, once tried, is ruled out for the later ones."""
    across, down = position.banned.get(length, (0, 0))
    for guess in guesses:
        trial = position.copy()
        if length:
            trial.banned = position.banned | {length: (across, down)}
            first = guess[0] & -guess[0]
            if length == 1 or guess[0] & first << 1:
                across |= first
            else:
                down |= first
        trial.survey = None
        trial.settle(*guess)
        yield guess, trial


def splitting_length(position: Position) -> int:
    """The ship to split on, or 0 to split on a cell. A long ship settles the most, and few places make few cases."""
    if not position.fleet_known or position.spacing == "touching":
        return 0
    spots = survey(position).spots

    def cost(length: int) -> float:
        across, down = spots[length]
        return (across.bit_count() + down.bit_count() - position.missing[length] + 1) / length**2

    return min(spots, key=cost, default=0)


def spot_guesses(position: Position, length: int) -> list[Marks]:
    frame = position.frame
    places = covers(frame, length, survey(position).spots.get(length, (0, 0)))
    return [(cover, frame.halo(cover, position.spacing) ^ cover) for cover in places]


def _cell_guesses(position: Position) -> list[Marks]:
    lines = [cells for line in position.lines if (cells := line.mask & position.open)]
    cells = min(lines, key=int.bit_count, default=position.open)
    return [(cells & -cells, 0), (0, cells & -cells)]


def _holds(position: Position, moves: list[Move], split: Split | None) -> bool:
    """Whether these moves and this split still refute the position, which they use up."""
    for technique, subject in moves:
        if not position.settle(*technique.apply(position, subject)):
            return True
    if split is None:
        return False
    guesses = [guess for guess, _ in split.cases]
    if split.length:
        places = spot_guesses(position, split.length)
        if len(places) - len(guesses) >= position.missing.get(split.length, 0) or not set(guesses) <= set(places):
            return False
    trials = suppositions(position, split.length, guesses)
    return all(
        _holds(trial, proof.moves, proof.split) for (_, trial), (_, proof) in zip(trials, split.cases, strict=True)
    )
