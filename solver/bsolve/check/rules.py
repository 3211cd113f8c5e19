"""The rules that a finished board must meet. Each yields its problems lazily, and works out cells only then."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from bsolve.check.chart import Chart, spots_of
from bsolve.puzzle.grid import SHIP
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.terms import HintKind, Spacing
from bsolve.puzzle.words import PIECE_NAMES, cell_name, counted, line_name, sentence

if TYPE_CHECKING:
    from bsolve.puzzle.schema import Puzzle

type Fleet = list[int] | Literal["any"]
type Rule = Literal["size", "outside", "overlap", "straight", "spacing", "fleet", "count", "hint", "letter"]
# A hint or a shape letter: row, col, kind, and which of the two it is.
type Piece = tuple[int, int, HintKind, Rule]


@dataclass(frozen=True, slots=True)
class Problem:
    """One broken rule, in a sentence, with the cells concerned."""

    rule: Rule
    text: str
    cells: list[Cell]


class Rules(NamedTuple):
    fleet: Fleet
    spacing: Spacing
    rows: Sequence[int | None] = ()
    cols: Sequence[int | None] = ()
    pieces: Sequence[Piece] = ()


def rules_of(puzzle: Puzzle) -> Rules:
    pieces: list[Piece] = [(hint.row, hint.col, hint.kind, "hint") for hint in puzzle.hints]
    return Rules(puzzle.fleet, puzzle.spacing, puzzle.rows, puzzle.cols, pieces)


def grid_problems(chart: Chart, rules: Rules) -> Iterator[Problem]:
    """Everything that is wrong with a grid whose ships may not share an edge."""
    straight = chart
    if bends := chart.bends():
        groups = []
        for group in chart.shapes_around(bends):
            groups.append(group)
            yield _bent_shape(chart, group)
        straight = chart.without(groups)
    if rules.spacing == Spacing.APART:
        yield from _corner_contacts(chart)
    if rules.fleet != "any" and (lengths := ship_lengths(straight)) != rules.fleet:
        yield from fleet_problems(rules.fleet, lengths, straight.straight_ships(), chart.cells)
    yield from count_problems(chart, rules)
    yield from piece_problems(chart, rules, chart.shape_at)


def ship_lengths(chart: Chart) -> list[int]:
    """Longest first. Right only where there are no bends."""
    lengths = sorted(chart.long_runs(), reverse=True)
    return lengths + [1] * (chart.bits.bit_count() - sum(lengths))


def _bent_shape(chart: Chart, group: list[int]) -> Problem:
    bend = next(spot for spot in group if chart.shape_at(spot) is None)
    text = f"The shape at {cell_name(*chart.cell(bend))} is bent or solid, not a straight ship."
    return Problem("straight", text, chart.cells(group))


def _corner_contacts(chart: Chart) -> Iterator[Problem]:
    for sideways in (1, -1):
        if contacts := chart.corner_contacts(sideways):
            for row, col in map(chart.cell, spots_of(contacts)):
                text = f"The ships at {cell_name(row, col)} and {cell_name(row + 1, col + sideways)} touch at a corner."
                yield Problem("spacing", text, [(row, col), (row + 1, col + sideways)])


def fleet_problems[T](
    fleet: list[int], lengths: list[int], ships: Iterable[Sequence[T]], as_cells: Callable[[list[T]], list[Cell]]
) -> Iterator[Problem]:
    """One problem for each length that the board has too many or too few of. `ships` holds each ship's places."""
    wanted, found = Counter(fleet), Counter(lengths)
    places: Mapping[int, list[T]] = defaultdict(list)
    for ship in ships:
        places[len(ship)].extend(ship)
    for length in sorted(wanted | found, reverse=True):
        if wanted[length] != found[length]:
            has = counted(found[length], "ship") if found[length] else "no ship"
            text = f"The board has {has} of length {length}, but the fleet has {wanted[length] or 'none'}."
            yield Problem("fleet", text, as_cells(places[length]))


def count_problems(chart: Chart, rules: Rules) -> Iterator[Problem]:
    for is_row, counts, lines in ((True, rules.rows, chart.rows), (False, rules.cols, chart.columns)):
        for index, count in enumerate(counts):
            if count is not None and (found := lines[index].count(SHIP)) != count:
                text = f"{line_name(is_row, index)} has {counted(found, 'ship cell')}, but its count is {count}"
                along = range(chart.width if is_row else chart.height)
                yield Problem("count", sentence(text), [(index, at) if is_row else (at, index) for at in along])


def piece_problems(chart: Chart, rules: Rules, shape_at: Callable[[int], HintKind | None]) -> Iterator[Problem]:
    """Hints and shape letters that the board contradicts. `shape_at` gives a ship cell's shape, by its spot."""
    text, stride = chart.text, chart.stride
    for row, col, kind, rule in rules.pieces:
        spot = row * stride + col
        if text[spot] != SHIP:
            if kind != HintKind.WATER:
                yield piece_problem((row, col, kind, rule), "the board has water there")
        elif kind == HintKind.WATER:
            yield piece_problem((row, col, kind, rule), "the board has a ship there")
        elif kind != HintKind.SHIP and (shape := shape_at(spot)) != kind:
            found = f"a {PIECE_NAMES[shape]}" if shape else "no straight ship"
            yield piece_problem((row, col, kind, rule), f"the board has {found} there")


def piece_problem(piece: Piece, but: str) -> Problem:
    row, col, kind, rule = piece
    shown = "water" if kind == HintKind.WATER else f"a {PIECE_NAMES[kind]}"
    return Problem(rule, f"The {rule} at {cell_name(row, col)} shows {shown}, but {but}.", [(row, col)])
