"""The smallest changes that give an impossible puzzle a solution, likeliest first."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import Position
from bsolve.diagnosis import slips
from bsolve.diagnosis.probing import FIRST_PATIENCE, patiently, probe
from bsolve.diagnosis.results import Repair
from bsolve.diagnosis.slips import Change
from bsolve.explanation.grade import grade
from bsolve.puzzle.clues import FLEET, Citation
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.faults import plain_faults
from bsolve.puzzle.fleet import sizes_of
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Status
from bsolve.search.problem import Problem, Search

MOST_REPAIRS = 5
# The setter meant the puzzle to be unique, so a change that leaves it ambiguous is less likely than any one slip.
_NOT_UNIQUE = 2.0
_MOST_COMPARED = 10
_COMPARING_SECONDS = 5
_EACH_GRADE = 0.1
_ABOVE_EVERY_SCORE = 6
_LONGER_THAN_THE_FLEET = 2


def find_repairs(problem: Problem, conflict: list[Citation], deadline: Deadline) -> tuple[list[Repair], bool]:
    """The best few, and whether time allowed every likelier change to be tried. Each alters a clue of the conflict."""
    puzzle = problem.puzzle
    trials = _Trials(puzzle, deadline.share(0.65))
    trials.run(chain(trials.single_changes(conflict), slips.swaps(puzzle, conflict, neighbours=True)))
    if not trials.solvable:
        trials.run(slips.misreadings(puzzle))
    if not trials.has_unique:
        trials.run(slips.swaps(puzzle, conflict, neighbours=False))
    if not trials.has_unique and FLEET in conflict:
        trials.run(slips.two_ship_changes(puzzle))
    trials.persist()
    settled = not trials.undecided and trials.deadline.remaining > 0
    if not trials.solvable:
        trials.deadline = deadline
        settled &= trials.several_changes()
        if FLEET in conflict:
            trials.run([slips.dropping(puzzle, FLEET)])
    return trials.best(), settled


def repair_by(change: Change, found: Search) -> Repair:
    """For a change that is known to give a solution. `found` is a search for two."""
    return Repair(change.text, change.puzzle, {Status.UNIQUE: True, Status.MULTIPLE: False}.get(found.verdict))


def unclued(puzzle: Puzzle) -> Position:
    return Position(frame_of(puzzle.height, puzzle.width), None, puzzle.spacing)


class _Trials:
    """The changes tried so far. `undecided` holds those that need more time."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.puzzle, self.deadline = puzzle, deadline
        self.solvable: dict[Change, Repair] = {}
        self.undecided: list[Change] = []
        self._seen = {puzzle}

    @property
    def has_unique(self) -> bool:
        return any(repair.unique for repair in self.solvable.values())

    def best(self) -> list[Repair]:
        """Of like changes the easier result wins: a wrong guess tends to waste a clue that the setter gave."""
        deadline = self.deadline.within(_COMPARING_SECONDS)
        costs = {repair: change.cost + _NOT_UNIQUE * (not repair.unique) for change, repair in self.solvable.items()}
        ranked = sorted(costs, key=costs.__getitem__)[:_MOST_COMPARED]
        if sum(bool(repair.unique) for repair in ranked) > 1:
            ranked.sort(key=lambda repair: costs[repair] + _EACH_GRADE * _score(repair, deadline))
        return ranked[:MOST_REPAIRS]

    def run(self, changes: Iterable[Change]) -> None:
        for change in changes:
            if not self.deadline.remaining:
                return
            if change.puzzle not in self._seen and not self._try(change, self.deadline.within(FIRST_PATIENCE)):
                self.undecided.append(change)

    def persist(self) -> None:
        """Gives the undecided changes more time, for as long as there is no unique repair."""
        self.undecided = patiently(
            self.undecided,
            lambda change, patience: not self.has_unique and self._try(change, patience),
            self.deadline,
            4 * FIRST_PATIENCE,
        )

    def single_changes(self, conflict: list[Citation]) -> Iterator[Change]:
        for clue in conflict:
            if not self.deadline.remaining:
                return
            changes = [change for change in slips.changes_to(self.puzzle, clue) if not any(plain_faults(change.puzzle))]
            # Where the totals leave a count one value, hiding it is the same repair.
            if clue.hint or len(changes) > 1:
                drop = slips.dropping(self.puzzle, clue)
                if probe(Problem(drop.puzzle), 1, self.deadline.within(FIRST_PATIENCE)).verdict == Status.NONE:
                    continue
                if clue != FLEET:
                    changes.append(drop)
            yield from changes

    def several_changes(self) -> bool:
        """Fits the clues to the layouts that break the fewest. True if that is proved."""
        from bsolve.cpsat.nearest_layouts import nearest_layouts

        puzzle, blank, proved = self.puzzle, unclued(self.puzzle), False
        if puzzle.fleet != "any":
            longest = max(sizes_of(puzzle.fleet), default=0) + _LONGER_THAN_THE_FLEET
            blank.missing = {length: number for length, number in blank.missing.items() if length <= longest}
        with suppress(OutOfTime, InputError):
            for ships, fewest in islice(nearest_layouts(puzzle, blank, self.deadline.share(0.6)), MOST_REPAIRS):
                proved = fewest
                change = slips.fitted_to(puzzle, ships)
                if change.puzzle not in self._seen or not self.solvable:
                    self._seen.add(change.puzzle)
                    self.solvable[change] = repair_by(
                        change, probe(Problem(change.puzzle), 2, self.deadline.share(0.2))
                    )
        return proved

    def _try(self, change: Change, patience: Deadline) -> bool:
        self._seen.add(change.puzzle)
        found = probe(Problem(change.puzzle), 2, patience)
        if found.layouts:
            self.solvable[change] = repair_by(change, found)
        return found.verdict is not Status.UNDECIDED


def _score(repair: Repair, deadline: Deadline) -> float:
    score = grade(repair.puzzle, time_limit=deadline.remaining).score if repair.unique else None
    return score or _ABOVE_EVERY_SCORE
