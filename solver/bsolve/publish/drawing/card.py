"""A picture that stands alone: a title, the board with its fleet, and a caption. The unit is a point."""

from bsolve.publish.drawing.board import COUNTS
from bsolve.publish.drawing.fleet import Footprint, arrangements
from bsolve.publish.drawing.lettering import text_lines
from bsolve.publish.drawing.scene import MM, Figure, space, stacked
from bsolve.puzzle.schema import Puzzle

_CELL = 10 * MM
_LEAST_TEXT_WIDTH = 60 * MM


def card(puzzle: Puzzle, board: Figure, title: str, warning: str, caption: str) -> Figure:
    """`warning` says what the picture must not be taken for."""
    footprint = Footprint.of(puzzle)
    beside, below = arrangements(footprint)
    arrangement = beside if beside.width <= puzzle.width + 6.5 and beside.height <= below.height else below
    drawing = arrangement.around(board, board.width - puzzle.width - COUNTS)
    # Text grows with the board, so that it can still be read when the picture is shrunk to a page.
    size = 11 * max(1, max(drawing.width, drawing.height) / 18)
    width = drawing.width * _CELL
    if title or warning or caption or footprint.note:
        width = max(width, _LEAST_TEXT_WIDTH)
    # An SVG viewer without Lato uses a wider font.
    room = width * 0.92
    blocks = [*text_lines(title, room, size * 1.45, bold=True), space(size * 0.6)] if title.strip() else []
    blocks.append(Figure(width, drawing.height * _CELL, [drawing.at(0, 0, _CELL)]))
    for text, bold in ((footprint.note, False), (warning, True), *((line, False) for line in caption.splitlines())):
        if text:
            blocks += [space(size * 0.4), *text_lines(text, room, size, bold=bold)]
    body, margin = stacked(blocks), size * 1.4
    return Figure(body.width + 2 * margin, body.height + 2 * margin, [body.at(margin, margin)])
