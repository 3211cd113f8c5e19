"""The clues that a unique puzzle can do without, and what losing them does to its grade."""

from bsolve.bitboard.position import Position
from bsolve.deduce.grading import GRADES, advance
from bsolve.diagnosis.probing import growing_patience, probe
from bsolve.diagnosis.results import Spare
from bsolve.explanation.grade import grade as full_grading
from bsolve.puzzle.clues import Citation, ClueKind, without
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Spacing, Status

_PROVING_SHARE = 0.8


def implied_by_totals(puzzle: Puzzle, clue: Citation) -> bool:
    """A count is the number of ship cells less the other counts on its side, if all those are known."""
    if clue.count is None:
        return False
    own, other = (puzzle.rows, puzzle.cols) if clue.kind == ClueKind.ROW else (puzzle.cols, puzzle.rows)
    return None not in own and (puzzle.fleet != "any" or None not in other)


class Trimmer:
    """`ship` is the puzzle's solution. `complete` turns false when time leaves a question open."""

    def __init__(self, puzzle: Puzzle, ship: int, deadline: Deadline) -> None:
        self._puzzle, self._ship, self._deadline = puzzle, ship, deadline
        self.complete = True
        self.grade = self._grade_of(puzzle, Grade.EASY)

    def each_alone(self, clues: list[Citation]) -> list[Spare]:
        spare = {clue for clue in clues if implied_by_totals(self._puzzle, clue)}
        spare.update(self._droppable([clue for clue in clues if clue not in spare], together=False))
        return [self._graded([clue]) for clue in clues if clue in spare]

    def together(self, clues: list[Citation]) -> Spare | None:
        """Some of the clues that can all go, after which none of the others can."""
        dropped = self._droppable(clues, together=True)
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

    def _droppable(self, clues: list[Citation], *, together: bool) -> list[Citation]:
        dropped: list[Citation] = []
        untested = clues.copy()
        # Some time is kept for grading what is found.
        deadline = self._deadline.share(_PROVING_SHARE)
        for patience in growing_patience(deadline):
            for clue in untested.copy():
                rest = without(self._puzzle, [*dropped, clue] if together else [clue])
                verdict = probe(rest, 2, deadline.within(patience)).verdict
                if verdict != Status.UNDECIDED:
                    untested.remove(clue)
                if verdict == Status.UNIQUE:
                    dropped.append(clue)
                if not deadline.remaining:
                    break
            if not untested:
                break
        self.complete &= not untested
        return sorted(dropped, key=clues.index)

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
        grading = full_grading(puzzle, time_limit=self._deadline.remaining)
        self.complete &= grading.status != Status.UNDECIDED
        return grading.grade

    def _finishes(self, position: Position, grade: Grade) -> bool:
        self._deadline.check()
        full = position.frame.full
        return advance(position, grade, (self._ship, full ^ self._ship), self._deadline, full)
