"""Choosing the steps of an explanation: an easiest direct one, or else the trial that unlocks the most."""

from collections.abc import Iterator

from bsolve.bitboard.frame import union
from bsolve.bitboard.position import Position
from bsolve.deduce.closure import DEEPEST
from bsolve.deduce.moves import Move, is_news, joined_moves, marks_of
from bsolve.deduce.narration import CONTRADICTION, tell_move, tell_proof, tell_trial
from bsolve.deduce.proof import refute
from bsolve.deduce.step import Step
from bsolve.deduce.techniques.base import NOTHING, Marks
from bsolve.deduce.trial import Trial, best_guesses, case_split, needed_guesses, shave, what_if
from bsolve.puzzle.deadline import Deadline

type Deduction = Move | Trial

# What-ifs are planned this many at a time, so that those which the later ones do not need can be dropped.
_PLANNED_AHEAD = 24
# Where cases must be split anyway, a what-if that settles fewer cells than this is not worth telling.
_WORTH_A_WHAT_IF = 8


def deductions(position: Position, truth: Marks, deadline: Deadline) -> Iterator[Deduction]:
    """They go on until the position holds `truth`, the cells that all its solutions share, or NoProof is raised.

    The caller settles each one's marks before it takes the next.
    """
    yield from joined_moves(position, deadline)
    if not is_news(position, truth):
        return
    shaved = position.copy()
    shave(shaved, truth, DEEPEST, deadline, union(truth))
    least = _WORTH_A_WHAT_IF if is_news(shaved, truth) else 1
    while is_news(position, truth):
        unknown = position.open
        position.lines = [line for line in position.lines if line.mask & unknown]
        rounds = _planned_what_ifs(position, truth, least, deadline)
        if not rounds:
            yield case_split(position, truth, deadline)
            yield from joined_moves(position, deadline)
        for index, guesses in enumerate(rounds, 1):
            if trial := what_if(position, guesses, [later[0] for later in rounds[index:]], deadline):
                yield trial
                yield from joined_moves(position, deadline)


def _planned_what_ifs(position: Position, truth: Marks, least: int, deadline: Deadline) -> list[list[Marks]]:
    rounds: list[list[Marks]] = []
    reached = position
    while len(rounds) < _PLANNED_AHEAD and is_news(reached, truth):
        guesses, after = best_guesses(reached, truth, deadline)
        if (reached.open ^ after.open).bit_count() < least and is_news(after, truth):
            break
        rounds.append(guesses)
        reached = after
    return needed_guesses(position, rounds, position.open ^ reached.open, deadline)


def tell(position: Position, deduction: Deduction, deadline: Deadline) -> Step:
    """Makes the deduction on the position, and gives it as a step."""
    if isinstance(deduction, Trial):
        step = tell_trial(position, deduction, deadline)
    else:
        *ruled_out, step = tell_move(position, deduction, marks_of(position, deduction))
        step.steps.extend(ruled_out)
    position.settle(position.frame.mask(step.ship), position.frame.mask(step.water))
    return step


def steps_to(position: Position, truth: Marks, deadline: Deadline) -> Iterator[Step]:
    """The `deductions` as steps, made on the position. A contradiction is the last."""
    for deduction in deductions(position, truth, deadline):
        yield (step := tell(position, deduction, deadline))
        if step.technique == CONTRADICTION:
            return


def direct_steps(position: Position, deadline: Deadline) -> Iterator[Step]:
    """Those of levels 1 to 4."""
    return steps_to(position, NOTHING, deadline)


def techniques_shown(position: Position, truth: Marks, deadline: Deadline) -> Iterator[str]:
    """The technique of each top-level step that `steps_to` gives."""
    return (step.technique for step in steps_to(position.copy(), truth, deadline))


def steps_to_contradiction(position: Position, deadline: Deadline) -> list[Step]:
    """For an impossible position: only the steps that its contradiction rests on."""
    return tell_proof(position, refute(position, DEEPEST, deadline), deadline)
