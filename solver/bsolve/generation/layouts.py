"""Random layouts, for people who build games."""

from collections.abc import Iterator
from random import Random, SystemRandom

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import Position
from bsolve.generation.planting import plant
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.fleet import FleetSpec, SizeSpec, default_fleet, parse_fleet, parse_size
from bsolve.puzzle.results import Layout
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Spacing, choose
from bsolve.search.problem import Problem

_SWEEPS = 10


def fresh_seed() -> int:
    """Small enough for any JSON reader to keep exact."""
    return SystemRandom().getrandbits(48)


def stream(seed: int, index: int) -> Random:
    """Text seeds are hashed, so neither neighbouring seeds nor neighbouring items share their draws."""
    return Random(f"{seed}/{index}")


def random_layout(
    size: SizeSpec = 10,
    fleet: FleetSpec | None = None,
    *,
    spacing: Spacing | str = Spacing.APART,
    seed: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Layout:
    """The fleet at random on an empty board. Raises InputError if it cannot fit."""
    return next(random_layouts(1, size, fleet, spacing=spacing, seed=seed, time_limit=time_limit))


def random_layouts(
    count: int,
    size: SizeSpec = 10,
    fleet: FleetSpec | None = None,
    *,
    spacing: Spacing | str = Spacing.APART,
    seed: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Iterator[Layout]:
    """Independent draws, so a layout may come twice."""
    height, width = parse_size(size)
    lengths = default_fleet(height, width) if fleet is None else parse_fleet(fleet)
    empty = Puzzle(rows=[None] * height, cols=[None] * width, fleet=lengths, spacing=choose(Spacing, spacing))
    frame = frame_of(height, width)
    seed = fresh_seed() if seed is None else seed
    for index in range(count):
        ships = plant(frame, lengths, empty.spacing, stream(seed, index), Deadline(time_limit), _SWEEPS)
        yield Problem(empty).layout(Position.of(empty), sum(ships), [frame.placement_on(ship) for ship in ships])
