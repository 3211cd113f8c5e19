"""Choosing the clues that turn a draft into a puzzle of one grade, with none to spare."""

from functools import cached_property

from bsolve.bitboard.position import Position
from bsolve.deduce.closure import DEEPEST, deduce
from bsolve.deduce.explainer import what_ifs_needed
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
# On more cells than this, an expert with no clue to spare would need dozens of what-ifs.
_LARGEST_MINIMAL_EXPERT = 225
_FEW_OPEN = 200
_MOST_WHAT_IFS = 3
# Above this many cells, an easy puzzle has so many hints that dropping them is the slower way to a harder one.
_VAST = 1000


class TooMuchWork(Exception):
    """One search was long. A few drafts take far longer than the rest, so a fresh one is the quicker way on."""


class _Ration(Deadline):
    """For one search: an amount of CP-SAT's deterministic time, so that every machine gives up alike."""

    def __init__(self, deadline: Deadline, work: float) -> None:
        super().__init__(deadline.remaining, deadline.stop)
        self._work = work

    @property
    def work(self) -> float:
        return self._work

    def spend(self, work: float, variables: int) -> None:
        self._work -= work
        if self._work <= 0:
            raise TooMuchWork


class Chooser:
    """With no grade, the puzzle has only to be unique. A draft that needs more than `most_hints` is given up."""

    def __init__(self, draft: Draft, most_hints: float, most_work: float) -> None:
        self._draft, self._deadline, self._most_work = draft, draft.deadline, most_work
        self._most_hints = most_hints - draft.recipe.pin.bit_count()
        self._full = draft.frame.full

    def choose(self) -> Given | None:
        """All that is given. None if an easier grade finishes too, or the clues allowed are not enough."""
        draft, grade = self._draft, self._draft.grade
        if draft.recipe.pin & ~draft.hints.allowed:
            return None
        if grade is Grade.EXPERT and self._full.bit_count() > _LARGEST_MINIMAL_EXPERT:
            return self._less_one(self._fewest(Grade.HARD) or [])
        if (kept := self._fewest(grade)) is None:
            return None
        if grade in _EASIER and self._finishes(self._with(kept), _EASIER[grade], is_unique=True):
            return None
        return _joined(kept)

    def _fewest(self, grade: Grade | None) -> list[Given] | None:
        """Clues with which the grade finishes, and none to spare."""
        self._draft.tune(lambda position: self._finishes(position, grade))
        adding = self._adding_grade(grade)
        added = self._add(position := self._blank.copy(), adding)
        if position.open and not self._finishes(position, grade):
            return None
        # Where the grade's own techniques stalled, the last is needed even with all the others.
        return self._drop_spare(added, [added.pop()[1]] if added and adding is grade else [], grade)

    def _less_one(self, hard: list[Given]) -> Given | None:
        """The clues of a hard puzzle, but for one whose work what-ifs can do."""
        for number in range(len(hard)):
            position = self._with(rest := hard[:number] + hard[number + 1 :])
            self._finishes(position, Grade.HARD)
            if (
                position.open.bit_count() <= _FEW_OPEN
                and self._is_unique(position)
                and has_few_what_ifs(self._draft, position)
            ):
                return _joined(rest)
        return None

    def _adding_grade(self, grade: Grade | None) -> Grade:
        """Dropping an easy puzzle's extra hints is quicker than waiting for harder techniques to stall."""
        draft = self._draft
        if grade is Grade.EASY or (grade in _DIRECT and draft.frame.size <= _VAST and not draft.recipe.variants):
            return Grade.EASY
        return Grade.MEDIUM

    def _add(self, position: Position, grade: Grade) -> list[Stall]:
        """Gives something whenever the techniques stall, until they finish or there is no more to give."""
        draft, added = self._draft, []
        while not advance(position, grade, draft.truth, self._deadline, self._full) and (given := draft.give(position)):
            added.append((position.copy(), given))
            draft.show(position, given)
        return added

    def _drop_spare(self, added: list[Stall], kept: list[Given], grade: Grade | None) -> list[Given] | None:
        """Tries without each, the latest first, from the position where it was given."""
        draft, shown = self._draft, _joined(kept)
        while shown[0].bit_count() <= self._most_hints:
            if not added:
                return kept
            position, given = added.pop()
            # Once the techniques have found all that a hint shows, they finish as they did with it.
            if not self._finishes(draft.show(position, shown), grade, 0 if given[1] else draft.hints.told(given[0])):
                kept.append(given)
                shown = _joined([shown, given])
        return None

    def _with(self, givens: list[Given]) -> Position:
        return self._draft.show(self._blank.copy(), _joined(givens))

    def _finishes(self, position: Position, grade: Grade | None, goal: int = 0, is_unique: bool = False) -> bool:
        """Whether the grade's reasoning settles the cells of `goal`, or else the whole board."""
        goal, truth, deadline = goal or self._full, self._draft.truth, self._deadline
        if grade is not None and grade in _DIRECT:
            return advance(position, grade, truth, deadline, goal)
        deduce(position, DEEPEST, deadline, goal)
        if not goal & position.open:
            return True
        if grade is not Grade.EXPERT:
            return self._is_unique(position)
        # The model finds a second solution far sooner than what-ifs give up.
        return (is_unique or self._is_unique(position)) and advance(position, grade, truth, deadline, goal)

    def _is_unique(self, position: Position) -> bool:
        verdict = self._problem.search(
            2, _Ration(self._deadline, self._most_work), position, [self._draft.ship]
        ).verdict
        if verdict is Status.UNDECIDED:
            raise OutOfTime(self._deadline.message)
        return verdict is Status.UNIQUE

    @cached_property
    def _problem(self) -> Problem:
        # Positions come to it deduced.
        return Problem(self._draft.empty(), self._draft.recipe.constraints, techniques=False)

    @cached_property
    def _blank(self) -> Position:
        return self._draft.blank()


def has_few_what_ifs(draft: Draft, position: Position) -> bool:
    return what_ifs_needed(position, draft.truth, draft.deadline, _MOST_WHAT_IFS) <= _MOST_WHAT_IFS


def _joined(givens: list[Given]) -> Given:
    return sum([cells for cells, _ in givens]), tuple([number for _, numbers in givens for number in numbers])
