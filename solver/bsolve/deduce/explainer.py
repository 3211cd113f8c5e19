"""Choosing the steps of an explanation: always an easiest one that is available."""

from collections.abc import Iterator
from itertools import islice

from bsolve.bitboard.position import Position
from bsolve.deduce import phrases
from bsolve.deduce.moves import easiest_moves, is_news
from bsolve.deduce.narration import tell_move, tell_proof, tell_split, tell_what_if
from bsolve.deduce.proof import refute, refute_cases, splitting_length, spot_guesses, suppositions
from bsolve.deduce.step import Step
from bsolve.deduce.techniques.base import Marks
from bsolve.deduce.trial import DEEP_WHAT_IF, DEEPEST, SHORT_WHAT_IF, failing_guesses
from bsolve.puzzle.deadline import Deadline

# Of the first what-ifs found, the few that fail soonest are worked out in full, and the shortest is told.
_WHAT_IFS_FOUND = 16
_WHAT_IFS_COMPARED = 4


def direct_steps(position: Position, deadline: Deadline) -> Iterator[Step]:
    """Steps of levels 1 to 4, made on the position. A contradiction is the last."""
    for move, marks in easiest_moves(position, DEEPEST, deadline):
        *ruled_out, step = tell_move(position, move, marks)
        step.steps.extend(ruled_out)
        consistent = position.settle(*marks)
        yield step
        if not consistent:
            return


def steps_to(position: Position, truth: Marks, deadline: Deadline) -> Iterator[Step]:
    """Steps until the position holds `truth`, the cells that all its solutions share. Raises NoProof if it cannot."""
    yield from direct_steps(position, deadline)
    while is_news(position, truth):
        unknown = position.open
        position.lines = [line for line in position.lines if line.mask & unknown]
        step = _what_if(position, truth, deadline) or _split_on_ship(position, truth, deadline)
        step = step or _split_on_cell(position, truth, deadline)
        position.settle(position.frame.mask(step.ship), position.frame.mask(step.water))
        yield step
        yield from direct_steps(position, deadline)


def techniques_shown(position: Position, truth: Marks, deadline: Deadline) -> Iterator[str]:
    """The technique of each top-level step that `steps_to` gives."""
    return (step.technique for step in steps_to(position.copy(), truth, deadline))


def steps_to_contradiction(position: Position, deadline: Deadline) -> list[Step]:
    """For an impossible position: only the steps that its contradiction rests on."""
    return tell_proof(position, refute(position, DEEPEST, deadline))


def _what_if(position: Position, truth: Marks, deadline: Deadline) -> Step | None:
    for name, level in ((SHORT_WHAT_IF, 1), (DEEP_WHAT_IF, DEEPEST)):
        failing = sorted(islice(failing_guesses(position, truth, level, deadline), _WHAT_IFS_FOUND), key=lambda f: f[1])
        guesses = [guess for guess, _ in failing[:_WHAT_IFS_COMPARED]]
        proofs = [(guess, refute(trial, level, deadline)) for guess, trial in suppositions(position, 0, guesses)]
        if proofs:
            return tell_what_if(position, name, *min(proofs, key=lambda case: len(case[1].moves)))
    return None


def _split_on_ship(position: Position, truth: Marks, deadline: Deadline) -> Step | None:
    """Refutes the places of one length that go against the truth, and keeps what the others share."""
    length = splitting_length(position)
    if not length:
        return None
    guesses = spot_guesses(position, length)
    wrong = [(cover, ring) for cover, ring in guesses if cover & truth[1] or ring & truth[0]]
    left = [guess for guess in guesses if guess not in wrong]
    all_used = len(left) == position.number_missing(length)
    ship, water = left[0]
    for cover, ring in left:
        ship, water = (ship | cover, water | ring) if all_used else (ship & cover, water & ring)
    ship, water = ship & position.open, water & position.open
    if not ship | water:
        return None
    places = phrases.spans(position, [cover for cover, _ in left], "and")
    if all_used:
        result = f"{'it goes' if len(left) == 1 else 'they go'} there, with water all round"
    else:
        result = phrases.outcome(position, ship, water)
    split = refute_cases(position, length, wrong, deadline)
    return tell_split(position, split, (ship, water), f"all but {places} fail, so {result}")


def _split_on_cell(position: Position, truth: Marks, deadline: Deadline) -> Step:
    ship, water = (cells & position.open for cells in truth)
    right = (ship & -ship, 0) if ship else (0, water & -water)
    split = refute_cases(position, 0, [(right[1], right[0])], deadline)
    wrong_name, right_name = ("water", "ship") if ship else ("ship", "water")
    return tell_split(position, split, right, f"{wrong_name} fails in every case, so it is {right_name}")
