"""The diagnosis of an impossible, an ambiguous and a unique puzzle, and how each shares out the time."""

from contextlib import suppress
from dataclasses import replace

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import Position
from bsolve.diagnosis.choosing import Chosen, choose_layout
from bsolve.diagnosis.clues import count_clues, edited, hint_clues
from bsolve.diagnosis.conflict import clues_at_fault, minimal_conflict, rough_conflict
from bsolve.diagnosis.intended import Target, first_search
from bsolve.diagnosis.repairs import find_repairs, repair_by
from bsolve.diagnosis.results import Diagnosis, Fewest
from bsolve.diagnosis.rivals import Shown, after
from bsolve.diagnosis.slips import fitted_to
from bsolve.diagnosis.spares import Trimmer
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.faults import plain_faults
from bsolve.puzzle.grid import Grid, grid_of
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import Status
from bsolve.search.problem import Problem, Search


def impossible(puzzle: Puzzle, found: Search, target: Target | None, deadline: Deadline) -> Diagnosis:
    faults = list(plain_faults(puzzle))
    if faults:
        conflict = min((clues_at_fault(puzzle, fault) for fault in faults), key=len)
        minimal = len(conflict) == 1
    else:
        conflict, minimal = minimal_conflict(puzzle, rough_conflict(puzzle, deadline.share(0.1)), deadline.share(0.25))
    repairs, settled = [], False
    if target:
        with suppress(OutOfTime):
            change = fitted_to(puzzle, target.ships_nearest(puzzle, deadline.share(0.3)))
            repairs, settled = [repair_by(change, deadline.share(0.3))], True
    else:
        repairs, settled = find_repairs(puzzle, conflict, deadline)
    cure = Diagnosis(Status.NONE, complete=False)
    if repairs and repairs[0].unique:
        cure = _certified(Diagnosis(Status.NONE), repairs[0].puzzle, target.grid if target else None, deadline)
    elif repairs:
        cure = _made_unique(repairs[0].puzzle, first_search(repairs[0].puzzle, target, deadline), target, deadline)
    if not minimal and not faults:
        conflict, minimal = minimal_conflict(puzzle, conflict, deadline)
    return replace(
        cure,
        status=Status.NONE,
        reason=found.reason,
        complete=cure.complete and settled and (minimal or bool(faults)),
        faults=[fault.text for fault in faults],
        conflict=conflict,
        conflict_minimal=minimal,
        repairs=repairs,
        repairs_complete=settled,
    )


def ambiguous(puzzle: Puzzle, found: Search, target: Target | None, deadline: Deadline) -> Diagnosis:
    if target:
        target.ships_solving(puzzle, deadline)
    frame = frame_of(puzzle.height, puzzle.width)
    certain = Problem(puzzle).forced(deadline.share(0.25))
    cure = _made_unique(puzzle, found, target, deadline)
    return replace(
        cure,
        complete=cure.complete and certain.complete,
        certain=frame.grid(certain.ship, frame.full ^ certain.ship ^ certain.water),
        certain_complete=certain.complete,
    )


def unique(puzzle: Puzzle, found: Search, target: Target | None, deadline: Deadline) -> Diagnosis:
    if target:
        target.ships_solving(puzzle, deadline)
    [ship] = found.layouts
    proof = _made_unique(puzzle, found, None, deadline.share(0.7))
    trimmer = Trimmer(puzzle, ship, deadline)
    hints, counts = trimmer.each_alone(hint_clues(puzzle)), trimmer.each_alone(count_clues(puzzle))
    counts_together = trimmer.counts_together(counts)
    # Last, as each hint that goes makes the next proof harder: on a large board this takes what time there is.
    hints_together = trimmer.together([spare.clues[0] for spare in hints])
    return replace(
        proof,
        complete=proof.complete and trimmer.complete,
        grade=trimmer.grade,
        redundant_hints=[clue.hint for spare in hints for clue in spare.clues if clue.hint],
        spare_alone=hints + counts,
        hints_together=hints_together,
        counts_together=counts_together,
    )


def _made_unique(puzzle: Puzzle, found: Search, target: Target | None, deadline: Deadline) -> Diagnosis:
    """`fixed`, and the hints that it took, for a puzzle that has a solution."""
    with suppress(OutOfTime):
        for layout in found.layouts.values():
            if found.verdict == Status.UNIQUE:
                return _certified(Diagnosis(Status.UNIQUE), puzzle, layout.grid, deadline)
            if found.verdict == Status.MULTIPLE:
                return _with_fewest_hints(puzzle, layout.ships, target, deadline)
    return Diagnosis(found.verdict, complete=False)


def _with_fewest_hints(puzzle: Puzzle, known: list[Placement], target: Target | None, deadline: Deadline) -> Diagnosis:
    from bsolve.diagnosis.fewest import HintSearch

    start = after(Position.of(puzzle), (), deadline)
    if target:
        chosen = Chosen(target.ships_solving(puzzle, deadline))
    else:
        chosen = choose_layout(Problem(puzzle), start, known, deadline.share(0.25))
        target = Target(grid_of(chosen.ships, puzzle.height, puzzle.width), {})
    grid = target.grid
    hints = HintSearch(Problem(puzzle), start, chosen.ships, deadline.share(0.7))
    hints.at_least = chosen.at_least

    def certified(shown: list[Shown], allowed: Deadline) -> Diagnosis:
        stride = start.frame.stride
        added = [Hint(row=index // stride, col=index % stride, kind=kind) for index, kind in sorted(shown)]
        proved = len(added) == hints.at_least
        fewest = Fewest.OVERALL if len(added) == chosen.at_least else Fewest.FOR_LAYOUT if proved else Fewest.BEST_FOUND
        result = Diagnosis(
            Status.MULTIPLE, complete=proved, add_hints=added, proved=proved, fewest=fewest, at_least=hints.at_least
        )
        return _certified(result, edited(puzzle, hints=[*puzzle.hints, *added]), grid, allowed)

    first = hints.best
    hints.improve(target.drawn_on(Position.of(puzzle)), deadline.share(0.75))
    result = certified(hints.best, deadline.share(1 if hints.best is first else 0.7))
    # The fewer the hints, the harder the proof: more hints with a proof serve better than fewer without one.
    if result.fixed is None and hints.best is not first and (fallback := certified(first, deadline)).fixed:
        return fallback
    return result


def _certified(result: Diagnosis, puzzle: Puzzle, grid: Grid | None, deadline: Deadline) -> Diagnosis:
    """The model alone, with no deductions, has the last word on what is called fixed."""
    problem = Problem(puzzle)
    try:
        return replace(
            result, fixed=puzzle, solution=problem.certify(deadline, problem.frame.read(grid) if grid else None)
        )
    except OutOfTime, InputError:
        return replace(result, complete=False)
