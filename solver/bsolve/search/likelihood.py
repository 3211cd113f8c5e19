"""How likely each place of a straight ship is, roughly, by belief propagation. Nothing here is proved.

Each row works out exactly what its cells may be, given its count and what the columns believe of them. Then each column
does the same. A weight for each length keeps the expected fleet right. Contact at corners alone is not seen.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bsolve.bitboard.frame import Frame
from bsolve.bitboard.position import Position, Spots
from bsolve.puzzle.deadline import Deadline

type Floats = NDArray[np.float64]

# The share of its last belief that a line keeps. With none, the beliefs swing.
_DAMPING = 0.2
_LEAST_BELIEF = 1e-6
# A length's weight starts at this, and changes by at most this factor a round.
_FIRST_WEIGHT, _STEP = 0.1, 10
_TINY = 1e-300
# A diagnosis counts each check as work, and this many cells are about that much.
_CELLS_A_CHECK = 8


class Beliefs:
    """They carry over as more ships are placed."""

    def __init__(self, position: Position, deadline: Deadline) -> None:
        self._deadline = deadline
        height, width = position.frame.height, position.frame.width
        # What the rows are told of each cell, and the columns: that it is water, a ship along them, or one across.
        self._told = [np.ones((3, height, width)), np.ones((3, width, height))]
        self._by_length = np.full(max(position.missing, default=0) + 1, _FIRST_WEIGHT)

    # Where a guess has no solution, the weights can run out of range. That guess is lost anyway.
    @np.errstate(over="ignore", invalid="ignore")
    def fit(self, position: Position, spots: Spots, rounds: int) -> Floats:
        """The chance of each spot, by direction, row, column and length."""
        frame = position.frame
        directions = [_Lines(position, spots, axis, self._deadline) for axis in (0, 1)]
        missing = np.array([position.missing.get(length, 0) for length in range(max(spots) + 1)])
        by_length = self._by_length[: len(missing)]
        chances = np.zeros((2, frame.height, frame.width, len(missing)))
        for _ in range(rounds):
            for axis, lines in enumerate(directions):
                told, heard = self._told[axis][:, lines.live], self._told[1 - axis].swapaxes(1, 2)
                ships, (water, along, across) = lines.weigh(told, by_length)
                chances[axis].swapaxes(0, axis)[lines.live] = ships
                news = np.array([water / told[0], across / told[2], along / told[1]])
                news = (news / (news.max(0) + _TINY)).clip(_LEAST_BELIEF)
                heard[:, lines.live] = news ** (1 - _DAMPING) * heard[:, lines.live] ** _DAMPING
            by_length *= (missing / (chances.sum((0, 1, 2)) + _TINY)).clip(1 / _STEP, _STEP)
        return chances


class _Lines:
    """The rows, or the columns, that may take more ship cells. Arrays go by line, then cell, then length.

    A line is read as a chain of *stretches*: a ship of some length, which may be 0, and then one water cell.
    """

    def __init__(self, position: Position, spots: Spots, axis: int, deadline: Deadline) -> None:
        frame, unfinished = position.frame, position.ship ^ position.done
        self._deadline = deadline
        usable = _array(frame, position.open | unfinished).swapaxes(0, axis)
        self.live = np.flatnonzero(usable.any(1))
        self._usable = usable[self.live]
        self._may_be_water = ~_array(frame, unfinished).swapaxes(0, axis)[self.live]
        legal = [_array(frame, spots.get(length, (0, 0))[axis]) for length in range(max(spots) + 1)]
        self._legal = np.stack(legal, 2).swapaxes(0, axis)[self.live]
        # The fewest and the most cells that each line takes, which differ where its count is hidden.
        fewest, most = np.zeros(len(usable), int), usable.sum(1)
        for line in position.lines:
            if line.step == frame.steps[axis]:
                fewest[line.index] = most[line.index] = position.left_to_place(line)
        totals = np.arange(most[self.live].max(initial=0) + 1)
        self._totals = (fewest[self.live, None] <= totals) & (totals <= most[self.live, None])

    def weigh(self, told: Floats, by_length: Floats) -> tuple[Floats, tuple[Floats, Floats, Floats]]:
        """The chances of the ships along these lines; and that each cell is water, a ship along, or a ship across."""
        water, along, across = told
        lines, cells, lengths = self._legal.shape
        # One more water cell ends each line, so that its last ship is a stretch too.
        water = np.concatenate([water * self._may_be_water, np.ones((lines, 1))], 1)
        ships = np.zeros((lines, cells + 1, lengths))
        ships[:, :-1, 1:] = _windows(along, lengths - 1).cumprod(2)
        ships[:, :-1] *= self._legal * by_length
        stretches = ships.copy()
        stretches[:, :, 0] = 1
        stretches[:, :-1, 1] += (across := across * self._usable)
        surroundings = self._surroundings(stretches * (closed := _windows(water, lengths))) * closed
        ships *= surroundings
        across = across * surroundings[:, :-1, 1]
        ended = _skewed(ships).sum(2)
        along = (ships.sum(2) - ended).cumsum(1)[:, :-1].clip(0)
        return ships[:, :-1], ((1 - along - across).clip(0), along, across)

    def _surroundings(self, stretches: Floats) -> Floats:
        """For each stretch, the weight of all the ways to fill the rest of its line, as a share of the line's."""
        (lines, starts, lengths), totals = stretches.shape, self._totals.shape[1]
        # The weight of reaching a cell with so many ship cells behind, and of finishing from there.
        before, after = np.zeros((2, lines, starts + lengths, totals + lengths - 1))
        reach_from, finish_from = _diagonals(before, lengths), _diagonals(after, lengths)
        reach, finish = before[:, lengths - 1 :, lengths - 1 :, None], after[:, :, :totals, None]
        reach[:, 0, 0], finish[:, starts, :, 0] = 1, self._totals
        arriving = _skewed(stretches)[:, :, ::-1].copy()
        for cell, back in enumerate(reversed(range(starts))):
            if not cell % _CELLS_A_CHECK:
                self._deadline.check()
            np.matmul(reach_from[:, cell], arriving[:, cell, :, None], out=reach[:, cell + 1])
            np.matmul(finish_from[:, back + 1], stretches[:, back, :, None], out=finish[:, back])
        shares: Floats = (reach[:, :starts].swapaxes(2, 3) @ finish_from[:, 1:]) / (finish[:, :1, :1] + _TINY)
        return shares[:, :, 0]


def _windows(cells: Floats, width: int) -> Floats:
    """[line, cell, n] is cells[line, cell + n], or 0 past the end."""
    return sliding_window_view(np.concatenate([cells, np.zeros((len(cells), width - 1))], 1), width, 1)


def _skewed(by_start: Floats) -> Floats:
    """[line, cell, n] is by_start[line, cell - n, n]: the stretches by their last cell."""
    lines, _, lengths = by_start.shape
    padded = np.concatenate([np.zeros((lines, lengths - 1, lengths)), by_start], 1)
    return _diagonals(padded[:, :, ::-1], lengths)[:, :, 0, ::-1]


def _diagonals(table: Floats, length: int) -> Floats:
    """[line, i, j, n] is table[line, i + n, j + n]. It is a view, so it follows the table as that is filled."""
    return sliding_window_view(table, (length, length), (1, 2)).diagonal(0, 3, 4)


def _array(frame: Frame, cells: int) -> NDArray[np.bool]:
    octets = np.frombuffer(cells.to_bytes(frame.size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(octets, count=frame.size, bitorder="little").view(bool).reshape(frame.height, -1)[:, :-1]
