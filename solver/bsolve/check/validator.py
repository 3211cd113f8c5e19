"""Checking a finished board against a fleet or a whole puzzle."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Event

from bsolve.check.chart import Chart
from bsolve.check.cutting import touching_violations
from bsolve.check.rows import BoardRows, clean_rows, items_of
from bsolve.check.rules import MOST_LISTED, Rules, Violation, Violations, grid_violations, rules_of, ship_lengths
from bsolve.check.ships import draw, outside_violation, ship_violations
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.fleet import Fleet, FleetSpec, SizeSpec, fleet_name, parse_fleet, parse_fleet_or_any, parse_size
from bsolve.puzzle.grid import Board
from bsolve.puzzle.limits import MAX_LISTED_CELLS, MAX_SHAPE_CELLS
from bsolve.puzzle.placement import Cell, Placement, ShipList, parse_ships, placement_on
from bsolve.puzzle.results import Result
from bsolve.puzzle.schema import Puzzle, require_puzzle
from bsolve.puzzle.terms import HintKind, Spacing, choose

type Size = tuple[int, int]

# A suggestion is a courtesy, and must not turn a quick "no" into a long search.
_SUGGESTION_STEPS = 20_000
_LONGEST_FLEET_SPELT_OUT = 40


@dataclass(frozen=True, slots=True)
class Alternative:
    """Other rules under which a board is valid. None is the fleet or spacing that it was checked against."""

    fleet: Fleet | None
    spacing: Spacing | None

    def __str__(self) -> str:
        changes = ("fleet", self.fleet and fleet_name(self.fleet)), ("spacing", self.spacing)
        return " ".join(f"--{name} {value}" for name, value in changes if value)


@dataclass(frozen=True, slots=True)
class Validation(Result):
    """`valid` is None when time ran out. `fleet`, `spacing` and `size` are what the board was checked against.

    `problems` holds the first thousand of `problem_count`. `passes_with` spells the `alternatives` as options.
    """

    valid: bool | None
    problems: list[Violation]
    problem_count: int
    fleet: Fleet
    spacing: Spacing
    size: Size | None
    alternatives: list[Alternative]
    passes_with: list[str] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "passes_with", list(map(str, self.alternatives)))

    def __bool__(self) -> bool:
        return bool(self.valid)


def validate(
    board: BoardRows | ShipList,
    fleet: FleetSpec | None = None,
    *,
    puzzle: Puzzle | None = None,
    spacing: Spacing | str | None = None,
    shapes: Mapping[Cell, HintKind | str] | None = None,
    ships: ShipList | None = None,
    size: SizeSpec | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> Validation:
    """Check a grid, or a list of ships, against `fleet` (5,4,3,3,2 by default, or "any") or else against `puzzle`.

    `spacing` defaults to the puzzle's, or to apart. Without `size` or `puzzle`, a board may have any size.
    `shapes` holds the shape letters that the board was written with, and `ships` says how it is cut into ships: a
    board from `load_board` brings its own. Only a grid under `touching` needs a search, unless it is cut.
    """
    deadline = Deadline(time_limit, stop)
    if isinstance(board, Board):
        shapes, ships = shapes or board.shapes, ships or board.ships
    rules, wanted = _rules(fleet, puzzle, spacing, size)
    chart, listed, problems = _read(board, ships, wanted)
    result = partial(Validation, fleet=rules.fleet, spacing=rules.spacing, size=wanted, alternatives=[])
    if wanted not in (None, (chart.height, chart.width)):
        return result(False, problems, len(problems))
    if shapes:
        rules = rules._replace(
            letters={(int(row), int(col)): choose(HintKind, kind) for (row, col), kind in shapes.items()}
        )
        if any(not (0 <= row < chart.height and 0 <= col < chart.width) for row, col in shapes):
            raise InputError("a shape letter lies outside the board")
    check = partial(_violations, chart, listed, deadline)
    number = outside = len(problems)
    try:
        for found in check(rules):
            number += found if isinstance(found, int) else 1
            if isinstance(found, Violation) and len(problems) < MOST_LISTED:
                problems.append(found)
    except OutOfTime:
        return result(False if number else None, problems, number)
    if not number or outside:
        return result(not number, problems[:MOST_LISTED], number)
    own_fleet = None if puzzle is not None else _own_fleet(chart, listed, rules)
    return result(False, problems, number, alternatives=_alternatives(rules, problems, own_fleet, check))


def _rules(
    fleet: FleetSpec | None, puzzle: Puzzle | None, spacing: Spacing | str | None, size: SizeSpec | None
) -> tuple[Rules, Size | None]:
    if isinstance(fleet, Puzzle):
        raise InputError("the second argument is a fleet: call validate(board, puzzle=puzzle)")
    if puzzle is None:
        rules, wanted = Rules(fleet_of(fleet), Spacing.APART), None if size is None else parse_size(size)
    elif fleet is None and size is None:
        require_puzzle(puzzle)
        rules, wanted = rules_of(puzzle), (puzzle.height, puzzle.width)
    else:
        raise InputError("a puzzle has its own fleet and size: give either the puzzle or those")
    return rules if spacing is None else rules._replace(spacing=choose(Spacing, spacing)), wanted


def fleet_of(fleet: FleetSpec | None) -> Fleet:
    """A finished board may be far larger than a puzzle, so its fleet may be too."""
    return parse_fleet_or_any("hasbro" if fleet is None else fleet, MAX_LISTED_CELLS)


def _read(
    board: BoardRows | ShipList, cut: ShipList | None, size: Size | None
) -> tuple[Chart, list[Placement] | None, list[Violation]]:
    """The chart, the ships if they are listed, and whatever does not fit the size."""
    items = list(items_of(board))
    if isinstance(items[0], Placement | Mapping) if items else size:
        ships = parse_ships(items)
        height, width = size or (max(1, *ends) for ends in zip(*(ship.far_corner for ship in ships), strict=True))
        grid, outside = draw(ships, height, width)
        return Chart(grid), ships, [outside_violation(ship, height, width) for ship in outside]
    chart = Chart(list(clean_rows(items)))
    if size and size != (chart.height, chart.width):
        text = f"The board is {chart.height}x{chart.width}, but it should be {size[0]}x{size[1]} (rows x columns)."
        return chart, None, [Violation("size", text, [])]
    if cut is None:
        return chart, None, []
    ships = parse_ships(cut)
    if draw(ships, chart.height, chart.width) != (chart.rows, []):
        raise InputError("the ships do not draw the grid that they come with")
    return chart, ships, []


def _violations(
    chart: Chart, ships: list[Placement] | None, deadline: Deadline, rules: Rules, steps: int | None = None
) -> Violations:
    if ships is not None:
        return ship_violations(chart, ships, rules)
    if rules.spacing is Spacing.TOUCHING:
        return touching_violations(chart, rules, deadline, steps)
    return ship_violations(chart, _joined(chart), rules) if rules.has_bent_ships else grid_violations(chart, rules)


def _joined(chart: Chart) -> list[Placement]:
    return [placement_on(chart.cells(group)) for group in chart.shapes_around(chart.bits)]


def _own_fleet(chart: Chart, ships: list[Placement] | None, rules: Rules) -> Fleet | None:
    if ships is None and not chart.bends():
        lengths = ship_lengths(chart)
        return "any" if len(lengths) > _LONGEST_FLEET_SPELT_OUT else lengths or None
    ships = ships or (_joined(chart) if rules.has_bent_ships else [])
    if len(ships) > _LONGEST_FLEET_SPELT_OUT or any(ship.length > MAX_SHAPE_CELLS for ship in ships):
        return "any"
    return parse_fleet([ship.ship for ship in ships]) or None


def _alternatives(
    rules: Rules, problems: list[Violation], own_fleet: Fleet | None, check: Callable[[Rules, int], Violations]
) -> list[Alternative]:
    """The strictest spacing that passes the board with the fleet asked for, and with the fleet that it has."""

    def passes(fleet: Fleet, spacing: Spacing) -> bool:
        # `corners` drops one rule and changes no other, so any other problem would only be worked out again.
        if fleet is rules.fleet and spacing is Spacing.CORNERS and any(each.rule != "spacing" for each in problems):
            return False
        with suppress(OutOfTime):
            return next(check(rules._replace(fleet=fleet, spacing=spacing), _SUGGESTION_STEPS), None) is None
        return False

    given, *looser = list(Spacing)[list(Spacing).index(rules.spacing) :]
    alternatives = []
    if spacing := next(filter(partial(passes, rules.fleet), looser), None):
        alternatives.append(Alternative(None, spacing))
    wrong_fleet = any(problem.rule == "fleet" for problem in problems)
    if own_fleet and wrong_fleet and (spacing := next(filter(partial(passes, own_fleet), [given, *looser]), None)):
        alternatives.append(Alternative(own_fleet, None if spacing is given else spacing))
    return alternatives
