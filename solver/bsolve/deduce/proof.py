"""Proofs that a position is impossible: moves to a contradiction, or to a split into cases that each end in one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bsolve.bitboard.position import Position
from bsolve.deduce.cases import RULING_OUT, Guess, cover_all, suppositions, ways_to_split
from bsolve.deduce.closure import DEEPEST
from bsolve.deduce.moves import Move, easiest_moves, inside_a_proof, marks_of, plain_contradiction
from bsolve.puzzle.deadline import Deadline

# Nobody can follow this many nested cases, and it keeps the recursion inside Python's limit.
_DEEPEST_NESTING = 100
# Dropping a move means replaying all the cases after it, which is not worth it for more than this.
_LARGEST_REPLAYED = 150
_DEEPEST_COMPARED = 2
_SHORTEST_SPLIT = 4
LONGEST_PROOF = 100_000

type Case = tuple[Guess, Proof]


class NoProof(Exception):
    """The techniques cannot refute the position, or not in so few steps."""


@dataclass(frozen=True, slots=True)
class Proof:
    moves: list[Move]
    cases: Sequence[Case] = ()


def size_of_cases(cases: Sequence[Case]) -> int:
    return sum(1 + len(proof.moves) + size_of_cases(proof.cases) for _, proof in cases)


def refute(position: Position, level: int, deadline: Deadline, depth: int = 0, most: int = LONGEST_PROOF) -> Proof:
    """A proof with no move to spare, that uses techniques up to `level` before it splits into at most `most` steps."""
    working, moves = position.copy(), []
    for found, _ in easiest_moves(working, level, deadline):
        moves.append(move := inside_a_proof(working, found))
        if not working.settle(*marks_of(working, move)):
            return _cut_short(position, _pruned(position, Proof(moves), deadline), level, deadline)
    if depth == _DEEPEST_NESTING or most < _SHORTEST_SPLIT or not working.open:
        raise NoProof
    proof = Proof(moves, _shortest_split(working, deadline, depth + 1, most))
    return proof if size_of_cases(proof.cases) > _LARGEST_REPLAYED else _pruned(position, proof, deadline)


def _before_each(position: Position, moves: list[Move]) -> Iterator[Position]:
    position = position.copy()
    for move in moves:
        yield position.copy()
        position.settle(*marks_of(position, move))


def _pruned(position: Position, proof: Proof, deadline: Deadline) -> Proof:
    """Each move is dropped in turn, the last first, and stays out if the rest still hold."""
    kept: list[Move] = []
    for move, earlier in reversed(list(zip(proof.moves, _before_each(position, proof.moves), strict=True))):
        deadline.check()
        if not holds(earlier, Proof(kept, proof.cases)):
            kept.insert(0, move)
    return Proof(kept, proof.cases)


def _cut_short(position: Position, proof: Proof, level: int, deadline: Deadline) -> Proof:
    """A harder technique may see a contradiction well before the easy moves run into one."""
    for done, earlier in enumerate(_before_each(position, proof.moves[:-1] if level > 1 else [])):
        deadline.check()
        if move := plain_contradiction(earlier):
            return _pruned(position, Proof([*proof.moves[:done], move]), deadline)
    return proof


def _shortest_split(position: Position, deadline: Deadline, depth: int, most: int) -> list[Case]:
    """The other ways to split are tried only near the top of a proof, and only if it is short enough to matter."""
    ways = ways_to_split(position, deadline)
    best = refute_cases(position, next(ways), DEEPEST, deadline, depth, most)
    for guesses in ways if depth <= _DEEPEST_COMPARED and size_of_cases(best) <= _LARGEST_REPLAYED else ():
        with suppress(NoProof):
            best = refute_cases(
                position, guesses, DEEPEST, deadline, depth + _DEEPEST_COMPARED, size_of_cases(best) - 1
            )
    return best


def refute_cases(
    position: Position,
    guesses: Sequence[Guess],
    level: int,
    deadline: Deadline,
    depth: int = 0,
    most: int = LONGEST_PROOF,
) -> list[Case]:
    cases = []
    for index, (guess, trial) in enumerate(zip(guesses, suppositions(position, guesses), strict=True), 1):
        # Each case still to come takes a supposition and a contradiction.
        to_come = 2 * (len(guesses) - index)
        cases.append((guess, refute(trial, level, deadline, depth, most - to_come) if trial else Proof([])))
        if (most := most - size_of_cases(cases[-1:])) < to_come:
            raise NoProof
    return cases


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
