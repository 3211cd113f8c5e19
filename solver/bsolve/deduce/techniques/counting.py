"""Level 4: arguments that count over more than one line."""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from operator import and_

from bsolve.bitboard.frame import bits, union
from bsolve.bitboard.position import Line, Position
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import ANY_SPACING, BROKEN, NOTHING, Marks, Technique
from bsolve.puzzle.terms import Spacing
from bsolve.puzzle.words import counted

# With more unfinished lines than this, a person compares them only in pairs.
_FEW_LINES = 12
# A band is worth a look when its counts come to this share of its length, and it has little more water to come.
_CROWDED_BAND = 0.7
_MOST_BAND_WATER = 5
# A band's fill at one place is 0 for no ship cell, 1 or 2 for one in its first or second line, and 3 for both.
_NEIGHBOURING_FILLS = (0, 1, 2, 3), (0, 1), (0, 2), (0,)


class CrossCounting(Technique[tuple[Line, ...]]):
    """Two or three parallel lines need all that the lines across them can supply, so each of those gives its most."""

    name = "cross-counting"
    level = 4
    spacings = ANY_SPACING
    before_model = False

    def subjects(self, position: Position) -> Iterator[tuple[Line, ...]]:
        unknown, steps = position.open, position.frame.steps
        needs = {line: line.count - (position.ship & line.mask).bit_count() for line in position.lines}
        for step, spacer in zip(steps, reversed(steps), strict=True):
            # Everything is moved onto the first line, where a bit stands for a line across.
            gives_two = gives_three = -1
            lines = []
            for line, need in needs.items():
                if line.step == step:
                    if cells := unknown & line.mask:
                        lines.append((line, need, cells >> line.index * spacer))
                elif need < 3:
                    gives_three ^= 1 << line.index * step
                    gives_two ^= (need < 2) << line.index * step
            yield from _tight_sets(lines, gives_two, gives_three)

    def _supply(self, position: Position, lines: tuple[Line, ...]) -> tuple[int, int, Marks]:
        """What the lines need, what they can get, and what follows if those are equal."""
        band, unknown = union(line.mask for line in lines), position.open
        need = sum(line.count for line in lines) - (position.ship & band).bit_count()
        supply, ship, water = (unknown & band).bit_count(), unknown & band, 0
        for line in position.lines:
            if line.step != lines[0].step:
                left = line.count - (position.ship & line.mask).bit_count()
                if (excess := (unknown & band & line.mask).bit_count() - left) >= 0:
                    supply -= excess
                    water |= unknown & line.mask & ~band
                    if excess:
                        ship &= ~line.mask
        return need, supply, (ship, water)

    def apply(self, position: Position, lines: tuple[Line, ...]) -> Marks:
        need, supply, marks = self._supply(position, lines)
        return NOTHING if supply > need else marks if supply == need else BROKEN

    def _claim(self, position: Position, lines: tuple[Line, ...]) -> tuple[str, str]:
        total = counted(sum(line.count for line in lines), "ship cell")
        return f"{self.place(position, lines)[0]} need {total} in all", "columns" if lines[0].step == 1 else "rows"

    def reason(self, position: Position, lines: tuple[Line, ...], settled: int) -> str:
        needs, across = self._claim(position, lines)
        return f"{needs}, which takes all that the {across} can give them"

    def refute(self, position: Position, lines: tuple[Line, ...]) -> str:
        needs, across = self._claim(position, lines)
        need, supply, _ = self._supply(position, lines)
        return f"{needs}, but the {across} can give them only {sum(line.count for line in lines) - need + supply}"

    def place(self, position: Position, lines: tuple[Line, ...]) -> tuple[str, int]:
        return _named(lines)


