"""The bodies of the pages of puzzles and of answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import batched

from bsolve.publish.book.design import PAGE_GRIDS
from bsolve.publish.book.plan import (
    ANSWER_GAP,
    COLUMN_GAP,
    ROW_GAP,
    Fit,
    Plan,
    answer_label_height,
    page_reference,
    share,
    slot_size,
)
from bsolve.publish.book.proving import Proved
from bsolve.publish.book.sheet import Sheet
from bsolve.publish.drawing.board import board, compact_answer
from bsolve.publish.drawing.fleet import Footprint
from bsolve.publish.drawing.lettering import shortened, text_width
from bsolve.publish.drawing.scene import DARK, Figure, Link, Mark, Text
from bsolve.publish.views import pieces_on
from bsolve.puzzle.grid import Board


@dataclass(frozen=True, slots=True)
class Numbered:
    proved: Proved
    number: int
    name: str
    page: int


def puzzle_page(plan: Plan, entries: Sequence[Numbered], answer_pages: Sequence[int]) -> Figure:
    """`answer_pages` has a page for every puzzle in the book."""
    footprints = [Footprint.of(entry.proved.puzzle) for entry in entries]
    per_page = min(plan.per_page[footprint] for footprint in footprints)
    width, height = slot_size(plan.sheet, per_page)
    figures = (
        _puzzle(plan.sheet, plan.fits[footprint][per_page], entry, answer_pages[entry.number - 1], width)
        for entry, footprint in zip(entries, footprints, strict=True)
    )
    marks = []
    for row, abreast in enumerate(batched(figures, PAGE_GRIDS[per_page][0], strict=False)):
        y = row * (height + ROW_GAP) + (height - max(figure.height for figure in abreast)) * 0.3
        marks += [each.at(col * (width + COLUMN_GAP) + (width - each.width) / 2, y) for col, each in enumerate(abreast)]
    return plan.sheet.body(marks)


def _puzzle(sheet: Sheet, fit: Fit, entry: Numbered, answer_page: int, room: float) -> Figure:
    puzzle, style = entry.proved.puzzle, sheet.style
    number, reference = str(entry.number), sheet.language.say("Answer on page {page}", page=answer_page)
    name_x = text_width(number, style.number, True) + style.small * 0.8
    if name_x + text_width(f"{entry.name}  {reference}", style.small) > room:
        reference = sheet.language.say("Answer p. {page}", page=answer_page)
    reference_width = text_width(reference, style.small)
    # The reference ends where the grid does, unless the line needs more room than that.
    wanted = name_x + text_width(entry.name, style.small) + style.small + reference_width
    end = min(room, max(puzzle.width * fit.cell, wanted))
    name = shortened(entry.name, end - reference_width - name_x - style.small * 0.9, style.small)
    baseline = fit.header - style.clearance - 1.5
    marks: list[Mark] = [
        Text(number, 0, baseline, style.number, bold=True),
        *([Text(name, name_x, baseline, style.small)] if name else []),
        Text(reference, end, baseline, style.small, anchor="end", ink=DARK),
        Link(answer_page, end - reference_width, 0, reference_width, fit.header),
        fit.arrangement.around(board(puzzle, small=sheet.small_text(fit.cell))).at(0, fit.header, fit.cell),
        fit.note.at(0, fit.height - fit.note.height),
    ]
    return Figure(max(fit.width, end, fit.note.width), fit.height, marks)


def answer_rows(plan: Plan, entries: Sequence[Numbered]) -> Iterator[Figure]:
    """Lines of answers. Each of a line's marks is one answer."""
    width = plan.sheet.width
    marks: list[Mark] = []
    x = height = 0.0
    for entry in entries:
        figure = _answer(plan, entry)
        if x + figure.width > width + 0.01:
            yield Figure(width, height, marks)
            marks, x, height = [], 0, 0
        marks.append(figure.at(x, 0))
        x, height = x + figure.width + ANSWER_GAP, max(height, figure.height)
    yield Figure(width, height, marks)


def _answer(plan: Plan, entry: Numbered) -> Figure:
    puzzle, style = entry.proved.puzzle, plan.sheet.style
    fit = plan.answers[Footprint.of(puzzle)]
    number, reference = str(entry.number), page_reference(plan.sheet, entry.page)
    top, solution = answer_label_height(plan.sheet), entry.proved.solution
    pieces = pieces_on(puzzle, Board(solution.grid, ships=solution.ships))
    end = max(puzzle.width * fit.cell, text_width(f"{number} ", style.text, True) + text_width(reference, style.small))
    marks: list[Mark] = [
        Text(number, 0, top - style.clearance, style.text, bold=True),
        Text(reference, end, top - style.clearance, style.small, anchor="end", ink=DARK),
        Link(entry.page, 0, 0, end, top),
        compact_answer(puzzle.height, puzzle.width, pieces).at(0, top, fit.cell),
    ]
    return Figure(max(end, share(plan.sheet.width, fit.across, ANSWER_GAP)), top + puzzle.height * fit.cell, marks)
