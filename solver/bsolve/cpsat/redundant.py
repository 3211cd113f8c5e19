"""Constraints that the placement model implies already, and that help some searches. They remove no solution."""

from collections import defaultdict
from collections.abc import Sequence

from bsolve.bitboard.frame import indices
from bsolve.cpsat.engine import Model
from bsolve.cpsat.model import BoardModel


def bound_crowding(board: BoardModel, model: Model) -> None:
    """At most one placement meets each 2x2 window, or each 1x2 and 2x1 where corners may touch.

    It slows a plain search, but it lets the linear relaxation see that a fleet is too large for its room.
    """
    stride = board.frame.stride
    windows = {"apart": [[0, 1, stride, stride + 1]], "corners": [[0, 1], [0, stride]], "touching": []}
    for window in windows[board.position.spacing]:

        def firsts(length: int, step: int, window: Sequence[int] = window) -> set[int]:
            return {along - offset for along in range(0, length * step, step) for offset in window}

        meeting = board.by_offset(firsts)
        for index in indices(board.frame.full):
            if len(meeting[index]) > 1:
                model.at_most_one(meeting[index])


def count_ships_by_line(board: BoardModel, model: Model) -> None:
    """A variable for the number of ships of each length along each line, tied to the fleet and to the line's count.

    Free search can then learn that too few lines have room for the long ships, wherever in those lines they lie.
    """
    position, stride = board.position, board.frame.stride
    if not position.fleet_known:
        return
    placements = defaultdict(list)
    for length, step, starts, variables in board.groups:
        if length > 1:
            for start, variable in zip(starts, variables, strict=True):
                placements[length, step, start // stride if step == 1 else start % stride].append(variable)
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
