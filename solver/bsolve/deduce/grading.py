"""Grades: the lowest level whose techniques, applied until nothing changes, finish the puzzle."""

from bsolve.bitboard.position import Position
from bsolve.deduce.closure import DEEPEST, deduce, usable
from bsolve.deduce.moves import is_news
from bsolve.deduce.step import Step
from bsolve.deduce.techniques import TECHNIQUES
from bsolve.deduce.techniques.base import Marks
from bsolve.deduce.trial import CASE_SPLIT, DEEP_WHAT_IF, SHORT_WHAT_IF, shave
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.terms import Grade

GRADES = list(Grade)
_DIRECT_LEVELS = {Grade.EASY: 1, Grade.MEDIUM: 3, Grade.HARD: DEEPEST}
_LEVEL_GRADES = {1: Grade.EASY, 2: Grade.MEDIUM, 3: Grade.MEDIUM, 4: Grade.HARD, 5: Grade.EXPERT}
TECHNIQUE_GRADES = {
    **{technique.name: _LEVEL_GRADES[technique.level] for technique in TECHNIQUES},
    SHORT_WHAT_IF: Grade.EXPERT,
    DEEP_WHAT_IF: Grade.EXPERT,
    CASE_SPLIT: Grade.EXTREME,
}
# The work of one sweep of each level, and of one cell left to each kind of trial. Only their proportions matter.
_SWEEP_EFFORT = {1: 1, 2: 3, 3: 6, 4: 12}
_CELL_EFFORT = {SHORT_WHAT_IF: 2, DEEP_WHAT_IF: 4, CASE_SPLIT: 8}
_HALF_SCORE_EFFORT = 200


def advance(position: Position, grade: Grade, truth: Marks, deadline: Deadline, goal: int) -> bool:
    """Applies a grade's techniques, below extreme, to a position that has a solution. True if they settle `goal`."""
    if level := _DIRECT_LEVELS.get(grade):
        deduce(position, level, deadline, goal, thorough=True)
    else:
        shave(position, truth, DEEPEST, deadline, goal)
    return not goal & ~(position.ship | position.water)


def grade_of_steps(steps: list[Step]) -> Grade:
    if any(step.technique == CASE_SPLIT for step in steps):
        return Grade.EXTREME
    return _LEVEL_GRADES[max((step.level for step in steps), default=1)]


def measure(position: Position, truth: Marks, deadline: Deadline) -> tuple[Grade, float, list[str]]:
    """The grade, score and techniques of a unique puzzle.

    Each sweep treats the whole board at once, and each kind of trial is run until it stalls, so none of the three
    depends on which way up the board lies.
    """
    techniques = usable(position.rules, DEEPEST)
    used = set()
    effort = 0
    while position.open:
        deadline.check()
        for technique in techniques:
            if technique.level > 1:
                position.take_stock()
            if is_news(position, marks := technique.sweep(position)):
                position.settle(*marks)
                used.add(technique)
                effort += _SWEEP_EFFORT[technique.level]
                break
        else:
            break
    names = [technique.name for technique in techniques if technique in used]
    grade = _LEVEL_GRADES[max((technique.level for technique in used), default=1)]
    for name, level in ((SHORT_WHAT_IF, 1), (DEEP_WHAT_IF, DEEPEST), (CASE_SPLIT, 0)):
        if unknown := position.open:
            grade = Grade.EXPERT if level else Grade.EXTREME
            effort += _CELL_EFFORT[name] * unknown.bit_count()
            if level:
                shave(position, truth, level, deadline, unknown)
            if not level or position.open != unknown:
                names.append(name)
    fraction = 1000 * effort // (effort + _HALF_SCORE_EFFORT)
    return grade, (1000 * (GRADES.index(grade) + 1) + fraction) / 1000, names
