"""Which cells of a layout to give away. A set of hints is the bitboard of their cells."""

from random import Random

from bsolve.bitboard.frame import Frame, indices
from bsolve.bitboard.position import Position
from bsolve.generation.recipe import Recipe, half_turned
from bsolve.puzzle.terms import PIECES, HintKind

# How often a hint is water, or else a single, where the choice is free. Published puzzles show more water than singles.
_WATER_SHARE = 0.28
_SINGLE_SHARE = 0.3


def pieces_in(frame: Frame, ship: int) -> tuple[int, ...]:
    """The cells of each of PIECES, in a layout whose ships share no edge."""
    left, right, above, below = ship << 1, ship >> 1, ship << frame.stride, ship >> frame.stride
    middle = ship & (left & right | above & below)
    rest = ship ^ middle
    flat, high, low = rest & ~(above | below), rest & below, rest & above
    narrow = ~(left | right)
    ends = flat & right, flat & left, high & narrow, low & narrow
    return flat & narrow, middle, *ends, high & right, high & left, low & right, low & left


def any_cell(cells: int, random: Random) -> int:
    """One of the cells, evenly. Halving keeps it quick on a large board."""
    rank, skipped, width = int(random.random() * cells.bit_count()), 0, cells.bit_length()
    while rank > 24:
        width = (width + 1) // 2
        lower = cells & (1 << width) - 1
        if (number := lower.bit_count()) > rank:
            cells = lower
        else:
            cells, rank, skipped = cells >> width, rank - number, skipped + width
    for _ in range(rank):
        cells &= cells - 1
    return (cells & -cells) << skipped


class Hints:
    """The hints that one layout can give, as far as the setter allows them.

    `weak` ones are water and singles. They make a puzzle unique while telling a solver least, as the hardest need.
    """

    def __init__(self, recipe: Recipe, ships: list[int], weak: bool = False) -> None:
        self._frame = frame = recipe.frame
        self._weak = weak
        self._ships, self._ship, self._paired = ships, sum(ships), recipe.paired
        self._pieces = pieces_in(frame, self._ship)
        self._singles = self._pieces[0]
        self.allowed = frame.full
        if (kinds := recipe.hint_kinds) is not None:
            self._pieces = tuple(cells * (kind in kinds) for kind, cells in zip(PIECES, self._pieces, strict=True))
            self.allowed = self._ship if HintKind.SHIP in kinds else sum(self._pieces)
            self.allowed |= (frame.full ^ self._ship) * (HintKind.WATER in kinds)
        self.allowed &= ~recipe.forbid
        if recipe.symmetric:
            self.allowed &= half_turned(frame, self.allowed)
        # Where counts are hidden, one hint a ship may not be enough for any grade.
        self._may_repeat = bool(recipe.hide_counts or recipe.hidden or recipe.variants)
        # The allowed cells, less those that would put a second hint on a ship.
        self._fresh = self.allowed
        if recipe.symmetric:
            self._fresh &= ~sum(self._own_opposites(ship) for ship in ships)
        self._take(recipe.pin)

    def show(self, position: Position, cells: int) -> None:
        position.ship |= cells & self._ship
        position.water |= cells & ~self._ship
        position.survey = None
        if cells & self._ship:
            position.pieces = tuple(
                [shown | piece & cells for shown, piece in zip(position.pieces, self._pieces, strict=False)]
            )

    def told(self, cells: int) -> int:
        """The cells that, once known, say all that these hints do."""
        return cells | self._frame.sides(cells & self._ship)

    def pick(self, position: Position, random: Random) -> int:
        """A hint, or a symmetric pair, that tells the position something new. 0 if there is none."""
        unknown = position.open
        cells = unknown & self._fresh or unknown & self.allowed * self._may_repeat
        water, singles = cells & ~self._ship, cells & self._singles
        pieces = 0 if self._weak and water | singles else cells ^ water ^ singles
        if not pieces and singles and random.random() < _SINGLE_SHARE:
            cells = singles
        elif water and (not pieces or random.random() < _WATER_SHARE):
            cells = _nearest_to_forcing(position, water)
        else:
            cells = pieces or singles
        return cells and self._take(self._paired(any_cell(cells, random)))

    def listed(self, cells: int) -> list[dict[str, object]]:
        """As a puzzle's JSON has them."""
        kinds = dict.fromkeys(indices(cells), HintKind.WATER)
        for kind, piece in zip((HintKind.SHIP, *PIECES), (self._ship, *self._pieces), strict=True):
            if piece & cells:
                kinds |= dict.fromkeys(indices(piece & cells), kind)
        stride = self._frame.stride
        return [{"row": index // stride, "col": index % stride, "kind": kind} for index, kind in kinds.items()]

    def _take(self, cells: int) -> int:
        if cells & self._ship:
            self._fresh &= ~self._paired(sum([ship for ship in self._ships if ship & cells]))
        return cells

    def _own_opposites(self, ship: int) -> int:
        both = ship & half_turned(self._frame, ship)
        return both if both.bit_count() > 1 else 0


def _nearest_to_forcing(position: Position, water: int) -> int:
    """Those of the cells whose line has the least water left to find. A line with none left is forced."""
    known, best, fewest = position.water, water, position.frame.size
    for line in position.lines:
        if line.mask & water and (left := line.spare - (known & line.mask).bit_count()) <= fewest:
            best, fewest = line.mask | (best if left == fewest else 0), left
    return best & water
