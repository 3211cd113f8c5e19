"""Telling a setter why a puzzle is broken, and repairing it: the three cases, and how each shares out the work.

The verdict, the grade and the proof of the fixed puzzle have the whole time limit. All else is on a budget.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from threading import Event

from bsolve.bitboard.position import Position
from bsolve.check.rows import BoardRows
from bsolve.diagnosis.intended import Target, first_search, read_target
from bsolve.diagnosis.probing import Budget
from bsolve.diagnosis.repairs import Candidate, find_repairs, fitted_to
from bsolve.diagnosis.results import Diagnosis, Fewest
from bsolve.diagnosis.slips import edited, is_count
from bsolve.diagnosis.trimming import Trimmer, all_clues, minimal_conflict, rough_conflict
from bsolve.puzzle.clues import ClueKind, citations
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.faults import plain_faults
from bsolve.puzzle.grid import Grid, grid_of
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import HintKind, Status
from bsolve.search.problem import Constraints, Problem, Search

_USUAL_WORK = 6.5


def diagnose(
    puzzle: Puzzle,
    *,
    intended: BoardRows | None = None,
    shapes: Mapping[Cell, HintKind | str] | None = None,
    constraints: Constraints | None = None,
    effort: float = 1,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> Diagnosis:
    """A conflict and repairs if the puzzle is impossible, hints to add if it is ambiguous, or else its spare clues.

    `intended` is the grid that `fixed` is to have as its solution. It must solve the puzzle, unless nothing does: the
    clues are then fitted to it. Where ships may touch, `shapes` can say how it is cut into ships: a board from
    `load_board` brings its own. `effort` multiplies the work allowed for improving on a first answer.
    """
    problem, deadline = Problem(puzzle, constraints), Deadline(time_limit, stop)
    if not effort >= 0:
        raise InputError(f"the effort must be 0 or more, not {effort}")
    with suppress(OutOfTime):
        target = None if intended is None else read_target(puzzle, intended, shapes or {}, deadline)
        budget = Budget.of(_USUAL_WORK * effort, puzzle, deadline)
        case = _Case(problem, target, budget, budget.unlimited())
        found = first_search(problem, target, budget, case.deadline)
        # A hard verdict must not leave the rest with nothing.
        budget.top_up(budget.size / 2)
        if target and found.layouts:
            target.ships_solving(problem, deadline)
        cases = {Status.NONE: case.impossible, Status.MULTIPLE: case.ambiguous, Status.UNIQUE: case.unique}
        if found.verdict in cases:
            return cases[found.verdict](found)
    return Diagnosis(Status.UNDECIDED, deadline.message, complete=False)


@dataclass(frozen=True, slots=True)
class _Case:
    """`deadline` is the budget without its limit on work."""

    problem: Problem
    target: Target | None
    budget: Budget
    deadline: Budget

    def impossible(self, found: Search) -> Diagnosis:
        problem, budget = self.problem, self.budget
        if faults := list(plain_faults(problem.puzzle)):
            keys = min((set(fault.clues) for fault in faults), key=len)
            conflict = [clue for clue in all_clues(problem) if clue.key in keys]
            minimal = len(conflict) == 1
        else:
            conflict = rough_conflict(problem, budget.share(0.1))
            conflict, minimal = minimal_conflict(problem, conflict, budget.share(0.05))
        trials, settled = (
            self._fitted(self.target) if self.target else find_repairs(problem, conflict, budget.share(0.8))
        )
        cure = Diagnosis(Status.NONE, complete=False)
        for first in trials[:1]:
            cure = replace(self, problem=first.problem)._made_unique(first.found)
        if not minimal and not faults:
            conflict, minimal = minimal_conflict(problem, conflict, budget.share(0.2))
        return replace(
            cure,
            status=Status.NONE,
            reason=found.reason,
            complete=cure.complete and settled and (minimal or bool(faults)),
            faults=[fault.text for fault in faults],
            conflict=conflict,
            conflict_minimal=minimal,
            repairs=[trial.repair for trial in trials],
            repairs_complete=settled,
        )

    def ambiguous(self, found: Search) -> Diagnosis:
        frame, certain = self.problem.frame, self.problem.forced(self.budget.share(0.25))
        cure = self._made_unique(found)
        return replace(
            cure,
            complete=cure.complete and certain.complete,
            certain=frame.grid(certain.ship, frame.full ^ certain.ship ^ certain.water),
            certain_complete=certain.complete,
        )

    def unique(self, found: Search) -> Diagnosis:
        [ship], budget = found.layouts, self.budget
        proof = self._made_unique(found)
        trimmer = Trimmer(self.problem, ship, self.deadline.share(0.5))
        budget.top_up(budget.size / 2)
        clues = sorted(citations(self.problem.puzzle), key=is_count) if budget.remaining else []
        spares = trimmer.each_alone(clues, budget.share(0.6))
        alone = trimmer.graded_alone(spares, budget.share(0.7))
        hints = [clue for clue in spares if clue.kind is ClueKind.HINT]
        others = [clue for clue in spares if clue.kind is not ClueKind.HINT and not is_count(clue)]
        return replace(
            proof,
            grade=trimmer.grade,
            redundant_hints=[clue.hint for clue in hints if isinstance(clue.hint, Hint)],
            spare_alone=alone,
            counts_together=trimmer.counts_together(list(filter(is_count, spares)), budget.share(0.3)),
            others_together=trimmer.together(others, budget.share(0.6 if hints else 1)),
            hints_together=trimmer.together(hints, budget),
            complete=proof.complete and trimmer.complete and budget.remaining > 0,
        )

    def _fitted(self, target: Target) -> tuple[list[Candidate], bool]:
        with suppress(OutOfTime):
            change = fitted_to(self.problem.puzzle, target.ships_nearest(self.problem, self.deadline.share(0.3)))
            repaired = self.budget.altered(self.problem, change.puzzle)
            if repaired.constraints:
                target.ships_solving(repaired, self.deadline)
            return [
                Candidate(change, repaired, first_search(repaired, target, self.budget, self.budget.share(0.5)))
            ], True
        return [], False

    def _made_unique(self, found: Search) -> Diagnosis:
        """`fixed`, and the hints that it took, for a puzzle that has a solution."""
        with suppress(OutOfTime, InputError):
            self.deadline.check()
            if found.verdict is Status.UNIQUE:
                [layout] = found.layouts.values()
                return _certified(Diagnosis(Status.UNIQUE), self.problem, layout.grid, self.deadline)
            if self.target or found.layouts:
                return self._with_fewest_hints(found)
        return Diagnosis(found.verdict, complete=False)

    def _with_fewest_hints(self, found: Search) -> Diagnosis:
        from bsolve.diagnosis.choosing import Chosen, choose_layout
        from bsolve.diagnosis.hints import HintSearch, Shown

        problem, puzzle, budget, deadline = self.problem, self.problem.puzzle, self.budget, self.deadline
        # A repair may give a solution, and not yet be shown to give two.
        least = int(found.verdict is Status.MULTIPLE)
        if self.target:
            chosen = Chosen(self.target.ships_solving(problem, deadline), least)
        else:
            known = next(iter(found.layouts.values())).ships
            chosen = choose_layout(problem, known, budget) if least else Chosen(known, 0)
        target = self.target or Target(grid_of(chosen.ships, puzzle.height, puzzle.width), {})
        hints = HintSearch(problem, chosen.ships, chosen.at_least)

        def certified(shown: list[Shown], allowed: Deadline) -> Diagnosis:
            stride = problem.frame.stride
            added = [Hint(row=index // stride, col=index % stride, kind=kind) for index, kind in sorted(shown)]
            proved = len(added) == hints.at_least
            fewest = (
                Fewest.OVERALL if len(added) == chosen.at_least else Fewest.FOR_LAYOUT if proved else Fewest.BEST_FOUND
            )
            result = Diagnosis(
                Status.MULTIPLE, complete=proved, add_hints=added, proved=proved, fewest=fewest, at_least=hints.at_least
            )
            hinted = budget.altered(problem, edited(puzzle, hints=[*puzzle.hints, *added]))
            return _certified(result, hinted, target.grid, allowed)

        first = chosen.hints or hints.by_deduction(budget.share(0.4), deadline.share(0.7))
        best = hints.improve(first, target.drawn_on(Position.of(puzzle)), budget.share(0.7))
        budget.top_up(budget.size / 5)
        # The fewer the hints, the harder the proof: more hints with a proof serve better than fewer without one.
        if len(best) < len(first) and (result := certified(best, budget)).fixed:
            return result
        return certified(first, deadline)


def _certified(result: Diagnosis, problem: Problem, grid: Grid, deadline: Deadline) -> Diagnosis:
    """The model alone, with no deductions, has the last word on what is called fixed."""
    try:
        deadline.check()
        return replace(result, fixed=problem.puzzle, solution=problem.certify(deadline, problem.frame.read(grid)))
    except OutOfTime, InputError:
        return replace(result, complete=False)
