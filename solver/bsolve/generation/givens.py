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
_NOTHING: Given = 0, ()
_VAST = 1000
_DIRECT = (Grade.EASY, Grade.MEDIUM, Grade.HARD)


class Chooser:
    """With no grade, the puzzle has only to be unique. A draft that needs more than `most_hints` is given up."""

    def __init__(self, draft: Draft, grade: Grade | None, deadline: Deadline, most_hints: float) -> None:
        self._draft, self._grade, self._deadline = draft, grade, deadline
        self._most_hints = most_hints - draft.recipe.pin.bit_count()
        self._full = draft.frame.full

    def choose(self) -> Given | None:
        """All that is given. None if an easier grade finishes too, or the clues allowed are not enough."""
        draft, grade = self._draft, self._grade
        if draft.recipe.pin & ~draft.hints.allowed:
            return None
        draft.tune(lambda position: self._finishes(position, grade))
        blank = draft.blank()
        adding = self._adding_grade()
        added = self._add(position := blank.copy(), adding)
        is_harder, kept = False, _NOTHING
        if position.open:
            if not self._finishes(position, grade):
                return None
        elif grade is Grade.EXPERT:
            # Hard stalls without the last. If what-ifs finish from there, the others make an expert puzzle.
            if not (is_harder := bool(added) and self._finishes(added.pop()[0], grade)):
                return None
        elif added and adding is grade:
            # The last is needed: even with all the others, the techniques stalled.
            kept = added.pop()[1]
        given = self._drop_spare(added, kept)
        if given and not is_harder and grade in _EASIER and self._finishes(draft.show(blank, given), _EASIER[grade]):
            return None
        return given

    def _adding_grade(self) -> Grade:
        """Dropping an easy puzzle's extra hints is quicker than waiting for harder ones to stall, if they are few."""
        if self._grade is None or self._grade not in _DIRECT:
            return Grade.HARD
        return self._grade if self._draft.recipe.variants or self._draft.frame.size > _VAST else Grade.EASY

    def _add(self, position: Position, grade: Grade) -> list[Stall]:
        """Gives something whenever the techniques stall, until they finish or there is no more to give."""
        draft, added = self._draft, []
        while not advance(position, grade, draft.truth, self._deadline, self._full) and (given := draft.give(position)):
            added.append((position.copy(), given))
            draft.show(position, given)
        return added

    def _drop_spare(self, added: list[Stall], kept: Given) -> Given | None:
        """Tries without each, the latest first, from the position where it was given."""
        draft = self._draft
        while kept[0].bit_count() <= self._most_hints:
            if not added:
                return kept
            position, (cells, numbers) = added.pop()
            # Once the techniques have found all that a hint shows, they finish as they did with it.
            if not self._finishes(draft.show(position, kept), self._grade, 0 if numbers else draft.hints.told(cells)):
                kept = kept[0] | cells, kept[1] + numbers
        return None

    def _finishes(self, position: Position, grade: Grade | None, goal: int = 0) -> bool:
        goal = goal or self._full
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
