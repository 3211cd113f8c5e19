"""New puzzles of a chosen grade, with no clue to spare and no solution twice."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from inspect import signature
from itertools import count as count_from
from typing import SupportsIndex, Unpack

from bsolve.batch import Failure, board_memory, run_batch
from bsolve.generation.hints import Hints
from bsolve.generation.making import Made, make
from bsolve.generation.recipe import Recipe
from bsolve.generation.repeats import Repeats
from bsolve.generation.request import Options, Request
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.fleet import FleetSpec, SizeSpec
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade
from bsolve.puzzle.values import whole
from bsolve.puzzle.words import counted, listed, sentence

# So many indices in a row must fail before a request is taken to be out of reach.
_UNLUCKY_AT_FIRST = 3
# A solution that turns up once in this many draws for each known one is unlikely to be missed.
_REPEATS_A_SOLUTION = 10
_FEWEST_REPEATS = 100
_MOST_REPEATS = 2000
_LOOSENINGS = {
    "max_hints": "allow more hints",
    "hint_kinds": "allow more kinds of hint",
    "symmetric": "do without symmetry",
    "pin": "pin fewer cells",
    "forbid": "forbid fewer cells",
    "min_score": "widen the range of scores",
    "max_score": "widen the range of scores",
    "needs": "name another technique, hide some counts",
    "variant": "use another board",
}


def _with_options[Function: Callable[..., object]](function: Function) -> Function:
    """Spells out `**options` for `inspect` and `typing`, and so for `help` and notebooks."""
    own = signature(function)
    *named, _ = own.parameters.values()
    options = [each for each in signature(Request).parameters.values() if each.name not in own.parameters]
    vars(function)["__signature__"] = own.replace(parameters=named + options)
    function.__annotations__ = {each.name: each.annotation for each in named + options}
    function.__annotations__["return"] = own.return_annotation
    return function


@_with_options
def generate(size: SizeSpec | None = None, fleet: FleetSpec | None = None, **options: Unpack[Options]) -> Puzzle:
    """One puzzle, 10x10 by default: the first that `generate_many` gives."""
    [made] = new_puzzles(Request(size=size, fleet=fleet, **options), 1)
    return made.puzzle


@_with_options
def generate_many(
    count: SupportsIndex,
    size: SizeSpec | None = None,
    fleet: FleetSpec | None = None,
    *,
    executor: Executor | None = None,
    jobs: int | None = 1,
    **options: Unpack[Options],
) -> Iterator[Puzzle]:
    """Puzzles from the seed's stream, from `index` on, without those whose solution has come up or is in `exclude`.

    All have exactly the grade `difficulty`; with none, medium or the nearest that the request allows.
    InputError means that the request cannot be met, or that the board has run out.
    """
    stream = new_puzzles(Request(size=size, fleet=fleet, **options), count, executor=executor, jobs=jobs)
    return (made.puzzle for made in stream)


def new_puzzles(
    request: Request,
    count: SupportsIndex,
    *,
    executor: Executor | None = None,
    jobs: int | None = 1,
    scored: bool = False,
) -> Iterator[Made]:
    """The request is checked at once, and each puzzle is made as it is asked for."""
    recipe, wanted, index = Recipe(request), whole(count, "the number of puzzles"), whole(request.index, "the index")
    if recipe.drawn and wanted > 1:
        raise InputError("one board has one solution, so it gives one puzzle: use other seeds for other hints")
    repeats = Repeats(request.exclude)
    if recipe.drawn and repeats.is_excluded(recipe.frame.grid(sum(recipe.drawn))):
        raise InputError("this board is the solution of an excluded puzzle")
    if recipe.drawn and (barred := recipe.pin & ~Hints(recipe, recipe.drawn).allowed):
        raise InputError(f"{recipe.names(barred)[0]} is pinned, but the kinds of hint that are allowed rule it out")
    return _distinct(_drawn(recipe, index, scored, executor, 1 if wanted == 1 else jobs), recipe, wanted, repeats)


def _distinct(drawn: Generator[Made | None], recipe: Recipe, count: int, repeats: Repeats) -> Iterator[Made]:
    finished = fruitless = 0
    could_repeat = count > 1 or repeats.known
    with closing(drawn):
        while finished < count:
            made, patience = next(drawn), min(_MOST_REPEATS, _FEWEST_REPEATS + _REPEATS_A_SOLUTION * repeats.known)
            if made and (not could_repeat or repeats.admit(recipe.frame.grid(made.ship))):
                yield made
                finished, fruitless = finished + 1, 0
            elif (fruitless := fruitless + 1) > patience:
                raise InputError(
                    f"the board has run out of new solutions after {counted(finished, 'puzzle')} of {count}: the last "
                    f"{fruitless} tries gave nothing new. Use a larger board or another fleet"
                )


def _drawn(
    recipe: Recipe, start: int, scored: bool, executor: Executor | None, jobs: int | None
) -> Generator[Made | None]:
    """The first puzzle is made here. It shows that the request can be met, and settles the grade of the rest."""
    try:
        first, index = _first(recipe, start, scored)
        yield first
        task, memory = partial(_at_index, recipe, first.grade, scored), board_memory(recipe.height, recipe.width)
        rest = run_batch(task, count_from(index + 1), executor=executor, jobs=jobs, memory=lambda _: memory)
        with closing(rest):
            for result in rest:
                if isinstance(result, Failure):
                    raise result.error
                yield result
    except OutOfTime:
        cause = Deadline(recipe.time_limit, recipe.stop).message
        raise OutOfTime(f"{cause} before {_wanted(recipe)} was ready") from None


def _first(recipe: Recipe, start: int, scored: bool) -> tuple[Made, int]:
    deadline = Deadline(recipe.time_limit, recipe.stop)
    for grade in recipe.grades:
        for index in range(start, start + (_UNLUCKY_AT_FIRST if grade is recipe.grades[0] else 1)):
            if made := make(recipe, grade, index, deadline, scored):
                return made, index
    raise InputError(f"could not make {_wanted(recipe)}: {_advice(recipe)}")


def _at_index(recipe: Recipe, grade: Grade | None, scored: bool, index: int) -> Made | None:
    return make(recipe, grade, index, Deadline(recipe.time_limit, recipe.stop), scored)


def _wanted(recipe: Recipe) -> str:
    kind = f"a {recipe.options['variant']} puzzle" if "variant" in recipe.options else "a puzzle"
    grade = f" of grade {recipe.grades[0]}" if len(recipe.grades) == 1 and recipe.grades[0] else ""
    source = "from this board" if recipe.drawn else f"on {recipe.height}x{recipe.width} with this fleet"
    most = "" if recipe.max_hints is None else f" and at most {counted(recipe.max_hints, 'hint')}"
    return f"{kind}{grade} {source}{most}"


def _advice(recipe: Recipe) -> str:
    if limits := list(dict.fromkeys(advice for option, advice in _LOOSENINGS.items() if option in recipe.options)):
        return f"no try met the request. {sentence(listed([*limits, 'ask for another grade'], 'or'))[:-1]}"
    return "every try came out easier. Ask for a lower grade, hide some counts, or use a larger board"
