"""Telling whether a solution has come up before, however it is turned."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bsolve.check.validator import validate
from bsolve.puzzle.grid import SHIP, Grid, symmetries, transposed
from bsolve.puzzle.schema import Puzzle


class Repeats:
    """Excluded puzzles are not solved: a grid is tested against those whose counts it meets."""

    def __init__(self, exclude: Iterable[Puzzle | Sequence[str]]) -> None:
        self._seen: set[str] = set()
        # For each size and choice of shown lines: the puzzles, by their shown counts.
        self._puzzles: dict[tuple[int, int, tuple[int, ...]], dict[tuple[int | None, ...], list[Puzzle]]] = {}
        self.known = 0
        for item in exclude:
            self.known += 1
            if isinstance(item, Puzzle):
                counts = item.rows + item.cols
                shown = tuple(line for line, count in enumerate(counts) if count is not None)
                by_counts = self._puzzles.setdefault((item.height, item.width, shown), defaultdict(list))
                by_counts[tuple(counts[line] for line in shown)].append(item)
            else:
                self._seen.add(min(map("/".join, symmetries(item))))

    def admit(self, grid: Grid) -> bool:
        """Records the grid, and says whether it is new."""
        turned = list(symmetries(grid))
        key = min(map("/".join, turned))
        if key in self._seen:
            return False
        self._seen.add(key)
        self.known += 1
        return not (self._puzzles and any(map(self._solves_excluded, turned)))

    def _solves_excluded(self, grid: Grid) -> bool:
        counts = [line.count(SHIP) for line in grid + transposed(grid)]
        return any(
            validate(grid, puzzle=puzzle).valid is not False
            for (height, width, shown), by_counts in self._puzzles.items()
            if (height, width) == (len(grid), len(grid[0]))
            for puzzle in by_counts.get(tuple(counts[line] for line in shown), ())
        )
