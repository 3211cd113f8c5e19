"""The rules that a finished board must meet. Each yields its violations lazily, and works out cells only then."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple, assert_never

from bsolve.check.chart import Chart, set_bits
from bsolve.puzzle.clues import CellSum, Clue, ClueKind, LineCount, clues_of
from bsolve.puzzle.fleet import Fleet
from bsolve.puzzle.grid import SHIP
from bsolve.puzzle.schema import Hint, Outline, Puzzle
from bsolve.puzzle.shapes import Cell, Shape, Ship, size_of, standard
from bsolve.puzzle.terms import HintKind, Spacing
from bsolve.puzzle.values import quoted
from bsolve.puzzle.words import PIECE_NAMES, cell_name, counted, line_name, sentence

type Rule = Literal["size", "outside", "overlap", "straight", "spacing", "fleet", "count", "hint", "outline", "letter"]
# A hint, an outline or a shape letter: row, col, kind, and which of the three it is.
type Piece = tuple[int, int, HintKind, Rule]
# A number stands for that many more violations, which nobody would read.
type Violations = Iterator[Violation | int]

MOST_LISTED = 1000
_MOST_CELLS_LISTED = 10_000


@dataclass(frozen=True, slots=True)
class Violation:
    """One broken rule, in a sentence, with the cells concerned."""

    rule: Rule
    text: str
    cells: list[Cell]


class Rules(NamedTuple):
    fleet: Fleet
    spacing: Spacing
    clues: Sequence[Clue] = ()
    letters: Mapping[Cell, HintKind] = {}

    @property
    def has_bent_ships(self) -> bool:
        return Shape in map(type, self.fleet)


def rules_of(puzzle: Puzzle) -> Rules:
    return Rules(puzzle.fleet, puzzle.spacing, clues_of(puzzle))


def grid_violations(chart: Chart, rules: Rules) -> Violations:
    """Everything that is wrong with a grid of straight ships that may not share an edge."""
    straight = chart
    if bends := chart.bends():
        groups = []
        for group in chart.shapes_around(bends):
            groups.append(group)
            yield bent_ship(chart.cell(next(filter(chart.is_bend, group))), chart.cells(group))
        straight = chart.without(groups)
    if rules.spacing is Spacing.APART:
        yield from _corner_contacts(chart)
    if rules.fleet != "any" and (lengths := ship_lengths(straight)) != rules.fleet:
        ships = ((len(ship), map(chart.cell, ship)) for ship in straight.straight_ships())
        yield from fleet_violations(rules.fleet, lengths, ships)
    yield from clue_violations(chart, rules, lambda piece, offset: wrong_piece(piece, chart.piece_at(offset)))


def ship_lengths(chart: Chart) -> list[int]:
    """Longest first. Right only where there are no bends."""
    lengths = sorted(chart.long_runs(), reverse=True)
    return lengths + [1] * (chart.bits.bit_count() - sum(lengths))


def bent_ship(bend: Cell, cells: list[Cell]) -> Violation:
    return Violation("straight", f"The shape at {cell_name(*bend)} is bent or solid, not a straight ship.", cells)


def _corner_contacts(chart: Chart) -> Violations:
    for sideways in (1, -1):
        if contacts := chart.corner_contacts(sideways):
            for row, col in map(chart.cell, islice(set_bits(contacts), MOST_LISTED)):
                text = f"The ships at {cell_name(row, col)} and {cell_name(row + 1, col + sideways)} touch at a corner."
                yield Violation("spacing", text, [(row, col), (row + 1, col + sideways)])
            if (more := contacts.bit_count() - MOST_LISTED) > 0:
                yield more


def fleet_violations(
    fleet: Sequence[Ship], present: Iterable[Ship], ships: Iterable[tuple[Ship, Iterable[Cell]]]
) -> Iterator[Violation]:
    """One for each kind of ship that the board has too many or too few of. `ships` gives the cells of those present."""
    wanted, found = Counter(map(standard, fleet)), Counter(map(standard, present))
    if wanted == found:
        return
    spellings = {standard(ship): ship for ship in fleet}
    places: dict[Ship, list[Cell]] = defaultdict(list)
    for ship, cells in ships:
        if len(listed := places[standard(ship)]) < _MOST_CELLS_LISTED:
            listed += cells
    for ship in sorted(wanted | found, key=size_of, reverse=True):
        if wanted[ship] != found[ship]:
            has = counted(found[ship], "ship") if found[ship] else "no ship"
            kind = f"length {ship}" if isinstance(ship, int) else f"shape {quoted(spellings.get(ship, ship))}"
            text = f"The board has {has} of {kind}, but the fleet has {wanted[ship] or 'none'}."
            yield Violation("fleet", text, places[ship])


def clue_violations(
    chart: Chart, rules: Rules, objection: Callable[[HintKind, int], str | None]
) -> Iterator[Violation]:
    """The clues and letters that the board breaks. `objection` says why the ship cell at an offset is not a piece."""
    pieces: list[Piece] = []
    for clue in rules.clues:
        if isinstance(clue, LineCount):
            if (found := (chart.rows if clue.is_row else chart.columns)[clue.index].count(SHIP)) != clue.count:
                yield _wrong_count(chart, clue, found)
        elif isinstance(clue, Hint):
            pieces.append((clue.row, clue.col, clue.kind, "hint"))
        elif isinstance(clue, Outline):
            pieces.append((clue.row, clue.col, clue.kind, "outline"))
        elif isinstance(clue, CellSum):
            yield from _sum_violations(chart, clue)
        else:
            assert_never(clue)
    pieces += [(row, col, kind, "letter") for (row, col), kind in rules.letters.items()]
    for row, col, kind, rule in pieces:
        if chart.rows[row][col] != SHIP:
            but = None if kind is HintKind.WATER or rule == "outline" else "the board has water there"
        elif kind is HintKind.WATER:
            but = "the board has a ship there"
        else:
            but = None if kind is HintKind.SHIP else objection(kind, row * chart.stride + col)
        if but:
            shown = "water" if kind is HintKind.WATER else f"a {PIECE_NAMES[kind]}"
            yield Violation(rule, f"The {rule} at {cell_name(row, col)} shows {shown}, but {but}.", [(row, col)])


def wrong_piece(shown: HintKind, found: HintKind) -> str | None:
    return None if shown is found else f"the board has a {PIECE_NAMES[found]} there"


def _wrong_count(chart: Chart, line: LineCount, found: int) -> Violation:
    text = f"{line_name(line.is_row, line.index)} has {counted(found, 'ship cell')}, but its count is {line.count}"
    along = range(chart.width if line.is_row else chart.height)
    return Violation("count", sentence(text), [(line.index, at) if line.is_row else (at, line.index) for at in along])


def _sum_violations(chart: Chart, clue: CellSum) -> Iterator[Violation]:
    found = sum([weight for (row, col), weight in clue.weights.items() if chart.rows[row][col] == SHIP])
    if found != clue.count:
        if clue.kind in (ClueKind.ROW, ClueKind.COL):
            has = f"the ship cells of {clue.subject} add up to {found}"
        else:
            has = (
                f"{clue.subject} {'sees' if clue.kind is ClueKind.LIGHTHOUSE else 'has'} {counted(found, 'ship cell')}"
            )
        yield Violation("count", sentence(f"{has}, but its count is {clue.count}"), list(clue.weights))
    if taken := [(row, col) for row, col in clue.water if chart.rows[row][col] == SHIP]:
        what = clue.subject if clue.kind is ClueKind.LIGHTHOUSE else "its number"
        yield Violation("hint", f"{cell_name(*taken[0])} is ship, but {what} makes it water.", taken)
