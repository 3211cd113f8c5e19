"""What the tests of counting share with its benchmarks."""

from collections import namedtuple
from contextlib import suppress
from random import Random

import bsolve
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.search.listing import Unit, choices_of
from bsolve.search.problem import Problem
from bsolve.tally.boards import Debts
from bsolve.tally.choices import OutOfReach
from bsolve.tally.estimate import Estimator
from bsolve.tally.population import Population
from bsolve.tally.tree import Tree
from making import cells_of, counts_only, make

Truth = namedtuple("Truth", "count shares")


class Steps(Deadline):
    """It passes after a number of checks, whatever the clock says."""

    def __init__(self, steps):
        super().__init__(10**6)
        self.steps = steps

    def check(self):
        self.steps -= 1
        if self.steps < 0:
            raise OutOfTime(self.message)


def shares_of(grids):
    rows = zip(*grids, strict=True)
    return [[marks.count("X") / len(grids) for marks in zip(*row, strict=True)] for row in rows]


def loose_cases(seed):
    """Endless (puzzle, exact count by ships), of any spacing, with some counts hidden and perhaps a hint.

    Each has far more solutions than a population has boards, since with few its estimate would be exact.
    """
    random = Random(seed)
    while True:
        spacing = random.choice(["apart", "apart", "corners", "touching"])
        side, fleet = {"apart": (10, "classic"), "corners": (8, "4,3,2,2,2,1,1,1"), "touching": (6, "4,3,2,2,1,1")}[
            spacing
        ]
        layout = bsolve.random_layout(side, fleet, spacing=spacing, seed=random.getrandbits(32))
        full, hidden = counts_only(layout), random.choice([0, 0.1, 0.2])
        rows, cols = ([None if random.random() < hidden else n for n in counts] for counts in (full.rows, full.cols))
        hints = [("ship", *cell) for cell in random.sample(cells_of(layout.grid, "X"), random.randrange(3) // 2)]
        puzzle = make(rows, cols, fleet, *hints, spacing=spacing)
        choices, _ = choices_of(problem := Problem(puzzle), problem.opening(Deadline()), Unit.SHIPS)
        with suppress(OutOfReach):
            tree = Tree(Debts(choices, Deadline()), Deadline(), 15_000, False, pace=20)
            if tree.count > 1000:
                shares = {cell: times / tree.count for cell, times in tree.cover(Deadline()).items()}
                yield puzzle, Truth(tree.count, shares)


def estimated(puzzle, steps, seed=0, by=Unit.SHIPS):
    """The estimate that a small population gives in this many steps."""
    problem = Problem(puzzle)
    choices, by_grid = choices_of(problem, problem.opening(Deadline()), by)
    population = Population(Debts(choices, Deadline()), Deadline(), by_grid=by_grid, seed=seed)
    estimator = Estimator(population, lambda picks: problem.layout(*choices.solution(picks)))
    estimator.size = 100
    return estimator.estimate(Steps(steps), True)


def is_covered(found, truth):
    """Whether the interval holds the true count, and whether the margin holds the whole true map."""
    worst = max(abs(found.shares[cell] - share) for cell, share in truth.shares.items())
    return found.low <= truth.count <= found.high, worst <= found.error + 1e-9
