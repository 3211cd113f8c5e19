"""Generating a book's puzzles to order."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import cycle, islice
from operator import attrgetter
from typing import Any, SupportsIndex

from bsolve.generation.recipe import Recipe
from bsolve.generation.request import KindsSpec, Request
from bsolve.generation.stream import new_puzzles
from bsolve.publish.book.proving import BatchSettings, Proved
from bsolve.publish.drawing.fleet import Footprint
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import FleetSpec, SizeSpec
from bsolve.puzzle.grid import Grid
from bsolve.puzzle.limits import MAX_BOOK_PUZZLES
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, choose
from bsolve.puzzle.values import whole

DEFAULT_COUNT = 40
_BY_SECTION = ("count", "difficulty", "size")


@dataclass(frozen=True, slots=True, kw_only=True)
class NewPuzzles:
    """Puzzles for a book to generate. The other fields are those of `generate`.

    `count` is a number for each grade, or one number to share among the grades of `difficulty`. Those are by default
    the grades from easy to expert that the scores and `needs` allow. A list of sizes shares each grade among them.
    """

    count: SupportsIndex | Mapping[Any, SupportsIndex] = DEFAULT_COUNT
    difficulty: str | Sequence[str] | None = None
    size: SizeSpec | list[SizeSpec] | None = None
    fleet: FleetSpec | None = None
    variant: str | None = None
    seed: SupportsIndex | None = None
    min_score: float | None = None
    max_score: float | None = None
    needs: str | None = None
    max_hints: SupportsIndex | None = None
    hint_kinds: KindsSpec | None = None
    symmetric: bool = False
    hide_counts: SupportsIndex = 0
    exclude: Iterable[Puzzle | Grid] = ()

    def sections(self) -> list[Section]:
        """In the book's order. The sizes take turns through all the grades, so that each gets an even share."""
        shared = {field.name: getattr(self, field.name) for field in fields(self) if field.name not in _BY_SECTION}
        request = Request(**shared)
        sizes: list[Any] = self.size if isinstance(self.size, list) else [self.size]
        if not (recipes := [Recipe(replace(request, size=size)) for size in sizes]):
            raise InputError("a book needs at least one size")
        footprints = sorted(dict.fromkeys(map(_footprint, recipes)), key=lambda each: each.height * each.width)
        turns, sections, counts = cycle(footprints), list[Section](), self._counts(recipes[0].grades)
        if sum(counts.values()) < len(footprints):
            raise InputError(f"a book of {len(footprints)} sizes needs at least as many puzzles")
        for grade, count in counts.items():
            shares = Counter(islice(turns, count))
            for each in filter(shares.__contains__, footprints):
                wanted = replace(request, size=(each.height, each.width), difficulty=grade)
                sections.append(Section(wanted, _footprint(Recipe(wanted)), grade, shares[each]))
        return sections

    def _counts(self, allowed: Sequence[Grade | None]) -> dict[Grade, int]:
        """Easiest first. What does not divide evenly goes to the easier grades."""
        if isinstance(self.count, Mapping):
            if self.difficulty:
                raise InputError("give a count for each grade or a difficulty, not both")
            counts = {choose(Grade, name): whole(number, f"the {name} count") for name, number in self.count.items()}
        else:
            names = [self.difficulty] if isinstance(self.difficulty, str) else self.difficulty
            usual = [grade for grade in allowed if grade and (grade != Grade.EXTREME or len(allowed) == 1)]
            grades = sorted({choose(Grade, name) for name in names or usual}, key=list(Grade).index)
            each, extra = divmod(whole(self.count, "the count"), len(grades))
            counts = {grade: each + (index < extra) for index, grade in enumerate(grades)}
        check_book_size(sum(counts.values()))
        return {grade: counts[grade] for grade in Grade if counts.get(grade)}


@dataclass(frozen=True, slots=True)
class Section:
    """So many puzzles of one grade and size."""

    request: Request
    footprint: Footprint
    grade: Grade
    count: int


def _footprint(recipe: Recipe) -> Footprint:
    variants = tuple(recipe.variants)
    return Footprint(
        recipe.height, recipe.width, tuple(recipe.fleet), variants=variants, has_counts=recipe.shows_counts
    )


def check_book_size(puzzles: int) -> None:
    if puzzles < 1:
        raise InputError("a book needs at least one puzzle")
    if puzzles > MAX_BOOK_PUZZLES:
        raise InputError(f"there are more puzzles than a book's limit of {MAX_BOOK_PUZZLES:,}")


def generate_all(
    sections: Sequence[Section],
    seed: int,
    exclude: Iterable[Puzzle | Grid],
    work: BatchSettings,
    finished: list[Puzzle],
) -> list[Proved]:
    """Each puzzle is added to `finished` as it is made, so that the caller has it whatever goes wrong later."""
    taken, proved = [*exclude, *sections[0].request.exclude], list[Proved]()
    # Hardest first: a grade out of reach fails at once, and easy puzzles cannot use up a small board's hard layouts.
    for section in reversed(sections):
        request = replace(section.request, seed=seed, exclude=taken, time_limit=work.time_limit, stop=work.stop)
        made = []
        try:
            for each in new_puzzles(request, section.count, executor=work.executor, jobs=work.jobs, scored=True):
                finished.append(each.puzzle)
                made.append(each)
                work.on_puzzle()
        except InputError as error:
            raise InputError(f"in the {section.grade} section, {error}") from None
        proved[:0] = (Proved(each.puzzle, each.grade, each.layout) for each in sorted(made, key=attrgetter("score")))
        taken += (each.solution.grid for each in proved[: section.count])
    return proved
