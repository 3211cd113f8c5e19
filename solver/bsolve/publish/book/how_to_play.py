"""The "How to play" pages: the rules, a key to the pieces, and the worked example."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import batched

from bsolve.publish.book.design import BookDesign
from bsolve.publish.book.example import Panel, worked_example
from bsolve.publish.book.plan import COLUMN_GAP, share
from bsolve.publish.book.sheet import Sheet
from bsolve.publish.drawing.board import LABELS, board, found_pieces, grid_lines, shading
from bsolve.publish.drawing.fleet import Footprint, arrangements
from bsolve.publish.drawing.lettering import printable, text_lines, text_width
from bsolve.publish.drawing.pieces import piece
from bsolve.publish.drawing.scene import Figure, Text, side_by_side, space, stacked
from bsolve.publish.rules import rules_for
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind

_KEY = {
    "Water": HintKind.WATER,
    "A ship of one cell": HintKind.SINGLE,
    "The middle of a ship": HintKind.MIDDLE,
    "An end: the ship goes on from the flat side": HintKind.LEFT,
    "Part of a ship, of any shape": HintKind.SHIP,
}
_BULLET = r"(?:[-*•]|[0-9]{1,2}[.)])(?=\s)"


def rules_blocks(design: BookDesign, sheet: Sheet, puzzles: Sequence[Puzzle]) -> list[Figure]:
    if design.rules is None:
        with_shapeless = any(hint.kind == HintKind.SHIP for puzzle in puzzles for hint in puzzle.hints)
        blocks = [*_paragraphs(_standard_rules(puzzles), sheet), *_key(sheet, with_shapeless)]
    else:
        blocks = list(_paragraphs(printable(design.rules, "the text of the rules"), sheet))
    if not design.example:
        return blocks
    [(spacing, _)] = Counter(puzzle.spacing for puzzle in puzzles).most_common(1)
    example = worked_example(spacing, any_fleet=all(puzzle.fleet == "any" for puzzle in puzzles))
    size = sheet.style.text
    blocks.append(space(size * 1.5))
    # The example is best on the rules' own page, even if smaller; and next best whole, on a page to itself.
    # In large print, the tightest still has counts of 16 points.
    roomy, tight, tightest = (_example(sheet, *example, size * cell) for cell in (2.3, 1.8, 1.6))
    for rows in (roomy, tight):
        if stacked(blocks + rows).height <= sheet.height:
            return blocks + rows
    for rows in (roomy, tight, tightest):
        if stacked(rows).height <= sheet.height:
            return [*blocks, stacked(rows)]
    return blocks + roomy


def _standard_rules(puzzles: Sequence[Puzzle]) -> str:
    aim = "A fleet is hidden in the grid. Find every ship. Each puzzle has one answer, and needs no guessing."
    return "\n• ".join([aim, *rules_for(*puzzles), "Some cells may be filled in to start you off."])


def _paragraphs(text: str, sheet: Sheet) -> Iterator[Figure]:
    """A blank line starts a paragraph, and so does a line that opens with a bullet or a number."""
    size = sheet.style.text
    for paragraph in re.split(rf"\n\s*\n|\n(?=\s*{_BULLET})", text.strip()):
        bullet = re.match(rf"\s*({_BULLET})", paragraph)
        label = "" if not bullet else bullet[1] if bullet[1][0].isdigit() else "•"
        indent = text_width(label, size) + size * 0.6 if label else 0
        lines = text_lines(paragraph[bullet.end() if bullet else 0 :], sheet.width - indent, size)
        for index, line in enumerate(lines):
            marks = [Text(label, 0, size, size)] if label and index == 0 else []
            yield Figure(sheet.width, line.height, [*marks, line.at(indent, 0)])
        yield space(size * 0.45)


def _key(sheet: Sheet, with_shapeless: bool) -> Iterator[Figure]:
    size = sheet.style.text
    across = 2 if sheet.width > 30 * size else 1
    width, cell = share(sheet.width, across, COLUMN_GAP), size * 1.7
    entries = []
    for text, kind in _KEY.items():
        if kind != HintKind.SHIP or with_shapeless:
            words = stacked(text_lines(text, width - cell - size * 0.7, size))
            height = max(cell, words.height)
            icon = Figure(1, 1, [grid_lines(1, 1, 0.014).at(0, 0), piece(kind).at(0, 0)])
            marks = [icon.at(0, 0, cell), words.at(cell + size * 0.7, (height - words.height) / 2)]
            entries.append(Figure(width, height, marks))
    for row in batched(entries, across, strict=False):
        yield space(size * 0.4)
        yield side_by_side(row, width + COLUMN_GAP)


def _example(sheet: Sheet, puzzle: Puzzle, panels: Sequence[Panel], cell: float) -> list[Figure]:
    size = sheet.style.text
    across = 2 if sheet.width > 28 * size else 1
    width = share(sheet.width, across, COLUMN_GAP)
    figures = [
        _captioned(_picture(puzzle, panels[:number]), f"{number}. {panel.text}", width, size, cell, beside=across == 1)
        for number, panel in enumerate(panels, 1)
    ]
    rows = [side_by_side(row, width + COLUMN_GAP) for row in batched(figures, across, strict=True)]
    heading = [*text_lines("A worked example", sheet.width, sheet.style.number, bold=True), space(size * 0.5)]
    return [stacked([*heading, rows[0]]), *(stacked([space(size), row]) for row in rows[1:])]


def _picture(puzzle: Puzzle, panels: Sequence[Panel]) -> Figure:
    """The board after these panels, with the last one's cells shaded."""
    pieces = panels[-1].pieces
    fresh = pieces.keys() - panels[-2].pieces.keys() if len(panels) > 1 else ()
    drawn = board(puzzle, [shading(sorted(fresh)), *found_pieces(puzzle, pieces)], labels=True)
    return arrangements(Footprint.of(puzzle))[1].around(drawn, LABELS)


def _captioned(picture: Figure, caption: str, width: float, size: float, cell: float, *, beside: bool) -> Figure:
    cell = min(cell, width / (13 if beside else 8.5))
    scaled = Figure(picture.width * cell, picture.height * cell, [picture.at(0, 0, cell)])
    if beside:
        indent = scaled.width + size * 0.6
        return side_by_side([scaled, stacked(text_lines(caption, width - indent, size))], indent)
    return stacked([scaled, space(size * 0.6), *text_lines(caption, width, size)])
