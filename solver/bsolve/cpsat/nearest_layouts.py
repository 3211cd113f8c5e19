"""Clues that may be broken: finding the layouts that break the fewest."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from bsolve.bitboard.frame import indices
from bsolve.bitboard.position import Position
from bsolve.cpsat.engine import LEAN, Outcome
from bsolve.cpsat.model import BoardModel, build_model
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.fleet import sizes_of
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import HintKind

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


def nearest_layouts(puzzle: Puzzle, blank: Position, deadline: Deadline) -> Iterator[tuple[list[Placement], bool]]:
    """Layouts of `blank` that break the fewest of the puzzle's clues, each another set of them, and if that is proved.

    `blank` holds no clue, so none prunes a placement. A count, a hint, and a ship too many or too few cost one each.
    """
    shaped = any(hint.kind not in (HintKind.WATER, HintKind.SHIP) for hint in puzzle.hints)
    board = build_model(blank, deadline, every_placement=shaped or puzzle.fleet != "any")
    model = board.model
    total = model.integer(0, puzzle.height * puzzle.width)
    shapes = showing(board)
    costs = [*_soft_counts(board, puzzle, total), *(_soft_hint(board, shapes, hint) for hint in puzzle.hints)]
    if puzzle.fleet != "any":
        costs += _soft_fleet(board, Counter(sizes_of(puzzle.fleet)), total)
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


def _soft_counts(board: BoardModel, puzzle: Puzzle, total: int) -> Iterator[int]:
    """A variable for each count, true if it is broken."""
    model, position, frame = board.model, board.position, board.frame
    for masks, counts in ((frame.rows, puzzle.rows), (frame.columns, puzzle.cols)):
        held = [model.integer(0, mask.bit_count()) for mask in masks]
        # Redundant, but without it the search cannot see that a wrong total must break some count.
        model.sum_between([*held, total], 0, 0, [1] * len(held) + [-1])
        for mask, count, number in zip(masks, counts, held, strict=True):
            cells = [board.cells[index] for index in indices(position.open & mask)]
            known = (position.ship & mask).bit_count()
            model.sum_between([number, *cells], known, known, [1] + [-1] * len(cells))
            if count is not None:
                [broken] = model.booleans(1)
                # Any count too large for its line is as wrong as another, and the engine's numbers are finite.
                wanted = min(count, mask.bit_count() + 1)
                model.sum_between([number], wanted, wanted, only_if=[~broken])
                yield broken


def _soft_hint(board: BoardModel, shapes: dict[Shown, list[int]], hint: Hint) -> int:
    [broken] = board.model.booleans(1)
    index = hint.row * board.frame.stride + hint.col
    if hint.kind not in (HintKind.WATER, HintKind.SHIP):
        board.model.any_of([broken, *shapes[index, hint.kind]])
    elif (cell := board.cells.get(index)) is not None:
        board.model.any_of([broken, cell if hint.kind == HintKind.SHIP else ~cell])
    elif bool(board.position.ship >> index & 1) != (hint.kind == HintKind.SHIP):
        board.model.any_of([broken])
    return broken


def _soft_fleet(board: BoardModel, fleet: Counter[int], total: int) -> list[int]:
    """For each length, variables for the ships too many and the ships too few."""
    model = board.model
    errors: list[int] = []
    weights: list[int] = []
    lengths = sorted({form.size for form, *_ in board.groups})
    for length in lengths:
        ships = board.of_ship(length)
        extra, lacking = model.integer(0, len(ships)), model.integer(0, fleet[length])
        model.sum_between([*ships, extra, lacking], fleet[length], fleet[length], [1] * len(ships) + [-1, 1])
        errors += extra, lacking
        weights += -length, length
    cells = sum(length * fleet[length] for length in lengths)
    model.sum_between([total, *errors], cells, cells, [1, *weights])
    return errors
