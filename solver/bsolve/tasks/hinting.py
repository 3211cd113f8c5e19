"""Choosing the hints that turn a layout into a puzzle of one grade."""

from random import Random

from bsolve.deduce.closure import deduce
from bsolve.deduce.grading import GRADES, advance
from bsolve.deduce.trial import DEEPEST
from bsolve.puzzle.bitboard import Frame
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.position import Position
from bsolve.puzzle.terms import Grade, HintKind
from bsolve.tasks.solve import search_from

type Given = tuple[int, HintKind]

# Ship pieces tell more than water, so a puzzle needs fewer of them. Some water keeps puzzles varied.
_WATER_SHARE = 0.15


def choose_hints(blank: Position, ship: int, grade: Grade, random: Random, deadline: Deadline) -> list[Given] | None:
    """Hints with which this grade's techniques finish, and none to spare. None if an easier grade's finish too."""
    frame = blank.frame
    truth = ship, frame.full ^ ship
    hints = _just_enough(blank, ship, Grade.HARD if grade == Grade.EXTREME else grade, random, deadline)
    if grade == Grade.EXTREME:
        for hint in hints[::-1]:
            others = [other for other in hints if other != hint]
            if _is_unique(_revealing(blank, others), deadline):
                hints = others
    if grade != Grade.EASY:
        easier = GRADES[GRADES.index(grade) - 1]
        if advance(_revealing(blank, hints), easier, truth, deadline, frame.full):
            return None
    return hints


def _just_enough(blank: Position, ship: int, grade: Grade, random: Random, deadline: Deadline) -> list[Given]:
    """Adds a hint whenever the techniques stall, then tries without each, from the position before it was added."""
    frame = blank.frame
    truth = ship, frame.full ^ ship
    position = blank.copy()
    added = []
    while not advance(position, grade, truth, deadline, frame.full):
        hint = _pick(frame, position.open, ship, random)
        added.append((position.copy(), hint))
        position.reveal(*hint)
    # The last is needed: even with all the others, the techniques stalled.
    kept = [added.pop()[1]] if added else []
    for before, hint in reversed(added):
        for later in kept:
            before.reveal(*later)
        # Once the techniques have found all that the hint shows, they finish as they did with it.
        shown = hint[0] if hint[1] == "water" else hint[0] | frame.sides(hint[0])
        if not advance(before, grade, truth, deadline, shown):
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


def _revealing(blank: Position, hints: list[Given]) -> Position:
    position = blank.copy()
    for hint in hints:
        position.reveal(*hint)
    return position


def _is_unique(position: Position, deadline: Deadline) -> bool:
    deduce(position, DEEPEST, deadline)
    found, exhausted = search_from(position, 2, deadline, deduced=True)
    if len(found) < 2 and not exhausted:
        raise OutOfTime(deadline.message)
    return len(found) == 1
