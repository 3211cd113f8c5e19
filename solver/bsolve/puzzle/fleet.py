"""Fleets and board sizes, as people name them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_DIFFERENT_SHAPES, MAX_PUZZLE_SIDE, MAX_SHIPS
from bsolve.puzzle.shapes import Ship, parse_shape, size_of, standard
from bsolve.puzzle.values import folded, plain, quoted, whole

type FleetSpec = str | Iterable[SupportsIndex | str] | Mapping[Any, SupportsIndex]
type SizeSpec = SupportsIndex | str | Iterable[SupportsIndex]
# Largest first, or "any" for straight ships of any length and number.
type Fleet = Sequence[Ship] | Literal["any"]

NAMED_FLEETS: dict[str, tuple[int | str, ...]] = {
    "classic": (4, 3, 3, 2, 2, 2, 1, 1, 1, 1),
    "hasbro": (5, 4, 3, 3, 2),
    "tetrominoes": (4, "XXX/X..", "XXX/.X.", "XX./.XX", "XX/XX"),
    "pentominoes": (
        *(5, "XXXX/X...", "XXXX/.X..", "XXX./..XX", "XXX/XX.", "X.X/XXX", ".XX/XX./.X.", "XXX/.X./.X."),
        *("X../X../XXX", "X../XX./.XX", ".X./XXX/.X.", "XX./.X./.XX"),
    ),
}
# The longest ship of the usual fleet on a square board, by side.
_USUAL_LONGEST = {6: 3, 7: 3, 8: 4, 9: 4, 10: 4, 11: 5, 12: 5, 13: 5, 14: 5, 15: 5, 20: 7, 25: 8, 30: 9}
_NUMBER = re.compile(r"[0-9]{1,9}")


def parse_fleet(fleet: FleetSpec, most: int = MAX_SHIPS) -> list[Ship]:
    """Ships, largest first: from a name, from "4,3,X./XX", from lengths and shapes, or from {ship: how many}."""
    items: list[Any]
    if isinstance(fleet, list):
        items = fleet
    elif isinstance(fleet, str):
        items = list(NAMED_FLEETS.get(folded(fleet)) or _typed(fleet))
    elif isinstance(fleet, Mapping):
        items = _tallied(fleet, most)
    elif isinstance(items := plain(fleet), Iterable):
        items = list(items)
    else:
        raise InputError(f'give ship lengths such as [4, 3, 3] or "any", not {quoted(items)}')
    _check_number(len(items), most)
    for item in items:
        if type(item) is not int or item < 1:
            return _with_shapes(items)
    return sorted(items, reverse=True)


def parse_fleet_or_any(fleet: FleetSpec, most: int = MAX_SHIPS) -> Fleet:
    return "any" if isinstance(fleet, str) and folded(fleet) == "any" else parse_fleet(fleet, most)


def fleet_name(fleet: Fleet) -> str:
    """The fleet as `parse_fleet_or_any` takes it: by its name, if it has one."""
    if fleet == "any":
        return fleet
    ships = set(map(standard, fleet))
    for name in NAMED_FLEETS:
        named = parse_fleet(name)
        if sizes_of(named) == sizes_of(fleet) and set(map(standard, named)) == ships:
            return name
    return ",".join(map(str, fleet))


def sizes_of(fleet: Iterable[Ship]) -> list[int]:
    return [ship if type(ship) is int else size_of(ship) for ship in fleet]


def _typed(text: str) -> list[int | str]:
    words = text.replace(",", " ").split()
    if not words or not all(_NUMBER.fullmatch(word) or re.fullmatch("[Xx./]+", word) for word in words):
        forms = f"lengths such as 4,3,3,2, shapes such as X./XX, or one of {', '.join(NAMED_FLEETS)}"
        raise InputError(f"{quoted(text)} is not a fleet: give {forms}")
    return list(map(_length_or_spelling, words))


def _length_or_spelling(word: Any) -> Any:
    return int(word) if isinstance(word, str) and _NUMBER.fullmatch(word) else word


def _tallied(tally: Mapping[Any, SupportsIndex], most: int) -> list[Ship]:
    ships = [_ship(_length_or_spelling(key)) for key in tally]
    numbers = [whole(number, f"the number of ships of length {key}") for key, number in tally.items()]
    _check_number(sum(numbers), most)
    return [ship for ship, number in zip(ships, numbers, strict=True) for _ in range(number)]


def _ship(item: Any) -> Ship:
    return parse_shape(item) if isinstance(item, str) else whole(item, "a ship's length", 1)


def _with_shapes(items: list[Any]) -> list[Ship]:
    """Ships of one shape all take its first spelling, so that they compare equal."""
    spellings: dict[Ship, Ship] = {}
    ships = []
    for ship in map(_ship, items):
        ships.append(ship if isinstance(ship, int) else spellings.setdefault(standard(ship), ship))
        if len(spellings) > MAX_DIFFERENT_SHAPES:
            raise InputError(f"the fleet has more different shapes than the limit of {MAX_DIFFERENT_SHAPES}")
    return sorted(ships, key=size_of, reverse=True)


def _check_number(ships: int, most: int) -> None:
    if ships > most:
        raise InputError(f"the fleet has {ships:,} ships, and the limit is {most:,}")


def parse_size(size: SizeSpec) -> tuple[int, int]:
    """(rows, columns) from 10, "10", "8x12" or (8, 12)."""
    sides = plain(size)
    if isinstance(sides, str) and (
        match := re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX\u00d7]\s*([0-9]{1,9})\s*)?", sides)
    ):
        sides = int(match[1]), int(match[2] or match[1])
    match sides:
        case int():
            sides = sides, sides
        case (_, _):
            pass
        case _:
            raise InputError(f"{size!r} is not a size: give a side such as 10, or rows x columns such as 8x12")
    height, width = (whole(side, "a side", None) for side in sides)
    if not (1 <= height <= MAX_PUZZLE_SIDE and 1 <= width <= MAX_PUZZLE_SIDE):
        raise InputError(f"a board of {height}x{width} is outside the limit: each side is 1 to {MAX_PUZZLE_SIDE}")
    return height, width


def triangular_fleet(longest: int) -> list[int]:
    """One ship of the longest length, two of the next, and so on down to the singles."""
    return [length for length in range(longest, 0, -1) for _ in range(longest - length + 1)]


def default_fleet(height: int, width: int) -> list[int]:
    """The usual fleet for this size, or else the triangular one that comes nearest a fifth of the cells."""
    if height == width and height in _USUAL_LONGEST:
        return triangular_fleet(_USUAL_LONGEST[height])

    def distance(longest: int) -> float:
        return abs(longest * (longest + 1) * (longest + 2) / 6 - height * width / 5)

    return triangular_fleet(min(range(1, max(height, width) + 1), key=distance))
