"""Level 4: a line and its neighbours."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from bsolve.bitboard.frame import bits, runs_by_length
from bsolve.bitboard.position import Line, Position
from bsolve.bitboard.survey import Survey, survey
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import BROKEN, NOTHING, LineTechnique, Marks
from bsolve.deduce.techniques.counts import ForcedLine, FullLine
from bsolve.puzzle.terms import Spacing
from bsolve.puzzle.words import counted, listed

# What a person can list.
MOST_COMPLETIONS = 6


class HiddenCount(LineTechnique):
    """The rows (or columns) whose counts are hidden hold what the fleet has beyond the shown counts."""

    name = "hidden count"
    level = 4
    spacings = FullLine.spacings
    needs_fleet = True

    def subjects(self, position: Position) -> Iterator[Line]:
        frame = position.frame
        if len(position.all_lines) < frame.height + frame.width:
            for step in frame.steps:
                shown = [line for line in position.all_lines if line.step == step]
                if hidden := frame.full - sum(line.mask for line in shown):
                    yield Line(hidden, position.fleet_cells - sum(line.count for line in shown), step, -1)

    def apply(self, position: Position, line: Line) -> Marks:
        full, forced = FullLine().apply(position, (line,)), ForcedLine().apply(position, line)
        return full[0] | forced[0], full[1] | forced[1]

    def _share(self, position: Position, line: Line) -> str:
        left = counted(line.count, "ship cell")
        if line.mask == position.frame.full:
            return f"the fleet has {counted(line.count, 'cell')}"
        return f"the shown counts leave {left} of the fleet for {self.place(position, line)[0]}"

    def reason(self, position: Position, line: Line, settled: int) -> str:
        met = (position.ship & line.mask).bit_count() == line.count
        return f"{self._share(position, line)}, and {'all are found' if met else 'there is only just room'}"

    def refute(self, position: Position, line: Line) -> str:
        held, room = (position.ship & line.mask).bit_count(), (line.mask & ~position.water).bit_count()
        fact = f"there are already {held}" if held > line.count else f"there is room for only {room}"
        return f"{self._share(position, line)}, but {fact}"

    def place(self, position: Position, line: Line) -> tuple[str, int]:
        masks = position.frame.rows if line.step == 1 else position.frame.columns
        names = phrases.lines(line.step, [index for index, mask in enumerate(masks) if mask & line.mask])
        return "the whole board" if line.mask == position.frame.full else names, line.mask


class SharedCorners(LineTechnique):
    """In a line with one water cell to come, one of any two open cells is ship, so their shared corners are water."""

    name = "shared corners"
    level = 4
    spacings = (Spacing.APART,)
    needs_straight = True

    def apply(self, position: Position, line: Line) -> Marks:
        return self.sweep(position, (line,))

    def sweep(self, position: Position, lines: Sequence[Line] = ()) -> Marks:
        water, unknown, stride = position.water, position.open, position.frame.stride
        corners = 0
        for line in lines or position.lines:
            if line.spare - (water & line.mask).bit_count() == 1:
                cells, side = unknown & line.mask, stride + 1 - line.step
                between = cells << line.step & cells >> line.step
                corners |= between << side | between >> side
        return 0, corners & position.frame.full

    def say(self, position: Position, line: Line, ship: int, water: int) -> str:
        each = "each" if water & water - 1 else "it"
        return (
            f"{phrases.line(line)} needs all but one of {phrases.cells(position, position.open & line.mask)}, "
            f"so {phrases.are(position, water, 'water')}: {each} touches two of them at the corners"
        )


class FinishTheLine(LineTechnique):
    """What the few legal ways to complete a line have in common."""

    name = "finish the line"
    level = 4
    needs_straight = True

    def subjects(self, position: Position) -> Iterator[Line]:
        """A line that needs one cell and has no unfinished run can tell nothing that easier techniques do not."""
        ship, unknown = position.ship, position.open
        live = ship ^ position.done
        for line in position.lines:
            if (unknown & line.mask).bit_count() <= MOST_COMPLETIONS and (
                live & line.mask or line.count - (ship & line.mask).bit_count() > 1
            ):
                yield line

    def apply(self, position: Position, line: Line) -> Marks:
        unknown = position.open
        cells, need = unknown & line.mask, line.count - (position.ship & line.mask).bit_count()
        if need < 1 or not 1 < comb(cells.bit_count(), need) <= MOST_COMPLETIONS:
            return NOTHING
        ship = water = unknown
        possible = False
        for fill, lack in _completions(position, line):
            if lack:
                continue
            possible = True
            ship &= fill
            water &= cells ^ fill | (position.frame.corners(fill) if position.spacing is Spacing.APART else 0)
            if not ship | water:
                break
        if not possible:
            return BROKEN
        return (ship, water & cells) if ship or water & cells else (0, water)

    def _need(self, position: Position, line: Line) -> str:
        need = line.count - (position.ship & line.mask).bit_count()
        return f"{phrases.line(line)} needs {need} of {phrases.cells(position, position.open & line.mask)}"

    def say(self, position: Position, line: Line, ship: int, water: int) -> str:
        choices = list(_completions(position, line))
        end = phrases.they_are(ship | water, "ship" if ship else "water")
        if water & ~line.mask:
            lacks = [lack for fill, lack in choices if water & ~position.frame.corners(fill)]
            otherwise = f", or {_makes(lacks)}" if lacks else ""
            claim = f"each choice touches {phrases.cells(position, water)} at a corner{otherwise}, so {end}"
        else:
            makes = _makes([lack for fill, lack in choices if ship & ~fill or water & fill])
            claim = f"{'leaving out' if ship else 'taking'} {phrases.any_of(position, ship | water)} {makes}, so {end}"
            if ship and water:
                claim = f"{phrases.outcome(position, ship, water)}, as any other choice {makes}"
        return phrases.fitting(f"{self._need(position, line)}: {claim}", f"in {phrases.line(line)}, {claim}")

    def refute(self, position: Position, line: Line) -> str:
        makes = _makes([lack for _, lack in _completions(position, line)])
        return f"{self._need(position, line)}, but every choice {makes}"


def _makes(lengths: list[int]) -> str:
    lengths = sorted(set(lengths))
    what = phrases.ship(lengths[0]) if len(lengths) == 1 else f"ship of {listed(list(map(str, lengths)), 'or')}"
    return f"makes a {what if len(lengths) <= phrases.MOST_ALTERNATIVES else 'ship'} that the fleet cannot put there"


def _completions(position: Position, line: Line) -> Iterator[tuple[int, int]]:
    """Each choice of open cells that meets the count, with what `_lacking` says of it."""
    found = survey(position)
    held = position.ship & line.mask
    live = held & ~position.done
    for chosen in combinations(bits(position.open & line.mask), line.count - held.bit_count()):
        fill = sum(chosen)
        yield fill, _lacking(position, found, live | fill, line.step)


def _lacking(position: Position, found: Survey, cells: int, step: int) -> int:
    """The length of a ship that these cells of a line need and the missing ships cannot supply, or 0."""
    alone = cells & ~(cells << step | cells >> step)
    singles = alone & ~(found.down if step == 1 else found.across)[0]
    if singles and (singles & ~found.singles or singles.bit_count() > position.missing[1]):
        return 1
    if alone != cells:
        for length, starts in runs_by_length(cells, step):
            spots = found.spots.get(length)
            if not spots or starts & ~spots[step != 1] or starts.bit_count() > position.missing[length]:
                return length
    return 0
