"""Paragraphs, and figures set one under another."""

from collections.abc import Iterable

from bsolve.publish.drawing.fonts import wrapped
from bsolve.publish.drawing.scene import BLACK, Anchor, Figure, Text

LEADING = 1.35


def text_lines(
    text: str, width: float, size: float, *, bold: bool = False, anchor: Anchor = "start", ink: float = BLACK
) -> list[Figure]:
    """A paragraph as one figure for each line, so that a page can end anywhere in it."""
    x = {"start": 0, "middle": width / 2, "end": width}[anchor]
    lines = wrapped(text, width, size, bold)
    return [Figure(width, size * LEADING, [Text(line, x, size, size, bold, anchor, ink)]) for line in lines]


def space(height: float) -> Figure:
    return Figure(0, height, [])


def stacked(figures: Iterable[Figure]) -> Figure:
    marks, width, height = [], 0.0, 0.0
    for figure in figures:
        marks.append(figure.at(0, height))
        width, height = max(width, figure.width), height + figure.height
    return Figure(width, height, marks)


def side_by_side(figures: Iterable[Figure], pitch: float) -> Figure:
    marks = [figure.at(index * pitch, 0) for index, figure in enumerate(figures)]
    return Figure(marks[-1].x + marks[-1].figure.width, max(mark.figure.height for mark in marks), marks)
