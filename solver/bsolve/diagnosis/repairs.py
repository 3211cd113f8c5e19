"""The smallest changes that give an impossible puzzle a solution, likeliest first."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, product
from typing import Any, assert_never

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import Position
from bsolve.diagnosis import fleet_slips, slips
from bsolve.diagnosis.fleet_slips import ships_of
from bsolve.diagnosis.probing import FIRST_PATIENCE, Budget, patiently, probe
from bsolve.diagnosis.results import Repair
from bsolve.diagnosis.slips import Change
from bsolve.diagnosis.trimming import suspect_sets
from bsolve.explanation.grade import grade_of
from bsolve.puzzle.clues import FLEET, CellSum, Citation, ClueKind, LineCount, citations, clues_of, without
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.fleet import sizes_of
from bsolve.puzzle.grid import shapes_of
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Hint, Outline, Puzzle
from bsolve.puzzle.shapes import Shape
from bsolve.puzzle.terms import HintKind, Status
from bsolve.search.problem import Problem, Search

MOST_REPAIRS = 5
# The setter meant the puzzle to be unique, so a change that leaves it ambiguous is less likely than any one slip.
_DOUBT = {Status.UNIQUE: 0.0, Status.UNDECIDED: 1.7, Status.MULTIPLE: 2.0}
# The work still given to other changes, once one has made the puzzle unique.
_SHARE_FOR_OTHERS = 0.2
_SHARE_FOR_COMPARING = 0.1
_MOST_COMPARED = 10
_EACH_GRADE = 0.1
_ABOVE_EVERY_SCORE = 6
_LAYOUTS_READ = 8
_LONGER_THAN_THE_FLEET = 2
_SMALL_BOARD = 225


@dataclass(frozen=True, slots=True)
class Candidate:
    """A change that is known to give a solution, with a search for two."""

    change: Change
    problem: Problem
    found: Search

    @property
    def repair(self) -> Repair:
        unique = {Status.UNIQUE: True, Status.MULTIPLE: False}.get(self.found.verdict)
        return Repair(self.change.text, self.change.puzzle, unique)

    @property
    def cost(self) -> float:
        return self.change.cost + _DOUBT[self.found.verdict]


def find_repairs(problem: Problem, conflict: list[Citation], budget: Budget) -> tuple[list[Candidate], bool]:
    """The best few, and whether every likelier change was tried. Each alters a clue of the conflict, never the rule."""
    if not budget.remaining:
        return [], False
    puzzle, trials = problem.puzzle, _Trials(problem, budget.share(0.85))
    clues = list(trials.clues)
    # These are few, so each can have a long search before the many changes to single clues are reached.
    trials.run(
        chain(fleet_slips.tallies(puzzle), slips.ends_turned(puzzle, clues), fleet_slips.full_sets(puzzle)), share=0.4
    )
    trials.run(slips.swaps(puzzle, conflict, neighbours=True), share=0.6)
    trials.run(trials.single_changes(conflict))
    if not trials.solvable:
        trials.run(slips.misreadings(puzzle, clues, keep_size=bool(problem.constraints)))
    if not trials.has_unique:
        trials.run(slips.swaps(puzzle, conflict, neighbours=False))
    if not trials.has_unique and FLEET in conflict:
        trials.run(fleet_slips.two_ship_changes(puzzle))
    settled = trials.persist()
    if not trials.solvable:
        trials.budget = budget
        settled &= trials.several_changes(conflict)
        if FLEET in conflict:
            trials.run([slips.dropping(puzzle, FLEET)])
    return _best(trials.solvable.values(), budget.within(budget.size * _SHARE_FOR_COMPARING)), settled


def _best(trials: Iterable[Candidate], budget: Budget) -> list[Candidate]:
    """Of like changes the easier result wins: a wrong guess tends to waste a clue that the setter gave."""
    ranked = sorted(trials, key=lambda trial: trial.cost)[:_MOST_COMPARED]
    unique = [trial.problem for trial in ranked if trial.repair.unique and not trial.problem.constraints]
    if len(unique) > 1:
        scores = {problem: grade_of(problem, budget.for_what_ifs()).score for problem in unique if budget.remaining}
        if budget.remaining:
            ranked.sort(key=lambda trial: trial.cost + _EACH_GRADE * (scores.get(trial.problem) or _ABOVE_EVERY_SCORE))
    return ranked[:MOST_REPAIRS]


def unclued(puzzle: Puzzle, longest: int | None = None) -> Position:
    """An empty board for any number of straight ships, and of the fleet's shapes."""
    frame = frame_of(puzzle.height, puzzle.width)
    position = Position(frame, None, puzzle.spacing)
    position.missing = {length: frame.size for length in position.missing if length <= (longest or length)}
    position.missing_shapes = {ship: frame.size for ship in ships_of(puzzle) if isinstance(ship, Shape)}
    position.straight = not position.missing_shapes
    return position


