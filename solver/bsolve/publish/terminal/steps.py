"""Steps of reasoning as a numbered, nested list."""

from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import NamedTuple

from bsolve.deduce.step import Step, total_steps
from bsolve.publish.terminal import Look
from bsolve.publish.terminal.board import picture
from bsolve.puzzle.grid import SHIP, WATER, Grid
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.words import counted


class Outline(NamedTuple):
    """`depth` is the number of levels shown; None means all."""

    look: Look
    depth: int | None = None
    pictures: bool = False

    def lines(self, puzzle: Puzzle, steps: Sequence[Step], marks: Grid, parent: str = "") -> Iterator[str]:
        """`marks` is the board before the first step."""
        level = parent.count(".")
        for index, step in enumerate(steps, 1):
            number = f"{parent}{index}."
            folded = bool(step.steps) and self.depth is not None and level + 1 >= self.depth
            text = f"{step.text} [{counted(total_steps(step.steps), 'step')} folded]" if folded else step.text
            yield self.look.paragraph(text, f"{'  ' * level}{number} ").replace(
                number, self.look.paint(number, "bold"), 1
            )
            # A supposition's cells hold for the steps inside it, and only there. Other steps' cells follow from theirs.
            supposes = step.technique == "suppose"
            after = with_step(marks, step) if self.pictures else marks
            if supposes:
                yield from self._picture(puzzle, step, after, level)
            if not folded:
                yield from self.lines(puzzle, step.steps, after if supposes else marks, number)
            if not supposes:
                marks = after
                yield from self._picture(puzzle, step, marks, level)

    def _picture(self, puzzle: Puzzle, step: Step, marks: Grid, level: int) -> Iterator[str]:
        if self.pictures and (step.ship or step.water):
            yield (
                indent(picture(puzzle, marks, marked=step.ship + step.water, look=self.look, key=False), "  " * level)
                + "\n"
            )


def with_step(marks: Grid, step: Step) -> Grid:
    after = list(marks)
    for mark, cells in ((SHIP, step.ship), (WATER, step.water)):
        for row, col in cells:
            after[row] = f"{after[row][:col]}{mark}{after[row][col + 1 :]}"
    return after
