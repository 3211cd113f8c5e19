"""Deducing one step at a time, easiest first."""

from collections.abc import Iterable, Iterator
from typing import Any

from bsolve.bitboard.position import Position
from bsolve.deduce.closure import DEEPEST, usable
from bsolve.deduce.techniques.base import BROKEN, Marks, Technique, merged
from bsolve.deduce.techniques.counts import ForcedLine, ForcedWithCorners
from bsolve.deduce.techniques.narrowing import Narrowing
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.terms import Spacing

type Move = tuple[Technique[Any], Any]

_FORCED_WITH_CORNERS = ForcedWithCorners()


def is_news(position: Position, marks: Marks) -> bool:
    return bool(marks[0] & ~position.ship or marks[1] & ~position.water)


def marks_of(position: Position, move: Move) -> Marks:
    """What a move finds. Above level 1, it takes stock first."""
    technique, subject = move
    if technique.level > 1:
        position.take_stock()
    return technique.apply(position, subject)


def finds(position: Position, move: Move, marks: Marks) -> bool:
    """Whether the move finds just the news in these marks or, if they are a contradiction, any contradiction."""
    ship, water = move[0].apply(position, move[1])
    if _clashes(position, marks):
        return _clashes(position, (ship, water))
    return not ((ship ^ marks[0]) & ~position.ship or (water ^ marks[1]) & ~position.water)


def easiest_moves(position: Position, level: int, deadline: Deadline) -> Iterator[tuple[Move, Marks]]:
    """The moves up to a level, for as long as there are any. The caller settles each one's marks before the next.

    Level 1 goes in passes, so that near consequences come before far ones. A harder move is made only when it stalls.
    """
    techniques = usable(position.rules, level)
    general = [technique for technique in techniques if technique.level == 2 and not technique.covered_at]
    while True:
        deadline.check()
        moved = stocked = level_2_moves = False
        for technique in techniques:
            if technique.level > 1:
                if moved:
                    break
                if not stocked:
                    position.take_stock()
                    stocked = True
                    level_2_moves = any(is_news(position, each.sweep(position)) for each in general)
            if technique.level == technique.covered_at == 2 and not level_2_moves:
                continue
            if technique.sweeps_at_once and not is_news(position, technique.sweep(position)):
                continue
            for subject in technique.subjects(position):
                if is_news(position, marks := technique.apply(position, subject)):
                    moved = True
                    yield (technique, subject), marks
                    if technique.level > 1:
                        break
        if not moved:
            return


def plain_contradiction(position: Position) -> Move | None:
    """The easiest move that is a contradiction by itself, with no spot ruled out first."""
    position.take_stock()
    for technique in usable(position.rules, DEEPEST):
        if not isinstance(technique, Narrowing) and technique.sweep(position) == BROKEN:
            broken = (each for each in technique.subjects(position) if technique.apply(position, each) == BROKEN)
            return next(((technique, subject) for subject in broken), None)
    return None


def inside_a_proof(position: Position, move: Move) -> Move:
    """There, the water at the corners of a forced line goes with it."""
    if isinstance(move[0], ForcedLine) and position.straight and position.spacing is Spacing.APART:
        return _FORCED_WITH_CORNERS, (move[1],)
    return move


def joined_moves(position: Position, deadline: Deadline) -> Iterator[Move]:
    """The `easiest_moves`, each with those of its technique that can be told with it."""
    for (technique, subject), _ in easiest_moves(position, DEEPEST, deadline):
        others = technique.subjects(position) if technique.most_joined > 1 else ()
        yield _join(position, (technique, subject), ((technique, other) for other in others if other != subject))


def joined(position: Position, moves: list[Move]) -> Iterator[Move]:
    """The same for a list. A move that was told with an earlier one comes again, but is then no news."""
    for index, move in enumerate(moves, 1):
        if move[0].most_joined > 1 and not is_news(position, marks_of(position, move)):
            continue
        yield _join(position, move, (later for later in moves[index:] if later[0] is move[0]))


def _join(position: Position, move: Move, others: Iterable[Move]) -> Move:
    technique, subject = move
    if technique.most_joined == 1 or _clashes(position, marks := technique.apply(position, subject)):
        return move
    number = 1
    for _, other in others:
        more = merged([marks, technique.apply(position, other)])
        if is_news(position, (more[0] ^ marks[0], more[1] ^ marks[1])) and not _clashes(position, more):
            subject, marks, number = technique.join(subject, other), more, number + 1
            if number == technique.most_joined:
                break
    return technique, subject


def _clashes(position: Position, marks: Marks) -> bool:
    return bool((marks[0] | position.ship) & (marks[1] | position.water))
