"""An objective over cells: moor a fleet on the most valuable berths, with as many singles as pay their way."""

from ortools.sat.python import cp_model

import bsolve

VALUE = [
    [1, 4, 4, 1, 0, 2],
    [0, 1, 9, 1, 0, 7],
    [5, 0, 8, 0, 1, 6],
    [1, 0, 7, 1, 0, 1],
    [3, 1, 0, 0, 4, 4],
]
FEE_FOR_A_SINGLE = 3

model = cp_model.CpModel()
harbour = bsolve.Puzzle(rows=[None] * 5, cols=[None] * 6, fleet=[3, 2])
singles = model.new_int_var(0, 4, "singles")
board = bsolve.add_board(model, harbour, ships={1: singles})
earned = sum(value * board.cells[row][col] for row, values in enumerate(VALUE) for col, value in enumerate(values))
model.maximize(earned - FEE_FOR_A_SINGLE * singles)

solver = cp_model.CpSolver()
bsolve.configure(solver, "optimise")
if solver.solve(model) != cp_model.OPTIMAL:
    raise SystemExit("No best layout was found.")
print(*board.grid(solver), sep="\n")
print(f"Profit {solver.objective_value:.0f}, singles {solver.value(singles)}")
