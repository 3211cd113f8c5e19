"""The mistakes that setters make, each as the change that would undo it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, product

from bsolve.diagnosis.probing import edited
from bsolve.puzzle.clues import Citation, ClueKind, without
from bsolve.puzzle.fleet import sizes_of
from bsolve.puzzle.grid import shapes_of
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.words import PIECE_NAMES, cell_name, hint_name, line_name, listed

# Costs only order the changes: the likelier the mistake, the lower.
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
_EACH_UNIT_OFF = 0.001


@dataclass(frozen=True, slots=True)
class Change:
    cost: float
    text: str
    puzzle: Puzzle


def changes_to(puzzle: Puzzle, clue: Citation) -> Iterator[Change]:
    """What else this one count or hint might have been meant to be, or the fleet with one ship put right."""
    if clue.index is None:
        yield from _one_ship_changes(puzzle)
    elif isinstance(clue.hint, Hint):
        yield from _hint_changes(puzzle, clue.index, clue.hint)
    else:
        is_row = clue.kind == ClueKind.ROW
        counts, room = (puzzle.rows, puzzle.width) if is_row else (puzzle.cols, puzzle.height)
        for count in range(room + 1):
            if count != clue.count:
                changed = _with_counts(puzzle, is_row, _replaced(counts, clue.index, count))
                cost = MISTYPED + _EACH_UNIT_OFF * abs(count - min(clue.count or 0, room))
                yield Change(cost, _count_text(is_row, clue.index, clue.count, count), changed)


def dropping(puzzle: Puzzle, clue: Citation) -> Change:
    if clue.kind == ClueKind.FLEET:
        return Change(FLEET_DROPPED, 'drop the fleet, making it "any"', without(puzzle, [clue]))
    return Change(DROPPED, f"{'drop' if clue.hint else 'hide'} {clue.text}", without(puzzle, [clue]))


def swaps(puzzle: Puzzle, conflict: list[Citation], *, neighbours: bool) -> Iterator[Change]:
    """Two rows' or two columns' counts exchanged. To end the conflict, one of them must be in it."""
    for kind, counts in ((ClueKind.ROW, puzzle.rows), (ClueKind.COL, puzzle.cols)):
        suspects = {clue.index for clue in conflict if clue.kind == kind}
        is_row = kind == ClueKind.ROW
        for first, second in combinations(range(len(counts)), 2):
            if counts[first] != counts[second] and suspects & {first, second} and (second - first == 1) == neighbours:
                swapped = _replaced(_replaced(counts, first, counts[second]), second, counts[first])
                cost = NEIGHBOURS_SWAPPED if neighbours else SWAPPED + _EACH_UNIT_OFF * (second - first)
                text = f"swap the counts of {line_name(is_row, first)} and {line_name(is_row, second)}"
                yield Change(cost, text, _with_counts(puzzle, is_row, swapped))


def misreadings(puzzle: Puzzle) -> Iterator[Change]:
    """One misunderstanding of the file format, which spoils many clues at once."""
    yield Change(MISREAD, "reverse the order of the row counts", edited(puzzle, rows=puzzle.rows[::-1]))
    yield Change(MISREAD, "reverse the order of the column counts", edited(puzzle, cols=puzzle.cols[::-1]))
    if all(hint.row < puzzle.width and hint.col < puzzle.height for hint in puzzle.hints):
        exchanged = edited(puzzle, rows=puzzle.cols, cols=puzzle.rows)
        yield Change(MISREAD, "exchange the row counts with the column counts", exchanged)
        hints = [Hint(row=hint.col, col=hint.row, kind=hint.kind) for hint in puzzle.hints]
        yield Change(MISREAD, "exchange each hint's row with its column", edited(puzzle, hints=hints))
    if all(hint.row and hint.col for hint in puzzle.hints):
        hints = [Hint(row=hint.row - 1, col=hint.col - 1, kind=hint.kind) for hint in puzzle.hints]
        text = "move every hint one cell up and to the left (positions in JSON count from 0)"
        yield Change(MISREAD, text, edited(puzzle, hints=hints))


def two_ship_changes(puzzle: Puzzle) -> Iterator[Change]:
    """Fleets of as many cells: a ship split, two joined, or a cell moved from one to another."""
    if puzzle.fleet == "any":
        return
    fleet = Counter(sizes_of(puzzle.fleet))
    for length in fleet:
        for part in range(1, min(length // 2, max(puzzle.height, puzzle.width)) + 1):
            yield _fleet_change(puzzle, TWO_WRONG_SHIPS, [length], [length - part, part])
    for longer, shorter in combinations_with_replacement(fleet, 2):
        if longer != shorter or fleet[longer] > 1:
            options = {(longer + shorter, 0), (longer + 1, shorter - 1)}
            if longer - shorter > 1:
                options.add((longer - 1, shorter + 1))
            for lengths in sorted(options):
                yield _fleet_change(puzzle, TWO_WRONG_SHIPS, [longer, shorter], list(filter(None, lengths)))


def fitted_to(puzzle: Puzzle, ships: list[Placement]) -> Change:
    """Rewrites each clue that is false of the layout."""
    shapes = shapes_of(ships)
    texts: list[str] = []
    for is_row, counts in ((True, puzzle.rows), (False, puzzle.cols)):
        held = Counter(row if is_row else col for row, col in shapes)
        true = [None if count is None else held[index] for index, count in enumerate(counts)]
        pairs = enumerate(zip(counts, true, strict=True))
        texts += [_count_text(is_row, index, old, new) for index, (old, new) in pairs if old != new]
        puzzle = _with_counts(puzzle, is_row, true)
    for index, hint in enumerate(puzzle.hints):
        kind = shapes.get((hint.row, hint.col), HintKind.WATER)
        if kind != hint.kind and (hint.kind != HintKind.SHIP or kind == HintKind.WATER):
            change = _kind_change(puzzle, index, kind)
            puzzle = change.puzzle
            texts.append(change.text)
    if puzzle.fleet != "any" and (old := Counter(sizes_of(puzzle.fleet))) != (
        new := Counter(ship.length for ship in ships)
    ):
        change = _fleet_change(puzzle, SEVERAL, list((old - new).elements()), list((new - old).elements()))
        puzzle = change.puzzle
        texts.append(change.text)
    return Change(SEVERAL, "; ".join(texts), puzzle)


def _replaced[Item](items: Sequence[Item], index: int, item: Item) -> list[Item]:
    return [*items[:index], item, *items[index + 1 :]]


def _with_counts(puzzle: Puzzle, is_row: bool, counts: list[int | None]) -> Puzzle:
    return edited(puzzle, rows=counts) if is_row else edited(puzzle, cols=counts)


def _count_text(is_row: bool, index: int, old: int | None, new: int | None) -> str:
    return f"change the count of {line_name(is_row, index)} from {old} to {new}"


def _kind_change(puzzle: Puzzle, index: int, kind: HintKind) -> Change:
    old = puzzle.hints[index]
    hints = _replaced(puzzle.hints, index, Hint(row=old.row, col=old.col, kind=kind))
    piece = PIECE_NAMES[kind] if kind == HintKind.WATER else f"a {PIECE_NAMES[kind]}"
    text = f"change {hint_name(old.row, old.col, old.kind)} to {piece}"
    cost = VAGUER if kind == HintKind.SHIP else WATER_FOR_SHIP if HintKind.WATER in (kind, old.kind) else MISTYPED
    return Change(cost, text, edited(puzzle, hints=hints))


def _hint_changes(puzzle: Puzzle, index: int, hint: Hint) -> Iterator[Change]:
    yield from (_kind_change(puzzle, index, kind) for kind in HintKind if kind != hint.kind)
    taken = {(other.row, other.col) for other in puzzle.hints}
    around = product(range(hint.row - 1, hint.row + 2), range(hint.col - 1, hint.col + 2))
    for row, col in dict.fromkeys([*around, (hint.col, hint.row)]):
        if 0 <= row < puzzle.height and 0 <= col < puzzle.width and (row, col) not in taken:
            hints = _replaced(puzzle.hints, index, Hint(row=row, col=col, kind=hint.kind))
            cost = MOVED if abs(row - hint.row) + abs(col - hint.col) == 1 else MOVED_FAR
            text = f"move {hint_name(hint.row, hint.col, hint.kind)} to {cell_name(row, col)}"
            yield Change(cost, text, edited(puzzle, hints=hints))


def _one_ship_changes(puzzle: Puzzle) -> Iterator[Change]:
    if puzzle.fleet == "any":
        return
    for old, new in product([0, *dict.fromkeys(sizes_of(puzzle.fleet))], range(max(puzzle.height, puzzle.width) + 1)):
        if old != new:
            # A list of lengths more often loses or repeats an entry than has a wrong one.
            cost = WRONG_SHIP + (_EACH_UNIT_OFF if old and new else 0)
            yield _fleet_change(puzzle, cost, [old] if old else [], [new] if new else [])


def _fleet_change(puzzle: Puzzle, cost: float, removed: list[int], added: list[int]) -> Change:
    def ships(lengths: Iterable[int]) -> str:
        words = [str(length) for length in sorted(lengths, reverse=True)]
        return f"a ship of length {words[0]}" if len(words) == 1 else f"ships of lengths {listed(words)}"

    if removed and added:
        text = f"in the fleet, replace {ships(removed)} with {ships(added)}"
    else:
        text = f"add {ships(added)} to the fleet" if added else f"take {ships(removed)} out of the fleet"
    kept = Counter([] if puzzle.fleet == "any" else sizes_of(puzzle.fleet)) - Counter(removed)
    return Change(cost, text, edited(puzzle, fleet=sorted([*kept.elements(), *added], reverse=True)))
