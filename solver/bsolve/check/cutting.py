"""A bare grid under `touching`: it is valid if there is some way to cut it into the fleet."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bsolve.check.chart import Chart, set_bits
from bsolve.check.rules import Rules, Violation, clue_violations
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.fleet import sizes_of
from bsolve.puzzle.grid import SHIP
from bsolve.puzzle.shapes import JOINS, Shape, Ship
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.words import PIECE_NAMES, counted

# The index of the next cell to cut, the cells already taken from there on (as bits), and the ships left by length.
type State = tuple[int, int, tuple[int, ...]]

_MOST_DEAD_ENDS_KEPT = 300_000


def touching_violations(
    chart: Chart, rules: Rules, deadline: Deadline, steps: int | None = None
) -> Iterator[Violation]:
    """The plain violations, then the search's. Raises `OutOfTime` if the deadline or the number of `steps` passes."""
    shapes: dict[int, HintKind] = {}

    def objection(piece: HintKind, offset: int) -> str | None:
        if not _has_room(chart, offset, piece):
            return "the ship cells beside it do not allow one"
        other = shapes.setdefault(offset, piece)
        return None if other is piece else f"another clue shows a {PIECE_NAMES[other]} there"

    yield from clue_violations(chart, rules, objection)
    cells = chart.bits.bit_count()
    if rules.fleet != "any" and cells != sum(sizes_of(rules.fleet)):
        text = f"The board has {counted(cells, 'ship cell')}, but the fleet has {sum(sizes_of(rules.fleet))}."
        yield Violation("fleet", text, [])
    elif not _can_cut(chart, None if rules.fleet == "any" else rules.fleet, shapes, deadline, steps):
        into = "straight ships" if rules.fleet == "any" else "the fleet"
        text = f"The ship cells cannot be cut into {into}{' with the shapes shown' if shapes else ''}."
        yield Violation("fleet", text, chart.cells(set_bits(chart.bits)))


def _has_room(chart: Chart, offset: int, kind: HintKind) -> bool:
    left, right, above, below = neighbours = chart.neighbours(offset)
    if kind is HintKind.MIDDLE:
        return (left and right) or (above and below)
    return all(is_ship for is_ship, joined in zip(neighbours, JOINS[kind], strict=True) if joined)


def _can_cut(
    chart: Chart, fleet: Sequence[Ship] | None, shapes: dict[int, HintKind], deadline: Deadline, steps: int | None
) -> bool:
    """A depth-first search on its own stack. The first cell not yet taken must be the first cell of a ship."""
    if fleet is None and not shapes:
        return True
    if fleet is not None and not _runs_can_hold(chart, [ship for ship in fleet if isinstance(ship, int)]):
        return False
    cutter = _Cutter(chart, fleet, shapes)
    dead: set[State] = set()
    stack = [iter([cutter.start])]
    taken = 0
    while stack:
        state = next(stack[-1], None)
        if state is None:
            stack.pop()
        elif state[0] == len(cutter.order):
            return True
        elif state not in dead:
            # Cutting only moves forward, so a state that comes up again has already failed.
            if len(dead) >= _MOST_DEAD_ENDS_KEPT:
                dead.clear()
            dead.add(state)
            stack.append(cutter.cuts(state))
            deadline.check()
            if (taken := taken + 1) == steps:
                raise OutOfTime(f"no answer in {steps} steps")
    return False


def _runs_can_hold(chart: Chart, fleet: list[int]) -> bool:
    """A run of r cells holds at most r // n ships of length n or more."""
    runs = Counter(chart.long_runs())
    at_least = {length: rank for rank, length in enumerate(fleet, 1) if length > 1}
    return all(
        sum(run // length * number for run, number in runs.items()) >= ships for length, ships in at_least.items()
    )


class _Cutter:
    def __init__(self, chart: Chart, fleet: Sequence[Ship] | None, shapes: dict[int, HintKind]) -> None:
        self.chart, self.shapes, self.any_fleet = chart, shapes, fleet is None
        # Small groups first: they have the fewest choices, and use up the ships that they must have.
        groups = sorted(chart.shapes_around(chart.bits), key=len)
        self.order = [offset for group in groups for offset in group]
        tally = Counter(fleet or ())
        self.slots = {ship: slot for slot, ship in enumerate(tally)}
        self.longest = max(sizes_of(tally), default=max(chart.height, chart.width))
        self.bent = [ship for ship in tally if isinstance(ship, Shape)]
        self.start: State = 0, 0, tuple(tally.values())

    def cuts(self, state: State) -> Iterator[State]:
        """The state after each ship that can start at the next cell."""
        index, taken, left = state
        offset = self.order[index]
        ships = [
            *self._long_ships(offset, taken, 1, HintKind.LEFT, HintKind.RIGHT),
            *self._long_ships(offset, taken, self.chart.stride, HintKind.TOP, HintKind.BOTTOM),
        ]
        if self.shapes.get(offset, HintKind.SINGLE) == HintKind.SINGLE:
            ships.append((1, 1))
        for ship, cells in (*self._bent_ships(offset, taken), *sorted(ships, reverse=not self.any_fleet)):
            if self.any_fleet:
                yield self._advance(index, taken | cells, left)
            elif (slot := self.slots.get(ship)) is not None and left[slot]:
                yield self._advance(index, taken | cells, (*left[:slot], left[slot] - 1, *left[slot + 1 :]))

    def _bent_ships(self, offset: int, taken: int) -> Iterator[tuple[Ship, int]]:
        text, stride = self.chart.text, self.chart.stride
        for shape in self.bent:
            for turn in shape.turns:
                cells = [offset + row * stride + col - turn.cells[0][1] for row, col in turn.cells]
                fits = turn.width < stride and all(
                    text[cell : cell + 1] == SHIP and self.shapes.get(cell, piece) is piece
                    for cell, piece in zip(cells, turn.pieces, strict=True)
                )
                if fits and not taken & (cover := sum(1 << cell - offset for cell in cells)):
                    yield shape, cover

    def _long_ships(
        self, offset: int, taken: int, step: int, head: HintKind, tail: HintKind
    ) -> Iterator[tuple[int, int]]:
        """The length and cells of each ship of two or more from `offset` that agrees with the shapes shown."""
        shapes = self.shapes
        # With any fleet, an end that is neither a shown shape nor next to one may as well be cut off as a single.
        if shapes.get(offset, head) != head or (
            self.any_fleet and offset not in shapes and offset + step not in shapes
        ):
            return
        cells = 1
        for length in range(2, self.longest + 1):
            reach = (length - 1) * step
            end = offset + reach
            if self.chart.text[end] != SHIP or taken >> reach & 1:
                return
            cells |= 1 << reach
            if shapes.get(end, tail) == tail and (not self.any_fleet or end in shapes or end - step in shapes):
                yield length, cells
            if shapes.get(end, HintKind.MIDDLE) != HintKind.MIDDLE:
                return

    def _advance(self, index: int, taken: int, left: tuple[int, ...]) -> State:
        order = self.order
        while taken & 1:
            index += 1
            # Whatever is taken beyond this cell lies in its group, where the offsets rise.
            taken = 0 if taken == 1 else taken >> order[index] - order[index - 1]
        return index, taken, left
