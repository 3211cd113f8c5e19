"""Two linked boards: two fleets share one sea without sharing a cell, and have the same count in every row."""

from ortools.sat.python import cp_model

import bsolve

SIDE = 6

model = cp_model.CpModel()
sea = bsolve.Puzzle(rows=[None] * SIDE, cols=[None] * SIDE, fleet=[3, 2, 2, 1, 1, 1])
red, blue = bsolve.add_board(model, sea), bsolve.add_board(model, sea)
for red_row, blue_row in zip(red.cells, blue.cells, strict=True):
    model.add(sum(red_row) == sum(blue_row))
    for pair in zip(red_row, blue_row, strict=True):
        model.add_at_most_one(pair)
# Placements are variables too: red's flagship lies in the top left corner.
model.add(red.placements[bsolve.Placement(0, 0, 3, "horizontal")] == 1)

solver = cp_model.CpSolver()
if solver.solve(model) != cp_model.OPTIMAL:
    raise SystemExit("The fleets do not fit.")
for rows in zip(red.grid(solver), blue.grid(solver), strict=True):
    print(*rows, sep="   ")
