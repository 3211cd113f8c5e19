"""Random layouts: of a fleet, for people who build games, or among a puzzle's solutions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from random import Random, SystemRandom
from threading import Event

from bsolve.bitboard.position import Position
from bsolve.generation.planting import plant
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import InputError, NoSolution
from bsolve.puzzle.fleet import FleetSpec, SizeSpec, default_fleet, parse_fleet, parse_size
from bsolve.puzzle.results import Layout
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.terms import Spacing, choose
from bsolve.puzzle.values import whole
from bsolve.search.draws import Drawer
from bsolve.search.listing import Listed
from bsolve.search.problem import Problem

_USUAL_SIDE = 10
_SWEEPS = 10


@dataclass(frozen=True, slots=True)
class RandomLayout(Layout):
    """It is `uniform` if every layout had exactly the same chance."""

    uniform: bool


def fresh_seed() -> int:
    """Small enough for any JSON reader to keep exact."""
    return SystemRandom().getrandbits(48)


def random_layout(
    size: SizeSpec | None = None,
    fleet: FleetSpec | None = None,
    *,
    spacing: Spacing | str | None = None,
    puzzle: Puzzle | None = None,
    seed: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> RandomLayout:
    """The fleet at random on an empty board, or one of the `puzzle`'s solutions. Raises InputError if there is none."""
    drawn = random_layouts(1, size, fleet, spacing=spacing, puzzle=puzzle, seed=seed, time_limit=time_limit, stop=stop)
    return next(drawn)


def random_layouts(
    count: int,
    size: SizeSpec | None = None,
    fleet: FleetSpec | None = None,
    *,
    spacing: Spacing | str | None = None,
    puzzle: Puzzle | None = None,
    seed: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> Iterator[RandomLayout]:
    """Independent draws, so a layout may come twice. The time limit is for each."""
    # A text seed is hashed, so neighbouring seeds share nothing.
    random = Random(str(fresh_seed() if seed is None else whole(seed, "the seed", None)))
    if puzzle is None:
        height, width = parse_size(_USUAL_SIDE if size is None else size)
        ships = parse_fleet(default_fleet(height, width) if fleet is None else fleet)
        rule = Spacing.APART if spacing is None else choose(Spacing, spacing)
        empty = Puzzle(rows=[None] * height, cols=[None] * width, fleet=ships, spacing=rule)
        problem = Problem(empty, techniques=False)
        drawer = Drawer(problem, random, partial(_scattered, empty, ships, random))
    elif size is None and fleet is None and spacing is None:
        drawer = Drawer(problem := Problem(puzzle), random)
    else:
        raise InputError("a puzzle has its own size, fleet and spacing: give either it or them")

    def draw() -> RandomLayout:
        try:
            layout = problem.layout(*drawer.draw(Deadline(time_limit, stop)))
        except NoSolution:
            if puzzle is None:
                misfit = f"the fleet does not fit on a {height}x{width} board"
                raise InputError(problem.fault.text if problem.fault else misfit) from None
            raise
        return RandomLayout(layout.grid, layout.ships, drawer.is_uniform)

    return (draw() for _ in range(whole(count, "the number of layouts")))


def _scattered(empty: Puzzle, fleet: list[Ship], random: Random, deadline: Deadline) -> Listed:
    position = Position.of(empty)
    ships = plant(position.frame, fleet, empty.spacing, random, deadline, _SWEEPS)
    return position, sum(ships), [position.frame.placement_on(ship) for ship in ships]
