"""What the tests of counting share with its benchmarks."""

from random import Random

import bsolve
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.search.listing import Unit, choices_of
from bsolve.search.problem import Problem
from bsolve.tally.boards import Debts
from bsolve.tally.estimate import Estimator
from bsolve.tally.population import Population
from making import cells_of, counts_only, make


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


def loose_puzzle(seed):
    """One with hundreds to millions of solutions: any spacing, with some counts hidden and perhaps a hint."""
    random = Random(seed)
    spacing = random.choice(["apart", "apart", "corners", "touching"])
    side = {"apart": 9, "corners": 7, "touching": 6}[spacing]
    layout = bsolve.random_layout(side, [4, 3, 2, 2, 1, 1] + [2, 1] * (side == 9), spacing=spacing, seed=seed)
    full, hidden = counts_only(layout), random.choice([0, 0.1, 0.3])
    rows, cols = ([None if random.random() < hidden else n for n in counts] for counts in (full.rows, full.cols))
    hints = [("ship", *cell) for cell in random.sample(cells_of(layout.grid, "X"), random.randrange(2))]
    return make(rows, cols, full.fleet, *hints, spacing=spacing)


def estimated(puzzle, steps, seed=0, by=Unit.SHIPS):
    """The estimate that a small population gives in this many steps, with its shares by row."""
    problem = Problem(puzzle)
    choices, by_grid = choices_of(problem, problem.opening(Deadline()), by)
    population = Population(Debts(choices, Deadline()), Deadline(), by_grid=by_grid, seed=seed)
    estimator = Estimator(population, lambda picks: problem.layout(*choices.solution(picks)))
    estimator.size = 100
    found = estimator.estimate(Steps(steps), True)
    frame, ship = problem.frame, choices.position.ship
    cells = [[row * frame.stride + col for col in range(frame.width)] for row in range(frame.height)]
    return found and found._replace(shares=[[ship >> cell & 1 or found.shares[cell] for cell in row] for row in cells])


def is_covered(found, truth):
    """Whether the interval holds the true count, and whether the margin holds the whole true map."""
    rows = zip(found.shares, truth.heat_map, strict=True)
    worst = max(abs(ours - true) for pair in rows for ours, true in zip(*pair, strict=True))
    return found.low <= truth.count <= found.high, worst <= found.error + 1e-9
