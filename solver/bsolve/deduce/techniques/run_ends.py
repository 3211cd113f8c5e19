"""Level 2, the plain cases: what the fleet list and the counts say about the ends of a run.

The general techniques in one_ship.py find all of this too, but these are what a player would say.
"""

from collections.abc import Iterable

from bsolve.bitboard.frame import bits
from bsolve.bitboard.position import Line, Position
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import BROKEN, NOTHING, CellTechnique, Marks
from bsolve.puzzle.words import counted


def _run_at(position: Position, cells: int) -> int:
    """The unfinished run through the first of these cells, or 0."""
    return position.frame.spread(cells & -cells, position.ship ^ position.done)


def _ends(position: Position, run: int) -> int:
    """The cells, not known to be water, by which a run could grow."""
    frame = position.frame
    if run & run - 1:
        step = 1 if run & run << 1 else frame.stride
        beyond = run << step | run >> step
    else:
        beyond = frame.sides(run)
    return beyond & position.open


class RunTechnique(CellTechnique):
    level = covered_at = 2
    needs_fleet = needs_straight = True


class Cap(RunTechnique):
    """A run as long as the longest missing ship is complete."""

    name = "cap"

    def apply(self, position: Position, cells: int) -> Marks:
        run = _run_at(position, cells)
        excess = run.bit_count() - max(position.missing, default=0)
        if not run or excess < 0:
            return NOTHING
        return BROKEN if excess else (0, _ends(position, run))

    def reason(self, position: Position, cells: int, settled: int) -> str:
        return f"{phrases.span(position, _run_at(position, cells))} is complete, as no remaining ship is longer"

    def refute(self, position: Position, cells: int) -> str:
        run = _run_at(position, cells)
        if not position.missing:
            return f"{phrases.are(position, run, 'ship')}, but the whole fleet is already placed"
        too_long = f"{phrases.span(position, run)} is {run.bit_count()} long"
        return f"{too_long}, but no remaining ship is longer than {max(position.missing)}"


class MustGrow(RunTechnique):
    """A run whose length is not missing grows, so with one open end it grows there."""

    name = "must grow"

    def apply(self, position: Position, cells: int) -> Marks:
        run = _run_at(position, cells)
        if not run or run.bit_count() in position.missing:
            return NOTHING
        ends = _ends(position, run)
        return NOTHING if ends & ends - 1 else (ends, 0)

    def reason(self, position: Position, cells: int, settled: int) -> str:
        run = _run_at(position, cells)
        spare = f"the fleet has no {phrases.ship(run.bit_count())} to spare"
        return f"{phrases.span(position, run)} must grow, as {spare}, and it can do so only one way"


class MiddleByCount(RunTechnique):
    """A middle cannot lie along a line whose count has no room for its two neighbours."""

    name = "middle by count"
    needs_fleet = False

    def subjects(self, position: Position) -> Iterable[int]:
        return bits(position.pieces[1])

    def apply(self, position: Position, cell: int) -> Marks:
        line = self._short_line(position, cell)
        if line is None:
            return NOTHING
        step = position.frame.stride if line.step == 1 else 1
        neighbours = (cell << step | cell >> step) & position.frame.full
        return (neighbours, 0) if neighbours.bit_count() == 2 else NOTHING

    def _short_line(self, position: Position, cell: int) -> Line | None:
        for line in position.lines:
            if line.mask & cell:
                with_neighbours = position.ship | cell << line.step | cell >> line.step
                if (with_neighbours & line.mask).bit_count() > line.count:
                    return line
        return None

    def reason(self, position: Position, cell: int, settled: int) -> str:
        line = self._short_line(position, cell)
        assert line
        middle = f"the middle at {phrases.span(position, cell)}"
        return f"{middle} would overfill {phrases.line(line)} (count {line.count}) by lying along it"


class JoinTechnique(RunTechnique):
    """Its subject is one open cell, and it looks at the run that filling the cell would make."""

    def joined(self, position: Position, cell: int) -> int:
        return position.frame.spread(cell, position.ship | cell)


class TooLongAJoin(JoinTechnique):
    """A cell is water if it would join runs into something longer than any missing ship."""

    name = "too long a join"

    def subjects(self, position: Position) -> Iterable[int]:
        ship, stride = position.ship, position.frame.stride
        between = ship << 1 & ship >> 1 | ship << stride & ship >> stride
        return bits(between & position.open)

    def apply(self, position: Position, cell: int) -> Marks:
        too_long = self.joined(position, cell).bit_count() > max(position.missing, default=0)
        return (0, cell) if too_long else NOTHING

    def reason(self, position: Position, cell: int, settled: int) -> str:
        run = counted(self.joined(position, cell).bit_count(), "cell")
        return f"filling {phrases.span(position, cell)} would make a run of {run}, longer than any remaining ship"


class NoDuplicate(JoinTechnique):
    """A cell is water if filling it would close off a ship of a length that is not missing."""

    name = "no duplicate"

    def subjects(self, position: Position) -> Iterable[int]:
        frame, unknown = position.frame, position.open
        enclosed = unknown & ~frame.sides(unknown)
        return frame.joined(enclosed)

    def apply(self, position: Position, cell: int) -> Marks:
        run = self.joined(position, cell)
        surplus = run.bit_count() not in position.missing and not _ends(position, run)
        return (0, cell) if surplus else NOTHING

    def reason(self, position: Position, cell: int, settled: int) -> str:
        ship = phrases.ship(self.joined(position, cell).bit_count())
        return f"filling {phrases.span(position, cell)} would make a {ship}, and the fleet has none to spare"
