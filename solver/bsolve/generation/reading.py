"""How a finished puzzle reads: its score, and the steps of its explanation."""

from bsolve.deduce.grading import _LEVEL_GRADES
from bsolve.deduce.techniques import TECHNIQUES
from bsolve.deduce.trial import CASE_SPLIT, DEEP_WHAT_IF, SHORT_WHAT_IF
from bsolve.puzzle.terms import Grade

TECHNIQUE_GRADES = {technique.name: _LEVEL_GRADES[technique.level] for technique in TECHNIQUES} | {
    SHORT_WHAT_IF: Grade.EXPERT,
    DEEP_WHAT_IF: Grade.EXPERT,
    CASE_SPLIT: Grade.EXTREME,
}
