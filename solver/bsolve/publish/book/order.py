"""Generating a book's puzzles to order."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from math import prod
from operator import attrgetter

from bsolve.generation.request import Request
from bsolve.generation.stream import new_puzzles
from bsolve.publish.book.proving import BatchSettings, Proved
from bsolve.publish.drawing.fleet import Footprint
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import FleetSpec, SizeSpec, default_fleet, parse_fleet, parse_size
from bsolve.puzzle.grid import Grid
from bsolve.puzzle.limits import MAX_BOOK_PUZZLES
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, choose

DEFAULT_COUNT = 40
_RISING = (Grade.EASY, Grade.MEDIUM, Grade.HARD, Grade.EXPERT)


@dataclass(frozen=True, slots=True, kw_only=True)
class NewPuzzles:
    """Puzzles for a book to generate. The other fields are those of `generate`.

    `count` is a number for each grade, or one number to share among the grades of `difficulty` (easy to expert).
    A list of sizes shares each grade's count among them.
    """

    count: int | Mapping[str, int] = DEFAULT_COUNT
    difficulty: str | Sequence[str] | None = None
    size: SizeSpec | list[SizeSpec] = 10
    fleet: FleetSpec | None = None
    seed: int | None = None
    max_hints: int | None = None
    hide_counts: int = 0
    exclude: Iterable[Puzzle | Grid] = ()

    def counts(self) -> dict[Grade, int]:
        """Easiest first. What does not divide evenly goes to the easier grades."""
        if isinstance(self.count, Mapping):
            if self.difficulty:
                raise InputError("give a count for each grade or a difficulty, not both")
            counts = {choose(Grade, name): number for name, number in self.count.items()}
        else:
            names = [self.difficulty] if isinstance(self.difficulty, str) else self.difficulty or _RISING
            grades = sorted({choose(Grade, name) for name in names}, key=list(Grade).index)
            each, extra = divmod(self.count, len(grades))
            counts = {grade: each + (index < extra) for index, grade in enumerate(grades)}
        if min(counts.values(), default=0) < 0:
            raise InputError("a count of puzzles cannot be negative")
        check_book_size(sum(counts.values()))
        return {grade: counts[grade] for grade in Grade if counts.get(grade)}

    def sections(self) -> Counter[tuple[Grade, Footprint]]:
        """In the book's order. The sizes take turns through all the grades, so that each gets an even share."""
        sizes = sorted({parse_size(size) for size in (self.size if isinstance(self.size, list) else [self.size])})
        if not sizes:
            raise InputError("a book needs at least one size")
        footprints = [
            Footprint(*size, tuple(default_fleet(*size) if self.fleet is None else parse_fleet(self.fleet)))
            for size in sorted(sizes, key=prod)
        ]
        turns, counts = cycle(footprints), self.counts()
        sections = Counter({(grade, footprint): 0 for grade in counts for footprint in footprints})
        sections.update((grade, footprint) for grade, count in counts.items() for footprint in islice(turns, count))
        return +sections


def check_book_size(puzzles: int) -> None:
    if puzzles < 1:
        raise InputError("a book needs at least one puzzle")
    if puzzles > MAX_BOOK_PUZZLES:
        raise InputError(f"there are more puzzles than a book's limit of {MAX_BOOK_PUZZLES:,}")


def generate_all(
    order: NewPuzzles, seed: int, exclude: Sequence[Puzzle | Grid], work: BatchSettings, finished: list[Puzzle]
) -> list[Proved]:
    """Each puzzle is added to `finished` as it is made, so that the caller has it whatever goes wrong later."""
    exclude, proved = [*exclude, *order.exclude], list[Proved]()
    # Hardest first: a grade out of reach fails at once, and easy puzzles cannot use up a small board's hard layouts.
    for (grade, footprint), count in reversed(order.sections().items()):
        request = Request(size=(footprint.height, footprint.width), fleet=footprint.fleet, difficulty=grade, seed=seed)
        request = replace(request, max_hints=order.max_hints, hide_counts=order.hide_counts, exclude=list(exclude))
        request, section = replace(request, time_limit=work.time_limit, stop=work.stop), []
        try:
            for made in new_puzzles(request, count, executor=work.executor, jobs=work.jobs, scored=True):
                finished.append(made.puzzle)
                section.append(made)
                work.on_puzzle()
        except InputError as error:
            raise InputError(f"in the {grade} section, {error}") from None
        proved[:0] = (Proved(made.puzzle, grade, made.layout) for made in sorted(section, key=attrgetter("score")))
        exclude += (each.solution.grid for each in proved[:count])
    return proved
