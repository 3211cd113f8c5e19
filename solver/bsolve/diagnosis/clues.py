"""A puzzle as a list of clues, and the puzzles that are left without some of them."""

from collections.abc import Iterable

from bsolve.diagnosis.results import Clue, ClueKind
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.words import hint_name, line_name

FLEET = Clue(ClueKind.FLEET, None, "the fleet")


def count_clues(puzzle: Puzzle) -> list[Clue]:
    return [
        Clue(kind, index, f"the {count} of {line_name(kind == ClueKind.ROW, index)}", count=count)
        for kind, counts in ((ClueKind.ROW, puzzle.rows), (ClueKind.COL, puzzle.cols))
        for index, count in enumerate(counts)
        if count is not None
    ]


def hint_clues(puzzle: Puzzle) -> list[Clue]:
    return [
        Clue(ClueKind.HINT, index, hint_name(hint.row, hint.col, hint.kind), hint=hint)
        for index, hint in enumerate(puzzle.hints)
    ]


def clues_of(puzzle: Puzzle) -> list[Clue]:
    return count_clues(puzzle) + hint_clues(puzzle) + ([] if puzzle.fleet == "any" else [FLEET])


def edited(puzzle: Puzzle, **changes: object) -> Puzzle:
    return puzzle.model_copy(update=changes)


def without(puzzle: Puzzle, clues: Iterable[Clue]) -> Puzzle:
    """A dropped count is hidden, and a dropped fleet is "any"."""
    gone = {(clue.kind, clue.index) for clue in clues}
    return edited(
        puzzle,
        rows=[None if (ClueKind.ROW, index) in gone else count for index, count in enumerate(puzzle.rows)],
        cols=[None if (ClueKind.COL, index) in gone else count for index, count in enumerate(puzzle.cols)],
        hints=[hint for index, hint in enumerate(puzzle.hints) if (ClueKind.HINT, index) not in gone],
        fleet="any" if (ClueKind.FLEET, None) in gone else puzzle.fleet,
    )
