"""A rule of your own, from solving to generating: no ship lies on the main diagonal."""

from ortools.sat.python import cp_model

import bsolve


def keep_the_diagonal_clear(model: cp_model.CpModel, board: bsolve.EmbeddedBoard) -> None:
    model.add(sum(row[index] for index, row in enumerate(board.cells)) == 0)


counts: list[int] = [1, 1, 1, 1]
draft = bsolve.Puzzle(
    rows=counts, cols=counts, fleet="any", spacing="touching", hints=[bsolve.Hint(row=0, col=1, kind="water")]
)
print(bsolve.count_solutions(draft).count, bsolve.count_solutions(draft, constraints=keep_the_diagonal_clear).count)

puzzle = bsolve.generate(size=10, fleet="classic", seed=1, constraints=keep_the_diagonal_clear)
print(puzzle)
print(bsolve.solve(puzzle, constraints=keep_the_diagonal_clear))
