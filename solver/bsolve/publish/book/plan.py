"""How large each puzzle and answer is printed. It needs only their footprints, so it can refuse before any work."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from bsolve.publish.book.design import PAGE_GRIDS, BookDesign, Paper
from bsolve.publish.book.sheet import Sheet
from bsolve.publish.drawing.fleet import Arrangement, Footprint, arrangements
from bsolve.publish.drawing.lettering import text_lines, text_width
from bsolve.publish.drawing.scene import MM, Figure, space, stacked
from bsolve.puzzle.errors import InputError

COLUMN_GAP = 7 * MM
ROW_GAP = 5 * MM
ANSWER_GAP = 4.5 * MM
_FRONT_PAGES = 8


@dataclass(frozen=True, slots=True)
class Fit:
    """A puzzle in its slot: a line for its number, then the board with its fleet, then the note."""

    arrangement: Arrangement
    cell: float
    header: float
    note: Figure

    @property
    def width(self) -> float:
        return self.arrangement.width * self.cell

    @property
    def height(self) -> float:
        return self.header + self.arrangement.height * self.cell + self.note.height


@dataclass(frozen=True, slots=True)
class AnswerFit:
    """An answer takes one of `across` equal columns."""

    across: int
    cell: float


@dataclass(frozen=True, slots=True)
class Plan:
    sheet: Sheet
    per_page: int
    fits: Mapping[Footprint, Fit]
    answers: Mapping[Footprint, AnswerFit]

    @property
    def least_cell(self) -> float:
        return min(fit.cell for fit in self.fits.values())


def plan_book(design: BookDesign, tally: Counter[Footprint], names: Mapping[Footprint, str]) -> Plan:
    """`names` has what to call a puzzle of each footprint, should it not fit."""
    plans = {per_page: _plan(design, tally, per_page) for per_page in PAGE_GRIDS}
    roomy = [n for n, plan in plans.items() if n <= 4 and plan.least_cell >= plan.sheet.style.roomy_cell]
    plan = plans[design.per_page or max(roomy, default=1)]
    least = plan.sheet.style.least_cell
    if plan.least_cell >= least:
        return plan
    tightest = min(plan.fits, key=lambda footprint: plan.fits[footprint].cell)
    fitting = [per_page for per_page, other in plans.items() if other.least_cell >= least]
    if fitting:
        advice = f"Put at most {max(fitting)} on a page"
    elif design.paper.lower() in (Paper.A5, Paper.TRADE):
        advice = "Try larger paper"
    else:
        advice = "Leave out large print" if design.large_print else "It needs a poster, which `bsolve render` can draw"
    raise InputError(
        f"at {plan.per_page} to a page on {design.paper.capitalize()} paper, "
        f"{names[tightest]} would have cells of {int(plan.least_cell / MM * 10) / 10} mm, too small to write in "
        f"(the least is {least / MM:g} mm{' for large print' if design.large_print else ''}). {advice}"
    )


def slot_size(sheet: Sheet, per_page: int) -> tuple[float, float]:
    across, down = PAGE_GRIDS[per_page]
    return share(sheet.width, across, COLUMN_GAP), share(sheet.height, down, ROW_GAP)


def share(length: float, parts: int, gap: float) -> float:
    return (length + gap) / parts - gap


def answer_label_height(sheet: Sheet) -> float:
    return sheet.style.text * 0.8 + sheet.style.clearance


def _plan(design: BookDesign, tally: Counter[Footprint], per_page: int) -> Plan:
    # The gutter depends on the page count, and the count on the gutter. An estimate from a thin book is near enough.
    thin = Sheet.of(design, 0)
    pages = _FRONT_PAGES + ceil(tally.total() / per_page)
    pages += ceil(sum(number * _share_of_page(thin, footprint) for footprint, number in tally.items()))
    sheet = Sheet.of(design, pages)
    fits = {footprint: _fit(sheet, footprint, per_page) for footprint in tally}
    return Plan(sheet, per_page, fits, {footprint: _answer_fit(sheet, footprint) for footprint in tally})


def _fit(sheet: Sheet, footprint: Footprint, per_page: int) -> Fit:
    width, height = slot_size(sheet, per_page)
    header = sheet.style.number * 0.75 + sheet.style.clearance + 1.5
    size = sheet.style.small + 0.5
    lines = text_lines(footprint.note, min(width, text_width(footprint.note, size) + 1), size)
    note = stacked([space(size * 0.4), *lines] if lines else [])
    room = max(0, height - header - note.height)

    def cell(arrangement: Arrangement) -> float:
        return min(sheet.style.largest_cell, arrangement.cell_within(width, room))

    best = max(reversed(arrangements(footprint)), key=cell)
    return Fit(best, cell(best), header, note)


def _answer_fit(sheet: Sheet, footprint: Footprint) -> AnswerFit:
    style = sheet.style
    wanted = max(footprint.width * style.answer_cell, style.text * 2.4 + style.small * 4.6)
    across = max(1, int((sheet.width + ANSWER_GAP) / (wanted + ANSWER_GAP)))
    tallest = (sheet.height - answer_label_height(sheet)) / footprint.height
    widest = share(sheet.width, across, ANSWER_GAP) / footprint.width
    return AnswerFit(across, min(widest, tallest, style.answer_cell * 1.5))


def _share_of_page(sheet: Sheet, footprint: Footprint) -> float:
    fit = _answer_fit(sheet, footprint)
    down = (sheet.height + ANSWER_GAP) // (answer_label_height(sheet) + footprint.height * fit.cell + ANSWER_GAP)
    return 1 / (fit.across * max(1, down))
