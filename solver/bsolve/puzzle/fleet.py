"""Fleets and board sizes, as people name them."""

import re
from collections.abc import Iterable, Mapping

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_PUZZLE_SIDE, MAX_SHIPS

type FleetSpec = str | Iterable[int] | Mapping[int, int] | Mapping[str, int]
type SizeSpec = int | str | tuple[int, int]

NAMED_FLEETS = {"classic": (4, 3, 3, 2, 2, 2, 1, 1, 1, 1), "hasbro": (5, 4, 3, 3, 2)}
# The longest ship of the usual fleet on a square board, by side.
_USUAL_LONGEST = {6: 3, 7: 3, 8: 4, 9: 4, 10: 4, 11: 5, 12: 5, 13: 5, 14: 5, 15: 5, 20: 7, 25: 8, 30: 9}


def parse_fleet(fleet: FleetSpec) -> list[int]:
    """Ship lengths, longest first, from a name, from "4,3,3", from lengths, or from {length: how many}."""
    if isinstance(fleet, str):
        lengths = list(NAMED_FLEETS.get(fleet.strip().lower()) or _typed_lengths(fleet))
    elif isinstance(fleet, Mapping):
        lengths = _tallied_lengths(fleet)
    else:
        lengths = list(fleet)
    _check_fleet_size(len(lengths))
    for length in lengths:
        if type(length) is not int or length < 1:
            raise _bad_length(length)
    return sorted(lengths, reverse=True)


def _typed_lengths(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not words or not all(re.fullmatch(r"[0-9]{1,9}", word) for word in words):
        raise InputError(f"{text!r} is not a fleet: give lengths such as 4,3,3,2, or {' or '.join(NAMED_FLEETS)}")
    return [int(word) for word in words]


def _tallied_lengths(tally: Mapping[int, int] | Mapping[str, int]) -> list[int]:
    for length, number in tally.items():
        if not re.fullmatch(r"[0-9]{1,9}", str(length)) or int(length) < 1:
            raise _bad_length(length)
        if type(number) is not int or number < 0:
            raise InputError(f"the number of ships of length {length} must be 0 or more, not {number!r}")
    _check_fleet_size(sum(tally.values()))
    return [int(length) for length, number in tally.items() for _ in range(number)]


def _bad_length(length: object) -> InputError:
    return InputError(f"a ship's length must be a whole number, 1 or more, not {length!r}")


def _check_fleet_size(ships: int) -> None:
    if ships > MAX_SHIPS:
        raise InputError(f"the fleet has {ships:,} ships, and the limit is {MAX_SHIPS:,}")


def parse_size(size: SizeSpec) -> tuple[int, int]:
    """(rows, columns) from 10, "10", "8x12" or (8, 12)."""
    if isinstance(size, str):
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX\u00d7]\s*([0-9]{1,9})\s*)?", size)
        if not match:
            raise InputError(f"{size!r} is not a size: give a side such as 10, or rows x columns such as 8x12")
        size = int(match[1]), int(match[2] or match[1])
    height, width = (size, size) if isinstance(size, int) else size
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
