"""Proofs that a position is impossible: moves to a contradiction, or to a split into cases that each end in one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from bsolve.bitboard.position import Position
from bsolve.deduce.cases import RULING_OUT, Supposition, cover_all, suppositions, ways_to_split
from bsolve.deduce.closure import DEEPEST
from bsolve.deduce.moves import Move, easiest_moves, inside_a_proof, marks_of, plain_contradiction
from bsolve.puzzle.deadline import Deadline

# Nobody can follow this many nested cases, and it keeps the recursion inside Python's limit.
_DEEPEST_NESTING = 100
# Dropping a move means replaying all the cases after it, which is not worth it for more than this.
_LARGEST_REPLAYED = 60
# Other ways to split are tried only this near the top of a proof.
_DEEPEST_COMPARED = 2
_SHORTEST_SPLIT = 4
_MOST_POLISHED = 400

type Case = tuple[Supposition, Proof]


class NoProof(Exception):
    """The techniques cannot refute the position, or not in so few steps."""


@dataclass(frozen=True, slots=True)
class Proof:
    moves: list[Move]
    cases: Sequence[Case] = ()


def size_of_cases(cases: Sequence[Case]) -> int:
    return sum(1 + len(proof.moves) + size_of_cases(proof.cases) for _, proof in cases)


class Prover:
    """Finds proofs that use techniques up to `level`. It takes pains to keep them short, until it has done many."""

    def __init__(self, deadline: Deadline, level: int = DEEPEST) -> None:
        self._deadline, self._level = deadline, level
        self._positions = 0

    @property
    def takes_pains(self) -> bool:
        return self._positions < _MOST_POLISHED

    def refute(self, position: Position, most: float = inf, depth: int = 0) -> Proof:
        """A proof whose cases, if it has any, take at most `most` steps."""
        self._positions += 1
        working, moves = position.copy(), []
        for found, _ in easiest_moves(working, self._level, self._deadline):
            moves.append(move := inside_a_proof(working, found))
            if not working.settle(*marks_of(working, move)):
                return self._cut_short(position, self._pruned(position, Proof(moves)))
        if depth == _DEEPEST_NESTING or most < _SHORTEST_SPLIT or not working.open:
            raise NoProof
        proof = Proof(moves, self._shortest_split(working, most, depth + 1))
        return proof if size_of_cases(proof.cases) > _LARGEST_REPLAYED else self._pruned(position, proof)

    def refute_cases(
        self, position: Position, guesses: Sequence[Supposition], most: float = inf, depth: int = 0
    ) -> list[Case]:
        cases = []
        for index, (guess, trial) in enumerate(zip(guesses, suppositions(position, guesses), strict=True), 1):
            # Each case still to come takes a supposition and a contradiction.
            to_come = 2 * (len(guesses) - index)
            cases.append((guess, self.refute(trial, most - to_come, depth) if trial else Proof([])))
            if (most := most - size_of_cases(cases[-1:])) < to_come:
                raise NoProof
        return cases

    def _shortest_split(self, position: Position, most: float, depth: int) -> list[Case]:
        ways = ways_to_split(position, self._deadline, joined=self.takes_pains)
        best = self.refute_cases(position, next(ways), most, depth)
        for guesses in ways if depth <= _DEEPEST_COMPARED and self.takes_pains else ():
            with suppress(NoProof):
                best = self.refute_cases(position, guesses, size_of_cases(best) - 1, depth + _DEEPEST_COMPARED)
        return best

    def _pruned(self, position: Position, proof: Proof) -> Proof:
        """Each move is dropped in turn, the last first, and stays out if the rest still hold."""
        kept: list[Move] = []
        for move, earlier in reversed(list(zip(proof.moves, _before_each(position, proof.moves), strict=True))):
            self._deadline.check()
            if not holds(earlier, Proof(kept, proof.cases)):
                kept.insert(0, move)
        return Proof(kept, proof.cases)

    def _cut_short(self, position: Position, proof: Proof) -> Proof:
        """A harder technique may see a contradiction well before the easy moves run into one."""
        if self._level > 1 and self.takes_pains:
            for done, earlier in enumerate(_before_each(position, proof.moves[:-1])):
                self._deadline.check()
                if move := plain_contradiction(earlier):
                    return self._pruned(position, Proof([*proof.moves[:done], move]))
        return proof


def _before_each(position: Position, moves: list[Move]) -> Iterator[Position]:
    position = position.copy()
    for move in moves:
        yield position.copy()
        position.settle(*marks_of(position, move))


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
