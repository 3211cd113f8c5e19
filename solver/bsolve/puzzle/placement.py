"""One ship at one place."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import total_ordering
from typing import TYPE_CHECKING, Any, SupportsIndex

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_BOARD_SIDE, MAX_LISTED_CELLS
from bsolve.puzzle.shapes import Cell as Cell
from bsolve.puzzle.shapes import Shape, Ship, parse_shape, ship_on
from bsolve.puzzle.terms import Direction, HintKind, choose
from bsolve.puzzle.values import known_keys, quoted, whole

type ShipList = Iterable[Placement | Mapping[str, Any]]

_KEYS = ("row", "col", "length", "direction", "shape")


@total_ordering
@dataclass(frozen=True, slots=True)
class Placement:
    """A ship whose top or left cell is at (`row`, `col`), counted from 0. A single is horizontal."""

    row: int
    col: int
    length: int
    direction: Direction = Direction.HORIZONTAL

    if TYPE_CHECKING:

        def __init__(
            self, row: SupportsIndex, col: SupportsIndex, length: SupportsIndex, direction: Direction | str = ...
        ) -> None: ...

    def __post_init__(self) -> None:
        if not (type(self.row) is type(self.col) is type(self.length) is int and self.length > 0):
            for name, least in (("row", None), ("col", None), ("length", 1)):
                object.__setattr__(self, name, whole(getattr(self, name), f"a ship's {name}", least))
        if self.direction is not Direction.HORIZONTAL:
            direction = self.direction if type(self.direction) is Direction else choose(Direction, self.direction)
            object.__setattr__(self, "direction", direction if self.length > 1 else Direction.HORIZONTAL)

    def __lt__(self, other: Placement) -> bool:
        return self._order < other._order

    @property
    def _order(self) -> tuple[int, int, int, str, str]:
        return self.row, self.col, self.length, self.direction, str(self.ship)

    @property
    def ship(self) -> Ship:
        """Its length or, if it is bent, its shape."""
        return self.length

    @property
    def far_corner(self) -> Cell:
        """One past its last row and last column."""
        if self.direction is Direction.VERTICAL:
            return self.row + self.length, self.col + 1
        return self.row + 1, self.col + self.length

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The (row, col) of each cell, in reading order."""
        if self.direction is Direction.VERTICAL:
            return tuple((self.row + offset, self.col) for offset in range(self.length))
        return tuple((self.row, self.col + offset) for offset in range(self.length))

    @property
    def shapes(self) -> tuple[HintKind, ...]:
        """The piece at each cell, in the order of `cells`."""
        if self.length == 1:
            return (HintKind.SINGLE,)
        middles = (HintKind.MIDDLE,) * (self.length - 2)
        if self.direction is Direction.VERTICAL:
            return (HintKind.TOP, *middles, HintKind.BOTTOM)
        return (HintKind.LEFT, *middles, HintKind.RIGHT)


@dataclass(frozen=True, slots=True, kw_only=True)
class BentPlacement(Placement):
    """A `shape` as it lies, with the top left of its box at (`row`, `col`). `length` is its number of cells."""

    shape: Shape

    if TYPE_CHECKING:

        def __init__(self, row: int, col: int, length: int, *, shape: Shape) -> None: ...

    @property
    def ship(self) -> Ship:
        return self.shape

    @property
    def far_corner(self) -> Cell:
        return self.row + self.shape.height, self.col + self.shape.width

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple((self.row + row, self.col + col) for row, col in self.shape.cells)

    @property
    def shapes(self) -> tuple[HintKind, ...]:
        return self.shape.pieces


def placement_on(cells: Collection[Cell]) -> Placement:
    """The ship that covers these joined cells."""
    rows, cols = zip(*cells, strict=True)
    if isinstance(ship := ship_on(cells), Shape):
        return BentPlacement(min(rows), min(cols), len(cells), shape=ship)
    return Placement(min(rows), min(cols), ship, Direction.VERTICAL if len(set(rows)) > 1 else Direction.HORIZONTAL)


def parse_ships(items: ShipList) -> list[Placement]:
    """From placements, or their JSON. One that starts off the board is a wrong answer, and not bad input."""
    ships, cells = [], 0
    for number, item in enumerate(items, 1):
        try:
            ship = item if isinstance(item, Placement) else _listed_ship(item)
        except InputError as error:
            raise InputError(f"ship {number}: {error}") from None
        if max(ship.length, -ship.row, -ship.col, *ship.far_corner) > MAX_BOARD_SIDE:
            raise InputError(f"ship {number} is past the limit of {MAX_BOARD_SIDE:,} cells a side")
        if (cells := cells + ship.length) > MAX_LISTED_CELLS:
            raise InputError(f"the ships have more than {MAX_LISTED_CELLS:,} cells, which is the limit for a list")
        ships.append(ship)
    return ships


def _listed_ship(item: object) -> Placement:
    if not isinstance(item, Mapping):
        raise InputError(f"it must be an object with a row, a col, a length and a direction, not {quoted(item)}")
    ship = known_keys(item, _KEYS)
    spelling = ship.get("shape")
    needed = _KEYS[:2] if spelling else _KEYS[:3] if ship.get("length") == 1 else _KEYS[:4]
    if lacking := [key for key in needed if key not in ship]:
        raise InputError(f'it needs a "{lacking[0]}"')
    if not spelling:
        return Placement(ship["row"], ship["col"], ship["length"], ship.get("direction", Direction.HORIZONTAL))
    parse_shape(str(spelling))
    row, col = (whole(ship[key], f"a ship's {key}", None) for key in needed)
    return placement_on([(row + down, col + across) for down, across in Shape(spelling.strip().upper()).cells])
