"""Putting a fleet on an empty board at random. A ship is held as the bitboard of its cells."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from bsolve.bitboard.forms import forms_of
from bsolve.bitboard.frame import Frame
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.faults import misfit
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.shapes import Ship, size_of
from bsolve.puzzle.terms import Spacing
from bsolve.search.problem import Constraints, Problem

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

    from bsolve.cpsat.embedded import EmbeddedBoard

# The ways to place a fleet go from the most even to the surest, and each gets this many tries before the next.
_SCATTERINGS = 10
_PACKINGS = 1000
# How long a packed fleet is stirred, for each sweep that a scattered one gets: packing is far from uniform.
_PACKED_STIRRING = 50

# A ship turned one way in the top left corner: its cells, the rows and columns that it meets, and its cells in each.
type _Turn = tuple[int, int, int, float, float]


def plant(
    frame: Frame,
    fleet: Sequence[Ship],
    spacing: Spacing,
    random: Random,
    deadline: Deadline,
    sweeps: int,
    choices: int = 1,
) -> list[int]:
    """A layout of the fleet (largest first). More `sweeps` bring it nearer to a uniform draw.

    With more `choices`, each ship takes the best of that many places for making the counts lopsided.
    """
    turns = [_turns(frame, ship) for ship in fleet]
    for _ in range(_SCATTERINGS if all(turns) else 0):
        if (ships := _scatter(frame, turns, spacing, random, deadline, choices)) is not None:
            return _stir(frame, turns, ships, spacing, random, sweeps)
    if reason := misfit(frame.height, frame.width, fleet, spacing):
        raise InputError(reason)
    for _ in range(_PACKINGS):
        if ships := _pack(frame, fleet, spacing, random, deadline):
            break
    else:
        empty = Puzzle(rows=[None] * frame.height, cols=[None] * frame.width, fleet=fleet, spacing=spacing)
        ships = _by_model(Problem(empty, techniques=False), deadline, "the fleet does not fit")
    ships = _mirror(frame, ships, random)
    turns = [_turns(frame, frame.placement_on(ship).ship) for ship in ships]
    for _ in range(_PACKED_STIRRING):
        deadline.check()
        _stir(frame, turns, ships, spacing, random, sweeps or 1)
    return ships


def plant_under(constraints: Constraints, empty: Puzzle, near: int, random: Random, deadline: Deadline) -> list[int]:
    """A layout that meets a caller's rule. The model tries the places within `near` first, and the rest at random."""
    seed = random.random()

    def in_random_order(model: CpModel, board: EmbeddedBoard) -> None:
        from ortools.sat.python.cp_model import CHOOSE_FIRST, SELECT_MAX_VALUE

        draw = Random(seed).random
        places = sorted(board.placements, key=lambda ship: (-ship.length, ship.cells not in wanted, draw()))
        variables = [board.placements[ship] for ship in places]
        model.add_decision_strategy(variables, CHOOSE_FIRST, SELECT_MAX_VALUE)
        constraints(model, board)

    problem = Problem(empty, in_random_order, techniques=False)
    wanted = {tuple(problem.frame.cells(ship)) for ship in problem.frame.joined(near)}
    return _by_model(problem, deadline, "no layout of the fleet meets the constraints")


@lru_cache(maxsize=1024)
def _turns(frame: Frame, ship: Ship) -> list[_Turn]:
    """Eight, so that three bits of a draw choose one evenly. None if the ship is too large for the board."""
    turns = []
    for form in forms_of(frame, ship):
        height, width = form.turn.far_corner
        rows, columns = sum(frame.rows[:height]), sum(frame.columns[:width])
        turns.append((form.cover, rows, columns, form.size / height, form.size / width))
    return (turns * 8)[:8]


def _scatter(
    frame: Frame, fleet: list[list[_Turn]], spacing: Spacing, random: Random, deadline: Deadline, choices: int
) -> list[int] | None:
    """Each ship in turn draws from the places still free, and takes the one whose lines hold the most already."""
    draw, halo, stride, span = random.random, frame.halo, frame.stride, 8 * frame.size
    tries = range(span)
    free, taken = frame.full, 0
    ships = []
    for turns in fleet:
        best, most, left = 0, -1.0, choices if taken else 1
        for _ in tries:
            choice = int(draw() * span)
            cover, rows, columns, a_row, a_column = turns[choice & 7]
            start = choice >> 3
            ship = cover << start
            if ship & free == ship:
                col = start % stride
                held = a_row * (taken & rows << start - col).bit_count()
                held += a_column * (taken & columns << col).bit_count()
                if held > most:
                    best, most = ship, held
                if not (left := left - 1):
                    break
        deadline.check()
        if not best:
            return None
        ships.append(best)
        taken |= best
        free &= ~halo(best, spacing)
    return ships


def _stir(
    frame: Frame, fleet: list[list[_Turn]], ships: list[int], spacing: Spacing, random: Random, sweeps: int
) -> list[int]:
    """Offers each ship a random new place. This is a Metropolis chain, so it tends to the uniform distribution."""
    draw, halo, span, full = random.random, frame.halo, 8 * frame.size, frame.full
    taken = sum(ships)
    for _ in range(sweeps):
        for number, ship in enumerate(ships):
            choice = int(draw() * span)
            moved = fleet[number][choice & 7][0] << (choice >> 3)
            if moved & full == moved and not halo(moved, spacing) & (taken ^ ship):
                ships[number] = moved
                taken ^= ship ^ moved
    return ships


def _pack(
    frame: Frame, fleet: Sequence[Ship], spacing: Spacing, random: Random, deadline: Deadline
) -> list[int] | None:
    """Fills the board in reading order: each free cell starts any waiting ship that fits, large ones more often."""
    waiting = Counter(fleet)
    # A bent ship's first cell may lie to the right of its others.
    covers = {ship: [form.cover >> form.offsets[0] for form in forms_of(frame, ship)] for ship in waiting}
    free = frame.full
    ships = []
    while free and waiting:
        deadline.check()
        first = free & -free
        fitting = [
            (ship, cells) for ship in waiting for cover in covers[ship] if (cells := cover * first) & free == cells
        ]
        if not fitting:
            free ^= first
            continue
        [(ship, cells)] = random.choices(fitting, [waiting[ship] * size_of(ship) ** 2 for ship, _ in fitting])
        ships.append(cells)
        free &= ~frame.halo(cells, spacing)
        waiting[ship] -= 1
        if not waiting[ship]:
            del waiting[ship]
    return None if waiting else ships


def _by_model(problem: Problem, deadline: Deadline, failure: str) -> list[int]:
    """The only proof that there is no layout, where the counting bounds allow one."""
    found, frame = problem.search(1, deadline), problem.frame
    for layout in found.layouts.values():
        return [frame.mask(ship.cells) for ship in layout.ships]
    if found.exhausted:
        raise InputError(f"{failure} on a {frame.height}x{frame.width} board")
    raise OutOfTime(f"{deadline.message} before the fleet was fitted, or proved not to fit")


def _mirror(frame: Frame, ships: list[int], random: Random) -> list[int]:
    """A random reflection, since packing favours the top left."""
    rows, cols = (range(side)[:: random.choice((1, -1))] for side in (frame.height, frame.width))
    return [frame.mask((rows[row], cols[col]) for row, col in frame.cells(ship)) for ship in ships]
