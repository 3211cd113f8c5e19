"""Steps of reasoning as a numbered, nested list."""

from collections.abc import Iterator, Sequence
from textwrap import indent, wrap
from typing import NamedTuple

from bsolve.deduce.step import Step
from bsolve.publish.terminal import Look, picture
from bsolve.puzzle.grid import SHIP, UNKNOWN, WATER, Grid
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.words import counted

_NARROWEST_TEXT = 40


class Outline(NamedTuple):
    """`depth` is the number of levels shown, and `columns` the width to wrap to; None means no limit."""

    look: Look
    depth: int | None = None
    pictures: bool = False
    columns: int | None = None

    def lines(self, puzzle: Puzzle, steps: Sequence[Step], marks: Grid, parent: str = "") -> Iterator[str]:
        """`marks` is the board before the first step."""
        level = parent.count(".")
        for index, step in enumerate(steps, 1):
            number = f"{parent}{index}."
            folded = bool(step.steps) and self.depth is not None and level + 1 >= self.depth
            text = f"{step.text} [{counted(total_steps(step.steps), 'step')} folded]" if folded else step.text
            margin = "  " * level
            yield f"{margin}{self.look.paint(number, 'bold')} {self.paragraph(text, len(margin + number) + 1)}"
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

    def paragraph(self, text: str, hang: int = 0) -> str:
        """`text` wrapped to the width, where it starts `hang` columns in."""
        if self.columns is None:
            return text
        return f"\n{' ' * hang}".join(wrap(text, max(_NARROWEST_TEXT, self.columns - hang), break_on_hyphens=False))

    def _picture(self, puzzle: Puzzle, step: Step, marks: Grid, level: int) -> Iterator[str]:
        if self.pictures and (step.ship or step.water):
            yield indent(picture(puzzle, marks, marked=step.ship + step.water, look=self.look), "  " * level) + "\n"


def total_steps(steps: Sequence[Step]) -> int:
    return sum(1 + total_steps(step.steps) for step in steps)


def hinted_marks(puzzle: Puzzle) -> Grid:
    cells = [[UNKNOWN] * puzzle.width for _ in range(puzzle.height)]
    for hint in puzzle.hints:
        cells[hint.row][hint.col] = WATER if hint.kind == HintKind.WATER else SHIP
    return ["".join(row) for row in cells]


def with_step(marks: Grid, step: Step) -> Grid:
    after = list(marks)
    for mark, cells in ((SHIP, step.ship), (WATER, step.water)):
        for row, col in cells:
            after[row] = f"{after[row][:col]}{mark}{after[row][col + 1 :]}"
    return after
