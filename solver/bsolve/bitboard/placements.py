"""Which placements are legal. The model and the techniques both start from this."""

from collections.abc import Iterator

from bsolve.bitboard.frame import Frame, bits, indices
from bsolve.bitboard.position import Position, Spots


def legal_spots(position: Position) -> Spots:
    """The placements that cover no water, touch no other ship cell, agree with the shapes and overfill no line."""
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
    if position.spacing == "apart":
        usable &= ~frame.corners(ship)
    crowd = 0 if position.spacing == "touching" else ship
    single, middle, left, right, top, bottom = position.pieces
    shaped = single | middle | left | right | top | bottom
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
    spots = {length: (across.get(length, 0), down.get(length, 0)) for length in missing}
    return without(spots, position.banned) if position.banned else spots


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


def without(spots: Spots, banned: Spots) -> Spots:
    kept = spots.copy()
    for length, (across, down) in banned.items():
        if length in kept:
            kept[length] = kept[length][0] & ~across, kept[length][1] & ~down
    return kept


def covers(frame: Frame, length: int, starts: tuple[int, int]) -> list[int]:
    """The cells of each spot of one length."""
    across, down = starts
    if not across | down:
        return []
    lying, standing = frame.bars[1][length], frame.bars[frame.stride][length]
    return [lying * first for first in bits(across)] + [standing * first for first in bits(down)]


def each_group(frame: Frame, spots: Spots) -> Iterator[tuple[int, int, list[int]]]:
    """(length, step, starts) for each length and direction that has a spot."""
    for length, masks in spots.items():
        for step, mask in zip(frame.steps, masks, strict=True):
            if mask:
                yield length, step, indices(mask)
