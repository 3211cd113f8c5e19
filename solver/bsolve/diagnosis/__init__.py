"""Telling a setter why a puzzle is broken, and repairing it: the three cases, and how each shares out the time."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bsolve.bitboard.position import Position
from bsolve.check.rows import BoardRows
from bsolve.diagnosis.intended import Target, first_search, read_target
from bsolve.diagnosis.probing import edited, probe
from bsolve.diagnosis.repairs import find_repairs, repair_by
from bsolve.diagnosis.results import Diagnosis, Fewest
from bsolve.diagnosis.slips import fitted_to
from bsolve.diagnosis.trimming import Trimmer, all_clues, minimal_conflict, rough_conflict
from bsolve.puzzle.clues import citations
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.faults import plain_faults
from bsolve.puzzle.grid import Grid, grid_of
from bsolve.puzzle.placement import Cell, Placement
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import HintKind, Status
from bsolve.search.problem import Problem, Search


def diagnose(
    puzzle: Puzzle,
    *,
    intended: BoardRows | None = None,
    shapes: Mapping[Cell, HintKind] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Diagnosis:
    """A conflict and repairs if the puzzle is impossible, hints to add if it is ambiguous, or else its spare clues.

    `intended` is the grid that `fixed` is to have as its solution. It must solve the puzzle, unless nothing does: the
    clues are then fitted to it. Where ships may touch, `shapes` can say how it is cut into ships.
    """
    problem, deadline = Problem(puzzle), Deadline(time_limit)
    cases = {Status.NONE: _impossible, Status.MULTIPLE: _ambiguous, Status.UNIQUE: _unique}
    with suppress(OutOfTime):
        target = None if intended is None else read_target(puzzle, intended, shapes or {}, deadline)
        found = first_search(problem, target, deadline)
        if case := cases.get(found.verdict):
            if target and found.layouts:
                target.ships_solving(problem, deadline)
            return case(problem, found, target, deadline)
    return Diagnosis(Status.UNDECIDED, deadline.message, complete=False)


def _impossible(problem: Problem, found: Search, target: Target | None, deadline: Deadline) -> Diagnosis:
    puzzle = problem.puzzle
    faults = list(plain_faults(puzzle))
    if faults:
        keys = min((set(fault.clues) for fault in faults), key=len)
        conflict = [clue for clue in all_clues(puzzle) if clue.key in keys]
        minimal = len(conflict) == 1
    else:
        conflict, minimal = minimal_conflict(
            problem, rough_conflict(problem, deadline.share(0.1)), deadline.share(0.25)
        )
    repairs, settled = [], False
    if target:
        with suppress(OutOfTime):
            change = fitted_to(puzzle, target.ships_nearest(puzzle, deadline.share(0.3)))
            repairs, settled = [repair_by(change, probe(Problem(change.puzzle), 2, deadline.share(0.3)))], True
    else:
        repairs, settled = find_repairs(problem, conflict, deadline)
    cure = Diagnosis(Status.NONE, complete=False)
    if repairs:
        repaired = Problem(repairs[0].puzzle)
        cure = _made_unique(repaired, first_search(repaired, target, deadline), target, deadline)
    if not minimal and not faults:
        conflict, minimal = minimal_conflict(problem, conflict, deadline)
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


def _ambiguous(problem: Problem, found: Search, target: Target | None, deadline: Deadline) -> Diagnosis:
    frame, certain = problem.frame, problem.forced(deadline.share(0.25))
    cure = _made_unique(problem, found, target, deadline)
    return replace(
        cure,
        complete=cure.complete and certain.complete,
        certain=frame.grid(certain.ship, frame.full ^ certain.ship ^ certain.water),
        certain_complete=certain.complete,
    )


def _unique(problem: Problem, found: Search, target: Target | None, deadline: Deadline) -> Diagnosis:
    [ship] = found.layouts
    proof = _made_unique(problem, found, None, deadline.share(0.7))
    trimmer = Trimmer(problem, ship, deadline)
    clues = citations(problem.puzzle)
    hints = trimmer.each_alone([clue for clue in clues if clue.hint])
    counts = trimmer.each_alone([clue for clue in clues if not clue.hint])
    counts_together = trimmer.counts_together(counts)
    # Last, as each hint that goes makes the next proof harder: on a large board this takes what time there is.
    hints_together = trimmer.together([spare.clues[0] for spare in hints])
    return replace(
        proof,
        complete=proof.complete and trimmer.complete,
        grade=trimmer.grade,
        redundant_hints=[clue.hint for spare in hints for clue in spare.clues if isinstance(clue.hint, Hint)],
        spare_alone=hints + counts,
        hints_together=hints_together,
        counts_together=counts_together,
    )


def _made_unique(problem: Problem, found: Search, target: Target | None, deadline: Deadline) -> Diagnosis:
    """`fixed`, and the hints that it took, for a puzzle that has a solution."""
    with suppress(OutOfTime):
        for layout in found.layouts.values():
            if found.verdict == Status.UNIQUE:
                return _certified(Diagnosis(Status.UNIQUE), problem, layout.grid, deadline)
            if found.verdict == Status.MULTIPLE:
                return _with_fewest_hints(problem, layout.ships, target, deadline)
    return Diagnosis(found.verdict, complete=False)


def _with_fewest_hints(
    problem: Problem, known: list[Placement], target: Target | None, deadline: Deadline
) -> Diagnosis:
    from bsolve.diagnosis.hints import HintSearch, after, choose_layout

    puzzle = problem.puzzle
    start = after(Position.of(puzzle), (), deadline)
    if target:
        ships, overall = target.ships_solving(problem, deadline), 1
    else:
        ships, overall = choose_layout(problem, start, known, deadline.share(0.25))
        target = Target(grid_of(ships, puzzle.height, puzzle.width), {})
    hints = HintSearch(problem, start, ships, overall, deadline.share(0.7))

    def certified(shown: list[tuple[int, HintKind]], allowed: Deadline) -> Diagnosis:
        stride = start.frame.stride
        added = [Hint(row=index // stride, col=index % stride, kind=kind) for index, kind in sorted(shown)]
        proved = len(added) == hints.at_least
        fewest = Fewest.OVERALL if len(added) == overall else Fewest.FOR_LAYOUT if proved else Fewest.BEST_FOUND
        result = Diagnosis(
            Status.MULTIPLE, complete=proved, add_hints=added, proved=proved, fewest=fewest, at_least=hints.at_least
        )
        return _certified(result, Problem(edited(puzzle, hints=[*puzzle.hints, *added])), target.grid, allowed)

    first = hints.best
    hints.improve(target.drawn_on(Position.of(puzzle)), deadline.share(0.75))
    result = certified(hints.best, deadline.share(1 if hints.best is first else 0.7))
    # The fewer the hints, the harder the proof: more hints with a proof serve better than fewer without one.
    if result.fixed is None and hints.best is not first and (fallback := certified(first, deadline)).fixed:
        return fallback
    return result


def _certified(result: Diagnosis, problem: Problem, grid: Grid, deadline: Deadline) -> Diagnosis:
    """The model alone, with no deductions, has the last word on what is called fixed."""
    try:
        return replace(result, fixed=problem.puzzle, solution=problem.certify(deadline, problem.frame.read(grid)))
    except OutOfTime, InputError:
        return replace(result, complete=False)
