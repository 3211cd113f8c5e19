"""A puzzle's clues as scripts/puzzle.js reads them. A cell is one number, row * width + column."""

from collections import defaultdict
from typing import Any, assert_never

from bsolve.puzzle.clues import CLUE_KEYS, CellSum, ClueKind, LineCount, clues_of
from bsolve.puzzle.schema import Hint, Outline, Puzzle
from bsolve.puzzle.shapes import Shape, size_of, standard
from bsolve.puzzle.terms import HintKind


def page_clues(puzzle: Puzzle) -> dict[str, Any]:
    """The same for every spelling and order of one puzzle's clues, as saved progress is found by a hash of it.

    So the keys of a classic puzzle, and their order, can never change.
    """
    counts: dict[bool, list[int | None]] = {True: [None] * puzzle.height, False: [None] * puzzle.width}
    hints: dict[int, HintKind] = {}
    variants: defaultdict[str, list[Any]] = defaultdict(list)
    weights: dict[str, list[int]] = {}
    for clue in clues_of(puzzle):
        match clue:
            case LineCount():
                counts[clue.is_row][clue.index] = clue.count
            case CellSum(kind=ClueKind.ROW | ClueKind.COL):
                counts[clue.kind is ClueKind.ROW][clue.index] = clue.count
                weights = weights or {"weights": [weight for row in puzzle.weights or () for weight in row]}
            case CellSum():
                variants[CLUE_KEYS[clue.kind]].append((_place_of(puzzle, clue), clue.count))
            case Hint():
                cell = clue.row * puzzle.width + clue.col
                # A cell may be given both as a ship and with its shape.
                if clue.kind is not HintKind.SHIP or cell not in hints:
                    hints[cell] = clue.kind
            case Outline():
                variants["outlines"].append((clue.row * puzzle.width + clue.col, clue.kind))
            case _:
                assert_never(clue)
    classic = {
        "rows": counts[True],
        "cols": counts[False],
        "fleet": _fleet_of(puzzle),
        "spacing": puzzle.spacing,
        "hints": sorted(hints.items()),
    }
    return classic | weights | {key: sorted(clues) for key, clues in variants.items()}


def turns_of(puzzle: Puzzle) -> dict[Shape, tuple[Shape, ...]]:
    """The ways that each bent ship of the fleet can lie."""
    return {ship: ship.turns for ship in _fleet_of(puzzle) if isinstance(ship, Shape)}


def _fleet_of(puzzle: Puzzle) -> str | list[int | Shape]:
    if puzzle.fleet == "any":
        return puzzle.fleet
    return sorted(map(standard, puzzle.fleet), key=lambda ship: (-size_of(ship), str(ship)))


def _place_of(puzzle: Puzzle, clue: CellSum) -> int | list[int]:
    """A region's cells, or the cell that a number is written in."""
    if clue.kind is ClueKind.REGION:
        return sorted(row * puzzle.width + col for row, col in clue.weights)
    numbers = {ClueKind.MINESWEEPER: puzzle.minesweeper, ClueKind.LIGHTHOUSE: puzzle.lighthouses}
    number = numbers[clue.kind][clue.index]
    return number.row * puzzle.width + number.col
