"""Making the puzzle at one index of a seed's stream. It depends on nothing else, so any worker can make it."""

from dataclasses import dataclass
from math import ceil, inf
from random import Random

from bsolve import __version__
from bsolve.bitboard.position import Position
from bsolve.deduce.grading import measure
from bsolve.generation.drafts import Draft, Given
from bsolve.generation.givens import Chooser
from bsolve.generation.recipe import Recipe
from bsolve.generation.variants import DRAFTS
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.results import Layout
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.shapes import standard
from bsolve.puzzle.terms import Grade, Variant
from bsolve.search.problem import Problem

# Giving up goes by tries, not by time, so that a seed gives the same result on any machine. These are for 100 cells.
_MOST_TRIES = {Grade.EASY: 1000, Grade.MEDIUM: 600, Grade.HARD: 400, Grade.EXPERT: 150, Grade.EXTREME: 100, None: 50}
_FEWEST_TRIES = 30
_TRIES_A_LAYOUT = 5
_MOST_WHAT_IFS = 3
# In cells. A small board has so few layouts that it needs them all, and on a large one a try is dear.
_SMALL, _LARGE = 40, 200
_CELLS_A_CHOICE = 150
_CHOOSY_TRIES = 10
_ORDINARY = {"variant", "from_board"}
_WITHOUT_HINTS = (Variant.DIGITAL, Variant.MINESWEEPER, Variant.LIGHTHOUSES, Variant.RETROGRADE)
_HINTS_A_SHIP = 0.4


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


def make(recipe: Recipe, grade: Grade | None, index: int, deadline: Deadline, scored: bool) -> Made | None:
    """None if this index is unlucky, or the request cannot be met."""
    fleet = list(map(standard, recipe.fleet)) if recipe.variants else recipe.fleet
    random = Random(f"{recipe.seed}/{index}/{grade}/{recipe.height}x{recipe.width}/{fleet}/{recipe.options}")
    cells = recipe.height * recipe.width
    layouts: set[int] = set()
    for tries in range(max(_FEWEST_TRIES, _MOST_TRIES[grade] * 100 // max(100, cells))):
        # A small board or a tight fleet has few layouts, and there is no point in trying them for ever.
        if tries > _FEWEST_TRIES + _TRIES_A_LAYOUT * len(layouts):
            break
        deadline.check()
        draft = DRAFTS[recipe.variant](recipe, random, deadline, _choices(recipe, grade, tries, random))
        layouts.add(draft.ship)
        if recipe.pin & ~draft.hints.allowed:
            continue
        given = Chooser(draft, grade, deadline, _most_hints(recipe, grade, tries)).choose()
        if given and _is_wanted(draft, given, grade, tries, deadline):
            puzzle = _puzzle(draft, given, grade, index)
            if recipe.certify:
                Problem(puzzle, recipe.constraints).certify(deadline, draft.ship)
            score = measure(draft.show(draft.blank(), given), draft.truth, deadline)[1] if scored and grade else None
            return Made(puzzle, draft.ship, grade, score)
    return None


def _choices(recipe: Recipe, grade: Grade | None, tries: int, random: Random) -> int:
    """How many places each ship chooses among. Lopsided counts tell more, so that fewer hints are needed."""
    cells = recipe.height * recipe.width
    if recipe.max_hints is not None and tries:
        return random.randint(1, 3 + tries)
    if cells < _SMALL or recipe.constraints or not recipe.shows_counts:
        return 1
    return random.randint(2, 3) if cells < _LARGE else max(3, cells // _CELLS_A_CHOICE)


def _most_hints(recipe: Recipe, grade: Grade | None, tries: int) -> float:
    """The first tries are choosy, where tries are cheap and the setter has asked for nothing that makes them rare."""
    if recipe.max_hints is not None:
        return recipe.max_hints
    if tries >= _CHOOSY_TRIES or recipe.height * recipe.width >= _LARGE or recipe.options.keys() - _ORDINARY:
        return inf
    if recipe.variant in _WITHOUT_HINTS:
        return 0
    return (
        ceil(_HINTS_A_SHIP * len(recipe.fleet)) if grade in (Grade.EASY, Grade.MEDIUM) and not recipe.variants else inf
    )


def _is_wanted(draft: Draft, given: Given, grade: Grade | None, tries: int, deadline: Deadline) -> bool:
    recipe = draft.recipe
    if recipe.variant in (Variant.MINESWEEPER, Variant.LIGHTHOUSES, Variant.REGIONS) and not given[1]:
        return False
    has_range = recipe.min_score is not None or recipe.max_score is not None
    if has_range or recipe.needs:
        _, score, techniques = measure(draft.show(draft.blank(), given), draft.truth, deadline)
        if not (recipe.min_score or 0) <= score <= (recipe.max_score or score):
            return False
        if recipe.needs and recipe.needs not in techniques:
            return False
    return True


def _puzzle(draft: Draft, given: Given, grade: Grade | None, index: int) -> Puzzle:
    recipe = draft.recipe
    meta = {"grade": grade.value} if grade else {}
    name = [grade, recipe.options.get("variant"), f"{recipe.height}x{recipe.width}-{recipe.seed}-{index}"]
    return Puzzle.model_validate(
        {
            "name": "-".join(filter(None, name)),
            "fleet": recipe.fleet,
            "hints": draft.hints.listed(given[0] | recipe.pin),
            "meta": meta | {"seed": recipe.seed, "index": index, **recipe.options, "version": __version__},
            **draft.fields(given[1]),
        }
    )
