"""Steps with the marks that they rest on, so that a page with no solver can tell which are open to a player.

A tip's text is true on any board of right marks that holds its premises. The steps inside it are told of the board
that holds the givens and the premises alone.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from bsolve.bitboard.frame import bits, union
from bsolve.bitboard.position import Position
from bsolve.deduce.cases import RULING_OUT, untried_places
from bsolve.deduce.closure import deduce, usable
from bsolve.deduce.explainer import Deduction, deductions, tell
from bsolve.deduce.moves import Move, joined_moves, marks_of
from bsolve.deduce.proof import NoProof, cases_hold, size_of_cases
from bsolve.deduce.ruling_out import fewest
from bsolve.deduce.step import Step
from bsolve.deduce.techniques.base import NOTHING, Marks
from bsolve.deduce.techniques.counts import BlockedMiddle, Corners, GivenPiece, NoBend
from bsolve.deduce.techniques.pieces import CornerContact, FilledOutline, UnusableOutline
from bsolve.deduce.techniques.run_ends import Cap
from bsolve.deduce.trial import TRIAL_LEVEL, Trial
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.grid import Grid
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.schema import Puzzle
from bsolve.search.problem import Problem

# With more marks than this, whole rows of them are dropped or kept. A longer argument than this keeps them all.
_MOST_MARKS_TRIED = 120
_LONGEST_ARGUMENT_TRIED = 40
_MOST_CAP_PREMISES = 80
# Enough for each ship and each pair of ships in a classic fleet.
_MOST_HEAD_STARTS = 55
_MOST_SHORT_CUT_CELLS = 150
# How many of the marks around its cell each technique may need.
_NEIGHBOURS_NEEDED: dict[type, int] = {
    GivenPiece: 0,
    Corners: 0,
    NoBend: 1,
    BlockedMiddle: 1,
    FilledOutline: 1,
    UnusableOutline: 2,
    CornerContact: 2,
}


@dataclass(frozen=True, slots=True)
class Tip:
    """A step, and its premises: the cells beyond the givens that must be marked as `ship` and as `water` for it."""

    step: Step
    ship: list[Cell]
    water: list[Cell]


def walk_tips(problem: Problem, deadline: Deadline) -> tuple[list[Tip], bool]:
    """An explanation as tips, and whether it gets to all that the solutions share. The puzzle must have a solution."""
    blank = Position.of(problem.puzzle)
    position, tips = blank.copy(), []

    def follow(truth: Marks) -> None:
        for deduction in deductions(position, truth, deadline):
            tips.append(_take(blank, position, deduction, deadline))

    with suppress(OutOfTime, NoProof):
        follow(NOTHING)
        certain = problem.forced(deadline)
        if certain.complete:
            follow((certain.ship, certain.water))
        return tips, certain.complete
    return tips, False


def short_cuts(puzzle: Puzzle, solution: Grid, held: list[Tip], deadline: Deadline) -> list[Tip]:
    """The direct steps that open to a player who finds one or two ships early, where no tip `held` is as easy."""
    if puzzle.height * puzzle.width > _MOST_SHORT_CUT_CELLS:
        return []
    blank, cuts = Position.of(puzzle), list[Tip]()
    ship = blank.frame.read(solution)
    ships = sorted(blank.frame.joined(ship), key=int.bit_count, reverse=True)
    held = [tip for tip in held if tip.step.level > 1]
    with suppress(OutOfTime):
        for found in [*ships, *map(sum, combinations(ships, 2))][:_MOST_HEAD_STARTS]:
            position = _knowing(blank, (ship, 0), found)
            while deduce(position, 1, deadline) and position.open:
                move = next(joined_moves(position, deadline), None)
                if step := _easiest_open([*held, *cuts], position, move[0].level if move else TRIAL_LEVEL):
                    position.settle(blank.frame.mask(step.ship), blank.frame.mask(step.water))
                elif move:
                    cuts.append(_take(blank, position, move, deadline))
                else:
                    break
    return cuts


def _easiest_open(tips: list[Tip], position: Position, level: int) -> Step | None:
    """Of the steps up to a level, the easiest that the position supports and that adds to it."""
    mask = position.frame.mask
    steps = (
        tip.step
        for tip in tips
        if tip.step.level <= level and mask(tip.step.ship + tip.step.water) & position.open
        if not (mask(tip.ship) & ~position.ship or mask(tip.water) & ~position.water)
    )
    return min(steps, key=lambda step: step.level, default=None)


def _take(blank: Position, position: Position, deduction: Deduction, deadline: Deadline) -> Tip:
    """Makes the deduction on the position, and gives it as a tip that rests on few marks."""
    ship, water = deduction.marks if isinstance(deduction, Trial) else marks_of(position, deduction)
    news = ship & position.open, water & position.open
    tip = _tip(blank, _thinnest(blank, position, deduction, news, deadline), deduction, deadline)
    position.settle(*news)
    return tip


def _tip(blank: Position, start: Position, deduction: Deduction, deadline: Deadline) -> Tip:
    ship, water = blank.frame.cells(start.ship ^ blank.ship), blank.frame.cells(start.water ^ blank.water)
    return Tip(tell(start, deduction, deadline), ship, water)


def _knowing(blank: Position, truth: Marks, cells: int) -> Position:
    position = blank.copy()
    position.settle(truth[0] & cells, truth[1] & cells)
    return position


def _thinnest(blank: Position, position: Position, deduction: Deduction, news: Marks, deadline: Deadline) -> Position:
    """The givens, with as few of the position's other marks as still let the deduction find its news."""
    truth, known = (position.ship, position.water), blank.open ^ position.open

    def enough(parts: list[int]) -> bool:
        deadline.check()
        thin = _knowing(blank, truth, sum(parts))
        if isinstance(deduction, Trial):
            return _still_stands(thin, position, deduction)
        ship, water = marks_of(thin, deduction)
        return not (news[0] & ~ship or news[1] & ~water)

    if not isinstance(deduction, Trial):
        focus = deduction[0].place(position, deduction[1])[1] if deduction[0].level == 1 else 0
        if focus and enough([known & focus]):
            known &= focus
    elif size_of_cases(deduction.cases) > _LONGEST_ARGUMENT_TRIED:
        return _knowing(blank, truth, known)
    if known.bit_count() > _MOST_MARKS_TRIED:
        known = sum(fewest([cells for row in blank.frame.rows if (cells := row & known)], enough))
    if known.bit_count() <= _MOST_MARKS_TRIED:
        known = sum(fewest(bits(known & position.ship) + bits(known & position.water), enough))
    return _knowing(blank, truth, known)


