"""Telling whether a solution has come up before, however it is turned."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import and_

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import Position
from bsolve.check.validator import validate
from bsolve.generation.hints import pieces_in
from bsolve.puzzle.grid import Grid, symmetries
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Spacing

# A board's height and width, and the cells of each line that has a plain count.
type _Shown = tuple[int, int, tuple[int, ...]]


class Repeats:
    """Excluded puzzles are not solved: a grid is tested against those whose clues it seems to meet."""

    def __init__(self, exclude: Iterable[Puzzle | Sequence[str]]) -> None:
        self._seen: set[str] = set()
        # By the lines that they show, and then by the counts of those.
        self._puzzles: dict[_Shown, dict[tuple[int, ...], list[tuple[Puzzle, Position]]]] = {}
        self.known = 0
        for item in exclude:
            self.known += 1
            if isinstance(item, Puzzle):
                position = Position.of(item)
                shown = item.height, item.width, tuple(line.mask for line in position.lines)
                counts = tuple(line.count for line in position.lines)
                self._puzzles.setdefault(shown, defaultdict(list))[counts].append((item, position))
            else:
                self._seen.add(_key(item))

    def admit(self, grid: Grid) -> bool:
        """Records the grid, and says whether it is new."""
        if (key := _key(grid)) in self._seen:
            return False
        self._seen.add(key)
        self.known += 1
        return not self._solves_excluded(grid)

    def is_excluded(self, grid: Grid) -> bool:
        return _key(grid) in self._seen or self._solves_excluded(grid)

    def _solves_excluded(self, grid: Grid) -> bool:
        for turned in symmetries(grid) if self._puzzles else ():
            frame = frame_of(len(turned), len(turned[0]))
            ship = frame.read(turned)
            for (height, width, lines), by_counts in self._puzzles.items():
                if (height, width) == (frame.height, frame.width):
                    for puzzle, position in by_counts.get(tuple((ship & line).bit_count() for line in lines), ()):
                        if _may_solve(position, ship) and validate(turned, puzzle=puzzle).valid is not False:
                            return True
        return False


def _key(grid: Sequence[str]) -> str:
    return min(map("/".join, symmetries(grid)))


def _may_solve(position: Position, ship: int) -> bool:
    """A quick test for the variants, which may have no plain count to sort them by."""
    if ship & position.water or any(each.total(ship) != each.count for each in position.sums):
        return False
    if not position.outlines or position.spacing is Spacing.TOUCHING:
        return True
    return not any(map(and_, pieces_in(position.frame, ship), position.unlike(), strict=True))
