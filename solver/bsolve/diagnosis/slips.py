"""The mistakes that setters make in counts, hints and other clues, each as the change that would undo it.

Whatever goes through a puzzle's clues matches on their kind to the end, so a new kind fails the type check.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, assert_never

from bsolve.puzzle.clues import CLUE_KEYS, CellSum, Citation, Clue, ClueKind, LineCount, without
from bsolve.puzzle.fleet import sizes_of
from bsolve.puzzle.limits import MAX_WEIGHT
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.schema import Hint, Outline, Puzzle
from bsolve.puzzle.terms import PIECES, STRAIGHT_PIECES, HintKind, Variant
from bsolve.puzzle.words import PIECE_NAMES, cell_name, line_name

# Costs only order the changes: the likelier the mistake, the lower.
TELLING_MISREAD = -2.0
COMMON_MISREAD = 0.4
MISTYPED = 1.0
MOVED = 1.1
WATER_FOR_SHIP = 1.15
MOVED_FAR = 1.3
VAGUER = 1.5
WRONG_SHIP = 1.5
NEIGHBOURS_SWAPPED = 1.6
DROPPED = 1.9
SWAPPED = 2.0
TWO_WRONG_SHIPS = 2.5
MISREAD = 2.6
SEVERAL = 3.0
FLEET_DROPPED = 6.0
NUDGE = 0.001

# A sum of weights has too many values to try, so those further off than this are read from layouts.
_FURTHEST_TRIED = 30
_OPPOSITES = [
    (HintKind.LEFT, HintKind.RIGHT),
    (HintKind.TOP, HintKind.BOTTOM),
    (HintKind.TOP_LEFT, HintKind.BOTTOM_RIGHT),
    (HintKind.TOP_RIGHT, HintKind.BOTTOM_LEFT),
]
_TURNED = dict(_OPPOSITES) | {second: first for first, second in _OPPOSITES}

# The piece at each ship cell of a layout.
type Pieces = Mapping[Cell, HintKind]


@dataclass(frozen=True, slots=True)
class Change:
    cost: float
    text: str
    puzzle: Puzzle


def edited(puzzle: Puzzle, **changes: object) -> Puzzle:
    return puzzle.model_copy(update=changes)


def rewritten(puzzle: Puzzle, edits: Mapping[Citation, Mapping[str, Any]]) -> Puzzle:
    """With new values for some fields of each of these clues."""
    lists = {key: list(getattr(puzzle, key)) for key in {CLUE_KEYS[clue.kind] for clue in edits}}
    for clue, fields in edits.items():
        entries, index = lists[CLUE_KEYS[clue.kind]], clue.index or 0
        entries[index] = fields["count"] if is_count(clue) else entries[index].model_copy(update=fields)
    return edited(puzzle, **lists)


def is_count(clue: Citation) -> bool:
    return clue.kind in (ClueKind.ROW, ClueKind.COL)


def given_by_totals(puzzle: Puzzle, clue: Citation) -> int | None:
    """A row's or column's count is the total less the others on its side, if all those are known."""
    own, other = (puzzle.rows, puzzle.cols) if clue.kind is ClueKind.ROW else (puzzle.cols, puzzle.rows)
    by_fleet = puzzle.fleet != "any" and not puzzle.weights
    if not is_count(clue) or None in own or (None in other and not by_fleet):
        return None
    total = sum(sizes_of(puzzle.fleet) if puzzle.fleet != "any" and by_fleet else filter(None, other))
    return total - sum(filter(None, own)) + (clue.count or 0)


def weights_of(clue: LineCount | CellSum, puzzle: Puzzle) -> dict[Cell, int]:
    if isinstance(clue, CellSum):
        return clue.weights
    line = product([clue.index], range(puzzle.width)) if clue.is_row else product(range(puzzle.height), [clue.index])
    return dict.fromkeys(line, 1)


def total_under(clue: LineCount | CellSum, cells: Collection[Cell], puzzle: Puzzle) -> int:
    """What the clue's number would be, with these ship cells."""
    return sum(weight for cell, weight in weights_of(clue, puzzle).items() if cell in cells)


