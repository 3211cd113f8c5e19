"""Choosing the hints that turn a layout into a puzzle of one grade."""

from random import Random

from bsolve.bitboard.frame import Frame
from bsolve.bitboard.position import Position
from bsolve.deduce.grading import GRADES, advance
from bsolve.deduce.techniques.base import Marks
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, HintKind, Status
from bsolve.search.problem import Problem

type Given = tuple[int, HintKind]
# A position where the techniques stalled, and the hint that was added there.
type Stall = tuple[Position, Given]

_EASIER = dict(zip(GRADES[1:], GRADES, strict=False))

# Ship pieces tell more than water, so a puzzle needs fewer of them. Some water keeps puzzles varied.
_WATER_SHARE = 0.15


def choose_hints(blank: Position, ship: int, grade: Grade, random: Random, deadline: Deadline) -> list[Given] | None:
    """Hints with which this grade's techniques finish, and none to spare. None if an easier grade's finish too."""
    full = blank.frame.full
    truth = ship, full ^ ship
    # Up to hard, dropping an easy puzzle's extra hints is quicker than waiting for harder techniques to stall.
    adding = Grade.HARD if grade in (Grade.EXPERT, Grade.EXTREME) else Grade.EASY
    added = _add_hints(blank, truth, adding, random, deadline)
    if grade == Grade.EASY:
        # The last is needed: even with all the others, the techniques stalled.
        return _drop_spare(added[:-1], [hint for _, hint in added[-1:]], truth, grade, deadline)
    if grade == Grade.EXPERT:
        # Hard stalls without the last hint. If what-ifs finish from there, the other hints make an expert puzzle.
        if not added or not advance(added.pop()[0], grade, truth, deadline, full):
            return None
        return _drop_spare(added, [], truth, grade, deadline)
    hints = _drop_spare(added, [], truth, grade, deadline)
    return None if advance(_revealing(blank.copy(), hints), _EASIER[grade], truth, deadline, full) else hints


def _add_hints(blank: Position, truth: Marks, grade: Grade, random: Random, deadline: Deadline) -> list[Stall]:
    """Adds a hint whenever the techniques stall, until they finish."""
    frame, position = blank.frame, blank.copy()
    added = []
    while not advance(position, grade, truth, deadline, frame.full):
        hint = _pick(frame, position.open, truth[0], random)
        added.append((position.copy(), hint))
        position.reveal(*hint)
    return added


def _drop_spare(added: list[Stall], kept: list[Given], truth: Marks, grade: Grade, deadline: Deadline) -> list[Given]:
    """Tries without each hint, the latest first, from the position where it was added."""
    for position, hint in reversed(added):
        _revealing(position, kept)
        # Once the techniques have found all that the hint shows, they finish as they did with it.
        shown = hint[0] if hint[1] == "water" else hint[0] | position.frame.sides(hint[0])
        if grade == Grade.EXTREME:
            spare = _is_unique(position, truth[0], deadline)
        else:
            spare = advance(position, grade, truth, deadline, shown)
        if not spare:
            kept.append(hint)
    return kept


def _pick(frame: Frame, unknown: int, ship: int, random: Random) -> Given:
    cells = unknown & ship
    if not cells or (unknown != cells and random.random() < _WATER_SHARE):
        cells = unknown & ~ship
    for _ in range(int(random.random() * cells.bit_count())):
        cells &= cells - 1
    cell = cells & -cells
    return cell, shape_at(frame, ship, cell)


def shape_at(frame: Frame, ship: int, cell: int) -> HintKind:
    """The hint that shows this cell of a layout whose ships share no edge."""
    if not cell & ship:
        return HintKind.WATER
    for step, first, last in ((1, HintKind.LEFT, HintKind.RIGHT), (frame.stride, HintKind.TOP, HintKind.BOTTOM)):
        before, after = cell >> step & ship, cell << step & ship
        if before or after:
            return HintKind.MIDDLE if before and after else last if before else first
    return HintKind.SINGLE


def _revealing(position: Position, hints: list[Given]) -> Position:
    for hint in hints:
        position.reveal(*hint)
    return position


def _is_unique(position: Position, ship: int, deadline: Deadline) -> bool:
    frame = position.frame
    fleet = [placed.length for placed in frame.ships(ship)]
    found = Problem(Puzzle(rows=[None] * frame.height, cols=[None] * frame.width, fleet=fleet)).search(
        2, deadline, position
    )
    if found.verdict is Status.UNDECIDED:
        raise OutOfTime(deadline.message)
    return found.verdict is Status.UNIQUE