def _still_stands(thin: Position, position: Position, trial: Trial) -> bool:
    guesses = [guess for guess, _ in trial.cases]
    if ship := guesses[0].ship:
        thin.take_stock()
        left, before = (untried_places(RULING_OUT.narrow(each), guesses) for each in (thin, position))
        if left != before or thin.number_missing(ship) != position.number_missing(ship):
            return False
    return cases_hold(thin, trial.cases)


def plain_tips(puzzle: Puzzle, solution: Grid) -> list[Tip]:
    """The level 1 steps of a solution, each with its least premises, and the cap of each ship."""
    blank, deadline = Position.of(puzzle), Deadline(float("inf"))
    ship = blank.frame.read(solution)
    truth = ship, blank.frame.full ^ ship
    tips = []
    for move, choices in _plain_moves(blank, ship):
        found: list[tuple[int, int]] = []
        for premises in choices:
            start = _knowing(blank, truth, premises)
            news = union(marks_of(start, move)) & start.open
            # It adds nothing if fewer of these premises find the same.
            if news & ~union(cells for fewer, cells in found if not fewer & ~premises):
                found.append((premises, news))
                tips.append(_tip(blank, start, move, deadline))
    return tips


def _plain_moves(blank: Position, ship: int) -> Iterator[tuple[Move, list[int]]]:
    """Each move, with the sets of marks that it might rest on, smallest first."""
    frame, solved = blank.frame, _knowing(blank, (ship, 0), ship)
    for technique in usable(blank.rules, 1):
        most = _NEIGHBOURS_NEEDED.get(type(technique))
        if most is None:
            for subject in technique.subjects(blank):
                cells = technique.place(blank, subject)[1]
                yield (technique, subject), [0, cells & ship, cells & ~ship]
            continue
        subjects = union(technique.subjects(solved))
        for cell in bits(subjects & ~ship if isinstance(technique, UnusableOutline) else subjects):
            around = bits((frame.sides(cell) | frame.corners(cell)) & blank.open)
            choices = [sum(chosen) for size in range(most + 1) for chosen in combinations(around, size)]
            yield (technique, cell), [cell & ship | cells for cells in choices]
    for technique in usable(blank.rules, 2):
        if isinstance(technique, Cap):
            ships = list(frame.joined(ship))
            for run in ships:
                longer = union(other for other in ships if other.bit_count() > run.bit_count())
                if (premises := run | longer | _ends(blank, longer)).bit_count() <= _MOST_CAP_PREMISES:
                    yield (technique, run), [premises]


def _ends(blank: Position, ships: int) -> int:
    """The cells just beyond the ends of straight ships of two or more cells."""
    ends = 0
    for step in blank.frame.steps:
        pairs = ships & ships << step
        ends |= pairs << step | pairs >> 2 * step
    return ends & blank.frame.full
