"""Clues that may be broken: finding the layouts that break the fewest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import assert_never

from bsolve.bitboard.frame import indices
from bsolve.bitboard.position import Position
from bsolve.cpsat.engine import LEAN, Outcome
from bsolve.cpsat.model import BoardModel
from bsolve.puzzle.clues import CellSum, Clue, ClueKind, LineCount, clues_of
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Hint, Outline, Puzzle
from bsolve.puzzle.shapes import Cell, Ship
from bsolve.puzzle.terms import PIECES, HintKind

type Shown = tuple[int, HintKind]

# Few clues are wrong, so proving the cost upwards from cores usually ends first. Plain search supplies a fallback.
_BY_CORES = LEAN | {"optimize_with_core": True}
_FIRST_BUDGET = 0.5
# Sifting equally near layouts is a courtesy, and must not turn a quick answer into a slow one.
_TIE_BUDGET = 0.1


def showing(board: BoardModel) -> dict[Shown, list[int]]:
    """For each cell's bit number and shape, the placements that put that shape there."""
    placements = defaultdict(list)
    for form, starts, variables in board.groups:
        board.deadline.check()
        for offset, shape in zip(form.offsets, form.pieces, strict=True):
            for start, variable in zip(starts, variables, strict=True):
                placements[start + offset, shape].append(variable)
    return placements


def nearest_layouts(
    puzzle: Puzzle, blank: Position, build: Callable[..., BoardModel], deadline: Deadline
) -> Iterator[tuple[list[Placement], bool]]:
    """Layouts of `blank` that break the fewest of the puzzle's clues, each another set of them, and if that is proved.

    `blank` holds no clue, so none prunes a placement. A clue, and a ship too many or too few, cost one each.
    """
    shaped = puzzle.outlines or any(hint.kind in PIECES for hint in puzzle.hints)
    board = build(blank, deadline, every_placement=bool(shaped) or puzzle.fleet != "any")
    model, soft = board.model, _SoftClues(board, puzzle)
    costs = [soft.breaking(clue) for clue in clues_of(puzzle)]
    if puzzle.fleet != "any":
        costs += soft.fleet_errors(Counter(puzzle.fleet))
    model.minimize(costs)
    outcome = _cheapest(board, costs)
    proved = outcome.exhausted
    while values := outcome.values:
        yield board.ships(values), proved
        broken = [cost for cost in costs if values[cost]]
        least = sum(values[cost] for cost in broken)
        model.sum_between(costs, 0, least)
        model.sum_between(broken, -1, least - 1)
        outcome = model.run(deadline, _BY_CORES, budget=_TIE_BUDGET)


def _cheapest(board: BoardModel, costs: list[int]) -> Outcome:
    found, budget = [], _FIRST_BUDGET
    while board.deadline.remaining:
        for settings in (_BY_CORES, LEAN):
            outcome = board.model.run(board.deadline, settings, budget=budget)
            if outcome.exhausted:
                return outcome
            if outcome.values:
                found.append((sum(outcome.values[cost] for cost in costs), outcome))
        budget *= 4
    return min(found, key=lambda pair: pair[0])[1] if found else Outcome(False, None)


class _SoftClues:
    def __init__(self, board: BoardModel, puzzle: Puzzle) -> None:
        self._board, self._model, self._shapes = board, board.model, showing(board)
        frame, model, ship = board.frame, board.model, board.position.ship
        self._cells = {
            divmod(index, frame.stride): board.cells[index]
            if index in board.cells
            else model.copy_of(bool(ship >> index & 1))
            for index in indices(frame.full)
        }
        # The totals are redundant, but without them the search cannot see that a wrong one must break some count.
        self._area, _ = self._sum(dict.fromkeys(self._cells, 1))
        table = puzzle.weights or [[1] * frame.width] * frame.height
        total = self._sum({cell: table[cell[0]][cell[1]] for cell in self._cells})[0] if puzzle.weights else self._area
        self._lines = {}
        for kind, masks in ((ClueKind.ROW, frame.rows), (ClueKind.COL, frame.columns)):
            self._lines[kind] = [
                self._sum({(row, col): table[row][col] for row, col in frame.cells(mask)}) for mask in masks
            ]
            model.sum_between([*(held for held, _ in self._lines[kind]), total], 0, 0, [1] * len(masks) + [-1])

    def breaking(self, clue: Clue) -> int:
        """A variable that is true if the clue is broken."""
        self._board.deadline.check()
        model, [broken] = self._model, self._model.booleans(1)
        match clue:
            case LineCount():
                self._equal(*self._lines[ClueKind.ROW if clue.is_row else ClueKind.COL][clue.index], clue.count, broken)
            case CellSum():
                lines = self._lines.get(clue.kind)
                self._equal(*lines[clue.index] if lines else self._sum(clue.weights), clue.count, broken)
                model.all_of([~self._cells[cell] for cell in clue.water], [~broken])
            case Hint() | Outline():
                cell = self._cells[clue.row, clue.col]
                as_shown = self._shapes[clue.row * self._board.frame.stride + clue.col, clue.kind]
                as_water = [~cell] if isinstance(clue, Outline) or clue.kind is HintKind.WATER else []
                model.any_of([broken, *as_water, *([cell] if clue.kind is HintKind.SHIP else as_shown)])
            case _:
                assert_never(clue)
        return broken

    def fleet_errors(self, fleet: Counter[Ship]) -> list[int]:
        """For each length and shape, variables for the ships too many and the ships too few."""
        model = self._model
        errors: list[int] = []
        weights: list[int] = []
        sizes = {form.ship: form.size for form, *_ in self._board.groups}
        for ship, size in sizes.items():
            placed = self._board.of_ship(ship)
            extra, lacking = model.integer(0, len(placed)), model.integer(0, fleet[ship])
            model.sum_between([*placed, extra, lacking], fleet[ship], fleet[ship], [1] * len(placed) + [-1, 1])
            errors += extra, lacking
            weights += -size, size
        cells = sum(size * fleet[ship] for ship, size in sizes.items())
        model.sum_between([self._area, *errors], cells, cells, [1, *weights])
        return errors

    def _sum(self, weights: dict[Cell, int]) -> tuple[int, int]:
        """A variable for the weights under ships, and the most that it can be."""
        held = self._model.integer(0, most := sum(weights.values()))
        self._model.sum_between([held, *map(self._cells.__getitem__, weights)], 0, 0, [-1, *weights.values()])
        return held, most

    def _equal(self, held: int, most: int, count: int, broken: int) -> None:
        # Any count that is too large is as wrong as another, and the engine's numbers are finite.
        self._model.sum_between([held], min(count, most + 1), min(count, most + 1), only_if=[~broken])
