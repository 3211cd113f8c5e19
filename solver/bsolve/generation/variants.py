"""The draft of each variant, made to look like the published puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from operator import attrgetter, ge
from typing import Any, ClassVar

from bsolve.bitboard.forms import forms_of
from bsolve.bitboard.frame import bits, indices
from bsolve.bitboard.placements import legal_groups
from bsolve.bitboard.position import Position
from bsolve.generation.drafts import Draft, Finishes
from bsolve.generation.hints import any_cell, pieces_in
from bsolve.generation.recipe import half_turned
from bsolve.puzzle.clues import CLUE_KEYS, CellSum, Clue, ClueKind, clues_of, lighthouse_sum, minesweeper_sum
from bsolve.puzzle.schema import CellNumber, Outline, Puzzle, Region
from bsolve.puzzle.shapes import JOINS
from bsolve.puzzle.terms import PIECES, STRAIGHT_PIECES, Grade, HintKind, Spacing, Variant

_DIGITS = range(1, 9)
_REDRAWS = 60
_LAYOUTS_COMPARED = 10
_HINTLESS_TRIES = 10
_CELLS_A_REGION = 5
_DECOYS_A_SPOILING = 10


class _Listed(Draft):
    """A variant whose numbers are all known beforehand."""

    @cached_property
    def _sums(self) -> list[CellSum]:
        raise NotImplementedError

    @cached_property
    def _unused(self) -> list[tuple[int, CellSum]]:
        return [(self.frame.mask(each.weights), each) for each in self.random.sample(self._sums, len(self._sums))]

    def numbers(self, position: Position) -> tuple[CellSum, ...]:
        while self._unused:
            cells, number = self._unused.pop()
            if cells & position.open:
                return (number,)
        return ()


class Digital(_Listed):
    """Its counts are the clues to choose among, unless the setter says which to hide."""

    def hintless_tries(self) -> int:
        return _HINTLESS_TRIES

    def prepare(self) -> None:
        self.weights = [self.random.choices(_DIGITS, k=self.frame.width) for _ in self.frame.rows]
        self._is_choosing = not (self.recipe.hide_counts or self.recipe.hidden)

    def empty(self) -> Puzzle:
        return super().empty().model_copy(update={"weights": self.weights})

    def fixed_clues(self) -> Sequence[Clue]:
        return [] if self._is_choosing else self._sums

    def tune(self, finishes: Finishes) -> None:
        # A caller's rule may be about the weighted sums.
        for _ in range(0 if self.recipe.constraints else _REDRAWS):
            position = self.show(self.blank(), (0, tuple(self._sums) if self._is_choosing else ()))
            if finishes(position):
                return
            for row, col in self.frame.cells(position.open):
                self.weights[row][col] = self.random.choice(_DIGITS)
            del self._sums

    def numbers(self, position: Position) -> tuple[CellSum, ...]:
        return super().numbers(position) if self._is_choosing else ()

    def fields(self, numbers: Sequence[CellSum]) -> dict[str, Any]:
        fields: dict[str, Any] = {"rows": [None] * self.frame.height, "cols": [None] * self.frame.width}
        for line in numbers if self._is_choosing else self._sums:
            fields[CLUE_KEYS[line.kind]][line.index] = line.count
        return fields | {"weights": self.weights}

    @cached_property
    def _sums(self) -> list[CellSum]:
        height = self.frame.height
        totals = [0] * (height + self.frame.width)
        for row, col in self.frame.cells(self.ship):
            totals[row] += self.weights[row][col]
            totals[height + col] += self.weights[row][col]
        counts = [total if line in self.shown else None for line, total in enumerate(totals)]
        return _sums_of(Puzzle(rows=counts[:height], cols=counts[height:], fleet="any", weights=self.weights))


class Regions(_Listed):
    """The board is cut into compact regions, and the rows have counts."""

    needs_numbers = True

    def fields(self, numbers: Sequence[CellSum]) -> dict[str, Any]:
        regions = sorted((tuple(region.weights), region.count) for region in numbers)
        return super().fields(()) | {"regions": [Region(cells=cells, count=count) for cells, count in regions]}

    @cached_property
    def _sums(self) -> list[CellSum]:
        """The regions grow from scattered cells, one cell each in turn, so that their sizes are alike."""
        frame, free, regions = self.frame, self.frame.full, list[int]()
        room = free
        while room and len(regions) * _CELLS_A_REGION < frame.full.bit_count():
            regions.append(any_cell(room, self.random))
            free, room = free ^ regions[-1], room & ~frame.halo(regions[-1], Spacing.APART)
        while free:
            self.deadline.check()
            for number, region in enumerate(regions):
                if beside := frame.sides(region) & free:
                    cell = any_cell(beside & frame.corners(region) or beside, self.random)
                    regions[number], free = region | cell, free ^ cell
        counted = [Region(cells=frame.cells(cells), count=(cells & self.ship).bit_count()) for cells in regions]
        return _sums_of(self.empty().model_copy(update={"regions": counted}))


class Minesweeper(Draft):
    """Numbers stand in the water, and there are no counts. A number's `index` is its cell's."""

    needs_numbers = True
    kind: ClassVar = ClueKind.MINESWEEPER
    sum_at: ClassVar = staticmethod(minesweeper_sum)
    _written = 0

    def hintless_tries(self) -> int:
        return _HINTLESS_TRIES

    def sites(self, unknown: int) -> int:
        """Where a number may stand and see an unknown cell."""
        return self.frame.halo(unknown, Spacing.APART) & ~self.ship

    def numbers(self, position: Position) -> tuple[CellSum, ...]:
        frame, recipe = self.frame, self.recipe
        free = ~(recipe.pin | recipe.forbid | self._written)
        if recipe.symmetric:
            free &= half_turned(frame, self.sites(frame.full))
        # Numbers that see no ship are dull.
        if not (cells := self.sites(position.open & self.ship) & free or self.sites(position.open) & free):
            return ()
        self._written |= (chosen := recipe.paired(any_cell(cells, self.random)))
        return tuple(map(self._number_at, indices(chosen)))

    def fields(self, numbers: Sequence[CellSum]) -> dict[str, Any]:
        written = sorted((*divmod(number.index, self.frame.stride), number.count) for number in numbers)
        entries = [CellNumber(row=row, col=col, count=count) for row, col, count in written]
        return super().fields(()) | {CLUE_KEYS[self.kind]: entries}

    def _number_at(self, index: int) -> CellSum:
        frame, (row, col) = self.frame, divmod(index, self.frame.stride)
        number = self.sum_at(CellNumber(row=row, col=col, count=0), frame.height, frame.width, index)
        return replace(number, count=(frame.mask(number.weights) & self.ship).bit_count())


class Lighthouses(Minesweeper):
    kind: ClassVar = ClueKind.LIGHTHOUSE
    sum_at: ClassVar = staticmethod(lighthouse_sum)

    def hintless_tries(self) -> int:
        return 15 * _HINTLESS_TRIES

    def layout(self, choices: int) -> list[int]:
        """Few layouts leave room for a lighthouse in enough of the lines, so this is the best of several."""
        frame, plant = self.frame, super().layout

        def lines_lit(ships: list[int]) -> int:
            taken = frame.halo(sum(ships), Spacing.APART)
            return sum(bool(line & ~taken) for line in frame.rows + frame.columns)

        return max((plant(choices) for _ in range(_LAYOUTS_COMPARED if choices > 1 else 1)), key=lines_lit)

    def sites(self, unknown: int) -> int:
        frame = self.frame
        lit = frame.halo(unknown & ~self.ship, Spacing.APART)
        for line in frame.rows + frame.columns:
            if line & unknown:
                lit |= line
        return lit & ~frame.halo(self.ship, Spacing.APART)


class Retrograde(Draft):
    """Every cell has an outline, and there are no counts. The water is filled with decoys: ships that are not there."""

    def hintless_tries(self) -> int:
        # Level 1 finds no ship without a hint on it.
        return 0 if self.grade is Grade.EASY else _HINTLESS_TRIES

    def fixed_clues(self) -> Sequence[Clue]:
        return list(self._outlines.values())

    def tune(self, finishes: Finishes) -> None:
        """Spoils the decoys that reasoning cannot get past, a few at a time."""
        for _ in range(self.frame.size):
            if finishes(position := self.blank()):
                return
            decoys = [
                cells
                for form, starts in legal_groups(position)
                for cells in (form.cover * start for start in bits(starts))
                if cells & ~self.ship
            ]
            if not decoys:
                return
            self.random.shuffle(decoys)
            decoys.sort(key=self._ships_in_the_way)
            plain = sum(not self._ships_in_the_way(decoy) for decoy in decoys)
            for decoy in decoys[: plain or 1 + len(decoys) // _DECOYS_A_SPOILING]:
                self._spoil(any_cell(decoy & ~self.ship, self.random))

    def fields(self, numbers: Sequence[CellSum]) -> dict[str, Any]:
        return super().fields(()) | {"outlines": [outline for _, outline in sorted(self._outlines.items())]}

    @cached_property
    def _outlines(self) -> dict[int, Outline]:
        """By cell. Decoys lie where reasoning is needed to see through them, and stray pieces fill the rest."""
        frame, free = self.frame, self.frame.full ^ self.ship
        outlines = self._outlines = {}
        for ship in self.ships:
            self._trace(ship)
        forms = [form for ship in dict.fromkeys(self.recipe.fleet) for form in forms_of(frame, ship)]
        starts = indices(frame.full)
        # Larger ones come first, or they would find no room.
        for size, group in groupby(forms, attrgetter("size")):
            covers = [form.cover for form in group]
            for start in self.random.sample(starts, len(starts) if size <= 2 else len(starts) * 3 // size // 2):
                decoy = self.random.choice(covers) << start
                if decoy & free == decoy and self._ships_in_the_way(decoy):
                    self._trace(decoy)
                    free ^= decoy
        for cell in bits(free):
            self._spoil(cell)
        return outlines

    def _ships_in_the_way(self, decoy: int) -> int:
        """A decoy could stand in for a ship of its size that it touches, so one such is not in the way."""
        self.deadline.check()
        around = self.frame.halo(decoy, Spacing.APART)
        sizes = [ship.bit_count() for ship in self.ships if ship & around]
        return len(sizes) - (decoy.bit_count() in sizes)

    def _trace(self, ship: int) -> None:
        for kind, cells in zip(PIECES, pieces_in(self.frame, ship), strict=True):
            for cell in bits(cells):
                self._draw(cell, kind)

    def _spoil(self, cell: int) -> None:
        """Draws a piece that needs its neighbours to match, and does not point off the board."""
        frame, [(row, col)] = self.frame, self.frame.cells(cell)
        room = col > 0, col < frame.width - 1, row > 0, row < frame.height - 1
        pieces = PIECES if Variant.SHAPES in self.recipe.variants else STRAIGHT_PIECES
        kinds = [kind for kind in pieces[2:] if all(map(ge, room, JOINS[kind], strict=True))]
        kinds += [HintKind.MIDDLE] * (all(room[:2]) or all(room[2:]) or not kinds)
        self._draw(cell, self.random.choice(kinds))

    def _draw(self, cell: int, kind: HintKind) -> None:
        [(row, col)] = self.frame.cells(cell)
        self._outlines[cell] = Outline(row=row, col=col, kind=kind)


DRAFTS: dict[Variant | None, type[Draft]] = {
    None: Draft,
    Variant.SHAPES: Draft,
    Variant.DIGITAL: Digital,
    Variant.MINESWEEPER: Minesweeper,
    Variant.LIGHTHOUSES: Lighthouses,
    Variant.REGIONS: Regions,
    Variant.RETROGRADE: Retrograde,
}


def _sums_of(puzzle: Puzzle) -> list[CellSum]:
    return [clue for clue in clues_of(puzzle) if isinstance(clue, CellSum)]
