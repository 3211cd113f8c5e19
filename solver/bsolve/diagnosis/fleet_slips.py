"""The mistakes that setters make in a fleet, each as the change that would undo it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, combinations_with_replacement, islice

from bsolve.diagnosis.slips import COMMON_MISREAD, NUDGE, TELLING_MISREAD, TWO_WRONG_SHIPS, WRONG_SHIP, Change, edited
from bsolve.puzzle.clues import FLEET
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.faults import plain_faults, tally_readings
from bsolve.puzzle.fleet import parse_fleet
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.shapes import SIDES, Shape, Ship, parse_shape, ship_on, size_of
from bsolve.puzzle.terms import Variant
from bsolve.puzzle.words import listed

_MOST_TALLIES = 12
_FULL_SETS = parse_fleet("tetrominoes"), parse_fleet("pentominoes")
_SMALL_SHAPES = [parse_shape("XX/X."), *chain(*_FULL_SETS)]


def ships_of(puzzle: Puzzle) -> list[Ship]:
    return [] if puzzle.fleet == "any" else puzzle.fleet


def tallies(puzzle: Puzzle) -> Iterator[Change]:
    """The fleet read as numbers of ships by length. That is hardly chance, if it mends the fleet's total."""
    cost = TELLING_MISREAD if any(FLEET.key in fault.clues for fault in plain_faults(puzzle)) else COMMON_MISREAD
    for tally in islice(tally_readings(puzzle), _MOST_TALLIES):
        text = f"read the fleet as numbers of ships by length: {tally.text}"
        yield Change(cost, text, edited(puzzle, fleet=tally.fleet))


def full_sets(puzzle: Puzzle) -> Iterator[Change]:
    """The tetrominoes or the pentominoes, for a fleet that is one ship away from them."""
    own = Counter(map(_usual, ships_of(puzzle)))
    for full_set in _FULL_SETS if Variant.SHAPES in puzzle.variants else ():
        wanted = Counter(map(_usual, full_set))
        if (own - wanted).total() <= 1 and (wanted - own).total() <= 1:
            yield from refitting(puzzle, full_set, COMMON_MISREAD)


def one_ship_changes(puzzle: Puzzle) -> Iterator[Change]:
    """A ship taken out, added, or given another length or shape."""
    own = list(dict.fromkeys(ships_of(puzzle)))
    others: list[Ship] = [*range(1, max(puzzle.height, puzzle.width) + 1)]
    if Variant.SHAPES in puzzle.variants:
        others += map(_usual, [*own, *_SMALL_SHAPES])
    for ship in own:
        yield from _replacing(puzzle, WRONG_SHIP, [ship], [])
    for ship in others:
        yield from _replacing(puzzle, WRONG_SHIP, [], [ship])
    for old in own:
        for new in chain(others, _one_cell_off(old) if isinstance(old, Shape) else ()):
            if new != _usual(old):
                # A list of ships more often loses or repeats an entry than has a wrong one.
                yield from _replacing(puzzle, WRONG_SHIP + NUDGE, [old], [new])


def two_ship_changes(puzzle: Puzzle) -> Iterator[Change]:
    """Fleets of as many cells: a straight ship split, two joined, or a cell moved from one to another."""
    fleet = Counter(ship for ship in ships_of(puzzle) if isinstance(ship, int))
    for length in fleet:
        for part in range(1, min(length // 2, max(puzzle.height, puzzle.width)) + 1):
            yield from _replacing(puzzle, TWO_WRONG_SHIPS, [length], [length - part, part])
    for longer, shorter in combinations_with_replacement(fleet, 2):
        if longer != shorter or fleet[longer] > 1:
            options = {(longer + shorter, 0), (longer + 1, shorter - 1)}
            if longer - shorter > 1:
                options.add((longer - 1, shorter + 1))
            for lengths in sorted(options):
                yield from _replacing(puzzle, TWO_WRONG_SHIPS, [longer, shorter], [each for each in lengths if each])


def refitting(puzzle: Puzzle, ships: Iterable[Ship], cost: float) -> Iterator[Change]:
    """The change that makes these ships the fleet, if it takes one."""
    spellings = {_usual(ship): ship for ship in ships_of(puzzle)}
    old, new = Counter(ships_of(puzzle)), Counter(spellings.get(_usual(ship), _usual(ship)) for ship in ships)
    if puzzle.fleet != "any" and old != new:
        yield _replaced(puzzle, cost, list((old - new).elements()), list((new - old).elements()))


def _usual(ship: Ship) -> Ship:
    """One spelling for each shape, with its fullest row on top."""
    return ship if isinstance(ship, int) else ship.turns[-1]


def _one_cell_off(shape: Shape) -> Iterator[Ship]:
    """The ships with a cell more, a cell less, or a cell elsewhere."""
    cells = set(shape.cells)
    beside = sorted({(row + down, col + across) for row, col in cells for down, across in SIDES} - cells)
    for lost in [None, *shape.cells]:
        for gained in [None, *beside]:
            ship = ship_on([cell for cell in (*shape.cells, gained) if cell and cell != lost])
            # It may have come apart.
            with suppress(InputError):
                yield _usual(ship if isinstance(ship, int) else parse_shape(ship))


def _replacing(puzzle: Puzzle, cost: float, removed: list[Ship], added: list[Ship]) -> Iterator[Change]:
    """Nothing, if the fleet would pass a limit."""
    with suppress(ValueError):
        yield _replaced(puzzle, cost, removed, added)


def _replaced(puzzle: Puzzle, cost: float, removed: list[Ship], added: list[Ship]) -> Change:
    if removed and added:
        text = f"in the fleet, replace {_named(removed)} with {_named(added)}"
    else:
        text = f"add {_named(added)} to the fleet" if added else f"take {_named(removed)} out of the fleet"
    return Change(
        cost, text, edited(puzzle, fleet=[*(Counter(ships_of(puzzle)) - Counter(removed)).elements(), *added])
    )


def _named(ships: list[Ship]) -> str:
    ordered = sorted(ships, key=size_of, reverse=True)
    names = [f"the shape {ship}" for ship in ordered if isinstance(ship, Shape)]
    if lengths := [str(ship) for ship in ordered if isinstance(ship, int)]:
        names.append(f"a ship of length {lengths[0]}" if len(lengths) == 1 else f"ships of lengths {listed(lengths)}")
    return listed(names)