def changes_to(puzzle: Puzzle, cited: Citation, clue: Clue, layouts: Sequence[Pieces]) -> Iterator[Change]:
    """What else one clue might have been meant to be. `layouts` are some that meet all the others."""
    match clue:
        case LineCount() | CellSum():
            for number in _other_numbers(puzzle, cited, clue, layouts):
                cost = MISTYPED + NUDGE * min(abs(number - clue.count), _FURTHEST_TRIED)
                yield Change(cost, recounting(clue, number), rewritten(puzzle, {cited: {"count": number}}))
        case Hint() | Outline():
            pieces = PIECES if Variant.SHAPES in puzzle.variants else STRAIGHT_PIECES
            for kind in (*pieces, HintKind.WATER, HintKind.SHIP) if isinstance(clue, Hint) else pieces:
                water = HintKind.WATER in (kind, clue.kind)
                cost = VAGUER if kind is HintKind.SHIP else WATER_FOR_SHIP if water else MISTYPED
                yield Change(cost, redrawing(cited, kind), rewritten(puzzle, {cited: {"kind": kind}}))
        case _:
            assert_never(clue)
    if _has_own_cell(cited.kind):
        yield from _moves(puzzle, cited)


def recounting(clue: LineCount | CellSum, number: int) -> str:
    subject = clue.subject if isinstance(clue, CellSum) else line_name(clue.is_row, clue.index)
    return f"change the count of {subject} from {clue.count} to {number}"


def redrawing(clue: Citation, kind: HintKind) -> str:
    return f"change {clue.text} to {'' if kind is HintKind.WATER else 'a '}{PIECE_NAMES[kind]}"


def dropping(puzzle: Puzzle, clue: Citation) -> Change:
    if clue.kind is ClueKind.FLEET:
        return Change(FLEET_DROPPED, 'drop the fleet, making it "any"', without(puzzle, [clue]))
    return Change(DROPPED, f"{'hide' if is_count(clue) else 'drop'} {clue.text}", without(puzzle, [clue]))


def reweighing(puzzle: Puzzle, row: int, col: int, cells: Collection[Cell]) -> Iterator[Change]:
    """The weight for one ship cell that would put its row and its column right, if there is one."""
    if not (weights := puzzle.weights) or (row, col) not in cells:
        return
    across = sum(weight for index, weight in enumerate(weights[row]) if (row, index) in cells)
    down = sum(line[col] for index, line in enumerate(weights) if (index, col) in cells)
    gaps = {count - held for count, held in ((puzzle.rows[row], across), (puzzle.cols[col], down)) if count is not None}
    if len(gaps) == 1 and 0 <= (new := weights[row][col] + gaps.pop()) <= MAX_WEIGHT:
        table = list(map(list, weights))
        table[row][col] = new
        text = f"change the weight of {cell_name(row, col)} from {weights[row][col]} to {new}"
        yield Change(MISTYPED + NUDGE * _FURTHEST_TRIED, text, edited(puzzle, weights=table))


def swaps(puzzle: Puzzle, conflict: list[Citation], *, neighbours: bool) -> Iterator[Change]:
    """Two rows' or two columns' counts exchanged. To end the conflict, one of them must be in it."""
    for kind, counts in ((ClueKind.ROW, puzzle.rows), (ClueKind.COL, puzzle.cols)):
        suspects = {clue.index for clue in conflict if clue.kind is kind}
        for first, second in combinations(range(len(counts)), 2):
            if counts[first] != counts[second] and suspects & {first, second} and (second - first == 1) == neighbours:
                swapped = list(counts)
                swapped[first], swapped[second] = counts[second], counts[first]
                cost = NEIGHBOURS_SWAPPED if neighbours else SWAPPED + NUDGE * (second - first)
                lines = " and ".join(line_name(kind is ClueKind.ROW, index) for index in (first, second))
                yield Change(cost, f"swap the counts of {lines}", edited(puzzle, **{CLUE_KEYS[kind]: swapped}))


def ends_turned(puzzle: Puzzle, clues: list[Citation]) -> Iterator[Change]:
    """Some sources name an end, and perhaps a corner, by the way that its ship goes on."""
    for what, kinds in (("end", STRAIGHT_PIECES), ("end and corner", PIECES)):
        turned = {kind: _TURNED[kind] for kind in kinds if kind in _TURNED}
        edits = {clue: {"kind": turned[clue.hint.kind]} for clue in clues if clue.hint and clue.hint.kind in turned}
        if len(edits) > 1:
            text = f'turn every {what} round, since "left" means the leftmost cell of a ship'
            yield Change(TELLING_MISREAD, text, rewritten(puzzle, edits))
        elif edits:
            [(clue, fields)] = edits.items()
            yield Change(COMMON_MISREAD, redrawing(clue, fields["kind"]), rewritten(puzzle, edits))


