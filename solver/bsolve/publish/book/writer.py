"""From puzzles, or an order for new ones, to the files of a book."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from threading import Event

from bsolve.files import OutputFile, PathName
from bsolve.generation.layouts import fresh_seed
from bsolve.publish.book.design import BookDesign
from bsolve.publish.book.front import copyright_page, title_page
from bsolve.publish.book.order import NewPuzzles, check_book_size, generate_all
from bsolve.publish.book.pagination import Pagination, printed_name
from bsolve.publish.book.plan import Plan, plan_book
from bsolve.publish.book.proving import BatchSettings, Proved, prove_all
from bsolve.publish.drawing.fleet import Footprint
from bsolve.publish.drawing.lettering import printable
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import Grid, symmetries
from bsolve.puzzle.limits import MAX_BOOK_PUZZLES
from bsolve.puzzle.schema import Puzzle, require_puzzle
from bsolve.puzzle.terms import Grade
from bsolve.puzzle.values import whole

_FEWEST_PAGES_TO_BIND = 24


@dataclass(frozen=True, slots=True)
class BookEntry:
    """Where a puzzle went. `repeats` is the number of an earlier one with its solution, perhaps turned or mirrored."""

    number: int
    grade: Grade | None
    page: int
    answer_page: int
    repeats: int | None
    puzzle: Puzzle


@dataclass(frozen=True, slots=True)
class Book:
    """`entries` is in input order. `seed` makes a generated book again."""

    pages: int
    seed: int | None
    entries: list[BookEntry]
    warnings: list[str]


def write_book(
    puzzles: Puzzle | Iterable[Puzzle] | NewPuzzles,
    path: PathName,
    design: BookDesign | None = None,
    *,
    exclude: Iterable[Puzzle | Grid] = (),
    save_puzzles: PathName | None = None,
    force: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
    labels: Sequence[str] | None = None,
    on_puzzle: Callable[[], object] = lambda: None,
) -> Book:
    """Proves and grades the puzzles, or generates them, and lays them out as a PDF.

    `exclude` holds puzzles or grids whose solutions must not come up.
    `save_puzzles` is a file for them as JSON Lines, in the book's order. `labels` is what errors call each one.
    If generating fails or is interrupted, the finished puzzles are saved, and a note on the exception says where.
    """
    design = design or BookDesign()
    puzzles = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    output, saved = book_files(path, save_puzzles, force)
    work = BatchSettings(time_limit, stop, jobs, executor, on_puzzle)
    with _rescuing(output) as finished:
        if isinstance(puzzles, NewPuzzles):
            sections = puzzles.sections()
            seed = fresh_seed() if puzzles.seed is None else whole(puzzles.seed, "the seed", None)
            _checked_plan(design, [(each.footprint, "a puzzle") for each in sections for _ in range(each.count)])
            proved = generate_all(sections, seed, exclude, work, finished)
            # A new puzzle may turn out to need less room than was kept for it, as one with no counts does.
            plan = plan_book(design, [(Footprint.of(each.puzzle), "a puzzle") for each in proved])
        else:
            given, seed = list(islice(puzzles, MAX_BOOK_PUZZLES + 1)), None
            labels = labels or [_label(puzzle, number) for number, puzzle in enumerate(given, 1)]
            check_book_size(len(given))
            for puzzle, label in zip(given, labels, strict=True):
                printed_name(design, puzzle, label)
            plan = _checked_plan(design, list(zip(map(Footprint.of, given), labels, strict=True)))
            proved = prove_all(given, labels, list(exclude), work)
        is_mixed = len({(each.height, each.width) for each in plan.fits}) > 1
        pagination = Pagination(design, plan, proved, by_size=is_mixed and isinstance(puzzles, NewPuzzles))
        with output.open() as file:
            file.write(pagination.pdf())
            if saved:
                # A full disk must show before either file is replaced.
                file.flush()
                saved.write("".join(f"{entry.proved.puzzle.to_json()}\n" for entry in pagination.entries))
    entries = _entries(pagination, proved)
    return Book(pagination.page_count, seed, entries, list(_warnings(design, plan, pagination.page_count, entries)))


def book_files(
    path: PathName, save_puzzles: PathName | None, force: bool, inputs: Sequence[PathName] = ()
) -> tuple[OutputFile, OutputFile | None]:
    output = OutputFile(path, inputs=inputs, force=force)
    if output.path.suffix.lower() != ".pdf":
        raise InputError(f"a book is a PDF: end the name {path} with .pdf")
    saved = None if save_puzzles is None else OutputFile(save_puzzles, inputs=inputs, force=force)
    if saved and str(saved.path.resolve()).casefold() == str(output.path.resolve()).casefold():
        raise InputError(f"the book and its puzzles cannot both be saved as {path}")
    return output, saved


@contextmanager
def _rescuing(output: OutputFile) -> Iterator[list[Puzzle]]:
    finished: list[Puzzle] = []
    try:
        yield finished
    except BaseException as error:
        if finished:
            error.add_note(output.rescue([puzzle.to_json() for puzzle in finished]))
        raise


def _label(puzzle: Puzzle, number: int) -> str:
    require_puzzle(puzzle)
    return f'"{puzzle.name}"' if puzzle.name else f"puzzle {number}"


def _checked_plan(design: BookDesign, footprints: Sequence[tuple[Footprint, str]]) -> Plan:
    """The publisher's own text is set now, so that a fault in it shows before the long work."""
    plan = plan_book(design, footprints)
    title_page(design, plan.sheet, "")
    copyright_page(design, plan.sheet)
    printable(design.rules or "", "the text of the rules")
    return plan


def _warnings(design: BookDesign, plan: Plan, pages: int, entries: Sequence[BookEntry]) -> Iterator[str]:
    if plan.sheet.language.warning:
        yield plan.sheet.language.warning
    if design.for_print and pages < _FEWEST_PAGES_TO_BIND:
        yield f"the book has {pages} pages, and print-on-demand services want at least {_FEWEST_PAGES_TO_BIND}"
    for entry in entries:
        if entry.repeats:
            yield f"puzzles {entry.repeats} and {entry.number} of the book have the same solution"


def _entries(pagination: Pagination, proved: Sequence[Proved]) -> list[BookEntry]:
    entries, first_with = {}, dict[tuple[str, ...], int]()
    for entry, answer_page in zip(pagination.entries, pagination.answer_pages, strict=True):
        each, number = entry.proved, entry.number
        first = first_with.setdefault(tuple(min(symmetries(each.solution.grid))), number)
        repeats = None if first == number else first
        entries[id(each)] = BookEntry(number, each.grade, entry.page, answer_page, repeats, each.puzzle)
    return [entries[id(each)] for each in proved]
