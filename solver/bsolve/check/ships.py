"""Checking a list of ships, which says where each one ends and so never needs a search."""

from collections.abc import Iterator, Sequence

from bsolve.check.chart import Chart, rows_of
from bsolve.check.rules import Rules, Violation, bent_ship, clue_violations, fleet_violations, ship_lengths, wrong_piece
from bsolve.puzzle.grid import SHIP, WATER, Grid, shapes_of
from bsolve.puzzle.placement import BentPlacement, Cell, Placement
from bsolve.puzzle.terms import Direction, Spacing
from bsolve.puzzle.words import cell_name

_SHIP = SHIP.encode()


def draw(ships: Sequence[Placement], height: int, width: int) -> tuple[Grid, list[Placement]]:
    """The grid that the ships make, and those of them that stick out of it."""
    stride, vertical = width + 1, Direction.VERTICAL
    cells = bytearray(WATER.encode()) * (height * stride)
    outside = []
    for ship in ships:
        row, col, length = ship.row, ship.col, ship.length
        start = row * stride + col
        if ship.direction == vertical:
            step, fits = stride, 0 <= row <= height - length and 0 <= col < width
        else:
            step, fits = 1, 0 <= col <= width - length and 0 <= row < height
        if fits and type(ship) is Placement:
            cells[start : start + length * step : step] = _SHIP * length
            continue
        bottom, right = ship.far_corner
        if min(row, col) < 0 or bottom > height or right > width:
            outside.append(ship)
        for row, col in ship.cells:
            if 0 <= row < height and 0 <= col < width:
                cells[row * stride + col] = ord(SHIP)
    return rows_of(cells, height, width), outside


def outside_violation(ship: Placement, height: int, width: int) -> Violation:
    start = _place(ship.row, ship.col)
    text = f"The ship of length {ship.length} at {start} does not lie within the {height}x{width} board."
    return Violation("outside", text, list(ship.cells))


def ship_violations(chart: Chart, ships: Sequence[Placement], rules: Rules) -> Iterator[Violation]:
    """Everything that is wrong with `ships`, given the chart that they draw."""
    lengths = sorted([ship.length for ship in ships], reverse=True)
    bent = [ship for ship in ships if type(ship) is BentPlacement]
    separate = not bent and _are_separate(chart, lengths, rules.spacing)
    if not separate:
        yield from _contacts(ships, rules.spacing)
    if rules.fleet == "any":
        yield from (bent_ship(ship.cells[0], list(ship.cells)) for ship in bent)
    elif bent or lengths != rules.fleet:
        yield from fleet_violations(
            rules.fleet, [ship.ship for ship in ships], ((ship.ship, ship.cells) for ship in ships)
        )
    if separate and rules.spacing is not Spacing.TOUCHING:
        yield from clue_violations(chart, rules, lambda piece, offset: wrong_piece(piece, chart.piece_at(offset)))
    else:
        pieces = shapes_of(ships)
        yield from clue_violations(chart, rules, lambda piece, offset: wrong_piece(piece, pieces[chart.cell(offset)]))


def _are_separate(chart: Chart, lengths: list[int], spacing: Spacing) -> bool:
    if spacing is Spacing.TOUCHING:
        return chart.bits.bit_count() == sum(lengths)
    if spacing is Spacing.APART and (chart.corner_contacts(1) or chart.corner_contacts(-1)):
        return False
    # Without bends each ship lies within one run, so the lengths agree only if no run holds two ships.
    return not chart.bends() and ship_lengths(chart) == lengths


def _contacts(ships: Sequence[Placement], spacing: Spacing) -> Iterator[Violation]:
    """One problem for each pair of ships that overlap or lie too close."""
    owners: dict[Cell, int] = {}
    shared: dict[tuple[int, int], list[Cell]] = {}
    for index, ship in enumerate(ships):
        for cell in ship.cells:
            if (owner := owners.setdefault(cell, index)) != index:
                shared.setdefault((owner, index), []).append(cell)
    for cells in shared.values():
        yield Violation("overlap", f"Two ships overlap at {_place(*cells[0])}.", cells)

    edges, corners = [(0, 1), (1, 0)], [(1, 1), (1, -1)]
    named = set(shared)
    for down, across in {Spacing.APART: edges + corners, Spacing.CORNERS: edges, Spacing.TOUCHING: []}[spacing]:
        for (row, col), owner in owners.items():
            other = owners.get(near := (row + down, col + across), owner)
            if other != owner and (pair := (min(owner, other), max(owner, other))) not in named:
                named.add(pair)
                how = "touch at a corner" if down and across else "share an edge"
                text = f"The ships at {_place(row, col)} and {_place(*near)} {how}."
                yield Violation("spacing", text, [(row, col), near])


def _place(row: int, col: int) -> str:
    """A cell before the first row or column has no name of the usual kind."""
    return cell_name(row, col) if row >= 0 and col >= 0 else f"(row {row}, col {col})"
