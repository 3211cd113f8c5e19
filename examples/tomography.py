"""Not a puzzle: rebuild a cross-section from two X-ray projections, choosing the image with the shortest outline."""

from itertools import pairwise

from ortools.sat.python import cp_model

import bsolve

scan = bsolve.Puzzle(rows=[2, 4, 5, 3, 1], cols=[1, 3, 5, 4, 2], fleet="any", spacing="touching")

model = cp_model.CpModel()
image = bsolve.add_board(model, scan)
edges = []
for line in [*image.cells, *zip(*image.cells, strict=True)]:
    for before, after in pairwise([0, *line, 0]):
        edge = model.new_bool_var("edge")
        model.add_abs_equality(edge, before - after)
        edges.append(edge)
model.minimize(sum(edges))

solver = cp_model.CpSolver()
bsolve.configure(solver, "optimise")
if solver.solve(model) != cp_model.OPTIMAL:
    raise SystemExit("No image has these projections.")
print(*image.grid(solver), sep="\n")
print(f"Outline {solver.objective_value:.0f}")
