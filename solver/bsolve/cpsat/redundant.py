"""Constraints that the placement model implies already, and that help some searches. They remove no solution."""

from collections import defaultdict

from bsolve.cpsat.engine import Model
from bsolve.cpsat.model import BoardModel, share_no_window
from bsolve.puzzle.faults import area_with_margin
from bsolve.puzzle.terms import Spacing

_TIGHT = 0.85


def bound_crowding(board: BoardModel, model: Model) -> None:
    """It slows a plain search, but it lets the linear relaxation see that a fleet is too large for its room."""
    # With bent ships, the model has these already.
    if board.position.straight:
        share_no_window(board, model)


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
    if not position.fleet_known or not position.lines:
        return
    placements = defaultdict(list)
    for form, starts, variables in board.groups:
        if form.step and form.size > 1:
            for start, variable in zip(starts, variables, strict=True):
                placements[form.size, form.step, start // stride if form.step == 1 else start % stride].append(variable)
    room = {(line.step, line.index): position.left_to_place(line) for line in position.lines}
    of_length: dict[int, list[int]] = defaultdict(list)
    along: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for (length, step, index), spots in placements.items():
        most = min(position.missing[length], len(spots), room.get((step, index), position.fleet_cells) // length)
        number = model.integer(0, most)
        model.sum_between([*spots, number], 0, 0, [1] * len(spots) + [-1])
        of_length[length].append(number)
        along[step, index][length] = number
    for length, numbers in of_length.items():
        model.sum_between(numbers, position.missing[length], position.missing[length])
    for line, by_length in along.items():
        if line in room:
            model.sum_between(list(by_length.values()), 0, room[line], list(by_length))
