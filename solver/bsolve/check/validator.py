"""Checking a finished board against a fleet or a whole puzzle."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from bsolve.check.chart import Chart
from bsolve.check.cutting import touching_problems
from bsolve.check.rows import BoardRows, clean_rows
from bsolve.check.rules import Fleet, Piece, Problem, Rules, grid_problems, rules_of, ship_lengths
from bsolve.check.ships import draw, far_corner, outside_problem, ship_problems
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.fleet import NAMED_FLEETS, FleetSpec, SizeSpec, parse_fleet, parse_size
from bsolve.puzzle.limits import MAX_BOARD_SIDE, MAX_LISTED_CELLS
from bsolve.puzzle.placement import Cell, Placement
from bsolve.puzzle.terms import Direction, HintKind, Spacing, choose

if TYPE_CHECKING:
    from bsolve.puzzle.schema import Puzzle

type Ships = Iterable[Placement | Mapping[str, Any]]
type Size = tuple[int, int]

# A suggestion is a courtesy, and must not turn a quick "no" into a long search.
_SUGGESTION_STEPS = 20_000
_LONGEST_FLEET_SPELT_OUT = 40


@dataclass(frozen=True, slots=True)
class Validation:
    """`valid` is None when time ran out. `fleet`, `spacing` and `size` are what the board was checked against.

    Each of `passes_with` is a way to give the command's options, such as `--spacing corners`, that passes the board.
    """

    valid: bool | None
    problems: list[Problem]
    fleet: Fleet
    spacing: Spacing
    size: Size | None
    passes_with: list[str]


def validate(
    board: BoardRows | Ships,
    fleet: FleetSpec | None = None,
    *,
    puzzle: Puzzle | None = None,
    spacing: Spacing | str | None = None,
    shapes: Mapping[Cell, HintKind] | None = None,
    ships: Ships | None = None,
    size: SizeSpec | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Validation:
    """Check a grid, or a list of ships, against `fleet` (5,4,3,3,2 by default, or "any") or else against `puzzle`.

    `spacing` defaults to the puzzle's, or to apart. `shapes` holds the shape letters that the board was written with.
    Without `size` or `puzzle`, a board may have any size. Only a grid under `touching` needs a search, unless
    `ships` says how it is cut.
    """
    deadline = Deadline(time_limit)
    if puzzle is not None and (fleet is not None or size is not None):
        raise InputError("a puzzle has its own fleet and size: give either the puzzle or those")
    rules = _rules(fleet, puzzle, spacing, shapes or {})
    wanted = (puzzle.height, puzzle.width) if puzzle is not None else None if size is None else parse_size(size)
    chart, listed_ships, problems = _read(board, ships, wanted)
    result = partial(Validation, fleet=rules.fleet, spacing=rules.spacing, size=wanted)
    if wanted not in (None, (chart.height, chart.width)):
        return result(False, problems, passes_with=[])
    if any(not (0 <= row < chart.height and 0 <= col < chart.width) for row, col in shapes or ()):
        raise InputError("a shape letter lies outside the board")

    def check(rules: Rules, steps: int | None = None) -> Iterator[Problem]:
        if listed_ships is not None:
            return ship_problems(chart, listed_ships, rules)
        if rules.spacing == Spacing.TOUCHING:
            return touching_problems(chart, rules, deadline, steps)
        return grid_problems(chart, rules)

    on_the_board = not problems
    try:
        problems.extend(check(rules))
    except OutOfTime:
        return result(False if problems else None, problems, passes_with=[])
    if not problems or not on_the_board:
        return result(not problems, problems, passes_with=[])
    own_fleet = None if puzzle is not None else _own_fleet(chart, listed_ships)
    return result(False, problems, passes_with=_passing_options(rules, problems, own_fleet, check))


def _rules(
    fleet: FleetSpec | None, puzzle: Puzzle | None, spacing: Spacing | str | None, shapes: Mapping[Cell, HintKind]
) -> Rules:
    rules = Rules(fleet_of(fleet), Spacing.APART) if puzzle is None else rules_of(puzzle)
    if spacing is not None:
        rules = rules._replace(spacing=choose(Spacing, spacing))
    if shapes:
        letters: list[Piece] = [(row, col, choose(HintKind, kind), "letter") for (row, col), kind in shapes.items()]
        rules = rules._replace(pieces=[*rules.pieces, *letters])
    return rules


def fleet_of(fleet: FleetSpec | None) -> Fleet:
    """A finished board may be far larger than a puzzle, so its fleet may be too: only the lengths go to the parser."""
    if fleet is None or isinstance(fleet, str):
        return "any" if fleet and fleet.strip().lower() == "any" else parse_fleet("hasbro" if fleet is None else fleet)
    if not isinstance(fleet, Mapping):
        lengths = list(fleet)
        parse_fleet(set(lengths))
    elif all(type(number) is int for number in fleet.values()) and sum(fleet.values()) <= MAX_LISTED_CELLS:
        parse_fleet({str(length): min(number, 1) for length, number in fleet.items()})
        lengths = [int(length) for length, number in fleet.items() for _ in range(number)]
    else:
        return parse_fleet(fleet)
    return sorted(lengths, reverse=True)


def _read(
    board: BoardRows | Ships, cut: Ships | None, size: Size | None
) -> tuple[Chart, list[Placement] | None, list[Problem]]:
    """The chart, the ships if they are listed, and whatever does not fit the size."""
    items: list[Any] = board.split() if isinstance(board, str) else list(board)
    if isinstance(items[0], Placement | Mapping) if items else size:
        ships = _placements(items)
        height, width = size or (max(1, *ends) for ends in zip(*map(far_corner, ships), strict=True))
        grid, outside = draw(ships, height, width)
        return Chart(grid), ships, [outside_problem(ship, height, width) for ship in outside]
    chart = Chart(list(clean_rows(items)))
    if size and size != (chart.height, chart.width):
        text = f"The board is {chart.height}x{chart.width}, but it should be {size[0]}x{size[1]} (rows x columns)."
        return chart, None, [Problem("size", text, [])]
    if cut is None:
        return chart, None, []
    ships = _placements(cut)
    if draw(ships, chart.height, chart.width) != (chart.rows, []):
        raise InputError("the ships do not draw the grid that they come with")
    return chart, ships, []


def _placements(items: Iterable[object]) -> list[Placement]:
    ships = [_placement(item, number) for number, item in enumerate(items, 1)]
    if sum(ship.length for ship in ships) > MAX_LISTED_CELLS:
        raise InputError(f"the ships have more than {MAX_LISTED_CELLS:,} cells, which is the limit for a list")
    return ships


def _placement(item: object, number: int) -> Placement:
    if isinstance(item, Placement):
        row, col, length, direction = item.row, item.col, item.length, item.direction
    elif isinstance(item, Mapping) and item.keys() >= {"row", "col", "length"}:
        row, col, length = item["row"], item["col"], item["length"]
        direction = item.get("direction", Direction.HORIZONTAL if length == 1 else None)
    else:
        raise InputError(f"ship {number} needs a row, a col, a length and a direction")
    if not type(row) is type(col) is type(length) is int or length < 1:
        raise InputError(f"ship {number} needs whole numbers for its row and col, and a length of 1 or more")
    if direction not in tuple(Direction):
        raise InputError(f"ship {number} needs a direction: horizontal or vertical")
    ship = Placement(row, col, length, Direction(direction))
    if max(length, *far_corner(ship)) > MAX_BOARD_SIDE:
        raise InputError(f"ship {number} is past the limit of {MAX_BOARD_SIDE:,} cells a side")
    return ship


def _own_fleet(chart: Chart, ships: list[Placement] | None) -> Fleet | None:
    if ships is not None:
        lengths = sorted((ship.length for ship in ships), reverse=True)
    else:
        lengths = [] if chart.bends() else ship_lengths(chart)
    return "any" if len(lengths) > _LONGEST_FLEET_SPELT_OUT else lengths or None


def _passing_options(
    rules: Rules, problems: list[Problem], own_fleet: Fleet | None, check: Callable[[Rules, int], Iterator[Problem]]
) -> list[str]:
    """The strictest spacing that passes the board with the fleet asked for, and with the fleet that it has."""

    def passes(fleet: Fleet, spacing: Spacing) -> bool:
        # `corners` drops one rule and changes no other, so any other problem would only be worked out again.
        if fleet is rules.fleet and spacing == Spacing.CORNERS and any(each.rule != "spacing" for each in problems):
            return False
        with suppress(OutOfTime):
            return next(check(rules._replace(fleet=fleet, spacing=spacing), _SUGGESTION_STEPS), None) is None
        return False

    given, *looser = list(Spacing)[list(Spacing).index(rules.spacing) :]
    options = []
    if spacing := next(filter(partial(passes, rules.fleet), looser), None):
        options.append(f"--spacing {spacing}")
    wrong_fleet = any(problem.rule == "fleet" for problem in problems)
    if own_fleet and wrong_fleet and (spacing := next(filter(partial(passes, own_fleet), [given, *looser]), None)):
        options.append(f"--fleet {_fleet_option(own_fleet)}{'' if spacing == given else f' --spacing {spacing}'}")
    return options


def _fleet_option(fleet: Fleet) -> str:
    """The fleet as `--fleet` takes it."""
    names = {lengths: name for name, lengths in NAMED_FLEETS.items()}
    return fleet if fleet == "any" else names.get(tuple(fleet)) or ",".join(map(str, fleet))
