"""Dropping the clues that a verdict can do without: down to a conflict, or to find the spare ones."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from bsolve.bitboard.position import Position
from bsolve.deduce.grading import GRADES, advance
from bsolve.diagnosis.probing import Budget, patiently, probe
from bsolve.diagnosis.results import Spare
from bsolve.diagnosis.slips import given_by_totals
from bsolve.explanation.grade import grade_of
from bsolve.puzzle.clues import FLEET, Citation, ClueKind, citations
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.shapes import Shape
from bsolve.puzzle.terms import Grade, Spacing, Status
from bsolve.search.problem import Problem

RULE = Citation(ClueKind.RULE, None, "the constraints")
_FIRST_RUNS = 64
_DIRECT_GRADES = (Grade.EASY, Grade.MEDIUM, Grade.HARD)


def all_clues(problem: Problem) -> list[Citation]:
    return citations(problem.puzzle) + [FLEET] * (problem.puzzle.fleet != "any") + [RULE] * bool(problem.constraints)


def rough_conflict(problem: Problem, budget: Budget, gone: Collection[Citation] = ()) -> list[Citation]:
    """Drops each clue that the techniques can find a contradiction without. It is quick, and people can follow it."""
    clues, dropped = all_clues(problem), set(gone)

    def can_go(run: list[Citation]) -> bool:
        return not budget.lacking(problem, [*dropped, *run]).opening(budget)

    with suppress(OutOfTime):
        budget.check()
        for run in _runs(_dropping_order(problem, clues), can_go, budget) if can_go([]) else ():
            dropped.update(run)
    return [clue for clue in clues if not (dropped and clue in dropped)]


def suspect_sets(problem: Problem, conflict: list[Citation], size: int, budget: Budget) -> Iterator[list[Citation]]:
    """Sets of this many clues without which the techniques find no contradiction.

    Such a set meets every conflict, and each set that fails shows up another conflict.
    """
    conflicts, seen = [conflict], set[frozenset[Citation]]()

    def extend(gone: list[Citation]) -> Iterator[list[Citation]]:
        budget.check()
        unmet = [clues for clues in conflicts if not any(clue in clues for clue in gone)]
        if not unmet and not budget.lacking(problem, gone).opening(budget):
            conflicts.extend(unmet := [rough_conflict(problem, budget, gone)])
        if not unmet:
            yield gone
        elif len(gone) < size:
            for clue in min(unmet, key=len):
                if clue.index is not None and (key := frozenset([*gone, clue])) not in seen:
                    seen.add(key)
                    yield from extend([*gone, clue])

    return extend([])


def minimal_conflict(problem: Problem, conflict: list[Citation], budget: Budget) -> tuple[list[Citation], bool]:
    """Part of the conflict that is still one, and whether it is proved minimal."""
    if not budget.remaining:
        return conflict, False
    others = set(all_clues(problem)).difference(conflict)
    dropped, minimal = _droppable(problem, [], _dropping_order(problem, conflict), budget, others)
    return [clue for clue in conflict if clue not in dropped], minimal


def _dropping_order(problem: Problem, clues: list[Citation]) -> list[Citation]:
    """A conflict without the fleet is local. Large counts go next: they tell least, and take the most arguing.

    A fleet with bent ships stays, since "any" fleet has none.
    """
    if any(isinstance(ship, Shape) for ship in problem.puzzle.fleet):
        clues = [clue for clue in clues if clue != FLEET]
    return sorted(clues, key=lambda clue: (clue.index is not None, clue.count is None, -(clue.count or 0)))


def _runs(clues: list[Citation], can_go: Callable[[list[Citation]], bool], budget: Budget) -> Iterator[list[Citation]]:
    """The runs of clues that can go. Each success doubles the next run, so thousands of clues take few tests."""
    start, size = 0, 1 + len(clues) // _FIRST_RUNS
    while run := clues[start : start + size]:
        budget.check()
        if can_go(run):
            yield run
            start, size = start + size, 2 * size
        else:
            start, size = start + (len(run) == 1), max(1, len(run) // 2)


def _droppable(
    problem: Problem, solutions: list[int], clues: list[Citation], budget: Budget, gone: Collection[Citation] | None
) -> tuple[set[Citation], bool]:
    """The clues without which there are still only these solutions, and whether each was decided.

    They go together, along with `gone`, or else each alone. A clue that is needed stays needed as the rest grow fewer.
    """
    limit, known = len(solutions) + 1, [] if problem.puzzle.spacing is Spacing.TOUCHING else solutions
    dropped: set[Citation] = set()

    def settle(clue: Citation, patience: Budget) -> bool:
        rest = patience.lacking(problem, [clue] if gone is None else [*gone, *dropped, clue])
        found = probe(rest, limit, patience, known)
        if found.exhausted and len(found.layouts) < limit:
            dropped.add(clue)
        return found.exhausted or len(found.layouts) == limit

    return dropped, not patiently(clues, settle, budget)


class Trimmer:
    """`ship` is the puzzle's solution. `complete` turns false when a question is left open."""

    def __init__(self, problem: Problem, ship: int, budget: Budget) -> None:
        self._problem, self._truth = problem, (ship, problem.frame.full ^ ship)
        self.complete = True
        self.grade = self._grade_of([], Grade.EASY, budget)
        # The grade after each of these goes alone, as far as it is known.
        self._grades: dict[Citation, Grade | None] = {}

    def each_alone(self, clues: list[Citation], budget: Budget) -> list[Citation]:
        """The clues that can go if all the others stay."""
        spare = {
            clue for clue in clues if clue.count is not None and given_by_totals(self._problem.puzzle, clue) is not None
        }
        with suppress(OutOfTime):
            if (grade := self.grade) in _DIRECT_GRADES:
                for run in _runs(clues, lambda run: self._finishes(run, grade, budget), budget):
                    self._grades |= dict.fromkeys(run, grade)
        spare.update(self._grades)
        return self._with_searched(clues, spare, None, budget)

    def graded_alone(self, clues: list[Citation], budget: Budget) -> list[Spare]:
        """Expert takes by far the longest to test, so every easier answer comes first."""
        least = self.grade or Grade.EASY
        for most in (Grade.HARD, Grade.EXTREME):
            for clue in clues:
                if not self._grades.get(clue):
                    self._grades[clue] = self._grade_of([clue], least, budget, most)
            least = max(least, Grade.EXPERT, key=GRADES.index)
        return [Spare([clue], self._grades[clue]) for clue in clues]

    def together(self, clues: list[Citation], budget: Budget) -> Spare | None:
        """Some of the clues that can all go, after which none of the others can."""
        if not clues:
            return None
        gone = self._keeping_within(Grade.HARD, clues, budget)
        dropped = self._with_searched(clues, gone, gone, budget.share(0.8))
        return Spare(dropped, self._grade_of(dropped, self.grade or Grade.EASY, budget)) if dropped else None

    def counts_together(self, counts: list[Citation], budget: Budget) -> Spare | None:
        """Counts that can go with no change of grade, or else a row's and a column's.

        Hiding every count that logic allows would make nearly any puzzle extreme, and takes long to prove.
        """
        if self.grade in _DIRECT_GRADES:
            gone = self._keeping_within(
                self.grade, [clue for clue in counts if self._grades.get(clue) is self.grade], budget
            )
            if len(gone) > 1:
                return Spare([clue for clue in counts if clue in gone], self.grade)
        return self.together(list({clue.kind: clue for clue in counts}.values()), budget)

    def _keeping_within(self, grade: Grade, clues: list[Citation], budget: Budget) -> set[Citation]:
        """Clues that can all go, with that grade's techniques still finishing the puzzle."""
        gone: set[Citation] = set()
        try:
            for run in _runs(clues, lambda run: self._finishes([*gone, *run], grade, budget), budget):
                gone.update(run)
        except OutOfTime:
            self.complete = False
        return gone

    def _with_searched(
        self, clues: list[Citation], spare: set[Citation], gone: set[Citation] | None, budget: Budget
    ) -> list[Citation]:
        untested = [clue for clue in clues if clue not in spare]
        dropped, decided = _droppable(self._problem, [self._truth[0]], untested, budget, gone)
        self.complete &= decided
        return [clue for clue in clues if clue in spare or clue in dropped]

    def _grade_of(
        self, dropped: list[Citation], least: Grade, budget: Budget, most: Grade = Grade.EXTREME
    ) -> Grade | None:
        """Losing a clue makes nothing easier, so the grades below `least` need no trying. A rule has no grades."""
        if self._problem.constraints:
            return None
        with suppress(OutOfTime):
            budget.check()
            rest = budget.lacking(self._problem, dropped)
            position = Position.of(rest.puzzle)
            for grade in GRADES[GRADES.index(least) : GRADES.index(most) + 1]:
                if grade is Grade.EXTREME and rest.puzzle.spacing is Spacing.TOUCHING:
                    grading = grade_of(rest, budget)
                    self.complete &= grading.status is not Status.UNDECIDED
                    return grading.grade
                allowed = budget if grade in _DIRECT_GRADES else budget.for_what_ifs()
                if grade is Grade.EXTREME or advance(position, grade, self._truth, allowed, position.frame.full):
                    return grade
            return None
        self.complete = False
        return None

    def _finishes(self, dropped: list[Citation], grade: Grade, budget: Budget) -> bool:
        position = Position.of(budget.lacking(self._problem, dropped).puzzle)
        return advance(position, grade, self._truth, budget, position.frame.full)
