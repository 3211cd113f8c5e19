"""Choosing the steps of an explanation: an easiest direct one, or else the trial that unlocks the most."""

from collections.abc import Iterator

from bsolve.bitboard.frame import union
from bsolve.bitboard.position import Position
from bsolve.deduce.closure import DEEPEST, deduce
from bsolve.deduce.moves import Move, is_news, joined_moves, marks_of
from bsolve.deduce.narration import CONTRADICTION, tell_move, tell_proof, tell_trial
from bsolve.deduce.proof import Prover
from bsolve.deduce.step import Step
from bsolve.deduce.techniques.base import NOTHING, Marks
from bsolve.deduce.trial import Trial, best_guesses, case_split, needed_guesses, shave, unlocked, what_if
from bsolve.puzzle.deadline import Deadline

type Deduction = Move | Trial

# What-ifs are planned this many at a time, so that those which the later ones do not need can be dropped.
_PLANNED_AHEAD = 24
# Where cases must be split anyway, a what-if that settles fewer cells than this is not worth telling.
_WORTH_A_WHAT_IF = 4
_SPARE_WHAT_IFS = 2


def deductions(position: Position, truth: Marks, deadline: Deadline) -> Iterator[Deduction]:
    """They go on until the position holds `truth`, the cells that all its solutions share, or NoProof is raised.

    The caller settles each one's marks before it takes the next.
    """
    yield from joined_moves(position, deadline)
    for rounds in _plans(position, truth, deadline, _PLANNED_AHEAD):
        if not rounds:
            yield case_split(position, truth, deadline)
            yield from joined_moves(position, deadline)
        for index, guesses in enumerate(rounds, 1):
            if trial := what_if(position, guesses, [later[0] for later in rounds[index:]], deadline):
                yield trial
                yield from joined_moves(position, deadline)


def _plans(position: Position, truth: Marks, deadline: Deadline, ahead: int) -> Iterator[list[list[Marks]]]:
    """Each time that the position stalls, the what-ifs to make next. An empty list means that cases must be split."""
    must_split: bool | None = None
    while is_news(position, truth):
        # Grades know nothing of the spots that an explanation has ruled out, and the two must agree.
        start = position.copy()
        start.lines, start.banned, start.survey = [line for line in start.lines if line.mask & start.open], {}, None
        rounds: list[list[Marks]] = []
        reached = start
        while len(rounds) < ahead and is_news(reached, truth):
            guesses, after = best_guesses(reached, truth, deadline)
            if (reached.open ^ after.open).bit_count() < _WORTH_A_WHAT_IF and is_news(after, truth):
                if must_split is None:
                    shave(shaved := after.copy(), truth, deadline, union(truth))
                    must_split = is_news(shaved, truth)
                if must_split:
                    break
            if not guesses:
                break
            rounds.append(guesses)
            reached = after
        yield needed_guesses(start, rounds, start.open ^ reached.open, deadline)


def what_ifs_needed(position: Position, truth: Marks, deadline: Deadline, most: int) -> int:
    """How many an expert's explanation has, or more where some are joined. It stops counting soon after `most`."""
    position = position.copy()
    deduce(position, DEEPEST, deadline, thorough=True)
    rounds = next(_plans(position, truth, deadline, most + _SPARE_WHAT_IFS), [])
    for guesses in rounds:
        position = unlocked(position, guesses[0], deadline)
    return max(len(rounds), most + 1) if is_news(position, truth) else len(rounds)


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


def first_step(position: Position, maybe_true: Marks, deadline: Deadline) -> Step | None:
    """A direct step or a what-if, if there is one. `maybe_true` must hold all that the solutions share."""
    if step := next(direct_steps(position, deadline), None):
        return step
    trial = what_if(position, best_guesses(position, maybe_true, deadline)[0], [], deadline)
    return tell(position, trial, deadline) if trial else None


def techniques_shown(position: Position, truth: Marks, deadline: Deadline) -> Iterator[str]:
    """The technique of each top-level step that `steps_to` gives."""
    return (step.technique for step in steps_to(position.copy(), truth, deadline))


def steps_to_contradiction(position: Position, deadline: Deadline) -> list[Step]:
    """For an impossible position: only the steps that its contradiction rests on."""
    return tell_proof(position, Prover(deadline).refute(position), deadline)
