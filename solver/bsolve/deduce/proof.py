"""Proofs that a position is impossible: moves to a contradiction, or to a split into cases that each end in one."""

from collections.abc import Sequence
from dataclasses import dataclass

from bsolve.bitboard.position import Position
from bsolve.deduce.cases import RULING_OUT, Guess, cases_of, cover_all, suppositions
from bsolve.deduce.closure import DEEPEST
from bsolve.deduce.moves import Move, easiest_moves, marks_of
from bsolve.puzzle.deadline import Deadline

# Nobody can follow this many nested cases, and it keeps the recursion inside Python's limit.
_DEEPEST_NESTING = 100
# Dropping a move means replaying all the cases after it, which is not worth it for more than this.
_LARGEST_REPLAYED = 150

type Case = tuple[Guess, Proof]


class NoProof(Exception):
    """The techniques cannot refute the position."""


@dataclass(frozen=True, slots=True)
class Proof:
    moves: list[Move]
    cases: Sequence[Case] = ()


def size_of_cases(cases: Sequence[Case]) -> int:
    return sum(1 + len(proof.moves) + size_of_cases(proof.cases) for _, proof in cases)


def refute(position: Position, level: int, deadline: Deadline, depth: int = 0) -> Proof:
    """A proof with no move to spare, that uses techniques up to `level` before it splits."""
    working = position.copy()
    moves, before = [], []
    cases: list[Case] = []
    for move, marks in easiest_moves(working, level, deadline):
        moves.append(move)
        before.append(working.copy())
        if not working.settle(*marks):
            break
    else:
        if depth == _DEEPEST_NESTING or not working.open:
            raise NoProof
        cases = refute_cases(working, cases_of(working, deadline), DEEPEST, deadline, depth + 1)
    if size_of_cases(cases) > _LARGEST_REPLAYED:
        return Proof(moves, cases)
    kept: list[Move] = []
    for move, earlier in zip(reversed(moves), reversed(before), strict=True):
        deadline.check()
        if not holds(earlier, Proof(kept, cases)):
            kept.insert(0, move)
    return Proof(kept, cases)


def refute_cases(
    position: Position, guesses: Sequence[Guess], level: int, deadline: Deadline, depth: int = 0
) -> list[Case]:
    trials = zip(guesses, suppositions(position, guesses), strict=True)
    return [(guess, refute(trial, level, deadline, depth)) for guess, trial in trials if trial]


def holds(position: Position, proof: Proof) -> bool:
    """Whether the proof refutes this position, which it uses up."""
    for move in proof.moves:
        if not position.settle(*marks_of(position, move)):
            return True
    return splits(position, proof.cases) and cases_hold(position, proof.cases)


def splits(position: Position, cases: Sequence[Case]) -> bool:
    """Whether the cases leave no other way, once the techniques have ruled out what they can."""
    guesses = [guess for guess, _ in cases]
    if not guesses or not guesses[0].ship:
        return bool(guesses)
    position.take_stock()
    return cover_all(position, guesses) or cover_all(RULING_OUT.narrow(position), guesses)


def cases_hold(position: Position, cases: Sequence[Case]) -> bool:
    trials = suppositions(position, [guess for guess, _ in cases])
    return all(not trial or holds(trial, proof) for trial, (_, proof) in zip(trials, cases, strict=True))
