"""A board inside a `CpModel`: the caller's own, or one that the caller adds a rule to."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count
from numbers import Integral
from typing import Any, Literal, SupportsIndex

from ortools.sat.python import cp_model

from bsolve.bitboard.frame import frame_of, indices
from bsolve.bitboard.placements import legal_groups
from bsolve.bitboard.position import Position, Spots
from bsolve.check.rows import BoardRows, clean_rows
from bsolve.cpsat.engine import Model, Settings, apply_settings
from bsolve.cpsat.model import BoardModel, branch_largest_first, build_model
from bsolve.cpsat.redundant import bound_crowding, fill_the_area, require_area
from bsolve.cpsat.stages import IN_ORDER, LEARNING, RELAXED
from bsolve.puzzle.clues import FLEET
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.faults import plain_faults
from bsolve.puzzle.fleet import parse_fleet
from bsolve.puzzle.grid import SHIP, WATER, Grid
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle, require_puzzle
from bsolve.puzzle.shapes import Shape, Ship, standard
from bsolve.puzzle.terms import Spacing
from bsolve.puzzle.values import plain

type ShipNumber = SupportsIndex | range | tuple[SupportsIndex, SupportsIndex] | cp_model.LinearExpr
type Goal = Literal["find", "enumerate", "optimise"]
type Solver = cp_model.CpSolver | cp_model.CpSolverSolutionCallback

_SETTINGS: dict[str, Settings] = {
    "find": LEARNING.settings,
    "enumerate": IN_ORDER.settings | {"enumerate_all_solutions": True},
    "optimise": RELAXED.settings,
}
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

    def _name(self, name: str) -> None:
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
    constraints(model, _DeducedBoard(model, puzzle, board, 0))
    if model.has_objective():
        raise InputError("constraints must not set an objective: to optimise, use add_board in a model of your own")
    if fault := model.validate():
        raise InputError(f"CP-SAT refuses the constraints: {fault}")
    return board


def add_board(
    model: cp_model.CpModel,
    puzzle: Puzzle,
    *,
    ships: Mapping[Any, ShipNumber] | None = None,
    name: str | None = None,
    only_if: cp_model.LiteralT | None = None,
) -> EmbeddedBoard:
    """Adds the puzzle's rules to the model. It adds no objective, breaks no symmetry and makes no deduction.

    `ships` replaces the puzzle's number of ships of the lengths or shapes that it names: with a number, a `range`, a
    pair (least, most), or a variable or linear expression of the same model. `name` begins each variable's name.
    While `only_if` is false, the board is empty and its clues do not bind.
    A contradictory puzzle makes the model infeasible, or `only_if` false.
    """
    require_puzzle(puzzle)
    # Checked first, so that a refusal leaves the caller's model as it was.
    numbers = _ship_numbers(model, puzzle, ships) if ships else {}
    condition = None if only_if is None else _checked_literal(model, only_if)
    engine, first_constraint = Model(model.proto), len(model.proto.constraints)
    position = _position(puzzle, numbers)
    switch = None if condition is None else engine.copy_of(condition)
    if position is None:
        engine.any_of([] if switch is None else [~switch])
        position = Position(frame_of(puzzle.height, puzzle.width), None, Spacing.TOUCHING)
    board = build_model(position, Deadline(float("inf")), model=engine, every_placement=bool(numbers), switch=switch)
    for ship, number in numbers.items():
        _require_number(model, board, ship, number)
    require_area(board)
    if switch is None:
        fill_the_area(board)
    # A caller's objective gets its bounds from the linear relaxation.
    bound_crowding(board, engine)
    branch_largest_first(board)
    embedded = EmbeddedBoard(model, puzzle, board, first_constraint)
    if name is not None:
        embedded._name(name)
    return embedded


def configure(solver: cp_model.CpSolver, goal: Goal) -> None:
    """Tunes a solver for models made of boards: to `find` a solution, `enumerate` them all, or `optimise`."""
    settings = _SETTINGS.get(str(goal).replace("optimize", "optimise"))
    if settings is None:
        raise InputError(f"{goal!r} is not a goal: choose from {', '.join(_SETTINGS)}")
    for name in {name for others in _SETTINGS.values() for name in others} - settings.keys():
        setattr(solver.parameters, name, getattr(cp_model.CpSolver().parameters, name))
    # More workers lose solutions while enumerating, and only slow the rest.
    apply_settings(solver.parameters, settings | {"num_workers": 1})


def _position(puzzle: Puzzle, numbers: Mapping[Ship, object]) -> Position | None:
    """None for a puzzle that is plainly impossible. With `numbers`, the fleet only says which ships may occur."""
    if not numbers:
        return None if any(plain_faults(puzzle)) else Position.of(puzzle)
    shapes = [ship for ship in numbers if isinstance(ship, Shape)]
    clues = puzzle.model_copy(update={"fleet": shapes or "any"})
    if any(FLEET.key not in fault.clues for fault in plain_faults(clues)):
        return None
    position = Position.of(clues)
    lengths = range(max(puzzle.height, puzzle.width), 0, -1)
    position.missing = {length: position.frame.size for length in lengths if length in numbers or puzzle.fleet == "any"}
    position.fleet_known = False
    return position


def _ship_numbers(
    model: cp_model.CpModel, puzzle: Puzzle, ships: Mapping[Any, ShipNumber]
) -> dict[Ship, range | cp_model.LinearExpr]:
    given: Iterable[tuple[Any, object]] = [
        *Counter([] if puzzle.fleet == "any" else puzzle.fleet).items(),
        *ships.items(),
    ]
    return {standard(parse_fleet([ship])[0]): _checked_number(model, ship, number) for ship, number in given}


def _checked_number(model: cp_model.CpModel, ship: object, number: object) -> range | cp_model.LinearExpr:
    what = f"the number of ships of {'shape' if isinstance(ship, str) else 'length'} {ship}"
    match plain(number):
        case range() as allowed:
            return allowed
        case int() as exactly:
            return range(exactly, exactly + 1)
        case (Integral() as least, Integral() as most):
            return range(int(least), int(most) + 1)
        case cp_model.LinearExpr() as expression if expression.is_integer():
            _require_own(model, expression, what)
            return expression
    forms = "a whole number, a range, a pair of whole numbers, or an integer variable or expression"
    raise InputError(f"{what} must be {forms}, not {number!r}")


def _checked_literal(model: cp_model.CpModel, literal: object) -> int | bool:
    if isinstance(literal, cp_model.NotBooleanVariable) or (
        isinstance(literal, cp_model.IntVar) and literal.is_boolean
    ):
        _require_own(model, literal, "only_if")
        return int(literal.index)
    if isinstance(plain(literal), bool):
        return bool(literal)
    raise InputError(f"only_if must be a Boolean variable of the model, or its negation, not {literal!r}")


def _require_own(model: cp_model.CpModel, expression: cp_model.LinearExpr, what: str) -> None:
    # CP-SAT keeps only a variable's index, so a foreign one would stand for some other variable.
    if any(variable.model_proto is not model.proto for variable in cp_model.FlatIntExpr(expression).vars):
        raise InputError(f"{what} uses a variable of another model")


def _require_number(
    model: cp_model.CpModel, board: BoardModel, ship: Ship, number: range | cp_model.LinearExpr
) -> None:
    variables = [cp_model.IntVar(model.proto, index) for index in board.of_ship(ship)]
    total = cp_model.LinearExpr.sum(variables)
    if not isinstance(number, range):
        constraint = model.add(total == number)
    elif allowed := [value for value in range(len(variables) + 1) if value in number]:
        constraint = model.add_linear_expression_in_domain(total, cp_model.Domain.from_values(allowed))
    else:
        # CP-SAT takes an empty sum in an empty domain to be no constraint at all.
        constraint = model.add_bool_or([])
    if board.switch is not None:
        constraint.only_enforce_if(cp_model.IntVar(model.proto, board.switch))
