"""The model in other people's code, and the variants beside a plain model."""

from collections import Counter, defaultdict
from random import Random
from statistics import median

from ortools.sat.python import cp_model

import bsolve
from bench.timing import heading, ms, require, row, timed, turned
from corpus import corpus
from making import make, with_hints
from oracle import shapes, ships_from


def solver_for(goal):
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = 10
    if goal:
        bsolve.configure(solver, goal)
    return solver


def maximise(seed, goal):
    random, model, solver = Random(seed), cp_model.CpModel(), solver_for(goal)
    board = bsolve.add_board(model, make(12, 12, [4, 3, 3, 2, 2, 1]))
    model.maximize(sum(random.randint(0, 9) * cell for cells in board.cells for cell in cells))
    return solver.solve(model) == cp_model.OPTIMAL and solver.objective_value


def find(puzzle):
    model, solver = cp_model.CpModel(), solver_for("find")
    board = bsolve.add_board(model, puzzle)
    solver.solve(model)
    return board.grid(solver)


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, board):
        super().__init__()
        self.board, self.grids = board, []

    def on_solution_callback(self):
        self.grids.append(self.board.grid(self))


def list_all(puzzle):
    model = cp_model.CpModel()
    solver_for("enumerate").solve(model, collector := Collector(bsolve.add_board(model, puzzle)))
    return collector.grids


def embedded(seed):
    heading("Maximise cell values on an empty 12x12", "Proved", "Median ms", "Longest ms")
    runs = {
        goal: timed(lambda each, goal=goal: maximise(each, goal), range(seed, seed + 5)) for goal in (None, "optimise")
    }
    for goal, (best, seconds) in runs.items():
        require(all(value in (False, known) for value, known in zip(best, runs["optimise"][0], strict=True)), "optima")
        row("configured" if goal else "defaults", f"{sum(map(bool, best))} of 5", ms(median(seconds)), ms(max(seconds)))

    def compare(title, puzzles, theirs, ours, agree, goal):
        (results, slow), (expected, quick) = timed(theirs, puzzles), timed(ours, puzzles)
        require(all(map(agree, puzzles, results, expected, strict=True)), title)
        row(title, f"{sum(slow):.2f}", f"{sum(quick):.2f}", f"{sum(slow) / sum(quick):.1f}x", goal)

    heading("Job, building included", "Seconds", "bsolve's own", "Ratio", "Goal")
    sets = {name: [puzzle for puzzle, _ in turned(name, seed)] for name in ("csplib", "minizinc")}
    for name, puzzles in sets.items():
        compare(
            f"One solution, {name}", puzzles, find, bsolve.solve, lambda p, g, _: bsolve.validate(g, puzzle=p), "2x"
        )
    compare(
        "All solutions, 10 csplib without hints",
        [with_hints(puzzle, []) for puzzle in sets["csplib"][:10]],
        list_all,
        lambda puzzle: [layout.grid for layout in bsolve.solutions(puzzle)],
        lambda _, grids, others: sorted(grids) == sorted(others),
        "3x",
    )
    compare(
        "check_unique with a rule that adds nothing, csplib",
        sets["csplib"],
        lambda puzzle: bsolve.check_unique(puzzle, constraints=lambda *_: None),
        bsolve.check_unique,
        lambda _, result, expected: result == expected,
        "3x",
    )


def plain_count(puzzle):
    """Solutions, up to two, by the obvious model: placements, at most one at each 2x2 window, and the line sums."""
    model, solver = cp_model.CpModel(), solver_for("enumerate")
    solver.parameters.search_branching = cp_model.AUTOMATIC_SEARCH
    solver.parameters.max_time_in_seconds = 30
    height, width = puzzle.height, puzzle.width
    weights = puzzle.weights or [[1] * width] * height
    windows, lines, showing = defaultdict(list), defaultdict(Counter), defaultdict(list)
    variables = []
    for ship, number in Counter(puzzle.fleet).items():
        first = len(variables)
        for cells in (
            each for r in range(height) for c in range(width) for each in ships_from(r, c, ship, height, width)
        ):
            variables.append(variable := model.new_bool_var(""))
            for window in {(r + dr, c + dc) for r, c in cells for dr in (0, 1) for dc in (0, 1)}:
                windows[window].append(variable)
            for (r, c), piece in shapes(cells).items():
                lines[r][variable.index] += weights[r][c]
                lines[height + c][variable.index] += weights[r][c]
                for kind in (piece, "ship"):
                    showing[r, c, kind].append(variable)
        model.add(cp_model.LinearExpr.sum(variables[first:]) == number)
    for meeting in windows.values():
        model.add_at_most_one(meeting)
    for index, count in enumerate(puzzle.rows + puzzle.cols):
        if count is not None:
            model.add(
                cp_model.LinearExpr.weighted_sum([variables[i] for i in lines[index]], [*lines[index].values()])
                == count
            )
    for hint in puzzle.hints:
        is_ship = hint.kind != "water"
        model.add(cp_model.LinearExpr.sum(showing[hint.row, hint.col, hint.kind if is_ship else "ship"]) == is_ship)

    class UpToTwo(cp_model.CpSolverSolutionCallback):
        found = 0

        def on_solution_callback(self):
            self.found += 1
            if self.found == 2:
                self.stop_search()

    status = solver.solve(model, counter := UpToTwo())
    return counter.found if counter.found == 2 or status == cp_model.OPTIMAL else None


def variants(_seed):
    heading(
        "Prove unique, or not", "Puzzles", "Median ms", "Longest ms", "Plain model: median ms", "Time-outs", "Ratio"
    )
    sets = {"digital": corpus("digital")}
    for puzzle, answer in corpus("variants"):
        sets.setdefault(puzzle.name.partition("-")[0], []).append((puzzle, answer))
    for name, cases in sets.items():
        puzzles, statuses = [puzzle for puzzle, _ in cases], [answer["status"] for _, answer in cases]
        results, seconds = timed(bsolve.check_unique, puzzles)
        require([result.status for result in results] == statuses, name)
        plain = "", "", ""
        if name in ("digital", "tetrominoes", "pentominoes"):
            counts, theirs = timed(plain_count, puzzles)
            require(all(n in (None, 1 if s == "unique" else 2) for n, s in zip(counts, statuses, strict=True)), name)
            plain = ms(median(theirs)), counts.count(None), f"{median(theirs) / median(seconds):.1f}x"
        row(name, len(cases), ms(median(seconds)), ms(max(seconds)), *plain)
