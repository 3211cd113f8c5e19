"""Choosing the clues that turn a draft into a puzzle of one grade, with none to spare."""

from functools import cached_property

from bsolve.bitboard.position import Position
from bsolve.deduce.grading import GRADES, advance
from bsolve.generation.drafts import Draft, Given
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.terms import Grade, Status
from bsolve.search.problem import Problem

# A position where the techniques stalled, and what was given there.
type Stall = tuple[Position, Given]

_EASIER = dict(zip(GRADES[1:], GRADES, strict=False))
_DIRECT = (Grade.EASY, Grade.MEDIUM, Grade.HARD)


class Chooser:
    """With no grade, the puzzle has only to be unique. `choices` clues are compared each time that one is needed."""

    def __init__(self, draft: Draft, grade: Grade | None, deadline: Deadline, choices: int) -> None:
        self._draft, self._grade, self._deadline, self._choices = draft, grade, deadline, choices
        self._full = draft.frame.full

    def choose(self) -> Given | None:
        """All that is given. None if an easier grade finishes too, or the clues allowed are not enough."""
        draft, grade = self._draft, self._grade
        draft.tune(lambda position: self._finishes(position, grade, self._full))
        blank = draft.blank()
        # Up to hard, dropping an easy puzzle's extra hints is quicker than waiting for harder techniques to stall.
        adding = Grade.HARD if grade not in _DIRECT else grade if draft.recipe.variants else Grade.EASY
        added, position = self._add(blank.copy(), adding)
        if position.open and not self._finishes(position, grade, self._full):
            return None
        if position.open or grade is not Grade.EXPERT:
            # Where the grade's own techniques stalled, the last is needed even with all the others.
            kept = self._drop_spare(added, added.pop()[1] if added and adding is grade else (0, ()))
        elif added and self._finishes(added.pop()[0], grade, self._full):
            # Hard stalls without the last. As what-ifs finish from there, the others make an expert puzzle.
            return self._drop_spare(added, (0, ()))
        else:
            return None
        if grade in _EASIER and self._finishes(draft.show(blank, kept), _EASIER[grade], self._full):
            return None
        return kept

    def _add(self, position: Position, grade: Grade) -> tuple[list[Stall], Position]:
        """Gives something whenever the techniques stall, until they finish or there is no more to give."""
        draft, added = self._draft, []
        finished = advance(position, grade, draft.truth, self._deadline, self._full)
        while not finished and (given := draft.pick(position)):
            stalled, position = position, draft.show(position.copy(), given)
            finished = advance(position, grade, draft.truth, self._deadline, self._full)
            for _ in range(1, self._choices):
                if not finished and (other := draft.pick(stalled)) and other != given:
                    trial = draft.show(stalled.copy(), other)
                    finished = advance(trial, grade, draft.truth, self._deadline, self._full)
                    if trial.open.bit_count() < position.open.bit_count():
                        position, given = trial, other
            draft.take(given)
            added.append((stalled, given))
        return added, position

    def _drop_spare(self, added: list[Stall], kept: Given) -> Given:
        """Tries without each, the latest first, from the position where it was given."""
        draft = self._draft
        for position, (cells, numbers) in reversed(added):
            # Once the techniques have found all that a hint shows, they finish as they did with it.
            goal = self._full if numbers else draft.hints.told(cells)
            if not self._finishes(draft.show(position, kept), self._grade, goal):
                kept = kept[0] | cells, kept[1] + numbers
        return kept

    def _finishes(self, position: Position, grade: Grade | None, goal: int) -> bool:
        if grade is not None and grade is not Grade.EXTREME:
            return advance(position, grade, self._draft.truth, self._deadline, goal)
        if advance(position, Grade.HARD, self._draft.truth, self._deadline, goal):
            return True
        verdict = self._problem.search(2, self._deadline, position).verdict
        if verdict is Status.UNDECIDED:
            raise OutOfTime(self._deadline.message)
        return verdict is Status.UNIQUE

    @cached_property
    def _problem(self) -> Problem:
        return Problem(self._draft.empty(), self._draft.recipe.constraints)
