"""Making the puzzle at one index of a seed's stream. It depends on nothing else, so any worker can make it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from math import ceil, inf
from random import Random

from bsolve import __version__
from bsolve.bitboard.position import Position
from bsolve.deduce.explainer import techniques_shown
from bsolve.deduce.grading import measure
from bsolve.deduce.techniques import TECHNIQUES
from bsolve.generation.drafts import Draft, Given
from bsolve.generation.givens import Chooser, TooMuchWork, has_few_what_ifs
from bsolve.generation.recipe import Recipe
from bsolve.generation.variants import DRAFTS
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.results import Layout
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.shapes import standard
from bsolve.puzzle.terms import Grade, Variant
from bsolve.search.problem import Problem

# Giving up goes by tries, not by time, so that a seed gives the same result on any machine. These are for 100 cells.
_MOST_TRIES = {Grade.EASY: 400, Grade.MEDIUM: 300, Grade.HARD: 200, Grade.EXPERT: 100, Grade.EXTREME: 100, None: 50}
_FEWEST_TRIES = 30
_TRIES_A_LAYOUT = 5
# What one search of the model may take, in its deterministic time. It grows each time that it is not enough.
_FIRST_WORK, _WORK_GROWTH = 0.4, 1.5
# In cells. A small board has so few layouts that it needs them all, and on a large one a try is dear.
_SMALL, _LARGE = 40, 200
_CELLS_A_CHOICE, _MOST_CHOICES = 150, 40
_CHOOSY_TRIES = 20
_HINTS_A_SHIP = 0.4
_MORE_EXPERTS = 3


@dataclass(frozen=True, slots=True)
class Made:
    """`ship` is the solution's ship cells, as a bitboard. `score` is there if it was asked for."""

    puzzle: Puzzle
    ship: int
    grade: Grade | None
    score: float | None

    @property
    def layout(self) -> Layout:
        return Problem(self.puzzle).layout(Position.of(self.puzzle), self.ship, ())


@dataclass(frozen=True, slots=True)
class _Candidate:
    draft: Draft
    given: Given

    def measured(self) -> tuple[Grade, float, list[str]]:
        return measure(self.position(), self.draft.truth, self.draft.deadline)

    def shown(self) -> Iterator[str]:
        return techniques_shown(self.position(), self.draft.truth, self.draft.deadline)

    def could_need(self, name: str) -> bool:
        rules = self.position().rules
        return all(technique.suits(rules) for technique in TECHNIQUES if technique.name == name)

    def position(self) -> Position:
        return self.draft.show(self.draft.blank(), self.given)


def make(recipe: Recipe, grade: Grade | None, index: int, deadline: Deadline, scored: bool) -> Made | None:
    """None if this index is unlucky, or the request cannot be met."""
    fleet = list(map(standard, recipe.fleet)) if recipe.variants else recipe.fleet
    random = Random(f"{recipe.seed}/{index}/{grade}/{recipe.height}x{recipe.width}/{fleet}/{recipe.options}")
    candidates = filter(_is_wanted, _candidates(recipe, grade, random, deadline))
    chosen = _with_few_what_ifs(candidates, recipe) if grade is Grade.EXPERT else next(candidates, None)
    if chosen is None:
        return None
    puzzle = _puzzle(chosen.draft, chosen.given, index)
    if recipe.certify:
        Problem(puzzle, recipe.constraints).certify(deadline, chosen.draft.ship)
    return Made(puzzle, chosen.draft.ship, grade, chosen.measured()[1] if scored and grade else None)