def _tight_sets(lines: list[tuple[Line, int, int]], gives_two: int, gives_three: int) -> Iterator[tuple[Line, ...]]:
    """From each line with its need and its open cells, and the lines across that can give two cells, or three."""
    for index, (first, first_need, first_cells) in enumerate(lines, 1):
        for later, (second, second_need, cells) in enumerate(lines[index:], index + 1):
            once, twice, need = first_cells | cells, first_cells & cells, first_need + second_need
            spare = once.bit_count() + (twice & gives_two).bit_count() - need
            if spare <= 0:
                yield first, second
            elif len(lines) <= _FEW_LINES:
                for third, more, cells in lines[later:]:
                    if more >= spare:
                        given = once | cells, (twice | once & cells) & gives_two, twice & cells & gives_three
                        if need + more >= sum(map(int.bit_count, given)):
                            yield first, second, third


class BandCapacity(Technique[tuple[Line, Line]]):
    """Two neighbouring lines with large counts must share their cells out so that no ships touch."""

    name = "band capacity"
    level = 4
    spacings = (Spacing.APART,)
    needs_straight = True
    before_model = False

    def subjects(self, position: Position) -> Iterator[tuple[Line, Line]]:
        for first, second in pairwise(position.lines):
            crowded = first.count + second.count >= _CROWDED_BAND * (first.count + first.spare)
            if crowded and (first.step, first.index + 1) == (second.step, second.index):
                yield first, second

    def apply(self, position: Position, band: tuple[Line, Line]) -> Marks:
        first, second = band
        if first.spare + second.spare - (position.water & (first.mask | second.mask)).bit_count() > _MOST_BAND_WATER:
            return NOTHING
        choices = _band_choices(position, first, second)
        # Bit a + b * stride of a tally says that the first line can have a ship cells so far, and the second b.
        stride = len(choices) + 1
        shifts = 0, 1, stride, stride + 1
        before = [[1] * 4]
        for cells in choices:
            made = [before[-1][fill] << shifts[fill] if fill in cells else 0 for fill in range(4)]
            before.append([union(made[fill] for fill in neighbours) for neighbours in _NEIGHBOURING_FILLS])
        after = [1 << first.count + second.count * stride] * 4
        ship = water = 0
        for cells, tallies in zip(reversed(choices), reversed(before[:-1]), strict=True):
            needed = [after[fill] >> shifts[fill] if fill in cells else 0 for fill in range(4)]
            if not (possible := [cells[fill] for fill in cells if needed[fill] & tallies[fill]]):
                return BROKEN
            ship |= reduce(and_, possible)
            water |= union(cells.values()) & ~union(possible)
            after = [union(needed[fill] for fill in neighbours) for neighbours in _NEIGHBOURING_FILLS]
        return ship, water

    def refute(self, position: Position, band: tuple[Line, Line]) -> str:
        counts, across = f"{band[0].count} and {band[1].count} ship cells", "column" if band[0].step == 1 else "row"
        return f"{self.place(position, band)[0]} cannot hold {counts} without ships touching or overfilling a {across}"

    def say(self, position: Position, band: tuple[Line, Line], ship: int, water: int) -> str:
        return f"{self.refute(position, band)}, unless {phrases.outcome(position, ship, water)}"

    def place(self, position: Position, band: tuple[Line, Line]) -> tuple[str, int]:
        return _named(band)


def _band_choices(position: Position, first: Line, second: Line) -> list[dict[int, int]]:
    """For each line across the band, the cells of each fill that it allows."""
    counts = {line.index: line for line in position.all_lines if line.step != first.step}
    choices = []
    for index, (one, other) in enumerate(zip(bits(first.mask), bits(second.mask), strict=True)):
        known, line = position.ship & (one | other), counts.get(index)
        choices.append(
            {
                fill: cells
                for fill, cells in enumerate((0, one, other, one | other))
                if not (cells & position.water or known & ~cells)
                and (not line or ((position.ship | cells) & line.mask).bit_count() <= line.count)
            }
        )
    return choices


def _named(lines: tuple[Line, ...]) -> tuple[str, int]:
    return phrases.named_lines(lines), union(line.mask for line in lines)
