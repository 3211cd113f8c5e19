"""Constraints that the placement model implies already, and that help some searches. They remove no solution."""

from collections import defaultdict

from bsolve.bitboard.frame import indices
from bsolve.cpsat.engine import Model
from bsolve.cpsat.model import BoardModel
from bsolve.puzzle.faults import area_with_margin
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.terms import Spacing

_TIGHT = 0.85


def bound_crowding(board: BoardModel, model: Model) -> None:
    """At most one placement meets each 2x2 window, or each 1x2 and 2x1 where corners may touch.

    It slows a plain search, but it lets the linear relaxation see that a fleet is too large for its room.
    """
    windows = {Spacing.APART: [(2, 2)], Spacing.CORNERS: [(1, 2), (2, 1)]}
    for height, width in windows.get(board.position.spacing, ()):
        meeting = board.by_window(height, width)
        for index in indices(board.frame.full):
            if len(meeting[index]) > 1:
                model.at_most_one(meeting[index])


def require_area(board: BoardModel) -> None:
    """The ship cells are as many as the fleet has. It bounds an objective over cells before any search."""
    position = board.position
    if position.fleet_known:
        board.require_total(list(board.cells.values()), position.fleet_cells - position.ship.bit_count())


def fill_the_area(board: BoardModel) -> None:
    """Each ship meets a fixed number of 2x2 windows, and has them to itself. So the number left empty is known too.

    It pays only for a fleet that leaves few, where it turns the search into a tiling.
    """
    position, model = board.position, board.model
    if position.spacing is not Spacing.APART or not position.fleet_known:
        return
    area = sum(area_with_margin(ship) * number for ship, number in position.missing_fleet.items())
    if area < _TIGHT * (board.frame.layer - 2 * position.done.bit_count()):
        return
    windows = list(filter(None, board.by_window(2, 2)))
    empty = model.booleans(len(windows))
    for placements, is_empty in zip(windows, empty, strict=True):
        model.exactly_one([*placements, is_empty])
    model.sum_between(empty, len(windows) - area, len(windows) - area)


def count_ships_by_line(board: BoardModel, model: Model) -> None:
    """A variable for the number of ships of each length along each line, tied to the fleet and to the line's count.

    Free search can then learn that too few lines have room for the long ships, wherever in those lines they lie.
    """
    position, stride = board.position, board.frame.stride
    if not (position.fleet_known and position.lines and position.straight):
        return
    placements = defaultdict(list)
    for form, starts, variables in board.groups:
        if form.size > 1:
            for start, variable in zip(starts, variables, strict=True):
                placements[form.size, form.step, start // stride if form.step == 1 else start % stride].append(variable)
    room = {(line.step, line.index): position.left_to_place(line) for line in position.lines}
    of_length: dict[int, list[int]] = defaultdict(list)
    along: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for (length, step, index), spots in placements.items():
        most = min(position.missing[length], len(spots), room.get((step, index), position.fleet_cells) // length)
        number = _number_of(spots, most, model)
        of_length[length].append(number)
        along[step, index][length] = number
    for length, numbers in of_length.items():
        model.sum_between(numbers, position.missing[length], position.missing[length])
    for line, by_length in along.items():
        if line in room:
            model.sum_between(list(by_length.values()), 0, room[line], list(by_length))


def count_shadows(board: BoardModel, model: Model) -> None:
    """For bent ships: a variable for each shadow that a ship can cast on the row counts, and on the column counts.

    Many placements cast the same shadow, so what free search learns about one holds for all. On pentominoes that
    takes under a fifth of the work.
    """
    position, fleet = board.position, board.position.missing_fleet
    for axis, step in enumerate(board.frame.steps):
        if not (lines := [line for line in position.lines if line.step == step]) or not position.fleet_known:
            continue
        casting: dict[tuple[Ship, int, tuple[int, ...]], list[int]] = defaultdict(list)
        for form, starts, variables in board.groups:
            shadow = tuple(len(offsets) for along, offsets in form.by_line if along == step)
            for start, variable in zip(starts, variables, strict=True):
                casting[form.ship, divmod(start, board.frame.stride)[axis], shadow].append(variable)
        of_ship: dict[Ship, list[int]] = defaultdict(list)
        in_line: dict[int, dict[int, int]] = defaultdict(dict)
        for (ship, first, shadow), placements in casting.items():
            of_ship[ship].append(number := _number_of(placements, fleet[ship], model))
            for index, cells in enumerate(shadow, first):
                in_line[index][number] = cells
        for ship, numbers in of_ship.items():
            model.sum_between(numbers, fleet[ship], fleet[ship])
        for line in lines:
            left, shares = position.left_to_place(line), in_line[line.index]
            model.sum_between(list(shares), left, left, list(shares.values()))


def _number_of(placements: list[int], most: int, model: Model) -> int:
    number = model.integer(0, most)
    if most == 1:
        model.exactly_one([*placements, ~number])
    else:
        model.sum_between([*placements, number], 0, 0, [1] * len(placements) + [-1])
    return number
