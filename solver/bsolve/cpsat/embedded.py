"""A board's variables as a caller sees them: in the caller's own model, or in ours when the caller adds a rule."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count

from ortools.sat.python import cp_model

from bsolve.bitboard.frame import indices
from bsolve.bitboard.placements import legal_groups
from bsolve.bitboard.position import Position, Spots
from bsolve.check.rows import BoardRows, clean_rows
from bsolve.cpsat.engine import Model
from bsolve.cpsat.model import BoardModel, build_model
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import SHIP, WATER, Grid
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.shapes import Shape

type Solver = cp_model.CpSolver | cp_model.CpSolverSolutionCallback

# A solution does not say which model it is of, so each board has a constant of its own to look for.
_SERIAL_NUMBERS = count(1_000_003)


class EmbeddedBoard:
    """`cells[row][col]` is true for a ship cell. `placements` has a Boolean for each place where a ship may lie."""

    def __init__(self, model: cp_model.CpModel, puzzle: Puzzle, board: BoardModel, first_constraint: int) -> None:
        self._model, self._puzzle, self._board = model, puzzle, board
        frame, known_ship = board.frame, board.position.ship
        present = True if board.switch is None else board.switch
        variables = board.cells | {
            index: board.model.copy_of(present if known_ship >> index & 1 else False)
            for index in indices(frame.full ^ board.position.open)
        }
        self._variables = {index: variables[index] for index in indices(frame.full)}
        self._serial_number = next(_SERIAL_NUMBERS)
        self._serial_variable = board.model.integer(self._serial_number, self._serial_number)
        self._first_constraint, self._last_constraint = first_constraint, len(model.proto.constraints)
        self.cells = [[self._boolean(variables[index]) for index in indices(row)] for row in frame.rows]

    @cached_property
    def placements(self) -> dict[Placement, cp_model.IntVar]:
        return {ship: self._boolean(variable) for ship, variable in self._board.placements()}

    @cached_property
    def row_sums(self) -> list[cp_model.LinearExpr]:
        """What each row's count would be: its ship cells, or their weights if the puzzle has any."""
        return list(map(cp_model.LinearExpr.weighted_sum, self.cells, self._weights, strict=True))

    @cached_property
    def col_sums(self) -> list[cp_model.LinearExpr]:
        cells, weights = zip(*self.cells, strict=True), zip(*self._weights, strict=True)
        return list(map(cp_model.LinearExpr.weighted_sum, cells, weights, strict=True))

    def grid(self, solver: Solver) -> Grid:
        """The grid of the solver's last solution, or of a callback's current one."""
        self._require_solution(solver)
        return ["".join([SHIP if solver.boolean_value(cell) else WATER for cell in row]) for row in self.cells]

    def ships(self, solver: Solver) -> list[Placement]:
        """The ships of that solution, largest first."""
        cells = self._board.frame.read(self.grid(solver))
        chosen = [placement for placement, variable in self.placements.items() if solver.boolean_value(variable)]
        return self._board.position.ships(cells, chosen)

    def exclude(self, grid: BoardRows) -> None:
        """Adds a clause against this grid."""
        cells = self._read(grid)
        self._board.model.any_of(~each if cells >> index & 1 else each for index, each in self._variables.items())

    def warm_start(self, grid: BoardRows) -> None:
        """Hints every variable of the board, so that the search starts from this grid, which must meet its clues."""
        cells, proto = self._read(grid), self._model.proto
        alone = Model()
        alone.proto.variables.extend(list(proto.variables))
        alone.proto.constraints.extend(list(proto.constraints)[self._first_constraint : self._last_constraint])
        alone.all_of(each if cells >> index & 1 else ~each for index, each in self._variables.items())
        values = alone.run(Deadline(float("inf"))).values
        if values is None:
            raise InputError("the grid is not a solution of this board: bsolve.validate(grid, puzzle=...) says why")
        hints = dict(zip(proto.solution_hint.vars, proto.solution_hint.values, strict=True))
        hints |= {variable: values[variable] for variable in range(self._board.first, self._serial_variable + 1)}
        proto.clear_solution_hint()
        proto.solution_hint.vars.extend(list(hints))
        proto.solution_hint.values.extend(list(hints.values()))

    def name_variables(self, name: str) -> None:
        for row, cells in enumerate(self.cells):
            for col, cell in enumerate(cells):
                cell.name = f"{name}_cell_{row}_{col}"
        for ship, variable in self.placements.items():
            form = ship.ship if isinstance(ship.ship, Shape) else f"{ship.length}{ship.direction[0]}"
            variable.name = f"{name}_ship_{form}_{ship.row}_{ship.col}"
        for index in range(self._board.first, self._serial_variable + 1):
            variable = self._model.proto.variables[index]
            variable.name = variable.name or f"{name}_aux_{index}"

    @property
    def _weights(self) -> Sequence[Sequence[int]]:
        return self._puzzle.weights or [[1] * self._puzzle.width] * self._puzzle.height

    def _boolean(self, index: int) -> cp_model.IntVar:
        return cp_model.IntVar(self._model.proto, index)

    def _read(self, grid: BoardRows) -> int:
        rows, frame = list(clean_rows(grid)), self._board.frame
        if (len(rows), len(rows[0])) != (frame.height, frame.width):
            raise InputError(f"the grid is {len(rows)}x{len(rows[0])}, but the board is {frame.height}x{frame.width}")
        return frame.read(rows)

    def _require_solution(self, solver: Solver) -> None:
        # CP-SAT reads a value by its index alone, even from another model's solution or from an empty one.
        try:
            response = solver.response_proto
        except RuntimeError:
            raise InputError("the solver has no solution to read: call its `solve` first") from None
        if not len(values := response.solution):
            raise InputError("the solver has no solution to read: check the status that `solve` returned")
        if len(values) <= self._serial_variable or values[self._serial_variable] != self._serial_number:
            raise InputError("the solver did not solve this board: its last solution is of another model, or is older")


class _DeducedBoard(EmbeddedBoard):
    """A board that deduction has shrunk. The caller's rule still sees every placement that `add_board` would give."""

    @cached_property
    def placements(self) -> dict[Placement, cp_model.IntVar]:
        board, position = self._board, self._board.position
        variables = dict(board.placements())
        if not board.loose:
            finished = set(position.ships(position.done))
            for form, starts in legal_groups(Position.of(self._puzzle)):
                for ship in map(form.at, indices(starts)):
                    if ship not in variables:
                        variables[ship] = board.model.copy_of(ship in finished)
        return {ship: self._boolean(variable) for ship, variable in variables.items()}

    def warm_start(self, grid: BoardRows) -> None:
        # This model may hold just a part of the solutions.
        with suppress(InputError):
            super().warm_start(grid)


def build_with_constraints(
    puzzle: Puzzle,
    constraints: Callable[[cp_model.CpModel, EmbeddedBoard], object],
    position: Position,
    deadline: Deadline,
    *,
    spots: Spots | None = None,
    every_placement: bool = False,
) -> BoardModel:
    model = cp_model.CpModel()
    board = build_model(position, deadline, spots=spots, model=Model(model.proto), every_placement=every_placement)
    if isinstance(constraints(model, _DeducedBoard(model, puzzle, board, 0)), cp_model.BoundedLinearExpression):
        raise InputError("constraints returned a rule, which does nothing: pass it to model.add")
    if model.has_objective():
        raise InputError("constraints must not set an objective: to optimise, use add_board in a model of your own")
    if fault := model.validate():
        raise InputError(f"CP-SAT refuses the constraints: {fault}")
    return board
