"""The placement model: a Boolean for each legal placement, and one for each open cell."""

from collections.abc import Callable, Iterable

from bsolve.bitboard.frame import indices
from bsolve.bitboard.placements import each_group, legal_spots
from bsolve.bitboard.position import Line, Position, Spots
from bsolve.cpsat.engine import Model, Values
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_MODEL_SIZE
from bsolve.puzzle.placement import Placement


class BoardModel:
    """One board's variables. Settled cells, finished ships and illegal placements have none.

    `cells` maps an open cell's bit number to its variable, true for ship. `groups` holds (length, step, starts,
    variables) for each length and direction, longest first.

    In tomography any cell may be a ship by itself, so only the ships through a shape hint need placing: the model is
    then `loose`, and a ship cell need not lie under a placement.
    """

    def __init__(self, model: Model, position: Position, spots: Spots, deadline: Deadline, loose: bool) -> None:
        self.model, self.position, self.deadline, self.loose = model, position, deadline, loose
        self.frame = position.frame
        check_size(spots)
        self.groups = [
            (length, step, starts, model.booleans(len(starts)))
            for length, step, starts in each_group(self.frame, spots)
        ]
        self._excluded: set[int] = set()
        open_cells = indices(position.open)
        self.cells = dict(zip(open_cells, model.booleans(len(open_cells)), strict=True))

    def by_offset(self, offsets: Callable[[int, int], Iterable[int]], negated: bool = False) -> list[list[int]]:
        """For each bit number, the placements that start at one of `offsets(length, step)` before it."""
        # Offsets reach at most a row and a cell off the board, and negative indices wrap into that margin.
        found: list[list[int]] = [[] for _ in range(self.frame.size + 2 * self.frame.stride + 2)]
        for length, step, starts, variables in self.groups:
            self.deadline.check()
            shifts = offsets(length, step)
            literals = range(~variables.start, ~variables.stop, -1) if negated else variables
            for start, literal in zip(starts, literals, strict=True):
                for shift in shifts:
                    found[start + shift].append(literal)
        return found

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

    def exclude(self, grids: Iterable[int]) -> None:
        """Rules out the grids with these ship cells."""
        position = self.position
        for cells in grids:
            if cells not in self._excluded and cells & ~position.open == position.ship:
                self._excluded.add(cells)
                self.model.any_of(self.differs(cells))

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
    if model is None:
        branch_longest_first(board)
    cover_cells(board)
    keep_ships_apart(board)
    if position.fleet_known:
        require_fleet(board, position.missing.items())
    for line in position.lines:
        match_count(board, line)
    return board


def branch_longest_first(board: BoardModel) -> None:
    """The order for a fixed search. The placements were numbered longest first."""
    if board.groups:
        board.model.branch_on(range(board.groups[0][3].start, board.groups[-1][3].stop))


def cover_cells(board: BoardModel) -> None:
    """A ship cell lies under exactly one placement, and water under none."""
    model, position = board.model, board.position
    covering = board.by_offset(lambda length, step: range(0, length * step, step))
    cover = model.at_most_one if board.loose else model.exactly_one
    for index, variable in board.cells.items():
        cover([*covering[index], ~variable])
    shaped = sum(position.pieces)
    for index in indices(position.ship ^ position.done):
        (model.exactly_one if shaped >> index & 1 else cover)(covering[index])


def keep_ships_apart(board: BoardModel) -> None:
    """A ship cell rules out the placements that it would touch. Legal placements touch no known ship cell already.

    With no contact at all, one clause for each diagonal pair of cells stands for a placement's flanks and corners.
    """
    spacing, stride, cells = board.position.spacing, board.frame.stride, board.cells
    if spacing == "touching":
        return

    def ring(length: int, step: int) -> list[int]:
        side = stride + 1 - step
        flanked = range(0, length * step, step) if length == 1 or spacing == "corners" else ()
        return [-step, length * step, *[along + beside for along in flanked for beside in (-side, side)]]

    touched = board.by_offset(ring, negated=True)
    diagonals = (stride - 1, stride + 1) if spacing == "apart" else ()
    for index, variable in cells.items():
        ruled_out = touched[index]
        for diagonal in diagonals:
            if index + diagonal in cells:
                ruled_out.append(~cells[index + diagonal])
        if ruled_out:
            board.model.all_of(ruled_out, (variable,))


def require_fleet(board: BoardModel, fleet: Iterable[tuple[int, int]]) -> None:
    """`fleet` holds (length, how many)."""
    for length, number in fleet:
        board.model.sum_between(board.of_length(length), number, number)


def match_count(board: BoardModel, line: Line) -> None:
    position = board.position
    need = line.count - (position.ship & line.mask).bit_count()
    cells = [board.cells[index] for index in indices(position.open & line.mask)]
    board.model.sum_between(cells, need, need)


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


def check_size(spots: Spots) -> None:
    size = sum(length * (across.bit_count() + down.bit_count()) for length, (across, down) in spots.items())
    if size > MAX_MODEL_SIZE:
        raise InputError(
            f"the puzzle is too large to search: its ships' possible places cover {size:,} cells in all, "
            f"and the limit is {MAX_MODEL_SIZE:,}"
        )
