"""New puzzles of a chosen grade, with no hint to spare and no solution twice."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import count as count_from
from typing import TYPE_CHECKING, TypedDict, Unpack

from bsolve.batch import Failure, board_memory, run_batch
from bsolve.bitboard.frame import frame_of
from bsolve.check.rows import BoardRows, clean_rows
from bsolve.check.validator import validate
from bsolve.generation.layouts import fresh_seed
from bsolve.generation.recipe import Recipe
from bsolve.generation.repeats import Repeats
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import FleetSpec, SizeSpec, default_fleet, parse_fleet, parse_size
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, choose
from bsolve.puzzle.words import counted

if TYPE_CHECKING:
    from concurrent.futures import Executor

# A solution that turns up once in this many draws for each known one is unlikely to be missed.
_REPEATS_A_SOLUTION = 10
_FEWEST_REPEATS = 100
_MOST_REPEATS = 2000


class Options(TypedDict, total=False):
    """What `generate` and `generate_many` take beside the size and the fleet."""

    difficulty: Grade | str | None
    seed: int | None
    max_hints: int | None
    hide_counts: int
    certify: bool
    from_board: BoardRows | None
    time_limit: float


def generate(
    size: SizeSpec | None = None,
    fleet: FleetSpec | None = None,
    *,
    index: int = 0,
    exclude: Iterable[Puzzle | Sequence[str]] = (),
    **options: Unpack[Options],
) -> Puzzle:
    """One puzzle, 10x10 by default: the first that `generate_many` gives."""
    if not exclude and index >= 0:
        return _recipe(size, fleet, **options).make(index)[0]
    [puzzle] = generate_many(1, size, fleet, index=index, exclude=exclude, **options)
    return puzzle


def generate_many(
    count: int,
    size: SizeSpec | None = None,
    fleet: FleetSpec | None = None,
    *,
    index: int = 0,
    exclude: Iterable[Puzzle | Sequence[str]] = (),
    executor: Executor | None = None,
    jobs: int | None = 1,
    **options: Unpack[Options],
) -> Iterator[Puzzle]:
    """Puzzles from the seed's stream, from `index` on, without those whose solution has come up or is in `exclude`.

    Each has exactly the grade `difficulty`; with none, medium or the nearest that the fleet allows. `from_board` is a
    layout to use in place of a random one.
    InputError means that the request cannot be met, or that the board has run out.
    """
    if count < 0 or index < 0:
        raise InputError("the number of puzzles and the index must be 0 or more")
    recipe = _recipe(size, fleet, **options)
    if recipe.layout is not None and count > 1:
        raise InputError("one board has one solution, so it gives one puzzle: use other seeds for other hints")
    return _distinct(recipe, count, index, Repeats(exclude), executor, 1 if count == 1 else jobs)


def _distinct(
    recipe: Recipe, count: int, index: int, repeats: Repeats, executor: Executor | None, jobs: int | None
) -> Iterator[Puzzle]:
    if not count:
        return
    frame = frame_of(recipe.height, recipe.width)
    memory = board_memory(recipe.height, recipe.width)
    made = repeated = 0
    with closing(
        run_batch(recipe.make, count_from(index), executor=executor, jobs=jobs, memory=lambda _: memory)
    ) as drawn:
        for result in drawn:
            if isinstance(result, Failure):
                raise result.error
            puzzle, ship = result
            if repeats.admit(frame.grid(ship)):
                yield puzzle
                made, repeated = made + 1, 0
                if made == count:
                    return
            elif recipe.layout is not None:
                raise InputError("this board is the solution of an excluded puzzle")
            elif (repeated := repeated + 1) > min(_MOST_REPEATS, _FEWEST_REPEATS + _REPEATS_A_SOLUTION * repeats.known):
                raise InputError(
                    f"the board has run out of new solutions after {counted(made, 'puzzle')} of {count}: the last "
                    f"{repeated} were all repeats or excluded. Use a larger board or another fleet"
                )


def _recipe(
    size: SizeSpec | None,
    fleet: FleetSpec | None,
    *,
    difficulty: Grade | str | None = None,
    seed: int | None = None,
    max_hints: int | None = None,
    hide_counts: int = 0,
    certify: bool = True,
    from_board: BoardRows | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Recipe:
    if from_board is None:
        height, width = parse_size(10 if size is None else size)
        lengths, layout = default_fleet(height, width) if fleet is None else parse_fleet(fleet), None
    else:
        height, width, lengths, layout = _drawn_layout(from_board, size, fleet)
    if not lengths:
        raise InputError("a puzzle needs at least one ship")
    if max_hints is not None and max_hints < 0:
        raise InputError(f"the most hints must be 0 or more, not {max_hints}")
    if not 0 <= hide_counts <= height + width:
        raise InputError(f"a {height}x{width} board has {height + width} counts, so {hide_counts} cannot be hidden")
    grade = None if difficulty is None else choose(Grade, difficulty)
    seed = fresh_seed() if seed is None else seed
    return Recipe(height, width, lengths, grade, seed, max_hints, hide_counts, certify, layout, time_limit)


def _drawn_layout(board: BoardRows, size: SizeSpec | None, fleet: FleetSpec | None) -> tuple[int, int, list[int], int]:
    grid = list(clean_rows(board))
    frame = frame_of(*parse_size((len(grid), len(grid[0]))))
    for problem in validate(grid, "any" if fleet is None else fleet, size=size).problems:
        raise InputError(f"the board is not a legal layout. {problem.text}")
    cells = frame.read(grid)
    return frame.height, frame.width, parse_fleet(ship.length for ship in frame.ships(cells)), cells
