"""The smallest changes that give an impossible puzzle a solution, likeliest first."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import Position
from bsolve.diagnosis import slips
from bsolve.diagnosis.probing import FIRST_PATIENCE, growing_patience, probe
from bsolve.diagnosis.results import Repair
from bsolve.diagnosis.slips import Change
from bsolve.explanation.grade import grade
from bsolve.puzzle.clues import FLEET, Citation
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.faults import plain_faults
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Status

MOST_REPAIRS = 5
# The setter meant the puzzle to be unique, so a change that leaves it ambiguous is less likely than any one slip.
_NOT_UNIQUE = 2.0
_MOST_COMPARED = 10
_COMPARING_SECONDS = 5
_EACH_GRADE = 0.1
_ABOVE_EVERY_SCORE = 6
_LONGER_THAN_THE_FLEET = 2


def find_repairs(puzzle: Puzzle, conflict: list[Citation], deadline: Deadline) -> tuple[list[Repair], bool]:
    """The best few, and whether time allowed every likelier change to be tried. Each alters a clue of the conflict."""
    trials = _Trials(puzzle, deadline.share(0.65))
    trials.run(chain(trials.single_changes(conflict), slips.swaps(puzzle, conflict, neighbours=True)))
    if not trials.solvable:
        trials.run(slips.misreadings(puzzle))
    if not trials.has_unique:
        trials.run(slips.swaps(puzzle, conflict, neighbours=False))
    if not trials.has_unique and FLEET in conflict:
        trials.run(slips.two_ship_changes(puzzle))
    trials.persist()
    settled = not trials.undecided
    if not trials.solvable:
        trials.deadline = deadline
        settled &= trials.several_changes()
        if FLEET in conflict:
            trials.run([slips.dropping(puzzle, FLEET)])
    return trials.best(), settled


def repair_by(change: Change, deadline: Deadline) -> Repair:
    """For a change that is known to give a solution."""
    verdict = probe(change.puzzle, 2, deadline).verdict
    return Repair(change.text, change.puzzle, None if verdict == Status.UNDECIDED else verdict == Status.UNIQUE)


def unclued(puzzle: Puzzle) -> Position:
    return Position(frame_of(puzzle.height, puzzle.width), None, puzzle.spacing)


class _Trials:
    """The changes tried so far. `undecided` holds those that need more time, and None for any never reached."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.puzzle, self.deadline = puzzle, deadline
        self.solvable: list[tuple[float, Repair]] = []
        self.undecided: list[Change | None] = []
        self._seen = {_clues(puzzle)}

    @property
    def has_unique(self) -> bool:
        return any(repair.unique for _, repair in self.solvable)

    def best(self) -> list[Repair]:
        """Of like changes the easier result wins: a wrong guess tends to waste a clue that the setter gave."""
        ranked = sorted(self.solvable, key=lambda pair: pair[0])[:_MOST_COMPARED]
        if sum(bool(repair.unique) for _, repair in ranked) > 1:
            deadline = self.deadline.within(_COMPARING_SECONDS)
            ranked.sort(key=lambda pair: pair[0] + _EACH_GRADE * _score(pair[1], deadline))
        return [repair for _, repair in ranked[:MOST_REPAIRS]]

    def run(self, changes: Iterable[Change]) -> None:
        for change in changes:
            if not self.deadline.remaining:
                self.undecided.append(None)
                return
            if (clues := _clues(change.puzzle)) not in self._seen:
                self._seen.add(clues)
                self._try(change, FIRST_PATIENCE)

    def persist(self) -> None:
        """Gives the undecided changes more time, for as long as there is no unique repair."""
        for patience in islice(growing_patience(self.deadline), 1, None):
            if self.has_unique or not any(self.undecided):
                return
            waiting, self.undecided = self.undecided, []
            for change in waiting:
                if change and self.deadline.remaining and not self.has_unique:
                    self._try(change, patience)
                else:
                    self.undecided.append(change)

    def single_changes(self, conflict: list[Citation]) -> Iterator[Change]:
        for clue in conflict:
            if not self.deadline.remaining:
                self.undecided.append(None)
                return
            changes = [change for change in slips.changes_to(self.puzzle, clue) if not any(plain_faults(change.puzzle))]
            # Where the totals leave a count one value, hiding it is the same repair.
            if clue.hint or len(changes) > 1:
                drop = slips.dropping(self.puzzle, clue)
                if probe(drop.puzzle, 1, self.deadline.within(FIRST_PATIENCE)).verdict == Status.NONE:
                    continue
                if clue != FLEET:
                    changes.append(drop)
            yield from changes

    def several_changes(self) -> bool:
        """Fits the clues to the layouts that break the fewest. True if that is proved."""
        from bsolve.cpsat.clues import nearest_layouts

        puzzle, blank, proved = self.puzzle, unclued(self.puzzle), False
        if puzzle.fleet != "any":
            longest = max(puzzle.fleet, default=0) + _LONGER_THAN_THE_FLEET
            blank.missing = {length: number for length, number in blank.missing.items() if length <= longest}
        with suppress(OutOfTime, InputError):
            for ships, fewest in islice(nearest_layouts(puzzle, blank, self.deadline.share(0.6)), MOST_REPAIRS):
                proved = fewest
                change = slips.fitted_to(puzzle, ships)
                if (clues := _clues(change.puzzle)) not in self._seen or not self.solvable:
                    self._seen.add(clues)
                    self._keep(change.cost, repair_by(change, self.deadline.share(0.2)))
        return proved

    def _try(self, change: Change, patience: float) -> None:
        found = probe(change.puzzle, 2, self.deadline.within(patience))
        self.solvable = [pair for pair in self.solvable if pair[1].puzzle is not change.puzzle or not found.layouts]
        decided = found.verdict != Status.UNDECIDED
        if found.layouts:
            self._keep(change.cost, Repair(change.text, change.puzzle, len(found.layouts) == 1 if decided else None))
        if not decided:
            self.undecided.append(change)

    def _keep(self, cost: float, repair: Repair) -> None:
        self.solvable.append((cost if repair.unique else cost + _NOT_UNIQUE, repair))


def _score(repair: Repair, deadline: Deadline) -> float:
    score = grade(repair.puzzle, time_limit=deadline.remaining).score if repair.unique else None
    return score or _ABOVE_EVERY_SCORE


def _clues(puzzle: Puzzle) -> tuple[object, ...]:
    return tuple(puzzle.rows), tuple(puzzle.cols), tuple(puzzle.fleet), frozenset(puzzle.hints)
