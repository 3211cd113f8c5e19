"""The placement model: a Boolean for each legal placement, and one for each open cell."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bsolve.cpsat.engine import Model, Values
from bsolve.puzzle.bitboard import indices
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_MODEL_SIZE
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.position import Line, Position, Spots
from bsolve.puzzle.spots import each_group, legal_spots


class BoardModel:
    """One board's variables. Settled cells, finished ships and illegal placements have none.

    `cells` maps an open cell's bit number to its variable, true for ship. `groups` holds (length, step, starts,
    variables) for each length and direction, longest first. `covering` lists the placements over each cell.

    In tomography any cell may be a ship by itself, so only the ships through a shape hint need placing: the model is
    then `loose`, and a ship cell need not lie under a placement.
    """

    def __init__(self, model: Model, position: Position, spots: Spots, deadline: Deadline, loose: bool) -> None:
        self.model, self.position, self.deadline, self.loose = model, position, deadline, loose
        self.frame = position.frame
        _check_size(spots)
        self.groups = [
            (length, step, starts, model.booleans(len(starts)))
            for length, step, starts in each_group(self.frame, spots)
        ]
        open_cells = indices(position.open)
        self.cells = dict(zip(open_cells, model.booleans(len(open_cells)), strict=True))
        self.covering = self.meeting((0,))

    def meeting(self, offsets: Sequence[int]) -> dict[int, list[int]]:
        """For each window, given as offsets from its first cell, the placements that cover some of it."""
        windows = defaultdict(list)
        for length, step, starts, variables in self.groups:
            self.deadline.check()
            for shift in {along - offset for along in range(0, length * step, step) for offset in offsets}:
                for start, variable in zip(starts, variables, strict=True):
                    windows[start + shift].append(variable)
        return windows

    def of_length(self, length: int) -> list[int]:
        return [variable for size, _, _, variables in self.groups if size == length for variable in variables]

    def placements(self) -> dict[Placement, int]:
        return {
            self.frame.placement(start, length, step): variable
            for length, step, starts, variables in self.groups
            for start, variable in zip(starts, variables, strict=True)
        }

    def ship_cells(self, value: Values) -> int:
        return self.position.ship + sum([1 << index for index, variable in self.cells.items() if value(variable)])

    def ships(self, value: Values, cells: int) -> list[Placement]:
        """The solution's ships. Only where they may share an edge do its `cells` not tell them apart."""
        placed = []
        if self.position.spacing == "touching":
            for length, step, starts, variables in self.groups:
                for start, variable in zip(starts, variables, strict=True):
                    if value(variable):
                        placed.append(self.frame.placement(start, length, step))
                        cells ^= self.frame.bars[step][length] << start
        return placed + self.frame.ships(cells)

    def differs(self, cells: int, within: int = -1) -> list[int]:
        """Literals of which one is true exactly when the grid is not `cells` somewhere `within` these cells."""
        return [
            ~variable if cells >> index & 1 else variable
            for index, variable in self.cells.items()
            if within >> index & 1
        ]


def build_model(
    position: Position,
    deadline: Deadline,
    *,
    spots: Spots | None = None,
    model: Model | None = None,
    every_placement: bool = False,
) -> BoardModel:
    """Adds the position to `model`, or to a new one. `spots` may leave out legal spots that no solution uses."""
    loose = position.spacing == "touching" and not position.fleet_known and not every_placement
    if spots is None:
        spots = _through_shapes(position) if loose else legal_spots(position)
    board = BoardModel(model or Model(), position, spots, deadline, loose)
    cover_cells(board)
    keep_ships_apart(board)
    if position.fleet_known:
        require_fleet(board, position.missing.items())
    for line in position.lines:
        match_count(board, line)
    return board


def cover_cells(board: BoardModel) -> None:
    """A ship cell lies under exactly one placement, and water under none."""
    model, position, covering = board.model, board.position, board.covering
    for index, variable in board.cells.items():
        (model.at_most_one if board.loose else model.exactly_one)([*covering[index], ~variable])
    shaped = sum(position.pieces)
    for index in indices(position.ship ^ position.done):
        (model.at_most_one if board.loose and not shaped >> index & 1 else model.exactly_one)(covering[index])


def keep_ships_apart(board: BoardModel) -> None:
    """Two ships touch exactly when both meet one window: 2x2 for any contact, 1x2 or 2x1 for a shared edge."""
    frame = board.frame
    stride, maybe = frame.stride, board.position.open
    shapes: list[tuple[int, ...]]
    if board.position.spacing == "apart":
        shapes = [(0, 1, stride, stride + 1)]
    else:
        shapes = [(0, 1), (0, stride)] if board.position.spacing == "corners" else []
    for offsets in shapes:
        windows = board.meeting(offsets)
        # Legal placements touch no known ship cell, so only a window with two open cells can see a contact.
        once = twice = 0
        for offset in offsets:
            twice |= once & maybe >> offset
            once |= maybe >> offset
        for index in indices(twice & frame.full):
            if len(windows[index]) > 1:
                board.model.at_most_one(windows[index])


def require_fleet(board: BoardModel, fleet: Iterable[tuple[int, int]], only_if: Sequence[int] = ()) -> None:
    """`fleet` holds (length, how many)."""
    for length, number in fleet:
        board.model.sum_between(board.of_length(length), number, number, only_if=only_if)


def match_count(board: BoardModel, line: Line, only_if: Sequence[int] = ()) -> None:
    position = board.position
    need = line.count - (position.ship & line.mask).bit_count()
    cells = [board.cells[index] for index in indices(position.open & line.mask)]
    board.model.sum_between(cells, need, need, only_if=only_if)


def _through_shapes(position: Position) -> Spots:
    shaped = sum(position.pieces)
    if not shaped:
        return {}
    spots = {}
    across = down = 0
    for length, (along_rows, down_columns) in reversed(legal_spots(position).items()):
        across |= shaped >> length - 1
        down |= shaped >> (length - 1) * position.frame.stride
        spots[length] = along_rows & across, down_columns & down
    return spots


def _check_size(spots: Spots) -> None:
    size = sum(length * (across.bit_count() + down.bit_count()) for length, (across, down) in spots.items())
    if size > MAX_MODEL_SIZE:
        raise InputError(
            f"the puzzle is too large to search: its ships' possible places cover {size:,} cells in all, "
            f"and the limit is {MAX_MODEL_SIZE:,}"
        )
