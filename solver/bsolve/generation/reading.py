"""How a finished puzzle reads: its score, and the steps of its explanation."""

from bsolve.bitboard.position import Position
from bsolve.deduce.explainer import steps_to
from bsolve.deduce.grading import _LEVEL_GRADES
from bsolve.deduce.techniques import TECHNIQUES
from bsolve.deduce.techniques.base import Marks
from bsolve.deduce.trial import CASE_SPLIT, DEEP_WHAT_IF, SHORT_WHAT_IF
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.terms import Grade

TECHNIQUE_GRADES = {technique.name: _LEVEL_GRADES[technique.level] for technique in TECHNIQUES} | {
    SHORT_WHAT_IF: Grade.EXPERT,
    DEEP_WHAT_IF: Grade.EXPERT,
    CASE_SPLIT: Grade.EXTREME,
}


def techniques_told(position: Position, truth: Marks, deadline: Deadline) -> list[str]:
    return [step.technique for step in steps_to(position, truth, deadline)]
