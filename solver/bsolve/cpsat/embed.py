"""A board inside the caller's own `CpModel`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral

from ortools.sat.python import cp_model

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import Position
from bsolve.cpsat.engine import Model
from bsolve.cpsat.model import build_model
from bsolve.cpsat.redundant import bound_crowding
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.faults import plain_faults
from bsolve.puzzle.fleet import parse_fleet
from bsolve.puzzle.grid import SHIP, WATER, Grid
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Spacing

type ShipNumber = int | range | tuple[int, int] | cp_model.LinearExpr
type Answer = cp_model.CpSolver | cp_model.CpSolverSolutionCallback


@dataclass(frozen=True, slots=True)
class EmbeddedBoard:
    """`cells[row][col]` is true for a ship cell. `placements` has a Boolean for each place where a ship may lie."""

    cells: list[list[cp_model.IntVar]]
    placements: dict[Placement, cp_model.IntVar]

    def grid(self, solver: Answer) -> Grid:
        """The grid of the solver's last solution, or of a callback's current one."""
        _require_solution(solver)
        return ["".join(SHIP if solver.boolean_value(cell) else WATER for cell in row) for row in self.cells]

    def ships(self, solver: Answer) -> list[Placement]:
        """The ships of that solution, longest first."""
        chosen = [placement for placement, variable in self.placements.items() if solver.boolean_value(variable)]
        frame = frame_of(len(self.cells), len(self.cells[0]))
        # Tomography places only the ships through its shape hints.
        unplaced = frame.read(self.grid(solver)) ^ frame.mask(cell for ship in chosen for cell in ship.cells)
        return sorted(chosen + frame.ships(unplaced), key=lambda ship: (-ship.length, ship))


def add_board(
    model: cp_model.CpModel, puzzle: Puzzle, *, ships: Mapping[int, ShipNumber] | None = None
) -> EmbeddedBoard:
    """Adds the puzzle's rules to the model. It adds no objective, breaks no symmetry and makes no deduction.

    `ships` replaces the puzzle's number of ships of the lengths that it names: with a number, a `range`, a pair
    (least, most), or a variable or linear expression of the same model.
    A contradictory puzzle makes the model infeasible.
    """
    ships = ships or {}
    if ships and puzzle.fleet != "any":
        ships = {**Counter(puzzle.fleet), **ships}
    # Checked first, so that a refusal leaves the caller's model as it was.
    numbers = {length: _checked_number(model, length, ships[length]) for length in parse_fleet(list(ships))}
    frame = frame_of(puzzle.height, puzzle.width)
    rules = puzzle.model_copy(update={"fleet": "any"}) if ships else puzzle
    if any(plain_faults(rules)):
        model.add_bool_or([])
        rules = Puzzle(rows=[None] * frame.height, cols=[None] * frame.width, fleet="any", spacing=Spacing.TOUCHING)
    position = Position.of(rules)
    if ships and puzzle.fleet != "any":
        position.missing = {length: number for length, number in position.missing.items() if length in numbers}
    board = build_model(position, Deadline(float("inf")), model=Model(model.proto), every_placement=bool(ships))
    # A caller's objective gets its bounds from the linear relaxation.
    bound_crowding(board, board.model)

    def cell(index: int) -> cp_model.IntVar:
        if index in board.cells:
            return model.get_bool_var_from_proto_index(board.cells[index])
        hinted = model.new_bool_var("")
        model.add_bool_or([hinted if position.ship >> index & 1 else ~hinted])
        return hinted

    cells = [[cell(row * frame.stride + col) for col in range(frame.width)] for row in range(frame.height)]
    placements = {ship: model.get_bool_var_from_proto_index(index) for ship, index in board.placements().items()}
    for length, number in numbers.items():
        _require_number(model, [variable for ship, variable in placements.items() if ship.length == length], number)
    return EmbeddedBoard(cells, placements)


def _checked_number(model: cp_model.CpModel, length: int, number: object) -> range | cp_model.LinearExpr:
    match number:
        case range():
            return number
        case Integral():
            return range(int(number), int(number) + 1)
        case (Integral() as least, Integral() as most):
            return range(int(least), int(most) + 1)
        case cp_model.LinearExpr() if number.is_integer():
            # CP-SAT keeps only a variable's index, so a foreign one would stand for some other variable.
            if any(variable.model_proto is not model.proto for variable in cp_model.FlatIntExpr(number).vars):
                raise InputError(f"the number of ships of length {length} uses a variable of another model")
            return number
    raise InputError(
        f"the number of ships of length {length} must be a whole number, a range, a pair of whole numbers, "
        f"or an integer variable or expression, not {number!r}"
    )


def _require_number(
    model: cp_model.CpModel, variables: list[cp_model.IntVar], number: range | cp_model.LinearExpr
) -> None:
    total = cp_model.LinearExpr.sum(variables)
    if not isinstance(number, range):
        model.add(total == number)
    elif allowed := [value for value in range(len(variables) + 1) if value in number]:
        model.add_linear_expression_in_domain(total, cp_model.Domain.from_values(allowed))
    else:
        # CP-SAT takes an empty sum in an empty domain to be no constraint at all.
        model.add_bool_or([])


def _require_solution(solver: Answer) -> None:
    # Without a solution, CP-SAT reads values out of an empty list.
    if isinstance(solver, cp_model.CpSolver) and not len(solver.response_proto.solution):
        raise InputError("the solver has no solution to read: check the status that `solve` returned")
