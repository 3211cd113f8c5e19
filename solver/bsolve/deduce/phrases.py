"""Bitboards in players' words."""

from collections.abc import Sequence

from bsolve.bitboard.frame import bits, indices, runs_by_length
from bsolve.bitboard.position import Line, Position
from bsolve.puzzle.words import cell_name, line_name, listed

_MOST_LENGTHS = 3


def line(subject: Line) -> str:
    return line_name(subject.step == 1, subject.index)


def ship(length: int) -> str:
    return "single" if length == 1 else f"ship of {length}"


def ships(length: int) -> str:
    return "singles" if length == 1 else f"ships of {length}"


def span(position: Position, run: int) -> str:
    """A straight run, as "C4" or "C4-C6"."""
    first, last = (run & -run).bit_length() - 1, run.bit_length() - 1
    stride = position.frame.stride
    name = cell_name(*divmod(first, stride))
    return name if first == last else f"{name}-{cell_name(*divmod(last, stride))}"


def spans(position: Position, runs: Sequence[int], joiner: str) -> str:
    return listed([span(position, run) for run in runs], joiner)


def cells(position: Position, mask: int, joiner: str = "and") -> str:
    """Cells in reading order, with three or more in a line as a span."""
    frame = position.frame
    parts = []
    for step in frame.steps:
        for length, starts in runs_by_length(mask, step):
            if length > 2:
                bar = frame.bars[step][length]
                parts += [bar << start for start in indices(starts)]
                mask ^= starts * bar
    parts += bits(mask)
    return spans(position, sorted(parts, key=lambda part: part & -part), joiner)


def are(position: Position, mask: int, what: str) -> str:
    return f"{cells(position, mask)} {'are' if mask & mask - 1 else 'is'} {what}"


def outcome(position: Position, ship_cells: int, water: int) -> str:
    parts = [are(position, mask, what) for mask, what in ((ship_cells, "ship"), (water, "water")) if mask]
    return ", and ".join(parts)


def missing_ships(position: Position) -> str:
    if not position.fleet_known:
        return "no ship"
    if len(position.missing) > _MOST_LENGTHS:
        return "no missing ship"
    lengths = listed([str(length) for length in position.missing], "or")
    return f"no missing ship (length {lengths})"