def fitted_to(puzzle: Puzzle, ships: Sequence[Placement]) -> Change:
    """Rewrites each clue that is false of the layout. A number in a cell that must be water, and is not, is dropped."""
    pieces = shapes_of(ships)
    edits: dict[Citation, dict[str, Any]] = {}
    texts, dropped = [], []
    for cited, clue in zip(citations(puzzle), clues_of(puzzle), strict=True):
        match clue:
            case CellSum() if not pieces.keys().isdisjoint(clue.water):
                dropped.append(cited)
                texts.append(f"drop {cited.text}")
            case LineCount() | CellSum():
                if (number := slips.total_under(clue, pieces, puzzle)) != clue.count:
                    edits[cited] = {"count": number}
                    texts.append(slips.recounting(clue, number))
            case Hint() | Outline():
                kind = pieces.get((clue.row, clue.col), HintKind.WATER if isinstance(clue, Hint) else clue.kind)
                if kind is not clue.kind and (clue.kind is not HintKind.SHIP or kind is HintKind.WATER):
                    edits[cited] = {"kind": kind}
                    texts.append(slips.redrawing(cited, kind))
            case _:
                assert_never(clue)
    result = without(slips.rewritten(puzzle, edits), dropped)
    if [clue.kind for clue in edits] == [ClueKind.ROW, ClueKind.COL] and not dropped:
        row, col = (clue.index or 0 for clue in edits)
        for change in slips.reweighing(puzzle, row, col, pieces):
            result, texts = change.puzzle, [change.text]
    for change in fleet_slips.refitting(result, [ship.ship for ship in ships], slips.SEVERAL):
        result, texts = change.puzzle, [*texts, change.text]
    return Change(slips.SEVERAL, "; ".join(texts), result)


