"""Sets the model, the techniques, the validator, the counter and brute force against one another.

uv run scripts/crosscheck.py --mutated 2000 --brute-force 60000 --generated 6000
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from random import Random

import bsolve

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from oracle import brute_force, small_random_puzzle, small_random_variant

MUTANTS_A_SOLUTION = 6


def mutate(grid: list[str], random: Random) -> list[str]:
    """Flips a cell, swaps two, or swaps two rows or columns: some of these boards are still legal."""
    cells = [list(row) for row in grid]
    (row, col), (other_row, other_col) = ((random.randrange(len(grid)), random.randrange(len(grid[0]))) for _ in "12")
    match random.randrange(4):
        case 0:
            cells[row][col] = "X" if cells[row][col] == "." else "."
        case 1:
            cells[row][col], cells[other_row][other_col] = cells[other_row][other_col], cells[row][col]
        case 2:
            cells[row], cells[other_row] = cells[other_row], cells[row]
        case 3:
            for line in cells:
                line[col], line[other_col] = line[other_col], line[col]
    return ["".join(line) for line in cells]


def model_with_grid_fixed(puzzle: bsolve.Puzzle, grid: list[str]) -> list[bsolve.Placement] | None:
    """The ships that the model finds under this grid. It is embedded, so that no validator is consulted."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    board = bsolve.add_board(model, puzzle)
    for cells, marks in zip(board.cells, grid, strict=True):
        model.add_bool_and([cell if mark == "X" else ~cell for cell, mark in zip(cells, marks, strict=True)])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    return None if solver.solve(model) == cp_model.INFEASIBLE else board.ships(solver)


def check_mutated(seed: int) -> list[str]:
    random = Random(seed)
    puzzle = (small_random_puzzle if seed % 2 else small_random_variant)(random, side=8)
    solution = bsolve.solve(puzzle, deduce=False).grid
    if solution is None:
        return []
    verdicts = []
    for grid in [solution, *(mutate(solution, random) for _ in range(MUTANTS_A_SOLUTION))]:
        ships = model_with_grid_fixed(puzzle, grid)
        agreed = bsolve.validate(grid, puzzle=puzzle).valid == (ships is not None)
        if ships is not None and puzzle.spacing != "touching" and "shapes" not in puzzle.variants:
            agreed &= bsolve.count_ships(grid) == len(ships)
        verdicts.append(("invalid" if ships is None else "valid") if agreed else f"DISAGREEMENT at seed {seed}")
    return verdicts


def check_brute_force(seed: int) -> list[str]:
    puzzle = (small_random_puzzle if seed % 2 else small_random_variant)(Random(seed))
    grids = brute_force(puzzle)
    status = ["none", "unique", "multiple"][min(len(grids), 2)]
    for deduce in (True, False):
        unique, counted = bsolve.check_unique(puzzle, deduce=deduce), bsolve.count_solutions(puzzle, deduce=deduce)
        if (unique.status, counted.count) != (status, len(grids)) or any(g not in grids for g in unique.solutions):
            return [f"DISAGREEMENT at seed {seed}"]
    return [status]


def check_generated(seed: int) -> list[str]:
    random = Random(seed)
    size = random.randint(8, 14), random.randint(8, 14)
    [grade] = random.choices(list(bsolve.Grade)[:4], [3, 3, 3, 1])
    puzzle = bsolve.generate(size, difficulty=grade, hide_counts=random.choice([0, 0, 3]), seed=seed, certify=False)
    agreed = bsolve.check_unique(puzzle, deduce=False).status == "unique" and bsolve.grade(puzzle).grade == grade
    return [grade.value if agreed else f"DISAGREEMENT at seed {seed}"]


CHECKS = {"mutated": check_mutated, "brute_force": check_brute_force, "generated": check_generated}


def tally(name: str, seeds: range, jobs: int = 1) -> Counter[str]:
    verdicts: Counter[str] = Counter()
    for seed, result in zip(seeds, bsolve.run_batch(CHECKS[name], seeds, jobs=jobs), strict=True):
        verdicts.update(result if isinstance(result, list) else [f"DISAGREEMENT at seed {seed}: {result}"])
    return verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in CHECKS:
        parser.add_argument(f"--{name.replace('_', '-')}", type=int, default=200, metavar="PUZZLES")
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    failed = False
    for name in CHECKS:
        verdicts = tally(name, range(arguments.first_seed, arguments.first_seed + getattr(arguments, name)), jobs=0)
        print(f"{name}: {dict(sorted(verdicts.items()))}", flush=True)
        failed |= any(verdict.startswith("DISAGREEMENT") for verdict in verdicts)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