def _candidates(recipe: Recipe, grade: Grade | None, random: Random, deadline: Deadline) -> Iterator[_Candidate]:
    """Puzzles of the grade, with no clue to spare, until the tries are spent."""
    layouts: set[int] = set()
    work = _FIRST_WORK
    allowed = max(_FEWEST_TRIES, _MOST_TRIES[grade] * 100 // max(100, recipe.height * recipe.width))
    for tries in range(allowed):
        # A small board or a tight fleet has few layouts, and there is no point in trying them for ever.
        most = allowed if recipe.drawn else min(allowed, _FEWEST_TRIES + _TRIES_A_LAYOUT * len(layouts))
        if tries > most:
            break
        deadline.check()
        draft = DRAFTS[recipe.variant](recipe, grade, random, deadline, _choices(recipe, grade, tries, random))
        layouts.add(draft.ship)
        hints = _hints_hoped_for(draft, tries) if tries < most / 2 else inf
        try:
            given = Chooser(draft, hints if recipe.max_hints is None else recipe.max_hints, work).choose()
        except TooMuchWork:
            given, work = None, work * _WORK_GROWTH
        if given:
            yield _Candidate(draft, given)


def _choices(recipe: Recipe, grade: Grade | None, tries: int, random: Random) -> int:
    """How many places each ship chooses among. Lopsided counts tell more, so that fewer hints are needed."""
    cells = recipe.height * recipe.width
    if tries and (recipe.max_hints is not None or (grade is Grade.EXPERT and cells > 100)):
        return random.randint(1, min(3 + tries, _MOST_CHOICES))
    if grade in (Grade.EXTREME, None) and cells >= _LARGE:
        # Showing that no hint is spare takes work that grows steeply with the board, unless the counts tell much.
        return min(ceil((cells / 300) ** 7), 2000)
    if grade is Grade.EXTREME:
        return 1
    if cells < _SMALL or recipe.variant in (Variant.MINESWEEPER, Variant.RETROGRADE):
        return 1
    if cells < _LARGE:
        return random.randint(2, 3)
    # Each hint of a hard puzzle is dear to test.
    return max(8 if grade is Grade.HARD else 3, cells // _CELLS_A_CHOICE)


def _hints_hoped_for(draft: Draft, tries: int) -> float:
    """The first tries are choosy, where tries are cheap and the setter has asked for nothing that makes them rare."""
    recipe = draft.recipe
    if recipe.height * recipe.width >= _LARGE or recipe.options.keys() - {"variant", "from_board"}:
        return inf
    if tries < draft.hintless_tries():
        return 0
    if tries < _CHOOSY_TRIES and draft.grade in (Grade.EASY, Grade.MEDIUM) and Variant.SHAPES not in recipe.variants:
        return ceil(_HINTS_A_SHIP * len(recipe.fleet)) + tries // 10
    return inf


def _is_wanted(candidate: _Candidate) -> bool:
    recipe = candidate.draft.recipe
    if candidate.draft.needs_numbers and not candidate.given[1]:
        return False
    if (recipe.min_score, recipe.max_score, recipe.needs) == (None, None, None):
        return True
    _, score, techniques = candidate.measured()
    if recipe.needs and not candidate.could_need(recipe.needs):
        raise InputError(f'"{recipe.needs}" is a technique for another kind of puzzle')
    if not (recipe.min_score or 0) <= score <= (recipe.max_score or score):
        return False
    # Both the grade and the explanation turn to a technique only when every easier one has stalled.
    return not recipe.needs or (recipe.needs in techniques and recipe.needs in candidate.shown())


def _with_few_what_ifs(experts: Iterator[_Candidate], recipe: Recipe) -> _Candidate | None:
    """The first that has few enough. If none has, among as many as are worth making, the first of all."""
    first = next(experts, None)
    # With no counts, or a variant on a larger board, few what-ifs are too rare to wait for.
    if not first or (recipe.variants and (not recipe.shows_counts or recipe.height * recipe.width > 100)):
        return first
    rest = islice(experts, _MORE_EXPERTS if recipe.variants or recipe.min_score else None)
    return next((each for each in chain([first], rest) if has_few_what_ifs(each.draft, each.position())), first)


def _puzzle(draft: Draft, given: Given, index: int) -> Puzzle:
    recipe, grade = draft.recipe, draft.grade
    meta = {"grade": grade.value} if grade else {}
    name = [grade or "puzzle", recipe.options.get("variant"), f"{recipe.height}x{recipe.width}-{recipe.seed}-{index}"]
    return Puzzle.model_validate(
        {
            "name": "-".join(filter(None, name)),
            "fleet": recipe.fleet,
            "hints": draft.hints.listed(given[0] | recipe.pin),
            "meta": meta | {"seed": recipe.seed, "index": index, **recipe.options, "version": __version__},
            **draft.fields(given[1]),
        }
    )
