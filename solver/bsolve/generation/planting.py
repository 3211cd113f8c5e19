"""Putting a fleet on an empty board at random. A ship is held as the bitboard of its cells."""

from random import Random

from bsolve.bitboard.frame import Frame
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.faults import misfit
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Spacing
from bsolve.search.problem import Problem

# The ways to place a fleet go from the most even to the surest, and each gets this many tries before the next.
_SCATTERINGS = 10
_PACKINGS = 1000
# How long a packed fleet is stirred, for each sweep that a scattered one gets: packing is far from uniform.
_PACKED_STIRRING = 50


def plant(
    frame: Frame, fleet: list[int], spacing: Spacing, random: Random, deadline: Deadline, sweeps: int
) -> list[int]:
    """A layout of the fleet (longest first). More `sweeps` bring it nearer to a uniform draw."""
    if not fleet or fleet[0] <= max(frame.height, frame.width):
        for _ in range(_SCATTERINGS):
            if (ships := _scatter(frame, fleet, spacing, random)) is not None:
                return _stir(frame, ships, spacing, random, sweeps)
            deadline.check()
    if reason := misfit(frame.height, frame.width, fleet, spacing):
        raise InputError(reason)
    for _ in range(_PACKINGS):
        if ships := _pack(frame, fleet, spacing, random, deadline):
            break
    else:
        ships = _pack_by_model(frame, fleet, spacing, deadline)
    ships = _mirror(frame, ships, random)
    for _ in range(_PACKED_STIRRING):
        deadline.check()
        _stir(frame, ships, spacing, random, sweeps)
    return ships


def _scatter(frame: Frame, fleet: list[int], spacing: Spacing, random: Random) -> list[int] | None:
    """Each ship in turn takes a uniform draw from the places still free."""
    draw, halo, span = random.random, frame.halo, 2 * frame.size
    bars = frame.bars[1], frame.bars[frame.stride]
    tries = range(span)
    free = frame.full
    ships = []
    for length in fleet:
        for _ in tries:
            choice = int(draw() * span)
            ship = bars[choice & 1][length] << (choice >> 1)
            if ship & free == ship:
                break
        else:
            return None
        ships.append(ship)
        free &= ~halo(ship, spacing)
    return ships


def _stir(frame: Frame, ships: list[int], spacing: Spacing, random: Random, sweeps: int) -> list[int]:
    """Offers each ship a random new place. This is a Metropolis chain, so it tends to the uniform distribution."""
    draw, halo, span, full = random.random, frame.halo, 2 * frame.size, frame.full
    bars = frame.bars[1], frame.bars[frame.stride]
    taken = sum(ships)
    for _ in range(sweeps):
        for number, ship in enumerate(ships):
            choice = int(draw() * span)
            moved = bars[choice & 1][ship.bit_count()] << (choice >> 1)
            if moved & full == moved and not halo(moved, spacing) & (taken ^ ship):
                ships[number] = moved
                taken ^= ship ^ moved
    return ships


def _pack(frame: Frame, fleet: list[int], spacing: Spacing, random: Random, deadline: Deadline) -> list[int] | None:
    """Fills the board in reading order: each free cell starts any waiting ship that fits, long ones more often."""
    waiting = {length: fleet.count(length) for length in dict.fromkeys(fleet)}
    free = frame.full
    ships = []
    while free and waiting:
        deadline.check()
        first = free & -free
        fitting = [
            ship
            for length in waiting
            for step in frame.steps
            if (ship := frame.bars[step][length] * first) & free == ship
        ]
        if not fitting:
            free ^= first
            continue
        [ship] = random.choices(fitting, [waiting[ship.bit_count()] * ship.bit_count() ** 2 for ship in fitting])
        ships.append(ship)
        free &= ~frame.halo(ship, spacing)
        waiting[ship.bit_count()] -= 1
        if not waiting[ship.bit_count()]:
            del waiting[ship.bit_count()]
    return None if waiting else ships


def _pack_by_model(frame: Frame, fleet: list[int], spacing: Spacing, deadline: Deadline) -> list[int]:
    """The last resort, and the only proof that a fleet which passes the counting bounds does not fit."""
    empty = Puzzle(rows=[None] * frame.height, cols=[None] * frame.width, fleet=fleet, spacing=spacing)
    found = Problem(empty, techniques=False).search(1, deadline)
    for layout in found.layouts.values():
        return [frame.mask(ship.cells) for ship in layout.ships]
    if found.exhausted:
        raise InputError(f"the fleet does not fit on a {frame.height}x{frame.width} board")
    raise OutOfTime(f"{deadline.message} before the fleet was fitted, or proved not to fit")


def _mirror(frame: Frame, ships: list[int], random: Random) -> list[int]:
    """A random reflection, since packing favours the top left."""
    rows, cols = (range(side)[:: random.choice((1, -1))] for side in (frame.height, frame.width))
    return [frame.mask((rows[row], cols[col]) for row, col in frame.cells(ship)) for ship in ships]
