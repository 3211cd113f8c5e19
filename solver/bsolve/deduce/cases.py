"""Splitting a position into cases: the places of one kind of ship, or the two values of a cell."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby
from operator import and_

from bsolve.bitboard.forms import starts_of
from bsolve.bitboard.frame import bits, union
from bsolve.bitboard.position import Position
from bsolve.bitboard.survey import ban, place_count, places
from bsolve.deduce.closure import DEEPEST, deduce
from bsolve.deduce.techniques.base import Marks
from bsolve.deduce.techniques.ownership import NoRoomLeft
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.shapes import Ship, size_of
from bsolve.puzzle.terms import Spacing

# It builds on all the other techniques that rule out spots.
RULING_OUT = NoRoomLeft()
# Where counts are not plain, a ship with more places than this makes worse cases than a cell does.
_MOST_PLACES_WITH_SUMS = 8
_KINDS_COMPARED = 3
_CELLS_COMPARED = 24


@dataclass(frozen=True, slots=True)
class Supposition:
    """Some marks to suppose. With a `ship`, they follow from one of its kind lying on one of `covers`."""

    marks: Marks
    ship: Ship | None = None
    covers: tuple[int, ...] = ()


def placing(position: Position, ship: Ship, covers: Sequence[int]) -> Supposition:
    rings = (position.frame.halo(cover, position.spacing) ^ cover for cover in covers)
    return Supposition((reduce(and_, covers), reduce(and_, rings)), ship, tuple(covers))


def supposing(position: Position, guess: Supposition, tried: Iterable[int] = ()) -> Position | None:
    """The position under a guess, where no ship of its kind lies on a cover already `tried`. None if they clash."""
    trial = position.copy()
    if guess.ship and position.number_missing(guess.ship) == 1:
        ban(trial, {guess.ship: tuple([~starts for starts in starts_of(position.frame, guess.ship, guess.covers)])})
    elif guess.ship:
        ban(trial, {guess.ship: starts_of(position.frame, guess.ship, tried)})
    return trial if trial.settle(*guess.marks) else None


def suppositions(position: Position, guesses: Iterable[Supposition]) -> Iterator[Position | None]:
    tried: list[int] = []
    for guess in guesses:
        yield supposing(position, guess, tried)
        tried += guess.covers


def fails(position: Position, guess: Supposition, level: int, deadline: Deadline, tried: Iterable[int] = ()) -> bool:
    trial = supposing(position, guess, tried)
    return not (trial and deduce(trial, level, deadline, thorough=bool(guess.ship)))


def open_places(position: Position, ship: Ship) -> list[int]:
    """Those that no technique rules out."""
    return places(RULING_OUT.narrow(position), ship)


def splitting_ships(position: Position) -> list[Ship]:
    """The kinds worth splitting on, likeliest first. A long ship settles the most, and few places make few cases."""
    if not position.fleet_known or position.spacing is Spacing.TOUCHING:
        return []
    narrowed = RULING_OUT.narrow(position)
    cases = {ship: place_count(narrowed, ship) - number + 1 for ship, number in position.missing_fleet.items()}
    ships = sorted(cases, key=lambda ship: cases[ship] / size_of(ship) ** 2)[:_KINDS_COMPARED]
    return [ship for ship in ships if not position.sums or cases[ship] <= _MOST_PLACES_WITH_SUMS]


def splitting_cell(position: Position, among: int, deadline: Deadline) -> int:
    """The cell whose two values both settle the most, of those beside a ship or in the tightest counts."""
    unknown = position.open
    masks = [line.mask for line in position.lines] + [clue.mask for clue in position.sums]
    clues = sorted((mask & unknown for mask in masks), key=int.bit_count)
    likely = [position.frame.sides(position.ship), *clues, among]
    cells = list(dict.fromkeys(cell for mask in likely for cell in bits(mask & among)))[:_CELLS_COMPARED]

    def settled(marks: Marks) -> int:
        trial = position.copy()
        stands = trial.settle(*marks) and deduce(trial, 3, deadline)
        return (unknown ^ trial.open if stands else unknown).bit_count()

    return max(cells, key=lambda cell: settled((cell, 0)) * settled((0, cell)))


def joined_cases(position: Position, ship: Ship, covers: list[int], deadline: Deadline) -> list[Supposition]:
    """A guess for each cover, but one for those along a line that fail together."""
    guesses: list[Supposition] = []
    tried: list[int] = []

    def line_of(cover: int) -> int:
        frame = position.frame
        row, col = divmod(cover.bit_length() - 1, frame.stride)
        return col + frame.height if not cover & ~frame.columns[col] and ship != 1 else row

    def fail_together(group: list[int]) -> bool:
        guess = placing(position, ship, group)
        tells = guess.marks[0] or position.number_missing(ship) == 1
        return bool(tells) and fails(position, guess, DEEPEST, deadline, tried)

    for _, along in groupby(sorted(covers, key=line_of), line_of):
        line = list(along)
        while line:
            size = len(line)
            if size > 1 and not fail_together(line):
                size = 1
                while size + 1 < len(line) and fail_together(line[: size + 1]):
                    size += 1
            guesses.append(placing(position, ship, line[:size]))
            tried += line[:size]
            del line[:size]
    return guesses


def ways_to_split(position: Position, deadline: Deadline, *, joined: bool = True) -> Iterator[list[Supposition]]:
    """Lists of guesses of which one must hold. Once fewer places are left than ships, the rest need no trial."""
    for ship in splitting_ships(position):
        covers = open_places(position, ship)
        del covers[max(0, len(covers) - position.number_missing(ship) + 1) :]
        if joined:
            yield joined_cases(position, ship, covers, deadline)
        else:
            yield [placing(position, ship, [cover]) for cover in covers]
    cell = splitting_cell(position, position.open, deadline)
    yield [Supposition((cell, 0)), Supposition((0, cell))]


def untried_places(position: Position, guesses: Sequence[Supposition]) -> list[int]:
    ship, tried = guesses[0].ship, {cover for guess in guesses for cover in guess.covers}
    return [cover for cover in places(position, ship) if cover not in tried] if ship else []


def cover_all(position: Position, guesses: Sequence[Supposition]) -> bool:
    """Whether one of the guesses must hold, given the position's spots."""
    ship = guesses[0].ship
    return not ship or len(untried_places(position, guesses)) < position.number_missing(ship)


def shared_by(position: Position, ship: Ship, covers: list[int]) -> Marks:
    """What follows if the missing ships of a kind can lie only on these covers."""
    if len(covers) > position.number_missing(ship):
        return placing(position, ship, covers).marks
    cells = union(covers)
    return cells, position.frame.halo(cells, position.spacing) ^ cells
