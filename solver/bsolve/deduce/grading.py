"""Grades: the lowest level whose techniques, applied until nothing changes, finish the puzzle."""

from collections import deque
from math import log, sqrt
from typing import Any

from bsolve.bitboard.position import Position
from bsolve.bitboard.turning import upright
from bsolve.deduce.cases import suppositions, ways_to_split
from bsolve.deduce.closure import DEEPEST, deduce, usable
from bsolve.deduce.explainer import steps_to
from bsolve.deduce.moves import is_news
from bsolve.deduce.step import Step, total_steps
from bsolve.deduce.techniques import TECHNIQUES
from bsolve.deduce.techniques.base import Marks, Technique, merged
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
# The work of finding a move of each level, when it is the only one open. Only the proportions matter.
_SEARCH_EFFORT = {1: 3, 2: 8, 3: 12, 4: 24}
# The effort of a middling 10x10 puzzle of each grade, and how fast the score leaves the middle of its range.
_MIDDLE_EFFORT = {Grade.EASY: 27, Grade.MEDIUM: 62, Grade.HARD: 120, Grade.EXPERT: 42, Grade.EXTREME: 36}
_SPREAD = {Grade.EASY: 7, Grade.MEDIUM: 7, Grade.HARD: 5, Grade.EXPERT: 3, Grade.EXTREME: 1.5}
_MOST_CASES_COUNTED = 100
_UNTRIED_CASE = 2


def advance(position: Position, grade: Grade, truth: Marks, deadline: Deadline, goal: int) -> bool:
    """Applies a grade's techniques, below extreme, to a position that has a solution. True if they settle `goal`."""
    if level := _DIRECT_LEVELS.get(grade):
        deduce(position, level, deadline, goal, thorough=True)
    else:
        shave(position, truth, deadline, goal)
    return not goal & ~(position.ship | position.water)


def grade_of_steps(steps: list[Step]) -> Grade:
    if any(step.technique == CASE_SPLIT for step in steps):
        return Grade.EXTREME
    return _LEVEL_GRADES[max((step.level for step in steps), default=1)]


def measure(position: Position, truth: Marks, deadline: Deadline) -> tuple[Grade, float, list[str]]:
    """The grade, score and techniques of a unique puzzle. They do not depend on which way up it lies."""
    start, ship = upright(position, truth[0])
    position, truth = start.copy(), (ship, start.frame.full ^ ship)
    effort, used = _direct_effort(position, deadline)
    if not position.open:
        grade = max((TECHNIQUE_GRADES[name] for name in used), key=GRADES.index, default=Grade.EASY)
    elif advance(position.copy(), Grade.EXPERT, truth, deadline, position.open):
        steps = list(steps_to(start, truth, deadline))
        grade, effort, used = Grade.EXPERT, total_steps(steps), {step.technique for step in steps}
    else:
        grade, effort = Grade.EXTREME, _case_count(position, deadline)
        used.add(CASE_SPLIT)
    distance = _SPREAD[grade] * log(max(effort, 1) / _MIDDLE_EFFORT[grade])
    score = GRADES.index(grade) + 1.5 + distance / (2 + 2 * abs(distance))
    return grade, round(score, 3), [name for name in TECHNIQUE_GRADES if name in used]


def _direct_effort(position: Position, deadline: Deadline) -> tuple[float, set[str]]:
    """Makes all the easiest moves at once, again and again. Each counts, and so does the search when they are few."""
    used: set[str] = set()
    effort = hardest = 0.0
    while moves := _open_moves(position, deadline):
        search = _SEARCH_EFFORT[moves[0][0].level] / sqrt(len(moves))
        effort, hardest = effort + sqrt(len(moves)) + search, max(hardest, search)
        used.update(technique.name for technique, _ in moves)
        position.settle(*merged(marks for _, marks in moves))
    return effort + hardest, used


def _open_moves(position: Position, deadline: Deadline) -> list[tuple[Technique[Any], Marks]]:
    """All those of level 1, or else those of the easiest technique that has any."""
    moves: list[tuple[Technique[Any], Marks]] = []
    for technique in usable(position.rules, DEEPEST) if position.open else ():
        deadline.check()
        if technique.level > 1:
            if moves:
                break
            position.take_stock()
        if not technique.sweeps_at_once or is_news(position, technique.sweep(position)):
            found = (technique.apply(position, subject) for subject in technique.subjects(position))
            moves += [(technique, marks) for marks in found if is_news(position, marks)]
    return moves


def _case_count(position: Position, deadline: Deadline) -> int:
    """The cases in a plain search of the position, counting as several each one that is left untried at the limit."""
    waiting, tried = deque([position]), 0
    while waiting and tried < _MOST_CASES_COUNTED:
        tried += 1
        if deduce(case := waiting.popleft(), DEEPEST, deadline) and case.open:
            waiting += filter(None, suppositions(case, next(ways_to_split(case, deadline, joined=False))))
    return tried + _UNTRIED_CASE * len(waiting)
