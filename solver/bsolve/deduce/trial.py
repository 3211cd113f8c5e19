"""Level 5: suppose something, follow the lower levels to a contradiction, and conclude the opposite."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from heapq import nsmallest
from itertools import islice
from math import inf

from bsolve.bitboard.frame import bits, union
from bsolve.bitboard.position import Position
from bsolve.deduce.cases import (
    Supposition,
    fails,
    joined_cases,
    open_places,
    shared_by,
    splitting_cell,
    splitting_ships,
)
from bsolve.deduce.closure import DEEPEST, deduce
from bsolve.deduce.moves import is_news
from bsolve.deduce.proof import Case, NoProof, Prover, size_of_cases
from bsolve.deduce.techniques.base import Marks
from bsolve.puzzle.deadline import Deadline

SHORT_WHAT_IF = "short what-if"
DEEP_WHAT_IF = "deep what-if"
CASE_SPLIT = "case split"
TRIAL_LEVEL = 5

# On a large board, only so many what-ifs that fail are found. The most promising of them are followed in full.
_WHAT_IFS_FOUND = 60
_WHAT_IFS_COMPARED = 6
_MOST_JOINED = 4


@dataclass(frozen=True, slots=True)
class Trial:
    """Cases that all fail, and the `marks` that follow."""

    name: str
    cases: Sequence[Case]
    marks: Marks


def failing_guesses(
    position: Position, guesses: Iterable[Marks], deadline: Deadline, level: int = DEEPEST
) -> Iterator[Marks]:
    """Those of these one-cell guesses that the plain techniques refute. The position may be advanced between them."""
    stand_as_ship = stand_as_water = 0
    for ship, water in guesses:
        if (ship & ~stand_as_ship | water & ~stand_as_water) & position.open:
            trial = position.copy()
            trial.settle(ship, water)
            if deduce(trial, level, deadline):
                # What follows from a guess that stands, stands too.
                stand_as_ship, stand_as_water = stand_as_ship | trial.ship, stand_as_water | trial.water
            else:
                yield ship, water


def _wrong_guesses(position: Position, truth: Marks) -> list[Marks]:
    """A guess that some solution has cannot fail, so trying only the others saves time and changes nothing else."""
    ship, water = (bits(cells & position.open) for cells in truth)
    return [(0, cell) for cell in ship] + [(cell, 0) for cell in water]


def shave(position: Position, truth: Marks, deadline: Deadline, goal: int) -> None:
    """Settles all that what-ifs can, or stops at `goal`. The position must have a solution."""
    deduce(position, DEEPEST, deadline, goal)
    # Short what-ifs are far cheaper, so the deep ones wait until those stall.
    level = 1
    while position.open & goal:
        before = position.open
        for ship, water in failing_guesses(position, _wrong_guesses(position, truth), deadline, level):
            position.settle(water, ship)
            deduce(position, DEEPEST, deadline, goal)
            if not position.open & goal:
                return
        if position.open == before and level == DEEPEST:
            deduce(position, DEEPEST, deadline, goal, thorough=True)
            if position.open == before:
                return
        level = DEEPEST if position.open == before else 1


def unlocked(position: Position, wrong: Marks, deadline: Deadline, *, thorough: bool = True) -> Position:
    """A copy with the opposite of a guess, and all that the direct techniques make of that."""
    after = position.copy()
    after.settle(wrong[1], wrong[0])
    deduce(after, DEEPEST, deadline, thorough=thorough)
    return after


def best_guesses(position: Position, truth: Marks, deadline: Deadline) -> tuple[list[Marks], Position]:
    """The failing guesses whose opposites settle the most, and what the first of them leads to."""
    failing = islice(failing_guesses(position, _wrong_guesses(position, truth), deadline), _WHAT_IFS_FOUND)
    left = {guess: unlocked(position, guess, deadline, thorough=False).open.bit_count() for guess in failing}
    if not left:
        return [], position
    results = {
        guess: unlocked(position, guess, deadline) for guess in nsmallest(_WHAT_IFS_COMPARED, left, left.__getitem__)
    }
    after = min(results.values(), key=lambda after: after.open.bit_count())
    return [guess for guess, result in results.items() if result.open == after.open], after


def needed_guesses(position: Position, rounds: list[list[Marks]], goal: int, deadline: Deadline) -> list[list[Marks]]:
    """The rounds of what-ifs without which the rest cannot settle `goal`. Any guess of a round will do for it."""

    def reach(start: Position, later: list[list[Marks]]) -> bool:
        for guesses in later:
            if is_news(start, (guesses[0][1], guesses[0][0])):
                if not (guess := next(failing_guesses(start, guesses, deadline), None)):
                    return False
                start = unlocked(start, guess, deadline)
        return not start.open & goal

    starts = [position]
    for guesses in rounds[:-2]:
        starts.append(unlocked(starts[-1], guesses[0], deadline))
    kept = rounds[-1:]
    for guesses, start in reversed(list(zip(rounds[:-1], starts, strict=False))):
        if not reach(start, kept):
            kept.insert(0, guesses)
    return kept


def what_if(position: Position, guesses: list[Marks], later: list[Marks], deadline: Deadline) -> Trial | None:
    """The shortest to tell of these guesses, joined by those to come `later` that end in the same contradiction."""
    for name, level in ((SHORT_WHAT_IF, 1), (DEEP_WHAT_IF, DEEPEST)):
        options = list(_refuted(position, guesses, level, deadline))
        if options:
            best = min(options, key=lambda case: len(case[1].moves))
            alike = (
                case
                for case in _refuted(position, later, level, deadline)
                if case[1].moves[-1] == best[1].moves[-1] and bool(case[0].marks[0]) == bool(best[0].marks[0])
            )
            cases = [best, *islice(alike, _MOST_JOINED - 1)]
            as_ship, as_water = (union(guess.marks[side] for guess, _ in cases) for side in (0, 1))
            return Trial(name, cases, (as_water, as_ship))
    return None


def _refuted(position: Position, guesses: list[Marks], level: int, deadline: Deadline) -> Iterator[Case]:
    for guess in map(Supposition, guesses):
        if union(guess.marks) & position.open and fails(position, guess, level, deadline):
            yield from Prover(deadline, level).refute_cases(position, [guess])


def case_split(position: Position, truth: Marks, deadline: Deadline) -> Trial:
    """Of a few ways to split, the one with the fewest steps for each cell that it unlocks."""
    prover, best, least = Prover(deadline), None, inf
    for guesses, marks in _wrong_cases(position, truth, deadline):
        gain = (position.open ^ unlocked(position, (marks[1], marks[0]), deadline).open).bit_count()
        with suppress(NoProof):
            cases = prover.refute_cases(position, guesses, least * gain)
            best, least = Trial(CASE_SPLIT, cases, marks), size_of_cases(cases) / gain
        if not prover.takes_pains:
            break
    if not best:
        raise NoProof
    return best


def _wrong_cases(position: Position, truth: Marks, deadline: Deadline) -> Iterator[tuple[list[Supposition], Marks]]:
    """The places of a ship that go against the truth, with what the others share. Last comes one cell's wrong value."""
    for ship in splitting_ships(position):
        covers, halo = open_places(position, ship), position.frame.halo
        wrong = [cover for cover in covers if cover & truth[1] or (halo(cover, position.spacing) ^ cover) & truth[0]]
        marks = shared_by(position, ship, [cover for cover in covers if cover not in wrong])
        if wrong and is_news(position, marks):
            yield joined_cases(position, ship, wrong, deadline), marks
    cell = splitting_cell(position, union(truth) & position.open, deadline)
    yield [Supposition((cell & truth[1], cell & truth[0]))], (cell & truth[0], cell & truth[1])