def misreadings(puzzle: Puzzle, clues: list[Citation], *, keep_size: bool) -> Iterator[Change]:
    """One misunderstanding of the file format, which spoils many clues at once."""
    yield Change(MISREAD, "reverse the order of the row counts", edited(puzzle, rows=puzzle.rows[::-1]))
    yield Change(MISREAD, "reverse the order of the column counts", edited(puzzle, cols=puzzle.cols[::-1]))
    what = "clue" if any(clue.kind is not ClueKind.HINT and not is_count(clue) for clue in clues) else "hint"
    # Each of these is refused if it would put a clue off the board.
    if not keep_size or puzzle.height == puzzle.width:
        with suppress(ValueError):
            exchanged = edited(puzzle, rows=puzzle.cols, cols=puzzle.rows)
            yield Change(MISREAD, "exchange the row counts with the column counts", exchanged)
    with suppress(ValueError):
        yield Change(
            MISREAD,
            f"exchange each {what}'s row with its column",
            _all_moved(puzzle, clues, lambda row, col: (col, row)),
        )
    with suppress(ValueError):
        text = f"move every {what} one cell up and to the left (positions in JSON count from 0)"
        yield Change(MISREAD, text, _all_moved(puzzle, clues, lambda row, col: (row - 1, col - 1)))


def _has_own_cell(kind: ClueKind) -> bool:
    match kind:
        case ClueKind.HINT | ClueKind.OUTLINE | ClueKind.MINESWEEPER | ClueKind.LIGHTHOUSE:
            return True
        case ClueKind.ROW | ClueKind.COL | ClueKind.REGION | ClueKind.FLEET | ClueKind.RULE:
            return False
        case _:
            assert_never(kind)


def cells_of(puzzle: Puzzle, clue: Citation) -> Sequence[Cell]:
    """Where the clue is drawn on the board."""
    if clue.kind is ClueKind.REGION:
        return puzzle.regions[clue.index or 0].cells
    if not _has_own_cell(clue.kind):
        return []
    entry = getattr(puzzle, CLUE_KEYS[clue.kind])[clue.index]
    return [(entry.row, entry.col)]


def _other_numbers(puzzle: Puzzle, cited: Citation, clue: LineCount | CellSum, layouts: Sequence[Pieces]) -> list[int]:
    if (given := given_by_totals(puzzle, cited)) is not None:
        return [given] if given >= 0 else []
    room = sum(weights_of(clue, puzzle).values())
    middle = min(clue.count, room)
    near = range(max(0, middle - _FURTHEST_TRIED), min(room, middle + _FURTHEST_TRIED) + 1)
    seen = [total_under(clue, layout, puzzle) for layout in layouts]
    return list(dict.fromkeys([*seen, *sorted(near, key=lambda number: abs(number - middle))]))


def _moves(puzzle: Puzzle, clue: Citation) -> Iterator[Change]:
    [(own_row, own_col)] = cells_of(puzzle, clue)
    taken = {(other.row, other.col) for other in getattr(puzzle, CLUE_KEYS[clue.kind])}
    around = product(range(own_row - 1, own_row + 2), range(own_col - 1, own_col + 2))
    for row, col in dict.fromkeys([*around, (own_col, own_row)]):
        if 0 <= row < puzzle.height and 0 <= col < puzzle.width and (row, col) not in taken:
            cost = MOVED if abs(row - own_row) + abs(col - own_col) == 1 else MOVED_FAR
            moved = rewritten(puzzle, {clue: {"row": row, "col": col}})
            yield Change(cost, f"move {clue.text} to {cell_name(row, col)}", moved)


def _all_moved(puzzle: Puzzle, clues: list[Citation], move: Callable[[int, int], Cell]) -> Puzzle:
    edits: dict[Citation, dict[str, Any]] = {}
    for clue in clues:
        if cells := [move(*cell) for cell in cells_of(puzzle, clue)]:
            edits[clue] = {"row": cells[0][0], "col": cells[0][1]} if _has_own_cell(clue.kind) else {"cells": cells}
    return rewritten(puzzle, edits)
