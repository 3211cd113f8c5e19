"""Adding a board to the caller's own `CpModel`, and tuning a solver for it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, Literal, SupportsIndex

from ortools.sat.python import cp_model

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import Position
from bsolve.cpsat.embedded import EmbeddedBoard
from bsolve.cpsat.engine import Model, Settings, apply_settings
from bsolve.cpsat.model import BoardModel, branch_largest_first, build_model
from bsolve.cpsat.redundant import bound_crowding, fill_the_area, require_area
from bsolve.cpsat.stages import IN_ORDER, LEARNING, RELAXED
from bsolve.puzzle.clues import FLEET
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.faults import plain_faults
from bsolve.puzzle.fleet import parse_fleet
from bsolve.puzzle.schema import Puzzle, require_puzzle
from bsolve.puzzle.shapes import Shape, Ship, standard
from bsolve.puzzle.terms import Spacing
from bsolve.puzzle.values import plain

type ShipNumber = SupportsIndex | range | tuple[SupportsIndex, SupportsIndex] | cp_model.LinearExpr
type Goal = Literal["find", "enumerate", "optimise", "optimize"]

_SETTINGS: dict[str, Settings] = {
    "find": LEARNING.settings,
    "enumerate": IN_ORDER.settings | {"enumerate_all_solutions": True},
    "optimise": RELAXED.settings,
}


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
    if not isinstance(ships, Mapping | None):
        raise InputError("ships must map each length or shape to its number, as in {2: range(1, 4)}")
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
        embedded.name_variables(name)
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
