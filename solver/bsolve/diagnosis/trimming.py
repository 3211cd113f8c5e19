"""Dropping the clues that a verdict can do without: down to a conflict, or to find the spare ones."""

from contextlib import suppress

from bsolve.bitboard.position import Position
from bsolve.deduce.grading import GRADES, advance
from bsolve.diagnosis.probing import lacking, patiently, probe
from bsolve.diagnosis.results import Spare
from bsolve.explanation.grade import grade_of
from bsolve.puzzle.clues import FLEET, Citation, ClueKind, citations, without
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Spacing, Status
from bsolve.search.problem import Problem

_PROVING_SHARE = 0.8


def all_clues(puzzle: Puzzle) -> list[Citation]:
    return citations(puzzle) + ([] if puzzle.fleet == "any" else [FLEET])


def rough_conflict(problem: Problem, deadline: Deadline) -> list[Citation]:
    """Drops each clue that the techniques can find a contradiction without. It is quick, and people can follow it."""
    clues = all_clues(problem.puzzle)
    dropped: set[Citation] = set()
    with suppress(OutOfTime):
        for clue in [] if problem.opening(deadline) else _dropping_order(clues):
            deadline.check()
            if not lacking(problem, [*dropped, clue]).opening(deadline):
                dropped.add(clue)
    return [clue for clue in clues if clue not in dropped]


def minimal_conflict(problem: Problem, conflict: list[Citation], deadline: Deadline) -> tuple[list[Citation], bool]:
    """Part of the conflict that is still one, and whether it is proved minimal."""
    others = set(all_clues(problem.puzzle)).difference(conflict)
    dropped, minimal = _droppable(problem, Status.NONE, _dropping_order(conflict), deadline, others)
    return [clue for clue in conflict if clue not in dropped], minimal


def _dropping_order(clues: list[Citation]) -> list[Citation]:
    """A conflict without the fleet is local. Large counts go next: they tell least, and take the most arguing."""
    return sorted(clues, key=lambda clue: (clue != FLEET, clue.count is None, -(clue.count or 0)))


def _droppable(
    problem: Problem, verdict: Status, clues: list[Citation], deadline: Deadline, gone: set[Citation] | None
) -> tuple[set[Citation], bool]:
    """The clues that leave the verdict as it is, and whether each was decided.

    They go together, along with `gone`, or else each alone. A clue that is needed stays needed as the rest grow fewer.
    """
    dropped: set[Citation] = set()

    def settle(clue: Citation, patience: Deadline) -> bool:
        rest = lacking(problem, [clue] if gone is None else [*gone, *dropped, clue])
        found = probe(rest, limit := 1 if verdict is Status.NONE else 2, patience)
        if found.verdict is verdict:
            dropped.add(clue)
        return found.exhausted or len(found.layouts) == limit

    return dropped, not patiently(clues, settle, deadline)


def implied_by_totals(puzzle: Puzzle, clue: Citation) -> bool:
    """A count is the number of ship cells less the other counts on its side, if all those are known."""
    if clue.count is None:
        return False
    own, other = (puzzle.rows, puzzle.cols) if clue.kind == ClueKind.ROW else (puzzle.cols, puzzle.rows)
    return None not in own and (puzzle.fleet != "any" or None not in other)


class Trimmer:
    """`ship` is the puzzle's solution. `complete` turns false when time leaves a question open."""

    def __init__(self, problem: Problem, ship: int, deadline: Deadline) -> None:
        self._problem, self._puzzle, self._ship, self._deadline = problem, problem.puzzle, ship, deadline
        self.complete = True
        self.grade = self._grade_of(problem.puzzle, Grade.EASY)

    def each_alone(self, clues: list[Citation]) -> list[Spare]:
        spare = {clue for clue in clues if implied_by_totals(self._puzzle, clue)}
        spare.update(self._droppable([clue for clue in clues if clue not in spare], None))
        return [self._graded([clue]) for clue in clues if clue in spare]

    def together(self, clues: list[Citation]) -> Spare | None:
        """Some of the clues that can all go, after which none of the others can."""
        dropped = self._droppable(clues, set())
        return self._graded(dropped) if dropped else None

    def counts_together(self, spares: list[Spare]) -> Spare | None:
        """Counts that can go with no change of grade, or else a row's and a column's.

        Hiding every count that logic allows would make nearly any puzzle extreme, and takes long to prove.
        """
        dropped: list[Citation] = []
        try:
            if self.grade in (Grade.EASY, Grade.MEDIUM, Grade.HARD):
                for clue in (spare.clues[0] for spare in spares if spare.grade == self.grade):
                    if self._finishes(Position.of(without(self._puzzle, [*dropped, clue])), self.grade):
                        dropped.append(clue)
        except OutOfTime:
            self.complete = False
        if len(dropped) > 1:
            return Spare(dropped, self.grade)
        return self.together(list({spare.clues[0].kind: spare.clues[0] for spare in spares}.values()))

    def _droppable(self, clues: list[Citation], gone: set[Citation] | None) -> list[Citation]:
        # Some time is kept for grading what is found.
        dropped, decided = _droppable(self._problem, Status.UNIQUE, clues, self._deadline.share(_PROVING_SHARE), gone)
        self.complete &= decided
        return [clue for clue in clues if clue in dropped]

    def _graded(self, clues: list[Citation]) -> Spare:
        return Spare(clues, self._grade_of(without(self._puzzle, clues), self.grade or Grade.EASY))

    def _grade_of(self, puzzle: Puzzle, at_least: Grade) -> Grade | None:
        """Losing a clue makes nothing easier, so the grades below `at_least` need no trying."""
        try:
            if at_least != Grade.EXTREME:
                position = Position.of(puzzle)
                for grade in GRADES[GRADES.index(at_least) : -1]:
                    if self._finishes(position, grade):
                        return grade
        except OutOfTime:
            self.complete = False
            return None
        if puzzle.spacing != Spacing.TOUCHING:
            return Grade.EXTREME
        grading = grade_of(Problem(puzzle), self._deadline)
        self.complete &= grading.status != Status.UNDECIDED
        return grading.grade

    def _finishes(self, position: Position, grade: Grade) -> bool:
        self._deadline.check()
        full = position.frame.full
        return advance(position, grade, (self._ship, full ^ self._ship), self._deadline, full)
