"""The "How to play" pages: the rules, a key to the pieces, and the worked example."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import batched

from bsolve.publish.book.design import BookDesign
from bsolve.publish.book.example import Panel, solved_example, worked_example
from bsolve.publish.book.plan import COLUMN_GAP, share
from bsolve.publish.book.sheet import Sheet
from bsolve.publish.drawing.board import board, grid_lines, shading
from bsolve.publish.drawing.fleet import with_fleet
from bsolve.publish.drawing.lettering import printable, text_lines, text_width
from bsolve.publish.drawing.pieces import piece
from bsolve.publish.drawing.scene import Figure, Text, side_by_side, space, stacked
from bsolve.publish.language import message
from bsolve.publish.rules import rules_for, variant_name
from bsolve.publish.views import pieces_on
from bsolve.puzzle.grid import Board
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind, Variant

_KEY = {
    HintKind.WATER: message("Water"),
    HintKind.SINGLE: message("A ship of one cell"),
    HintKind.MIDDLE: message("The middle of a ship"),
    HintKind.LEFT: message("An end: the ship goes on from the flat side"),
    HintKind.SHIP: message("Part of a ship, of any shape"),
}
_BULLET = r"(?:[-*•]|[0-9]{1,2}[.)])(?=\s)"
# In ems: the narrowest column of text that is worth reading.
_LEAST_COLUMN = 8

# A picture, and its paragraphs with whether each is bold.
type Illustration = tuple[Figure, Sequence[tuple[str, bool]]]


def rules_blocks(design: BookDesign, sheet: Sheet, puzzles: Sequence[Puzzle]) -> list[Figure]:
    if design.rules is None:
        blocks = [*paragraphs(_standard_rules(sheet, puzzles), sheet), *_key(sheet, puzzles)]
    else:
        blocks = list(paragraphs(printable(design.rules, "the text of the rules"), sheet))
    if not design.example:
        return blocks
    if classic := [puzzle for puzzle in puzzles if not puzzle.variants]:
        blocks = _with_worked_example(sheet, blocks, classic)
    variants = {variant for puzzle in puzzles for variant in puzzle.variants}
    return blocks + [block for variant in Variant if variant in variants for block in _solved_example(sheet, variant)]


def _with_worked_example(sheet: Sheet, rules: list[Figure], puzzles: Sequence[Puzzle]) -> list[Figure]:
    [(spacing, _)] = Counter(puzzle.spacing for puzzle in puzzles).most_common(1)
    example = worked_example(spacing, any_fleet=all(puzzle.fleet == "any" for puzzle in puzzles))
    blocks = [*rules, space(sheet.style.text * 1.5)]
    # The example is best on the rules' own page, even if smaller; and next best whole, on a page to itself.
    roomy, tight, tightest = (_example(sheet, *example, sheet.board_cell(ems)) for ems in (2.3, 1.8, 1.6))
    for rows in (roomy, tight):
        if stacked(blocks + rows).height <= sheet.height:
            return blocks + rows
    for rows in (roomy, tight, tightest):
        if stacked(rows).height <= sheet.height:
            return [*blocks, stacked(rows)]
    return blocks + tightest


def paragraphs(text: str, sheet: Sheet) -> Iterator[Figure]:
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


def illustrations(sheet: Sheet, items: Sequence[Illustration], *, beside: bool = False) -> Iterator[Figure]:
    """Rows of pictures with their words: two abreast on a wide page, and with the words `beside` if they fit."""
    size, widest = sheet.style.text, max(picture.width for picture, _ in items)
    indent = widest + size
    column = indent + 1.5 * _LEAST_COLUMN * size if beside else max(widest, 13 * size)
    across = 2 if share(sheet.width, 2, COLUMN_GAP) >= column else 1
    width = share(sheet.width, across, COLUMN_GAP)
    beside = (beside or across == 1) and width - indent >= _LEAST_COLUMN * size

    def lines(texts: Sequence[tuple[str, bool]], room: float) -> list[Figure]:
        return [line for text, bold in texts for line in (space(size * 0.4), *text_lines(text, room, size, bold=bold))]

    def blocks(picture: Figure, texts: Sequence[tuple[str, bool]]) -> list[Figure]:
        """Paragraphs that would run far past the picture go below it, where a page can end among them."""
        room = picture.height * 1.15 if beside else 0
        fitting = (n for n in range(len(texts), 0, -1) if stacked(lines(texts[:n], width - indent)).height <= room)
        near = next(fitting, 0)
        top = side_by_side([picture, stacked(lines(texts[:near], width - indent))], indent) if near else picture
        return [top, *lines(texts[near:], width)]

    for row in batched((blocks(*item) for item in items), across, strict=False):
        yield space(size)
        if across == 1 and stacked(row[0]).height > sheet.height * 0.7:
            yield from row[0]
        else:
            yield side_by_side(map(stacked, row), width + COLUMN_GAP)


def _standard_rules(sheet: Sheet, puzzles: Sequence[Puzzle]) -> str:
    say = sheet.language.say
    aim = say("A fleet is hidden in the grid. Find every ship. Each puzzle has one answer, and needs no guessing.")
    hints = say("Some cells may be filled in to start you off.")
    return "\n• ".join([aim, *rules_for(*puzzles, language=sheet.language), hints])


def _key(sheet: Sheet, puzzles: Sequence[Puzzle]) -> Iterator[Figure]:
    size = sheet.style.text
    across = 2 if sheet.width > 30 * size else 1
    width, cell = share(sheet.width, across, COLUMN_GAP), size * 1.7
    with_shapeless = any(hint.kind == HintKind.SHIP for puzzle in puzzles for hint in puzzle.hints)
    entries = []
    for kind, text in _KEY.items():
        if kind != HintKind.SHIP or with_shapeless:
            words = stacked(text_lines(sheet.language.say(text), width - cell - size * 0.7, size))
            height = max(cell, words.height)
            icon = Figure(1, 1, [grid_lines(1, 1, 0.014).at(0, 0), piece(kind).at(0, 0)])
            marks = [icon.at(0, 0, cell), words.at(cell + size * 0.7, (height - words.height) / 2)]
            entries.append(Figure(width, height, marks))
    for row in batched(entries, across, strict=False):
        yield space(size * 0.4)
        yield side_by_side(row, width + COLUMN_GAP)


def _example(sheet: Sheet, puzzle: Puzzle, panels: Sequence[Panel], cell: float) -> list[Figure]:
    items, before = [], panels[0].pieces
    for number, panel in enumerate(panels, 1):
        under = [shading(sorted(panel.pieces.keys() - before.keys()))]
        drawn = board(puzzle, panel.pieces, under=under, labelled=True, small=sheet.small_text(cell))
        picture = with_fleet(puzzle, drawn, labelled=True, below=True)
        items.append((picture.scaled(cell), [(f"{number}. {sheet.language.say(panel.text)}", False)]))
        before = panel.pieces
    return _headed(sheet, sheet.language.say("A worked example"), items)


def _solved_example(sheet: Sheet, variant: Variant) -> list[Figure]:
    made, cell, say = solved_example(variant), sheet.board_cell(1.6), sheet.language.say
    items = []
    for words, pieces in (
        (say("A puzzle"), None),
        (say("Its answer"), pieces_on(made.puzzle, Board(made.layout.grid))),
    ):
        drawn = board(made.puzzle, pieces, small=sheet.small_text(cell))
        items.append((with_fleet(made.puzzle, drawn, labelled=False, below=True).scaled(cell), [(words, False)]))
    heading = say("An example: {variant}", variant=variant_name(variant, sheet.language))
    return [space(sheet.style.text * 1.5), *_headed(sheet, heading, items)]


def _headed(sheet: Sheet, heading: str, items: Sequence[Illustration]) -> list[Figure]:
    """The heading stays with the first row."""
    _, first, *rest = illustrations(sheet, items)
    lines = text_lines(heading, sheet.width, sheet.style.number, bold=True)
    return [stacked([*lines, space(sheet.style.text * 0.5), first]), *rest]
