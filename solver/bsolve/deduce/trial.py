"""Level 5: suppose something, follow the lower levels to a contradiction, and conclude the opposite."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bsolve.bitboard.frame import union
from bsolve.bitboard.position import Position
from bsolve.deduce.cases import Guess, fails, joined_cases, open_places, shared_by, splitting_cell, splitting_ship
from bsolve.deduce.closure import DEEPEST as DEEPEST
from bsolve.deduce.closure import deduce
from bsolve.deduce.moves import is_news
from bsolve.deduce.proof import Case, refute_cases
from bsolve.deduce.techniques.base import Marks
from bsolve.puzzle.deadline import Deadline

SHORT_WHAT_IF = "short what-if"
DEEP_WHAT_IF = "deep what-if"
CASE_SPLIT = "case split"
TRIAL_LEVEL = 5

# On a large board, only so many of the what-ifs that fail are compared.
_WHAT_IFS_COMPARED = 60
# Of those that settle the most, this many are worked out, and the shortest is told.
_TIES_COMPARED = 4
_MOST_JOINED = 4


@dataclass(frozen=True, slots=True)
class Trial:
    """Cases that all fail, and the `marks` that follow."""

    name: str
    cases: Sequence[Case]
    marks: Marks


def failing_guesses(position: Position, truth: Marks, level: int, deadline: Deadline) -> Iterator[Marks]:
    """Each one-cell guess that techniques up to `level` refute.

    A guess that some solution has cannot fail, so only those against `truth` are tried, which saves time and
    changes nothing else. The position may be advanced between guesses.
    """
    as_water, as_ship = truth
    while True:
        unknown = position.open
        as_water, as_ship = as_water & unknown, as_ship & unknown
        if not as_water | as_ship:
            return
        guess = (0, as_water & -as_water) if as_water else (as_ship & -as_ship, 0)
        trial = position.copy()
        trial.settle(*guess)
        if deduce(trial, level, deadline, thorough=True):
            # What follows from a guess that stands, stands too.
            as_ship, as_water = as_ship & ~trial.ship, as_water & ~trial.water
        else:
            as_ship, as_water = as_ship ^ guess[0], as_water ^ guess[1]
            yield guess


def shave(position: Position, truth: Marks, level: int, deadline: Deadline, goal: int) -> None:
    """Settles all that what-ifs following `level` can, or stops at `goal`. The position must have a solution."""
    deduce(position, DEEPEST, deadline, goal, thorough=True)
    before = 0
    while (unknown := position.open) != before and unknown & goal:
        before = unknown
        for ship, water in failing_guesses(position, truth, level, deadline):
            position.settle(water, ship)
            deduce(position, DEEPEST, deadline, goal, thorough=True)
            if not position.open & goal:
                return


def unlocked(position: Position, wrong: Marks, deadline: Deadline) -> Position:
    """A copy with the opposite of a guess, and all that the direct techniques make of that."""
    after = position.copy()
    after.settle(wrong[1], wrong[0])
    deduce(after, DEEPEST, deadline, thorough=True)
    return after


def best_guesses(position: Position, truth: Marks, deadline: Deadline) -> tuple[list[Marks], Position]:
    """The failing guesses whose opposites settle the most, and what the first of them leads to."""
    failing = islice(failing_guesses(position, truth, DEEPEST, deadline), _WHAT_IFS_COMPARED)
    results = {guess: unlocked(position, guess, deadline) for guess in failing}
    least = min((after.open.bit_count() for after in results.values()), default=0)
    best = [guess for guess, after in results.items() if after.open.bit_count() == least]
    if not best:
        return [], position
    after = results[best[0]]
    return [guess for guess in best if results[guess].open == after.open], after


def needed_guesses(position: Position, rounds: list[list[Marks]], goal: int, deadline: Deadline) -> list[list[Marks]]:
    """The rounds of what-ifs without which the rest cannot settle `goal`. Any guess of a round will do for it."""

    def reach(start: Position, later: list[list[Marks]]) -> bool:
        for guesses in later:
            if not is_news(start, guesses[0][::-1]):
                continue
            if not any(fails(start, Guess(guess), DEEPEST, deadline) for guess in guesses[:_TIES_COMPARED]):
                return False
            start = unlocked(start, guesses[0], deadline)
        return not start.open & goal

    starts = [position]
    for guesses in rounds[:-1]:
        starts.append(unlocked(starts[-1], guesses[0], deadline))
    kept = rounds[-1:]
    for guesses, start in reversed(list(zip(rounds[:-1], starts, strict=False))):
        if not reach(start, kept):
            kept.insert(0, guesses)
    return kept


def what_if(position: Position, guesses: list[Marks], later: list[Marks], deadline: Deadline) -> Trial | None:
    """The shortest to tell of these guesses, joined by those to come `later` that end in the same contradiction."""
    for name, level in ((SHORT_WHAT_IF, 1), (DEEP_WHAT_IF, DEEPEST)):
        options = list(islice(_refuted(position, guesses, level, deadline), _TIES_COMPARED))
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
    for guess in map(Guess, guesses):
        if union(guess.marks) & position.open and fails(position, guess, level, deadline):
            yield from refute_cases(position, [guess], level, deadline)


def case_split(position: Position, truth: Marks, deadline: Deadline) -> Trial:
    """Refutes the places of a ship that go against the truth, and keeps what the others share. Or else one cell."""
    if ship := splitting_ship(position):
        covers, halo = open_places(position, ship), position.frame.halo
        wrong = [cover for cover in covers if cover & truth[1] or (halo(cover, position.spacing) ^ cover) & truth[0]]
        marks = shared_by(position, ship, [cover for cover in covers if cover not in wrong])
        if wrong and is_news(position, marks):
            guesses = joined_cases(position, ship, wrong, deadline)
            return Trial(CASE_SPLIT, refute_cases(position, guesses, DEEPEST, deadline), marks)
    cell = splitting_cell(position, union(truth) & position.open, deadline)
    marks = cell & truth[0], cell & truth[1]
    return Trial(CASE_SPLIT, refute_cases(position, [Guess((marks[1], marks[0]))], DEEPEST, deadline), marks)
