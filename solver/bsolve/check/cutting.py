"""A bare grid under `touching`: it is valid if there is some way to cut it into the fleet."""

from collections import Counter
from collections.abc import Iterator

from bsolve.check.chart import Chart, spots_of
from bsolve.check.rules import Problem, Rules, count_problems, piece_problem, piece_problems
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.grid import SHIP
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.words import PIECE_NAMES, counted

# The index of the next cell to cut, the cells already taken from there on (as bits), and the ships left by length.
type State = tuple[int, int, tuple[int, ...]]

_MOST_DEAD_ENDS_KEPT = 300_000


def touching_problems(chart: Chart, rules: Rules, deadline: Deadline, steps: int | None = None) -> Iterator[Problem]:
    """The plain problems, then the search's. Raises `OutOfTime` if the deadline or the number of `steps` passes."""
    yield from count_problems(chart, rules)
    any_shape = [
        (row, col, kind if kind == HintKind.WATER or chart.rows[row][col] != SHIP else HintKind.SHIP, rule)
        for row, col, kind, rule in rules.pieces
    ]
    yield from piece_problems(chart, rules._replace(pieces=any_shape), chart.shape_at)

    shapes: dict[int, HintKind] = {}
    for piece in rules.pieces:
        row, col, kind, _ = piece
        spot = row * chart.stride + col
        if chart.text[spot] != SHIP or kind in (HintKind.WATER, HintKind.SHIP):
            continue
        if not _has_room(chart, spot, kind):
            yield piece_problem(piece, "the ship cells beside it do not allow one")
        elif shapes.setdefault(spot, kind) != kind:
            yield piece_problem(piece, f"a hint shows a {PIECE_NAMES[shapes[spot]]} there")

    cells = chart.bits.bit_count()
    if rules.fleet != "any" and cells != sum(rules.fleet):
        text = f"The board has {counted(cells, 'ship cell')}, but the fleet has {sum(rules.fleet)}."
        yield Problem("fleet", text, [])
    elif not _can_cut(chart, None if rules.fleet == "any" else rules.fleet, shapes, deadline, steps):
        into = "straight ships" if rules.fleet == "any" else "the fleet"
        text = f"The ship cells cannot be cut into {into}{' with the shapes shown' if shapes else ''}."
        yield Problem("fleet", text, chart.cells(spots_of(chart.bits)))


def _has_room(chart: Chart, spot: int, kind: HintKind) -> bool:
    left, right, above, below = chart.neighbours(spot)
    if kind == HintKind.MIDDLE:
        return (left and right) or (above and below)
    return {HintKind.LEFT: right, HintKind.RIGHT: left, HintKind.TOP: below, HintKind.BOTTOM: above}.get(kind, True)


def _can_cut(
    chart: Chart, fleet: list[int] | None, shapes: dict[int, HintKind], deadline: Deadline, steps: int | None
) -> bool:
    """A depth-first search on its own stack. The first cell not yet taken must be the top or left end of a ship."""
    if fleet is None and not shapes:
        return True
    if fleet is not None and not _runs_can_hold(chart, fleet):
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
    def __init__(self, chart: Chart, fleet: list[int] | None, shapes: dict[int, HintKind]) -> None:
        self.chart, self.shapes, self.any_fleet = chart, shapes, fleet is None
        # Small groups first: they have the fewest choices, and use up the ships that they must have.
        groups = sorted(chart.shapes_around(chart.bits), key=len)
        self.order = [spot for group in groups for spot in group]
        tally = Counter(fleet or ())
        self.slots = {length: slot for slot, length in enumerate(tally)}
        self.longest = max(tally, default=max(chart.height, chart.width))
        self.start: State = 0, 0, tuple(tally.values())

    def cuts(self, state: State) -> Iterator[State]:
        """The state after each ship that can start at the next cell."""
        index, taken, left = state
        spot = self.order[index]
        ships = [
            *self._long_ships(spot, taken, 1, HintKind.LEFT, HintKind.RIGHT),
            *self._long_ships(spot, taken, self.chart.stride, HintKind.TOP, HintKind.BOTTOM),
        ]
        if self.shapes.get(spot, HintKind.SINGLE) == HintKind.SINGLE:
            ships.append((1, 1))
        for length, cells in sorted(ships, reverse=not self.any_fleet):
            if self.any_fleet:
                yield self._advance(index, taken | cells, left)
            elif (slot := self.slots.get(length)) is not None and left[slot]:
                yield self._advance(index, taken | cells, (*left[:slot], left[slot] - 1, *left[slot + 1 :]))

    def _long_ships(
        self, spot: int, taken: int, step: int, head: HintKind, tail: HintKind
    ) -> Iterator[tuple[int, int]]:
        """The length and cells of each ship of two or more from `spot` that agrees with the shapes shown."""
        shapes = self.shapes
        # With any fleet, an end that is neither a shown shape nor next to one may as well be cut off as a single.
        if shapes.get(spot, head) != head or (self.any_fleet and spot not in shapes and spot + step not in shapes):
            return
        cells = 1
        for length in range(2, self.longest + 1):
            offset = (length - 1) * step
            end = spot + offset
            if self.chart.text[end] != SHIP or taken >> offset & 1:
                return
            cells |= 1 << offset
            if shapes.get(end, tail) == tail and (not self.any_fleet or end in shapes or end - step in shapes):
                yield length, cells
            if shapes.get(end, HintKind.MIDDLE) != HintKind.MIDDLE:
                return

    def _advance(self, index: int, taken: int, left: tuple[int, ...]) -> State:
        order = self.order
        while taken & 1:
            index += 1
            # Whatever is taken beyond this cell lies in its group, where the spots rise.
            taken = 0 if taken == 1 else taken >> order[index] - order[index - 1]
        return index, taken, left
