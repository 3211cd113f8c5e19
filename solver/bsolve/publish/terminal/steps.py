"""Explanations and hints: steps of reasoning as a numbered, nested list."""

from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import NamedTuple

from bsolve.deduce.step import Step, total_steps
from bsolve.explanation.advice import Advice
from bsolve.explanation.walkthrough import Explanation
from bsolve.publish.terminal import Look, inert, titled
from bsolve.publish.terminal.board import picture
from bsolve.puzzle.clues import hinted_marks
from bsolve.puzzle.grid import SHIP, UNKNOWN, WATER, Grid
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.words import counted

# Past about a screenful, a reader wants to know what is coming.
_LONG_EXPLANATION_STEPS = 15


class StepWriter(NamedTuple):
    """`depth` is the number of levels shown; None means all."""

    look: Look
    depth: int | None = None
    pictures: bool = False

    def explanation(self, puzzle: Puzzle, found: Explanation, title: str | None) -> str:
        summary = self.look.paragraph(found.summary)
        opens_with_summary = total_steps(found.steps) > _LONG_EXPLANATION_STEPS
        parts = [
            self.look.paint(inert(title), "bold") if title else "",
            summary if opens_with_summary else "",
            picture(puzzle, look=self.look),
            "\n".join(self._lines(puzzle, found.steps, hinted_marks(puzzle))).rstrip(),
            picture(puzzle, found.marks, look=self.look, key=False) if found.steps else "",
            "" if opens_with_summary else summary,
        ]
        return "\n\n".join(filter(None, parts))

    def advice(self, puzzle: Puzzle, marks: Grid | None, advice: Advice, title: str | None) -> str:
        hinted = hinted_marks(puzzle)
        rows = zip(marks or hinted, hinted, strict=True)
        board = ["".join(own if own != UNKNOWN else given for own, given in zip(*pair, strict=True)) for pair in rows]
        lines, cells = [self.look.paragraph(titled(title, advice.text))], list(advice.wrong)
        for step in advice.steps:
            lines += self._lines(puzzle, step.steps, board)
            board = _with_step(board, step)
            cells += step.ship + step.water
        return "\n".join([*lines, picture(puzzle, board, marked=cells, look=self.look)] if cells else lines)

    def _lines(self, puzzle: Puzzle, steps: Sequence[Step], marks: Grid, parent: str = "") -> Iterator[str]:
        """`marks` is the board before the first step."""
        level = parent.count(".")
        for index, step in enumerate(steps, 1):
            number = f"{parent}{index}."
            folded = bool(step.steps) and self.depth is not None and level + 1 >= self.depth
            text = f"{step.text} [{counted(total_steps(step.steps), 'step')} folded]" if folded else step.text
            line = self.look.paragraph(text, f"{'  ' * level}{number} ")
            yield line.replace(number, self.look.paint(number, "bold"), 1)
            # A supposition's cells hold for the steps inside it, and only there. Other steps' cells follow from theirs.
            supposes = step.technique == "suppose"
            after = _with_step(marks, step) if self.pictures else marks
            if supposes:
                yield from self._picture(puzzle, step, after, level)
            if not folded:
                yield from self._lines(puzzle, step.steps, after if supposes else marks, number)
            if not supposes:
                marks = after
                yield from self._picture(puzzle, step, marks, level)

    def _picture(self, puzzle: Puzzle, step: Step, marks: Grid, level: int) -> Iterator[str]:
        if self.pictures and (step.ship or step.water):
            drawn = picture(puzzle, marks, marked=step.ship + step.water, look=self.look, key=False)
            yield indent(drawn, "  " * level) + "\n"


def _with_step(marks: Grid, step: Step) -> Grid:
    after = list(marks)
    for mark, cells in ((SHIP, step.ship), (WATER, step.water)):
        for row, col in cells:
            after[row] = f"{after[row][:col]}{mark}{after[row][col + 1 :]}"
    return after
