"""How large each puzzle and answer is printed. It needs only their footprints, so it can refuse before any work."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from bsolve.publish.book.design import PAGE_GRIDS, BookDesign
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
    """`per_page` is how many of a footprint a page takes. `fits` has each number, as pages may be shared."""

    sheet: Sheet
    per_page: Mapping[Footprint, int]
    fits: Mapping[Footprint, Mapping[int, Fit]]
    answers: Mapping[Footprint, AnswerFit]


def plan_book(design: BookDesign, puzzles: Sequence[tuple[Footprint, str]]) -> Plan:
    """Each footprint comes with what to call its puzzle, should it not fit."""
    tally, names = Counter(footprint for footprint, _ in puzzles), dict(reversed(puzzles))
    # The gutter depends on the page count, and the count on the gutter. An estimate from a thin book is near enough.
    thin = _plan(Sheet.of(design), tally, design.per_page)
    pages = _FRONT_PAGES + ceil(tally.total() / min(thin.per_page.values()))
    pages += ceil(sum(number * _share_of_page(thin, footprint) for footprint, number in tally.items()))
    plan = _plan(thin.sheet.bound_for(pages), tally, design.per_page)
    least = plan.sheet.style.least_cell
    cell, tightest = min(((plan.fits[each][n].cell, each) for each, n in plan.per_page.items()), key=lambda x: x[0])
    if cell >= least:
        return plan
    if fitting := [n for n in PAGE_GRIDS if all(fits[n].cell >= least for fits in plan.fits.values())]:
        advice = f"Put at most {max(fitting)} on a page"
    elif plan.sheet.paper_width < 200 * MM:
        advice = "Try larger paper"
    else:
        advice = "Leave out large print" if design.large_print else "It needs a poster, which `bsolve render` can draw"
    raise InputError(
        f"at {plan.per_page[tightest]} to a page on {design.paper.capitalize()} paper, "
        f"{names[tightest]} ({tightest.height}x{tightest.width}) would have cells of {int(cell / MM * 10) / 10} mm, "
        f"too small to write in (the least is {least / MM:g} mm{' for large print' * design.large_print}). {advice}"
    )


def slot_size(sheet: Sheet, per_page: int) -> tuple[float, float]:
    across, down = PAGE_GRIDS[per_page]
    return share(sheet.width, across, COLUMN_GAP), share(sheet.height, down, ROW_GAP)


def share(length: float, parts: int, gap: float) -> float:
    return (length + gap) / parts - gap


def answer_label_height(sheet: Sheet) -> float:
    return sheet.style.text * 0.8 + sheet.style.clearance


def page_reference(sheet: Sheet, page: int) -> str:
    # Translators: over an answer, where room is short, the page of its puzzle.
    return sheet.language.say("page {page}", page=page)


def _plan(sheet: Sheet, tally: Counter[Footprint], chosen: int | None) -> Plan:
    fits = {each: {per_page: _fit(sheet, each, per_page) for per_page in PAGE_GRIDS} for each in tally}
    roomy = {each: next((n for n in (4, 2) if fits[each][n].cell >= sheet.style.roomy_cell), 1) for each in tally}
    per_page = dict.fromkeys(tally, chosen) if chosen else roomy
    return Plan(sheet, per_page, fits, {each: _answer_fit(sheet, each) for each in tally})


def _fit(sheet: Sheet, footprint: Footprint, per_page: int) -> Fit:
    width, height = slot_size(sheet, per_page)
    header = sheet.style.number * 0.75 + sheet.style.clearance + 1.5
    size, text = sheet.style.small + 0.5, footprint.note(sheet.language)
    lines = text_lines(text, min(width, text_width(text, size) + 1), size)
    note = stacked([space(size * 0.4), *lines] if lines else [])
    room = max(0, height - header - note.height)

    def cell(arrangement: Arrangement) -> float:
        return min(sheet.style.largest_cell, arrangement.cell_within(width, room))

    best = max(reversed(arrangements(footprint)), key=cell)
    return Fit(best, cell(best), header, note)


def _answer_fit(sheet: Sheet, footprint: Footprint) -> AnswerFit:
    style = sheet.style
    label = style.text * 2.4 + text_width(page_reference(sheet, 100), style.small)
    across = max(1, int((sheet.width + ANSWER_GAP) / (max(footprint.width * style.answer_cell, label) + ANSWER_GAP)))
    widest = share(sheet.width, across, ANSWER_GAP) / footprint.width
    tallest = (sheet.height - answer_label_height(sheet)) / footprint.height
    return AnswerFit(across, min(widest, tallest, style.answer_cell * 1.5))


def _share_of_page(plan: Plan, footprint: Footprint) -> float:
    sheet, fit = plan.sheet, plan.answers[footprint]
    down = (sheet.height + ANSWER_GAP) // (answer_label_height(sheet) + footprint.height * fit.cell + ANSWER_GAP)
    return 1 / (fit.across * max(1, down))
