"""A picture that stands alone: a title, a drawing and its captions. The unit is a point."""

from collections.abc import Mapping

from bsolve.publish.drawing.lettering import text_lines
from bsolve.publish.drawing.scene import MM, Figure, space, stacked

_CELL = 10 * MM
_TEXT, _LEAST_TEXT = 11, 7
_LEAST_TEXT_WIDTH = 60 * MM


def card(drawing: Figure, title: str, captions: Mapping[str, bool], width: float | None = None) -> Figure:
    """`drawing` is in cells, and `captions` says of each paragraph whether it is bold.

    With a `width`, the drawing fills it but for the room that its frame needs, as in a newspaper's column.
    """
    # Text grows with the board, so that it can still be read when the picture is shrunk to a page.
    size = _TEXT * max(1, max(drawing.width, drawing.height) / 18)
    if width is None:
        cell, margin = _CELL, size * 1.4
        inside = max(drawing.width * cell, _LEAST_TEXT_WIDTH if title or any(captions) else 0)
    else:
        cell = width / (drawing.width + 0.2)
        margin, inside, size = cell * 0.1, drawing.width * cell, max(_LEAST_TEXT, size * cell / _CELL)
    # An SVG viewer without Lato uses a wider font.
    room = inside * 0.92
    blocks = [*text_lines(title, room, size * 1.45, bold=True), space(size * 0.6)] if title else []
    blocks.append(drawing.scaled(cell))
    for text, bold in captions.items():
        if text:
            blocks += [space(size * 0.4), *text_lines(text, room, size, bold=bold)]
    body = stacked(blocks)
    return Figure(inside + 2 * margin, body.height + 2 * margin, [body.at(margin, margin)])
