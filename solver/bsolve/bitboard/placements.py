"""Which placements are legal. The model and the techniques both start from this."""

from operator import or_
from typing import cast

from bsolve.bitboard.forms import Form, forms_of, straight_form
from bsolve.bitboard.frame import Frame
from bsolve.bitboard.position import PIECE_INDEX, FleetSpots, Position, Spots
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.terms import Spacing

# A form, and the starts of its legal placements.
type Group = tuple[Form, int]


def legal_spots(position: Position) -> Spots:
    """Straight placements that cover no water, touch no other ship cell, agree with the pieces and overfill no line."""
    frame, ship, missing = position.frame, position.ship, position.missing
    if not missing:
        return {}
    stride, layer = frame.stride, frame.layer
    longest = min(max(missing), max(frame.height, frame.width))
    unknown = frame.full ^ (ship | position.water)
    row_budgets = column_budgets = 0
    for line in position.lines:
        need = line.count - (ship & line.mask).bit_count()
        if need <= 0:
            unknown &= ~line.mask
        elif need < longest:
            if line.step == 1:
                row_budgets |= line.mask << need * layer
            else:
                column_budgets |= line.mask << need * layer

    usable = unknown | ship ^ position.done
    if position.spacing is Spacing.APART:
        usable &= ~frame.corners(ship)
    crowd = 0 if position.spacing is Spacing.TOUCHING else ship
    single, middle, left, right, top, bottom, *_ = position.pieces
    shaped = sum(position.pieces)
    if position.outlines:
        shaped = frame.full
        single, middle, left, right, top, bottom, *_ = (shaped ^ cells for cells in position.unlike())
    directions = []
    for step, side, head, tail, budgets in (
        (1, stride, left, right, row_budgets),
        (stride, 1, top, bottom, column_budgets),
    ):
        lane = usable & ~(crowd << side | crowd >> side)
        body = lane & ~(crowd << step | shaped ^ head)
        last = lane & ~(crowd >> step | shaped ^ tail)
        inner = lane & ~(shaped ^ middle)
        overfilled = overdrawn(frame, budgets, unknown, step, longest)
        starts = {}
        for length in range(2, longest + 1):
            last >>= step
            if length in missing:
                starts[length] = body & last & ~overfilled[length]
            inner >>= step
            body &= inner
            if not body:
                break
        directions.append(starts)
    across, down = directions
    if 1 in missing:
        across[1] = usable & ~(frame.sides(crowd) | shaped ^ single)
    spots: Spots = {length: (across.get(length, 0), down.get(length, 0)) for length in missing}
    return spots_without(spots, position.banned) if position.banned else spots


def overdrawn(frame: Frame, budgets: int, cells: int, step: int, longest: int) -> list[int]:
    """For each length up to `longest`, the starts of the windows that hold more of `cells` than their line's budget.

    `budgets` is a stack of boards in one int, with each line in the layer numbered by its budget. A start sinks one
    layer for each of the cells that its window meets, and is overdrawn when it drops out of the bottom.
    """
    if not budgets:
        return [0] * (longest + 1)
    layer, full = frame.layer, frame.full
    height, depth = layer, budgets.bit_length()
    while height < depth:
        cells |= cells << height
        height += height
    dropped = 0
    by_length = [0]
    for _ in range(longest):
        sinking = budgets & cells
        dropped |= sinking & full
        by_length.append(dropped)
        budgets ^= sinking ^ sinking >> layer
        cells >>= step
    return by_length


def spots_without[Kind: Ship](spots: dict[Kind, tuple[int, ...]], banned: FleetSpots) -> dict[Kind, tuple[int, ...]]:
    kept = spots.copy()
    for ship, starts in spots.items():
        if gone := banned.get(ship):
            if isinstance(ship, int):
                kept[ship] = starts[0] & ~gone[0], starts[1] & ~gone[1]
            else:
                kept[ship] = tuple([firsts & ~lost for firsts, lost in zip(starts, gone, strict=True)])
    return kept


def with_more(spots: FleetSpots, more: FleetSpots) -> FleetSpots:
    return spots | {
        ship: tuple(map(or_, starts, spots.get(ship, starts), strict=True)) for ship, starts in more.items()
    }


def legal_groups(position: Position, spots: Spots | None = None) -> list[Group]:
    """The legal placements of every missing ship, largest first. `spots` stands in for those of the straight ones."""
    frame = position.frame
    groups = [
        (straight_form(frame, length, step), starts)
        for length, masks in (legal_spots(position) if spots is None else spots).items()
        for step, starts in zip(frame.steps, masks, strict=True)
        if starts
    ]
    if position.missing_shapes:
        bent = [
            (form, starts)
            for shape, masks in bent_spots(position).items()
            for form, starts in zip(forms_of(frame, shape), masks, strict=True)
            if starts
        ]
        groups = sorted(bent + groups, key=lambda group: -group[0].size)
    return groups


def fleet_spots(position: Position) -> FleetSpots:
    spots = cast("FleetSpots", legal_spots(position))
    return bent_spots(position) | spots if position.missing_shapes else spots


def bent_spots(position: Position) -> FleetSpots:
    """The same rules as `legal_spots`, cell by cell."""
    frame, ship, unknown = position.frame, position.ship, position.open
    usable = [(unknown | ship ^ position.done) & ~cells for cells in position.unlike()]
    # For rows and for columns: the lines that can take no more than 0, 1, 2... more ship cells.
    most = max(len(shape.cells) for shape in position.missing_shapes) if position.missing_shapes else 0
    tight = {step: [0] * most for step in frame.steps}
    for line in position.lines:
        for number in range(max(0, line.count - (ship & line.mask).bit_count()), most):
            tight[line.step][number] |= line.mask
    spots: FleetSpots = dict.fromkeys(position.missing_shapes, ())
    for shape in spots:
        for form in forms_of(frame, shape):
            starts = frame.full
            for offset, piece in zip(form.offsets, form.pieces, strict=True):
                starts &= usable[PIECE_INDEX[piece]] >> offset
            for offset in form.rings[position.spacing] if starts and ship else ():
                starts &= ~(ship >> offset if offset > 0 else ship << -offset)
            if starts and position.lines:
                starts &= ~_overfilling(form, unknown, tight)
            spots[shape] += (starts,)
    return spots_without(spots, position.banned)


def _overfilling(form: Form, unknown: int, tight: dict[int, list[int]]) -> int:
    overfilling = 0
    for step, offsets in form.by_line:
        # more_than[n] holds the starts from which more than n of these cells are open.
        more_than: list[int] = []
        for offset in offsets:
            opened = unknown >> offset
            more_than = [was | fewer & opened for was, fewer in zip([*more_than, 0], [-1, *more_than], strict=True)]
        for starts, lines in zip(more_than, tight[step], strict=False):
            overfilling |= starts & lines >> offsets[0]
    return overfilling