class _Trials:
    """The changes tried so far, each with its problem. `_undecided` holds those that need more work."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem, self.puzzle, self.budget = problem, problem.puzzle, budget
        self.clues = dict(zip(citations(self.puzzle), clues_of(self.puzzle), strict=True))
        self.solvable: dict[Change, Candidate] = {}
        self.has_unique = False
        self._problems = {self.puzzle: problem}
        self._undecided: list[Change] = []

    def run(self, changes: Iterable[Change], share: float = 0) -> None:
        """Deduction refutes most of them. Of the rest, those that it takes furthest are searched first.

        Each gets a brief search or, if that is more, an equal part of this `share` of the work.
        """
        open_cells = {}
        with suppress(OutOfTime):
            self.budget.check()
            for change in changes:
                self.budget.check()
                if change.puzzle not in self._problems:
                    problem = self._problems[change.puzzle] = self.budget.altered(self.problem, change.puzzle)
                    position = problem.opening(self.budget)
                    if position and (position.open or not self._try(change, self.budget.within(FIRST_PATIENCE))):
                        open_cells[change] = position.open.bit_count()
        waiting = sorted(open_cells, key=open_cells.__getitem__)
        if share:
            self._undecided += patiently(waiting, self._try, self.budget.share(share))
        else:
            self._undecided += [each for each in waiting if not self._try(each, self.budget.within(FIRST_PATIENCE))]

    def persist(self) -> bool:
        """Gives the undecided changes more work, likeliest first. True if every change was reached and decided."""
        waiting = sorted(self._undecided, key=lambda change: (change not in self.solvable, change.cost))
        return not patiently(waiting, self._try, self.budget, 4 * FIRST_PATIENCE) and self.budget.remaining > 0

    def single_changes(self, conflict: list[Citation]) -> Iterator[Change]:
        puzzle, patience = self.puzzle, self.budget.size / 4 / len(conflict)
        for cited in conflict:
            self.budget.check()
            if cited.kind is ClueKind.RULE:
                continue
            if cited == FLEET:
                yield from fleet_slips.one_ship_changes(puzzle)
            elif slips.given_by_totals(puzzle, cited) is not None:
                # Hiding such a count is the same repair.
                yield from slips.changes_to(puzzle, cited, self.clues[cited], [])
            else:
                limit = _LAYOUTS_READ if isinstance(self.clues[cited], CellSum) else 1
                found = probe(self.budget.lacking(self.problem, [cited]), limit, self.budget.within(patience))
                if found.verdict is not Status.NONE:
                    layouts = [shapes_of(layout.ships) for layout in found.layouts.values()]
                    yield from slips.changes_to(puzzle, cited, self.clues[cited], layouts)
                    yield slips.dropping(puzzle, cited)
        if puzzle.weights:
            yield from self._weight_changes({clue.key for clue in conflict})

    def several_changes(self, conflict: list[Citation]) -> bool:
        """Fits the clues to the layouts that break the fewest. True if that is proved."""
        from bsolve.cpsat.nearest_layouts import nearest_layouts

        puzzle, proved, share = self.puzzle, False, 0.7
        longest = None if puzzle.fleet == "any" else max(sizes_of(puzzle.fleet), default=0) + _LONGER_THAN_THE_FLEET
        with suppress(OutOfTime, InputError):
            if puzzle.height * puzzle.width > _SMALL_BOARD:
                self._fit_without_suspects(conflict, self.budget.share(0.7))
                share = 0.2
            self.budget.check()
            if not self.solvable:
                nearest = nearest_layouts(
                    puzzle, unclued(puzzle, longest), self.problem.builder, self.budget.share(share)
                )
                for ships, proved in islice(nearest, MOST_REPAIRS):  # noqa: B007
                    self._fit(ships)
        return proved

    def _fit_without_suspects(self, conflict: list[Citation], budget: Budget) -> None:
        """Deduction narrows down two or three wrong clues, where the model could not weigh them all."""
        with suppress(OutOfTime):
            for size in (2, 3):
                for suspects in suspect_sets(self.problem, conflict, size, budget):
                    found = probe(budget.lacking(self.problem, suspects), 1, budget.within(2 * FIRST_PATIENCE))
                    for layout in found.layouts.values():
                        self._fit(layout.ships)
                    if any(trial.repair.unique for trial in self.solvable.values()):
                        return
                if self.solvable:
                    return

    def _fit(self, ships: Sequence[Placement]) -> None:
        if (change := fitted_to(self.puzzle, ships)) not in self.solvable:
            problem = self.budget.altered(self.problem, change.puzzle)
            self.solvable[change] = Candidate(change, problem, probe(problem, 2, self.budget.share(0.2)))

    def _weight_changes(self, suspects: set[tuple[ClueKind, int | None]]) -> Iterator[Change]:
        """A wrong weight under a ship spoils its row and its column, so layouts are sought without both."""
        counts = {clue.key: clue for clue in self.clues if slips.is_count(clue)}
        for row, col in product(range(self.puzzle.height), range(self.puzzle.width)):
            keys = {(ClueKind.ROW, row), (ClueKind.COL, col)}
            if keys & suspects:
                self.budget.check()
                rest = without(self.puzzle, [counts[key] for key in keys if key in counts])
                covered = slips.edited(rest, hints=[*rest.hints, Hint(row=row, col=col, kind=HintKind.SHIP)])
                problem = self.budget.altered(self.problem, covered)
                for layout in probe(problem, _LAYOUTS_READ, self.budget.within(FIRST_PATIENCE)).layouts.values():
                    yield from slips.reweighing(self.puzzle, row, col, shapes_of(layout.ships))

    def _try(self, change: Change, patience: Budget) -> bool:
        if not self.budget.remaining:
            return False
        # The pass that this is part of may have begun before the budget was cut.
        patience = self.budget.within(patience.left) if self.has_unique else patience
        found = probe(problem := self._problems[change.puzzle], 2, patience)
        if found.layouts:
            self.solvable[change] = Candidate(change, problem, found)
        if found.verdict is Status.UNIQUE and not self.has_unique:
            self.has_unique, self.budget = True, self.budget.within(self.budget.size * _SHARE_FOR_OTHERS)
        return found.verdict is not Status.UNDECIDED
