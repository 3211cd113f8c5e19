"""The placement model: a Boolean for each legal placement, and one for each open cell."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from bsolve.bitboard.forms import Form
from bsolve.bitboard.frame import indices
from bsolve.bitboard.placements import Group, legal_groups, legal_spots
from bsolve.bitboard.position import Position, Spots
from bsolve.cpsat.engine import Listener, Model, Values
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_MODEL_SIZE
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.terms import Spacing

# Making the quick reader of solutions costs about as much as reading this many without it.
_FEW_READINGS = 3


class BoardModel:
    """One board's variables. Settled cells, finished ships and illegal placements have none.

    `cells` maps an open cell's bit number to its variable, true for ship. `groups` holds (form, starts, variables) for
    each way that a ship can lie, largest first. `switch`, if there is one, is false when the board is left empty.
    `first` is the board's first variable.

    In tomography any cell may be a ship by itself, so only the ships through a given piece or an outline need placing:
    the model is then `loose`, and another ship cell need not lie under a placement.
    """

    def __init__(
        self, model: Model, position: Position, groups: list[Group], deadline: Deadline, loose: bool, switch: int | None
    ) -> None:
        self.model, self.position, self.deadline, self.loose, self.switch = model, position, deadline, loose, switch
        self.frame = position.frame
        self.first = len(model.proto.variables) if switch is None else switch
        check_size(groups)
        self.groups = [(form, indices(starts), model.booleans(starts.bit_count())) for form, starts in groups]
        self.size = sum(len(starts) for _, starts, _ in self.groups)
        self._readings = 0
        self._excluded: set[int] = set()
        open_cells = indices(position.open)
        self.cells = dict(zip(open_cells, model.booleans(len(open_cells)), strict=True))

    def by_offset(self, offsets: Callable[[Form], Iterable[int]], negated: bool = False) -> list[list[int]]:
        """For each bit number, the placements that start at one of `offsets(form)` before it."""
        # Offsets reach at most a row and a cell off the board, and negative indices wrap into that margin.
        found: list[list[int]] = [[] for _ in range(self.frame.size + 2 * self.frame.stride + 2)]
        for form, starts, variables in self.groups:
            self.deadline.check()
            shifts = offsets(form)
            literals = range(~variables.start, ~variables.stop, -1) if negated else variables
            for start, literal in zip(starts, literals, strict=True):
                for shift in shifts:
                    found[start + shift].append(literal)
        return found

    def by_window(self, height: int, width: int) -> list[list[int]]:
        """For each bit number, the placements that meet the window whose top left is there."""
        window = [row * self.frame.stride + col for row in range(height) for col in range(width)]
        return self.by_offset(lambda form: {offset - within for offset in form.offsets for within in window})

    def of_ship(self, ship: Ship) -> list[int]:
        return [variable for form, _, variables in self.groups if form.ship == ship for variable in variables]

    def placements(self) -> Iterator[tuple[Placement, int]]:
        for form, starts, variables in self.groups:
            yield from zip(map(form.at, starts), variables, strict=True)

    def require_total(self, variables: Sequence[int], total: int, weights: Sequence[int] | None = None) -> None:
        if self.switch is None:
            self.model.sum_between(variables, total, total, weights)
        else:
            self.model.sum_between([*variables, self.switch], 0, 0, [*(weights or [1] * len(variables)), -total])

    def ship_cells(self, solution: Listener) -> int:
        self._readings += 1
        if self._readings > _FEW_READINGS:
            return self.position.ship + self._read_cells(solution)
        return self._cells_by(solution.SolutionIntegerValue)

    def _cells_by(self, value: Values) -> int:
        return self.position.ship + sum([1 << index for index, variable in self.cells.items() if value(variable)])

    @cached_property
    def _read_cells(self) -> Callable[[Listener], int]:
        return self.model.reader(self.cells)

    def chosen(self, value: Values) -> list[Placement]:
        return [
            form.at(start)
            for form, starts, variables in self.groups
            for start, variable in zip(starts, variables, strict=True)
            if value(variable)
        ]

    def ships(self, values: Sequence[int]) -> list[Placement]:
        """All the ships of the solution in which the variables have these values."""
        return self.position.ships(self._cells_by(values.__getitem__), self.chosen(values.__getitem__))

    def exclude(self, grids: Iterable[int]) -> None:
        """Rules out the grids with these ship cells."""
        settled, ship = ~self.position.open, self.position.ship
        for cells in grids:
            if cells not in self._excluded and cells & settled == ship:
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
    switch: int | None = None,
) -> BoardModel:
    """Adds the position to `model`, or to a new one. `spots` may leave out legal spots that no solution uses."""
    loose = position.spacing is Spacing.TOUCHING and not position.fleet_known and not every_placement
    groups = legal_groups(position, _through_pieces(position) if loose else spots)
    board = BoardModel(model or Model(), position, groups, deadline, loose, switch)
    cover_cells(board)
    keep_ships_apart(board)
    require_fleet(board)
    match_counts(board)
    return board


def branch_largest_first(board: BoardModel) -> None:
    """The order for a fixed search. The placements were numbered largest first."""
    if board.groups:
        board.model.branch_on(range(board.groups[0][2].start, board.groups[-1][2].stop))


def cover_cells(board: BoardModel) -> None:
    """A ship cell lies under exactly one placement, and water under none."""
    model, position = board.model, board.position
    covering = board.by_offset(lambda form: form.offsets)
    placed = _shown_cells(position) if board.loose else -1
    off = [] if board.switch is None else [~board.switch]
    for index, variable in board.cells.items():
        covering[index].append(~variable)
        (model.at_most_one if board.loose and not placed >> index & 1 else model.exactly_one)(covering[index])
    for index in indices(position.ship ^ position.done):
        (model.exactly_one if placed >> index & 1 else model.at_most_one)(covering[index] + off)
    if off:
        model.all_of([~variable for variable in board.cells.values()], off)


def keep_ships_apart(board: BoardModel) -> None:
    """A ship cell rules out the placements that it would touch. Legal placements touch no known ship cell already.

    For straight ships with no contact at all, one clause for each diagonal pair of cells stands for their flanks.
    """
    spacing, stride, cells = board.position.spacing, board.frame.stride, board.cells
    if spacing is Spacing.TOUCHING:
        return
    by_diagonals = spacing is Spacing.APART and board.position.straight

    def ring(form: Form) -> list[int]:
        if not by_diagonals:
            return form.rings[spacing]
        return form.rings[Spacing.CORNERS] if form.size == 1 else [-form.step, form.size * form.step]

    touched = board.by_offset(ring, negated=True)
    diagonals = (stride - 1, stride + 1) if by_diagonals else ()
    for index, variable in cells.items():
        ruled_out = touched[index]
        for diagonal in diagonals:
            if index + diagonal in cells:
                ruled_out.append(~cells[index + diagonal])
        if ruled_out:
            board.model.all_of(ruled_out, (variable,))


def require_fleet(board: BoardModel) -> None:
    position = board.position
    if position.fleet_known:
        for ship, number in position.missing_fleet.items():
            board.require_total(board.of_ship(ship), number)


def match_counts(board: BoardModel) -> None:
    position, cells, unknown = board.position, board.cells, board.position.open
    stride = board.frame.stride
    along: dict[int, list[list[int]]] = {1: [[] for _ in board.frame.rows], stride: [[] for _ in board.frame.columns]}
    rows, columns = along.values()
    for index, variable in cells.items():
        rows[index // stride].append(variable)
        columns[index % stride].append(variable)
    for line in position.lines:
        board.require_total(along[line.step][line.index], line.count - (position.ship & line.mask).bit_count())
    for clue in position.sums:
        board.deadline.check()
        weights = {cells[index]: weight for weight, part in clue.parts.items() for index in indices(unknown & part)}
        board.require_total(list(weights), clue.count - clue.total(position.ship), list(weights.values()))


def _shown_cells(position: Position) -> int:
    """Those with a given piece or an outline."""
    unlike = position.unlike()
    return unlike[0] | unlike[1]


def _through_pieces(position: Position) -> Spots:
    if not (shown := _shown_cells(position)):
        return {}
    spots: Spots = {}
    across = down = 0
    for length, (along_rows, down_columns) in reversed(legal_spots(position).items()):
        across |= shown >> length - 1
        down |= shown >> (length - 1) * position.frame.stride
        spots[length] = along_rows & across, down_columns & down
    return spots


def check_size(groups: list[Group]) -> None:
    size = sum(form.size * starts.bit_count() for form, starts in groups)
    if size > MAX_MODEL_SIZE:
        raise InputError(
            f"the puzzle is too large to search: its ships' possible places cover {size:,} cells in all, "
            f"and the limit is {MAX_MODEL_SIZE:,}"
        )
