"""Short ways to write puzzles in tests."""

from bsolve import Puzzle

_TURNED = {"top": "left", "left": "top", "bottom": "right", "right": "bottom"}
_MIRRORED = {"left": "right", "right": "left"}


def make(rows, cols, fleet, *hints, spacing="apart"):
    """Counts are a list, or the number of hidden ones. A hint is (kind, row, col)."""
    rows, cols = ([None] * counts if isinstance(counts, int) else counts for counts in (rows, cols))
    given = [{"row": row, "col": col, "kind": kind} for kind, row, col in hints]
    return Puzzle.model_validate({"rows": rows, "cols": cols, "fleet": fleet, "hints": given, "spacing": spacing})


def counts_only(layout):
    """The puzzle that a layout gives with no hints."""
    rows, cols = ([line.count("X") for line in lines] for lines in (layout.grid, zip(*layout.grid, strict=True)))
    return make(rows, cols, [ship.length for ship in layout.ships])


def with_hints(puzzle, hints):
    return puzzle.model_copy(update={"hints": list(hints)})


def transpose(puzzle):
    hints = [(_TURNED.get(hint.kind, hint.kind), hint.col, hint.row) for hint in puzzle.hints]
    return make(puzzle.cols, puzzle.rows, puzzle.fleet, *hints, spacing=puzzle.spacing)


def mirror(puzzle):
    last = len(puzzle.cols) - 1
    hints = [(_MIRRORED.get(hint.kind, hint.kind), hint.row, last - hint.col) for hint in reversed(puzzle.hints)]
    return make(puzzle.rows, puzzle.cols[::-1], puzzle.fleet, *hints, spacing=puzzle.spacing)


def orientations(puzzle):
    """The eight rotations and reflections."""
    for _ in range(4):
        yield (puzzle := transpose(puzzle))
        yield (puzzle := mirror(puzzle))


def shared_marks(grids):
    """What the grids agree on, with `?` elsewhere."""
    return [
        "".join(marks[0] if len(set(marks)) == 1 else "?" for marks in zip(*rows, strict=True))
        for rows in zip(*grids, strict=True)
    ]


def cells_of(grid, mark):
    return [(row, col) for row, marks in enumerate(grid) for col, found in enumerate(marks) if found == mark]
