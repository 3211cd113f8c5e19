"""The chapter of techniques. Each picture is a step of a real explanation, of a small puzzle made for the purpose."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from bsolve.deduce.step import Step, total_steps
from bsolve.explanation.walkthrough import explain
from bsolve.generation.stream import new_puzzles
from bsolve.publish.book.example import SAMPLE
from bsolve.publish.book.how_to_play import illustrations, paragraphs
from bsolve.publish.book.proving import Proved
from bsolve.publish.book.sheet import Sheet
from bsolve.publish.drawing.fleet import with_fleet
from bsolve.publish.drawing.scene import Figure
from bsolve.publish.lessons import STATEMENTS, argument, particulars, statement
from bsolve.publish.views import DIAMOND, step_board
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Spacing

# For each grade, how many techniques to teach of each level that it brings in.
_SYLLABUS = {Grade.EASY: {1: 4}, Grade.MEDIUM: {2: 2, 3: 2}, Grade.HARD: {4: 1}, Grade.EXPERT: {5: 1}}
_SAMPLES = 6


@dataclass(frozen=True, slots=True)
class Lesson:
    """The last of `steps` is the one that is taught."""

    puzzle: Puzzle
    steps: Sequence[Step]


def technique_blocks(sheet: Sheet, proved: Sequence[Proved]) -> list[Figure]:
    """Up to the hardest grade among the puzzles with the classic rules. Without any, there is no chapter."""
    classic = [each.grade for each in proved if each.grade and _is_classic(each.puzzle)]
    if not classic:
        return []
    grades = list(Grade)[: max(map(list(Grade).index, classic)) + 1]
    language, cell = sheet.language, sheet.board_cell(1.6)
    opening = language.say(
        "These ways of reasoning will take you far, and the easiest come first. "
        "In each picture, the place to look is shaded, and the cells that it settles are outlined."
    )
    opening += " " + language.say(DIAMOND)
    if not all(_is_classic(each.puzzle) for each in proved):
        opening += " " + language.say("They are for the puzzles that have no note under them.")
    panels = []
    for lesson in (lesson for grade in grades if grade in _SYLLABUS for lesson in lessons(grade)):
        drawn = step_board(lesson.puzzle, lesson.steps, sheet.small_text(cell))
        step = lesson.steps[-1]
        title, _, idea = statement(step, language).partition(":")
        texts = [idea, " ".join(argument(step, language)), particulars(step, language)]
        picture = with_fleet(lesson.puzzle, drawn, labelled=True, below=True).scaled(cell)
        panels.append((picture, [(title, True), *((text, False) for text in texts if text)]))
    return [*paragraphs(opening, sheet), *illustrations(sheet, panels, beside=True)]


@cache
def lessons(grade: Grade) -> list[Lesson]:
    """Each technique's clearest step: the one with the fewest words for the cells that it settles."""
    found: dict[str, list[Lesson]] = {}
    # Should the generator find too few samples of a grade, the book does without their lessons.
    with suppress(InputError):
        for made in new_puzzles(replace(SAMPLE, difficulty=grade, certify=False), _SAMPLES):
            steps = explain(made.puzzle).steps
            for number, step in enumerate(steps, 1):
                found.setdefault(step.technique, []).append(Lesson(made.puzzle, steps[:number]))
    best = [min(found[name], key=_obscurity) for name in STATEMENTS if name in found]
    return [
        lesson
        for level, number in _SYLLABUS[grade].items()
        for lesson in [each for each in best if each.steps[-1].level == level][:number]
    ]


def _obscurity(lesson: Lesson) -> float:
    step = lesson.steps[-1]
    return len(step.text) / min(3, 1 + len(step.ship) + len(step.water)) + 10 * total_steps(step.steps)


def _is_classic(puzzle: Puzzle) -> bool:
    return puzzle.spacing == Spacing.APART and puzzle.fleet != "any" and not puzzle.variants
